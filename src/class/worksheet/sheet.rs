//! Reads the worksheet's columns and rows, and writes it back in the form that it came in.

use std::collections::HashSet;

use csv::{Terminator, WriterBuilder};

use super::status;
use crate::class::table::{self, DELIMITERS, LineError, Row};
use crate::text::{Legacy, decode, inert, to_utf8};

pub struct Worksheet {
    header: Row,
    pub(super) students: Vec<Student>,
    pub(super) columns: Columns,
    delimiter: u8,
    /// Moodle reads UTF-8, and Excel needs a BOM to see that.
    has_bom: bool,
    has_crlf: bool,
    pub(super) is_utf8: bool,
}

pub(super) struct Student {
    pub row: Row,
    pub participant: u64,
    pub maximum: f64,
    pub has_decimal_comma: bool,
}

pub(super) struct Columns {
    pub identifier: usize,
    pub name: Option<usize>,
    pub status: Option<usize>,
    /// Those that say who a student is. Students and teachers write in the others, and may name anybody there.
    identity: Vec<usize>,
    /// Those that may name a student's group.
    pub groups: Vec<usize>,
    pub grade: usize,
    pub comment: Option<usize>,
    pub maximum: Option<usize>,
    /// "Grade can be changed".
    pub changeable: Option<usize>,
    lacks_modified: bool,
}

pub enum WorksheetError {
    NoHeader,
    NoGrade,
    Scale,
    OpenQuotation,
    Identifier(String),
    Maximum(String),
    Width { cells: usize, header: usize },
}

/// What stands between the filled worksheet and Moodle.
pub enum ImportNeed {
    LastModified,
    Separator(u8),
    Encoding,
    CommentColumn,
}

impl Worksheet {
    pub fn parse(bytes: Vec<u8>) -> Result<Self, LineError<WorksheetError>> {
        let has_bom = encoding_rs::Encoding::for_bom(&bytes).is_some();
        let text = to_utf8(bytes);
        // Excel may put a title or `sep=` above the header.
        let is_full = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count() >= 3;
        let width = |rows: &[Row]| rows.iter().find(|row| is_full(row)).map_or(0, |row| row.cells.len());
        let tables = DELIMITERS.into_iter().rev().map(|delimiter| (delimiter, table::rows(&text, delimiter)));
        let (delimiter, (rows, unclosed)) = tables.max_by_key(|(_, (rows, _))| width(rows)).expect("there are some");
        let mut rows = rows.into_iter().skip_while(|row| !is_full(row));
        let header = rows.next().ok_or(LineError { line: 1, cause: WorksheetError::NoHeader })?;
        let rows: Vec<_> = rows.collect();
        let columns = Columns::find(&header, &rows).map_err(|cause| header.error(cause))?;
        if let Some(line) = unclosed {
            return Err(LineError { line, cause: WorksheetError::OpenQuotation });
        }
        if let Some(row) = rows.iter().find(|row| has_swallowed_a_row(row, &columns, delimiter)) {
            return Err(row.error(WorksheetError::OpenQuotation));
        }
        let students = rows.into_iter().map(|row| Student::read(row, &header, &columns)).collect::<Result<_, _>>()?;
        let (has_crlf, is_utf8) = (memchr::memmem::find(&text, b"\r\n").is_some(), str::from_utf8(&text).is_ok());
        Ok(Self { header, students, columns, delimiter, has_bom, has_crlf, is_utf8 })
    }

    pub fn import_needs(&self) -> impl Iterator<Item = ImportNeed> {
        let needs = [
            (self.columns.lacks_modified, ImportNeed::LastModified),
            (self.delimiter != b',', ImportNeed::Separator(self.delimiter)),
            (!self.is_utf8, ImportNeed::Encoding),
            (self.columns.comment.is_none(), ImportNeed::CommentColumn),
        ];
        needs.into_iter().filter_map(|(applies, need)| applies.then_some(need))
    }

    pub(super) fn name_of(&self, student: &Student) -> String {
        inert(student.text(self.columns.name.unwrap_or(self.columns.identifier)))
    }

    /// The cells that say who a student is, with an address up to its `@`.
    pub(super) fn identity(&self, student: &Student) -> impl Iterator<Item = String> {
        let cells = self.columns.identity.iter().map(|&column| student.text(column));
        cells.map(|cell| cell.split('@').next().unwrap_or_default().to_owned())
    }

    pub(super) fn write(&self, rows: impl IntoIterator<Item = Vec<Vec<u8>>>) -> Vec<u8> {
        let terminator = if self.has_crlf { Terminator::CRLF } else { Terminator::Any(b'\n') };
        let start = if self.has_bom { "\u{feff}" } else { "" }.as_bytes().to_vec();
        let mut writer =
            WriterBuilder::new().flexible(true).delimiter(self.delimiter).terminator(terminator).from_writer(start);
        for cells in [self.header.cells.clone()].into_iter().chain(rows) {
            writer.write_record(cells.into_iter().map(for_php)).expect("memory takes any record");
        }
        writer.into_inner().expect("memory takes any record")
    }
}

