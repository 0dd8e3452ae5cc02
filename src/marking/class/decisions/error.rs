//! What can be wrong with the decisions, in a sentence for the teacher.

use std::fmt;

use super::COLUMNS;
use crate::base::text::{list, quoted};
use crate::marking::Points;
use crate::marking::class::Deduction;
use crate::marking::class::table::OPEN_QUOTATION;

#[derive(Debug, PartialEq)]
pub enum DecisionError {
    NoHeader,
    /// One of our columns is missing, so this one may be a misspelling of it.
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
    UnknownKey {
        key: String,
        known: Vec<Deduction>,
    },
    NotPoints(String),
    NotYesOrNo(String),
    OffScale {
        text: String,
        full_mark: Points,
    },
    /// A new decision needs a column that the file lacks.
    NoColumn(&'static str),
    /// The row to withdraw is gone.
    NoRow,
    /// The file has this encoding, which cannot hold a new decision's text.
    Encoding(&'static str),
}

impl fmt::Display for DecisionError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let sentence = match self {
            Self::NoHeader => format!("this is no CSV file with the header {}", COLUMNS.join(",")),
            Self::UnknownColumn(name) => format!("the column {} is none of {}", quoted(name), list(COLUMNS)),
            Self::RepeatedColumn(name) => format!("two columns are called {name}"),
            Self::OpenQuotation => OPEN_QUOTATION.into(),
            Self::SwallowedRow(id) => {
                format!(
                    "a quotation mark opens in this row and is not closed, so it takes in the row of {}",
                    quoted(id)
                )
            }
            Self::DisownedId { id, sender } => format!(
                "{} is the number in a file that {sender} sent, but the worksheet gives it to another student, who \
                 sent nothing. If the decision is on that file, write {sender}",
                quoted(id)
            ),
            Self::StrayCell(cell) => {
                format!("{} stands under no header; put quotation marks around a cell that holds a comma", quoted(cell))
            }
            Self::UnknownId(id) => format!(
                "no submission has the id {}; use an id from marks.csv, and give every input of the class",
                quoted(id)
            ),
            Self::UnknownKey { key, known } => {
                format!(
                    "{} is no deduction; the keys are {}",
                    quoted(key),
                    list(known.iter().map(|deduction| deduction.key()))
                )
            }
            Self::NotPoints(text) => format!("{} is not a number with at most two decimals", quoted(text)),
            Self::NotYesOrNo(text) => format!("{} is neither yes nor no", quoted(text)),
            Self::NoRow => "no row starts on this line any more".into(),
            Self::OffScale { text, full_mark } => {
                format!("{} is off the scale, which runs from 0 to {full_mark}", quoted(text))
            }
            Self::NoColumn(name) => format!("the header has no column {name}; add it"),
            Self::Encoding(name) => {
                format!("the file is saved as {name}, which cannot hold this text; save it as \"CSV UTF-8\"")
            }
        };
        formatter.write_str(&sentence)
    }
}
