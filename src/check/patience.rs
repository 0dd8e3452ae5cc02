//! Keeps a program that hangs from costing one timeout for each case.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use crate::game::Size;
use crate::process::{Ending, Run};
use crate::suite::Topic;

/// A program that has finished no case is given up after this many hangs, and any program after ten times as many.
const HANGS: usize = 3;

/// Only the first hang costs the whole timeout. The verdict is then a failure in any case, so later cases get less.
pub struct Patience {
    timeout: Duration,
    record: Mutex<Record>,
}

#[derive(Default)]
struct Record {
    /// Runs that timed out or used up their memory.
    hangs: usize,
    has_timed_out: bool,
    hanging_topics: HashSet<(Size, Topic)>,
    /// The most processor time that a finished run took.
    slowest: Option<Duration>,
}

impl Patience {
    pub fn new(timeout: Duration) -> Self {
        Self { timeout, record: Mutex::default() }
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().expect("no holder of this lock panics")
    }

    /// Calls `run` with the time that it may take. There is no run if a case of its topic has hung, or,
    /// for a run without a topic, if too many have.
    pub fn run<E>(
        &self,
        topic: Option<(Size, Topic)>,
        run: impl FnOnce(Duration) -> Result<Run, E>,
    ) -> Result<Option<Run>, E> {
        if topic.map_or_else(|| self.is_spent(), |topic| self.record().hanging_topics.contains(&topic)) {
            return Ok(None);
        }
        let run = run(self.allowance())?;
        let mut record = self.record();
        if run.ending.is_costly() {
            record.hangs += 1;
            record.has_timed_out |= run.ending != Ending::OutOfMemory;
            record.hanging_topics.extend(topic);
        } else {
            record.slowest = record.slowest.max(Some(run.processor_time));
        }
        Ok(Some(run))
    }

    fn allowance(&self) -> Duration {
        let record = self.record();
        let short = (self.timeout / 40).max(Duration::from_millis(50)).max(record.slowest.unwrap_or_default() * 10);
        if record.has_timed_out { short.min(self.timeout) } else { self.timeout }
    }

    pub fn is_spent(&self) -> bool {
        let record = self.record();
        record.hangs >= if record.slowest.is_none() { HANGS } else { 10 * HANGS }
    }
}
