//! What an exercise asks of a submission beside what its program does, and what it deducts for that.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{LatePolicy, Points};
use crate::program::toolchain::Environment;

#[derive(Clone)]
pub struct Scheme {
    /// The name of the exercise, for the top of a page.
    pub title: String,
    /// The words that follow "The standard is".
    pub standard: String,
    pub full_mark: Points,

    /// The pattern of a [`FileName`](super::FileName). It is empty if any name will do.
    pub file_name: String,
    pub functions: Vec<RequiredFunction>,
    pub environment: Environment,

    /// The rules that the exercise has, and the most that each deducts.
    pub limits: BTreeMap<Rule, Points>,
    /// The rules whose breaches are told even where they cost nothing.
    pub always_told: Vec<Rule>,
    pub for_indentation: Points,
    pub for_comments: Points,
    /// This is lost for each kind of warning.
    pub for_warning: Points,
    /// The most that the garbage in a variable without a value costs.
    pub for_unset_variable: Points,

    /// Only a class knows who was late. So this is no part of an assessment, nor of an exercise's fingerprint.
    pub late: Option<LatePolicy>,
    /// What to tell a teacher when most of a class has one fault, or one deduction for format.
    pub on_shared_fault: String,
    pub on_shared_format: String,
}

/// A function that must be defined and used.
#[derive(Clone)]
pub struct RequiredFunction {
    pub name: String,
    /// The rule under which its absence is deducted.
    pub rule: Rule,
    pub points: Points,
    /// Where the coursework file names it, as in "`functions` under [exercise]".
    pub setting: String,
}

impl RequiredFunction {
    /// What to say of a name that it [may not have](Self::may_be_named).
    pub const MUST_BE: &str = "it must be the name of a C function other than main";

    pub fn may_be_named(name: &str) -> bool {
        name.starts_with(|first: char| !first.is_ascii_digit())
            && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
            && name != "main"
    }
}

impl Scheme {
    pub fn rules(&self) -> impl Iterator<Item = Rule> + Clone {
        self.limits.keys().copied()
    }

    pub fn limit(&self, rule: Rule) -> Points {
        self.limits.get(&rule).copied().unwrap_or_default()
    }

    pub fn function_under(&self, rule: Rule) -> Option<&str> {
        self.functions.iter().find(|function| function.rule == rule).map(|function| function.name.as_str())
    }

    pub fn standard_sentence(&self) -> String {
        format!("The standard is {}.", self.standard)
    }
}

/// A rule that deducts points. Stored decisions name rules by their keys, so the coursework's two functions keep theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rule {
    BoardFunction,
    ResultFunction,
    Functions,
    Style,
    Format,
    Submission,
    Warnings,
}

impl Rule {
    pub fn key(self) -> &'static str {
        match self {
            Self::BoardFunction => "board_function",
            Self::ResultFunction => "result_function",
            Self::Functions => "functions",
            Self::Style => "style",
            Self::Format => "format",
            Self::Submission => "submission",
            Self::Warnings => "warnings",
        }
    }
}
