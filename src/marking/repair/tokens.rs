//! The edits of single signs, for a file that does not compile.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::expressions::COMPARISONS;
use super::site::{Site, edit};
use super::{Candidate, Kind};
use crate::program::source::{Edit, Source, Token, TokenKind, tokens as source_tokens};

/// Each sign that is typed by mistake, with the signs that may have been meant.
#[rustfmt::skip]
const CONFUSED: &[(&str, &[&str])] = &[
    (",", &[";"]), (";", &[",", ":", ")"]), (":", &[";"]), (".", &[",", ";"]), ("=", &["=="]), ("==", &["="]), ("%", &["&"]),
    (")", &["]", "}"]), ("]", &[")"]), ("(", &["[", "{"]), ("[", &["("]), ("{", &["("]), ("}", &[")", "]"]), ("\\", &["/"]),
];

/// What mathematics, other languages and declarations write, and what a statement of C needs.
#[rustfmt::skip]
const HABITS: &[(&str, &str)] = &[
    ("=<", "<="), ("=>", ">="), ("<>", "!="), ("< =", "<="), ("> =", ">="), ("= =", "=="), ("! =", "!="), ("===", "=="), ("!==", "!="),
    ("else (", "else if ("), ("else(", "else if ("), ("else if {", "else {"), ("else if{", "else {"), ("[][]", ""), ("[]", ""),
];

/// Only so many tokens near an error are edited.
const MOST_NEAR: usize = 120;

/// The file's tokens without its comments. A string or a character is one token.
pub fn tokens(source: &Source) -> Vec<Site<'_>> {
    let mut tokens = Vec::new();
    let mut passed = 0;
    for site in Site::all(source) {
        let is_token =
            site.node.child_count() == 0 || site.is(&["string_literal", "char_literal"]) && !site.node.has_error();
        if !is_token || site.range().is_empty() || site.range().start < passed {
            continue;
        }
        passed = site.range().end;
        if !site.is(&["comment"]) && !site.text().trim().is_empty() {
            tokens.push(site);
        }
    }
    tokens
}

/// A character that C does not know, and the edit that types the plain one for it.
pub struct Pasted {
    pub character: char,
    pub edit: Edit,
}

/// The pasted characters outside strings and comments. The parser is lost among them, so this reads the text itself.
pub fn pasted(source: &Source) -> Vec<Pasted> {
    let mut found = Vec::new();
    let mut at = 0;
    // While a comment, a string or a character is being passed, this is what ends it.
    let mut closer: Option<&[u8]> = None;
    let mut was_opened_by_pasted_quote = false;
    while let Some(rest @ [first, ..]) = source.text().get(at..) {
        let (character, mut length) = character_at(source, at);
        let plain = typed_for(character);
        let sign = plain.as_deref().map_or(&rest[..1], str::as_bytes);
        // A curly quote inside a string is text, unless the string has no other end.
        let is_code = closer.is_none_or(|closer| {
            sign == closer && (was_opened_by_pasted_quote || !first_line(rest).contains(&closer[0]))
        });
        if is_code && let Some(plain) = &plain {
            found.push(Pasted { character, edit: Edit::new(at..at + length, plain.as_bytes()) });
        }
        match closer {
            Some(b"\"" | b"'") if *first == b'\\' => length = 2,
            Some(end) if rest.starts_with(end) || is_code || *first == b'\n' && end != b"*/" => closer = None,
            Some(_) => {}
            None if rest.starts_with(b"//") => closer = Some(b"\n"),
            None if rest.starts_with(b"/*") => {
                closer = Some(b"*/");
                length = 2;
            }
            None => {
                closer = [&b"\""[..], b"'"].into_iter().find(|quote| *quote == sign);
                was_opened_by_pasted_quote = plain.is_some();
            }
        }
        at += length;
    }
    found
}

fn first_line(text: &[u8]) -> &[u8] {
    text.split(|&byte| byte == b'\n').next().unwrap_or_default()
}

