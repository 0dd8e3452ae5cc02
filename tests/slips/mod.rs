//! Programs that are right but for one slip each.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub struct Slip {
    pub source: String,
    /// Where to look for it.
    pub lines: Vec<usize>,
    pub what: String,
}

/// What a token of one kind may be mistyped as.
type Mistype = fn(&str) -> Vec<String>;

/// Where each token outside the comments starts, with its text.
fn tokens(source: &str) -> Vec<(usize, &str)> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        let through = |end: &str| rest[1..].find(end).map_or(rest.len(), |found| found + 1 + end.len());
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let length = match first {
            '/' if rest.starts_with("//") => through("\n"),
            '/' if rest.starts_with("/*") => through("*/"),
            '#' if rest.starts_with("#include") => through(">"),
            '"' | '\'' => through(&rest[..1]),
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ if ["<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=", "->"]
                .iter()
                .any(|two| rest.starts_with(two)) =>
            {
                2
            }
            _ => first.len_utf8(),
        };
        tokens.extend(
            (!first.is_whitespace() && !["//", "/*"].iter().any(|start| rest.starts_with(start)))
                .then_some((at, &rest[..length])),
        );
        at += length;
    }
    tokens
}

/// Seeded, and without end. Each draw takes one of the `kinds`, and then a token that it can mistype.
fn slips(programs: &[String], kinds: &'static [Mistype]) -> impl Iterator<Item = Slip> {
    let mut random = ChaCha8Rng::seed_from_u64(17);
    let mut below = move |bound: usize| random.next_u32() as usize % bound;
    std::iter::repeat_with(move || {
        let (index, mistype) = (below(programs.len()), kinds[below(kinds.len())]);
        let program = &programs[index];
        let places: Vec<_> = tokens(program).into_iter().filter(|(_, token)| !mistype(token).is_empty()).collect();
        let (at, token) = places[below(places.len())];
        let others = mistype(token);
        let other = &others[below(others.len())];
        Slip {
            source: [&program[..at], other, &program[at + token.len()..]].concat(),
            lines: lines(&program[..at], other),
            what: format!("program {index} with {other:?} for {token:?}"),
        }
    })
}

fn lines(before: &str, text: &str) -> Vec<usize> {
    let first = before.matches('\n').count() + 1;
    (first..=first + text.trim_end().matches('\n').count()).collect()
}

fn by_table(token: &str, table: &[(&str, &[&str])]) -> Vec<String> {
    table
        .iter()
        .filter(|(own, _)| *own == token)
        .flat_map(|(_, others)| others.iter().map(|other| other.to_string()))
        .collect()
}

#[rustfmt::skip]
pub fn of_play(programs: &[String]) -> impl Iterator<Item = Slip> {
    slips(programs, &[
        |token| by_table(token, &[("<", &["<=", ">"]), ("<=", &["<"]), (">", &[">=", "<"]), (">=", &[">"]), ("==", &["!=", "="]), ("!=", &["=="])]),
        |token| by_table(token, &[("&&", &["||"]), ("||", &["&&"]), ("+", &["-"]), ("-", &["+"]), ("++", &["--"]), ("*", &["+"]), ("%", &["/"]), ("/", &["%"])]),
        |token| token.parse::<i32>().into_iter().flat_map(|own| [own - 1, own + 1]).map(|other| other.to_string()).collect(),
    ])
}

#[rustfmt::skip]
pub fn of_syntax(programs: &[String]) -> impl Iterator<Item = Slip> {
    slips(programs, &[
        |token| by_table(token, &[(";", &["", "", ",", "；"])]),
        |token| by_table(token, &[("(", &["", "（"]), (")", &[""]), ("]", &[""]), (",", &["", ".", "，"])]),
        |token| by_table(token, &[("{", &[""]), ("}", &[""])]),
        |token| match token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(text) => vec![format!("\"{text}"), format!("{text}\""), format!("“{text}”")],
            None => Vec::new(),
        },
        |token| match token.len() > 3 && token.is_ascii() && token.starts_with(|c: char| c.is_alphabetic() || c == '#') {
            true => vec![[&token[..1], &token[2..3], &token[1..2], &token[3..]].concat(), token[..token.len() - 1].into()],
            false => Vec::new(),
        },
    ])
}

/// A program in a beginner's habits, and what beginners do wrong in it: the right text, and the wrong.
const BEGINNER: &str = include_str!("../data/habits/beginner.c");

#[rustfmt::skip]
const BUGS: &[(&str, &str)] = &[
    ("size < 3 || size > 6", "3 > size > 6"),
    ("if (player == 1)\n                board", "if (player = 1)\n                board"),
    ("if (moves == size * size)", "if (moves == 9)"),
    ("if (count == need)\n                return 1;", "if (count == need);\n                return 1;"),
    ("scanf(\" %c\", &again)", "scanf(\"%c\", &again)"),
    ("scanf(\"%d\", &size)", "scanf(\"%d\", size)"),
    ("again == 'y' || again == 'Y'", "again == 'y' || 'Y'"),
    ("again == 'y' || again == 'Y'", "again == 'y'"),
    ("    do {\n        moves = 0;\n", "    do {\n"),
    ("            count = 0;\n", ""),
    ("score1 = 0, ", "score1, "),
    ("while (box < 0", "if (box < 0"),
    ("score2++", "score1++"),
    ("A tied game!\");\n                break;", "A tied game!\");"),
    ("board[box / size][box % size] = 'X'", "board[box % size][box / size] = 'X'"),
    ("if (player == 1)\n                player = 2;\n            else\n", "if (player == 1)\n                player = 2;\n            if (player == 2)\n"),
    ("            moves++;\n            BoardDawing();\n", "            BoardDawing();\n            moves++;\n            moves++;\n"),
    ("j = 0; j < size; j++) {\n            count", "j = 1; j < size; j++) {\n            count"),
];

pub fn of_beginners() -> Vec<Slip> {
    let slip = |(right, wrong): &(&str, &str)| {
        let source = crate::variants::edit(BEGINNER, &[(right, wrong)]);
        Slip {
            source,
            lines: lines(&BEGINNER[..BEGINNER.find(right).unwrap()], wrong),
            what: format!("{wrong:?} for {right:?}"),
        }
    };
    BUGS.iter().map(slip).collect()
}

/// The programs that were written with their bug.
pub fn of_students() -> Vec<Slip> {
    let read = |name: &str| std::fs::read_to_string(crate::common::repo(&format!("tests/data/bugs/{name}"))).unwrap();
    let slip = |row: &str| {
        let [file, lines, what] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let lines = lines.split(',').map(|line| line.parse().unwrap()).collect();
        Slip { source: read(file), lines, what: format!("{file}, where {what}") }
    };
    read("bugs.tsv").lines().skip(1).map(slip).collect()
}
