//! The teacher's `decisions.csv`: marks set, points added or taken, and deductions waived.

mod decision;
mod edit;
mod entry;
mod error;
mod read;

pub use decision::{COLUMNS, Cells, Decision, Scale, YES, one_line};
pub use edit::{with_row, with_row_withdrawn};
pub use entry::{Entry, counting, in_force};
pub use error::DecisionError;
pub use read::{Students, parse};