/// The character that starts at a byte, in the file's encoding, and how many bytes it takes.
fn character_at(source: &Source, at: usize) -> (char, usize) {
    for length in 1..=4.min(source.text().len() - at) {
        if let Some(character) = source.decoded(at..at + length).chars().next()
            && character != char::REPLACEMENT_CHARACTER
        {
            return (character, length);
        }
    }
    (char::REPLACEMENT_CHARACTER, 1)
}

/// What to type for a character that only looks like one of C's.
fn typed_for(character: char) -> Option<String> {
    let plain = match character {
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
        _ if character.is_ascii() => return None,
        _ => std::iter::once(character).nfkc().collect::<String>(),
    };
    plain.is_ascii().then_some(plain)
}

/// A token near the compiler's error.
struct Suspect<'a> {
    site: Site<'a>,
    /// The next token is the one that the compiler did not expect.
    is_at_error: bool,
    ends_line: bool,
    ends_block: bool,
}

/// The edits of one sign on a line, counted from 0, or on the line of code before it. Those just before the token that
/// the compiler found `unexpected` come first.
pub fn signs(source: &Source, row: usize, unexpected: Option<&str>) -> Vec<Candidate> {
    let tokens = tokens(source);
    let suspects = suspects(&tokens, row, unexpected);
    let mut candidates = Vec::new();
    for suspect in &suspects {
        if suspect.ends_line || suspect.is_at_error || suspect.ends_block {
            candidates.push(Candidate::new(Kind::MissingSemicolon, vec![suspect.site.after(";")]));
        }
    }
    let on_row: Vec<_> = tokens.iter().copied().filter(|token| token.row() == row).collect();
    let ways = [
        ampersands_for_percents(&on_row),
        single_signs(&suspects),
        commas_for_semicolons(&on_row),
        semicolons_for_commas(&on_row),
        joined_conditions(&on_row, &suspects),
        brackets_round_condition(&on_row),
    ];
    candidates.extend(ways.into_iter().flatten().map(|edits| Candidate::new(Kind::Punctuation, edits)));
    candidates
}

/// The tokens of a line and of the line of code before it, the likeliest first.
fn suspects<'a>(tokens: &[Site<'a>], row: usize, unexpected: Option<&str>) -> Vec<Suspect<'a>> {
    let row_before = tokens.iter().map(|token| token.row()).filter(|&other| other < row).max();
    let near = tokens.iter().enumerate().filter(|(_, token)| token.row() == row || Some(token.row()) == row_before);
    let mut suspects = Vec::new();
    for (index, &site) in near.take(MOST_NEAR) {
        let next = tokens.get(index + 1);
        suspects.push(Suspect {
            site,
            is_at_error: next.is_some_and(|next| next.row() >= row && Some(&*next.text()) == unexpected),
            ends_line: next.is_none_or(|next| next.row() > site.row()),
            ends_block: next.is_some_and(|next| next.is(&["}"])),
        });
    }
    // Among equals, the later token is nearer to where the compiler stopped.
    suspects.reverse();
    suspects.sort_by_key(|suspect| (!suspect.is_at_error, !suspect.ends_line));
    suspects
}

/// At each suspect, adds a sign that may be missing, types another sign for it, or takes it out.
fn single_signs(suspects: &[Suspect]) -> Vec<Vec<Edit>> {
    let count = |sign: &str| suspects.iter().filter(|suspect| suspect.site.text() == sign).count();
    let mut missing = Vec::new();
    for (bracket, partner) in [("(", ")"), (")", "("), ("[", "]"), ("]", "[")] {
        if count(bracket) > count(partner) {
            missing.push(partner);
        }
    }
    missing.extend([",", ":"]);

    let mut ways = Vec::new();
    for Suspect { site, ends_line, is_at_error, .. } in suspects {
        let text = site.text();
        ways.extend(missing.iter().map(|sign| vec![site.after(sign)]));
        let meant = CONFUSED.iter().filter(|(typed, _)| *typed == text).flat_map(|(_, meant)| *meant);
        ways.extend(meant.map(|sign| vec![site.replace(sign)]));
        let is_sign = text.len() < 3 && text.chars().all(|sign| sign.is_ascii_punctuation() && sign != '"');
        let before = &site.source.text()[..site.range().start];
        let is_outside_statement = *ends_line && before.ends_with(b";") || *is_at_error && before.ends_with(b"\n");
        let is_stray_key = text.len() == 1 && is_outside_statement;
        if is_sign || is_stray_key {
            ways.push(vec![site.replace("")]);
        }
    }
    ways
}

