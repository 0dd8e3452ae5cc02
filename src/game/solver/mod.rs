//! Exact values of positions, and the computer's levels. Nothing here knows any text.
//!
//! Every search asks one question: can one side, the *attacker*, force a line within so many of its own moves?
//! The *defender* holds if it cannot. If neither side can with all the moves that are left, the position is a draw.
//!
//! The search is depth first. It leaves a move untried only by one of these rules, each of which is exact:
//!
//! - A threat must be blocked, and two cannot be. Any other move, unless it wins at once, loses at once.
//! - A run of threats that ends in two at once wins, and so beats every move outside its zone. `threats` finds it.
//! - The defender holds if the attacker's lines weigh too little, as `potential` shows.
//! - A box is skipped if another lies on all its live lines, as `moves` explains.
//! - A position that was proved before, or its mirror image, is looked up in `table`. An entry and its slot spell the
//!   whole position, so none is taken for another.

mod computer;
mod geometry;
mod moves;
pub mod perfect;
mod position;
mod potential;
pub mod search;
mod solution;
mod table;
#[cfg(test)]
mod tests;
mod threats;

pub use computer::{Computer, Level};
pub use solution::{Solution, Value, solve};
