//! Checks another program: chooses its cases, has them judged, and makes a verdict of the outcomes.

use std::collections::HashSet;

use rayon::prelude::*;

use super::{CaseResult, Failure, Filters, Fixture, FixtureFailure, Remark, Verdict};
use crate::compare::Compare;
use crate::coursework::Coursework;
use crate::dialogue::Engine;
use crate::game::{Rules, Size};
use crate::judge::{Expected, Options, Skip, Status, Task, judge};
use crate::suite::{self, Case, RulesSuite, Session};
use crate::toolchain::{Error, Program};

/// Which cases are generated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Generated {
    Rules,
    Exhaustive,
}

/// The cases to run, and the results that are known without running.
pub struct Plan<'a> {
    coursework: &'a Coursework,
    /// Each with its snapshot, if that is not the engine's transcript.
    fixtures: Vec<(Case, Option<Vec<u8>>)>,
    generated: Option<Generated>,
    suite: RulesSuite,
    filters: Filters,
    size: Option<Size>,
    /// The snapshots that contradict the coursework file.
    pub contradictions: Vec<String>,
    known: Verdict,
}

impl<'a> Plan<'a> {
    pub fn new(coursework: &'a Coursework, generated: Option<Generated>, filters: Filters, size: Option<Size>) -> Self {
        let suite = RulesSuite::new(coursework);
        Self {
            coursework,
            fixtures: Vec::new(),
            generated,
            suite,
            filters,
            size,
            contradictions: Vec::new(),
            known: Verdict::default(),
        }
    }

    /// `engine` is the one that the scripts were written for. Without `snapshots`, the way to compare those, only the
    /// scripts are used.
    pub fn add_fixtures(
        &mut self,
        fixtures: &[Fixture],
        engine: &Engine,
        snapshots: Option<Compare>,
        counts_skipped: bool,
    ) {
        let read = |fixture: &Fixture| {
            let Some((case, played)) = fixture.play_for_program(engine)? else { return Ok((None, None)) };
            let snapshot = snapshots.map(|compare| {
                Ok::<_, Box<FixtureFailure>>(
                    Some(fixture.snapshot()?).filter(|snapshot| !compare.matches(snapshot, &played.transcript)),
                )
            });
            Ok((Some((case, snapshot.transpose()?.flatten().map(Vec::from))), played.remark))
        };
        for (fixture, read) in
            fixtures.iter().zip(fixtures.par_iter().map(read).collect::<Vec<Result<_, Box<FixtureFailure>>>>())
        {
            match read {
                Err(failure) => self.known.add(&fixture.name, Some(*failure)),
                Ok((case, remark)) => {
                    self.known.remarks.extend(remark);
                    self.known
                        .cases
                        .extend((case.is_none() && counts_skipped).then(|| skipped(&fixture.name, Skip::EngineOnly)));
                    self.contradictions.extend(matches!(case, Some((_, Some(_)))).then(|| fixture.shown_snapshot()));
                    self.fixtures.extend(case);
                }
            }
        }
    }

    fn generate(&self, rules: impl Iterator<Item = Rules>) -> Vec<Case> {
        let mut rules = rules.filter(|rules| self.size.is_none_or(|size| size == rules.size()));
        let mut cases = match self.generated {
            Some(Generated::Rules) => self.suite.cases(rules).cloned().collect(),
            Some(Generated::Exhaustive) if rules.any(|rules| rules.size() == Size::CLASSIC) => suite::exhaustive(),
            _ => Vec::new(),
        };
        cases.retain(|case| self.filters.keep(&case.name));
        cases
    }

    /// The names of all cases, and how many there are to judge.
    pub fn extent(&self) -> (Vec<String>, usize) {
        let generated = self.generate(self.coursework.rules());
        let cases = self.fixtures.iter().map(|(case, _)| case).chain(&generated);
        let names = cases.clone().map(|case| &case.name).chain(self.known.cases.iter().map(|case| &case.name));
        (names.cloned().collect(), cases.map(|case| case.weight).sum::<usize>() + self.known.failures.len())
    }

