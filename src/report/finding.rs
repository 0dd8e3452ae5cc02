//! A finding in words.
#![allow(dead_code)]

use crate::coursework::Coursework;
use crate::judge::Finding;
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
