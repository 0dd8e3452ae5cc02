//! A class's marks as a table for the terminal.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::{Explanation, lateness, notes, questions, shared};
use crate::base::text::{count, list, shorten};
use crate::marking::Points;
use crate::marking::class::Marks;

const MOST_PAIRS: usize = 10;

pub fn class(marks: &Marks, class: &[Explanation]) -> String {
    let warnings = shared::warnings(class, &marks.scheme);
    let mut out: String = warnings.iter().map(|warning| format!("Check first: {warning}\n\n")).collect();
    out += &table(class);
    out.push('\n');
    let for_review: Vec<_> = class.iter().filter(|student| student.marked.needs_review()).collect();
    for student in &for_review {
        _ = writeln!(out, "review {}: {}", student.id, student.review().join(" "));
    }
    out += &replacements(class);
    out += &alike_within(marks, class);
    out += &alike_outside(marks, class);
    let mean = marks.mean().map_or_else(String::new, |mean| format!(", mean {mean}"));
    let with_mark = class.iter().filter_map(|student| student.marked.mark).count();
    _ = writeln!(out, "{}", marks.scheme.standard_sentence());
    _ = writeln!(
        out,
        "{}: {with_mark} marked{mean}, {} for review",
        count(class.len(), "submission"),
        for_review.len()
    );
    out
}

/// The lines that a student's own report leaves out.
pub fn for_teacher_alone(marks: &Marks, class: &[Explanation]) -> String {
    let mut out = String::new();
    for student in class.iter().filter(|student| student.marked.needs_review()) {
        for question in &student.marked.submission.questions {
            _ = writeln!(out, "review {}: {}", student.id, questions::words(question));
        }
    }
    out + &replacements(class) + &alike_outside(marks, class)
}

fn replacements(class: &[Explanation]) -> String {
    let line = |student: &Explanation| Some(format!("replaced {}: {}\n", student.id, student.replacement()?));
    class.iter().filter_map(line).collect()
}

fn alike_within(marks: &Marks, class: &[Explanation]) -> String {
    let mut out = String::new();
    let pairs = &marks.similar.pairs;
    for pair in pairs.iter().take(MOST_PAIRS) {
        let ids = list(pair.students.map(|at| class[at].id));
        _ = writeln!(out, "alike {ids}: {:.0}% of the code", pair.share * 100.0);
    }
    if pairs.len() > MOST_PAIRS {
        _ = writeln!(out, "alike: {}", count(pairs.len() - MOST_PAIRS, "more pair"));
    }
    for group in &marks.similar.groups {
        let ids: Vec<_> = group.iter().map(|&at| class[at].id).collect();
        _ = writeln!(out, "alike {}: one program, or code that they were given", notes::some_of(&ids));
    }
    out
}

fn alike_outside(marks: &Marks, class: &[Explanation]) -> String {
    let mut out = String::new();
    let matches = &marks.borrowed.matches;
    for found in matches.iter().take(MOST_PAIRS) {
        let id = class[found.student].id;
        let name = &marks.borrowed.programs[found.program].name;
        _ = writeln!(out, "alike {id} and \"{name}\": {:.0}% of the code", found.share * 100.0);
    }
    if matches.len() > MOST_PAIRS {
        _ = writeln!(
            out,
            "alike: {} with programs from outside the class",
            count(matches.len() - MOST_PAIRS, "more pair")
        );
    }
    if matches.is_empty() && !marks.borrowed.programs.is_empty() {
        let files = count(marks.borrowed.programs.len(), "file");
        _ = writeln!(out, "Compared with {files} from outside the class: nothing is alike.");
    }
    out
}

/// The cells of one line of the table.
struct Row {
    id: String,
    name: String,
    mark: String,
    functionality: String,
    notes: String,
}

fn table(class: &[Explanation]) -> String {
    let mut rows = vec![Row {
        id: "id".into(),
        name: "name".into(),
        mark: "mark".into(),
        functionality: "functionality".into(),
        notes: "notes".into(),
    }];
    rows.extend(class.iter().map(|student| Row {
        id: shorten(student.id, 30),
        name: shorten(student.name.as_deref().unwrap_or_default(), 30),
        mark: points_or_dash(student.marked.mark),
        functionality: points_or_dash(student.marked.assessment.judgement.functionality),
        notes: remarks(student).join(", "),
    }));
    let id_width = rows.iter().map(|row| row.id.width()).max().unwrap_or(0);
    let name_width = rows.iter().map(|row| row.name.width()).max().unwrap_or(0);
    let mut out = String::new();
    for Row { id, name, mark, functionality, notes } in rows {
        let line =
            format!("{}  {}  {mark:>5}  {functionality:>13}  {notes}", pad(&id, id_width), pad(&name, name_width));
        _ = writeln!(out, "{}", line.trim_end());
    }
    out
}

fn remarks(student: &Explanation) -> Vec<String> {
    let marked = student.marked;
    let mut remarks = Vec::new();
    if marked.needs_review() {
        remarks.push("REVIEW".to_owned());
    }
    if !marked.decisions.is_empty() {
        remarks.push(format!("decided (computed {})", points_or_dash(marked.computed_mark())));
    }
    if !marked.submission.replaced.is_empty() {
        remarks.push("replaced".to_owned());
    }
    if marked.assessment.fails_to_compile() {
        remarks.push("does not compile".to_owned());
    }
    if let Some(mark) = student.repaired_mark() {
        remarks.push(format!("{mark} once repaired"));
    }
    for (deduction, points) in marked.deducted() {
        let waived = if marked.waives(deduction) { " waived" } else { "" };
        remarks.push(format!("{} -{points}{waived}", deduction.key()));
    }
    remarks.extend(lateness::label(marked, student.feedback.scheme));
    remarks
}

fn points_or_dash(points: Option<Points>) -> String {
    points.map_or("-".into(), |points| points.to_string())
}

/// `format!` pads by characters, but a Chinese one takes two columns.
fn pad(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width - text.width())
}
