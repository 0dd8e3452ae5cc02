//! Plays a reference, and finds its boards in the output. It rests on where two runs part, and on no wording.

use super::{Inexpressible, Refusal};
use crate::dialogue::Engine;
use crate::game::Size;
use crate::judge::Runner;
use crate::suite::{Answers, Session, Step};

pub struct Observer<'a> {
    pub runner: Runner<'a>,
    pub asks_size: bool,
}

pub struct Transcript {
    pub text: String,
    /// Where each answer after the size was read, if that is known.
    pub reads: Vec<usize>,
}

/// An empty board from its first number to its last, as the reference draws it.
pub struct Numbers {
    pub text: String,
    /// Where it starts in the first two screens of the game that [`rows`] plays.
    pub starts: [usize; 2],
    pub first_mark: char,
    pub game: Transcript,
}

/// Player 1 fills the top row and player 2 the next, which ends the game whatever the win length.
pub fn rows(size: Size) -> Vec<u8> {
    (0..size.side()).flat_map(|at| [at, at + size.side()]).take(2 * usize::from(size.side()) - 1).collect()
}

pub fn spaced(moves: &[u8]) -> String {
    moves.iter().map(|at| format!("{at} ")).collect()
}

pub fn common_prefix<'a>(one: &'a str, other: &str) -> &'a str {
    &one[..one.chars().zip(other.chars()).take_while(|(own, theirs)| own == theirs).map(|(c, _)| c.len_utf8()).sum()]
}

pub fn common_suffix<'a>(one: &'a str, other: &str) -> &'a str {
    let same = one.chars().rev().zip(other.chars().rev()).take_while(|(own, theirs)| own == theirs);
    &one[one.len() - same.map(|(c, _)| c.len_utf8()).sum::<usize>()..]
}

impl Observer<'_> {
    /// `sizes` are the answers to the size prompt, if there is one.
    pub fn play(&self, sizes: &str, answers: &str) -> Result<Transcript, Refusal> {
        let sizes = sizes.split_whitespace().filter(|_| self.asks_size);
        let lines: Answers = sizes.clone().chain(answers.split_whitespace()).collect();
        let run = self.runner.probe(&lines, &Session::play(Engine::built_in(), &lines))?;
        let reads = run.reads.unwrap_or_default().into_iter().skip(sizes.count()).collect();
        Ok(Transcript { text: String::from_utf8_lossy(&run.output).into_owned(), reads })
    }

    /// Two games that start on boxes 0 and 1 part just where box 0 is drawn. `None` if it does not play this size.
    pub fn numbers(&self, size: Size) -> Result<Option<Numbers>, Refusal> {
        let (side, mut moves) = (size.side().to_string(), rows(size));
        let game = self.play(&side, &(spaced(&moves) + "n"))?;
        moves.swap(0, 2);
        let other = self.play(&side, &(spaced(&moves) + "n"))?.text;
        let second = common_prefix(&game.text, &other).len();
        let Some(first_mark) = game.text[second..].chars().next().filter(|_| other[second..].starts_with('0')) else {
            return Ok(None);
        };
        let mut rest = &game.text[second + first_mark.len_utf8()..];
        let mut text = String::from("0");
        for label in (1..size.boxes()).map(|label| label.to_string()) {
            let (between, after) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
            let Some(after) = after.strip_prefix(&label) else { return Ok(None) };
            (text, rest) = (text + between + &label, after);
        }
        let first = game.text[..second].rfind(&text).ok_or(Inexpressible::Screens)?;
        Ok(Some(Numbers { text, starts: [first, second], first_mark, game }))
    }

    /// What a session on 3×3 prints before, between and after its boards' numbers.
    pub fn gaps(&self, numbers: &Numbers, marks: [char; 2], answers: &str) -> Result<Vec<String>, Refusal> {
        let transcript = self.play("3", answers)?.text;
        let steps = Session::play(Engine::built_in(), &format!("3 {answers}").split_whitespace().collect()).steps;
        let (mut gaps, mut rest) = (Vec::new(), &transcript[..]);
        for board in steps.into_iter().filter(|step| !matches!(step, Step::Refused { .. })).filter_map(Step::board) {
            let shown =
                |c: char| c.to_digit(10).and_then(|at| board.owner(at as u8)).map_or(c, |owner| marks[owner as usize]);
            // A welcome may show an empty board as an example.
            let from = if gaps.is_empty() { numbers.starts[0] } else { 0 };
            let drawn: String = numbers.text.chars().map(shown).collect();
            let at = from + rest.get(from..).and_then(|rest| rest.find(&drawn)).ok_or(Inexpressible::Screens)?;
            gaps.push(rest[..at].to_owned());
            rest = &rest[at + drawn.len()..];
        }
        gaps.push(rest.to_owned());
        Ok(gaps)
    }
}
