//! Puts marks into the worksheet, and leaves what a teacher wrote there.
//!
//! There are two worksheets. The *given* one is Moodle's download, and the *filled* one is our copy of it in the
//! results folder. The teacher may type into either, and a later download holds the grades that we wrote before. So
//! the hard part is to tell whose a grade is: ours is renewed, and the teacher's is kept.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::changes::{Changes, Content};
use super::sheet::{Student, Worksheet, number, text};
use super::{Roster, comment};
use crate::base::text::inert;
use crate::marking::Points;
use crate::marking::class::digest::Digest;

/// The grades that we write have so many decimals.
const DECIMALS: usize = 2;

/// What the next run must know of a filled worksheet, by participant.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Written {
    /// The grade that we last wrote.
    ours: BTreeMap<u64, f64>,
    /// The teacher's grade in the worksheet that we were last given.
    given: BTreeMap<u64, String>,
    /// A digest of the row that we were last given, if its grade was one that we wrote. Suppose that it gave back our
    /// 80 and we then wrote 90: when the same download is given again, this shows that the 80 is still ours.
    #[serde(default, rename = "returned")]
    given_rows_with_our_grade: BTreeMap<u64, Digest>,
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
    /// There is none if the teacher changed only the comment.
    grade: Option<String>,
    comment: Vec<u8>,
}

#[derive(Default)]
pub struct Filled {
    pub bytes: Vec<u8>,
    /// A worksheet of only the rows that have changed since an earlier run.
    pub changes: Option<Vec<u8>>,
    /// The names in those rows.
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

/// A mark that awaits no review, and so may go to Moodle.
pub struct FinalMark {
    pub mark: Points,
    /// The reasons are HTML.
    pub reasons: String,
}

/// One pass over the rows of the given worksheet.
struct Filling<'a> {
    sheet: &'a Worksheet,
    marks: &'a [Option<FinalMark>],
    full_mark: f64,
    /// So many decimals of a grade have survived Moodle's rounding.
    decimals: usize,
    written: &'a mut Written,
    filled: Filled,
    rows: Vec<Vec<Vec<u8>>>,
    changed_rows: Vec<Vec<Vec<u8>>>,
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
        // A participant may have two rows, so all old edits go before any is read. The first edited row counts.
        for student in &filled.students {
            self.edits.remove(&student.participant);
        }
        for student in &filled.students {
            let mut cells = filled.cells(student, self, DECIMALS);
            self.changes.start_from(student.participant, cells.content());
            if self.left_empty.contains(&student.participant) && cells.has_grade() {
                cells.is_teachers = true;
            }
            if cells.is_teachers || cells.has_teachers_words() {
                let grade = if cells.is_teachers { Some(text(&cells.grade)) } else { None };
                self.edits.entry(student.participant).or_insert(Edit { grade, comment: cells.comment });
            }
        }
    }

    /// Takes note of a row of the given worksheet, and corrects `cells` if an earlier run knew their grade as ours.
    fn read_given(&mut self, student: &Student, cells: &mut Cells) {
        let participant = student.participant;
        let row = Digest::of(&student.row.cells);
        if self.given_rows_with_our_grade.get(&participant) == Some(&row) {
            cells.is_teachers = false;
        }
        if !cells.is_teachers {
            self.given_rows_with_our_grade.insert(participant, row);
            return;
        }
        self.given_rows_with_our_grade.remove(&participant);
        let grade = text(&cells.grade);
        let grade_before = self.given.insert(participant, grade.clone());
        // A grade that is new in the given worksheet overrules what the teacher once typed into a filled one.
        if grade_before != Some(grade) {
            self.edits.remove(&participant);
        }
    }
}

