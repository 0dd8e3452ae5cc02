//! A marked class in its folder, whose files follow the teacher's decisions with no program run again.

use std::path::PathBuf;

use super::decisions::{self, Cells, Entry};
use super::digest::Digest;
use super::error::{Cause, Error};
use super::folder::{Draft, Folder, Moved};
use super::history::History;
use super::marked::{Marked, Marks};
use super::worksheet::{Filled, FinalMark, Roster, Worksheet};
use super::{names, sheets};

pub struct Results {
    pub marks: Marks,
    pub folder: Folder,
    /// What the teacher is told of the input.
    pub remarks: Vec<String>,
    pub worksheet: Option<Worksheet>,
    pub roster: Roster,
    pub filled: Option<Filled>,
    pub decisions: PathBuf,
    /// Each student's decisions when this run last wrote the folder.
    published: Option<Vec<Vec<Entry>>>,
}

/// A function that puts a file into the results, given its name and bytes.
pub type Put<'a> = &'a mut dyn FnMut(&str, &[u8]) -> Result<(), Error>;

impl Results {
    pub fn new(
        marks: Marks,
        folder: Folder,
        decisions: Option<PathBuf>,
        worksheet: Option<Worksheet>,
        roster: Roster,
        remarks: Vec<String>,
    ) -> Result<Self, Error> {
        let offered = folder.path.join(names::DECISIONS);
        sheets::offer_decisions(&offered)?;
        let decisions = decisions.unwrap_or(offered);
        Ok(Self { marks, folder, remarks, worksheet, roster, filled: None, decisions, published: None })
    }

    /// Gives the marks the decisions that the file holds now.
    pub fn read_decisions(&mut self) -> Result<(), Error> {
        // A pipe can be read only once, and that was before the marking.
        if self.decisions.is_file() || !self.decisions.exists() {
            let class = self.marks.students.iter().map(|marked| &marked.submission);
            self.marks.decide(sheets::decisions(&self.decisions, class, &self.marks.scheme)?);
        }
        Ok(())
    }

    /// Adds a row, which must be on this student, to the decisions.
    pub fn add_decision(&mut self, student: usize, row: Cells) -> Result<(), Error> {
        sheets::edit_decisions(&self.decisions, |file| decisions::with_row(file, row))?;
        if self.read_decisions().is_ok() {
            self.folder.history.confirm(&self.marks.students[student]);
        }
        Ok(())
    }

    /// Marks the row that starts on this line of the decisions as withdrawn.
    pub fn withdraw_decision(&mut self, line: usize) -> Result<(), Error> {
        sheets::edit_decisions(&self.decisions, |file| decisions::with_row_withdrawn(file, line))?;
        // If this fails, so does the next `publish`, which says why.
        _ = self.read_decisions();
        Ok(())
    }

    /// A page that this run has written, unless it was edited or these students' decisions have changed since.
    pub fn page(&self, name: &str, students: &[usize]) -> Option<Vec<u8>> {
        let published = self.published.as_ref()?;
        let is_current = students.iter().all(|&at| published[at] == self.marks.students[at].entries);
        if !is_current {
            return None;
        }
        let page = std::fs::read(self.folder.path.join(name)).ok()?;
        let is_as_written = self.folder.history.files.get(name) == Some(&Digest::of_bytes(&page));
        if is_as_written { Some(page) } else { None }
    }

    /// Brings the folder up to the decisions. `comment` gives a mark's reasons for Moodle, and `files` all the reports.
    pub fn publish(
        &mut self,
        comment: fn(&Marked, &Marks) -> String,
        files: fn(&Self, Put) -> Result<(), Error>,
    ) -> Result<Option<Moved>, Error> {
        self.read_decisions()?;
        let decided = self.marks.students.iter().map(|marked| marked.entries.clone()).collect();
        if self.published.as_ref() == Some(&decided) {
            return Ok(None);
        }
        let mut history = self.folder.history.clone();
        for marked in &mut self.marks.students {
            marked.changed_since_decision = history.changed_since_decision(marked);
            marked.asked_since_decision = history.asked_since_decision(marked);
        }
        let mut draft = self.folder.draft(history.replace_students(&self.marks.students))?;

        let worksheet_path = self.folder.path.join(names::WORKSHEET);
        let worksheet_as_read = Digest::of_file(&worksheet_path);
        self.fill_worksheet(comment, &mut history, &mut draft)?;
        files(self, &mut |name, bytes| draft.add(name, bytes))?;
        if Digest::of_file(&worksheet_path) != worksheet_as_read {
            return Err(Cause::SavedMeanwhile.at(&worksheet_path));
        }
        let moved = self.folder.commit(draft, history)?;
        self.published = Some(decided);
        Ok(moved)
    }

    /// What the teacher typed into the last run's worksheet is recorded even if this run has none to fill.
    fn fill_worksheet(
        &mut self,
        comment: fn(&Marked, &Marks) -> String,
        history: &mut History,
        draft: &mut Draft,
    ) -> Result<(), Error> {
        if let Some(last_filled) = self.folder.worksheet()? {
            history.worksheet.read_edits(&last_filled);
        }
        let Some(sheet) = &self.worksheet else { return Ok(()) };
        let marks = &self.marks;
        let final_marks: Vec<_> = marks
            .students
            .iter()
            .map(|marked| marked.final_mark().map(|mark| FinalMark { mark, reasons: comment(marked, marks) }))
            .collect();
        let filled = sheet.fill(&self.roster, &final_marks, marks.scheme.full_mark, &mut history.worksheet);
        draft.add(names::WORKSHEET, &filled.bytes)?;
        if let Some(changes) = &filled.changes {
            draft.add(names::CHANGES, changes)?;
        }
        self.filled = Some(filled);
        Ok(())
    }
}
