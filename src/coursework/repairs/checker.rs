//! Builds edited programs and takes them through all the cases, within the budget of one search.

use std::collections::BTreeSet;

use super::checked::Checked;
use crate::coursework::check::Plan;
use crate::coursework::exercise::run;
use crate::coursework::judge::{Finding, Options, Review};
use crate::marking::repair::{Chain, Coverage};
use crate::program::toolchain::{Error, Program, Toolchain};

/// The work that one file may take.
const WORK_PER_FILE: usize = 13_000;

/// What a whole check takes of that. It takes more where cases fail, since their replies must be read.
const WORK_PER_CHECK: usize = 400;
const FAILURES_PER_WORK: usize = 3;

/// An edit after which the cases take longer than so many timeouts is no repair.
const TIMEOUTS_PER_CHECK: u32 = 15;

/// The work that a search has left. A unit is about a millisecond of one core, but it is counted and never timed, so
/// that every machine finds the same repairs.
pub struct Budget(usize);

impl Budget {
    /// What can be spent and still leave enough for one whole check.
    pub fn spare(&self) -> usize {
        self.0.saturating_sub(WORK_PER_CHECK)
    }

    pub fn spend(&mut self, work: usize) {
        self.0 = self.0.saturating_sub(work);
    }
}

pub struct Checker<'a> {
    pub plan: &'a Plan<'a>,
    pub toolchain: &'a Toolchain,
    pub options: Options<'a>,
    pub budget: Budget,
    /// Whether the machine has failed, so that another search may find more.
    pub is_cut_short: bool,
}

impl<'a> Checker<'a> {
    pub fn new(plan: &'a Plan<'a>, toolchain: &'a Toolchain, options: Options<'a>) -> Self {
        Self { plan, toolchain, options, budget: Budget(WORK_PER_FILE), is_cut_short: false }
    }

    pub fn coverage(&mut self, chain: &Chain) -> Option<Coverage> {
        self.noting_failure(Coverage::new(self.toolchain, chain))
    }

    /// `None` if the budget is spent, or the program cannot be built or judged.
    pub fn check(&mut self, chain: Chain) -> Option<Checked<'a>> {
        if self.budget.0 < WORK_PER_CHECK {
            return None;
        }
        self.budget.spend(WORK_PER_CHECK);
        let options = self.options;
        let program = self.noting_failure(Program::compile(self.toolchain, &chain.sources()))?;
        let budget = Some(options.timeout * TIMEOUTS_PER_CHECK);
        let outcomes = self.noting_failure(run(self.plan, &program, Options { budget, ..options }))?;
        // Its faults would seem to be gone, only because they are no longer looked for.
        if outcomes.review.as_ref().is_some_and(Review::is_of_another_game) {
            return None;
        }
        let failing: BTreeSet<_> = outcomes.findings.iter().flat_map(Finding::tasks).collect();
        self.budget.spend(failing.len() / FAILURES_PER_WORK);
        Some(Checked::new(chain, &program, outcomes, options))
    }

    fn noting_failure<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        if matches!(result, Err(Error::Machine(_))) {
            self.is_cut_short = true;
        }
        result.ok()
    }
}
