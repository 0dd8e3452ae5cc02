//! Names the kind of a difference between two outputs.

use crate::base::text::quoted;
use crate::marking::description::Contrast;
use crate::transcript::compare::Difference;

/// A quotation is cut short, so a line is quoted only if it differs by this column.
const NEAR_LINE_START: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slip {
    Nothing,
    LastNewline,
    /// The output is right as far as it goes.
    EndsEarly,
    /// The output starts with all that is expected.
    GoesOn,
    /// The first difference is in spaces or line breaks.
    Spacing,
    Capitals,
    /// Two numbers that are written otherwise, as 3.5 and 3.50, or rounded otherwise, as 3.14 and 3.141593.
    FormOfNumber,
    Number,
    Text,
}

impl Slip {
    pub fn at(difference: &Difference, expected: &[u8], actual: &[u8]) -> Self {
        let (in_expected, in_actual) = (difference.byte - 1, difference.actual_offset);
        if actual.is_empty() {
            return Self::Nothing;
        }
        let (wanted, printed) = (&expected[in_expected..], &actual[in_actual..]);
        if (wanted, printed) == (b"\n", b"") {
            return Self::LastNewline;
        }
        // Two numbers with no newline between them look like one wrong number, so this is asked first.
        if visible_bytes(wanted).eq(visible_bytes(printed)) {
            return Self::Spacing;
        }
        if let Some([wanted, printed]) = Number::both_at(difference, expected, actual) {
            if wanted.is_form_of(&printed) {
                return Self::FormOfNumber;
            }
            // "Player 2, your move" for "Player 1 wins" is another message, although a digit is the first to differ.
            let has_same_words = letters(line_at(expected, in_expected)).eq(letters(line_at(actual, in_actual)));
            return if has_same_words { Self::Number } else { Self::Text };
        }
        match (wanted, printed) {
            _ if visible_bytes(wanted).next() == visible_bytes(printed).next() => Self::Spacing,
            (_, []) => Self::EndsEarly,
            ([], _) => Self::GoesOn,
            ([wanted, ..], [printed, ..]) if wanted.eq_ignore_ascii_case(printed) => Self::Capitals,
            _ => Self::Text,
        }
    }

    /// What the expected and the printed output have at the difference, as a student would name it: a number, a line,
    /// a word, or else one character.
    pub fn sides(self, difference: &Difference, expected: &[u8], actual: &[u8]) -> Contrast {
        if let (Self::Number | Self::FormOfNumber, Some([wanted, printed])) =
            (self, Number::both_at(difference, expected, actual))
        {
            return Contrast { expected: wanted.text.into(), actual: printed.text.into() };
        }
        let (wanted, printed) = (line_at(expected, difference.byte - 1), line_at(actual, difference.actual_offset));
        if self == Self::Text && difference.column <= NEAR_LINE_START && !wanted.is_empty() && !printed.is_empty() {
            return Contrast { expected: quoted(wanted), actual: quoted(printed) };
        }
        let words = word_at(expected, difference.byte - 1).zip(word_at(actual, difference.actual_offset));
        match words {
            Some((wanted, printed)) if self != Self::Spacing && wanted != printed => {
                Contrast { expected: quoted(wanted), actual: quoted(printed) }
            }
            _ => Contrast { expected: difference.expected.clone(), actual: difference.actual.clone() },
        }
    }
}

fn visible_bytes(text: &[u8]) -> impl Iterator<Item = &u8> {
    text.iter().filter(|&&byte| is_visible(byte))
}

/// A form feed is a clear, which shows.
pub fn is_visible(byte: u8) -> bool {
    !b" \t\r\n".contains(&byte)
}

/// The line that holds this byte, without its newline.
fn line_at(bytes: &[u8], at: usize) -> &[u8] {
    let start = memchr::memrchr(b'\n', &bytes[..at]).map_or(0, |newline| newline + 1);
    bytes[start..].split(|&byte| byte == b'\n').next().unwrap_or_default()
}

