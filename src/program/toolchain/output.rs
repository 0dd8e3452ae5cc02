//! Brings a program's output to the one form that is compared: our signals out, each clear a form feed, an exe's CRLF an LF.

use std::ops::Range;

use memchr::memmem;

use crate::base::text::without_crlf;
use crate::program::process::{Crash, Ending, Run};

/// In an exe's output, `shim/console.h` writes this and a letter.
const SIGNAL: &[u8] = b"\0ttt:";

/// Something that the shim saw happen.
///
/// | letter | the program |
/// |---|---|
/// | `s` | has started |
/// | `r` | takes a line of the script |
/// | `k` | takes that line's Enter with `getch` |
/// | `e` | reads past the script's end |
/// | `P` | waits for a key that is no answer |
/// | `G` | seems to, and gets an Enter |
/// | `W` | has what a `scanf` asks for, and waits in it for a further line |
/// | `F` | opens a file |
/// | `p`, `n`, `b` | prints, takes a leftover newline, or uses a bad index |
/// | `h` | reaches the statement whose number is the address |
/// | others | ends, as [`Signal::ending`] says |
#[derive(Clone, Copy)]
pub struct Signal {
    pub letter: u8,
    /// The length of the output by then.
    pub offset: usize,
    /// The place in the code, counted from the shim's `main`. For an exe it is 0.
    pub address: i32,
}

impl Signal {
    pub fn ending(&self) -> Option<Ending> {
        Some(match self.letter {
            b'w' => Ending::WantsInput,
            b'l' => Ending::Spins,
            b'z' => Ending::Sleeps,
            b'f' => Ending::Floods,
            b'm' => Ending::OutOfMemory,
            b'g' => Ending::Crashes(Crash::SegmentationFault),
            b'v' => Ending::Crashes(Crash::StackOverflow),
            b'd' => Ending::Crashes(Crash::DivisionByZero),
            b'a' => Ending::Crashes(Crash::Abort),
            b'x' => Ending::Crashes(Crash::FileTooLarge),
            b'i' => Ending::Crashes(Crash::IllegalInstruction),
            b'o' => Ending::Crashes(Crash::OtherSignal),
            b'c' => Ending::Crashes(Crash::OtherException),
            _ => return None,
        })
    }
}

/// Takes the signals out of an exe's output.
pub fn take_signals(run: &mut Run) -> Vec<Signal> {
    let (raw, mut signals, mut from) = (std::mem::take(&mut run.output), Vec::new(), 0);
    for at in memmem::find_iter(&raw, SIGNAL).chain([raw.len()]) {
        run.output.extend(without_crlf(raw.get(from..at).unwrap_or_default()));
        from = at + SIGNAL.len() + 1;
        signals.extend(raw.get(from - 1).map(|&letter| Signal { letter, offset: run.output.len(), address: 0 }));
    }
    signals
}

/// Gives the run its reads and its ending. The signals' offsets follow the changes to the output.
pub fn interpret(mut run: Run, signals: &mut [Signal]) -> Run {
    run.output = replace(echoes(&run.output, signals), b"", run.output, signals);
    run.output = replace(clears(&run.output), b"\x0c", run.output, signals);
    confirm_pauses(signals);
    run.ending = signals.iter().find_map(Signal::ending).unwrap_or(run.ending);
    let offsets = |letter| signals.iter().filter(move |signal| signal.letter == letter).map(|signal| signal.offset);
    // One read past the script is forgiven if the program then only ends: it was holding its window open.
    if let Some(end) = offsets(b'e').next()
        && (end < run.output.len() || !matches!(run.ending, Ending::Exited(_)))
    {
        run.output.truncate(end);
        run.ending = Ending::WantsInput;
    }
    run.pauses = offsets(b'P').filter(|&offset| offset <= run.output.len()).collect();
    // A program that reads its input past the C library leaves no signals.
    let reads: Vec<_> = offsets(b'r').collect();
    run.reads =
        (!reads.is_empty() || !matches!(run.ending, Ending::Exited(_)) || !run.output.contains(&0x0c)).then_some(reads);
    run
}

