//! How each case ended, and what is wrong with the fixtures.

use super::Orphan;
use crate::compare::{Change, Damage, Difference};
use crate::judge::{Skip, Status};
use crate::script::Complaints;

#[derive(Clone, Default)]
pub struct Verdict {
    pub cases: Vec<CaseResult>,
    /// One for each faulty fixture.
    pub failures: Vec<FixtureFailure>,
    pub remarks: Vec<Remark>,
}

#[derive(Clone)]
pub struct CaseResult {
    pub name: String,
    pub status: Status,
    /// What it shows, as indexes of the verdict's failures followed by the program's faults.
    pub failures: Vec<usize>,
    /// How many cases this stands for: more than one where many games share a session.
    pub weight: usize,
}

#[derive(Clone, Debug)]
pub struct FixtureFailure {
    pub case: String,
    /// The paths, as inert text. The script's is empty if there is none.
    pub script: String,
    pub snapshot: String,
    pub problem: Problem,
}

#[derive(Clone, Debug)]
pub enum Problem {
    /// These other scripts have the same name apart from the ending.
    SameName(Vec<String>),
    /// No script uses the snapshot. `misnamed` is a file that would, if it had a script's ending.
    NoScript {
        misnamed: Option<String>,
    },
    UnreadableScript(String),
    BadScript(Complaints),
    NoSnapshot,
    UnreadableSnapshot(String),
    Mismatch(Mismatch),
}

#[derive(Clone, Debug)]
pub struct Mismatch {
    pub difference: Difference,
    pub change: Change,
    pub damage: Vec<Damage>,
    /// As inert text.
    pub answers: Vec<String>,
    pub trigger: Option<Trigger>,
}

/// The last answer before a difference.
#[derive(Clone, Debug)]
pub struct Trigger {
    /// Which answer it is, from 1.
    pub number: usize,
    pub text: String,
    pub script_line: Option<usize>,
}

/// What does not change the result.
#[derive(Clone)]
pub enum Remark {
    /// The script at this path was played, though it is ambiguous.
    Ambiguous(String, Complaints),
    /// Snapshots differ, and the coursework file is not the built-in one.
    OtherCoursework,
    /// The engine was checked, beside the C file with this name.
    NoProgram(String),
}

impl Verdict {
    /// Adds a case that passed, or whose fixture is at fault.
    pub fn add(&mut self, name: &str, failure: Option<FixtureFailure>) {
        let status = if failure.is_some() { Status::Failed(0) } else { Status::Passed };
        let failures = failure.iter().map(|_| self.failures.len()).collect();
        self.cases.push(CaseResult { name: name.to_owned(), status, failures, weight: 1 });
        self.failures.extend(failure);
    }

    /// Adds a failed case for each, since nothing can be compared with it.
    pub fn add_orphans(&mut self, orphans: &[Orphan]) {
        for orphan in orphans {
            self.add(&orphan.name, Some(orphan.failure()));
        }
    }

    /// The paths of the snapshots that have no script.
    pub fn orphans(&self) -> Vec<&str> {
        let orphans = self.failures.iter().filter(|failure| matches!(failure.problem, Problem::NoScript { .. }));
        orphans.map(|failure| failure.snapshot.as_str()).collect()
    }

    /// Whether every case in scope was compared and matched, and there was at least one.
    pub fn is_pass(&self) -> bool {
        let [passed, ..] = self.totals();
        passed > 0 && passed == self.required()
    }

    /// How many cases the subject should have passed.
    pub fn required(&self) -> usize {
        let is_required =
            |case: &&CaseResult| !matches!(case.status, Status::Skipped(Skip::EngineOnly | Skip::OtherReading));
        self.cases.iter().filter(is_required).map(|case| case.weight).sum()
    }

    /// How many cases passed, failed and were skipped.
    pub fn totals(&self) -> [usize; 3] {
        let mut totals = [0; 3];
        for case in &self.cases {
            totals[match case.status {
                Status::Passed => 0,
                Status::Failed(_) => 1,
                Status::Skipped(_) => 2,
            }] += case.weight;
        }
        totals
    }
}
