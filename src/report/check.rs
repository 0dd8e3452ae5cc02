//! All that `ttt check` found, in words, ready for any format.

use std::collections::{BTreeMap, BTreeSet};

use super::description::Description;
use super::{Feedback, fixture, regression};
use crate::check::{CaseResult, Verdict};
use crate::judge::{Skip, Status};
use crate::text::count;

pub struct Report<'a> {
    pub verdict: &'a Verdict,
    /// What is wrong with the fixtures. A regression that shows in many cases is here once.
    pub fixtures: Vec<Description>,
    /// `None` for the engine.
    pub program: Option<Feedback<'a>>,
    /// Whether the check ends with status 0, as it may in spite of faults if `--min-mark` is met.
    pub passes: bool,
}

impl<'a> Report<'a> {
    pub fn new(verdict: &'a Verdict, program: Option<Feedback<'a>>) -> Self {
        let fixtures = regression::describe_each_once(&verdict.failures);
        Self { verdict, fixtures, program, passes: verdict.is_pass() }
    }

    /// For a person to read: each regression of the fixtures, and then each of the program's faults.
    pub fn failures(&self) -> Vec<&Description> {
        self.fixtures.iter().chain(self.program_faults()).collect()
    }

    /// For a machine to read: each fixture that fails, and then each of the program's faults.
    pub fn failures_by_case(&self) -> Vec<Description> {
        self.verdict.failures.iter().map(fixture::describe).chain(self.program_faults().cloned()).collect()
    }

    fn program_faults(&self) -> impl Iterator<Item = &Description> {
        self.program.iter().flat_map(|program| &program.faults)
    }

    /// The first line of a program's report. A program does not conform to cases that could not be run.
    pub fn headline(&self) -> Option<String> {
        let program = self.program.as_ref()?;
        if program.is_marked || !program.faults.is_empty() || self.verdict.failures.is_empty() {
            return Some(program.headline());
        }
        let (name, faulty) = (&program.name, self.verdict.failures.len());
        Some(match self.verdict.totals() {
            [0, ..] => format!("{name} was not checked: nothing could be run."),
            [passed, ..] => format!("{name} passes {}, but {faulty} could not be run.", count(passed, "case")),
        })
    }

    /// The indexes in [`Report::failures_by_case`] of what a case shows.
    pub fn shown_by(&self, case: &CaseResult) -> BTreeSet<usize> {
        let first = self.verdict.failures.len();
        let told = |index: usize| Some(first + self.program.as_ref()?.told_by.get(index.checked_sub(first)?)?);
        case.failures.iter().map(|&index| told(index).unwrap_or(index)).collect()
    }

    /// The program, if its mark takes the place of the count of cases.
    pub fn marked(&self) -> Option<&Feedback<'a>> {
        self.program.as_ref().filter(|program| program.is_marked)
    }

    pub fn totals(&self) -> String {
        let [passed, failed, skipped] = self.verdict.totals();
        format!("{passed} passed, {failed} failed, {skipped} skipped")
    }

    /// What is said of the cases, in clauses without full stops. The reasons for skipping go only `with_totals`.
    pub fn notes(&self, with_totals: bool) -> Vec<String> {
        let mut skipped = BTreeMap::<_, usize>::new();
        for case in self.verdict.cases.iter().filter(|_| with_totals) {
            if let Status::Skipped(why) = case.status {
                *skipped.entry(why).or_default() += case.weight;
            }
        }
        let skipped =
            skipped.into_iter().map(|(why, cases)| format!("{} skipped, since {}", count(cases, "case"), skip(why)));
        self.verdict.remarks.iter().map(fixture::remark).chain(self.whose_fault()).chain(skipped).collect()
    }

    /// For a program whose fixtures are faulty: that it is not to blame for them.
    fn whose_fault(&self) -> Option<String> {
        let faulty = self.verdict.failures.len();
        if self.program.is_none() || faulty == 0 {
            return None;
        }
        let lead = if faulty == self.verdict.required() { "nothing could be run, and " } else { "" };
        Some(format!("{lead}the fault in {} is not the program's", count(faulty, "fixture")))
    }

    /// For a format with one place for them: all notes, the program's too, and the standard.
    pub fn remarks(&self, with_totals: bool) -> Vec<String> {
        let of_program = self.program.iter().flat_map(|program| {
            let advice = program.advice.iter().map(|(advice, _)| advice.clone());
            program
                .review
                .iter()
                .cloned()
                .chain(advice)
                .chain([program.standard()])
                .chain(program.standard_advice.clone())
        });
        self.notes(with_totals).into_iter().chain(of_program).collect()
    }
}

pub fn skip(skip: Skip) -> &'static str {
    match skip {
        Skip::EngineOnly => "the script is for the engine only",
        Skip::OtherReading => "the script is for other rules than those that the program is held to",
        Skip::AfterHang => "the program hung on cases like it",
        Skip::AfterFault => "an earlier game of its session failed",
    }
}
