//! Writes one more decision in the form that its file already has.

use csv::{Terminator, WriterBuilder};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::read::Table;
use super::{COLUMNS, Cells, DecisionError};
use crate::base::text::{Legacy, decode, encoding_of};
use crate::marking::class::table::LineError;

/// The bytes that add `row` to the end of `file`, with the file's columns, delimiter, line ending and encoding.
pub fn addition(file: &[u8], row: Cells) -> Result<Vec<u8>, LineError<DecisionError>> {
    let old = decode(file, Legacy::Any);
    let ending = ["\r\n", "\n", "\r"].into_iter().find(|ending| old.contains(ending)).unwrap_or("\n");
    let mut added = String::new();
    if old.trim().is_empty() {
        added = COLUMNS.join(",") + ending;
    } else if !old.ends_with(['\r', '\n']) {
        added += ending;
    }
    let table = Table::find(&format!("{old}{added}"))?;
    added += &line(&table, row).map_err(|cause| table.header.error(cause))?;
    added += ending;

    let encoding = encoding_of(file, Legacy::Any);
    let bytes = encode(&added, encoding);
    // The encoding may lack a letter, or be detected as another once the file is longer.
    if decode(&[file, &bytes].concat(), Legacy::Any) != format!("{old}{added}") {
        return Err(table.header.error(DecisionError::Encoding(encoding.name())));
    }
    Ok(bytes)
}

/// The row as a line of this table, without a line ending.
fn line(table: &Table, mut row: Cells) -> Result<String, DecisionError> {
    // Where Excel parts cells with semicolons, it takes 7.5 for a date.
    if table.delimiter == b';' {
        row.mark = row.mark.replace('.', ",");
        row.change = row.change.replace('.', ",");
    }
    let mut record = vec![String::new(); table.header.cells.len()];
    for (at, cell) in row.into_columns().into_iter().enumerate() {
        if !cell.is_empty() {
            let column = table.columns[at].ok_or(DecisionError::NoColumn(COLUMNS[at]))?;
            record[column] = cell;
        }
    }
    let mut writer =
        WriterBuilder::new().delimiter(table.delimiter).terminator(Terminator::CRLF).from_writer(Vec::new());
    writer.write_record(record).expect("memory takes any record");
    let bytes = writer.into_inner().expect("memory takes any record");
    Ok(String::from_utf8_lossy(&bytes).trim_end_matches("\r\n").to_owned())
}

/// `encoding_rs` writes UTF-8 when it is asked for UTF-16.
fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(text).0.into_owned()
    }
}
