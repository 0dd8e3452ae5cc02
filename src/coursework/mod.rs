//! The game as an exercise: its cases, the reading of a program's play, its points, its repairs and its sentences.
//! Nothing here knows a terminal, HTTP or a class.

pub mod check;
pub mod diagnose;
mod exercise;
pub mod judge;
pub mod learn;
mod repairs;
pub mod suite;
pub mod words;

pub use exercise::scheme;
