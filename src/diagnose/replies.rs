//! A transcript cut where the program read its answers.

use super::layout::is_worded;
use crate::dialogue::CLEAR;
use crate::process::{Ending, Run};
use crate::suite::{Session, Step};

/// What a program printed before the first answer, and after each.
pub struct Replies<'a> {
    all: Vec<&'a [u8]>,
    /// Whether the program went on to its last reply without reading an answer to "Play again?".
    pub skips_question: bool,
}

impl<'a> Replies<'a> {
    pub fn of_engine(session: &'a Session) -> Self {
        Self::cut(&session.transcript, &session.reads)
    }

    /// Where a run does not say when it read its answers, the prompts in its text do.
    pub fn new(session: &Session, run: &'a Run) -> Self {
        let output = &run.output[..];
        let Some(mut reads) = run.reads.clone() else { return Self::cut(output, &guess_reads(session, output)) };
        // A program that takes a leftover newline for "no" reads nothing, but prints just what "n" would have made it.
        let last = reads.last().map_or(0, |&read| read);
        let ends_at_result =
            matches!((session.steps.get(reads.len()), run.ending), (Some(Step::Over { .. }), Ending::Exited(_)));
        let unread = question_end(&output[last..])
            .map(|end| last + end)
            .filter(|&end| ends_at_result && is_worded(&output[end..]));
        reads.extend(unread);
        Self { skips_question: unread.is_some(), ..Self::cut(output, &reads) }
    }

    fn cut(output: &'a [u8], reads: &[usize]) -> Self {
        let bounds: Vec<_> = [0].iter().chain(reads).chain(&[output.len()]).copied().collect();
        Self { all: bounds.windows(2).map(|bounds| &output[bounds[0]..bounds[1]]).collect(), skips_question: false }
    }

    pub fn all(&self) -> &[&'a [u8]] {
        &self.all
    }
}

/// The end of the first question, with the rest of its line if that holds only choices such as "(y/n): ".
fn question_end(text: &[u8]) -> Option<usize> {
    let mark = text.iter().position(|&byte| byte == b'?')? + 1;
    let rest = text[mark..].split(|&byte| byte == b'\n').next()?;
    let is_choices = rest.iter().all(|byte| b" ()[]/:yYnN".contains(byte));
    Some(mark + if is_choices { rest.len() } else { rest.len() - rest.trim_ascii_start().len() })
}

fn guess_reads(session: &Session, output: &[u8]) -> Vec<usize> {
    let expected = Replies::of_engine(session);
    let mut reads = Vec::new();
    let mut from = 0;
    for (pair, next_step) in expected.all.windows(2).zip(&session.steps[1..]) {
        let rest = &output[from..];
        let is_exact = rest.strip_prefix(pair[0]).is_some_and(|after| after.get(..2) == pair[1].get(..2));
        let end = if is_exact { Some(pair[0].len()) } else { prompt_end(rest, matches!(next_step, Step::Goodbye(_))) };
        let Some(end) = end else { break };
        from += end;
        reads.push(from);
    }
    reads
}

/// Where the first prompt in `text` ends: after its colon or question mark, its last word, or at a clear.
fn prompt_end(text: &[u8], before_goodbye: bool) -> Option<usize> {
    const LAST_WORDS: [&[u8]; 3] = [b"a number", b"lay again", b"3 to 6"];
    let text = &text[..text.len().min(16 << 10)];
    let mut line_start = 0;
    for (at, &byte) in text.iter().enumerate() {
        let (line, after) = (&text[line_start..=at], &text[at + 1..]);
        let spaces = after.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b':' | b'?' | b'>')).count();
        let next = after.get(spaces).copied().unwrap_or_default();
        let ends = match byte {
            b'\n' | CLEAR => {
                line_start = at + 1;
                continue;
            }
            b':' | b'?' | b'>' => !next.is_ascii_digit() && !b"([".contains(&next) && line.trim_ascii().contains(&b' '),
            _ => {
                next == CLEAR
                    || LAST_WORDS.iter().any(|words| line.ends_with(words))
                        && (next == b'\n' || next.is_ascii_uppercase())
            }
        };
        if ends && is_worded(line) {
            let end = at + 1 + spaces;
            // A newline before a clear, or a second one before the score, can only be the prompt's own.
            let own_newline = text[end..].starts_with(b"\n\x0c") || before_goodbye && text[end..].starts_with(b"\n\n");
            return Some(end + usize::from(own_newline));
        }
    }
    None
}
