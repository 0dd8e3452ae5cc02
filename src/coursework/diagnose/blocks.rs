//! Finds a reply's lines without words, in any language. They frame a board, and stand for one that never changes.

use std::ops::Range;

use crate::transcript::CLEAR;

/// Fewer lines without words than this only frame a title.
const LEAST_HEIGHT: usize = 3;

/// The lines of `text`, with their endings. A clear also ends a line.
pub fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', CLEAR, text).map_or(text.len(), |end| end + 1);
        let (line, rest) = text.split_at(end);
        text = rest;
        Some(line)
    })
}

/// Whether a line holds a word. Two marks side by side are none, nor are the characters that draw boxes.
pub fn is_worded(line: &[u8]) -> bool {
    // Most lines of a board are settled here. The fold has no early exit, so the compiler can test many bytes at once.
    let is_plain_frame = line.iter().fold(true, |so_far, &byte| so_far & (byte < b'A' || byte == b'|' || byte == b'_'));
    if is_plain_frame {
        return false;
    }
    if has_ascii_word(line) {
        return true;
    }
    match str::from_utf8(line) {
        Ok(text) => has_non_ascii_word(text),
        Err(_) => has_gbk_word(line),
    }
}

/// Whether at least three different letters stand next to other letters. "Tie" is a word, and "XOX" is none.
fn has_ascii_word(line: &[u8]) -> bool {
    let mut letters_seen = 0u32;
    for pair in line.windows(2).filter(|pair| pair.iter().all(u8::is_ascii_alphabetic)) {
        for letter in pair {
            // The low five bits of a letter are its place in the alphabet, in either case.
            letters_seen |= 1 << (letter & 31);
        }
    }
    letters_seen.count_ones() >= 3
}

fn has_non_ascii_word(text: &str) -> bool {
    let is_letter = |character: char| character.is_alphabetic() && !character.is_ascii();
    text.chars().zip(text.chars().skip(1)).any(|(one, next)| is_letter(one) && is_letter(next))
}

/// DOS's box characters also spell Chinese in GBK. But a frame repeats a few of them, while the bytes of words vary.
fn has_gbk_word(line: &[u8]) -> bool {
    let mut high_bytes = 0_usize;
    let mut bytes_seen = 0u128;
    for byte in line.iter().filter(|byte| !byte.is_ascii()) {
        high_bytes += 1;
        bytes_seen |= 1 << (byte & 127);
    }
    let is_varied = bytes_seen.count_ones() as usize >= high_bytes.clamp(4, 5);
    is_varied && has_non_ascii_word(&encoding_rs::GBK.decode_without_bom_handling(line).0)
}

/// The blocks of a reply, each from the start of its first line to the end of its last. A block is a run of whole lines
/// without words. A blank line neither ends one nor counts towards its height.
pub fn blocks(reply: &[u8]) -> Vec<Range<usize>> {
    let mut blocks: Vec<Range<usize>> = Vec::new();
    let (mut block_start, mut height) = (0, 0);
    let mut line_start = 0;
    for line in lines(reply) {
        let line_end = line_start + line.len();
        if !line.ends_with(b"\n") || is_worded(line) {
            height = 0;
        } else if !line.trim_ascii().is_empty() {
            if height == 0 {
                block_start = line_start;
            }
            height += 1;
            if height == LEAST_HEIGHT {
                blocks.push(block_start..line_end);
            } else if height > LEAST_HEIGHT
                && let Some(block) = blocks.last_mut()
            {
                block.end = line_end;
            }
        }
        line_start = line_end;
    }
    blocks
}

/// The largest block, which is taken for the board. Of equal ones it is the first.
pub fn grid(reply: &[u8]) -> Option<Range<usize>> {
    blocks(reply).into_iter().rev().max_by_key(Range::len)
}

/// The last line that is not blank, without its ending.
pub fn prompt(reply: &[u8]) -> &[u8] {
    lines(reply).map(<[u8]>::trim_ascii).filter(|line| !line.is_empty()).last().unwrap_or_default()
}
