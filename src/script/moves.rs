//! A script read as moves only: one game a line, or one game with a move on each line.

use super::{Answer, Problem, Script, ScriptError};
use crate::dialogue::number;

/// The fewest moves that finish a game.
const SHORTEST_GAME: usize = 5;

pub struct MovesOnly<'a> {
    script: &'a Script,
    /// The last line of the header or title above the moves, or 0.
    pub header_end: usize,
    one_game: bool,
}

impl<'a> MovesOnly<'a> {
    pub fn new(script: &'a Script) -> Result<Self, ScriptError> {
        let (mut header_end, mut in_header, mut one_game) = (0, true, true);
        let mut answers = script.answers().peekable();
        while let Some(first) = answers.peek().cloned() {
            let (mut count, mut numbers, mut word) = (0, 0, None);
            while let Some(answer) = answers.next_if(|answer| answer.line == first.line) {
                count += 1;
                match number(&answer.text) {
                    Some(_) => numbers += 1,
                    None => word = word.or(Some(answer.text)),
                }
            }
            // A row of mostly numbers is a game with a typing error, which must not vanish as a header.
            let heading = (numbers * 2 <= count || number(&first.text).is_none() && count < SHORTEST_GAME)
                && !word.as_deref().is_some_and(is_decimal);
            match word {
                Some(_) if in_header && heading => header_end = first.line,
                Some(word) => return Err(Problem::NotAMove(word.into_owned()).at(first.line)),
                None => (in_header, one_game) = (false, one_game && count == 1),
            }
        }
        match script.answers().next() {
            Some(first) if in_header => Err(Problem::NotAMove(first.text.into_owned()).at(first.line)),
            _ => Ok(Self { script, header_end, one_game }),
        }
    }

    /// Every move, with a number that changes from one game to the next.
    pub fn moves(&self) -> impl Iterator<Item = (usize, Answer<'a>)> + use<'a> {
        let (header_end, one_game) = (self.header_end, self.one_game);
        let moves = self.script.answers().skip_while(move |answer| answer.line <= header_end);
        moves.map(move |answer| (if one_game { 0 } else { answer.line }, answer))
    }
}

fn is_decimal(word: &[u8]) -> bool {
    word.contains(&b'.') && str::from_utf8(word).is_ok_and(|word| word.parse::<f64>().is_ok())
}
