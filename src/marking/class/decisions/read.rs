//! Reads the decisions, however a spreadsheet has saved them.

use std::collections::HashMap;

use super::decision::{ALL_COLUMNS, NOTE};
use super::{COLUMNS, Cells, Decision, DecisionError, Entry, Scale};
use crate::base::text::{Legacy, decode, inert};
use crate::marking::class::table::{self, DELIMITERS, LineError, Row, Rows};

/// The students of a class, by all that a row may call them.
pub struct Students {
    by_key: HashMap<String, usize>,
    count: usize,
}

impl Students {
    /// `labels` are what the download calls each student. Unlike an id, a label never changes with a file's name.
    pub fn new(ids: &[&str], labels: &[String]) -> Self {
        let mut holders = HashMap::<String, Vec<usize>>::new();
        for (student, label) in labels.iter().enumerate() {
            holders.entry(table::key(&inert(label))).or_default().push(student);
        }
        let mut by_key = HashMap::new();
        for (key, students) in holders {
            // A label that two students have calls neither.
            if let [student] = students[..] {
                by_key.insert(key, student);
            }
        }
        for (student, id) in ids.iter().enumerate() {
            by_key.insert(table::key(id), student);
        }
        Self { by_key, count: ids.len() }
    }

    fn find(&self, id: &str) -> Option<usize> {
        [id, &table::unguarded(id)].iter().find_map(|id| self.by_key.get(&table::key(&inert(id)))).copied()
    }
}

/// The rows on each student, in the file's order.
pub fn parse(bytes: Vec<u8>, students: &Students, scale: &Scale) -> Result<Vec<Vec<Entry>>, LineError<DecisionError>> {
    let text = decode(&bytes, Legacy::Any);
    let mut decisions = vec![Vec::new(); students.count];
    if text.trim().is_empty() {
        return Ok(decisions);
    }
    let table = Table::find(&text)?;
    for row in [&table.header].into_iter().chain(&table.rows) {
        if let Some(id) = table.swallowed_row(row, students, scale) {
            return Err(row.error(DecisionError::SwallowedRow(id)));
        }
    }
    for row in table.rows.iter().map(split_if_one_cell) {
        let cells = table.cells(&row).map_err(|cause| row.error(cause))?;
        let Some(student) = students.find(&cells.id) else {
            return Err(row.error(DecisionError::UnknownId(cells.id)));
        };
        decisions[student].push(Entry::parse(row.line, &cells, scale).map_err(|cause| row.error(cause))?);
    }
    Ok(decisions)
}

pub(super) struct Table {
    pub delimiter: u8,
    pub header: Row,
    /// Where each of [`ALL_COLUMNS`] stands.
    columns: [Option<usize>; 8],
    pub rows: Vec<Row>,
    unclosed: Option<usize>,
}

impl Table {
    /// Reads the text with the delimiter that shows the most of our columns, and with the first of several such.
    pub fn find(text: &str) -> Result<Self, LineError<DecisionError>> {
        let tables = DELIMITERS.into_iter().filter_map(|delimiter| Self::read(text, delimiter));
        let table = tables.min_by_key(|table| std::cmp::Reverse(table.columns.iter().flatten().count()));
        let table = table.ok_or(LineError { line: 1, cause: DecisionError::NoHeader })?;
        table.check()?;
        Ok(table)
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        columns_named(&self.header, name).next()
    }

    /// Where each of [`COLUMNS`] stands.
    fn main_columns(&self) -> &[Option<usize>] {
        &self.columns[..COLUMNS.len()]
    }

    fn read(text: &str, delimiter: u8) -> Option<Self> {
        let Rows { rows, unclosed } = table::read(text.as_bytes(), delimiter);
        let mut rows = rows.into_iter();
        let header =
            rows.by_ref().map(|row| split_if_one_cell(&row)).find(|row| columns_named(row, "id").next().is_some())?;
        let columns = ALL_COLUMNS.map(|name| columns_named(&header, name).next());
        Some(Self { delimiter, header, columns, rows: rows.collect(), unclosed })
    }

    fn check(&self) -> Result<(), LineError<DecisionError>> {
        if let Some(line) = self.unclosed {
            return Err(LineError { line, cause: DecisionError::OpenQuotation });
        }
        // A second column of notes does no harm, since no mark depends on it.
        let is_repeated = |name: &&str| *name != NOTE && columns_named(&self.header, name).count() > 1;
        if let Some(name) = ALL_COLUMNS.into_iter().find(is_repeated) {
            return Err(self.header.error(DecisionError::RepeatedColumn(name)));
        }
        // The teacher may add columns, but only if none of ours is missing.
        if self.main_columns().contains(&None) {
            let others = (0..self.header.cells.len()).filter(|column| !self.columns.contains(&Some(*column)));
            if let Some(name) = others.map(|column| text(&self.header, column)).find(|name| !name.is_empty()) {
                return Err(self.header.error(DecisionError::UnknownColumn(name)));
            }
        }
        Ok(())
    }

    /// A quotation that is left open runs on to the next quotation mark, and that may well be valid CSV. So a cell of
    /// several lines is searched for a line that reads as a row, and this gives that row's id.
    fn swallowed_row(&self, row: &Row, students: &Students, scale: &Scale) -> Option<String> {
        let cells = (0..row.cells.len()).map(|column| String::from_utf8_lossy(row.cell(column)));
        for cell in cells.filter(|cell| cell.contains(['\r', '\n'])) {
            for line in cell.split(['\r', '\n']) {
                let id_in = |delimiter| self.id_if_row(line, delimiter, students, scale);
                if let Some(id) = [self.delimiter, b','].into_iter().find_map(id_in) {
                    return Some(id);
                }
            }
        }
        None
    }

