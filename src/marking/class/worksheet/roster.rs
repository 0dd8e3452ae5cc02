//! Finds each submission's rows in the worksheet, and so who sent nothing and who was late.

use std::collections::{BTreeMap, HashMap};

use super::sheet::Worksheet;
use super::{Directory, status};
use crate::base::text::inert;
use crate::marking::FileName;
use crate::marking::class::Question;
use crate::marking::class::input::{Owner, Submission};
use crate::marking::class::lateness::{Lateness, Unknown};

#[derive(Default)]
pub struct Roster {
    /// For each row, the submission whose mark it gets.
    pub(super) owners: Vec<Option<usize>>,
    /// The submissions whose marks reach no row.
    pub unplaced: BTreeMap<usize, Unplaced>,
    /// The names in the rows that no submission claims.
    pub absent: Vec<String>,
    /// Submissions, each with the number under which a feedback file reaches its student and nobody else.
    pub recipients: HashMap<usize, u64>,
    /// Submissions with a row whose grade Moodle will not change.
    pub locked: Vec<usize>,
}

pub enum Unplaced {
    NoRow,
    /// The row with its number has this name, as when the number is a group's.
    OtherName(String),
    /// This other submission has the same row.
    Contested(usize),
}

impl Worksheet {
    /// Finds the rows of the class, and gives each submission its lateness and the questions that its rows raise.
    pub fn roster(&self, class: &mut [Submission], pattern: FileName) -> Roster {
        let directory = Directory::new(self, pattern);
        let found: Vec<_> = class.iter().map(|submission| rows_of(submission, &directory)).collect();
        // For each row, these are the submissions that claim it.
        let mut claims = vec![Vec::new(); self.students.len()];
        for (at, rows) in found.iter().enumerate() {
            let Ok(rows) = rows else { continue };
            for &row in rows {
                claims[row].push(at);
            }
        }
        let mut roster = Roster { owners: vec![None; claims.len()], ..Roster::default() };
        let mut placed = BTreeMap::new();
        for (at, rows) in found.into_iter().enumerate() {
            let rival = rows.iter().flatten().flat_map(|&row| &claims[row]).copied().find(|&other| other != at);
            match (rows, rival) {
                (Ok(rows), None) => {
                    placed.insert(at, rows);
                }
                (Ok(_), Some(rival)) => {
                    roster.unplaced.insert(at, Unplaced::Contested(rival));
                }
                (Err(cause), _) => {
                    roster.unplaced.insert(at, cause);
                }
            }
        }

        let is_of_groups = class.iter().any(|submission| directory.members(&submission.owner).is_some());
        for (&at, rows) in &placed {
            self.place(at, rows, &mut roster);
            self.date(&mut class[at], rows);
            let recipient = match class[at].owner {
                // An older Moodle reads a group's number as a student's, who may be in another group.
                Owner::Moodle { number, .. } => {
                    number.filter(|&number| directory.row_of_participant(number).is_none_or(|row| rows.contains(&row)))
                }
                // For groups, a newer Moodle reads every number as a group's.
                _ if is_of_groups => None,
                _ => Some(self.students[rows[0]].participant),
            };
            if let Some(recipient) = recipient {
                roster.recipients.insert(at, recipient);
            }
        }
        let absent = self.students.iter().zip(claims).filter(|(_, claims)| claims.is_empty());
        roster.absent = absent.map(|(student, _)| self.name_of(student)).collect();
        question_shared_rows(class, &roster);
        self.question_statuses(class, &placed);
        roster
    }

    fn place(&self, submission: usize, rows: &[usize], roster: &mut Roster) {
        for &row in rows {
            roster.owners[row] = Some(submission);
        }
        if rows.iter().any(|&row| self.students[row].is_locked(&self.columns)) {
            roster.locked.push(submission);
        }
    }

    /// A status says when Moodle got its files, and not when any others came.
    fn date(&self, submission: &mut Submission, rows: &[usize]) {
        let of_row = |&row: &usize| status::lateness(&self.students[row].text(self.columns.status));
        let first = of_row(&rows[0]);
        if !submission.is_from_moodle {
            if let Lateness::Unknown(Unknown::ByHand(in_moodle)) = &mut submission.lateness {
                *in_moodle = first.words().map(str::to_owned);
            }
        } else if rows.iter().all(|row| of_row(row).late_by() == first.late_by()) {
            submission.lateness = first;
        } else {
            submission.lateness = Lateness::Unknown(Unknown::MembersDiffer);
        }
    }

    /// Moodle's download also holds drafts. Its status says nothing of a file that came another way.
    fn question_statuses(&self, class: &mut [Submission], placed: &BTreeMap<usize, Vec<usize>>) {
        let downloaded: Vec<_> = placed.keys().copied().filter(|&at| class[at].is_from_moodle).collect();
        let status_of = |at: &usize| self.students[placed[at][0]].text(self.columns.status);
        let statuses: Vec<_> = downloaded.iter().map(status_of).collect();
        for ((at, status), is_in_doubt) in downloaded.into_iter().zip(&statuses).zip(status::in_doubt(&statuses)) {
            if is_in_doubt {
                class[at].questions.push(Question::NotSubmitted(inert(status::state(status))));
            }
        }
    }
}

fn rows_of(submission: &Submission, directory: &Directory) -> Result<Vec<usize>, Unplaced> {
    let rows = directory.rows_of_owner(&submission.owner);
    if rows.is_ok() || submission.participant().is_some() {
        return rows;
    }
    let by_number = submission.number.as_ref().and_then(|number| directory.row_with_number(number));
    let row = by_number.or_else(|| directory.row_with_text(&submission.id));
    row.map(|row| vec![row]).ok_or(Unplaced::NoRow)
}

fn question_shared_rows(class: &mut [Submission], roster: &Roster) {
    for (&at, cause) in &roster.unplaced {
        let is_asked = class[at].questions.iter().any(|question| matches!(question, Question::SameNumber { .. }));
        if let Unplaced::Contested(rival) = cause
            && !is_asked
        {
            let other = class[*rival].id.clone();
            class[at].questions.push(Question::SameRow { other });
        }
    }
}
