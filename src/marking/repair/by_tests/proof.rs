//! Builds an edited program afresh, gives it every test, and says which faults it has lost.

use std::collections::HashMap;

use super::{Problem, Solution};
use crate::marking::repair::schema::Rounds;
use crate::marking::repair::{Budget, Chain, Coverage, Credited, Credits, Warnings, unused, work_of_build};
use crate::program::toolchain::{Error, Program};
use crate::transcript::compare::common_lines;

/// What each test of a fresh build costs.
const WORK_PER_TEST: usize = 500;

/// So many of the tests are looked at for code that never runs, and for an index out of range.
const MOST_TRACED: usize = 50;

pub struct Prover<'a> {
    problem: &'a Problem<'a>,
    warnings: Warnings<'a>,
    rounds: Rounds,
    /// How many statements of the original no test runs.
    unused_at_first: usize,
    /// For each test, how many lines the original gets right before its first difference.
    right_lines_at_first: Vec<usize>,
    /// What each text has come to, or `None` if it does not compile.
    builds: HashMap<Vec<u8>, Option<Build>>,
    is_cut_short: bool,
}

#[derive(Clone)]
struct Build {
    passes: Vec<bool>,
    /// For each test that is shown and fails, how many lines come before its first difference.
    right_lines: Vec<usize>,
    /// Whether an index of an array is out of range in a test that passes, which it then does only by luck.
    leaves_array: bool,
}

impl<'a> Prover<'a> {
    /// `coverage` is that of the original.
    pub fn new(problem: &'a Problem<'a>, coverage: &Coverage, rounds: Rounds) -> Self {
        Self {
            problem,
            warnings: Warnings::new(problem.toolchain, &problem.original),
            rounds,
            unused_at_first: count_unused(problem, coverage),
            right_lines_at_first: right_lines(problem, &coverage.program, |test| problem.fails(test)),
            builds: HashMap::new(),
            is_cut_short: false,
        }
    }

    /// The chain as it is to be shown, if it passes every test that is shown and makes sense.
    pub fn prove_whole(&mut self, chain: Chain, budget: &mut Budget) -> Option<Chain> {
        let chain = self.prove_part(chain, budget)?;
        let passes = self.build(&chain, budget)?.passes;
        if self.problem.shown().all(|test| passes[test]) { Some(chain) } else { None }
    }

    /// The chain as it is to be shown, if it breaks no test that is shown and makes sense.
    pub fn prove_part(&mut self, chain: Chain, budget: &mut Budget) -> Option<Chain> {
        let chain = self.without_new_warnings(chain, budget)?;
        let build = self.build(&chain, budget)?;
        if self.problem.shown().any(|test| !build.passes[test] && !self.problem.fails(test)) {
            return None;
        }
        if chain.made.iter().all(|edit| edit.kind.is_sure()) {
            return Some(chain);
        }
        if build.leaves_array || self.hides_code(&chain, budget)? {
            return None;
        }
        Some(self.without_needless_edits(chain, &build, budget))
    }

    /// A variable goes with the statement that alone used it. No other warning may be gained.
    fn without_new_warnings(&mut self, chain: Chain, budget: &mut Budget) -> Option<Chain> {
        if self.warnings.gained(&chain, budget)?.is_empty() {
            return Some(chain);
        }
        let tidied = chain.then_over(&budget.pay_for_steps(|| unused::left_by(&chain))?);
        if self.warnings.are_gained(&tidied, budget) { None } else { Some(tidied) }
    }

    /// Whether more of its statements never run, as under a condition that can no longer hold.
    fn hides_code(&self, chain: &Chain, budget: &mut Budget) -> Option<bool> {
        budget.spend(Coverage::work(chain));
        let mut coverage = Coverage::new(self.problem.toolchain, chain).ok()?;
        coverage.limit_to(self.rounds);
        Some(count_unused(self.problem, &coverage) > self.unused_at_first)
    }

    /// An early step may only have made up for a fault that a later one has removed.
    fn without_needless_edits(&mut self, mut chain: Chain, build: &Build, budget: &mut Budget) -> Chain {
        for index in (0..chain.made.len() - 1).rev() {
            let mut others = chain.made.clone();
            others.remove(index);
            let shorter = chain.with_only(others);
            let does_as_well = |other: Build| self.problem.shown().all(|test| other.passes[test] == build.passes[test]);
            if self.build(&shorter, budget).is_some_and(does_as_well) && !self.warnings.are_gained(&shorter, budget) {
                chain = shorter;
            }
        }
        chain
    }

