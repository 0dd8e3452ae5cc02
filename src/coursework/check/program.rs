//! Checks another program: chooses its cases, has them judged, and makes a verdict of the outcomes.
//!
//! A program's scripts go through the engine even where they have a snapshot. A script of moves only needs it for the
//! other answers, and a fault can be named only by what the rules make of each answer.

use std::collections::HashSet;

use super::{Fixture, Fixtures};
use crate::base::parallel;
use crate::coursework::judge::{Expected, Options, Outcomes, Task, judge};
use crate::coursework::suite::{self, Case, RulesSuite, Session};
use crate::game::dialogue::Engine;
use crate::game::standard::Coursework;
use crate::game::{Rules, Size};
use crate::marking::Scheme;
use crate::program::toolchain::{Error, Program};
use crate::transcript::compare::Compare;
use crate::transcript::{CaseResult, Filters, FixtureFailure, Remark, Verdict};
use crate::transcript::{Skip, Status};

/// Which cases are generated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Generated {
    Rules,
    Exhaustive,
}

/// The cases to run, and the results that are known without running.
pub struct Plan<'a> {
    pub coursework: &'a Coursework,
    pub scheme: Scheme,
    pub reference: Option<UnlearntReference<'a>>,
    fixtures: Vec<PlannedFixture>,
    generated: Option<Generated>,
    suite: RulesSuite,
    filters: Filters,
    size: Option<Size>,
    /// The snapshots that contradict the coursework file.
    pub contradictions: Vec<String>,
    /// The fixtures that are faulty or skipped. Every verdict starts from these.
    known: Verdict,
}

/// A reference that could not be learnt, which takes the engine's place in the generated cases.
#[derive(Clone, Copy)]
pub struct UnlearntReference<'a> {
    pub program: &'a Program,
    /// Whether it takes the engine's place in the fixtures too.
    pub is_for_fixtures: bool,
}

/// What a plan holds.
pub struct Contents {
    /// The names of all cases, even of those that are skipped.
    pub names: Vec<String>,
    /// How many cases there are to judge. A session of many games counts by its weight.
    pub to_judge: usize,
}

/// A fixture that a program is to play.
struct PlannedFixture {
    case: Case,
    /// The snapshot, if it is to be compared and is not the engine's transcript.
    other_snapshot: Option<Vec<u8>>,
    remark: Option<Remark>,
}

impl PlannedFixture {
    /// Returns `None` if programs skip the script.
    fn read(fixture: &Fixture, engine: &Engine, snapshots: Option<Compare>) -> Result<Option<Self>, FixtureFailure> {
        let Some((case, played)) = fixture.play_for_program(engine)? else { return Ok(None) };
        let mut other_snapshot = None;
        if let Some(compare) = snapshots {
            let snapshot = fixture.case(&played)?.expected;
            if !compare.matches(&snapshot, &played.transcript) {
                other_snapshot = Some(snapshot);
            }
        }
        Ok(Some(Self { case, other_snapshot, remark: played.remark }))
    }

    /// Whether the script is one whole session under the rules of `engine`.
    /// For example, a game that is won by four in a row is unfinished for a program that needs five.
    fn is_whole_session(&self, engine: &Engine) -> bool {
        let session = Session::play(engine, &self.case.answers);
        session.question.is_none()
            && session.reads.len() == self.case.answers.count()
            && session.rules().is_some_and(|rules| rules.size() == self.case.size)
    }
}

