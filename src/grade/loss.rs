//! The losses that need no run, and the reasons for a review, as data.

use serde::{Deserialize, Serialize};

use super::input::Unread;
use crate::coursework::{Points, Rule};
use crate::toolchain::SourceLine;

#[derive(Serialize, Deserialize)]
pub struct Loss {
    pub rule: Rule,
    /// Before the rule's limit.
    pub points: Points,
    pub shortfall: Shortfall,
    pub lines: Vec<SourceLine>,
}

#[derive(Serialize, Deserialize)]
pub enum Shortfall {
    WrongName(String),
    SeveralFiles(Vec<String>),
    Function(FunctionProblem),
    Indentation { strays: usize, statements: usize, allowed_one_in: usize },
    Comments { comments: usize, code: usize, needed: usize },
    Warning { kind: String, messages: Vec<String> },
}

#[derive(Serialize, Deserialize)]
pub enum FunctionProblem {
    Missing,
    Misspelt(String),
    Nested,
    NeverCalled,
}

/// Why a teacher should look at a submission.
#[derive(Serialize, Deserialize)]
pub enum Doubt {
    Unread(Unread),
    NoSource,
    SeveralPrograms {
        marked: String,
    },
    EmptyFunction(Rule),
    /// It is called and the program links, so the definition is there, in a form that the parser does not know.
    FunctionNotFound(Rule),
    Cpp,
    Tangled,
    /// One of our limits, or a gap in the shim, in the toolchain's words.
    NotBuilt(String),
    /// It may be gone by the next run.
    Machine(String),
}
