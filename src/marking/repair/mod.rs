//! Makes small edits of a C file that may mend it, and builds them. Nothing here knows what the program should do.

mod braces;
mod candidate;
mod compiling;
mod coverage;
mod expressions;
mod kinds;
mod messages;
mod names;
mod parameters;
pub mod schema;
mod site;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;

pub use candidate::{Candidate, Chain, candidates};
pub use compiling::{Proposal, make_compile};
pub use coverage::Coverage;
pub use kinds::{Kind, TIERS};
pub use messages::reword;
pub use tokens::pasted;
