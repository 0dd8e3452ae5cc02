//! Finds which parts of the display differ from the reference, each on its own.

use super::layout::{grid, is_worded, lines};
use super::{Cause, Fault, Replies};
use crate::compare::{common_prefix, screen_form, without_escapes};
use crate::dialogue::CLEAR;
use crate::game::Outcome;
use crate::suite::Step;
use crate::text::without_crlf;

/// So many newlines in a row scroll a console clear.
const SCROLL: [u8; 15] = [b'\n'; 15];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    Bytes,
    /// As `--compare screen`.
    Screen,
    /// As the rubric: also any way of clearing, colours, and whatever a clear wipes out.
    Marking,
}

/// A part of the display.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    LineEndings,
    Colours,
    Welcome,
    SizePrompt,
    /// What comes between an answer and the clear.
    Lead,
    Clear,
    Heading,
    Grid,
    /// The white space between the board and the message under it.
    Gap,
    MovePrompt,
    Refusal,
    Win,
    Tie,
    Again,
    Score,
    Thanks,
    /// A difference that no other part explains.
    Other,
}

/// The first place in a run where one part differs.
#[derive(Clone, Debug)]
pub struct Slip {
    pub part: Part,
    /// How many answers came before it.
    pub at: usize,
    pub expected: Vec<u8>,
    pub actual: Vec<u8>,
    /// The whole reply, as it would be without this slip and as it is.
    pub replies: [Vec<u8>; 2],
}

impl Slip {
    /// The words that a message loses and gains, without its numbers. Messages with the same edit have the same slip.
    pub fn edit(&self) -> Option<[Vec<u8>; 2]> {
        let [expected, actual] = [&self.expected, &self.actual]
            .map(|text| text.iter().map(|&byte| if byte.is_ascii_digit() { b'0' } else { byte }).collect::<Vec<_>>());
        let start = if actual.ends_with(&expected) { 0 } else { common_prefix(&expected, &actual) };
        let end = expected[start..].iter().rev().zip(actual[start..].iter().rev()).take_while(|(a, b)| a == b).count();
        let edit = [expected, actual].map(|text| text[start..text.len() - end].trim_ascii().to_vec());
        let is_message = (Part::MovePrompt..=Part::Thanks).contains(&self.part)
            || matches!(self.part, Part::Welcome | Part::SizePrompt);
        (is_message && edit.iter().flatten().any(u8::is_ascii_alphabetic)).then_some(edit)
    }
}

type Parts = Vec<(Part, Vec<u8>)>;

/// The index of [`Part::Gap`], the last of a screen's parts.
const GAP: usize = 4;

pub fn slips(
    steps: &[Step],
    expected: &Replies,
    actual: &Replies,
    faults: &[Fault],
    strictness: Strictness,
) -> Vec<Slip> {
    let mut slips: Vec<Slip> = Vec::new();
    let mut note = |part, at, expected: &[u8], actual: &[u8], replies: &dyn Fn() -> [Vec<u8>; 2]| {
        if expected != actual && slips.iter().all(|slip| slip.part != part) {
            slips.push(Slip { part, at, expected: expected.into(), actual: actual.into(), replies: replies() });
        }
    };
    let draws_boards = actual.all().iter().skip(1).any(|reply| grid(reply).is_some());
    let mut pairs = Vec::new();
    for (at, &step) in steps.iter().enumerate() {
        let [wanted, mut seen] = [expected, actual].map(|replies| shown(replies.all(), at, step, strictness));
        // These two would make every part differ.
        for (part, sign, mend) in [
            (Part::LineEndings, &b"\r\n"[..], without_crlf as fn(&[u8]) -> Vec<u8>),
            (Part::Colours, b"\x1b[", without_escapes),
        ] {
            if memchr::memmem::find(&seen, sign).is_some() && memchr::memmem::find(&wanted, sign).is_none() {
                let mended = mend(&seen);
                note(part, at, &mended, &seen, &|| [mended.clone(), seen.clone()]);
                seen = mended;
            }
        }
        let wanted_parts = split(step, &wanted, &[]);
        let is_screen = matches!(step, Step::Start { .. } | Step::Turn { .. } | Step::Over { .. });
        if is_screen && draws_boards && !seen.contains(&CLEAR) && grid(&seen).is_none() {
            // A screen that is left out is one slip, not one for each of its parts.
            let screen: Vec<_> = wanted_parts[..=GAP].iter().flat_map(|(_, text)| text).copied().collect();
            note(Part::Grid, at, &screen, b"", &|| [wanted.clone(), seen.clone()]);
            seen = [&screen, seen.trim_ascii_start()].concat();
        }
        let seen_parts = if wanted == seen { wanted_parts.clone() } else { split(step, &seen, &wanted_parts) };
        pairs.push((wanted_parts, seen_parts));
    }
    assign_gaps(&mut pairs);

    let mut prompts = (&[][..], &[][..]);
    for (at, (wanted, seen)) in pairs.iter().enumerate() {
        // A message that is wrong because the play is wrong is no slip of format.
        let misplays = |part| faults.iter().any(|fault| fault.at <= at && concerns(fault.cause, part));
        for (index, ((part, expected), (_, actual))) in wanted.iter().zip(seen).enumerate() {
            if *part == Part::MovePrompt {
                prompts = (expected.trim_ascii_start(), actual.trim_ascii_start());
            }
            // The refusal ends in the move prompt, whose slip counts once.
            let repeats = *part == Part::Refusal
                && expected.strip_suffix(prompts.0).is_some_and(|lead| actual.strip_suffix(prompts.1) == Some(lead));
            if !repeats && !misplays(*part) {
                let reply = |own: &[u8]| {
                    seen.iter()
                        .enumerate()
                        .flat_map(|(i, (_, text))| if i == index { own } else { text })
                        .copied()
                        .collect()
                };
                note(*part, at, expected, actual, &|| [reply(expected), reply(actual)]);
            }
        }
    }
    slips
}

