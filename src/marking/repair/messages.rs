//! Edits the strings that print a text, so that they print another.
//!
//! The two texts and the strings are all read as [`Unit`]s. So `Helo 7` and `Hello 7` differ by an `l` between `Hel` and
//! `o` with a value, and the string `"Helo %d"` has a place where that fits.

use std::ops::Range;

use super::site::{Site, edit, text};
use super::{Candidate, Kind};
use crate::program::source::{Edit, Source};

/// This byte stands for any number, and for whatever a format prints.
const VALUE: u8 = 0;

/// One thing that is printed.
struct Unit {
    byte: u8,
    /// Where it is written, in the source or in the output.
    range: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Digits {
    /// A number is a [`VALUE`], so it matches a `%d` and any other number.
    AsValues,
    /// Digits are text, so a wrong number can be mended.
    AsText,
}

/// How the actual text differs from the expected one: between `before` and `after`, it has `removed` for `added`.
struct Change<'a> {
    before: &'a [Unit],
    removed: &'a [Unit],
    added: &'a [Unit],
    after: &'a [Unit],
}

/// Edits every string that seems to print the part of `actual` that is not `expected`. Only strings on `line` count, if
/// that is given.
pub fn reword(source: &Source, actual: &[u8], expected: &[u8], line: Option<usize>) -> Option<Candidate> {
    let is_printed = |site: &Site| {
        site.is(&["string_literal"]) && line.is_none_or(|line| site.row() + 1 == line) && !is_scanned(*site)
    };
    let strings: Vec<_> = Site::all(source).into_iter().filter(is_printed).collect();
    for digits in [Digits::AsValues, Digits::AsText] {
        let (old, new) = (units_of_output(actual, digits), units_of_output(expected, digits));
        let change = Change::between(&old, &new);
        if change.removed.is_empty() && change.added.is_empty() {
            continue;
        }
        let mut edits = Vec::new();
        for string in &strings {
            let inside = string.range().start + 1..string.range().end - 1;
            let units = units_of_string(source.text(), inside.clone(), digits);
            let Some(start) = change.place_in(&units, line.is_some()) else { continue };
            let end = start + change.removed.len();
            let offset = |at: usize| units.get(at).map_or(inside.end, |unit| unit.range.start);
            if let Some(code) = change.code(&units[start..end], source.text(), expected) {
                edits.push(edit(offset(start)..offset(end), code));
            }
        }
        change.keep_likeliest(&mut edits, source.text());
        if !edits.is_empty() {
            return Some(Candidate::new(Kind::Message, edits));
        }
    }
    None
}

/// Like [`reword`], for a line that is nearly right. It writes no digit, since that could be a value.
pub fn respell(source: &Source, actual: &[u8], expected: &[u8]) -> Option<Candidate> {
    const LONGEST_LINE: usize = 200;
    let is_near = || strsim::normalized_levenshtein(&text(actual), &text(expected)) > 0.6;
    if actual.len().max(expected.len()) > LONGEST_LINE || !is_near() {
        return None;
    }
    let digits = |bytes: &[u8]| bytes.iter().copied().filter(u8::is_ascii_digit).collect::<Vec<_>>();
    let keeps_digits = |edit: &Edit| digits(&edit.with) == digits(&source.text()[edit.range.clone()]);
    reword(source, actual, expected, None).filter(|candidate| candidate.edits.iter().all(keeps_digits))
}

fn is_scanned(string: Site) -> bool {
    let function = string.parent().and_then(|arguments| arguments.parent()?.field("function"));
    function.is_some_and(|name| name.text().contains("scanf"))
}

fn are_same((one, other): &(&Unit, &Unit)) -> bool {
    one.byte == other.byte
}

impl<'a> Change<'a> {
    fn between(old: &'a [Unit], new: &'a [Unit]) -> Self {
        let start = old.iter().zip(new).take_while(are_same).count();
        let same_at_end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(are_same).count();
        let old_end = old.len() - same_at_end;
        Self {
            before: &old[..start],
            removed: &old[start..old_end],
            added: &new[start..new.len() - same_at_end],
            after: &old[old_end..],
        }
    }

