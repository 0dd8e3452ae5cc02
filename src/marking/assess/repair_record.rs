//! What the search for repairs found.

use serde::{Deserialize, Serialize};

use crate::base::text::inert;
use crate::marking::Points;
use crate::marking::repair::{Candidate, Credits, Kind, pasted};
use crate::program::source::{Edit, Source, SourceLine};

/// A change that is spread over more lines names only the first.
const MOST_LINES: usize = 6;

const MOST_LINES_OF_DIFF: usize = 80;
const LINES_OF_CONTEXT: usize = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Repairs {
    pub found: Vec<Repair>,
    /// For a file that does not compile: its first error as the edit for it shows it, and its mark once it is repaired.
    pub first_error: Option<FirstError>,
    pub mark: Option<Points>,
    /// For an exercise of plain tests: how many of them pass with all the repairs made.
    #[serde(default)]
    pub tests: Option<TestsPassed>,
    /// The machine failed during the search, so another search may find more.
    #[serde(skip)]
    pub is_cut_short: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TestsPassed {
    pub passed: usize,
    pub of: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Repair {
    /// The indexes of the faults that it removes. A file that does not compile has that one.
    pub faults: Vec<usize>,
    /// There is one change, unless a fault has several causes or hides another.
    pub changes: Vec<RepairChange>,
    /// The lines that it takes out and puts in, with those around them, as inert text. Each starts with `-`, `+` or a
    /// space, and then has its number in the student's file, if it is there.
    pub diff: Vec<String>,
    edits: Vec<Edit>,
}

#[derive(Serialize, Deserialize)]
pub struct RepairChange {
    pub kind: Kind,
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
    pub fn of(source: &Source, credits: Credits) -> Self {
        let found = credits.0.into_iter().map(|repair| Repair::new(source, repair.faults, &repair.edits)).collect();
        Self { found, ..Self::default() }
    }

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
    let mut lines: Vec<_> = candidate.main_edits().iter().flat_map(|edit| lines_of(source, edit)).collect();
    lines.dedup();
    lines.truncate(MOST_LINES);
    lines
}

/// The line where an edit starts, and any more that it takes out.
fn lines_of(source: &Source, edit: &Edit) -> Vec<SourceLine> {
    let removed = if edit.with.is_empty() { source.text()[edit.range.clone()].trim_ascii_end() } else { &[] };
    let more = memchr::memchr_iter(b'\n', removed).map(|newline| edit.range.start + newline + 1);
    [edit.range.start].into_iter().chain(more).take(MOST_LINES).filter_map(|byte| source.line_at(byte)).collect()
}

fn diff(old: &Source, new: &Source) -> Vec<String> {
    let (old, new) = (old.whole(), new.whole());
    let diff = similar::TextDiff::from_lines(&*old, &*new);
    let width = old.lines().count().to_string().len();
    let mut lines = Vec::new();
    for hunk in diff.grouped_ops(LINES_OF_CONTEXT) {
        if !lines.is_empty() {
            lines.push(format!("  {:width$} ...", ""));
        }
        for change in hunk.iter().flat_map(|operation| diff.iter_changes(operation)) {
            let number = change.old_index().map(|index| (index + 1).to_string()).unwrap_or_default();
            let code = inert(change.value().replace('\t', "    ").trim_end());
            lines.push(format!("{} {number:>width$} | {code}", change.tag()).trim_end().to_owned());
        }
    }
    lines.truncate(MOST_LINES_OF_DIFF);
    lines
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
