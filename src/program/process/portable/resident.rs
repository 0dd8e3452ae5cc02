//! A process that stays, and answers one request after another.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::group::Group;
use crate::program::process::Cancel;

pub struct Resident {
    requests: Sender<(Vec<u8>, usize)>,
    replies: Receiver<Vec<u8>>,
    cancel: Cancel,
    _group: Group,
}

impl Resident {
    /// A pipe cannot be waited on with a time limit everywhere, so a thread does the waiting. It ends with the process.
    pub(super) fn new(group: Group, cancel: Cancel, mut input: PipeWriter, mut output: PipeReader) -> io::Result<Self> {
        let ((requests, queue), (report, replies)) = (channel::<(Vec<u8>, usize)>(), channel());
        let mut answer = move |request: &[u8], most| {
            let mut length = [0; 4];
            input.write_all(request).and_then(|()| output.read_exact(&mut length)).ok()?;
            let mut reply = vec![0; Some(u32::from_le_bytes(length) as usize).filter(|&length| length <= most)?];
            output.read_exact(&mut reply).ok()?;
            report.send(reply).ok()
        };
        thread::Builder::new().spawn(move || queue.iter().try_for_each(|(request, most)| answer(&request, most)))?;
        Ok(Self { requests, replies, cancel, _group: group })
    }

    /// The reply, unless the process ends, is cancelled, breaks the format or takes longer than `patience`.
    pub fn exchange(&mut self, request: &[u8], most: usize, patience: Duration) -> Option<Vec<u8>> {
        self.requests.send((request.to_vec(), most)).ok()?;
        let deadline = Instant::now() + patience;
        let ticks = std::iter::repeat(()).take_while(|()| Instant::now() < deadline && !self.cancel.is_set());
        ticks
            .map(|()| self.replies.recv_timeout(Cancel::TICK))
            .find(|reply| *reply != Err(RecvTimeoutError::Timeout))?
            .ok()
    }
}
