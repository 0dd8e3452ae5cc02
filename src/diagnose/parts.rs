//! Cuts a reply into the parts of the display.

use std::ops::Range;

use super::Part;
use super::blocks::lines;
use super::parser::ReplyParser;
use crate::compare::common_prefix;
use crate::dialogue::{CLEAR, Engine, Event, Question};
use crate::game::Outcome;
use crate::suite::Step;

pub type Parts = Vec<(Part, Vec<u8>)>;

/// The index of [`Part::Gap`], the last of a screen's parts.
pub const GAP: usize = 4;

/// The same step always gives the same parts, though some may be empty. The engine's messages help where a program
/// runs two of them together. In a reply that `is_cut_short`, one message alone is the first.
pub fn split(engine: &Engine, step: Step, reply: &[u8], board: Option<Range<usize>>, is_cut_short: bool) -> Parts {
    let pair = |parts: [Part; 2], events: [Event; 2], text: &[u8]| {
        let known = events.map(|event| engine.text(event));
        let first = if matches!(step, Step::Over { .. }) { known[0].trim_ascii_start() } else { &known[0] };
        let at = boundary(text, first, &known[1], step == Step::Opening);
        let (one, two) =
            text.split_at(if at == 0 && is_cut_short && !text.ends_with(&known[1]) { text.len() } else { at });
        parts.into_iter().zip([one.to_vec(), two.to_vec()]).collect::<Parts>()
    };
    match step {
        Step::Opening => pair([Part::Welcome, Part::SizePrompt], [Event::Welcome, Event::SizePrompt], reply),
        Step::SizeRefused => vec![(Part::SizePrompt, reply.to_vec())],
        Step::Refused { .. } => vec![(Part::Refusal, reply.to_vec())],
        Step::Goodbye(wins) => pair([Part::Score, Part::Thanks], [Event::Score(wins), Event::Goodbye], reply),
        Step::Start { .. } | Step::Turn { .. } => {
            let (screen, message) = split_screen(reply, board, 1);
            [screen, vec![(Part::MovePrompt, message.to_vec())]].concat()
        }
        Step::Over { outcome, .. } => {
            let (screen, messages) = split_screen(reply, board, 2);
            let parts = [if outcome == Outcome::Tie { Part::Tie } else { Part::Win }, Part::Again];
            [screen, pair(parts, [Event::Over(outcome), Event::Ask(Question::Again)], messages)].concat()
        }
    }
}

/// How many of a reply's parts it has printed, up to the last that is not blank.
pub fn printed(parts: &Parts) -> usize {
    parts.iter().rposition(|(_, text)| !text.trim_ascii().is_empty()).map_or(0, |last| last + 1)
}

/// For a reply that is cut short: the first part that is missing, and all that should follow what was printed.
/// Where only the reading of the answer is missing, that is the last part and no text.
pub fn unprinted(engine: &Engine, parser: &ReplyParser, step: Step, [expected, actual]: [&[u8]; 2]) -> (Part, Vec<u8>) {
    let (wanted_board, seen_board) = (parser.standard_board(expected, step), parser.board(actual, step));
    let pairs_up = wanted_board.is_some() == seen_board.is_some();
    let (wanted, seen) =
        (split(engine, step, expected, wanted_board, false), split(engine, step, actual, seen_board, true));
    // With a board too few or too many the parts do not pair up, and only the coursework's very words count.
    let word_for_word = || (1..=wanted.len()).take_while(|&end| actual.starts_with(&joined(&wanted[..end]))).count();
    let from = if pairs_up { printed(&seen) } else { word_for_word() };
    let rest = joined(&wanted[from..]);
    let missing = wanted[from..].iter().find(|(_, text)| !text.trim_ascii().is_empty());
    let part = missing.or(wanted.last()).expect("a reply has a part").0;
    (part, rest[if pairs_up { common_prefix(&rest, &joined(&seen[from..])) } else { 0 }..].to_vec())
}

