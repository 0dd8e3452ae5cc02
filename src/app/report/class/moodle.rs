//! What goes back to Moodle: the worksheet's comments, and the zip of feedback pages.

use std::collections::HashMap;
use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::{Explanation, decided};
use crate::app::report::csv_cell;
use crate::base::text::shorten;
use crate::marking::Rule;
use crate::marking::class::input::Owner;
use crate::marking::class::worksheet::Roster;
use crate::marking::class::{Deduction, Marked, Marks};

const MOST_REASONS: usize = 10;

/// The reasons for a mark, as HTML.
pub fn comment(marked: &Marked, marks: &Marks) -> String {
    let student = Explanation::of(marked, marks);
    let decisions = &student.feedback.decisions;
    let mut parts: Vec<_> = decisions.iter().map(|decision| format!("Teacher: {}", sentence(decision))).collect();
    if !decisions.is_empty()
        && let Some(mark) = marked.computed_mark()
    {
        parts.push(format!("Computed mark: {mark}."));
    }
    if let Some(points) = marked.assessment.judgement.functionality {
        parts.push(format!("Functionality: {points} of {}.", marks.scheme.full_mark));
    }
    parts.extend(reasons_under(None, &student));
    for (deduction, points) in marked.charged() {
        let heading = format!("{}: minus {points}.", decided::title(deduction, &marks.scheme));
        match (deduction, student.late()) {
            (Deduction::Rule(rule), _) => {
                parts.push(heading);
                parts.extend(reasons_under(Some(rule), &student));
            }
            (Deduction::Late, Some(late)) => parts.extend([heading, late.explanation.clone()]),
            (Deduction::Late, None) => {}
        }
    }
    // A backslash is an escape to PHP, with which Moodle reads the worksheet.
    let html = parts.join(" ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('\\', "&#92;");
    csv_cell(&html.replace('\n', " "))
}

/// The sentences on what was lost under a rule. With no rule, they are on the functionality.
fn reasons_under(rule: Option<Rule>, student: &Explanation) -> Vec<String> {
    let reasons = student.reasons().filter(|item| item.cost.rule == rule).take(MOST_REASONS);
    reasons.flat_map(|item| [sentence(&item.title), sentence(&shorten(&item.explanation, 200))]).collect()
}

fn sentence(text: &str) -> String {
    format!("{}.", text.trim_end_matches('.'))
}

/// Each page's path for "Upload multiple feedback files in a zip". A page shows a mark and a source, so it goes only
/// where the mark is final, and where the worksheet shows that Moodle's number is that student's.
pub fn entry_names(class: &[Explanation], roster: &Roster) -> Vec<Option<String>> {
    let mut uses = HashMap::<u64, usize>::new();
    for &number in roster.recipients.values() {
        *uses.entry(number).or_default() += 1;
    }
    let mut names = vec![None; class.len()];
    for (at, student) in class.iter().enumerate() {
        if student.marked.final_mark().is_some()
            && let Some(&number) = roster.recipients.get(&at)
            && uses[&number] == 1
        {
            names[at] = Some(entry_name(student, number));
        }
    }
    names
}

fn entry_name(student: &Explanation, number: u64) -> String {
    let name = if let Owner::Moodle { name, .. } = &student.marked.submission.owner { name } else { student.id };
    // Moodle ignores the name, but splits at each underscore.
    let name = name.replace(|c: char| !c.is_alphanumeric() && c != '-', " ");
    format!("{}_{number}_assignsubmission_file_/feedback.html", name.trim())
}

pub struct FeedbackZip(ZipWriter<Cursor<Vec<u8>>>);

impl FeedbackZip {
    pub fn new() -> Self {
        Self(ZipWriter::new(Cursor::default()))
    }

    pub fn add(&mut self, entry: &str, page: &[u8]) {
        self.0.start_file(entry, SimpleFileOptions::default().compression_level(Some(2))).expect("the names differ");
        self.0.write_all(page).expect("memory takes any page");
    }

    pub fn finish(self) -> Vec<u8> {
        self.0.finish().expect("memory takes any zip").into_inner()
    }
}
