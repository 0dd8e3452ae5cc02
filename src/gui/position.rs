//! A game as the page draws it, worked out from the dialogue's events.

use serde::Serialize;

use crate::dialogue::{Event, Mode};
use crate::game::{Board, Outcome, Player, ResultChecking, boxes_in};

#[derive(Serialize)]
pub struct Position {
    size: u8,
    /// Both sides' boxes, in the order played.
    moves: Vec<u8>,
    /// Each box's mark, if it has one.
    marks: Vec<Option<&'static str>>,
    /// The mark to move, while the game goes on.
    turn: Option<&'static str>,
    /// The winner's mark or `tie`, once it is over.
    result: Option<&'static str>,
    /// The boxes of each complete line, ascending.
    lines: Vec<Vec<u8>>,
}

/// Follows a session, and knows its latest game.
pub struct Onlooker {
    /// The marks of players 1 and 2.
    marks: [&'static str; 2],
    board: Option<Board>,
    moves: Vec<u8>,
}

impl Onlooker {
    pub fn new(mode: Mode) -> Self {
        let x_starts = matches!(mode, Mode::Solo(options) if !options.computer_first);
        Self { marks: if x_starts { ["X", "O"] } else { ["O", "X"] }, board: None, moves: Vec::new() }
    }

    pub fn see(&mut self, event: Event) {
        match event {
            Event::Began(_) => self.moves.clear(),
            Event::Played(at) => self.moves.push(at),
            Event::Screen(board) | Event::SoloBoard { board, .. } => self.board = Some(board),
            _ => {}
        }
    }

    /// The board last shown: none until the session has a size.
    pub fn board(&self) -> Option<Board> {
        self.board
    }

    pub fn position(&self) -> Option<Position> {
        let board = self.board?;
        let (size, outcome) = (board.size(), ResultChecking(&board));
        let mark = |player: Player| self.marks[player as usize];
        Some(Position {
            size: size.side(),
            moves: self.moves.clone(),
            marks: (0..size.boxes()).map(|at| board.owner(at).map(mark)).collect(),
            turn: outcome.is_none().then(|| mark(board.turn())),
            result: outcome.map(|outcome| match outcome {
                Outcome::Win(winner) => mark(winner),
                Outcome::Tie => "tie",
            }),
            lines: board.winning_lines().map(|line| boxes_in(line.boxes).collect()).collect(),
        })
    }
}
