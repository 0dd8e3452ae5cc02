//! Shares the files of one input among students, in every layout that teachers download or make.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Owner;
use super::archive::{Content, Entry, is_litter};
use super::canvas::{self, Fit};
use super::owner::Sent;
use crate::base::files::has_any_extension;
use crate::base::text::to_utf8;
use crate::marking::FileName;

/// A file with one of these endings that lies loose in the class's folder is somebody's submission.
const SUBMITTED: &[&str] = &["c", "cpp", "cc", "zip", "rar", "7z", "gz", "tgz", "tar", "doc", "docx", "rtf", "pdf"];

/// Deeper than this, a folder is one student's.
const MOST_LEVELS: usize = 8;

#[derive(Default)]
pub struct Layout {
    pub students: Vec<(Owner, Vec<Entry>)>,
    /// The places in `students` of those who came out of a zip that a student may have made. That is a zip within the
    /// input, or an input that is named after a student. A student can name the files in their own zip after classmates,
    /// so such work replaces nobody's.
    pub may_be_forged: HashSet<usize>,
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
    /// Whether it is the only submission in its folder.
    is_alone: bool,
    /// Whether loose files beside it are submissions, or it is alone. Then loose files in it may be submissions too.
    files_may_be_students: bool,
    may_be_canvas: bool,
}

/// A zip is judged only by what it holds.
const AROUND_ZIP: Around = Around { is_alone: false, files_may_be_students: false, may_be_canvas: true };

impl Layout {
    /// Lays out a C file or a zip. Whether its name may be Canvas's depends on the other files that were given.
    pub fn of_file(file: Entry, may_be_canvas: bool, pattern: FileName) -> Self {
        let name = file.name().to_owned();
        let mut layout = Self::default();
        let is_from_canvas = may_be_canvas && canvas::has_its_form(&name, pattern) && !file.is(&["zip"]);
        if is_from_canvas || Owner::of_moodle(&name).is_some() {
            layout.add(vec![file], pattern, 0);
            return layout;
        }
        match file.content {
            Content::Zip(entries) if !surely_belongs_to_one(&name, &entries, pattern) => {
                layout.add(entries, pattern, 0);
                if pattern.number(&name).is_some() {
                    layout.may_be_forged.extend(0..layout.students.len());
                }
            }
            _ => layout.students.push((Owner::File(name), vec![file])),
        }
        layout
    }

    /// Lays out the folder `name`.
    pub fn of_folder(name: String, mut entries: Vec<Entry>, pattern: FileName) -> Self {
        let mut layout = Self::default();
        if Owner::of_moodle(&name).is_some() {
            // This is one student's folder out of Moodle's download, so it is read as a download that holds only it.
            entries.push(Entry { path: Vec::new(), content: Content::Folder });
            for entry in &mut entries {
                entry.path.insert(0, name.clone());
            }
        } else if surely_belongs_to_one(&name, &entries, pattern) {
            layout.students.push((Owner::File(name), entries));
            return layout;
        }
        layout.add(entries, pattern, 0);
        layout
    }

    /// Adds what lies in a folder that holds several students. A folder or zip in it may hold several again, as with
    /// `class/monday/ann/` and `class/monday/bo/`, and `level` counts how deep we have gone in that way.
    fn add(&mut self, entries: Vec<Entry>, pattern: FileName, level: usize) {
        let from_canvas = self.read_canvas_names(&entries, pattern);
        let may_be_canvas = !from_canvas.is_empty() || canvas::may_fit(&submitted_names(&entries), pattern);
        let by_owner = self.share_out(entries, &from_canvas, pattern);

        let is_alone = by_owner.len() == 1;
        let files_may_be_students = is_alone || by_owner.keys().any(|owner| matches!(owner, Owner::File(_)));
        let around = Around { is_alone, files_may_be_students, may_be_canvas };
        for (owner, mut entries) in by_owner {
            if level < MOST_LEVELS
                && let Some(inner) = unpack_if_several_students(&owner, &mut entries, around, pattern)
            {
                if !is_alone {
                    self.shared.push(owner.label());
                }
                let first = self.students.len();
                self.add(inner, pattern, level + 1);
                if matches!(owner, Owner::File(_)) {
                    self.may_be_forged.extend(first..self.students.len());
                }
            } else {
                self.students.push((owner, entries));
            }
        }
    }

