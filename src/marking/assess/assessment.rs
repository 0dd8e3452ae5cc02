//! All that building, reading and running one program showed. A class keeps it from run to run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Doubt, FileOfWork, Loss, Repairs};
use crate::marking::place::Place;
use crate::marking::{Judgement, Points, Rule, Scheme};
use crate::program::source::Passage;
use crate::program::toolchain::Error;

#[derive(Default, Serialize, Deserialize)]
pub struct Assessment {
    /// The files that were built, the one with `main` first.
    pub files: Vec<FileOfWork>,
    /// The other files that hold a `main`.
    pub rivals: Vec<FileOfWork>,
    pub compiles: bool,
    /// Why the program was not taken through the cases.
    pub error: Option<Error>,

    /// What the cases show.
    pub judgement: Judgement,
    /// What the files and the compiler show.
    pub losses: Vec<Loss>,
    /// The reasons for a teacher to look, beside that of the judgement.
    pub doubts: Vec<Doubt>,

    /// There is one for each rule of the exercise.
    pub deductions: BTreeMap<Rule, Points>,
    pub mark: Option<Points>,

    pub repairs: Repairs,
    /// The lines to read, for faults that have no repair.
    pub places: Vec<Place>,
    pub passages: Vec<Passage>,
}

impl Assessment {
    /// Whether the program printed the right bytes in every case.
    pub fn conforms(&self) -> bool {
        self.compiles && self.error.is_none() && self.judgement.faults.is_empty()
    }

    /// Whether the file is at fault for there being no program.
    pub fn fails_to_compile(&self) -> bool {
        matches!(self.error, Some(Error::Compile { hit_limit: false, .. }))
            && !self.doubts.iter().any(|doubt| matches!(doubt, Doubt::Cpp))
    }

    /// Whether the file may be right, and this machine cannot tell what Code::Blocks would make of it.
    pub fn cannot_be_built_here(&self) -> bool {
        matches!(self.error, Some(Error::Unsupported(_)))
    }

    pub fn needs_review(&self) -> bool {
        !self.doubts.is_empty() || self.judgement.functionality.is_none()
    }

    /// Whether another run would give the same. It depends on the machine whether our limits are reached.
    pub fn is_repeatable(&self) -> bool {
        !matches!(self.error, Some(Error::Machine(_) | Error::Compile { hit_limit: true, .. }))
            && !self.judgement.review.as_ref().is_some_and(|review| review.is_too_slow)
            && !self.repairs.is_cut_short
    }

    /// Takes the deductions from the functionality, in the order in which they are told.
    pub(super) fn make_mark(&mut self, scheme: &Scheme) {
        let costs = |loss: &Loss| loss.points.min(scheme.limit(loss.rule)) > Points::ZERO;
        self.losses.retain(|loss| costs(loss) || scheme.always_told.contains(&loss.rule));
        self.deductions = scheme.rules().map(|rule| (rule, Points::ZERO)).collect();
        self.losses.sort_by_key(|loss| loss.rule);
        let mut left = self.judgement.functionality;
        let mut deduct = |rule: Rule, points: Points| {
            let deducted = self.deductions.entry(rule).or_default();
            let within_limit = points.min(scheme.limit(rule) - *deducted);
            *deducted += within_limit;
            let Some(left) = left.as_mut() else { return within_limit };
            let charged = within_limit.min(*left);
            *left = *left - charged;
            charged
        };
        for fault in &mut self.judgement.faults {
            let cost = &mut fault.description.cost;
            if let (Some(rule), Some(points)) = (cost.rule, cost.points) {
                cost.charged = deduct(rule, points);
            }
        }
        for loss in &mut self.losses {
            loss.charged = deduct(loss.rule, loss.points);
        }
        self.mark = left;

        // The limit on what an unset variable costs is one that a teacher may find too kind.
        if let Some(mark) = self.mark {
            let with_garbage = mark - self.judgement.spared_by_limit;
            if with_garbage < mark {
                self.doubts.push(Doubt::UnsetVariable { mark, with_garbage });
            }
        }
    }
}
