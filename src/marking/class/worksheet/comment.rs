//! Tells our part of a comment from the teacher's, also after a round trip through Moodle or Excel.

use std::ops::Range;

use crate::marking::class::digest::Digest;
use crate::marking::class::table::decimal;

const OPENING: &str = "Mark: ";
const SEAL: &str = " [ttt ";

/// What we wrote in a comment, if nobody has changed it.
pub struct Ours {
    pub place: Range<usize>,
    /// The mark that it gives, as a share of the full mark.
    pub share: f64,
}

/// The mark, its reasons and a checksum.
pub fn write(mark: f64, full_mark: f64, html: &str) -> String {
    let text = format!("{OPENING}{mark} of {full_mark}. {html}");
    format!("{text}{}", seal(&text))
}

fn seal(text: &str) -> String {
    let digest = Digest::of(&gist(text).replace(|c: char| !c.is_ascii(), "")).0;
    format!("{SEAL}{}]", &digest[..4])
}

/// The letters and digits of a comment. Only they survive Moodle, which may export the entities as signs.
pub fn gist(text: &str) -> String {
    let plain = text.replace("&lt;", "").replace("&gt;", "").replace("&#92;", "").replace("&amp;", "");
    plain.replace(|c: char| !c.is_alphanumeric(), "")
}

pub fn find(comment: &str) -> Option<Ours> {
    find_sealed(comment).or_else(|| find_unsealed(comment))
}

/// Finds what [`write`] wrote, such as `Mark: 95 of 100. Style: minus 5. [ttt 3fa9]`, among the teacher's words.
fn find_sealed(comment: &str) -> Option<Ours> {
    let end = comment.rfind(SEAL)?;
    // The teacher's words may hold the opening too, and only the checksum tells which one is ours.
    let mut starts = comment[..end].match_indices(OPENING).map(|(start, _)| start).take(5);
    let start = starts.find(|&start| comment[end..].starts_with(&seal(&comment[start..end])))?;
    let (mark, full_mark) = out_of(comment[start + OPENING.len()..end].split(". ").next()?)?;
    Some(Ours { place: start..end + seal("").len(), share: mark / full_mark })
}

/// Worksheets filled by version 0.1 say "Functionality: 100 of 100. Style: minus 5.", with no checksum.
fn find_unsealed(comment: &str) -> Option<Ours> {
    let mut parts = comment.strip_prefix("Functionality: ")?.strip_suffix('.')?.split(". ");
    let (points, full_mark) = out_of(parts.next()?)?;
    let mut lost = 0.0;
    for part in parts {
        let (_, deduction) = part.split_once(": minus ")?;
        lost += decimal(deduction)?;
    }
    Some(Ours { place: 0..comment.len(), share: (points - lost).max(0.0) / full_mark })
}

/// Reads the two numbers in "95 of 100".
fn out_of(text: &str) -> Option<(f64, f64)> {
    let (points, full_mark) = text.trim_end_matches('.').split_once(" of ")?;
    Some((decimal(points)?, decimal(full_mark)?))
}
