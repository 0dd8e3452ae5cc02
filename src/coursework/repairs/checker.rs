//! Builds edited programs and takes them through all the cases, within the budget of one search.

use std::collections::BTreeSet;

use super::checked::Checked;
use crate::coursework::check::Plan;
use crate::coursework::exercise::run;
use crate::coursework::judge::{Finding, Options, Review};
use crate::marking::repair::schema::Rounds;
use crate::marking::repair::{Budget, Chain, Coverage, Warnings, work_of_build};
use crate::program::toolchain::{Error, Program, Toolchain};

/// The work that one file may take.
const WORK_PER_FILE: usize = 13_000_000;

/// What the cases of a whole check take of that. They take more where they fail, since their replies must be read.
const WORK_OF_CASES: usize = 280_000;
const WORK_PER_FAILURE: usize = 330;

/// The least limit of a loop's rounds in one script. A program that fails early shows little of what it will need.
const LEAST_ROUNDS: Rounds = Rounds(19);

/// An edit after which the cases take longer than so many timeouts is no repair.
const TIMEOUTS_PER_CHECK: u32 = 15;

pub struct Checker<'a> {
    pub plan: &'a Plan<'a>,
    pub toolchain: &'a Toolchain,
    pub options: Options<'a>,
    pub budget: Budget,
    pub rounds: Rounds,
    work_per_check: usize,
    warnings: Warnings<'a>,
    /// Whether the machine has failed, so that another search may find more.
    pub is_cut_short: bool,
}

impl<'a> Checker<'a> {
    pub fn new(plan: &'a Plan<'a>, toolchain: &'a Toolchain, options: Options<'a>, original: &Chain) -> Self {
        let work_per_check = WORK_OF_CASES + 2 * work_of_build(original);
        Self {
            plan,
            toolchain,
            options,
            budget: Budget::new(WORK_PER_FILE, work_per_check),
            rounds: LEAST_ROUNDS,
            work_per_check,
            warnings: Warnings::new(toolchain, original),
            is_cut_short: false,
        }
    }

    /// It also raises the limit of rounds to what the program takes in its longest case that passes.
    pub fn coverage(&mut self, checked: &Checked) -> Option<Coverage> {
        self.budget.spend(Coverage::work(&checked.chain));
        let mut coverage = self.noting_failure(Coverage::new(self.toolchain, &checked.chain))?;
        let inputs = checked.passing().into_iter().map(|task| checked.outcomes.tasks[task].case.answers.as_bytes());
        self.rounds = coverage.allow_rounds(self.rounds, inputs.max_by_key(|input| input.len()), &mut self.budget);
        Some(coverage)
    }

    /// What the loops of a usual script cost beyond those of a usual program.
    pub fn work_of_loops(&self) -> usize {
        (self.rounds.work() - LEAST_ROUNDS.work()) / 32
    }

    /// Whether the edits have brought a warning of `-Wall -Wextra`.
    pub fn gains_warning(&mut self, checked: &Checked) -> bool {
        self.warnings.are_gained(&checked.chain, &mut self.budget)
    }

    /// `None` if the budget is spent, or the program cannot be built or judged.
    pub fn check(&mut self, chain: Chain) -> Option<Checked<'a>> {
        if !self.budget.try_spend(self.work_per_check) {
            return None;
        }
        let options = self.options;
        let program = self.noting_failure(Program::compile(self.toolchain, &chain.sources()))?;
        let budget = Some(options.timeout * TIMEOUTS_PER_CHECK);
        let outcomes = self.noting_failure(run(self.plan, &program, Options { budget, ..options }))?;
        // Its faults would seem to be gone, only because they are no longer looked for.
        if outcomes.review.as_ref().is_some_and(Review::is_of_another_game) {
            return None;
        }
        let failing: BTreeSet<_> = outcomes.findings.iter().flat_map(Finding::tasks).collect();
        self.budget.spend(failing.len() * WORK_PER_FAILURE);
        Some(Checked::new(chain, &program, outcomes, options))
    }

    fn noting_failure<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        if matches!(result, Err(Error::Machine(_))) {
            self.is_cut_short = true;
        }
        result.ok()
    }
}
