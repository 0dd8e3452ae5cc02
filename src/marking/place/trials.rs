//! Chooses the few moments of a run that are forced, since each needs a run of its own.

use std::collections::BTreeMap;

use super::probes::{Kind, Moment, Probed};

/// Of the moments at which one probe has one value, so many are tried, from the first to the last.
const MOMENTS_PER_VALUE: usize = 5;

/// A function that returns a count or a box has many values, and only so many are tried.
const MOST_VALUES_PER_PROBE: usize = 4;

/// The limits for one window. They are counted and never timed, so that every machine finds the same place.
const MOST_TRIALS: usize = 1_200;
const MOST_MOMENTS_RUN: usize = 40_000_000;

pub struct Trial {
    pub moment: Moment,
    /// The index of the forced value among [`Probed::values`], for a probe that takes one.
    pub value_index: usize,
    /// Whether the probe gives that value at all its later moments too.
    pub is_held: bool,
}

/// The trials for the moments in `window`, which is a part of the whole `run`, in the order of their moments.
pub fn of(window: &[Moment], run: &[Moment], probed: &Probed) -> Vec<Trial> {
    let mut by_probe = BTreeMap::<usize, BTreeMap<i32, Vec<&Moment>>>::new();
    for moment in window {
        by_probe.entry(moment.probe).or_default().entry(moment.value).or_default().push(moment);
    }
    // Every probe gets its first try before any gets a second, in case the limit is reached.
    let mut by_turn = Vec::new();
    for moments in by_probe.values().flat_map(|by_value| by_value.values().take(MOST_VALUES_PER_PROBE)) {
        for (turn, moment) in spread(moments).into_iter().enumerate() {
            let indexes = value_indexes(moment, run, probed);
            by_turn.extend(
                indexes.into_iter().map(|value_index| (turn, Trial { moment: *moment, value_index, is_held: false })),
            );
        }
    }
    by_turn.sort_by_key(|(turn, _)| *turn);
    let most = MOST_TRIALS.min(MOST_MOMENTS_RUN / run.len().max(1));
    let mut trials: Vec<_> = by_turn.into_iter().take(most).map(|(_, trial)| trial).collect();
    trials.sort_by_key(|trial| (trial.moment.index, trial.value_index));
    trials
}

/// The trials in which a function goes on returning its forced value. A program may ask it twice about one move: whether
/// somebody has won, and then who.
pub fn held(window: &[Moment], run: &[Moment], probed: &Probed) -> Vec<Trial> {
    let returns: Vec<_> = window.iter().copied().filter(|moment| probed.probe(moment).kind == Kind::Return).collect();
    of(&returns, run, probed).into_iter().map(|trial| Trial { is_held: true, ..trial }).collect()
}

/// The last of the items, and others at even steps back to the first.
fn spread<T: Copy>(items: &[T]) -> Vec<T> {
    let last = items.len() - 1;
    let steps = last.min(MOMENTS_PER_VALUE - 1);
    (0..=steps).map(|step| items[last - step * last / steps.max(1)]).collect()
}

fn value_indexes(moment: &Moment, run: &[Moment], probed: &Probed) -> Vec<usize> {
    let indexes_of = |is_wanted: &dyn Fn(i32) -> bool| {
        (0..probed.values.len()).filter(|&index| is_wanted(probed.values[index])).collect()
    };
    match probed.probe(moment).kind {
        Kind::Decision | Kind::Statement => vec![0],
        Kind::Return => indexes_of(&|value| value != moment.value),
        // Any wrong count could be made up for at the very start, so only a variable that starts again is of interest.
        Kind::FirstValue if run[..moment.index].iter().any(|earlier| earlier.probe == moment.probe) => {
            indexes_of(&|value| value == 1 || value == 2)
        }
        Kind::FirstValue | Kind::Entry => Vec::new(),
    }
}
