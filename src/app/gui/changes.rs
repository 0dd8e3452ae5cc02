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

    /// Names the faults that only `other` has. If there are none, it names the build or the tests that only `other` fails.
    fn advantages_over(&self, other: &Self, verb: &str) -> Vec<String> {
        let titles = self.faults_only_in(other);
        if !titles.is_empty() {
            return titles;
        }
        let mut sentences = Vec::new();
        if self.state(COMPILES) == State::Works && other.state(COMPILES) == State::Fails {
            sentences.push(format!("The step “{COMPILES}” {verb}"));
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
        let is_shown = does_better && self.state(step) == State::Works;
        self.faults_beyond(other).iter().any(|blocker| match blocker.step.as_deref() {
            Some(its_step) if its_step == step => !does_better,
            Some(its_step) => blocker.is_of_play && self.position(its_step) < self.position(step) && !is_shown,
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

#[cfg(test)]
mod tests {
    use super::*;

    /// `signs` are those of the steps moves, results and sizes. Each fault is one of play, and has its step.
    fn summary(mark: f64, signs: &str, faults: &[(&str, &str)]) -> Summary {
        let step = |(key, sign): (&str, char)| {
            let state = match sign {
                '+' => State::Works,
                '-' => State::Fails,
                _ => State::NotReached,
            };
            Step { key: key.into(), state }
        };
        let fault =
            |&(title, step): &(&str, &str)| Fault { title: title.into(), step: Some(step.into()), is_of_play: true };
        let mark = serde_json::from_value(mark.into()).ok();
        Summary {
            functionality: mark,
            mark,
            steps: [COMPILES, "moves", "results", "sizes"]
                .into_iter()
                .zip(format!("+{signs}").chars())
                .map(step)
                .collect(),
            tests: Vec::new(),
            faults: faults.iter().map(fault).collect(),
        }
    }

    #[test]
    fn a_fault_that_a_worse_one_hides_is_not_mended() {
        let wrong_winner = summary(90.0, "+-+", &[("winner", "results")]);
        let wrong_on_6x6 = summary(98.0, "++-", &[("6x6", "sizes")]);
        for (before, now) in [
            (&wrong_winner, summary(20.0, "+-.", &[("worse", "results")])),
            (&wrong_winner, summary(5.0, "-..", &[("worse", "moves")])),
            (&wrong_on_6x6, summary(90.0, "+-+", &[("worse", "results")])),
        ] {
            let Changes { better, worse, .. } = now.since(before);
            assert!(better.is_empty() && worse == ["worse"], "{better:?} {worse:?}");
        }
    }

    #[test]
    fn a_fault_that_was_only_hidden_is_not_new() {
        let before = summary(20.0, "+-.", &[("no end", "results")]);
        let now = summary(70.0, "+--", &[("columns", "results"), ("6x6", "sizes")]);
        let Changes { better, worse, .. } = now.since(&before);
        assert!(better == ["no end"] && worse.is_empty(), "{better:?} {worse:?}");
    }
}
