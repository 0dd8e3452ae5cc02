//! What got better or worse between two reports on one file.

use serde::Serialize;

use crate::app::report::Feedback;
use crate::marking::{COMPILES, Points, State, Step};

#[derive(Clone)]
pub struct Summary {
    functionality: Option<Points>,
    mark: Option<Points>,
    steps: Vec<Step>,
    tests: Vec<Step>,
    /// The faults and losses that cost marks.
    faults: Vec<Fault>,
}

#[derive(Clone, PartialEq)]
struct Fault {
    title: String,
    /// The key of the step that a program must reach for the fault to show. A loss shows in any file that compiles.
    step: Option<String>,
    /// Whether it is of how the program plays, and so can end a case before other faults show.
    is_of_play: bool,
}

#[derive(Clone, Serialize)]
pub struct Changes {
    /// The page reads the mark before and the mark now as a pair.
    marks: [Option<Points>; 2],
    /// The faults that are gone.
    better: Vec<String>,
    /// The faults that are new.
    worse: Vec<String>,
}

impl Summary {
    pub fn of(feedback: &Feedback) -> Self {
        let costly = feedback.items().filter(|item| !item.cost.is_free);
        let faults = costly
            .map(|item| Fault {
                title: item.title.clone(),
                step: item.step.clone(),
                is_of_play: item.cost.rule.is_none(),
            })
            .collect();
        Self {
            functionality: feedback.assessment.judgement.functionality,
            mark: feedback.mark,
            steps: feedback.steps().to_vec(),
            tests: feedback.assessment.judgement.tests.clone(),
            faults,
        }
    }

    pub fn since(&self, before: &Self) -> Changes {
        Changes {
            marks: [before.mark, self.mark],
            better: self.advantages_over(before, "works"),
            worse: before.advantages_over(self, "fails"),
        }
    }

    /// Names the faults that only `other` has. If there are none, it names the steps or tests that only `other` fails.
    fn advantages_over(&self, other: &Self, verb: &str) -> Vec<String> {
        let titles = self.faults_only_in(other);
        if !titles.is_empty() {
            return titles;
        }
        let mut sentences = Vec::new();
        for (step, other_step) in self.steps.iter().zip(&other.steps) {
            if step.state == State::Works && other_step.state == State::Fails {
                sentences.push(format!("The step “{}” {verb}", step.key));
            }
        }
        let tests = self.tests.iter().zip(&other.tests);
        let mut gained = tests.filter(|(test, other)| test.state == State::Works && other.state == State::Fails);
        if let Some((test, _)) = gained.next() {
            let others = match gained.count() {
                0 => String::new(),
                more => format!(", and {more} more"),
            };
            sentences.push(format!("The test “{}” {verb}{others}", test.key));
        }
        sentences
    }

    /// A fault is not gone just because it is out of reach, as all are in a file that no longer compiles.
    fn faults_only_in(&self, other: &Self) -> Vec<String> {
        if self.state(COMPILES) != State::Works || other.state(COMPILES) != State::Works {
            return Vec::new();
        }
        let mut gone = other.faults_beyond(self);
        gone.retain(|fault| !self.may_hide(fault, other));
        gone.into_iter().map(|fault| fault.title.clone()).collect()
    }

    /// The faults that `other` lacks. Two faults may share a title, so each of its faults cancels only one.
    fn faults_beyond(&self, other: &Self) -> Vec<&Fault> {
        let mut beyond: Vec<_> = self.faults.iter().collect();
        for shared in &other.faults {
            if let Some(index) = beyond.iter().position(|fault| *fault == shared) {
                beyond.remove(index);
            }
        }
        beyond
    }

    /// Whether a fault of `other` could still be here unseen. It could if its step is not reached, or if a fault that
    /// only this program has stands in the way: one of play at an earlier step, or a worse one at the same step.
    /// For example, "No game ever ends" hides a wrong message for a win.
    fn may_hide(&self, fault: &Fault, other: &Self) -> bool {
        let Some(step) = fault.step.as_deref() else { return false };
        if self.state(step) == State::NotReached {
            return true;
        }
        let does_better = (self.functionality, self.mark) > (other.functionality, other.mark);
        self.faults_beyond(other).iter().any(|own| match own.step.as_deref() {
            Some(own_step) if own_step == step => !does_better,
            Some(own_step) => own.is_of_play && self.position(own_step) < self.position(step),
            None => false,
        })
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.steps.iter().position(|step| step.key == key)
    }

    fn state(&self, key: &str) -> State {
        self.steps.iter().find(|step| step.key == key).map_or(State::NotReached, |step| step.state)
    }
}
