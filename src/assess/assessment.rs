//! All that building, reading and running one program showed. A class keeps it from run to run.

use serde::{Deserialize, Serialize};

use super::repairs::Repairs;
use super::{Doubt, Functionality, Loss, Stage, State};
use crate::check::Verdict;
use crate::coursework::{Points, Rule};
use crate::judge::{Finding, Note, Obstacle, Review};
use crate::source::Passage;
use crate::toolchain::Error;

#[derive(Default, Serialize, Deserialize)]
pub struct Assessment {
    /// The files that were built, the one with `main` first: each one's index in the work, and its name as C.
    pub files: Vec<(usize, String)>,
    /// The other files that hold a `main`.
    pub rivals: Vec<(usize, String)>,
    pub compiles: bool,
    /// Why the program was not taken through the cases.
    pub error: Option<Error>,
    #[serde(skip)]
    pub verdict: Verdict,

    /// One for each of [`Stage::ALL`], or none if the cases cannot tell.
    pub stages: Vec<(Stage, State)>,
    /// The faults are in building order.
    pub faults: Vec<Fault>,
    pub losses: Vec<Loss>,
    /// What costs nothing, but the student should know.
    pub notes: Vec<Note>,
    /// Why the program's play cannot be marked, and the other reasons for a teacher to look.
    pub review: Option<Review>,
    pub doubts: Vec<Doubt>,

    /// One for each size on offer, then one for the session.
    pub parts: Vec<Functionality>,
    pub functionality: Option<Points>,
    /// In the order of [`Rule::ALL`].
    pub deductions: [Points; 6],
    pub mark: Option<Points>,

    pub repairs: Repairs,
    pub passages: Vec<Passage>,
}

/// A finding, with its place in the coursework and its cost.
#[derive(Serialize, Deserialize)]
pub struct Fault {
    pub finding: Finding,
    pub stage: Stage,
    /// [`Rule::Format`], or `None` if it costs functionality.
    pub rule: Option<Rule>,
    /// What the rubric asks for it.
    pub points: Points,
    /// What it takes from the mark, which is less where a rule's limit or zero is reached.
    pub charged: Points,
}

impl Assessment {
    /// Whether the program printed the right bytes in every case.
    pub fn conforms(&self) -> bool {
        self.compiles && self.error.is_none() && self.faults.is_empty()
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

    /// The rubric limits what an unset variable costs, which a teacher may find too kind.
    pub(super) fn doubt_of_garbage(&self) -> Option<Doubt> {
        let mark = self.mark?;
        let with_garbage = mark - self.parts.iter().map(|part| part.spared).sum();
        if with_garbage < mark { Some(Doubt::UnsetVariable { mark, with_garbage }) } else { None }
    }

    pub fn needs_review(&self) -> bool {
        !self.doubts.is_empty() || self.functionality.is_none()
    }

    pub(super) fn is_too_slow(&self) -> bool {
        self.review.as_ref().is_some_and(|review| review.obstacle == Obstacle::TooSlow)
    }

    /// Whether another run would give the same. It depends on the machine whether our limits are reached.
    pub fn is_repeatable(&self) -> bool {
        !matches!(self.error, Some(Error::Machine(_) | Error::Compile { hit_limit: true, .. }))
            && !self.is_too_slow()
            && !self.repairs.is_cut_short
    }
}
