//! Says which edits remove which faults.

use super::Candidate;

/// Some edits, and the faults that go with them.
pub struct Credited {
    /// The indexes of the faults of the unedited program.
    pub faults: Vec<usize>,
    pub edits: Vec<Candidate>,
}

/// The repairs of one search, in the order in which they were proved.
#[derive(Default)]
pub struct Credits(pub Vec<Credited>);

impl Credits {
    pub fn has(&self, fault: usize) -> bool {
        self.0.iter().any(|repair| repair.faults.contains(&fault))
    }

    /// Edits without a fault mend one that the last repair uncovered, and faults without an edit went with that repair.
    pub fn add(&mut self, step: Credited) {
        let is_incomplete = step.faults.is_empty() || step.edits.is_empty();
        if is_incomplete && let Some(last) = self.0.last_mut() {
            last.faults.extend(step.faults);
            last.edits.extend(step.edits);
        } else if !step.faults.is_empty() {
            self.0.push(step);
        }
    }
}
