//! A process that stays, and answers one request after another.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::pipe::{PipeFlags, pipe_with};

use super::{Group, Worker};
use crate::program::process::Cancel;

/// The processor time of all its requests together.
const LIFETIME: Duration = Duration::from_secs(600);

/// It ends when it is dropped, or when its worker's thread ends.
pub struct Resident {
    requests: File,
    replies: File,
    cancel: Cancel,
    _group: Group,
}

impl Worker<'_> {
    pub fn start(&mut self) -> io::Result<Resident> {
        let (input, requests) = pipe_with(PipeFlags::CLOEXEC)?;
        let (replies, output) = pipe_with(PipeFlags::CLOEXEC)?;
        let errors = File::options().write(true).open("/dev/null")?;
        let group = Group::start(|| self.spawner.spawn([input.as_fd(), output.as_fd(), errors.as_fd()], LIFETIME))?;
        rustix::io::ioctl_fionbio(&requests, true)?;
        let cancel = self.launch.cancel.clone();
        Ok(Resident { requests: requests.into(), replies: replies.into(), cancel, _group: group })
    }
}

impl Resident {
    /// Writes a request, and reads a reply of at most `most` bytes, which come after their number as a little-endian
    /// `u32`. `None` if the process ends, is cancelled, or takes longer than `patience` by the wall clock.
    pub fn exchange(&mut self, request: &[u8], most: usize, patience: Duration) -> Option<Vec<u8>> {
        let deadline = Instant::now() + patience;
        self.write(request, deadline)?;
        let length = u32::from_le_bytes(self.read(4, deadline)?.try_into().ok()?) as usize;
        if length > most {
            return None;
        }
        self.read(length, deadline)
    }

    fn write(&self, mut bytes: &[u8], deadline: Instant) -> Option<()> {
        while !bytes.is_empty() {
            match (&self.requests).write(bytes) {
                Ok(written) => bytes = &bytes[written..],
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    self.wait_for(&self.requests, PollFlags::OUT, deadline)?;
                }
                Err(_) => return None,
            }
        }
        Some(())
    }

    fn read(&self, length: usize, deadline: Instant) -> Option<Vec<u8>> {
        let mut bytes = Vec::with_capacity(length);
        while bytes.len() < length {
            self.wait_for(&self.replies, PollFlags::IN, deadline)?;
            let waiting = rustix::io::ioctl_fionread(&self.replies).ok()?;
            if waiting == 0 {
                // A pipe that is ready and empty has been closed.
                return None;
            }
            let missing = (length - bytes.len()) as u64;
            (&self.replies).take(waiting.min(missing)).read_to_end(&mut bytes).ok()?;
        }
        Some(bytes)
    }

    /// Waits until the pipe is ready. It gives `None` at the deadline, or when the work is cancelled.
    fn wait_for(&self, pipe: &File, readiness: PollFlags, deadline: Instant) -> Option<()> {
        let tick = Timespec::try_from(Cancel::TICK).ok();
        while Instant::now() < deadline && !self.cancel.is_set() {
            if poll(&mut [PollFd::new(pipe, readiness)], tick.as_ref()) == Ok(1) {
                return Some(());
            }
        }
        None
    }
}
