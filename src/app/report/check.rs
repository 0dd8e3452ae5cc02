//! All that `ttt check` found, in words, ready for any format.

use std::collections::{BTreeMap, BTreeSet};

use super::{Feedback, fixture, regression};
use crate::base::text::count;
use crate::marking::description::Description;
use crate::transcript::{CaseResult, Skip, Status, Totals, Verdict};

pub struct Report<'a> {
    pub verdict: &'a Verdict,
    /// What is wrong with the fixtures. A regression that shows in many cases is here once.
    pub fixtures: Vec<Description>,
    /// What is said of the program, or `None` if the engine was checked.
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

    pub fn losses(&self) -> Vec<&Description> {
        self.program.iter().flat_map(|program| &program.losses).collect()
    }

    pub fn program_name(&self) -> Option<&str> {
        self.program.as_ref().map(|program| program.name.as_str())
    }

    /// The first line of a program's report. A program does not conform to cases that could not be run.
    pub fn headline(&self) -> Option<String> {
        let program = self.program.as_ref()?;
        if program.is_marked || !program.faults.is_empty() || self.verdict.failures.is_empty() {
            return Some(program.headline());
        }
        let (name, faulty) = (&program.name, self.verdict.failures.len());
        Some(match self.verdict.totals().passed {
            0 => format!("{name} was not checked: nothing could be run."),
            passed => format!("{name} passes {}, but {faulty} could not be run.", count(passed, "case")),
        })
    }

    /// The indexes in [`Report::failures_by_case`] of what a case shows.
    pub fn shown_by(&self, case: &CaseResult) -> BTreeSet<usize> {
        case.failures.iter().map(|&index| self.index_after_repairs(index).unwrap_or(index)).collect()
    }

    /// A case knows the program's faults as the judge found them, but those that one repair removes are told as one.
    /// Returns `None` for an index that this does not change, such as a fixture's.
    fn index_after_repairs(&self, index: usize) -> Option<usize> {
        let faulty_fixtures = self.verdict.failures.len();
        let fault = index.checked_sub(faulty_fixtures)?;
        let teller = self.program.as_ref()?.told_by.get(fault)?;
        Some(faulty_fixtures + teller)
    }

    /// The program, if its mark takes the place of the count of cases.
    pub fn marked(&self) -> Option<&Feedback<'a>> {
        self.program.as_ref().filter(|program| program.is_marked)
    }

    pub fn totals(&self) -> String {
        let Totals { passed, failed, skipped } = self.verdict.totals();
        format!("{passed} passed, {failed} failed, {skipped} skipped")
    }

    /// What is said of the cases, in clauses without full stops. The reasons for skipping go only `with_totals`.
    pub fn notes(&self, with_totals: bool) -> Vec<String> {
        let mut notes: Vec<_> = self.verdict.remarks.iter().map(ToString::to_string).collect();
        if let Some(note) = self.whose_fault() {
            notes.push(note);
        }
        if with_totals {
            for (why, cases) in self.skipped_by_reason() {
                notes.push(format!("{} skipped, since {}", count(cases, "case"), skip(why)));
            }
        }
        notes
    }

    fn skipped_by_reason(&self) -> BTreeMap<Skip, usize> {
        let mut skipped = BTreeMap::new();
        for case in &self.verdict.cases {
            if let Status::Skipped(why) = case.status {
                *skipped.entry(why).or_default() += case.weight;
            }
        }
        skipped
    }

    /// The note that a program is not to blame for faulty fixtures.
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
        let mut remarks = self.notes(with_totals);
        if let Some(program) = &self.program {
            remarks.extend_from_slice(&program.review);
            remarks.extend(program.advice_clauses().cloned());
            remarks.push(program.standard());
            remarks.extend(program.standard_advice.clone());
        }
        remarks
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
