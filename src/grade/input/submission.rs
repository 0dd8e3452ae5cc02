//! One student's files.

use serde::{Deserialize, Serialize};

use super::archive::{Content, Entry};
use super::{FileName, Owner};
use crate::grade::digest::Digest;
use crate::text::inert;

/// Archives that may well hold a program, but that we cannot open.
const CLOSED: &[&str] = &["zip", "rar", "7z", "gz", "tgz", "tar"];

pub struct Submission {
    /// Inert, and unique in the class in any letter case.
    pub id: String,
    pub owner: Owner,
    /// The student's number, if a file's or the folder's name holds one.
    pub number: Option<String>,
    /// The paths of the files as the student sent them.
    pub sent: Vec<String>,
    /// The text files among them and in their zips.
    pub files: Result<Vec<TextFile>, Unread>,
}

pub struct TextFile {
    pub folder: Vec<String>,
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Why a submission has no files to mark.
#[derive(Clone, Serialize, Deserialize)]
pub enum Unread {
    NoFile,
    Refused { name: String, cause: String },
    ClosedArchive { name: String },
}

impl Submission {
    pub(super) fn new(owner: Owner, mut entries: Vec<Entry>, pattern: FileName) -> Self {
        entries.retain(|entry| !matches!(entry.content, Content::Folder));
        let sent: Vec<_> = entries.iter().map(|entry| entry.path.join("/")).collect();
        let (mut files, mut closed) = (Vec::new(), None);
        let collected = collect(entries, &[], &mut files, &mut closed);
        let mut names: Vec<_> = sent.iter().chain(files.iter().map(|file| &file.name)).collect();
        names.sort_by_key(|name| !pattern.matches(name));
        let number = [&owner.label()].into_iter().chain(names).find_map(|name| pattern.number(name));
        let files = match closed {
            _ if sent.is_empty() => Err(Unread::NoFile),
            Some(name) if !files.iter().any(|file| file.is(&["c"])) => Err(Unread::ClosedArchive { name }),
            _ => Ok(files),
        };
        Self { id: String::new(), owner, number, sent, files: collected.and(files) }
    }

    /// The student's name, as inert text.
    pub fn name(&self) -> Option<String> {
        self.owner.name().map(inert)
    }

    /// Moodle's number for the student, or the group, in this assignment.
    pub fn participant(&self) -> Option<u64> {
        if let Owner::Moodle { number, .. } = self.owner { number } else { None }
    }

    /// It changes with all that bears on the mark.
    pub fn digest(&self) -> Digest {
        let files = self.files.as_ref().map(|files| {
            files.iter().map(|file| (&file.folder, &file.name, Digest::of_bytes(&file.bytes))).collect::<Vec<_>>()
        });
        Digest::of(&(&self.sent, files))
    }
}

impl TextFile {
    pub fn is(&self, extensions: &[&str]) -> bool {
        super::archive::has_any_extension(&self.name, extensions)
    }
}

/// Gathers text files. `closed` gets an archive that stays shut, which matters only if there is no other source.
fn collect(
    entries: Vec<Entry>,
    within: &[String],
    files: &mut Vec<TextFile>,
    closed: &mut Option<String>,
) -> Result<(), Unread> {
    for entry in entries {
        let (name, mut path) = (entry.name().to_owned(), [within, &entry.path].concat());
        match entry.content {
            Content::Text(bytes) => {
                path.pop();
                files.push(TextFile { folder: path, name, bytes });
            }
            Content::Zip(inner) => collect(inner, &path, files, closed)?,
            Content::Refused(cause) => return Err(Unread::Refused { name, cause }),
            Content::Other if entry.is(CLOSED) => *closed = Some(name),
            Content::Other | Content::Folder => {}
        }
    }
    Ok(())
}
