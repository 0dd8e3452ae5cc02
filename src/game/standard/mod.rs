//! The coursework file: every fact that the engine speaks, and that programs are checked and marked by.

mod facts;
mod picture;
mod read;
mod rubric;
mod template;
#[cfg(test)]
mod tests;
mod validate;
mod write;

pub use facts::{Choices, Coursework, Learnt, OwnScreen, SizeKey, Standard};
pub use picture::{Alignment, BoxPlace, Picture};
pub use rubric::{Behaviour, Rubric};
pub use template::{Placeholder, Template};
