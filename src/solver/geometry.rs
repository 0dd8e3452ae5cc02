//! Which lines pass through which boxes.

use std::sync::OnceLock;

use crate::game::{Size, boxes_in, set_of};

/// A set of boxes: bit `n` stands for box `n`.
pub type Boxes = u64;

/// A set of winning lines: bit `n` stands for line `n` of [`Size::lines`], of which there are at most 54.
pub type Lines = u64;

pub struct Geometry {
    pub size: Size,
    through: [Lines; 64],
    /// For each byte of a set of lines, and each value of that byte, the boxes on those lines.
    cover: [[Boxes; 256]; 7],
}

impl Geometry {
    pub fn of(size: Size) -> &'static Self {
        static ALL: [OnceLock<Box<Geometry>>; 4] = [const { OnceLock::new() }; 4];
        ALL[size.index()].get_or_init(|| Box::new(Self::new(size)))
    }

    fn new(size: Size) -> Self {
        let line = |index: usize| size.lines().get(index).map_or(0, |line| line.boxes);
        let cover = |lines: Lines| boxes_in(lines).fold(0, |boxes, index| boxes | line(index.into()));
        Self {
            size,
            through: std::array::from_fn(|at| set_of((0..64).filter(|&index| line(index.into()) >> at & 1 == 1))),
            cover: std::array::from_fn(|byte| std::array::from_fn(|bits| cover((bits as u64) << (8 * byte)))),
        }
    }

    /// The lines through one box.
    pub fn through(&self, at: u8) -> Lines {
        self.through[usize::from(at & 63)]
    }

    /// The boxes on any of these lines.
    pub fn cover(&self, lines: Lines) -> Boxes {
        self.cover.iter().zip(lines.to_le_bytes()).fold(0, |boxes, (table, byte)| boxes | table[usize::from(byte)])
    }
}
