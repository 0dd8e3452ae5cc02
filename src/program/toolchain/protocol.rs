//! Asks a program that is built with the shim's library for one run. `shim/library/main.c` is the other side.

use std::io;
use std::sync::LazyLock;
use std::time::Duration;

use super::Environment;
use super::output::{Event, Signal};
use super::pool::Slot;
use crate::program::process::{Crash, Ending, Limits, Run};

/// If this variable is set, every run gets a new process, which is what reusing one must equal.
static FRESH_PROCESSES: LazyLock<bool> = LazyLock::new(|| std::env::var_os("TTT_FRESH_PROCESSES").is_some());

/// The shim times a run itself. Its process is given this much longer, in case it blocks or is damaged.
const GRACE: Duration = Duration::from_millis(200);

const MOST_ERRORS: usize = 64 << 10;

/// A redirected run keeps no more signals than this, since its input and its output may be long.
pub const MOST_SIGNALS: usize = 1 << 20;

/// A reply comes after its length. It holds a header, the output, the errors and the signals. These are sizes in bytes.
const LENGTH_SIZE: usize = 4;
const HEADER_SIZE: usize = 20;
const SIGNAL_SIZE: usize = 12;

/// Which variables hold garbage until they are set.
#[derive(Clone, Copy)]
pub enum Garbage {
    Nowhere,
    /// Only the variable with this index in `Built::unset` does.
    In(usize, Fill),
    /// All do, and so does the memory from `malloc`.
    Everywhere(Fill),
}

/// What the garbage is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fill {
    /// The same byte throughout, which makes a large positive number.
    Pattern,
    /// Another byte, which makes a negative number with no small factor. The first pattern is a multiple of 2, 5 and 9,
    /// and so passes for 0 in `sum % 9 == 0`.
    OddPattern,
    /// Values that differ from each other. In any pattern, two unset variables are equal and a text is a palindrome.
    Uneven,
    /// What the variable held the last time.
    Stale,
}

impl Fill {
    pub const ALL: [Self; 4] = [Self::Pattern, Self::Stale, Self::OddPattern, Self::Uneven];

    /// The shim knows the bytes of `Stale` and `Uneven`.
    fn byte(self) -> u8 {
        match self {
            Self::Pattern => 0x5a,
            Self::OddPattern => 0xa7,
            Self::Uneven => 0x33,
            Self::Stale => 0,
        }
    }
}

/// Which events leave a signal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Those that every run needs do, such as the reads and the ending.
    Usual,
    /// So does each print, leftover newline and bad index.
    Traced,
}

/// How a run is set up. `shim/console.h` says what each part means.
#[derive(Clone, Copy)]
pub struct Setup {
    pub is_redirected: bool,
    pub drops_clears: bool,
    pub is_later: bool,
}

impl Setup {
    pub fn of(environment: Environment) -> Self {
        Self { is_redirected: environment.is_redirected(), drops_clears: environment.drops_clears(), is_later: false }
    }

    pub fn flags(self) -> u8 {
        u8::from(self.is_redirected) | u8::from(self.drops_clears) << 1 | u8::from(self.is_later) << 2
    }
}

pub struct Request<'a> {
    pub input: &'a [u8],
    pub setup: Setup,
    pub limits: Limits,
    pub garbage: Garbage,
    pub variant: usize,
    pub detail: Detail,
    /// Whether `fflush(stdin)` does nothing.
    pub keeps_input: bool,
    /// Whether all of the program's state is in its own memory, so that its process can be used again.
    pub is_self_contained: bool,
}

struct Reply {
    run: Run,
    signals: Vec<Signal>,
    /// Whether the process can take no further request.
    is_last: bool,
}

