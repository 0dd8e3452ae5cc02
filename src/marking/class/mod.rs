//! What only a class needs: its inputs, the teacher's decisions, the worksheet, the copies and the results folder.

pub mod borrowed;
pub mod decisions;
mod deduction;
mod digest;
mod error;
mod folder;
mod history;
pub mod input;
pub mod lateness;
mod marked;
pub mod marking;
mod moves;
pub mod names;
mod question;
mod results;
pub mod sheets;
pub mod similar;
mod table;
pub mod worksheet;

pub use deduction::Deduction;
pub use error::{Cause, Error};
pub use folder::{Folder, Moved};
pub use marked::{Marked, Marks};
pub use question::Question;
pub use results::{Put, Results};
