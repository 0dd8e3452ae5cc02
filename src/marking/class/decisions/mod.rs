//! The teacher's `decisions.csv`: marks set, points added or taken, and deductions waived.

mod add;
mod decision;
mod error;
mod read;

pub use add::addition;
pub use decision::{COLUMNS, Cells, Decision};
pub use error::DecisionError;
pub use read::{Students, parse};
