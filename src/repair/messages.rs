//! Edits the strings that print a text, so that they print another.

use std::ops::Range;

use super::site::{Site, edit, text};
use super::{Candidate, Kind};
use crate::source::Source;

/// It stands for any number, and for whatever a format prints.
const VALUE: u8 = 0;

/// A byte that is printed, and where it is written.
type Unit = (u8, Range<usize>);

/// The edit of every string that seems to print the part of `actual` that is not `expected`. Only strings on `line`
/// count, if that is given.
pub fn reword(source: &Source, [actual, expected]: [&[u8]; 2], line: Option<usize>) -> Option<Candidate> {
    let is_printed = |own: &Site| {
        let is_scanned = own
            .parent()
            .and_then(|list| list.parent()?.field("function"))
            .is_some_and(|name| name.text().contains("scanf"));
        own.is(&["string_literal"]) && !is_scanned && line.is_none_or(|line| own.node.start_position().row + 1 == line)
    };
    let strings: Vec<_> = Site::all(source).into_iter().filter(is_printed).collect();
    let find = |has_values: bool| {
        let [old, new] = [actual, expected].map(|text| units(text, 0..text.len(), false, has_values));
        let same = |pair: &(&Unit, &Unit)| pair.0.0 == pair.1.0;
        let start = old.iter().zip(&new).take_while(same).count();
        let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(same).count();
        let (before, removed, after) = (&old[..start], &old[start..old.len() - end], &old[old.len() - end..]);
        let added = &new[start..new.len() - end];
        let reword = |string: &Site| {
            let inner = string.range().start + 1..string.range().end - 1;
            let own = units(source.text(), inner.clone(), true, has_values);
            let fits = |&at: &usize| {
                let (left, (middle, right)) = (&own[..at], own[at..].split_at(removed.len()));
                let shared = left
                    .iter()
                    .rev()
                    .zip(before.iter().rev())
                    .chain(middle.iter().zip(removed))
                    .chain(right.iter().zip(after));
                // A few spaces and newlines alone are in every string.
                let telling = shared.clone().filter(|(own, _)| own.0 > b' ').count();
                shared.clone().all(|pair| same(&pair)) && (telling > 2 || line.is_some() && shared.count() > 1)
            };
            let at = (0..=own.len().checked_sub(removed.len())?).find(fits)?;
            let offset = |at: usize| own.get(at).map_or(inner.end, |(_, range)| range.start);
            // Each format stays. Numbers that are written out stay too, if there is a place for each.
            let mut values: Vec<_> = own[at..at + removed.len()].iter().filter(|(byte, _)| *byte == VALUE).collect();
            let places = added.iter().filter(|(byte, _)| *byte == VALUE).count();
            if values.len() != places {
                values.retain(|(_, range)| source.text()[range.start] == b'%');
            }
            let mut values = Some(values).filter(|values| values.is_empty() || values.len() == places)?.into_iter();
            let write = |(byte, range): &Unit| match byte {
                &VALUE => {
                    text(values.next().map_or(&expected[range.clone()], |(_, range)| &source.text()[range.clone()]))
                }
                b'%' => "%%".into(),
                b'\'' | 0x80.. => char::from(*byte).into(),
                _ => byte.escape_ascii().to_string(),
            };
            Some(edit(offset(at)..offset(at + removed.len()), added.iter().map(write).collect::<String>()))
        };
        let mut edits: Vec<_> = strings.iter().filter_map(reword).filter(|_| removed.len() + added.len() > 0).collect();
        // Text that is missing between two strings goes into the first alone.
        let is_end = |at: usize| source.text()[at] == b'"';
        if removed.is_empty() && edits.iter().any(|edit| is_end(edit.range.end)) {
            edits.retain(|edit| !is_end(edit.range.start - 1));
        }
        // What is missing before a message does not go into another that only ends in it.
        if before.is_empty() && removed.is_empty() && edits.iter().any(|edit| is_end(edit.range.start - 1)) {
            edits.retain(|edit| is_end(edit.range.start - 1));
        }
        (!edits.is_empty()).then(|| Candidate::new(Kind::Message, edits))
    };
    find(true).or_else(|| find(false))
}

/// What a range of text prints: as it stands, or as the inside of a string of C.
fn units(text: &[u8], range: Range<usize>, is_c: bool, has_values: bool) -> Vec<Unit> {
    let (mut units, mut at) = (Vec::new(), range.start);
    while let Some(rest @ [first, ..]) = text.get(at..range.end) {
        let (byte, length) = match rest {
            [b'\\', b'n', ..] if is_c => (b'\n', 2),
            [b'\\', b't', ..] if is_c => (b'\t', 2),
            [b'\\', b'r', ..] if is_c => (b'\r', 2),
            [b'\\', byte, ..] | [b'%', byte @ b'%', ..] if is_c => (*byte, 2),
            [b'%', ..] if is_c => {
                (VALUE, rest.iter().position(|byte| b"cdisu".contains(byte)).map_or(1, |end| end + 1))
            }
            [b'0'..=b'9', ..] if has_values => (VALUE, rest.iter().take_while(|byte| byte.is_ascii_digit()).count()),
            _ => (*first, 1),
        };
        units.push((byte, at..at + length));
        at += length;
    }
    units
}
