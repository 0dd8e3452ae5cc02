//! A result in, bytes out. Nothing here touches a file or a process.

mod check;
pub mod ci;
pub mod class;
mod fault;
mod feedback;
pub mod fixture;
pub mod gradescope;
pub mod html;
pub mod json;
pub mod learnt;
mod listing;
pub mod regression;
mod repairs;
pub mod solution;
pub mod standard;
pub mod summary;
#[cfg(test)]
mod tests;
pub mod text;
mod warnings;
mod words;

pub use check::Report;
pub use feedback::Feedback;
use words::loss;

use crate::base::text::inert_lines;

/// One CSV record, with `ending` as its line ending.
fn csv_row<'a>(cells: impl IntoIterator<Item = &'a str>, ending: &[u8]) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(cells.into_iter().map(csv_cell)).expect("memory takes any record");
    let mut row = writer.into_inner().expect("memory takes any record");
    // The writer has ended the record with a newline of its own.
    row.pop();
    [&row, ending].concat()
}

/// A cell that a spreadsheet would take for a formula gets an apostrophe in front.
fn csv_cell(cell: &str) -> String {
    let starts_formula = |part: &str| part.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    // Where the list separator is a semicolon, Excel starts a new cell at each one.
    let parts = inert_lines(cell)
        .split(';')
        .map(|part| if starts_formula(part) && cell != "-" { format!("'{part}") } else { part.to_owned() })
        .collect::<Vec<_>>();
    parts.join(";")
}

fn pretty(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("reports are plain data") + "\n"
}
