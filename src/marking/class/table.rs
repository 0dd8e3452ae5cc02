//! Reads CSV as spreadsheets save it.

use std::ops::Range;

use csv::{ByteRecord, ReaderBuilder};
use unicode_normalization::UnicodeNormalization;

/// Excel saves with the list separator of its language.
pub const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// What is said of the row in [`Rows::unclosed`].
pub const OPEN_QUOTATION: &str = "a quotation mark opens in this row, and is not closed";

/// A row that is not blank. Its cells stay bytes, so that they can be written back as they were.
#[derive(Clone)]
pub struct Row {
    pub line: usize,
    /// Its bytes in the text, without the line ending.
    pub place: Range<usize>,
    pub cells: Vec<Vec<u8>>,
}

/// What is wrong on a line of a file.
#[derive(Debug)]
pub struct LineError<T> {
    pub line: usize,
    pub cause: T,
}

impl Row {
    pub fn cell(&self, column: usize) -> &[u8] {
        self.cells.get(column).map_or(&[], |cell| cell)
    }

    pub fn error<T>(&self, cause: T) -> LineError<T> {
        LineError { line: self.line, cause }
    }
}

/// A file as it reads with one delimiter.
pub struct Rows {
    pub rows: Vec<Row>,
    /// The line of a row that opens a quotation which never ends. That row is not among `rows`.
    pub unclosed: Option<usize>,
}

pub fn read(text: &[u8], delimiter: u8) -> Rows {
    // The CSV reader lets an open quotation swallow every later row in silence. To notice that, we add a row of our
    // own and see whether it comes out by itself.
    let text = [text, b"\nend"].concat();
    let mut reader = ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(&text[..]);
    let mut record = ByteRecord::new();
    let mut rows = Vec::new();
    let mut line = 1;
    let mut counted_up_to = 0;
    while reader.read_byte_record(&mut record).unwrap_or(false) {
        // The reader's position may lie before the line endings that come before the record.
        let position = record.position().map_or(0, |position| position.byte() as usize);
        let start = position + text[position..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        line += (counted_up_to..start).filter(|&at| ends_a_line(&text, at)).count();
        counted_up_to = start;
        if !is_blank(&record) {
            let read = &text[..reader.position().byte() as usize];
            let end = read.len() - read.iter().rev().take_while(|byte| b"\r\n".contains(byte)).count();
            rows.push(Row { line, place: start..end, cells: record.iter().map(Vec::from).collect() });
        }
    }
    let unclosed = match rows.pop() {
        Some(last) if last.cells != [b"end"] => Some(last.line),
        _ => None,
    };
    Rows { rows, unclosed }
}

fn ends_a_line(text: &[u8], at: usize) -> bool {
    text[at] == b'\n' || (text[at] == b'\r' && text[at + 1] != b'\n')
}

/// Excel may save a million empty rows, and they are as empty when read with the wrong delimiter.
fn is_blank(record: &ByteRecord) -> bool {
    record.as_slice().iter().all(|byte| byte.is_ascii_whitespace() || *byte == b'"' || DELIMITERS.contains(byte))
}

/// Text in the form in which it is compared. macOS parts accents from their letters, and Chinese keyboards type wide digits.
pub fn key(text: &str) -> String {
    text.trim().nfkc().collect::<String>().to_lowercase()
}

/// A cell without the apostrophes by which we keep a spreadsheet from taking it for a formula.
pub fn unguarded(cell: &str) -> String {
    let is_formula = |rest: &&str| rest.trim_start().nfkc().next().is_some_and(|sign| "=+-@".contains(sign));
    cell.split(';').map(|part| part.strip_prefix('\'').filter(is_formula).unwrap_or(part)).collect::<Vec<_>>().join(";")
}

/// A number with a decimal point or comma.
pub fn decimal(text: &str) -> Option<f64> {
    let text = key(text).replace(',', ".").replace(['−', '–'], "-");
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
