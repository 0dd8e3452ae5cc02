//! Finds the lines to read for a fault that has no repair, by changing one thing at one moment of a failing run.
//!
//! If the run goes right when `ResultChecking` returns 1 in place of 0, that call is where it went wrong. [`probes`] builds a
//! program in which any such moment can be forced, [`trials`] chooses the moments to try, and [`stretch`] makes a place of
//! those that put the run right.

mod probes;
mod stretch;
mod trials;

use serde::{Deserialize, Serialize};

use super::Settings;
use super::repair::Chain;
use crate::base::parallel;
use crate::program::source::SourceLine;
use crate::program::toolchain::{Program, Toolchain};
use probes::{Moment, Probed};
use trials::Trial;

/// Only the first faults of a program get a place.
pub const MOST_FAULTS: usize = 4;

/// A run that shows a fault.
pub struct FailingRun<'a> {
    /// The index of the fault.
    pub fault: usize,
    pub input: Vec<u8>,
    /// The fault has shown before the program reads or prints more than this.
    pub lines_read: usize,
    pub bytes_printed: usize,
    /// Whether the fault is that the last line is taken, where it should be refused.
    pub takes_bad_input: bool,
    pub is_mended_in: IsMended<'a>,
}

impl FailingRun<'_> {
    /// The last line that is read before the fault, if that is a number.
    fn last_number(&self) -> Option<i32> {
        let line = self.input.split(|&byte| byte == b'\n').nth(self.lines_read.checked_sub(1)?)?;
        str::from_utf8(line).ok()?.parse().ok()
    }
}

/// Whether a build of the program has lost the fault on the run's input.
pub type IsMended<'a> = Box<dyn Fn(&Program, Settings) -> bool + Sync + 'a>;

/// Some lines of the file that holds `main`. Both ends count from 1, and belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Lines {
    pub from: usize,
    pub to: usize,
}

/// [`Lines`] as a report needs them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stretch {
    pub start: SourceLine,
    pub to: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Place {
    /// The index of the fault.
    pub fault: usize,
    pub stretch: Stretch,
    pub clue: Clue,
}

/// The fact that a place rests on. Each but the last is a change at one moment that puts the run right.
#[derive(Serialize, Deserialize)]
pub enum Clue {
    /// The values are written as in C.
    Returns {
        function: String,
        wrong: String,
        right: String,
    },
    Decides {
        line: usize,
        wrong: bool,
    },
    Runs {
        line: usize,
    },
    /// A declaration gives its variable the first value again.
    StartsAgain {
        line: usize,
    },
    /// No single change helps. The lines are those that run between the last read and the fault.
    RunsLast,
}

pub fn find(toolchain: &Toolchain, chain: &Chain, runs: &[&FailingRun], settings: Settings) -> Vec<Place> {
    if runs.is_empty() {
        return Vec::new();
    }
    let Some(probed) = Probed::build(toolchain, chain) else { return Vec::new() };
    runs.iter().filter_map(|run| place_of(run, chain, &probed, settings)).collect()
}

fn place_of(run: &FailingRun, chain: &Chain, probed: &Probed, settings: Settings) -> Option<Place> {
    // The probes move the variables, which can hide the fault of a program that overruns an array.
    if (run.is_mended_in)(&probed.unforced(), settings) {
        return None;
    }
    let moments = probed.moments(run)?;
    let lines_read = moments.last()?.lines_read;
    let (earlier, since_last_read) = moments.split_at(moments.partition_point(|moment| moment.lines_read < lines_read));

    // To change a good answer is to play another game, in which the fault may well not show.
    let good_answer = run.last_number().filter(|_| !run.takes_bad_input);
    let changeable = |window: &[Moment]| -> Vec<Moment> {
        let hands_on_answer =
            |moment: &Moment| good_answer.is_some_and(|number| stretch::hands_on(number, moment, &moments, probed));
        window.iter().copied().filter(|moment| !hands_on_answer(moment)).collect()
    };
    let cures_among = |trials: Vec<Trial>| -> Vec<Trial> {
        let are_cures =
            parallel::map(settings.jobs, &trials, |trial| (run.is_mended_in)(&probed.forced(trial), settings));
        trials.into_iter().zip(are_cures).filter_map(|(trial, is_cure)| is_cure.then_some(trial)).collect()
    };
    // Most faults show as soon as they happen. A wrong score is one that does not.
    let latest = changeable(since_last_read);
    let mut cures = cures_among(trials::of(&latest, &moments, probed));
    if cures.is_empty() {
        cures = cures_among(trials::held(&latest, &moments, probed));
    }
    if cures.is_empty() {
        cures = cures_among(trials::of(&changeable(earlier), &moments, probed));
    }
    if let Some(number) = run.last_number().filter(|_| run.takes_bad_input) {
        stretch::drop_cures_of_reading(&mut cures, number, &moments, probed);
    }
    let (lines, clue) = if !cures.is_empty() {
        stretch::of_cures(&cures, &moments, probed)
    } else if run.takes_bad_input {
        // A statement's moment comes just before it runs.
        (stretch::of_read(earlier.last()?, probed), Clue::RunsLast)
    } else {
        (stretch::of_last_reply(since_last_read, &moments, probed)?, Clue::RunsLast)
    };
    Some(Place { fault: run.fault, stretch: Stretch { start: chain.source.line(lines.from)?, to: lines.to }, clue })
}