impl Worksheet {
    /// `marks` has an item for each submission, which is `None` for one that is to get no grade.
    pub fn fill(
        &self,
        roster: &Roster,
        marks: &[Option<FinalMark>],
        full_mark: Points,
        written: &mut Written,
    ) -> Filled {
        let mut filling = Filling {
            sheet: self,
            marks,
            full_mark: full_mark.as_f64(),
            decimals: self.surviving_decimals(written),
            written,
            filled: Filled::default(),
            rows: Vec::new(),
            changed_rows: Vec::new(),
        };
        for (student, &owner) in self.students.iter().zip(&roster.owners) {
            filling.add_row(student, owner);
        }
        let Filling { mut filled, rows, changed_rows, .. } = filling;
        filled.bytes = self.write(rows);
        if !changed_rows.is_empty() {
            filled.changes = Some(self.write(changed_rows));
        }
        filled
    }

    /// How many decimals Moodle kept. It writes the maximum grade with that many, but Excel may turn 100.00 into 100,
    /// so the grades of ours that have come back are looked at too.
    fn surviving_decimals(&self, written: &Written) -> usize {
        let mut most = 0;
        for student in &self.students {
            most = most.max(decimals(&student.text(self.columns.maximum)));
            if !self.cells(student, written, DECIMALS).is_teachers {
                most = most.max(decimals(&student.text(self.columns.grade)));
            }
        }
        most
    }

    /// Reads a row's cells. Its grade is ours if our comment beside it gives that grade, or, with no such comment, if
    /// we last wrote it.
    fn cells(&self, student: &Student, written: &Written, least_decimals: usize) -> Cells {
        let grade = student.row.cell(self.columns.grade).to_vec();
        let comment = self.columns.comment.map(|column| student.row.cell(column).to_vec()).unwrap_or_default();
        let our_grade = match comment::find(&text(&comment)) {
            Some(ours) => Some(student.grade(ours.share)),
            None => written.ours.get(&student.participant).copied(),
        };
        let grade_text = text(&grade);
        let is_ours = match (number(&grade), our_grade) {
            (Some(found), Some(ours)) => round_alike(found, ours, least_decimals.max(decimals(&grade_text))),
            _ => false,
        };
        Cells { is_teachers: !grade_text.is_empty() && !is_ours, grade, comment }
    }
}

impl Filling<'_> {
    /// `owner` is the submission whose mark the row gets.
    fn add_row(&mut self, student: &Student, owner: Option<usize>) {
        let participant = student.participant;
        let mut cells = self.sheet.cells(student, self.written, self.decimals);
        let given = cells.content();
        let was_zero = cells.is_zero();

        self.written.read_given(student, &mut cells);
        if let Some(edit) = self.written.edits.get(&participant) {
            cells.apply(edit, self.sheet.is_utf8);
        }
        if let Some(submission) = owner {
            self.enter_mark(submission, student, &mut cells);
        }

        if !cells.has_grade() {
            self.written.left_empty.insert(participant);
        } else if !cells.is_teachers {
            self.written.left_empty.remove(&participant);
        }
        // A 0 that came in the download, in a row with no submission, is in Moodle already.
        if cells.is_zero() && (owner.is_some() || !was_zero) {
            self.filled.zeros.push(self.sheet.name_of(student));
        }
        let has_changed = self.written.changes.record(participant, given, cells.content()) && cells.has_grade();

        let mut row = student.row.cells.clone();
        row[self.sheet.columns.grade] = cells.grade;
        if let Some(column) = self.sheet.columns.comment {
            row[column] = cells.comment;
        }
        if has_changed {
            self.filled.changed.push(self.sheet.name_of(student));
            self.changed_rows.push(row.clone());
        }
        self.rows.push(row);
    }

    /// Puts a submission's mark into a row's cells, unless they hold another grade of the teacher's. If there is no
    /// final mark, whatever we wrote there before is taken out.
    fn enter_mark(&mut self, submission: usize, student: &Student, cells: &mut Cells) {
        let full_mark = self.full_mark;
        let final_mark = self.marks[submission].as_ref();
        let grade = final_mark.map(|FinalMark { mark, .. }| student.grade(mark.as_f64() / full_mark));
        let comment = match final_mark {
            Some(FinalMark { mark, reasons }) => comment::write(mark.as_f64(), full_mark, reasons),
            None => String::new(),
        };
        if cells.is_teachers && number(&cells.grade) != grade {
            cells.drop_outdated_comment(&comment);
            self.filled.kept.push(Kept {
                submission,
                name: self.sheet.name_of(student),
                grade: inert(text(&cells.grade)),
                as_mark: number(&cells.grade).map(|grade| Points::from_f64(grade / student.maximum * full_mark)),
            });
            return;
        }

        let has_changed = match (self.written.ours.get(&student.participant), grade) {
            (Some(&before), Some(now)) => before != now,
            _ => false,
        };
        if !cells.is_teachers {
            cells.grade.clear();
            if let Some(grade) = grade {
                cells.grade = student.spell(grade).into_bytes();
                self.written.ours.insert(student.participant, grade);
            }
        }
        let is_renewed = cells.set_comment(&comment);
        if has_changed && !is_renewed {
            self.filled.old_comments.push(submission);
        }
    }
}

