//! The one path from cases and a program to outcomes: probe, run, retry, group, shrink.

mod again;
mod another_game;
mod cases;
mod evidence;
mod finding;
mod garbage;
mod groups;
mod judged;
mod manner;
mod missed;
mod options;
mod outcomes;
mod own_terms;
mod place;
mod playable;
mod probe;
mod results;
mod runner;
mod search;
mod subject;
mod survey;
#[cfg(test)]
pub mod tests;

pub use finding::{Exchange, Extent, Finding, Note, Obstacle, Review};
pub use manner::Manner;
pub use options::{Expected, Options, Task};
pub use outcomes::{Outcomes, judge};
pub use playable::Playable;
pub use results::{Skip, Status, ability};
pub use runner::{Runner, limits};