fn concerns(cause: Cause, part: Part) -> bool {
    match part {
        Part::MovePrompt | Part::Refusal => matches!(cause, Cause::WrongStarter | Cause::WrongTurn | Cause::PassesTurn),
        Part::Grid => cause == Cause::WrongStarter,
        Part::Win | Part::Tie => {
            matches!(cause, Cause::WrongStarter | Cause::WrongWinner | Cause::TieForWin | Cause::FalseWin)
        }
        Part::Score => true,
        _ => false,
    }
}

/// Reply `at`, without what this strictness ignores.
fn shown(replies: &[&[u8]], at: usize, step: Step, strictness: Strictness) -> Vec<u8> {
    let reply = replies[at];
    let mut text = match strictness {
        Strictness::Bytes => return reply.to_vec(),
        Strictness::Screen => screen_form(reply),
        Strictness::Marking => as_displayed(reply, step),
    };
    let runs_into_newline = replies.get(at + 1).is_some_and(|next| matches!(next, [b'\n' | b'\r', ..]));
    match (strictness, step) {
        (Strictness::Screen, Step::Goodbye(_)) => _ = text.pop_if(|byte| *byte == b'\n'),
        (Strictness::Screen, _) if !runs_into_newline => {}
        (Strictness::Screen, _) | (_, Step::Goodbye(_)) => text.truncate(text.trim_ascii_end().len()),
        _ => {}
    }
    text
}

fn as_displayed(reply: &[u8], step: Step) -> Vec<u8> {
    let mut text = Vec::with_capacity(reply.len());
    for line in lines(&without_escapes(reply)) {
        let start = text.len();
        for &byte in line {
            match byte {
                b'\t' => text.resize(start + (text.len() - start) / 8 * 8 + 8, b' '),
                0x07 => {}
                _ => text.push(byte),
            }
        }
    }
    let mut text = if text.contains(&b'\n') { screen_form(&text) } else { text };
    if let Some(scroll) = memchr::memmem::find(&text, &SCROLL) {
        // The screen's own two newlines cannot be told from the rest.
        let length = text[scroll..].iter().take_while(|&&byte| byte == b'\n').count();
        text.splice(
            scroll..scroll + length,
            if step == Step::Opening { &b"\x0c"[..] } else { b"\x0c\n\n" }.iter().copied(),
        );
    }
    let clear = text.iter().rposition(|&byte| byte == CLEAR);
    text.split_off(clear.map_or(0, |clear| clear + usize::from(step == Step::Opening)))
}

/// Cuts a reply into its parts. The same step always gives the same parts, though some may be empty.
/// `guide` is the reference's parts, which help where a program runs two messages together.
fn split(step: Step, reply: &[u8], guide: &[(Part, Vec<u8>)]) -> Parts {
    let pair = |first, second, text: &[u8]| {
        let known = |part| guide.iter().find(|(known, _)| *known == part).map(|(_, text)| text.as_slice());
        let (one, two) = text.split_at(boundary(text, known(first).zip(known(second)), first == Part::Welcome));
        vec![(first, one.to_vec()), (second, two.to_vec())]
    };
    match step {
        Step::Opening => pair(Part::Welcome, Part::SizePrompt, reply),
        Step::SizeRefused => vec![(Part::SizePrompt, reply.to_vec())],
        Step::Refused { .. } => vec![(Part::Refusal, reply.to_vec())],
        Step::Goodbye(_) => pair(Part::Score, Part::Thanks, reply),
        Step::Start { .. } | Step::Turn { .. } => {
            let (screen, message) = split_screen(reply, 1);
            [screen, vec![(Part::MovePrompt, message.to_vec())]].concat()
        }
        Step::Over { outcome, .. } => {
            let (screen, messages) = split_screen(reply, 2);
            [screen, pair(if outcome == Outcome::Tie { Part::Tie } else { Part::Win }, Part::Again, messages)].concat()
        }
    }
}

