//! Finds the pairs of programs that are alike, in time that grows with the class and not with its square.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use crate::source::Passage;

/// A fingerprint is the class's, not a student's, if more than this many have it, and more than a third of all.
const FEW: usize = 4;
/// A pair is listed from this share of the shorter program's own fingerprints, and this many.
const LEAST_SHARE: f64 = 0.7;
const LEAST_PRINTS: usize = 40;
/// How many others one fingerprint suggests for a program, and how many of all those are compared with it.
const MOST_CANDIDATES: usize = 12;
const MOST_PASSAGES: usize = 100;

pub struct Similar {
    /// The most alike first.
    pub pairs: Vec<Pair>,
    /// Programs that are alike in what is the class's. That makes no pair, but so many may have copied one program.
    pub groups: Vec<Vec<usize>>,
    /// Each program's sorted fingerprints: those that few programs have, and those that are the class's.
    pub(super) rare: Vec<Vec<u64>>,
    pub(super) common: Vec<Vec<u64>>,
}

pub struct Pair {
    pub students: [usize; 2],
    pub share: f64,
}

/// One side of two passages that are alike, with the lines that both have.
pub type Excerpt<'a> = (&'a Passage, BTreeSet<usize>);

impl Similar {
    pub fn find(class: &[&[Passage]]) -> Self {
        let mut held: Vec<(u64, usize)> = Vec::new();
        for (student, passages) in class.iter().enumerate() {
            held.extend(passages.iter().flat_map(|passage| &passage.prints).map(|print| (print.0, student)));
        }
        held.sort_unstable();
        held.dedup();

        let programs = class.iter().filter(|passages| !passages.is_empty()).count();
        let (mut rare, mut later_holders) = (vec![Vec::new(); class.len()], vec![Vec::new(); class.len()]);
        let mut common = vec![Vec::new(); class.len()];
        for holders in held.chunk_by(|a, b| a.0 == b.0) {
            if holders.len() > FEW.max(programs / 3) {
                holders.iter().for_each(|&(print, student)| common[student].push(print));
                continue;
            }
            for (at, &(print, student)) in holders.iter().enumerate() {
                rare[student].push(print);
                let later = &holders[at + 1..];
                later_holders[student].extend((!later.is_empty()).then_some((later, holders.len())));
            }
        }
        let mut similar = Self { pairs: Vec::new(), groups: groups(&common, &rare), rare, common };
        for (student, lists) in later_holders.into_iter().enumerate() {
            // A rare fingerprint says more of who to compare with.
            let mut votes = HashMap::<usize, usize>::new();
            for (later, holders) in lists {
                later
                    .iter()
                    .take(MOST_CANDIDATES)
                    .for_each(|&(_, other)| *votes.entry(other).or_default() += programs / holders);
            }
            let mut candidates: Vec<_> = votes.into_iter().collect();
            candidates.sort_unstable_by_key(|&(other, votes)| (Reverse(votes), other));
            for (other, _) in candidates.into_iter().take(MOST_CANDIDATES) {
                let students = [student, other];
                let shared = similar.shared(students).count();
                if let Some(share) = share_if_alike(shared, similar.rare[student].len().min(similar.rare[other].len()))
                {
                    similar.pairs.push(Pair { students, share });
                }
            }
        }
        similar.pairs.sort_by(|a, b| b.share.total_cmp(&a.share).then(a.students.cmp(&b.students)));
        similar
    }

    fn shared(&self, [a, b]: [usize; 2]) -> impl Iterator<Item = u64> {
        self.rare[a].iter().copied().filter(move |print| self.rare[b].binary_search(print).is_ok())
    }

    pub(super) fn students(&self) -> usize {
        self.rare.len()
    }

    pub(super) fn is_in_group(&self, student: usize) -> bool {
        self.groups.iter().any(|group| group.binary_search(&student).is_ok())
    }

    pub fn side_by_side<'a>(&self, pair: &Pair, passages: [&'a [Passage]; 2]) -> Vec<[Excerpt<'a>; 2]> {
        side_by_side(&self.rare[pair.students[0]], passages)
    }
}

/// The share of the shorter program's fingerprints that two programs have in common, if that makes them alike.
pub(super) fn share_if_alike(shared: usize, shorter: usize) -> Option<f64> {
    let share = shared as f64 / shorter as f64;
    if shared >= LEAST_PRINTS && share >= LEAST_SHARE { Some((share * 100.0).round() / 100.0) } else { None }
}

/// Each passage of the first program beside the one that is most like it in the second. `counted` are the first
/// program's sorted fingerprints by which they are compared.
pub(super) fn side_by_side<'a>(counted: &[u64], [left, right]: [&'a [Passage]; 2]) -> Vec<[Excerpt<'a>; 2]> {
    let of_right = right.iter().flat_map(|passage| &passage.prints).map(|print| print.0);
    let shared: HashSet<_> = of_right.filter(|print| counted.binary_search(print).is_ok()).collect();
    let prints = |passage: &Passage| -> HashSet<u64> {
        passage.prints.iter().map(|print| print.0).filter(|print| shared.contains(print)).collect()
    };
    let homes: HashMap<_, _> = right
        .iter()
        .enumerate()
        .flat_map(|(at, passage)| prints(passage).into_iter().map(move |print| (print, at)))
        .collect();
    let side = |passage: &'a Passage, other: &Passage| {
        let other = prints(other);
        let runs = passage.prints.iter().filter(|print| other.contains(&print.0));
        (passage, runs.flat_map(|&(_, first, last)| first as usize..=last as usize).collect())
    };
    let beside = |passage: &'a Passage| {
        let mut places: Vec<_> = prints(passage).iter().map(|print| homes[print]).collect();
        places.sort_unstable();
        let other = &right[places.chunk_by(usize::eq).max_by_key(|same| same.len())?[0]];
        Some([side(passage, other), side(other, passage)])
    };
    left.iter().filter_map(beside).take(MOST_PASSAGES).collect()
}

/// Each program joins the first group with whose first member it shares most of their code, all of it the class's.
fn groups(common: &[Vec<u64>], rare: &[Vec<u64>]) -> Vec<Vec<usize>> {
    let are_alike = |a: usize, b: usize| {
        let shared = common[a].iter().filter(|print| common[b].binary_search(print).is_ok()).count();
        let longer = (common[a].len() + rare[a].len()).max(common[b].len() + rare[b].len());
        shared >= LEAST_PRINTS && shared as f64 >= LEAST_SHARE * longer as f64
    };
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for student in (0..common.len()).filter(|&student| are_alike(student, student)) {
        match groups.iter_mut().take(MOST_CANDIDATES).find(|group| are_alike(group[0], student)) {
            Some(group) => group.push(student),
            None => groups.push(vec![student]),
        }
    }
    groups.retain(|group| group.len() > 1);
    groups
}
