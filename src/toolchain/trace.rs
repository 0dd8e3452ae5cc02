//! Ties what a run did to lines of the C source.
#![allow(dead_code)]

use serde::{Deserialize, Serialize};

use super::{Program, Toolchain};
use crate::process::Limits;

/// A line of one of the student's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLine {
    pub file: String,
    /// From 1.
    pub line: usize,
    /// The line itself, as inert text.
    pub text: String,
}

/// Where in the source the events of one run happened. Only what is certain is given.
#[derive(Default)]
pub struct Trace {
    /// The statement that crashed, or a line of the loop that spins or floods, or the read that waits.
    pub stopped: Option<SourceLine>,
    /// Each `%c`, `getchar` or line read that took only the newline left by an earlier read, with the length of
    /// the output by then.
    pub leftover_newlines: Vec<(usize, SourceLine)>,
    /// The first array index that was out of range.
    pub out_of_range: Option<SourceLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnsetVariable {
    pub name: String,
    /// Where it is declared.
    pub source: SourceLine,
}

impl Trace {
    /// The statement that printed this byte of `Run::output`.
    pub fn printed(&self, _offset: usize) -> Option<SourceLine> {
        None
    }
}

impl Program {
    /// `None` unless the program was built from C.
    pub fn trace(&self, _toolchain: &Toolchain, _input: &[u8], _limits: Limits) -> Option<Trace> {
        None
    }

    /// The variable whose garbage changes the output for this input, if that is certain.
    pub fn unset_variable(&self, _toolchain: &Toolchain, _input: &[u8], _limits: Limits) -> Option<UnsetVariable> {
        None
    }

    /// Where the source defines a function.
    pub fn function(&self, _name: &str) -> Option<SourceLine> {
        None
    }
}
