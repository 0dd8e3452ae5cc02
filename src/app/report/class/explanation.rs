//! One student of a class in words: the assessment, with the teacher's decisions.

use super::{decided, lateness, questions};
use crate::app::report::Feedback;
use crate::base::text::{inert, list};
use crate::marking::Points;
use crate::marking::class::{Deduction, Marked, Marks};
use crate::marking::description::Description;

/// All of its text is inert.
pub struct Explanation<'a> {
    pub marked: &'a Marked,
    pub id: &'a str,
    pub name: Option<String>,
    pub file: String,
    pub feedback: Feedback<'a>,
    /// Why a teacher should look at it, whether or not one has.
    pub doubts: Vec<String>,
    /// Whether the last of the feedback's losses is the one for lateness.
    has_late_loss: bool,
}

pub fn explain(marks: &Marks) -> Vec<Explanation<'_>> {
    marks.students.iter().map(|marked| Explanation::of(marked, marks)).collect()
}

impl<'a> Explanation<'a> {
    pub fn of(marked: &'a Marked, marks: &'a Marks) -> Self {
        let Marked { submission, assessment, .. } = marked;
        let scheme = &marks.scheme;
        let file = main_file(marked).map(inert);
        let name = file.clone().unwrap_or_else(|| submission.id.clone());
        let mut feedback = Feedback::new(name, assessment, Some(&submission.work), scheme, true);
        if marks.shows_repairs {
            feedback = feedback.with_changes();
        }
        feedback.mark = marked.mark;
        feedback.computed_mark = marked.computed_mark();
        feedback.decisions = decided::for_student(marked, scheme);
        feedback.change_each_item(|item| {
            item.cost.is_waived = item.cost.rule.is_some_and(|rule| marked.waives(Deduction::Rule(rule)));
        });
        let late_loss = lateness::loss(marked, scheme);
        let has_late_loss = late_loss.is_some();
        feedback.losses.extend(late_loss);
        let doubts = submission.questions.iter().map(questions::words).chain(feedback.review.clone()).collect();
        // A student who has a mark from the teacher is not told that there is none.
        if !marked.decisions.is_empty() && marked.mark.is_some() {
            feedback.review.clear();
        }
        Self {
            marked,
            id: &submission.id,
            name: submission.name(),
            file: file.unwrap_or_default(),
            feedback,
            doubts,
            has_late_loss,
        }
    }

    /// The student's name, unless the id is the same.
    pub fn other_name(&self) -> Option<&str> {
        self.name.as_deref().filter(|name| *name != self.id)
    }

    /// What the teacher has yet to look at.
    pub fn review(&self) -> Vec<String> {
        let marked = self.marked;
        let mut reasons = if marked.is_settled() { Vec::new() } else { self.doubts.clone() };
        let confirm = "To confirm it, decide again, or edit the reason in its row.";
        if marked.changed_since_decision {
            reasons
                .push(format!("The submission has changed since the decision on it, which still applies. {confirm}"));
        } else if marked.asked_since_decision {
            reasons.push(format!("Your decision still applies, but is older than this doubt. {confirm}"));
        }
        if marked.mark.is_none() && !marked.decisions.is_empty() {
            reasons.push("The decision gives no mark to start from; set one under `mark`.".to_owned());
        }
        reasons
    }

    /// For a submission that has replaced others: its computed mark and theirs, each with its input.
    pub fn replacement(&self) -> Option<String> {
        let submission = &self.marked.submission;
        if submission.replaced.is_empty() {
            return None;
        }
        let work = |input: &str, mark: Option<Points>| match mark {
            Some(mark) => format!("the work in \"{input}\" (mark {mark})"),
            None => format!("the work in \"{input}\" (no mark)"),
        };
        let earlier = list(submission.replaced.iter().map(|old| work(&old.input, old.mark)));
        Some(format!("{} replaces {earlier}", work(&submission.input, self.marked.assessment.mark)))
    }

    /// For a file that does not compile: the mark that it would get with its repair.
    pub fn repaired_mark(&self) -> Option<Points> {
        self.marked.assessment.repairs.mark
    }

    /// The faults and losses of the program that the computed mark rests on.
    pub fn reasons(&self) -> impl Iterator<Item = &Description> + Clone {
        let of_program =
            self.feedback.items().filter(|&item| !self.late().is_some_and(|late| std::ptr::eq(late, item)));
        of_program.filter(|item| item.cost.points.is_some() && (!item.cost.is_free || item.cost.rule.is_none()))
    }

    /// The loss for lateness, if there is one.
    pub fn late(&self) -> Option<&Description> {
        if self.has_late_loss { self.feedback.losses.last() } else { None }
    }

    /// The hint of each repair, which is the same for one kind of slip.
    pub fn hints(&self) -> impl Iterator<Item = &str> {
        self.feedback.items().filter_map(|item| Some(&*item.repair.as_ref()?.hint))
    }

    pub fn advice(&self) -> Vec<String> {
        self.feedback.advice.iter().map(|advice| format!("{}.", advice.clause)).collect()
    }
}

/// The name of the file that was marked, or else of the first that was sent.
fn main_file(marked: &Marked) -> Option<&String> {
    let work = &marked.submission.work;
    match (marked.assessment.files.first(), &work.files) {
        (Some(main), Ok(files)) => Some(&files[main.index].name),
        _ => work.sent.first(),
    }
}

/// Points, or nothing where the tool could not judge.
pub fn cell(points: &Option<Points>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}
