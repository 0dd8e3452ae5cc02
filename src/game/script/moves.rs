//! A script read as moves only: one game a line, or one game with a move on each line.

use std::borrow::Cow;
use std::iter::Peekable;

use super::error::{Problem, ScriptError};
use super::parse::Script;
use super::words::Answer;
use crate::game::dialogue::number;

/// The fewest moves that finish a game.
const SHORTEST_GAME: usize = 5;

pub struct MovesOnly<'a> {
    script: &'a Script,
    /// The last line of the header or title above the moves, or 0.
    pub header_end: usize,
    one_game: bool,
}

pub struct Move<'a> {
    /// The moves of one game share this number.
    pub game: usize,
    pub line: usize,
    /// A number in plain digits, or else the word that stands in its place.
    pub text: Result<Cow<'a, [u8]>, Cow<'a, [u8]>>,
}

/// What one line of the script holds.
struct Row {
    line: usize,
    words: usize,
    numbers: usize,
    starts_with_number: bool,
}

impl Row {
    fn read<'a>(answers: &mut Peekable<impl Iterator<Item = Answer<'a>>>) -> Option<Self> {
        let Answer { text, line } = answers.next()?;
        let starts_with_number = plain_number(text).is_ok();
        let mut row = Self { line, words: 1, numbers: usize::from(starts_with_number), starts_with_number };
        while let Some(answer) = answers.next_if(|answer| answer.line == line) {
            row.words += 1;
            if plain_number(answer.text).is_ok() {
                row.numbers += 1;
            }
        }
        Some(row)
    }

    /// A row of mostly numbers is a game with a typing error, which must not vanish as a header. It may still be a
    /// title such as `Week 3 2025`, if it is too short for a game.
    fn may_be_header(&self) -> bool {
        let is_mostly_numbers = self.numbers * 2 > self.words;
        !is_mostly_numbers || (!self.starts_with_number && self.words < SHORTEST_GAME)
    }
}

impl<'a> MovesOnly<'a> {
    pub fn new(script: &'a Script) -> Result<Self, ScriptError> {
        let mut answers = script.answers().peekable();
        let mut header_end = 0;
        let mut in_header = true;
        while let Some(row) = Row::read(&mut answers) {
            if in_header && row.may_be_header() {
                header_end = row.line;
                continue;
            }
            in_header = false;
            // The first row that is not one lone number shows whether each line is a game.
            if row.words > 1 || row.numbers == 0 {
                return Ok(Self { script, header_end, one_game: row.words == 1 });
            }
        }
        if in_header { Err(Problem::NoMoves.at(header_end)) } else { Ok(Self { script, header_end, one_game: true }) }
    }

    pub fn moves(&self) -> impl Iterator<Item = Move<'a>> + use<'a> {
        let (header_end, one_game) = (self.header_end, self.one_game);
        let moves = self.script.answers().skip_while(move |answer| answer.line <= header_end);
        moves.map(move |Answer { text, line }| Move {
            game: if one_game { 0 } else { line },
            line,
            text: plain_number(text),
        })
    }
}

/// A whole number in plain digits, also where a spreadsheet wrote `4.0` or `4E+00`, or a Chinese keyboard `４`.
/// The error gives the word back.
fn plain_number(word: Cow<[u8]>) -> Result<Cow<[u8]>, Cow<[u8]>> {
    if number(&word).is_some() {
        return Ok(word);
    }
    let text: String = String::from_utf8_lossy(&word).trim().chars().map(narrow_digit).collect();
    match text.parse::<f64>() {
        Ok(value) if value.fract() == 0.0 => Ok((value as i64).to_string().into_bytes().into()),
        _ => Err(word),
    }
}

fn narrow_digit(character: char) -> char {
    match character {
        '０'..='９' => char::from(b'0' + (character as u32 - '０' as u32) as u8),
        _ => character,
    }
}
