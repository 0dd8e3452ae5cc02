//! Moodle's offline grading worksheet: read before marking, filled afterwards.

use std::collections::HashMap;

use csv::{ByteRecord, ReaderBuilder, Terminator, WriterBuilder};

use super::{Marked, Points, Rule};
use crate::text::{decode_legacy, quoted, to_utf8};

/// Cells are kept as bytes, so that the columns that we do not fill stay as they were.
pub struct Worksheet {
    header: ByteRecord,
    rows: Vec<Row>,
    grade: usize,
    feedback: Option<usize>,
    delimiter: u8,
    /// Moodle reads UTF-8, and Excel needs a BOM to see that.
    has_bom: bool,
    has_crlf: bool,
}

struct Row {
    cells: ByteRecord,
    participant: u64,
    maximum: f64,
    has_decimal_comma: bool,
}

impl Worksheet {
    /// The error starts with the number of the line at fault.
    pub fn parse(bytes: Vec<u8>) -> Result<Self, String> {
        let has_bom = encoding_rs::Encoding::for_bom(&bytes).is_some();
        let text = to_utf8(bytes);
        let read = |delimiter| {
            let reader =
                ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(&text[..]);
            let records = reader
                .into_byte_records()
                .flatten()
                .filter(|record| record.iter().any(|cell| !cell.trim_ascii().is_empty()));
            (delimiter, records.collect::<Vec<_>>())
        };
        // Excel saves with the list separator of its language, and may put a title or `sep=` above the header.
        let is_full = |record: &ByteRecord| record.iter().filter(|cell| !cell.is_empty()).count() >= 3;
        let width = |records: &[ByteRecord]| records.iter().find(|record| is_full(record)).map_or(0, ByteRecord::len);
        let (delimiter, records) = [b'\t', b';', b',']
            .map(read)
            .into_iter()
            .max_by_key(|(_, records)| width(records))
            .expect("there are delimiters");
        let mut records = records.into_iter().skip_while(|record| !is_full(record));
        let header = records.next().ok_or("1: this is not Moodle's grading worksheet: it has no header row")?;
        let records: Vec<_> = records.collect();

        let line = |record: &ByteRecord| record.position().map_or(1, |position| position.line());
        let named = |name: &str| header.iter().position(|cell| cell_text(cell).eq_ignore_ascii_case(name));
        let identifier = named("Identifier").unwrap_or(0);
        // Headers follow the site's language, but Grade always stands before Maximum Grade, which is the same in every row.
        let is_maximum = |&column: &usize| {
            records.iter().all(|record| {
                record.get(column).is_some_and(|cell| Some(cell) == records[0].get(column) && decimal(cell).is_some())
            })
        };
        let maximum = named("Maximum Grade")
            .or_else(|| (2..header.len()).rfind(|column| !records.is_empty() && is_maximum(column)));
        let grade = named("Grade").or(maximum.filter(|_| named("Maximum Grade").is_none()).map(|maximum| maximum - 1));
        let grade = grade.ok_or_else(|| {
            format!("{}: this is not Moodle's grading worksheet: it has no column \"Grade\"", line(&header))
        })?;

        let row = |cells: ByteRecord| {
            let cell = |column: usize| cells.get(column).unwrap_or_default();
            let id = cell_text(cell(identifier));
            let participant = id.rsplit(|c: char| !c.is_ascii_digit()).next().and_then(|digits| digits.parse().ok());
            let participant = participant.ok_or_else(|| {
                format!("{}: the identifier {} does not end in a participant's number", line(&cells), quoted(&id))
            })?;
            let scale = maximum.map_or(&b"100"[..], cell);
            let maximum = decimal(scale).ok_or_else(|| {
                format!("{}: the maximum grade {} is not a number above 0", line(&cells), quoted(scale))
            })?;
            if cells.len() > header.len() || cells.len() <= grade {
                return Err(format!(
                    "{}: the row has {} cells, but the header has {}",
                    line(&cells),
                    cells.len(),
                    header.len()
                ));
            }
            Ok(Row { has_decimal_comma: scale.contains(&b','), participant, maximum, cells })
        };
        let rows = records.iter().cloned().map(row).collect::<Result<_, String>>()?;
        let has_crlf = memchr::memmem::find(&text, b"\r\n").is_some();
        Ok(Self { feedback: named("Feedback comments"), header, rows, grade, delimiter, has_bom, has_crlf })
    }

