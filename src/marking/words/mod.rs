//! The sentences for what can go wrong in a program of any exercise.

mod run;
mod warning;

pub use warning::is_of_unused_code;
