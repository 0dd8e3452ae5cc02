//! Makes one class of several inputs, and gives each student an id.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::archive::{self, Content, Entry};
use super::canvas;
use super::layout::{Layout, stem};
use super::merge::merge;
use super::{InputError, Owner, Submission, identity};
use crate::base::text::{inert, quoted};
use crate::marking::FileName;
use crate::marking::class::table::key;
use crate::marking::class::worksheet::{Directory, Worksheet};
use crate::marking::class::{Question, names};

#[derive(Default)]
pub struct Class {
    pub submissions: Vec<Submission>,
    pub notes: Vec<InputNote>,
}

/// What a teacher should know of how the files were shared out.
pub enum InputNote {
    Ignored(String),
    EarlierResults(String),
    SeveralStudents(String),
    /// The worksheet does not give the sender the number in a file's name. `holder` is the student who has it.
    WrongNumber {
        sender: String,
        number: String,
        holder: Option<String>,
    },
    /// What could not be read among the programs to compare with.
    NotCompared(Vec<String>),
    SharedId {
        id: String,
        ids: Vec<String>,
    },
}

impl Class {
    /// Reads each C file, folder or zip. `skipped` is left out if it lies inside.
    pub fn read(
        paths: &[&Path],
        skipped: &[&Path],
        worksheet: Option<&Worksheet>,
        pattern: FileName,
    ) -> Result<Self, InputError> {
        let directory = worksheet.map(|sheet| Directory::new(sheet, pattern));
        let may_be_canvas = may_be_from_canvas(paths, pattern);
        let mut class = Self::default();
        for &path in paths {
            let at_fault = |cause: String| InputError::new(path, cause);
            let layout = class.lay_out(path, skipped, may_be_canvas, pattern).map_err(at_fault)?;
            let mut later = class.submissions_in(layout, path, pattern).map_err(at_fault)?;
            if let Some(directory) = &directory {
                for submission in &mut later {
                    if let Some(note) = identity::check_against_worksheet(submission, directory) {
                        class.notes.push(note);
                    }
                }
            }
            merge(&mut class.submissions, later);
        }
        class.give_ids();
        identity::question_shared_numbers(&mut class.submissions);
        identity::question_shared_names(&mut class.submissions);
        Ok(class)
    }

    /// Reads all that lies at `path` as one student's.
    pub fn of_one(path: &Path, pattern: FileName) -> Result<Self, InputError> {
        let entries = if path.is_dir() {
            archive::read_folder(path, &[])
        } else {
            archive::read_file(path).map(|file| vec![file])
        };
        let entries = entries.map_err(|cause| InputError::new(path, cause))?;
        let submission = Submission::new(Owner::File(archive::name_of(path)), entries, path, pattern);
        let mut class = Self { submissions: vec![submission], notes: Vec::new() };
        class.give_ids();
        Ok(class)
    }

    fn lay_out(
        &mut self,
        path: &Path,
        skipped: &[&Path],
        may_be_canvas: bool,
        pattern: FileName,
    ) -> Result<Layout, String> {
        if path.is_dir() {
            let mut entries = archive::read_folder(path, skipped)?;
            self.leave_out_results(&mut entries);
            return Ok(Layout::of_folder(archive::name_of(path), entries, pattern));
        }
        let mut file = archive::read_file(path)?;
        if let Content::Zip(entries) = &mut file.content {
            self.leave_out_results(entries);
        }
        Ok(Layout::of_file(file, may_be_canvas, pattern))
    }

    fn submissions_in(&mut self, layout: Layout, input: &Path, pattern: FileName) -> Result<Vec<Submission>, String> {
        if let Some(misfit) = layout.misfit {
            return Err(format!(
                "its files are named as in Canvas's download, but {} is not. Move that file to another folder, and \
                 give that folder as a second PATH",
                quoted(misfit)
            ));
        }
        if layout.students.is_empty() {
            return Err("it holds no submission".into());
        }
        self.notes.extend(layout.ignored.into_iter().map(InputNote::Ignored));
        self.notes.extend(layout.shared.into_iter().map(InputNote::SeveralStudents));
        let mut submissions = Vec::new();
        for (at, (owner, entries)) in layout.students.into_iter().enumerate() {
            let mut submission = Submission::new(owner, entries, input, pattern);
            submission.may_be_forged = layout.may_be_forged.contains(&at);
            if let Some(name) = layout.other_names.get(&submission.owner) {
                submission.questions.push(Question::OtherFileName(inert(name)));
            }
            submissions.push(submission);
        }
        Ok(submissions)
    }

