//! Makes small edits of a C file that may mend it, and builds them. Nothing here knows any one exercise.
//!
//! A search makes [`candidates`] of the [`Kind`]s, plays them on a [`Bench`] within its [`Budget`], ranks those that help
//! by their [`Unlikelihood`], and keeps [`Credits`] of what a fresh build proves. [`by_tests`] is the search for a program
//! with plain tests, and [`make_compile`] that for a file which does not compile.

mod arrays;
mod bench;
mod braces;
mod budget;
pub mod by_tests;
mod candidate;
mod chain;
mod compiling;
mod confusions;
mod coverage;
mod credit;
mod expressions;
mod kinds;
mod loops;
mod messages;
mod names;
mod output;
mod parameters;
pub mod schema;
mod sense;
mod site;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;
mod unused;

pub use bench::{Bench, Entrant};
pub use budget::{Budget, work_of_build};
pub use candidate::{Candidate, candidates};
pub use chain::Chain;
pub use compiling::{Proposal, make_compile};
pub use coverage::Coverage;
pub use credit::{Credited, Credits};
pub use kinds::{Kind, TIERS};
pub use messages::{respell, reword};
pub use sense::{Unlikelihood, Warnings};
pub use site::{Site, is_searchable};
pub use tokens::pasted;
