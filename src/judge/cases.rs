//! Runs the cases, and keeps what each shows without its output.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::subject::{Subject, Trial};
use super::{Expected, Task};
use crate::coursework::Behaviour;
use crate::diagnose::{Defect, Logic, LogicDefect, shown_by};
use crate::game::{Outcome, Player, Rules, Size};
use crate::suite::{Answers, Step, Topic};
use crate::toolchain::Error;

/// Cases of one size and topic run in batches of this weight, each in order, so that what a hang spares is the same
/// on any number of jobs.
const BATCH: usize = 128;

/// A batch ends at a hang that is a defect, or after this many that only follow from another defect or are in the sample.
const HANGS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Passed,
    /// After so many of its games had passed.
    Failed(usize),
    Skipped(Skip),
}

/// Why a case was not judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    EngineOnly,
    /// The script is no whole session in the program's reading of an open point.
    OtherReading,
    AfterHang,
    AfterFault,
}

/// One defect in one case.
#[derive(Clone)]
pub struct Occurrence {
    pub task: usize,
    pub defect: Defect,
    pub answers: Answers,
    /// How many answers came before it.
    pub at: usize,
    pub step: Step,
    /// What it breaks.
    pub behaviour: Option<Behaviour>,
    /// Whether it shows only when another game came before.
    pub needs_earlier_game: bool,
    pub costs_marks: bool,
}

/// A behaviour on a size, or of the session.
pub type Ability = (Option<Size>, Behaviour);

pub fn ability(size: Size, behaviour: Behaviour) -> Ability {
    (Some(size).filter(|_| !Behaviour::OF_SESSION.contains(&behaviour)), behaviour)
}

/// What the runs did right, which sets the extent of what they did wrong.
#[derive(Default)]
pub struct Successes {
    /// For each size, a bit for each behaviour.
    behaviours: [u32; 4],
    /// Each line that won alone, and for whom.
    pub lines: BTreeSet<(Size, u64, Player)>,
    /// For each size, the boxes that were taken.
    pub boxes: [u64; 4],
    /// For each size, whether a game went on past a line that is one short.
    pub short_lines: [bool; 4],
}

#[derive(Default)]
pub struct Results {
    /// By the index of the task.
    pub statuses: BTreeMap<usize, Status>,
    pub occurrences: Vec<Occurrence>,
    pub successes: Successes,
    /// For each size, how many games of the sample were right, and how many were played.
    pub sample: [[usize; 2]; 4],
    pub left_children: usize,
    pub outputs: BTreeMap<usize, Vec<u8>>,
}

impl Successes {
    pub fn shows(&self, (size, behaviour): Ability) -> bool {
        let sizes = Size::ALL.into_iter().filter(|&own| size.is_none_or(|size| size == own));
        sizes.into_iter().any(|size| self.behaviours[size.index()] >> behaviour as u32 & 1 == 1)
    }

    fn add(&mut self, size: Size, step: Step) {
        let index = size.index();
        shown_by(step).for_each(|behaviour| self.behaviours[index] |= 1 << behaviour as u32);
        match step {
            Step::Turn { board, at } => {
                self.boxes[index] |= 1 << at;
                let short = Rules::new(size, board.rules().win_length() - 1).filter(|_| !self.short_lines[index]);
                self.short_lines[index] |= short.is_some_and(|short| short.has_line(board.held(board.turn().other())));
            }
            Step::Over { board, outcome: Outcome::Win(winner), .. } if board.winning_lines().count() == 1 => {
                self.lines.extend(board.winning_lines().map(|line| (size, line.boxes, winner)));
            }
            _ => {}
        }
    }
}

impl Results {
    fn merge(&mut self, other: Self) {
        self.statuses.extend(other.statuses);
        self.outputs.extend(other.outputs);
        self.occurrences.extend(other.occurrences);
        self.successes.lines.extend(other.successes.lines);
        self.left_children += other.left_children;
        for index in 0..4 {
            self.successes.behaviours[index] |= other.successes.behaviours[index];
            self.successes.boxes[index] |= other.successes.boxes[index];
            self.successes.short_lines[index] |= other.successes.short_lines[index];
            self.sample[index] = [0, 1].map(|count| self.sample[index][count] + other.sample[index][count]);
        }
    }
}

