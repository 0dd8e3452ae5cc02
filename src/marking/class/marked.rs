//! Final marks: what was computed, and what the teacher decided.

use super::borrowed::Borrowed;
use super::decisions::Decision;
use super::input::Submission;
use super::similar::Similar;
use crate::marking::Scheme;
use crate::marking::assess::Assessment;
use crate::marking::{Points, Rule};

/// A class's result. Every report is a function of this.
pub struct Marks {
    pub scheme: Scheme,
    pub students: Vec<Marked>,
    pub similar: Similar,
    pub borrowed: Borrowed,
    /// Another compiler may give other marks.
    pub compiler: Option<String>,
    /// Whether students are shown each repair's changed lines.
    pub shows_repairs: bool,
}

pub struct Marked {
    pub submission: Submission,
    pub assessment: Assessment,
    pub decisions: Vec<Decision>,
    /// Whether a decision was made on other files than these.
    pub changed_since_decision: bool,
    /// Whether a question has come up since the decisions were made.
    pub asked_since_decision: bool,
    pub mark: Option<Points>,
}

impl Marks {
    pub fn new(scheme: Scheme, class: Vec<Submission>, assessments: Vec<Assessment>) -> Self {
        let similar = Similar::find(&assessments.iter().map(|assessment| &assessment.passages[..]).collect::<Vec<_>>());
        let marked = |(submission, assessment): (_, Assessment)| Marked {
            mark: assessment.mark,
            submission,
            assessment,
            decisions: Vec::new(),
            changed_since_decision: false,
            asked_since_decision: false,
        };
        let students = class.into_iter().zip(assessments).map(marked).collect();
        Self { scheme, students, similar, borrowed: Borrowed::default(), compiler: None, shows_repairs: false }
    }

    /// Replaces each student's decisions.
    pub fn decide(&mut self, decisions: Vec<Vec<Decision>>) {
        let full_mark = self.scheme.full_mark;
        for (marked, decisions) in self.students.iter_mut().zip(decisions) {
            marked.decide(decisions, full_mark);
        }
    }

    /// The other students for review, from the one after `at` round to the one before it.
    pub fn for_review_after(&self, at: usize) -> impl Iterator<Item = usize> {
        (at + 1..self.students.len()).chain(0..at).filter(|&other| self.students[other].needs_review())
    }

    pub fn mean(&self) -> Option<Points> {
        let marks: Vec<_> = self.students.iter().filter_map(|marked| marked.mark).collect();
        if marks.is_empty() {
            return None;
        }
        Some(marks.iter().copied().sum::<Points>().share(1, marks.len()))
    }
}

impl Marked {
    /// The last decision that sets a mark stands in for the computed one, and every change is added to that.
    fn decide(&mut self, decisions: Vec<Decision>, full_mark: Points) {
        self.decisions = decisions;
        let charged = self.deducted().filter(|(rule, _)| !self.waives(*rule)).map(|(_, points)| points).sum();
        let set = self.decisions.iter().rev().find_map(|decision| decision.mark);
        let base = set.or(self.assessment.judgement.functionality.map(|points| points - charged));
        self.mark = base.map(|base| Points::from_f64(base.as_f64() + self.change()).min(full_mark));
    }

    /// The points that the decisions add, in all.
    pub fn change(&self) -> f64 {
        self.decisions.iter().filter_map(|decision| decision.change).sum()
    }

    /// The rules that deduct anything.
    pub fn deducted(&self) -> impl Iterator<Item = (Rule, Points)> + use<> {
        self.assessment.deductions.clone().into_iter().filter(|(_, points)| *points > Points::ZERO)
    }

    pub fn waives(&self, rule: Rule) -> bool {
        self.decisions.iter().any(|decision| decision.waive.contains(&rule))
    }

    /// Whether the teacher has decided on these very files, and a mark came of it.
    pub fn is_settled(&self) -> bool {
        !self.decisions.is_empty() && self.mark.is_some() && !self.changed_since_decision && !self.asked_since_decision
    }

    pub fn needs_review(&self) -> bool {
        let is_in_doubt = self.assessment.needs_review() || !self.submission.questions.is_empty();
        self.changed_since_decision || (is_in_doubt && !self.is_settled())
    }

    /// The mark, unless it awaits review. Only this may reach Moodle.
    pub fn final_mark(&self) -> Option<Points> {
        if self.needs_review() { None } else { self.mark }
    }
}
