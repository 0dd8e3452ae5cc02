//! Reads the worksheet's columns and rows, and writes it back in the form that it came in.

use csv::{Terminator, WriterBuilder};

use super::WorksheetError;
use super::columns::Columns;
use crate::base::text::{Legacy, decode, inert, to_utf8};
use crate::marking::class::table::{self, DELIMITERS, LineError, Row, Rows};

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
        let (delimiter, Rows { rows, unclosed }) = widest_reading(&text);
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
        let has_crlf = memchr::memmem::find(&text, b"\r\n").is_some();
        let is_utf8 = str::from_utf8(&text).is_ok();
        Ok(Self { header, students, columns, delimiter, has_bom, has_crlf, is_utf8 })
    }

    pub fn import_needs(&self) -> Vec<ImportNeed> {
        let mut needs = Vec::new();
        if self.columns.lacks_modified {
            needs.push(ImportNeed::LastModified);
        }
        if self.delimiter != b',' {
            needs.push(ImportNeed::Separator(self.delimiter));
        }
        if !self.is_utf8 {
            needs.push(ImportNeed::Encoding);
        }
        if self.columns.comment.is_none() {
            needs.push(ImportNeed::CommentColumn);
        }
        needs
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

impl Student {
    fn read(mut row: Row, header: &Row, columns: &Columns) -> Result<Self, LineError<WorksheetError>> {
        let identifier = text(row.cell(columns.identifier));
        // The identifier is such as "Participant 123", in the language of the site.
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

/// Reads the text with the delimiter that makes the header widest, and with the first of several such.
fn widest_reading(text: &[u8]) -> (u8, Rows) {
    let header_width = |read: &Rows| read.rows.iter().find(|row| is_full(row)).map_or(0, |row| row.cells.len());
    let readings = DELIMITERS.into_iter().map(|delimiter| (delimiter, table::read(text, delimiter)));
    readings.min_by_key(|(_, read)| std::cmp::Reverse(header_width(read))).expect("there are delimiters")
}

/// The header is the first full row. Excel may put a title or `sep=` above it.
fn is_full(row: &Row) -> bool {
    row.cells.iter().filter(|cell| !cell.is_empty()).count() >= 3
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
    match text.strip_suffix('\\') {
        Some(start) => format!("{start}&#92;").into_bytes(),
        None => text.into_bytes(),
    }
}

pub(super) fn text(cell: &[u8]) -> String {
    decode(cell, Legacy::Gbk).trim().to_owned()
}

pub(super) fn number(cell: &[u8]) -> Option<f64> {
    table::decimal(&text(cell))
}
