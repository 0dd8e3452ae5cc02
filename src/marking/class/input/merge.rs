//! Adds a later input to a class. Its work replaces earlier work only where one student surely sent both.

use std::collections::{BTreeSet, HashMap};

use super::identity::{self, Senders};
use super::submission::{Replaced, Submission};
use crate::marking::class::Question;

pub fn merge(class: &mut Vec<Submission>, later: Vec<Submission>) {
    let mut by_key = HashMap::<String, Vec<usize>>::new();
    for (at, submission) in class.iter().enumerate() {
        for key in keys(submission) {
            by_key.entry(key).or_default().push(at);
        }
    }
    let from_same_sender = |new: &Submission| -> BTreeSet<usize> {
        if new.may_be_forged {
            return BTreeSet::new();
        }
        let candidates = keys(new).filter_map(|key| by_key.get(&key)).flatten().copied();
        candidates.filter(|&old| identity::senders(&class[old], new) == Senders::Same).collect()
    };
    let earlier: Vec<_> = later.iter().map(from_same_sender).collect();
    let mut claims = vec![0; class.len()];
    for &old in earlier.iter().flatten() {
        claims[old] += 1;
    }
    // Work is replaced only one for one. Where either side has two matches, all of them stay in the class.
    for (new, earlier) in later.into_iter().zip(earlier) {
        match earlier.first() {
            Some(&old) if earlier.len() == 1 && claims[old] == 1 => replace(&mut class[old], new),
            _ => class.push(new),
        }
    }
}

/// All by which a student may be known again.
fn keys(submission: &Submission) -> impl Iterator<Item = String> {
    let numbers = submission.number.iter().chain(&submission.proven_numbers).cloned();
    numbers.chain(identity::comparable_label(submission))
}

fn replace(place: &mut Submission, new: Submission) {
    let old = std::mem::replace(place, new);
    let has_changed = old.digest() != place.digest();
    // A file that came by email still belongs to the student whom Moodle knows.
    if place.owner.account().is_none() && old.owner.name().is_some() {
        place.owner = old.owner;
    }
    // A number that is taken over is no surer than it was, so the doubt about it comes along.
    if place.number.is_none() {
        place.number = old.number;
        let is_about_number = |question: &Question| matches!(question, Question::NameOrNumber { .. });
        place.questions.extend(old.questions.into_iter().filter(is_about_number));
    }
    place.proven_numbers.extend(old.proven_numbers);
    place.replaced = old.replaced;
    if has_changed {
        place.replaced.push(Replaced { input: old.input, work: old.work, mark: None });
    }
}
