//! Plays a reference, and finds its boards in the output. It rests on what changes between runs, and on no wording.

use super::{Inexpressible, Refusal};
use crate::diagnose::Layout;
use crate::dialogue::Engine;
use crate::game::Size;
use crate::judge::Runner;
use crate::suite::{Answers, Session, Step, probes};
use crate::text::without_escapes;

/// A program may print without end once its input is used up, so only so many lines are taken for its last reply.
const MOST_LINES: usize = 100;

/// The sides that a teacher's own version of the game may add to ours.
const OTHER_SIDES: [u8; 5] = [2, 7, 8, 9, 10];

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
    pub marks: [char; 2],
    pub game: Transcript,
}

/// Player 1 fills the top row and player 2 the next, which ends the game whatever the win length.
pub fn rows(size: Size) -> String {
    let moves = (0..size.side()).flat_map(|at| [at, at + size.side()]);
    moves.take(2 * usize::from(size.side()) - 1).map(|at| format!("{at} ")).collect()
}

pub fn common_prefix<'a>(one: &'a str, other: &str) -> &'a str {
    &one[..one.chars().zip(other.chars()).take_while(|(own, theirs)| own == theirs).map(|(c, _)| c.len_utf8()).sum()]
}

pub fn common_suffix<'a>(one: &'a str, other: &str) -> &'a str {
    let same = one.chars().rev().zip(other.chars().rev()).take_while(|(own, theirs)| own == theirs);
    &one[one.len() - same.map(|(c, _)| c.len_utf8()).sum::<usize>()..]
}

pub fn numbers_in(text: &str) -> Vec<usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// Whether the output has `side` rows of `side` numbers, which count up from 0.
fn shows_empty_board(output: &[u8], side: usize) -> bool {
    let text = String::from_utf8_lossy(output);
    let rows: Vec<_> = text.lines().map(numbers_in).filter(|row| !row.is_empty()).collect();
    let labels: Vec<_> = (0..side * side).collect();
    rows.windows(side).any(|board| board.iter().map(Vec::as_slice).eq(labels.chunks(side)))
}

impl Observer<'_> {
    /// `sizes` are the answers to the size prompt, if there is one.
    pub fn play(&self, sizes: &str, answers: &str) -> Result<Transcript, Refusal> {
        let sizes = sizes.split_whitespace().filter(|_| self.asks_size);
        let lines: Answers = sizes.clone().chain(answers.split_whitespace()).collect();
        let run = self.runner.probe(&lines, &Session::play(Engine::built_in(), &lines))?;
        if run.output.contains(&0) {
            return Err(Inexpressible::NulByte.into());
        }
        let reads = run.reads.unwrap_or_default().into_iter().skip(sizes.count()).collect();
        Ok(Transcript { text: String::from_utf8_lossy(&run.output).into_owned(), reads })
    }

    /// The reply to the move `last`. It starts where the run parts from one in which that move is off the board.
    fn reply(&self, size: Size, before: &str, last: u8) -> Result<String, Refusal> {
        let play = |last| self.play(&size.side().to_string(), &format!("{before} {last}"));
        let (own, refused) = (play(last)?, play(99)?);
        let read =
            own.reads.get(before.split_whitespace().count()).copied().filter(|&read| own.text.is_char_boundary(read));
        let start = read.unwrap_or_else(|| common_prefix(&own.text, &refused.text).trim_end().len());
        Ok(own.text[start..].split_inclusive('\n').take(MOST_LINES).collect())
    }

    /// `None` if it does not play this size.
    pub fn numbers(&self, size: Size) -> Result<Option<Numbers>, Refusal> {
        let [one, two, three] = probes::first_boxes(size).map(|first| self.reply(size, "", first));
        let (firsts, second) = ([one?, two?, three?], self.reply(size, "1", 2)?);
        if firsts[0].contains('\u{fffd}') {
            return Err(Inexpressible::NotText.into());
        }
        let Some(layout) = Layout::learn(firsts.each_ref().map(String::as_bytes), second.as_bytes(), size) else {
            return Ok(None);
        };
        let [Some(first_mark), Some(second_mark)] = layout.marks() else { return Err(Inexpressible::Screens.into()) };
        let board = |reply: &String| {
            let plain = String::from_utf8_lossy(&without_escapes(reply.as_bytes())).into_owned();
            let rows = &plain[layout.first_board(plain.as_bytes()).ok_or(Inexpressible::Screens)?.rows];
            reply.contains(rows).then(|| rows.to_owned()).ok_or(Inexpressible::Colours)
        };
        // Box 1 is free on the second of those boards, and all the others on the first.
        let (taken, free) = (board(&firsts[0])?, board(&firsts[1])?);
        let start = common_prefix(&taken, &free).len();
        let box_2 = |board: &str, is_there: &dyn Fn(char) -> bool| {
            board[start..].find(is_there).map_or(board.len(), |at| start + at)
        };
        let (label_end, after) = (box_2(&free, &|c| c == first_mark), box_2(&taken, &|c| c.is_ascii_digit()));
        let empty = [&free[..label_end], &taken[after..]].concat();

        let labels: Vec<_> = empty.split(|c: char| !c.is_ascii_digit()).filter(|label| !label.is_empty()).collect();
        if !labels.iter().copied().eq((0..size.boxes()).map(|at| at.to_string())) {
            return Err(Inexpressible::Labels(labels.into_iter().take(3).map(String::from).collect()).into());
        }
        let text = empty.trim_matches(|c: char| !c.is_ascii_digit()).to_owned();
        let game = self.play(&size.side().to_string(), &(rows(size) + "n"))?;
        let second = game.text.find(&text.replacen('0', &first_mark.to_string(), 1)).ok_or(Inexpressible::Screens)?;
        let first = game.text[..second].rfind(&text).ok_or(Inexpressible::Screens)?;
        Ok(Some(Numbers { text, starts: [first, second], marks: [first_mark, second_mark], game }))
    }

    /// The sides outside 3 to 6 for which it draws a board of that size.
    pub fn other_sides(&self) -> Result<Vec<u8>, Refusal> {
        let mut played = Vec::new();
        for side in OTHER_SIDES {
            // A reference that refuses the size gets a whole game on 3×3, so that it ends as usual.
            let lines: Answers = format!("{side} 3 {}n", rows(Size::CLASSIC)).split_whitespace().collect();
            let run = self.runner.probe(&lines, &Session::play(Engine::built_in(), &lines))?;
            if shows_empty_board(&without_escapes(&run.output), side.into()) {
                played.push(side);
            }
        }
        Ok(played)
    }

    /// What a session on 3×3 prints before, between and after its boards' numbers.
    pub fn gaps(&self, numbers: &Numbers, answers: &str) -> Result<Vec<String>, Refusal> {
        let transcript = self.play("3", answers)?.text;
        let steps = Session::play(Engine::built_in(), &format!("3 {answers}").split_whitespace().collect()).steps;
        let (mut gaps, mut rest) = (Vec::new(), &transcript[..]);
        for board in steps.into_iter().filter(|step| !matches!(step, Step::Refused { .. })).filter_map(Step::board) {
            let shown = |c: char| {
                c.to_digit(10).and_then(|at| board.owner(at as u8)).map_or(c, |owner| numbers.marks[owner as usize])
            };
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
