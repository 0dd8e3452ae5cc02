//! Cuts a reply into the parts of the display.

use std::ops::Range;

use super::blocks::lines;
use super::likeness::resembles;
use super::parser::ReplyParser;
use super::replies::question_mark_end;
use super::{Part, Texts, Unprinted};
use crate::coursework::suite::Step;
use crate::game::Outcome;
use crate::game::dialogue::{Engine, Event, Question};
use crate::transcript::CLEAR;
use crate::transcript::compare::common_prefix;

/// The text that one reply has for one part.
#[derive(Clone, PartialEq, Eq)]
pub struct Piece {
    pub part: Part,
    pub text: Vec<u8>,
}

impl Piece {
    pub fn new(part: Part, text: &[u8]) -> Self {
        Self { part, text: text.to_vec() }
    }
}

/// A reply with a screen has a lead, a clear, a heading, a grid, a gap and then its messages. These index its pieces.
pub const GRID: usize = 3;
pub const GAP: usize = 4;
pub const FIRST_MESSAGE: usize = 5;

/// The same step always gives the same parts, though some may be empty. In a reply that `is_cut_short`, one message
/// where there should be two is taken for the first.
pub fn split(engine: &Engine, step: Step, reply: &[u8], board: Option<Range<usize>>, is_cut_short: bool) -> Vec<Piece> {
    // The engine's messages help where a program runs two of them together.
    let second_starts = |text: &[u8], first: Event, second: Event| {
        let (first, second) = (engine.text(first), engine.text(second));
        // The blank lines above a result have already gone to the gap.
        let first = if matches!(step, Step::Over { .. }) { first.trim_ascii_start() } else { &first };
        let start = boundary(text, first, &second, step == Step::Opening);
        if start == 0 && is_cut_short && !text.ends_with(&second) { text.len() } else { start }
    };
    match step {
        Step::Opening => {
            let (welcome, prompt) = reply.split_at(second_starts(reply, Event::Welcome, Event::SizePrompt));
            vec![Piece::new(Part::Welcome, welcome), Piece::new(Part::SizePrompt, prompt)]
        }
        Step::SizeRefused => vec![Piece::new(Part::SizePrompt, reply)],
        Step::Refused { .. } => vec![Piece::new(Part::Refusal, reply)],
        Step::Goodbye(wins) => {
            let (score, thanks) = reply.split_at(second_starts(reply, Event::Score(wins), Event::Goodbye));
            vec![Piece::new(Part::Score, score), Piece::new(Part::Thanks, thanks)]
        }
        Step::Start { .. } | Step::Turn { .. } => {
            let (mut pieces, prompt) = split_screen(reply, board, 1);
            pieces.push(Piece::new(Part::MovePrompt, prompt));
            pieces
        }
        Step::Over { outcome, .. } => {
            let (mut pieces, messages) = split_screen(reply, board, 2);
            let question_start = second_starts(messages, Event::Over(outcome), Event::Ask(Question::Again));
            let (result, mut question) = messages.split_at(question_start);
            // What a program says as it ends, such as "Bye!", is not its question in other words.
            if is_cut_short && !is_blank(question) && !asks_again(engine, question) {
                question = b"";
            }
            pieces.push(Piece::new(if outcome == Outcome::Tie { Part::Tie } else { Part::Win }, result));
            pieces.push(Piece::new(Part::Again, question));
            pieces
        }
    }
}

fn asks_again(engine: &Engine, text: &[u8]) -> bool {
    question_mark_end(text).is_some() || resembles(text, &engine.text(Event::Ask(Question::Again)))
}

fn is_blank(text: &[u8]) -> bool {
    text.trim_ascii().is_empty()
}

/// How many of its pieces a reply has printed, up to the last that is not blank.
pub fn printed(pieces: &[Piece]) -> usize {
    pieces.iter().rposition(|piece| !is_blank(&piece.text)).map_or(0, |last| last + 1)
}

