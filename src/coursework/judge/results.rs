//! What the cases show of a program, added up.

use std::collections::BTreeMap;

use super::occurrence::Occurrence;
use super::successes::{Abilities, Successes};
use crate::coursework::diagnose::{Defect, Logic};
use crate::coursework::suite::{Case, Step, Topic};
use crate::game::Size;
use crate::game::standard::Behaviour;
use crate::transcript::Status;

#[derive(Default)]
pub struct Results {
    /// The status of each task, by its index.
    pub statuses: BTreeMap<usize, Status>,
    pub occurrences: Vec<Occurrence>,
    pub successes: Successes,
    /// For each size, how the random games went.
    pub sample: [Tally; 4],
    /// How many runs left a process behind.
    pub left_children: usize,
    /// Whether a run that ended by itself printed on standard error.
    pub prints_errors: bool,
    /// The output of each task, by its index, if the options ask to keep it.
    pub outputs: BTreeMap<usize, Vec<u8>>,
}

/// How many of some games were played by the rules.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub right: usize,
    pub played: usize,
}

impl Tally {
    /// The share runs from 0 to 1, and is 0 if no game was played.
    pub fn share_right(self) -> f64 {
        self.right as f64 / self.played.max(1) as f64
    }
}

impl Results {
    /// Gives credit for the steps that were `understood` in a case with these defects.
    pub fn credit(&mut self, case: &Case, understood: &[Step], occurrences: &[Occurrence]) {
        for (at, &step) in understood.iter().enumerate() {
            // A win that is called a tie does end the game, so the step counts as understood. It is still no success.
            let is_called_a_tie =
                occurrences.iter().any(|found| found.at == at && found.defect == Defect::Logic(Logic::TieForWin));
            if !is_called_a_tie {
                self.successes.add(case, step);
            }
        }
        if case.topic == Topic::Sample {
            let tally = &mut self.sample[case.size.index()];
            tally.played += 1;
            let has_result = understood.iter().any(|step| matches!(step, Step::Over { .. }));
            if has_result && !occurrences.iter().any(Occurrence::breaks_a_game) {
                tally.right += 1;
            }
        }
    }

    /// What the cases that earn points show to work.
    pub fn earned(&self) -> Abilities {
        let mut earned = self.successes.earned;
        for size in Size::ALL {
            // Two refusals that each pass the turn leave it where it was, so a program whose every refusal does that
            // gets them right by chance.
            if self.passes_turn(size, Behaviour::RefusesTaken) && self.passes_turn(size, Behaviour::RefusesOffBoard) {
                earned.remove(size, Behaviour::RefusesTwice);
            }
        }
        earned
    }

    fn passes_turn(&self, size: Size, refusal: Behaviour) -> bool {
        self.occurrences.iter().any(|found| {
            found.defect == Defect::Logic(Logic::PassesTurn)
                && found.size() == Some(size)
                && found.behaviour == Some(refusal)
        })
    }

    pub fn merge(&mut self, other: Self) {
        self.statuses.extend(other.statuses);
        self.occurrences.extend(other.occurrences);
        self.successes.merge(other.successes);
        for (tally, more) in self.sample.iter_mut().zip(other.sample) {
            tally.right += more.right;
            tally.played += more.played;
        }
        self.left_children += other.left_children;
        self.prints_errors |= other.prints_errors;
        self.outputs.extend(other.outputs);
    }
}