    /// Drops what `grade` wrote, and with it a folder that holds no C file besides.
    fn leave_out_results(&mut self, entries: &mut Vec<Entry>) {
        let folders: HashSet<_> = entries.iter().filter_map(results_folder_shown_by).collect();
        // This gives the length of the path of the outermost results folder around an entry.
        let depth_of = |entry: &Entry| (0..=entry.path.len()).find(|&depth| folders.contains(&entry.path[..depth]));
        entries.retain(|entry| match depth_of(entry) {
            Some(depth) => !entry.path.get(depth).is_some_and(|name| names::is_ours(name)),
            None => true,
        });

        let mut in_use = HashSet::new();
        for entry in entries.iter().filter(|entry| entry.is(&["c", "zip"])) {
            if let Some(depth) = depth_of(entry) {
                in_use.insert(entry.path[..depth].to_vec());
            }
        }
        entries.retain(|entry| match depth_of(entry) {
            // At depth 0 the results lie in the input's own folder, which is never dropped.
            None | Some(0) => true,
            Some(depth) => in_use.contains(&entry.path[..depth]),
        });

        let mut dropped: Vec<_> = folders.difference(&in_use).map(|folder| folder.join("/")).collect();
        dropped.sort();
        self.notes.extend(dropped.into_iter().filter(|folder| !folder.is_empty()).map(InputNote::EarlierResults));
    }

    /// An id that several want goes only to one whose number it surely is, so that a decision cannot reach another. The
    /// others are called by their labels.
    fn give_ids(&mut self) {
        let mut claims = BTreeMap::<_, Vec<_>>::new();
        for (index, submission) in self.submissions.iter().enumerate() {
            claims.entry(key(&preferred_id(submission))).or_default().push(index);
        }
        let mut taken: HashSet<_> = claims.keys().cloned().collect();
        for (id, claimants) in claims {
            let mut rightful = claimants.clone();
            if claimants.len() > 1 {
                rightful.retain(|&index| self.submissions[index].proven_numbers.contains(&id));
            }
            for &index in &claimants {
                let submission = &mut self.submissions[index];
                submission.id = if rightful == [index] {
                    preferred_id(submission)
                } else {
                    take_label(&submission.owner, &mut taken)
                };
            }
            if claimants.len() > 1 {
                let ids = claimants.iter().map(|&index| self.submissions[index].id.clone()).collect();
                self.notes.push(InputNote::SharedId { id, ids });
            }
        }
    }
}

/// The results folder that this entry gives away, by being its `marks.json` or lying in its `.ttt`. Within Moodle's
/// download such a file is a student's.
fn results_folder_shown_by(entry: &Entry) -> Option<Vec<String>> {
    let depth = entry.path.iter().position(|part| [names::JSON, names::STATE].contains(&part.as_str()))?;
    if entry.path.iter().any(|part| Owner::of_moodle(part).is_some()) {
        return None;
    }
    Some(entry.path[..depth].to_vec())
}

/// Takes the first of `label`, `label-2`, `label-3` and so on that is free.
fn take_label(owner: &Owner, taken: &mut HashSet<String>) -> String {
    let label = inert(owner.label());
    let mut id = label.clone();
    let mut number = 1;
    while !taken.insert(key(&id)) {
        number += 1;
        id = format!("{label}-{number}");
    }
    id
}

fn preferred_id(submission: &Submission) -> String {
    inert(match (&submission.number, &submission.owner) {
        (Some(number), _) => number.clone(),
        (None, Owner::File(file)) if !stem(file).is_empty() => stem(file).to_owned(),
        (None, owner) => owner.label(),
    })
}

/// Files that are given one by one, as by `*.c`, must fit Canvas's download together.
fn may_be_from_canvas(paths: &[&Path], pattern: FileName) -> bool {
    let names: Vec<_> = paths.iter().map(|path| archive::name_of(path)).collect();
    let names: Vec<_> = names.iter().map(String::as_str).filter(|name| canvas::has_its_form(name, pattern)).collect();
    canvas::may_fit(&names, pattern)
}
