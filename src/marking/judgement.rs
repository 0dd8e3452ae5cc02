//! What an exercise says of a program that has had its cases. It is in words, so that a report need know no exercise.

use serde::{Deserialize, Serialize};

use super::Points;
use super::description::Description;
use crate::program::source::SourceLine;
use crate::transcript::Verdict;

/// The key of the first step of any exercise that has steps.
pub const COMPILES: &str = "compiles";

#[derive(Default, Serialize, Deserialize)]
pub struct Judgement {
    #[serde(skip)]
    pub verdict: Verdict,
    /// The steps in building order, or none if the cases cannot tell.
    pub steps: Vec<Step>,
    /// For an exercise that has tests in the place of steps: each test, under its name.
    pub tests: Vec<Step>,
    /// The faults are in building order.
    pub faults: Vec<Fault>,
    pub advice: Vec<Advice>,
    pub review: Option<Review>,

    /// The points that the program earns before any deduction.
    pub functionality: Option<Points>,
    /// How those points add up, and a sentence on how to read that.
    pub tables: Vec<Table>,
    pub key_to_tables: String,
    /// What the garbage in an unset variable would cost beyond the limit for that.
    pub spared_by_limit: Points,
}

/// One of the things that a student builds in turn.
#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    pub key: String,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Works,
    Fails,
    NotReached,
}

#[derive(Serialize, Deserialize)]
pub struct Fault {
    /// What a deduction takes from the mark is filled in only when the mark is made.
    pub description: Description,
    /// The key of the step that a program must reach for the fault to show.
    pub step: String,
}

/// Something that costs nothing, but that the student should know.
#[derive(Clone, Serialize, Deserialize)]
pub struct Advice {
    /// It has no full stop.
    pub clause: String,
    pub place: Option<SourceLine>,
}

/// Why what a program does cannot be marked with confidence.
#[derive(Serialize, Deserialize)]
pub struct Review {
    /// These words follow "No mark: ".
    pub reason: String,
    /// The run that could not be followed, with the answers where they were typed, as inert lines.
    pub transcript: String,
    /// Whether the program was too slow, which it might not be on another machine.
    pub is_too_slow: bool,
}

/// Some of the points for functionality: a column for each part that earns them, and a row for each thing tested.
#[derive(Serialize, Deserialize)]
pub struct Table {
    pub title: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
pub struct Column {
    pub title: String,
    pub points: Points,
    pub out_of: Points,
}

#[derive(Serialize, Deserialize)]
pub struct Row {
    pub title: String,
    /// There is one for each column.
    pub cells: Vec<TableCell>,
}

#[derive(Serialize, Deserialize)]
pub enum TableCell {
    /// The row does not apply to this column.
    Blank,
    Tested(State),
    Count {
        right: usize,
        of: usize,
    },
}
