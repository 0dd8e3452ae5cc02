//! The one path from cases and a program to outcomes.

pub use crate::check::Failure as Finding;

/// A remark that does not change the result.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Note;

/// Why a program's play cannot be read with confidence.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Review {
    /// The run that could not be followed, with the answers where they were typed, as inert lines.
    pub transcript: String,
}
