//! One student's rows in the decisions, and which of them still count.

use super::{Cells, Decision, DecisionError, Scale, one_line};
use crate::marking::class::digest::Digest;
use crate::marking::class::table;

/// A row of the decisions. It stays in the file when it no longer counts.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub line: usize,
    pub decision: Decision,
    /// Inert text for the teacher alone.
    pub note: String,
    /// Whether the student's earlier rows count no more, for as long as this one is not withdrawn.
    pub replaces_earlier: bool,
    pub is_withdrawn: bool,
}

impl Entry {
    pub(super) fn parse(line: usize, cells: &Cells, scale: &Scale) -> Result<Self, DecisionError> {
        Ok(Self {
            line,
            decision: Decision::parse(cells, scale)?,
            note: one_line(&cells.note),
            replaces_earlier: parse_yes(&cells.replaces_earlier)?,
            is_withdrawn: parse_yes(&cells.withdrawn)?,
        })
    }

    /// A page names the row by this, so that it cannot mean another one after the file was edited.
    pub fn key(&self) -> String {
        Digest::of(&(self.line, &self.decision)).0
    }
}

fn parse_yes(cell: &str) -> Result<bool, DecisionError> {
    match table::key(cell).as_str() {
        "yes" => Ok(true),
        "no" | "" => Ok(false),
        _ => Err(DecisionError::NotYesOrNo(cell.into())),
    }
}

/// The rows that the mark is worked out from.
pub fn in_force(entries: &[Entry]) -> impl Iterator<Item = &Entry> {
    let first = entries.iter().rposition(|entry| entry.replaces_earlier && !entry.is_withdrawn).unwrap_or(0);
    entries[first..].iter().filter(|entry| !entry.is_withdrawn)
}

/// The rows that bear on the mark, each with the part of it that does. Of the rows before the last mark that was set,
/// only changes by points still count. So after "9, copied", "minus 5, late" and "88, not copied", the first is gone.
pub fn counting(entries: &[Entry]) -> Vec<Entry> {
    let mut counting: Vec<_> = in_force(entries).cloned().collect();
    let last_set = counting.iter().rposition(|entry| entry.decision.mark.is_some()).unwrap_or(0);
    let from_last_set = counting.split_off(last_set);
    counting.retain(|entry| entry.decision.change.is_some());
    for entry in &mut counting {
        entry.decision.mark = None;
    }
    counting.extend(from_last_set);
    counting
}
