//! One decision, and the cells that spell it.

use serde::Serialize;

use super::DecisionError;
use crate::base::text::inert;
use crate::marking::class::{Deduction, table};
use crate::marking::{Points, Scheme};

/// The columns of a new file.
pub const COLUMNS: [&str; 5] = ["id", "mark", "change", "waive", "reason"];
pub(super) const NOTE: &str = "note";
pub(super) const WITHDRAWN: &str = "decision_withdrawn";
pub(super) const ALL_COLUMNS: [&str; 8] =
    ["id", "mark", "change", "waive", "reason", NOTE, "replaces_earlier", WITHDRAWN];

pub const YES: &str = "yes";

/// The text of one row, under each of [`ALL_COLUMNS`].
#[derive(Default)]
pub struct Cells {
    pub id: String,
    pub mark: String,
    pub change: String,
    pub waive: String,
    pub reason: String,
    pub note: String,
    pub replaces_earlier: String,
    pub withdrawn: String,
}

/// The history knows a decision by a checksum of its JSON, so the fields' names and order must stay.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Decision {
    pub mark: Option<Points>,
    pub change: Option<f64>,
    pub waive: Vec<Deduction>,
    /// The reason is inert text.
    pub reason: String,
}

/// What a decision on one exercise may say.
pub struct Scale {
    pub full_mark: Points,
    pub deductions: Vec<Deduction>,
}

impl Scale {
    pub fn of(scheme: &Scheme) -> Self {
        Self { full_mark: scheme.full_mark, deductions: Deduction::all_of(scheme).collect() }
    }

    fn deduction(&self, key: &str) -> Result<Deduction, DecisionError> {
        let found = self.deductions.iter().find(|deduction| deduction.key() == table::key(key));
        found.copied().ok_or_else(|| DecisionError::UnknownKey { key: key.into(), known: self.deductions.clone() })
    }

    #[cfg(test)]
    pub(super) fn for_tests() -> Self {
        use crate::marking::Rule::{BoardFunction, Style};
        let deductions = vec![Deduction::Rule(BoardFunction), Deduction::Rule(Style), Deduction::Late];
        Self { full_mark: Points::from_f64(100.0), deductions }
    }
}

impl Cells {
    pub(super) fn from_columns(columns: [String; 8]) -> Self {
        let [id, mark, change, waive, reason, note, replaces_earlier, withdrawn] = columns;
        Self { id, mark, change, waive, reason, note, replaces_earlier, withdrawn }
    }

    pub(super) fn into_columns(self) -> [String; 8] {
        [self.id, self.mark, self.change, self.waive, self.reason, self.note, self.replaces_earlier, self.withdrawn]
    }
}

impl Decision {
    pub fn parse(cells: &Cells, scale: &Scale) -> Result<Self, DecisionError> {
        let full_mark = scale.full_mark;
        let keys = cells.waive.split([' ', ',', ';']).filter(|key| !key.is_empty());
        Ok(Self {
            mark: parse_points(&cells.mark, 0.0, full_mark)?.map(Points::from_f64),
            change: parse_points(&cells.change, -full_mark.as_f64(), full_mark)?,
            waive: keys.map(|key| scale.deduction(key)).collect::<Result<_, _>>()?,
            reason: one_line(&cells.reason),
        })
    }
}

/// A cell's words as inert text.
pub fn one_line(cell: &str) -> String {
    inert(table::unguarded(cell).split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Reads a number from `least` to the full mark. An empty cell gives `None`.
fn parse_points(text: &str, least: f64, full_mark: Points) -> Result<Option<f64>, DecisionError> {
    if text.is_empty() {
        return Ok(None);
    }
    let Some(number) = table::decimal(text.trim_start_matches('\'')) else {
        return Err(DecisionError::NotPoints(text.into()));
    };
    // Three decimals, as in 1,000, would more likely be thousands.
    if let Some((_, decimals)) = text.rsplit_once(['.', ','])
        && decimals.chars().take_while(char::is_ascii_digit).count() >= 3
    {
        return Err(DecisionError::NotPoints(text.into()));
    }
    if !(least..=full_mark.as_f64()).contains(&number) {
        return Err(DecisionError::OffScale { text: text.into(), full_mark });
    }
    Ok(Some(number))
}
