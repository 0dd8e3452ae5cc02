//! What a teacher is told of the inputs, the decisions and the worksheet.

use std::collections::HashMap;

use super::{Explanation, moodle};
use crate::class::decisions::{COLUMNS, DecisionError};
use crate::class::input::InputNote;
use crate::class::worksheet::{Filled, ImportNeed, Kept, Unplaced, WorksheetError};
use crate::class::{Cause, Error, Moved, Results, names};
use crate::coursework::Rule;
use crate::text::{inert, inert_path, list, quoted};

const OPEN_QUOTATION: &str = "a quotation mark opens in this row, and is not closed";

/// All that the teacher should know of the results, as clauses.
pub fn all(results: &Results, class: &[Explanation]) -> Vec<String> {
    let (roster, mut notes) = (&results.roster, results.remarks.clone());
    notes.extend(reasons_that_name_others(class));
    if let Some((sheet, filled)) = results.worksheet.as_ref().zip(results.filled.as_ref()) {
        notes.extend(sheet.import_needs().map(import_need));
        notes.extend(roster.unplaced.iter().map(|(&at, cause)| unplaced(&class[at], cause)));
        notes.extend(filled.kept.iter().map(|one| kept(&class[one.submission], one)));
        notes.extend(filled.old_comments.iter().map(|&at| old_comment(&class[at])));
        notes.extend(before_upload(filled, class));
    }
    if !roster.locked.is_empty() {
        notes.push(format!(
            "Moodle will skip the grade of {}, since \"Grade can be changed\" is No; unlock it, or remove its override, \
             in the gradebook before you upload",
            some_of(&roster.locked.iter().map(|&at| class[at].id).collect::<Vec<_>>())
        ));
    }
    notes.extend(feedback_zip(results, class));
    notes
}

/// What the teacher must know before the worksheet goes to Moodle.
fn before_upload(filled: &Filled, class: &[Explanation]) -> Vec<String> {
    let mut notes = Vec::new();
    let held: Vec<_> = class.iter().filter(|student| student.marked.needs_review()).map(|student| student.id).collect();
    if !held.is_empty() {
        notes.push(format!("Moodle gets no mark and no page from here for {} until you decide", some_of(&held)));
    }
    if !filled.zeros.is_empty() {
        let names = filled.zeros.join("; ");
        notes.push(format!(
            "a newer Moodle's import skips a grade of 0, so type the 0 into Moodle yourself for: {names}"
        ));
    }
    if !filled.changed.is_empty() {
        notes.push(format!(
            "if you have uploaded {} before, upload {} now. It holds only the rows that have changed: {}",
            names::WORKSHEET,
            names::CHANGES,
            filled.changed.join("; ")
        ));
    }
    notes
}

fn feedback_zip(results: &Results, class: &[Explanation]) -> Option<String> {
    let zip = names::FEEDBACK_ZIP;
    if results.worksheet.is_none() {
        let is_from_moodle = class.iter().any(|student| student.marked.submission.participant().is_some());
        return is_from_moodle.then(|| {
            format!(
                "for {zip}, give --worksheet: only the worksheet shows that each page would reach the right student"
            )
        });
    }
    let entries = class.iter().zip(moodle::entry_names(class, &results.roster));
    let left_out = entries.filter(|(student, entry)| entry.is_none() && !student.marked.needs_review());
    let ids: Vec<_> = left_out.map(|(student, _)| student.id).collect();
    if ids.is_empty() {
        return None;
    }
    Some(format!("{zip} has no page for {}: Moodle's number is unknown, or could reach another student", some_of(&ids)))
}