/// A program that gets an Enter and asks again, with nothing printed, wanted an answer all along.
fn confirm_pauses(signals: &mut [Signal]) {
    let mut next_read = None;
    for signal in signals.iter_mut().rev() {
        match signal.letter {
            b'r' | b'e' => next_read = Some(signal.offset),
            b'G' if next_read != Some(signal.offset) => signal.letter = b'P',
            _ => {}
        }
    }
}

/// For a program that leaves no signals.
pub fn with_form_feeds(text: Vec<u8>) -> Vec<u8> {
    replace(clears(&text), b"\x0c", text, &mut [])
}

fn replace(ranges: Vec<Range<usize>>, with: &[u8], text: Vec<u8>, signals: &mut [Signal]) -> Vec<u8> {
    if ranges.is_empty() {
        return text;
    }
    let (mut out, mut from, mut signals) = (Vec::with_capacity(text.len()), 0, signals.iter_mut().peekable());
    for range in ranges.into_iter().map(Some).chain([None]) {
        let end = range.as_ref().map_or(text.len(), |range| range.start).max(from);
        while let Some(signal) = signals.next_if(|signal| signal.offset <= end) {
            signal.offset = out.len() + signal.offset.saturating_sub(from);
        }
        out.extend_from_slice(&text[from..end]);
        if let Some(range) = range {
            out.extend_from_slice(with);
            from = range.end.max(end);
        }
    }
    out
}

/// Where a program shows the keys that `getch` gave it, and their Enter. A console does that itself, outside the transcript.
fn echoes(text: &[u8], signals: &[Signal]) -> Vec<Range<usize>> {
    let mut line_start = 0;
    let echo = |signal: &Signal| {
        line_start = if signal.letter == b'r' { signal.offset } else { line_start };
        let shown = text.get(line_start..signal.offset).filter(|_| signal.letter == b'k')?;
        let end = signal.offset + usize::from(text.get(signal.offset) == Some(&b'\n'));
        (!shown.is_empty() && !shown.iter().any(u8::is_ascii_control)).then_some(line_start..end)
    };
    signals.iter().filter_map(echo).collect()
}

/// The sequences that make up a clear.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Piece {
    Home,
    EraseAll,
    EraseBelow,
    EraseScrollback,
}

fn piece(text: &[u8]) -> Option<(Piece, usize)> {
    const PIECES: &[(&[u8], Piece)] = &[
        (b"\x1b[H", Piece::Home),
        (b"\x1b[;H", Piece::Home),
        (b"\x1b[1H", Piece::Home),
        (b"\x1b[1;1H", Piece::Home),
        (b"\x1b[0;0H", Piece::Home),
        (b"\x1b[f", Piece::Home),
        (b"\x1b[1;1f", Piece::Home),
        (b"\x1b[0;0f", Piece::Home),
        (b"\x1b[2J", Piece::EraseAll),
        (b"\x1bc", Piece::EraseAll),
        (b"\x1b[J", Piece::EraseBelow),
        (b"\x1b[0J", Piece::EraseBelow),
        (b"\x1b[3J", Piece::EraseScrollback),
    ];
    PIECES.iter().find(|(bytes, _)| text.starts_with(bytes)).map(|&(bytes, piece)| (piece, bytes.len()))
}

fn clears(text: &[u8]) -> Vec<Range<usize>> {
    let (mut found, mut from) = (Vec::new(), 0);
    while let Some(start) = memchr::memchr(0x1b, &text[from..]).map(|at| from + at) {
        // A piece that comes a second time starts the next clear.
        let (mut seen, mut end) = (Vec::new(), start);
        while let Some((piece, size)) = piece(&text[end..]).filter(|(piece, _)| !seen.contains(piece)) {
            seen.push(piece);
            end += size;
        }
        let clears = seen.contains(&Piece::EraseAll) || seen.starts_with(&[Piece::Home, Piece::EraseBelow]);
        found.extend(clears.then_some(start..end));
        from = if clears { end } else { start + 1 };
    }
    found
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
