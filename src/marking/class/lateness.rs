//! What the inputs show of when a submission was handed in.

use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub enum Lateness {
    OnTime,
    Late {
        /// Moodle's words, such as "2 days 3 hours late", as inert text.
        words: String,
        by: Duration,
    },
    Unknown(Unknown),
}

/// Why we cannot tell how late a submission is.
#[derive(Clone, Debug, PartialEq)]
pub enum Unknown {
    /// It came from Moodle, but no worksheet with statuses has a row for it.
    NoStatus,
    /// This is its status, as inert text.
    UnreadStatus(String),
    /// The members of its group have different deadlines.
    MembersDiffer,
    /// Canvas says that it is late, but not by how much.
    LateInCanvas,
    /// The files are from no download. If the student's status in Moodle is late, these are the words for that.
    ByHand(Option<String>),
}

impl Lateness {
    /// If the download or the worksheet calls the student late, these are its words.
    pub fn words(&self) -> Option<&str> {
        match self {
            Self::Late { words, .. } | Self::Unknown(Unknown::ByHand(Some(words))) => Some(words),
            Self::Unknown(Unknown::LateInCanvas) => Some("late"),
            Self::OnTime | Self::Unknown(_) => None,
        }
    }

    pub fn late_by(&self) -> Option<Duration> {
        match self {
            Self::OnTime => Some(Duration::ZERO),
            Self::Late { by, .. } => Some(*by),
            Self::Unknown(_) => None,
        }
    }
}
