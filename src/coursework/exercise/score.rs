//! Turns the judge's outcomes into points for functionality.

use std::collections::BTreeSet;

use crate::coursework::diagnose::Defect;
use crate::coursework::judge::{Finding, Outcomes, Shown, Tally, ability};
use crate::coursework::suite::{Case, Topic};
use crate::game::standard::{Behaviour, Rubric};
use crate::game::{Rules, Size};
use crate::marking::{Points, State};

/// The functionality points for one board size, or for the session.
pub struct Functionality {
    pub side: Option<u8>,
    pub behaviours: Vec<Tested>,
    /// The session has no sample of games.
    pub sample: Option<Tally>,
    pub points: Points,
    pub out_of: Points,
    pub lost_to_garbage: Points,
    /// What the garbage would cost beyond that, but for the rubric's limit.
    pub spared: Points,
}

/// How one behaviour fared in the cases.
pub struct Tested {
    pub behaviour: Behaviour,
    pub state: State,
}

/// A behaviour that a finding breaks in one case.
pub struct Breakage<'a> {
    pub task: usize,
    pub case: &'a Case,
    pub behaviour: Behaviour,
}

/// What a finding breaks in the cases that earn points.
pub fn breakages<'a>(outcomes: &'a Outcomes, finding: &'a Finding) -> impl Iterator<Item = Breakage<'a>> {
    let tasks = &outcomes.tasks;
    let breakage = move |&Shown { task, behaviour }: &Shown| {
        Some(Breakage { task, case: &tasks[task].case, behaviour: behaviour? })
    };
    finding.reach.shown.iter().filter_map(breakage).filter(|broken| broken.case.earns())
}

/// The functionality of each size on offer, and then of the session.
///
/// Each part is scored twice: as if an unset variable held a harmless value, and with all that its garbage breaks. The
/// difference is lost, until the rubric's limit for an unset variable is used up.
pub fn parts(outcomes: &Outcomes) -> Vec<Functionality> {
    let unset = outcomes.findings.iter().find(|finding| finding.defect == Defect::UnsetVariable);
    let mut garbage_may_cost = outcomes.reading.rubric.unset_variable;
    let mut parts = Vec::new();
    for rules in outcomes.reading.rules().map(Some).chain([None]) {
        let best = functionality(outcomes, rules, None);
        let worst = functionality(outcomes, rules, unset);
        let lost_to_garbage = (best.points - worst.points).min(garbage_may_cost);
        garbage_may_cost = garbage_may_cost - lost_to_garbage;
        parts.push(Functionality {
            points: best.points - lost_to_garbage,
            lost_to_garbage,
            spared: best.points - worst.points - lost_to_garbage,
            sample: best.sample,
            ..worst
        });
    }
    parts
}

/// The points of one size, or without `rules` of the session. With `unset`, all that the garbage breaks is lost too.
fn functionality(outcomes: &Outcomes, rules: Option<Rules>, unset: Option<&Finding>) -> Functionality {
    let rubric = &outcomes.reading.rubric;
    let size = rules.map(Rules::size);
    let is_of_part = |broken: &Breakage| ability(broken.case.size, broken.behaviour).0 == size;

    let mut behaviours = Vec::new();
    for behaviour in rules.map_or(Behaviour::OF_SESSION.into(), Behaviour::of) {
        if !can_be_shown(outcomes, size, behaviour) {
            continue;
        }
        let is_broken_by_garbage = unset.is_some_and(|unset| {
            outcomes.broken_by_garbage.contains(&(size, behaviour))
                || breakages(outcomes, unset).any(|broken| broken.behaviour == behaviour && is_of_part(&broken))
        });
        let works = if is_broken_by_garbage { Some(false) } else { outcomes.works((size, behaviour)) };
        let state = match works {
            Some(true) => State::Works,
            Some(false) => State::Fails,
            None => State::NotReached,
        };
        behaviours.push(Tested { behaviour, state });
    }

    let mut sample = size.map(|size| outcomes.sample[size.index()]);
    if unset.is_some()
        && let Some(tally) = &mut sample
    {
        let broken = outcomes.findings.iter().flat_map(|finding| breakages(outcomes, finding)).filter(is_of_part);
        let wrong: BTreeSet<_> =
            broken.filter(|broken| broken.case.topic == Topic::Sample).map(|broken| broken.task).collect();
        tally.right = tally.right.min(tally.played.saturating_sub(wrong.len()));
    }

    const STEPS: usize = 1_000_000;
    let out_of = size.map_or(rubric.session, |size| rubric.size(size));
    let points = out_of.share((share_earned(&behaviours, sample, rubric) * STEPS as f64).round() as usize, STEPS);
    let side = size.map(Size::side);
    Functionality { side, behaviours, sample, points, out_of, lost_to_garbage: Points::ZERO, spared: Points::ZERO }
}

/// Some rules allow no tie, no win on the last box or no line longer than is needed, and then no case has one.
fn can_be_shown(outcomes: &Outcomes, size: Option<Size>, behaviour: Behaviour) -> bool {
    let topic = match behaviour {
        Behaviour::LongLine => Topic::LongLine,
        Behaviour::LastBox => Topic::LastBox,
        Behaviour::Tie => Topic::Tie,
        _ => return true,
    };
    outcomes.tasks.iter().any(|task| Some(task.case.size) == size && task.case.topic == topic)
}

/// How much of a part is earned, from 0 to 1: some by the games of the sample, and the rest by the behaviours' weights.
fn share_earned(behaviours: &[Tested], sample: Option<Tally>, rubric: &Rubric) -> f64 {
    let (mut working_weight, mut all_weight) = (0.0, 0.0_f64);
    for tested in behaviours {
        let weight = rubric.weight(tested.behaviour).as_f64();
        all_weight += weight;
        if tested.state == State::Works {
            working_weight += weight;
        }
    }
    let by_sample = if sample.is_some() { rubric.sample_share.as_f64() / 100.0 } else { 0.0 };
    let right = sample.map_or(0.0, Tally::share_right);
    (1.0 - by_sample) * working_weight / all_weight.max(f64::MIN_POSITIVE) + by_sample * right
}