impl<'a> Plan<'a> {
    pub fn new(coursework: &'a Coursework, generated: Option<Generated>, filters: Filters, size: Option<Size>) -> Self {
        let suite = RulesSuite::new(coursework);
        Self {
            coursework,
            scheme: crate::coursework::scheme(coursework),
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
    pub fn generate_now(&self) {
        if self.generated == Some(Generated::Rules) {
            // The suite makes its cases when they are first walked through, and keeps them.
            self.suite.cases(self.chosen_rules(self.coursework)).for_each(drop);
        }
    }

    /// `engine` is the one that the scripts were written for. `snapshots` is the way to compare the snapshots, and
    /// without it only the scripts are used. With `counts_skipped`, a script that programs skip is a skipped case.
    pub fn add_fixtures(
        &mut self,
        fixtures: &Fixtures,
        engine: &Engine,
        snapshots: Option<Compare>,
        counts_skipped: bool,
    ) {
        let read = |fixture: &Fixture| PlannedFixture::read(fixture, engine, snapshots);
        let results = parallel::map(parallel::cores(), &fixtures.cases, read);
        for (fixture, result) in fixtures.cases.iter().zip(results) {
            match result {
                Err(failure) => self.known.add(fixture.name(), Some(failure)),
                Ok(None) if counts_skipped => self.known.add_skipped(fixture.name(), Skip::EngineOnly),
                Ok(None) => {}
                Ok(Some(planned)) => {
                    if let Some(remark) = &planned.remark {
                        self.known.remarks.push(remark.clone());
                    }
                    if planned.other_snapshot.is_some() {
                        self.contradictions.push(fixture.shown_snapshot());
                    }
                    self.fixtures.push(planned);
                }
            }
        }
        if snapshots.is_some() {
            self.known.add_orphans(&fixtures.orphans);
        }
    }

    /// The rules of each size that is to be checked.
    fn chosen_rules(&self, coursework: &Coursework) -> impl Iterator<Item = Rules> {
        coursework.rules().filter(|rules| self.size.is_none_or(|size| size == rules.size()))
    }

    fn generate(&self, coursework: &Coursework) -> Vec<Case> {
        let mut rules = self.chosen_rules(coursework);
        let mut cases = match self.generated {
            Some(Generated::Rules) => self.suite.cases(rules).cloned().collect(),
            Some(Generated::Exhaustive) if rules.any(|rules| rules.size() == Size::CLASSIC) => suite::exhaustive(),
            _ => Vec::new(),
        };
        cases.retain(|case| self.filters.keep(&case.name));
        cases
    }

    /// The cases to run, as far as that is known before the program shows how it reads the coursework.
    fn cases(&self) -> Vec<Case> {
        let mut cases: Vec<_> = self.fixtures.iter().map(|fixture| fixture.case.clone()).collect();
        cases.extend(self.generate(self.coursework));
        cases
    }

    pub fn contents(&self) -> Contents {
        let cases = self.cases();
        let to_run: usize = cases.iter().map(|case| case.weight).sum();
        let mut names: Vec<_> = cases.into_iter().map(|case| case.name).collect();
        names.extend(self.known.cases.iter().map(|case| case.name.clone()));
        Contents { names, to_judge: to_run + self.known.failures.len() }
    }

    /// The verdict on a program that cannot be run: every case fails, for that one reason.
    pub fn fail_all(&self) -> Verdict {
        let mut verdict = self.known.clone();
        let reason = verdict.failures.len();
        for Case { name, weight, .. } in self.cases() {
            verdict.cases.push(CaseResult { name, status: Status::Failed(0), failures: vec![reason], weight });
        }
        verdict
    }

    /// An [`Error::Unusable`] is about the reference.
    pub fn run(&self, program: &Program, options: Options) -> Result<Outcomes<'a>, Error> {
        // What another program printed leaves nothing open.
        let is_fixed = self.reference.is_some() || !self.contradictions.is_empty();
        let coursework = if is_fixed { self.coursework.first_reading() } else { self.coursework.clone() };
        judge(program, &coursework, options, |engine| self.tasks(engine))
    }

    /// `engine` plays the coursework in the program's own reading of what it leaves open.
    fn tasks(&self, engine: &Engine) -> Vec<Task<'a>> {
        let mut tasks = Vec::new();
        for fixture in &self.fixtures {
            let expected = match &fixture.other_snapshot {
                Some(snapshot) => Expected::Snapshot(snapshot.clone()),
                None if fixture.is_whole_session(engine) => self.expected_of_fixture(),
                None => continue,
            };
            tasks.push(Task { case: fixture.case.clone(), expected });
        }
        for case in self.generate(engine.coursework()) {
            tasks.push(Task { case, expected: self.expected_of_generated() });
        }
        tasks
    }

    fn expected_of_fixture(&self) -> Expected<'a> {
        match self.reference {
            Some(reference) if reference.is_for_fixtures => Expected::Reference(reference.program),
            _ => Expected::Engine,
        }
    }

    fn expected_of_generated(&self) -> Expected<'a> {
        match self.reference {
            Some(reference) => Expected::Reference(reference.program),
            None => Expected::Engine,
        }
    }

    pub fn verdict(&self, outcomes: &Outcomes) -> Verdict {
        let mut verdict = self.known.clone();
        // The tasks that earn no points are the fixtures.
        let judged: HashSet<_> =
            outcomes.tasks.iter().filter(|task| !task.case.earns()).map(|task| &task.case.name).collect();
        for PlannedFixture { case, .. } in &self.fixtures {
            if !judged.contains(&case.name) {
                verdict.add_skipped(&case.name, Skip::OtherReading);
            }
        }
        let shown = failures_by_task(outcomes, verdict.failures.len());
        for ((task, &status), failures) in outcomes.tasks.iter().zip(&outcomes.statuses).zip(shown) {
            add_results(&mut verdict, &task.case, status, failures);
        }
        verdict
    }
}

/// For each task, the indexes of the findings that it shows. They count from `first_index`, after the faulty fixtures.
fn failures_by_task(outcomes: &Outcomes, first_index: usize) -> Vec<Vec<usize>> {
    let mut shown = vec![Vec::new(); outcomes.tasks.len()];
    for (index, finding) in (first_index..).zip(&outcomes.findings) {
        for task in finding.tasks() {
            shown[task].push(index);
        }
    }
    shown
}

/// A session of many games that fails gives up to three results.
/// If the fourth of ten games fails, three have passed, one has failed, and six are skipped.
fn add_results(verdict: &mut Verdict, case: &Case, status: Status, failures: Vec<usize>) {
    let mut add = |status, weight, failures| {
        if weight > 0 {
            verdict.cases.push(CaseResult { name: case.name.clone(), status, failures, weight });
        }
    };
    if let Status::Failed(passed) = status {
        add(Status::Passed, passed, Vec::new());
        add(status, 1, failures);
        add(Status::Skipped(Skip::AfterFault), case.weight - passed - 1, Vec::new());
    } else {
        add(status, case.weight, failures);
    }
}
