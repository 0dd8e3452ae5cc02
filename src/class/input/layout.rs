//! Shares the files of one input among students, in every layout that teachers download or make.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Owner;
use super::archive::{Content, Entry, is_litter};
use super::canvas::{self, Fit};
use super::owner::Sent;
use crate::coursework::FileName;
use crate::files::has_any_extension;
use crate::text::to_utf8;

/// A file with one of these endings that lies loose in the class's folder is somebody's submission.
const SUBMITTED: &[&str] = &["c", "cpp", "cc", "zip", "rar", "7z", "gz", "tgz", "tar", "doc", "docx", "rtf", "pdf"];

/// Deeper than this, a folder is one student's.
const MOST_LEVELS: usize = 8;

#[derive(Default)]
pub struct Layout {
    pub students: Vec<(Owner, Vec<Entry>)>,
    /// Files and folders that are nobody's.
    pub ignored: Vec<String>,
    /// Folders and zips beside other submissions that were taken for several students'.
    pub shared: Vec<String>,
    /// The files that Canvas's names leave in doubt, each with the other name that its student may have given it.
    pub other_names: HashMap<Owner, String>,
    /// A file that does not fit, among files that are otherwise Canvas's download.
    pub misfit: Option<String>,
}

/// What lies around a folder or zip, which bears on whether it is one student's.
#[derive(Clone, Copy)]
struct Around {
    is_alone: bool,
    has_loose_files: bool,
    may_be_canvas: bool,
}

impl Layout {
    /// Lays out a C file or a zip. Whether its name may be Canvas's depends on the other files that were given.
    pub fn of_file(file: Entry, may_be_canvas: bool, pattern: FileName) -> Self {
        let (name, mut layout) = (file.name().to_owned(), Self::default());
        let is_from_canvas = may_be_canvas && canvas::has_its_form(&name, pattern) && !file.is(&["zip"]);
        match file.content {
            _ if is_from_canvas || Owner::of_moodle(&name).is_some() => {
                layout.add(vec![file], pattern, 0);
            }
            Content::Zip(entries) if !is_one_students(&name, &entries, pattern) => layout.add(entries, pattern, 0),
            _ => layout.students.push((Owner::File(name), vec![file])),
        }
        layout
    }

    /// Lays out the folder `name`.
    pub fn of_folder(name: String, mut entries: Vec<Entry>, pattern: FileName) -> Self {
        let mut layout = Self::default();
        if Owner::of_moodle(&name).is_some() {
            entries.push(Entry { path: Vec::new(), content: Content::Folder });
            entries.iter_mut().for_each(|entry| entry.path.insert(0, name.clone()));
        } else if is_one_students(&name, &entries, pattern) {
            layout.students.push((Owner::File(name), std::mem::take(&mut entries)));
        }
        layout.add(entries, pattern, 0);
        layout
    }

    /// Adds what lies in a folder that holds several students.
    fn add(&mut self, entries: Vec<Entry>, pattern: FileName, level: usize) {
        let mut owners = BTreeMap::<Owner, Vec<Entry>>::new();
        let loose = entries.iter().filter(|entry| entry.path.len() == 1 && is_submitted(entry));
        let by_stem: HashMap<_, _> =
            loose.rev().map(|entry| (Stem::of(entry.name(), pattern), entry.name().to_owned())).collect();
        let from_canvas = self.read_canvas_names(&entries, pattern);
        let submitted: Vec<_> = entries.iter().filter(|entry| is_submitted(entry)).map(Entry::name).collect();
        let may_be_canvas = !from_canvas.is_empty() || !matches!(canvas::fit(&submitted, pattern), Fit::No);
        for mut entry in entries {
            let is_folder = entry.path.len() > 1 || matches!(entry.content, Content::Folder);
            let top = entry.path.remove(0);
            let canvas = || from_canvas.get(&top).map(|reading| (reading.owner.clone(), reading.sent.clone()));
            let (owner, part) = match Owner::of_moodle(&top).or_else(canvas) {
                Some(found) => found,
                None if is_folder && !top.starts_with('.') => (Owner::Folder(top.clone()), Sent::Folder),
                None if !is_folder && let Some(file) = loose_owner(&top, &entry.content, &by_stem, pattern) => {
                    (Owner::File(file), Sent::File(top.clone()))
                }
                None => {
                    self.ignored.push(top);
                    continue;
                }
            };
            let files = owners.entry(owner).or_default();
            match part {
                Sent::File(name) => entry.path.insert(0, name),
                Sent::Folder if !is_folder => entry.path.push(top),
                Sent::Folder => {}
                Sent::Other => continue,
            }
            files.extend((!entry.path.is_empty() && !is_litter(entry.name())).then_some(entry));
        }
        self.ignored.dedup();

        let is_alone = owners.len() == 1;
        let has_loose_files = is_alone || owners.keys().any(|owner| matches!(owner, Owner::File(_)));
        let around_folder = Around { is_alone, has_loose_files, may_be_canvas };
        let around_zip = Around { is_alone: false, has_loose_files: false, may_be_canvas: true };
        for (owner, mut entries) in owners {
            let is_shared =
                |name, inner: &[Entry], around| level < MOST_LEVELS && holds_students(name, inner, around, pattern);
            let inner = match (&owner, &mut entries[..]) {
                (Owner::Folder(name), inner) if is_shared(name, inner, around_folder) => entries,
                (Owner::File(name), [Entry { content: Content::Zip(inner), .. }])
                    if is_shared(name, inner, around_zip) =>
                {
                    std::mem::take(inner)
                }
                _ => {
                    self.students.push((owner, entries));
                    continue;
                }
            };
            self.shared.extend((!is_alone).then(|| owner.label()));
            self.add(inner, pattern, level + 1);
        }
    }

