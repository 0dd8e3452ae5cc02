//! Where a program draws each box, learnt from how its reply changes with the box that is taken first.

use std::ops::Range;

use super::blocks::{is_worded, lines};
use super::screen::{Cell, Place, SPACE, Screen, UNITS, Unit, cells, filled_lines, is_number};
use super::words::words;
use crate::game::{Board, Player, Size};
use crate::text::without_escapes;

pub struct Layout {
    unit: Unit,
    /// Each line that holds boxes: how far it lies under the first, and its cells up to just past its last box.
    rows: Vec<(usize, Vec<Cell>)>,
    /// Each box's index in `rows`, and its place there.
    boxes: Vec<[usize; 2]>,
    marks: [Cell; 2],
    /// How many look-alikes, such as a key to the numbers, come before the board, and how many after it.
    look_alikes: [usize; 2],
    /// How many lines an ordinary screen has, and which of them is the board's first.
    usual: [usize; 2],
}

/// A board in a reply.
pub struct Drawn {
    /// From the start of its first line of boxes to the end of its last.
    pub rows: Range<usize>,
    boxes: Vec<Cell>,
}

/// A mark that has not been seen.
const UNSEEN: Cell = Cell::MAX;

impl Layout {
    /// `firsts` are the replies to the first moves of `probes::openings`, and `second` follows the first of them.
    pub fn learn(firsts: [&[u8]; 3], second: &[u8], size: Size) -> Option<Self> {
        UNITS.into_iter().find_map(|unit| {
            let [one, two, three] = firsts.map(|reply| Screen::of(reply, unit));
            let (two, three) = (two.laid_on(&one)?, three.laid_on(&one)?);
            let only_in = |own: &Screen, others: [&Screen; 2]| -> Vec<_> {
                Screen::marks(&[own], &others).into_iter().map(|place| (place, own.cell(place))).collect()
            };
            let (rights, belows) = (only_in(&two, [&one, &three]), only_in(&three, [&one, &two]));
            let mut layouts = Vec::new();
            for (place, mark) in only_in(&one, [&two, &three]) {
                let steps = |others: &[(Place, Cell)]| -> Vec<Place> {
                    let alike = others.iter().filter(|other| other.1 == mark);
                    alike.map(|(other, _)| [other[0] - place[0], other[1] - place[1]]).collect()
                };
                for right in steps(&rights) {
                    let new = |down| Self::new(unit, [&one, &two], [place, right, down], size);
                    layouts.extend(
                        steps(&belows).into_iter().filter_map(new).map(|own| own.with_second(firsts[0], second)),
                    );
                }
            }
            // Brackets round the last move are the same for both players.
            layouts.into_iter().min_by_key(|layout| (layout.marks[1] == UNSEEN, layout.marks[0] == layout.marks[1]))
        })
    }

    /// From the place of box 1, which is taken on the first screen and free on the other, and the steps to its neighbours.
    fn new(unit: Unit, [taken, free]: [&Screen; 2], [first, right, down]: [Place; 3], size: Size) -> Option<Self> {
        // Rows may also run down the screen, as where a program asks for the column first.
        let is_square = |across: Place, along: Place| across[0] == 0 && along[1] == 0;
        let place = |at: u8| {
            let (row, column) = (isize::from(at / size.side()), isize::from(at % size.side()) - 1);
            [0, 1].map(|axis| first[axis] + row * down[axis] + column * right[axis])
        };
        let places: Vec<_> = (0..size.boxes()).map(place).collect();
        let [[top, bottom], [left, end]] = [0, 1].map(|axis| {
            let all = || places.iter().map(|place| place[axis]);
            [all().min(), all().max()].map(Option::unwrap_or_default)
        });
        let width = (right[1] + down[1]).abs();
        let is_box_1 = |[line, place]: Place| line == first[0] && 2 * (place - first[1]).abs() <= width;
        let cell = |place| if is_box_1(place) { free.cell(place) } else { taken.cell(place) };
        let before =
            |[line, place]: Place| Some(cell([line, place - 1])).filter(|&cell| !is_number(cell) && cell != SPACE);
        let lines_up =
            |&[line, place]: &Place| place == left || width == 1 || before([line, place]) == before([top, place]);
        let is_drawn = |&[line, place]: &Place| {
            place >= 0 && taken.line(line).len() > if unit == Unit::Token { place as usize } else { 0 }
        };
        if !is_square(right, down) && !is_square(down, right)
            || !places.iter().all(|own| is_drawn(own) && lines_up(own))
        {
            return None;
        }
        let step = (right[0] + down[0]).unsigned_abs();
        let row = |line: isize| ((line - top) as usize, (0..=end + 1).map(|place| cell([line, place])).collect());
        Some(Self {
            unit,
            rows: (top..=bottom).step_by(step).map(row).collect(),
            boxes: places.iter().map(|&[line, place]| [(line - top) as usize / step, place as usize]).collect(),
            marks: [taken.cell(first), UNSEEN],
            look_alikes: [0; 2],
            usual: [taken.lines.len(), top as usize],
        })
    }

