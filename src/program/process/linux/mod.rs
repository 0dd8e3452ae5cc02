//! Runs a process on Linux: confined, in a process group of its own, and timed fairly.

mod clock;
mod confine;
mod group;
mod resident;
mod signals;
mod spawn;
mod terminal;

pub use confine::{confinement_gap, try_confinement};
pub use group::end_all;
pub use resident::Resident;
pub use spawn::fixes_addresses;

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::pipe::{PipeFlags, pipe_with};
use rustix::process::Signal;

use super::{Cancel, Ending, LOG_ALLOWANCE, Launch, Limits, Run};
use clock::Clock;
use group::Group;
use spawn::Spawner;

/// How long a program that is out of time gets to write what it has buffered.
const GRACE: Duration = Duration::from_millis(20);

/// Up to this much of the time before its first output is wine's, and not the exe's.
const WINE_START: Duration = Duration::from_secs(20);

pub struct Worker<'a> {
    launch: &'a Launch,
    spawner: Spawner,
}

impl<'a> Worker<'a> {
    /// If the launch is confined, the calling thread loses rights for good.
    pub fn new(launch: &'a Launch, folder: &'a Path) -> io::Result<Self> {
        Ok(Self { launch, spawner: Spawner::new(launch, folder)? })
    }

    pub fn run(&mut self, input: &[u8], limits: Limits) -> io::Result<Run> {
        // A file in memory holds input of any size, and a program that closes it early harms nobody.
        let mut stdin = File::from(memfd_create("script", MemfdFlags::CLOEXEC)?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        let (mut stdout, stdout_end) = Stream::new(limits.output)?;
        let (mut stderr, stderr_end) = Stream::new(limits.output + LOG_ALLOWANCE)?;
        let group =
            Group::start(|| self.spawner.spawn([stdin.as_fd(), stdout_end.as_fd(), stderr_end.as_fd()], limits.time))?;

        // Our copies of the writing ends stay open, so only output or the exit wakes us.
        let is_wine = self.launch.confinement.as_ref().is_some_and(|confinement| confinement.is_exe);
        let mut clock = Clock::start(group.leader(), limits.time, is_wine);
        let (mut verdict, mut loading) = (None, Duration::ZERO);
        loop {
            self.launch.cancel.check()?;
            let mut waits = vec![PollFd::new(&stdout.pipe, PollFlags::IN), PollFd::new(&stderr.pipe, PollFlags::IN)];
            waits.extend(group.exit().map(|exit| PollFd::new(exit, PollFlags::IN)));
            let pause = if group.exit().is_some() { clock.tick().min(Cancel::TICK) } else { Duration::from_millis(1) };
            match poll(&mut waits, Timespec::try_from(pause).ok().as_ref()) {
                Ok(_) | Err(rustix::io::Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
            let exited = group.has_exited();
            if stdout.drain()? | stderr.drain()? {
                verdict = verdict.or(Some(Ending::Floods));
                break;
            }
            let charged = clock.used();
            if is_wine && stdout.bytes.is_empty() {
                loading = charged.min(WINE_START);
            }
            let used = charged - loading;
            if exited || used > limits.time + GRACE && verdict.is_some() {
                break;
            }
            if used > limits.time && verdict.is_none() {
                verdict = Some(if clock.was_mostly_idle() { Ending::Sleeps } else { Ending::Spins });
                group.signal(Signal::TERM);
            }
        }

        let end = group.end();
        let memory = self.launch.confinement.as_ref().map_or(u64::MAX, |confinement| confinement.memory);
        let ending = verdict.unwrap_or(end.ending).given_memory(end.peak_memory, memory);
        let Stream { bytes: output, .. } = stdout;
        Ok(Run {
            output,
            reads: None,
            pauses: Vec::new(),
            ending,
            errors: stderr.bytes,
            left_children: end.left_children,
            processor_time: end.processor_time,
        })
    }
}

/// One of a program's outputs.
struct Stream {
    pipe: File,
    bytes: Vec<u8>,
    limit: usize,
}

impl Stream {
    fn new(limit: usize) -> io::Result<(Self, File)> {
        let (read, write) = pipe_with(PipeFlags::CLOEXEC)?;
        rustix::io::ioctl_fionbio(&read, true)?;
        Ok((Self { pipe: read.into(), bytes: Vec::new(), limit }, write.into()))
    }

    /// Takes what waits in the pipe, and says whether the limit is passed.
    fn drain(&mut self) -> io::Result<bool> {
        let waiting = rustix::io::ioctl_fionread(&self.pipe)?;
        let room = (self.limit + 1 - self.bytes.len()) as u64;
        self.bytes.reserve(waiting as usize);
        (&self.pipe).take(waiting.min(room)).read_to_end(&mut self.bytes)?;
        Ok(self.bytes.len() > self.limit)
    }
}
