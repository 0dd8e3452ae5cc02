//! Runs the cases, and tries a defect again where that tells more.
//!
//! Each hang costs a timeout, so a program that hangs is spared some cases. The cases of one size and topic run in fixed
//! batches, each in order, and a hang spares only the rest of its batch. So any number of jobs skips the same cases.

use std::collections::BTreeMap;

use super::occurrence::Occurrence;
use super::results::Results;
use super::subject::{Observed, Subject};
use super::trial::Trial;
use super::{Expected, Task};
use crate::base::parallel;
use crate::coursework::diagnose::{Defect, Logic};
use crate::coursework::suite::{Answers, Case, Step, Topic};
use crate::game::standard::Behaviour;
use crate::program::process::Ending;
use crate::program::toolchain::Error;
use crate::transcript::{Skip, Status};

/// A batch is full when its cases weigh this much.
const BATCH_WEIGHT: usize = 128;

/// A batch stops after this many hangs, even if none of them would stop it alone.
const MOST_HANGS_IN_A_BATCH: usize = 5;

/// The program is known to hang on any input that starts with `hanging_start`.
pub fn run_cases(subject: &Subject, tasks: &[Task], hanging_start: Option<&Answers>) -> Result<Results, Error> {
    let mut results = Results::default();
    if let Some(start) = hanging_start {
        for index in sure_to_repeat_a_hang(tasks, start) {
            results.statuses.insert(index, Status::Skipped(Skip::AfterHang));
        }
    }
    let batches = batches(tasks, (0..tasks.len()).filter(|index| !results.statuses.contains_key(index)));

    let options = subject.runner.options;
    let total_weight = tasks.iter().map(|task| task.case.weight).sum();
    let run = |indexes: &Vec<usize>| {
        let of_batch = Batch::new(subject).run(tasks, indexes);
        (options.progress)(indexes.iter().map(|&index| tasks[index].case.weight).sum(), total_weight);
        of_batch
    };
    for of_batch in parallel::try_map(options.jobs, &batches, run)? {
        results.merge(of_batch);
    }
    results.occurrences.sort_by_key(|occurrence| occurrence.task);
    Ok(results)
}

/// The indexes of the tasks that start so, but for one. That one is run to show the hang, so it should earn points.
fn sure_to_repeat_a_hang(tasks: &[Task], hanging_start: &Answers) -> Vec<usize> {
    let hangs = |&index: &usize| tasks[index].case.answers.as_bytes().starts_with(hanging_start.as_bytes());
    let mut hanging: Vec<_> = (0..tasks.len()).filter(hangs).collect();
    let example = hanging.iter().find(|&&index| tasks[index].case.earns()).or(hanging.first()).copied();
    hanging.retain(|&index| Some(index) != example);
    hanging
}

/// Divides the indexes of tasks into batches. The largest boards take longest, so they come first.
fn batches(tasks: &[Task], indexes: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
    let mut by_topic = BTreeMap::<_, Vec<Vec<usize>>>::new();
    for index in indexes {
        let case = &tasks[index].case;
        let batches = by_topic.entry((case.size, case.topic)).or_default();
        match batches.last_mut() {
            Some(batch) if batch.len() * case.weight < BATCH_WEIGHT => batch.push(index),
            _ => batches.push(vec![index]),
        }
    }
    by_topic.into_values().flatten().rev().collect()
}

/// A batch while it runs.
struct Batch<'a> {
    subject: &'a Subject<'a>,
    results: Results,
    hangs: usize,
    /// Whether a hang has spared the cases that are left.
    is_stopped: bool,
    last_answer: LastAnswer,
}

/// What a session's last answer, the no to "Play again?", has done to the program so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LastAnswer {
    Safe,
    /// The program hangs there if it has missed the end of the game, since it then reads a letter as a number.
    MayHang,
    Hangs,
}

impl<'a> Batch<'a> {
    fn new(subject: &'a Subject<'a>) -> Self {
        Self { subject, results: Results::default(), hangs: 0, is_stopped: false, last_answer: LastAnswer::Safe }
    }

    fn run(mut self, tasks: &[Task], indexes: &[usize]) -> Result<Results, Error> {
        let runner = &self.subject.runner;
        for &index in indexes {
            let status = if self.is_stopped || runner.hangs_too_often() || runner.is_given_up() {
                Status::Skipped(Skip::AfterHang)
            } else {
                self.run_case(index, &tasks[index])?
            };
            self.results.statuses.insert(index, status);
        }
        Ok(self.results)
    }