pub fn error(Error { path, line, cause }: &Error) -> String {
    let cause = match cause {
        Cause::Unreadable(error) => format!("cannot read it: {error}"),
        Cause::Unwritable(error) => format!("cannot write it: {error}"),
        Cause::Unmovable(to, error) => {
            format!(
                "cannot move it to {}: {error}. Nothing is lost. If a spreadsheet has it open, close it",
                inert_path(to)
            )
        }
        Cause::InUse => "another run of ttt grade is using this folder".into(),
        Cause::DamagedRecord => "this record of earlier runs is damaged. Restore it, or delete it; then a submission \
                                 that has changed since your decision on it is not noticed"
            .into(),
        Cause::Locked(None) => "it is read-only, or open in another program such as Excel; close it there".into(),
        Cause::Locked(Some(lock)) => {
            format!("a spreadsheet has it open; close it there, or delete {} if none has", inert_path(lock))
        }
        Cause::SavedMeanwhile => "it was saved while the results were being written; try again".into(),
        Cause::Decision(error) => decision_error(error),
        Cause::Worksheet(error) => worksheet_error(error),
        Cause::FilledWorksheet(error) => format!(
            "{}. The file may hold grades that you typed, so no result was changed; mend it, or move it away",
            worksheet_error(error)
        ),
    };
    format!("{}{}: {cause}", inert_path(path), line.map(|line| format!(":{line}")).unwrap_or_default())
}

pub fn moved(moved: &Moved) -> String {
    let causes = [
        (&moved.dropped, "this run drops or replaces the result of"),
        (&moved.edited, "edited by hand, or not written by this version:"),
        (&moved.outdated, "this run writes no"),
    ];
    let causes = causes.into_iter().filter(|(names, _)| !names.is_empty());
    let causes: Vec<_> = causes.map(|(names, words)| format!("{words} {}", some_of(names))).collect();
    format!("earlier results were moved to {}: {}", inert_path(&moved.folder), causes.join("; "))
}

pub(super) fn some_of(names: &[impl ToString]) -> String {
    let shown = if names.len() > 5 { 4 } else { 5 };
    let others = (names.len() > shown).then(|| format!("{} more", names.len() - shown));
    list(names.iter().take(shown).map(ToString::to_string).chain(others))
}

pub fn input(note: &InputNote) -> String {
    match note {
        InputNote::Ignored(name) => format!("{} is nobody's submission, and is left out", quoted(name)),
        InputNote::EarlierResults(name) => format!("{} holds earlier results, and is left out", quoted(name)),
        InputNote::SeveralStudents(name) => format!("{} is read as the work of several students", quoted(name)),
        InputNote::WrongNumber { sender, number, holder: Some(holder) } => format!(
            "{} named a file {number}, but the worksheet gives that number to {holder}; the work stays the sender's",
            quoted(sender)
        ),
        InputNote::WrongNumber { sender, number, holder: None } => {
            format!("{} named a file {number}, but has another number in the worksheet", quoted(sender))
        }
        InputNote::NotCompared(names) => {
            format!("no program is compared with {}, which cannot be read", some_of(names))
        }
        InputNote::SharedId { id, ids } => {
            let shown = some_of(&ids.iter().map(quoted).collect::<Vec<_>>());
            format!("{} submissions would have the id {id}; each is marked, as {shown}", ids.len())
        }
    }
}

pub fn decision_error(error: &DecisionError) -> String {
    match error {
        DecisionError::NoHeader => format!("this is no CSV file with the header {}", COLUMNS.join(",")),
        DecisionError::UnknownColumn(name) => format!("the column {} is none of {}", quoted(name), list(COLUMNS)),
        DecisionError::RepeatedColumn(name) => format!("two columns are called {name}"),
        DecisionError::OpenQuotation => OPEN_QUOTATION.into(),
        DecisionError::SwallowedRow(id) => {
            format!("a quotation mark opens in this row and is not closed, so it takes in the row of {}", quoted(id))
        }
        DecisionError::DisownedId { id, sender } => format!(
            "{} is the number in a file that {sender} sent, but the worksheet gives it to another student, who sent \
             nothing. If the decision is on that file, write {sender}",
            quoted(id)
        ),
        DecisionError::StrayCell(cell) => {
            format!("{} stands under no header; put quotation marks around a cell that holds a comma", quoted(cell))
        }
        DecisionError::UnknownId(id) => format!(
            "no submission has the id {}; use an id from marks.csv, and give every input of the class",
            quoted(id)
        ),
        DecisionError::UnknownKey(key) => {
            format!("{} is no deduction; the keys are {}", quoted(key), list(Rule::ALL.map(Rule::key)))
        }
        DecisionError::NotPoints(text) => format!("{} is not a number with at most two decimals", quoted(text)),
        DecisionError::OffScale { text, full_mark } => {
            format!("{} is off the scale, which runs from 0 to {full_mark}", quoted(text))
        }
        DecisionError::NoColumn(name) => format!("the header has no column {name}; add it"),
        DecisionError::Encoding(name) => {
            format!("the file is saved as {name}, which cannot hold this text; save it as \"CSV UTF-8\"")
        }
    }
}

