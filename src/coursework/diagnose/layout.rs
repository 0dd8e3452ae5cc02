//! Where a program draws each box, learnt from how its reply changes with the box that is taken first.
//!
//! Three games start on box 1, on the box to its right and on the box below it. On 3x3 their replies may be:
//!
//! ```text
//! 0 | O | 2      0 | 1 | O      0 | 1 | 2
//! 3 | 4 | 5      3 | 4 | 5      3 | O | 5
//! 6 | 7 | 8      6 | 7 | 8      6 | 7 | 8
//! ```
//!
//! The three places of the mark give the step to the right and the step down, and those give the place of every box.
//!
//! A *cell* here is not a box. It is one column of a line, or one token, as the [`Unit`] says. Both units are tried.

use std::cmp::Reverse;
use std::ops::Range;

use super::blocks::{is_worded, lines};
use super::cells::{Cell, CellLines, NewCell, Place, SPACE, UNITS, Unit, cells, filled_lines, is_number, new_cells};
use super::words::words;
use crate::base::text::without_escapes;
use crate::game::{Board, Player, Size};

/// This stands for a mark that has not been seen.
const UNSEEN: Cell = Cell::MAX;

/// How a program draws the board of one size. Its lines are always counted without the blank ones.
pub struct Layout {
    unit: Unit,
    rows: Vec<Row>,
    /// The place of each box, by its number.
    boxes: Vec<BoxPlace>,
    /// The mark of each player.
    marks: [Cell; 2],
    /// A look-alike is something else that reads as a board, such as a key to the numbers.
    look_alikes_above: usize,
    look_alikes_below: usize,
    /// How many lines an ordinary screen has.
    usual_height: usize,
    /// Which of those lines is the board's first row.
    usual_top: usize,
}

/// A line of the empty board that holds boxes.
struct Row {
    /// How many lines it lies under the first row.
    depth: usize,
    /// Its cells, up to just past the last box.
    cells: Vec<Cell>,
}

#[derive(Clone, Copy)]
struct BoxPlace {
    /// The index in [`Layout::rows`].
    row: usize,
    /// The index among that row's cells.
    index: usize,
}

/// A board in a reply.
pub struct Drawn {
    /// The bytes from the start of its first line of boxes to the end of its last.
    pub rows: Range<usize>,
    /// What it shows in each box.
    boxes: Vec<Cell>,
}

/// Some lines of a reply that read as a board.
struct Candidate {
    drawn: Drawn,
    /// The higher this is, the more the lines look like the board.
    fit: usize,
}

/// What speaks against a layout, the gravest first. The layout with the least is chosen.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    lacks_second_mark: bool,
    /// Brackets round the last move also pass for a mark, but they are the same for both players.
    has_equal_marks: bool,
}

/// A guess at where the boxes are: the place of box 1, and the steps to its neighbours on the board.
#[derive(Clone, Copy)]
struct Lattice {
    box_1: Place,
    right: Place,
    down: Place,
}

impl Lattice {
    /// Whether one step stays in its line and the other in its column. Either may be which, since a program that asks
    /// for the column first seems to draw its rows down the screen.
    fn is_upright(self) -> bool {
        (self.right.line == 0 && self.down.index == 0) || (self.down.line == 0 && self.right.index == 0)
    }

    /// How many cells it is from one box to the next in a line, if the lattice is upright.
    fn box_width(self) -> isize {
        (self.right.index + self.down.index).abs()
    }

    /// How many lines it is from one line of boxes to the next, if the lattice is upright.
    fn box_height(self) -> usize {
        (self.right.line + self.down.line).unsigned_abs()
    }

    fn place_of(self, number: u8, size: Size) -> Place {
        let steps_down = isize::from(number / size.side());
        let steps_right = isize::from(number % size.side()) - 1;
        Place {
            line: self.box_1.line + steps_down * self.down.line + steps_right * self.right.line,
            index: self.box_1.index + steps_down * self.down.index + steps_right * self.right.index,
        }
    }