impl Subject<'_> {
    /// The program is known to hang on any input that starts with `hanging`, so only one such case is run.
    pub fn run_cases(&self, tasks: &[Task], hanging: Option<&Answers>) -> Result<Results, Error> {
        let mut results = Results::default();
        let (mut topics, mut is_first_hang) = (BTreeMap::<_, Vec<Vec<usize>>>::new(), true);
        for (index, Task { case, .. }) in tasks.iter().enumerate() {
            if hanging.is_some_and(|start| case.answers.as_bytes().starts_with(start.as_bytes()))
                && !std::mem::take(&mut is_first_hang)
            {
                results.statuses.insert(index, Status::Skipped(Skip::AfterHang));
                continue;
            }
            let batches = topics.entry((case.size, case.topic)).or_default();
            batches.extend(batches.last().is_none_or(|last| last.len() * case.weight >= BATCH).then(Vec::new));
            batches.last_mut().expect("there is a batch").push(index);
        }
        // The largest boards take longest, so they start first.
        let (batches, next) = (topics.into_values().flatten().rev().collect::<Vec<_>>(), AtomicUsize::new(0));
        let work = || {
            let mut own = Results::default();
            while let Some(batch) = batches.get(next.fetch_add(1, Ordering::Relaxed)) {
                self.run_batch(tasks, batch, &mut own).inspect_err(|_| next.store(batches.len(), Ordering::Relaxed))?;
            }
            Ok::<_, Error>(own)
        };
        let shares = match self.runner.options.jobs.min(batches.len()) {
            0 | 1 => vec![work()],
            jobs => crate::process::on_new_threads(jobs, work),
        };
        for share in shares {
            results.merge(share?);
        }
        results.occurrences.sort_by_key(|occurrence| occurrence.task);
        Ok(results)
    }

    fn run_batch(&self, tasks: &[Task], batch: &[usize], results: &mut Results) -> Result<(), Error> {
        let mut hangs = 0;
        for &index in batch {
            let Task { case, expected } = &tasks[index];
            (self.runner.options.progress)(case.weight);
            if hangs >= HANGS || self.runner.hangs_too_often() || self.runner.is_too_slow() {
                results.statuses.insert(index, Status::Skipped(Skip::AfterHang));
                continue;
            }
            let trial = self.trial(&case.answers, expected)?;
            let (mut found, understood) = self.occurrences(index, &trial);
            let first = found.iter().map(|found| found.at).min();
            if trial.run.ending.is_costly() {
                let stop = Logic::Stops(trial.run.ending);
                let is_defect = found.iter().any(|found| found.defect == Defect::Logic(stop));
                hangs += if is_defect && !matches!(case.topic, Topic::Sample | Topic::Fixture) { HANGS } else { 1 };
                // A hang that cases are skipped for must be told, though another defect led to it.
                if !is_defect && (hangs >= HANGS || self.runner.hangs_too_often()) {
                    let at = trial.replies(&self.engine).all().len() - 1;
                    found.push(Occurrence::new(index, &trial, Defect::Logic(stop), at, None));
                }
            } else if matches!(expected, Expected::Engine) {
                found.iter_mut().try_for_each(|found| self.retry_alone(found, &trial))?;
            }
            let is_wrong = |at| found.iter().any(|found| found.at == at && found.behaviour.is_some_and(breaks_a_game));
            for (at, &step) in trial.session.steps[..understood].iter().enumerate() {
                if !matches!(step, Step::Over { .. })
                    || found.iter().all(|found| found.at != at || found.defect != Defect::Logic(Logic::TieForWin))
                {
                    results.successes.add(case.size, step);
                }
            }
            if case.topic == Topic::Sample {
                let result = trial.session.steps.len() - 2;
                let [right, played] = &mut results.sample[case.size.index()];
                (*right, *played) =
                    (*right + usize::from(understood > result && !(0..=result).any(is_wrong)), *played + 1);
            }
            let passed_games = |first| {
                trial.session.starts().filter(|&start| start <= first).count().saturating_sub(1).min(case.weight - 1)
            };
            results.statuses.insert(index, first.map_or(Status::Passed, |first| Status::Failed(passed_games(first))));
            results.left_children += usize::from(trial.run.left_children);
            results.occurrences.extend(found);
            results.outputs.extend(self.runner.options.keeps_output.then_some((index, trial.run.output)));
        }
        Ok(())
    }

    /// A trial's defects, and how many of its steps were understood.
    pub fn occurrences(&self, task: usize, trial: &Trial) -> (Vec<Occurrence>, usize) {
        let diagnosis = self.diagnose(trial);
        let new = |defect, at, behaviour| Occurrence::new(task, trial, defect, at, behaviour);
        let changes = trial.procedure.changes().into_iter().map(|(change, _)| new(Defect::Procedure(change), 0, None));
        let logic = diagnosis
            .play
            .defects
            .iter()
            .map(|&LogicDefect { logic, at, behaviour, .. }| new(Defect::Logic(logic), at, Some(behaviour)));
        let format = diagnosis.format.iter().map(|(defect, is_visible)| Occurrence {
            costs_marks: *is_visible,
            ..new(Defect::Format(defect.part), defect.at, None)
        });
        (changes.chain(logic).chain(format).collect(), diagnosis.play.understood)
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

fn breaks_a_game(behaviour: Behaviour) -> bool {
    !Behaviour::OF_SESSION.contains(&behaviour)
}

impl Occurrence {
    pub fn new(task: usize, trial: &Trial, defect: Defect, at: usize, behaviour: Option<Behaviour>) -> Self {
        let costs_marks = behaviour.is_some() || !matches!(defect, Defect::Logic(_));
        let (answers, step) = (trial.answers.clone(), trial.session.steps[at]);
        Self { task, defect, answers, at, step, behaviour, needs_earlier_game: false, costs_marks }
    }

    /// The answer that led to it.
    pub fn answer(&self) -> &str {
        self.at.checked_sub(1).and_then(|index| self.answers.iter().nth(index)).unwrap_or_default()
    }
}
