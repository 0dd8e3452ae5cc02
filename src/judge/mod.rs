//! The one path from cases and a program to outcomes.

pub use crate::check::Failure as Finding;
