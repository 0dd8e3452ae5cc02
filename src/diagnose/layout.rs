//! Where a program draws each box, learnt from what changes when a box is taken.

use super::blocks::{blocks, lines};
use crate::game::{Board, Player, Size};
use crate::text::without_escapes;

/// How many moves [`progress`] looks at.
pub const PROBE_MOVES: usize = 5;

/// What a line is counted in. Tokens suit boards whose numbers push the columns; columns suit those with blank boxes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Token,
    Column,
}

/// A character, or a number above all characters.
type Cell = u32;

const SPACE: Cell = b' ' as Cell;
const NUMBERS: Cell = char::MAX as Cell + 1;

fn cells(line: &[u8], unit: Unit) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(line.len());
    let mut in_number = false;
    let mut push = |cell: Cell| {
        let digit = cell.checked_sub(b'0'.into()).filter(|&digit| digit < 10 && unit == Unit::Token);
        match (digit, cells.last_mut()) {
            (Some(digit), Some(last)) if in_number => *last = NUMBERS + ((*last - NUMBERS) * 10 + digit) % 1000,
            (Some(digit), _) => cells.push(NUMBERS + digit),
            _ if cell <= SPACE && unit == Unit::Token => {}
            _ => cells.push(cell.max(SPACE)),
        }
        in_number = digit.is_some();
    };
    match str::from_utf8(line) {
        Ok(text) => text.chars().for_each(|c| push(c.into())),
        Err(_) => line.iter().for_each(|&byte| push(byte.into())),
    }
    cells
}

/// A screen's blocks, line by line.
struct Drawn(Vec<Vec<Vec<Cell>>>);

/// The one cell in which two screens differ: its block, line and place in the line, and what it becomes.
#[derive(Clone, Copy)]
struct Mark {
    block: usize,
    place: [isize; 2],
    cell: Cell,
}

impl Drawn {
    fn of(reply: &[u8], unit: Unit) -> Self {
        let reply = without_escapes(reply);
        Self(
            blocks(&reply)
                .into_iter()
                .map(|block| lines(&reply[block]).map(|line| cells(line, unit)).collect())
                .collect(),
        )
    }

    /// Screens are laid together at their ends, since a first one may have more above it.
    fn mark_in(&self, next: &Self, unit: Unit) -> Option<Mark> {
        let mut marks = Vec::new();
        for (old, (block, new)) in self.0.iter().rev().zip(next.0.iter().enumerate().rev()) {
            for (old, (line, new)) in old.iter().rev().zip(new.iter().enumerate().rev()) {
                if unit == Unit::Token && old.len() != new.len() {
                    return None;
                }
                let cell = |cells: &[Cell], at: usize| cells.get(at).copied().unwrap_or(SPACE);
                let changed = (0..old.len().max(new.len())).filter(|&at| cell(old, at) != cell(new, at));
                marks.extend(changed.map(|at| Mark {
                    block,
                    place: [line as isize, at as isize],
                    cell: cell(new, at),
                }));
            }
        }
        marks.pop().filter(|_| marks.is_empty())
    }
}

/// For how many moves the board gains one mark, out of [`PROBE_MOVES`]. `replies` starts with a game's first screen.
pub fn progress(replies: &[&[u8]]) -> usize {
    let count = |unit| {
        let screens = replies.iter().map(|reply| Drawn::of(reply, unit)).enumerate();
        let screens: Vec<_> = screens.filter(|(_, screen)| !screen.0.is_empty()).collect();
        let marks: Vec<_> = screens.windows(2).filter_map(|pair| pair[0].1.mark_in(&pair[1].1, unit)).collect();
        let Some((moves, first)) = screens.first() else { return 0 };
        // A mark on the first board is right if that board follows a move, and otherwise shows an answer taken for one.
        let is_letter = |mark: &&Mark| char::from_u32(mark.cell).is_some_and(char::is_alphabetic);
        let rows = marks.iter().map(|mark| mark.place[0] as usize);
        let rows = rows.clone().min().unwrap_or(0)..=rows.max().unwrap_or(0);
        let is_on_first = |mark: &Mark| {
            let block = first.0.last().and_then(|block| block.get(rows.clone()));
            block.into_iter().flatten().any(|line| line.contains(&mark.cell))
        };
        let is_marked = marks.iter().filter(is_letter).any(is_on_first);
        match (is_marked, moves) {
            (false, _) => marks.len(),
            (true, 0) => marks.len().saturating_sub(1),
            (true, _) => marks.len() + 1,
        }
    };
    count(Unit::Token).max(count(Unit::Column))
}

