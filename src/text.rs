//! Other people's bytes as text that is safe to show, and words as phrases.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE};

/// Decodes UTF-16, and drops a BOM. Bytes that are not UTF-8 stay, since a comment may hold any.
pub fn to_utf8(mut bytes: Vec<u8>) -> Vec<u8> {
    let (encoding, bom) = Encoding::for_bom(&bytes).unwrap_or(match bytes[..] {
        // A script or a C file starts with ASCII, which gives away UTF-16 that has no BOM.
        [1..=127, 0, 1..=127, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, 0, 1..=127, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    if encoding == UTF_8 {
        bytes.drain(..bom);
        return bytes;
    }
    encoding.decode_without_bom_handling(&bytes[bom..]).0.into_owned().into_bytes()
}

/// `text` with LF for each CRLF.
pub fn without_crlf(text: &[u8]) -> Vec<u8> {
    text.iter().enumerate().filter(|&(at, _)| !text[at..].starts_with(b"\r\n")).map(|(_, byte)| *byte).collect()
}

/// UTF-8, or else GBK, in which Chinese Windows saves text and names the files in a zip.
pub fn decode_legacy(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| GBK.decode_without_bom_handling(bytes).0, Cow::from)
}

/// `bytes` on one line, with nothing left that a terminal would obey or that XML forbids.
pub fn inert(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\t' => text.push('→'),
                '\0'..='\x1f' => text.extend(char::from_u32(0x2400 + c as u32)),
                '\x7f'..='\u{a0}'
                | '\u{ad}'
                | '\u{61c}'
                | '\u{200b}'..='\u{200f}'
                | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}'
                | '\u{feff}'
                | '\u{fffe}'
                | '\u{ffff}' => _ = write!(text, "<U+{:04X}>", c as u32),
                _ => text.push(c),
            }
        }
        chunk.invalid().iter().for_each(|byte| _ = write!(text, "\\x{byte:02X}"));
    }
    text
}

/// Like [`inert`], but lines stay lines.
pub fn inert_lines(bytes: impl AsRef<[u8]>) -> String {
    bytes.as_ref().split(|&byte| byte == b'\n').map(inert).collect::<Vec<_>>().join("\n")
}

/// Like [`inert`], with each space shown as a dot.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    inert(bytes).replace('·', "<U+00B7>").replace(' ', "·")
}

/// A short, inert quotation.
pub fn quoted(bytes: impl AsRef<[u8]>) -> String {
    let bytes = bytes.as_ref();
    format!("\"{}\"", shorten(&inert(&bytes[..bytes.len().min(400)]), 70))
}

/// The first `most` characters of `text`, and an ellipsis if there are more.
pub fn shorten(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// Whether two words differ by at most `most` added, dropped, changed or swapped letters.
pub fn within_edits(a: &str, b: &str, most: usize) -> bool {
    // The distance takes time in proportion to both lengths, so long texts must be equal.
    a == b || most > 0 && a.len() <= 120 && a.len().abs_diff(b.len()) <= most && strsim::osa_distance(a, b) <= most
}

/// "1, 2 and 3".
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// "1 case", "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_active_survives() {
        assert_eq!(inert(b"\x1b[2J\r\n\x0c\t\xff"), "␛[2J␍␊␌→\\xFF");
        assert_eq!(inert("\u{9b}张\u{202e}"), "<U+009B>张<U+202E>");
        assert_eq!(visible("a ·"), "a·<U+00B7>");
    }
}
