//! The edits of single signs, for a file that does not compile.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::site::{Site, edit};
use super::{Candidate, Kind};
use crate::source::{Edit, Source};

/// What is typed for what, beside a sign that is missing or too many.
#[rustfmt::skip]
const CONFUSED: &[(&str, &[&str])] = &[
    (",", &[";"]), (";", &[",", ":", ")"]), (":", &[";"]), (".", &[",", ";"]), ("=", &["=="]), ("==", &["="]), ("%", &["&"]),
    (")", &["]", "}"]), ("]", &[")"]), ("(", &["[", "{"]), ("[", &["("]), ("{", &["("]), ("}", &[")", "]"]), ("\\", &["/"]),
];

/// What mathematics, other languages and declarations write, and what a statement of C needs.
#[rustfmt::skip]
const HABITS: &[(&str, &str)] = &[
    ("=<", "<="), ("=>", ">="), ("<>", "!="), ("< =", "<="), ("> =", ">="), ("= =", "=="), ("! =", "!="), ("===", "=="), ("!==", "!="),
    ("else (", "else if ("), ("else(", "else if ("), ("[][]", ""), ("[]", ""),
];

/// The file's tokens without its comments. A string or a character is one.
pub fn tokens(source: &Source) -> Vec<Site<'_>> {
    let (mut tokens, mut end) = (Site::all(source), 0);
    tokens.retain(|own| {
        let is_token =
            own.node.child_count() == 0 || own.is(&["string_literal", "char_literal"]) && !own.node.has_error();
        let is_new = is_token && !own.range().is_empty() && own.range().start >= end;
        end = if is_new { own.range().end } else { end };
        is_new && !own.is(&["comment"]) && !own.text().trim().is_empty()
    });
    tokens
}

/// Each character outside strings and comments that C does not know, with what to type for it.
pub fn pasted(source: &Source) -> Vec<(char, Edit)> {
    let (text, mut found, mut at) = (source.text(), Vec::new(), 0);
    // What ends the comment, string or character that is being passed.
    let mut closer: Option<&[u8]> = None;
    let mut is_curly = false;
    while let Some(rest @ [first, ..]) = text.get(at..) {
        let mut lengths =
            (1..=4.min(rest.len())).map(|length| (source.decoded(at..at + length).chars().next(), length));
        let whole = lengths.find_map(|(c, length)| Some((c.filter(|&c| c != char::REPLACEMENT_CHARACTER)?, length)));
        let (c, mut length) = whole.unwrap_or((char::REPLACEMENT_CHARACTER, 1));
        let plain = typed_for(c);
        let sign = plain.as_deref().map_or(&rest[..1], str::as_bytes);
        // A curly quote inside a string is text, unless the string has no other end.
        let is_unclosed = |end: &[u8]| !rest.split(|&byte| byte == b'\n').next().unwrap_or_default().contains(&end[0]);
        let is_code = closer.is_none_or(|end| sign == end && (is_curly || is_unclosed(end)));
        found.extend(plain.iter().filter(|_| is_code).map(|plain| (c, Edit::new(at..at + length, plain.as_bytes()))));
        match closer {
            Some(b"\"" | b"'") if *first == b'\\' => length = 2,
            Some(end) if rest.starts_with(end) || is_code || *first == b'\n' && end != b"*/" => closer = None,
            Some(_) => {}
            None if rest.starts_with(b"//") => closer = Some(b"\n"),
            None if rest.starts_with(b"/*") => (closer, length) = (Some(&b"*/"[..]), 2),
            None => (closer, is_curly) = ([&b"\""[..], b"'"].into_iter().find(|quote| *quote == sign), plain.is_some()),
        }
        at += length;
    }
    found
}

fn typed_for(c: char) -> Option<String> {
    let plain = match c {
        '“' | '”' | '„' | '″' => "\"".into(),
        '‘' | '’' | '′' | '´' | '`' => "'".into(),
        '–' | '—' | '−' => "-".into(),
        '。' => ".".into(),
        '【' => "[".into(),
        '】' => "]".into(),
        '×' => "*".into(),
        '≤' => "<=".into(),
        '≥' => ">=".into(),
        '≠' => "!=".into(),
        '\x1a' | '\u{200b}' | '\u{feff}' => String::new(),
        _ => Some(c).filter(|c| !c.is_ascii())?.nfkc().collect::<String>(),
    };
    plain.is_ascii().then_some(plain)
}

