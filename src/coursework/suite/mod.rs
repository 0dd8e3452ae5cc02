//! Cases generated from the rules, and shorter forms of a case. Nothing here knows how a program is run.

mod case;
mod cover;
mod exhaustive;
mod games;
mod near_miss;
pub mod probes;
mod rules;
mod session;
mod shrink;
#[cfg(test)]
mod tests;

pub use case::{Case, Topic};
pub use exhaustive::exhaustive;
pub use near_miss::{Shape, near_misses};
pub use rules::RulesSuite;
pub use session::{Answers, Session, Step};
pub use shrink::shrink;
