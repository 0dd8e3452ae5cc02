//! A position on the board, as a picture and in words. Both use the program's own numbers and marks.

use crate::base::text::{inert, list};
use crate::coursework::diagnose::Notation;
use crate::coursework::suite::{Shape, near_misses};
use crate::game::standard::Coursework;
use crate::game::{Board, Direction, Player, boxes_in};
use crate::marking::description::{Cell, CellState};

pub struct Position {
    pub board: Board,
    /// The set of boxes that the explanation names, with bit 0 for box 0.
    pub named: u64,
}

impl Position {
    /// Whether its picture would show nothing but free boxes.
    pub fn is_blank(&self) -> bool {
        self.named == 0 && self.board.free() == self.board.size().full()
    }

    /// The boxes, row by row.
    pub fn picture(&self, notation: Notation, coursework: &Coursework) -> Vec<Vec<Cell>> {
        let side = self.board.size().side();
        let row = |row: u8| (0..side).map(|column| self.cell(row * side + column, notation, coursework)).collect();
        (0..side).map(row).collect()
    }

    fn cell(&self, at: u8, notation: Notation, coursework: &Coursework) -> Cell {
        let owner = self.board.owner(at);
        let label = match owner {
            Some(player) => inert(mark(player, notation, coursework).to_string()),
            None if notation.has_rows => ".".into(),
            None => notation.name(at, self.board.size().side()),
        };
        let state = if self.named & (1 << at) != 0 {
            CellState::Named
        } else if owner.is_some() {
            CellState::Taken
        } else {
            CellState::Free
        };
        Cell { label, state }
    }
}

fn mark(player: Player, notation: Notation, coursework: &Coursework) -> char {
    let marks: &[char] = match &notation.marks {
        // One letter for both players would not show whose each box is.
        Some(marks) if marks[0] != marks[1] => marks,
        _ => &coursework.game.marks,
    };
    match player {
        Player::One => marks[0],
        Player::Two => marks[1],
    }
}

/// For example, "Player 1 has 0, 1 and 2 in a row". Of several lines, it names those in the first one's direction.
pub fn winning_line(board: &Board, notation: Notation) -> String {
    let Some(first) = board.winning_lines().next() else { return String::new() };
    let alike = board.winning_lines().filter(|line| line.direction == first.direction);
    let boxes = alike.fold(0, |boxes, line| boxes | line.boxes);
    let line = match first.direction {
        Direction::Row => "row",
        Direction::Column => "column",
        Direction::Diagonal | Direction::AntiDiagonal => "diagonal",
    };
    format!("{} in a {line}", last_player_has(board, boxes, notation))
}

/// Why the player who moved last has not won, such as "Player 1 has 2, 3 and 4, which are not a line".
pub fn no_line(board: &Board, notation: Notation) -> String {
    if board.free() == 0 {
        return "The board is full and nobody has a line".into();
    }
    let held = board.held(board.turn().other());
    let length = u32::from(board.rules().win_length());
    let near_miss = near_misses(board.rules()).into_iter().find(|miss| miss.boxes == held);
    let why = match near_miss.map(|miss| miss.shape) {
        Some(Shape::Wrap) => "which go over the edge of the board".into(),
        Some(_) if held.count_ones() == length => "with a gap between them".into(),
        None if held.count_ones() == 1 => "and no other box".into(),
        _ if held.count_ones() < length => format!("but needs {length} to win"),
        _ => "which are not a line".into(),
    };
    format!("{}, {why}", last_player_has(board, held, notation))
}

fn last_player_has(board: &Board, boxes: u64, notation: Notation) -> String {
    let names = boxes_in(boxes).map(|at| notation.name(at, board.size().side()));
    format!("Player {} has {}", board.turn().other().number(), list(names))
}
