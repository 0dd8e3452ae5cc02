//! The reports of `grade`: for the terminal, spreadsheets, browsers, Moodle and Gradescope.

pub mod data;
mod explanation;
pub mod gradescope;
mod listing;
pub mod moodle;
pub mod notes;
pub mod pages;
mod paths;
mod shared;
pub mod terminal;

pub use explanation::{Explanation, explain};
pub use paths::Paths;
