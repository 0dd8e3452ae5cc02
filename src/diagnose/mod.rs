//! A program's replies in, its defects out, as data. Logic and format are read apart.

mod behaviour;
mod blocks;
mod confirm;
mod defect;
mod drawing;
mod format;
mod layout;
mod likeness;
mod logic;
mod parser;
mod parts;
mod procedure;
mod replies;
mod screen;
mod strictness;
#[cfg(test)]
mod tests;
mod wording;
mod words;

pub use behaviour::{plainer, shown_by};
pub use blocks::{grid, is_worded, prompt};
pub use defect::{Change, Defect, FormatDefect, Logic, LogicDefect, Part};
pub use drawing::{Sample, layout};
pub use format::Display;
pub use layout::Layout;
pub use likeness::{CERTAIN, Likeness, RARE};
pub use logic::{Play, follow};
pub use parser::ReplyParser;
pub use parts::unprinted;
pub use procedure::{NAMES, Notation, Procedure, Typed};
pub use replies::Replies;
pub use screen::{PROBE_MOVES, progress};
pub use strictness::Strictness;
pub use words::{choices, shape};
