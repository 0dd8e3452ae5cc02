//! Plays many candidates on a few scripts, the shortest failing ones first, so that only the best need a whole check.

use super::checker::Checker;
use crate::coursework::diagnose::{Defect, Logic};
use crate::coursework::judge::{Manner, Options, Outcomes, Symptom, limits};
use crate::coursework::suite::{Answers, Session};
use crate::game::dialogue::Engine;
use crate::marking::repair::{Bench, Budget, Candidate, Chain, Entrant, Kind, Unlikelihood};
use crate::program::process::Ending;
use crate::program::toolchain::Program;

/// What it costs to play a script and read its replies.
const WORK_PER_RUN: usize = 250;

/// What a run costs on top if the program without an edit takes all the memory there.
const WORK_TO_FILL_MEMORY: usize = 150_000;

/// A script for the sieve.
pub struct Sample<'a> {
    pub answers: &'a Answers,
    /// The index of the fault that it was chosen for, or `None` if it only guards against harm.
    pub fault: Option<usize>,
}

struct Script {
    answers: Answers,
    fault: Option<usize>,
    /// What the program does wrong on it without an edit.
    before: Vec<Symptom>,
    /// What a candidate's run of it is likely to cost.
    work: usize,
}

pub struct Sieve<'a> {
    bench: Bench<'a>,
    options: Options<'a>,
    work_of_loops: usize,
    /// The chain's program, without any candidate.
    unedited: &'a Program,
    manner: &'a Manner,
    /// There is one only for a program that seems to ask in its own way.
    engine: Option<Engine>,
    /// How many faults are sought. The scripts start with the shortest one of each.
    faults: usize,
    scripts: Vec<Script>,
    /// How many of the last scripts come from [`Sieve::add_guard`], and so may be new to a survivor.
    guards: usize,
}

/// A candidate that mends some script, and breaks none.
pub struct Survivor {
    pub candidate: Candidate,
    /// Whether it mends all the scripts of some fault.
    pub mends_a_whole_fault: bool,
    /// How many defects the scripts still show.
    pub defects_left: usize,
    program: Program,
}

/// The best survivor has the least rank. The fields are in the order of their weight, and `false` is less than `true`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    mends_only_a_part: bool,
    is_a_guess: bool,
    defects_left: usize,
    /// If an `if` can as well be deleted, another edit most likely only keeps its condition from being true.
    keeps_a_needless_branch: bool,
    unlikelihood: Unlikelihood,
}

impl Survivor {
    fn rank_among(&self, all: &[Self]) -> Rank {
        let equals = all.iter().filter(|other| {
            other.mends_a_whole_fault == self.mends_a_whole_fault && other.defects_left == self.defects_left
        });
        let deletes_branch = |survivor: &Self| survivor.candidate.kind == Kind::StrayBranch;
        Rank {
            mends_only_a_part: !self.mends_a_whole_fault,
            is_a_guess: !self.candidate.kind.is_evident(),
            defects_left: self.defects_left,
            keeps_a_needless_branch: !deletes_branch(self) && equals.clone().any(deletes_branch),
            unlikelihood: Unlikelihood::of(&self.candidate, equals.map(|other| &other.candidate)),
        }
    }
}

/// Puts the best survivor first.
pub fn sort(survivors: &mut Vec<Survivor>) {
    let ranks: Vec<_> = survivors.iter().map(|survivor| survivor.rank_among(survivors)).collect();
    let mut ranked: Vec<_> = ranks.into_iter().zip(survivors.drain(..)).collect();
    ranked.sort_by(|(one, _), (other, _)| one.cmp(other));
    survivors.extend(ranked.into_iter().map(|(_, survivor)| survivor));
}

impl<'a> Sieve<'a> {
    /// `unedited` and `outcomes` are those of the `chain`. `shortest` has one script for each fault.
    pub fn new(
        checker: &Checker<'a>,
        chain: &'a Chain,
        unedited: &'a Program,
        outcomes: &'a Outcomes,
        shortest: &[&Answers],
        others: &[Sample],
    ) -> Self {
        let asks_otherwise = outcomes.findings.iter().any(|finding| finding.example.typed != finding.example.answers);
        let mut sieve = Self {
            bench: Bench { toolchain: checker.toolchain, chain, rounds: checker.rounds, jobs: checker.options.jobs },
            options: checker.options,
            work_of_loops: checker.work_of_loops(),
            unedited,
            manner: &outcomes.manner,
            engine: asks_otherwise.then(|| Engine::new(&outcomes.reading)),
            faults: shortest.len(),
            scripts: Vec::new(),
            guards: 0,
        };
        for (fault, answers) in shortest.iter().enumerate() {
            sieve.add(answers, Some(fault));
        }
        for sample in others {
            sieve.add(sample.answers, sample.fault);
        }
        sieve
    }

    fn add(&mut self, answers: &Answers, fault: Option<usize>) {
        let before = self.symptoms(self.unedited, answers).unwrap_or_default();
        let for_ending = match before.last().map(|symptom| symptom.defect) {
            Some(Defect::Logic(Logic::Stops(Ending::OutOfMemory))) => WORK_TO_FILL_MEMORY,
            Some(Defect::Logic(Logic::Stops(_))) => self.bench.rounds.work(),
            _ => self.work_of_loops,
        };
        self.scripts.push(Script { answers: answers.clone(), fault, before, work: WORK_PER_RUN + for_ending });
    }

    /// What one run of each script costs.
    pub fn work(&self) -> usize {
        self.scripts.iter().map(|script| script.work).sum()
    }

    /// Adds a script that no candidate may break from now on.
    pub fn add_guard(&mut self, answers: &Answers) {
        self.add(answers, None);
        self.guards += 1;
    }

