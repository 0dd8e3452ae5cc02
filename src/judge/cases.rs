//! Runs the cases, and tries a defect again where that tells more.

use std::collections::BTreeMap;

use super::results::{Occurrence, Results, Skip, Status, breaks_a_game};
use super::subject::{Subject, Trial};
use super::{Expected, Task};
use crate::coursework::Behaviour;
use crate::diagnose::{Change, Defect, Logic, LogicDefect};
use crate::parallel;
use crate::process::Ending;
use crate::suite::{Answers, Case, Step, Topic};
use crate::toolchain::Error;

/// Cases of one size and topic run in batches of this weight, each in order, so that what a hang spares is the same
/// on any number of jobs.
const BATCH: usize = 128;

/// A batch ends at a hang that is a defect, or after this many that only follow from another defect or are in the sample.
const HANGS: usize = 5;

/// What a session's last answer has done to a program so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LastAnswer {
    Safe,
    /// It hangs there if it has missed the end of the game.
    MayHang,
    Hangs,
}

impl Subject<'_> {
    /// The program is known to hang on any input that starts with `hanging`, so only one such case is run.
    pub fn run_cases(&self, tasks: &[Task], hanging: Option<&Answers>) -> Result<Results, Error> {
        let mut results = Results::default();
        let mut topics = BTreeMap::<_, Vec<Vec<usize>>>::new();
        let hangs = |case: &Case| hanging.is_some_and(|start| case.answers.as_bytes().starts_with(start.as_bytes()));
        let first_hang =
            (0..tasks.len()).filter(|&at| hangs(&tasks[at].case)).min_by_key(|&at| !tasks[at].case.earns());
        for (index, Task { case, .. }) in tasks.iter().enumerate() {
            if hangs(case) && Some(index) != first_hang {
                results.statuses.insert(index, Status::Skipped(Skip::AfterHang));
                continue;
            }
            let batches = topics.entry((case.size, case.topic)).or_default();
            batches.extend(batches.last().is_none_or(|last| last.len() * case.weight >= BATCH).then(Vec::new));
            batches.last_mut().expect("there is a batch").push(index);
        }
        // The largest boards take longest, so they start first.
        let batches: Vec<_> = topics.into_values().flatten().rev().collect();
        let (options, weight) = (self.runner.options, tasks.iter().map(|task| task.case.weight).sum());
        let run = |batch: &Vec<usize>| {
            let results = self.run_batch(tasks, batch);
            (options.progress)(batch.iter().map(|&index| tasks[index].case.weight).sum(), weight);
            results
        };
        for of_batch in parallel::try_map(options.jobs, &batches, run)? {
            results.merge(of_batch);
        }
        results.occurrences.sort_by_key(|occurrence| occurrence.task);
        Ok(results)
    }

    fn run_batch(&self, tasks: &[Task], batch: &[usize]) -> Result<Results, Error> {
        let (mut results, mut hangs, mut last_answer) = (Results::default(), 0, LastAnswer::Safe);
        for &index in batch {
            let Task { case, expected } = &tasks[index];
            if hangs >= HANGS || self.runner.hangs_too_often() || self.runner.is_given_up() {
                results.statuses.insert(index, Status::Skipped(Skip::AfterHang));
                continue;
            }
            let trial = self.cautious_trial(&tasks[index], last_answer)?;
            let (mut found, understood) = self.occurrences(index, &trial);
            let is_cut = trial.session.question.is_some();
            found.retain(|found| !is_cut || found.defect != Defect::Logic(Logic::Stops(Ending::WantsInput)));
            found.iter_mut().filter(|_| is_cut).for_each(|found| found.answers = case.answers.clone());
            let first = found.iter().map(|found| found.at).min();
            if trial.run.ending.is_costly() {
                let (stop, at) =
                    (Defect::Logic(Logic::Stops(trial.run.ending)), trial.replies(&self.engine).all().len() - 1);
                let is_defect = found.iter().any(|found| found.defect == stop);
                let is_at_end =
                    at == case.answers.count() && trial.run.reads.is_some() && matches!(expected, Expected::Engine);
                last_answer = if is_at_end {
                    if is_defect { LastAnswer::Hangs } else { LastAnswer::MayHang }
                } else {
                    last_answer
                };
                hangs += if is_defect && !is_at_end && !matches!(case.topic, Topic::Sample | Topic::Fixture) {
                    HANGS
                } else {
                    1
                };
                // A hang that cases are skipped for must be told, though another defect led to it.
                let spares_others = hangs >= HANGS || self.runner.hangs_too_often();
                found.extend((spares_others && !is_defect).then(|| Occurrence::new(index, &trial, stop, at, None)));
            } else if matches!(expected, Expected::Engine) {
                found.iter_mut().try_for_each(|found| self.retry_alone(found, &trial))?;
            }
            results.count(case, &trial.session.steps[..understood], &found);
            let games_before = |first| trial.session.starts().filter(|&start| start <= first).count().saturating_sub(1);
            let status = match first {
                Some(first) => Status::Failed(games_before(first).min(case.weight - 1)),
                None if is_cut => Status::Skipped(Skip::AfterHang),
                None => Status::Passed,
            };
            results.statuses.insert(index, status);
            results.left_children += usize::from(trial.run.left_children);
            results.prints_errors |= trial.run.is_complete() && !trial.run.errors.is_empty();
            results.occurrences.extend(found);
            results.outputs.extend(self.runner.options.keeps_output.then_some((index, trial.run.output)));
        }
        Ok(results)
    }

    /// A program that hangs on a session's last answer is spared it, since its games can be judged without.
    fn cautious_trial(&self, Task { case, expected }: &Task, last_answer: LastAnswer) -> Result<Trial, Error> {
        if last_answer != LastAnswer::Safe && matches!(expected, Expected::Engine) {
            let cut = self.trial(&case.answers.iter().take(case.answers.count() - 1).collect(), expected)?;
            if last_answer == LastAnswer::Hangs
                || cut.play(&self.engine, &self.parser).understood < cut.session.steps.len()
            {
                return Ok(cut);
            }
        }
        self.trial(&case.answers, expected)
    }

    /// A trial's defects, and how many of its steps were understood.
    pub fn occurrences(&self, task: usize, trial: &Trial) -> (Vec<Occurrence>, usize) {
        let defects = self.diagnose(trial);
        let new = |defect, at, behaviour| Occurrence::new(task, trial, defect, at, behaviour);
        let changes = trial.procedure.changes().into_iter().map(|(change, _)| new(Defect::Procedure(change), 0, None));
        let pause = trial.pause(&self.engine).filter(|&at| at <= defects.play.followed);
        let pause = pause.map(|at| new(Defect::Procedure(Change::Pause), at, None));
        let logic = defects
            .play
            .defects
            .iter()
            .map(|&LogicDefect { logic, at, behaviour, .. }| new(Defect::Logic(logic), at, Some(behaviour)));
        let format = defects.format.iter().map(|(defect, is_visible)| Occurrence {
            costs_marks: *is_visible,
            ..new(Defect::Format(defect.part), defect.at, None)
        });
        (changes.chain(pause).chain(logic).chain(format).collect(), defects.play.understood)
    }

    /// A defect in a game that follows another, or a refused size, is the game's own if it also shows when that game is
    /// played alone. If not, what came before left something behind.
    fn retry_alone(&self, found: &mut Occurrence, trial: &Trial) -> Result<(), Error> {
        let start = trial.session.starts().filter(|start| (2..=found.at).contains(start)).last();
        let Some((start, rules)) =
            start.zip(trial.session.rules()).filter(|_| found.behaviour.is_some_and(breaks_a_game))
        else {
            return Ok(());
        };
        let moves =
            trial.session.steps[start..].iter().position(|step| matches!(step, Step::Over { .. })).unwrap_or_default();
        let mut answers = Answers::from_iter([rules.size().side()]);
        answers.extend(trial.answers.iter().skip(start).take(moves).chain(["n"]));
        let (alone, _) = self.occurrences(found.task, &self.trial(&answers, &Expected::Engine)?);
        match alone.into_iter().find(|alone| alone.defect == found.defect) {
            Some(alone) => *found = Occurrence { task: found.task, ..alone },
            None if trial.session.steps[start - 1] == Step::SizeRefused => {
                found.behaviour = Some(Behaviour::SizePrompt)
            }
            None => (found.needs_earlier_game, found.behaviour) = (true, Some(Behaviour::NewGame)),
        }
        Ok(())
    }
}
