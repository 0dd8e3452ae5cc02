//! What the judge finds, in the sentences that a student reads.
//!
//! Many students are weak in English, so the words are short and common. A title says what is wrong. Its explanation
//! gives an example or says what to do, and does not repeat the title. A "mark" is the points, and never O or X.

mod extent;
pub mod finding;
mod format;
mod logic;
mod moment;
mod position;
pub mod standard;
#[cfg(test)]
pub mod tests;
mod unfinished;
