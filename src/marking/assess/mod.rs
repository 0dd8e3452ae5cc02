//! The one way from a student's files to an [`Assessment`]. Nothing here knows a terminal, HTTP or a class.

mod assessment;
mod assessor;
mod functions;
mod loss;
mod repair_record;
mod repairs;
mod style;
mod work;

pub use assessment::Assessment;
pub use assessor::Assessor;
pub use loss::{Doubt, FunctionProblem, Loss, Shortfall};
pub use repair_record::{FirstError, Repair, RepairChange, Repairs, TestsPassed};
pub use work::{FileOfWork, TextFile, Unread, Work};
