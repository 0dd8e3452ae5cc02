//! Turns the judge's outcomes into points for functionality.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::coursework::{Behaviour, Points};
use crate::diagnose::Defect;
use crate::game::{Rules, Size};
use crate::judge::{Finding, Outcomes, ability};
use crate::suite::Topic;

/// The functionality points for one board size, or for the session.
#[derive(Serialize, Deserialize)]
pub struct Functionality {
    pub side: Option<u8>,
    /// Each behaviour, and whether it works. `None` if it was not reached.
    pub behaviours: Vec<(Behaviour, Option<bool>)>,
    /// How many games of the sample it plays right, and of how many.
    pub sample: Option<[usize; 2]>,
    pub points: Points,
    pub out_of: Points,
    pub lost_to_garbage: Points,
    /// What the garbage would cost beyond that, but for the rubric's limit.
    pub spared: Points,
}

/// One for each size on offer, then one for the session.
pub fn parts(outcomes: &Outcomes) -> Vec<Functionality> {
    let unset = outcomes.findings.iter().find(|finding| finding.defect == Defect::UnsetVariable);
    let mut garbage_may_cost = outcomes.reading.rubric.unset_variable;
    let part = |rules| {
        let [best, worst] = [None, unset].map(|unset| functionality(outcomes, rules, unset));
        let lost_to_garbage = (best.points - worst.points).min(garbage_may_cost);
        let spared = best.points - worst.points - lost_to_garbage;
        garbage_may_cost = garbage_may_cost - lost_to_garbage;
        Functionality { points: best.points - lost_to_garbage, lost_to_garbage, spared, sample: best.sample, ..worst }
    };
    outcomes.reading.rules().map(Some).chain([None]).map(part).collect()
}

/// The points of one size, or without `rules` of the session. With `unset`, all that the garbage breaks is lost too.
fn functionality(outcomes: &Outcomes, rules: Option<Rules>, unset: Option<&Finding>) -> Functionality {
    let (size, rubric) = (rules.map(Rules::size), &outcomes.reading.rubric);
    let breaks = |finding: &Finding| -> Vec<_> {
        let broken = finding.shown.iter().filter_map(|&(task, lost)| Some((task, &outcomes.tasks[task].case, lost?)));
        broken.filter(|(_, case, lost)| case.earns() && ability(case.size, *lost).0 == size).collect()
    };
    let by_garbage = unset.map_or(Vec::new(), breaks);
    let is_possible = |behaviour: &Behaviour| {
        let has = |topic| outcomes.tasks.iter().any(|task| (Some(task.case.size), task.case.topic) == (size, topic));
        match behaviour {
            Behaviour::LongLine => has(Topic::LongLine),
            Behaviour::LastBox => has(Topic::LastBox),
            Behaviour::Tie => has(Topic::Tie),
            _ => true,
        }
    };
    let works = |behaviour| {
        let is_broken = by_garbage.iter().any(|&(.., lost)| lost == behaviour)
            || unset.is_some() && outcomes.broken_by_garbage.contains(&(size, behaviour));
        (behaviour, if is_broken { Some(false) } else { outcomes.works((size, behaviour)) })
    };
    let behaviours: Vec<_> =
        rules.map_or(Behaviour::OF_SESSION.into(), Behaviour::of).into_iter().filter(is_possible).map(works).collect();
    let weight = |all: bool| -> f64 {
        behaviours
            .iter()
            .filter(|(_, works)| all || *works == Some(true))
            .map(|&(behaviour, _)| rubric.weight(behaviour).as_f64())
            .sum()
    };
    let broken = outcomes.findings.iter().filter(|_| unset.is_some()).flat_map(breaks);
    let wrong: BTreeSet<_> = broken.filter(|(_, case, _)| case.topic == Topic::Sample).map(|(task, ..)| task).collect();
    let sample = size.map(|size| outcomes.sample[size.index()]);
    let sample = sample.map(|[right, played]| [right.min(played.saturating_sub(wrong.len())), played]);
    let by_sample = sample.map_or(0.0, |_| rubric.sample_share.as_f64() / 100.0);
    let right = sample.map_or(0.0, |[right, played]| right as f64 / played.max(1) as f64);
    let share = (1.0 - by_sample) * weight(false) / weight(true).max(f64::MIN_POSITIVE) + by_sample * right;
    let out_of = size.map_or(rubric.session, |size| rubric.size(size));
    const STEPS: usize = 1_000_000;
    let points = out_of.share((share * STEPS as f64).round() as usize, STEPS);
    let [lost_to_garbage, spared] = [Points::ZERO; 2];
    Functionality { side: size.map(Size::side), behaviours, sample, points, out_of, lost_to_garbage, spared }
}
