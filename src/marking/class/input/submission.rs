//! One student's files.

use std::path::Path;

use super::Owner;
use super::archive::{Content, Entry};
use crate::base::text::{inert, inert_path};
use crate::marking::assess::{TextFile, Unread, Work};
use crate::marking::class::Question;
use crate::marking::class::digest::Digest;
use crate::marking::class::lateness::{Lateness, Unknown};
use crate::marking::{FileName, Points};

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
    /// Whether the worksheet has just one student or group by the name on the folder or file.
    pub(super) is_named_in_worksheet: bool,
    /// Whether it is one of several students' in a zip that a student may have made, with any names in it.
    pub(super) may_be_forged: bool,
    /// A number in a file's name that the worksheet gives to another student.
    pub disowned_number: Option<String>,
    /// The `PATH` that it came in, as inert text.
    pub input: String,
    /// Whether these very files were downloaded from Moodle.
    pub is_from_moodle: bool,
    pub lateness: Lateness,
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
        let mut found = Found::default();
        let refusal = found.collect(entries, &[]).err();

        // The number is taken from the owner's label, or else from a file with the right name, or else from any file.
        let mut names: Vec<_> = sent.iter().chain(found.files.iter().map(|file| &file.name)).collect();
        names.sort_by_key(|name| !pattern.matches(name));
        let number = pattern.number(&owner.label()).or_else(|| names.iter().find_map(|name| pattern.number(name)));

        let files = if let Some(refusal) = refusal {
            Err(refusal)
        } else if sent.is_empty() {
            Err(Unread::NoFile)
        } else if let Some(name) = found.closed_archive
            && !found.files.iter().any(|file| file.is(&["c"]))
        {
            Err(Unread::ClosedArchive { name })
        } else {
            Ok(found.files)
        };
        Self {
            id: String::new(),
            number,
            proven_numbers: pattern.number(&owner.label()).into_iter().collect(),
            is_named_in_worksheet: false,
            may_be_forged: false,
            disowned_number: None,
            input: inert_path(input),
            is_from_moodle: matches!(owner, Owner::Moodle { .. }),
            lateness: lateness_by_name(&owner),
            owner,
            work: Work { sent, files },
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

/// What the name in a download shows. For Moodle's, the worksheet says more.
fn lateness_by_name(owner: &Owner) -> Lateness {
    match owner {
        Owner::Moodle { .. } => Lateness::Unknown(Unknown::NoStatus),
        Owner::Canvas { is_late: true, .. } => Lateness::Unknown(Unknown::LateInCanvas),
        Owner::Canvas { is_late: false, .. } => Lateness::OnTime,
        Owner::Folder(_) | Owner::File(_) => Lateness::Unknown(Unknown::ByHand(None)),
    }
}

/// What a student's files and zips hold.
#[derive(Default)]
struct Found {
    files: Vec<TextFile>,
    /// An archive that stays shut matters only if there is no other source.
    closed_archive: Option<String>,
}

impl Found {
    /// Stops at the first file that was refused. `within` is the path of the zip that the entries lie in.
    fn collect(&mut self, entries: Vec<Entry>, within: &[String]) -> Result<(), Unread> {
        for entry in entries {
            let name = entry.name().to_owned();
            let mut path = [within, &entry.path].concat();
            match entry.content {
                Content::Text(bytes) => {
                    path.pop();
                    self.files.push(TextFile { folder: path, name, bytes });
                }
                Content::Zip(inner) => self.collect(inner, &path)?,
                Content::Refused(cause) => return Err(Unread::Refused { name, cause }),
                Content::Other if entry.is(CLOSED) => self.closed_archive = Some(name),
                Content::Other | Content::Folder => {}
            }
        }
        Ok(())
    }
}
