//! Exact values of positions, and the computer's levels. Nothing here knows any text.
//!
//! Every search asks one question: can one side, the *attacker*, force a line within so many of its own moves?
//! The *defender* holds if it cannot. `docs/solver.md` has the whole argument.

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
