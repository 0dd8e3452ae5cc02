//! A game as a program played it: its own numbers and marks, what was typed, and what it printed.

use super::subject::Subject;
use super::trial::{Trial, first_bytes};
use crate::base::text::{Legacy, decode, inert, inert_lines, without_crlf, without_escapes};
use crate::coursework::diagnose::{Notation, Procedure};
use crate::coursework::suite::Step;
use crate::marking::description::Exchange;

const MOST_EXCHANGES: usize = 50;

/// An exchange keeps so much of a reply.
const MOST_BYTES: usize = 4 << 10;

pub fn notation(subject: &Subject, trial: &Trial) -> Notation {
    let Procedure { first, separator, is_column_first, .. } = trial.procedure;
    Notation { first, has_rows: separator.is_some(), is_column_first, marks: Some(subject.parser.marks) }
}

/// The last steps of a game up to step `at`, each with the standard's reply beside the program's.
pub fn game(subject: &Subject, trial: &Trial, at: usize) -> Vec<Exchange> {
    let (expected, actual) = (trial.expected_replies(&subject.engine), trial.replies(&subject.engine));
    let exchange = |step: usize| Exchange {
        typed: trial.typed_for(step).map(inert).collect(),
        expected: as_text(expected.all().get(step).copied().unwrap_or_default()),
        actual: as_text(actual.all().get(step).copied().unwrap_or_default()),
    };
    (at.saturating_sub(MOST_EXCHANGES)..=at).map(exchange).collect()
}

fn as_text(reply: &[u8]) -> String {
    inert_lines(&*decode(&without_escapes(&without_crlf(first_bytes(reply, MOST_BYTES))), Legacy::Gbk))
}

/// What was typed for step `at`: a move as the program takes it, such as "(2,3)", or the answer to the first question.
pub fn answer(trial: &Trial, at: usize) -> String {
    if at == 0 {
        return String::new();
    }
    let typed: Vec<_> = trial.typed_for(at).collect();
    let is_move = matches!(trial.session.steps[at], Step::Turn { .. } | Step::Refused { .. } | Step::Over { .. });
    if is_move && trial.procedure.separator.is_some() {
        format!("({})", typed.join(",").replace(' ', ","))
    } else {
        typed.first().copied().unwrap_or_default().into()
    }
}
