//! Checks another program: runs the cases, groups what fails, and shrinks each finding.

use std::sync::Mutex;
use std::time::Duration;

use super::plan::{Case, Plan, limits};
use super::{
    CaseResult, CaseStatus, Evidence, Failure, Finding, Findings, Fixture, Patience, Skip, Trial, Verdict, distinct,
};
use crate::compare::Compare;
use crate::process::{Limits, Run};
use crate::suite::{Answers, Session};
use crate::text::count;
use crate::toolchain::{Error, Program, Runner};

/// A reference's output is held for about this many bytes of answers at a time.
const BATCH_BYTES: usize = 200_000;

/// Only so many findings are shrunk.
const MOST_SHRUNK: usize = 12;

pub struct Options<'a> {
    pub compare: Compare,
    pub timeout: Duration,
    pub jobs: usize,
    /// The program whose output is expected in place of the engine's.
    pub reference: Option<&'a Program>,
    /// Whether the reference also takes the place of the snapshots.
    pub reference_for_fixtures: bool,
    /// Told how many more cases are done.
    pub progress: &'a (dyn Fn(usize) + Sync),
}

enum Outcome {
    Passed {
        left_children: bool,
    },
    /// After so many of its games had passed.
    Flawed(usize),
    Unusable(Box<Failure>),
    Skipped,
}

/// An [`Error::Unusable`] means that the reference cannot play one of the cases.
pub fn check_program(program: &Program, plan: Plan, options: &Options) -> Result<Verdict, Error> {
    let checker = Checker { program, options, patience: Patience::new(options.timeout), findings: Mutex::default() };
    let mut outcomes = Vec::new();
    while outcomes.len() < plan.cases.len() {
        let (first, mut bytes) = (outcomes.len(), 0);
        let rest = &plan.cases[first..];
        let fits = |case: &&Case| {
            bytes += case.answers.as_bytes().len();
            options.reference.is_none() || bytes < BATCH_BYTES
        };
        let batch = &rest[..rest.iter().take_while(fits).count().max(1)];
        let references = checker.references(batch)?;
        outcomes.extend(program.each(options.jobs, batch.len(), |runner, index| {
            let outcome =
                checker.judge(runner, first + index, &batch[index], references.get(index).and_then(Option::as_ref));
            (options.progress)(batch[index].weight);
            outcome
        })?);
    }
    let findings =
        distinct(std::mem::take(&mut *checker.findings.lock().expect("no holder of this lock panics")).settled());
    checker.verdict(plan, outcomes, findings)
}

struct Checker<'a> {
    program: &'a Program,
    options: &'a Options<'a>,
    patience: Patience,
    findings: Mutex<Findings>,
}

