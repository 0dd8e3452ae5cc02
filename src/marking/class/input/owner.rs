//! Whose a file is, by the names that Moodle and Canvas give their downloads.

/// The students of one folder are listed in the order that this derives.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Owner {
    /// In a group assignment these are the group's, and the default group has no number.
    Moodle {
        name: String,
        number: Option<u64>,
    },
    Canvas {
        name: String,
        user: String,
        is_late: bool,
    },
    Folder(String),
    File(String),
}

/// What a name in a download stands for.
#[derive(Clone)]
pub enum Sent {
    /// A file, under the name that the student gave it.
    File(String),
    /// The folder of the student's files.
    Folder,
    /// Something that was not sent as a file, such as online text.
    Other,
}

impl Owner {
    /// Reads `NAME_ID_assignsubmission_file`, which may go on with `_`, or with `_` and a file's name.
    pub fn of_moodle(text: &str) -> Option<(Self, Sent)> {
        let (owner, plugin) = text.split_once("_assignsubmission_")?;
        let numbered = owner.rsplit_once('_').and_then(|(name, number)| Some((name, Some(number.parse().ok()?))));
        let (name, number) = numbered.unwrap_or((owner, None));
        let sent = match plugin.strip_prefix("file_") {
            Some("") => Sent::Folder,
            Some(file) => Sent::File(file.to_owned()),
            None if plugin == "file" => Sent::Folder,
            None => Sent::Other,
        };
        Some((Self::Moodle { name: name.to_owned(), number }, sent))
    }

    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Moodle { name, .. } | Self::Canvas { name, .. } | Self::Folder(name) => Some(name),
            Self::File(_) => None,
        }
    }

    /// The number by which Moodle or Canvas knows the student.
    pub fn account(&self) -> Option<String> {
        match self {
            Self::Moodle { number, .. } => number.map(|number| format!("Moodle {number}")),
            Self::Canvas { user, .. } => Some(format!("Canvas {user}")),
            Self::Folder(_) | Self::File(_) => None,
        }
    }

    /// What the download calls the student.
    pub fn label(&self) -> String {
        match self {
            Self::Moodle { name, number: Some(number) } => format!("{name}_{number}"),
            Self::Canvas { name, user, .. } => format!("{name}_{user}"),
            Self::Moodle { name, number: None } | Self::Folder(name) | Self::File(name) => name.clone(),
        }
    }
}