    /// The worksheet with the marks in it, and the submissions that have no row.
    pub fn fill<'a>(&self, class: &'a [Marked], full_mark: Points) -> (Vec<u8>, Vec<&'a Marked>) {
        // Without Moodle's number, a student is found by a name or an id that only one row holds, also before an @.
        let mut by_text = HashMap::<String, Option<usize>>::new();
        for (index, row) in self.rows.iter().enumerate() {
            for cell in &row.cells {
                let key = cell_text(cell).split('@').next().unwrap_or_default().to_lowercase();
                by_text
                    .entry(key)
                    .and_modify(|found| *found = found.filter(|&found| found == index))
                    .or_insert(Some(index));
            }
        }
        let by_number: HashMap<_, _> =
            self.rows.iter().enumerate().map(|(index, row)| (row.participant, index)).collect();
        let (mut owners, mut without_row) = (HashMap::new(), Vec::new());
        for marked in class {
            let row = match marked.participant {
                Some(number) => by_number.get(&number).copied(),
                None => {
                    [&marked.id].into_iter().chain(&marked.name).find_map(|text| *by_text.get(&text.to_lowercase())?)
                }
            };
            match row.filter(|row| !owners.contains_key(row)) {
                Some(row) => _ = owners.insert(row, marked),
                None => without_row.push(marked),
            }
        }

        let terminator = if self.has_crlf { Terminator::CRLF } else { Terminator::Any(b'\n') };
        let start = if self.has_bom { "\u{feff}" } else { "" }.as_bytes().to_vec();
        let mut writer =
            WriterBuilder::new().flexible(true).delimiter(self.delimiter).terminator(terminator).from_writer(start);
        let filled =
            self.rows.iter().enumerate().map(|(index, row)| self.filled(row, owners.get(&index).copied(), full_mark));
        for record in [self.header.clone()].into_iter().chain(filled) {
            writer.write_byte_record(&record).expect("memory takes any record");
        }
        (writer.into_inner().expect("memory takes any record"), without_row)
    }

    fn filled(&self, row: &Row, marked: Option<&Marked>, full_mark: Points) -> ByteRecord {
        let Some((marked, mark)) = marked.and_then(|marked| Some((marked, marked.mark()?))) else {
            return row.cells.clone();
        };
        let grade = format!("{:.2}", mark.as_f64() / full_mark.as_f64() * row.maximum);
        let deductions = Rule::ALL.into_iter().zip(marked.deductions).filter(|(_, points)| *points > Points::ZERO);
        let deductions: String =
            deductions.map(|(rule, points)| format!(" {}: minus {points}.", rule.title())).collect();
        let cell = |(column, old): (usize, &[u8])| match () {
            () if column == self.grade => {
                grade.replace('.', if row.has_decimal_comma { "," } else { "." }).into_bytes()
            }
            // A comment that the teacher wrote stays.
            () if Some(column) == self.feedback && old.trim_ascii().is_empty() => {
                format!("Functionality: {} of {full_mark}.{deductions}", marked.functionality.unwrap_or_default())
                    .into_bytes()
            }
            () => old.to_vec(),
        };
        row.cells.iter().enumerate().map(cell).collect()
    }
}

fn cell_text(cell: &[u8]) -> String {
    decode_legacy(cell).trim().to_owned()
}

fn decimal(cell: &[u8]) -> Option<f64> {
    cell_text(cell).replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0)
}
