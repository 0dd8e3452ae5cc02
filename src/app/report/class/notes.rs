//! What a teacher is told of the inputs, the decisions and the worksheet.

use super::named::Names;
use super::{Explanation, moodle};
use crate::base::text::{inert, inert_path, list, quoted};
use crate::marking::class::decisions::Decision;
use crate::marking::class::input::InputNote;
use crate::marking::class::worksheet::{Filled, ImportNeed, Kept, Unplaced};
use crate::marking::class::{Marked, Moved, Results, names};

/// All that the teacher should know of the results, as clauses.
pub fn all(results: &Results, class: &[Explanation]) -> Vec<String> {
    let roster = &results.roster;
    let mut notes = results.remarks.clone();
    let names = Names::of(&results.marks);
    notes.extend(class.iter().filter_map(|student| names.warning(student.marked)));
    notes.extend(late_twice(class));
    if let Some(sheet) = &results.worksheet
        && let Some(filled) = &results.filled
    {
        notes.extend(sheet.import_needs().into_iter().map(import_need));
        notes.extend(roster.unplaced.iter().map(|(&at, cause)| unplaced(&class[at], cause)));
        notes.extend(filled.kept.iter().map(|grade| kept(class[grade.submission].marked, grade)));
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

/// The clauses on what makes one student get other than the teacher may think: a grade that is not the mark, or a
/// classmate's name.
pub fn on_student(results: &Results, at: usize) -> Vec<String> {
    let grades = results.filled.iter().flat_map(|filled| &filled.kept).filter(|grade| grade.submission == at);
    let marked = &results.marks.students[at];
    grades.map(|grade| kept(marked, grade)).chain(Names::of(&results.marks).warning(marked)).collect()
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
        if !is_from_moodle {
            return None;
        }
        return Some(format!(
            "for {zip}, give --worksheet: only the worksheet shows that each page would reach the right student"
        ));
    }
    let entries = class.iter().zip(moodle::entry_names(class, &results.roster));
    let left_out = entries.filter(|(student, entry)| entry.is_none() && !student.marked.needs_review());
    let ids: Vec<_> = left_out.map(|(student, _)| student.id).collect();
    if ids.is_empty() {
        return None;
    }
    Some(format!("{zip} has no page for {}: Moodle's number is unknown, or could reach another student", some_of(&ids)))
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

/// Lists up to five names. Of seven it says "a, b, c, d and 3 more".
pub(super) fn some_of(names: &[impl ToString]) -> String {
    let shown = if names.len() > 5 { 4 } else { 5 };
    let mut items: Vec<_> = names.iter().take(shown).map(ToString::to_string).collect();
    if names.len() > shown {
        items.push(format!("{} more", names.len() - shown));
    }
    list(items)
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

/// Before there was a late policy, the teacher may have taken points off by hand.
fn late_twice(class: &[Explanation]) -> Option<String> {
    let is_changed_down = |decision: &Decision| decision.change.is_some_and(|change| change < 0.0);
    let charged = class.iter().filter(|student| student.late().is_some_and(|late| !late.cost.is_waived));
    let twice = charged.filter(|student| student.marked.decisions.iter().any(is_changed_down));
    let ids: Vec<_> = twice.map(|student| student.id).collect();
    if ids.is_empty() {
        return None;
    }
    Some(format!(
        "both the late policy and a decision take points from {}; if that decision is for lateness too, withdraw it",
        some_of(&ids)
    ))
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

fn kept(marked: &Marked, kept: &Kept) -> String {
    let id = &marked.submission.id;
    let ours = match marked.mark {
        Some(mark) if marked.needs_review() => format!("the mark here, {mark}, awaits your review"),
        Some(mark) => format!("the mark here is {mark}"),
        None => "there is no mark".into(),
    };
    let decide = kept
        .as_mark
        .map(|mark| format!("To make it the mark everywhere, give {id} the mark {mark} in the decisions. "));
    format!(
        "the worksheet's grade {} for {} ({id}) was set by hand, and is kept; {ours}. {}To drop it, empty its cell in \
         the given and the filled worksheet",
        inert(&kept.grade),
        kept.name,
        decide.unwrap_or_default(),
    )
}

fn old_comment(student: &Explanation) -> String {
    format!(
        "the grade of {} has changed in the worksheet, beside a comment written or edited by hand, which is kept",
        student.id
    )
}
