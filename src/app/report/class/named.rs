//! Finds a classmate's id or name in the reason for a decision, which the student will read.

use std::collections::HashMap;

use crate::marking::class::{Marked, Marks, decisions};

/// A name that has more words is not looked for.
const MOST_WORDS: usize = 8;

/// Each id and name in a class, by its words.
pub struct Names(HashMap<Vec<String>, String>);

impl Names {
    pub fn of(marks: &Marks) -> Self {
        Self(marks.students.iter().flat_map(names_of).map(|name| (words(&name), name)).collect())
    }

    /// A clause on the first classmate whom the student's reasons name.
    pub fn warning(&self, marked: &Marked) -> Option<String> {
        let own_names: Vec<_> = names_of(marked).map(|name| words(&name)).collect();
        let is_own = |run: &[String]| own_names.iter().any(|name| name.windows(run.len()).any(|part| part == run));
        for entry in decisions::counting(&marked.entries) {
            let reason = words(&entry.decision.reason);
            let runs = (1..=MOST_WORDS).flat_map(|length| reason.windows(length));
            if let Some(other) = runs.filter(|run| !is_own(run)).find_map(|run| self.0.get(run)) {
                let id = &marked.submission.id;
                return Some(format!("the reason for the decision on {id} names {other}, and {id} will read it"));
            }
        }
        None
    }
}

/// A folder's name of one word, such as "late", may be any word of a reason, and so is left out.
fn names_of(marked: &Marked) -> impl Iterator<Item = String> {
    let submission = &marked.submission;
    let number = if submission.number.is_some() { Some(submission.id.clone()) } else { None };
    let name = submission.name().filter(|name| submission.owner.account().is_some() || words(name).len() > 1);
    number.into_iter().chain(name)
}

/// The words in lower case. Chinese and Japanese have no spaces, so each of their characters counts as a word.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in text.to_lowercase().chars() {
        match character {
            '\u{3040}'..='\u{9fff}' => spaced.extend([' ', character, ' ']),
            _ if character.is_alphanumeric() => spaced.push(character),
            _ => spaced.push(' '),
        }
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}
