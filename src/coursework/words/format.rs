//! Each difference of format in words.

use super::moment::moment_of;
use crate::base::text::{Legacy, count, decode, inert, shorten, visible};
use crate::coursework::diagnose::Part;
use crate::coursework::judge::Finding;
use crate::game::standard::Coursework;
use crate::marking::description::{Contrast, Words};
use crate::transcript::CLEAR;
use crate::transcript::compare::common_lines;

/// A line or a message is shown for so many characters, of which at most two thirds come before the difference.
const WIDTH: usize = 75;

fn name(part: Part) -> &'static str {
    match part {
        Part::Welcome => "welcome message",
        Part::SizePrompt => "question for the size",
        Part::MovePrompt => "question for a move",
        Part::Refusal => "message for a bad move",
        Part::Win => "message for a win",
        Part::Tie => "message for a tie",
        Part::Again => "question after a game",
        Part::Score => "message for the score",
        Part::Thanks => "last message",
        Part::Heading => "text above the board",
        Part::Grid => "board",
        Part::Gap => "space under the board",
        _ => "output",
    }
}

pub fn words(part: Part, finding: &Finding, coursework: &Coursework) -> Words {
    let (expected, actual) = (&finding.evidence.expected[..], &finding.evidence.actual[..]);
    if let Some(words) = words_for_known_slip(part, finding, coursework) {
        return words;
    }
    if expected == actual {
        return Words::new(
            "The output is not always the same",
            "It was wrong once, and right when ttt gave the same answers again.",
        );
    }
    let name = name(part);
    let explanation = match part {
        Part::Heading | Part::Grid | Part::Gap | Part::Other => {
            let lines = FirstDifference::of(expected, actual);
            format!("{} {}.", lines.which(), lines.how())
        }
        _ if actual.trim_ascii().is_empty() && !expected.trim_ascii().is_empty() => {
            let should = as_c_strings(expected, b"").expected;
            return Words::new(format!("The {name} is missing"), format!("It should be {should}."));
        }
        _ => format!("It {}.", how_it_differs(expected, actual)),
    };
    Words::new(format!("The {name} is wrong"), explanation)
}

/// The words for a difference that has a name, and so needs no comparison of the two texts.
fn words_for_known_slip(part: Part, finding: &Finding, coursework: &Coursework) -> Option<Words> {
    let (expected, actual) = (&finding.evidence.expected[..], &finding.evidence.actual[..]);
    let words = match part {
        Part::LineEndings => Words::new("Lines end in CR LF", "End each line with \\n, and no \\r."),
        Part::Colours => Words::new("The output has colours", "Take out the codes that start with \\033 or \\x1b."),
        Part::Lead if !actual.is_empty() => Words::new(
            "There is text before the screen is cleared",
            format!("Your program prints {} there. Take that out.", as_c_strings(expected, actual).actual),
        ),
        Part::Clear => wrong_clears(expected.len(), actual.len()),
        Part::Footer => {
            let added = actual.strip_suffix(expected).unwrap_or(actual).trim_ascii();
            let added = as_c_strings(b"", added).actual;
            Words::new("There is text under the board", format!("Your program prints {added} there. Take that out."))
        }
        Part::Gap if blank_lines(actual) != blank_lines(expected) => Words::new(
            "The space under the board is wrong",
            format!("It has {}, but should have {}.", blank_lines(actual), blank_lines(expected)),
        ),
        Part::Grid if actual.is_empty() => {
            let when = moment_of(finding, coursework);
            Words::new(
                "A board is missing",
                format!("It is not drawn {when}. Draw the board when a game starts, and again after every move."),
            )
        }
        Part::Grid => return wrong_marks(finding, coursework),
        _ => return None,
    };
    Some(words)
}

fn blank_lines(gap: &[u8]) -> String {
    count(memchr::memchr_iter(b'\n', gap).count(), "empty line")
}

fn wrong_clears(expected: usize, actual: usize) -> Words {
    if actual == 0 {
        Words::new("The screen is not cleared", "Call system(\"cls\") before you draw the board.")
    } else if expected == 0 {
        Words::new("The screen is cleared", "The coursework does not do that here. Take it out.")
    } else {
        let (actual, expected) = (count(actual, "time"), count(expected, "time"));
        Words::new(
            "The screen is cleared too often",
            format!("This happens {actual} before one board, and should happen {expected}."),
        )
    }
}

