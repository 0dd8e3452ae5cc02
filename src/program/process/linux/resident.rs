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
        let ((input, requests), (replies, output)) = (pipe_with(PipeFlags::CLOEXEC)?, pipe_with(PipeFlags::CLOEXEC)?);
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
    pub fn exchange(&mut self, mut request: &[u8], most: usize, patience: Duration) -> Option<Vec<u8>> {
        let deadline = Instant::now() + patience;
        let wait = |pipe: &File, flags| {
            let tick = Timespec::try_from(Cancel::TICK).ok();
            let mut ticks = std::iter::repeat(()).take_while(|()| Instant::now() < deadline && !self.cancel.is_set());
            ticks.find(|()| poll(&mut [PollFd::new(pipe, flags)], tick.as_ref()) == Ok(1))
        };
        while !request.is_empty() {
            match (&self.requests).write(request) {
                Ok(written) => request = &request[written..],
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => wait(&self.requests, PollFlags::OUT)?,
                Err(_) => return None,
            }
        }
        let read = |length: usize| {
            let mut bytes = Vec::with_capacity(length);
            while bytes.len() < length {
                wait(&self.replies, PollFlags::IN)?;
                let waiting = rustix::io::ioctl_fionread(&self.replies).ok().filter(|&waiting| waiting > 0)?;
                (&self.replies).take(waiting.min((length - bytes.len()) as u64)).read_to_end(&mut bytes).ok()?;
            }
            Some(bytes)
        };
        let length = u32::from_le_bytes(read(4)?.try_into().ok()?) as usize;
        (length <= most).then(|| read(length))?
    }
}
