//! Puts marks into the worksheet, and leaves what a teacher wrote there.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::changes::{Changes, Content};
use super::sheet::{Student, Worksheet, number, text};
use super::{Roster, comment};
use crate::class::digest::Digest;
use crate::coursework::Points;
use crate::text::inert;

/// Those of the grades that we write.
const DECIMALS: usize = 2;

/// What the next run must know of a filled worksheet, by participant.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Written {
    /// The grade that we last wrote.
    ours: BTreeMap<u64, f64>,
    /// The teacher's grade in the worksheet that we were last given.
    given: BTreeMap<u64, String>,
    /// The row in that worksheet, if its grade was ours. That is still ours after we have written another.
    #[serde(default)]
    returned: BTreeMap<u64, Digest>,
    /// What the teacher has typed into a filled worksheet. It outlasts runs that fill none, or none with that row.
    #[serde(default)]
    edits: BTreeMap<u64, Edit>,
    /// The rows that we left empty and have not filled since. A grade there is the teacher's, even one we once wrote.
    #[serde(default)]
    left_empty: BTreeSet<u64>,
    #[serde(default)]
    changes: Changes,
}

#[derive(Clone, Serialize, Deserialize)]
struct Edit {
    grade: Option<String>,
    comment: Vec<u8>,
}

#[derive(Default)]
pub struct Filled {
    pub bytes: Vec<u8>,
    /// A worksheet of only the rows that have changed since an earlier run, and the names in those rows.
    pub changes: Option<Vec<u8>>,
    pub changed: Vec<String>,
    /// The names in the rows with a grade of 0 that Moodle may not have yet.
    pub zeros: Vec<String>,
    pub kept: Vec<Kept>,
    /// The submissions whose grade changed beside a comment that is all the teacher's.
    pub old_comments: Vec<usize>,
}

/// A grade that is the teacher's, and not the submission's mark.
pub struct Kept {
    pub submission: usize,
    pub name: String,
    pub grade: String,
    /// The grade on the rubric's scale.
    pub as_mark: Option<Points>,
}

/// What is to go into a submission's rows.
#[derive(Clone, Copy)]
struct Entry<'a> {
    submission: usize,
    /// The mark and its reasons.
    mark: Option<&'a (Points, String)>,
    full_mark: Points,
}

/// The two cells of a row that we fill.
struct Cells {
    grade: Vec<u8>,
    comment: Vec<u8>,
    /// Whether the grade is there, and is not ours.
    is_teachers: bool,
}

impl Written {
    /// Takes note of what is the teacher's in the last run's worksheet.
    pub fn read_edits(&mut self, filled: &Worksheet) {
        filled.students.iter().for_each(|student| _ = self.edits.remove(&student.participant));
        for student in &filled.students {
            let mut cells = filled.cells(student, self, DECIMALS);
            self.changes.start_from(student.participant, cells.content());
            cells.is_teachers |= self.left_empty.contains(&student.participant) && cells.has_grade();
            if cells.is_teachers || cells.has_teachers_words() {
                let edit = Edit { grade: cells.is_teachers.then(|| text(&cells.grade)), comment: cells.comment };
                self.edits.entry(student.participant).or_insert(edit);
            }
        }
    }

    /// Takes note of the cells that we are given, and says whether they hold a new grade of the teacher's.
    fn read_given(&mut self, student: &Student, cells: &mut Cells) -> bool {
        let (participant, grade, row) = (student.participant, text(&cells.grade), Digest::of(&student.row.cells));
        cells.is_teachers &= self.returned.get(&participant) != Some(&row);
        if !cells.is_teachers {
            self.returned.insert(participant, row);
            return false;
        }
        self.returned.remove(&participant);
        self.given.insert(participant, grade.clone()) != Some(grade)
    }
}

impl Worksheet {
    /// `marks` has the mark and the reasons of each submission that is to get a grade.
    pub fn fill(
        &self,
        roster: &Roster,
        marks: &[Option<(Points, String)>],
        full_mark: Points,
        written: &mut Written,
    ) -> Filled {
        let decimals = self.decimals(written);
        let (mut filled, mut rows, mut changed_rows) = (Filled::default(), Vec::new(), Vec::new());
        for (student, &owner) in self.students.iter().zip(&roster.owners) {
            let mut cells = self.cells(student, written, decimals);
            let (given, was_zero) = (cells.content(), number(&cells.grade) == Some(0.0));
            if written.read_given(student, &mut cells) {
                written.edits.remove(&student.participant);
            }
            if let Some(edit) = written.edits.get(&student.participant) {
                cells.take(edit, self.is_utf8);
            }
            if let Some(submission) = owner {
                let entry = Entry { submission, mark: marks[submission].as_ref(), full_mark };
                self.enter(entry, student, &mut cells, written, &mut filled);
            }

            if !cells.has_grade() {
                written.left_empty.insert(student.participant);
            } else if !cells.is_teachers {
                written.left_empty.remove(&student.participant);
            }
            if number(&cells.grade) == Some(0.0) && (owner.is_some() || !was_zero) {
                filled.zeros.push(self.name_of(student));
            }
            let has_changed = written.changes.record(student.participant, given, cells.content()) && cells.has_grade();
            let mut row = student.row.cells.clone();
            row[self.columns.grade] = cells.grade;
            if let Some(column) = self.columns.comment {
                row[column] = cells.comment;
            }
            if has_changed {
                filled.changed.push(self.name_of(student));
                changed_rows.push(row.clone());
            }
            rows.push(row);
        }
        filled.bytes = self.write(rows);
        if !changed_rows.is_empty() {
            filled.changes = Some(self.write(changed_rows));
        }
        filled
    }

