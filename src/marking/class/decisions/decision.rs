//! One decision, and the cells that spell it.

use serde::Serialize;

use super::DecisionError;
use crate::base::text::inert;
use crate::marking::class::table;
use crate::marking::{Points, Rule};

pub const COLUMNS: [&str; 5] = ["id", "mark", "change", "waive", "reason"];

/// The text of one row, under each of [`COLUMNS`].
#[derive(Default)]
pub struct Cells {
    pub id: String,
    pub mark: String,
    pub change: String,
    pub waive: String,
    pub reason: String,
}

/// The history knows a decision by a checksum of its JSON, so the fields' names and order must stay.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Decision {
    pub mark: Option<Points>,
    pub change: Option<f64>,
    pub waive: Vec<Rule>,
    /// The reason is inert text.
    pub reason: String,
}

impl Cells {
    pub(super) fn from_columns([id, mark, change, waive, reason]: [String; 5]) -> Self {
        Self { id, mark, change, waive, reason }
    }

    pub(super) fn into_columns(self) -> [String; 5] {
        [self.id, self.mark, self.change, self.waive, self.reason]
    }
}

impl Decision {
    pub fn parse(cells: &Cells, full_mark: Points) -> Result<Self, DecisionError> {
        let keys = cells.waive.split([' ', ',', ';']).filter(|key| !key.is_empty());
        Ok(Self {
            mark: parse_points(&cells.mark, 0.0, full_mark)?.map(Points::from_f64),
            change: parse_points(&cells.change, -full_mark.as_f64(), full_mark)?,
            waive: keys.map(parse_rule).collect::<Result<_, _>>()?,
            reason: inert(table::unguarded(&cells.reason).split_whitespace().collect::<Vec<_>>().join(" ")),
        })
    }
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

fn parse_rule(key: &str) -> Result<Rule, DecisionError> {
    let rule = Rule::ALL.into_iter().find(|rule| rule.key() == table::key(key));
    rule.ok_or_else(|| DecisionError::UnknownKey(key.into()))
}
