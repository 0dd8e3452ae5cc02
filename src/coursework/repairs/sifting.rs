//! Finds one edit of the code for some faults, in four stages.
//!
//! 1. One build tells which statements the failing scripts run. Only those are edited.
//! 2. Hundreds of candidates go into one program, which chooses among them at run time. The likeliest kinds come first.
//! 3. Each candidate plays the shortest failing scripts, and a sample of the others only if it helps there.
//! 4. The best survivors get the whole check.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::checked::Checked;
use super::checker::Checker;
use super::sieve::{self, Sample, Sieve, Survivor};
use crate::coursework::judge::Finding;
use crate::game::standard::Coursework;
use crate::marking::repair::{Budget, Candidate, Chain, Coverage, TIERS, candidates};

/// The most faults that are sought at a time.
pub const MOST_FAULTS: usize = 4;

/// So many of one round's survivors get a whole check.
const MOST_CHECKED: usize = 3;

/// The scripts that sift candidates: so many that pass, and so many for each fault.
const PASSING: usize = 100;
const FAILING: usize = 12;

/// What the rounds of one search for an edit share.
struct Sifting<'s, 'a> {
    current: &'s Checked<'s>,
    sieve: Sieve<'s>,
    /// The survivors that have not had a whole check.
    survivors: Vec<Survivor>,
    /// The candidates that were sifted before the round of their tier.
    sifted_early: Vec<Candidate>,
    /// The first edit that made the program better without removing a fault.
    second_best: Option<Checked<'a>>,
}

/// The program with an edit that removes a fault, or else with one that at least makes it better.
pub fn best_edit<'a>(
    checker: &mut Checker<'a>,
    current: &Checked,
    faults: &[&Finding],
    coverage: &Coverage,
) -> Option<Checked<'a>> {
    let boards = Boards::to_play(checker.plan.coursework, &current.outcomes.reading, faults);
    let faults: Vec<_> = faults.iter().copied().filter(|fault| boards.show(fault)).collect();
    let shortest: Vec<_> = faults.iter().map(|fault| &fault.example.answers).collect();
    let samples = samples(current, &faults, &boards);
    let sieve = Sieve::new(checker, &current.chain, &coverage.program, &current.outcomes, &shortest, &samples);
    checker.budget.spend(sieve.work());
    let mut sifting = Sifting { current, sieve, survivors: Vec::new(), sifted_early: Vec::new(), second_best: None };

    let ran = statements_run(&faults, coverage);
    // A board in a style of its own is common and has no small repair, so format alone gets only the likelier kinds.
    let tiers = if current.faults_of_play().next().is_some() { TIERS } else { TIERS - 1 };
    for tier in 0..tiers {
        let candidates = checker
            .budget
            .pay_for_steps(|| sifting.candidates_of(tier, |node| coverage.bears_on(&ran, node.start_byte())));
        sifting.play(&candidates, &mut checker.budget);
        sifting.play_rarer_kinds_on_best_line(tier, &mut checker.budget);
        if let Some(next) = sifting.check_best(checker, |survivor| survivor.mends_a_whole_fault) {
            return Some(next);
        }
    }
    // The last round is for edits that mend a part of a fault, which may have several causes.
    sifting.check_best(checker, |_| true).or(sifting.second_best)
}

/// Stage 1: only the statements that the failing scripts run are edited.
fn statements_run(faults: &[&Finding], coverage: &Coverage) -> BTreeSet<usize> {
    faults.iter().flat_map(|fault| coverage.run(fault.example.typed.as_bytes())).collect()
}

