//! The page on which a teacher decides on one student, and what its form means.

use askama::Template;

use super::pages::Message;
use super::{Explanation, Paths};
use crate::app::report::html::{self, render};
use crate::app::report::{csv_cell, loss};
use crate::marking::class::decisions::{Cells, Decision};
use crate::marking::class::{Marked, Marks};
use crate::marking::{Points, Rule};

/// What the teacher has entered.
#[derive(Default)]
pub struct Form {
    /// `accept`, or the column of the decisions to fill.
    pub action: String,
    pub mark: String,
    pub change: String,
    pub waive: Vec<Rule>,
    pub reason: String,
}

impl Form {
    /// The cells for the decisions, none of which a spreadsheet would run; or what is wrong with the form.
    pub fn row(&self, marked: &Marked, marks: &Marks) -> Result<Cells, String> {
        let typed = self.chosen_cells(marked)?;
        let decision = Decision::parse(&typed, marks.scheme.full_mark).map_err(|error| error.to_string())?;
        if decision.reason.is_empty() {
            return Err("give a reason".into());
        }
        Ok(Cells {
            id: csv_cell(&marked.submission.id),
            mark: decision.mark.map(|mark| mark.as_f64().to_string()).unwrap_or_default(),
            change: decision.change.map(|change| change.to_string()).unwrap_or_default(),
            waive: typed.waive,
            reason: csv_cell(&decision.reason),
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
            "waive" => cells.waive = self.waive.iter().map(|rule| rule.key()).collect::<Vec<_>>().join(" "),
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
    /// How many students are left for review.
    left: usize,
    /// The pages of the previous and the next student for review.
    neighbours: Option<(&'a str, &'a str)>,
}

impl Page<'_> {
    fn accept(&self) -> String {
        self.student.marked.mark.map_or("Accept".into(), |mark| format!("Accept {mark}"))
    }

    /// Deductions belong to the computed mark, so a mark that was set has none.
    fn waivable(&self) -> Vec<(Rule, Points)> {
        let marked = self.student.marked;
        let is_computed = marked.mark.is_some() && marked.decisions.iter().all(|decision| decision.mark.is_none());
        marked.deducted().filter(|(rule, _)| is_computed && !marked.waives(*rule)).collect()
    }
}

pub fn page(marks: &Marks, paths: &[Paths], at: usize, form: &Form, messages: &[Message]) -> String {
    let mut student = Explanation::of(&marks.students[at], marks);
    // The page gives the reasons for the review at its top, so the report below leaves them out.
    student.feedback.review.clear();
    let others: Vec<_> = marks.for_review_after(at).map(|other| &*paths[other].feedback).collect();
    render(&Page {
        student: &student,
        path: &paths[at].feedback,
        view: html::view(&student.feedback),
        form,
        messages,
        left: others.len() + usize::from(student.marked.needs_review()),
        neighbours: others.last().copied().zip(others.first().copied()),
    })
}

/// What a decision has led to.
pub fn saved(marks: &Marks, at: usize) -> Message {
    let marked = &marks.students[at];
    let mark = marked.mark.map_or("no mark".into(), |mark| format!("{mark} of {}", marks.scheme.full_mark));
    Message::Done(format!("Saved: {} has {mark}", marked.submission.id))
}
