//! What a program should have printed, with its own board, numbering and marks, so that only the fault stands out.

use super::Exchange;
use super::subject::{Subject, Trial};
use crate::diagnose::{Notation, Procedure};
use crate::suite::Step;
use crate::text::{Legacy, decode, inert, inert_lines, without_crlf, without_escapes};

const MOST_EXCHANGES: usize = 50;

impl Subject<'_> {
    pub fn notation(&self, trial: &Trial) -> Notation {
        let Procedure { first, separator, is_column_first, .. } = trial.procedure;
        Notation { first, has_rows: separator.is_some(), is_column_first, marks: Some(self.parser.marks) }
    }

    /// The `expected` reply to a step, under the program's own screen if that shows the right position.
    pub fn in_own_terms(&self, trial: &Trial, step: Step, [expected, actual]: [&[u8]; 2]) -> Vec<u8> {
        let Some(board) = self.parser.standard_board(expected, step) else { return expected.into() };
        let screen = match self.parser.board(actual, step).filter(|_| self.parser.shows(actual, step)) {
            Some(own) => actual[..own.end].to_vec(),
            None => {
                let relabelled =
                    self.relabelled(&String::from_utf8_lossy(&expected[board.clone()]), self.notation(trial));
                [&expected[..board.start], relabelled.as_bytes()].concat()
            }
        };
        [&screen, &expected[board.end..]].concat()
    }

    fn relabelled(&self, board: &str, notation: Notation) -> String {
        let (marks, mut text, mut too_wide) = (&self.engine.coursework().game.marks, String::new(), 0);
        for run in board.chars().collect::<Vec<_>>().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit())
        {
            let own = match (String::from_iter(run).parse::<u8>(), marks.iter().position(|&mark| mark == run[0])) {
                (Ok(_), _) if notation.has_rows => " ".repeat(run.len()),
                (Ok(at), _) => (at + notation.first).to_string(),
                (_, Some(player)) => self.parser.marks[player].into(),
                _ if too_wide > 0 && run[0] == ' ' => String::new(),
                _ => run[0].into(),
            };
            too_wide = own.chars().count().saturating_sub(run.len());
            text += &own;
        }
        text
    }

    /// The last steps of a game up to step `at`, whose reply should have been `expected`. Those before it were right.
    pub fn game(&self, trial: &Trial, at: usize, expected: &[u8]) -> Vec<Exchange> {
        let (replies, ends) = (trial.replies(&self.engine), &trial.typed.ends);
        let shown = |reply: &[u8]| {
            inert_lines(&*decode(&without_escapes(&without_crlf(&reply[..reply.len().min(4 << 10)])), Legacy::Gbk))
        };
        let exchange = |step: usize| {
            let actual = replies.all().get(step).copied().unwrap_or_default();
            let typed =
                trial.typed.lines.iter().take(ends[step]).skip(step.checked_sub(1).map_or(0, |last| ends[last]));
            let expected = shown(if step == at { expected } else { actual });
            Exchange { typed: typed.map(inert).collect(), expected, actual: shown(actual) }
        };
        (at.saturating_sub(MOST_EXCHANGES)..=at).map(exchange).collect()
    }

    /// What was typed for step `at`: a move as the program takes it, or the answer to the first question.
    pub fn answer(&self, trial: &Trial, at: usize) -> String {
        let Some(last) = at.checked_sub(1) else { return String::new() };
        let mut typed = trial.typed.lines.iter().take(trial.typed.ends[at]).skip(trial.typed.ends[last]);
        match trial.session.steps[at] {
            Step::Turn { .. } | Step::Refused { .. } | Step::Over { .. } if trial.procedure.separator.is_some() => {
                format!("({})", typed.collect::<Vec<_>>().join(",").replace(' ', ","))
            }
            _ => typed.next().unwrap_or_default().into(),
        }
    }
}
