//! Times a job so that neither a busy machine nor a virus scanner costs it anything.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::job::{Job, idle_time_of_processors};
use crate::program::process::Ending;

const TICK: Duration = Duration::from_millis(100);

/// Loading a program, and scanning it, are done in the program's own processor time.
const START: Duration = Duration::from_millis(250);

/// A scanner may hold a new program for this long, which cannot be told from sleep.
const SCAN: Duration = Duration::from_secs(20);

/// What each program's runs have shown so far.
static WAITS: Mutex<BTreeMap<PathBuf, Waits>> = Mutex::new(BTreeMap::new());

#[derive(Default)]
struct Waits {
    /// Whether it has slept for longer than any scan. Later runs then get only the delays that are known to end.
    has_overslept: bool,
    longest_that_ended: Duration,
}

pub struct Clock {
    program: PathBuf,
    started: Instant,
    sampled: Instant,
    thread_time: Duration,
    spare_time: Duration,
    busy: Duration,
    idle: Duration,
}

impl Clock {
    pub fn start(program: PathBuf) -> Self {
        let zero = Duration::ZERO;
        Self {
            program,
            started: Instant::now(),
            sampled: Instant::now(),
            thread_time: zero,
            spare_time: idle_time_of_processors(),
            busy: zero,
            idle: zero,
        }
    }

    /// How the job has passed its limit, if it has.
    pub fn overrun(&mut self, job: &Job, limit: Duration) -> Option<Ending> {
        if self.sampled.elapsed() < TICK {
            return None;
        }
        let before = (self.busy, self.thread_time);
        self.thread_time = job.thread_time().unwrap_or_default();
        self.busy = self.busy.max(job.processor_time()).max(self.thread_time);
        let spare_before = std::mem::replace(&mut self.spare_time, idle_time_of_processors());
        let mut all = WAITS.lock().expect("no holder panics");
        let waits = all.entry(self.program.clone()).or_default();
        if before == (self.busy, self.thread_time) {
            // It surely slept only while a processor was free. The least charge ends a sleeper on a busy machine too.
            self.idle += self.spare_time.saturating_sub(spare_before).clamp(TICK / 10, TICK);
        }
        self.sampled = Instant::now();

        let forgiven = if waits.has_overslept { SCAN.min(SCAN / 20 + waits.longest_that_ended) } else { SCAN };
        if self.busy > limit + START {
            Some(Ending::Spins)
        } else if self.idle > limit + forgiven {
            waits.has_overslept = true;
            Some(Ending::Sleeps)
        } else {
            None
        }
    }

    /// Call it when the job has ended by itself.
    pub fn stop(&self) {
        if let Some(waits) = WAITS.lock().expect("no holder panics").get_mut(&self.program) {
            // By the wall clock, since on a busy machine `idle` counts only a part of a delay.
            waits.longest_that_ended = waits.longest_that_ended.max(self.started.elapsed().saturating_sub(self.busy));
        }
    }

    pub fn processor_time(&self, job: &Job) -> Duration {
        self.busy.max(job.processor_time())
    }
}
