//! Cases and a subject in, one [`Verdict`] out.

mod engine;
mod failure;
mod fixtures;
mod folders;
mod names;
mod program;
mod verdict;

pub use engine::{check_engine, mismatch};
pub use failure::{FixtureFailure, Mismatch, Problem, Remark, Trigger};
pub use fixtures::{Fixture, Fixtures, MAX_SNAPSHOT, Played};
pub use folders::{Folders, Orphan, key};
pub use names::Filters;
pub use program::{Generated, Plan};
pub use verdict::{CaseResult, Totals, Verdict};
