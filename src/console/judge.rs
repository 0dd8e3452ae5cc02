//! Takes a program through the tests, and makes a judgement of its failures.

use std::time::Duration;

use super::builds::Builds;
use super::failure::{Failure, Symptom};
use super::faults::{Group, groups};
use super::folder::Test;
use super::{ConsoleExercise, FULL_MARK, words};
use crate::base::parallel;
use crate::marking::description::{Cost, Description};
use crate::marking::{Fault, Judgement, Points, Settings, State, Step};
use crate::program::process::Limits;
use crate::program::toolchain::{Error, Warning};
use crate::transcript::{CaseResult, Status, Verdict};

/// A program may print far more than it should before that counts as a flood.
pub fn limits(test: &Test, time: Duration) -> Limits {
    Limits { time, output: (256 << 10) + 2 * test.case.expected.len() }
}

impl ConsoleExercise {
    /// For each test, how it fails, if it does.
    pub(super) fn run(&self, builds: &Builds, settings: Settings) -> Result<Vec<Option<Failure>>, Error> {
        parallel::try_map(settings.jobs, &self.tests, |test| {
            let limits = limits(test, settings.timeout);
            let observed = builds.observe(&test.case.input, limits)?;
            let failure = Failure::of(test, &observed, builds, self.compare, limits);
            (settings.progress)(1, self.tests.len());
            Ok(failure)
        })
    }

    pub(super) fn judgement(&self, failures: &[Option<Failure>], warnings: &[Warning], is_marked: bool) -> Judgement {
        let groups = groups(&self.tests, failures);
        let mut fault_of_test = vec![None; self.tests.len()];
        for (fault, group) in groups.iter().enumerate() {
            for failed in &group.tests {
                fault_of_test[failed.index] = Some(fault);
            }
        }
        let mut judgement = self.results(&fault_of_test, State::Fails);
        judgement.advice.extend(words::advice_on_index(&groups));

        let mut costs = vec![None; groups.len()];
        if is_marked {
            let (points, spared) = self.costs(&groups);
            judgement.functionality = Some(FULL_MARK - points.iter().copied().sum());
            judgement.spared_by_limit = spared;
            costs = points.into_iter().map(Some).collect();
        }
        for (group, points) in groups.iter().zip(costs) {
            let is_free = is_marked && group.weight() == 0.0;
            let cost = Cost { is_free, points, charged: points.unwrap_or_default(), ..Cost::default() };
            let description = Description { cost, ..words::describe(group, warnings) };
            judgement.faults.push(Fault { description, step: String::new() });
        }
        judgement
    }

    /// Every test fails, for the one reason that there is no program.
    pub(super) fn judgement_without_program(&self) -> Judgement {
        self.results(&vec![Some(0); self.tests.len()], State::NotReached)
    }

    /// A test that has the index of a fault is shown in the state `failed`.
    fn results(&self, fault_of_test: &[Option<usize>], failed: State) -> Judgement {
        let mut verdict = Verdict { remarks: self.remarks(), ..Verdict::default() };
        let mut tests = Vec::new();
        for (test, fault) in self.tests.iter().zip(fault_of_test) {
            let (status, state) =
                if fault.is_some() { (Status::Failed(0), failed) } else { (Status::Passed, State::Works) };
            let name = &test.case.name;
            verdict.cases.push(CaseResult { name: name.clone(), status, failures: Vec::from_iter(*fault), weight: 1 });
            tests.push(Step { key: name.clone(), state });
        }
        Judgement { verdict, tests, ..Judgement::default() }
    }

    /// What each group costs, and what the rubric's limit for unset variables spares in all.
    fn costs(&self, groups: &[Group]) -> (Vec<Points>, Points) {
        let weights: Vec<_> = groups.iter().map(Group::weight).collect();
        let (failed, all) = (weights.iter().sum::<f64>(), self.tests.iter().map(|test| test.weight).sum::<f64>());
        if failed == 0.0 {
            return (vec![Points::ZERO; groups.len()], Points::ZERO);
        }
        // Marks go in tenths of a point, and one test in thousands must not be rounded away.
        let tenths = (failed / all * FULL_MARK.as_f64() * 10.0).round().max(1.0);
        let mut costs = Points::from_f64(tenths / 10.0).split(&weights);

        let mut left_of_limit = self.scheme.for_unset_variable;
        let mut spared = Points::ZERO;
        for (group, cost) in groups.iter().zip(&mut costs) {
            let is_unset = matches!(group.example().failure.symptom, Symptom::UnsetVariable(_));
            if is_unset && group.tests.iter().all(|failed| failed.failure.passes_by_luck) {
                let within_limit = left_of_limit.min(*cost);
                left_of_limit = left_of_limit - within_limit;
                spared += *cost - within_limit;
                *cost = within_limit;
            }
        }
        (costs, spared)
    }
}
