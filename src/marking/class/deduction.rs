//! What is taken from a computed mark, and so what a teacher may waive.

use serde::Serialize;

use crate::marking::{Rule, Scheme};

/// The history knows a decision by a checksum of its JSON, in which a rule stands by its name alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Deduction {
    Late,
    #[serde(untagged)]
    Rule(Rule),
}

impl Deduction {
    /// Lateness is always among them, so that a stored waiver outlasts its policy.
    pub fn all_of(scheme: &Scheme) -> impl Iterator<Item = Self> {
        scheme.rules().map(Self::Rule).chain([Self::Late])
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Late => "late",
            Self::Rule(rule) => rule.key(),
        }
    }
}
