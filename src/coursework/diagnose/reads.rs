//! Guesses from a transcript's prompts where the program read its answers, for a run that does not say.

use super::blocks::{is_worded, lines};
use super::parts::last_line_start;
use super::{Replies, Typed};
use crate::coursework::suite::Session;
use crate::game::dialogue::{Engine, Event, Question};
use crate::game::{Player, Size};
use crate::transcript::CLEAR;

/// A prompt is sought in only so much of the output.
const MOST_BYTES: usize = 16 << 10;

/// A prompt of the coursework is known by so many bytes, up to the end of its last word.
const ENDING_LENGTH: usize = 8;

/// For each line that was typed, how much of the output came before it was read. The list ends where no prompt is
/// found.
pub fn guess_reads(engine: &Engine, session: &Session, typed: &Typed, output: &[u8]) -> Vec<usize> {
    let expected = Replies::of_engine(session);
    let expected_reply = |at: usize| expected.all().get(at).copied().unwrap_or_default();
    let known_endings = prompt_endings(engine);
    let answers = typed.lines.count() - usize::from(typed.is_read_early);
    let mut reads = Vec::new();
    let mut from = 0;
    for line in 0..answers {
        let rest = &output[from..];
        // A question that the coursework lacks has no step, and so no expected reply.
        let step = typed.ends.binary_search(&line).ok();
        if let Some(at) = step
            && starts_with_reply(rest, expected_reply(at), expected_reply(at + 1))
        {
            from += expected_reply(at).len();
        } else {
            let wanted = step.map(expected_reply).unwrap_or_default();
            let searched = &rest[..rest.len().min(MOST_BYTES)];
            let Some(end) = first_prompt_end(searched, wanted, &known_endings) else { break };
            from += end;
            // A newline before a clear, or a second one before the score, can only be the prompt's own.
            let after = &searched[end..];
            let is_before_goodbye = line + 1 == answers;
            if after.starts_with(b"\n\x0c") || (is_before_goodbye && after.starts_with(b"\n\n")) {
                from += 1;
            }
        }
        reads.push(from);
    }
    reads
}

/// Whether `text` starts with exactly this reply. The start of the next must follow, or the prompt may be a longer one.
fn starts_with_reply(text: &[u8], reply: &[u8], next_reply: &[u8]) -> bool {
    text.strip_prefix(reply).is_some_and(|after| after.get(..2) == next_reply.get(..2))
}

/// How the coursework's prompts end, without their last signs. "Player 1, enter a number: " gives "a number".
fn prompt_endings(engine: &Engine) -> [Vec<u8>; 3] {
    let move_prompt = Event::Ask(Question::Move(Size::CLASSIC, Player::One));
    [Event::SizePrompt, move_prompt, Event::Ask(Question::Again)].map(|event| {
        let mut prompt = engine.text(event);
        prompt.truncate(prompt.iter().rposition(u8::is_ascii_alphanumeric).map_or(0, |last| last + 1));
        prompt.split_off(prompt.len().saturating_sub(ENDING_LENGTH))
    })
}

/// Where the first prompt in `text` ends. A line that the `expected` reply has above its prompt is not taken for one.
fn first_prompt_end(text: &[u8], expected: &[u8], known_endings: &[Vec<u8>]) -> Option<usize> {
    let above_prompt = &expected[..last_line_start(expected)];
    let mut start = 0;
    for line in lines(text) {
        let end = start + line.len();
        if is_worded(line) && !lines(above_prompt).any(|known| known == line) {
            for cut in start + 1..=end {
                let after = &text[cut..];
                let signs = after.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b':' | b'?' | b'>')).count();
                let next = after.get(signs).copied().unwrap_or_default();
                let so_far = &text[start..cut];
                if ends_as_prompt(so_far, next, known_endings) && is_worded(so_far) {
                    return Some(cut + signs);
                }
            }
        }
        start = end;
    }
    None
}

/// Whether the start of a line is a whole prompt. `next` is the first byte after it that is no space or closing sign.
fn ends_as_prompt(so_far: &[u8], next: u8, known_endings: &[Vec<u8>]) -> bool {
    match so_far.last() {
        None | Some(&(b'\n' | CLEAR)) => false,
        // The sign does not end "Your score: 1" or "Play again? (y/n)", and one word alone is only a label.
        Some(b':' | b'?' | b'>') => {
            !next.is_ascii_digit() && !b"([".contains(&next) && so_far.trim_ascii().contains(&b' ')
        }
        Some(_) => {
            let has_known_ending = known_endings.iter().any(|ending| !ending.is_empty() && so_far.ends_with(ending));
            next == CLEAR || (has_known_ending && (next == b'\n' || next.is_ascii_uppercase()))
        }
    }
}
