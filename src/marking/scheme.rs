//! What an exercise asks of a submission beside what its program does, and what it deducts for that.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{LatePolicy, Points};
use crate::program::toolchain::CodeBlocks;

#[derive(Clone)]
pub struct Scheme {
    /// The name of the exercise, for the top of a page.
    pub title: String,
    /// The words that follow "The standard is", and the reference that it was learnt from, if it was.
    pub standard: String,
    pub learnt_from: Option<String>,
    pub full_mark: Points,

    /// The pattern of a [`FileName`](super::FileName).
    pub file_name: String,
    pub functions: Vec<RequiredFunction>,
    pub codeblocks: CodeBlocks,

    /// The most that each rule deducts. One that is not here deducts nothing.
    pub limits: BTreeMap<Rule, Points>,
    pub for_indentation: Points,
    pub for_comments: Points,
    /// This is lost for each kind of warning.
    pub for_warning: Points,
    /// The most that the garbage in a variable without a value costs.
    pub for_unset_variable: Points,

    /// Only a class knows who was late. So this is no part of an assessment, nor of an exercise's fingerprint.
    #[allow(dead_code)]
    pub late: Option<LatePolicy>,
}

/// A function that must be defined and used.
#[derive(Clone)]
pub struct RequiredFunction {
    pub name: String,
    /// The rule under which its absence is deducted.
    pub rule: Rule,
}

impl Scheme {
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

/// A rule that deducts points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rule {
    BoardFunction,
    ResultFunction,
    Style,
    Format,
    Submission,
    Warnings,
}

impl Rule {
    pub const ALL: [Self; 6] =
        [Self::BoardFunction, Self::ResultFunction, Self::Style, Self::Format, Self::Submission, Self::Warnings];

    pub fn key(self) -> &'static str {
        match self {
            Self::BoardFunction => "board_function",
            Self::ResultFunction => "result_function",
            Self::Style => "style",
            Self::Format => "format",
            Self::Submission => "submission",
            Self::Warnings => "warnings",
        }
    }
}
