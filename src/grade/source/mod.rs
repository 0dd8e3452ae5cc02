//! What is read from a submission's text, without running it. Each file is parsed once.

mod choose;
mod fingerprints;
mod functions;
mod style;
mod syntax;

pub use choose::{Part, Sources};
pub use fingerprints::{Passage, fingerprints};
pub use syntax::{Syntax, plain_text};

use super::loss::{Doubt, Loss};
use crate::coursework::Coursework;

/// The losses for the required functions and for style.
pub fn measure(trees: &[Syntax], coursework: &Coursework, compiles: bool) -> (Vec<Loss>, Vec<Doubt>) {
    let (mut losses, doubts) = functions::judge(trees, coursework, compiles);
    losses.extend(style::judge(trees, &coursework.rubric));
    (losses, doubts)
}
