//! Reads the decisions, however a spreadsheet has saved them.

use std::collections::HashMap;

use serde::Serialize;

use crate::class::table::{self, DELIMITERS, LineError, Row};
use crate::coursework::{Points, Rule};
use crate::text::{Legacy, decode, inert};

pub const COLUMNS: [&str; 5] = ["id", "mark", "change", "waive", "reason"];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Decision {
    pub mark: Option<Points>,
    pub change: Option<f64>,
    pub waive: Vec<Rule>,
    /// Inert.
    pub reason: String,
}

#[derive(Debug, PartialEq)]
pub enum DecisionError {
    NoHeader,
    /// It may be one of ours, misspelt.
    UnknownColumn(String),
    RepeatedColumn(&'static str),
    OpenQuotation,
    StrayCell(String),
    /// A quotation runs on into the row of this student.
    SwallowedRow(String),
    UnknownId(String),
    /// The id is a number that `sender` put into a file's name, but that the worksheet gives to another student.
    DisownedId {
        id: String,
        sender: String,
    },
    UnknownKey(String),
    NotPoints(String),
    OffScale {
        text: String,
        full_mark: Points,
    },
    /// A new decision needs a column that the file lacks.
    NoColumn(&'static str),
    /// The file's encoding, which cannot hold a new decision's text.
    Encoding(&'static str),
}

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
        holders.retain(|_, students| students.len() == 1);
        let mut by_key: HashMap<_, _> = holders.into_iter().map(|(key, students)| (key, students[0])).collect();
        by_key.extend(ids.iter().enumerate().map(|(student, id)| (table::key(id), student)));
        Self { by_key, count: ids.len() }
    }

    fn find(&self, id: &str) -> Option<usize> {
        [id, &table::unguarded(id)].iter().find_map(|id| self.by_key.get(&table::key(&inert(id)))).copied()
    }
}

/// The decisions on each student, in the file's order.
pub fn parse(
    bytes: Vec<u8>,
    students: &Students,
    full_mark: Points,
) -> Result<Vec<Vec<Decision>>, LineError<DecisionError>> {
    let text = decode(&bytes, Legacy::Any);
    let mut decisions = vec![Vec::new(); students.count];
    if text.trim().is_empty() {
        return Ok(decisions);
    }
    let table = Table::find(&text)?;
    for row in [&table.header].into_iter().chain(&table.rows) {
        if let Some(id) = table.swallowed_row(row, students, full_mark) {
            return Err(row.error(DecisionError::SwallowedRow(id)));
        }
    }
    for row in table.rows.iter().map(split) {
        let [id, mark, change, waive, reason] = table.cells(&row).map_err(|cause| row.error(cause))?;
        let student = students.find(&id).ok_or_else(|| row.error(DecisionError::UnknownId(id.clone())))?;
        let decision = Decision::parse([&mark, &change, &waive, &reason], full_mark);
        decisions[student].push(decision.map_err(|cause| row.error(cause))?);
    }
    Ok(decisions)
}

impl Decision {
    pub fn parse([mark, change, waive, reason]: [&str; 4], full_mark: Points) -> Result<Self, DecisionError> {
        let points = |text: &str, least: f64| {
            // Three decimals would more likely be thousands.
            let is_plain = text
                .rsplit_once(['.', ','])
                .is_none_or(|(_, decimals)| decimals.chars().take_while(char::is_ascii_digit).count() < 3);
            match table::decimal(text.trim_start_matches('\'')) {
                _ if text.is_empty() => Ok(None),
                Some(number) if is_plain && (least..=full_mark.as_f64()).contains(&number) => Ok(Some(number)),
                Some(_) if is_plain => Err(DecisionError::OffScale { text: text.into(), full_mark }),
                _ => Err(DecisionError::NotPoints(text.into())),
            }
        };
        let rule = |key: &str| {
            let rule = Rule::ALL.into_iter().find(|rule| rule.key() == table::key(key));
            rule.ok_or_else(|| DecisionError::UnknownKey(key.into()))
        };
        Ok(Self {
            mark: points(mark, 0.0)?.map(Points::from_f64),
            change: points(change, -full_mark.as_f64())?,
            waive: waive.split([' ', ',', ';']).filter(|key| !key.is_empty()).map(rule).collect::<Result<_, _>>()?,
            reason: inert(table::unguarded(reason).split_whitespace().collect::<Vec<_>>().join(" ")),
        })
    }
}

pub(super) struct Table {
    pub delimiter: u8,
    pub header: Row,
    /// Where each of [`COLUMNS`] stands.
    pub columns: [Option<usize>; 5],
    rows: Vec<Row>,
    unclosed: Option<usize>,
}

impl Table {
    /// By the delimiter that shows the most of our columns.
    pub fn find(text: &str) -> Result<Self, LineError<DecisionError>> {
        let tables = DELIMITERS.into_iter().filter_map(|delimiter| Self::read(text, delimiter));
        let table = tables.min_by_key(|table| std::cmp::Reverse(table.columns.iter().flatten().count()));
        let table = table.ok_or(LineError { line: 1, cause: DecisionError::NoHeader })?;
        table.check().map(|()| table)
    }

