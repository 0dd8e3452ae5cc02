//! Brings a program's output to the one form that is compared: our signals out, each clear a form feed, an exe's CRLF an LF.

use std::ops::Range;

use memchr::memmem;

use super::clears::clears;
use crate::base::text::without_crlf;
use crate::program::process::{Crash, Ending, Run};

/// In an exe's output, `shim/console.h` writes this and a letter.
const SIGNAL: &[u8] = b"\0ttt:";

const FORM_FEED: u8 = 0x0c;

/// The shim's word that something happened.
#[derive(Clone, Copy)]
pub struct Signal {
    pub event: Event,
    /// The length of the output by then.
    pub offset: usize,
    /// The place in the code, counted from the shim's `main`. For an exe it is 0.
    pub address: i32,
}

/// What a program did.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Starts,
    /// It takes a line of the script.
    ReadsLine,
    /// It takes that line's Enter with `getch`.
    TakesEnterKey,
    /// It reads past the script's end.
    ReadsPastEnd,
    /// It waits for a key that is no answer.
    Pauses,
    /// It seems to wait for such a key, and gets an Enter.
    SeemsToPause,
    /// It has what a `scanf` asks for, and waits in it for a further line.
    WaitsFurther,
    OpensFile,
    Prints,
    TakesLeftoverNewline,
    UsesBadIndex,
    /// It calls `__ttt_reach`, whose argument is the signal's address.
    Reaches,
    Ends(Ending),
    /// It has written something that only looks like a signal.
    Unknown,
}

impl Event {
    /// The shim names each event by a letter.
    pub fn of_letter(letter: u8) -> Self {
        let crashes = |crash| Self::Ends(Ending::Crashes(crash));
        match letter {
            b's' => Self::Starts,
            b'r' => Self::ReadsLine,
            b'k' => Self::TakesEnterKey,
            b'e' => Self::ReadsPastEnd,
            b'P' => Self::Pauses,
            b'G' => Self::SeemsToPause,
            b'W' => Self::WaitsFurther,
            b'F' => Self::OpensFile,
            b'p' => Self::Prints,
            b'n' => Self::TakesLeftoverNewline,
            b'b' => Self::UsesBadIndex,
            b'h' => Self::Reaches,
            b'w' => Self::Ends(Ending::WantsInput),
            b'l' => Self::Ends(Ending::Spins),
            b'z' => Self::Ends(Ending::Sleeps),
            b'f' => Self::Ends(Ending::Floods),
            b'm' => Self::Ends(Ending::OutOfMemory),
            b'g' => crashes(Crash::SegmentationFault),
            b'v' => crashes(Crash::StackOverflow),
            b'd' => crashes(Crash::DivisionByZero),
            b'a' => crashes(Crash::Abort),
            b'x' => crashes(Crash::FileTooLarge),
            b'i' => crashes(Crash::IllegalInstruction),
            b'o' => crashes(Crash::OtherSignal),
            b'c' => crashes(Crash::OtherException),
            _ => Self::Unknown,
        }
    }

    /// The signals that tell of this event.
    pub fn among(self, signals: &[Signal]) -> impl Iterator<Item = &Signal> {
        signals.iter().filter(move |signal| signal.event == self)
    }

    pub fn is_among(self, signals: &[Signal]) -> bool {
        self.among(signals).next().is_some()
    }
}

/// Takes the signals out of an exe's output.
pub fn take_signals(run: &mut Run) -> Vec<Signal> {
    let raw = std::mem::take(&mut run.output);
    let mut signals = Vec::new();
    let mut text_start = 0;
    // The output may end in the middle of a signal, so a range may lie outside it.
    for signal_start in memmem::find_iter(&raw, SIGNAL) {
        run.output.extend(without_crlf(raw.get(text_start..signal_start).unwrap_or_default()));
        let letter_at = signal_start + SIGNAL.len();
        if let Some(&letter) = raw.get(letter_at) {
            signals.push(Signal { event: Event::of_letter(letter), offset: run.output.len(), address: 0 });
        }
        text_start = letter_at + 1;
    }
    run.output.extend(without_crlf(raw.get(text_start..).unwrap_or_default()));
    signals
}

