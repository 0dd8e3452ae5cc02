//! A board's size with its win length, and the straight lines that follow from them.

use std::sync::OnceLock;

use super::{Size, set_of};

/// How large the board is, and how many in a row win on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules {
    size: Size,
    win_length: u8,
}

/// The way a line runs from its lowest box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    Row,
    Column,
    /// Down and to the right.
    Diagonal,
    /// Down and to the left.
    AntiDiagonal,
}

/// Neighbouring boxes in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub boxes: u64,
    pub direction: Direction,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Diagonal, Self::AntiDiagonal];

    /// How far one step goes down, and how far to the right.
    pub const fn step(self) -> (i8, i8) {
        match self {
            Self::Row => (0, 1),
            Self::Column => (1, 0),
            Self::Diagonal => (1, 1),
            Self::AntiDiagonal => (1, -1),
        }
    }

    /// How much one step adds to a box's number.
    pub const fn stride(self, size: Size) -> u8 {
        let (down, right) = self.step();
        (down * size.side() as i8 + right) as u8
    }
}

/// For each size, win length and direction, the boxes where a winning line starts.
static STARTS: [[[u64; 4]; 4]; 4] = {
    let mut starts = [[[0; 4]; 4]; 4];
    // A constant cannot use a `for` loop.
    let mut size = 0;
    while size < 4 {
        let mut beyond_three = 0;
        while beyond_three < 4 {
            let mut direction = 0;
            while direction < 4 {
                starts[size][beyond_three][direction] =
                    line_starts(Size::ALL[size], Direction::ALL[direction], beyond_three as u8 + 3);
                direction += 1;
            }
            beyond_three += 1;
        }
        size += 1;
    }
    starts
};

const fn line_starts(size: Size, direction: Direction, length: u8) -> u64 {
    let mut starts = 0;
    let mut start = 0;
    while start < size.boxes() {
        if fits(size, start, direction, length) {
            starts |= 1 << start;
        }
        start += 1;
    }
    starts
}

impl Rules {
    /// `None` unless the length is from 3 to the board's side.
    pub fn new(size: Size, win_length: u8) -> Option<Self> {
        (3..=size.side()).contains(&win_length).then_some(Self { size, win_length })
    }

    /// The rules of the library, the solver and the solo game: three in a row on 3×3, and four on the others.
    pub const fn usual(size: Size) -> Self {
        Self { size, win_length: if size.side() == 3 { 3 } else { 4 } }
    }

    pub const fn size(self) -> Size {
        self.size
    }

    pub const fn win_length(self) -> u8 {
        self.win_length
    }

    /// The winning lines.
    pub fn lines(self) -> &'static [Line] {
        static LINES: [[OnceLock<Vec<Line>>; 4]; 4] = [const { [const { OnceLock::new() }; 4] }; 4];
        LINES[self.size.index()][usize::from(self.win_length - 3)]
            .get_or_init(|| self.lines_of(self.win_length).collect())
    }

    /// Every line of `length` boxes.
    pub fn lines_of(self, length: u8) -> impl Iterator<Item = Line> {
        let size = self.size;
        Direction::ALL.into_iter().flat_map(move |direction| {
            (0..size.boxes()).filter(move |&start| fits(size, start, direction, length)).map(move |start| Line {
                boxes: set_of((0..length).map(|step| start + step * direction.stride(size))),
                direction,
            })
        })
    }

    /// Whether `set` holds a winning line.
    pub fn has_line(self, set: u64) -> bool {
        let mut complete = 0;
        let beyond_three = self.win_length - 3;
        let starts = STARTS[self.size.index()][usize::from(beyond_three)];
        for (direction, starts) in Direction::ALL.into_iter().zip(starts) {
            let stride = direction.stride(self.size);
            // A box is in `threes` if it and the next two are held. A line of up to six is its first three and its last
            // three, as 0 1 2 3 is 0 1 2 and 1 2 3. `starts` leaves out the runs that wrap round an edge.
            let threes = set & (set >> stride) & (set >> (2 * stride));
            complete |= starts & threes & (threes >> (beyond_three * stride));
        }
        complete != 0
    }
}

const fn fits(size: Size, start: u8, direction: Direction, length: u8) -> bool {
    let (side, steps) = (size.side() as i8, length as i8 - 1);
    let (down, right) = direction.step();
    let row = start as i8 / side + down * steps;
    let column = start as i8 % side + right * steps;
    row < side && 0 <= column && column < side
}
