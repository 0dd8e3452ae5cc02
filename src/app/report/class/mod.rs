//! The reports of `grade`: for the terminal, spreadsheets, browsers and Moodle.

pub mod data;
mod decided;
mod explanation;
pub mod files;
mod lateness;
pub mod moodle;
mod named;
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
