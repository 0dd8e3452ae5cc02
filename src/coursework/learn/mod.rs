//! Works out the coursework file that reproduces a reference program, and proves that it does.

mod generalise;
mod infer;
mod messages;
mod observe;
mod record;
mod refusal;
mod screens;
#[cfg(test)]
mod tests;
mod verify;

use infer::{Inferred, infer};
pub use record::{Recording, transcripts};
pub use refusal::{Inexpressible, Refusal};
pub use verify::{Lesson, Reference};
