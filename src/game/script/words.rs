//! Cuts a script's text into answers and comments.

use std::borrow::Cow;

use super::error::{MAX_ANSWER, Problem};

/// One answer, and the line that it stands on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer<'a> {
    pub text: Cow<'a, [u8]>,
    pub line: usize,
}

pub enum Word<'a> {
    Answer(Answer<'a>),
    /// What follows a `#` on its line.
    Comment(&'a [u8]),
}

#[derive(Clone)]
pub struct Lexer<'a> {
    rest: &'a [u8],
    line: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        // Excel may open a CSV file with a line that names its separator.
        let rest = match text {
            [b's', b'e', b'p', b'=', _, rest @ ..] if matches!(rest.first(), Some(b'\r' | b'\n')) => rest,
            _ => text,
        };
        Self { rest, line: 1 }
    }

    pub fn line(&self) -> usize {
        self.line
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn rest_of_line(&mut self) -> &'a [u8] {
        self.take(memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len()))
    }

    fn bare(&mut self) -> Result<Cow<'a, [u8]>, Problem> {
        let mut length = 0;
        while let Some(character) = first_char(&self.rest[length..])?
            && !is_separator(character)
            && character != '#'
        {
            length = grow(length, character)?;
        }
        Ok(self.take(length).into())
    }

    /// An answer between quotes. As in CSV, a doubled quote stands for one.
    fn quoted(&mut self, open: char, close: char) -> Result<Cow<'a, [u8]>, Problem> {
        self.take(open.len_utf8());
        let mut text = Vec::new();
        loop {
            let character = first_char(self.rest)?
                .filter(|character| !matches!(character, '\n' | '\r'))
                .ok_or(Problem::OpenQuote)?;
            let bytes = self.take(character.len_utf8());
            if character == close {
                if !self.rest.starts_with(bytes) {
                    break;
                }
                self.take(bytes.len());
            }
            grow(text.len(), character)?;
            text.extend_from_slice(bytes);
        }
        Ok(text.into())
    }

    /// Reads all but the common case: a comment, a quotation, a word, or a rare separator, which gives `None`.
    fn uncommon(&mut self) -> Result<Option<Word<'a>>, Problem> {
        let text = match first_char(self.rest)? {
            Some('#') => {
                if let Some(error) = spreadsheet_error(self.rest) {
                    return Err(Problem::SpreadsheetError(error));
                }
                return Ok(Some(Word::Comment(&self.rest_of_line()[1..])));
            }
            // A spreadsheet quotes a comment that holds a comma.
            Some('"') if self.rest.starts_with(b"\"# ") => return Ok(Some(Word::Comment(&self.rest_of_line()[2..]))),
            Some('"') => self.quoted('"', '"')?,
            Some('“') => self.quoted('“', '”')?,
            Some(character) if is_separator(character) => {
                self.take(character.len_utf8());
                return Ok(None);
            }
            _ => self.bare()?,
        };
        // A quoted blank is an empty cell, or an empty line to `scanf`: no answer either way.
        if text.trim_ascii().is_empty() {
            return Ok(None);
        }
        Ok(Some(Word::Answer(Answer { text, line: self.line })))
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Result<Word<'a>, Problem>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let length = match self.rest {
                [] => return None,
                [b' ' | b',', rest @ ..] => {
                    self.rest = rest;
                    continue;
                }
                // CR CR LF is what a CRLF file becomes when it is written in text mode once more.
                [b'\r', b'\r', b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] | [b'\n' | b'\r', rest @ ..] => {
                    self.rest = rest;
                    self.line += 1;
                    continue;
                }
                // Nearly every answer is a number of one or two digits, which needs no decoding.
                [b'0'..=b'9', b' ' | b',' | b'\n' | b'\r', ..] => 1,
                [b'0'..=b'9', b'0'..=b'9', b' ' | b',' | b'\n' | b'\r', ..] => 2,
                _ => match self.uncommon().transpose() {
                    None => continue,
                    word => return word,
                },
            };
            return Some(Ok(Word::Answer(Answer { text: self.take(length).into(), line: self.line })));
        }
    }
}

/// White space, commas and semicolons, also as a Chinese keyboard types them, and marks that nobody sees:
/// a zero-width space, a BOM where two files were joined, and DOS's end of file.
pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '，' | '；' | '、' | '\u{200b}' | '\u{feff}' | '\x1a')
}

/// A cell whose formula failed looks like a comment, which would silently take the rest of its row with it.
fn spreadsheet_error(text: &[u8]) -> Option<&'static str> {
    ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"]
        .into_iter()
        .find(|error| text.starts_with(error.as_bytes()))
}

fn first_char(bytes: &[u8]) -> Result<Option<char>, Problem> {
    match *bytes {
        [] => Ok(None),
        [byte @ 0..=127, ..] => Ok(Some(byte.into())),
        [byte, ..] => {
            let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next();
            chunk.and_then(|chunk| chunk.valid().chars().next()).map(Some).ok_or(Problem::Binary(byte))
        }
    }
}

/// The length of an answer once `character` is added to it.
fn grow(length: usize, character: char) -> Result<usize, Problem> {
    if character.is_ascii_control() && character != '\t' {
        return Err(Problem::Binary(character as u8));
    }
    let length = length + character.len_utf8();
    if length > MAX_ANSWER { Err(Problem::LongAnswer) } else { Ok(length) }
}
