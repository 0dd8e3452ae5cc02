//! Finds which parts of the display differ from the standard, each on its own.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

use memchr::memmem;

use super::blocks::{grid, lines};
use super::gaps::{ReplyPair, assign_gaps};
use super::likeness::resembles;
use super::parts::{GAP, Piece, joined, last_line_start, printed, split};
use super::strictness::{Strictness, shown};
use super::{FormatDefect, Logic, NAMES, Part, Play, Procedure, Replies, ReplyParser, Texts, shape};
use crate::base::text::{without_crlf, without_escapes};
use crate::coursework::suite::Step;
use crate::game::Player;
use crate::game::dialogue::Engine;
use crate::transcript::CLEAR;
use crate::transcript::compare::common_prefix;

/// What a program printed, beside what it should have.
pub struct Printout<'a> {
    pub engine: &'a Engine,
    pub parser: &'a ReplyParser,
    pub steps: &'a [Step],
    pub expected: &'a Replies<'a>,
    pub actual: &'a Replies<'a>,
    pub procedure: &'a Procedure,
    pub play: &'a Play,
}

/// One part of the reply to step `at`, as it should be and as it is.
#[derive(Clone, Copy)]
struct PartTexts<'a> {
    part: Part,
    at: usize,
    expected: &'a [u8],
    actual: &'a [u8],
}

/// The latest move prompt, as it should be and as it is.
#[derive(Clone, Copy, Default)]
struct MovePrompts<'a> {
    expected: &'a [u8],
    actual: &'a [u8],
}

/// The blank lines under a board as a screen shows them, whoever they belong to.
#[derive(Default)]
struct WholeGaps {
    expected: Vec<u8>,
    actual: Vec<u8>,
}

impl WholeGaps {
    fn of(pair: &ReplyPair) -> Self {
        if !pair.has_screen() {
            return Self::default();
        }
        Self { expected: pair.wanted[GAP].text.clone(), actual: pair.seen[GAP].text.clone() }
    }
}

/// A defect that would make every part differ, so it is noted once and mended before the parts are compared.
struct Pervasive {
    part: Part,
    sign: &'static [u8],
    mend: fn(&[u8]) -> Vec<u8>,
}

const PERVASIVE: [Pervasive; 2] = [
    Pervasive { part: Part::LineEndings, sign: b"\r\n", mend: without_crlf },
    Pervasive { part: Part::Colours, sign: b"\x1b[", mend: without_escapes },
];

/// Replies that agree in all of this differ only in their marks, which the logic has read. So one stands for all.
#[derive(PartialEq, Eq, Hash)]
struct ReplyKind {
    step: Discriminant<Step>,
    turn: Option<Player>,
    is_as_expected: bool,
    expected_length: usize,
    actual_length: usize,
}

