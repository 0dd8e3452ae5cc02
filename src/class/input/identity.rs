//! Whose a submission is. A student can type any number into a file's name, so that number alone proves nothing.

use std::collections::BTreeMap;
use std::mem::discriminant;

use super::{InputNote, Owner, Submission};
use crate::class::Question;
use crate::class::table::key;
use crate::class::worksheet::Directory;
use crate::text::inert;

#[derive(PartialEq)]
pub enum Senders {
    Same,
    Different,
    Unknown,
}

/// Lets the worksheet say which numbers are the sender's. A number that is another student's is taken away.
pub fn look_up(submission: &mut Submission, directory: &Directory) -> Option<InputNote> {
    let rows = directory.rows_of_owner(&submission.owner).unwrap_or_default();
    if rows.is_empty() {
        question_the_name(submission, directory);
        return None;
    }
    let addresses = directory.numbers_in(&rows);
    if !addresses.is_empty() {
        submission.proven_numbers.clone_from(&addresses);
    }
    let number = submission.number.clone().filter(|number| !addresses.contains(number))?;
    let holder = directory.row_with_number(&number).map(|row| directory.name_in(row));
    if holder.is_none() && addresses.is_empty() {
        return None;
    }
    if holder.is_some() {
        submission.proven_numbers.retain(|proven| *proven != number);
        submission.disowned_number = Some(number.clone());
        submission.number = if let [address] = &addresses[..] { Some(address.clone()) } else { None };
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
pub fn senders(a: &Submission, b: &Submission) -> Senders {
    let have_one_number = a.number.is_some() && a.number == b.number;
    let have_other_numbers = a.number.is_some() && b.number.is_some() && a.number != b.number;
    let has_account = a.owner.account().is_some() || b.owner.account().is_some();
    let have_one_label = label(a).is_some() && label(a) == label(b);
    if have_one_label && (has_account || !have_other_numbers)
        || a.proven_numbers.iter().any(|number| b.proven_numbers.contains(number))
    {
        return Senders::Same;
    }
    if !have_one_number {
        return Senders::Different;
    }
    let have_two_accounts = a.owner.account().is_some() && b.owner.account().is_some();
    match (a.owner.name().map(key), b.owner.name().map(key)) {
        (Some(name), Some(other)) if name == other && !have_two_accounts => Senders::Same,
        (Some(name), Some(other)) if name != other && discriminant(&a.owner) == discriminant(&b.owner) => {
            Senders::Different
        }
        _ => Senders::Unknown,
    }
}

/// What the input calls the sender, in the form in which it is compared. Anybody's file may be called `main.c`.
pub fn label(submission: &Submission) -> Option<String> {
    let label = key(&submission.owner.label());
    let is_anybodys = matches!(submission.owner, Owner::File(_)) && label.starts_with("main.");
    if is_anybodys { None } else { Some(label) }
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
            let downloaded = [at, other].into_iter().find(|&one| class[one].owner.name().is_some());
            let folder = downloaded.map(|one| inert(class[one].owner.label()));
            let question = Question::SameNumber { number: number.clone(), other: class[other].id.clone(), folder };
            class[at].questions.push(question);
        }
    }
}
