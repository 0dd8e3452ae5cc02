//! A transcript cut where the program read its answers.

use super::layout::{is_worded, lines};
use crate::dialogue::CLEAR;
use crate::suite::{Session, Step};

/// What a program printed before the first answer, and after each.
pub struct Replies<'a>(Vec<&'a [u8]>);

impl<'a> Replies<'a> {
    pub fn of_engine(session: &'a Session) -> Self {
        Self::cut(&session.transcript, &session.reads)
    }

    /// `reads` says where each answer was read. If that is unknown, the prompts in the text say it.
    pub fn new(session: &Session, output: &'a [u8], reads: Option<&[usize]>) -> Self {
        let Some(reads) = reads else { return Self::cut(output, &guess_reads(session, output)) };
        let mut reads = reads.to_vec();
        // A program that takes a leftover newline for "no" reads nothing, but prints just what "n" would have made it.
        let rest = reads.last().map_or(0, |&read| read);
        if let [Step::Over { .. }] | [Step::Over { .. }, Step::Goodbye(_)] =
            session.steps.get(reads.len()..).unwrap_or_default()
            && let Some(end) = question_end(&output[rest..]).filter(|end| is_worded(&output[rest + end..]))
        {
            reads.push(rest + end);
        }
        Self::cut(output, &reads)
    }

    fn cut(output: &'a [u8], reads: &[usize]) -> Self {
        let bounds: Vec<_> = [0].iter().chain(reads).chain(&[output.len()]).copied().collect();
        Self(bounds.windows(2).map(|bounds| &output[bounds[0]..bounds[1]]).collect())
    }

    pub fn all(&self) -> &[&'a [u8]] {
        &self.0
    }
}

/// The end of the first question about playing again, with any "(y/n): " after it.
fn question_end(text: &[u8]) -> Option<usize> {
    let mark = text.iter().position(|&byte| byte == b'?')? + 1;
    let line = lines(&text[mark..]).next().unwrap_or_default();
    let choices = line.iter().take_while(|byte| b" ()[]/:yYnN".contains(byte)).count();
    Some(
        mark + if choices == line.trim_ascii_end().len() || line[..choices].contains(&b'/') {
            choices
        } else {
            line.len() - line.trim_ascii_start().len()
        },
    )
    .map(|end| if text[end - 1] == b'\n' { end - 1 } else { end })
}

fn guess_reads(session: &Session, output: &[u8]) -> Vec<usize> {
    let expected = Replies::of_engine(session);
    let mut reads = Vec::new();
    let mut from = 0;
    for (pair, next_step) in expected.0.windows(2).zip(&session.steps[1..]) {
        let rest = &output[from..];
        let is_exact = rest.strip_prefix(pair[0]).is_some_and(|after| after.first() == pair[1].first());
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
        let next = after.get(spaces).copied().unwrap_or(CLEAR);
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
