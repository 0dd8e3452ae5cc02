//! The sentences on a file that need no run of it, and on what to do next.

pub mod compile;
pub mod loss;
pub mod next;
pub mod place;
