//! The page on which a teacher decides on one student, and what its form means.

use askama::Template;

use super::decided::{self, Past};
use super::pages::{Message, Served};
use super::{Explanation, Paths, lateness, notes, pairs};
use crate::app::report::csv_cell;
use crate::app::report::html::{self, render};
use crate::marking::Points;
use crate::marking::class::decisions::{self, Cells, Decision, Scale, YES};
use crate::marking::class::{Deduction, Marked, Marks, Results};

/// What the teacher has entered.
#[derive(Default)]
pub struct Form {
    /// `accept`, or the column of the decisions to fill.
    pub action: String,
    pub mark: String,
    pub change: String,
    pub waive: Vec<Deduction>,
    pub reason: String,
    pub note: String,
}

impl Form {
    /// The cells for the decisions, none of which a spreadsheet would run; or what is wrong with the form.
    pub fn row(&self, marked: &Marked, marks: &Marks) -> Result<Cells, String> {
        let typed = self.chosen_cells(marked)?;
        let decision = Decision::parse(&typed, &Scale::of(&marks.scheme)).map_err(|error| error.to_string())?;
        if decision.reason.is_empty() {
            return Err("give a reason".into());
        }
        // Earlier changes would be added to a mark that is set, and the teacher means that very mark.
        let replaces_earlier = decision.mark.is_some() && marked.decisions.iter().any(|old| old.change.is_some());
        Ok(Cells {
            id: csv_cell(&marked.submission.id),
            mark: decision.mark.map(|mark| mark.as_f64().to_string()).unwrap_or_default(),
            change: decision.change.map(|change| change.to_string()).unwrap_or_default(),
            waive: typed.waive,
            reason: csv_cell(&decision.reason),
            note: csv_cell(&decisions::one_line(&self.note)),
            replaces_earlier: if replaces_earlier { YES.into() } else { String::new() },
            withdrawn: String::new(),
        })
    }

    /// The reason, and the one field that the action chooses. Whatever was typed into the others is left out.
    fn chosen_cells(&self, marked: &Marked) -> Result<Cells, &'static str> {
        if self.action != "mark" && marked.mark.is_none() {
            return Err("there is no mark to start from, so set one");
        }
        let mut cells = Cells { reason: self.reason.clone(), ..Cells::default() };
        match self.action.as_str() {
            "mark" if self.mark.trim().is_empty() => return Err("type the mark"),
            "mark" => cells.mark = self.mark.trim().to_owned(),
            "change" if self.change.trim().is_empty() => {
                return Err("type the points to add, or to take away with a minus sign");
            }
            "change" => cells.change = self.change.trim().to_owned(),
            "waive" if self.waive.is_empty() => return Err("tick the deductions to waive"),
            "waive" => cells.waive = self.waive.iter().map(|deduction| deduction.key()).collect::<Vec<_>>().join(" "),
            "accept" => {}
            _ => return Err("choose a decision"),
        }
        Ok(cells)
    }
}

#[derive(Template)]
#[template(config = "src/app/report/templates/askama.toml", path = "review.html")]
struct Page<'a> {
    student: &'a Explanation<'a>,
    path: &'a str,
    view: String,
    form: &'a Form,
    messages: &'a [Message],
    /// What stands between the decisions and the student, as clauses.
    warnings: Vec<String>,
    late: Option<String>,
    alike: Vec<Alike<'a>>,
    is_in_group: bool,
    history: Vec<Past<'a>>,
    /// How many students are left for review.
    left: usize,
    /// The pages of the previous and the next student for review.
    neighbours: Option<(&'a str, &'a str)>,
    /// The id and the page of the student who was last decided on, if that is another.
    last: Option<(&'a str, &'a str)>,
}

/// A program that the student's is like.
struct Alike<'a> {
    /// The classmate's id, or the path of a program from outside the class.
    other: &'a str,
    share: f64,
    /// Only the most alike have a page.
    page: Option<String>,
}

impl Page<'_> {
    fn accept(&self) -> String {
        self.student.marked.mark.map_or("Accept".into(), |mark| format!("Accept {mark}"))
    }

    fn waivable(&self) -> Vec<(Deduction, Points)> {
        let marked = self.student.marked;
        if marked.mark.is_none() || marked.is_set() { Vec::new() } else { marked.charged().collect() }
    }

    /// Whether this is the row that the key for withdrawing leads to.
    fn is_latest(&self, past: &Past) -> bool {
        self.history.iter().rfind(|other| !other.entry.is_withdrawn).is_some_and(|latest| latest.entry == past.entry)
    }
}

/// How often the student's decisions were added to or withdrawn. A form is good only while this stays the same.
pub fn revision(marked: &Marked) -> usize {
    marked.entries.len() + marked.entries.iter().filter(|entry| entry.is_withdrawn).count()
}

pub fn page(results: &Results, paths: &[Paths], at: usize, form: &Form, served: &Served) -> String {
    let marks = &results.marks;
    let marked = &marks.students[at];
    let mut student = Explanation::of(marked, marks);
    student.feedback.is_handed_in = true;
    // The page gives the reasons for the review at its top, so the report below leaves them out.
    student.feedback.review.clear();
    let others: Vec<_> = marks.for_review_after(at).map(|other| &*paths[other].feedback).collect();
    let last = served.last.filter(|&last| last != at);
    render(&Page {
        student: &student,
        path: &paths[at].feedback,
        view: html::view(&student.feedback),
        form,
        messages: &served.messages,
        warnings: notes::on_student(results, at),
        late: lateness::outcome(marked, &marks.scheme),
        alike: alike(marks, at),
        is_in_group: marks.similar.is_in_group(at),
        history: decided::history(marked, &marks.scheme),
        left: others.len() + usize::from(marked.needs_review()),
        neighbours: others.last().copied().zip(others.first().copied()),
        last: last.map(|last| (&*marks.students[last].submission.id, &*paths[last].feedback)),
    })
}

fn alike(marks: &Marks, at: usize) -> Vec<Alike<'_>> {
    let mut alike = Vec::new();
    let mut pages = pairs::within(marks).map(|(path, _)| path);
    for pair in &marks.similar.pairs {
        let page = pages.next();
        let other = match pair.students {
            [student, other] | [other, student] if student == at => other,
            _ => continue,
        };
        alike.push(Alike { other: &marks.students[other].submission.id, share: pair.share, page });
    }
    let mut pages = pairs::outside(marks).map(|(path, _)| path);
    for found in &marks.borrowed.matches {
        let page = pages.next();
        if found.student == at {
            alike.push(Alike { other: &marks.borrowed.programs[found.program].name, share: found.share, page });
        }
    }
    alike
}

/// The student's mark, as a clause.
pub fn standing(marks: &Marks, at: usize) -> String {
    let marked = &marks.students[at];
    let mark = marked.mark.map_or("no mark".into(), |mark| format!("{mark} of {}", marks.scheme.full_mark));
    format!("{} has {mark}", marked.submission.id)
}