/// `scanf("%d%d", %a, %b)` needs both changed at once.
fn ampersands_for_percents(line: &[Site]) -> Vec<Vec<Edit>> {
    let mistyped = line.windows(2).filter(|pair| pair[0].text() == "," && pair[1].text() == "%");
    let edits: Vec<_> = mistyped.map(|pair| pair[1].replace("&")).collect();
    if edits.is_empty() { Vec::new() } else { vec![edits] }
}

/// Takes out a line, counted from 0, that holds no code: a `#define` of nothing, or words that are no comment.
pub fn stray_line(source: &Source, row: usize) -> Option<Candidate> {
    let range = line(source, row)?;
    let written = source.text()[range.clone()].trim_ascii();
    let is_prose = written.iter().all(|byte| byte.is_ascii_alphabetic() || *byte == b' ' || !byte.is_ascii())
        && written.split(|&byte| byte == b' ').count() > 3;
    if !is_prose && written != b"#define" {
        return None;
    }
    Some(Candidate::new(Kind::StrayLine, vec![edit(range.start..source.text().len().min(range.end + 1), "")]))
}

/// Each `%` on a line, counted from 0, gets a whole number on its left.
pub fn remainders(source: &Source, row: usize) -> Option<Candidate> {
    let on_line = Site::all(source).into_iter().filter(|site| site.row() == row);
    let edits: Vec<_> = on_line.filter_map(|site| Some(site.binary(&["%"])?.left.before("(int)"))).collect();
    if edits.is_empty() { None } else { Some(Candidate::new(Kind::Remainder, edits)) }
}

/// `for (i = 0, i < n, i++)` needs two commas changed at once.
fn commas_for_semicolons(line: &[Site]) -> Vec<Vec<Edit>> {
    let edits: Vec<_> = line.iter().filter(|token| token.text() == ",").map(|comma| comma.replace(";")).collect();
    edits.windows(2).map(<[Edit]>::to_vec).collect()
}

/// `for (i = 0; j = n; i < j; i++; j--)` keeps only the two semicolons around its test.
fn semicolons_for_commas(line: &[Site]) -> Vec<Vec<Edit>> {
    let head_end = line.iter().rposition(|token| token.text() == ")").unwrap_or_default();
    let semicolons: Vec<_> = line[..head_end].iter().filter(|token| token.text() == ";").collect();
    if semicolons.len() < 3 || line[0].text() != "for" {
        return Vec::new();
    }
    let keeping = |kept: usize| {
        semicolons[..kept].iter().chain(&semicolons[kept + 2..]).map(|other| other.replace(",")).collect()
    };
    (0..semicolons.len() - 1).map(keeping).collect()
}

/// Two tests in one condition may have nothing between them.
fn joined_conditions(line: &[Site], suspects: &[Suspect]) -> Vec<Vec<Edit>> {
    let is_comparison = |token: &&Site| COMPARISONS.contains(&&*token.text());
    let comparisons: Vec<_> = line.iter().filter(is_comparison).map(|token| token.range().start).collect();
    let is_between = |at: usize| comparisons.first() < Some(&at) && Some(&at) < comparisons.last();
    let gaps = suspects.iter().filter(|suspect| suspect.is_at_error && is_between(suspect.site.range().end));
    gaps.flat_map(|gap| [" ||", " &&"].map(|sign| vec![gap.site.after(sign)])).collect()
}

/// A condition may lack its brackets, or have brackets round its parts only. The longest condition is tried first.
fn brackets_round_condition(line: &[Site]) -> Vec<Vec<Edit>> {
    let Some(keyword) = line.iter().position(|token| ["if", "while"].contains(&&*token.text())) else {
        return Vec::new();
    };
    let rest = &line[keyword + 1..];
    rest.iter().rev().map(|last| vec![rest[0].before("("), last.after(")")]).collect()
}

