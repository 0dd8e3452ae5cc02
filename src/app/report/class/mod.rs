//! The reports of `grade`: for the terminal, spreadsheets, browsers and Moodle.

pub mod data;
mod explanation;
pub mod files;
pub mod moodle;
pub mod notes;
pub mod pages;
pub mod pairs;
mod paths;
mod questions;
pub mod review;
mod shared;
pub mod terminal;

pub use explanation::{Explanation, explain};
pub use paths::Paths;
