//! Reasons for a review that lie in the class, and not in one program.

use serde::Serialize;

use super::lateness::Unknown;

/// What only a teacher can answer. Its text is inert. It may name other students, so no student is shown it.
///
/// The history knows a question by a checksum of its JSON, so the names of the variants and fields must stay.
#[derive(Serialize)]
pub enum Question {
    /// Another submission has the same student's number, and nothing tells whether one student sent both.
    SameNumber {
        number: String,
        other: String,
        /// The name of a folder in which later work is surely the downloaded student's.
        folder: Option<String>,
    },
    /// Another folder has the same name, and nothing tells whether one student sent both.
    SameName { other: String },
    /// Another submission has the same row in the worksheet.
    SameRow { other: String },
    /// By the worksheet, the name on the file or folder is one student's, and the number is another's.
    NameOrNumber { by_name: String, by_number: String },
    /// Moodle's status for files that the student may not have handed in.
    NotSubmitted(String),
    /// Canvas's name for the file may also mean that the student called it this.
    OtherFileName(String),
    /// Lateness costs points, and this is why it is not known. An answer holds even if the cause changes.
    HowLate(#[serde(skip)] Unknown),
}
