//! Tells once what is wrong in the same way in many cases.

use std::collections::HashMap;

use super::fixture;
use crate::base::text::count;
use crate::marking::description::Description;
use crate::transcript::compare::{Change, Damage};
use crate::transcript::{FixtureFailure, Mismatch, Problem};

/// A longer list of cases is cut short.
const MOST_NAMES: usize = 200;
const LINE_WIDTH: usize = 100;

/// What failures share if they are told as one.
#[derive(PartialEq, Eq, Hash)]
enum Cause<'a> {
    Change(&'a Change),
    /// What git or an editor did is one cause on whatever line it first shows.
    Damage {
        kinds: &'a [Damage],
        expected: &'a str,
        actual: &'a str,
    },
    NoSnapshot,
    NoScript,
    /// The failure with this index has a cause of its own.
    Alone(usize),
}

impl<'a> Cause<'a> {
    fn of(index: usize, problem: &'a Problem) -> Self {
        match problem {
            Problem::Mismatch(mismatch) if mismatch.damage.is_empty() => Self::Change(&mismatch.change),
            Problem::Mismatch(mismatch) => {
                let Mismatch { damage, difference, .. } = &**mismatch;
                Self::Damage { kinds: damage, expected: &difference.expected, actual: &difference.actual }
            }
            Problem::NoSnapshot => Self::NoSnapshot,
            Problem::NoScript { misnamed: None } => Self::NoScript,
            _ => Self::Alone(index),
        }
    }
}

/// One description for each cause, in the order of their first cases.
pub fn describe_each_once(failures: &[FixtureFailure]) -> Vec<Description> {
    let mut groups: Vec<Vec<&FixtureFailure>> = Vec::new();
    let mut group_of = HashMap::new();
    for (index, failure) in failures.iter().enumerate() {
        let group = *group_of.entry(Cause::of(index, &failure.problem)).or_insert(groups.len());
        if group == groups.len() {
            groups.push(Vec::new());
        }
        groups[group].push(failure);
    }
    groups.iter().map(|group| describe_group(group)).collect()
}

fn describe_group(group: &[&FixtureFailure]) -> Description {
    let mut description = fixture::describe(group[0]);
    if group.len() == 1 {
        return description;
    }
    let cases = count(group.len(), "case");
    let lead = match group[0].problem {
        Problem::Mismatch(_) => format!("This is the first difference in {cases}:"),
        _ => format!("The same is true of {cases} in all:"),
    };
    description.explanation += &format!("\n{lead}\n{}", names(group));
    description.title = format!("{} and {} more ({})", description.case, group.len() - 1, description.kind);
    description.cases = group.len();
    description
}

/// The names of the cases, on indented lines that fit a terminal.
fn names(group: &[&FixtureFailure]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for failure in group.iter().take(MOST_NAMES) {
        match lines.last_mut() {
            Some(line) if line.len() + failure.case.len() < LINE_WIDTH => *line += &format!(", {}", failure.case),
            _ => lines.push(format!("  {}", failure.case)),
        }
    }
    if group.len() > MOST_NAMES {
        lines.push(format!("  and {} more, which `ttt check --format json` lists", group.len() - MOST_NAMES));
    }
    lines.join(",\n")
}
