//! Board sizes.

/// The side of a board: 3, 4, 5 or 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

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

    /// The position of this size in [`Size::ALL`].
    pub(crate) const fn index(self) -> usize {
        self.0 as usize - 3
    }

    /// Every box, as a bitboard.
    pub(crate) const fn full(self) -> u64 {
        (1 << self.boxes()) - 1
    }
}