    fn run_case(&mut self, index: usize, task: &Task) -> Result<Status, Error> {
        let trial = self.cautious_trial(task)?;
        let Observed { mut occurrences, understood } = self.subject.observe(index, &trial);
        if lacks_last_answer(&trial) {
            // The program is right to wait for that answer, and a finding needs the whole script.
            occurrences.retain(|found| found.defect != Defect::Logic(Logic::Stops(Ending::WantsInput)));
            for found in &mut occurrences {
                found.answers = task.case.answers.clone();
            }
        }
        let status = status(&task.case, &trial, &occurrences);

        if trial.run.ending.is_costly() {
            self.count_hang(index, task, &trial, &mut occurrences);
        } else if matches!(task.expected, Expected::Engine) {
            for found in &mut occurrences {
                retry_alone(self.subject, found, &trial)?;
            }
        }

        self.results.credit(&task.case, &trial.session.steps[..understood], &occurrences);
        self.results.occurrences.extend(occurrences);
        self.results.left_children += usize::from(trial.run.left_children);
        self.results.prints_errors |= trial.run.is_complete() && !trial.run.errors.is_empty();
        if self.subject.runner.options.keeps_output {
            self.results.outputs.insert(index, trial.run.output);
        }
        Ok(status)
    }

    /// A program that hangs on a session's last answer is spared it, since its games can be judged without.
    fn cautious_trial(&self, Task { case, expected }: &Task) -> Result<Trial, Error> {
        let subject = self.subject;
        if self.last_answer != LastAnswer::Safe && matches!(expected, Expected::Engine) {
            let all_but_last = case.answers.iter().take(case.answers.count() - 1).collect();
            let trial = subject.trial(&all_but_last, expected)?;
            let would_hang = self.last_answer == LastAnswer::Hangs
                || trial.play(&subject.engine, &subject.parser).understood < trial.session.steps.len();
            if would_hang {
                return Ok(trial);
            }
        }
        subject.trial(&case.answers, expected)
    }

    /// Decides what a trial that hung means for the rest of the batch.
    fn count_hang(&mut self, index: usize, task: &Task, trial: &Trial, occurrences: &mut Vec<Occurrence>) {
        let hang = Defect::Logic(Logic::Stops(trial.run.ending));
        let at = trial.replies(&self.subject.engine).all().len() - 1;
        // A hang is no defect of its own where the game had already gone astray.
        let is_defect = occurrences.iter().any(|found| found.defect == hang);
        let is_on_last_answer =
            at == task.case.answers.count() && trial.run.reads.is_some() && matches!(task.expected, Expected::Engine);
        if is_on_last_answer {
            self.last_answer = if is_defect { LastAnswer::Hangs } else { LastAnswer::MayHang };
        }

        // The cases of most topics are alike, so the next would hang too. Random games and fixtures are not.
        let will_recur = is_defect && !is_on_last_answer && !matches!(task.case.topic, Topic::Sample | Topic::Fixture);
        self.hangs += 1;
        self.is_stopped = will_recur || self.hangs >= MOST_HANGS_IN_A_BATCH;

        // A hang that cases are skipped for must be told, though another defect led to it.
        let spares_others = self.is_stopped || self.subject.runner.hangs_too_often();
        if spares_others && !is_defect {
            occurrences.push(Occurrence::new(index, trial, hang, at, None));
        }
    }
}

fn lacks_last_answer(trial: &Trial) -> bool {
    trial.session.question.is_some()
}

fn status(case: &Case, trial: &Trial, occurrences: &[Occurrence]) -> Status {
    match occurrences.iter().map(|found| found.at).min() {
        Some(first_defect) => {
            let games_begun = trial.session.starts().filter(|&start| start <= first_defect).count();
            Status::Failed(games_begun.saturating_sub(1).min(case.weight - 1))
        }
        None if lacks_last_answer(trial) => Status::Skipped(Skip::AfterHang),
        None => Status::Passed,
    }
}

/// A defect in a game that follows another, or a refused size, is the game's own if it also shows when that game is
/// played alone. If not, what came before left something behind, and that is what `found` is changed to break.
fn retry_alone(subject: &Subject, found: &mut Occurrence, trial: &Trial) -> Result<(), Error> {
    if !found.breaks_a_game() {
        return Ok(());
    }
    // A game that starts at step 1 has only its size before it.
    let later_start = trial.session.starts().filter(|start| (2..=found.at).contains(start)).last();
    let (Some(start), Some(rules)) = (later_start, trial.session.rules()) else { return Ok(()) };
    let steps = &trial.session.steps;
    let moves = steps[start..].iter().position(|step| matches!(step, Step::Over { .. })).unwrap_or_default();
    let mut game_alone = Answers::from_iter([rules.size().side()]);
    game_alone.extend(trial.answers.iter().skip(start).take(moves));
    game_alone.push('n');

    let retried = subject.observe(found.task, &subject.trial(&game_alone, &Expected::Engine)?);
    if let Some(same) = retried.occurrences.into_iter().find(|again| again.defect == found.defect) {
        *found = same;
    } else if steps[start - 1] == Step::SizeRefused {
        found.behaviour = Some(Behaviour::SizePrompt);
    } else {
        found.needs_earlier_game = true;
        found.behaviour = Some(Behaviour::NewGame);
    }
    Ok(())
}
