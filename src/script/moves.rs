//! A script read as moves only: one game a line, or one game with a move on each line.

use std::borrow::Cow;

use super::error::{Problem, ScriptError};
use super::parse::Script;
use super::words::Answer;
use crate::dialogue::number;

/// The fewest moves that finish a game.
const SHORTEST_GAME: usize = 5;

pub struct MovesOnly<'a> {
    script: &'a Script,
    /// The last line of the header or title above the moves, or 0.
    pub header_end: usize,
    one_game: bool,
}

pub struct Move<'a> {
    /// Changes from one game to the next.
    pub game: usize,
    pub line: usize,
    /// A number in plain digits, or else the word that stands in its place.
    pub text: Result<Cow<'a, [u8]>, Cow<'a, [u8]>>,
}

impl<'a> MovesOnly<'a> {
    pub fn new(script: &'a Script) -> Result<Self, ScriptError> {
        let (mut header_end, mut in_header) = (0, true);
        let mut answers = script.answers().peekable();
        while let Some(Answer { text: first, line }) = answers.peek().cloned() {
            let (mut count, mut numbers) = (0, 0);
            while let Some(answer) = answers.next_if(|answer| answer.line == line) {
                count += 1;
                numbers += usize::from(plain_number(answer.text).is_ok());
            }
            // A row of mostly numbers is a game with a typing error, which must not vanish as a header.
            in_header &= numbers * 2 <= count || plain_number(first).is_err() && count < SHORTEST_GAME;
            if in_header {
                header_end = line;
            } else if count > 1 || numbers == 0 {
                return Ok(Self { script, header_end, one_game: count == 1 });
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
    let narrow =
        |c: char| if ('０'..='９').contains(&c) { char::from(b'0' + (c as u32 - '０' as u32) as u8) } else { c };
    match String::from_utf8_lossy(&word).trim().chars().map(narrow).collect::<String>().parse::<f64>() {
        Ok(value) if value.fract() == 0.0 => Ok((value as i64).to_string().into_bytes().into()),
        _ => Err(word),
    }
}
