//! What goes back to Moodle: the worksheet's comments, and the zip of feedback pages.

use std::collections::HashMap;
use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::Explanation;
use crate::class::input::Owner;
use crate::class::worksheet::Roster;
use crate::class::{Marked, Marks};
use crate::report::{csv_cell, loss};
use crate::text::shorten;

const MOST_REASONS: usize = 10;

/// The reasons for a mark, as HTML.
pub fn comment(marked: &Marked, marks: &Marks) -> String {
    let (student, full_mark) = (Explanation::of(marked, marks), marks.coursework.full_mark());
    let sentence = |text: &str| format!("{}.", text.trim_end_matches('.'));
    let (feedback, assessment) = (&student.feedback, &student.marked.assessment);
    let words = |rule| {
        let reasons = student.reasons().filter(move |item| item.cost.rule == rule).take(MOST_REASONS);
        reasons.flat_map(|item| [sentence(&item.title), sentence(&shorten(&item.explanation, 200))])
    };
    let mut parts: Vec<_> =
        feedback.decisions.iter().map(|decision| format!("Teacher: {}", sentence(decision))).collect();
    parts.extend(assessment.mark.filter(|_| !parts.is_empty()).map(|mark| format!("Computed mark: {mark}.")));
    parts.extend(assessment.functionality.map(|points| format!("Functionality: {points} of {full_mark}.")));
    parts.extend(words(None));
    for (rule, points) in student.marked.deducted().filter(|(rule, _)| !student.marked.waives(*rule)) {
        parts.push(format!("{}: minus {points}.", loss::title(rule, feedback.coursework)));
        parts.extend(words(Some(rule)));
    }
    // A backslash is an escape to PHP, with which Moodle reads the worksheet.
    let html = parts.join(" ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('\\', "&#92;");
    csv_cell(&html.replace('\n', " "))
}

/// Each page's path for "Upload multiple feedback files in a zip". A page shows a mark and a source, so it goes only
/// where the mark is final, and where the worksheet shows that Moodle's number is that student's.
pub fn entry_names(class: &[Explanation], roster: &Roster) -> Vec<Option<String>> {
    let mut uses = HashMap::<_, usize>::new();
    roster.recipients.values().for_each(|number| *uses.entry(number).or_default() += 1);
    let entry = |(at, student): (usize, &Explanation)| {
        student.marked.final_mark()?;
        let number = roster.recipients.get(&at).filter(|number| uses[number] == 1)?;
        let name = if let Owner::Moodle { name, .. } = &student.marked.submission.owner { name } else { student.id };
        // Moodle ignores the name, but splits at each underscore.
        let name = name.replace(|c: char| !c.is_alphanumeric() && c != '-', " ");
        Some(format!("{}_{number}_assignsubmission_file_/feedback.html", name.trim()))
    };
    class.iter().enumerate().map(entry).collect()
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