/// The words for a board that differs only in its two marks.
fn wrong_marks(finding: &Finding, coursework: &Coursework) -> Option<Words> {
    let actual = finding.example.notation.marks?;
    if !finding.is_of_marks(coursework) {
        return None;
    }
    let expected = &coursework.game.marks;
    let shown = |mark: char| if mark == ' ' { "a space".into() } else { inert(mark.to_string()) };
    let explanation = format!(
        "Player 1 must have {} and player 2 {}, but your program gives them {} and {}.",
        shown(expected[0]),
        shown(expected[1]),
        shown(actual[0]),
        shown(actual[1])
    );
    Some(Words::new("The players have the wrong letters", explanation))
}

/// The two lines to show one above the other, if they differ only in spaces. Those are hard to see in a quotation.
pub fn lines(part: Part, finding: &Finding) -> Option<Contrast> {
    let (expected, actual) = (&finding.evidence.expected, &finding.evidence.actual);
    // The explanation has words of its own for a space at a message's end.
    let is_within_message = part.is_message() && difference_at_an_end(expected, actual).is_none();
    if !is_within_message && !matches!(part, Part::Heading | Part::Grid | Part::Other) {
        return None;
    }
    let lines = FirstDifference::of(expected, actual);
    let expected = visible(without_newline(lines.expected?));
    let actual = visible(without_newline(lines.actual?));
    let without_spaces = |line: &str| line.replace(['·', '→'], "");
    let only_spaces_differ = expected != actual && without_spaces(&expected) == without_spaces(&actual);
    if expected.is_empty() || actual.is_empty() || !only_spaces_differ {
        return None;
    }
    Some(around_difference(&expected, &actual))
}

/// The first line in which two texts differ. Each side has its newline, and is `None` if its text has ended.
struct FirstDifference<'a> {
    /// How many lines come before it.
    index: usize,
    expected: Option<&'a [u8]>,
    actual: Option<&'a [u8]>,
}

impl<'a> FirstDifference<'a> {
    fn of(expected: &'a [u8], actual: &'a [u8]) -> Self {
        let index = common_lines(expected, actual);
        let line = |text: &'a [u8]| text.split_inclusive(|&byte| byte == b'\n').nth(index);
        Self { index, expected: line(expected), actual: line(actual) }
    }

    /// For example, "Its third line". A student could take "line 3" for a line of the source.
    fn which(&self) -> String {
        let ordinals = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
        match ordinals.get(self.index) {
            Some(ordinal) => format!("Its {ordinal} line"),
            None => "One of its lines".into(),
        }
    }

    /// What is wrong with the line, such as "should be empty, but is missing".
    fn how(&self) -> String {
        let expected = without_newline(self.expected.unwrap_or_default());
        let actual = without_newline(self.actual.unwrap_or_default());
        let readable = |line: &[u8]| inert(&*decode(line, Legacy::Gbk));
        let Contrast { expected: should, actual: is } = in_quotes(&readable(expected), &readable(actual));
        match (self.expected, self.actual) {
            (Some(expected_line), Some(actual_line)) if expected == actual => {
                how_it_differs(expected_line, actual_line)
            }
            (Some(b"\n"), None) => "should be empty, but is missing".into(),
            (Some(b"\n"), Some(_)) => format!("should be empty, but is {is}"),
            (Some(_), None) => format!("should be {should}, but is missing"),
            (None, Some(b"\n")) => "is an extra empty line".into(),
            (None, _) => format!("is extra: {is}"),
            _ if expected.trim_ascii_end() == actual.trim_ascii_end() => spaces_at_end(expected, actual),
            _ => format!("is {is}, but should be {should}{}", look_alike(expected, actual)),
        }
    }
}

fn without_newline(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\n").unwrap_or(line)
}

fn spaces_at_end(expected: &[u8], actual: &[u8]) -> String {
    let spaces = |text: &[u8]| count(text.iter().rev().take_while(|&&byte| byte == b' ').count(), "space");
    format!("ends in {}, but should end in {}", spaces(actual), spaces(expected))
}

/// Names the first character that differs, if it may look like the right one, as `：` looks like `:`.
fn look_alike(expected: &[u8], actual: &[u8]) -> String {
    let (expected, actual) = (decode(expected, Legacy::Gbk), decode(actual, Legacy::Gbk));
    let mut pairs = expected.chars().zip(actual.chars());
    let Some((wanted, printed)) = pairs.find(|(wanted, printed)| wanted != printed) else { return String::new() };
    // A foreign letter is a look-alike only if the text goes on as it should. Otherwise it starts a foreign word.
    let goes_on_alike = pairs.next().is_some_and(|(wanted, printed)| wanted == printed);
    if wanted.is_ascii_graphic() && !printed.is_ascii() && (goes_on_alike || !printed.is_alphabetic()) {
        let shown = inert(printed.to_string());
        format!(". Your \"{shown}\" is the character U+{:04X}, and not the plain \"{wanted}\"", u32::from(printed))
    } else {
        String::new()
    }
}

