//! How a command ends: its exit status, or an error that has one.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::ExitCode;

use crate::base::text::inert_path;

pub const STATUSES: &str = "\
Exit status:
  0  done, and all matched
  1  a mismatch, a missing snapshot, a missing or faulty script, a program that does not
     compile, or a reference that cannot be learnt
  2  a wrong call, unreadable input, or no case to check
  3  the machine is at fault: no compiler, no wine, a full disk";

/// The exit statuses, in order of gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    Failed = 1,
    Usage = 2,
    Machine = 3,
}

/// The status that a shell gives a command ended by Ctrl-C.
pub const INTERRUPTED: i32 = 130;

#[derive(Debug)]
pub enum Error {
    /// A sentence for standard error, and the status to exit with.
    Said(Status, String),
    /// The reader of standard output has left, which is no fault.
    ClosedPipe,
}

impl Error {
    pub fn usage(message: impl ToString) -> Self {
        Self::Said(Status::Usage, message.to_string())
    }

    pub fn machine(message: impl ToString) -> Self {
        Self::Said(Status::Machine, message.to_string())
    }

    pub fn output(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::machine(format!("cannot write to standard output: {error}")),
        }
    }

    pub fn reading(path: &Path, error: impl std::fmt::Display) -> Self {
        Self::usage(format!("{}: cannot read it: {error}", inert_path(path)))
    }

    /// A path that cannot exist is a wrong call; any other failure to write is the machine's.
    pub fn writing(path: &Path, error: io::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory | ErrorKind::AlreadyExists => {
                Status::Usage
            }
            _ => Status::Machine,
        };
        Self::Said(status, format!("{}: cannot write it: {error}", inert_path(path)))
    }

    pub fn words(self) -> String {
        match self {
            Self::Said(_, message) => message,
            Self::ClosedPipe => String::new(),
        }
    }

    /// Tells the user, and gives the status.
    pub fn report(self) -> Status {
        match self {
            Self::Said(status, message) => {
                super::tell(message);
                status
            }
            Self::ClosedPipe => Status::Done,
        }
    }
}

pub fn finish(result: Result<Status, Error>) -> ExitCode {
    ExitCode::from(result.unwrap_or_else(Error::report) as u8)
}
