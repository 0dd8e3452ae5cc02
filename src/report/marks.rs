//! A class's marks as JSON, CSV and a table for the terminal.

use std::collections::HashSet;
use std::fmt::Write;

use serde_json::{Map, Value, json};
use unicode_width::UnicodeWidthStr;

use super::{csv_row, json::pretty};
use crate::grade::{Marked, Points, Rule};
use crate::text::{count, shorten};

/// The path of each student's feedback page below the output folder: safe, and distinct on any file system.
pub fn feedback_paths(class: &[Marked]) -> Vec<String> {
    let mut taken: HashSet<String> = ["con", "prn", "aux", "nul"].map(String::from).into();
    let path = |marked: &Marked| {
        let name: String = marked.id.chars().take(50).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        let mut names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
        format!(
            "feedback/{}.html",
            names.find(|name| taken.insert(name.to_lowercase())).expect("numbers do not run out")
        )
    };
    class.iter().map(path).collect()
}

pub fn json(class: &[Marked], pages: &[String], full_mark: Points) -> String {
    let entry = |(marked, page): (&Marked, &String)| {
        let deductions: Map<_, _> = Rule::ALL
            .into_iter()
            .zip(marked.deductions)
            .map(|(rule, points)| (rule.key().into(), json!(points)))
            .collect();
        let faults = marked
            .faults
            .iter()
            .map(|fault| json!({"rule": "functionality", "explanation": fault.explanation, "answers": fault.answers}));
        let losses = marked.losses.iter().map(|loss| {
            let details: Vec<_> = loss.evidence.iter().chain(loss.runs.iter().map(|run| &run.explanation)).collect();
            json!({"rule": loss.rule.key(), "points": loss.points, "explanation": loss.summary, "details": details})
        });
        json!({
            "id": marked.id,
            "name": marked.name,
            "participant": marked.participant,
            "file": marked.file,
            "compiles": marked.compiles,
            "mark": marked.mark(),
            "functionality": marked.functionality,
            "review": marked.review,
            "advice": marked.advice,
            "deductions": deductions,
            "evidence": faults.chain(losses).collect::<Vec<_>>(),
            "feedback": page,
        })
    };
    pretty(&json!({"out_of": full_mark, "submissions": class.iter().zip(pages).map(entry).collect::<Vec<Value>>()}))
}

/// Points, or nothing where the tool could not judge.
pub fn cell(points: &Option<Points>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}

/// With a BOM and CRLF, which is how Excel recognises UTF-8.
pub fn csv(class: &[Marked]) -> Vec<u8> {
    let header = ["id", "name", "file", "compiles", "mark", "functionality"]
        .into_iter()
        .chain(Rule::ALL.map(Rule::key))
        .chain(["review"]);
    let mut out = ["\u{feff}".as_bytes(), &csv_row(header, b"\r\n")].concat();
    for marked in class {
        let compiles = if marked.compiles { "yes" } else { "no" }.to_owned();
        let mut cells = vec![
            marked.id.clone(),
            marked.name.clone().unwrap_or_default(),
            marked.file.clone(),
            compiles,
            cell(&marked.mark()),
            cell(&marked.functionality),
        ];
        cells.extend(marked.deductions.map(|points| points.to_string()));
        cells.push(marked.review.join(" "));
        out.extend(csv_row(cells.iter().map(String::as_str), b"\r\n"));
    }
    out
}

pub fn mean(class: &[Marked]) -> Option<Points> {
    let marks: Vec<_> = class.iter().filter_map(Marked::mark).collect();
    (!marks.is_empty()).then(|| marks.iter().copied().sum::<Points>().share(1, marks.len()))
}

pub fn table(class: &[Marked]) -> String {
    let row = |marked: &Marked| {
        let deductions = Rule::ALL.into_iter().zip(marked.deductions).filter(|(_, points)| *points > Points::ZERO);
        let state = (!marked.compiles && marked.mark().is_some()).then(|| "does not compile".to_owned());
        let review = (!marked.review.is_empty()).then(|| "REVIEW".to_owned());
        let notes: Vec<_> = review
            .into_iter()
            .chain(state)
            .chain(deductions.map(|(rule, points)| format!("{} -{points}", rule.key())))
            .collect();
        let points = |points| Some(cell(&points)).filter(|cell| !cell.is_empty()).unwrap_or_else(|| "-".into());
        [
            shorten(&marked.id, 30),
            shorten(marked.name.as_deref().unwrap_or_default(), 30),
            points(marked.mark()),
            points(marked.functionality),
            notes.join(", "),
        ]
    };
    let rows: Vec<_> = [["id", "name", "mark", "functionality", "notes"].map(String::from)]
        .into_iter()
        .chain(class.iter().map(row))
        .collect();
    let widths = [0, 1].map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let mut out = String::new();
    for [id, name, mark, functionality, notes] in &rows {
        let [id, name] =
            [(id, widths[0]), (name, widths[1])].map(|(text, width)| text.clone() + &" ".repeat(width - text.width()));
        _ = writeln!(out, "{}", format!("{id}  {name}  {mark:>5}  {functionality:>13}  {notes}").trim_end());
    }
    let for_review: Vec<_> = class.iter().filter(|marked| !marked.review.is_empty()).collect();
    out.push('\n');
    for marked in &for_review {
        _ = writeln!(out, "review {}: {}", marked.id, marked.review.join(" "));
    }
    let mean = mean(class).map_or_else(String::new, |mean| format!(", mean {mean}"));
    let with_mark = class.iter().filter_map(Marked::mark).count();
    _ = writeln!(
        out,
        "{}: {with_mark} marked{mean}, {} for review",
        count(class.len(), "submission"),
        for_review.len()
    );
    out
}
