//! Proves or refutes that the attacker can force a line within so many of its own moves.

use super::geometry::{Boxes, lowest, several};
use super::moves::candidates;
use super::position::Position;
use super::table::{Entry, Turn};
use super::{potential, threats};

/// As many moves as one side can make on the largest board, and so no limit at all.
pub const EVER: u8 = 18;

/// The zone of a win that any opposing mark might spoil.
const ANYWHERE: Boxes = !0;

#[derive(Default)]
pub struct Search {
    /// The positions visited, those of the threat search and those found in the table included.
    pub nodes: u64,
}

impl Search {
    /// Whether the mover can force a line within so many moves.
    pub fn wins(&mut self, position: &Position, within: u8) -> bool {
        // Cut to the moves that are left, all questions without a limit look alike to the table.
        self.attack(position, within.min(position.free().count_ones().div_ceil(2) as u8)).is_some()
    }

    /// Whether the waiter can force a line within so many moves.
    pub fn loses(&mut self, position: &Position, within: u8) -> bool {
        !self.holds(position, within.min(position.free().count_ones() as u8 / 2))
    }

    /// The attacker moves. A win comes with its zone, as in [`threats::win`].
    fn attack(&mut self, position: &Position, within: u8) -> Option<Boxes> {
        self.nodes += 1;
        if position.mover.lacks(1) != 0 {
            return (within > 0).then_some(ANYWHERE);
        }
        // A win in two moves is a fork, which the threat search never misses.
        let by_threats = threats::win(position, within, &mut self.nodes);
        if by_threats.is_some() || within <= 2 {
            return by_threats;
        }
        let wins = match position.threats() {
            0 => !potential::stops_mover(position, within) && self.any_move_wins(position, within),
            blocks => !several(blocks) && !self.holds(&position.play(lowest(blocks)), within - 1),
        };
        wins.then_some(ANYWHERE)
    }

    fn any_move_wins(&mut self, position: &Position, within: u8) -> bool {
        let entry = Entry::find(position, Turn::Attacker);
        if let Some(wins) = entry.wins(within) {
            return wins;
        }
        // If a pass would lose to a run of threats, so does every move outside that run's zone.
        self.nodes += 1;
        let zone = threats::win(&position.pass(), EVER, &mut self.nodes).unwrap_or(ANYWHERE);
        let mut moves = candidates(position, Turn::Attacker, position.free() & zone);
        let wins = moves.any(|at| !self.holds(&position.play(at), within - 1));
        entry.record(within, wins);
        wins
    }

    /// The defender moves.
    fn holds(&mut self, position: &Position, within: u8) -> bool {
        self.nodes += 1;
        if position.mover.lacks(1) != 0 || within == 0 {
            return true;
        }
        match position.threats() {
            0 => potential::stops_waiter(position, within) || self.any_move_holds(position, within),
            blocks => !several(blocks) && self.attack(&position.play(lowest(blocks)), within).is_none(),
        }
    }

    fn any_move_holds(&mut self, position: &Position, within: u8) -> bool {
        let entry = Entry::find(position, Turn::Defender);
        if let Some(wins) = entry.wins(within) {
            return !wins;
        }
        let holds = threats::win(position, EVER, &mut self.nodes).is_some() || self.finds_defence(position, within);
        entry.record(within, !holds);
        holds
    }

    #[inline]
    fn finds_defence(&mut self, position: &Position, within: u8) -> bool {
        // A win against one move also beats every move outside its zone: it would stand even if both were made.
        let mut unrefuted = ANYWHERE;
        for at in candidates(position, Turn::Defender, position.free()) {
            if unrefuted >> at & 1 == 0 {
                continue;
            }
            match self.attack(&position.play(at), within) {
                Some(zone) => unrefuted &= zone,
                None => return true,
            }
        }
        false
    }
}