impl Printout<'_> {
    /// The first defect of each part, in the replies that kept pace with the rules.
    pub fn defects(&self, strictness: Strictness) -> Vec<FormatDefect> {
        let mut defects = Vec::new();
        let mut pairs = Vec::new();
        for at in self.steps_to_compare() {
            pairs.push(self.cut_replies(at, strictness, &mut defects));
        }

        let whole_gaps: Vec<_> = pairs.iter().map(WholeGaps::of).collect();
        let board = self.steps.iter().find_map(|step| step.board());
        assign_gaps(&mut pairs, board.map_or(0, |board| self.engine.footer_length(board.size())));

        self.compare_pieces(&pairs, &whole_gaps, &mut defects);
        defects
    }

    /// The first step of each [`ReplyKind`].
    fn steps_to_compare(&self) -> Vec<usize> {
        let mut end = self.play.followed;
        if self.play.is_cut_short && self.can_compare_cut_reply(end) {
            end += 1;
        }
        let replies = self.expected.all().iter().zip(self.actual.all());
        let mut kinds = HashSet::new();
        let mut firsts = Vec::new();
        for (at, (step, (expected, actual))) in self.steps.iter().zip(replies).enumerate().take(end) {
            let kind = ReplyKind {
                step: discriminant(step),
                turn: step.board().map(|board| board.turn()),
                is_as_expected: expected == actual,
                expected_length: expected.len(),
                actual_length: actual.len(),
            };
            if kinds.insert(kind) {
                firsts.push(at);
            }
        }
        firsts
    }

    /// Whether the reply after which the program ended too early can be cut into the same parts as the engine's.
    fn can_compare_cut_reply(&self, at: usize) -> bool {
        let (Some(&step), Some(expected), Some(actual)) =
            (self.steps.get(at), self.expected.all().get(at), self.actual.all().get(at))
        else {
            return false;
        };
        // What a program says as it quits over a bad answer is no prompt for another.
        if matches!(step, Step::SizeRefused | Step::Refused { .. }) {
            return false;
        }
        self.parser.standard_board(expected, step).is_some() == self.parser.board(actual, step).is_some()
    }

    /// Cuts both replies to a step into parts. A defect of the whole reply is noted and mended on the way.
    fn cut_replies(&self, at: usize, strictness: Strictness, defects: &mut Vec<FormatDefect>) -> ReplyPair {
        let step = self.steps[at];
        let expected = shown(self.expected.all(), at, step, strictness);
        let mut actual = shown(self.actual.all(), at, step, strictness);
        for Pervasive { part, sign, mend } in PERVASIVE {
            if memmem::find(&actual, sign).is_some() && memmem::find(&expected, sign).is_none() {
                let mended = mend(&actual);
                let texts = PartTexts { part, at, expected: &mended, actual: &actual };
                if self.is_new_defect(texts, defects) {
                    defects.push(self.defect(texts, mended.clone(), actual.clone()));
                }
                actual = mended;
            }
        }

        let wanted = split(self.engine, step, &expected, self.parser.standard_board(&expected, step), false);
        let mut board = self.parser.board(&actual, step);
        let should_have_screen = wanted.len() > GAP;
        if should_have_screen && !actual.contains(&CLEAR) && board.is_none() {
            // A screen that is left out is one defect, not one for each of its parts.
            let screen = joined(&wanted[..=GAP]);
            let texts = PartTexts { part: Part::Grid, at, expected: &screen, actual: b"" };
            if self.is_new_defect(texts, defects) {
                defects.push(self.defect(texts, expected.clone(), actual.clone()));
            }
            actual = [&screen, actual.trim_ascii_start()].concat();
            board = self.parser.standard_board(&actual, step);
        }

        let seen = if expected == actual {
            wanted.clone()
        } else if step == Step::Opening && self.procedure.size_at() != Some(0) {
            self.among_other_questions(&wanted, &actual)
        } else if at == self.play.followed {
            // The program ended in this reply. What it has yet to print is no difference of format.
            let pieces = split(self.engine, step, &actual, board, true);
            let done = printed(&pieces);
            [&pieces[..done], &wanted[done..]].concat()
        } else {
            split(self.engine, step, &actual, board, false)
        };
        ReplyPair { at, wanted, seen }
    }

    /// The welcome and the size prompt of a program that asks other things too. They may stand anywhere among those.
    fn among_other_questions(&self, wanted: &[Piece], reply: &[u8]) -> Vec<Piece> {
        let opening = without_escapes(&[self.actual.before(0), self.actual.all()[0]].concat());
        let (wanted_welcome, wanted_prompt) = (wanted[0].text.as_slice(), wanted[1].text.as_slice());
        let welcome = if memmem::find(&opening, wanted_welcome.trim_ascii()).is_some() {
            wanted_welcome
        } else {
            // A line in other words may as well be a title, a rule or a question, so the welcome is then missing.
            lines(&opening).find(|line| resembles(line, wanted_welcome)).unwrap_or_default()
        };
        let prompt = if reply.ends_with(wanted_prompt) { wanted_prompt } else { &reply[last_line_start(reply)..] };
        vec![Piece::new(Part::Welcome, welcome), Piece::new(Part::SizePrompt, prompt)]
    }

    fn compare_pieces(&self, pairs: &[ReplyPair], whole_gaps: &[WholeGaps], defects: &mut Vec<FormatDefect>) {
        let mut prompts = MovePrompts::default();
        for (pair, gaps) in pairs.iter().zip(whole_gaps) {
            for (index, (wanted, seen)) in pair.wanted.iter().zip(&pair.seen).enumerate() {
                let mut texts =
                    PartTexts { part: wanted.part, at: pair.at, expected: &wanted.text, actual: &seen.text };
                if texts.part == Part::MovePrompt {
                    prompts =
                        MovePrompts { expected: wanted.text.trim_ascii_start(), actual: seen.text.trim_ascii_start() };
                }
                if texts.expected == texts.actual || self.is_explained(texts, prompts) {
                    continue;
                }
                if texts.part == Part::Gap {
                    texts.expected = &gaps.expected;
                    texts.actual = &gaps.actual;
                }
                if self.is_new_defect(texts, defects) {
                    let (before, after) = (joined(&pair.seen[..index]), joined(&pair.seen[index + 1..]));
                    let reply_with = |piece: &Piece| [before.as_slice(), &piece.text, &after].concat();
                    defects.push(self.defect(texts, reply_with(wanted), reply_with(seen)));
                }
            }
        }
    }

    fn is_new_defect(&self, texts: PartTexts, defects: &[FormatDefect]) -> bool {
        texts.expected != texts.actual
            && defects.iter().all(|defect| defect.part != texts.part)
            && !self.is_excused(texts)
    }

    /// Whether this very difference is what another defect would cause.
    fn is_explained(&self, texts: PartTexts, prompts: MovePrompts) -> bool {
        let PartTexts { part, at, expected, actual } = texts;
        // Added words, such as "Press any key", belong to the pause.
        if part.is_message() && self.actual.paused_steps().any(|paused| paused == at) && adds_words(expected, actual) {
            return true;
        }
        let breaks = |logic: Logic| self.play.defects.iter().any(|defect| defect.logic == logic);
        let only_numbers_differ = || without_digits(expected) == without_digits(actual);
        let asks_wrong_player = || (breaks(Logic::WrongTurn) || breaks(Logic::PassesTurn)) && only_numbers_differ();
        // A wrong turn, winner or score is no wrong wording.
        match part {
            Part::MovePrompt => asks_wrong_player(),
            Part::Refusal => asks_wrong_player() || differs_only_by_prompt(texts, prompts),
            Part::Win => breaks(Logic::WrongWinner) && differ_in_one_byte(expected, actual),
            Part::Score if !self.play.defects.is_empty() => {
                only_numbers_differ() || !actual.iter().any(u8::is_ascii_digit)
            }
            _ => false,
        }
    }

    /// Whether a part may differ in any way, because the play is wrong or the procedure is changed. One cause counts
    /// once.
    fn is_excused(&self, texts: PartTexts) -> bool {
        if NAMES.iter().any(|name| memmem::find(texts.actual, name.as_bytes()).is_some()) {
            return true;
        }
        let follows = |causes: &[Logic]| {
            self.play.defects.iter().any(|defect| defect.at <= texts.at && causes.contains(&defect.logic))
        };
        let takes_rows = self.procedure.separator.is_some();
        let numbers_boxes_from_one = !takes_rows && self.procedure.first == 1;
        match texts.part {
            // A program that does not test its moves yet draws its next screen, which is no message in other words.
            Part::Refusal
                if grid(texts.actual).is_some() && (self.ends_at_a_move() || follows(&[Logic::AcceptsMove])) =>
            {
                true
            }
            Part::MovePrompt | Part::Refusal => takes_rows || follows(&[Logic::WrongStarter, Logic::PassesTurn]),
            // One mark for both players shows as a wrong move only in the second move, but the first may have it too.
            Part::Grid if self.parser.has_one_mark() && matches!(self.steps[texts.at], Step::Turn { .. }) => true,
            Part::Grid => numbers_boxes_from_one || follows(&[Logic::WrongStarter, Logic::NotShown]),
            Part::Win | Part::Tie => follows(&[Logic::WrongStarter, Logic::TieForWin, Logic::FalseWin]),
            Part::Again => self.procedure.again.is_some() || self.actual.never_asks_again,
            Part::Score | Part::Thanks => self.procedure.closing.is_some(),
            Part::SizePrompt => self.procedure.size_at().is_none(),
            _ => false,
        }
    }

    fn ends_at_a_move(&self) -> bool {
        self.play.defects.iter().any(|defect| {
            defect.logic == Logic::EndsEarly
                && matches!(self.steps[defect.at], Step::Turn { .. } | Step::Refused { .. })
        })
    }

    /// `mended` is the whole reply as it would be without this defect, and `reply` is as it was compared.
    fn defect(&self, texts: PartTexts, mended: Vec<u8>, reply: Vec<u8>) -> FormatDefect {
        let PartTexts { part, at, expected, actual } = texts;
        let offset = blamed_byte(texts, &mended, &reply).and_then(|place| self.offset_in_output(at, &reply, place));
        let whole_reply = Texts { expected: mended, actual: reply };
        FormatDefect { part, at, expected: expected.into(), actual: actual.into(), whole_reply, offset }
    }

    /// Finds the byte `compared[place]` again in the program's output. The comparison may have dropped carriage
    /// returns, spaces and all that a clear wipes out, so the byte is sought by its line and column.
    fn offset_in_output(&self, at: usize, compared: &[u8], place: usize) -> Option<usize> {
        let raw = self.actual.all()[at];
        let line_start = compared[..place].iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
        let lines_above = memchr::memchr_iter(b'\n', &compared[..line_start]).count();
        let starts_at_last_clear = raw != compared && compared.starts_with(&[CLEAR]);
        let raw_start = if starts_at_last_clear { raw.iter().rposition(|&byte| byte == CLEAR)? } else { 0 };
        let raw_lines_above = raw[raw_start..].split_inclusive(|&byte| byte == b'\n').take(lines_above);
        let raw_line_start = raw_start + raw_lines_above.map(<[u8]>::len).sum::<usize>();
        if !raw[raw_line_start..].starts_with(compared.get(line_start..=place)?) {
            return None;
        }
        Some(self.actual.before(at).len() + raw_line_start + place - line_start)
    }
}

