//! Recognises the ways in which editors, shells and git damage a snapshot.

use super::screen_form;
use crate::dialogue::CLEAR;
use crate::text::to_utf8;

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
    let mut note = |applies: bool, damage| found.extend(applies.then_some(damage));
    let is_utf16 = matches!(snapshot, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=127, 0, 1..=127, 0, ..]);
    note(is_utf16, Damage::Utf16);
    note(snapshot.starts_with(b"\xef\xbb\xbf"), Damage::ByteOrderMark);

    let snapshot = to_utf8(snapshot.to_vec());
    let has = |bytes: &[u8], part: &[u8]| memchr::memmem::find(bytes, part).is_some();
    let padded_lines = |bytes: &[u8]| has(bytes, b" \n") || has(bytes, b" \r");
    note(!is_utf16 && has(&snapshot, b"\r\n") && !has(transcript, b"\r\n"), Damage::Crlf);
    note(
        padded_lines(transcript)
            && !padded_lines(&snapshot)
            && screen_form(&snapshot).trim_ascii_end() == screen_form(transcript).trim_ascii_end(),
        Damage::TrimmedSpaces,
    );
    let ending = &transcript[transcript.len().saturating_sub(8)..];
    note(
        snapshot.ends_with(b"\n") && !transcript.ends_with(b"\n") && snapshot.trim_ascii_end().ends_with(ending),
        Damage::FinalNewline,
    );
    note(
        transcript.contains(&CLEAR) && !snapshot.contains(&CLEAR) && snapshot.len() > transcript.len() / 2,
        Damage::NoClears,
    );
    note(snapshot.is_empty(), Damage::Empty);
    note(
        !snapshot.is_empty() && snapshot.len() < transcript.len() && transcript.starts_with(&snapshot),
        Damage::CutShort,
    );
    found
}
