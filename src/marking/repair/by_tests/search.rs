//! Goes from edit to edit, and always goes on from the program that is least in doubt.
//!
//! Each program on the way is a [`Draft`]. Its candidates are tried in stages: first the edits of its output and the
//! evident slips, and then the tiers of the other kinds. The best few of each stage become drafts themselves. A sure edit
//! that helps in every test adds no doubt, and a guess adds some, so a short and likely way to a repair is found first.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use super::proof::{Prover, work_of_proof};
use super::trial::{PROBES, Score, Survivor, Trial, WORK_PER_RUN, WrongLine};
use super::{Problem, Solution};
use crate::marking::repair::output::{self, Expected};
use crate::marking::repair::schema::Rounds;
use crate::marking::repair::{
    Bench, Budget, Candidate, Chain, Coverage, Kind, TIERS, Unlikelihood, candidates, respell, work_of_build,
};
use crate::program::toolchain::Error;

/// The work that one file may take.
const WORK_PER_FILE: usize = 3_000_000;

/// The work of so many fresh builds with all their tests is kept back.
const PROOFS_IN_RESERVE: usize = 6;

const LEAST_ROUNDS: Rounds = Rounds(16);

const MOST_STEPS: usize = 8;

/// Each guess makes it likelier that a handful of tests is passed by luck.
const MOST_GUESSES: usize = 2;

/// So many survivors of one stage become drafts, and so many that pass every test are built afresh.
const MOST_DRAFTS: usize = 3;
const MOST_PROVED: usize = 3;

struct Draft {
    chain: Chain,
    score: Score,
    wrong_line: Option<WrongLine>,
    steps: usize,
    guesses: usize,
    /// Whether each of its steps was a steady gain.
    is_steady: bool,
    /// It is built only when a stage needs it.
    coverage: OnceCell<Option<Coverage>>,
}

#[derive(Clone, Copy)]
enum Stage {
    Sure,
    Tier(usize),
}

/// One stage of one draft, which waits to be tried.
struct Task {
    draft: Rc<Draft>,
    stage: Stage,
    doubt: usize,
}

struct Search<'a> {
    problem: &'a Problem<'a>,
    expected: Expected,
    trial: Trial<'a>,
    prover: Prover<'a>,
    budget: Budget,
    tasks: Vec<Task>,
    drafts: Vec<Rc<Draft>>,
    seen_texts: HashSet<Vec<u8>>,
}

pub fn search(problem: &Problem) -> Solution {
    if !problem.shown().any(|test| problem.fails(test)) {
        return Solution::default();
    }
    let coverage = match Coverage::new(problem.toolchain, &problem.original) {
        Ok(coverage) => coverage,
        Err(error) => return Solution { is_cut_short: matches!(error, Error::Machine(_)), ..Solution::default() },
    };
    let mut search = Search::new(problem, coverage);
    let repaired = search.for_whole_repair().or_else(|| search.for_partial_repair());
    search.prover.solution(repaired, &mut search.budget)
}

impl<'a> Search<'a> {
    fn new(problem: &'a Problem<'a>, mut coverage: Coverage) -> Self {
        let reserve = PROOFS_IN_RESERVE * work_of_proof(problem);
        let mut budget = Budget::new(WORK_PER_FILE + reserve, reserve);
        budget.spend(Coverage::work(&problem.original));
        let shown = || problem.shown().map(|test| &problem.tests[test]);
        let ending_inputs = shown().filter(|test| !test.hangs).map(|test| test.input);
        let rounds = coverage.allow_rounds(LEAST_ROUNDS, ending_inputs, &mut budget);
        let trial = Trial::new(problem, rounds, (rounds.work() - LEAST_ROUNDS.work()) / 8);
        let score = trial.score(&coverage.program, &mut budget);
        let mut search = Self {
            problem,
            expected: Expected::new(shown().map(|test| (test.input, test.expected))),
            prover: Prover::new(problem, &coverage, rounds),
            trial,
            budget,
            tasks: Vec::new(),
            drafts: Vec::new(),
            seen_texts: HashSet::new(),
        };
        if let Some(score) = score {
            let wrong_line = search.trial.wrong_line(&coverage.program, &score, &mut search.budget);
            let coverage = OnceCell::from(Some(coverage));
            search.add(
                Draft {
                    chain: problem.original.clone(),
                    score,
                    wrong_line,
                    steps: 0,
                    guesses: 0,
                    is_steady: true,
                    coverage,
                },
                0,
            );
        }
        search
    }

    fn add(&mut self, draft: Draft, doubt: usize) {
        let draft = Rc::new(draft);
        self.drafts.push(draft.clone());
        if draft.steps < MOST_STEPS {
            self.tasks.push(Task { draft, stage: Stage::Sure, doubt });
        }
    }

    fn for_whole_repair(&mut self) -> Option<Chain> {
        while self.budget.spare() > work_of_build(&self.problem.original) {
            let turn = |index: &usize| (self.tasks[*index].doubt, self.tasks[*index].draft.score.total());
            let task = self.tasks.remove((0..self.tasks.len()).min_by_key(turn)?);
            let (passing, nearer): (Vec<_>, Vec<_>) =
                self.sift(&task).into_iter().partition(|survivor| survivor.score.total() == 0);
            for survivor in passing.iter().take(MOST_PROVED) {
                let chain = task.draft.chain.then_over(&survivor.candidate);
                if let Some(repaired) = self.prover.prove_whole(chain, &mut self.budget) {
                    return Some(repaired);
                }
            }
            self.go_on_from(task, nearer);
        }
        None
    }

