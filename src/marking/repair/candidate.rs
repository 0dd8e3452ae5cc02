//! One possible repair, and a file with several of them made in turn.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::kinds::{Kind, Method, TABLE};
use super::site::Site;
use crate::program::source::{Edit, Source};

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub kind: Kind,
    /// The edits are in the order of their places.
    pub edits: Vec<Edit>,
}

impl Candidate {
    pub fn new(kind: Kind, mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        Self { kind, edits }
    }

    /// Its edits, without an `#include` that it adds at the top of the file only for the sake of the others.
    pub fn main_edits(&self) -> &[Edit] {
        let adds_header = self.edits.len() > 1 && self.edits[0].range == (0..0);
        if adds_header { &self.edits[1..] } else { &self.edits }
    }

    /// The bytes from the first of its main edits to the last.
    pub fn span(&self) -> Range<usize> {
        self.main_edits()[0].range.start..self.edits[self.edits.len() - 1].range.end
    }

    fn overlaps_itself(&self) -> bool {
        self.edits.windows(2).any(|pair| pair[0].range.end > pair[1].range.start)
    }

    /// How many bytes it takes out and puts in.
    pub fn size(&self) -> usize {
        self.edits.iter().map(|edit| edit.range.len() + edit.with.len()).sum()
    }
}

/// The candidates of each kind of play that `is_wanted`, given with its tier, at each node that `is_place`.
///
/// They come kind by kind, and within a kind from the top of the file. No two have the same edits.
pub fn candidates(
    source: &Source,
    is_wanted: impl Fn(Kind, usize) -> bool,
    is_place: impl Fn(tree_sitter::Node) -> bool,
) -> Vec<Candidate> {
    let sites: Vec<_> =
        Site::all(source).into_iter().filter(|site| site.node.is_named() && is_place(site.node)).collect();
    let mut candidates = Vec::new();
    let mut seen = HashSet::new();
    for (kind, row) in TABLE {
        let Method::Play(_, tier, ways_at) = row.method else { continue };
        if !is_wanted(*kind, tier) {
            continue;
        }
        for edits in sites.iter().filter_map(|&site| ways_at(site)).flatten() {
            let key: Vec<_> = edits.iter().map(|edit| (edit.range.clone(), edit.with.clone())).collect();
            if !edits.is_empty() && seen.insert(key) {
                candidates.push(Candidate::new(*kind, edits));
            }
        }
    }
    candidates.retain(|candidate| !candidate.overlaps_itself());
    candidates
}

/// A program in which some candidates have been made, one after another.
#[derive(Clone)]
pub struct Chain {
    pub original: Arc<Source>,
    /// Their ranges are those of the original.
    pub made: Vec<Candidate>,
    /// The original with all of them made.
    pub source: Arc<Source>,
    /// The program's other files, which are never edited.
    others: Arc<[Arc<Source>]>,
}

impl Chain {
    /// The first of the `sources` is the one to edit.
    pub fn new(sources: &[Arc<Source>]) -> Self {
        Self { original: sources[0].clone(), made: Vec::new(), source: sources[0].clone(), others: sources[1..].into() }
    }

    /// The whole program.
    pub fn sources(&self) -> Vec<Arc<Source>> {
        [std::slice::from_ref(&self.source), &self.others].concat()
    }

    /// The program with these edits of [`Chain::source`], as an original.
    pub fn edited(&self, edits: &[Edit]) -> Self {
        Self::new(&[&[Arc::new(self.source.edited(edits))], &*self.others].concat())
    }

    /// The chain with one more candidate, which edits [`Chain::source`]. There is none if the candidate would change
    /// what an earlier one wrote.
    pub fn then(&self, candidate: &Candidate) -> Option<Self> {
        let mut earlier: Vec<_> = self.made.iter().flat_map(|made| &made.edits).collect();
        earlier.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let edits = candidate.edits.iter().map(|edit| in_original(edit, &earlier)).collect::<Option<_>>()?;
        let made = [&self.made[..], &[Candidate { kind: candidate.kind, edits }]].concat();
        let edits: Vec<_> = made.iter().flat_map(|made| made.edits.clone()).collect();
        Some(Self { source: Arc::new(self.original.edited(&edits)), made, ..self.clone() })
    }
}

/// Finds the place in the original of an edit of the text that the `earlier` edits made. Those are in order of place.
///
/// Once `one two three` has become `one 2 three`, an edit of `three` at 6..11 is one at 8..13 of the original.
fn in_original(edit: &Edit, earlier: &[&Edit]) -> Option<Edit> {
    let mut range = edit.range.clone();
    for Edit { range: replaced, with } in earlier {
        // `range` counts as the original does up to this earlier edit, and as the edited text does from there.
        if range.end <= replaced.start && range.start < replaced.start {
            break;
        }
        let bytes_after = range.start.checked_sub(replaced.start + with.len())?;
        let start = replaced.end + bytes_after;
        range = start..start + range.len();
    }
    Some(Edit::new(range, edit.with.clone()))
}
