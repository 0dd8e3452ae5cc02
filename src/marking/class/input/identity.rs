//! Whose a submission is. A student can type any number into a file's name, so that number alone proves nothing.
//!
//! An owner's *label* is what the input calls it, such as `Ann Lee_7`, `ann` or `zy10001.c`. Its *name* is the person's
//! name in that, which a loose file lacks. An *account* is the number by which Moodle or Canvas knows it. A student's
//! number is *proven* if the worksheet gives it to the sender, or else if it is in the label.

use std::collections::BTreeMap;
use std::mem::discriminant;

use super::layout::stem;
use super::{InputNote, Owner, Submission};
use crate::base::text::inert;
use crate::marking::class::Question;
use crate::marking::class::table::key;
use crate::marking::class::worksheet::Directory;

#[derive(PartialEq)]
pub enum Senders {
    Same,
    Different,
    Unknown,
}

/// Lets the worksheet say which numbers are the sender's. A number that is another student's is taken away.
/// Gives a note if the number on the submission is not the sender's.
pub fn check_against_worksheet(submission: &mut Submission, directory: &Directory) -> Option<InputNote> {
    let rows = directory.rows_of_owner(&submission.owner).unwrap_or_default();
    submission.is_named_in_worksheet = match &submission.owner {
        Owner::File(file) => directory.row_with_text(stem(file)).is_some(),
        _ => !rows.is_empty(),
    };
    if rows.is_empty() {
        question_the_name(submission, directory);
        return None;
    }
    let listed_numbers = directory.numbers_in(&rows);
    if !listed_numbers.is_empty() {
        submission.proven_numbers.clone_from(&listed_numbers);
    }
    let number = submission.number.clone()?;
    if listed_numbers.contains(&number) {
        return None;
    }
    let holder = directory.row_with_number(&number).map(|row| directory.name_in(row));
    // The worksheet lists neither this number nor any for the sender, so it cannot contradict it.
    if holder.is_none() && listed_numbers.is_empty() {
        return None;
    }
    if holder.is_some() {
        submission.proven_numbers.retain(|proven| *proven != number);
        submission.disowned_number = Some(number.clone());
        submission.number = if let [only] = &listed_numbers[..] { Some(only.clone()) } else { None };
    }
    Some(InputNote::WrongNumber { sender: inert(submission.owner.label()), number, holder })
}

/// A part of a name, as in `ann/` or `Lee_zy12345.c`, is too little to go by, but enough to doubt the number.
fn question_the_name(submission: &mut Submission, directory: &Directory) {
    let Some(number) = &submission.number else { return };
    let Some(numbered) = directory.row_with_number(number) else { return };
    let label = match &submission.owner {
        Owner::Moodle { .. } => return,
        Owner::File(file) => file.rsplit_once('.').map_or(&**file, |(stem, _)| stem),
        Owner::Canvas { name, .. } | Owner::Folder(name) => name,
    };
    let named = directory.rows_named_in(&key(label).replace(number, " "));
    if !named.is_empty() && !named.contains(&numbered) {
        let (by_name, by_number) = (directory.name_in(named[0]), directory.name_in(numbered));
        submission.questions.push(Question::NameOrNumber { by_name, by_number });
        submission.proven_numbers.clear();
    }
}

/// Whether one student sent both.
pub fn senders(first: &Submission, second: &Submission) -> Senders {
    let have_numbers = first.number.is_some() && second.number.is_some();
    let numbers_differ = have_numbers && first.number != second.number;
    let accounts = [first, second].iter().filter(|submission| submission.owner.account().is_some()).count();

    // The label of an account is one student's. Two students' folders or files may have one name, so that name needs
    // the support of a number, of the worksheet or of the download that gave it.
    let have_same_label = comparable_label(first).is_some() && comparable_label(first) == comparable_label(second);
    let is_vouched_for =
        |submission: &Submission| submission.is_named_in_worksheet || matches!(submission.owner, Owner::Moodle { .. });
    let is_supported = have_numbers || is_vouched_for(first) || is_vouched_for(second);
    if have_same_label && (accounts > 0 || (is_supported && !numbers_differ)) {
        return Senders::Same;
    }
    if first.proven_numbers.iter().any(|number| second.proven_numbers.contains(number)) {
        return Senders::Same;
    }
    if have_same_label && !have_numbers {
        return Senders::Unknown;
    }
    if !have_numbers || numbers_differ {
        return Senders::Different;
    }

    // Both have the same number, but one may have mistyped it, so the names must tell.
    let (Some(first_name), Some(second_name)) = (first.owner.name(), second.owner.name()) else {
        return Senders::Unknown;
    };
    let have_same_name = key(first_name) == key(second_name);
    // Moodle, Canvas and a folder each spell a name in their own way, so only names of one kind can surely differ.
    let are_of_one_kind = discriminant(&first.owner) == discriminant(&second.owner);
    // Two different accounts with the same name may be namesakes.
    if have_same_name && accounts < 2 {
        Senders::Same
    } else if !have_same_name && are_of_one_kind {
        Senders::Different
    } else {
        Senders::Unknown
    }
}

/// What the input calls the sender, in the form in which it is compared. Anybody's file may be called `main.c`.
pub fn comparable_label(submission: &Submission) -> Option<String> {
    let label = key(&submission.owner.label());
    let is_anybodys = matches!(submission.owner, Owner::File(_)) && label.starts_with("main.");
    if is_anybodys { None } else { Some(label) }
}

/// Sends to review the folders that share a name, where nothing tells whether one student sent both.
pub fn question_shared_names(class: &mut [Submission]) {
    let mut by_name = BTreeMap::<String, Vec<usize>>::new();
    for (at, submission) in class.iter().enumerate() {
        if let Owner::Folder(name) = &submission.owner {
            by_name.entry(key(name)).or_default().push(at);
        }
    }
    for namesakes in by_name.into_values() {
        for &at in &namesakes {
            let is_in_doubt = |&&other: &&usize| other != at && senders(&class[at], &class[other]) == Senders::Unknown;
            let Some(&other) = namesakes.iter().find(is_in_doubt) else { continue };
            let other = class[other].id.clone();
            class[at].questions.push(Question::SameName { other });
        }
    }
}

/// Sends to review the submissions that share a number, unless they surely come from different students.
pub fn question_shared_numbers(class: &mut [Submission]) {
    let mut holders = BTreeMap::<String, Vec<usize>>::new();
    for (at, submission) in class.iter().enumerate() {
        if let Some(number) = &submission.number {
            holders.entry(number.clone()).or_default().push(at);
        }
    }
    for (number, holders) in holders {
        for &at in &holders {
            let is_in_doubt =
                |&&other: &&usize| other != at && senders(&class[at], &class[other]) != Senders::Different;
            let Some(&other) = holders.iter().find(is_in_doubt) else { continue };
            let downloaded = [at, other].into_iter().find(|&holder| class[holder].owner.name().is_some());
            let folder = downloaded.map(|holder| inert(class[holder].owner.label()));
            let question = Question::SameNumber { number: number.clone(), other: class[other].id.clone(), folder };
            class[at].questions.push(question);
        }
    }
}
