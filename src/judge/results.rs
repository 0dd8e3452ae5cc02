//! What the cases show of a program, without its output.

use std::collections::{BTreeMap, BTreeSet};

use super::subject::Trial;
use crate::coursework::Behaviour;
use crate::diagnose::{Defect, Logic, shown_by};
use crate::game::{Board, Outcome, Player, Size};
use crate::suite::{Answers, Case, Step, Topic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Passed,
    /// After so many of its games had passed.
    Failed(usize),
    Skipped(Skip),
}

/// Why a case was not judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// Whether the last game that had ended by then was a tie.
    pub follows_tie: bool,
}

/// A behaviour on a size, or of the session.
pub type Ability = (Option<Size>, Behaviour);

pub fn ability(size: Size, behaviour: Behaviour) -> Ability {
    (Some(size).filter(|_| !Behaviour::OF_SESSION.contains(&behaviour)), behaviour)
}

/// For each size, a bit for each behaviour.
#[derive(Clone, Copy, Default)]
pub struct Abilities([u32; 4]);

impl Abilities {
    pub fn has(self, (size, behaviour): Ability) -> bool {
        let mut sizes = Size::ALL.into_iter().filter(|&own| size.is_none_or(|size| size == own));
        sizes.any(|size| self.0[size.index()] >> behaviour as u32 & 1 == 1)
    }

    pub fn insert(&mut self, size: Size, behaviour: Behaviour) {
        self.0[size.index()] |= 1 << behaviour as u32;
    }

    fn remove(&mut self, size: Size, behaviour: Behaviour) {
        self.0[size.index()] &= !(1 << behaviour as u32);
    }

    fn merge(&mut self, other: Self) {
        self.0 = [0, 1, 2, 3].map(|index| self.0[index] | other.0[index]);
    }
}

/// What the runs did right, which sets the extent of what they did wrong.
#[derive(Default)]
pub struct Successes {
    pub shown: Abilities,
    /// Those shown by the cases that earn points.
    pub earned: Abilities,
    /// Each line that won alone, and for whom.
    pub lines: BTreeSet<(Size, u64, Player)>,
    /// For each size, the boxes that were taken.
    pub boxes: [u64; 4],
    /// For each size, the longest line that a game went on past.
    pub longest_line: [u8; 4],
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
    /// Whether a run that ended by itself printed on standard error.
    pub prints_errors: bool,
    pub outputs: BTreeMap<usize, Vec<u8>>,
}

impl Successes {
    fn add(&mut self, case: &Case, step: Step) {
        let (size, index) = (case.size, case.size.index());
        shown_by(step).for_each(|behaviour| self.shown.insert(size, behaviour));
        shown_by(step).filter(|_| case.earns()).for_each(|behaviour| self.earned.insert(size, behaviour));
        match step {
            Step::Turn { board, at } => {
                self.boxes[index] |= 1 << at;
                let longer = self.longest_line[index] + 1;
                self.longest_line[index] +=
                    u8::from(longer < board.rules().win_length() && has_line_of(&board, longer));
            }
            Step::Over { board, outcome: Outcome::Win(winner), .. } if board.winning_lines().count() == 1 => {
                self.lines.extend(board.winning_lines().map(|line| (size, line.boxes, winner)));
            }
            _ => {}
        }
    }
}

impl Results {
    /// Counts the steps that were `understood` in a case with these defects.
    pub fn count(&mut self, case: &Case, understood: &[Step], found: &[Occurrence]) {
        let calls_a_tie =
            |at| found.iter().any(|found| found.at == at && found.defect == Defect::Logic(Logic::TieForWin));
        for (_, &step) in understood.iter().enumerate().filter(|&(at, _)| !calls_a_tie(at)) {
            self.successes.add(case, step);
        }
        if case.topic == Topic::Sample {
            let has_result = understood.iter().any(|step| matches!(step, Step::Over { .. }));
            let [right, played] = &mut self.sample[case.size.index()];
            *right += usize::from(has_result && !found.iter().any(|found| found.behaviour.is_some_and(breaks_a_game)));
            *played += 1;
        }
    }

    /// What the cases that earn points show to work. Two refusals that each pass the turn leave it where it was,
    /// so that proves nothing of a program whose every refusal does.
    pub fn earned(&self) -> Abilities {
        let mut earned = self.successes.earned;
        let passing = || self.occurrences.iter().filter(|found| found.defect == Defect::Logic(Logic::PassesTurn));
        for size in Size::ALL {
            let passes_turn = |own| passing().any(|found| (found.size(), found.behaviour) == (Some(size), Some(own)));
            if [Behaviour::RefusesTaken, Behaviour::RefusesOffBoard].into_iter().all(passes_turn) {
                earned.remove(size, Behaviour::RefusesTwice);
            }
        }
        earned
    }

    pub fn merge(&mut self, other: Self) {
        self.statuses.extend(other.statuses);
        self.outputs.extend(other.outputs);
        self.occurrences.extend(other.occurrences);
        self.successes.lines.extend(other.successes.lines);
        self.successes.shown.merge(other.successes.shown);
        self.successes.earned.merge(other.successes.earned);
        self.left_children += other.left_children;
        self.prints_errors |= other.prints_errors;
        for index in 0..4 {
            self.successes.boxes[index] |= other.successes.boxes[index];
            self.successes.longest_line[index] =
                self.successes.longest_line[index].max(other.successes.longest_line[index]);
            self.sample[index] = [0, 1].map(|count| self.sample[index][count] + other.sample[index][count]);
        }
    }
}

/// Whether the player who moved last has so many in a row.
pub fn has_line_of(board: &Board, length: u8) -> bool {
    let held = board.held(board.turn().other());
    held.count_ones() >= length.into() && board.rules().lines_of(length).any(|line| line.boxes & !held == 0)
}

pub fn breaks_a_game(behaviour: Behaviour) -> bool {
    !Behaviour::OF_SESSION.contains(&behaviour)
}

impl Occurrence {
    pub fn new(task: usize, trial: &Trial, defect: Defect, at: usize, behaviour: Option<Behaviour>) -> Self {
        let costs_marks = behaviour.is_some() || !matches!(defect, Defect::Logic(_));
        let (answers, step) = (trial.answers.clone(), trial.session.steps[at]);
        let is_tie =
            |step: &Step| if let Step::Over { outcome, .. } = step { Some(*outcome == Outcome::Tie) } else { None };
        let follows_tie = trial.session.steps[..=at].iter().rev().find_map(is_tie) == Some(true);
        Self { task, defect, answers, at, step, behaviour, needs_earlier_game: false, costs_marks, follows_tie }
    }

    pub fn size(&self) -> Option<Size> {
        self.step.board().map(|board| board.size())
    }

    /// The answer that led to it.
    pub fn answer(&self) -> &str {
        self.at.checked_sub(1).and_then(|index| self.answers.iter().nth(index)).unwrap_or_default()
    }
}
