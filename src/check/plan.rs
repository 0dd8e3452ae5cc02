//! The cases that a program is to run, each as the input and the limits that it gets.

use std::time::Duration;

use rayon::prelude::*;

use super::{CaseResult, CaseStatus, Failure, Fixture, MAX_SNAPSHOT, Skip, Verdict};
use crate::dialogue::Mode;
use crate::game::Size;
use crate::process::Limits;
use crate::replay;
use crate::script::Script;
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

/// The answers that another program gets from a script, or `None` if programs skip it.
pub fn answers_for_program(fixture: &Fixture, script: &Script) -> Result<Option<Answers>, Box<Failure>> {
    if script.engine_only || script.mode != Mode::TwoPlayers {
        return Ok(None);
    }
    replay::transcript(script, MAX_SNAPSHOT).map_err(|error| fixture.bad_script(&error))?;
    let mut answers: Answers =
        script.answers().map(|answer| String::from_utf8_lossy(&answer.text).into_owned()).collect();
    // The engine takes the end of input for "no"; a program need not.
    if Session::play(&answers).question.is_some() {
        answers.push('n');
    }
    Ok(Some(answers))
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
    pub fn add_fixtures(&mut self, fixtures: &'a [Fixture]) {
        let read: Vec<_> =
            fixtures.par_iter().map(|fixture| answers_for_program(fixture, &fixture.script()?)).collect();
        for (fixture, read) in fixtures.iter().zip(read) {
            let name = fixture.name.clone();
            match read {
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