fn letters(line: &[u8]) -> impl Iterator<Item = &u8> {
    line.iter().filter(|byte| byte.is_ascii_alphabetic())
}

/// The text between spaces that holds this byte or ends just before it, unless that is long.
fn word_at(bytes: &[u8], at: usize) -> Option<&[u8]> {
    const LONGEST: usize = 16;
    let is_part = |byte: &&u8| !byte.is_ascii_whitespace();
    let before = bytes[..at].iter().rev().take(LONGEST + 1).take_while(is_part).count();
    let after = bytes[at..].iter().take(LONGEST + 1).take_while(is_part).count();
    (1..=LONGEST).contains(&(before + after)).then(|| &bytes[at - before..at + after])
}

struct Number<'a> {
    text: &'a str,
    value: f64,
}

impl<'a> Number<'a> {
    /// The expected and the printed number, if they are what differs.
    fn both_at(difference: &Difference, expected: &'a [u8], actual: &'a [u8]) -> Option<[Self; 2]> {
        let (wanted, printed) = (Self::at(expected, difference.byte - 1)?, Self::at(actual, difference.actual_offset)?);
        (wanted.text != printed.text).then_some([wanted, printed])
    }

    /// The number that holds this byte, or that ends just before it.
    fn at(bytes: &'a [u8], at: usize) -> Option<Self> {
        const LONGEST: usize = 40;
        let is_part = |byte: &&u8| byte.is_ascii_digit() || b".-".contains(byte);
        let before = bytes[..at].iter().rev().take(LONGEST).take_while(is_part).count();
        let after = bytes[at..].iter().take(LONGEST).take_while(is_part).count();
        // A full stop may end the sentence.
        let text = std::str::from_utf8(&bytes[at - before..at + after]).ok()?.trim_end_matches('.');
        Some(Self { text, value: text.parse().ok()? })
    }

    fn decimals(&self) -> usize {
        self.text.split_once('.').map_or(0, |(_, fraction)| fraction.len())
    }

    fn is_form_of(&self, other: &Self) -> bool {
        let fewest = self.decimals().min(other.decimals());
        if fewest == 0 {
            // 3 for 3.25 comes from a division of whole numbers, and 0 for -0 is a wrong sign.
            let is_same_number = self.text.trim_start_matches('0') == other.text.trim_start_matches('0');
            return is_same_number || (self.decimals() != other.decimals() && self.value == other.value);
        }
        format!("{:.fewest$}", self.value) == format!("{:.fewest$}", other.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transcript::compare::Compare;

    #[test]
    fn each_kind_of_difference_is_named() {
        for (expected, actual, slip) in [
            ("7\n", "", Slip::Nothing),
            ("7\n", "7", Slip::LastNewline),
            ("7\n8\n", "7\n", Slip::EndsEarly),
            ("7\n", "7\nBye\n", Slip::GoesOn),
            ("7\n", "7\n\n", Slip::Spacing),
            ("7 8\n", "7 8 \n", Slip::Spacing),
            ("1\n2\n", "12", Slip::Spacing),
            ("a: 7", "a:7", Slip::Spacing),
            ("Yes", "yes", Slip::Capitals),
            ("3.50\n", "3.5\n", Slip::FormOfNumber),
            ("3.14.", "3.141593.", Slip::FormOfNumber),
            ("05:07", "5:07", Slip::FormOfNumber),
            ("3.00", "3", Slip::FormOfNumber),
            ("3.25", "3.00", Slip::Number),
            ("3.25", "3", Slip::Number),
            ("12\n", "1\n", Slip::Number),
            ("-4", "4", Slip::Number),
            ("7\n", "Enter a number: 7\n", Slip::Text),
            ("Player 1 wins", "Player 2, your move", Slip::Text),
            ("7 is odd", "7 is even", Slip::Text),
        ] {
            let (expected, actual) = (expected.as_bytes(), actual.as_bytes());
            let difference = Compare::Bytes.first_difference(expected, actual).unwrap();
            assert_eq!(Slip::at(&difference, expected, actual), slip, "{:?}", String::from_utf8_lossy(actual));
        }
    }
}