pub fn joined(parts: &[(Part, Vec<u8>)]) -> Vec<u8> {
    parts.iter().map(|(_, text)| text.as_slice()).collect::<Vec<_>>().concat()
}

/// The parts of a screen, and the text under it, which takes `messages` lines if no board can be found.
fn split_screen(reply: &[u8], board: Option<Range<usize>>, messages: usize) -> (Parts, &[u8]) {
    let above = &reply[..board.as_ref().map_or(reply.len(), |board| board.start)];
    let lead = above.iter().position(|&byte| byte == CLEAR).unwrap_or(0);
    let top = lead + above[lead..].iter().take_while(|&&byte| byte == CLEAR).count();
    let board = board.unwrap_or_else(|| {
        let under = (0..messages).fold(reply.len(), |end, _| last_line_start(&reply[..end]));
        let end = reply[..under].trim_ascii_end().len();
        top..(end + usize::from(end > 0)).min(under).max(top)
    });
    let under = &reply[board.end..];
    let (gap, text) = under.split_at(
        lines(under).take_while(|line| line.ends_with(b"\n") && line.trim_ascii().is_empty()).map(<[u8]>::len).sum(),
    );
    let parts = [
        (Part::Lead, &reply[..lead]),
        (Part::Clear, &reply[lead..top]),
        (Part::Heading, &reply[top..board.start]),
        (Part::Grid, &reply[board]),
        (Part::Gap, gap),
    ];
    (parts.into_iter().map(|(part, text)| (part, text.to_vec())).collect(), text)
}

/// Where the last line that is not blank starts.
pub fn last_line_start(text: &[u8]) -> usize {
    text.trim_ascii_end().iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1)
}

/// Where the second of two messages starts. The newlines between them belong to the second, unless the first `ends_its_line`.
fn boundary(text: &[u8], first: &[u8], second: &[u8], ends_its_line: bool) -> usize {
    let line = last_line_start(text);
    let by_line = if ends_its_line || first.ends_with(b"\n") {
        line
    } else {
        text[..line].iter().rposition(|&byte| byte != b'\n').map_or(0, |last| last + 1)
    };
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

/// Gives each message under a board the blank lines that are its own, and leaves the gap the footer's.
/// A blank line too many or too few is the board's if it shows above the prompt and the result alike.
pub fn assign_gaps(pairs: &mut [[Parts; 2]], footer: usize) {
    let shift = |[wanted, seen]: &[Parts; 2]| seen[GAP].1.len() as isize - wanted[GAP].1.len() as isize;
    // Where the board and a message differ anyway, the other message need not.
    let differs = |[wanted, seen]: &[Parts; 2]| [GAP - 1, GAP + 1].iter().all(|&part| wanted[part] != seen[part]);
    let first = |at_prompt: bool| {
        let is_wanted = |[wanted, _]: &&[Parts; 2]| {
            wanted.get(GAP + 1).is_some_and(|(part, _)| (*part == Part::MovePrompt) == at_prompt)
        };
        pairs.iter().filter(is_wanted).min_by_key(|pair| !at_prompt && differs(pair))
    };
    let of_board = first(true).zip(first(false)).map(|(prompt, result)| match () {
        () if differs(prompt) && !differs(result) => shift(result),
        () if shift(result) != 0 || differs(result) => shift(prompt),
        () => 0,
    });
    for [wanted, seen] in pairs.iter_mut().filter(|pair| pair[0].len() > GAP) {
        if of_board.is_none() {
            // With no result in the run there is no telling, and another case will tell.
            seen[GAP].1.clone_from(&wanted[GAP].1);
        }
        let of_board = of_board.unwrap_or(0);
        let footer = footer.min(wanted[GAP].1.len()).min(if of_board == 0 { seen[GAP].1.len() } else { usize::MAX });
        for (parts, kept) in [(wanted, footer), (seen, footer.saturating_add_signed(of_board))] {
            let gap = &mut parts[GAP].1;
            let own = gap.split_off(kept.min(gap.len()));
            parts[GAP + 1].1.splice(0..0, own);
        }
    }
}