/// Gives the run its reads and its ending. The signals' offsets follow the changes to the output.
pub fn interpret(mut run: Run, signals: &mut [Signal]) -> Run {
    run.output = replace(echoes(&run.output, signals), b"", run.output, signals);
    run.output = replace(clears(&run.output), &[FORM_FEED], run.output, signals);
    confirm_pauses(signals);

    for signal in signals.iter() {
        if let Event::Ends(ending) = signal.event {
            run.ending = ending;
            break;
        }
    }
    // One read past the script is forgiven if the program then only ends: it was holding its window open.
    if let Some(read) = Event::ReadsPastEnd.among(signals).next()
        && (read.offset < run.output.len() || !matches!(run.ending, Ending::Exited(_)))
    {
        run.output.truncate(read.offset);
        run.ending = Ending::WantsInput;
    }

    let pauses = Event::Pauses.among(signals).map(|pause| pause.offset);
    run.pauses = pauses.filter(|&offset| offset <= run.output.len()).collect();

    // A program that reads its input past the C library leaves no signals, although it draws its screens and ends.
    let reads: Vec<_> = Event::ReadsLine.among(signals).map(|read| read.offset).collect();
    let has_unseen_reads =
        reads.is_empty() && matches!(run.ending, Ending::Exited(_)) && run.output.contains(&FORM_FEED);
    run.reads = if has_unseen_reads { None } else { Some(reads) };
    run
}

/// A program that gets an Enter and asks again, with nothing printed, wanted an answer all along.
fn confirm_pauses(signals: &mut [Signal]) {
    let mut next_read = None;
    for signal in signals.iter_mut().rev() {
        match signal.event {
            Event::ReadsLine | Event::ReadsPastEnd => next_read = Some(signal.offset),
            Event::SeemsToPause if next_read != Some(signal.offset) => signal.event = Event::Pauses,
            _ => {}
        }
    }
}

/// Makes each clear a form feed, in the output of a program that leaves no signals.
pub fn with_form_feeds(text: Vec<u8>) -> Vec<u8> {
    replace(clears(&text), &[FORM_FEED], text, &mut [])
}

/// Puts `with` in the place of each range, and moves the signals along. One inside a range moves to the end of `with`.
fn replace(ranges: Vec<Range<usize>>, with: &[u8], text: Vec<u8>, signals: &mut [Signal]) -> Vec<u8> {
    if ranges.is_empty() {
        return text;
    }
    let mut signals = signals.iter_mut().peekable();
    let mut copy = |kept: Range<usize>, new_text: &mut Vec<u8>| {
        while let Some(signal) = signals.next_if(|signal| signal.offset <= kept.end) {
            signal.offset = new_text.len() + signal.offset.saturating_sub(kept.start);
        }
        new_text.extend_from_slice(&text[kept]);
    };
    let mut new_text = Vec::with_capacity(text.len());
    let mut kept_start = 0;
    for range in ranges {
        // A range may start inside the one before it.
        let kept_end = range.start.max(kept_start);
        copy(kept_start..kept_end, &mut new_text);
        new_text.extend_from_slice(with);
        kept_start = range.end.max(kept_end);
    }
    copy(kept_start..text.len(), &mut new_text);
    new_text
}

/// Where a program shows the keys that `getch` gave it, and their Enter. A console does that itself, outside the transcript.
fn echoes(text: &[u8], signals: &[Signal]) -> Vec<Range<usize>> {
    let mut echoes = Vec::new();
    let mut line_start = 0;
    for signal in signals {
        match signal.event {
            Event::ReadsLine => line_start = signal.offset,
            Event::TakesEnterKey => {
                let shown = text.get(line_start..signal.offset).unwrap_or_default();
                if !shown.is_empty() && !shown.iter().any(u8::is_ascii_control) {
                    let shows_enter = text.get(signal.offset) == Some(&b'\n');
                    echoes.push(line_start..signal.offset + usize::from(shows_enter));
                }
            }
            _ => {}
        }
    }
    echoes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cleared(text: &str) -> String {
        String::from_utf8(with_form_feeds(text.into())).unwrap()
    }

    #[test]
    fn each_usual_clear_is_one_form_feed() {
        for clear in ["\x1b[H\x1b[2J\x1b[3J", "\x1b[2J\x1b[H", "\x1b[1;1H\x1b[2J", "\x1b[H\x1b[J", "\x1b[2J", "\x1bc"] {
            assert_eq!(cleared(&format!("a{clear}b{clear}{clear}")), "a\x0cb\x0c\x0c", "{clear:?}");
        }
    }

    #[test]
    fn other_sequences_stay() {
        for other in ["\x1b[H", "\x1b[J", "\x1b[31m", "\x1b[3J", "\x1b"] {
            assert_eq!(cleared(other), other);
        }
    }
}
