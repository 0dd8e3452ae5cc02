//! A finding in words.
#![allow(dead_code)]

use crate::coursework::Coursework;
use crate::coursework::{Behaviour, Standard};
use crate::judge::{Finding, Note, Review};
use crate::toolchain::SourceLine;

/// All that a report says of a finding. Its text is inert.
pub struct Description {
    /// What is wrong, in a few words that are the same for everyone with this fault.
    pub title: String,
    pub explanation: String,
    /// What to type to see it.
    pub answers: Vec<String>,
    pub source: Option<SourceLine>,
    /// For a fault of format: what the program prints in place of the standard's text.
    pub printed: Option<String>,
}

pub fn describe(finding: &Finding, _coursework: &Coursework) -> Description {
    let Finding { explanation, answers, .. } = finding.clone();
    Description { title: explanation.clone(), explanation, answers, source: None, printed: None }
}

pub fn note(_note: &Note, _coursework: &Coursework) -> String {
    String::new()
}

pub fn review(_review: &Review, _coursework: &Coursework) -> String {
    "The tool cannot follow the program's dialogue.".into()
}

pub fn behaviour(behaviour: Behaviour) -> &'static str {
    if behaviour == Behaviour::Tie { "ties" } else { "plays" }
}

/// Where the standard comes from, to follow "The standard is".
pub fn standard(coursework: &Coursework) -> String {
    match coursework.standard() {
        Standard::Reconstructed => "reconstructed from the coursework's text, not recorded from its exe".into(),
        Standard::Edited => "an edited coursework file".into(),
        Standard::Learnt { reference, edited } => {
            format!("learnt from {}{}", crate::text::inert(reference), if edited { ", then edited" } else { "" })
        }
    }
}
