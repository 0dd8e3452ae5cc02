//! Finds and explains the first difference between two transcripts, whoever made them.

mod change;
mod damage;
mod diff;
mod screen;

pub use change::Change;
pub use damage::{Damage, damage};
pub use diff::{DiffLine, Origin};
pub use screen::screen_form;

use std::borrow::Cow;

use crate::base::text::{shorten, visible};
use crate::transcript::CLEAR;

/// How strictly two transcripts must agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    /// No difference at all.
    #[default]
    Bytes,
    /// None that anybody could see.
    Screen,
}

/// Where two transcripts first differ. Every field is bounded in size, whatever the transcripts.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Difference {
    /// The place in the expected transcript. All three count from 1, as `cmp` does.
    pub line: usize,
    pub column: usize,
    pub byte: usize,
    /// How many bytes of the actual transcript come before the difference.
    pub actual_offset: usize,
    /// What each side has there, in words.
    pub expected: String,
    pub actual: String,
    pub diff: Vec<DiffLine>,
    /// The expected and the actual screen around that place, as visible lines.
    pub screens: [Vec<String>; 2],
}

impl Compare {
    pub fn matches(self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual || self.form(expected) == self.form(actual)
    }

    pub fn first_difference(self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        let (left, right) = (self.form(expected), self.form(actual));
        if left == right {
            return None;
        }
        let at = common_prefix(&left, &right);
        let lines_before = memchr::memchr_iter(b'\n', &left[..at]).count();
        let column = at - line_start(&left, at);
        Some(Difference {
            line: lines_before + 1,
            column: column + 1,
            // The screen form keeps lines and columns, so they lead back to the original bytes.
            byte: offset_of(expected, lines_before, column) + 1,
            actual_offset: offset_of(actual, lines_before, column),
            expected: name(&left[at..]),
            actual: name(&right[at..]),
            diff: diff::around(&left, &right, at),
            screens: [screen_at(&left, at), screen_at(&right, at)],
        })
    }

    fn form(self, bytes: &[u8]) -> Cow<'_, [u8]> {
        match self {
            Self::Bytes => bytes.into(),
            Self::Screen => {
                let mut form = screen_form(bytes);
                form.pop_if(|byte| *byte == b'\n');
                form.into()
            }
        }
    }
}

pub fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    left.iter().zip(right).take_while(|(one, other)| one == other).count()
}

/// How many whole lines two texts start with alike.
pub fn common_lines(left: &[u8], right: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', &left[..common_prefix(left, right)]).count()
}

fn line_start(bytes: &[u8], at: usize) -> usize {
    memchr::memrchr(b'\n', &bytes[..at]).map_or(0, |newline| newline + 1)
}

/// Where a line and a column are in `bytes`. Both count from 0.
fn offset_of(bytes: &[u8], line: usize, column: usize) -> usize {
    let newline_before = line.checked_sub(1).and_then(|index| memchr::memchr_iter(b'\n', bytes).nth(index));
    let start = newline_before.map_or(0, |newline| newline + 1);
    (start + column).min(bytes.len())
}

/// The first character of `rest`, in words.
fn name(rest: &[u8]) -> String {
    match rest.first() {
        None => "nothing more".into(),
        Some(b' ') => "a space".into(),
        Some(b'\t') => "a tab".into(),
        Some(b'\n') => "a newline".into(),
        Some(b'\r') => "a carriage return".into(),
        Some(&CLEAR) => "a clear (form feed)".into(),
        Some(byte) if byte.is_ascii_graphic() => format!("'{}'", char::from(*byte)),
        Some(byte) => format!("the byte 0x{byte:02X}"),
    }
}

/// The lines from the clear before `at` to the clear after it. A long screen is cut down to those near `at`.
fn screen_at(bytes: &[u8], at: usize) -> Vec<String> {
    const MOST_BYTES: usize = 1200;
    const MOST_LINES_BEFORE: usize = 40;
    const MOST_LINES: usize = 60;
    const WIDTH: usize = 200;
    let floor = at.saturating_sub(MOST_BYTES);
    let mut start = memchr::memrchr(CLEAR, &bytes[floor..at]).map_or(floor, |clear| floor + clear);
    if let Some(newline) = memchr::memrchr_iter(b'\n', &bytes[start..at]).nth(MOST_LINES_BEFORE) {
        start += newline + 1;
    }
    // A line that is too long to show starts shortly before the difference.
    if at - line_start(bytes, at).max(start) > WIDTH - 20 {
        start = at - WIDTH / 4;
    }
    let ceiling = bytes.len().min(at + MOST_BYTES);
    let end = memchr::memchr(CLEAR, &bytes[at..ceiling]).map_or(ceiling, |clear| at + clear + 1);
    let lines = bytes[start..end].split(|&byte| byte == b'\n');
    let mut screen: Vec<_> = lines.take(MOST_LINES).map(|line| shorten(&visible(line), WIDTH)).collect();
    if start > 0 && bytes.get(start) != Some(&CLEAR) {
        screen.insert(0, "…".into());
    }
    screen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_place_counts_from_one() {
        let found = Compare::Bytes.first_difference(b"ab\ncd e", b"ab\ncd\te").unwrap();
        assert_eq!((found.line, found.column, found.byte), (2, 3, 6));
        assert_eq!((&*found.expected, &*found.actual), ("a space", "a tab"));
    }

    #[test]
    fn screen_ignores_only_what_nobody_sees() {
        for same in ["a\r\nb: \x0cc", "a  \nb: \x0cc\n", "a \r\nb: \x0cc\r\n", "a\rb: \x0cc"] {
            assert!(Compare::Screen.matches(b"a\nb: \x0cc", same.as_bytes()), "{same:?}");
        }
        for other in ["a\nb:\x0cc", "a\nb: c", " a\nb: \x0cc", "a\nb: \x0cc\n\n", "a\n\nb: \x0cc", "a\n\rb: \x0cc"] {
            assert!(!Compare::Screen.matches(b"a\nb: \x0cc", other.as_bytes()), "{other:?}");
        }
    }

    #[test]
    fn screen_places_the_difference_in_the_original_bytes() {
        let found = Compare::Screen.first_difference(b"a  \r\nbc", b"a\nbd").unwrap();
        assert_eq!((found.line, found.column, found.byte, found.actual_offset), (2, 2, 7, 3));
    }

    #[test]
    fn a_long_screen_is_cut_around_the_difference() {
        for before in ["1\n".repeat(500), "1".repeat(500)] {
            let [expected, actual] = [format!("{before}right"), format!("{before}wrong")];
            let found = Compare::Bytes.first_difference(expected.as_bytes(), actual.as_bytes()).unwrap();
            assert_eq!(found.screens.each_ref().map(|screen| &screen[0]), ["…", "…"]);
            assert!(found.screens[0].last().unwrap().ends_with("right"));
            assert!(found.screens[1].last().unwrap().ends_with("wrong"));
        }
    }

    #[test]
    fn huge_unrelated_files_give_a_short_diff() {
        let lines: Vec<u8> = (0..200_000).flat_map(|n| format!("{n}\n").into_bytes()).collect();
        let found = Compare::Bytes.first_difference(&lines, &vec![0xfe; 2_000_000]).unwrap();
        assert!(found.diff.len() <= 30);
        assert!(found.diff.iter().all(|line| line.text.chars().count() <= 130));
    }
}
