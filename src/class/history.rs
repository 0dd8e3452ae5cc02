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
    students: BTreeMap<String, Student>,
    /// Each decision ever seen, with the submission that it was made on.
    decisions: BTreeMap<Digest, Digest>,
    /// Each of those decisions, with the questions that were open when it was made.
    #[serde(default)]
    answered: BTreeMap<Digest, Vec<Digest>>,
}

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
}

impl History {
    /// A new decision was made on what the teacher last saw. One that is new or edited confirms the student's others.
    pub fn changed_since_decision(&mut self, marked: &Marked) -> bool {
        let Student { submission, decisions, .. } = Student::of(marked);
        let seen = self.students.get(&marked.submission.id).map_or(&submission, |student| &student.submission);
        let mut made_on = Vec::new();
        for decision in decisions {
            made_on.push(self.decisions.entry(decision).or_insert_with(|| seen.clone()).clone());
        }
        !made_on.is_empty() && !made_on.contains(&submission)
    }

    /// A decision answers only the questions that the teacher could see when making it.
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

    /// The student's last decision was made on these very files and questions, even if it repeats an earlier one.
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
        let stays = |id: &String, old: &Student| {
            self.students.get(id).is_some_and(|new| {
                new.submission == old.submission
                    && new.has_mark >= old.has_mark
                    && old.decisions.iter().all(|decision| new.decisions.contains(decision))
            })
        };
        earlier.into_iter().filter(|(id, old)| !stays(id, old)).map(|(id, _)| id).collect()
    }
}