pub struct Layout {
    unit: Unit,
    /// Which of a screen's blocks is the board, counted from the first and from the last.
    block: [usize; 2],
    height: usize,
    /// Each box's line and place in it, and what it shows while it is free.
    boxes: Vec<([usize; 2], Cell)>,
    marks: [Cell; 2],
}

impl Layout {
    /// `screens` follow the first four moves of `probes::square`.
    pub fn learn(screens: &[&[u8]], size: Size) -> Option<Self> {
        [Unit::Token, Unit::Column].into_iter().find_map(|unit| {
            let screens: Vec<_> = screens.get(..4)?.iter().map(|screen| Drawn::of(screen, unit)).collect();
            let mark = |index: usize| screens[index].mark_in(&screens[index + 1], unit);
            let (above, left, corner) = (mark(0)?, mark(1)?, mark(2)?);
            let [down, right] = [above, left].map(|from| [0, 1].map(|axis| corner.place[axis] - from.place[axis]));
            // Rows may also run down the screen, as where a program asks for the column first.
            let is_square =
                |one: [isize; 2], other: [isize; 2]| one[0] == 0 && one[1] != 0 && other[1] == 0 && other[0] != 0;
            if !is_square(right, down) && !is_square(down, right) {
                return None;
            }
            let first = screens[0].0.get(corner.block)?;
            let place = |at: u8| {
                let (row, column) = (isize::from(at / size.side()) - 1, isize::from(at % size.side()) - 2);
                let [line, place] =
                    [0, 1].map(|axis| usize::try_from(corner.place[axis] + row * down[axis] + column * right[axis]));
                let (line, place) = (line.ok()?, place.ok()?);
                let free = first.get(line)?.get(place).copied().or((unit == Unit::Column).then_some(SPACE))?;
                // Box 1 is taken on that screen.
                Some(([line, place], if at == 1 { SPACE } else { free }))
            };
            Some(Self {
                unit,
                block: [corner.block, screens[0].0.len() - 1 - corner.block],
                height: first.len(),
                boxes: (0..size.boxes()).map(place).collect::<Option<_>>()?,
                marks: [left.cell, above.cell],
            })
        })
    }

    pub fn marks(&self) -> [Option<char>; 2] {
        self.marks.map(char::from_u32)
    }

    /// The boxes that each player is shown to hold, on the first or the last screen that `blocks` hold.
    /// A box whose label looks like a mark, as box 31 of `'0' + box` does, is taken to be as on `expected`.
    pub fn read(&self, blocks: &[&[u8]], last: bool, expected: &Board) -> Option<[u64; 2]> {
        let index = if last { blocks.len().checked_sub(self.block[1] + 1)? } else { self.block[0] };
        let lines: Vec<_> = lines(blocks.get(index)?).collect();
        let read_from = |top: usize| {
            let (mut held, mut known, mut row) = ([0; 2], 0, (usize::MAX, Vec::new()));
            for (at, &([line, place], free)) in (0..).zip(&self.boxes) {
                if row.0 != line {
                    row = (line, cells(lines[top + line], self.unit));
                }
                let cell = row.1.get(place).copied().unwrap_or(SPACE);
                let owner = match self.marks.iter().position(|&mark| mark == cell) {
                    _ if self.marks.contains(&free) => expected.owner(at),
                    owner => owner.map(|owner| Player::BOTH[owner]),
                };
                owner.into_iter().for_each(|owner| held[owner as usize] |= 1 << at);
                known += usize::from(owner.is_some()) * 2 + usize::from(cell == free);
            }
            (known, held)
        };
        // A rule above or below the board makes its block taller.
        (0..=lines.len().checked_sub(self.height)?.min(8))
            .rev()
            .map(read_from)
            .max_by_key(|(known, _)| *known)
            .map(|(_, held)| held)
    }
}
