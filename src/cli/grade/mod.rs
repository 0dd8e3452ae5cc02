//! `ttt grade`: marks one file or a class.

mod args;
mod command;
mod folder;
mod history;
mod marking;
mod publish;

pub use args::Args;
pub use command::grade;
