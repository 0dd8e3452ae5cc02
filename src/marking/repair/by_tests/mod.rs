//! Repairs a program that is held to plain tests, each an input and the bytes that it should give.
//!
//! [`search`] goes from edit to edit, by the [`distance`] of the output from what is expected, which [`trial`] measures.
//! [`proof`] then builds the result afresh, and says what it has mended.

mod distance;
mod proof;
mod search;
mod trial;

use std::time::Duration;

use super::{Chain, Credits};
use crate::program::process::Limits;
use crate::program::toolchain::{Error, Program, Toolchain};
use crate::transcript::compare::Compare;

pub struct Test<'a> {
    pub input: &'a [u8],
    pub expected: &'a [u8],
    /// A hidden test can refuse a repair that has been found. It has no part in finding one.
    pub is_hidden: bool,
    /// Whether the unedited program does not end on it.
    pub hangs: bool,
}

impl Test<'_> {
    /// An output that is far too long is cut short, and is still long enough to show that an edit makes it shorter.
    fn limits(&self, time: Duration) -> Limits {
        Limits { time, output: 2000 + 3 * self.expected.len() }
    }
}

/// A program that fails some tests.
pub struct Problem<'a> {
    pub toolchain: &'a Toolchain,
    pub original: Chain,
    pub tests: Vec<Test<'a>>,
    /// For each fault, the indexes of the tests that fail for it.
    pub faults: Vec<Vec<usize>>,
    pub compare: Compare,
    pub timeout: Duration,
    pub jobs: usize,
    /// Says of each test whether a fresh build passes it, as the exercise judges that.
    pub judge: &'a (dyn Fn(&Program) -> Result<Vec<bool>, Error> + Sync),
}

#[derive(Default)]
pub struct Solution {
    pub repairs: Credits,
    /// How many tests pass with all the repairs made.
    pub passed: usize,
    /// Whether the machine has failed, so that another search may find more.
    pub is_cut_short: bool,
}

impl Problem<'_> {
    pub fn solve(&self) -> Solution {
        search::search(self)
    }

    fn fails(&self, test: usize) -> bool {
        self.faults.iter().any(|tests| tests.contains(&test))
    }

    /// Whether the tests are so many that an edit which is only a guess cannot well pass a part of them by luck.
    fn has_many_tests(&self) -> bool {
        self.shown().count() >= 12
    }

    fn shown(&self) -> impl Iterator<Item = usize> {
        (0..self.tests.len()).filter(|&test| !self.tests[test].is_hidden)
    }
}
