//! Finds the pairs of programs that are alike, in time that grows with the class and not with its square.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use crate::program::source::Passage;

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

/// One side of two passages that are alike.
pub struct Excerpt<'a> {
    pub passage: &'a Passage,
    /// Its lines whose code the other side has too.
    pub alike_lines: BTreeSet<usize>,
}

/// The fact that a student's program has a fingerprint.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Holding {
    print: u64,
    student: usize,
}

/// A rare fingerprint of one student, as a reason to compare that student with others.
#[derive(Clone)]
struct Lead<'a> {
    /// Only the students later in the class are listed, so that each pair is looked at once.
    later_holders: &'a [Holding],
    /// The fewer students have the fingerprint, the more it weighs.
    weight: usize,
}

impl Similar {
    /// `class` has the passages of each student's program.
    pub fn find(class: &[&[Passage]]) -> Self {
        let programs = class.iter().filter(|passages| !passages.is_empty()).count();
        let holdings = holdings(class);
        let mut rare = vec![Vec::new(); class.len()];
        let mut common = vec![Vec::new(); class.len()];
        let mut leads = vec![Vec::new(); class.len()];
        for holders in holdings.chunk_by(|left, right| left.print == right.print) {
            if holders.len() > FEW.max(programs / 3) {
                for holder in holders {
                    common[holder.student].push(holder.print);
                }
                continue;
            }
            for (at, holder) in holders.iter().enumerate() {
                rare[holder.student].push(holder.print);
                let later_holders = &holders[at + 1..];
                if !later_holders.is_empty() {
                    leads[holder.student].push(Lead { later_holders, weight: programs / holders.len() });
                }
            }
        }

        let mut pairs = Vec::new();
        for (student, leads) in leads.iter().enumerate() {
            for other in candidates(leads) {
                let shared = count_shared(&rare[student], &rare[other]);
                if let Some(share) = share_if_alike(shared, rare[student].len().min(rare[other].len())) {
                    pairs.push(Pair { students: [student, other], share });
                }
            }
        }
        pairs.sort_by(|left, right| right.share.total_cmp(&left.share).then(left.students.cmp(&right.students)));
        Self { pairs, groups: groups(&common, &rare), rare, common }
    }

    pub(super) fn students(&self) -> usize {
        self.rare.len()
    }

    pub fn is_in_group(&self, student: usize) -> bool {
        self.groups.iter().any(|group| group.binary_search(&student).is_ok())
    }

    pub fn side_by_side<'a>(&self, pair: &Pair, passages: [&'a [Passage]; 2]) -> Vec<[Excerpt<'a>; 2]> {
        side_by_side(&self.rare[pair.students[0]], passages)
    }
}

/// Every fingerprint of a program, with repeats.
pub(super) fn prints_of(passages: &[Passage]) -> impl Iterator<Item = u64> {
    passages.iter().flat_map(|passage| &passage.prints).map(|&(print, ..)| print)
}

/// The holdings are sorted, so that those of one fingerprint stand together.
fn holdings(class: &[&[Passage]]) -> Vec<Holding> {
    let mut holdings = Vec::new();
    for (student, passages) in class.iter().enumerate() {
        holdings.extend(prints_of(passages).map(|print| Holding { print, student }));
    }
    holdings.sort_unstable();
    holdings.dedup();
    holdings
}

/// The few students at whom the leads point most.
fn candidates(leads: &[Lead]) -> Vec<usize> {
    let mut votes = HashMap::<usize, usize>::new();
    for lead in leads {
        for holder in lead.later_holders.iter().take(MOST_CANDIDATES) {
            *votes.entry(holder.student).or_default() += lead.weight;
        }
    }
    let mut ranked: Vec<_> = votes.into_iter().collect();
    ranked.sort_unstable_by_key(|&(student, votes)| (Reverse(votes), student));
    ranked.into_iter().take(MOST_CANDIDATES).map(|(student, _)| student).collect()
}

fn count_shared(prints: &[u64], sorted_others: &[u64]) -> usize {
    prints.iter().filter(|print| sorted_others.binary_search(print).is_ok()).count()
}

/// The share of the shorter program's fingerprints that two programs have in common, if that makes them alike.
pub(super) fn share_if_alike(shared: usize, shorter: usize) -> Option<f64> {
    let share = shared as f64 / shorter as f64;
    if shared >= LEAST_PRINTS && share >= LEAST_SHARE { Some((share * 100.0).round() / 100.0) } else { None }
}

/// Each passage of the first program beside the one that is most like it in the second. `counted` are the first
/// program's sorted fingerprints by which they are compared.
pub(super) fn side_by_side<'a>(counted: &[u64], [left, right]: [&'a [Passage]; 2]) -> Vec<[Excerpt<'a>; 2]> {
    // A fingerprint's home is the last passage on the right that has it. Only those that both programs have get one.
    let mut homes = HashMap::new();
    for (at, passage) in right.iter().enumerate() {
        for &(print, ..) in &passage.prints {
            if counted.binary_search(&print).is_ok() {
                homes.insert(print, at);
            }
        }
    }
    let mut excerpts = Vec::new();
    for passage in left {
        let prints = shared_prints(passage, &homes);
        let Some(home) = commonest(prints.iter().map(|print| homes[print]).collect()) else { continue };
        let other = &right[home];
        excerpts.push([Excerpt::of(passage, &shared_prints(other, &homes)), Excerpt::of(other, &prints)]);
        if excerpts.len() == MOST_PASSAGES {
            break;
        }
    }
    excerpts
}

fn shared_prints(passage: &Passage, homes: &HashMap<u64, usize>) -> HashSet<u64> {
    passage.prints.iter().map(|&(print, ..)| print).filter(|print| homes.contains_key(print)).collect()
}

/// Of numbers that are equally common, this gives the greatest.
fn commonest(mut numbers: Vec<usize>) -> Option<usize> {
    numbers.sort_unstable();
    numbers.chunk_by(usize::eq).max_by_key(|same| same.len()).map(|same| same[0])
}

impl<'a> Excerpt<'a> {
    fn of(passage: &'a Passage, other_sides_prints: &HashSet<u64>) -> Self {
        let mut alike_lines = BTreeSet::new();
        for &(print, first_line, last_line) in &passage.prints {
            if other_sides_prints.contains(&print) {
                alike_lines.extend(first_line as usize..=last_line as usize);
            }
        }
        Self { passage, alike_lines }
    }
}

/// Each program joins the first group with whose first member it shares most of their code, all of it the class's.
fn groups(common: &[Vec<u64>], rare: &[Vec<u64>]) -> Vec<Vec<usize>> {
    let length = |student: usize| common[student].len() + rare[student].len();
    let are_alike = |student: usize, other: usize| {
        let shared = count_shared(&common[student], &common[other]);
        let longer = length(student).max(length(other));
        shared >= LEAST_PRINTS && shared as f64 >= LEAST_SHARE * longer as f64
    };
    let mut groups: Vec<Vec<usize>> = Vec::new();
    // A program is alike with itself only if most of its code is the class's.
    for student in (0..common.len()).filter(|&student| are_alike(student, student)) {
        match groups.iter_mut().take(MOST_CANDIDATES).find(|group| are_alike(group[0], student)) {
            Some(group) => group.push(student),
            None => groups.push(vec![student]),
        }
    }
    groups.retain(|group| group.len() > 1);
    groups
}
