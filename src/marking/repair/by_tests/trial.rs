//! Runs the candidates for one program on the tests that are shown, and keeps those that bring its output nearer.

use std::collections::HashMap;

use super::distance::distance;
use super::{Problem, Test};
use crate::marking::repair::schema::{OUT_OF_ROUNDS, Rounds};
use crate::marking::repair::{Budget, Candidate, Entrant};
use crate::program::process::{Ending, Run};
use crate::program::toolchain::Program;

/// What a run costs, and what it costs more if its process must be started again, or if its output is a new one.
pub const WORK_PER_RUN: usize = 80;
const WORK_PER_RESTART: usize = 2_000;
const WORK_PER_DISTANCE: usize = 60;
const BYTES_PER_WORK: usize = 50;

/// A candidate must get nearer in one of so many failing tests, before it is given the others.
pub const PROBES: usize = 4;

/// How a program does in the tests that are shown, in their order.
#[derive(Clone)]
pub struct Score {
    distances: Vec<usize>,
    /// If they all pass: how many runs fail when unset variables hold garbage.
    with_garbage: usize,
}

impl Score {
    pub fn total(&self) -> usize {
        self.distances.iter().sum::<usize>() + self.with_garbage
    }

    pub fn failures(&self) -> usize {
        self.distances.iter().filter(|&&distance| distance > 0).count()
    }

    /// The tests that fail.
    pub fn to_mend(&self) -> impl Iterator<Item = usize> {
        (0..self.distances.len()).filter(|&test| self.distances[test] > 0)
    }

    /// Whether the gain over an `earlier` score is too even to be luck: no test is further, and either all that failed
    /// are nearer or one passes now.
    pub fn is_steady_gain_on(&self, earlier: &Self) -> bool {
        let mut pairs = self.distances.iter().zip(&earlier.distances);
        pairs.clone().all(|(now, before)| now <= before)
            && (self.failures() < earlier.failures() || pairs.all(|(now, before)| now < before || *before == 0))
    }
}

pub struct Survivor {
    pub candidate: Candidate,
    /// Its place among the candidates.
    pub index: usize,
    pub score: Score,
    pub program: Program,
}

pub struct WrongLine {
    pub actual: Vec<u8>,
    pub expected: Vec<u8>,
}

pub struct Trial<'a> {
    problem: &'a Problem<'a>,
    /// The tests that are shown: the shortest of each fault, then the other failing ones, and then those that pass.
    pub tests: Vec<&'a Test<'a>>,
    pub rounds: Rounds,
    /// What the loops of a usual run cost.
    pub work_of_loops: usize,
}

/// The distances that have been worked out, by the test and the run. Most candidates print what others have printed.
type Known = HashMap<(usize, Ending, Vec<u8>), usize>;

impl<'a> Trial<'a> {
    pub fn new(problem: &'a Problem<'a>, rounds: Rounds, work_of_loops: usize) -> Self {
        let length = |test: &usize| problem.tests[*test].input.len() + problem.tests[*test].expected.len();
        let shortest_shown = |tests: &Vec<usize>| {
            tests.iter().copied().filter(|&test| !problem.tests[test].is_hidden).min_by_key(length)
        };
        let shortest: Vec<_> = problem.faults.iter().filter_map(shortest_shown).collect();
        let mut order: Vec<_> = problem.shown().collect();
        order.sort_by_cached_key(|test| (!shortest.contains(test), !problem.fails(*test), length(test)));
        Self { problem, tests: order.into_iter().map(|test| &problem.tests[test]).collect(), rounds, work_of_loops }
    }

    pub fn score(&self, program: &Program, budget: &mut Budget) -> Option<Score> {
        let mut known = Known::new();
        let distances = (0..self.tests.len()).map(|test| self.distance(program, test, &mut known, budget));
        let distances = distances.collect::<Option<_>>()?;
        self.with_garbage(program, distances, &mut known, budget)
    }

    /// The entrants that do better than `before` in all, and break no test that passed.
    pub fn survivors(&self, entrants: Vec<Entrant>, before: &Score, budget: &mut Budget) -> Vec<Survivor> {
        let mut order: Vec<_> = (0..self.tests.len()).collect();
        order.sort_by_key(|&test| before.distances[test] == 0);
        let mut known = Known::new();
        let mut survivors = Vec::new();
        for Entrant { candidate, index, program } in entrants {
            if let Some(score) = self.score_if_nearer(&program, before, &order, &mut known, budget)
                && score.total() < before.total()
            {
                survivors.push(Survivor { candidate: candidate.clone(), index, score, program });
            }
        }
        survivors
    }

    fn score_if_nearer(
        &self,
        program: &Program,
        before: &Score,
        order: &[usize],
        known: &mut Known,
        budget: &mut Budget,
    ) -> Option<Score> {
        let probes = before.failures().min(PROBES);
        let mut distances = vec![0; order.len()];
        let mut is_nearer = probes == 0;
        for (turn, &test) in order.iter().enumerate() {
            if turn == probes && !is_nearer {
                return None;
            }
            distances[test] = self.distance(program, test, known, budget)?;
            if before.distances[test] == 0 && distances[test] > 0 {
                return None;
            }
            is_nearer |= distances[test] < before.distances[test];
        }
        self.with_garbage(program, distances, known, budget)
    }

    fn with_garbage(
        &self,
        program: &Program,
        distances: Vec<usize>,
        known: &mut Known,
        budget: &mut Budget,
    ) -> Option<Score> {
        let mut score = Score { distances, with_garbage: 0 };
        if score.failures() == 0 {
            for program in program.with_garbage() {
                for test in 0..self.tests.len() {
                    score.with_garbage += self.distance(&program, test, known, budget)?.min(1);
                }
            }
        }
        Some(score)
    }

    /// `None` if the budget is spent, or the program cannot be run.
    fn distance(&self, program: &Program, test: usize, known: &mut Known, budget: &mut Budget) -> Option<usize> {
        let run = self.run(program, self.tests[test], budget)?;
        let work_out = || {
            budget.spend(WORK_PER_DISTANCE);
            distance(&run, self.tests[test].expected, self.problem.compare)
        };
        Some(*known.entry((test, run.ending, run.output.clone())).or_insert_with(work_out))
    }

    /// The first line that differs in the first test that fails.
    pub fn wrong_line(&self, program: &Program, score: &Score, budget: &mut Budget) -> Option<WrongLine> {
        let test = self.tests[score.to_mend().next()?];
        let run = self.run(program, test, budget)?;
        let [actual, expected] = [&run.output, test.expected].map(|bytes| bytes.split_inclusive(|&byte| byte == b'\n'));
        let (actual, expected) = actual.zip(expected).find(|(actual, expected)| actual != expected)?;
        Some(WrongLine { actual: actual.into(), expected: expected.into() })
    }

    fn run(&self, program: &Program, test: &Test, budget: &mut Budget) -> Option<Run> {
        if budget.spare() == 0 {
            return None;
        }
        let run = program.run(test.input, test.limits(self.problem.timeout)).ok()?;
        let for_ending = match run.ending {
            OUT_OF_ROUNDS => self.rounds.work(),
            Ending::Crashes(_) => WORK_PER_RESTART,
            ending if ending.is_costly() => self.problem.timeout.as_micros() as usize,
            _ => self.work_of_loops,
        };
        budget.spend(WORK_PER_RUN + (test.input.len() + run.output.len()) / BYTES_PER_WORK + for_ending);
        Some(run)
    }
}