    /// Puts a mark into a row's cells, unless they hold another grade of the teacher's.
    fn enter(&self, entry: Entry, student: &Student, cells: &mut Cells, written: &mut Written, filled: &mut Filled) {
        let (Entry { submission, mark, .. }, full_mark) = (entry, entry.full_mark.as_f64());
        let grade = mark.map(|(mark, _)| student.grade(mark.as_f64() / full_mark));
        if cells.is_teachers && number(&cells.grade) != grade {
            let as_mark = number(&cells.grade).map(|grade| Points::from_f64(grade / student.maximum * full_mark));
            let grade = inert(text(&cells.grade));
            filled.kept.push(Kept { submission, name: self.name_of(student), grade, as_mark });
            return;
        }
        let has_changed = written.ours.get(&student.participant).zip(grade).is_some_and(|(&old, new)| old != new);
        if !cells.is_teachers {
            let point = if student.has_decimal_comma { "," } else { "." };
            cells.grade =
                grade.map(|grade| format!("{grade:.DECIMALS$}").replace('.', point)).unwrap_or_default().into();
            written.ours.extend(grade.map(|grade| (student.participant, grade)));
        }
        let comment = mark.map(|(mark, reasons)| comment::write(mark.as_f64(), full_mark, reasons));
        let is_renewed = cells.set_comment(&comment.unwrap_or_default());
        if has_changed && !is_renewed {
            filled.old_comments.push(submission);
        }
    }

    /// Moodle rounds to the decimals of the maximum. Excel drops zeros there, but leaves our grades their decimals.
    fn decimals(&self, written: &Written) -> usize {
        let of_row = |student: &Student| {
            let is_ours = !self.cells(student, written, DECIMALS).is_teachers;
            decimals(&student.text(self.columns.maximum))
                .max(decimals(&student.text(is_ours.then_some(self.columns.grade))))
        };
        self.students.iter().map(of_row).max().unwrap_or(0)
    }

    /// A grade is ours if our comment beside it gives it, or else if we last wrote it, to at `least` so many decimals.
    fn cells(&self, student: &Student, written: &Written, least: usize) -> Cells {
        let grade = student.row.cell(self.columns.grade).to_vec();
        let comment = self.columns.comment.map(|column| student.row.cell(column).to_vec()).unwrap_or_default();
        let stated = comment::find(&text(&comment)).map(|ours| student.grade(ours.share));
        let ours = stated.or(written.ours.get(&student.participant).copied());
        let scale = 10f64.powi(least.max(decimals(&text(&grade))).min(5) as i32);
        let [found, ours] = [number(&grade), ours].map(|grade| grade.map(|grade| (grade * scale + 1e-6).round()));
        Cells { is_teachers: !text(&grade).is_empty() && (ours.is_none() || found != ours), grade, comment }
    }
}

fn decimals(number: &str) -> usize {
    number.rsplit_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len())
}

impl Student {
    fn grade(&self, share: f64) -> f64 {
        (share * self.maximum * 100.0).round() / 100.0
    }
}

impl Cells {
    fn has_grade(&self) -> bool {
        !text(&self.grade).is_empty()
    }

    fn content(&self) -> Content {
        Content::of(&self.grade, &self.comment)
    }

    fn has_teachers_words(&self) -> bool {
        let comment = text(&self.comment);
        comment::find(&comment).map_or(0, |ours| ours.place.len()) < comment.len()
    }

    fn take(&mut self, edit: &Edit, as_utf8: bool) {
        if edit.grade.is_some() || !self.has_teachers_words() {
            // Excel may have saved the filled worksheet in another encoding than the given one has.
            self.comment = if as_utf8 { text(&edit.comment).into() } else { edit.comment.clone() };
        }
        if let Some(grade) = &edit.grade {
            (self.grade, self.is_teachers) = (grade.clone().into(), true);
        }
    }

    /// Words that the teacher put around ours stay. A comment that is all theirs stays too, and gives false.
    fn set_comment(&mut self, new: &str) -> bool {
        let mut comment = text(&self.comment);
        let Some(place) = comment::find(&comment).map(|ours| ours.place).or(comment.is_empty().then_some(0..0)) else {
            return false;
        };
        comment.replace_range(place, new);
        self.comment = comment.into_bytes();
        true
    }
}
