//! The cases that a program is to run, each as the input and the limits that it gets.

use std::time::Duration;

use rayon::prelude::*;

use super::{CaseResult, CaseStatus, Failure, Fixture, Skip, Verdict};
use crate::dialogue::Engine;
use crate::game::Size;
use crate::process::Limits;
use crate::suite::{self, Answers, Session, Topic};

/// The cases to run, and the results that are known without running.
#[derive(Default)]
pub struct Plan<'a> {
    pub(super) cases: Vec<Case<'a>>,
    pub(super) verdict: Verdict,
}

pub(super) struct Case<'a> {
    pub name: String,
    pub answers: Answers,
    pub weight: usize,
    pub topic: Option<(Size, Topic)>,
    pub fixture: Option<&'a Fixture>,
}

/// A long session gets more time, and any gets room for a far wordier display than the reference's.
pub fn limits(time: Duration, session: &Session) -> Limits {
    let expected = session.transcript.len();
    Limits {
        time: time * (1 + session.reads.len() as u32 / 1000),
        output: (64 << 10) + (12 * expected).min(3 * expected + (1 << 20)),
    }
}

impl<'a> Plan<'a> {
    pub fn add_fixtures(&mut self, engine: &Engine, fixtures: &'a [Fixture]) {
        let read: Vec<_> = fixtures
            .par_iter()
            .map(|fixture| fixture.play(engine).map(|played| (played.answers_for_program(), played.note)))
            .collect();
        for (fixture, read) in fixtures.iter().zip(read) {
            let name = fixture.name.clone();
            self.verdict.notes.extend(read.iter().filter_map(|(_, note)| note.clone()));
            match read.map(|(answers, _)| answers) {
                Err(failure) => self.verdict.add(&name, Some(*failure)),
                Ok(None) => self.verdict.cases.push(CaseResult {
                    name,
                    status: CaseStatus::Skipped(Skip::EngineOnly),
                    weight: 1,
                }),
                Ok(Some(answers)) => {
                    self.cases.push(Case { name, answers, weight: 1, topic: None, fixture: Some(fixture) })
                }
            }
        }
    }

    pub fn add_generated(&mut self, cases: impl IntoIterator<Item = suite::Case>) {
        self.cases.extend(cases.into_iter().map(|suite::Case { name, answers, size, topic, weight }| Case {
            name,
            answers,
            weight,
            topic: Some((size, topic)),
            fixture: None,
        }));
    }

    /// How many cases there are to judge.
    pub fn weight(&self) -> usize {
        self.cases.iter().map(|case| case.weight).sum::<usize>() + self.verdict.failures.len()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.cases.iter().map(|case| &*case.name).chain(self.verdict.cases.iter().map(|case| &*case.name))
    }

    /// The verdict on a program that does not compile: every case fails, for that one reason.
    pub fn fail_all(mut self, failure: Failure) -> Verdict {
        let status = CaseStatus::Failed(self.verdict.failures.len());
        self.verdict.failures.push(Failure { cases: self.cases.iter().map(|case| case.weight).sum(), ..failure });
        self.verdict.cases.extend(self.cases.into_iter().map(|Case { name, weight, .. }| CaseResult {
            name,
            status,
            weight,
        }));
        self.verdict
    }
}
