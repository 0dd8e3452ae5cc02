//! Moodle's offline grading worksheet: read before marking, filled afterwards.

mod changes;
mod columns;
mod comment;
mod directory;
mod error;
mod fill;
mod roster;
mod sheet;
mod status;

pub use directory::Directory;
pub use error::WorksheetError;
pub use fill::{Filled, FinalMark, Kept, Written};
pub use roster::{Roster, Unplaced};
pub use sheet::{ImportNeed, Worksheet};