    fn is_in_box_1(self, place: Place) -> bool {
        place.line == self.box_1.line && 2 * (place.index - self.box_1.index).abs() <= self.box_width()
    }
}

/// Every lattice that fits three screens, on which box 1, the box to its right and the box below it are taken.
fn lattices(on_box_1: &CellLines, on_right: &CellLines, on_below: &CellLines) -> Vec<Lattice> {
    let right_marks = new_cells(&[on_right], &[on_box_1, on_below]);
    let below_marks = new_cells(&[on_below], &[on_box_1, on_right]);
    let mut lattices = Vec::new();
    for mark in new_cells(&[on_box_1], &[on_right, on_below]) {
        let is_same_mark = |other: &&NewCell| other.cell == mark.cell;
        let box_1 = mark.place;
        for right in right_marks.iter().filter(is_same_mark) {
            for below in below_marks.iter().filter(is_same_mark) {
                lattices.push(Lattice { box_1, right: box_1.step_to(right.place), down: box_1.step_to(below.place) });
            }
        }
    }
    lattices
}

impl Layout {
    /// `firsts` are the replies to the first moves of `probes::openings`, and `second` follows the first of them.
    pub fn learn(firsts: [&[u8]; 3], second: &[u8], size: Size) -> Option<Self> {
        UNITS.into_iter().find_map(|unit| Self::learn_in(unit, firsts, second, size))
    }

    fn learn_in(unit: Unit, firsts: [&[u8]; 3], second: &[u8], size: Size) -> Option<Self> {
        let [on_box_1, on_right, on_below] = firsts.map(|reply| CellLines::of(reply, unit));
        let on_right = on_right.with_lines_aligned_to(&on_box_1)?;
        let on_below = on_below.with_lines_aligned_to(&on_box_1)?;
        let mut layouts = Vec::new();
        for lattice in lattices(&on_box_1, &on_right, &on_below) {
            if let Some(mut layout) = Self::on_lattice(lattice, &on_box_1, &on_right, size) {
                layout.count_look_alikes(firsts[0]);
                layout.learn_second_mark(second);
                layouts.push(layout);
            }
        }
        layouts.into_iter().min_by_key(Self::flaws)
    }

    /// The layout that a lattice gives, unless the screens show it to be wrong. Box 1 is the only box with a mark on
    /// `taken`, and has none on `free`, so the two together show the empty board.
    fn on_lattice(lattice: Lattice, taken: &CellLines, free: &CellLines, size: Size) -> Option<Self> {
        if !lattice.is_upright() {
            return None;
        }
        let unit = taken.unit();
        let places: Vec<_> = (0..size.boxes()).map(|number| lattice.place_of(number, size)).collect();
        let top = places.iter().map(|place| place.line).min()?;
        let bottom = places.iter().map(|place| place.line).max()?;
        let leftmost = places.iter().map(|place| place.index).min()?;
        let rightmost = places.iter().map(|place| place.index).max()?;

        let empty_cell = |place: Place| if lattice.is_in_box_1(place) { free.cell(place) } else { taken.cell(place) };
        // A divider is a sign such as `|` just before a box. All the boxes of a column must have the same one, or none.
        let divider = |line: isize, index: isize| {
            let cell = empty_cell(Place { line, index: index - 1 });
            if is_number(cell) || cell == SPACE { None } else { Some(cell) }
        };
        for &place in &places {
            let lines_up = place.index == leftmost
                || lattice.box_width() == 1
                || divider(place.line, place.index) == divider(top, place.index);
            if !is_on_screen(place, taken) || !lines_up {
                return None;
            }
        }

        let row = |line: isize| Row {
            depth: (line - top) as usize,
            cells: (0..=rightmost + 1).map(|index| empty_cell(Place { line, index })).collect(),
        };
        let box_place = |place: &Place| BoxPlace {
            row: (place.line - top) as usize / lattice.box_height(),
            index: place.index as usize,
        };
        Some(Self {
            unit,
            rows: (top..=bottom).step_by(lattice.box_height()).map(row).collect(),
            boxes: places.iter().map(box_place).collect(),
            marks: [taken.cell(lattice.box_1), UNSEEN],
            look_alikes_above: 0,
            look_alikes_below: 0,
            usual_height: taken.height(),
            usual_top: top as usize,
        })
    }

