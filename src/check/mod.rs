//! Cases and a subject in, one [`Verdict`] out.

mod engine;
mod evidence;
mod findings;
mod fixtures;
mod luck;
mod patience;
mod plan;
mod program;

pub use engine::{check_engine, mismatch};
pub use evidence::{Evidence, Flaw, Trial};
pub use findings::{Finding, Findings, distinct};
pub use fixtures::{Filters, Fixture, Fixtures, MAX_SNAPSHOT, Played};
pub use luck::relies_on_luck;
pub use patience::Patience;
pub use plan::{Plan, limits};
pub use program::{Options, check_program};

use crate::compare::Difference;
use crate::game::Board;

/// All that a check found. Every report is a function of this.
#[derive(Default)]
pub struct Verdict {
    /// The program under test, or `None` for the engine.
    pub program: Option<String>,
    pub cases: Vec<CaseResult>,
    /// For the engine, one for each failed case. For a program, one for each distinct fault.
    pub failures: Vec<Failure>,
    /// Snapshots that have no script.
    pub orphans: Vec<String>,
    /// Remarks that do not change the result.
    pub notes: Vec<String>,
}

pub struct CaseResult {
    pub name: String,
    pub status: CaseStatus,
    /// How many cases this stands for: more than one where many games share a session.
    pub weight: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CaseStatus {
    Passed,
    /// With the index of a failure that it shows.
    Failed(usize),
    Skipped(Skip),
}

/// Why a case was not judged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Skip {
    EngineOnly,
    AfterHangs,
    AfterFault,
}

impl Skip {
    pub fn reason(self) -> &'static str {
        match self {
            Self::EngineOnly => "the script is for the engine only",
            Self::AfterHangs => "the program hung on cases like it",
            Self::AfterFault => "an earlier game of its session failed",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Kind {
    Compile,
    Crash,
    Timeout,
    Flood,
    WantsInput,
    Mismatch,
    MissingSnapshot,
    BadScript,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Failure {
    pub case: String,
    pub kind: Kind,
    /// The shortest script found that shows the fault, as inert text.
    pub answers: Vec<String>,
    pub explanation: String,
    /// How many cases show the fault.
    pub cases: usize,
    /// The file to mend, and the line in it if that is known.
    pub file: Option<(String, Option<usize>)>,
    /// The last answer before the difference.
    #[serde(skip)]
    pub trigger: Option<Trigger>,
    #[serde(skip)]
    pub difference: Option<Difference>,
    /// The position that the explanation speaks of.
    #[serde(skip)]
    pub board: Option<Board>,
    /// Inert lines from the compiler, or from the program's standard error.
    pub log: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Trigger {
    /// Which answer it is, from 1.
    pub number: usize,
    pub text: String,
    pub script_line: Option<usize>,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Compile => "compile",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Flood => "flood",
            Self::WantsInput => "wants-input",
            Self::Mismatch => "mismatch",
            Self::MissingSnapshot => "missing-snapshot",
            Self::BadScript => "bad-script",
        }
    }
}

impl Failure {
    pub fn of_compiler(reason: String, log: Vec<String>) -> Self {
        Self { log, ..Self::new("compile", Kind::Compile, reason) }
    }

    pub fn new(case: &str, kind: Kind, explanation: String) -> Self {
        Self {
            case: case.to_owned(),
            kind,
            answers: Vec::new(),
            explanation,
            cases: 1,
            file: None,
            trigger: None,
            difference: None,
            board: None,
            log: Vec::new(),
        }
    }
}

impl Verdict {
    /// Adds a case that passed, or that failed for a reason of its own.
    pub fn add(&mut self, name: &str, failure: Option<Failure>) {
        let status = failure.as_ref().map_or(CaseStatus::Passed, |_| CaseStatus::Failed(self.failures.len()));
        self.cases.push(CaseResult { name: name.to_owned(), status, weight: 1 });
        self.failures.extend(failure);
    }

    /// How many cases the subject should have passed.
    pub fn owed(&self) -> usize {
        self.cases
            .iter()
            .filter(|case| case.status != CaseStatus::Skipped(Skip::EngineOnly))
            .map(|case| case.weight)
            .sum()
    }

    /// How many cases passed, failed and were skipped.
    pub fn totals(&self) -> [usize; 3] {
        let mut totals = [0; 3];
        for case in &self.cases {
            totals[match case.status {
                CaseStatus::Passed => 0,
                CaseStatus::Failed(_) => 1,
                CaseStatus::Skipped(_) => 2,
            }] += case.weight;
        }
        totals
    }
}
