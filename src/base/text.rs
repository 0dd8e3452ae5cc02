//! Other people's bytes as text that is safe to show, and words as phrases.

use std::borrow::Cow;
use std::fmt::{Display, Write};
use std::path::Path;

use anstyle_parse::state::{Action, State, state_change};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// So many bytes that are not UTF-8 are enough to tell their encoding.
const SAMPLE: usize = 64 << 10;

/// What to expect of text that is not Unicode.
#[derive(Clone, Copy)]
pub enum Legacy {
    /// Chinese Windows' encoding, wherever the bytes allow it. A name or a short comment is too little to detect it.
    Gbk,
    Any,
}

/// Bytes as text, however they were saved. UTF-16 is known only by its byte order mark.
pub fn decode(bytes: &[u8], legacy: Legacy) -> Cow<'_, str> {
    encoding_of(bytes, legacy).decode(bytes).0
}

pub fn encoding_of(bytes: &[u8], legacy: Legacy) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    let Err(error) = str::from_utf8(bytes) else { return UTF_8 };
    let sample_end = error.valid_up_to() + SAMPLE;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample_end.min(bytes.len())], sample_end >= bytes.len());
    // The detector takes its hint as the country of a web site.
    let country = match legacy {
        Legacy::Gbk => Some(b"cn".as_slice()),
        Legacy::Any => None,
    };
    detector.guess(country, Utf8Detection::Deny)
}

/// Like [`decode`], for a reader that must get all other bytes as they are.
pub fn to_utf8(mut bytes: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&bytes) {
        None => bytes,
        Some((encoding, mark_length)) if encoding == UTF_8 => bytes.split_off(mark_length),
        Some(_) => decode(&bytes, Legacy::Any).into_owned().into_bytes(),
    }
}

/// `bytes` without a terminal's escape sequences, such as colours. All other bytes stay.
pub fn without_escapes(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(bytes.len());
    let mut rest = bytes;
    while let Some(start) = memchr::memchr(0x1b, rest) {
        plain.extend_from_slice(&rest[..start]);
        rest = &rest[start + 1..];
        let mut state = State::Escape;
        while state != State::Ground
            && let Some(&byte) = rest.split_off_first()
        {
            let (next, action) = state_change(state, byte);
            // A terminal obeys a control such as a newline even in the middle of a sequence.
            if action == Action::Execute {
                plain.push(byte);
            }
            // The parser says `Anywhere` where the state stays as it is.
            if next != State::Anywhere {
                state = next;
            }
        }
    }
    plain.extend_from_slice(rest);
    plain
}

/// `text` with LF for each CRLF.
pub fn without_crlf(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    let mut from = 0;
    for end in memchr::memmem::find_iter(text, b"\r\n").chain([text.len()]) {
        plain.extend_from_slice(&text[from..end]);
        from = end + 1;
    }
    plain
}

/// `bytes` on one line, with nothing left that a terminal would obey or that XML forbids.
pub fn inert(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\t' => text.push('→'),
                // Unicode has a picture for each of these controls, such as ␍.
                '\0'..='\x1f' => text.extend(char::from_u32(0x2400 + character as u32)),
                // These are invisible, or change the direction of the text, or are forbidden in XML.
                '\x7f'..='\u{a0}'
                | '\u{ad}'
                | '\u{61c}'
                | '\u{200b}'..='\u{200f}'
                | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}'
                | '\u{feff}'
                | '\u{fffe}'
                | '\u{ffff}' => _ = write!(text, "<U+{:04X}>", character as u32),
                _ => text.push(character),
            }
        }
        for byte in chunk.invalid() {
            _ = write!(text, "\\x{byte:02X}");
        }
    }
    text
}

pub fn inert_path(path: &Path) -> String {
    inert(path.as_os_str().as_encoded_bytes())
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

/// `text` as one inert word of a command that the user is to type.
pub fn argument(text: &str) -> String {
    // A name that starts with a hyphen would be taken for a flag.
    let text = inert(if text.starts_with('-') { format!("./{text}") } else { text.to_owned() });
    if text.chars().all(needs_no_quotes) {
        text
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', "'\\''"))
    }
}

fn needs_no_quotes(character: char) -> bool {
    character.is_alphanumeric() || "._-/".contains(character) || (cfg!(windows) && ":\\".contains(character))
}

/// The first `most` characters of `text`, and an ellipsis if there are more.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Whether two words differ by at most `most` added, dropped, changed or swapped letters.
pub fn within_edits(one: &str, other: &str, most: usize) -> bool {
    if one == other {
        return true;
    }
    // The distance takes time in proportion to both lengths, so long texts must be equal.
    let may_be_near = most > 0 && one.len() <= 120 && one.len().abs_diff(other.len()) <= most;
    may_be_near && strsim::osa_distance(one, other) <= most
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
    fn text_reads_however_it_was_saved() {
        use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1252};
        for (text, encoding, legacy) in [
            ("李伟_12_assignsubmission_file", GBK, Legacy::Gbk),
            ("José", WINDOWS_1252, Legacy::Gbk),
            ("zy10002,,-10,,Verspätet", WINDOWS_1252, Legacy::Any),
            ("zy10002,,-10,,提出が遅れました", SHIFT_JIS, Legacy::Any),
            ("zy10002,,-10,,迟交两天", GBK, Legacy::Any),
            ("\u{feff}é", UTF_8, Legacy::Gbk),
        ] {
            assert_eq!(decode(&encoding.encode(text).0, legacy), text.trim_start_matches('\u{feff}'));
        }
        assert_eq!([b"\xff\xfea\0b\0", b"\xfe\xff\0a\0b"].map(|bytes| decode(bytes, Legacy::Any)), ["ab"; 2]);
        assert_eq!(decode(b"a\0b\0", Legacy::Any), "a\0b\0");
        assert_eq!(to_utf8(b"\xef\xbb\xbf// \xbe\xae".into()), b"// \xbe\xae");
    }

    #[test]
    fn only_escape_sequences_are_stripped() {
        let plain = b"\x0c\t\r\n\x07\x08\xbe\x9b\xff O";
        let styled = [b"\x1b[1;31m\x1b]0;title\x07\x1b(B", &plain[..], b"\x1b[?25l\x1bc\x1b["].concat();
        assert_eq!(without_escapes(&styled), plain);
    }

    #[test]
    fn nothing_active_survives() {
        assert_eq!(inert(b"\x1b[2J\r\n\x0c\t\xff"), "␛[2J␍␊␌→\\xFF");
        assert_eq!(inert("\u{9b}张\u{202e}"), "<U+009B>张<U+202E>");
        assert_eq!(visible("a ·"), "a·<U+00B7>");
    }
}
