//! How the boxes and lines of one size relate: what lies on what, and what mirrors what.

use std::array::from_fn;
use std::sync::OnceLock;

use crate::game::{Size, boxes_in, set_of};

/// A set of boxes: bit `n` stands for box `n`.
pub type Boxes = u64;

/// A set of winning lines: bit `n` stands for line `n` of [`crate::game::Rules::lines`], of which there are at most 54.
pub type Lines = u64;

pub struct Geometry {
    pub size: Size,
    lines: [Boxes; 64],
    through: [Lines; 64],
    /// For each byte of a set of lines, and each value of that byte, the boxes on those lines.
    cover: [[Boxes; 256]; 7],
    /// Where each rotation and reflection sends each box.
    symmetries: [Vec<u8>; 8],
}

impl Geometry {
    pub fn of(size: Size) -> &'static Self {
        static ALL: [OnceLock<Box<Geometry>>; 4] = [const { OnceLock::new() }; 4];
        ALL[size.index()].get_or_init(|| Box::new(Self::new(size)))
    }

    fn new(size: Size) -> Self {
        let lines: [Boxes; 64] =
            from_fn(|index| crate::game::Rules::usual(size).lines().get(index).map_or(0, |line| line.boxes));
        let cover = |set: Lines| boxes_in(set).fold(0, |boxes, index| boxes | lines[usize::from(index)]);
        let side = size.side();
        // The three bits of `symmetry` say whether to flip the rows, to flip the columns, and to swap the two.
        let image = |symmetry: usize, at: u8| {
            let flip = |bit: usize, index: u8| if symmetry & bit == 0 { index } else { side - 1 - index };
            let (row, column) = (flip(1, at / side), flip(2, at % side));
            if symmetry & 4 == 0 { row * side + column } else { column * side + row }
        };
        Self {
            size,
            lines,
            through: from_fn(|at| set_of((0..64).filter(|&index| lines[usize::from(index)] >> at & 1 == 1))),
            cover: from_fn(|byte| from_fn(|bits| cover((bits as u64) << (8 * byte)))),
            symmetries: from_fn(|symmetry| (0..size.boxes()).map(|at| image(symmetry, at)).collect()),
        }
    }

    /// The boxes of one line.
    pub fn line(&self, index: u8) -> Boxes {
        self.lines[usize::from(index)]
    }

    /// The lines through one box.
    pub fn through(&self, at: u8) -> Lines {
        self.through[usize::from(at)]
    }

    /// The boxes on any of these lines.
    pub fn cover(&self, lines: Lines) -> Boxes {
        self.cover.iter().zip(lines.to_le_bytes()).fold(0, |boxes, (table, byte)| boxes | table[usize::from(byte)])
    }

    /// The boxes on two or more of these lines.
    pub fn crossings(&self, lines: Lines) -> Boxes {
        let (mut once, mut twice) = (0, 0);
        for index in boxes_in(lines) {
            twice |= once & self.line(index);
            once |= self.line(index);
        }
        twice
    }

    /// One picture that stands for all the rotations and reflections of these marks.
    pub fn canonical(&self, marks: [Boxes; 2]) -> [Boxes; 2] {
        let image = |to: &Vec<u8>| marks.map(|set| set_of(boxes_in(set).map(|at| to[usize::from(at)])));
        self.symmetries.iter().map(image).fold(marks, Ord::min)
    }
}

/// Whether a set has two or more members.
pub fn several(set: u64) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// The lowest member of a set that has one.
pub fn lowest(set: u64) -> u8 {
    set.trailing_zeros() as u8
}
