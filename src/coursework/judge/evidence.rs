//! Makes a finding of one occurrence, with all that a report quotes from its replay.

use std::collections::BTreeSet;

use super::occurrence::Occurrence;
use super::subject::{Defects, Subject};
use super::trial::{Trial, first_bytes};
use super::{Extent, Finding, own_terms, place};
use crate::base::text::{inert, shorten};
use crate::coursework::diagnose::{Change, Defect, FormatDefect, Logic, Part, Replies, prompt, unprinted};
use crate::coursework::suite::Step;
use crate::transcript::compare::Compare;

/// A finding keeps so much of a reply.
const MOST_BYTES: usize = 16 << 10;

/// A text as it should be, and as it is.
#[derive(Clone, Default)]
struct Texts {
    expected: Vec<u8>,
    actual: Vec<u8>,
}

/// What a finding points at.
#[derive(Default)]
struct Quote {
    texts: Texts,
    /// Where in the output the byte at fault is, if one byte can be blamed.
    offset: Option<usize>,
}

/// `replay` is a run of the occurrence's answers, and `case` names the case that those come from.
pub fn finding_of(subject: &Subject, found: &Occurrence, case: &str, replay: &Trial) -> Finding {
    let replies = replay.replies(&subject.engine);
    let Defects { play, misprints } = subject.diagnose(replay);
    let of_format =
        misprints.iter().map(|misprint| &misprint.defect).find(|defect| found.defect == Defect::Format(defect.part));
    let at = of_format.map_or(found.at, |defect| defect.at);
    let reply = match of_format {
        Some(FormatDefect { replies: [expected, actual], .. }) => {
            Texts { expected: expected.clone(), actual: actual.clone() }
        }
        None => Texts {
            expected: kept_reply(&replay.expected_replies(&subject.engine), at),
            actual: kept_reply(&replies, at),
        },
    };

    let quote = match (of_format, found.defect) {
        (Some(defect), _) => Quote {
            texts: Texts { expected: defect.expected.clone(), actual: defect.actual.clone() },
            offset: defect.offset,
        },
        // A game that goes astray does not come to its last question where the script does.
        (None, Defect::Procedure(Change::AgainAnswers)) if play.understood + 1 < replay.session.steps.len() => {
            Quote::default()
        }
        (None, Defect::Procedure(change)) if let Some(question) = question_of(change, replay, &replies) => {
            quote_question(change, question, &replies)
        }
        (None, _) => Quote { texts: reply.clone(), offset: None },
    };

    // This is the program's reply with nothing but this fault put right, so that a diff shows nothing else.
    let mended = match found.defect {
        Defect::Logic(_) => own_terms::expected_reply(subject, replay, found.step, &reply.expected, &reply.actual),
        Defect::Format(_) => reply.expected.clone(),
        Defect::Procedure(_) | Defect::UnsetVariable => reply.actual.clone(),
    };
    let before = replies.before(at);
    let difference = Compare::Bytes.first_difference(&[before, &mended].concat(), &[before, &reply.actual].concat());
    let is_of_play = matches!(found.defect, Defect::Logic(_));

    let mut finding = Finding {
        defect: found.defect,
        extent: Extent::Example,
        sides: Vec::new(),
        costs_marks: found.costs_marks,
        case: case.into(),
        cases: 1,
        shown: BTreeSet::new(),
        answers: replay.answers.clone(),
        rules: replay.session.rules().map(|rules| [rules.size().side(), rules.win_length()]),
        at,
        typed: replay.typed.lines.clone(),
        typed_before: replay.typed.ends[at],
        answer: own_terms::answer(replay, at),
        again: again_question(replay, &replies, at),
        notation: own_terms::notation(subject, replay),
        expected: quote.texts.expected,
        actual: quote.texts.actual,
        difference,
        unprinted: unwritten_rest(subject, found, &reply),
        game: if is_of_play { own_terms::game(subject, replay, at, &mended) } else { Vec::new() },
        source: None,
        function: None,
        log: last_error_lines(&replay.run.errors),
    };
    place::locate(subject, &mut finding, replay, quote.offset);
    finding
}

fn kept_reply(replies: &Replies, at: usize) -> Vec<u8> {
    first_bytes(replies.all().get(at).copied().unwrap_or_default(), MOST_BYTES).to_vec()
}

/// The reply in which the program asks the question that makes this change to the procedure.
fn question_of<'a>(change: Change, trial: &Trial, replies: &Replies<'a>) -> Option<&'a [u8]> {
    let (_, line) = trial.procedure.changes().into_iter().find(|&(listed, _)| listed == change)?;
    // The last question is the reply to the last step but one.
    let ends = &trial.typed.ends;
    replies.after(line.min(ends[ends.len() - 2]))
}

/// `question` is one of the `replies`.
fn quote_question(change: Change, question: &[u8], replies: &Replies) -> Quote {
    let texts = Texts { expected: Vec::new(), actual: first_bytes(prompt(question), MOST_BYTES).to_vec() };
    // The statement that asks for a move is not where boxes are numbered.
    if change == Change::BoxesFromOne || question.trim_ascii().is_empty() {
        return Quote { texts, offset: None };
    }
    let last_character = replies.offset(question) + question.trim_ascii_end().len() - 1;
    Quote { texts, offset: Some(last_character) }
}

/// What the program asked at the last end of a game up to step `at`.
fn again_question(trial: &Trial, replies: &Replies, at: usize) -> Vec<u8> {
    let last_result = trial.session.steps[..=at].iter().rposition(|step| matches!(step, Step::Over { .. }));
    match last_result.and_then(|over| replies.all().get(over)) {
        Some(reply) => first_bytes(prompt(reply), MOST_BYTES).to_vec(),
        None => Vec::new(),
    }
}

/// For a program that is not written to its end, this is the first part that it lacks and the text from there on.
fn unwritten_rest(subject: &Subject, found: &Occurrence, reply: &Texts) -> Option<(Part, Vec<u8>)> {
    let is_unfinished = match found.defect {
        Defect::Logic(Logic::EndsEarly) => true,
        Defect::Logic(Logic::SkipsAgain) => {
            matches!(found.step, Step::Over { .. }) && subject.parser.board(&reply.actual, found.step).is_some()
        }
        _ => false,
    };
    is_unfinished.then(|| unprinted(&subject.engine, &subject.parser, found.step, [&reply.expected, &reply.actual]))
}

/// The end of what a program printed on standard error, as short and inert lines.
fn last_error_lines(errors: &[u8]) -> Vec<String> {
    let last_first = errors.trim_ascii().rsplit(|&byte| byte == b'\n').filter(|line| !line.is_empty()).take(6);
    let mut lines: Vec<_> = last_first.map(|line| shorten(&inert(first_bytes(line, 800)), 200)).collect();
    lines.reverse();
    lines
}
