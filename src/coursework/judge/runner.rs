//! Runs one program within a budget, so that one that hangs does not cost a timeout for each case.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::{Options, Playable};
use crate::coursework::suite::{Answers, Session};
use crate::game::dialogue::{Engine, Event};
use crate::program::process::{Ending, Limits, Run};
use crate::program::toolchain::{Error, Trace};

/// A program is given up after so many hangs.
const MOST_HANGS: usize = 200;

/// The least time that a run gets, and the least once so many have hung that the program is plainly at fault.
/// Windows counts processor time in steps of 15.6 ms, so any less could end a run that has only just begun.
const LEAST_TIME: Duration = Duration::from_millis(50);
const LEAST_TIME_AFTER_MANY_HANGS: Duration = Duration::from_millis(16);
const MANY_HANGS: usize = 8;

/// A long session gets more time, and any gets room for a far wordier display than the engine's.
pub fn limits(time: Duration, session: &Session) -> Limits {
    let expected = session.transcript.len();
    Limits {
        time: time * (1 + session.reads.len() as u32 / 1000),
        output: (64 << 10) + (12 * expected).min(3 * expected + (1 << 20)),
    }
}

pub struct Runner<'a> {
    pub program: &'a dyn Playable,
    pub options: Options<'a>,
    supplied_prompt: Option<SuppliedPrompt>,
    usage: Mutex<Usage>,
}

/// The size prompt that is put into the output of a program that asks no size.
struct SuppliedPrompt {
    welcome: Vec<u8>,
    prompt: Vec<u8>,
}

/// What the runs so far have cost.
#[derive(Default)]
struct Usage {
    hangs: usize,
    /// How the first case that hung has ended. The verdict is then a failure in any event, so later ones get less time.
    first_hang: Option<Ending>,
    /// The longest times of the runs that finished. It is `None` until one has.
    slowest: Option<Times>,
    processor_time: Duration,
}

#[derive(Clone, Copy, Default)]
struct Times {
    wall: Duration,
    processor: Duration,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a dyn Playable, engine: &Engine, options: Options<'a>) -> Self {
        let supplied_prompt = options
            .supplies_size_prompt
            .then(|| SuppliedPrompt { welcome: engine.text(Event::Welcome), prompt: engine.text(Event::SizePrompt) });
        Self { program, options, supplied_prompt, usage: Mutex::default() }
    }

    fn usage(&self) -> MutexGuard<'_, Usage> {
        self.usage.lock().expect("no holder of this lock panics")
    }

    /// Runs a case. `session` is the engine's play of it.
    pub fn run(&self, lines: &Answers, session: &Session) -> Result<Run, Error> {
        let first_hang = self.usage().first_hang;
        let timeout = if first_hang.is_some() { self.short_timeout() } else { self.options.timeout };
        let mut run = self.run_within(timeout, lines, session)?;
        // A loop that takes memory is now stopped before it has taken all, and is still that loop.
        if first_hang == Some(Ending::OutOfMemory) && run.ending == Ending::Spins {
            run.ending = Ending::OutOfMemory;
        }
        if run.ending.is_costly() {
            self.usage().first_hang.get_or_insert(run.ending);
        }
        Ok(run)
    }

    /// Runs answers that a correct program may well hang on. Once some run has finished, it gets little time.
    pub fn probe(&self, lines: &Answers, session: &Session) -> Result<Run, Error> {
        let has_finished = self.usage().slowest.is_some();
        if has_finished { self.run_within(self.short_timeout(), lines, session) } else { self.run(lines, session) }
    }

    /// Runs with the whole timeout, whatever came before.
    pub fn unhurried(&self, lines: &Answers, session: &Session) -> Result<Run, Error> {
        self.run_within(self.options.timeout, lines, session)
    }

    /// A small part of the timeout, which is still ten times what the program has ever needed.
    fn short_timeout(&self) -> Duration {
        let timeout = self.options.timeout;
        let usage = self.usage();
        let slowest = usage.slowest.unwrap_or_default();
        let ample = slowest.wall.max(slowest.processor) * 10;
        let least = if usage.hangs >= MANY_HANGS && usage.slowest.is_some() {
            (timeout / 125).max(LEAST_TIME_AFTER_MANY_HANGS)
        } else {
            (timeout / 40).max(LEAST_TIME)
        };
        least.max(ample).min(timeout)
    }

    fn run_within(&self, timeout: Duration, lines: &Answers, session: &Session) -> Result<Run, Error> {
        let start = Instant::now();
        let mut run = self.program.run(self.input(lines), limits(timeout, session))?;
        self.usage().add(&run, start.elapsed(), self.options.timeout);
        if let Some(supplied) = &self.supplied_prompt {
            supplied.insert_into(&mut run);
        }
        Ok(run)
    }

    /// Ties a run to the source, if there is one. The timeout is divided by `haste`.
    pub fn trace(&self, lines: &Answers, session: &Session, haste: u32) -> Option<Trace> {
        self.program.built()?.trace(self.input(lines), limits(self.options.timeout / haste, session))
    }

    /// What the program is given for these lines. If it asks no size, it does not get the first.
    pub fn input<'b>(&self, lines: &'b Answers) -> &'b [u8] {
        if self.supplied_prompt.is_some()
            && let Some(size) = lines.iter().next()
        {
            return &lines.as_bytes()[size.len() + 1..];
        }
        lines.as_bytes()
    }

    pub fn hangs_too_often(&self) -> bool {
        self.usage().hangs >= MOST_HANGS
    }

    pub fn is_given_up(&self) -> bool {
        self.options.stops_over_budget && self.is_too_slow()
    }

    /// Whether the budget is used up, or is sure to be, since even one game takes a large part of it.
    pub fn is_too_slow(&self) -> bool {
        let Some(budget) = self.options.budget else { return false };
        let usage = self.usage();
        usage.processor_time > budget || usage.slowest.unwrap_or_default().processor > budget / 100
    }
}

impl Usage {
    fn add(&mut self, run: &Run, elapsed: Duration, timeout: Duration) {
        self.processor_time += run.processor_time;
        if run.ending.is_costly() {
            self.hangs += 1;
            return;
        }
        if run.ending == Ending::Floods {
            return;
        }
        // The wall clock covers a program that sleeps, and only one that runs without the shim really does.
        let wall = if run.reads.is_some() {
            Duration::ZERO
        } else if self.slowest.is_none() {
            // The first run also waits for a start that later ones are spared.
            elapsed.min(timeout / 100)
        } else {
            elapsed.min(timeout)
        };
        let slowest = self.slowest.get_or_insert_default();
        slowest.wall = slowest.wall.max(wall);
        slowest.processor = slowest.processor.max(run.processor_time);
    }
}

impl SuppliedPrompt {
    /// Makes the run look as if the program had asked for the size after its welcome, and read the answer.
    fn insert_into(&self, run: &mut Run) {
        let at = if run.output.starts_with(&self.welcome) { self.welcome.len() } else { 0 };
        run.output.splice(at..at, self.prompt.iter().copied());
        if let Some(reads) = &mut run.reads {
            reads.insert(0, at);
            for read in reads {
                *read += self.prompt.len();
            }
        }
        for pause in &mut run.pauses {
            if *pause >= at {
                *pause += self.prompt.len();
            }
        }
    }
}
