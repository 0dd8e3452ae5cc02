//! Moodle's offline grading worksheet: read before marking, filled afterwards.

mod changes;
mod comment;
mod directory;
mod fill;
mod roster;
mod sheet;
mod status;

pub use directory::Directory;
pub use fill::{Filled, Kept, Written};
pub use roster::{Roster, Unplaced};
pub use sheet::{ImportNeed, Worksheet, WorksheetError};
