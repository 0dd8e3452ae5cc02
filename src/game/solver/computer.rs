//! The computer as an opponent.

use super::perfect::{self, sensible};
use super::search::Search;
use crate::game::random::Random;
use crate::game::{Board, ResultChecking};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Random,
    Casual,
    Perfect,
}

/// An opponent whose moves depend only on its level, its seed and the positions that it has been shown.
pub struct Computer {
    level: Level,
    random: Random,
}

impl Computer {
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, random: Random::new(seed) }
    }

    /// The computer's move, or `None` if the game is over.
    pub fn choose(&mut self, board: &Board) -> Option<u8> {
        if ResultChecking(board).is_some() {
            return None;
        }
        let choices = match self.level {
            Level::Random => board.free(),
            Level::Casual => sensible(board),
            Level::Perfect => perfect::moves(board, &mut Search::default()),
        };
        self.random.pick(choices)
    }
}
