//! Cuts C into tokens, without the cost of a syntax tree. It also serves for text that the preprocessor has written.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a keyword.
    Word,
    Number,
    /// A string or a character.
    Quoted,
    /// One byte of an operator or of punctuation.
    Sign,
}

#[derive(Clone)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a [u8],
    pub range: Range<usize>,
}

/// Leaves out white space and comments. A quotation that is never closed ends with its line.
pub fn tokens(text: &[u8]) -> impl Iterator<Item = Token<'_>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        while start < text.len() {
            let (kind, length) = first_token(&text[start..]);
            let range = start..start + length;
            start = range.end;
            if let Some(kind) = kind {
                return Some(Token { kind, text: &text[range.clone()], range });
            }
        }
        None
    })
}

/// The names and keywords of a text.
pub fn words(text: &[u8]) -> impl Iterator<Item = &str> {
    tokens(text).filter_map(|token| token.word())
}

impl<'a> Token<'a> {
    pub fn word(&self) -> Option<&'a str> {
        if self.kind == TokenKind::Word { str::from_utf8(self.text).ok() } else { None }
    }
}

/// Whether a byte can be a part of a name. gcc also takes `$`, and letters outside ASCII.
pub fn is_of_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_$".contains(&byte) || !byte.is_ascii()
}

/// The kind and the length of what the text starts with. White space and comments have no kind.
fn first_token(text: &[u8]) -> (Option<TokenKind>, usize) {
    let length_while = |goes_on: fn(u8) -> bool| text.iter().take_while(|&&byte| goes_on(byte)).count();
    match text {
        [b'/', b'/', ..] => (None, length_while(|byte| byte != b'\n')),
        [b'/', b'*', rest @ ..] => (None, memchr::memmem::find(rest, b"*/").map_or(text.len(), |end| end + 4)),
        [b'"' | b'\'', ..] => (Some(TokenKind::Quoted), quoted_length(text)),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Some(TokenKind::Number), number_length(text)),
        [first, ..] if is_of_word(*first) => (Some(TokenKind::Word), length_while(is_of_word)),
        [first, ..] if first.is_ascii_whitespace() => (None, 1),
        _ => (Some(TokenKind::Sign), 1),
    }
}

/// A sign belongs to a number after the letter of an exponent, as in `1e-3L`.
fn number_length(text: &[u8]) -> usize {
    let goes_on = |pair: &&[u8]| {
        is_of_word(pair[1]) || pair[1] == b'.' || (b"+-".contains(&pair[1]) && b"eEpP".contains(&pair[0]))
    };
    1 + text.windows(2).take_while(goes_on).count()
}

fn quoted_length(text: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = text.get(at) {
        if byte == text[0] || byte == b'\n' {
            return at + 1;
        }
        at += if byte == b'\\' { 2 } else { 1 };
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_quotations_and_numbers_hold_no_words() {
        let text = "a /* b */ c // d\n\"e \\\" f\" g '\\'' 1.5e3L 0xffUL h.i\ndon't j\nk /* l";
        assert_eq!(words(text.as_bytes()).collect::<Vec<_>>(), ["a", "c", "g", "h", "i", "don", "k"]);
    }
}
