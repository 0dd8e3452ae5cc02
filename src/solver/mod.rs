//! Exact values of positions, and the computer's levels. Nothing here knows any text.

mod computer;
mod geometry;
mod position;
mod search;
mod solution;
mod table;

pub use computer::{Computer, Level};
pub use solution::{Solution, Value, solve};
