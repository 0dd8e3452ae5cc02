//! Recognises the ways in which editors, shells and git damage a snapshot.

use super::screen_form;
use crate::base::text::to_utf8;
use crate::transcript::CLEAR;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Damage {
    Utf16,
    ByteOrderMark,
    Crlf,
    TrimmedSpaces,
    FinalNewline,
    NoClears,
    Empty,
    CutShort,
}

/// Each known kind of damage that `snapshot` shows, beside a sound `transcript`.
pub fn damage(snapshot: &[u8], transcript: &[u8]) -> Vec<Damage> {
    let mut found = Vec::new();
    let is_utf16 = matches!(snapshot, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=127, 0, 1..=127, 0, ..]);
    if is_utf16 {
        found.push(Damage::Utf16);
    }
    if snapshot.starts_with(b"\xef\xbb\xbf") {
        found.push(Damage::ByteOrderMark);
    }

    let snapshot = to_utf8(snapshot.to_vec());
    if !is_utf16 && contains(&snapshot, b"\r\n") && !contains(transcript, b"\r\n") {
        found.push(Damage::Crlf);
    }
    if has_trimmed_spaces(&snapshot, transcript) {
        found.push(Damage::TrimmedSpaces);
    }
    if has_added_final_newline(&snapshot, transcript) {
        found.push(Damage::FinalNewline);
    }
    if transcript.contains(&CLEAR) && !snapshot.contains(&CLEAR) && snapshot.len() > transcript.len() / 2 {
        found.push(Damage::NoClears);
    }
    if snapshot.is_empty() {
        found.push(Damage::Empty);
    } else if snapshot.len() < transcript.len() && transcript.starts_with(&snapshot) {
        found.push(Damage::CutShort);
    }
    found
}

fn has_trimmed_spaces(snapshot: &[u8], transcript: &[u8]) -> bool {
    let ends_a_line_in_space = |text: &[u8]| contains(text, b" \n") || contains(text, b" \r");
    ends_a_line_in_space(transcript)
        && !ends_a_line_in_space(snapshot)
        && screen_form(snapshot).trim_ascii_end() == screen_form(transcript).trim_ascii_end()
}

fn has_added_final_newline(snapshot: &[u8], transcript: &[u8]) -> bool {
    let ending = &transcript[transcript.len().saturating_sub(8)..];
    snapshot.ends_with(b"\n") && !transcript.ends_with(b"\n") && snapshot.trim_ascii_end().ends_with(ending)
}

fn contains(text: &[u8], part: &[u8]) -> bool {
    memchr::memmem::find(text, part).is_some()
}