    fn read(text: &str, delimiter: u8) -> Option<Self> {
        let (rows, unclosed) = table::rows(text.as_bytes(), delimiter);
        let mut rows = rows.into_iter();
        let header = rows.by_ref().map(|row| split(&row)).find(|row| places(row, "id").next().is_some())?;
        let columns = COLUMNS.map(|name| places(&header, name).next());
        Some(Self { delimiter, header, columns, rows: rows.collect(), unclosed })
    }

    fn check(&self) -> Result<(), LineError<DecisionError>> {
        if let Some(line) = self.unclosed {
            return Err(LineError { line, cause: DecisionError::OpenQuotation });
        }
        if let Some(name) = COLUMNS.into_iter().find(|name| places(&self.header, name).count() > 1) {
            return Err(self.header.error(DecisionError::RepeatedColumn(name)));
        }
        let others = (0..self.header.cells.len()).filter(|column| !self.columns.contains(&Some(*column)));
        match others.map(|column| text(&self.header, column)).find(|name| !name.is_empty()) {
            Some(name) if self.columns.contains(&None) => Err(self.header.error(DecisionError::UnknownColumn(name))),
            _ => Ok(()),
        }
    }

    /// A quotation that is left open runs on to the next quotation mark, and that may well be valid CSV. So a cell of
    /// several lines is searched for a line that reads as a row, and this gives that row's id.
    fn swallowed_row(&self, row: &Row, students: &Students, full_mark: Points) -> Option<String> {
        let cells = (0..row.cells.len()).map(|column| String::from_utf8_lossy(row.cell(column)));
        for cell in cells.filter(|cell| cell.contains(['\r', '\n'])) {
            for line in cell.split(['\r', '\n']) {
                let id_in = |delimiter| self.id_if_row(line, delimiter, students, full_mark);
                if let Some(id) = [self.delimiter, b','].into_iter().find_map(id_in) {
                    return Some(id);
                }
            }
        }
        None
    }

    /// A reason may hold commas, or name a student. A row shows two of three signs: a student's id, cells that make a
    /// decision, and all of the columns.
    fn id_if_row(&self, line: &str, delimiter: u8, students: &Students, full_mark: Points) -> Option<String> {
        let cells: Vec<_> = line.split(char::from(delimiter)).map(|cell| cell.trim().trim_matches('"')).collect();
        let [id, mark, change, waive, _] =
            self.columns.map(|column| column.and_then(|column| cells.get(column).copied()).unwrap_or_default());
        let has_effect = [mark, change, waive].iter().any(|cell| !cell.is_empty());
        let signs = [
            students.find(id).is_some(),
            has_effect && Decision::parse([mark, change, waive, ""], full_mark).is_ok(),
            cells.len() > 1 && self.columns.iter().flatten().all(|&column| column < cells.len()),
        ];
        if signs.into_iter().filter(|&sign| sign).count() >= 2 { Some(id.to_owned()) } else { None }
    }

    fn cells(&self, row: &Row) -> Result<[String; 5], DecisionError> {
        let first = self.columns.into_iter().flatten().min().unwrap_or(0);
        let headless = (first..row.cells.len()).filter(|&column| text(&self.header, column).is_empty());
        match headless.map(|column| text(row, column)).find(|cell| !cell.is_empty()) {
            Some(cell) => Err(DecisionError::StrayCell(cell)),
            None => Ok(self.columns.map(|column| column.map(|column| text(row, column)).unwrap_or_default())),
        }
    }
}

/// Where the list separator is a semicolon, Excel opens our header in one cell, and rows get typed like it.
fn split(row: &Row) -> Row {
    let is_one_cell = row.cell(0).contains(&b',') && row.cells.iter().skip(1).all(|cell| cell.is_empty());
    let inner = is_one_cell.then(|| table::rows(row.cell(0), b',').0.pop()).flatten();
    inner.map_or_else(|| row.clone(), |inner| Row { line: row.line, ..inner })
}

fn text(row: &Row, column: usize) -> String {
    String::from_utf8_lossy(row.cell(column)).trim().to_owned()
}

fn places(row: &Row, name: &str) -> impl Iterator<Item = usize> {
    (0..row.cells.len()).filter(move |&column| text(row, column).eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const IDS: [&str; 3] = ["zy10001", "Lee, Ann_7", "张伟_8"];

    fn decision() -> impl Strategy<Value = Decision> {
        let hundredths =
            |range: std::ops::RangeInclusive<i32>| prop::option::of(range.prop_map(|n| f64::from(n) / 100.0));
        let waive = prop::sample::subsequence(Rule::ALL.to_vec(), 0..3);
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
            if let Err(error) = parse(bytes, &Students::new(&IDS, &[]), Points::from_f64(100.0)) {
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
            prop_assert_eq!(parse(if is_utf16 { utf16 } else { text.into_bytes() }, &Students::new(&IDS, &[]), Points::from_f64(100.0)).unwrap(), expected);
        }
    }
}
