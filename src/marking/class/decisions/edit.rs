//! Edits the decisions in the form that their file already has: its columns, delimiter, line ending and encoding.
//! Every row but the edited one and the header keeps its bytes.

use csv::{Terminator, WriterBuilder};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::decision::{ALL_COLUMNS, WITHDRAWN};
use super::read::{Table, split_if_one_cell};
use super::{COLUMNS, Cells, DecisionError, YES};
use crate::base::text::{Legacy, decode, encoding_of};
use crate::marking::class::table::{LineError, Row};

type Edited<T> = Result<T, LineError<DecisionError>>;

/// The file with one more row at its end.
pub fn with_row(file: &[u8], mut row: Cells) -> Edited<Vec<u8>> {
    let mut text = decode(file, Legacy::Any).into_owned();
    let ending = ["\r\n", "\n", "\r"].into_iter().find(|ending| text.contains(ending)).unwrap_or("\n");
    if text.trim().is_empty() {
        text += &(COLUMNS.join(",") + ending);
    } else if !text.ends_with(['\r', '\n']) {
        text += ending;
    }
    let Table { delimiter, header, .. } = Table::find(&text)?;
    // Where Excel parts cells with semicolons, it takes 7.5 for a date.
    if delimiter == b';' {
        row.mark = row.mark.replace('.', ",");
        row.change = row.change.replace('.', ",");
    }
    let mut cells = vec![Vec::new(); header.cells.len()];
    for (name, cell) in ALL_COLUMNS.into_iter().zip(row.into_columns()) {
        if !cell.is_empty() {
            put(&mut cells, find_or_add_column(&mut text, name)?, &cell);
        }
    }
    text += &(line(&cells, delimiter) + ending);
    saved_like(file, &text).map_err(|cause| header.error(cause))
}

/// The file with the row that starts on this line marked as withdrawn.
pub fn with_row_withdrawn(file: &[u8], line: usize) -> Edited<Vec<u8>> {
    let mut text = decode(file, Legacy::Any).into_owned();
    let column = find_or_add_column(&mut text, WITHDRAWN)?;
    let table = Table::find(&text)?;
    let row = table.rows.iter().find(|row| row.line == line);
    let mut row = split_if_one_cell(row.ok_or(LineError { line, cause: DecisionError::NoRow })?);
    put(&mut row.cells, column, YES);
    rewrite(&mut text, &row, table.delimiter);
    saved_like(file, &text).map_err(|cause| table.header.error(cause))
}

/// Gives the place of a column. One that a file need not have is added to the header when it is first used.
fn find_or_add_column(text: &mut String, name: &'static str) -> Edited<usize> {
    let mut table = Table::find(text)?;
    if let Some(column) = table.column(name) {
        return Ok(column);
    }
    if COLUMNS.contains(&name) {
        return Err(table.header.error(DecisionError::NoColumn(name)));
    }
    table.header.cells.push(name.into());
    rewrite(text, &table.header, table.delimiter);
    Ok(table.header.cells.len() - 1)
}

fn put(cells: &mut Vec<Vec<u8>>, column: usize, cell: &str) {
    if cells.len() <= column {
        cells.resize(column + 1, Vec::new());
    }
    cells[column] = cell.into();
}

fn rewrite(text: &mut String, row: &Row, delimiter: u8) {
    text.replace_range(row.place.clone(), &line(&row.cells, delimiter));
}

/// The cells as a line, without a line ending.
fn line(cells: &[Vec<u8>], delimiter: u8) -> String {
    let mut writer = WriterBuilder::new().delimiter(delimiter).terminator(Terminator::CRLF).from_writer(Vec::new());
    writer.write_record(cells).expect("memory takes any record");
    let bytes = writer.into_inner().expect("memory takes any record");
    String::from_utf8_lossy(&bytes).trim_end_matches("\r\n").to_owned()
}

/// The text in the encoding of `file`, and with its byte order mark.
fn saved_like(file: &[u8], text: &str) -> Result<Vec<u8>, DecisionError> {
    let encoding = encoding_of(file, Legacy::Any);
    let mark = Encoding::for_bom(file).map_or(&[][..], |(_, length)| &file[..length]);
    let saved = |text: &str| [mark, &encode(text, encoding)].concat();
    let bytes = saved(text);
    // Decoding may have lost a byte. The encoding may lack a letter, or be detected as another in the new file.
    if saved(&decode(file, Legacy::Any)) != file || decode(&bytes, Legacy::Any) != text {
        return Err(DecisionError::Encoding(encoding.name()));
    }
    Ok(bytes)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marking::class::decisions::{Scale, Students, parse};

    #[test]
    fn a_withdrawal_changes_only_the_header_and_its_row() {
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        for (old, line, new) in [
            (
                &b"id,mark,reason\na,1,\"x\"\na,2"[..],
                3,
                &b"id,mark,reason,decision_withdrawn\na,1,\"x\"\na,2,,yes"[..],
            ),
            (
                b"\xef\xbb\xbfsep=;\r\nID;Mark;Reason\r\n;;\r\na;7,5;\"two\nlines\"\r\na;1;x\r\n",
                4,
                b"\xef\xbb\xbfsep=;\r\nID;Mark;Reason;decision_withdrawn\r\n;;\r\na;7,5;\"two\nlines\";yes\r\na;1;x\r\n",
            ),
            (
                b"Decision withdrawn,id,mark,change,waive,reason,mine\rno,a,1,,,Versp\xe4tet,gepr\xfcft\r",
                2,
                b"Decision withdrawn,id,mark,change,waive,reason,mine\ryes,a,1,,,Versp\xe4tet,gepr\xfcft\r",
            ),
            (b"\"id,mark\"\n\"a,1\"\n\"a,2\"\n", 2, b"id,mark,decision_withdrawn\na,1,yes\n\"a,2\"\n"),
            (
                &utf16("\u{feff}id\treason\r\na\t迟\r\n"),
                2,
                &utf16("\u{feff}id\treason\tdecision_withdrawn\r\na\t迟\tyes\r\n"),
            ),
        ] {
            let edited = with_row_withdrawn(old, line).unwrap();
            assert_eq!(edited.escape_ascii().to_string(), new.escape_ascii().to_string());
            let entries = parse(edited, &Students::new(&["a"], &[]), &Scale::for_tests()).unwrap();
            assert!(entries[0].iter().all(|entry| entry.is_withdrawn == (entry.line == line)));
        }
    }

    #[test]
    fn a_file_that_would_lose_a_byte_is_not_edited() {
        let error = with_row_withdrawn(b"\xef\xbb\xbfid,reason\na,x\na,Versp\xe4tet\n", 2).unwrap_err();
        assert_eq!(error.cause, DecisionError::Encoding("UTF-8"));
    }
}
