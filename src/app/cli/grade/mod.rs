//! `ttt grade`: marks one file or a class.

mod args;
mod command;

pub use args::Args;
pub use command::grade;