    fn build(&mut self, chain: &Chain, budget: &mut Budget) -> Option<Build> {
        let text = chain.source.text();
        if !self.builds.contains_key(text) {
            if !budget.try_spend(work_of_proof(self.problem)) {
                return None;
            }
            let build = self.build_afresh(chain);
            self.is_cut_short |= matches!(build, Err(Error::Machine(_)));
            self.builds.insert(text.into(), build.ok());
        }
        self.builds[text].clone()
    }

    fn build_afresh(&self, chain: &Chain) -> Result<Build, Error> {
        let problem = self.problem;
        let program = Program::compile(problem.toolchain, &chain.sources())?;
        let passes = (problem.judge)(&program)?;
        let leaves_array = problem.shown().filter(|&test| passes[test]).take(MOST_TRACED).any(|test| {
            let test = &problem.tests[test];
            program.trace(test.input, test.limits(problem.timeout)).is_some_and(|trace| trace.out_of_range.is_some())
        });
        let right_lines = right_lines(problem, &program, |test| !passes[test]);
        Ok(Build { passes, right_lines, leaves_array })
    }

    /// Credits the edits of a chain that is proved. Only now do the hidden tests count: one that breaks refuses it all.
    pub fn solution(&mut self, repaired: Option<Chain>, budget: &mut Budget) -> Solution {
        let mut solution = Solution::default();
        if let Some(chain) = repaired
            && let Some(build) = self.build(&chain, budget)
            && (0..build.passes.len()).all(|test| build.passes[test] || self.problem.fails(test))
        {
            solution.passed = build.passes.iter().filter(|&&passes| passes).count();
            solution.repairs = self.credit(&chain, &build, budget);
        }
        solution.is_cut_short = self.is_cut_short;
        solution
    }

    /// A fault has gone if all its tests pass. After sure edits it is enough that most do, if the others now go wrong
    /// only on a later line, and so for another cause.
    fn is_gone(&self, fault: usize, build: &Build, is_sure: bool) -> bool {
        let tests = &self.problem.faults[fault];
        let failing: Vec<_> = tests.iter().copied().filter(|&test| !build.passes[test]).collect();
        let gets_further = |&test: &usize| {
            self.problem.tests[test].is_hidden || build.right_lines[test] > self.right_lines_at_first[test]
        };
        failing.is_empty() || is_sure && 2 * failing.len() < tests.len() && failing.iter().all(gets_further)
    }

    /// Each fault goes with the edits up to the first that is shown to remove it.
    fn credit(&mut self, chain: &Chain, build: &Build, budget: &mut Budget) -> Credits {
        let is_sure = chain.made.iter().all(|edit| edit.kind.is_sure());
        let faults = 0..self.problem.faults.len();
        let mut open: Vec<_> = faults.filter(|&fault| self.is_gone(fault, build, is_sure)).collect();
        let mut credits = Credits::default();
        let mut credited_edits = 0;
        for count in 1..chain.made.len() {
            if open.len() < 2 {
                break;
            }
            let Some(build) = self.build(&chain.with_only(chain.made[..count].into()), budget) else { continue };
            let gone: Vec<_> = open.extract_if(.., |fault| self.is_gone(*fault, &build, is_sure)).collect();
            if !gone.is_empty() {
                credits.add(Credited { faults: gone, edits: chain.made[credited_edits..count].into() });
                credited_edits = count;
            }
        }
        credits.add(Credited { faults: open, edits: chain.made[credited_edits..].into() });
        credits
    }
}

/// What it costs to build a program afresh and give it every test.
pub fn work_of_proof(problem: &Problem) -> usize {
    2 * work_of_build(&problem.original) + problem.shown().count() * WORK_PER_TEST
}

/// For each test, how many whole lines a program prints as expected. It is 0 unless the test is shown and wanted.
fn right_lines(problem: &Problem, program: &Program, is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut lines = vec![0; problem.tests.len()];
    for index in problem.shown().filter(|&index| is_wanted(index)) {
        let test = &problem.tests[index];
        if let Ok(run) = program.run(test.input, test.limits(problem.timeout)) {
            lines[index] = common_lines(&run.output, test.expected);
        }
    }
    lines
}

fn count_unused(problem: &Problem, coverage: &Coverage) -> usize {
    coverage.count_unused(problem.shown().take(MOST_TRACED).map(|test| problem.tests[test].input))
}
