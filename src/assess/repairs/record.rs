//! What the search for repairs found.

use serde::{Deserialize, Serialize};

use crate::coursework::Points;
use crate::repair::{Candidate, Kind, pasted};
use crate::source::{Edit, Source, SourceLine};
use crate::text::inert;

/// A change that is spread over more lines names only the first.
const MOST_LINES: usize = 6;

#[derive(Default, Serialize, Deserialize)]
pub struct Repairs {
    pub found: Vec<Repair>,
    /// For a fault of play that has no repair: its index, and the few lines that only its games run.
    pub suspects: Vec<(usize, Vec<SourceLine>)>,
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
    /// One, unless a fault has several causes or hides another. Each with its lines.
    pub changes: Vec<(Kind, Vec<SourceLine>)>,
    /// The lines that it takes out and puts in, as inert text with `-` or `+` in front.
    pub diff: Vec<String>,
    edits: Vec<Edit>,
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
        (!edits.is_empty()).then(|| Source::new("", saved.into()).edited(&edits).saved().into())
    }
}

impl Repair {
    pub fn new(source: &Source, faults: Vec<usize>, made: &[Candidate]) -> Self {
        let edits: Vec<_> = made.iter().flat_map(|own| own.edits.clone()).collect();
        let change = |own: &Candidate| {
            let mut lines: Vec<_> =
                own.own_edits().iter().filter_map(|edit| source.line_at(edit.range.start)).collect();
            lines.dedup();
            lines.truncate(MOST_LINES);
            (own.kind, lines)
        };
        let (old, edited) = (source.whole(), source.edited(&edits));
        let new = edited.whole();
        let diff = similar::TextDiff::from_lines(&*old, &*new);
        let changed = diff.iter_all_changes().filter(|change| change.tag() != similar::ChangeTag::Equal);
        let diff = changed
            .take(60)
            .map(|change| format!("{}{}", change.tag(), inert(change.value().trim_end().replace('\t', "    "))))
            .collect();
        Self { faults, changes: made.iter().map(change).collect(), diff, edits }
    }
}

impl FirstError {
    pub fn new(source: &Source, candidate: &Candidate, opening: Option<usize>) -> Self {
        let Edit { range, with } = &candidate.edits[0];
        Self {
            kind: candidate.kind,
            line: source.line_at(range.start).expect("an edit is in the file"),
            old: inert(source.decoded(range.clone()).trim()),
            new: inert(with.trim_ascii()),
            character: pasted(source).first().filter(|_| candidate.kind == Kind::PastedCharacter).map(|(c, _)| *c),
            opening: opening.and_then(|line| source.line(line)),
        }
    }
}