/// The index in `reply` of its first wrong byte, or of its last right one where text is missing.
fn blamed_byte(texts: PartTexts, mended: &[u8], reply: &[u8]) -> Option<usize> {
    let first_wrong = common_prefix(mended, reply);
    // A missing clear is the exception: the screen's first byte shows where it belongs.
    let part_stops_short = texts.expected.starts_with(texts.actual) && texts.part != Part::Clear;
    let is_cell_short = texts.part == Part::Grid && lacks_padding(mended, first_wrong);
    let is_text_missing = part_stops_short || is_cell_short || mended.starts_with(reply);
    if is_text_missing { first_wrong.checked_sub(1) } else { Some(first_wrong) }
}

/// Whether the byte that a board should have here only fills up what stands before it. Where "  0 |" should be
/// "  0  |", the bar is the first wrong byte, but the statement that prints the number is at fault.
fn lacks_padding(board: &[u8], first_wrong: usize) -> bool {
    match board.get(..=first_wrong) {
        Some(&[.., before, wanted]) => before != b'\n' && (wanted == b' ' || wanted == before),
        _ => false,
    }
}

fn without_digits(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect()
}

fn adds_words(expected: &[u8], actual: &[u8]) -> bool {
    shape(expected) != shape(actual) && memmem::find(actual, expected.trim_ascii()).is_some()
}

fn differ_in_one_byte(expected: &[u8], actual: &[u8]) -> bool {
    expected.len() == actual.len() && expected.iter().zip(actual).filter(|(wanted, seen)| wanted != seen).count() == 1
}

/// Whether a refusal is right but for the wrong move prompt that it ends in, which has a defect of its own.
fn differs_only_by_prompt(refusal: PartTexts, prompts: MovePrompts) -> bool {
    let (expected, expected_prompt) = (without_digits(refusal.expected), without_digits(prompts.expected));
    let (actual, actual_prompt) = (without_digits(refusal.actual), without_digits(prompts.actual));
    let Some(complaint) = expected.strip_suffix(expected_prompt.as_slice()) else { return false };
    expected_prompt != actual_prompt && actual.strip_suffix(actual_prompt.as_slice()) == Some(complaint)
}
