//! What a program's runs did right. That earns its points, and sets the extent of what it did wrong.

use std::collections::BTreeSet;

use crate::coursework::diagnose::shown_by;
use crate::coursework::suite::{Case, Step};
use crate::game::standard::Behaviour;
use crate::game::{Board, Outcome, Player, Size};

/// A behaviour on one size. A behaviour of the session has no size, since it may be shown on any.
pub type Ability = (Option<Size>, Behaviour);

pub fn ability(size: Size, behaviour: Behaviour) -> Ability {
    if Behaviour::OF_SESSION.contains(&behaviour) { (None, behaviour) } else { (Some(size), behaviour) }
}

/// A set of abilities, which holds a bit for each behaviour on each size.
#[derive(Clone, Copy, Default)]
pub struct Abilities([u32; 4]);

impl Abilities {
    /// An ability without a size is there if any size has it.
    pub fn has(self, (size, behaviour): Ability) -> bool {
        let is_on = |size: Size| self.0[size.index()] & bit(behaviour) != 0;
        match size {
            Some(size) => is_on(size),
            None => Size::ALL.into_iter().any(is_on),
        }
    }

    pub fn insert(&mut self, size: Size, behaviour: Behaviour) {
        self.0[size.index()] |= bit(behaviour);
    }

    pub fn remove(&mut self, size: Size, behaviour: Behaviour) {
        self.0[size.index()] &= !bit(behaviour);
    }

    fn merge(&mut self, other: Self) {
        for (bits, more) in self.0.iter_mut().zip(other.0) {
            *bits |= more;
        }
    }
}

fn bit(behaviour: Behaviour) -> u32 {
    1 << behaviour as u32
}

#[derive(Default)]
pub struct Successes {
    /// The abilities that any case shows.
    pub shown: Abilities,
    /// The abilities that a case which earns points shows.
    pub earned: Abilities,
    /// The boxes of each line that won alone, and for whom.
    pub lines: BTreeSet<(Size, u64, Player)>,
    /// For each size, the boxes that were taken.
    pub boxes: [u64; 4],
    /// For each size, the length of the longest line that a game rightly went on past.
    pub longest_line: [u8; 4],
}

impl Successes {
    /// Counts a step that the program got right.
    pub fn add(&mut self, case: &Case, step: Step) {
        let size = case.size;
        for behaviour in shown_by(step) {
            self.shown.insert(size, behaviour);
            if case.earns() {
                self.earned.insert(size, behaviour);
            }
        }
        match step {
            Step::Turn { board, at } => {
                self.boxes[size.index()] |= 1 << at;
                let longer = self.longest_line[size.index()] + 1;
                if longer < board.rules().win_length() && has_line_of(&board, longer) {
                    self.longest_line[size.index()] = longer;
                }
            }
            Step::Over { board, outcome: Outcome::Win(winner), .. } if board.winning_lines().count() == 1 => {
                self.lines.extend(board.winning_lines().map(|line| (size, line.boxes, winner)));
            }
            _ => {}
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.shown.merge(other.shown);
        self.earned.merge(other.earned);
        self.lines.extend(other.lines);
        for index in Size::ALL.map(|size| size.index()) {
            self.boxes[index] |= other.boxes[index];
            self.longest_line[index] = self.longest_line[index].max(other.longest_line[index]);
        }
    }
}

/// Whether the player who moved last has so many in a row.
pub fn has_line_of(board: &Board, length: u8) -> bool {
    let held = board.held(board.turn().other());
    held.count_ones() >= length.into() && board.rules().lines_of(length).any(|line| line.boxes & !held == 0)
}
