//! Reads what a teacher downloaded into a class of submissions. Nothing here parses or runs a program.

mod archive;
mod canvas;
mod class;
mod error;
mod identity;
mod layout;
mod merge;
mod others;
mod owner;
mod submission;

pub use class::{Class, InputNote};
pub use error::InputError;
pub use others::{OtherProgram, Others};
pub use owner::Owner;
pub use submission::Submission;
