//! Works out the coursework file that reproduces a reference program, and proves that it does.

mod generalise;
mod infer;
mod observe;
mod record;
mod refusal;
mod verify;

pub use infer::{Inferred, infer};
pub use record::{Recording, transcripts};
pub use refusal::{Inexpressible, Refusal};
pub use verify::learn;
