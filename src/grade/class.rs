//! Works out whose each file is, in every layout that teachers download.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use super::archive::{self, Content, Entry, has_any_extension};
use crate::files::has_extension;
use crate::text::quoted;

/// A file with one of these endings that lies loose in the class's folder is somebody's submission.
const SUBMITTED: &[&str] = &["c", "cpp", "cc", "zip", "rar", "7z", "gz", "tgz", "tar", "doc", "docx", "rtf", "pdf"];

/// Archives that may well hold a program, but that we cannot open.
const CLOSED: &[&str] = &["zip", "rar", "7z", "gz", "tgz", "tar"];

pub struct Class {
    pub submissions: Vec<Submission>,
    /// Loose files that are nobody's.
    pub ignored: Vec<String>,
}

pub struct Submission {
    /// Unique in the class: the student's `zy` number where that is known and not shared, or else the label of their files.
    pub id: String,
    pub name: Option<String>,
    pub participant: Option<u64>,
    /// The paths of the files as the student sent them.
    pub sent: Vec<String>,
    /// The text files among them and in their zips, or why they cannot be read.
    pub files: Result<Vec<TextFile>, String>,
}

pub struct TextFile {
    pub folder: Vec<String>,
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    Moodle { name: String, participant: u64 },
    Folder(String),
    File(String),
}

impl Class {
    /// Reads a C file, a folder or a zip. `out` is left out, should it lie inside.
    pub fn read(path: &Path, out: &Path) -> Result<Self, String> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_zip = path.is_file() && has_extension(path, "zip");
        let mut entries = if is_zip { archive::read_zip(path)? } else { archive::read_folder(path, out)? };
        unwrap_folders(&mut entries);
        let is_project = entries.iter().any(|entry| {
            entry.path.len() == 1 && has_any_extension(entry.name(), &["cbp"]) && moodle_owner(entry).is_none()
        });
        let (groups, ignored) = match () {
            () if is_zip && (is_project || is_student_id(stem(&name))) => {
                let zip = Entry { path: vec![name.clone()], content: Content::Zip(entries) };
                ([(Owner::File(name), vec![zip])].into(), Vec::new())
            }
            () if is_project || path.is_file() && !is_zip && moodle_owner(&entries[0]).is_none() => {
                ([(Owner::File(name), entries)].into(), Vec::new())
            }
            () => group(entries),
        };
        let mut submissions: Vec<_> = groups.into_iter().map(|(owner, entries)| submission(owner, entries)).collect();
        make_ids_unique(&mut submissions);
        Ok(Self { submissions: submissions.into_iter().map(|(submission, _)| submission).collect(), ignored })
    }
}

