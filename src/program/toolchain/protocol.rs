//! Asks a program that is built with the shim's library for one run. `shim/library/main.c` is the other side.

use std::sync::LazyLock;
use std::time::Duration;

use super::output::Signal;
use super::pool::Slot;
use crate::program::process::{Crash, Ending, Limits, Run};

/// Set, it gives every run a new process, which is what reusing one must equal.
static FRESH_PROCESSES: LazyLock<bool> = LazyLock::new(|| std::env::var_os("TTT_FRESH_PROCESSES").is_some());

/// The shim times a run itself. Its process is given this much longer, in case it blocks or is damaged.
const GRACE: Duration = Duration::from_millis(200);

const MOST_ERRORS: usize = 64 << 10;
const SIGNAL_SIZE: usize = 12;

/// Which variables hold garbage until they are set.
#[derive(Clone, Copy)]
pub enum Garbage {
    Nowhere,
    /// An index of `Built::unset`.
    In(usize, Fill),
    /// Also the memory from `malloc`.
    Everywhere(Fill),
}

/// What the garbage is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fill {
    /// The same byte throughout.
    Pattern,
    /// What the variable held the last time.
    Stale,
}

impl Fill {
    pub const ALL: [Self; 2] = [Self::Pattern, Self::Stale];
}

pub struct Request<'a> {
    pub input: &'a [u8],
    pub limits: Limits,
    pub garbage: Garbage,
    pub variant: usize,
    /// Whether each print, leftover newline and bad index leaves a signal.
    pub traces: bool,
    /// Whether `fflush(stdin)` does nothing.
    pub keeps_input: bool,
    /// Whether all of the program's state is in its own memory, so that its process can be used again.
    pub is_self_contained: bool,
}

struct Reply {
    run: Run,
    signals: Vec<Signal>,
    is_last: bool,
}

impl Request<'_> {
    pub fn send(&self, slot: &mut Slot) -> std::io::Result<(Run, Vec<Signal>)> {
        let request = self.encode();
        let most_signals = 64 + 3 * self.input.len() + if self.traces { self.limits.output } else { 0 };
        let most = 64 + self.limits.output + MOST_ERRORS + most_signals * SIGNAL_SIZE;
        if self.is_self_contained && !*FRESH_PROCESSES {
            // Whatever goes wrong with the process that is kept, a new one has the last word.
            let reply = slot.exchange(&request, most, self.limits.time * 10 + Duration::from_secs(5)).and_then(decode);
            if reply.as_ref().is_none_or(|reply| reply.is_last) {
                slot.end_resident();
            }
            if reply.as_ref().is_none_or(|reply| reply.signals.iter().any(|signal| signal.letter == b'F')) {
                slot.empty_folder()?;
            }
            if let Some(reply) = reply {
                return Ok((reply.run, reply.signals));
            }
        }
        let mut process = slot.run(request, Limits { time: self.limits.time + GRACE, output: most })?;
        let framed = std::mem::take(&mut process.output);
        let reply = framed.get(4..).and_then(|reply| decode(reply.to_vec()));
        Ok(match (reply, process.ending) {
            (Some(reply), Ending::Exited(_)) => {
                (Run { left_children: process.left_children, ..reply.run }, reply.signals)
            }
            // It was stopped from outside, and the shim's report of that is no crash.
            (Some(Reply { run, mut signals, .. }), ending) => {
                signals.retain(|signal| signal.letter != b'o');
                (Run { ending, ..run }, signals)
            }
            // It has overwritten the shim.
            (None, Ending::Exited(_)) => {
                (Run { ending: Ending::Crashes(Crash::SegmentationFault), ..process }, Vec::new())
            }
            (None, _) => (process, Vec::new()),
        })
    }

    fn encode(&self) -> Vec<u8> {
        let (garbage, fill) = match self.garbage {
            Garbage::Nowhere => (0, Fill::Pattern),
            Garbage::In(index, fill) => (index + 1, fill),
            Garbage::Everywhere(fill) => (usize::MAX, fill),
        };
        let milliseconds = self.limits.time.as_millis() as usize;
        let header = [
            self.input.len(),
            self.limits.output,
            milliseconds,
            garbage,
            (fill == Fill::Stale).into(),
            self.variant,
            self.traces.into(),
            self.keeps_input.into(),
        ];
        let words = header.map(|word| u32::try_from(word).unwrap_or(u32::MAX).to_le_bytes());
        [words.as_flattened(), self.input].concat()
    }
}

fn words<const N: usize>(bytes: &[u8]) -> Option<[u32; N]> {
    Some(bytes.as_chunks().0.first_chunk()?.map(u32::from_le_bytes))
}

fn decode(mut bytes: Vec<u8>) -> Option<Reply> {
    const HEADER: usize = 20;
    let [status, is_last, microseconds, output_length, errors_length] = words(&bytes)?;
    let output_end = HEADER + output_length as usize;
    let (errors, signals) = bytes.get(output_end..)?.split_at_checked(errors_length as usize)?;
    let signal = |bytes: &[u8]| {
        let [letter, offset, address] = words(bytes).filter(|&[_, offset, _]| offset <= output_length)?;
        Some(Signal { letter: letter as u8, offset: offset as usize, address: address as i32 })
    };
    let (errors, signals) = (errors.to_vec(), signals.chunks(SIGNAL_SIZE).map(signal).collect::<Option<_>>()?);
    bytes.truncate(output_end);
    bytes.drain(..HEADER);
    let (ending, processor_time) = (Ending::Exited(status as i32), Duration::from_micros(microseconds.into()));
    Some(Reply { run: Run { errors, ending, processor_time, ..Run::recorded(bytes) }, signals, is_last: is_last != 0 })
}
