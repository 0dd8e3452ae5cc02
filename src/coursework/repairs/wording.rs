//! Mends the strings of a program whose messages differ.

use super::checked::Checked;
use super::checker::Checker;
use crate::coursework::diagnose::{Defect, Part};
use crate::coursework::judge::{Evidence, Finding};
use crate::marking::repair::{Candidate, Chain, reword};

/// The faults of format whose texts have been tried. Each has one try in a search.
#[derive(Default)]
pub struct Rewordings {
    tried: Vec<Rewording>,
}

struct Rewording {
    defect: Defect,
    /// The edit of the original file, if a string was found to edit.
    edit: Option<Candidate>,
}

impl Rewordings {
    pub fn edits(&self) -> impl Iterator<Item = (Defect, &Candidate)> {
        self.tried.iter().filter_map(|rewording| Some((rewording.defect, rewording.edit.as_ref()?)))
    }

    /// Mends the strings of all the faults of format that have not had their try, in one check. If some of the edits do
    /// not remove their faults, the others are checked again without them.
    pub fn try_new<'a>(&mut self, checker: &mut Checker<'a>, current: &Checked) -> Option<Checked<'a>> {
        let findings = &current.outcomes.findings;
        let is_untried = |defect: Defect| {
            matches!(defect, Defect::Format(_)) && self.tried.iter().all(|rewording| rewording.defect != defect)
        };
        let mut faults: Vec<_> = (0..findings.len()).filter(|&fault| is_untried(findings[fault].defect)).collect();
        self.tried.extend(faults.iter().map(|&fault| Rewording { defect: findings[fault].defect, edit: None }));
        loop {
            let mut chain = current.chain.clone();
            let mut edited = Vec::new();
            for fault in faults {
                let next = with_strings_mended(&chain, &findings[fault]);
                self.note(findings[fault].defect, next.as_ref().and_then(|next| next.made.last()));
                if let Some(next) = next {
                    chain = next;
                    edited.push(fault);
                }
            }
            if edited.is_empty() {
                return None;
            }
            let next = checker.check(chain)?;
            if !next.is_no_worse_than(current) {
                return None;
            }
            faults = edited.iter().copied().filter(|&fault| !next.shows(current, fault)).collect();
            if faults.len() == edited.len() {
                return Some(next);
            }
        }
    }

    fn note(&mut self, defect: Defect, edit: Option<&Candidate>) {
        for rewording in self.tried.iter_mut().filter(|rewording| rewording.defect == defect) {
            rewording.edit = edit.cloned();
        }
    }
}

fn with_strings_mended(chain: &Chain, fault: &Finding) -> Option<Chain> {
    let Evidence { expected, actual, .. } = &fault.evidence;
    let mend = |line: Option<usize>| chain.then(&reword(&chain.source, actual, expected, line)?);
    if is_wrong_everywhere(fault)
        && let Some(next) = mend(None)
    {
        return Some(next);
    }
    mend(Some(fault.place.source.as_ref()?.line))
}

/// Whether every string with this text should change, and not only the one on the fault's line.
///
/// A message may be printed from several places, but the pieces of a board are alike in many strings. And where only a
/// player's number is wrong, it is right in the string that this one was copied from.
fn is_wrong_everywhere(fault: &Finding) -> bool {
    let Defect::Format(part) = fault.defect else { return false };
    let Evidence { expected, actual, .. } = &fault.evidence;
    let is_no_digit = |byte: &&u8| !byte.is_ascii_digit();
    let differs_only_in_digits = expected.iter().filter(is_no_digit).eq(actual.iter().filter(is_no_digit));
    part.is_message() && (!differs_only_in_digits || part == Part::SizePrompt)
}
