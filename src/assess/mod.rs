//! The one way from a student's files to an [`Assessment`]. Nothing here knows a terminal, HTTP or a class.

mod assessment;
mod assessor;
mod confirm;
mod cost;
mod functions;
mod loss;
mod repairs;
mod score;
mod stage;
mod style;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod work;

pub use assessment::{Assessment, Fault};
pub use assessor::Assessor;
pub use loss::{Doubt, FunctionProblem, Loss, Shortfall};
pub use repairs::FirstError;
pub use score::Functionality;
pub use stage::{Stage, State};
pub use work::{TextFile, Unread, Work};
