//! Scripts: the answers that a player would type, as a file, and how they play.

mod complaints;
mod directive;
mod error;
mod moves;
mod parse;
mod play;
mod reading;
mod replay;
#[cfg(test)]
mod tests;
mod words;
mod write;

pub use complaints::{Complaints, Interface};
pub use directive::{LEVELS, parse_level, parse_size};
pub use error::{MAX_ANSWER, MAX_SCRIPT, Problem, awaited};
pub use parse::Script;
pub use play::Listener;
pub use replay::{Context, is_move_file, replay};
pub use write::{write_answer, write_header};
