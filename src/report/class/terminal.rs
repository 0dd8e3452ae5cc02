//! Marks for the terminal: a table for a class, and every reason for one student.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::explanation::{Deduction, Reason, cell};
use super::{Explanation, shared};
use crate::coursework::{Coursework, Points};
use crate::grade::Marks;
use crate::report::finding;
use crate::text::{count, list, shorten};

const MOST_PAIRS: usize = 10;

pub fn class(marks: &Marks, class: &[Explanation]) -> String {
    let warnings = shared::warnings(class, marks.coursework);
    let mut out: String = warnings.iter().map(|warning| format!("Check first: {warning}\n\n")).collect();
    out += &table(class);
    out.push('\n');
    let for_review: Vec<_> = class.iter().filter(|student| student.marked.needs_review()).collect();
    for student in &for_review {
        _ = writeln!(out, "review {}: {}", student.id, student.review().join(" "));
    }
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
    let mean = marks.mean().map_or_else(String::new, |mean| format!(", mean {mean}"));
    let with_mark = class.iter().filter_map(|student| student.marked.mark).count();
    _ = writeln!(out, "{}", standard(marks.coursework));
    _ = writeln!(
        out,
        "{}: {with_mark} marked{mean}, {} for review",
        count(class.len(), "submission"),
        for_review.len()
    );
    out
}

fn table(class: &[Explanation]) -> String {
    let points = |points: Option<Points>| points.map_or("-".into(), |points| points.to_string());
    let row = |student: &Explanation| {
        let marked = student.marked;
        let states = [
            (marked.needs_review(), "REVIEW".to_owned()),
            (!marked.decisions.is_empty(), format!("decided (computed {})", points(marked.computed))),
            (marked.assessment.compile_error.is_some(), "does not compile".into()),
        ];
        let deductions = student.deductions.iter().map(|deduction| {
            format!(
                "{} -{}{}",
                deduction.rule.key(),
                deduction.points,
                if deduction.is_waived { " waived" } else { "" }
            )
        });
        let notes: Vec<_> =
            states.into_iter().filter(|(is, _)| *is).map(|(_, words)| words).chain(deductions).collect();
        let name = shorten(student.name.as_deref().unwrap_or_default(), 30);
        [
            shorten(student.id, 30),
            name,
            points(marked.mark),
            points(marked.assessment.functionality()),
            notes.join(", "),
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

pub fn student(student: &Explanation, coursework: &Coursework) -> String {
    let mut out = opening(student, coursework);
    if let Some(transcript) = student.transcript() {
        out += "\nThe game that could not be followed:\n";
        transcript.lines().for_each(|line| _ = writeln!(out, "{}", format!("    {line}").trim_end()));
    }
    if let Some(points) = student.marked.assessment.functionality() {
        _ = write!(out, "\nFunctionality: {points} of {}\n{}", coursework.full_mark(), functionality(student));
    }
    for deduction in &student.deductions {
        let waived = if deduction.is_waived { ", waived" } else { "" };
        _ = write!(out, "\n{}: -{}{waived}\n{}", deduction.title, deduction.points, deduction_reasons(deduction));
    }
    out + "\n" + &standard(coursework) + "\n"
}

/// The mark, and what stands above its reasons.
pub(super) fn opening(student: &Explanation, coursework: &Coursework) -> String {
    let name = if student.file.is_empty() { student.id } else { &student.file };
    let mark = student.marked.mark.map_or("no mark".into(), |mark| format!("{mark} of {}", coursework.full_mark()));
    let mut out = format!("{name}: {mark}");
    if !student.decisions.is_empty() && student.marked.computed.is_some() {
        _ = write!(out, " (computed: {})", cell(&student.marked.computed));
    }
    out.push('\n');
    for (label, lines) in [("Decided", &student.decisions), ("Review", &student.review()), ("Advice", &student.advice)]
    {
        lines.iter().for_each(|line| _ = writeln!(out, "{label}: {line}"));
    }
    out
}

pub(super) fn functionality(student: &Explanation) -> String {
    let parts = student.marked.assessment.score.iter().flat_map(|score| &score.parts);
    let short = parts.filter(|part| part.points < part.out_of).map(|part| {
        let name = part.side.map_or("the session".into(), |side| format!("{side}x{side}"));
        format!("{} of {} for {name}", part.points, part.out_of)
    });
    let short = Some(list(short)).filter(|short| !short.is_empty()).map(|short| format!("  It earns {short}.\n"));
    short.into_iter().chain(student.faults.iter().map(|fault| reason(fault, ""))).collect()
}

pub(super) fn deduction_reasons(deduction: &Deduction) -> String {
    deduction.reasons.iter().map(|(points, own)| reason(own, &format!(" (-{points})"))).collect()
}

fn reason(reason: &Reason, cost: &str) -> String {
    let evidence: String =
        reason.evidence().iter().flat_map(|piece| piece.lines()).map(|line| format!("    {line}\n")).collect();
    format!("  {}{cost}\n{evidence}", reason.summary)
}

pub(super) fn standard(coursework: &Coursework) -> String {
    format!("The standard is {}.", finding::standard(coursework))
}
