//! The one place where marking meets what a program is meant to do.

use std::sync::Arc;
use std::time::Duration;

use super::assess::Repairs;
use super::place::FailingRun;
use super::{Judgement, Scheme};
use crate::program::source::Source;
use crate::program::toolchain::{Error, Program, Toolchain};
use crate::transcript::compare::Compare;

/// A task that students are set, with the cases that a program is held to.
///
/// An exercise judges what a program does. Building it, reading its source, deducting points and making it compile are
/// the same for all, and are left to [`Assessor`](super::assess::Assessor).
pub trait Exercise: Sync {
    fn scheme(&self) -> &Scheme;

    /// All of the exercise that bears on a mark. A class is marked again when this text changes.
    fn fingerprint(&self) -> String;

    /// Does work that [`Self::judge`] would otherwise do first. It is called while the compiler runs.
    fn prepare(&self) {}

    /// Takes a program through every case. It earns points only if it `is_marked`.
    fn judge<'a>(&'a self, program: Program, settings: Settings, is_marked: bool) -> Result<Judged<'a>, Error>;

    /// The judgement of a file that gives no program: every case fails, and no step is reached.
    fn without_program(&self) -> Judgement;
}

/// How the cases are run.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub compare: Compare,
    pub timeout: Duration,
    pub jobs: usize,
    /// Whether a program that is too slow to get a mark is spared the cases that are left.
    pub stops_over_budget: bool,
    /// This is told how many more cases are done, and how many there are in all.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl Settings<'_> {
    pub fn new(timeout: Duration, jobs: usize) -> Self {
        Self { compare: Compare::Bytes, timeout, jobs, stops_over_budget: false, progress: &|_, _| {} }
    }
}

pub struct Judged<'a> {
    pub judgement: Judgement,
    /// There is none for a program that no small edit could put right.
    pub search: Option<RepairSearch<'a>>,
    /// A run for each fault whose cause is on no known line.
    pub failing_runs: Vec<FailingRun<'a>>,
}

/// Goes on from the cases that were just run, and seeks repairs in the program's sources.
pub type RepairSearch<'a> = Box<dyn FnOnce(&Toolchain, &[Arc<Source>], Settings) -> Repairs + 'a>;
