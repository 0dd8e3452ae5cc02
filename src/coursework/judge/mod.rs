//! The one path from cases and a program to outcomes. [`judge`] takes these steps:
//!
//! 1. `probe` plays a few games to learn how the program talks, which makes it a `Subject`.
//! 2. `cases` runs every case, and notes each defect in each case as an `Occurrence`.
//! 3. `garbage` looks for play that changes with an unset variable.
//! 4. `groups` gathers the occurrences that have one cause.
//! 5. `example` finds a short script for each group, and `evidence` makes a [`Finding`] of its replay.

mod again;
mod another_game;
mod calibration;
mod cases;
mod evidence;
mod example;
mod finding;
mod garbage;
mod groups;
mod judged;
mod manner;
mod missed;
mod occurrence;
mod options;
mod outcomes;
mod own_terms;
mod place;
mod playable;
mod probe;
mod prober;
mod results;
mod runner;
mod search;
mod subject;
mod successes;
mod survey;
#[cfg(test)]
pub mod tests;
mod trial;

pub use finding::{
    BoxSet, Evidence, Example, Extent, Finding, Note, Obstacle, Place, Reach, Review, Shown, StepsAtFault,
};
pub use manner::{Manner, Symptom};
pub use options::{Expected, Options, Task};
pub use outcomes::{Outcomes, judge};
pub use playable::Playable;
pub use results::Tally;
pub use runner::{Runner, limits};
pub use successes::ability;
