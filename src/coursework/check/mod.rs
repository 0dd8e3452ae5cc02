//! The game's cases: scripts with snapshots, and the plan by which the engine or a program is held to them.

mod engine;
mod fixtures;
mod program;

pub use engine::{check_engine, failure};
pub use fixtures::{Fixture, Fixtures, MAX_SNAPSHOT, Played};
pub use program::{Generated, Plan, UnlearntReference};
