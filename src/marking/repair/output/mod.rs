//! The edits of what a program prints, for a search that knows what it should print.

mod expected;
mod print;
mod separators;
mod statements;
mod texts;

pub use expected::Expected;

use self::print::Print;
use super::Candidate;
use super::candidate::List;
use super::site::Site;
use crate::program::source::Source;

/// The candidates of all the kinds of output. Of two that do equally well, the earlier is the better.
pub fn candidates(source: &Source, expected: &Expected) -> Vec<Candidate> {
    let sites = Site::all(source);
    let prints: Vec<_> = sites.iter().copied().filter_map(Print::of).collect();
    let mut list = List::default();
    statements::add_extra_prints(&prints, &mut list);
    statements::add_prompts(&sites, expected, &mut list);
    texts::add_rewrites(&prints, expected, &mut list);
    separators::add(&sites, &prints, expected, &mut list);
    statements::add_line_ends(&sites, &prints, &mut list);
    list.candidates
}

fn has_letter(text: &str) -> bool {
    text.chars().any(|character| character.is_ascii_alphabetic() || !character.is_ascii())
}

fn is_blank(text: &str) -> bool {
    text.trim_ascii().is_empty()
}