impl Request<'_> {
    pub fn send(&self, slot: &mut Slot) -> io::Result<(Run, Vec<Signal>)> {
        let request = self.encode();
        if self.is_self_contained
            && !*FRESH_PROCESSES
            && let Some(reply) = self.ask_resident(&request, slot)?
        {
            return Ok((reply.run, reply.signals));
        }
        // Whatever goes wrong with the process that is kept, a new one has the last word.
        self.ask_new_process(request, slot)
    }

    /// Asks the process that the slot keeps, and leaves the slot fit for the next request.
    fn ask_resident(&self, request: &[u8], slot: &mut Slot) -> io::Result<Option<Reply>> {
        let patience = self.limits.time * 10 + Duration::from_secs(5);
        let reply = slot.exchange(request, self.longest_reply(), patience).and_then(decode);
        if reply.as_ref().is_none_or(|reply| reply.is_last) {
            slot.end_resident();
        }
        if reply.as_ref().is_none_or(|reply| Event::OpensFile.is_among(&reply.signals)) {
            slot.empty_folder()?;
        }
        Ok(reply)
    }

    fn ask_new_process(&self, request: Vec<u8>, slot: &Slot) -> io::Result<(Run, Vec<Signal>)> {
        let mut process = slot.run(request, Limits { time: self.limits.time + GRACE, output: self.longest_reply() })?;
        let has_exited = matches!(process.ending, Ending::Exited(_));
        let bytes = std::mem::take(&mut process.output);
        let reply = bytes.get(LENGTH_SIZE..).and_then(|reply| decode(reply.to_vec()));
        let Some(Reply { mut run, mut signals, .. }) = reply else {
            if has_exited {
                // The program has overwritten the shim.
                process.ending = Ending::Crashes(Crash::SegmentationFault);
            }
            return Ok((process, Vec::new()));
        };
        if has_exited {
            run.left_children = process.left_children;
        } else {
            // The process was stopped from outside, and the shim's report of that is no crash.
            signals.retain(|signal| signal.event != Event::Ends(Ending::Crashes(Crash::OtherSignal)));
            run.ending = process.ending;
        }
        Ok((run, signals))
    }

    /// The most bytes that a sound reply can have.
    fn longest_reply(&self) -> usize {
        let mut most_signals = 64 + 3 * self.input.len();
        if self.detail == Detail::Traced {
            most_signals += self.limits.output;
        }
        64 + self.limits.output + MOST_ERRORS + most_signals * SIGNAL_SIZE
    }

    fn encode(&self) -> Vec<u8> {
        // The shim counts the variables from 1, and takes the largest number for all of them.
        let (variable, fill) = match self.garbage {
            Garbage::Nowhere => (0, Fill::Pattern),
            Garbage::In(index, fill) => (index + 1, fill),
            Garbage::Everywhere(fill) => (usize::MAX, fill),
        };
        let milliseconds = self.limits.time.as_millis() as usize;
        let header = [
            self.input.len(),
            self.limits.output,
            milliseconds,
            variable,
            fill.byte().into(),
            self.variant,
            (self.detail == Detail::Traced).into(),
            self.keeps_input.into(),
            self.setup.flags().into(),
        ];
        let words = header.map(|word| u32::try_from(word).unwrap_or(u32::MAX).to_le_bytes());
        [words.as_flattened(), self.input].concat()
    }
}

/// The little-endian numbers that the bytes start with.
fn words<const N: usize>(bytes: &[u8]) -> Option<[u32; N]> {
    Some(bytes.as_chunks().0.first_chunk()?.map(u32::from_le_bytes))
}

/// Gives `None` for a damaged reply.
fn decode(mut bytes: Vec<u8>) -> Option<Reply> {
    let [status, is_last, microseconds, output_length, errors_length] = words(&bytes)?;
    let output_end = HEADER_SIZE + output_length as usize;
    let (errors, encoded_signals) = bytes.get(output_end..)?.split_at_checked(errors_length as usize)?;
    let errors = errors.to_vec();

    let mut signals = Vec::new();
    for encoded in encoded_signals.chunks(SIGNAL_SIZE) {
        let [letter, offset, address] = words(encoded)?;
        if offset > output_length {
            return None;
        }
        let event = Event::of_letter(letter as u8);
        signals.push(Signal { event, offset: offset as usize, address: address as i32 });
    }

    // The output stays in the reply's buffer, which spares each run a new one.
    bytes.truncate(output_end);
    bytes.drain(..HEADER_SIZE);
    let run = Run {
        errors,
        ending: Ending::Exited(status as i32),
        processor_time: Duration::from_micros(microseconds.into()),
        ..Run::recorded(bytes)
    };
    Some(Reply { run, signals, is_last: is_last != 0 })
}