    /// `reply` is the one whose board the layout was learnt from.
    fn count_look_alikes(&mut self, reply: &[u8]) {
        let reply = without_escapes(reply);
        let filled = filled_lines(&reply);
        let boards = self.all_boards(&reply, &filled);
        let real_start = filled[self.usual_top].start;
        self.look_alikes_above = boards.iter().filter(|board| board.rows.end <= real_start).count();
        self.look_alikes_below = boards.iter().filter(|board| board.rows.start > real_start).count();
    }

    /// `reply` follows the second player's move, which takes box 2.
    fn learn_second_mark(&mut self, reply: &[u8]) {
        if let Some(drawn) = self.last_board(&without_escapes(reply))
            && drawn.boxes[2] != self.label(2)
        {
            self.marks[1] = drawn.boxes[2];
        }
    }

    fn flaws(&self) -> Flaws {
        Flaws { lacks_second_mark: self.marks[1] == UNSEEN, has_equal_marks: self.marks[0] == self.marks[1] }
    }

    pub fn marks(&self) -> [Option<char>; 2] {
        self.marks.map(char::from_u32)
    }

    /// Whether box 1 lies under box 0, and not beside it.
    pub fn is_transposed(&self) -> bool {
        self.boxes[0].row != self.boxes[1].row
    }

    /// What a box shows while it is free.
    fn label(&self, number: usize) -> Cell {
        let BoxPlace { row, index } = self.boxes[number];
        self.rows[row].cells[index]
    }

    /// The board on the first screen of a reply that has no escape sequences.
    pub fn first_board(&self, reply: &[u8]) -> Option<Drawn> {
        // This skips the look-alikes above the real board, but never goes past the last board that is found.
        self.choose_board(reply, |last_index| last_index.min(self.look_alikes_above))
    }

    /// The board on the last screen of a reply that has no escape sequences.
    pub fn last_board(&self, reply: &[u8]) -> Option<Drawn> {
        self.choose_board(reply, |last_index| last_index.saturating_sub(self.look_alikes_below))
    }

    /// `choose` is given the index of the last board that is found, and returns the index of the one that is wanted.
    fn choose_board(&self, reply: &[u8], choose: impl Fn(usize) -> usize) -> Option<Drawn> {
        let filled = filled_lines(reply);
        // Most replies have the board where it was learnt, and a search of each would be slow.
        if filled.len() == self.usual_height
            && let Some(usual) = self.candidate_at(reply, &filled, self.usual_top)
            && self.shows_only_labels_and_marks(&usual.drawn)
        {
            return Some(usual.drawn);
        }
        let mut boards = self.all_boards(reply, &filled);
        let last = boards.len().checked_sub(1)?;
        Some(boards.swap_remove(choose(last)))
    }

    /// A blank box does not count as a label, since a line that is too short would show the same.
    fn shows_only_labels_and_marks(&self, drawn: &Drawn) -> bool {
        let mut boxes = drawn.boxes.iter().enumerate();
        boxes.all(|(number, &cell)| self.marks.contains(&cell) || (cell == self.label(number) && cell != SPACE))
    }

