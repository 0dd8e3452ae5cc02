//! The losses that need no run, and the reasons for a review.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Unread;
use crate::marking::{FileName, Points, Rule, Scheme};
use crate::program::source::SourceLine;
use crate::program::toolchain::Warning;

#[derive(Serialize, Deserialize)]
pub struct Loss {
    pub rule: Rule,
    /// What the rubric asks for it.
    pub points: Points,
    /// What it takes from the mark, which is less where a rule's limit or zero is reached.
    pub charged: Points,
    pub shortfall: Shortfall,
    pub lines: Vec<SourceLine>,
}

#[derive(Serialize, Deserialize)]
pub enum Shortfall {
    WrongName(String),
    SeveralFiles(Vec<String>),
    Function {
        name: String,
        problem: FunctionProblem,
    },
    Indentation {
        strays: usize,
        statements: usize,
        allowed_one_in: usize,
    },
    Comments {
        comments: usize,
        code: usize,
        needed: usize,
    },
    /// The first few of one kind.
    Warnings(Vec<Warning>),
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
    EmptyFunction(String),
    /// It is called and the program links, so the definition is there, in a form that the parser does not know.
    FunctionNotFound(String),
    Cpp,
    Tangled,
    /// The rubric's limit for an unset variable keeps the mark above what the program earns with garbage.
    UnsetVariable {
        mark: Points,
        with_garbage: Points,
    },
    /// Only the plain build could be made, and its faults may come from a `long` that is wider than on Windows.
    WideLong,
    /// Its faults may come from the confinement, which lets a C file start no process.
    StartsProcesses,
}

impl Loss {
    pub fn new(rule: Rule, points: Points, shortfall: Shortfall, lines: Vec<SourceLine>) -> Self {
        Self { rule, points, charged: Points::ZERO, shortfall, lines }
    }
}

pub fn of_submission(sent: &[String], scheme: &Scheme) -> Option<Loss> {
    let shortfall = match sent {
        [] => return None,
        [_] if scheme.file_name.is_empty() => return None,
        [only] if FileName(&scheme.file_name).matches(only) => return None,
        [only] => Shortfall::WrongName(only.clone()),
        several => Shortfall::SeveralFiles(several.to_vec()),
    };
    Some(Loss::new(Rule::Submission, scheme.limit(Rule::Submission), shortfall, Vec::new()))
}

pub fn of_warnings(warnings: &[Warning], scheme: &Scheme) -> Vec<Loss> {
    let kinds: BTreeSet<_> = warnings.iter().map(|warning| &warning.kind).collect();
    let loss = |kind: &String| {
        let mut first: Vec<_> = warnings.iter().filter(|warning| warning.kind == *kind).cloned().collect();
        first.sort_by_key(|warning| warning.gcc_14_error.is_none());
        first.truncate(5);
        let lines = first.iter().map(|warning| warning.source.clone()).collect();
        Loss::new(Rule::Warnings, scheme.for_warning, Shortfall::Warnings(first), lines)
    };
    kinds.into_iter().take(40).map(loss).collect()
}
