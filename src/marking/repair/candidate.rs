//! One possible repair, and the making of many.

use std::collections::HashSet;
use std::ops::Range;

use super::budget::take_steps;
use super::kinds::{Kind, Method, TABLE};
use super::site::Site;
use crate::program::source::{Edit, Source};

/// Keeping a candidate costs so many steps, and one for each of its bytes. That bounds their memory too.
const STEPS_PER_CANDIDATE: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub kind: Kind,
    /// The edits are in the order of their places.
    pub edits: Vec<Edit>,
}

impl Candidate {
    pub fn new(kind: Kind, mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        Self { kind, edits }
    }

    /// Its edits, without an `#include` that it adds at the top of the file only for the sake of the others.
    pub fn main_edits(&self) -> &[Edit] {
        let adds_header = self.edits.len() > 1 && self.edits[0].range == (0..0);
        if adds_header { &self.edits[1..] } else { &self.edits }
    }

    /// The bytes from the first of its main edits to the last.
    pub fn span(&self) -> Range<usize> {
        self.main_edits()[0].range.start..self.edits[self.edits.len() - 1].range.end
    }

    fn overlaps_itself(&self) -> bool {
        self.edits.windows(2).any(|pair| pair[0].range.end > pair[1].range.start)
    }

    pub fn deletes_statement(&self) -> bool {
        use Kind::*;
        matches!(self.kind, StrayStatement | StrayBranch | StrayJump | StrayLoop | BareElse | ExtraPrint)
            && self.edits.iter().all(|edit| edit.with.is_empty())
    }

    /// How many bytes it takes out and puts in.
    pub fn size(&self) -> usize {
        self.edits.iter().map(|edit| edit.range.len() + edit.with.len()).sum()
    }
}

/// The candidates of each kind of play that `is_wanted`, given with its tier, at each node that `is_place`.
///
/// They come kind by kind, and within a kind from the top of the file. No two have the same edits.
pub fn candidates(
    source: &Source,
    is_wanted: impl Fn(Kind, usize) -> bool,
    is_place: impl Fn(tree_sitter::Node) -> bool,
) -> Vec<Candidate> {
    let sites: Vec<_> =
        Site::all(source).into_iter().filter(|site| site.node.is_named() && is_place(site.node)).collect();
    let mut list = List::default();
    for (kind, row) in TABLE {
        let Method::Play(_, tier, ways_at) = row.method else { continue };
        if is_wanted(*kind, tier) {
            for edits in sites.iter().filter_map(|&site| ways_at(site)).flatten() {
                list.add(*kind, edits);
            }
        }
    }
    list.candidates
}

/// Gathers candidates, of which no two have the same edits.
#[derive(Default)]
pub(super) struct List {
    pub candidates: Vec<Candidate>,
    seen: HashSet<Vec<(Range<usize>, Vec<u8>)>>,
}

impl List {
    /// Edits that were made after the budget's last step are left out, since they saw only a part of the tree.
    pub fn add(&mut self, kind: Kind, edits: Vec<Edit>) {
        let candidate = Candidate::new(kind, edits);
        let is_paid = take_steps(STEPS_PER_CANDIDATE + candidate.size());
        if !is_paid || candidate.edits.is_empty() || candidate.overlaps_itself() {
            return;
        }
        if self.seen.insert(candidate.edits.iter().map(|edit| (edit.range.clone(), edit.with.clone())).collect()) {
            self.candidates.push(candidate);
        }
    }
}
