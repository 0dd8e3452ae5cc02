//! The rules: sizes, players, boards and results. Nothing here knows any text.

mod board;
mod lines;
mod size;

pub use board::{Board, Illegal, Outcome, Player, ResultChecking};
pub(crate) use lines::{Direction, Line, Rules};
pub use size::Size;

/// The box numbers in a bitboard, ascending. Bit `n` stands for box `n`.
pub(crate) fn boxes_in(mut set: u64) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The bitboard that holds these boxes.
pub(crate) fn set_of(boxes: impl IntoIterator<Item = u8>) -> u64 {
    boxes.into_iter().fold(0, |set, at| set | 1 << at)
}
