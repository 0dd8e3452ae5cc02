//! Groups the evidence of many cases by cause, and keeps the shortest for each.

use std::collections::{BTreeMap, BTreeSet};

use super::evidence::kind_of;
use super::{Evidence, Flaw, Kind};
use crate::diagnose::{Behaviour, Cause, Fault, Part, settle};
use crate::game::Size;

/// What makes two flaws the same finding. Their order is the order of a report: the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Stops(Kind),
    Logic(Cause, Option<Behaviour>),
    Format(Part),
}

impl Key {
    pub fn of(flaw: &Flaw) -> Self {
        match flaw {
            Flaw::Format(slip) => Self::Format(slip.part),
            Flaw::Logic(Fault { cause: cause @ Cause::Stops(_), .. }) => Self::Stops(kind_of(*cause)),
            Flaw::Logic(Fault { is_stale: true, .. }) => Self::Logic(Cause::StaleBoard, None),
            Flaw::Logic(Fault { cause, behaviour, .. }) => match cause {
                Cause::MissedWin | Cause::TieForWin => Self::Logic(Cause::MissedWin, Some(*behaviour)),
                Cause::AcceptsMove => Self::Logic(*cause, Some(*behaviour)),
                _ => Self::Logic(*cause, None),
            },
        }
    }
}

/// One distinct fault.
pub struct Finding {
    /// The case with the shortest script, and its evidence.
    pub case: usize,
    pub evidence: Evidence,
    /// Every case that shows it.
    pub cases: BTreeSet<usize>,
}

/// Collects evidence. Memory grows with the kinds of flaw, not with the number of cases.
#[derive(Default)]
pub struct Findings(BTreeMap<(Key, Detail), Finding>);

/// What [`settle`] tells faults apart by. Evidence is merged across it only afterwards.
type Detail = Option<(Option<Size>, Behaviour, Vec<Behaviour>)>;

impl Findings {
    pub fn add(&mut self, case: usize, evidence: Evidence) {
        let detail = evidence
            .fault()
            .map(|fault| (fault.step.board().map(|board| board.size()), fault.behaviour, fault.plainer()));
        merge(&mut self.0, (Key::of(&evidence.flaw), detail), Finding { case, evidence, cases: [case].into() });
    }

    /// One finding for each size and behaviour that a fault breaks, and for each part that slips.
    pub fn settled(self) -> Vec<Finding> {
        let mut findings: Vec<_> = self.0.into_values().collect();
        settle(findings.iter_mut().filter_map(|finding| finding.evidence.fault_mut()));
        findings
    }
}

/// One finding for each cause, the gravest first.
pub fn distinct(findings: Vec<Finding>) -> Vec<Finding> {
    let is_direction = |key: &Key| matches!(key, Key::Logic(Cause::MissedWin, Some(Behaviour::Line(_))));
    let keys: BTreeSet<_> = findings.iter().map(|finding| Key::of(&finding.evidence.flaw)).collect();
    // Wins missed in all four directions have one cause, which is not the direction.
    let misses_all = keys.iter().filter(|key| is_direction(key)).count() == 4;
    let (mut distinct, mut first_with_edit) = (BTreeMap::new(), BTreeMap::new());
    for finding in findings {
        let key = Key::of(&finding.evidence.flaw);
        let key = match &finding.evidence.flaw {
            Flaw::Format(slip) => slip.edit().map_or(key, |edit| *first_with_edit.entry(edit).or_insert(key)),
            _ if misses_all && is_direction(&key) => Key::Logic(Cause::MissedWin, None),
            _ => key,
        };
        merge(&mut distinct, key, finding);
    }
    distinct.into_values().collect()
}

fn merge<K: Ord>(findings: &mut BTreeMap<K, Finding>, key: K, mut new: Finding) {
    let rank = |finding: &Finding| (finding.evidence.answers.count(), finding.case);
    match findings.get_mut(&key) {
        None => _ = findings.insert(key, new),
        Some(old) => {
            old.cases.extend(std::mem::take(&mut new.cases));
            if rank(&new) < rank(old) {
                (old.case, old.evidence) = (new.case, new.evidence);
            }
        }
    }
}
