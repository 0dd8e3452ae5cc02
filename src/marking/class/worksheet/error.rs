//! What can be wrong with a worksheet, in a sentence for the teacher.

use std::fmt;

use crate::base::text::quoted;
use crate::marking::class::table::OPEN_QUOTATION;

pub enum WorksheetError {
    NoHeader,
    NoGrade,
    Scale,
    OpenQuotation,
    Identifier(String),
    Maximum(String),
    Width { cells: usize, header: usize },
}

impl fmt::Display for WorksheetError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let sentence = match self {
            Self::NoHeader => "this is not Moodle's grading worksheet: it has no header row".into(),
            Self::NoGrade => "this is not Moodle's grading worksheet for a grade in points: it has no column \
                              \"Grade\", and none before a maximum grade"
                .into(),
            Self::Scale => "the assignment is graded on a scale (the column \"Scale\"), and Moodle would skip \
                            numbers; set its grade type to Point, and download the worksheet again"
                .into(),
            Self::OpenQuotation => OPEN_QUOTATION.into(),
            Self::Identifier(id) => {
                format!("the identifier {} does not end in a participant's number", quoted(id))
            }
            Self::Maximum(text) => format!("the maximum grade {} is not a number above 0", quoted(text)),
            Self::Width { cells, header } => format!("the row has {cells} cells, but the header has {header}"),
        };
        formatter.write_str(&sentence)
    }
}