/// The parts of a screen, and the text under it, which takes `messages` lines if no board can be found.
fn split_screen(reply: &[u8], messages: usize) -> (Parts, &[u8]) {
    let first_clear = reply.iter().position(|&byte| byte == CLEAR).unwrap_or(0);
    let (lead, rest) = reply.split_at(first_clear);
    let (clear, rest) = rest.split_at(rest.iter().take_while(|&&byte| byte == CLEAR).count());
    let board = grid(rest).unwrap_or_else(|| {
        let under = (0..messages).fold(rest.len(), |end, _| last_line_start(&rest[..end]));
        let end = rest[..under].trim_ascii_end().len();
        0..(end + usize::from(end > 0)).min(under)
    });
    let under = &rest[board.end..];
    let (gap, text) = under
        .split_at(lines(under).take_while(|line| line.ends_with(b"\n") && !is_worded(line)).map(<[u8]>::len).sum());
    let parts = [
        (Part::Lead, lead),
        (Part::Clear, clear),
        (Part::Heading, &rest[..board.start]),
        (Part::Grid, &rest[board]),
        (Part::Gap, gap),
    ];
    (parts.into_iter().map(|(part, text)| (part, text.to_vec())).collect(), text)
}

/// Where the last line that is not blank starts.
fn last_line_start(text: &[u8]) -> usize {
    text.trim_ascii_end().iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1)
}

/// Where the second of two messages starts. The newlines between them belong to the second, unless the first `ends_its_line`.
fn boundary(text: &[u8], known: Option<(&[u8], &[u8])>, ends_its_line: bool) -> usize {
    let line = last_line_start(text);
    let by_line = if ends_its_line {
        line
    } else {
        text[..line].iter().rposition(|&byte| byte != b'\n').map_or(0, |last| last + 1)
    };
    let Some((first, second)) = known else { return by_line };
    let before = |second: &[u8]| text.strip_suffix(second).map(<[u8]>::len);
    let after_first = text
        .strip_prefix(first)
        .filter(|rest| by_line == 0 || ends_its_line || rest.starts_with(b"\n"))
        .map(|_| first.len());
    // One message alone is the first if it holds a number, as a score or a winner does.
    let alone = if !ends_its_line && text.iter().any(u8::is_ascii_digit) { text.len() } else { 0 };
    before(second)
        .or(after_first)
        .or((by_line > 0).then_some(by_line))
        .or(before(second.trim_ascii_start()))
        .unwrap_or(alone)
}

/// A blank line too many or too few under the board is the board's slip if it shows above the prompt and the
/// result alike. Otherwise it is the slip of the one message.
fn assign_gaps(pairs: &mut [(Parts, Parts)]) {
    let shift = |(wanted, seen): &(Parts, Parts)| {
        Some((wanted.get(GAP + 1)?.0, seen[GAP].1.len() as isize - wanted[GAP].1.len() as isize))
    };
    let first_shift = |at_prompt: bool| {
        pairs
            .iter()
            .filter_map(shift)
            .find(|(part, _)| (*part == Part::MovePrompt) == at_prompt)
            .map(|(_, shift)| shift)
    };
    let of_board = match (first_shift(true), first_shift(false)) {
        (Some(prompt), Some(result)) => Some(if result != 0 { prompt } else { 0 }),
        _ => None,
    };
    for pair in pairs {
        let Some((_, shift)) = shift(pair) else { continue };
        let (wanted, seen) = pair;
        match of_board {
            // With no result in the run there is no telling, and another case will tell.
            None => seen[GAP].1.clone_from(&wanted[GAP].1),
            Some(of_board) if shift != of_board => {
                let shared = if of_board == 0 { wanted[GAP].1.len().min(seen[GAP].1.len()) } else { 0 };
                for parts in [wanted, seen] {
                    let own = parts[GAP].1.split_off(shared);
                    parts[GAP + 1].1.splice(0..0, own);
                }
            }
            Some(_) => {}
        }
    }
}
