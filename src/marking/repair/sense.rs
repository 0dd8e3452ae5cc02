//! What speaks for an edit or against it, beside the cases that it passes.

use std::cmp::Reverse;

use super::budget::{Budget, work_of_build};
use super::{Candidate, Chain};
use crate::program::toolchain::{Program, Toolchain};

/// Of edits that do equally well, a teacher would make the least unlikely. The fields are in the order of their weight.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Unlikelihood {
    only_disarms: bool,
    rarity_of_kind: usize,
    size_of_edit: usize,
    /// Of two like lines, the later is the one that was copied.
    place: Reverse<usize>,
    /// This only breaks ties.
    new_text: Vec<u8>,
}

impl Unlikelihood {
    /// `equals` are the candidates that do as well as this one.
    pub fn of<'a>(candidate: &Candidate, mut equals: impl Iterator<Item = &'a Candidate>) -> Self {
        Self {
            only_disarms: equals.any(|other| disarms_what_goes(candidate, other)),
            rarity_of_kind: candidate.kind.rarity(),
            size_of_edit: candidate.size(),
            place: Reverse(candidate.span().start),
            new_text: candidate.edits[0].with.clone(),
        }
    }
}

/// If a statement can as well be deleted, an edit inside it only keeps it from mattering, as `score[0]++` does for a
/// `score[1]++` too many.
fn disarms_what_goes(candidate: &Candidate, deletion: &Candidate) -> bool {
    let (inner, outer) = (candidate.span(), deletion.span());
    deletion.deletes_statement()
        && !candidate.deletes_statement()
        && outer.start <= inner.start
        && inner.end <= outer.end
}

/// Holds edited programs to the warnings of `-Wall -Wextra` that the original has.
pub struct Warnings<'a> {
    toolchain: &'a Toolchain,
    original: Chain,
    /// They are asked for only once an edited program has a warning.
    of_original: Option<Vec<String>>,
}

impl<'a> Warnings<'a> {
    pub fn new(toolchain: &'a Toolchain, original: &Chain) -> Self {
        Self { toolchain, original: original.clone(), of_original: None }
    }

    /// The kind of each warning that the edited program has more of. `None` if the compiler fails.
    pub fn gained(&mut self, edited: &Chain, budget: &mut Budget) -> Option<Vec<String>> {
        let mut kinds_in = |chain: &Chain| {
            budget.spend(work_of_build(chain) / 2);
            Program::strict_warnings(self.toolchain, &chain.sources()).ok()
        };
        let mut gained = kinds_in(edited)?;
        if !gained.is_empty() && self.of_original.is_none() {
            self.of_original = Some(kinds_in(&self.original)?);
        }
        for known in self.of_original.iter().flatten() {
            if let Some(index) = gained.iter().position(|kind| kind == known) {
                gained.remove(index);
            }
        }
        Some(gained)
    }

    pub fn are_gained(&mut self, edited: &Chain, budget: &mut Budget) -> bool {
        self.gained(edited, budget).is_none_or(|gained| !gained.is_empty())
    }
}
