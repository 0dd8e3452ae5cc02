//! A transcript cut where the program read its answers.

use std::ops::Range;

use memchr::memmem;

use super::Typed;
use super::blocks::{grid, is_worded, lines};
use super::screen::filled_lines;
use super::words::{Word, words};
use crate::dialogue::{CLEAR, Engine, Event, Question};
use crate::game::{Outcome, Player, Size};
use crate::process::{Ending, Run};
use crate::suite::{Session, Step};

/// What a program printed before the first answer, and after each.
pub struct Replies<'a> {
    output: &'a [u8],
    /// Where each line of input was read.
    reads: Vec<usize>,
    pauses: &'a [usize],
    /// One for each step that the run reached.
    all: Vec<&'a [u8]>,
    /// Whether the program went on to its last reply without reading whether to play again.
    pub skips_question: bool,
    /// Whether it did not even ask.
    pub omits_question: bool,
}

impl<'a> Replies<'a> {
    pub fn of_engine(session: &'a Session) -> Self {
        let mut replies = Self {
            output: &session.transcript,
            reads: session.reads.clone(),
            pauses: &[],
            all: Vec::new(),
            skips_question: false,
            omits_question: false,
        };
        replies.all = (0..=session.reads.len()).filter_map(|lines| replies.after(lines)).collect();
        replies
    }

    /// Where a run does not say when it read its answers, the prompts in its text do.
    pub fn new(engine: &Engine, session: &Session, typed: &Typed, run: &'a Run) -> Self {
        let output = &run.output[..];
        let mut reads = run
            .reads
            .clone()
            .filter(|_| !typed.is_read_early)
            .unwrap_or_else(|| guess_reads(engine, session, typed, output));
        // An output may be cut short, and a program with a wild pointer may report any place.
        let mut end = output.len();
        for read in reads.iter_mut().rev() {
            end = end.min(*read);
            *read = end;
        }
        let mut replies =
            Self { output, reads, pauses: &run.pauses, all: Vec::new(), skips_question: false, omits_question: false };
        let (read, mut before) = (replies.reads.len(), None);
        for (&end, step) in typed.ends.iter().zip(&session.steps) {
            let reply = match before {
                Some(before) if read <= before && end > before => break,
                // The score may come before a menu is left.
                Some(before) if matches!(step, Step::Goodbye(_)) => Some(&output[replies.reads[before]..]),
                _ => replies.after(end.min(read)),
            };
            replies.all.extend(reply);
            before = Some(end);
        }
        // A program that takes a leftover newline for no reads nothing, but prints just what a no would have made it.
        let at = replies.all.len() - 1;
        if matches!((session.steps[at], run.ending), (Step::Over { .. }, Ending::Exited(_)))
            && let Some(end) = goodbye_start(engine, replies.all[at], &session.steps[..=at])
        {
            let (result, goodbye) = replies.all[at].split_at(end);
            replies.all.splice(at.., [result, goodbye]);
            let question = engine.text(Event::Ask(Question::Again));
            replies.skips_question = true;
            replies.omits_question =
                question_mark(result).is_none() && memmem::find(result, question.trim_ascii()).is_none();
        }
        replies
    }

    pub fn all(&self) -> &[&'a [u8]] {
        &self.all
    }

    /// What the program printed between reading so many lines and reading the next.
    pub fn after(&self, lines: usize) -> Option<&'a [u8]> {
        let start = lines.checked_sub(1).map_or(Some(&0), |last| self.reads.get(last))?;
        Some(&self.output[*start..self.reads.get(lines).copied().unwrap_or(self.output.len())])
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

    /// All that it printed before the reply to a step.
    pub fn before(&self, at: usize) -> &'a [u8] {
        self.all.get(at).map_or(self.output, |reply| &self.output[..self.offset(reply)])
    }

    /// Where one of its replies starts in the output.
    pub fn offset(&self, reply: &[u8]) -> usize {
        reply.as_ptr().addr() - self.output.as_ptr().addr()
    }
}