    /// What the name of each loose file stands for, if all of them together are Canvas's download.
    fn read_canvas_names(&mut self, entries: &[Entry], pattern: FileName) -> HashMap<String, canvas::Reading> {
        let is_loose = |entry: &&Entry| entry.path.len() == 1 && !matches!(entry.content, Content::Folder);
        let names = entries.iter().filter(is_loose).map(Entry::name);
        let names: Vec<_> = names.filter(|name| Owner::of_moodle(name).is_none()).collect();
        match canvas::fit(&names, pattern) {
            Fit::Whole(readings) => {
                for reading in readings.values() {
                    if let Some(name) = &reading.other_name {
                        self.other_names.insert(reading.owner.clone(), name.clone());
                    }
                }
                return readings;
            }
            Fit::AllBut(misfit) => self.misfit = Some(misfit),
            Fit::No => {}
        }
        HashMap::new()
    }
}

/// What the names of one student's loose files have in common.
#[derive(PartialEq, Eq, Hash)]
struct Stem {
    text: String,
    number: Option<String>,
}

impl Stem {
    fn of(name: &str, pattern: FileName) -> Self {
        Self { text: stem(name).to_owned(), number: pattern.number(name) }
    }
}

/// A name up to its first dot.
pub fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

fn is_submitted(entry: &Entry) -> bool {
    !matches!(entry.content, Content::Folder) && has_submitted_ending(entry.name())
}

fn has_submitted_ending(name: &str) -> bool {
    has_any_extension(name, SUBMITTED) || name.to_lowercase().ends_with(".c.txt")
}

/// The loose file that stands for the student who sent `name`. An exe goes with the source of the same name.
fn loose_owner(name: &str, content: &Content, by_stem: &HashMap<Stem, String>, pattern: FileName) -> Option<String> {
    match by_stem.get(&Stem::of(name, pattern)) {
        Some(source) if !has_submitted_ending(name) => Some(source.clone()),
        Some(_) => Some(name.to_owned()),
        None => (pattern.number(name).is_some() || matches!(content, Content::Refused(_))).then(|| name.to_owned()),
    }
}

/// The students' numbers in the paths of submitted files, also within zips.
fn numbers(entries: &[Entry], pattern: FileName) -> HashSet<String> {
    let of_entry = |entry: &Entry| match (entry.path.iter().find_map(|part| pattern.number(part)), &entry.content) {
        (None, Content::Zip(inner)) => numbers(inner, pattern),
        (number, _) => number.into_iter().collect(),
    };
    entries.iter().filter(|entry| is_submitted(entry)).flat_map(of_entry).collect()
}

/// Whether a folder or zip is a Code::Blocks project, or is named after a student.
fn is_one_students(name: &str, entries: &[Entry], pattern: FileName) -> bool {
    let is_project = |entry: &Entry| entry.path.len() == 1 && entry.is(&["cbp"]) && !is_from_download(entry, pattern);
    (pattern.number(name).is_some() || entries.iter().any(is_project)) && numbers(entries, pattern).len() < 2
}

fn is_from_download(entry: &Entry, pattern: FileName) -> bool {
    entry.path.iter().any(|part| Owner::of_moodle(part).is_some()) || canvas::has_its_form(entry.name(), pattern)
}

/// Whether a folder or zip holds the work of several students. Where each file is a student, so is each program.
fn holds_students(name: &str, entries: &[Entry], around: Around, pattern: FileName) -> bool {
    let submitted: Vec<_> = entries.iter().filter(|entry| is_submitted(entry)).collect();
    if entries.iter().flat_map(|entry| &entry.path).any(|part| Owner::of_moodle(part).is_some()) {
        return true;
    }
    if pattern.number(name).is_some() || is_one_students(name, entries, pattern) {
        return false;
    }
    let names: Vec<_> = submitted.iter().map(|entry| entry.name()).collect();
    if around.may_be_canvas && !matches!(canvas::fit(&names, pattern), Fit::No) {
        return true;
    }
    let tops = |wanted: fn(&Entry) -> bool| {
        entries.iter().filter(|entry| wanted(entry)).map(|entry| &entry.path[0]).collect::<HashSet<_>>().len()
    };
    let only_wraps = around.is_alone
        && submitted.iter().all(|entry| entry.path.len() > 1)
        && tops(|entry| entry.path.len() > 1 || matches!(entry.content, Content::Folder)) > 1;
    numbers(entries, pattern).len() > 1 || only_wraps || around.has_loose_files && tops(mentions_main) > 1
}

fn mentions_main(entry: &Entry) -> bool {
    let Content::Text(bytes) = &entry.content else { return false };
    let text = to_utf8(bytes.clone());
    entry.is(&["c"])
        && memchr::memmem::find_iter(&text, "main").any(|at| {
            text[at + 4..].trim_ascii_start().starts_with(b"(") && text[..at].last().is_none_or(u8::is_ascii_whitespace)
        })
}
