//! The exact value of a position and of each of its moves.

use super::position::Position;
use super::search::{EVER, Search};
use crate::game::{Board, Outcome, ResultChecking, boxes_in};

/// How the game ends for the player to move, when both sides play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Loss,
    Draw,
    Win,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub value: Value,
    /// Every free box, ascending, and what taking it is worth to the player to move.
    pub moves: Vec<(u8, Value)>,
    /// The positions visited. What this process has solved before makes them fewer.
    pub nodes: u64,
}

impl Solution {
    /// The boxes that keep the value, ascending.
    pub fn best(&self) -> Vec<u8> {
        self.moves.iter().filter(|(_, value)| *value == self.value).map(|&(at, _)| at).collect()
    }
}

/// Values every move, or gives `None` if the game is over. Any number of threads may call it at once.
pub fn solve(board: &Board) -> Option<Solution> {
    let mut search = Search::default();
    let mut value = |next: Board| match ResultChecking(&next) {
        Some(Outcome::Win(_)) => Value::Win,
        Some(Outcome::Tie) => Value::Draw,
        None if search.wins(&Position::new(&next), EVER) => Value::Loss,
        None if search.loses(&Position::new(&next), EVER) => Value::Win,
        None => Value::Draw,
    };
    let moves: Vec<_> = boxes_in(board.free()).filter_map(|at| Some((at, value(board.play(at).ok()?)))).collect();
    let value = moves.iter().map(|&(_, value)| value).max()?;
    Some(Solution { value, moves, nodes: search.nodes })
}
