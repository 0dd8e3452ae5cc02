//! A transcript cut where the program read its answers.

use memchr::memmem;

use super::Typed;
use super::blocks::{grid, is_worded};
use super::cells::filled_lines;
use super::reads::guess_reads;
use super::words::{Word, words};
use crate::coursework::suite::{Session, Step};
use crate::game::dialogue::{Engine, Event, Question};
use crate::game::{Outcome, Player};
use crate::program::process::{Ending, Run};

/// What a program printed before the first answer, and after each.
pub struct Replies<'a> {
    output: &'a [u8],
    /// Where each line of input was read.
    reads: Vec<usize>,
    pauses: &'a [usize],
    /// There is one reply for each step that the run reached.
    all: Vec<&'a [u8]>,
    /// Whether the program went on to its last reply without reading whether to play again.
    pub reads_no_again_answer: bool,
    /// Whether it did not even print "Play again?".
    pub never_asks_again: bool,
}

impl<'a> Replies<'a> {
    pub fn of_engine(session: &'a Session) -> Self {
        let mut replies = Self::uncut(&session.transcript, session.reads.clone(), &[]);
        replies.all = (0..=session.reads.len()).filter_map(|lines| replies.after(lines)).collect();
        replies
    }

    /// Where a run does not say when it read its answers, the prompts in its text do.
    pub fn new(engine: &Engine, session: &Session, typed: &Typed, run: &'a Run) -> Self {
        let output = &run.output[..];
        let mut reads = match &run.reads {
            Some(reads) if !typed.is_read_early => reads.clone(),
            _ => guess_reads(engine, session, typed, output),
        };
        // The reads are forced into order, since an output may be cut short, and a wild pointer may report any place.
        let mut end = output.len();
        for read in reads.iter_mut().rev() {
            end = end.min(*read);
            *read = end;
        }
        let mut replies = Self::uncut(output, reads, &run.pauses);
        replies.cut_at_steps(typed, &session.steps);
        if matches!(run.ending, Ending::Exited(_)) {
            replies.split_off_goodbye(engine, &session.steps);
        }
        replies
    }

    fn uncut(output: &'a [u8], reads: Vec<usize>, pauses: &'a [usize]) -> Self {
        Self { output, reads, pauses, all: Vec::new(), reads_no_again_answer: false, never_asks_again: false }
    }

    /// A step may take several lines, such as a row and a column. Its reply is what follows the last that was read.
    fn cut_at_steps(&mut self, typed: &Typed, steps: &[Step]) {
        let (output, lines_read) = (self.output, self.reads.len());
        let mut typed_before = None;
        for (&typed_by_now, step) in typed.ends.iter().zip(steps) {
            let reply = match typed_before {
                // The program read none of this step's lines.
                Some(before) if lines_read <= before && typed_by_now > before => break,
                // The score may come before a menu is left, so the goodbye is all that follows its first line.
                Some(before) if matches!(step, Step::Goodbye(_)) => Some(&output[self.reads[before]..]),
                _ => self.after(typed_by_now.min(lines_read)),
            };
            if let Some(reply) = reply {
                self.all.push(reply);
            }
            typed_before = Some(typed_by_now);
        }
    }

    /// A program that takes a leftover newline for a no reads nothing, but prints just what a no would have made it.
    /// Its last reply then holds both a result and the goodbye, and is cut in two.
    fn split_off_goodbye(&mut self, engine: &Engine, steps: &[Step]) {
        let last = self.all.len() - 1;
        if !matches!(steps[last], Step::Over { .. }) {
            return;
        }
        let reply = self.all[last];
        let Some(start) = goodbye_start(engine, reply, &steps[..=last]) else { return };
        let (result, goodbye) = reply.split_at(start);
        self.all[last] = result;
        self.all.push(goodbye);
        let question = engine.text(Event::Ask(Question::Again));
        self.reads_no_again_answer = true;
        self.never_asks_again =
            question_mark_end(result).is_none() && memmem::find(result, question.trim_ascii()).is_none();
    }

