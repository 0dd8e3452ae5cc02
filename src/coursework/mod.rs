//! The coursework file: every fact that the engine speaks, and that programs are checked and marked by.

mod facts;
mod file_name;
mod picture;
mod points;
mod read;
mod rubric;
mod template;
#[cfg(test)]
mod tests;
mod validate;
mod write;

pub use facts::{Choices, CodeBlocks, Coursework, Learnt, OwnScreen, SizeKey, Standard};
pub use file_name::FileName;
pub use picture::{Alignment, BoxPlace, Picture};
pub use points::Points;
pub use read::FileError;
pub use rubric::{Behaviour, Rubric, Rule};
pub use template::{Placeholder, Template};
