//! Each difference of format in words.

use super::logic::moment;
use crate::compare::common_lines;
use crate::coursework::Coursework;
use crate::diagnose::Part;
use crate::dialogue::CLEAR;
use crate::judge::Finding;
use crate::text::{Legacy, count, decode, inert, visible};

/// A line or a message is shown for so many characters, of which at most two thirds come before the difference.
const WIDTH: usize = 75;

fn name(part: Part) -> &'static str {
    match part {
        Part::Welcome => "welcome message",
        Part::SizePrompt => "size prompt",
        Part::MovePrompt => "move prompt",
        Part::Refusal => "message for an invalid move",
        Part::Win => "message for a win",
        Part::Tie => "message for a tie",
        Part::Again => "prompt to play again",
        Part::Score => "final score's message",
        Part::Thanks => "closing message",
        Part::Heading => "heading above the board",
        Part::Grid => "board",
        Part::Gap => "space under the board",
        _ => "output",
    }
}

/// The title and the explanation.
pub fn words(part: Part, finding: &Finding, coursework: &Coursework) -> (String, String) {
    let (expected, actual, name) = (&finding.expected[..], &finding.actual[..], name(part));
    let blank_lines = |text: &[u8]| count(memchr::memchr_iter(b'\n', text).count(), "blank line");
    let (title, explanation) = match part {
        Part::LineEndings => ("Lines end in CR LF", "Lines end in CR LF. Print \"\\n\" alone.".into()),
        Part::Colours => (
            "The output holds colours",
            "The output holds escape sequences, such as colours, which the coursework does not print.".into(),
        ),
        Part::Lead if !actual.is_empty() => (
            "Text comes before the clear",
            format!("The program prints {} before it clears the screen.", as_in_c([actual, expected])[0]),
        ),
        Part::Clear if actual.is_empty() => (
            "The screen is not cleared",
            "The screen is not cleared before the board is drawn. Call system(\"cls\") first.".into(),
        ),
        Part::Clear if expected.is_empty() => {
            ("The screen is cleared", "The screen is cleared where the coursework does not clear it.".into())
        }
        Part::Clear => (
            "The screen is cleared too often",
            format!(
                "The screen is cleared {} before the board is drawn, not {}.",
                count(actual.len(), "time"),
                count(expected.len(), "time")
            ),
        ),
        Part::Footer => {
            let added = actual.strip_suffix(expected).unwrap_or(actual).trim_ascii();
            let added = &as_in_c([added, b""])[0];
            (
                "There is text under the board",
                format!("The program prints {added} under the board, which the coursework does not."),
            )
        }
        Part::Gap if blank_lines(actual) != blank_lines(expected) => (
            "The space under the board differs",
            format!("The board has {} under it, where it should have {}.", blank_lines(actual), blank_lines(expected)),
        ),
        Part::Grid if actual.is_empty() => (
            "A screen is left out",
            format!(
                "The screen is not drawn {}. Draw it when a game starts, and after every move.",
                moment(finding.steps(coursework)[0], finding)
            ),
        ),
        Part::Grid if let Some(own) = finding.notation.marks.filter(|_| finding.is_of_marks(coursework)) => {
            let ([one, two], marks) = (own.map(|mark| inert(mark.to_string())), &coursework.game.marks);
            let [first, second] = [0, 1].map(|player| inert(marks[player].to_string()));
            let explanation = format!(
                "Player 1 must have {first} and player 2 {second}, but the program gives them {one} and {two}."
            );
            (if own == [marks[1], marks[0]] { "The marks are swapped" } else { "The marks differ" }, explanation)
        }
        _ if expected == actual => {
            ("The output varies", "The output differed once, and not when the same answers were given again.".into())
        }
        Part::Heading | Part::Grid | Part::Gap | Part::Other => {
            return (format!("The {name} differs"), line_by_line(name, expected, actual));
        }
        _ => return (format!("The {name} differs"), format!("The {name} {}.", how_it_differs(expected, actual))),
    };
    (title.into(), explanation)
}

/// The first line that differs, counted from 0, as it should be and as it is.
fn first_lines<'a>(expected: &'a [u8], actual: &'a [u8]) -> (usize, [Option<&'a [u8]>; 2]) {
    let index = common_lines(expected, actual);
    (index, [expected, actual].map(|text| text.split_inclusive(|&byte| byte == b'\n').nth(index)))
}

/// The two lines to show one above the other, where a screen's line differs in what it holds.
pub fn lines(part: Part, finding: &Finding) -> Option<[String; 2]> {
    let (_, [wanted, seen]) = first_lines(&finding.expected, &finding.actual);
    let lines = [wanted?, seen?].map(|line| visible(line.strip_suffix(b"\n").unwrap_or(line)));
    (matches!(part, Part::Heading | Part::Grid | Part::Other)
        && !lines.contains(&String::new())
        && lines[0] != lines[1])
        .then(|| around_difference(lines))
}

