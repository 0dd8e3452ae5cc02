//! The teacher's `decisions.csv`: marks set, points added or taken, and deductions waived.

mod add;
mod read;

pub use add::addition;
pub use read::{COLUMNS, Decision, DecisionError, Students, parse};
