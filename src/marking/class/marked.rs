//! Final marks: what was computed, and what the teacher decided.

use super::borrowed::Borrowed;
use super::decisions::{self, Decision, Entry};
use super::input::Submission;
use super::lateness::Lateness;
use super::similar::Similar;
use super::{Deduction, Question};
use crate::marking::Points;
use crate::marking::Scheme;
use crate::marking::assess::Assessment;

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
    /// What the late policy deducts.
    pub for_lateness: Points,
    /// Every row on the student, and the decisions of those that are in force.
    pub entries: Vec<Entry>,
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
        let assessed = class.into_iter().zip(assessments);
        let students = assessed.map(|(submission, assessment)| Marked::new(submission, assessment, &scheme)).collect();
        Self { scheme, students, similar, borrowed: Borrowed::default(), compiler: None, shows_repairs: false }
    }

    /// Replaces each student's decisions.
    pub fn decide(&mut self, class: Vec<Vec<Entry>>) {
        let full_mark = self.scheme.full_mark;
        for (marked, entries) in self.students.iter_mut().zip(class) {
            marked.decide(entries, full_mark);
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
    fn new(mut submission: Submission, assessment: Assessment, scheme: &Scheme) -> Self {
        let mut for_lateness = Points::ZERO;
        if let Some(policy) = scheme.late {
            match &submission.lateness {
                Lateness::OnTime => {}
                Lateness::Late { by, .. } => for_lateness = policy.cost(*by).min(scheme.full_mark),
                Lateness::Unknown(cause) => submission.questions.push(Question::HowLate(cause.clone())),
            }
        }
        Self {
            mark: assessment.mark.map(|mark| mark - for_lateness),
            submission,
            assessment,
            for_lateness,
            entries: Vec::new(),
            decisions: Vec::new(),
            changed_since_decision: false,
            asked_since_decision: false,
        }
    }

    /// The last decision that sets a mark stands in for the computed one, and every change is added to that.
    fn decide(&mut self, entries: Vec<Entry>, full_mark: Points) {
        self.decisions = decisions::in_force(&entries).map(|entry| entry.decision.clone()).collect();
        self.entries = entries;
        let charged = self.charged().map(|(_, points)| points).sum();
        let set = self.decisions.iter().rev().find_map(|decision| decision.mark);
        let base = set.or(self.assessment.judgement.functionality.map(|points| points - charged));
        self.mark = base.map(|base| Points::from_f64(base.as_f64() + self.change()).min(full_mark));
    }

    /// The points that the decisions add, in all.
    fn change(&self) -> f64 {
        self.decisions.iter().filter_map(|decision| decision.change).sum()
    }

    /// The mark before any decision.
    pub fn computed_mark(&self) -> Option<Points> {
        self.assessment.mark.map(|mark| mark - self.for_lateness)
    }

    /// Deductions belong to the computed mark, so a mark that was set has none.
    pub fn is_set(&self) -> bool {
        self.decisions.iter().any(|decision| decision.mark.is_some())
    }

    /// What each rule of the scheme deducts, even if that is nothing.
    pub fn by_rule(&self) -> impl Iterator<Item = (Deduction, Points)> {
        self.assessment.deductions.iter().map(|(&rule, &points)| (Deduction::Rule(rule), points))
    }

    /// All that deducts anything from the computed mark.
    pub fn deducted(&self) -> impl Iterator<Item = (Deduction, Points)> {
        self.by_rule().chain([(Deduction::Late, self.for_lateness)]).filter(|(_, points)| *points > Points::ZERO)
    }

    /// The deductions that are not waived.
    pub fn charged(&self) -> impl Iterator<Item = (Deduction, Points)> {
        self.deducted().filter(|(deduction, _)| !self.waives(*deduction))
    }

    pub fn waives(&self, deduction: Deduction) -> bool {
        self.decisions.iter().any(|decision| decision.waive.contains(&deduction))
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