/// For a reply that is cut short, this gives the first part that is missing, and all that should follow what was
/// printed. Where only the reading of the answer is missing, that is the last part and no text.
pub fn unprinted(engine: &Engine, parser: &ReplyParser, step: Step, reply: &Texts) -> Unprinted {
    let Texts { expected, actual } = reply;
    let (wanted_board, seen_board) = (parser.standard_board(expected, step), parser.board(actual, step));
    let pairs_up = wanted_board.is_some() == seen_board.is_some();
    let wanted = split(engine, step, expected, wanted_board, false);
    let seen = split(engine, step, actual, seen_board, true);
    let done = if pairs_up {
        printed(&seen)
    } else {
        // With a board too few or too many the pieces do not pair up, and only the coursework's very words count.
        (1..=wanted.len()).take_while(|&end| actual.starts_with(&joined(&wanted[..end]))).count()
    };
    let missing = wanted[done..].iter().find(|piece| !is_blank(&piece.text));
    let first_part = missing.or(wanted.last()).expect("a reply has a part").part;
    let rest = joined(&wanted[done..]);
    let blanks_printed = if pairs_up { common_prefix(&rest, &joined(&seen[done..])) } else { 0 };
    Unprinted { first_part, text: rest[blanks_printed..].to_vec() }
}

pub fn joined(pieces: &[Piece]) -> Vec<u8> {
    pieces.iter().map(|piece| piece.text.as_slice()).collect::<Vec<_>>().concat()
}

/// The pieces of a screen, and the text under it. That text takes `message_lines` lines if no board was found.
fn split_screen(reply: &[u8], board: Option<Range<usize>>, message_lines: usize) -> (Vec<Piece>, &[u8]) {
    let above_board = &reply[..board.as_ref().map_or(reply.len(), |board| board.start)];
    let clear_start = above_board.iter().position(|&byte| byte == CLEAR).unwrap_or(0);
    let clear_end = clear_start + above_board[clear_start..].iter().take_while(|&&byte| byte == CLEAR).count();
    let board = board.unwrap_or_else(|| clear_end..end_above_messages(reply, message_lines).max(clear_end));
    let under_board = &reply[board.end..];
    let blank_lines = lines(under_board).take_while(|line| line.ends_with(b"\n") && line.trim_ascii().is_empty());
    let (gap, messages) = under_board.split_at(blank_lines.map(<[u8]>::len).sum());
    let pieces = vec![
        Piece::new(Part::Lead, &reply[..clear_start]),
        Piece::new(Part::Clear, &reply[clear_start..clear_end]),
        Piece::new(Part::Heading, &reply[clear_end..board.start]),
        Piece::new(Part::Grid, &reply[board]),
        Piece::new(Part::Gap, gap),
    ];
    (pieces, messages)
}

/// Where the text ends, newline included, that stands above the last `message_lines` lines that are not blank.
fn end_above_messages(reply: &[u8], message_lines: usize) -> usize {
    let mut messages_start = reply.len();
    for _ in 0..message_lines {
        messages_start = last_line_start(&reply[..messages_start]);
    }
    match reply[..messages_start].trim_ascii_end().len() {
        0 => 0,
        text_end => (text_end + 1).min(messages_start),
    }
}

/// Where the last line that is not blank starts.
pub fn last_line_start(text: &[u8]) -> usize {
    text.trim_ascii_end().iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1)
}

/// Where the second of two messages starts in `text`, given the engine's `first` and `second`. The newlines between
/// the two belong to the second, unless the first ends its line.
fn boundary(text: &[u8], first: &[u8], second: &[u8], first_ends_its_line: bool) -> usize {
    if let Some(before) = text.strip_suffix(second) {
        return before.len();
    }
    let last_line = last_line_start(text);
    let by_line = if first_ends_its_line || first.ends_with(b"\n") {
        last_line
    } else {
        text[..last_line].iter().rposition(|&byte| byte != b'\n').map_or(0, |last| last + 1)
    };
    if let Some(rest) = text.strip_prefix(first)
        && (by_line == 0 || first_ends_its_line || rest.starts_with(b"\n"))
    {
        return first.len();
    }
    if by_line > 0 {
        return by_line;
    }
    if let Some(before) = text.strip_suffix(second.trim_ascii_start()) {
        return before.len();
    }
    // One message alone is the first if it holds a number, as a score or a winner does.
    if !first_ends_its_line && text.iter().any(u8::is_ascii_digit) { text.len() } else { 0 }
}
