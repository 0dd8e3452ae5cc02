//! What a program should have printed, with its own board, numbering and marks, so that only the fault stands out.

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

/// The `expected` reply to a step, under the program's own screen if that shows the right position. If it does not, the
/// coursework's board gets the program's numbers and marks.
pub fn expected_reply(subject: &Subject, trial: &Trial, step: Step, expected: &[u8], actual: &[u8]) -> Vec<u8> {
    let parser = &subject.parser;
    let Some(board) = parser.standard_board(expected, step) else { return expected.into() };
    let under_board = &expected[board.end..];
    if let Some(drawn) = parser.board(actual, step)
        && parser.shows(actual, step)
    {
        return [&actual[..drawn.end], under_board].concat();
    }
    let above_board = &expected[..board.start];
    let relabelled = relabelled(subject, &String::from_utf8_lossy(&expected[board]), notation(subject, trial));
    [above_board, relabelled.as_bytes(), under_board].concat()
}

/// The coursework's board with the program's numbers and marks. If it counts from 1 and draws # for O, then
/// `  O  |  9  |` becomes `  #  |  10 |`. If it takes rows and columns, the free boxes are left blank.
fn relabelled(subject: &Subject, board: &str, notation: Notation) -> String {
    let standard_marks = &subject.engine.coursework().game.marks;
    let characters: Vec<_> = board.chars().collect();
    let mut text = String::new();
    let mut owes_a_space = false;
    // A piece is a whole number, or any other one character.
    for piece in characters.chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit()) {
        let replacement = if let Ok(number) = String::from_iter(piece).parse::<u8>() {
            if notation.has_rows { " ".repeat(piece.len()) } else { (number + notation.first).to_string() }
        } else if let Some(player) = standard_marks.iter().position(|&mark| mark == piece[0]) {
            subject.parser.marks[player].to_string()
        } else if owes_a_space && piece[0] == ' ' {
            String::new()
        } else {
            piece[0].to_string()
        };
        // A number that has grown takes the space after it, so that the bars stay in line.
        owes_a_space = replacement.chars().count() > piece.len();
        text += &replacement;
    }
    text
}

/// The last steps of a game up to step `at`, whose reply should have been `expected`. Those before it were right.
pub fn game(subject: &Subject, trial: &Trial, at: usize, expected: &[u8]) -> Vec<Exchange> {
    let replies = trial.replies(&subject.engine);
    let exchange = |step: usize| {
        let actual = replies.all().get(step).copied().unwrap_or_default();
        Exchange {
            typed: trial.typed_for(step).map(inert).collect(),
            expected: as_text(if step == at { expected } else { actual }),
            actual: as_text(actual),
        }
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
