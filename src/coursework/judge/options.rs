//! What the judge is asked to do.

use std::time::Duration;

use crate::coursework::suite::Case;
use crate::marking::Settings;
use crate::program::toolchain::Program;
use crate::transcript::compare::Compare;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub compare: Compare,
    pub timeout: Duration,
    pub jobs: usize,
    /// The processor time that all runs together may take.
    pub budget: Option<Duration>,
    /// Whether a program that is over its budget is spared the cases that are left.
    pub stops_over_budget: bool,
    /// For a reference that asks no size: its output gets the size prompt, and its input loses the answer.
    pub supplies_size_prompt: bool,
    /// Whether each case's output is kept.
    pub keeps_output: bool,
    /// This is told how many more cases are done, and how many there are in all.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

/// A case, and what it should give.
#[derive(Clone)]
pub struct Task<'a> {
    pub case: Case,
    pub expected: Expected<'a>,
}

#[derive(Clone)]
pub enum Expected<'a> {
    /// The engine's transcript, in the program's own reading of what the coursework leaves open.
    Engine,
    /// A snapshot that is not the engine's transcript.
    Snapshot(Vec<u8>),
    /// The output of a reference that could not be learnt.
    Reference(&'a Program),
}

impl Options<'_> {
    pub fn new(timeout: Duration, jobs: usize) -> Self {
        Settings::new(timeout, jobs).into()
    }
}

impl<'a> From<Settings<'a>> for Options<'a> {
    fn from(Settings { compare, timeout, jobs, stops_over_budget, progress }: Settings<'a>) -> Self {
        Self {
            compare,
            timeout,
            jobs,
            budget: None,
            stops_over_budget,
            supplies_size_prompt: false,
            keeps_output: false,
            progress,
        }
    }
}

impl From<Case> for Task<'_> {
    fn from(case: Case) -> Self {
        Self { case, expected: Expected::Engine }
    }
}
