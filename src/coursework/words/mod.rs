//! What the judge finds, in the sentences that a student reads.

mod extent;
pub mod finding;
mod format;
mod logic;
mod moment;
mod position;
pub mod standard;
#[cfg(test)]
pub mod tests;