impl Columns {
    fn find(header: &Row, rows: &[Row]) -> Result<Self, WorksheetError> {
        let named = |name: &str| header.cells.iter().position(|cell| text(cell).eq_ignore_ascii_case(name));
        let (identifier, comment) = (named("Identifier").unwrap_or(0), named("Feedback comments"));
        if named("Scale").is_some() {
            return Err(WorksheetError::Scale);
        }
        if let Some(grade) = named("Grade") {
            let (name, status, maximum) = (named("Full name"), named("Status"), named("Maximum Grade"));
            let (groups, lacks_modified) = (Vec::from_iter(named("Group")), named("Last modified (grade)").is_none());
            let changeable = named("Grade can be changed");
            // Moodle puts these before the grade, but a teacher may have moved them.
            let moved = ["Full name", "Email address", "ID number", "Username"].into_iter().filter_map(named);
            let written_in = [comment, named("Online text")];
            let identity = (0..grade).chain(moved.filter(|&column| column > grade));
            let identity = identity.filter(|&column| !written_in.contains(&Some(column))).collect();
            return Ok(Self {
                identifier,
                name,
                status,
                identity,
                groups,
                grade,
                comment,
                maximum,
                changeable,
                lacks_modified,
            });
        }
        // Headers follow the site's language, but the grade always stands before the maximum, which is the same in every row.
        let is_maximum = |&column: &usize| {
            let fits = |row: &Row| {
                let is_grade = |cell| text(cell).is_empty() || number(cell).is_some();
                row.cell(column) == rows[0].cell(column)
                    && number(row.cell(column)).is_some()
                    && is_grade(row.cell(column - 1))
            };
            !rows.is_empty() && rows.iter().all(fits)
        };
        let maximum = (2..header.cells.len()).rfind(is_maximum).ok_or(WorksheetError::NoGrade)?;
        let grade = maximum - 1;
        // Moodle's maximum is at most 10,000; a larger number is somebody's id.
        if number(rows[0].cell(maximum)) > Some(10_000.0) {
            return Err(WorksheetError::NoGrade);
        }
        // Blind marking leaves out the name, so that the status is second. Statuses repeat, and come in parts.
        let second: HashSet<_> = rows.iter().map(|row| text(row.cell(1))).collect();
        let is_blind = named("Status") == Some(1)
            || second.len() * 2 <= rows.len()
            || second.iter().all(|cell| cell.contains(" - "));
        let (name, groups) = ((grade > 1 && !is_blind).then_some(1), (2..grade).collect());
        let is_status = |&column: &usize| {
            let cells: Vec<_> = rows.iter().map(|row| text(row.cell(column))).collect();
            cells.iter().any(|cell| status::says_not_submitted(cell)) || cells.iter().all(|cell| cell.contains(" -"))
        };
        Ok(Self {
            identifier,
            name,
            status: named("Status").or_else(|| (1..grade).filter(|&column| Some(column) != name).find(is_status)),
            identity: (0..grade).collect(),
            groups,
            grade,
            comment,
            maximum: Some(maximum),
            changeable: Some(maximum + 1),
            lacks_modified: false,
        })
    }
}

impl Student {
    fn read(mut row: Row, header: &Row, columns: &Columns) -> Result<Self, LineError<WorksheetError>> {
        let identifier = text(row.cell(columns.identifier));
        let participant =
            identifier.rsplit(|c: char| !c.is_ascii_digit()).next().and_then(|digits| digits.parse().ok());
        let participant = participant.ok_or_else(|| row.error(WorksheetError::Identifier(identifier)))?;
        let scale = columns.maximum.map_or(&b"100"[..], |column| row.cell(column));
        let maximum = number(scale).filter(|maximum| *maximum > 0.0);
        let maximum = maximum.ok_or_else(|| row.error(WorksheetError::Maximum(text(scale))))?;
        if row.cells.len() > header.cells.len() || row.cells.len() <= columns.grade {
            return Err(row.error(WorksheetError::Width { cells: row.cells.len(), header: header.cells.len() }));
        }
        let has_decimal_comma = scale.contains(&b',');
        // Moodle refuses the whole file for one short row.
        row.cells.resize(header.cells.len(), Vec::new());
        Ok(Self { has_decimal_comma, participant, maximum, row })
    }

    /// Whether Moodle says that the grade is locked, or overridden in the gradebook.
    pub fn is_locked(&self, columns: &Columns) -> bool {
        ["no", "nein", "non", "否"].contains(&&*table::key(&self.text(columns.changeable)))
    }

    pub fn text(&self, column: impl Into<Option<usize>>) -> String {
        column.into().map(|column| text(self.row.cell(column))).unwrap_or_default()
    }
}

/// A quotation that is left open runs on to the next quotation mark, and so takes in the start of a later row.
fn has_swallowed_a_row(row: &Row, columns: &Columns, delimiter: u8) -> bool {
    let without_number = |identifier: &str| identifier.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
    let identifier = text(row.cell(columns.identifier));
    let starts_a_row = |line: &[u8]| {
        let cells: Vec<_> = line.split(|byte| *byte == delimiter).collect();
        let Some(other) = cells.get(columns.identifier).map(|cell| text(cell).replace('"', "")) else { return false };
        cells.len() > 1 && other != without_number(&other) && without_number(&other) == without_number(&identifier)
    };
    row.cells.iter().any(|cell| cell.split(|byte| b"\r\n".contains(byte)).skip(1).any(starts_a_row))
}

/// Moodle reads with PHP, for which a backslash takes the meaning from the quotation mark after it, even a closing one.
fn for_php(cell: Vec<u8>) -> Vec<u8> {
    let Ok(text) = str::from_utf8(&cell) else { return cell };
    let text = text.replace("\\\"", "&#92;\"");
    text.strip_suffix('\\').map_or_else(|| text.clone(), |start| format!("{start}&#92;")).into_bytes()
}

pub(super) fn text(cell: &[u8]) -> String {
    decode(cell, Legacy::Gbk).trim().to_owned()
}

pub(super) fn number(cell: &[u8]) -> Option<f64> {
    table::decimal(&text(cell))
}
