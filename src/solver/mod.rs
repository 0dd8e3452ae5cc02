//! Exact values of positions, and the computer's levels. Nothing here knows any text.

mod computer;

pub use computer::{Computer, Level};
