//! Board sizes, and the straight lines that each one holds.

use std::sync::LazyLock;

use super::set_of;

/// The side of a board: 3, 4, 5 or 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

/// The way a line runs from its lowest box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) enum Direction {
    Row,
    Column,
    /// Down and to the right.
    Diagonal,
    /// Down and to the left.
    AntiDiagonal,
}

/// Neighbouring boxes in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line {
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
        (down * size.0 as i8 + right) as u8
    }
}

impl Size {
    /// Every size, smallest first.
    pub const ALL: [Self; 4] = [Self(3), Self(4), Self(5), Self(6)];

    /// The classic 3×3.
    pub const CLASSIC: Self = Self(3);

    /// The size with this side, if there is one.
    pub fn new(side: u8) -> Option<Self> {
        (3..=6).contains(&side).then_some(Self(side))
    }

    /// The number of boxes along one edge.
    pub const fn side(self) -> u8 {
        self.0
    }

    /// The number of boxes on the board.
    pub const fn boxes(self) -> u8 {
        self.0 * self.0
    }

    /// How many in a row win.
    pub(crate) const fn run(self) -> u8 {
        if self.0 == 3 { 3 } else { 4 }
    }

    /// The position of this size in [`Size::ALL`].
    pub(crate) const fn index(self) -> usize {
        self.0 as usize - 3
    }

    /// Every box, as a bitboard.
    pub(crate) const fn full(self) -> u64 {
        (1 << self.boxes()) - 1
    }

    /// The winning lines.
    pub(crate) fn lines(self) -> &'static [Line] {
        static LINES: LazyLock<[Vec<Line>; 4]> =
            LazyLock::new(|| Size::ALL.map(|size| size.lines_of(size.run()).collect()));
        &LINES[self.index()]
    }

    /// Every line of `length` boxes.
    pub(crate) fn lines_of(self, length: u8) -> impl Iterator<Item = Line> {
        Direction::ALL.into_iter().flat_map(move |direction| {
            (0..self.boxes()).filter(move |&start| self.fits(start, direction, length)).map(move |start| Line {
                boxes: set_of((0..length).map(|i| start + i * direction.stride(self))),
                direction,
            })
        })
    }

    /// Whether `set` holds a winning line.
    pub(crate) fn has_line(self, set: u64) -> bool {
        const STARTS: [[u64; 4]; 4] = [Size(3).starts(), Size(4).starts(), Size(5).starts(), Size(6).starts()];
        let mut complete = 0;
        for (direction, starts) in Direction::ALL.into_iter().zip(STARTS[self.index()]) {
            let stride = direction.stride(self);
            let pairs = set & (set >> stride);
            complete |= starts & pairs & (pairs >> (stride * (self.run() - 2)));
        }
        complete != 0
    }

    /// For each direction, the boxes where a winning line starts.
    const fn starts(self) -> [u64; 4] {
        let mut starts = [0; 4];
        let mut i = 0;
        while i < 4 * self.boxes() {
            let (start, direction) = (i / 4, i as usize % 4);
            starts[direction] |= (self.fits(start, Direction::ALL[direction], self.run()) as u64) << start;
            i += 1;
        }
        starts
    }

    const fn fits(self, start: u8, direction: Direction, length: u8) -> bool {
        let (side, steps) = (self.0 as i8, length as i8 - 1);
        let (down, right) = direction.step();
        let row = start as i8 / side + down * steps;
        let column = start as i8 % side + right * steps;
        row < side && 0 <= column && column < side
    }
}
