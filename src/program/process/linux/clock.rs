//! Times a process group so that a busy machine costs it nothing.
//!
//! The group is charged its processor time, and the time in which none of its threads could have run.

use std::time::{Duration, Instant};

use procfs::process::{Process, all_processes};
use procfs::{Current, LoadAverage};
use rustix::process::Pid;

pub struct Clock {
    group: Pid,
    /// Wine waits for its server, which may itself be waiting for a processor.
    is_wine: bool,
    tick: Duration,
    started: Instant,
    sampled: Instant,
    busy: Duration,
    idle: Duration,
}

/// Ends even a process that is stuck in the kernel: this share of the wall clock is always charged.
const WALL_CLOCK_SHARE: u32 = 100;

impl Clock {
    pub fn start(group: Pid, limit: Duration, is_wine: bool) -> Self {
        let tick = (limit / 10).clamp(Duration::from_millis(10), Duration::from_millis(100));
        let now = Instant::now();
        Self { group, is_wine, tick, started: now, sampled: now, busy: Duration::ZERO, idle: Duration::ZERO }
    }

    /// How often [`Clock::used`] wants to be called.
    pub fn tick(&self) -> Duration {
        self.tick
    }

    /// The time charged so far. A run that ends within one tick never reads `/proc`.
    pub fn used(&mut self) -> Duration {
        if self.sampled.elapsed() >= self.tick {
            let (busy, could_run) = self.sample();
            self.busy = self.busy.max(busy);
            // One tick, however late we woke: our own delay is not the program's.
            self.idle += match could_run {
                true => Duration::ZERO,
                false if self.is_wine && are_processors_busy() => self.tick / 10,
                false => self.tick,
            };
            self.sampled = Instant::now();
        }
        (self.busy + self.idle).max(self.started.elapsed().saturating_sub(Duration::from_secs(30)) / WALL_CLOCK_SHARE)
    }

    pub fn was_mostly_idle(&self) -> bool {
        self.idle > self.busy
    }

    /// The group's processor time, and whether any thread is running, ready to, or waiting for the disk.
    fn sample(&self) -> (Duration, bool) {
        let (mut ticks, mut could_run) = (0, false);
        // SAFETY: it takes and gives a number. rustix's version cannot give a kernel thread's group, which is 0.
        let is_member = |process: &Process| unsafe { libc::getpgid(process.pid) } == self.group.as_raw_pid();
        for process in all_processes().into_iter().flatten().flatten().filter(is_member) {
            // Its own times, and those of children that it has waited for.
            ticks += process.stat().map_or(0, |stat| stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64);
            let mut threads = process.tasks().into_iter().flatten().flatten();
            could_run |= threads.any(|thread| thread.stat().is_ok_and(|stat| matches!(stat.state, 'R' | 'D')));
        }
        (Duration::from_millis(ticks * 1000 / procfs::ticks_per_second()), could_run)
    }
}

fn are_processors_busy() -> bool {
    let processors = std::thread::available_parallelism().map_or(1, usize::from);
    LoadAverage::current().is_ok_and(|load| load.cur as usize > processors)
}
