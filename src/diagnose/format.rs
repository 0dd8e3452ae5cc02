//! Finds which parts of the display differ from the standard, each on its own.

use std::collections::HashSet;

use memchr::memmem;

use super::blocks::lines;
use super::likeness::resembles;
use super::parts::{GAP, Parts, assign_gaps, joined, last_line_start, printed, split};
use super::strictness::{Strictness, shown};
use super::{FormatDefect, Logic, NAMES, Part, Play, Procedure, Replies, ReplyParser, shape};
use crate::compare::common_prefix;
use crate::dialogue::{CLEAR, Engine};
use crate::suite::Step;
use crate::text::{without_crlf, without_escapes};

/// What a program printed, beside what it should have.
pub struct Display<'a> {
    pub engine: &'a Engine,
    pub parser: &'a ReplyParser,
    pub steps: &'a [Step],
    pub expected: &'a Replies<'a>,
    pub actual: &'a Replies<'a>,
    pub procedure: &'a Procedure,
    pub play: &'a Play,
}

impl Display<'_> {
    /// The first defect of each part, in the replies that kept pace with the rules.
    pub fn defects(&self, strictness: Strictness) -> Vec<FormatDefect> {
        let mut defects: Vec<FormatDefect> = Vec::new();
        let mut note = |part, at, [expected, actual]: [&[u8]; 2], replies: &dyn Fn() -> [Vec<u8>; 2]| {
            if expected != actual
                && defects.iter().all(|defect| defect.part != part)
                && !self.is_excused(part, at, actual)
            {
                let replies = replies();
                let offset = self.offset(part, at, expected.starts_with(actual), &replies);
                defects.push(FormatDefect {
                    part,
                    at,
                    expected: expected.into(),
                    actual: actual.into(),
                    replies,
                    offset,
                });
            }
        };
        let (places, mut pairs) = (self.unlike_replies(), Vec::new());
        for &at in &places {
            let step = self.steps[at];
            let [wanted, mut seen] =
                [self.expected, self.actual].map(|replies| shown(replies.all(), at, step, strictness));
            // These two would make every part differ.
            for (part, sign, mend) in [
                (Part::LineEndings, &b"\r\n"[..], without_crlf as fn(&[u8]) -> Vec<u8>),
                (Part::Colours, b"\x1b[", without_escapes),
            ] {
                if memmem::find(&seen, sign).is_some() && memmem::find(&wanted, sign).is_none() {
                    let mended = mend(&seen);
                    note(part, at, [&mended, &seen], &|| [mended.clone(), seen.clone()]);
                    seen = mended;
                }
            }
            let wanted_parts = split(self.engine, step, &wanted, self.parser.standard_board(&wanted, step), false);
            let mut board = self.parser.board(&seen, step);
            if wanted_parts.len() > GAP && !seen.contains(&CLEAR) && board.is_none() {
                // A screen that is left out is one defect, not one for each of its parts.
                let screen = joined(&wanted_parts[..=GAP]);
                note(Part::Grid, at, [&screen, b""], &|| [wanted.clone(), seen.clone()]);
                seen = [&screen, seen.trim_ascii_start()].concat();
                board = self.parser.standard_board(&seen, step);
            }
            let seen_parts = match step {
                _ if wanted == seen => wanted_parts.clone(),
                Step::Opening if self.procedure.size_at() != Some(0) => {
                    self.among_other_questions(&wanted_parts, &seen)
                }
                // What it has yet to print is no difference of format.
                _ if at == self.play.followed => {
                    let parts = split(self.engine, step, &seen, board, true);
                    [&parts[..printed(&parts)], &wanted_parts[printed(&parts)..]].concat()
                }
                _ => split(self.engine, step, &seen, board, false),
            };
            pairs.push([wanted_parts, seen_parts]);
        }
        let size = self.steps.iter().find_map(|step| step.board()).map(|board| board.size());
        // Blank lines are counted as a screen shows them, whoever they belong to.
        let gaps: Vec<_> = pairs
            .iter()
            .map(|pair| pair.each_ref().map(|own| own.get(GAP).cloned().unwrap_or((Part::Gap, Vec::new())).1))
            .collect();
        assign_gaps(&mut pairs, size.map_or(0, |size| self.engine.footer_length(size)));

        let mut prompts = [&[][..]; 2];
        for ((&at, [wanted, seen]), gaps) in places.iter().zip(&pairs).zip(&gaps) {
            for (index, ((part, expected), (_, actual))) in wanted.iter().zip(seen).enumerate() {
                if *part == Part::MovePrompt {
                    prompts = [expected, actual].map(|text| text.trim_ascii_start());
                }
                if expected != actual && !self.is_explained(*part, at, [expected, actual], prompts) {
                    let reply = |own: &[u8]| [&joined(&seen[..index]), own, &joined(&seen[index + 1..])].concat();
                    let texts = if *part == Part::Gap { gaps.each_ref() } else { [expected, actual] };
                    note(*part, at, texts.map(Vec::as_slice), &|| [reply(expected), reply(actual)]);
                }
            }
        }
        defects
    }

    /// A refusal that ends in the move prompt has that one's defect, a wrong score, turn or winner is no wrong wording, and
    /// "Press any key" belongs to the pause.
    fn is_explained(&self, part: Part, at: usize, texts: [&[u8]; 2], prompts: [&[u8]; 2]) -> bool {
        let words = |texts: [&[u8]; 2]| {
            texts.map(|text| text.iter().filter(|byte| !byte.is_ascii_digit()).copied().collect::<Vec<_>>())
        };
        let only_numbers_differ = || matches!(words(texts), [own, theirs] if own == theirs);
        let loses_turns =
            || self.play.defects.iter().any(|found| matches!(found.logic, Logic::WrongTurn | Logic::PassesTurn));
        let adds_words =
            || shape(texts[0]) != shape(texts[1]) && memmem::find(texts[1], texts[0].trim_ascii()).is_some();
        match part {
            _ if part.is_message() && self.actual.paused_steps().any(|own| own == at) && adds_words() => true,
            Part::MovePrompt | Part::Refusal if loses_turns() && only_numbers_differ() => true,
            Part::Refusal => {
                let ([own, theirs], [own_prompt, their_prompt]) = (words(texts), words(prompts));
                let lead = own.strip_suffix(&own_prompt[..]);
                own_prompt != their_prompt && lead.is_some() && lead == theirs.strip_suffix(&their_prompt[..])
            }
            Part::Win if self.play.defects.iter().any(|found| found.logic == Logic::WrongWinner) => {
                texts[0].len() == texts[1].len()
                    && texts[0].iter().zip(texts[1]).filter(|(own, other)| own != other).count() == 1
            }
            Part::Score if !self.play.defects.is_empty() => {
                only_numbers_differ() || !texts[1].iter().any(u8::is_ascii_digit)
            }
            _ => false,
        }
    }

    /// The steps worth comparing. Replies of one kind and length differ only in the marks, which the logic has read.
    fn unlike_replies(&self) -> Vec<usize> {
        let mut kinds = HashSet::new();
        let pairs_up = |at: usize| {
            // What a program says as it quits over a bad answer is no prompt for another.
            self.steps.get(at).filter(|step| !matches!(step, Step::SizeRefused | Step::Refused { .. }))?;
            let (expected, actual) = (self.expected.all().get(at)?, self.actual.all().get(at)?);
            Some(
                self.parser.standard_board(expected, self.steps[at]).is_some()
                    == self.parser.board(actual, self.steps[at]).is_some(),
            )
        };
        let compared =
            self.play.followed + usize::from(self.play.is_cut_short && pairs_up(self.play.followed) == Some(true));
        let pairs = self.expected.all().iter().zip(self.actual.all()).zip(self.steps).take(compared);
        let firsts = pairs.enumerate().filter(|(_, ((expected, actual), step))| {
            let turn = step.board().map(|board| board.turn());
            kinds.insert((std::mem::discriminant(*step), turn, expected == actual, expected.len(), actual.len()))
        });
        firsts.map(|(at, _)| at).collect()
    }

    /// Whether a part differs because the play is wrong, or belongs to a change of procedure: one cause counts once.
    fn is_excused(&self, part: Part, at: usize, actual: &[u8]) -> bool {
        let follows =
            |wanted: &[Logic]| self.play.defects.iter().any(|defect| defect.at <= at && wanted.contains(&defect.logic));
        let Procedure { separator, first, again, closing, .. } = self.procedure;
        NAMES.iter().any(|name| memmem::find(actual, name.as_bytes()).is_some())
            || match part {
                Part::MovePrompt | Part::Refusal => {
                    separator.is_some() || follows(&[Logic::WrongStarter, Logic::PassesTurn])
                }
                Part::Grid => separator.is_none() && *first == 1 || follows(&[Logic::WrongStarter, Logic::NotShown]),
                Part::Win | Part::Tie => follows(&[Logic::WrongStarter, Logic::TieForWin, Logic::FalseWin]),
                Part::Again => again.is_some() || self.actual.omits_question,
                Part::Score | Part::Thanks => closing.is_some(),
                Part::SizePrompt => self.procedure.size_at().is_none(),
                _ => false,
            }
    }

    /// The welcome and the size prompt of a program that asks other things too. They may stand anywhere among those.
    fn among_other_questions(&self, wanted: &Parts, seen: &[u8]) -> Parts {
        let opening = without_escapes(&[self.actual.before(0), self.actual.all()[0]].concat());
        let (welcome, prompt) = (&wanted[0].1[..], &wanted[1].1[..]);
        // A line in other words may as well be a title, a rule or a question, so the welcome is then missing.
        let alike = lines(&opening).find(|line| resembles(line, welcome)).unwrap_or_default();
        let welcome = if memmem::find(&opening, welcome.trim_ascii()).is_some() { welcome } else { alike };
        let prompt = if seen.ends_with(prompt) { prompt } else { &seen[last_line_start(seen)..] };
        vec![(Part::Welcome, welcome.into()), (Part::SizePrompt, prompt.into())]
    }

    /// Finds the byte again in the output, which the comparison may have seen in another form.
    fn offset(&self, part: Part, at: usize, is_cut_short: bool, [mended, seen]: &[Vec<u8>; 2]) -> Option<usize> {
        let raw = self.actual.all()[at];
        // The screen's first byte shows where a missing clear belongs.
        let back = usize::from(is_cut_short && part != Part::Clear || mended.starts_with(seen));
        let place = common_prefix(mended, seen).checked_sub(back)?;
        let start = seen[..place].iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
        let from =
            if raw == seen || !seen.starts_with(&[CLEAR]) { 0 } else { raw.iter().rposition(|&byte| byte == CLEAR)? };
        let above =
            raw[from..].split_inclusive(|&byte| byte == b'\n').take(memchr::memchr_iter(b'\n', &seen[..start]).count());
        let line = from + above.map(<[u8]>::len).sum::<usize>();
        raw[line..].starts_with(seen.get(start..=place)?).then(|| self.actual.before(at).len() + line + place - start)
    }
}
