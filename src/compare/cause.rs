//! Recognises the ways in which editors, shells and git damage a snapshot.

use super::screen_form;
use crate::dialogue::CLEAR;
use crate::text::to_utf8;

/// A sentence for each known kind of damage that `snapshot` shows, beside a sound `transcript`.
pub fn known_causes(snapshot: &[u8], transcript: &[u8]) -> Vec<&'static str> {
    let mut causes = Vec::new();
    let mut note = |applies: bool, cause| causes.extend(applies.then_some(cause));
    let is_utf16 = matches!(snapshot, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=127, 0, 1..=127, 0, ..]);
    note(
        is_utf16,
        "The snapshot is UTF-16, as a PowerShell redirect (>) writes it. Write snapshots with `ttt record`.",
    );
    note(
        snapshot.starts_with(b"\xef\xbb\xbf"),
        "The snapshot starts with a byte order mark (BOM), which an editor added.",
    );

    let snapshot = to_utf8(snapshot.to_vec());
    let has = |bytes: &[u8], part: &[u8]| memchr::memmem::find(bytes, part).is_some();
    let padded_lines = |bytes: &[u8]| has(bytes, b" \n") || has(bytes, b" \r");
    note(
        !is_utf16 && has(&snapshot, b"\r\n") && !has(transcript, b"\r\n"),
        "The snapshot has CRLF line endings, probably from git. Put `*.out -text` in .gitattributes and check it out again.",
    );
    note(
        padded_lines(transcript)
            && !padded_lines(&snapshot)
            && screen_form(&snapshot).trim_ascii_end() == screen_form(transcript).trim_ascii_end(),
        "The snapshot's trailing spaces were trimmed, probably by an editor on saving.",
    );
    let ending = &transcript[transcript.len().saturating_sub(8)..];
    note(
        snapshot.ends_with(b"\n") && !transcript.ends_with(b"\n") && snapshot.trim_ascii_end().ends_with(ending),
        "The snapshot has a final newline added, as many editors do on saving.",
    );
    note(
        transcript.contains(&CLEAR) && !snapshot.contains(&CLEAR) && snapshot.len() > transcript.len() / 2,
        "The snapshot has no form feeds, which stand for clearing the screen. Was it copied from a terminal?",
    );
    note(snapshot.is_empty(), "The snapshot is empty.");
    note(
        !snapshot.is_empty() && snapshot.len() < transcript.len() && transcript.starts_with(&snapshot),
        "The snapshot is cut short.",
    );
    causes
}
