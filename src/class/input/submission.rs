//! One student's files.

use std::path::Path;

use super::Owner;
use super::archive::{Content, Entry};
use crate::assess::{TextFile, Unread, Work};
use crate::class::Question;
use crate::class::digest::Digest;
use crate::coursework::{FileName, Points};
use crate::text::{inert, inert_path};

/// Archives that may well hold a program, but that we cannot open.
pub(super) const CLOSED: &[&str] = &["zip", "rar", "7z", "gz", "tgz", "tar"];

pub struct Submission {
    /// Inert, and unique in the class in any letter case.
    pub id: String,
    pub owner: Owner,
    /// The student's number, if a file's or the folder's name holds one.
    pub number: Option<String>,
    /// The numbers that are surely the sender's, by the worksheet or because they are all that names the sender.
    pub(super) proven_numbers: Vec<String>,
    /// A number in a file's name that the worksheet gives to another student.
    pub disowned_number: Option<String>,
    /// The `PATH` that it came in, as inert text.
    pub input: String,
    /// Whether these very files were downloaded from Moodle.
    pub is_from_moodle: bool,
    pub work: Work,
    /// The student's work in earlier inputs, the oldest first.
    pub replaced: Vec<Replaced>,
    pub questions: Vec<Question>,
}

pub struct Replaced {
    pub input: String,
    pub work: Work,
    /// The mark that was computed for it, once the class is marked.
    pub mark: Option<Points>,
}

impl Submission {
    pub(super) fn new(owner: Owner, mut entries: Vec<Entry>, input: &Path, pattern: FileName) -> Self {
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
        Self {
            id: String::new(),
            number,
            proven_numbers: pattern.number(&owner.label()).into_iter().collect(),
            disowned_number: None,
            input: inert_path(input),
            is_from_moodle: matches!(owner, Owner::Moodle { .. }),
            owner,
            work: Work { sent, files: collected.and(files) },
            replaced: Vec::new(),
            questions: Vec::new(),
        }
    }

    /// The student's name, as inert text.
    pub fn name(&self) -> Option<String> {
        self.owner.name().map(inert)
    }

    /// Moodle's number for the student, or the group, in this assignment.
    pub fn participant(&self) -> Option<u64> {
        if let Owner::Moodle { number, .. } = self.owner { number } else { None }
    }

    pub fn digest(&self) -> Digest {
        Digest::of_work(&self.work)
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
