//! Gathers the failed tests that have one cause, so that each cause is told once.

use std::collections::HashMap;

use super::failure::{Failure, Symptom};
use super::folder::Test;

pub struct FailedTest<'a> {
    /// Its place among the exercise's tests.
    pub index: usize,
    pub test: &'a Test,
    pub failure: &'a Failure,
}

/// The tests that fail for one cause, in their order. There is at least one.
pub struct Group<'a> {
    pub tests: Vec<FailedTest<'a>>,
}

impl Group<'_> {
    /// The test to show: the shortest of those that are not hidden, if there is one.
    pub fn example(&self) -> &FailedTest<'_> {
        let rank = |failed: &&FailedTest| (failed.test.is_hidden, failed.test.case.input.len());
        self.tests.iter().min_by_key(rank).expect("a group has a test")
    }

    pub fn weight(&self) -> f64 {
        self.tests.iter().map(|failed| failed.test.weight).sum()
    }
}

/// The groups that a student can look into come first, and of those the weightiest.
pub fn groups<'a>(tests: &'a [Test], failures: &'a [Option<Failure>]) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    let mut group_of = HashMap::new();
    for (index, (test, failure)) in tests.iter().zip(failures).enumerate() {
        let Some(failure) = failure else { continue };
        // The kind and the line of a wrong output would tell something of a hidden test's output. So those that share
        // no cause with an open test, which all come before them, make one group without a cause.
        let mut cause = Some(failure.cause());
        if test.is_hidden && matches!(failure.symptom, Symptom::Prints(_)) && !group_of.contains_key(&cause) {
            cause = None;
        }
        let group = *group_of.entry(cause).or_insert(groups.len());
        if group == groups.len() {
            groups.push(Group { tests: Vec::new() });
        }
        groups[group].tests.push(FailedTest { index, test, failure });
    }
    let is_hidden = |group: &Group| group.tests[0].test.is_hidden;
    groups.sort_by_cached_key(|group| (is_hidden(group), std::cmp::Reverse(group.weight().to_bits())));
    groups
}