    /// Whether a survivor also breaks none of the guards, which may have been added since it was sifted.
    pub fn passes_guards(&self, survivor: &Survivor) -> bool {
        self.scripts.iter().rev().take(self.guards).all(|script| {
            let after = self.symptoms(&survivor.program, &script.answers);
            after.is_some_and(|after| effect(&script.before, &after) != Effect::Breaks)
        })
    }

    /// The survivors among as many of the candidates as the budget pays for.
    pub fn sift(&self, candidates: &[Candidate], budget: &mut Budget) -> Vec<Survivor> {
        let work_to_play = self.scripts[..self.faults].iter().map(|script| script.work).sum();
        self.bench.sift(candidates, work_to_play, budget, |entrants, budget| {
            let mut order: Vec<_> = (0..self.scripts.len()).collect();
            entrants.into_iter().filter_map(|entrant| self.play(entrant, &mut order, budget)).collect()
        })
    }

    /// Plays the scripts in this `order`, until one rejects the candidate. That one moves up to just after the shortest
    /// scripts, since it may reject the next candidate too.
    fn play(&self, entrant: Entrant, order: &mut [usize], budget: &mut Budget) -> Option<Survivor> {
        let Entrant { candidate, program, .. } = entrant;
        let mut mends_any = false;
        let mut is_fault_mended = vec![true; self.faults];
        let mut defects_left = 0;
        for turn in 0..order.len() {
            // Most candidates end here, having mended none of the shortest scripts.
            if turn == self.faults && !mends_any {
                return None;
            }
            let script = &self.scripts[order[turn]];
            if !budget.try_spend(script.work) {
                return None;
            }
            let after = self.symptoms(&program, &script.answers)?;
            let effect = effect(&script.before, &after);
            if effect == Effect::Breaks || effect == Effect::Mends && self.only_hides(&program, script, &after) {
                order[self.faults.min(turn)..=turn].rotate_right(1);
                return None;
            }
            if effect == Effect::Mends {
                mends_any = true;
            } else if let Some(fault) = script.fault
                && !script.before.is_empty()
            {
                is_fault_mended[fault] = false;
            }
            defects_left += after.len();
        }
        if !mends_any {
            return None;
        }
        let mends_a_whole_fault = is_fault_mended.contains(&true);
        Some(Survivor { candidate: candidate.clone(), mends_a_whole_fault, defects_left, program })
    }

    /// `None` if the program could not be run.
    fn symptoms(&self, program: &Program, answers: &Answers) -> Option<Vec<Symptom>> {
        // A slip can look like another way of asking, which the manner would then hold against its repair.
        if let Some(engine) = &self.engine {
            let session = Session::play(engine, answers);
            let run = program.run(answers.as_bytes(), limits(self.options.timeout, &session)).ok()?;
            if run.is_complete() && run.output == session.transcript {
                return Some(Vec::new());
            }
        }
        self.manner.symptoms(program, self.options, answers).ok()
    }

    /// One fault of the display can cover another, as a screen that is left out covers its wrong gap and its wrong marks.
    /// So an edit that mends only the display must bring the output nearer to what it should be.
    fn only_hides(&self, program: &Program, script: &Script, after: &[Symptom]) -> bool {
        let is_not_of_display =
            |symptom: &&Symptom| !matches!(symptom.defect, Defect::Format(_) | Defect::Logic(Logic::NotShown));
        let mends_only_display =
            after.iter().filter(is_not_of_display).eq(script.before.iter().filter(is_not_of_display));
        !after.is_empty() && mends_only_display && !self.is_nearer(program, &script.answers)
    }

    fn is_nearer(&self, program: &Program, answers: &Answers) -> bool {
        let before = self.manner.wrong_bytes(self.unedited, self.options, answers);
        let after = self.manner.wrong_bytes(program, self.options, answers);
        let (Ok(before), Ok(after)) = (before, after) else { return false };
        after.are_fewer_than(&before)
    }
}

/// What an edit does to one script.
#[derive(PartialEq)]
enum Effect {
    Breaks,
    Keeps,
    Mends,
}

fn effect(before: &[Symptom], after: &[Symptom]) -> Effect {
    // A new defect is no harm where the program without the edit never got so far. If it went wrong after 5 answers,
    // an edit that takes it on to a defect after 9 has broken nothing.
    let reach = before.iter().filter(|symptom| symptom.is_of_play()).map(|symptom| symptom.at).max();
    let is_harm =
        |symptom: &Symptom| symptom.is_new_since(before) && reach.is_none_or(|reach| is_within(symptom, reach));
    if after.iter().any(is_harm) {
        Effect::Breaks
    } else if before.iter().any(|symptom| !symptom.is_among(after) && !is_put_off(symptom, after)) {
        Effect::Mends
    } else {
        Effect::Keeps
    }
}

/// A program that stops in the same way later, or goes astray before it gets there, is no better. Its whole check would
/// wait for each hang.
fn is_put_off(symptom: &Symptom, after: &[Symptom]) -> bool {
    matches!(symptom.defect, Defect::Logic(Logic::Stops(_)))
        && after.iter().any(|other| other.defect == symptom.defect || other.defect == Defect::Logic(Logic::Unclear))
}

/// Whether the symptom would have shown in a program that went wrong after `reach` answers. In that very reply, the old
/// defect may have hidden the format, the winner's name and what follows a game.
fn is_within(symptom: &Symptom, reach: usize) -> bool {
    match symptom.defect {
        Defect::Logic(Logic::Unclear | Logic::SkipsAgain | Logic::WrongWinner) => symptom.at < reach,
        Defect::Logic(_) => symptom.at <= reach,
        _ => symptom.at < reach,
    }
}
