//! Makes a finding of one occurrence, with all that a report quotes from its replay.

use super::occurrence::Occurrence;
use super::subject::{Defects, Subject};
use super::trial::{Trial, first_bytes};
use super::{Evidence, Example, Finding, Place, Reach, own_terms, place};
use crate::base::text::{inert, shorten};
use crate::coursework::diagnose::{Defect, Deviation, Logic, Replies, Texts, Unprinted, prompt, unprinted};
use crate::coursework::suite::Step;
use crate::transcript::compare::Compare;

/// A finding keeps so much of a reply.
const MOST_BYTES: usize = 16 << 10;

/// What a finding points at.
#[derive(Default)]
struct Quote {
    texts: Texts,
    /// Where in the output the byte at fault is, if one byte can be blamed.
    offset: Option<usize>,
}

/// `replay` is a run of the occurrence's answers, and `case` names the case that those come from. One
/// occurrence cannot tell how far a defect reaches, so the caller fills that in.
pub fn finding_of(subject: &Subject, found: &Occurrence, case: &str, replay: &Trial) -> Finding {
    let replies = replay.replies(&subject.engine);
    let Defects { play, misprints } = subject.diagnose(replay);
    let of_format =
        misprints.iter().map(|misprint| &misprint.defect).find(|defect| found.defect == Defect::Format(defect.part));
    let at = of_format.map_or(found.at, |defect| defect.at);
    let reply = match of_format {
        Some(defect) => defect.whole_reply.clone(),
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
        (None, Defect::Procedure(Deviation::AgainAnswers)) if play.understood + 1 < replay.session.steps.len() => {
            Quote::default()
        }
        (None, Defect::Procedure(deviation)) if let Some(question) = question_of(deviation, replay, &replies) => {
            quote_question(deviation, question, &replies)
        }
        (None, _) => Quote { texts: reply.clone(), offset: None },
    };

    // A way of asking, or a variable without a value, has no text that would be right.
    let expected = match found.defect {
        Defect::Logic(_) | Defect::Format(_) => &reply.expected,
        Defect::Procedure(_) | Defect::UnsetVariable => &reply.actual,
    };
    let before = replies.before(at);
    let difference = Compare::Bytes.first_difference(&[before, expected].concat(), &[before, &reply.actual].concat());
    let is_of_play = matches!(found.defect, Defect::Logic(_));

    let mut finding = Finding {
        defect: found.defect,
        costs_marks: found.costs_marks,
        reach: Reach::default(),
        example: example(subject, case, replay, &replies, at),
        evidence: Evidence {
            expected: quote.texts.expected,
            actual: quote.texts.actual,
            difference,
            unprinted: unwritten_rest(subject, found, &reply),
            game: if is_of_play { own_terms::game(subject, replay, at) } else { Vec::new() },
        },
        place: Place { log: last_error_lines(&replay.run.errors), ..Place::default() },
    };
    place::locate(subject, &mut finding, replay, quote.offset);
    finding
}

/// `replies` are those of the `replay`, and the defect shows in the one with the index `at`.
fn example(subject: &Subject, case: &str, replay: &Trial, replies: &Replies, at: usize) -> Example {
    Example {
        case: case.into(),
        answers: replay.answers.clone(),
        at,
        rules: replay.session.rules(),
        typed: replay.typed.lines.clone(),
        typed_before: replay.typed.ends[at],
        last_answer: own_terms::answer(replay, at),
        again_question: again_question(replay, replies, at),
        notation: own_terms::notation(subject, replay),
    }
}

fn kept_reply(replies: &Replies, at: usize) -> Vec<u8> {
    first_bytes(replies.all().get(at).copied().unwrap_or_default(), MOST_BYTES).to_vec()
}

/// The reply in which the program asks the question by which it deviates from the procedure.
fn question_of<'a>(deviation: Deviation, trial: &Trial, replies: &Replies<'a>) -> Option<&'a [u8]> {
    let (_, line) = trial.procedure.deviations().into_iter().find(|&(listed, _)| listed == deviation)?;
    // The last question is the reply to the last step but one.
    let ends = &trial.typed.ends;
    replies.after(line.min(ends[ends.len() - 2]))
}

/// `question` is one of the `replies`.
fn quote_question(deviation: Deviation, question: &[u8], replies: &Replies) -> Quote {
    let texts = Texts { expected: Vec::new(), actual: first_bytes(prompt(question), MOST_BYTES).to_vec() };
    // The statement that asks for a move is not where boxes are numbered.
    if deviation == Deviation::BoxesFromOne || question.trim_ascii().is_empty() {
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

/// There is a rest only if the defect is one of a program that is not written to its end.
fn unwritten_rest(subject: &Subject, found: &Occurrence, reply: &Texts) -> Option<Unprinted> {
    let is_unfinished = match found.defect {
        Defect::Logic(Logic::EndsEarly) => true,
        Defect::Logic(Logic::SkipsAgain) => {
            matches!(found.step, Step::Over { .. })
                && subject.parser.board(&reply.actual, found.step).is_some()
                && !subject.parser.asks_for_move(&reply.actual, found.step)
        }
        _ => false,
    };
    is_unfinished.then(|| unprinted(&subject.engine, &subject.parser, found.step, reply))
}

/// The end of what a program printed on standard error, as short and inert lines.
fn last_error_lines(errors: &[u8]) -> Vec<String> {
    let last_first = errors.trim_ascii().rsplit(|&byte| byte == b'\n').filter(|line| !line.is_empty()).take(6);
    let mut lines: Vec<_> = last_first.map(|line| shorten(&inert(first_bytes(line, 800)), 200)).collect();
    lines.reverse();
    lines
}