/// Whether two grades are the same once rounded. To one decimal, our 87.25 is the 87.3 that Moodle gives back.
fn round_alike(left: f64, right: f64, decimals: usize) -> bool {
    let scale = 10f64.powi(decimals.min(5) as i32);
    // A half may be stored as a little less, and must still round up.
    let rounded = |grade: f64| (grade * scale + 1e-6).round();
    rounded(left) == rounded(right)
}

fn decimals(number: &str) -> usize {
    number.rsplit_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len())
}

impl Student {
    /// The grade for this share of the full mark, on the row's own scale.
    fn grade(&self, share: f64) -> f64 {
        (share * self.maximum * 100.0).round() / 100.0
    }

    fn spell(&self, grade: f64) -> String {
        let spelt = format!("{grade:.DECIMALS$}");
        if self.has_decimal_comma { spelt.replace('.', ",") } else { spelt }
    }
}

impl Cells {
    fn has_grade(&self) -> bool {
        !text(&self.grade).is_empty()
    }

    fn is_zero(&self) -> bool {
        number(&self.grade) == Some(0.0)
    }

    fn content(&self) -> Content {
        Content::of(&self.grade, &self.comment)
    }

    fn has_teachers_words(&self) -> bool {
        let comment = text(&self.comment);
        comment::find(&comment).map_or(0, |ours| ours.place.len()) < comment.len()
    }

    /// Puts back what the teacher typed into a filled worksheet.
    fn apply(&mut self, edit: &Edit, as_utf8: bool) {
        if edit.grade.is_some() || !self.has_teachers_words() {
            // Excel may have saved the filled worksheet in another encoding than the given one has.
            self.comment = if as_utf8 { text(&edit.comment).into() } else { edit.comment.clone() };
        }
        if let Some(grade) = &edit.grade {
            self.grade = grade.clone().into();
            self.is_teachers = true;
        }
    }

    /// Takes out our part of the comment unless it is still true, since it may give a reason that was withdrawn.
    fn drop_outdated_comment(&mut self, current: &str) {
        let comment = text(&self.comment);
        if comment::find(&comment).is_some_and(|ours| comment::gist(&comment[ours.place]) != comment::gist(current)) {
            self.set_comment("");
        }
    }

    /// Replaces our part of the comment, and says whether it could. Words that the teacher put around ours stay, and
    /// so does a comment that is all the teacher's.
    fn set_comment(&mut self, new: &str) -> bool {
        let mut comment = text(&self.comment);
        let place = match comment::find(&comment) {
            Some(ours) => ours.place,
            None if comment.is_empty() => 0..0,
            None => return false,
        };
        comment.replace_range(place, new);
        self.comment = comment.into_bytes();
        true
    }
}
