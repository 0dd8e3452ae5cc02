//! How each case ended, and what is wrong with the fixtures.

use super::{FixtureFailure, Orphan, Problem, Remark};

#[derive(Clone, Default)]
pub struct Verdict {
    pub cases: Vec<CaseResult>,
    /// There is one failure for each faulty fixture.
    pub failures: Vec<FixtureFailure>,
    pub remarks: Vec<Remark>,
}

#[derive(Clone)]
pub struct CaseResult {
    pub name: String,
    pub status: Status,
    /// What it shows, as indexes into the verdict's failures followed by the program's faults.
    /// With two faulty fixtures, index 2 is the program's first fault.
    pub failures: Vec<usize>,
    /// How many cases this stands for: more than one where many games share a session.
    pub weight: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Passed,
    /// The case failed after so many of its games had passed.
    Failed(usize),
    Skipped(Skip),
}

/// Why a case was not judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skip {
    EngineOnly,
    /// The script is no whole session in the program's reading of an open point.
    OtherReading,
    AfterHang,
    AfterFault,
}

/// How many cases ended in each way.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
}

impl Verdict {
    /// Adds a case that passed, or whose fixture is at fault.
    pub fn add(&mut self, name: &str, failure: Option<FixtureFailure>) {
        let mut case = CaseResult { name: name.to_owned(), status: Status::Passed, failures: Vec::new(), weight: 1 };
        if let Some(failure) = failure {
            case.status = Status::Failed(0);
            case.failures.push(self.failures.len());
            self.failures.push(failure);
        }
        self.cases.push(case);
    }

    pub fn add_skipped(&mut self, name: &str, why: Skip) {
        let status = Status::Skipped(why);
        self.cases.push(CaseResult { name: name.to_owned(), status, failures: Vec::new(), weight: 1 });
    }

    /// Adds a failed case for each orphan, since nothing can be compared with it.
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
        let passed = self.totals().passed;
        passed > 0 && passed == self.required()
    }

    /// How many cases the subject should have passed.
    pub fn required(&self) -> usize {
        let is_required =
            |case: &&CaseResult| !matches!(case.status, Status::Skipped(Skip::EngineOnly | Skip::OtherReading));
        self.cases.iter().filter(is_required).map(|case| case.weight).sum()
    }

    pub fn totals(&self) -> Totals {
        let mut totals = Totals::default();
        for case in &self.cases {
            match case.status {
                Status::Passed => totals.passed += case.weight,
                Status::Failed(_) => totals.failed += case.weight,
                Status::Skipped(_) => totals.skipped += case.weight,
            }
        }
        totals
    }
}
