//! What one run leaves for the next, to tell what has changed or would be lost.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::digest::Digest;
use super::marked::Marked;
use super::worksheet::Written;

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
}

/// A student as the teacher saw them in one run.
#[derive(Clone, Serialize, Deserialize)]
struct Student {
    submission: Digest,
    has_mark: bool,
    decisions: Vec<Digest>,
    #[serde(default)]
    questions: Vec<Digest>,
}

impl Student {
    fn of(marked: &Marked) -> Self {
        let decisions =
            marked.decisions.iter().map(|decision| Digest::of(&(&marked.submission.id, decision))).collect();
        let questions = marked.submission.questions.iter().map(Digest::of).collect();
        Self { submission: marked.submission.digest(), has_mark: marked.mark.is_some(), decisions, questions }
    }

    /// Whether nothing of the `earlier` record is lost: not its files, nor its mark, nor a decision.
    fn keeps_all_of(&self, earlier: &Self) -> bool {
        self.submission == earlier.submission
            && (self.has_mark || !earlier.has_mark)
            && earlier.decisions.iter().all(|decision| self.decisions.contains(decision))
    }
}

impl History {
    /// Whether the student has decisions, and all of them were made on other files than these. So one new or edited
    /// decision confirms the student's others.
    ///
    /// A decision that we see for the first time is recorded as made on the last run's files, which the teacher saw.
    pub fn changed_since_decision(&mut self, marked: &Marked) -> bool {
        let Student { submission, decisions, .. } = Student::of(marked);
        let seen = self.students.get(&marked.submission.id).map_or(&submission, |student| &student.submission);
        let mut made_on = Vec::new();
        for decision in decisions {
            made_on.push(self.decisions.entry(decision).or_insert_with(|| seen.clone()).clone());
        }
        !made_on.is_empty() && !made_on.contains(&submission)
    }

    /// Whether the student has decisions, and a question that none of them answers. A decision answers only the
    /// questions that the teacher could see when making it, and those are recorded when we first see it.
    pub fn asked_since_decision(&mut self, marked: &Marked) -> bool {
        let Student { decisions, questions, .. } = Student::of(marked);
        let seen = self.students.get(&marked.submission.id).map_or(&questions, |student| &student.questions);
        let mut unanswered = questions.clone();
        for decision in &decisions {
            let answered = self.answered.entry(decision.clone()).or_insert_with(|| seen.clone());
            unanswered.retain(|question| !answered.contains(question));
        }
        !decisions.is_empty() && !unanswered.is_empty()
    }

    /// Records the student's last decision as made on these very files and questions, even if it repeats another.
    pub fn confirm(&mut self, marked: &Marked) {
        let Student { submission, mut decisions, questions, .. } = Student::of(marked);
        if let Some(decision) = decisions.pop() {
            self.decisions.insert(decision.clone(), submission);
            self.answered.insert(decision, questions);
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
