//! Reads what a teacher downloaded into a class of submissions. Nothing here parses or runs a program.

mod archive;
mod class;
mod file_name;
mod layout;
mod owner;
mod submission;

pub use class::{Class, InputNote};
pub use file_name::FileName;
pub use owner::Owner;
pub use submission::{Submission, TextFile, Unread};