/// Where the goodbye starts in a reply that also holds the result of the last of `steps`: at the coursework's words for the
/// score, after the first question and its choices, such as "(y/n): ", or else at a last line that gives the score.
fn goodbye_start(engine: &Engine, text: &[u8], steps: &[Step]) -> Option<usize> {
    let score = engine.text(Event::Score([0, 0]));
    let known = score.split(u8::is_ascii_digit).next().filter(|start| is_worded(start));
    let after_question = || {
        let mark = question_mark(text)?;
        let rest = text[mark..].split(|&byte| byte == b'\n').next()?;
        let is_choices = rest.iter().all(|byte| b" ()[]/:yYnN".contains(byte));
        Some(mark + if is_choices { rest.len() } else { rest.len() - rest.trim_ascii_start().len() })
    };
    let at_score = || {
        let won = |player| {
            steps
                .iter()
                .filter(|step| matches!(step, Step::Over { outcome, .. } if *outcome == Outcome::Win(player)))
                .count()
        };
        let [one, two] = Player::BOTH.map(|player| Word::Number(won(player) as u64));
        let gives_score = |line: &Range<usize>| {
            let mut later = words(&text[line.clone()]).into_iter().skip_while(|word| *word != one).skip(1);
            // A player's mark may be the digit 0.
            grid(text).is_none_or(|board| board.end <= line.start) && later.any(|word| word == two)
        };
        let line = filled_lines(text).into_iter().rev().take(2).find(gives_score)?;
        Some(text[..line.start].trim_ascii_end().len())
    };
    let start = known.and_then(|known| memmem::rfind(text, known)).or_else(after_question).or_else(at_score);
    start.filter(|&start| is_worded(&text[start..]))
}

/// Where the first question mark ends, be it the plain one or the wide one in UTF-8 or GBK.
fn question_mark(text: &[u8]) -> Option<usize> {
    [b"?", "？".as_bytes(), b"\xa3\xbf"].into_iter().find_map(|mark| Some(memmem::find(text, mark)? + mark.len()))
}

fn guess_reads(engine: &Engine, session: &Session, typed: &Typed, output: &[u8]) -> Vec<usize> {
    let expected = Replies::of_engine(session);
    let prompts =
        [Event::SizePrompt, Event::Ask(Question::Move(Size::CLASSIC, Player::One)), Event::Ask(Question::Again)].map(
            |event| {
                let mut prompt = engine.text(event);
                prompt.truncate(prompt.iter().rposition(u8::is_ascii_alphanumeric).map_or(0, |last| last + 1));
                prompt.split_off(prompt.len().saturating_sub(8))
            },
        );
    let (mut reads, mut from) = (Vec::new(), 0);
    let answers = typed.lines.count() - usize::from(typed.is_read_early);
    for line in 0..answers {
        let at = typed.ends.binary_search(&line).ok();
        let [own, next] =
            [0, 1].map(|later| at.and_then(|at| expected.all.get(at + later)).copied().unwrap_or_default());
        let rest = &output[from..];
        let is_exact = at.is_some() && rest.strip_prefix(own).is_some_and(|after| after.get(..2) == next.get(..2));
        let before_goodbye = line + 1 == answers;
        let end = if is_exact { Some(own.len()) } else { prompt_end(rest, own, &prompts, before_goodbye) };
        let Some(end) = end else { break };
        from += end;
        reads.push(from);
    }
    reads
}

/// Where the first prompt in `text` ends: after its colon or question mark, the last words of one of `prompts`, or
/// at a clear. A whole line of the `expected` reply above its prompt is none.
fn prompt_end(text: &[u8], expected: &[u8], prompts: &[Vec<u8>], before_goodbye: bool) -> Option<usize> {
    let text = &text[..text.len().min(16 << 10)];
    let above = &expected[..expected.trim_ascii_end().iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)];
    let mut start = 0;
    for line in lines(text) {
        let is_known = !is_worded(line) || lines(above).any(|known| known == line);
        for at in (start..start + line.len()).filter(|_| !is_known) {
            let (so_far, after) = (&text[start..=at], &text[at + 1..]);
            let spaces = after.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b':' | b'?' | b'>')).count();
            let next = after.get(spaces).copied().unwrap_or_default();
            let ends = match text[at] {
                b'\n' | CLEAR => false,
                b':' | b'?' | b'>' => {
                    !next.is_ascii_digit() && !b"([".contains(&next) && so_far.trim_ascii().contains(&b' ')
                }
                _ => {
                    let is_prompt = prompts.iter().any(|words| !words.is_empty() && so_far.ends_with(words));
                    next == CLEAR || is_prompt && (next == b'\n' || next.is_ascii_uppercase())
                }
            };
            if ends && is_worded(so_far) {
                let end = at + 1 + spaces;
                // A newline before a clear, or a second one before the score, can only be the prompt's own.
                let own_newline =
                    text[end..].starts_with(b"\n\x0c") || before_goodbye && text[end..].starts_with(b"\n\n");
                return Some(end + usize::from(own_newline));
            }
        }
        start += line.len();
    }
    None
}
