//! A file with several candidates made in turn.

use std::ops::Range;
use std::sync::Arc;

use super::Candidate;
use crate::program::source::{Edit, Source};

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
        Some(self.with_only([&self.made[..], &[Candidate { kind: candidate.kind, edits }]].concat()))
    }

    /// The original with these of its candidates made.
    pub fn with_only(&self, made: Vec<Candidate>) -> Self {
        let edits: Vec<_> = made.iter().flat_map(|made| made.edits.clone()).collect();
        Self { source: Arc::new(self.original.edited(&edits)), made, ..self.clone() }
    }

    /// Like [`Chain::then`], but the candidate may change what earlier ones wrote. It then becomes one with them.
    pub fn then_over(&self, candidate: &Candidate) -> Self {
        let written = self.written();
        let mut edits = Vec::new();
        let mut is_rewritten = vec![false; written.len()];
        for stretch in stretches(candidate, &written) {
            let mut original = in_original_around(stretch.start, &written)..in_original_around(stretch.end, &written);
            for (index, earlier) in written.iter().enumerate().filter(|(_, earlier)| touch(&earlier.range, &stretch)) {
                is_rewritten[index] = true;
                original = joined(&original, &earlier.edit.range);
            }
            edits.push(Edit::new(original, edited_part(self.source.text(), stretch, &candidate.edits)));
        }

        let mut kind = candidate.kind;
        let mut made = Vec::new();
        for (owner, earlier) in self.made.iter().enumerate() {
            let its_edits = || written.iter().zip(&is_rewritten).filter(|(other, _)| other.owner == owner);
            if its_edits().any(|(_, &is_rewritten)| is_rewritten) {
                kind = earlier.kind.joined_with(kind);
                let kept = its_edits().filter(|(_, is_rewritten)| !**is_rewritten);
                edits.extend(kept.map(|(other, _)| other.edit.clone()));
            } else {
                made.push(earlier.clone());
            }
        }
        edits.retain(|edit| self.original.text()[edit.range.clone()] != edit.with);
        if !edits.is_empty() {
            made.push(Candidate::new(kind, edits));
        }
        self.with_only(made)
    }

    /// All the edits that are made, in order of place.
    fn written(&self) -> Vec<Written<'_>> {
        let mut written = Vec::new();
        for (owner, made) in self.made.iter().enumerate() {
            written.extend(made.edits.iter().map(|edit| Written { edit, owner, range: 0..0 }));
        }
        written.sort_by_key(|written| (written.edit.range.start, written.edit.range.end));
        let (mut added, mut removed) = (0, 0);
        for Written { edit, range, .. } in &mut written {
            let start = edit.range.start + added - removed;
            *range = start..start + edit.with.len();
            added += edit.with.len();
            removed += edit.range.len();
        }
        written
    }
}

/// An edit of the original that has been made.
struct Written<'a> {
    edit: &'a Edit,
    /// The index of its candidate.
    owner: usize,
    /// Where its new text stands now.
    range: Range<usize>,
}

fn touch(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start <= other.end && other.start <= one.end
}

fn joined(one: &Range<usize>, other: &Range<usize>) -> Range<usize> {
    one.start.min(other.start)..one.end.max(other.end)
}

/// The ranges of a candidate's edits, each grown by all that it touches of the others and of what was `written`.
fn stretches(candidate: &Candidate, written: &[Written]) -> Vec<Range<usize>> {
    let new = candidate.edits.iter().map(|edit| edit.range.clone());
    let mut ranges: Vec<_> = new.chain(written.iter().map(|written| written.range.clone())).collect();
    ranges.sort_by_key(|range| range.start);
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for range in ranges {
        match stretches.last_mut() {
            Some(last) if touch(last, &range) => *last = joined(last, &range),
            _ => stretches.push(range),
        }
    }
    stretches.retain(|stretch| candidate.edits.iter().any(|edit| touch(&edit.range, stretch)));
    stretches
}

/// The byte of the original for a byte that is not inside any new text.
fn in_original_around(byte: usize, written: &[Written]) -> usize {
    let last_before = written.iter().rfind(|earlier| earlier.range.end <= byte);
    last_before.map_or(byte, |earlier| earlier.edit.range.end + (byte - earlier.range.end))
}

/// A part of the text, with those of the edits made that lie in it.
fn edited_part(text: &[u8], part: Range<usize>, edits: &[Edit]) -> Vec<u8> {
    let mut edited = Vec::new();
    let mut copied_to = part.start;
    for edit in edits.iter().filter(|edit| touch(&edit.range, &part)) {
        edited.extend(&text[copied_to..edit.range.start]);
        edited.extend(&edit.with);
        copied_to = edit.range.end;
    }
    edited.extend(&text[copied_to..part.end]);
    edited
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
