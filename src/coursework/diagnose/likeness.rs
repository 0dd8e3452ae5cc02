//! Weighs how much of the coursework's text a program prints.
//!
//! Any tic-tac-toe may say "Player 1 wins!" or "Play again?", and many draw a frame like the coursework's. So no single
//! phrase decides, and each sign weighs by how seldom it comes about by chance.

use std::collections::BTreeSet;

use memchr::memmem;

use super::blocks::{is_worded, lines, prompt};
use super::drawing::readable_part;
use super::words::{Word, words};
use crate::base::text::{Legacy, decode};
use crate::game::dialogue::{Engine, Event, Question};
use crate::game::{Outcome, Player, Size};

/// Signs of this weight together are no accident.
pub const CERTAIN: usize = 6;

/// The weight of a message that many games have.
const COMMON: usize = 1;
/// The weight of a message that few other games have, and of the board's frame on a larger size.
pub const RARE: usize = 2;
/// The weight of a question, in any words, that offers just the coursework's sizes.
const SIZES: usize = 4;

/// A flood may never repeat itself, so only so many lines are kept, and only so much of each.
const MOST_LINES: usize = 10_000;
const MOST_BYTES: usize = 200;

/// What one program has printed so far, in any number of runs.
pub struct Likeness<'a> {
    engine: &'a Engine,
    /// Each distinct line, without its white space.
    lines: BTreeSet<Vec<u8>>,
    offers_sizes: bool,
    has_board: bool,
}

impl<'a> Likeness<'a> {
    pub fn new(engine: &'a Engine) -> Self {
        Self { engine, lines: BTreeSet::new(), offers_sizes: false, has_board: false }
    }

    /// Takes in the replies of one run.
    pub fn add(&mut self, replies: &[&[u8]]) {
        for reply in replies {
            let reply = readable_part(reply);
            self.offers_sizes |= self.gives_range_of_sizes(prompt(&reply));
            let room = MOST_LINES - self.lines.len();
            self.lines.extend(lines(&reply).take(room).map(without_spaces));
        }
        self.has_board = self.engine.coursework().sizes().any(|size| self.has_all(&self.board_lines(size)));
    }

    /// Whether it has drawn the coursework's empty board, with its numbers and in any spacing.
    pub fn has_board(&self) -> bool {
        self.has_board
    }

    /// The weight of the coursework's messages and frame that it has printed, small slips allowed.
    pub fn of_text(&self) -> usize {
        let worded: Vec<_> = self.lines.iter().map(|line| letters(line)).filter(|line| !line.is_empty()).collect();
        let mut weight = if self.has_larger_frame() { RARE } else { 0 };
        for (event, message_weight) in self.messages() {
            let message = longest_line(&self.engine.text(event));
            if worded.iter().any(|line| holds_nearly(line, &message)) {
                weight += message_weight;
            }
        }
        weight
    }

    /// The weight of its question for the size.
    pub fn of_sizes(&self) -> usize {
        if self.offers_sizes { SIZES } else { 0 }
    }

    fn messages(&self) -> [(Event, usize); 9] {
        let size = self.engine.coursework().sizes().next().expect("a size is on offer");
        [
            (Event::Welcome, RARE),
            (Event::SizePrompt, RARE),
            (Event::Ask(Question::Move(size, Player::One)), COMMON),
            (Event::Ask(Question::OtherMove(size, Player::One)), COMMON),
            (Event::Over(Outcome::Win(Player::One)), COMMON),
            (Event::Over(Outcome::Tie), RARE),
            (Event::Ask(Question::Again), COMMON),
            (Event::Score([0, 0]), RARE),
            (Event::Goodbye, COMMON),
        ]
    }

    /// Whether the least and the greatest number in a question are the coursework's least and greatest size.
    fn gives_range_of_sizes(&self, question: &[u8]) -> bool {
        let sides: BTreeSet<_> = self.engine.coursework().sizes().map(|size| u64::from(size.side())).collect();
        let mut numbers = BTreeSet::new();
        for word in words(question) {
            if let Word::Number(number) = word {
                numbers.insert(number);
            }
        }
        sides.len() > 1 && is_worded(question) && numbers.first() == sides.first() && numbers.last() == sides.last()
    }

    /// On 3x3 the frame says nothing, since the coursework took it from a game that is copied all over the web.
    fn has_larger_frame(&self) -> bool {
        self.engine.coursework().sizes().filter(|&size| size != Size::CLASSIC).any(|size| {
            let mut frame = self.board_lines(size);
            frame.retain(|line| !line.iter().any(u8::is_ascii_digit));
            self.has_all(&frame)
        })
    }

    /// The lines of the coursework's empty board that are not blank, without their white space.
    fn board_lines(&self, size: Size) -> Vec<Vec<u8>> {
        let (_, picture, _) =
            self.engine.coursework().screen.on(size).expect("pictures are checked when they are read");
        let (board, _) = picture.numbered();
        lines(board.as_bytes()).map(without_spaces).filter(|line| !line.is_empty()).collect()
    }

    /// A line may have something beside it, such as the label of a row.
    fn has_all(&self, wanted: &[Vec<u8>]) -> bool {
        let is_printed = |wanted: &Vec<u8>| self.lines.iter().any(|line| memmem::find(line, wanted).is_some());
        !wanted.is_empty() && wanted.iter().all(is_printed)
    }
}

/// Whether a line holds a message of the coursework, small slips allowed.
pub fn resembles(line: &[u8], message: &[u8]) -> bool {
    holds_nearly(&letters(&without_spaces(line)), &longest_line(message))
}

fn without_spaces(line: &[u8]) -> Vec<u8> {
    line.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(MOST_BYTES).collect()
}

/// Messages are compared by their letters alone, in lower case.
fn letters(line: &[u8]) -> Vec<char> {
    decode(line, Legacy::Gbk).to_lowercase().chars().filter(|letter| letter.is_alphabetic()).collect()
}

/// The letters of the line of a message that has the most.
fn longest_line(message: &[u8]) -> Vec<char> {
    lines(message).map(|line| letters(&without_spaces(line))).max_by_key(Vec::len).unwrap_or_default()
}

/// Whether some stretch of `line` is `message` with at most one letter in four added, left out or changed. The first
/// three letters allow no slip, or "Player 1 is" would pass for "Player 1 wins".
fn holds_nearly(line: &[char], message: &[char]) -> bool {
    let allowed = message.len().saturating_sub(3) / 4;
    // Entry `n` is the fewest slips with which a stretch that ends at the present letter gives `message[..n]`.
    let mut slips: Vec<usize> = (0..=message.len()).collect();
    for letter in line {
        let mut before_both = slips[0];
        for (index, wanted) in message.iter().enumerate() {
            let changed = before_both + usize::from(letter != wanted);
            let (added, left_out) = (slips[index + 1] + 1, slips[index] + 1);
            before_both = slips[index + 1];
            slips[index + 1] = changed.min(added).min(left_out);
        }
        if !message.is_empty() && slips[message.len()] <= allowed {
            return true;
        }
    }
    false
}
