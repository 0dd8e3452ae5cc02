//! A session to put to a program.

use super::Answers;
use crate::game::{Direction, Illegal, Size};

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub answers: Answers,
    pub size: Size,
    pub topic: Topic,
    /// How many cases it counts as: one, or the games that it holds.
    pub weight: usize,
}

impl Case {
    /// Whether it bears on the mark. Fixtures do not, since anyone may bring their own.
    pub fn earns(&self) -> bool {
        self.topic != Topic::Fixture
    }
}

/// What a case sets out to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Fixture,
    Line(Direction),
    LongLine,
    LastBox,
    Tie,
    NearMiss,
    /// Sets of boxes that are no line.
    Cover,
    Refusal(Illegal),
    Size,
    Session,
    /// Random games.
    Sample,
    AllGames,
}
