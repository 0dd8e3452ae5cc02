//! Proves, without a search, that the defender can block every line.

use super::geometry::{Lines, several};
use super::position::{Holding, Position};
use crate::game::boxes_in;

/// A potential of 1, in the sixteenths that it is counted in.
const ONE: u32 = 16;

/// Above this potential, pairing so seldom succeeds that it is not tried.
const WORTH_PAIRING: u32 = 3 * ONE / 2;

/// Whether the mover surely cannot complete a line within so many moves.
pub fn stops_mover(position: &Position, within: u8) -> bool {
    let lines = position.mover.within(within);
    // One move at most doubles the potential, so it is then still below 1.
    let is_low = |potential| potential < ONE / 2;
    let whole = potential(&position.mover, lines);
    is_low(whole) || whole < WORTH_PAIRING && is_low(potential(&position.mover, unpaired(position, lines)))
}

/// Whether the waiter surely cannot complete a line within so many moves.
pub fn stops_waiter(position: &Position, within: u8) -> bool {
    potential(&position.waiter, position.waiter.within(within)) < ONE
}

/// The Erdős–Selfridge potential: a line that lacks n marks counts 2⁻ⁿ, so a complete one counts 1.
/// A defender who always takes the box that carries the most removes at least what the attacker's next move adds.
/// So if it is below 1 at the defender's turn, it stays below 1.
fn potential(attacker: &Holding, lines: Lines) -> u32 {
    (1..=4).map(|marks| (attacker.lacks(marks) & lines).count_ones() * (ONE >> marks)).sum()
}

/// What is left after setting aside, again and again, each line with two free boxes that lie on no other line left.
/// The defender answers one of those boxes with the other, which blocks that line and costs no turn on the rest.
fn unpaired(position: &Position, mut lines: Lines) -> Lines {
    loop {
        let private = position.free() & !position.geometry.crossings(lines);
        let paired = boxes_in(lines).filter(|&index| several(position.geometry.line(index) & private));
        let left = paired.fold(lines, |left, index| left & !(1 << index));
        if left == lines {
            return lines;
        }
        lines = left;
    }
}
