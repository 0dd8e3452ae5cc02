//! Hands a program that fails some tests to the search for repairs.

use std::sync::Arc;

use super::ConsoleExercise;
use super::builds::Builds;
use super::failure::{Failure, Symptom};
use super::faults::groups;
use crate::marking::Settings;
use crate::marking::assess::{Repairs, TestsPassed};
use crate::marking::repair::Chain;
use crate::marking::repair::by_tests::{Problem, Test};
use crate::program::source::Source;
use crate::program::toolchain::{Program, Toolchain};

impl ConsoleExercise {
    /// `failures` are those of the unedited `sources`.
    pub(super) fn repairs(
        &self,
        failures: &[Option<Failure>],
        toolchain: &Toolchain,
        sources: &[Arc<Source>],
        settings: Settings,
    ) -> Repairs {
        let tests = self.tests.iter().zip(failures).map(|(test, failure)| Test {
            input: &test.case.input,
            expected: &test.case.expected,
            is_hidden: test.is_hidden,
            hangs: failure.as_ref().is_some_and(may_hang),
        });
        let groups = groups(&self.tests, failures);
        let judge = |program: &Program| {
            let failures = self.run(&Builds::new(program.clone())?, settings)?;
            Ok(failures.iter().map(Option::is_none).collect())
        };
        let problem = Problem {
            toolchain,
            original: Chain::new(sources),
            tests: tests.collect(),
            faults: groups.iter().map(|group| group.tests.iter().map(|failed| failed.index).collect()).collect(),
            compare: self.compare,
            timeout: settings.timeout,
            jobs: settings.jobs,
            judge: &judge,
        };
        let solution = problem.solve();
        Repairs {
            tests: Some(TestsPassed { passed: solution.passed, of: self.tests.len() }),
            is_cut_short: solution.is_cut_short,
            ..Repairs::of(&sources[0], solution.repairs)
        }
    }
}

/// A loop that has no end may also end in a crash, and one that garbage decides is not known to end.
fn may_hang(failure: &Failure) -> bool {
    !matches!(failure.symptom, Symptom::Prints(_))
}
