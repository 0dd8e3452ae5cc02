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

/// The listings, with each reason and advice at the lines that it cites as `file:line:`.
pub fn with_findings(student: &Explanation) -> Vec<Listing> {
    // The compiler knows a file by a name without odd signs.
    let key = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "");
    let mut listings = listings(student.marked);
    let built = student.marked.assessment.files.len();
    let by_name: BTreeMap<_, _> =
        listings.iter().take(built).enumerate().map(|(at, listing)| (key(&listing.name), at)).collect();
    let evidence =
        student.reasons().flat_map(|reason| reason.evidence().into_iter().map(|piece| (piece, Some(&*reason.summary))));
    for (piece, summary) in evidence.chain(student.advice.iter().map(|advice| (advice.clone(), None))) {
        let [name, number, rest] = piece.splitn(3, ':').collect::<Vec<_>>()[..] else { continue };
        let place = by_name.get(&key(name)).zip(number.parse::<usize>().ok().and_then(|number| number.checked_sub(1)));
        if let Some(line) = place.and_then(|(&file, row)| listings[file].lines.get_mut(row)) {
            let message =
                [": fatal error: ", ": error: ", ": warning: "].iter().find_map(|kind| Some(piece.split_once(kind)?.1));
            line.is_marked = true;
            line.findings.insert(message.or(summary).unwrap_or(rest.trim()).to_owned());
        }
    }
    listings
}
