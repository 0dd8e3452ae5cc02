//! Finds the board in a reply, whatever its layout: it is the largest block of lines without words.

use std::ops::Range;

use crate::dialogue::CLEAR;

/// The lines of `text`, with their endings. A clear also ends a line.
pub fn lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n' || byte == CLEAR)
}

/// Whether `text` holds a word. Marks are no words, nor are the characters that draw boxes.
pub fn is_worded(text: &[u8]) -> bool {
    let is_mark = |byte: &u8| b"xXoO".contains(byte);
    let ascii = text.windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic) && !pair.iter().all(is_mark));
    ascii || !text.is_ascii() && crate::text::decode_legacy(text).chars().any(|c| !c.is_ascii() && c.is_alphabetic())
}

/// The bytes of the board, from the start of its first line to the end of its last.
pub fn grid(reply: &[u8]) -> Option<Range<usize>> {
    let (mut best, mut best_ink) = (None, 0);
    let (mut block, mut ink, mut at) = (0..0, 0, 0);
    for line in lines(reply) {
        let range = at..at + line.len();
        at = range.end;
        let line_ink = line.iter().filter(|byte| !byte.is_ascii_whitespace()).count();
        if !line.ends_with(b"\n") || is_worded(line) {
            ink = 0;
        } else if line_ink > 0 {
            let is_first_line = ink == 0;
            block = if is_first_line { range } else { block.start..range.end };
            ink += line_ink;
            // One line alone is a rule under a title.
            if !is_first_line && ink > best_ink {
                (best, best_ink) = (Some(block.clone()), ink);
            }
        }
    }
    best
}

/// How many of `O` and of `X` the board shows.
pub fn marks(reply: &[u8]) -> Option<[usize; 2]> {
    let grid = &reply[grid(reply)?];
    Some([b'O', b'X'].map(|mark| grid.iter().filter(|byte| byte.to_ascii_uppercase() == mark).count()))
}

/// The numbers that the board shows, in order.
pub fn labels(reply: &[u8]) -> Vec<u8> {
    let grid = grid(reply).map_or(&[][..], |grid| &reply[grid]);
    grid.split(|byte| !byte.is_ascii_digit()).filter_map(crate::dialogue::number).collect()
}
