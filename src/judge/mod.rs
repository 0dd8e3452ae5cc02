//! The one path from cases and a program to outcomes: probe, run, retry, group, shrink.

mod cases;
mod evidence;
mod finding;
mod garbage;
mod groups;
mod judged;
mod options;
mod outcomes;
mod probe;
mod runner;
mod search;
mod subject;

pub use cases::{Skip, Status};
pub use finding::{Extent, Finding, Note, Obstacle, Review};
pub use options::{Expected, Options, Task};
pub use outcomes::{Outcomes, judge};
pub use runner::{Runner, limits};
