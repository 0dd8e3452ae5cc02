//! The teacher's pages, and each student's.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use askama::Template;

use super::explanation::cell;
use super::pairs::{self, MOST_PAIRS};
use super::{Explanation, Paths, decided, lateness, notes, shared};
use crate::app::report::html::{self, render};
use crate::base::text::count;
use crate::marking::Points;
use crate::marking::class::{Marks, Results};

const COMMONEST: usize = 10;

/// What a served page says of the last action, as a sentence without its full stop.
pub enum Message {
    Done(String),
    Problem(String),
}

/// What a page has only while it is served.
pub struct Served {
    pub messages: Vec<Message>,
    /// The student whom the teacher last decided on.
    pub last: Option<usize>,
}

pub fn feedback(student: &Explanation) -> String {
    html::feedback(student.name.as_deref().unwrap_or(student.id), &student.feedback)
}

#[derive(Template)]
#[template(config = "src/app/report/templates/askama.toml", path = "class.html")]
struct Index<'a> {
    marks: &'a Marks,
    is_served: bool,
    messages: &'a [Message],
    last: Option<usize>,
    rows: Vec<Row<'a>>,
    warnings: Vec<String>,
    notes: Vec<String>,
    absent: &'a [String],
    bars: Vec<Bar>,
    faults: Vec<(&'a str, usize)>,
    slips: Vec<(&'a str, usize)>,
}

/// One tenth of the scale, in the histogram of marks.
struct Bar {
    lowest_mark: Points,
    students: usize,
    /// The height is in per cent of the histogram's.
    height: usize,
}

struct Row<'a> {
    student: &'a Explanation<'a>,
    paths: &'a Paths,
    late: Option<String>,
    is_alike: bool,
}

impl Row<'_> {
    /// Each state that the student is in, as its class in the style sheet and its words.
    fn states(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let marked = self.student.marked;
        let states = [
            (marked.needs_review(), "warn", "for review"),
            (marked.assessment.fails_to_compile(), "bad", "does not compile"),
            (self.student.repaired_mark().is_some(), "good", "repairable"),
            (!marked.decisions.is_empty(), "good", "decided"),
            (!marked.submission.replaced.is_empty(), "warn", "replaced"),
            (marked.submission.lateness.words().is_some(), "soft", "late"),
            (self.is_alike, "soft", "alike"),
        ];
        states.into_iter().filter(|(applies, ..)| *applies).map(|(_, class, words)| (class, words))
    }
}

impl<'a> Index<'a> {
    fn rows_where(&self, wanted: fn(&Row) -> bool) -> Vec<&Row<'a>> {
        self.rows.iter().filter(|row| wanted(row)).collect()
    }

    fn for_review(&self) -> Vec<&Row<'a>> {
        self.rows_where(|row| row.student.marked.needs_review())
    }

    fn decided(&self) -> Vec<&Row<'a>> {
        self.rows_where(|row| !row.student.marked.entries.is_empty())
    }

    fn replaced(&self) -> Vec<&Row<'a>> {
        self.rows_where(|row| !row.student.marked.submission.replaced.is_empty())
    }

    fn late(&self) -> Vec<&Row<'a>> {
        self.rows_where(|row| row.late.is_some())
    }

    fn repairable(&self) -> Vec<&Row<'a>> {
        self.rows_where(|row| row.student.repaired_mark().is_some())
    }

    fn advised(&self) -> Vec<&Row<'a>> {
        self.rows_where(|row| !row.student.feedback.advice.is_empty())
    }

    fn has_alike(&self) -> bool {
        self.rows.iter().any(|row| row.is_alike)
    }

    fn with_mark(&self) -> usize {
        self.rows_where(|row| row.student.marked.mark.is_some()).len()
    }
}

pub fn index(results: &Results, class: &[Explanation], paths: &[Paths], served: Option<&Served>) -> String {
    let Results { marks, roster, .. } = results;
    let in_pairs = marks.similar.pairs.iter().flat_map(|pair| &pair.students);
    let borrowers = marks.borrowed.matches.iter().map(|found| &found.student);
    let alike: HashSet<_> = in_pairs.chain(marks.similar.groups.iter().flatten()).chain(borrowers).collect();
    let row = |at: usize| {
        let late = lateness::outcome(class[at].marked, &marks.scheme);
        Row { student: &class[at], paths: &paths[at], late, is_alike: alike.contains(&at) }
    };
    render(&Index {
        marks,
        is_served: served.is_some(),
        messages: served.map_or(&[], |served| &served.messages),
        last: served.and_then(|served| served.last),
        rows: (0..class.len()).map(row).collect(),
        warnings: shared::warnings(class, &marks.scheme),
        notes: notes::all(results, class),
        absent: &roster.absent,
        bars: histogram(marks),
        faults: commonest(class.iter().map(|student| student.reasons().map(|reason| &*reason.title).collect())),
        slips: commonest(class.iter().map(|student| student.hints().collect())),
    })
}

fn histogram(marks: &Marks) -> Vec<Bar> {
    let full_mark = marks.scheme.full_mark;
    let mut bands = [0; 10];
    for mark in marks.students.iter().filter_map(|marked| marked.mark) {
        let band = (1..10).filter(|&tenth| mark >= full_mark.share(tenth, 10)).count();
        bands[band] += 1;
    }
    let tallest = bands.into_iter().max().unwrap_or(0).max(1);
    let mut bars = Vec::new();
    for (tenth, students) in bands.into_iter().enumerate() {
        bars.push(Bar { lowest_mark: full_mark.share(tenth, 10), students, height: students * 80 / tallest });
    }
    bars
}

/// The words that most students have, each with the number of those students.
fn commonest<'a>(class: impl Iterator<Item = BTreeSet<&'a str>>) -> Vec<(&'a str, usize)> {
    let mut students = BTreeMap::<&str, usize>::new();
    for words in class.flatten() {
        *students.entry(words).or_default() += 1;
    }
    let mut commonest: Vec<_> = students.into_iter().collect();
    commonest.sort_by_key(|(_, students)| std::cmp::Reverse(*students));
    commonest.truncate(COMMONEST);
    commonest
}