    /// The draft that passes most tests may still remove some of the faults.
    fn for_partial_repair(&mut self) -> Option<Chain> {
        let failures_at_first = self.drafts.first()?.score.failures();
        self.drafts.retain(|draft| draft.score.failures() < failures_at_first);
        self.drafts.sort_by_key(|draft| (draft.score.failures(), draft.steps));
        self.drafts.retain(|draft| draft.is_steady && (draft.guesses == 0 || self.problem.has_many_tests()));
        let best = self.drafts.first()?;
        self.prover.prove_part(best.chain.clone(), &mut self.budget)
    }

    /// The candidates of a task that bring the output nearer, the best first.
    fn sift(&mut self, task: &Task) -> Vec<Survivor> {
        let Draft { chain, score, .. } = &*task.draft;
        let candidates = match task.stage {
            Stage::Sure => self.sure_candidates(&task.draft),
            Stage::Tier(tier) => self.guesses(&task.draft, tier).unwrap_or_default(),
        };
        let trial = &self.trial;
        let bench = Bench { toolchain: self.problem.toolchain, chain, rounds: trial.rounds, jobs: self.problem.jobs };
        let work_to_play = score.failures().clamp(1, PROBES) * (WORK_PER_RUN + trial.work_of_loops);
        let mut survivors = bench.sift(&candidates, work_to_play, &mut self.budget, |entrants, budget| {
            trial.survivors(entrants, score, budget)
        });
        survivors.sort_by_key(|survivor| (survivor.score.total(), survivor.index));
        if let Stage::Tier(_) = task.stage {
            for equals in survivors.chunk_by_mut(|one, next| one.score.total() == next.score.total()) {
                let all: Vec<_> = equals.iter().map(|survivor| survivor.candidate.clone()).collect();
                equals.sort_by_cached_key(|survivor| Unlikelihood::of(&survivor.candidate, all.iter()));
            }
        }
        survivors
    }

    fn sure_candidates(&mut self, draft: &Draft) -> Vec<Candidate> {
        let source = &draft.chain.source;
        self.budget.pay_for_steps(|| {
            let mut sure = candidates(source, |kind, _| kind.is_sure(), |_| true);
            sure.extend(all_string_ends(&sure));
            sure.extend(output::candidates(source, &self.expected));
            sure.extend(draft.wrong_line.as_ref().and_then(|line| respell(source, &line.actual, &line.expected)));
            sure
        })
    }

    /// Only the statements that the failing tests run are edited.
    fn guesses(&mut self, draft: &Draft, tier: usize) -> Option<Vec<Candidate>> {
        let build = || {
            self.budget.spend(Coverage::work(&draft.chain));
            let mut coverage = Coverage::new(self.problem.toolchain, &draft.chain).ok()?;
            coverage.limit_to(self.trial.rounds);
            Some(coverage)
        };
        let coverage = draft.coverage.get_or_init(build).as_ref()?;
        let probes = draft.score.to_mend().take(PROBES);
        let ran: BTreeSet<_> = probes.flat_map(|test| coverage.run(self.trial.tests[test].input)).collect();
        // A few tests cannot show that a branch is needless.
        let can_be_proved = |kind| kind != Kind::StrayBranch || self.problem.has_many_tests();
        let is_wanted = |kind: Kind, its_tier| its_tier == tier && !kind.is_sure() && can_be_proved(kind);
        let is_place = |node: tree_sitter::Node| coverage.bears_on(&ran, node.start_byte());
        Some(self.budget.pay_for_steps(|| candidates(&draft.chain.source, is_wanted, is_place)))
    }

    /// Makes drafts of the best survivors, and lets the task's own draft wait for its next stage.
    fn go_on_from(&mut self, task: Task, survivors: Vec<Survivor>) {
        let Task { draft, stage, doubt } = task;
        let is_guess = matches!(stage, Stage::Tier(_));
        let mut has_sure_step = false;
        let mut totals = Vec::new();
        for Survivor { candidate, score, program, .. } in survivors {
            // Survivors with the same score are mostly one edit in two spellings.
            if totals.len() == MOST_DRAFTS || totals.contains(&score.total()) {
                continue;
            }
            let chain = draft.chain.then_over(&candidate);
            let is_steady = score.is_steady_gain_on(&draft.score);
            let more_doubt = usize::from(is_guess) + if is_steady { 0 } else { 3 } + 2 * totals.len();
            totals.push(score.total());
            has_sure_step |= more_doubt == 0;
            if self.seen_texts.insert(chain.source.text().into()) {
                let (steps, guesses) = (draft.steps + 1, draft.guesses + usize::from(is_guess));
                let is_steady = is_steady && draft.is_steady;
                let wrong_line = self.trial.wrong_line(&program, &score, &mut self.budget);
                self.add(
                    Draft { chain, score, wrong_line, steps, guesses, is_steady, coverage: OnceCell::new() },
                    doubt + more_doubt,
                );
            }
        }
        let next_tier = match stage {
            Stage::Sure => 0,
            Stage::Tier(tier) => tier + 1,
        };
        // Where only garbage makes a test fail, a guess would merely change the garbage.
        if next_tier < TIERS && draft.guesses < MOST_GUESSES && draft.score.failures() > 0 {
            // Guesses are better made after a sure step than instead of it.
            let doubt = doubt + if has_sure_step { 4 } else { 1 };
            self.tasks.push(Task { draft, stage: Stage::Tier(next_tier), doubt });
        }
    }
}

/// One string is often copied from another, and ending only one of them changes nothing.
fn all_string_ends(candidates: &[Candidate]) -> Option<Candidate> {
    let ends = candidates.iter().filter(|candidate| candidate.kind == Kind::StringEnd);
    let edits: Vec<_> = ends.flat_map(|candidate| candidate.edits.clone()).collect();
    if edits.len() > 1 { Some(Candidate::new(Kind::StringEnd, edits)) } else { None }
}
