//! Times a process group so that a busy machine costs it nothing.
//!
//! The group is charged its processor time, and the time in which none of its threads could have run.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::process::Pid;

pub struct Clock {
    group: Pid,
    tick: Duration,
    started: Instant,
    sampled: Instant,
    busy: Duration,
    idle: Duration,
}

/// Ends even a process that is stuck in the kernel: this share of the wall clock is always charged.
const WALL_CLOCK_SHARE: u32 = 100;

impl Clock {
    pub fn start(group: Pid, limit: Duration) -> Self {
        let tick = (limit / 10).clamp(Duration::from_millis(10), Duration::from_millis(100));
        let now = Instant::now();
        Self { group, tick, started: now, sampled: now, busy: Duration::ZERO, idle: Duration::ZERO }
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
            self.idle += if could_run { Duration::ZERO } else { self.tick };
            self.sampled = Instant::now();
        }
        (self.busy + self.idle).max(self.started.elapsed().saturating_sub(Duration::from_secs(30)) / WALL_CLOCK_SHARE)
    }

    pub fn was_mostly_idle(&self) -> bool {
        self.idle > self.busy
    }

    /// The group's processor time, and whether any thread is running, ready to, or waiting for the disk.
    fn sample(&self) -> (Duration, bool) {
        let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let (mut ticks, mut could_run) = (0, false);
        for process in entries(Path::new("/proc")) {
            let pid = process.file_name().and_then(|name| name.to_str()?.parse().ok());
            // SAFETY: it takes and gives a number. rustix's version cannot give a kernel thread's group, which is 0.
            if pid.is_some_and(|pid| unsafe { libc::getpgid(pid) } == self.group.as_raw_pid()) {
                // Fields 14 to 17 of proc_pid_stat(5): its own times, and those of children that it has waited for.
                ticks +=
                    stat(&process).iter().skip(11).take(4).filter_map(|time| time.parse::<u64>().ok()).sum::<u64>();
                could_run |= entries(&process.join("task"))
                    .any(|thread| stat(&thread).first().is_some_and(|state| state == "R" || state == "D"));
            }
        }
        (Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()), could_run)
    }
}

/// The fields of a `stat` file from the third on. The second, the name, may hold anything.
fn stat(task: &Path) -> Vec<String> {
    let text = fs::read(task.join("stat")).unwrap_or_default();
    let fields = text.rsplit(|&byte| byte == b')').next().unwrap_or_default();
    String::from_utf8_lossy(fields).split_whitespace().map(str::to_owned).collect()
}
