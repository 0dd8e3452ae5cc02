//! Why a reference cannot be learnt.

use crate::coursework::judge::Finding;
use crate::program::toolchain;

pub enum Refusal {
    Toolchain(toolchain::Error),
    /// It crashes, hangs, breaks the rules, or differs from the best file that could be made.
    Finding(Box<Finding>),
    Inexpressible(Inexpressible),
}

pub enum Inexpressible {
    NoBoard,
    /// It plays on boards with these sides, which the engine lacks.
    Sizes(Vec<u8>),
    /// A screen is not the empty board with one mark in place of each number that is taken.
    Screens,
    NotText,
    NulByte,
    /// Its board holds escape sequences.
    Colours,
    /// Its empty board does not show the boxes' numbers, and starts with these.
    Labels(Vec<String>),
    /// The message with this key changes in a way that no placeholder stands for.
    Message(&'static str),
    /// The file would be refused, for this key and cause.
    Impossible(String, String),
}

impl From<toolchain::Error> for Refusal {
    fn from(error: toolchain::Error) -> Self {
        Self::Toolchain(error)
    }
}

impl From<Inexpressible> for Refusal {
    fn from(why: Inexpressible) -> Self {
        Self::Inexpressible(why)
    }
}