    /// The first place in a string that has the removed units, and agrees on both sides as far as both texts go.
    fn place_in(&self, string: &[Unit], is_line_known: bool) -> Option<usize> {
        (0..=string.len().checked_sub(self.removed.len())?).find(|&at| {
            let (left, rest) = string.split_at(at);
            let (middle, right) = rest.split_at(self.removed.len());
            let leftwards = left.iter().rev().zip(self.before.iter().rev());
            let pairs = leftwards.chain(middle.iter().zip(self.removed)).chain(right.iter().zip(self.after));
            if !pairs.clone().all(|pair| are_same(&pair)) {
                return false;
            }
            // A few spaces and newlines alone are in every string.
            let visible = pairs.clone().filter(|(unit, _)| unit.byte > b' ').count();
            visible > 2 || is_line_known && pairs.count() > 1
        })
    }

    /// The added units as C, to stand for the `replaced` ones of a string. There is none if a format would be lost.
    fn code(&self, replaced: &[Unit], source: &[u8], expected: &[u8]) -> Option<String> {
        // Each format stays. Numbers that are written out stay too, if there is a place for each.
        let places = self.added.iter().filter(|unit| unit.byte == VALUE).count();
        let mut kept: Vec<_> = replaced.iter().filter(|unit| unit.byte == VALUE).collect();
        if kept.len() != places {
            kept.retain(|unit| source[unit.range.start] == b'%');
        }
        if !kept.is_empty() && kept.len() != places {
            return None;
        }
        let mut kept = kept.into_iter();
        let mut code = String::new();
        for unit in self.added {
            code += &match unit.byte {
                VALUE => match kept.next() {
                    Some(value) => text(&source[value.range.clone()]),
                    None => text(&expected[unit.range.clone()]),
                },
                b'%' => "%%".into(),
                byte @ (b'\'' | 0x80..) => char::from(byte).into(),
                byte => byte.escape_ascii().to_string(),
            };
        }
        Some(code)
    }

    /// Text that is only missing fits at the ends of many strings, and not all of them should get it.
    fn keep_likeliest(&self, edits: &mut Vec<Edit>, source: &[u8]) {
        if !self.removed.is_empty() {
            return;
        }
        let starts_string = |edit: &Edit| source[edit.range.start - 1] == b'"';
        let ends_string = |edit: &Edit| source[edit.range.end] == b'"';
        // Text that is missing between two strings goes into the first alone.
        if edits.iter().any(ends_string) {
            edits.retain(|edit| !starts_string(edit));
        }
        // What is missing before a message does not go into another that only ends in it.
        if self.before.is_empty() && edits.iter().any(starts_string) {
            edits.retain(starts_string);
        }
    }
}

fn units_of_output(output: &[u8], digits: Digits) -> Vec<Unit> {
    units(output, 0..output.len(), |rest| first_of_text(rest, digits))
}

/// What the inside of a string of C prints.
fn units_of_string(source: &[u8], inside: Range<usize>, digits: Digits) -> Vec<Unit> {
    units(source, inside, |rest| match rest {
        [b'\\', b'n', ..] => (b'\n', 2),
        [b'\\', b't', ..] => (b'\t', 2),
        [b'\\', b'r', ..] => (b'\r', 2),
        [b'\\', byte, ..] | [b'%', byte @ b'%', ..] => (*byte, 2),
        [b'%', ..] => (VALUE, rest.iter().position(|byte| b"cdisu".contains(byte)).map_or(1, |end| end + 1)),
        _ => first_of_text(rest, digits),
    })
}

/// The byte and the length of the first unit of plain text.
fn first_of_text(text: &[u8], digits: Digits) -> (u8, usize) {
    if digits == Digits::AsValues && text[0].is_ascii_digit() {
        (VALUE, text.iter().take_while(|byte| byte.is_ascii_digit()).count())
    } else {
        (text[0], 1)
    }
}

/// Cuts a range of text into units. `first_of` gives the byte and the length of the first unit of what is left.
fn units(text: &[u8], range: Range<usize>, first_of: impl Fn(&[u8]) -> (u8, usize)) -> Vec<Unit> {
    let mut units = Vec::new();
    let mut at = range.start;
    while at < range.end {
        let (byte, length) = first_of(&text[at..range.end]);
        units.push(Unit { byte, range: at..at + length });
        at += length;
    }
    units
}
