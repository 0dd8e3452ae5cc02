//! Checks another program: chooses its cases, has them judged, and makes a verdict of the outcomes.

use std::collections::HashSet;

use super::{CaseResult, Filters, Fixture, FixtureFailure, Fixtures, Verdict};
use crate::compare::Compare;
use crate::coursework::Coursework;
use crate::dialogue::Engine;
use crate::game::{Rules, Size};
use crate::judge::{Expected, Options, Outcomes, Skip, Status, Task, judge};
use crate::parallel;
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
    pub coursework: &'a Coursework,
    /// A reference that could not be learnt takes the engine's place: in the generated cases, and if so said in all.
    pub reference: Option<(&'a Program, bool)>,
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
            reference: None,
            fixtures: Vec::new(),
            generated,
            suite,
            filters,
            size,
            contradictions: Vec::new(),
            known: Verdict::default(),
        }
    }

    /// The cases that a mark goes by, and no others.
    pub fn for_marking(coursework: &'a Coursework) -> Self {
        Self::new(coursework, Some(Generated::Rules), Filters::default(), None)
    }

    pub fn covers_the_rules(&self) -> bool {
        self.generated == Some(Generated::Rules) && self.filters.is_empty() && self.size.is_none()
    }

    /// Generates the cases now, if that has not been done.
    pub fn prepare(&self) {
        let rules = self.coursework.rules().filter(|rules| self.size.is_none_or(|size| size == rules.size()));
        self.suite.cases(rules.filter(|_| self.generated == Some(Generated::Rules))).for_each(drop);
    }

    /// `engine` is the one that the scripts were written for. Without `snapshots`, the way to compare those, only the
    /// scripts are used.
    pub fn add_fixtures(
        &mut self,
        fixtures: &Fixtures,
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
        let all: Vec<Result<_, Box<FixtureFailure>>> = parallel::map(parallel::cores(), &fixtures.cases, read);
        for (fixture, read) in fixtures.cases.iter().zip(all) {
            match read {
                Err(failure) => self.known.add(fixture.name(), Some(*failure)),
                Ok((case, remark)) => {
                    self.known.remarks.extend(remark);
                    self.known
                        .cases
                        .extend((case.is_none() && counts_skipped).then(|| skipped(fixture.name(), Skip::EngineOnly)));
                    self.contradictions.extend(matches!(case, Some((_, Some(_)))).then(|| fixture.shown_snapshot()));
                    self.fixtures.extend(case);
                }
            }
        }
        if snapshots.is_some() {
            self.known.add_orphans(&fixtures.orphans);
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

    /// The verdict on a program that cannot be run: every case fails, for that one reason.
    pub fn fail_all(&self) -> Verdict {
        let cases = self.fixtures.iter().map(|(case, _)| case.clone()).chain(self.generate(self.coursework.rules()));
        let mut verdict = self.known.clone();
        let reason = verdict.failures.len();
        let failed =
            |Case { name, weight, .. }| CaseResult { name, status: Status::Failed(0), failures: vec![reason], weight };
        verdict.cases.extend(cases.map(failed));
        verdict
    }

    /// An [`Error::Unusable`] is about the reference.
    pub fn run(&self, program: &Program, options: Options) -> Result<Outcomes<'a>, Error> {
        let reference = self.reference;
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
        judge(
            program,
            &if is_fixed { self.coursework.first_reading() } else { self.coursework.clone() },
            options,
            tasks,
        )
    }

    pub fn verdict(&self, outcomes: &Outcomes) -> Verdict {
        let mut verdict = self.known.clone();
        let judged: HashSet<_> =
            outcomes.tasks.iter().filter(|task| !task.case.earns()).map(|task| &task.case.name).collect();
        let unfit = self.fixtures.iter().filter(|(case, _)| !judged.contains(&case.name));
        verdict.cases.extend(unfit.map(|(case, _)| skipped(&case.name, Skip::OtherReading)));
        let mut shown = vec![Vec::new(); outcomes.tasks.len()];
        for (index, finding) in (verdict.failures.len()..).zip(&outcomes.findings) {
            finding.tasks().into_iter().for_each(|task| shown[task].push(index));
        }
        for ((Task { case, .. }, &status), shown) in outcomes.tasks.iter().zip(&outcomes.statuses).zip(shown) {
            let shares = match status {
                Status::Failed(passed) => vec![
                    (Status::Passed, passed),
                    (status, 1),
                    (Status::Skipped(Skip::AfterFault), case.weight - passed - 1),
                ],
                _ => vec![(status, case.weight)],
            };
            for (own, weight) in shares.into_iter().filter(|(_, weight)| *weight > 0) {
                let failures = if own == status { shown.clone() } else { Vec::new() };
                verdict.cases.push(CaseResult { name: case.name.clone(), status: own, failures, weight });
            }
        }
        verdict
    }
}

fn skipped(name: &str, why: Skip) -> CaseResult {
    CaseResult { name: name.to_owned(), status: Status::Skipped(why), failures: Vec::new(), weight: 1 }
}