fn line_by_line(name: &str, expected: &[u8], actual: &[u8]) -> String {
    let (index, [wanted, seen]) = first_lines(expected, actual);
    let texts =
        [wanted, seen].map(|line| line.unwrap_or_default()).map(|line| line.strip_suffix(b"\n").unwrap_or(line));
    let [should, is] =
        around_difference(texts.map(|line| inert(&*decode(line, Legacy::Gbk)))).map(|line| format!("\"{line}\""));
    let how = match (wanted, seen) {
        (Some(wanted), Some(seen)) if texts[0] == texts[1] => how_it_differs(wanted, seen),
        (Some(b"\n"), None) => "should be blank, but is missing".into(),
        (Some(b"\n"), Some(_)) => format!("should be blank, but is {is}"),
        (Some(_), None) => format!("should be {should}, but is missing"),
        (None, Some(b"\n")) => "is a blank line too many".into(),
        (None, _) => format!("is one too many: {is}"),
        _ if texts[0].trim_ascii_end() == texts[1].trim_ascii_end() => spaces_at_end(texts[0], texts[1]),
        _ => format!("is {is} where it should be {should}{}", look_alike(texts[0], texts[1])),
    };
    // An ordinal cannot be taken for a line of the source.
    let ordinal = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"].get(index);
    format!("{} of the {name} {how}.", ordinal.map_or("A later line".into(), |ordinal| format!("The {ordinal} line")))
}

fn spaces_at_end(expected: &[u8], actual: &[u8]) -> String {
    let spaces = |text: &[u8]| count(text.iter().rev().take_while(|&&byte| byte == b' ').count(), "space");
    format!("ends in {}, where it should end in {}", spaces(actual), spaces(expected))
}

/// Names the first character that differs, if it may look like the right one, as `：` looks like `:`.
fn look_alike(expected: &[u8], actual: &[u8]) -> String {
    let [expected, actual] = [expected, actual].map(|text| decode(text, Legacy::Gbk));
    let mut pairs = expected.chars().zip(actual.chars()).skip_while(|(wanted, own)| wanted == own);
    let (first, rest_is_alike) = (pairs.next(), pairs.next().is_some_and(|(wanted, own)| wanted == own));
    match first {
        Some((wanted, own))
            if wanted.is_ascii_graphic() && !own.is_ascii() && (rest_is_alike || !own.is_alphabetic()) =>
        {
            let shown = inert(own.to_string());
            format!(". Its \"{shown}\" is the character U+{:04X}, and not the plain \"{wanted}\"", own as u32)
        }
        _ => String::new(),
    }
}

fn how_it_differs(expected: &[u8], actual: &[u8]) -> String {
    let [should, is] = as_in_c([expected, actual]);
    let how = match (
        expected.strip_prefix(actual),
        actual.strip_prefix(expected),
        expected.strip_suffix(actual),
        actual.strip_suffix(expected),
    ) {
        _ if actual.trim_ascii().is_empty() => "is missing",
        (Some(b" "), ..) if !actual.ends_with(b" ") => "lacks its last space",
        (Some(b"\n"), ..) => "lacks the newline at its end",
        (Some(rest), ..) | (_, Some(rest), ..) if rest.iter().all(|&byte| byte == b' ') => {
            &spaces_at_end(expected, actual)
        }
        (_, Some(b"\n"), ..) => "has a newline too many at its end",
        (_, _, Some(b"\n"), _) => "lacks the newline before it",
        (.., Some(b"\n")) => "has a newline too many before it",
        (.., Some(b"\x0c")) => "has a clear of the screen before it, which the coursework has not",
        _ if expected.eq_ignore_ascii_case(actual) => {
            return format!("is {is}, with a letter in the wrong case: it should be {should}");
        }
        _ => return format!("is {is} where it should be {should}{}", look_alike(expected, actual)),
    };
    format!("{how}: it should be {should}")
}

/// Text as it is written between the quotes of a C string.
fn in_c(text: &[u8]) -> String {
    let escaped = inert(decode(text, Legacy::Gbk).replace('\\', "\\\\").replace('"', "\\\""));
    [('␊', "\\n"), ('→', "\\t"), ('␇', "\\a"), ('␍', "\\r"), ('␌', "\\f")]
        .iter()
        .fold(escaped, |text, (sign, escape)| text.replace(*sign, escape))
}

/// Two texts as C strings.
fn as_in_c(texts: [&[u8]; 2]) -> [String; 2] {
    around_difference(texts.map(in_c)).map(|text| format!("\"{text}\""))
}

/// The C that prints `text`: a statement for each line that is not blank, and for each clear.
pub fn as_statements(text: &[u8]) -> Vec<String> {
    let mut statements = Vec::new();
    for (index, screen) in text.split(|&byte| byte == CLEAR).enumerate() {
        statements.extend((index > 0).then(|| "system(\"cls\");".into()));
        let lines: Vec<_> = screen.split_inclusive(|&byte| byte == b'\n').collect();
        let mut is_open = true;
        let joins = |one: &&[u8], next: &&[u8]| {
            is_open &= *one == b"\n";
            is_open || *next == b"\n"
        };
        let print = |lines: &[&[u8]]| format!("printf(\"{}\");", in_c(&lines.concat()).replace('%', "%%"));
        statements.extend(lines.chunk_by(joins).map(print));
    }
    statements
}

/// Cuts two long texts down to the place where they part.
fn around_difference(texts: [String; 2]) -> [String; 2] {
    let same = texts[0].chars().zip(texts[1].chars()).take_while(|(one, other)| one == other).count();
    let is_long = texts.iter().any(|text| text.chars().count() > WIDTH);
    let skipped = if is_long { same.saturating_sub(WIDTH * 2 / 3) } else { 0 };
    texts.map(|text| {
        format!(
            "{}{}",
            if skipped > 0 { "…" } else { "" },
            crate::text::shorten(&text.chars().skip(skipped).collect::<String>(), WIDTH)
        )
    })
}
