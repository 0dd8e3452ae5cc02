//! Runs one program within a budget, so that one that hangs does not cost a timeout for each case.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::{Options, Playable};
use crate::dialogue::{Engine, Event};
use crate::process::{Ending, Limits, Run};
use crate::suite::{Answers, Session};
use crate::toolchain::{Error, Trace};

/// A program is given up after so many hangs.
const MOST_HANGS: usize = 200;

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
    /// The welcome, and the size prompt that is put after it.
    supplied: Option<[Vec<u8>; 2]>,
    usage: Mutex<Usage>,
}

#[derive(Default)]
struct Usage {
    hangs: usize,
    /// Whether a case has taken the whole timeout. The verdict is then a failure in any event, so later ones get less.
    has_timed_out: bool,
    /// The longest run that finished, by the wall clock and in processor time.
    slowest: Option<[Duration; 2]>,
    total: Duration,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a dyn Playable, engine: &Engine, options: Options<'a>) -> Self {
        let supplied =
            options.supplies_size_prompt.then(|| [Event::Welcome, Event::SizePrompt].map(|event| engine.text(event)));
        Self { program, options, supplied, usage: Mutex::default() }
    }

    fn usage(&self) -> MutexGuard<'_, Usage> {
        self.usage.lock().expect("no holder of this lock panics")
    }

    /// Runs a case. `session` is the engine's play of it.
    pub fn run(&self, lines: &Answers, session: &Session) -> Result<Run, Error> {
        let is_hurried = self.usage().has_timed_out;
        let run = self.timed(lines, session, is_hurried)?;
        self.usage().has_timed_out |= matches!(run.ending, Ending::Spins | Ending::Sleeps);
        Ok(run)
    }

    /// Runs answers that a correct program may well hang on. Once some run has finished, it gets little time.
    pub fn probe(&self, lines: &Answers, session: &Session) -> Result<Run, Error> {
        let has_finished = self.usage().slowest.is_some();
        if has_finished { self.timed(lines, session, true) } else { self.run(lines, session) }
    }

    /// Runs with the whole timeout, whatever came before.
    pub fn unhurried(&self, lines: &Answers, session: &Session) -> Result<Run, Error> {
        self.timed(lines, session, false)
    }

    fn timed(&self, lines: &Answers, session: &Session, is_hurried: bool) -> Result<Run, Error> {
        let (timeout, slowest) = (self.options.timeout, self.usage().slowest.unwrap_or_default());
        let short = (timeout / 40).max(Duration::from_millis(50)).max(slowest[0].max(slowest[1]) * 10).min(timeout);
        let start = Instant::now();
        let mut run = self.program.run(self.input(lines), limits(if is_hurried { short } else { timeout }, session))?;
        let mut usage = self.usage();
        usage.total += run.processor_time;
        if run.ending.is_costly() {
            usage.hangs += 1;
        } else if run.ending != Ending::Floods {
            // The wall clock covers a program that sleeps. Its first runs also wait for a start that later ones are spared.
            let [wall, processor] = usage.slowest.unwrap_or_default();
            let slept = start.elapsed().min(if usage.slowest.is_some() { timeout } else { timeout / 100 });
            let slept = if run.reads.is_none() { slept } else { Duration::ZERO };
            usage.slowest = Some([wall.max(slept), processor.max(run.processor_time)]);
        }
        if let Some([welcome, prompt]) = &self.supplied {
            let at = if run.output.starts_with(welcome) { welcome.len() } else { 0 };
            run.output.splice(at..at, prompt.iter().copied());
            run.reads = run.reads.map(|reads| [at].into_iter().chain(reads).map(|read| read + prompt.len()).collect());
            run.pauses.iter_mut().filter(|pause| **pause >= at).for_each(|pause| *pause += prompt.len());
        }
        Ok(run)
    }

    /// Ties a run to the source, if there is one. The timeout is divided by `haste`.
    pub fn trace(&self, lines: &Answers, session: &Session, haste: u32) -> Option<Trace> {
        self.program.built()?.trace(self.input(lines), limits(self.options.timeout / haste, session))
    }

    /// What the program is given for these lines.
    pub fn input<'b>(&self, lines: &'b Answers) -> &'b [u8] {
        let size = lines.iter().next().filter(|_| self.supplied.is_some());
        &lines.as_bytes()[size.map_or(0, |size| size.len() + 1)..]
    }

    pub fn hangs_too_often(&self) -> bool {
        self.usage().hangs >= MOST_HANGS
    }

    pub fn is_given_up(&self) -> bool {
        self.options.stops_over_budget && self.is_too_slow()
    }

    /// Whether the budget is used up, or is sure to be, since even one game takes a large part of it.
    pub fn is_too_slow(&self) -> bool {
        let usage = self.usage();
        self.options
            .budget
            .is_some_and(|budget| usage.total > budget || usage.slowest.unwrap_or_default()[1] > budget / 100)
    }
}
