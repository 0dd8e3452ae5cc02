//! How far a run is from passing its test.

use crate::marking::repair::schema::OUT_OF_ROUNDS;
use crate::program::process::{Ending, Run};
use crate::transcript::compare::{Compare, common_prefix};

/// Only so many bytes after the first difference are aligned. All that follows them counts as wrong.
const WINDOW: usize = 120;

/// The most that wrong bytes can add to a distance, and wrong words, and a run that does not end well.
const PART: usize = 1 << 20;

/// It is 0 for a run that passes.
///
/// Bytes and words count apart, so that an edit which gets the values right is nearer, even if their layout is not.
pub fn distance(run: &Run, expected: &[u8], compare: Compare) -> usize {
    let ends_well = matches!(run.ending, Ending::Exited(_)) && run.ending != OUT_OF_ROUNDS;
    if ends_well && compare.matches(expected, &run.output) {
        return 0;
    }
    let for_ending = if ends_well { 0 } else { 2 * PART };
    PART / 4 + for_ending + share_wrong(&run.output, expected) + share_wrong(&visible(&run.output), &visible(expected))
}

fn visible(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
}

/// It grows with the edits that are needed, from 0 towards [`PART`], so that a long test weighs no more than a short one.
fn share_wrong(actual: &[u8], expected: &[u8]) -> usize {
    let edits = edits_needed(actual, expected) as u64;
    (PART as u64 * edits / (edits + expected.len() as u64 + 1)) as usize
}

fn edits_needed(actual: &[u8], expected: &[u8]) -> usize {
    let start = common_prefix(actual, expected);
    let (actual, expected) = (&actual[start..], &expected[start..]);
    let same_at_end = actual.iter().rev().zip(expected.iter().rev()).take_while(|(one, other)| one == other).count();
    let [(actual, actual_rest), (expected, expected_rest)] = [actual, expected].map(|bytes| {
        let differing = &bytes[..bytes.len() - same_at_end];
        let window = &differing[..differing.len().min(WINDOW)];
        (window.to_vec(), differing.len() - window.len())
    });
    strsim::generic_levenshtein(&actual, &expected) + actual_rest.max(expected_rest)
}
