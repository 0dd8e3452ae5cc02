//! Tells which rows have changed since a worksheet that the teacher may have uploaded.
//!
//! To upload a row again overwrites what was typed into it in Moodle, so after an appeal only these rows should go. We
//! cannot see an upload. A row therefore stays among them until a new download shows that Moodle has it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::comment;
use super::sheet::{number, text};
use crate::marking::class::digest::Digest;

/// What we have seen of each participant's row.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Changes(BTreeMap<u64, Seen>);

#[derive(Clone, Serialize, Deserialize)]
struct Seen {
    /// The row in the last worksheet that we were given.
    given: Option<Content>,
    /// The row in the last worksheet that we filled.
    filled: Content,
    has_changed: bool,
}

/// A row's grade and comment, in a form that a round trip through Moodle or Excel leaves as it is.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Content(Digest);

impl Content {
    pub fn of(grade: &[u8], comment: &[u8]) -> Self {
        Self(Digest::of(&(number(grade), comment::gist(&text(comment)))))
    }
}

impl Changes {
    /// Takes a row of the last run's worksheet as the start, where we have no record of that row.
    pub fn start_from(&mut self, participant: u64, filled: Content) {
        self.0.entry(participant).or_insert(Seen { given: None, filled, has_changed: false });
    }

    /// Records the row, and says whether it is among the changed ones.
    pub fn record(&mut self, participant: u64, given: Content, filled: Content) -> bool {
        let has_changed = self.0.get(&participant).is_some_and(|last| {
            let is_in_moodle = given == filled && last.given.as_ref() != Some(&given);
            (last.has_changed || last.filled != filled) && !is_in_moodle
        });
        self.0.insert(participant, Seen { given: Some(given), filled, has_changed });
        has_changed
    }
}
