//! All that building, reading and running one submission showed. It is kept from run to run.

use serde::{Deserialize, Serialize};

use super::loss::{Doubt, Loss};
use super::score::Score;
use super::source::Passage;
use crate::coursework::{Points, Rubric, Rule};

#[derive(Default, Serialize, Deserialize)]
pub struct Assessment {
    /// The files that were marked, the one with `main` first: each one's index in the submission, and its name as C.
    pub files: Vec<(usize, String)>,
    /// The other files that hold a `main`.
    pub rivals: Vec<(usize, String)>,
    pub compiles: bool,
    pub compile_error: Option<CompileError>,
    pub score: Option<Score>,
    pub losses: Vec<Loss>,
    pub doubts: Vec<Doubt>,
    pub passages: Vec<Passage>,
}

#[derive(Serialize, Deserialize)]
pub struct CompileError {
    pub reason: String,
    pub log: Vec<String>,
}

impl Assessment {
    /// `None` when the tool could not judge.
    pub fn functionality(&self) -> Option<Points> {
        let has_no_program = self.compile_error.is_some() || matches!(self.doubts[..], [Doubt::NoSource]);
        self.score.as_ref().map_or(has_no_program.then_some(Points::ZERO), Score::functionality)
    }

    pub fn deduction(&self, rule: Rule, rubric: &Rubric) -> Points {
        let format = self.score.iter().flat_map(|score| &score.format).map(|loss| (Rule::Format, loss.points));
        let losses = self.losses.iter().map(|loss| (loss.rule, loss.points)).chain(format);
        losses.filter(|(own, _)| *own == rule).map(|(_, points)| points).sum::<Points>().min(rubric.limit(rule))
    }

    pub fn needs_review(&self) -> bool {
        !self.doubts.is_empty() || self.functionality().is_none()
    }

    /// Whether another run would give the same.
    pub fn is_repeatable(&self) -> bool {
        !self.doubts.iter().any(|doubt| matches!(doubt, Doubt::Machine(_)))
    }
}