/// The edits of [`HABITS`] on a line, counted from 0.
pub fn habits(source: &Source, row: usize) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for token in tokens(source).into_iter().filter(|token| token.row() == row) {
        let start = token.range().start;
        for (typed, right) in HABITS {
            if source.text()[start..].starts_with(typed.as_bytes()) {
                candidates.push(Candidate::new(Kind::Punctuation, vec![edit(start..start + typed.len(), right)]));
            }
        }
    }
    candidates
}

/// The range of a line, counted from 0.
pub fn line(source: &Source, row: usize) -> Option<Range<usize>> {
    let start = source.text().split_inclusive(|&byte| byte == b'\n').take(row).map(<[u8]>::len).sum();
    Some(start..start + source.text().split(|&byte| byte == b'\n').nth(row)?.len())
}

/// The edits that pair the quotation marks of a line, counted from 0.
pub fn quotes(source: &Source, row: usize) -> Vec<Candidate> {
    let line = line(source, row).unwrap_or_default();
    // The quotation mark in `'"'` needs no partner.
    let is_unclosed = |token: Token| token.kind == TokenKind::Quoted && !token.text[1..].ends_with(&token.text[..1]);
    if !source_tokens(&source.text()[line.clone()]).any(is_unclosed) {
        return Vec::new();
    }
    let mut edits = pair_quotes(source.text(), line.clone(), b'"', b'\'');
    edits.extend(pair_quotes(source.text(), line, b'\'', b'"'));
    edits.dedup();
    edits.into_iter().map(|edit| Candidate::new(Kind::Quote, vec![edit])).collect()
}

/// If the line has an odd number of this `quote`, one was typed as the `other_quote`, or is missing, or is too many.
fn pair_quotes(text: &[u8], line: Range<usize>, quote: u8, other_quote: u8) -> Vec<Edit> {
    let is_escaped = |at: usize| at > 0 && text[at - 1] == b'\\';
    let quotes: Vec<_> = line.clone().filter(|&at| text[at] == quote && !is_escaped(at)).collect();
    if quotes.len().is_multiple_of(2) {
        return Vec::new();
    }
    let mistyped = line.clone().filter(|&at| text[at] == other_quote).map(|at| Edit::new(at..at + 1, [quote]));
    let missing = places_for_quote(text, line.clone(), &quotes).into_iter().map(|at| Edit::new(at..at, [quote]));
    let stray = quotes.iter().map(|&at| Edit::new(at..at + 1, ""));
    mistyped.chain(missing).chain(stray).collect()
}

/// Where one more quotation mark may belong, in a line that has an odd number of them at `quotes`.
fn places_for_quote(text: &[u8], line: Range<usize>, quotes: &[usize]) -> Vec<usize> {
    let (first, last) = (quotes[0], quotes[quotes.len() - 1]);
    let mut places = Vec::new();
    // A character takes one byte or two, as `'a'` and `'\n'` do.
    if text[first] == b'\'' {
        for &at in quotes {
            let around = [at + 2, at + 3, at.saturating_sub(1), at.saturating_sub(2)];
            places.extend(around.into_iter().filter(|place| line.contains(place)));
        }
    }
    // Any of the line's texts may be the one that lacks its mark. A space may be on either side of the new one.
    let is_quoted = |at: usize| quotes.partition_point(|&quote| quote < at) % 2 == 1;
    let space = |at: usize| usize::from(text[at] == b' ');
    let may_follow_text = |at: &usize| b",);:".contains(&text[*at]) && is_quoted(*at);
    for at in (first + 1..line.end).filter(may_follow_text) {
        places.extend([at, at - space(at - 1)]);
    }
    let may_precede_text = |at: &usize| b"(=,?:".contains(&text[*at]) && !is_quoted(*at);
    for at in (line.start..last).filter(may_precede_text) {
        places.extend([at + 1 + space(at + 1), at + 1]);
    }
    places
}
