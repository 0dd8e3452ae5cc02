//! A program's replies in, its defects out, as data. Logic and format are read apart.
//!
//! `replies` cuts a run's output into one reply for each step. `parser` learns from a few games how the program draws
//! its board (`drawing`, `layout`) and words its messages (`wording`). With that, `logic` finds where the play leaves
//! the rules, and `format` then finds which parts of the display differ in the replies up to there.

mod behaviour;
mod blocks;
mod cells;
mod confirm;
mod defect;
mod drawing;
mod format;
mod gaps;
mod layout;
mod likeness;
mod logic;
mod parser;
mod parts;
mod procedure;
mod progress;
mod reads;
mod replies;
mod strictness;
#[cfg(test)]
mod tests;
mod wording;
mod words;

pub use behaviour::{plainer, shown_by};
pub use blocks::{grid, is_worded, prompt};
pub use defect::{Defect, Deviation, FormatDefect, Logic, LogicDefect, Part, Texts, Unprinted};
pub use drawing::{Sample, layout};
pub use format::Printout;
pub use layout::Layout;
pub use likeness::{CERTAIN, Likeness, RARE};
pub use logic::{Play, follow};
pub use parser::ReplyParser;
pub use parts::unprinted;
pub use procedure::{NAMES, Notation, Procedure, Typed};
pub use progress::{PROBE_MOVES, progress};
pub use replies::Replies;
pub use strictness::Strictness;
pub use words::{choices, shape};
