//! What stops a class from being marked or its results from being written.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::decisions::DecisionError;
use super::table::LineError;
use super::worksheet::WorksheetError;
use crate::base::text::inert_path;

pub struct Error {
    pub path: PathBuf,
    pub line: Option<usize>,
    pub cause: Cause,
}

pub enum Cause {
    Unreadable(io::Error),
    Unwritable(io::Error),
    /// The file cannot be moved to this path.
    Unmovable(PathBuf, io::Error),
    /// Another run holds the folder.
    InUse,
    DamagedRecord,
    /// Another program has the file open. The path is that of a spreadsheet's lock file, if one showed this.
    Locked(Option<PathBuf>),
    SavedMeanwhile,
    Decision(DecisionError),
    Worksheet(WorksheetError),
    /// The fault is in the last run's worksheet, into which the teacher may have typed.
    FilledWorksheet(WorksheetError),
}

impl Cause {
    pub(super) fn at(self, path: &Path) -> Error {
        Error { path: path.to_owned(), line: None, cause: self }
    }
}

impl Error {
    pub(super) fn on_line<T>(path: &Path, error: LineError<T>, cause: fn(T) -> Cause) -> Self {
        Self { line: Some(error.line), ..cause(error.cause).at(path) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let path = inert_path(&self.path);
        match self.line {
            Some(line) => write!(formatter, "{path}:{line}: {}", self.cause),
            None => write!(formatter, "{path}: {}", self.cause),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let sentence = match self {
            Self::Unreadable(error) => format!("cannot read it: {error}"),
            Self::Unwritable(error) => format!("cannot write it: {error}"),
            Self::Unmovable(to, error) => format!(
                "cannot move it to {}: {error}. Nothing is lost. If a spreadsheet has it open, close it",
                inert_path(to)
            ),
            Self::InUse => "another run of ttt grade is using this folder".into(),
            Self::DamagedRecord => "this record of earlier runs is damaged. Restore it, or delete it; then a \
                                    submission that has changed since your decision on it is not noticed"
                .into(),
            Self::Locked(None) => "it is read-only, or open in another program such as Excel; close it there".into(),
            Self::Locked(Some(lock)) => {
                format!("a spreadsheet has it open; close it there, or delete {} if none has", inert_path(lock))
            }
            Self::SavedMeanwhile => "it was saved while the results were being written; try again".into(),
            Self::Decision(error) => error.to_string(),
            Self::Worksheet(error) => error.to_string(),
            Self::FilledWorksheet(error) => format!(
                "{error}. The file may hold grades that you typed, so no result was changed; mend it, or move it away"
            ),
        };
        formatter.write_str(&sentence)
    }
}
