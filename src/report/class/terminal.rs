//! A class's marks as a table for the terminal.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::{Explanation, notes, questions, shared};
use crate::class::Marks;
use crate::coursework::Points;
use crate::report::standard;
use crate::text::{count, list, shorten};

const MOST_PAIRS: usize = 10;

pub fn class(marks: &Marks, class: &[Explanation]) -> String {
    let warnings = shared::warnings(class, &marks.coursework);
    let mut out: String = warnings.iter().map(|warning| format!("Check first: {warning}\n\n")).collect();
    out += &table(class);
    out.push('\n');
    let for_review: Vec<_> = class.iter().filter(|student| student.marked.needs_review()).collect();
    for student in &for_review {
        _ = writeln!(out, "review {}: {}", student.id, student.review().join(" "));
    }
    out += &replacements(class);
    for pair in marks.similar.pairs.iter().take(MOST_PAIRS) {
        _ = writeln!(
            out,
            "alike {}: {:.0}% of the code",
            list(pair.students.map(|at| class[at].id)),
            pair.share * 100.0
        );
    }
    if marks.similar.pairs.len() > MOST_PAIRS {
        _ = writeln!(out, "alike: {}", count(marks.similar.pairs.len() - MOST_PAIRS, "more pair"));
    }
    for group in &marks.similar.groups {
        let ids: Vec<_> = group.iter().map(|&at| class[at].id).collect();
        _ = writeln!(out, "alike {}: one program, or code that they were given", notes::some_of(&ids));
    }
    out += &borrowed(marks, class);
    let mean = marks.mean().map_or_else(String::new, |mean| format!(", mean {mean}"));
    let with_mark = class.iter().filter_map(|student| student.marked.mark).count();
    _ = writeln!(out, "{}", standard::sentence(&marks.coursework));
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
    out + &replacements(class) + &borrowed(marks, class)
}

fn replacements(class: &[Explanation]) -> String {
    let line = |student: &Explanation| Some(format!("replaced {}: {}\n", student.id, student.replacement()?));
    class.iter().filter_map(line).collect()
}

fn borrowed(marks: &Marks, class: &[Explanation]) -> String {
    let (mut out, matches) = (String::new(), &marks.borrowed.matches);
    for found in matches.iter().take(MOST_PAIRS) {
        let (id, name) = (class[found.student].id, &marks.borrowed.programs[found.program].name);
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

fn table(class: &[Explanation]) -> String {
    let points = |points: Option<Points>| points.map_or("-".into(), |points| points.to_string());
    let row = |student: &Explanation| {
        let marked = student.marked;
        let states = [
            (marked.needs_review(), "REVIEW".to_owned()),
            (!marked.decisions.is_empty(), format!("decided (computed {})", points(marked.assessment.mark))),
            (!marked.submission.replaced.is_empty(), "replaced".into()),
            (marked.assessment.fails_to_compile(), "does not compile".into()),
            (student.repaired_mark().is_some(), format!("{} once repaired", points(student.repaired_mark()))),
        ];
        let deductions = marked.deducted().map(|(rule, points)| {
            format!("{} -{points}{}", rule.key(), if marked.waives(rule) { " waived" } else { "" })
        });
        let remarks: Vec<_> =
            states.into_iter().filter(|(is, _)| *is).map(|(_, words)| words).chain(deductions).collect();
        let name = shorten(student.name.as_deref().unwrap_or_default(), 30);
        [
            shorten(student.id, 30),
            name,
            points(marked.mark),
            points(marked.assessment.functionality),
            remarks.join(", "),
        ]
    };
    let header = ["id", "name", "mark", "functionality", "notes"].map(String::from);
    let rows: Vec<_> = [header].into_iter().chain(class.iter().map(row)).collect();
    let widths = [0, 1].map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let line = |[id, name, mark, functionality, notes]: &[String; 5]| {
        let [id, name] =
            [(id, widths[0]), (name, widths[1])].map(|(text, width)| text.clone() + &" ".repeat(width - text.width()));
        format!("{id}  {name}  {mark:>5}  {functionality:>13}  {notes}").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
