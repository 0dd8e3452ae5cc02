//! Gives `long` the 32 bits that it has on Windows, for the fast build on a machine where it has 64.
//!
//! This edits what the preprocessor has written, where no macro can hide a `long` or join two of them.

use crate::program::source::{Edit, Token, TokenKind, tokens};

/// The words that can stand between two parts of one type, as in `long unsigned long`.
const SPECIFIERS: &[&str] = &[
    "long", "int", "double", "signed", "unsigned", "const", "volatile", "static", "extern", "register", "auto",
    "typedef", "inline",
];

/// Whether a source, before it is preprocessed, may have anything to narrow.
pub fn has_long(text: &[u8]) -> bool {
    !edits(&tokens(text).collect::<Vec<_>>()).is_empty()
}

/// Narrows every `long` and every number such as `1L` in the lines of those files that `is_students` accepts.
pub fn narrow(preprocessed: &mut [u8], is_students: impl Fn(&str) -> bool) {
    for edit in edits(&students_tokens(preprocessed, is_students)) {
        preprocessed[edit.range].copy_from_slice(&edit.with);
    }
}

/// The tokens that come from the student's files, with their ranges in the whole text.
fn students_tokens(preprocessed: &[u8], is_students: impl Fn(&str) -> bool) -> Vec<Token<'_>> {
    let mut found = Vec::new();
    let mut is_in_students_file = false;
    let mut line_start = 0;
    for line in preprocessed.split_inclusive(|&byte| byte == b'\n') {
        // A line such as `# 12 "game.c" 2` says where the lines after it come from.
        if let Some(marker) = line.strip_prefix(b"# ") {
            is_in_students_file = String::from_utf8_lossy(marker).split('"').nth(1).is_some_and(&is_students);
        } else if is_in_students_file {
            for token in tokens(line) {
                let range = line_start + token.range.start..line_start + token.range.end;
                found.push(Token { range, ..token });
            }
        }
        line_start += line.len();
    }
    found
}

/// Each edit is as long as what it replaces, so that it can be made in place.
fn edits(tokens: &[Token]) -> Vec<Edit> {
    let is_specifier = |token: &Token| token.word().is_some_and(|word| SPECIFIERS.contains(&word));
    let types = tokens.chunk_by(|one, next| is_specifier(one) && is_specifier(next));
    types.filter_map(narrow_type).chain(tokens.iter().filter_map(narrow_number)).collect()
}

/// `long` becomes `int`, unless it is half of `long long` or `long double`. In `long int` it becomes spaces.
fn narrow_type(specifiers: &[Token]) -> Option<Edit> {
    let has = |word: &str| specifiers.iter().any(|token| token.word() == Some(word));
    let mut longs = specifiers.iter().filter(|token| token.word() == Some("long"));
    let long = longs.next()?;
    if longs.next().is_some() || has("double") {
        return None;
    }
    Some(Edit::new(long.range.clone(), if has("int") { "    " } else { "int " }))
}

/// A whole number loses its one `L`. If it is too large for an `int`, it keeps its 64 bits, as it does on Windows.
fn narrow_number(token: &Token) -> Option<Edit> {
    if token.kind != TokenKind::Number {
        return None;
    }
    let number = str::from_utf8(token.text).ok()?;
    let is_hexadecimal = number.starts_with("0x") || number.starts_with("0X");
    let is_real = number.contains(['.', 'p', 'P']) || (!is_hexadecimal && number.contains(['e', 'E']));
    if is_real || number.matches(['l', 'L']).count() != 1 {
        return None;
    }
    Some(Edit::new(token.range.clone(), number.replace(['l', 'L'], "") + " "))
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
        let kept =
            "long\nlong a = 1LL; long static long b; long double c = 1.0L + 1e-3L; int along; puts(\"long 1L\");";
        assert!(narrowed(kept) == kept && !has_long(kept.as_bytes()));
        assert_eq!(
            narrowed("long int a = '\"'; unsigned long b = sizeof(long) + ~0UL + 0xelu;"),
            "     int a = '\"'; unsigned int  b = sizeof(int ) + ~0U  + 0xeu ;"
        );
    }
}