pub fn is_student_id(text: &str) -> bool {
    text.strip_prefix("zy").is_some_and(|digits| digits.len() == 5 && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// A name up to its first dot.
fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// Steps into a folder that only wraps the class, as zipping a folder makes one.
fn unwrap_folders(entries: &mut [Entry]) {
    while let Some(top) = entries.first().map(|entry| entry.path[0].clone())
        && entries.iter().all(|entry| entry.path.len() > 1 && entry.path[0] == top && moodle_owner(entry).is_none())
    {
        let direct: Vec<_> = entries.iter().filter(|entry| entry.path.len() == 2).map(Entry::name).collect();
        let students: HashSet<_> = direct.iter().map(|name| stem(name)).filter(|stem| is_student_id(stem)).collect();
        let folders: HashSet<_> =
            entries.iter().filter(|entry| entry.path.len() > 2).map(|entry| &entry.path[1]).collect();
        let holds_source =
            direct.iter().any(|name| has_any_extension(name, SUBMITTED) || has_any_extension(name, &["cbp"]));
        if students.len() < 2 && (holds_source || folders.len() < 2) {
            return;
        }
        entries.iter_mut().for_each(|entry| _ = entry.path.remove(0));
    }
}

/// The owner in `NAME_ID_assignsubmission_file/FILE`, with `_` before the slash, or with `_` in its place; and the path below.
fn moodle_owner(entry: &Entry) -> Option<(Owner, Vec<String>)> {
    entry.path.iter().enumerate().find_map(|(depth, part)| {
        let (owner, rest) = part.split_once("_assignsubmission_")?;
        let (name, participant) = owner.rsplit_once('_')?;
        let owner = Owner::Moodle { name: name.to_owned(), participant: participant.parse().ok()? };
        // What other plugins hold, such as online text, is not a file that the student sent.
        let Some(flat) = rest.strip_prefix("file") else { return Some((owner, Vec::new())) };
        let flat = flat.strip_prefix('_').filter(|name| !name.is_empty()).map(str::to_owned);
        Some((owner, flat.into_iter().chain(entry.path[depth + 1..].iter().cloned()).collect()))
    })
}

fn group(entries: Vec<Entry>) -> (BTreeMap<Owner, Vec<Entry>>, Vec<String>) {
    let (mut groups, mut ignored) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    let is_submitted = |name: &str| has_any_extension(name, SUBMITTED) || name.to_lowercase().ends_with(".c.txt");
    let loose = entries.iter().filter(|entry| entry.path.len() == 1 && is_submitted(entry.name()));
    let by_stem: HashMap<_, _> =
        loose.rev().map(|entry| (stem(entry.name()).to_owned(), entry.name().to_owned())).collect();
    for mut entry in entries {
        let name = entry.name().to_owned();
        let owner = match moodle_owner(&entry) {
            Some((owner, path)) => {
                entry.path = path;
                owner
            }
            None if entry.path.len() > 1 => Owner::Folder(entry.path.remove(0)),
            None if is_submitted(&name) => Owner::File(name),
            // An exe or an object file beside the source of the same name.
            None if by_stem.contains_key(stem(&name)) => Owner::File(by_stem[stem(&name)].clone()),
            None if is_student_id(stem(&name)) || matches!(entry.content, Content::Refused(_)) => Owner::File(name),
            None => {
                ignored.push(name);
                continue;
            }
        };
        let is_sent = !entry.path.is_empty() && !archive::is_litter(entry.name());
        groups.entry(owner).or_default().extend(is_sent.then_some(entry));
    }
    (groups, ignored)
}

/// The submission, and the label that is its id if its own is shared.
fn submission(owner: Owner, entries: Vec<Entry>) -> (Submission, String) {
    let (label, name, participant) = match owner {
        Owner::Moodle { name, participant } => (format!("{name}_{participant}"), Some(name), Some(participant)),
        Owner::Folder(folder) => (folder.clone(), Some(folder), None),
        Owner::File(file) => (file, None, None),
    };
    let sent: Vec<_> = entries.iter().map(|entry| entry.path.join("/")).collect();
    let (mut files, mut closed) = (Vec::new(), None);
    let collected = collect(entries, &[], &mut files, &mut closed);
    let names = sent.iter().map(String::as_str).chain(files.iter().map(|file| &*file.name));
    let number = [label.as_str()]
        .into_iter()
        .chain(names)
        .map(|name| stem(name).to_lowercase())
        .find(|stem| is_student_id(stem));
    let id = number
        .unwrap_or_else(|| if name.is_none() && !stem(&label).is_empty() { stem(&label) } else { &label }.to_owned());
    let has_source = files.iter().any(|file| has_any_extension(&file.name, &["c"]));
    let files = collected.and(closed.filter(|_| !has_source).map_or(Ok(files), Err));
    (Submission { id, name, participant, sent, files }, label)
}

/// Gathers text files. `closed` gets the reason for an archive that stays shut, which matters only if there is no other source.
fn collect(
    entries: Vec<Entry>,
    within: &[String],
    files: &mut Vec<TextFile>,
    closed: &mut Option<String>,
) -> Result<(), String> {
    for entry in entries {
        let (name, mut path) = (entry.name().to_owned(), [within, &entry.path].concat());
        match entry.content {
            Content::Text(bytes) => {
                path.pop();
                files.push(TextFile { folder: path, name, bytes });
            }
            Content::Zip(inner) => collect(inner, &path, files, closed)?,
            Content::Refused(reason) => return Err(reason),
            Content::Other if has_any_extension(&name, CLOSED) => {
                *closed = Some(format!("{} cannot be opened here; unpack it and mark it again", quoted(name)))
            }
            Content::Other => {}
        }
    }
    Ok(())
}

fn make_ids_unique(submissions: &mut [(Submission, String)]) {
    let mut uses = HashMap::<_, usize>::new();
    submissions.iter().for_each(|(submission, _)| *uses.entry(submission.id.clone()).or_default() += 1);
    let mut taken = HashSet::new();
    for (submission, label) in submissions {
        let base = if uses[&submission.id] > 1 { label.clone() } else { submission.id.clone() };
        let mut candidates = [base.clone()].into_iter().chain((2..).map(|number| format!("{base}-{number}")));
        submission.id = candidates.find(|id| taken.insert(id.clone())).expect("numbers do not run out");
    }
}
