//! What one run leaves for the next, to tell what has changed or would be lost.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Question;
use super::digest::Digest;
use super::marked::Marked;
use super::worksheet::Written;
use crate::base::text::inert;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct History {
    /// The files of the last results, as they were written.
    pub files: BTreeMap<String, Digest>,
    pub worksheet: Written,
    /// The last run's students, by id.
    students: BTreeMap<String, Student>,
    /// Each decision ever seen, with the submission that it was made on.
    decisions: BTreeMap<Digest, Digest>,
    /// Each of those decisions, with the questions that were open when it was made.
    #[serde(default)]
    answered: BTreeMap<Digest, Vec<Digest>>,
    /// Each of those decisions, with how far the computed mark was in doubt when it was made.
    #[serde(default)]
    accepted: BTreeMap<Digest, Certainty>,
}

/// How sure a computed mark is, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Certainty {
    NoMark,
    InDoubt,
    Sure,
}

impl Certainty {
    fn of(marked: &Marked) -> Self {
        if marked.assessment.judgement.functionality.is_none() {
            Self::NoMark
        } else if marked.assessment.needs_review() {
            Self::InDoubt
        } else {
            Self::Sure
        }
    }
}

/// A student as the teacher saw them in one run.
#[derive(Clone, Serialize, Deserialize)]
struct Student {
    submission: Digest,
    has_mark: bool,
    decisions: Vec<Digest>,
    /// The decisions that were withdrawn or replaced, and still have their rows.
    #[serde(default)]
    set_aside: Vec<Digest>,
    #[serde(default)]
    questions: Vec<Digest>,
    /// What the input calls the student, which stays when the id changes. Older records lack it.
    label: Option<String>,
    /// Older records lack it.
    certainty: Option<Certainty>,
}

impl Student {
    fn of(marked: &Marked) -> Self {
        let digest = |decision| Digest::of(&(&marked.submission.id, decision));
        let decisions: Vec<_> = marked.decisions.iter().map(digest).collect();
        let written = marked.entries.iter().map(|entry| digest(&entry.decision));
        let set_aside = written.filter(|decision| !decisions.contains(decision)).collect();
        let questions = marked.submission.questions.iter().map(Digest::of).collect();
        Self {
            submission: marked.submission.digest(),
            has_mark: marked.mark.is_some(),
            decisions,
            set_aside,
            questions,
            label: Some(inert(marked.submission.owner.label())),
            certainty: Some(Certainty::of(marked)),
        }
    }

    /// Whether nothing of the `earlier` record is lost: not its files, nor its mark, nor a decision. A decision
    /// that is withdrawn stays in its file, and with it any mark that it gave.
    fn keeps_all_of(&self, earlier: &Self) -> bool {
        let is_set_aside = |decision| self.set_aside.contains(decision);
        let is_mark_withdrawn = earlier.certainty == self.certainty && earlier.decisions.iter().any(is_set_aside);
        self.submission == earlier.submission
            && (self.has_mark || !earlier.has_mark || is_mark_withdrawn)
            && earlier.decisions.iter().all(|decision| self.decisions.contains(decision) || is_set_aside(decision))
    }
}

impl History {
    /// Whether the student has decisions, and all of them were made on other files than these. So one new or edited
    /// decision confirms the student's others.
    pub fn changed_since_decision(&mut self, marked: &Marked) -> bool {
        self.record_decisions(marked);
        let Student { submission, decisions, .. } = Student::of(marked);
        !decisions.is_empty() && decisions.iter().all(|decision| self.decisions[decision] != submission)
    }

    /// Whether the student has decisions, and a doubt that none of them answers. A decision answers only what the
    /// teacher could see when making it.
    pub fn asked_since_decision(&mut self, marked: &Marked) -> bool {
        self.record_decisions(marked);
        let Student { decisions, questions, .. } = Student::of(marked);
        let is_answered = |question| decisions.iter().any(|decision| self.answered[decision].contains(question));
        let certainty = Certainty::of(marked);
        let is_accepted = decisions.iter().any(|decision| self.accepted[decision] <= certainty);
        let answers_all = is_accepted && questions.iter().all(is_answered);
        !decisions.is_empty() && !answers_all
    }