/// The edits of one sign on a line, counted from 0, or on the line of code before it. Those at `before` come first.
pub fn signs(source: &Source, row: usize, before: Option<&str>) -> Vec<Candidate> {
    let tokens = tokens(source);
    let row_of = |own: &Site| own.node.start_position().row;
    let earlier = tokens.iter().map(row_of).filter(|&own| own < row).max();
    let mut near: Vec<_> = tokens
        .iter()
        .enumerate()
        .filter(|(_, own)| row_of(own) == row || Some(row_of(own)) == earlier)
        .take(120)
        .collect();
    let is_at_error =
        |index: usize| tokens.get(index + 1).is_some_and(|next| row_of(next) >= row && Some(&*next.text()) == before);
    let ends_line = |index: usize| tokens.get(index + 1).is_none_or(|next| row_of(next) > row_of(&tokens[index]));
    near.sort_by_key(|&(index, _)| (!is_at_error(index), !ends_line(index), std::cmp::Reverse(index)));

    let count = |sign: &str| near.iter().filter(|(_, own)| own.text() == sign).count();
    let lacking =
        [("(", ")"), (")", "("), ("[", "]"), ("]", "[")].into_iter().filter(|(one, other)| count(one) > count(other));
    let missing: Vec<_> = lacking.map(|(_, other)| other).chain([",", ":"]).collect();
    let mut all = Vec::new();
    let mut add = |kind, edits| all.push(Candidate::new(kind, edits));
    let may_end =
        |(index, _): &&(usize, &Site)| ends_line(*index) || is_at_error(*index) || tokens[index + 1].is(&["}"]);
    near.iter().filter(may_end).for_each(|(_, own)| add(Kind::MissingSemicolon, vec![own.after(";")]));
    for (_, own) in &near {
        let text = own.text();
        missing.iter().for_each(|sign| add(Kind::Punctuation, vec![own.after(sign)]));
        let others = CONFUSED.iter().filter(|(typed, _)| *typed == text).flat_map(|(_, others)| *others);
        let is_sign = text.len() < 3 && text.chars().all(|c| c.is_ascii_punctuation() && c != '"');
        others.copied().chain(is_sign.then_some("")).for_each(|other| add(Kind::Punctuation, vec![own.replace(other)]));
    }
    let on_row: Vec<_> = tokens.iter().filter(|own| row_of(own) == row).collect();
    let commas: Vec<_> = on_row.iter().filter(|own| own.text() == ",").map(|own| own.replace(";")).collect();
    commas.windows(2).for_each(|pair| add(Kind::Punctuation, pair.to_vec()));
    // A condition without its brackets, or with brackets round its parts only.
    if let Some(start) = on_row.iter().position(|own| ["if", "while"].contains(&&*own.text())) {
        for last in on_row[start + 1..].iter().rev() {
            add(Kind::Punctuation, vec![on_row[start + 1].before("("), last.after(")")]);
        }
    }
    all
}

/// The edits of [`HABITS`] on a line, counted from 0.
pub fn habits(source: &Source, row: usize) -> Vec<Candidate> {
    let starts =
        tokens(source).into_iter().filter(|own| own.node.start_position().row == row).map(|own| own.range().start);
    let at = |start: usize| {
        let habits = HABITS.iter().filter(move |(typed, _)| source.text()[start..].starts_with(typed.as_bytes()));
        habits
            .map(move |(typed, right)| Candidate::new(Kind::Punctuation, vec![edit(start..start + typed.len(), right)]))
    };
    starts.flat_map(at).collect()
}

/// The range of a line, counted from 0.
pub fn line(source: &Source, row: usize) -> Option<Range<usize>> {
    let start = source.text().split_inclusive(|&byte| byte == b'\n').take(row).map(<[u8]>::len).sum();
    Some(start..start + source.text().split(|&byte| byte == b'\n').nth(row)?.len())
}

/// For a line with an odd number of one quotation mark: another before each sign that may end a text, or after each that may start one.
pub fn quotes(source: &Source, row: usize) -> Vec<Candidate> {
    let (text, range) = (source.text(), line(source, row).unwrap_or_default());
    let mut all = Vec::new();
    for (quote, other) in [(b'"', b'\''), (b'\'', b'"')] {
        let own: Vec<_> = range.clone().filter(|&at| text[at] == quote && (at == 0 || text[at - 1] != b'\\')).collect();
        let Some((&first, &last)) = own.first().zip(own.last()).filter(|_| own.len() % 2 == 1) else { continue };
        let insert = |at: usize| Edit::new(at..at, [quote]);
        let swapped = range.clone().filter(|&at| text[at] == other).map(|at| Edit::new(at..at + 1, [quote]));
        let characters = own
            .iter()
            .filter(|_| quote == b'\'')
            .flat_map(|&at| [at + 2, at + 3, at.saturating_sub(1), at.saturating_sub(2)])
            .filter(|at| range.contains(at));
        // Any of the line's texts may be the one that lacks its mark. Spaces may be on either side of the new one.
        let is_outside = |at: usize| own.partition_point(|&mark| mark < at) % 2 == 0;
        let spaced = |at: usize| usize::from(text[at] == b' ');
        let closing = (first + 1..range.end).filter(|&at| !is_outside(at) && b",);:".contains(&text[at]));
        let closing = closing.flat_map(|at| [at, at - spaced(at - 1)]);
        let opening = (range.start..last).filter(|&at| is_outside(at) && b"(=,?:".contains(&text[at]));
        let opening = opening.flat_map(|at| [at + 1 + spaced(at + 1), at + 1]);
        let stray = own.iter().map(|&at| Edit::new(at..at + 1, ""));
        let edits = swapped.chain(characters.chain(closing).chain(opening).map(insert)).chain(stray);
        all.extend(edits.map(|edit| Candidate::new(Kind::Quote, vec![edit])));
    }
    all.dedup();
    all
}
