//! Finds the worksheet's columns: by their names if it is in English, and otherwise by what stands in them.

use std::collections::HashSet;

use super::sheet::{number, text};
use super::{WorksheetError, status};
use crate::marking::class::table::Row;

/// Moodle allows no higher maximum grade, so a larger number is somebody's id.
const HIGHEST_MAXIMUM: f64 = 10_000.0;

pub(super) struct Columns {
    pub identifier: usize,
    pub name: Option<usize>,
    pub status: Option<usize>,
    /// The columns that say who a student is. Students and teachers write in the others, and may name anybody there.
    pub identity: Vec<usize>,
    /// The columns that may name a student's group.
    pub groups: Vec<usize>,
    pub grade: usize,
    pub comment: Option<usize>,
    pub maximum: Option<usize>,
    /// The column "Grade can be changed".
    pub changeable: Option<usize>,
    /// Whether the column "Last modified (grade)" is known to be missing.
    pub lacks_modified: bool,
}

impl Columns {
    pub fn find(header: &Row, rows: &[Row]) -> Result<Self, WorksheetError> {
        if named(header, "Scale").is_some() {
            return Err(WorksheetError::Scale);
        }
        match named(header, "Grade") {
            Some(grade) => Ok(Self::by_name(header, grade)),
            None => Self::by_content(header, rows),
        }
    }

    fn by_name(header: &Row, grade: usize) -> Self {
        let comment = named(header, "Feedback comments");
        // Moodle puts these before the grade, but a teacher may have moved them.
        let movable = ["Full name", "Email address", "ID number", "Username"];
        let moved = movable.into_iter().filter_map(|name| named(header, name)).filter(|&column| column > grade);
        let written_in = [comment, named(header, "Online text")];
        Self {
            identifier: named(header, "Identifier").unwrap_or(0),
            name: named(header, "Full name"),
            status: named(header, "Status"),
            identity: (0..grade).chain(moved).filter(|&column| !written_in.contains(&Some(column))).collect(),
            groups: Vec::from_iter(named(header, "Group")),
            grade,
            comment,
            maximum: named(header, "Maximum Grade"),
            changeable: named(header, "Grade can be changed"),
            lacks_modified: named(header, "Last modified (grade)").is_none(),
        }
    }

    /// Headers follow the site's language, but the order is always the same: the identifier, the name, more about the
    /// student, the grade, the maximum, and whether the grade can be changed.
    fn by_content(header: &Row, rows: &[Row]) -> Result<Self, WorksheetError> {
        let maximum = (2..header.cells.len()).rfind(|&column| holds_maximum(rows, column));
        let maximum = maximum.ok_or(WorksheetError::NoGrade)?;
        if number(rows[0].cell(maximum)).is_some_and(|points| points > HIGHEST_MAXIMUM) {
            return Err(WorksheetError::NoGrade);
        }
        let grade = maximum - 1;
        let name = if grade > 1 && !is_blind(header, rows) { Some(1) } else { None };
        let status = named(header, "Status")
            .or_else(|| (1..grade).find(|&column| Some(column) != name && holds_statuses(rows, column)));
        Ok(Self {
            identifier: named(header, "Identifier").unwrap_or(0),
            name,
            status,
            identity: (0..grade).collect(),
            groups: (2..grade).collect(),
            grade,
            comment: named(header, "Feedback comments"),
            maximum: Some(maximum),
            changeable: Some(maximum + 1),
            lacks_modified: false,
        })
    }
}

fn named(header: &Row, name: &str) -> Option<usize> {
    header.cells.iter().position(|cell| text(cell).eq_ignore_ascii_case(name))
}

/// The maximum is the same number in every row, and before it stands a grade or nothing.
fn holds_maximum(rows: &[Row], column: usize) -> bool {
    let Some(first) = rows.first() else { return false };
    rows.iter().all(|row| {
        let grade = row.cell(column - 1);
        row.cell(column) == first.cell(column)
            && number(row.cell(column)).is_some()
            && (text(grade).is_empty() || number(grade).is_some())
    })
}

/// Blind marking leaves out the name, so that the status is second. Unlike names, statuses repeat and come in parts.
fn is_blind(header: &Row, rows: &[Row]) -> bool {
    let second_cells: HashSet<_> = rows.iter().map(|row| text(row.cell(1))).collect();
    named(header, "Status") == Some(1)
        || second_cells.len() * 2 <= rows.len()
        || second_cells.iter().all(|cell| cell.contains(" - "))
}

fn holds_statuses(rows: &[Row], column: usize) -> bool {
    let cells: Vec<_> = rows.iter().map(|row| text(row.cell(column))).collect();
    cells.iter().any(|cell| status::says_not_submitted(cell)) || cells.iter().all(|cell| cell.contains(" -"))
}
