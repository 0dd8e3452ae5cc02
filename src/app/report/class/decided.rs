//! The teacher's decisions in words: those that a student reads, and the whole history.

use crate::app::report::loss;
use crate::base::text::list;
use crate::marking::Scheme;
use crate::marking::class::decisions::{self, Decision, Entry};
use crate::marking::class::{Deduction, Marked};

/// One row of the decisions, for the teacher alone.
pub struct Past<'a> {
    pub entry: &'a Entry,
    pub words: String,
    /// Why the student does not read it, if so.
    pub fate: Option<&'static str>,
}

/// The decisions that count. A student reads no others, and no note.
pub fn for_student(marked: &Marked, scheme: &Scheme) -> Vec<String> {
    decisions::counting(&marked.entries).iter().map(|entry| words(&entry.decision, scheme)).collect()
}

pub fn history<'a>(marked: &'a Marked, scheme: &Scheme) -> Vec<Past<'a>> {
    let counting = decisions::counting(&marked.entries);
    let past = |entry: &'a Entry| {
        let fate = if entry.is_withdrawn {
            Some("withdrawn")
        } else if counting.iter().all(|other| other.line != entry.line) {
            Some("replaced")
        } else {
            None
        };
        Past { entry, words: words(&entry.decision, scheme), fate }
    };
    marked.entries.iter().map(past).collect()
}

pub fn title(deduction: Deduction, scheme: &Scheme) -> String {
    match deduction {
        Deduction::Late => "Lateness".into(),
        Deduction::Rule(rule) => loss::title(rule, scheme),
    }
}

/// A decision, such as "Two days late (minus 10)".
fn words(decision: &Decision, scheme: &Scheme) -> String {
    let mut effects = Vec::new();
    if let Some(mark) = decision.mark {
        effects.push(format!("mark set to {mark}"));
    }
    if let Some(change) = decision.change {
        let sign = if change < 0.0 { "minus" } else { "plus" };
        effects.push(format!("{sign} {}", change.abs()));
    }
    for &deduction in &decision.waive {
        effects.push(format!("no deduction for {}", title(deduction, scheme)));
    }
    let effects = list(effects);
    match (decision.reason.as_str(), effects.as_str()) {
        ("", "") => "Looked at".into(),
        (only, "") | ("", only) => only.into(),
        (reason, effects) => format!("{reason} ({effects})"),
    }
}