    /// Every board in a reply, in order. Of two that overlap, the one that fits better is kept.
    fn all_boards(&self, reply: &[u8], filled: &[Range<usize>]) -> Vec<Drawn> {
        let mut candidates: Vec<_> =
            (0..filled.len()).filter_map(|top| self.candidate_at(reply, filled, top)).collect();
        candidates.sort_by_key(|candidate| Reverse(candidate.fit));
        let mut boards = Vec::<Drawn>::new();
        for Candidate { drawn, .. } in candidates {
            if boards.iter().all(|kept| kept.rows.end <= drawn.rows.start || drawn.rows.end <= kept.rows.start) {
                boards.push(drawn);
            }
        }
        boards.sort_by_key(|drawn| drawn.rows.start);
        boards
    }

    /// The board whose first row is the line `filled[top]`. Most of its cells must be marks, or as on the empty board.
    fn candidate_at(&self, reply: &[u8], filled: &[Range<usize>], top: usize) -> Option<Candidate> {
        let last_line = filled.get(top + self.rows[self.rows.len() - 1].depth)?;
        let shown_rows: Vec<_> =
            self.rows.iter().map(|row| cells(&reply[filled[top + row.depth].clone()], self.unit)).collect();
        let (mut compared, mut fitting) = (0, 0);
        for (empty_row, shown_row) in self.rows.iter().zip(&shown_rows) {
            for (index, &wanted) in empty_row.cells.iter().enumerate().filter(|(_, cell)| **cell != SPACE) {
                compared += 1;
                if shown_row.get(index).is_some_and(|&cell| cell == wanted || self.marks.contains(&cell)) {
                    fitting += 1;
                }
            }
        }
        if fitting * 2 <= compared {
            return None;
        }
        let shown_in = |place: &BoxPlace| shown_rows[place.row].get(place.index).copied().unwrap_or(SPACE);
        let boxes: Vec<_> = self.boxes.iter().map(shown_in).collect();
        let marked = boxes.iter().filter(|cell| self.marks.contains(cell)).count();
        Some(Candidate { drawn: Drawn { rows: filled[top].start..last_line.end, boxes }, fit: fitting + marked })
    }

    /// The boxes that each player is shown to hold, with one bit for each box.
    pub fn held(&self, drawn: &Drawn, expected: &Board) -> [u64; 2] {
        let mut held = [0; 2];
        for (number, cell) in (0u8..).zip(&drawn.boxes) {
            // A label may look like a mark: `'0' + box` shows box 31 as `O`. Such a box gets the benefit of the doubt.
            let owner = if self.marks.contains(&self.label(number.into())) {
                expected.owner(number)
            } else {
                self.marks.iter().position(|mark| mark == cell).map(|player| Player::BOTH[player])
            };
            if let Some(owner) = owner {
                held[owner as usize] |= 1 << number;
            }
        }
        held
    }
}

fn is_on_screen(place: Place, screen: &CellLines) -> bool {
    let Ok(index) = usize::try_from(place.index) else { return false };
    let line = screen.line(place.line);
    match screen.unit() {
        Unit::Token => index < line.len(),
        // A line may end before its last boxes if those are blank.
        Unit::Column => !line.is_empty(),
    }
}

impl Drawn {
    /// The board's rows, and the lines of its frame that touch them above and below.
    pub fn with_frame(&self, reply: &[u8]) -> Range<usize> {
        let is_frame = |line: &&[u8]| is_frame_of(&reply[self.rows.clone()], line);
        let lines_above: Vec<_> = lines(&reply[..self.rows.start]).collect();
        let above: usize = lines_above.into_iter().rev().take_while(is_frame).map(<[u8]>::len).sum();
        let below: usize = lines(&reply[self.rows.end..]).take_while(is_frame).map(<[u8]>::len).sum();
        self.rows.start - above..self.rows.end + below
    }
}

/// A line of the frame has no words, or else starts with the same word as a line among the board's `rows`.
fn is_frame_of(rows: &[u8], line: &[u8]) -> bool {
    if !line.ends_with(b"\n") || line.trim_ascii().is_empty() {
        return false;
    }
    let first_word = |line: &[u8]| words(line).first().copied();
    !is_worded(line) || lines(rows).any(|inner| is_worded(inner) && first_word(inner) == first_word(line))
}
