//! Proves whether the side to move can reach a goal.

use super::position::Position;
use super::table::Table;
use crate::game::boxes_in;

#[derive(Default)]
pub struct Search {
    pub nodes: u64,
}

impl Search {
    /// Whether the mover can win or, if `must_win` is false, at least draw.
    pub fn reaches(&mut self, position: &Position, must_win: bool) -> bool {
        self.nodes += 1;
        let Position { mover, waiter, .. } = position;
        if mover.short[0] != 0 {
            return true;
        }
        let blocks = position.free_on(waiter.short[0]);
        if blocks != 0 {
            let block = blocks.trailing_zeros() as u8;
            return blocks.is_power_of_two() && !self.reaches(&position.play(block), !must_win);
        }
        if if must_win { mover.potential(!0) < 8 } else { waiter.potential(!0) < 16 } {
            return !must_win;
        }
        let table = Table::of(position.geometry.size);
        let key = [mover.held, waiter.held | u64::from(must_win) << 36];
        if let Some(known) = table.get(key) {
            return known;
        }
        let moves = position.free_on(mover.live() | waiter.live());
        let reached = self.wins_by_threats(position)
            || position.ranked(moves).into_iter().any(|at| !self.reaches(&position.play(at), !must_win));
        table.put(key, reached);
        reached
    }

    fn wins_by_threats(&mut self, position: &Position) -> bool {
        let blocks = position.free_on(position.waiter.short[0]);
        let allowed = if blocks == 0 {
            !0
        } else if blocks.is_power_of_two() {
            blocks
        } else {
            0
        };
        boxes_in(position.free_on(position.mover.short[1]) & allowed).any(|at| {
            self.nodes += 1;
            let next = position.play(at);
            let threats = next.free_on(next.waiter.short[0]);
            !threats.is_power_of_two() || self.wins_by_threats(&next.play(threats.trailing_zeros() as u8))
        })
    }
}