    /// Learns the second player's mark from box 2.
    fn with_second(mut self, first: &[u8], second: &[u8]) -> Self {
        let [first, second] = [first, second].map(without_escapes);
        let filled = filled_lines(&first);
        let (others, own) = (self.search(&first, &filled), filled[self.usual[1]].start);
        self.look_alikes = [
            others.iter().filter(|other| other.rows.end <= own).count(),
            others.iter().filter(|other| other.rows.start > own).count(),
        ];
        let shown = self.find(&second, true).map(|drawn| drawn.boxes[2]);
        self.marks[1] = shown.filter(|&cell| cell != self.free(2)).unwrap_or(UNSEEN);
        self
    }

    pub fn marks(&self) -> [Option<char>; 2] {
        self.marks.map(char::from_u32)
    }

    /// Whether box 1 lies under box 0, and not beside it.
    pub fn is_transposed(&self) -> bool {
        self.boxes[0][0] != self.boxes[1][0]
    }

    fn free(&self, at: usize) -> Cell {
        let [row, place] = self.boxes[at];
        self.rows[row].1[place]
    }

    /// The board whose first line is `filled[top]`, and how well it fits. Most of it must be as on the empty board.
    fn at(&self, reply: &[u8], filled: &[Range<usize>], top: usize) -> Option<(usize, Drawn)> {
        let last = filled.get(top + self.rows[self.rows.len() - 1].0)?;
        let rows: Vec<_> =
            self.rows.iter().map(|(line, _)| cells(&reply[filled[top + line].clone()], self.unit)).collect();
        let (mut fitting, mut all) = (0, 0);
        for ((_, empty), row) in self.rows.iter().zip(&rows) {
            for (place, &wanted) in empty.iter().enumerate().filter(|(_, cell)| **cell != SPACE) {
                fitting +=
                    usize::from(row.get(place).is_some_and(|&cell| cell == wanted || self.marks.contains(&cell)));
                all += 1;
            }
        }
        let boxes: Vec<_> =
            self.boxes.iter().map(|&[row, place]| rows[row].get(place).copied().unwrap_or(SPACE)).collect();
        let marks = boxes.iter().filter(|cell| self.marks.contains(cell)).count();
        (fitting * 2 > all).then(|| (fitting + marks, Drawn { rows: filled[top].start..last.end, boxes }))
    }

    /// Every board in a reply, in order.
    fn search(&self, reply: &[u8], filled: &[Range<usize>]) -> Vec<Drawn> {
        let mut candidates: Vec<_> = (0..filled.len()).filter_map(|top| self.at(reply, filled, top)).collect();
        candidates.sort_by_key(|(fit, _)| std::cmp::Reverse(*fit));
        let mut boards = Vec::<Drawn>::new();
        for (_, own) in candidates {
            let is_apart = |other: &Drawn| other.rows.end <= own.rows.start || own.rows.end <= other.rows.start;
            boards.extend(boards.iter().all(is_apart).then_some(own));
        }
        boards.sort_by_key(|drawn| drawn.rows.start);
        boards
    }

    /// The board on the first or the last screen of a reply that has no escape sequences.
    pub fn find(&self, reply: &[u8], last: bool) -> Option<Drawn> {
        let (filled, [height, top]) = (filled_lines(reply), self.usual);
        let shows_labels = |drawn: &Drawn| {
            (0..)
                .zip(&drawn.boxes)
                .all(|(at, cell)| self.marks.contains(cell) || *cell == self.free(at) && *cell != SPACE)
        };
        // Most replies have it where it was learnt, and a search of each would be slow.
        if filled.len() == height
            && let Some((_, drawn)) = self.at(reply, &filled, top).filter(|(_, drawn)| shows_labels(drawn))
        {
            return Some(drawn);
        }
        let mut boards = self.search(reply, &filled);
        let end = boards.len().checked_sub(1)?;
        Some(boards.swap_remove(if last {
            end.saturating_sub(self.look_alikes[1])
        } else {
            end.min(self.look_alikes[0])
        }))
    }

    /// The boxes that each player is shown to hold.
    /// A box whose label looks like a mark, as box 31 of `'0' + box` does, is taken to be as on `expected`.
    pub fn held(&self, drawn: &Drawn, expected: &Board) -> [u64; 2] {
        let mut held = [0; 2];
        for (at, cell) in (0..).zip(&drawn.boxes) {
            let owner = match self.marks.iter().position(|mark| mark == cell) {
                _ if self.marks.contains(&self.free(at.into())) => expected.owner(at),
                owner => owner.map(|owner| Player::BOTH[owner]),
            };
            owner.into_iter().for_each(|owner| held[owner as usize] |= 1 << at);
        }
        held
    }
}

impl Drawn {
    /// With the lines that touch it above and below, if they have no words or start like a line between its rows.
    pub fn with_frame(&self, reply: &[u8]) -> Range<usize> {
        let first_word = |line: &[u8]| words(line).first().copied();
        let is_frame = |line: &&[u8]| {
            let is_like_inner = || {
                lines(&reply[self.rows.clone()]).any(|inner| is_worded(inner) && first_word(inner) == first_word(line))
            };
            line.ends_with(b"\n") && !line.trim_ascii().is_empty() && (!is_worded(line) || is_like_inner())
        };
        let above: Vec<_> = lines(&reply[..self.rows.start]).collect();
        let above: usize = above.into_iter().rev().take_while(is_frame).map(<[u8]>::len).sum();
        let below: usize = lines(&reply[self.rows.end..]).take_while(is_frame).map(<[u8]>::len).sum();
        self.rows.start - above..self.rows.end + below
    }
}
