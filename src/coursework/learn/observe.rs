//! Plays a reference, and finds its boards in the output. It rests on what changes between runs, and on no wording.

use super::{Inexpressible, Refusal};
use crate::base::text::without_escapes;
use crate::coursework::diagnose::Layout;
use crate::coursework::judge::Runner;
use crate::coursework::suite::{Answers, Session, Step, probes};
use crate::game::dialogue::Engine;
use crate::game::{Board, Size};
use crate::program::process::Run;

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

/// The empty board of one size, as the reference draws it.
pub struct Numbers {
    /// The board from its first number to its last.
    pub text: String,
    pub marks: [char; 2],
    /// The reference's play of [`top_row_win`].
    pub game: Transcript,
    /// Where the numbers start on the first screen of that game, and on the second.
    pub first_start: usize,
    pub second_start: usize,
}

impl Numbers {
    /// Where the numbers end on the first screen of [`Self::game`].
    pub fn first_end(&self) -> usize {
        self.first_start + self.text.len()
    }
}

/// The moves by which player 1 fills the top row and player 2 the next, which ends the game whatever the win length.
/// On 3×3 they are "0 3 1 4 2 ".
pub fn top_row_win(size: Size) -> String {
    let moves = (0..size.side()).flat_map(|at| [at, at + size.side()]);
    moves.take(2 * usize::from(size.side()) - 1).map(|at| format!("{at} ")).collect()
}

pub fn common_prefix<'a>(one: &'a str, other: &str) -> &'a str {
    &one[..common_length(one.chars(), other.chars())]
}

pub fn common_suffix<'a>(one: &'a str, other: &str) -> &'a str {
    &one[one.len() - common_length(one.chars().rev(), other.chars().rev())..]
}

/// How many bytes the characters take that both start with.
fn common_length(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(left, right)| left == right).map(|(character, _)| character.len_utf8()).sum()
}

fn is_no_digit(character: char) -> bool {
    !character.is_ascii_digit()
}

