//! Gives `long` the 32 bits that it has on Windows, for the fast build on a machine where it has 64.
//!
//! This edits what the preprocessor has written, where no macro can hide a `long` or join two of them.

use crate::program::source::{Token, TokenKind, tokens};

/// The words that can stand between two parts of one type, as in `long unsigned long`.
const SPECIFIERS: &[&str] = &[
    "long", "int", "double", "signed", "unsigned", "const", "volatile", "static", "extern", "register", "auto",
    "typedef", "inline",
];

/// Whether a source, before it is preprocessed, may have anything to narrow.
pub fn has_long(text: &[u8]) -> bool {
    !long_places(&tokens(text).collect::<Vec<_>>()).is_empty()
}

/// Narrows every `long` and every number such as `1L` in the lines of those files that `is_students` accepts.
pub fn narrow(preprocessed: &mut [u8], is_students: impl Fn(&str) -> bool) {
    let original = preprocessed.to_vec();
    let (mut students, mut is_in_students_file, mut line_start) = (Vec::new(), false, 0);
    for line in original.split_inclusive(|&byte| byte == b'\n') {
        // A line such as `# 12 "game.c" 2` says where the lines after it come from.
        if let Some(marker) = line.strip_prefix(b"# ") {
            is_in_students_file = String::from_utf8_lossy(marker).split('"').nth(1).is_some_and(&is_students);
        } else if is_in_students_file {
            let moved = |token: Token<'_>| line_start + token.range.start..line_start + token.range.end;
            students.extend(tokens(line).map(|token| Token { range: moved(token.clone()), ..token }));
        }
        line_start += line.len();
    }
    for (start, replacement) in long_places(&students) {
        preprocessed[start..start + replacement.len()].copy_from_slice(replacement.as_bytes());
    }
}

/// Where each edit starts, and the text of the same length that it puts there.
fn long_places(tokens: &[Token]) -> Vec<(usize, String)> {
    let is_specifier = |token: &Token| token.word().is_some_and(|word| SPECIFIERS.contains(&word));
    let types = tokens.chunk_by(|one, next| is_specifier(one) && is_specifier(next));
    types.filter_map(narrow_type).chain(tokens.iter().filter_map(narrow_number)).collect()
}

/// `long` becomes `int`, unless it is half of `long long` or `long double`.
fn narrow_type(specifiers: &[Token]) -> Option<(usize, String)> {
    let has = |word: &str| specifiers.iter().any(|token| token.word() == Some(word));
    let mut longs = specifiers.iter().filter(|token| token.word() == Some("long"));
    let long = longs.next()?;
    if longs.next().is_some() || has("double") {
        return None;
    }
    Some((long.range.start, if has("int") { "    " } else { "int " }.into()))
}

/// A whole number loses its one `L`. If it is too large for an `int`, it keeps its 64 bits, as it does on Windows.
fn narrow_number(token: &Token) -> Option<(usize, String)> {
    let number = str::from_utf8(token.text).ok().filter(|_| token.kind == TokenKind::Number)?;
    let is_hexadecimal = number.starts_with("0x") || number.starts_with("0X");
    let is_real = number.contains(['.', 'p', 'P']) || !is_hexadecimal && number.contains(['e', 'E']);
    if is_real || number.matches(['l', 'L']).count() != 1 {
        return None;
    }
    Some((token.range.start, number.replace(['l', 'L'], "") + " "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn narrowed(code: &str) -> String {
        let start = "# 1 \"stdio.h\" 1 3\nlong ftell(), one = 1L;\n# 2 \"a.c\" 2\n";
        let mut text = format!("{start}{code}").into_bytes();
        narrow(&mut text, |file| file == "a.c");
        String::from_utf8(text).unwrap().strip_prefix(start).unwrap().into()
    }

    #[test]
    fn only_a_lone_long_is_narrowed() {
        let kept = "long\nlong a = 1LL; long static long b; long double c = 1.0L + 1e3L; int along; puts(\"long 1L\");";
        assert!(narrowed(kept) == kept && !has_long(kept.as_bytes()));
        assert_eq!(
            narrowed("long int a = '\"'; unsigned long b = sizeof(long) + ~0UL + 0xelu;"),
            "     int a = '\"'; unsigned int  b = sizeof(int ) + ~0U  + 0xeu ;"
        );
    }
}
