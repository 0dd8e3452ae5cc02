//! Brings a program's output to the one form that is compared: our marks out, each clear a form feed, an exe's CRLF an LF.

use memchr::memmem;

use super::{Console, Error};
use crate::process::{Crash, Ending, Run};
use crate::text::without_crlf;

/// `layer/console.h` writes this and a letter.
const MARK: &[u8] = b"\0ttt:";

pub fn interpret(mut run: Run, console: Console) -> Result<Run, Error> {
    if console == Console::Nothing {
        if memchr::memchr(0x1b, &run.output).is_some() {
            let raw = std::mem::take(&mut run.output);
            append_with_clears(&raw, &mut run.output);
        }
        return Ok(run);
    }
    let raw = std::mem::take(&mut run.output);
    run.output.reserve(raw.len());
    let (mut reads, mut script_end, mut started, mut from) = (Vec::new(), None, false, 0);
    for at in memmem::find_iter(&raw, MARK).chain([raw.len()]) {
        let text = raw.get(from..at).unwrap_or_default();
        match console {
            Console::Windows => append_with_clears(&without_crlf(text), &mut run.output),
            _ => append_with_clears(text, &mut run.output),
        }
        from = at + MARK.len() + 1;
        match raw.get(at + MARK.len()) {
            Some(b's') => started = true,
            Some(b'r') => reads.push(run.output.len()),
            Some(b'e') => script_end = script_end.or(Some(run.output.len())),
            Some(b'w') => run.ending = Ending::WantsInput,
            Some(b'c') => run.ending = Ending::Crashes(Crash::OtherException),
            _ => {}
        }
    }
    if console == Console::Windows && !started {
        return Err(Error::Machine("the exe did not start. Does it need a DLL that is not beside it?".into()));
    }
    // One read past the script is forgiven if the program then only ends: it was holding its window open.
    if let Some(end) = script_end
        && (end < run.output.len() || !matches!(run.ending, Ending::Exited(_)))
    {
        run.output.truncate(end);
        run.ending = Ending::WantsInput;
    }
    // A program that reads its input past the C library leaves no marks.
    run.reads =
        (!reads.is_empty() || !matches!(run.ending, Ending::Exited(_)) || !run.output.contains(&0x0c)).then_some(reads);
    Ok(run)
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

fn append_with_clears(mut text: &[u8], out: &mut Vec<u8>) {
    while let Some(start) = memchr::memchr(0x1b, text) {
        out.extend_from_slice(&text[..start]);
        text = &text[start..];
        // A piece that comes a second time starts the next clear.
        let (mut seen, mut length) = (Vec::new(), 0);
        while let Some((piece, size)) = piece(&text[length..]).filter(|(piece, _)| !seen.contains(piece)) {
            seen.push(piece);
            length += size;
        }
        let clears = seen.contains(&Piece::EraseAll) || seen.starts_with(&[Piece::Home, Piece::EraseBelow]);
        out.push(if clears { 0x0c } else { 0x1b });
        text = &text[if clears { length } else { 1 }..];
    }
    out.extend_from_slice(text);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cleared(text: &str) -> String {
        let mut out = Vec::new();
        append_with_clears(text.as_bytes(), &mut out);
        String::from_utf8(out).unwrap()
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