    /// Makes sure that each of the student's decisions has a record of what it was made on. A decision that we see for
    /// the first time was made on the last run's results, which the teacher saw.
    fn record_decisions(&mut self, marked: &Marked) {
        if marked.decisions.is_empty() {
            return;
        }
        let now = Student::of(marked);
        let (earlier_id, seen) = match self.in_last_run(marked) {
            Some((id, student)) => (id.clone(), student.clone()),
            // The teacher has seen no results for this student, and so cannot have said whose the files are, or
            // when they came.
            None => {
                let questions = marked.submission.questions.iter().filter(|question| !is_about_origin(question));
                (
                    marked.submission.id.clone(),
                    Student { questions: questions.map(Digest::of).collect(), ..now.clone() },
                )
            }
        };
        let certainty = seen.certainty.unwrap_or(Certainty::of(marked));
        for (decision, key) in marked.decisions.iter().zip(&now.decisions) {
            let earlier_key = Digest::of(&(&earlier_id, decision));
            carry_over(&mut self.decisions, &earlier_key, key, &seen.submission);
            carry_over(&mut self.answered, &earlier_key, key, &seen.questions);
            carry_over(&mut self.accepted, &earlier_key, key, &certainty);
        }
    }

    /// The student's id and record in the last run. An id changes with a file's name, as from `Ann Lee_7` to `zy10001`,
    /// so the label goes first.
    fn in_last_run(&self, marked: &Marked) -> Option<(&String, &Student)> {
        let label = inert(marked.submission.owner.label());
        let namesakes: Vec<_> =
            self.students.iter().filter(|&(id, student)| *student.label.as_ref().unwrap_or(id) == label).collect();
        if let [only] = namesakes[..] { Some(only) } else { self.students.get_key_value(&marked.submission.id) }
    }

    /// Records the student's last decision as made on these very files and doubts, even if it repeats another.
    pub fn confirm(&mut self, marked: &Marked) {
        let Student { submission, mut decisions, questions, .. } = Student::of(marked);
        if let Some(decision) = decisions.pop() {
            self.decisions.insert(decision.clone(), submission);
            self.answered.insert(decision.clone(), questions);
            self.accepted.insert(decision, Certainty::of(marked));
        }
    }

    /// Records the class, and gives the ids whose earlier submission, mark or decision is not in it.
    pub fn replace_students(&mut self, class: &[Marked]) -> Vec<String> {
        let now = class.iter().map(|marked| (marked.submission.id.clone(), Student::of(marked))).collect();
        let earlier = std::mem::replace(&mut self.students, now);
        let mut dropped = Vec::new();
        for (id, before) in earlier {
            if !self.students.get(&id).is_some_and(|student| student.keeps_all_of(&before)) {
                dropped.push(id);
            }
        }
        dropped
    }
}

/// Gives a decision's `key` what was recorded under its earlier one, or else what the teacher has `seen`. The two keys
/// differ only if the student's id has changed.
fn carry_over<T: Clone>(records: &mut BTreeMap<Digest, T>, earlier_key: &Digest, key: &Digest, seen: &T) {
    let record = records.get(earlier_key).or(records.get(key)).unwrap_or(seen).clone();
    records.insert(key.clone(), record);
}

fn is_about_origin(question: &Question) -> bool {
    match question {
        Question::SameNumber { .. }
        | Question::SameName { .. }
        | Question::SameRow { .. }
        | Question::NameOrNumber { .. }
        | Question::HowLate(_) => true,
        Question::NotSubmitted(_) | Question::OtherFileName(_) => false,
    }
}