    /// Gives each entry to the owner whom the first part of its path names. Its path is then the one that the owner
    /// sent: `Ann_7_assignsubmission_file_/zy10001.c` becomes Ann's `zy10001.c`.
    fn share_out(
        &mut self,
        entries: Vec<Entry>,
        from_canvas: &HashMap<String, canvas::Reading>,
        pattern: FileName,
    ) -> BTreeMap<Owner, Vec<Entry>> {
        let by_stem = loose_submissions(&entries, pattern);
        let mut by_owner = BTreeMap::<Owner, Vec<Entry>>::new();
        for mut entry in entries {
            let is_folder = starts_with_folder(&entry);
            let top = entry.path.remove(0);
            let (owner, sent) = if let Some(from_moodle) = Owner::of_moodle(&top) {
                from_moodle
            } else if let Some(reading) = from_canvas.get(&top) {
                (reading.owner.clone(), reading.sent.clone())
            } else if is_folder && !top.starts_with('.') {
                (Owner::Folder(top.clone()), Sent::Folder)
            } else if !is_folder && let Some(file) = loose_owner(&top, &entry.content, &by_stem, pattern) {
                (Owner::File(file), Sent::File(top.clone()))
            } else {
                self.ignored.push(top);
                continue;
            };
            // The owner is listed even if no file follows.
            let files = by_owner.entry(owner).or_default();
            match sent {
                Sent::File(name) => entry.path.insert(0, name),
                // A plain file that bears the name of Moodle's folder keeps that name.
                Sent::Folder if !is_folder => entry.path.push(top),
                Sent::Folder => {}
                // The student did not send this as a file, as with Moodle's online text.
                Sent::Other => continue,
            }
            if !entry.path.is_empty() && !is_litter(entry.name()) {
                files.push(entry);
            }
        }
        self.ignored.dedup();
        by_owner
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

/// If the owner is really a folder or a zip of several students, takes out what it holds.
fn unpack_if_several_students(
    owner: &Owner,
    entries: &mut Vec<Entry>,
    around: Around,
    pattern: FileName,
) -> Option<Vec<Entry>> {
    let (name, inner, around) = match owner {
        Owner::Folder(name) => (name, entries, around),
        Owner::File(name) => match &mut entries[..] {
            [Entry { content: Content::Zip(inner), .. }] => (name, inner, AROUND_ZIP),
            _ => return None,
        },
        Owner::Moodle { .. } | Owner::Canvas { .. } => return None,
    };
    if holds_several_students(name, inner, around, pattern) { Some(std::mem::take(inner)) } else { None }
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

fn submitted_names(entries: &[Entry]) -> Vec<&str> {
    entries.iter().filter(|entry| is_submitted(entry)).map(Entry::name).collect()
}

/// Whether the first part of the entry's path is a folder.
fn starts_with_folder(entry: &Entry) -> bool {
    entry.path.len() > 1 || matches!(entry.content, Content::Folder)
}

/// For each stem, the name of the first loose file with it that is somebody's submission.
fn loose_submissions(entries: &[Entry], pattern: FileName) -> HashMap<Stem, String> {
    let mut by_stem = HashMap::new();
    for entry in entries {
        if entry.path.len() == 1 && is_submitted(entry) {
            by_stem.entry(Stem::of(entry.name(), pattern)).or_insert_with(|| entry.name().to_owned());
        }
    }
    by_stem
}

/// The loose file that stands for the student who sent `name`. An exe goes with the source of the same name.
fn loose_owner(name: &str, content: &Content, by_stem: &HashMap<Stem, String>, pattern: FileName) -> Option<String> {
    match by_stem.get(&Stem::of(name, pattern)) {
        Some(source) if !has_submitted_ending(name) => Some(source.clone()),
        Some(_) => Some(name.to_owned()),
        None if pattern.number(name).is_some() || matches!(content, Content::Refused(_)) => Some(name.to_owned()),
        None => None,
    }
}

/// The students' numbers in the paths of submitted files, also within zips.
fn numbers(entries: &[Entry], pattern: FileName) -> HashSet<String> {
    let mut found = HashSet::new();
    for entry in entries.iter().filter(|entry| is_submitted(entry)) {
        if let Some(number) = entry.path.iter().find_map(|part| pattern.number(part)) {
            found.insert(number);
        } else if let Content::Zip(inner) = &entry.content {
            found.extend(numbers(inner, pattern));
        }
    }
    found
}

/// Whether a folder or zip is a Code::Blocks project, or is named after a student.
fn surely_belongs_to_one(name: &str, entries: &[Entry], pattern: FileName) -> bool {
    let is_project = |entry: &Entry| entry.path.len() == 1 && entry.is(&["cbp"]) && !is_from_download(entry, pattern);
    (pattern.number(name).is_some() || entries.iter().any(is_project)) && numbers(entries, pattern).len() < 2
}

fn is_from_download(entry: &Entry, pattern: FileName) -> bool {
    entry.path.iter().any(|part| Owner::of_moodle(part).is_some()) || canvas::has_its_form(entry.name(), pattern)
}

/// Whether a folder or zip holds the work of several students.
fn holds_several_students(name: &str, entries: &[Entry], around: Around, pattern: FileName) -> bool {
    // A student chooses the names within their own folder or zip, so those cannot overrule the number on it.
    if pattern.number(name).is_some() {
        return false;
    }
    if entries.iter().flat_map(|entry| &entry.path).any(|part| Owner::of_moodle(part).is_some()) {
        return true;
    }
    if surely_belongs_to_one(name, entries, pattern) {
        return false;
    }
    if around.may_be_canvas && canvas::may_fit(&submitted_names(entries), pattern) {
        return true;
    }
    if numbers(entries, pattern).len() > 1 {
        return true;
    }
    if around.is_alone && only_wraps_folders(entries) {
        return true;
    }
    // Where students hand in single files, two files or folders with a `main` each are two students.
    around.files_may_be_students && count_tops(entries, mentions_main) > 1
}

/// Whether there are several folders, and no submitted file lies loose beside them.
fn only_wraps_folders(entries: &[Entry]) -> bool {
    let has_loose_submission = entries.iter().any(|entry| is_submitted(entry) && entry.path.len() <= 1);
    !has_loose_submission && count_tops(entries, starts_with_folder) > 1
}

/// How many of the files and folders at the top are, or hold, a wanted entry.
fn count_tops(entries: &[Entry], is_wanted: fn(&Entry) -> bool) -> usize {
    let tops: HashSet<_> = entries.iter().filter(|entry| is_wanted(entry)).map(|entry| &entry.path[0]).collect();
    tops.len()
}

fn mentions_main(entry: &Entry) -> bool {
    let Content::Text(bytes) = &entry.content else { return false };
    let text = to_utf8(bytes.clone());
    entry.is(&["c"])
        && memchr::memmem::find_iter(&text, "main").any(|at| {
            text[at + 4..].trim_ascii_start().starts_with(b"(") && text[..at].last().is_none_or(u8::is_ascii_whitespace)
        })
}
