//! A position as the search sees it: the lines that each side can still complete.

use super::geometry::{Boxes, Geometry, Lines};
use crate::game::{Board, Player, boxes_in};

#[derive(Clone, Copy)]
pub struct Side {
    pub held: Boxes,
    /// `short[n]` holds the lines that lack `n + 1` of this side's marks and have none of the other's.
    pub short: [Lines; 4],
}

#[derive(Clone, Copy)]
pub struct Position {
    pub geometry: &'static Geometry,
    pub mover: Side,
    pub waiter: Side,
}

impl Side {
    pub fn live(&self) -> Lines {
        self.short.iter().fold(0, |all, lines| all | lines)
    }

    /// The Erdős–Selfridge potential of `lines`, in sixteenths.
    pub fn potential(&self, lines: Lines) -> u32 {
        self.short.iter().fold(0, |sum, short| 2 * sum + (short & lines).count_ones())
    }
}

impl Position {
    pub fn new(board: &Board) -> Self {
        let side = |player: Player| {
            let mut side = Side { held: board.held(player), short: [0; 4] };
            for (index, line) in board.size().lines().iter().enumerate() {
                if line.boxes & board.held(player.other()) == 0 {
                    side.short[(line.boxes & board.free()).count_ones() as usize - 1] |= 1 << index;
                }
            }
            side
        };
        Self { geometry: Geometry::of(board.size()), mover: side(board.turn()), waiter: side(board.turn().other()) }
    }

    pub fn play(&self, at: u8) -> Self {
        let through = self.geometry.through(at);
        let [one, two, three, four] = self.mover.short;
        let advance = |stay: Lines, come: Lines| stay & !through | come & through;
        let short = [advance(one, two), advance(two, three), advance(three, four), four & !through];
        Self {
            geometry: self.geometry,
            mover: Side { held: self.waiter.held, short: self.waiter.short.map(|lines| lines & !through) },
            waiter: Side { held: self.mover.held | 1 << at, short },
        }
    }

    /// The free boxes on any of these lines.
    pub fn free_on(&self, lines: Lines) -> Boxes {
        self.geometry.cover(lines) & !(self.mover.held | self.waiter.held)
    }

    /// The moves, most promising first.
    pub fn ranked(&self, moves: Boxes) -> Vec<u8> {
        let mut moves: Vec<_> = boxes_in(moves).collect();
        moves.sort_by_cached_key(|&at| {
            let through = self.geometry.through(at);
            !(self.mover.potential(through) + self.waiter.potential(through))
        });
        moves
    }
}
