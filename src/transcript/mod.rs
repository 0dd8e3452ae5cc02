//! Cases as inputs and expected bytes: their folders, their comparison and their verdict. Nothing here knows the game or C.

mod case;
pub mod compare;
mod failure;
mod folders;
mod names;
mod verdict;

pub use case::Case;
pub use failure::{FixtureFailure, Mismatch, Problem, Remark, ScriptError, Trigger};
pub use folders::{Folders, Orphan, Pair, Unreadable, key};
pub use names::{Filters, case_name, slashed};
pub use verdict::{CaseResult, Skip, Status, Totals, Verdict};

/// In a transcript, this byte stands for a clear of the screen. Windows' `cls` writes it to a file or a pipe.
pub const CLEAR: u8 = 0x0c;
