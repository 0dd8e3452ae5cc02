//! Lets a person use a process, through a terminal of its own, so that it gets no hold on ours.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{LocalModes, OptionalActions, OutputModes, tcgetattr, tcsetattr};

use super::{Group, Worker};
use crate::program::process::Ending;

const PROCESSOR_TIME: Duration = Duration::from_secs(600);
const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };

/// Ctrl-D, twice in case a line is unfinished.
const END_OF_INPUT: &[u8] = b"\x04\x04";

impl Worker<'_> {
    /// Passes our standard input to the process, and what it prints to `show`, until it ends or `show` says no.
    pub fn attend(&mut self, mut show: impl FnMut(&[u8]) -> bool) -> io::Result<Ending> {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let mut ours = File::from(openpt(flags)?);
        unlockpt(&ours)?;
        let theirs = ioctl_tiocgptpeer(&ours, flags)?;
        // Our own terminal echoes, and turns newlines into what it needs.
        let mut modes = tcgetattr(&theirs)?;
        modes.local_modes -= LocalModes::ECHO;
        modes.output_modes -= OutputModes::OPOST;
        tcsetattr(&theirs, OptionalActions::Now, &modes)?;
        let group = Group::start(|| self.spawner.spawn([theirs.as_fd(); 3], PROCESSOR_TIME))?;

        let mut keyboard = ours.try_clone()?;
        std::thread::Builder::new().spawn(move || {
            _ = io::copy(&mut io::stdin().lock(), &mut keyboard);
            while keyboard.write_all(END_OF_INPUT).is_ok() {}
        })?;
        let mut buffer = [0; 1 << 14];
        loop {
            let mut waits = [PollFd::new(&ours, PollFlags::IN)];
            let has_exited = group.has_exited();
            rustix::io::retry_on_intr(|| poll(&mut waits, Some(&TICK)))?;
            let length = if waits[0].revents().is_empty() { 0 } else { ours.read(&mut buffer)? };
            if (length == 0 && has_exited) || !show(&buffer[..length]) {
                return Ok(group.end().ending);
            }
        }
    }
}