impl<'a> Sifting<'_, 'a> {
    /// Stage 2: the candidates of one tier, which has the likeliest kinds that are left.
    fn candidates_of(&self, tier: usize, is_place: impl Fn(Node) -> bool) -> Vec<Candidate> {
        self.not_yet_sifted(candidates(&self.current.chain.source, |_, tier_of_kind| tier_of_kind == tier, is_place))
    }

    fn not_yet_sifted(&self, mut candidates: Vec<Candidate>) -> Vec<Candidate> {
        candidates.retain(|candidate| !self.sifted_early.contains(candidate));
        candidates
    }

    /// Stage 3: the candidates play the sieve's scripts.
    fn play(&mut self, candidates: &[Candidate], budget: &mut Budget) {
        self.survivors.extend(self.sieve.sift(candidates, budget));
        sieve::sort(&mut self.survivors);
    }

    /// An edit that leaves something wrong may have the right line, and a kind of a later tier may mend it all.
    fn play_rarer_kinds_on_best_line(&mut self, tier: usize, budget: &mut Budget) {
        let Some(best) = self.survivors.first() else { return };
        if !best.mends_a_whole_fault || best.defects_left == 0 {
            return;
        }
        let source = &self.current.chain.source;
        let best_line = source.line_at(best.candidate.span().start).map(|line| line.line);
        let is_on_line = |node: Node| Some(node.start_position().row + 1) == best_line;
        let rarer = budget.pay_for_steps(|| candidates(source, |_, tier_of_kind| tier_of_kind > tier, is_on_line));
        let rarer = self.not_yet_sifted(rarer);
        self.play(&rarer, budget);
        self.sifted_early.extend(rarer);
    }

    /// Stage 4: the best few of the wanted survivors get the whole check, until one removes a fault.
    fn check_best(&mut self, checker: &mut Checker<'a>, is_wanted: fn(&Survivor) -> bool) -> Option<Checked<'a>> {
        for _ in 0..MOST_CHECKED {
            let next = checker.check(self.take_best(is_wanted)?)?;
            let is_better = next.is_better_than(self.current) && !checker.gains_warning(&next);
            if is_better && next.removes_a_fault_of(self.current) {
                return Some(next);
            }
            // What was wrong with this one may be wrong with the next.
            for fault in next.faults_of_play().take(MOST_FAULTS) {
                self.sieve.add_guard(&fault.example.answers);
            }
            if is_better && self.second_best.is_none() {
                self.second_best = Some(next);
            }
        }
        None
    }

    /// Takes wanted survivors from the front, until one can be made in the program and passes the sieve's guards.
    fn take_best(&mut self, is_wanted: fn(&Survivor) -> bool) -> Option<Chain> {
        loop {
            let index = self.survivors.iter().position(is_wanted)?;
            let survivor = self.survivors.remove(index);
            if let Some(chain) = self.current.chain.then(&survivor.candidate)
                && self.sieve.passes_guards(&survivor)
            {
                return Some(chain);
            }
        }
    }
}

/// The boards on which candidates are played.
///
/// A slip can make a program seem to follow another reading of the rules, which its repair does not. So the sizes on
/// which it follows the usual rules are preferred, as long as a fault shows there.
enum Boards {
    WithSides(Vec<u8>),
    All,
}

impl Boards {
    fn to_play(coursework: &Coursework, reading: &Coursework, faults: &[&Finding]) -> Self {
        let shared_rules = coursework.rules().filter(|usual| reading.rules().any(|rules| rules == *usual));
        let usual = Self::WithSides(shared_rules.map(|rules| rules.size().side()).collect());
        if faults.iter().any(|fault| usual.show(fault)) { usual } else { Self::All }
    }

    fn include(&self, side: u8) -> bool {
        match self {
            Self::WithSides(sides) => sides.contains(&side),
            Self::All => true,
        }
    }

    fn show(&self, fault: &Finding) -> bool {
        fault.example.rules.is_none_or(|rules| self.include(rules.size().side()))
    }
}

/// Some more scripts of each fault, and then some that pass.
fn samples<'c>(current: &'c Checked, faults: &[&Finding], boards: &Boards) -> Vec<Sample<'c>> {
    let tasks = &current.outcomes.tasks;
    let on_boards = |mut chosen: BTreeSet<usize>| {
        chosen.retain(|&task| boards.include(tasks[task].case.size.side()));
        chosen
    };
    let sample = |task: usize, fault| Sample { answers: &tasks[task].case.answers, fault };
    let mut samples = Vec::new();
    for (index, fault) in faults.iter().enumerate() {
        samples.extend(spread(on_boards(fault.tasks()), FAILING).map(|task| sample(task, Some(index))));
    }
    samples.extend(spread(on_boards(current.passing()), PASSING).map(|task| sample(task, None)));
    samples
}

/// At most `count` of the tasks, at even steps from the first.
fn spread(tasks: BTreeSet<usize>, count: usize) -> impl Iterator<Item = usize> {
    let step = tasks.len().div_ceil(count).max(1);
    tasks.into_iter().step_by(step)
}