    pub fn all(&self) -> &[&'a [u8]] {
        &self.all
    }

    /// What the program printed between reading so many lines and reading the next.
    pub fn after(&self, lines: usize) -> Option<&'a [u8]> {
        let start = if lines == 0 { 0 } else { *self.reads.get(lines - 1)? };
        let end = self.reads.get(lines).copied().unwrap_or(self.output.len());
        Some(&self.output[start..end])
    }

    /// The steps in whose replies the program waits for a key. A pause at the very end only holds the window open.
    pub fn paused_steps(&self) -> impl Iterator<Item = usize> {
        let end = self.output.trim_ascii_end().len();
        let step = |&pause: &usize| self.all.partition_point(|reply| self.offset(reply) <= pause).saturating_sub(1);
        self.pauses.iter().filter(move |&&pause| pause < end).map(step)
    }

    pub fn lines_read(&self) -> usize {
        self.reads.len()
    }

    /// All that the program printed before the reply to a step.
    pub fn before(&self, at: usize) -> &'a [u8] {
        self.all.get(at).map_or(self.output, |reply| &self.output[..self.offset(reply)])
    }

    /// Where one of its replies starts in the output.
    pub fn offset(&self, reply: &[u8]) -> usize {
        reply.as_ptr().addr() - self.output.as_ptr().addr()
    }
}

/// Where the goodbye starts in a reply that also holds the result of the last of `steps`.
fn goodbye_start(engine: &Engine, reply: &[u8], steps: &[Step]) -> Option<usize> {
    let start = standard_score_start(engine, reply)
        .or_else(|| question_end(reply))
        .or_else(|| score_line_start(reply, steps))?;
    if is_worded(&reply[start..]) { Some(start) } else { None }
}

/// Where the reply has the words that come before the first number in the coursework's score.
fn standard_score_start(engine: &Engine, reply: &[u8]) -> Option<usize> {
    let score = engine.text(Event::Score([0, 0]));
    let first_words = score.split(u8::is_ascii_digit).next().filter(|start| is_worded(start))?;
    memmem::rfind(reply, first_words)
}

/// Where the first question ends, with its choices, such as "(y/n): ".
fn question_end(reply: &[u8]) -> Option<usize> {
    let mark_end = question_mark_end(reply)?;
    let rest_of_line = reply[mark_end..].split(|&byte| byte == b'\n').next()?;
    let is_choices = rest_of_line.iter().all(|byte| b" ()[]/:yYnN".contains(byte));
    let spaces = rest_of_line.len() - rest_of_line.trim_ascii_start().len();
    Some(mark_end + if is_choices { rest_of_line.len() } else { spaces })
}

/// Where one of the last two lines gives the score after `steps`. The white space before that line counts as its own.
fn score_line_start(reply: &[u8], steps: &[Step]) -> Option<usize> {
    let [first_score, second_score] = Player::BOTH.map(|player| Word::Number(games_won(steps, player)));
    for line in filled_lines(reply).into_iter().rev().take(2) {
        // A row of the board could pass for a score, since a player's mark may be the digit 0.
        let is_under_board = grid(reply).is_none_or(|board| board.end <= line.start);
        let mut after_first = words(&reply[line.clone()]).into_iter().skip_while(|word| *word != first_score).skip(1);
        if is_under_board && after_first.any(|word| word == second_score) {
            return Some(reply[..line.start].trim_ascii_end().len());
        }
    }
    None
}

fn games_won(steps: &[Step], player: Player) -> u64 {
    let is_won = |step: &&Step| matches!(step, Step::Over { outcome, .. } if *outcome == Outcome::Win(player));
    steps.iter().filter(is_won).count() as u64
}

/// Where the first question mark ends, be it the plain one or the wide one in UTF-8 or GBK.
pub fn question_mark_end(text: &[u8]) -> Option<usize> {
    [b"?", "？".as_bytes(), b"\xa3\xbf"].into_iter().find_map(|mark| Some(memmem::find(text, mark)? + mark.len()))
}
