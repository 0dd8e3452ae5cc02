//! Cases generated from the rules, and shorter forms of a case. Nothing here knows how a program is run.

mod exhaustive;
mod games;
mod near_miss;
mod rules;
mod session;
mod shrink;

pub use exhaustive::exhaustive;
pub use near_miss::near_misses;
pub use rules::{rules, samples};
pub use session::{Answers, Session, Step};
pub use shrink::shrink;

use crate::game::Size;

/// A generated case.
#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub answers: Answers,
    pub size: Size,
    pub topic: Topic,
    /// How many cases it counts as: one, or the games that it holds.
    pub weight: usize,
}

/// What a case sets out to try. A program that hangs on one case of a size and topic is spared the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    Line(crate::game::Direction),
    LongLine,
    LastBox,
    NearMiss,
    Tie,
    Refusal(crate::game::Illegal),
    Size,
    Session,
    AllGames,
}
