//! What got better or worse between two reports on one file.

use serde::Serialize;

use crate::app::report::Feedback;
use crate::marking::{COMPILES, Points, State, Step};

#[derive(Clone)]
pub struct Summary {
    mark: Option<Points>,
    steps: Vec<Step>,
    tests: Vec<Step>,
    /// The faults and losses that cost marks.
    faults: Vec<Fault>,
}

#[derive(Clone)]
struct Fault {
    title: String,
    /// The key of the step that a program must reach for the fault to show.
    step: String,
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
        let mut faults = Vec::new();
        for (index, item) in feedback.items().enumerate() {
            if !item.cost.is_free {
                // The items list the faults first. The losses after them show in any file that compiles.
                let step = feedback.assessment.judgement.faults.get(index).map_or(COMPILES, |fault| &fault.step);
                faults.push(Fault { title: item.title.clone(), step: step.into() });
            }
        }
        Self {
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
        // Two faults may share a title, so each fault here cancels only one of the other's.
        let mut unmatched: Vec<_> = self.faults.iter().collect();
        let mut titles = Vec::new();
        for fault in &other.faults {
            if let Some(index) = unmatched.iter().position(|candidate| candidate.title == fault.title) {
                unmatched.swap_remove(index);
            } else if self.state(&fault.step) != State::NotReached {
                titles.push(fault.title.clone());
            }
        }
        titles
    }

    fn state(&self, key: &str) -> State {
        self.steps.iter().find(|step| step.key == key).map_or(State::NotReached, |step| step.state)
    }
}