pub fn numbers_in(text: &str) -> Vec<usize> {
    text.split(is_no_digit).filter_map(|digits| digits.parse().ok()).collect()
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
        let sizes = if self.asks_size { sizes } else { "" };
        let run = self.run(&format!("{sizes} {answers}"))?;
        if run.output.contains(&0) {
            return Err(Inexpressible::NulByte.into());
        }
        let reads = run.reads.unwrap_or_default().into_iter().skip(sizes.split_whitespace().count()).collect();
        Ok(Transcript { text: String::from_utf8_lossy(&run.output).into_owned(), reads })
    }

    /// Types each word of `answers` as a line.
    fn run(&self, answers: &str) -> Result<Run, Refusal> {
        let lines: Answers = answers.split_whitespace().collect();
        Ok(self.runner.probe(&lines, &Session::play(Engine::built_in(), &lines))?)
    }

    /// The reply to the move `last`, which follows the moves `before`.
    fn reply(&self, size: Size, before: &str, last: u8) -> Result<String, Refusal> {
        let play = |last| self.play(&size.side().to_string(), &format!("{before} {last}"));
        let (taken, refused) = (play(last)?, play(99)?);
        let start = match taken.reads.get(before.split_whitespace().count()) {
            Some(&read) if taken.text.is_char_boundary(read) => read,
            // The reply then starts where the run parts from one in which that move is off the board.
            _ => common_prefix(&taken.text, &refused.text).trim_end().len(),
        };
        Ok(taken.text[start..].split_inclusive('\n').take(MOST_LINES).collect())
    }

    /// The result is `None` if the reference does not play this size.
    pub fn numbers(&self, size: Size) -> Result<Option<Numbers>, Refusal> {
        let [on_box_1, on_box_2, on_below] = probes::first_boxes(size).map(|first| self.reply(size, "", first));
        let (on_box_1, on_box_2, on_below) = (on_box_1?, on_box_2?, on_below?);
        let second_move = self.reply(size, "1", 2)?;
        if on_box_1.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Inexpressible::NotText.into());
        }
        let firsts = [on_box_1.as_bytes(), on_box_2.as_bytes(), on_below.as_bytes()];
        let Some(layout) = Layout::learn(firsts, second_move.as_bytes(), size) else { return Ok(None) };
        let [Some(first_mark), Some(second_mark)] = layout.marks() else { return Err(Inexpressible::Screens.into()) };

        let empty = empty_board(&board_rows(&layout, &on_box_1)?, &board_rows(&layout, &on_box_2)?, first_mark);
        let labels: Vec<_> = empty.split(is_no_digit).filter(|label| !label.is_empty()).collect();
        if !labels.iter().copied().eq((0..size.boxes()).map(|at| at.to_string())) {
            return Err(Inexpressible::Labels(labels.into_iter().take(3).map(String::from).collect()).into());
        }
        let text = empty.trim_matches(is_no_digit).to_owned();

        // The second screen is found first, since a welcome may show an empty board as an example.
        let game = self.play(&size.side().to_string(), &(top_row_win(size) + "n"))?;
        let after_first_move = text.replacen('0', &first_mark.to_string(), 1);
        let second_start = game.text.find(&after_first_move).ok_or(Inexpressible::Screens)?;
        let first_start = game.text[..second_start].rfind(&text).ok_or(Inexpressible::Screens)?;
        Ok(Some(Numbers { text, marks: [first_mark, second_mark], game, first_start, second_start }))
    }

    /// The sides outside 3 to 6 for which the reference draws a board of that size.
    pub fn other_sides(&self) -> Result<Vec<u8>, Refusal> {
        let mut played = Vec::new();
        for side in OTHER_SIDES {
            // A reference that refuses the size gets a whole game on 3×3, so that it ends as usual.
            let run = self.run(&format!("{side} 3 {}n", top_row_win(Size::CLASSIC)))?;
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
        let mut gaps = Vec::new();
        let mut rest = transcript.as_str();
        for board in steps.into_iter().filter(|step| !matches!(step, Step::Refused { .. })).filter_map(Step::board) {
            let drawn = with_marks(numbers, &board);
            // A welcome may show an empty board as an example.
            let from = if gaps.is_empty() { numbers.first_start } else { 0 };
            let at = from + rest.get(from..).and_then(|rest| rest.find(&drawn)).ok_or(Inexpressible::Screens)?;
            gaps.push(rest[..at].to_owned());
            rest = &rest[at + drawn.len()..];
        }
        gaps.push(rest.to_owned());
        Ok(gaps)
    }
}

/// The lines of a reply from its board's first row to its last.
fn board_rows(layout: &Layout, reply: &str) -> Result<String, Inexpressible> {
    let plain = String::from_utf8_lossy(&without_escapes(reply.as_bytes())).into_owned();
    let drawn = layout.first_board(plain.as_bytes()).ok_or(Inexpressible::Screens)?;
    let rows = &plain[drawn.rows];
    if !reply.contains(rows) {
        return Err(Inexpressible::Colours);
    }
    Ok(rows.to_owned())
}

/// Joins a board with a `mark` in box 1 and one with it in box 2, at the start of box 2. So "0 | O | 2" and
/// "0 | 1 | O" give "0 | 1 | 2".
fn empty_board(on_box_1: &str, on_box_2: &str, mark: char) -> String {
    let box_1 = common_prefix(on_box_1, on_box_2).len();
    let head_end = on_box_2[box_1..].find(mark).map_or(on_box_2.len(), |at| box_1 + at);
    let first_digit = on_box_1[box_1..].find(|character: char| character.is_ascii_digit());
    let tail_start = first_digit.map_or(on_box_1.len(), |at| box_1 + at);
    [&on_box_2[..head_end], &on_box_1[tail_start..]].concat()
}

/// The numbers of 3×3, with a mark in place of each one that is taken on `board`.
fn with_marks(numbers: &Numbers, board: &Board) -> String {
    let shown = |character: char| {
        let owner = character.to_digit(10).and_then(|at| board.owner(at as u8));
        owner.map_or(character, |owner| numbers.marks[owner as usize])
    };
    numbers.text.chars().map(shown).collect()
}