impl Checker<'_> {
    fn uses_snapshot(&self, case: &Case) -> bool {
        case.fixture.is_some() && !(self.options.reference.is_some() && self.options.reference_for_fixtures)
    }

    fn references(&self, cases: &[Case]) -> Result<Vec<Option<Run>>, Error> {
        let Some(reference) = self.options.reference else { return Ok(Vec::new()) };
        reference.each(self.options.jobs, cases.len(), |runner, index| {
            let case = &cases[index];
            if self.uses_snapshot(case) {
                return Ok(None);
            }
            let run =
                runner.run(case.answers.as_bytes(), limits(self.options.timeout, &Session::play(&case.answers)))?;
            let unfit = || {
                Error::Unusable(format!(
                    "it does not play {} to its end; if it knows one board size only, give --size",
                    case.name
                ))
            };
            run.is_complete().then_some(Some(run)).ok_or_else(unfit)
        })
    }

    fn judge(&self, runner: &mut Runner, index: usize, case: &Case, reference: Option<&Run>) -> Result<Outcome, Error> {
        let session = Session::play(&case.answers);
        let snapshot = match case.fixture.filter(|_| self.uses_snapshot(case)).map(Fixture::snapshot).transpose() {
            Ok(snapshot) => snapshot
                .filter(|snapshot| **snapshot != session.transcript)
                .map(|snapshot| Run::recorded(snapshot.into_owned())),
            Err(failure) => return Ok(Outcome::Unusable(failure)),
        };
        let run = |time| runner.run(case.answers.as_bytes(), limits(time, &session));
        let run = if self.patience.is_spent() { None } else { self.patience.run(case.topic, run)? };
        let Some(run) = run else { return Ok(Outcome::Skipped) };

        let trial =
            Trial { answers: &case.answers, session: &session, reference: reference.or(snapshot.as_ref()), run: &run };
        let mut flaws = trial.flaws(self.options.compare);
        let Some(first) = flaws.iter().map(|evidence| evidence.flaw.at()).min() else {
            return Ok(Outcome::Passed { left_children: run.left_children });
        };
        trial.retry_later_game(&mut flaws, |answers| {
            self.flaws_of(answers, None, |input, limits| runner.run(input, limits))
        })?;
        let mut findings = self.findings.lock().expect("no holder of this lock panics");
        flaws.into_iter().for_each(|evidence| findings.add(index, evidence));
        Ok(Outcome::Flawed(
            session.starts().filter(|&start| start <= first).count().saturating_sub(1).min(case.weight - 1),
        ))
    }

    /// The flaws that a script of our own making shows.
    fn flaws_of(
        &self,
        answers: &Answers,
        reference: Option<&Program>,
        run: impl FnOnce(&[u8], Limits) -> Result<Run, Error>,
    ) -> Result<Vec<Evidence>, Error> {
        let session = Session::play(answers);
        let Some(run) = self.patience.run(None, |time| run(answers.as_bytes(), limits(time, &session)))? else {
            return Ok(Vec::new());
        };
        let reference = reference
            .map(|reference| reference.run(answers.as_bytes(), limits(self.options.timeout, &session)))
            .transpose()?;
        Ok(Trial { answers, session: &session, reference: reference.as_ref(), run: &run }.flaws(self.options.compare))
    }

    fn shrunk(&self, evidence: Evidence) -> Result<Evidence, Error> {
        // Not on a worker's thread, which could not start the reference.
        evidence.shrunk(|answers| {
            self.flaws_of(answers, self.options.reference, |input, limits| self.program.run(input, limits))
        })
    }

    fn verdict(&self, plan: Plan, outcomes: Vec<Outcome>, findings: Vec<Finding>) -> Result<Verdict, Error> {
        let Plan { cases, mut verdict } = plan;
        let mut first_failure = vec![0; cases.len()];
        for (index, finding) in findings.iter().enumerate().rev() {
            finding.cases.iter().for_each(|&case| first_failure[case] = verdict.failures.len() + index);
        }
        for (index, Finding { case, evidence, cases: seen_in }) in findings.into_iter().enumerate() {
            // Only its own script has a snapshot to hold the program against.
            let has_oracle = !evidence.is_against_reference || !self.uses_snapshot(&cases[case]);
            let evidence = if index < MOST_SHRUNK && has_oracle { self.shrunk(evidence)? } else { evidence };
            verdict.failures.push(evidence.into_failure(&cases[case].name, seen_in.len()));
        }
        let (mut left_children, mut skipped) = (0, 0);
        for ((Case { name, weight, .. }, outcome), failure) in cases.into_iter().zip(outcomes).zip(first_failure) {
            let results = match outcome {
                Outcome::Unusable(failure) => {
                    verdict.add(&name, Some(*failure));
                    continue;
                }
                Outcome::Passed { left_children: left } => {
                    left_children += usize::from(left);
                    vec![(CaseStatus::Passed, weight)]
                }
                Outcome::Skipped => {
                    skipped += weight;
                    vec![(CaseStatus::Skipped(Skip::AfterHangs), weight)]
                }
                Outcome::Flawed(passed) => {
                    vec![
                        (CaseStatus::Passed, passed),
                        (CaseStatus::Failed(failure), 1),
                        (CaseStatus::Skipped(Skip::AfterFault), weight - passed - 1),
                    ]
                }
            };
            verdict.cases.extend(
                results.into_iter().filter(|(_, weight)| *weight > 0).map(|(status, weight)| CaseResult {
                    name: name.clone(),
                    status,
                    weight,
                }),
            );
        }
        if left_children > 0 {
            verdict.notes.push(format!(
                "the program left child processes behind in {}; they were ended",
                count(left_children, "case")
            ));
        }
        if verdict.cases.iter().any(|case| case.status == CaseStatus::Skipped(Skip::AfterFault)) {
            verdict.notes.push(
                "games are played many to a session, and those after a session's first fault count as skipped".into(),
            );
        }
        if skipped > 0 {
            verdict
                .notes
                .push(format!("{} skipped, since the program hung on others like them", count(skipped, "case")));
        }
        Ok(verdict)
    }
}
