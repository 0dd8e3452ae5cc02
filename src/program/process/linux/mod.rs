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
        let verdict = self.watch(&group, &mut stdout, &mut stderr, limits.time)?;

        let end = group.end();
        let memory = self.launch.confinement.as_ref().map_or(u64::MAX, |confinement| confinement.memory);
        Ok(Run {
            output: stdout.bytes,
            reads: None,
            pauses: Vec::new(),
            ending: verdict.unwrap_or(end.ending).given_memory(end.peak_memory, memory),
            errors: stderr.bytes,
            left_children: end.left_children,
            processor_time: end.processor_time,
        })
    }

    /// Collects the output until the program exits or must be stopped. If it passes a limit, this gives that ending.
    fn watch(
        &self,
        group: &Group,
        stdout: &mut Stream,
        stderr: &mut Stream,
        time: Duration,
    ) -> io::Result<Option<Ending>> {
        let is_wine = self.launch.confinement.as_ref().is_some_and(|confinement| confinement.is_exe);
        let mut clock = Clock::start(group.leader(), time, is_wine);
        let mut wine_start = Duration::ZERO;
        let mut timeout = None;
        loop {
            self.launch.cancel.check()?;
            wait_for_output_or_exit(group, [stdout, stderr], clock.tick().min(Cancel::TICK))?;
            // The exit is asked for first, so that all that was printed before it is drained.
            let has_exited = group.has_exited();
            stdout.drain()?;
            stderr.drain()?;
            if stdout.is_flooded() || stderr.is_flooded() {
                return Ok(Some(timeout.unwrap_or(Ending::Floods)));
            }

            let charged = clock.used();
            if is_wine && stdout.bytes.is_empty() {
                wine_start = charged.min(WINE_START);
            }
            let used = charged - wine_start;
            if has_exited || (timeout.is_some() && used > time + GRACE) {
                return Ok(timeout);
            }
            if timeout.is_none() && used > time {
                timeout = Some(if clock.was_mostly_idle() { Ending::Sleeps } else { Ending::Spins });
                group.signal(Signal::TERM);
            }
        }
    }
}

fn wait_for_output_or_exit(group: &Group, streams: [&Stream; 2], longest: Duration) -> io::Result<()> {
    let mut waits = Vec::from(streams.map(|stream| PollFd::new(&stream.pipe, PollFlags::IN)));
    let pause = if let Some(exit) = group.exit() {
        waits.push(PollFd::new(exit, PollFlags::IN));
        longest
    } else {
        // On an old kernel the exit cannot wake us, so we look often.
        Duration::from_millis(1)
    };
    match poll(&mut waits, Timespec::try_from(pause).ok().as_ref()) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// One of a program's outputs.
struct Stream {
    pipe: File,
    bytes: Vec<u8>,
    limit: usize,
}

impl Stream {
    /// Also gives the writing end of the pipe, for the program.
    fn new(limit: usize) -> io::Result<(Self, File)> {
        let (read, write) = pipe_with(PipeFlags::CLOEXEC)?;
        rustix::io::ioctl_fionbio(&read, true)?;
        Ok((Self { pipe: read.into(), bytes: Vec::new(), limit }, write.into()))
    }

    /// Takes what waits in the pipe, up to one byte past the limit.
    fn drain(&mut self) -> io::Result<()> {
        let waiting = rustix::io::ioctl_fionread(&self.pipe)?;
        let room = (self.limit + 1 - self.bytes.len()) as u64;
        self.bytes.reserve(waiting as usize);
        (&self.pipe).take(waiting.min(room)).read_to_end(&mut self.bytes)?;
        Ok(())
    }

    fn is_flooded(&self) -> bool {
        self.bytes.len() > self.limit
    }
}
