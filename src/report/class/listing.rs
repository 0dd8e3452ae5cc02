//! A student's source as numbered lines, with the findings beside them.

use std::collections::{BTreeMap, BTreeSet};

use super::Explanation;
use crate::grade::{Marked, plain_text};
use crate::text::inert;

const MOST_LINES: usize = 5_000;

pub struct Listing {
    pub name: String,
    pub lines: Vec<Line>,
}

#[derive(Clone)]
pub struct Line {
    pub number: usize,
    pub text: String,
    pub is_marked: bool,
    pub findings: BTreeSet<String>,
}

/// The files that were marked, and then any other program.
pub fn listings(marked: &Marked) -> Vec<Listing> {
    let Ok(files) = &marked.submission.files else { return Vec::new() };
    let listing = |(index, name): &(usize, String)| {
        let line = |(row, text): (usize, &str)| {
            let text = if row < MOST_LINES { text } else { "… The rest is not shown." };
            let text = text.split('\t').map(inert).collect::<Vec<_>>().join("\t");
            Line { number: row + 1, text, is_marked: false, findings: BTreeSet::new() }
        };
        Listing {
            name: inert(name),
            lines: plain_text(&files[*index].bytes).lines().take(MOST_LINES + 1).enumerate().map(line).collect(),
        }
    };
    marked.assessment.files.iter().chain(&marked.assessment.rivals).map(listing).collect()
}

/// The listings, with each reason at the lines that its evidence cites as `file:line:`.
pub fn with_findings(student: &Explanation) -> Vec<Listing> {
    // The compiler knows a file by a name without odd signs.
    let key = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "");
    let mut listings = listings(student.marked);
    let built = student.marked.assessment.files.len();
    let by_name: BTreeMap<_, _> =
        listings.iter().take(built).enumerate().map(|(at, listing)| (key(&listing.name), at)).collect();
    for reason in student.reasons() {
        for piece in reason.evidence() {
            let mut parts = piece.splitn(3, ':');
            let file = parts.next().and_then(|name| by_name.get(&key(name)));
            let row = parts.next().and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
            if let Some(line) = file.zip(row).and_then(|(&file, row)| listings[file].lines.get_mut(row)) {
                let message = [": error: ", ": warning: "].iter().find_map(|kind| piece.split_once(kind));
                line.is_marked = true;
                line.findings.insert(message.map_or(reason.summary.clone(), |(_, words)| words.to_owned()));
            }
        }
    }
    listings
}
