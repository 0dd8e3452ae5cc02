//! A reply as lines of cells, so that two replies can be compared place by place.

use std::ops::Range;

use super::blocks::lines;
use crate::base::text::without_escapes;

/// Only the last so many lines of a reply are compared.
const MOST_LINES: usize = 120;

/// A mark changes at most so many cells of its line, as `[O]` does.
const WIDEST_MARK: usize = 3;

/// What one cell of a line stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// A whole number, or any other character but a blank, so ` 9 | 10` has three cells. This suits boards whose
    /// numbers push the columns aside.
    Token,
    /// A column of the console. This suits boards whose free boxes are blank.
    Column,
}

pub const UNITS: [Unit; 2] = [Unit::Token, Unit::Column];

/// A character's code, or a number that has [`FIRST_NUMBER`] added to set it above all characters.
pub type Cell = u32;

pub const SPACE: Cell = b' ' as Cell;
const FIRST_NUMBER: Cell = char::MAX as Cell + 1;

/// Where a cell is, or the step from one cell to another.
#[derive(Clone, Copy)]
pub struct Place {
    pub line: isize,
    /// How many cells of the line come before it.
    pub index: isize,
}

impl Place {
    pub fn step_to(self, other: Self) -> Self {
        Self { line: other.line - self.line, index: other.index - self.index }
    }
}

/// A cell that some screens have and others lack. It is most likely a player's mark.
#[derive(Clone, Copy)]
pub struct NewCell {
    pub place: Place,
    pub cell: Cell,
}

pub fn cells(line: &[u8], unit: Unit) -> Vec<Cell> {
    match str::from_utf8(line) {
        Ok(text) => cells_of(text.chars().map(Cell::from), line.len(), unit),
        Err(_) => cells_of(line.iter().copied().map(Cell::from), line.len(), unit),
    }
}

fn cells_of(characters: impl Iterator<Item = Cell>, capacity: usize, unit: Unit) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(capacity);
    match unit {
        Unit::Token => push_tokens(&mut cells, characters),
        Unit::Column => push_columns(&mut cells, characters),
    }
    cells
}

fn push_tokens(cells: &mut Vec<Cell>, characters: impl Iterator<Item = Cell>) {
    let mut in_number = false;
    for character in characters {
        let digit = character.checked_sub(b'0'.into()).filter(|&digit| digit < 10);
        if let Some(digit) = digit {
            match cells.last_mut() {
                Some(number) if in_number => *number = FIRST_NUMBER + ((*number - FIRST_NUMBER) * 10 + digit) % 1000,
                _ => cells.push(FIRST_NUMBER + digit),
            }
        } else if !is_blank(character) {
            cells.push(character);
        }
        in_number = digit.is_some();
    }
}

fn push_columns(cells: &mut Vec<Cell>, characters: impl Iterator<Item = Cell>) {
    for character in characters {
        if character == Cell::from(b'\t') {
            cells.resize(cells.len() / 8 * 8 + 8, SPACE);
        } else if is_blank(character) {
            cells.push(SPACE);
        } else {
            cells.push(character);
        }
    }
}

/// The other control characters are not blank, since Windows shows them as small pictures.
fn is_blank(character: Cell) -> bool {
    matches!(character, 0 | 7..=13 | SPACE)
}

pub fn is_number(cell: Cell) -> bool {
    cell >= FIRST_NUMBER || char::from_u32(cell).is_some_and(|character| character.is_ascii_digit())
}

/// The byte ranges of the lines that are not blank.
pub fn filled_lines(reply: &[u8]) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut start = 0;
    for line in lines(reply) {
        let end = start + line.len();
        if !line.trim_ascii().is_empty() {
            ranges.push(start..end);
        }
        start = end;
    }
    ranges.split_off(ranges.len().saturating_sub(MOST_LINES))
}

/// The screen of one reply: its lines that are not blank, as cells.
#[derive(Clone)]
pub struct CellLines {
    lines: Vec<Vec<Cell>>,
    unit: Unit,
    /// The number of the first line. It is 0 until the screen is laid on another.
    top: isize,
}

impl CellLines {
    pub fn of(reply: &[u8], unit: Unit) -> Self {
        let reply = without_escapes(reply);
        let lines = filled_lines(&reply).into_iter().map(|line| cells(&reply[line], unit)).collect();
        Self { lines, unit, top: 0 }
    }

    pub fn unit(&self) -> Unit {
        self.unit
    }

    pub fn height(&self) -> usize {
        self.lines.len()
    }

    /// The number of the line after the last.
    fn end(&self) -> isize {
        self.top + self.height() as isize
    }

    /// A line outside the screen is empty.
    pub fn line(&self, number: isize) -> &[Cell] {
        let line = usize::try_from(number - self.top).ok().and_then(|index| self.lines.get(index));
        line.map_or(&[], Vec::as_slice)
    }

    /// A place outside the screen holds a space.
    pub fn cell(&self, place: Place) -> Cell {
        self.line(place.line).get(place.index as usize).copied().unwrap_or(SPACE)
    }

    /// This screen, moved up or down to where it has the most lines in common with `other`. The result is `None` if
    /// the two have no line in common, or if one is too short to hold a board.
    pub fn with_lines_aligned_to(&self, other: &Self) -> Option<Self> {
        let height = self.height() as isize;
        let common_lines =
            |top: isize| (top..).zip(&self.lines).filter(|(number, line)| other.line(*number) == *line).count();
        // Rows of blank boxes match wherever they lie, and a first screen may have more above its board. So among
        // equal fits, the best is the one that brings the two last lines closest.
        let between_ends = |top: isize| (top + height - other.end()).abs();
        let top = (other.top - height..other.end()).max_by_key(|&top| (common_lines(top), -between_ends(top)))?;
        if self.height().min(other.height()) < 3 || common_lines(top) == 0 {
            return None;
        }
        Some(Self { top, ..self.clone() })
    }
}

/// The cells that all the screens `with` have at some place, while all the screens `without` agree on another cell
/// there. A prompt, an echo or a counter gives none, since it goes on changing. Nor does a line in which more differs
/// than one mark could change.
pub fn new_cells(with: &[&CellLines], without: &[&CellLines]) -> Vec<NewCell> {
    let (Some(marked), Some(unmarked)) = (with.first(), without.last()) else { return Vec::new() };
    let mut found = Vec::new();
    for line in marked.top..marked.end() {
        let (marked_length, unmarked_length) = (marked.line(line).len(), unmarked.line(line).len());
        let is_comparable = marked_length > 0
            && unmarked_length > 0
            && (marked.unit == Unit::Column || marked_length == unmarked_length);
        if !is_comparable {
            continue;
        }
        let mut in_line = Vec::new();
        for index in 0..marked_length.max(unmarked_length) as isize {
            let place = Place { line, index };
            let cell = marked.cell(place);
            if cell != unmarked.cell(place) && agree_at(with, place) && agree_at(without, place) {
                in_line.push(NewCell { place, cell });
            }
        }
        if in_line.len() <= WIDEST_MARK {
            found.extend(in_line);
        }
    }
    found
}

fn agree_at(screens: &[&CellLines], place: Place) -> bool {
    screens.iter().all(|screen| screen.cell(place) == screens[0].cell(place))
}
