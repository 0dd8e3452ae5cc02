//! Marks submissions by the coursework's rubric. `input` reads them, `source` measures their text and `score` their play.

mod assessment;
pub mod decisions;
mod digest;
pub mod input;
mod loss;
mod marked;
mod marker;
pub mod results;
pub mod score;
pub mod similar;
mod source;
mod table;
pub mod worksheet;

pub use assessment::{Assessment, CompileError};
pub use digest::Digest;
pub use loss::{Doubt, FunctionProblem, Loss, Shortfall};
pub use marked::{Marked, Marks};
pub use marker::Marker;
pub use marker::losses_without_running;
pub use source::plain_text;
pub use table::LineError;