/// What is wrong with a message, in words that follow its name.
fn how_it_differs(expected: &[u8], actual: &[u8]) -> String {
    let Contrast { expected: should, actual: is } = as_c_strings(expected, actual);
    if let Some(how) = difference_at_an_end(expected, actual) {
        format!("{how}. It should be {should}")
    } else if expected.eq_ignore_ascii_case(actual) {
        format!("is {is}, but should be {should}. Look at the big and small letters")
    } else {
        format!("is {is}, but should be {should}{}", look_alike(expected, actual))
    }
}

/// Names a difference that is hard to see in a quotation: white space before or after it.
fn difference_at_an_end(expected: &[u8], actual: &[u8]) -> Option<String> {
    let lacking_after = expected.strip_prefix(actual);
    let extra_after = actual.strip_prefix(expected);
    let lacking_before = expected.strip_suffix(actual);
    let extra_before = actual.strip_suffix(expected);
    let is_spaces = |text: &[u8]| text.iter().all(|&byte| byte == b' ');
    let how = if lacking_after == Some(b" ") && !actual.ends_with(b" ") {
        "needs a space at its end"
    } else if lacking_after == Some(b"\n") {
        "needs a \\n at its end"
    } else if lacking_after.is_some_and(is_spaces) || extra_after.is_some_and(is_spaces) {
        return Some(spaces_at_end(expected, actual));
    } else if extra_after == Some(b"\n") {
        "has an extra \\n at its end"
    } else if lacking_before == Some(b"\n") {
        "needs a \\n at its start"
    } else if extra_before == Some(b"\n") {
        "has an extra \\n at its start"
    } else if extra_before == Some(&[CLEAR]) {
        "comes after an extra clear of the screen"
    } else {
        return None;
    };
    Some(how.into())
}

/// Text as it is written between the quotes of a C string.
fn in_c(text: &[u8]) -> String {
    let escaped = inert(decode(text, Legacy::Gbk).replace('\\', "\\\\").replace('"', "\\\""));
    // `inert` has put a sign in the place of each control character.
    escaped.replace('␊', "\\n").replace('→', "\\t").replace('␇', "\\a").replace('␍', "\\r").replace('␌', "\\f")
}

/// The C that prints `text`: a statement for each line that is not blank, and for each clear.
pub fn as_statements(text: &[u8]) -> Vec<String> {
    let mut statements = Vec::new();
    for (index, screen) in text.split(|&byte| byte == CLEAR).enumerate() {
        if index > 0 {
            statements.push("system(\"cls\");".into());
        }
        for piece in printf_pieces(screen) {
            statements.push(format!("printf(\"{}\");", in_c(&piece).replace('%', "%%")));
        }
    }
    statements
}

/// Cuts a screen into lines. A blank line joins the line before it, or at the top of the screen the first line of text.
/// So `"\nA\n\nB\n"` gives `"\nA\n\n"` and `"B\n"`.
fn printf_pieces(screen: &[u8]) -> Vec<Vec<u8>> {
    let mut pieces: Vec<Vec<u8>> = Vec::new();
    let mut has_text = false;
    for line in screen.split_inclusive(|&byte| byte == b'\n') {
        let is_blank = line == b"\n";
        match pieces.last_mut() {
            Some(piece) if is_blank || !has_text => piece.extend_from_slice(line),
            _ => pieces.push(line.to_vec()),
        }
        has_text |= !is_blank;
    }
    pieces
}

fn as_c_strings(expected: &[u8], actual: &[u8]) -> Contrast {
    in_quotes(&in_c(expected), &in_c(actual))
}

/// Quotes two texts around the place where they part.
fn in_quotes(expected: &str, actual: &str) -> Contrast {
    let Contrast { expected, actual } = around_difference(expected, actual);
    Contrast { expected: format!("\"{expected}\""), actual: format!("\"{actual}\"") }
}

/// Cuts two long texts down to the place where they part.
fn around_difference(expected: &str, actual: &str) -> Contrast {
    let same = expected.chars().zip(actual.chars()).take_while(|(wanted, printed)| wanted == printed).count();
    let is_long = expected.chars().count() > WIDTH || actual.chars().count() > WIDTH;
    let skipped = if is_long { same.saturating_sub(WIDTH * 2 / 3) } else { 0 };
    let ellipsis = if skipped > 0 { "…" } else { "" };
    let cut = |text: &str| {
        let rest: String = text.chars().skip(skipped).collect();
        format!("{ellipsis}{}", shorten(&rest, WIDTH))
    };
    Contrast { expected: cut(expected), actual: cut(actual) }
}