    /// Gives the id on a line that reads as a row. A reason may hold commas, or name a student, so the line must show
    /// two of three signs: a student's id, cells that make a decision, and all of the columns.
    fn id_if_row(&self, line: &str, delimiter: u8, students: &Students, scale: &Scale) -> Option<String> {
        let parts: Vec<_> = line.split(char::from(delimiter)).map(|part| part.trim().trim_matches('"')).collect();
        let cells = self.cells_from(|column| parts.get(column).copied().unwrap_or_default().to_owned());
        let has_effect = [&cells.mark, &cells.change, &cells.waive].iter().any(|cell| !cell.is_empty());

        let names_student = students.find(&cells.id).is_some();
        let makes_decision = has_effect && Decision::parse(&cells, scale).is_ok();
        let has_all_columns =
            parts.len() > 1 && self.main_columns().iter().flatten().all(|&column| column < parts.len());
        let signs = usize::from(names_student) + usize::from(makes_decision) + usize::from(has_all_columns);
        if signs >= 2 { Some(cells.id) } else { None }
    }

    fn cells(&self, row: &Row) -> Result<Cells, DecisionError> {
        let first = self.main_columns().iter().flatten().copied().min().unwrap_or(0);
        let headless = (first..row.cells.len()).filter(|&column| text(&self.header, column).is_empty());
        if let Some(stray) = headless.map(|column| text(row, column)).find(|cell| !cell.is_empty()) {
            return Err(DecisionError::StrayCell(stray));
        }
        Ok(self.cells_from(|column| text(row, column)))
    }

    /// A column that the file lacks reads as empty.
    fn cells_from(&self, text_in: impl Fn(usize) -> String) -> Cells {
        Cells::from_columns(self.columns.map(|column| column.map(&text_in).unwrap_or_default()))
    }
}

/// Where the list separator is a semicolon, Excel opens our header in one cell, and rows get typed like it.
pub(super) fn split_if_one_cell(row: &Row) -> Row {
    let is_one_cell = row.cell(0).contains(&b',') && row.cells.iter().skip(1).all(|cell| cell.is_empty());
    if is_one_cell && let Some(inner) = table::read(row.cell(0), b',').rows.pop() {
        return Row { cells: inner.cells, ..row.clone() };
    }
    row.clone()
}

fn text(row: &Row, column: usize) -> String {
    String::from_utf8_lossy(row.cell(column)).trim().to_owned()
}

/// A teacher may type `Decision withdrawn` for `decision_withdrawn`.
fn columns_named(row: &Row, name: &str) -> impl Iterator<Item = usize> {
    let bare = |name: &str| name.replace([' ', '_', '-'], "");
    (0..row.cells.len()).filter(move |&column| bare(&text(row, column)).eq_ignore_ascii_case(&bare(name)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::marking::Points;

    const IDS: [&str; 3] = ["zy10001", "Lee, Ann_7", "张伟_8"];

    fn decision() -> impl Strategy<Value = Decision> {
        let hundredths =
            |range: std::ops::RangeInclusive<i32>| prop::option::of(range.prop_map(|n| f64::from(n) / 100.0));
        let waive = prop::sample::subsequence(Scale::for_tests().deductions, 0..3);
        (hundredths(0..=10_000), hundredths(-10_000..=10_000), waive, "[a-zé迟\",;=]{1,9}( [a-z,;]{1,5}){0,2}")
            .prop_map(|(mark, change, waive, reason)| Decision {
                mark: mark.map(Points::from_f64),
                change,
                waive,
                reason,
            })
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_rows_are_read_or_refused_at_one_of_their_lines(
            header in "(id,mark,change,waive,reason\n|ID;Mark\r\n|\u{feff})?",
            rows in "(zy10001|style|[-,;\t\"\r\n .19é\u{0}]){0,40}",
            noise in prop::collection::vec(any::<u8>(), 0..4),
        ) {
            let bytes = [header.as_bytes(), rows.as_bytes(), &noise].concat();
            let lines = bytes.split(|byte| b"\r\n".contains(byte)).count();
            if let Err(error) = parse(bytes, &Students::new(&IDS, &[]), &Scale::for_tests()) {
                prop_assert!((1..=lines).contains(&error.line), "{error:?}");
            }
        }

        #[test]
        fn what_a_spreadsheet_writes_reads_back(
            rows in prop::collection::vec((0..IDS.len(), decision()), 0..6),
            delimiter in prop::sample::select(DELIMITERS.to_vec()),
            point in "[.,]",
            is_utf16: bool,
        ) {
            let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
            writer.write_record(COLUMNS).unwrap();
            let mut expected = vec![Vec::new(); IDS.len()];
            for (student, decision) in rows {
                let [mark, change] = [decision.mark.map(Points::as_f64), decision.change]
                    .map(|number| number.map(|number| number.to_string().replace('.', &point)).unwrap_or_default());
                let keys = decision.waive.iter().map(|rule| rule.key()).collect::<Vec<_>>().join(" ");
                writer.write_record([&IDS[student].to_uppercase(), &mark, &change, &keys, &decision.reason]).unwrap();
                expected[student].push(decision);
            }
            let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
            let bytes = if is_utf16 { utf16 } else { text.into_bytes() };
            let students = parse(bytes, &Students::new(&IDS, &[]), &Scale::for_tests()).unwrap();
            let decisions = |entries: Vec<Entry>| entries.into_iter().map(|entry| entry.decision).collect::<Vec<_>>();
            prop_assert_eq!(students.into_iter().map(decisions).collect::<Vec<_>>(), expected);
        }
    }
}
