//! What the search for repairs found.

use serde::{Deserialize, Serialize};

use crate::base::text::inert;
use crate::marking::Points;
use crate::marking::repair::{Candidate, Kind, pasted};
use crate::program::source::{Edit, Source, SourceLine};

/// A change that is spread over more lines names only the first.
const MOST_LINES: usize = 6;

const MOST_LINES_OF_DIFF: usize = 60;

#[derive(Default, Serialize, Deserialize)]
pub struct Repairs {
    pub found: Vec<Repair>,
    pub suspects: Vec<Suspects>,
    /// For a file that does not compile: its first error as the edit for it shows it, and its mark once it is repaired.
    pub first_error: Option<FirstError>,
    pub mark: Option<Points>,
    /// The machine failed during the search, so another search may find more.
    #[serde(skip)]
    pub is_cut_short: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Repair {
    /// The indexes of the faults that it removes. A file that does not compile has that one.
    pub faults: Vec<usize>,
    /// There is one change, unless a fault has several causes or hides another.
    pub changes: Vec<RepairChange>,
    /// The lines that it takes out and puts in, as inert text with `-` or `+` in front.
    pub diff: Vec<String>,
    edits: Vec<Edit>,
}

#[derive(Serialize, Deserialize)]
pub struct RepairChange {
    pub kind: Kind,
    pub lines: Vec<SourceLine>,
}

/// The few lines that only the games of one fault run. They are given for a fault of play that has no repair.
#[derive(Serialize, Deserialize)]
pub struct Suspects {
    /// The index of the fault.
    pub fault: usize,
    pub lines: Vec<SourceLine>,
}

#[derive(Serialize, Deserialize)]
pub struct FirstError {
    pub kind: Kind,
    pub line: SourceLine,
    /// What stands there and what should, as inert text.
    pub old: String,
    pub new: String,
    /// The character that C does not know, or the line of the `{` that is never closed.
    pub character: Option<char>,
    pub opening: Option<SourceLine>,
}

impl Repairs {
    /// The file with all of them made, as its editor would save it. `None` if there are none.
    pub fn made_in(&self, saved: &[u8]) -> Option<Vec<u8>> {
        let edits: Vec<_> = self.found.iter().flat_map(|repair| repair.edits.clone()).collect();
        if edits.is_empty() {
            return None;
        }
        Some(Source::new("", saved.into()).edited(&edits).saved().into())
    }
}

impl Repair {
    pub fn new(source: &Source, faults: Vec<usize>, made: &[Candidate]) -> Self {
        let edits: Vec<_> = made.iter().flat_map(|candidate| candidate.edits.clone()).collect();
        let changes = made
            .iter()
            .map(|candidate| RepairChange { kind: candidate.kind, lines: lines_changed(source, candidate) })
            .collect();
        Self { faults, changes, diff: diff(source, &source.edited(&edits)), edits }
    }
}

fn lines_changed(source: &Source, candidate: &Candidate) -> Vec<SourceLine> {
    let mut lines: Vec<_> = candidate.main_edits().iter().filter_map(|edit| source.line_at(edit.range.start)).collect();
    lines.dedup();
    lines.truncate(MOST_LINES);
    lines
}

fn diff(old: &Source, new: &Source) -> Vec<String> {
    let (old, new) = (old.whole(), new.whole());
    let diff = similar::TextDiff::from_lines(&*old, &*new);
    let changed = diff.iter_all_changes().filter(|change| change.tag() != similar::ChangeTag::Equal);
    changed
        .take(MOST_LINES_OF_DIFF)
        .map(|change| format!("{}{}", change.tag(), inert(change.value().trim_end().replace('\t', "    "))))
        .collect()
}

impl FirstError {
    pub fn new(source: &Source, candidate: &Candidate, opening: Option<usize>) -> Self {
        let Edit { range, with } = &candidate.edits[0];
        let character = match candidate.kind {
            Kind::PastedCharacter => pasted(source).first().map(|first| first.character),
            _ => None,
        };
        Self {
            kind: candidate.kind,
            line: source.line_at(range.start).expect("an edit is in the file"),
            old: inert(source.decoded(range.clone()).trim()),
            new: inert(with.trim_ascii()),
            character,
            opening: opening.and_then(|line| source.line(line)),
        }
    }
}
