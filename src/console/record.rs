//! Takes a reference's output for a test, if that is fit to be expected of everyone.

use std::time::{Duration, Instant};

use super::builds::{Builds, are_alike};
use super::failure::last_lines;
use super::folder::MAX_FILE;
use crate::base::parallel;
use crate::marking::Settings;
use crate::program::process::{Ending, Limits, Run};
use crate::program::source::SourceLine;
use crate::program::toolchain::{Error, Program, UnsetVariable};
use crate::transcript::compare::{Compare, Difference};

/// `time()` has moved on after so long, and with it any seed that is taken from it.
const NEXT_SECOND: Duration = Duration::from_millis(1050);

/// Why a test was not recorded.
pub enum Refusal {
    Stops {
        ending: Ending,
        place: Option<SourceLine>,
    },
    /// A script ends as after an error that it did not catch. These are the last lines that it logged.
    Fails {
        status: i32,
        log: Vec<String>,
    },
    UnsetVariable(Option<UnsetVariable>),
    /// Two runs differ, in their outputs unless there is no difference to give.
    Varies(Option<Box<Difference>>),
}

/// The reference's output for each input. It is run twice on each, at different times.
pub fn outputs(
    reference: Program,
    inputs: &[Vec<u8>],
    settings: Settings,
) -> Result<Vec<Result<Vec<u8>, Refusal>>, Error> {
    let builds = Builds::new(reference)?;
    let limits = Limits { time: settings.timeout, output: MAX_FILE };
    let firsts = parallel::try_map(settings.jobs, inputs, |input| {
        Ok::<_, Error>((first_run(&builds, input, limits)?, Instant::now()))
    })?;

    let tests: Vec<_> = inputs.iter().zip(&firsts).collect();
    let refusals = parallel::try_map(settings.jobs, &tests, |(input, (first, ended))| {
        let Ok(first) = first else { return Ok(None) };
        if builds.has_real_clock() {
            std::thread::sleep(NEXT_SECOND.saturating_sub(ended.elapsed()));
        }
        let second = builds.on_another_day(input, limits)?;
        let difference = || Compare::Bytes.first_difference(&first.output, &second.output).map(Box::new);
        Ok::<_, Error>((!are_alike(first, &second)).then(|| Refusal::Varies(difference())))
    })?;

    let output = |((first, _), refusal): ((Result<Run, Refusal>, _), Option<Refusal>)| match refusal {
        Some(refusal) => Err(refusal),
        None => first.map(|run| run.output),
    };
    Ok(firsts.into_iter().zip(refusals).map(output).collect())
}

fn first_run(builds: &Builds, input: &[u8], limits: Limits) -> Result<Result<Run, Refusal>, Error> {
    let observed = builds.observe(input, limits)?;
    if observed.with_garbage.is_some() {
        return Ok(Err(Refusal::UnsetVariable(builds.unset_variable(input, limits))));
    }
    let Ending::Exited(status) = observed.run.ending else {
        let place = builds.trace(&observed, input, limits).and_then(|trace| trace.stopped);
        return Ok(Err(Refusal::Stops { ending: observed.run.ending, place }));
    };
    // An interpreter catches the crash of a script, and ends with its message and a status.
    let log = last_lines(&observed.run.errors);
    if builds.fast.is_native() && status != 0 && !log.is_empty() {
        return Ok(Err(Refusal::Fails { status, log }));
    }
    Ok(Ok(observed.run))
}
