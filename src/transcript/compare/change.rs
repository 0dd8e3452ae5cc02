//! What changed at a difference, in a form that is equal wherever one regression shows.

use super::Difference;

/// Only so many bytes on each side of a difference are looked at.
const REACH: usize = 80;

/// A changed word in a heading is the same change on every size, and one in a prompt for both players.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    /// The last word before the difference on its line. It tells one message's lost space from another's.
    after: Vec<u8>,
    /// The word, or else the single byte, that each side has at the difference.
    expected: Vec<u8>,
    actual: Vec<u8>,
}

impl Change {
    pub fn at(difference: &Difference, expected: &[u8], actual: &[u8]) -> Self {
        let (before, expected) = expected.split_at(difference.byte - 1);
        let actual = &actual[difference.actual_offset..];
        let mut change = Self { after: last_word(before), expected: first_word(expected), actual: first_word(actual) };
        // Where one side only has something more, what follows it on both sides is no part of the change.
        if first_word(&actual[change.actual.len()..]) == change.expected {
            change.expected.clear();
        } else if first_word(&expected[change.expected.len()..]) == change.actual {
            change.actual.clear();
        }
        let starts_with_digit = |word: &[u8]| word.first().is_some_and(u8::is_ascii_digit);
        // Numbers vary from case to case, so they count only where one number stands for another.
        if !(starts_with_digit(expected) && starts_with_digit(actual)) {
            change.expected = without_numbers(&change.expected);
            change.actual = without_numbers(&change.actual);
        }
        change
    }
}

fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

/// A single letter is no word here, since it may be a player's O or X.
fn last_word(text: &[u8]) -> Vec<u8> {
    let near = &text[text.len().saturating_sub(REACH)..];
    let line = &near[super::line_start(near, near.len())..];
    line.rsplit(|byte| !is_letter(byte)).find(|word| word.len() > 1).unwrap_or_default().to_vec()
}

fn first_word(text: &[u8]) -> Vec<u8> {
    let length = text.iter().take(REACH).take_while(|byte| is_letter(byte) || byte.is_ascii_digit()).count();
    text.iter().take(length.max(1)).copied().collect()
}

fn without_numbers(word: &[u8]) -> Vec<u8> {
    let mut plain: Vec<_> = word.iter().map(|&byte| if byte.is_ascii_digit() { b'0' } else { byte }).collect();
    plain.dedup_by(|one, other| *one == b'0' && *other == b'0');
    plain
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transcript::compare::Compare;

    fn change(expected: &str, actual: &str) -> Change {
        let (expected, actual) = (expected.as_bytes(), actual.as_bytes());
        Change::at(&Compare::Bytes.first_difference(expected, actual).unwrap(), expected, actual)
    }

    #[test]
    fn one_edit_is_one_change_on_every_size_and_for_each_player() {
        assert_eq!(change("3x3 Tik Tac", "3x3 Tic Tac"), change("\n6x6 Tik Tac", "\n6x6 Tic Tac"));
        assert_eq!(change("  Tic", "  3x3 Tic"), change("  Tic", "  4x4 Tic"));
        assert_eq!(change("Player 1 won!", "Player 1 wins!"), change("Player 2 won!", "Player 2 wins!"));
        assert_eq!(change("number:\x0c", "number: \x0c"), change("number:Invalid", "number: Invalid"));
        assert_eq!(change(" O | 1\n", " O | 1 \n"), change(" X | O | 12\n", " X | O | 12 \n"));
    }

    #[test]
    fn other_edits_are_other_changes() {
        assert_ne!(change("Tik", "Tic"), change("Tip", "Tic"));
        assert_ne!(change("a number:\n", "a number: \n"), change("Play again?\n", "Play again? \n"));
        assert_ne!(change("score is 1", "score is 2"), change("score is 7", "score is 0"));
    }
}
