//! Candidate edits in, those that the judge accepts out. Nothing here knows points, and no kind of edit knows the game.

mod braces;
mod candidate;
mod compiling;
mod coverage;
mod expressions;
mod kinds;
mod messages;
mod names;
mod parameters;
mod schema;
mod screen;
mod site;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;

pub use candidate::{Candidate, Chain, candidates};
pub use compiling::make_compile;
pub use coverage::Coverage;
pub use kinds::{Kind, TIERS};
pub use messages::reword;
pub use screen::{Screen, Survivor};
pub use tokens::pasted;
