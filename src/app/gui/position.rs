//! A game as the page draws it, worked out from the dialogue's events.

use serde::Serialize;

use crate::game::dialogue::{Engine, Event, Mode};
use crate::game::{Board, Outcome, Player, ResultChecking, boxes_in};

#[derive(Serialize)]
pub struct Position {
    size: u8,
    /// Both sides' boxes, in the order played.
    moves: Vec<u8>,
    /// Each box's mark, if it has one.
    marks: Vec<Option<char>>,
    /// The mark to move, while the game goes on.
    turn: Option<char>,
    /// The winner's mark or `tie`, once it is over.
    result: Option<String>,
    /// The boxes of each complete line, ascending.
    lines: Vec<Vec<u8>>,
}

/// Follows a session, and knows its latest game.
pub struct GameTracker {
    /// The marks of players 1 and 2.
    marks: [char; 2],
    board: Option<Board>,
    moves: Vec<u8>,
}

impl GameTracker {
    pub fn new(engine: &Engine, mode: Mode) -> Self {
        let marks = match mode {
            Mode::TwoPlayers => Player::BOTH.map(|player| engine.coursework().game.marks[player as usize]),
            // Against the computer the person is X, whatever the coursework says.
            Mode::Solo(options) if options.computer_first => ['O', 'X'],
            Mode::Solo(_) => ['X', 'O'],
        };
        Self { marks, board: None, moves: Vec::new() }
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
        let size = board.size();
        let outcome = ResultChecking(&board);
        let mark = |player: Player| self.marks[player as usize];
        Some(Position {
            size: size.side(),
            moves: self.moves.clone(),
            marks: (0..size.boxes()).map(|at| board.owner(at).map(mark)).collect(),
            turn: outcome.is_none().then(|| mark(board.turn())),
            result: outcome.map(|outcome| match outcome {
                Outcome::Win(winner) => mark(winner).into(),
                Outcome::Tie => "tie".into(),
            }),
            lines: board.winning_lines().map(|line| boxes_in(line.boxes).collect()).collect(),
        })
    }
}
