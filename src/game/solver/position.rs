//! A position as the search sees it: the lines that each side can still complete.

use super::geometry::{Boxes, Geometry, Lines};
use crate::game::{Board, Player};

#[derive(Clone, Copy)]
pub struct Holding {
    pub held: Boxes,
    /// `lacking[n]` holds the lines that lack `n + 1` of this side's marks and have none of the other's.
    lacking: [Lines; 4],
}

/// A position in which nobody has a line.
#[derive(Clone, Copy)]
pub struct Position {
    pub geometry: &'static Geometry,
    pub mover: Holding,
    pub waiter: Holding,
}

impl Holding {
    /// The lines that this side can complete with exactly so many more marks, from 1 to 4.
    pub fn lacks(&self, marks: usize) -> Lines {
        self.lacking[marks - 1]
    }

    /// The lines that this side can complete with at most so many more marks.
    pub fn within(&self, marks: u8) -> Lines {
        self.lacking.iter().take(marks.into()).fold(0, |all, lines| all | lines)
    }

    /// The lines that this side can still complete.
    pub fn live(&self) -> Lines {
        self.within(4)
    }
}

impl Position {
    pub fn new(board: &Board) -> Self {
        let side = |player: Player| {
            let mut side = Holding { held: board.held(player), lacking: [0; 4] };
            for (index, line) in board.rules().lines().iter().enumerate() {
                if line.boxes & board.held(player.other()) == 0 {
                    side.lacking[(line.boxes & board.free()).count_ones() as usize - 1] |= 1 << index;
                }
            }
            side
        };
        Self { geometry: Geometry::of(board.size()), mover: side(board.turn()), waiter: side(board.turn().other()) }
    }

    /// The position after the mover takes a free box that completes no line.
    pub fn play(&self, at: u8) -> Self {
        let through = self.geometry.through(at);
        let [one, two, three, four] = self.mover.lacking;
        let advance = |staying: Lines, coming: Lines| staying & !through | coming & through;
        let lacking = [advance(one, two), advance(two, three), advance(three, four), advance(four, 0)];
        Self {
            geometry: self.geometry,
            mover: Holding { held: self.waiter.held, lacking: self.waiter.lacking.map(|lines| lines & !through) },
            waiter: Holding { held: self.mover.held | 1 << at, lacking },
        }
    }

    /// The same marks with the other side to move.
    pub fn pass(&self) -> Self {
        Self { mover: self.waiter, waiter: self.mover, ..*self }
    }

    pub fn free(&self) -> Boxes {
        self.geometry.size.full() & !self.taken()
    }

    pub fn taken(&self) -> Boxes {
        self.mover.held | self.waiter.held
    }

    /// The free boxes on any of these lines.
    pub fn free_on(&self, lines: Lines) -> Boxes {
        if lines == 0 { 0 } else { self.geometry.cover(lines) & !self.taken() }
    }

    /// The boxes where the waiter threatens to complete a line.
    pub fn threats(&self) -> Boxes {
        self.free_on(self.waiter.lacks(1))
    }
}
