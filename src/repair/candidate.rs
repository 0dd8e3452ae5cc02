//! One possible repair, and a file with several of them made in turn.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::kinds::{Kind, Search, TABLE};
use super::site::Site;
use crate::source::{Edit, Source};

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub kind: Kind,
    /// In the order of their places.
    pub edits: Vec<Edit>,
}

impl Candidate {
    pub fn new(kind: Kind, mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        Self { kind, edits }
    }

    /// Without a header that it only needs for them.
    pub fn own_edits(&self) -> &[Edit] {
        &self.edits[usize::from(self.edits.len() > 1 && self.edits[0].range == (0..0))..]
    }

    pub fn span(&self) -> Range<usize> {
        self.own_edits()[0].range.start..self.edits[self.edits.len() - 1].range.end
    }

    /// How many bytes it takes out and puts in.
    pub fn size(&self) -> usize {
        self.edits.iter().map(|edit| edit.range.len() + edit.with.len()).sum()
    }
}

/// The edits of each kind that `is_wanted` with its tier, at each node that `is_place`. No two give the same text.
pub fn candidates(
    source: &Source,
    is_wanted: impl Fn(Kind, usize) -> bool,
    is_place: impl Fn(tree_sitter::Node) -> bool,
) -> Vec<Candidate> {
    let sites: Vec<_> =
        Site::all(source).into_iter().filter(|site| site.node.is_named() && is_place(site.node)).collect();
    let (mut all, mut seen) = (Vec::new(), HashSet::new());
    for (kind, row) in TABLE {
        let Search::Play(_, tier, ways) = row.search else { continue };
        let ways = sites.iter().filter(|_| is_wanted(*kind, tier)).filter_map(|&site| ways(site)).flatten();
        let is_new = |edits: &Vec<Edit>| {
            seen.insert(edits.iter().map(|edit| (edit.range.clone(), edit.with.clone())).collect::<Vec<_>>())
        };
        all.extend(ways.filter(|edits| !edits.is_empty()).filter(is_new).map(|edits| Candidate::new(*kind, edits)));
    }
    all.retain(|own: &Candidate| own.edits.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start));
    all
}

#[derive(Clone)]
pub struct Chain {
    pub original: Arc<Source>,
    /// Their ranges are those of the original.
    pub made: Vec<Candidate>,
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

    /// `candidate` is an edit of [`Chain::source`]. `None` if it would change what an earlier one wrote.
    pub fn then(&self, candidate: &Candidate) -> Option<Self> {
        let mut earlier: Vec<_> = self.made.iter().flat_map(|made| &made.edits).collect();
        earlier.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let in_original = |edit: &Edit| {
            let mut range = edit.range.clone();
            for Edit { range: old, with } in earlier.iter() {
                // `range` counts as the original does up to this edit, and as the edited text does from there.
                if range.end <= old.start && range.start < old.start {
                    break;
                }
                let start = range.start.checked_sub(old.start + with.len())? + old.end;
                range = start..start + range.len();
            }
            Some(Edit::new(range, edit.with.clone()))
        };
        let edits = candidate.edits.iter().map(in_original).collect::<Option<_>>()?;
        let made = [&self.made[..], &[Candidate { kind: candidate.kind, edits }]].concat();
        let edits: Vec<_> = made.iter().flat_map(|made| made.edits.clone()).collect();
        Some(Self { source: Arc::new(self.original.edited(&edits)), made, ..self.clone() })
    }
}