    /// The verdict on a program that does not compile: every case fails, for that one reason.
    pub fn fail_all(self, reason: String, line: Option<usize>, log: Vec<String>) -> Verdict {
        let cases: Vec<_> =
            self.fixtures.iter().map(|(case, _)| case.clone()).chain(self.generate(self.coursework.rules())).collect();
        let (mut verdict, weight) = (self.known, cases.iter().map(|case| case.weight).sum());
        let failures = vec![verdict.failures.len()];
        let failed = |Case { name, weight, .. }| CaseResult {
            name,
            status: Status::Failed(0),
            failures: failures.clone(),
            weight,
        };
        verdict.cases.extend(cases.into_iter().map(failed));
        verdict.remarks.extend(denial(&log));
        verdict.failures.push(Failure::Compile { reason, line, log, cases: weight });
        verdict
    }

    /// A `reference` that could not be learnt takes the engine's place. An [`Error::Unusable`] is about that reference.
    pub fn check(
        self,
        program: &Program,
        reference: Option<(&Program, bool)>,
        options: Options,
    ) -> Result<Verdict, Error> {
        let expected = |is_fixture: bool| match reference {
            Some((reference, for_fixtures)) if for_fixtures || !is_fixture => Expected::Reference(reference),
            _ => Expected::Engine,
        };
        let tasks = |engine: &Engine| {
            // A game that is won by four is unfinished for a program that needs five.
            let is_whole = |case: &Case| {
                let session = Session::play(engine, &case.answers);
                session.question.is_none()
                    && session.reads.len() == case.answers.count()
                    && session.rules().is_some_and(|rules| rules.size() == case.size)
            };
            let fixtures = self.fixtures.iter().filter(|(case, snapshot)| snapshot.is_some() || is_whole(case));
            let fixtures = fixtures.map(|(case, snapshot)| Task {
                case: case.clone(),
                expected: snapshot.clone().map_or_else(|| expected(true), Expected::Snapshot),
            });
            fixtures
                .chain(
                    self.generate(engine.coursework().rules())
                        .into_iter()
                        .map(|case| Task { case, expected: expected(false) }),
                )
                .collect()
        };
        // What another program printed leaves nothing open.
        let is_fixed = reference.is_some() || !self.contradictions.is_empty();
        let outcomes = judge(
            program,
            &if is_fixed { self.coursework.first_reading() } else { self.coursework.clone() },
            options,
            tasks,
        )?;

        let mut verdict = self.known;
        let judged: HashSet<_> = outcomes.tasks.iter().map(|task| &task.case.name).collect();
        let unfit = self.fixtures.iter().filter(|(case, _)| !judged.contains(&case.name));
        verdict.cases.extend(unfit.map(|(case, _)| skipped(&case.name, Skip::OtherReading)));
        for (Task { case, .. }, (status, shown)) in outcomes.tasks.iter().zip(outcomes.statuses) {
            let shares = match status {
                Status::Failed(passed) => vec![
                    (Status::Passed, passed),
                    (status, 1),
                    (Status::Skipped(Skip::AfterFault), case.weight - passed - 1),
                ],
                _ => vec![(status, case.weight)],
            };
            for (own, weight) in shares.into_iter().filter(|(_, weight)| *weight > 0) {
                let failures =
                    shown.iter().filter(|_| own == status).map(|index| verdict.failures.len() + index).collect();
                verdict.cases.push(CaseResult { name: case.name.clone(), status: own, failures, weight });
            }
        }
        verdict
            .remarks
            .extend(outcomes.notes.into_iter().map(Remark::Program).chain(outcomes.review.map(Remark::Review)));
        verdict.remarks.extend(outcomes.findings.iter().find_map(|finding| denial(&finding.log)));
        verdict.failures.extend(outcomes.findings.into_iter().map(Box::new).map(Failure::Program));
        Ok(verdict)
    }
}

fn skipped(name: &str, why: Skip) -> CaseResult {
    CaseResult { name: name.to_owned(), status: Status::Skipped(why), failures: Vec::new(), weight: 1 }
}

fn denial(log: &[String]) -> Option<Remark> {
    log.iter().any(|line| line.contains("Permission denied")).then_some(Remark::Denied)
}