/// Students read the reasons for decisions, so one should not hold another's id.
fn reasons_that_name_others(class: &[Explanation]) -> Vec<String> {
    let numbered = class.iter().filter(|student| student.marked.submission.number.is_some());
    let ids: HashMap<_, _> = numbered.map(|student| (student.id.to_lowercase(), student.id)).collect();
    let note = |student: &Explanation| {
        let words =
            student.marked.decisions.iter().flat_map(|decision| decision.reason.split(|c: char| !c.is_alphanumeric()));
        let other = words.filter_map(|word| ids.get(&word.to_lowercase())).find(|other| **other != student.id)?;
        Some(format!("the reason for the decision on {0} names {other}, and {0} will read it", student.id))
    };
    class.iter().filter_map(note).collect()
}

fn worksheet_error(error: &WorksheetError) -> String {
    match error {
        WorksheetError::NoHeader => "this is not Moodle's grading worksheet: it has no header row".into(),
        WorksheetError::NoGrade => "this is not Moodle's grading worksheet for a grade in points: it has no column \
                                    \"Grade\", and none before a maximum grade"
            .into(),
        WorksheetError::Scale => "the assignment is graded on a scale (the column \"Scale\"), and Moodle would skip \
                                  numbers; set its grade type to Point, and download the worksheet again"
            .into(),
        WorksheetError::OpenQuotation => OPEN_QUOTATION.into(),
        WorksheetError::Identifier(id) => {
            format!("the identifier {} does not end in a participant's number", quoted(id))
        }
        WorksheetError::Maximum(text) => format!("the maximum grade {} is not a number above 0", quoted(text)),
        WorksheetError::Width { cells, header } => format!("the row has {cells} cells, but the header has {header}"),
    }
}

fn import_need(need: ImportNeed) -> String {
    match need {
        ImportNeed::LastModified => "the worksheet has no column \"Last modified (grade)\", which Moodle's import \
                                     needs; download it again, and keep every column"
            .into(),
        ImportNeed::Separator(separator) => format!(
            "Moodle's import expects commas; for this worksheet, choose the separator {}",
            if separator == b';' { "semicolon" } else { "tab" }
        ),
        ImportNeed::Encoding => {
            "Moodle's import expects UTF-8, which the worksheet is not; save it as \"CSV UTF-8\"".into()
        }
        ImportNeed::CommentColumn => {
            "the worksheet has no column \"Feedback comments\", so the reasons are only in the feedback pages".into()
        }
    }
}

fn unplaced(student: &Explanation, cause: &Unplaced) -> String {
    let id = student.id;
    match cause {
        Unplaced::NoRow => format!("the worksheet has no row for {id}"),
        Unplaced::OtherName(name) => format!(
            "the mark of {id} is not in the worksheet: the download calls that number {}, but the worksheet {}. \
             For a group assignment, the worksheet needs its column \"Group\"",
            quoted(student.name.as_deref().unwrap_or_default()),
            quoted(name),
        ),
        Unplaced::Contested(_) => {
            format!("the mark of {id} is not in the worksheet: another submission has the same row")
        }
    }
}

fn kept(student: &Explanation, kept: &Kept) -> String {
    let ours = match student.marked.mark {
        Some(mark) if student.marked.needs_review() => format!("the mark here, {mark}, awaits your review"),
        Some(mark) => format!("the mark here is {mark}"),
        None => "there is no mark".into(),
    };
    let decide = kept
        .as_mark
        .map(|mark| format!("To make it the mark everywhere, give {} the mark {mark} in the decisions. ", student.id));
    format!(
        "the worksheet's grade {} for {} ({}) was set by hand, and is kept; {ours}. {}To drop it, empty its cell in \
         the given and the filled worksheet",
        inert(&kept.grade),
        kept.name,
        student.id,
        decide.unwrap_or_default(),
    )
}

fn old_comment(student: &Explanation) -> String {
    format!(
        "the grade of {} has changed in the worksheet, beside a comment written or edited by hand, which is kept",
        student.id
    )
}
