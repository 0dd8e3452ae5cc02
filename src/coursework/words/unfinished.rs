//! Tells the student of a program that is not written to its end what to write next.

use super::format;
use super::moment::moment;
use crate::base::text::{inert, list};
use crate::coursework::diagnose::Unprinted;
use crate::coursework::judge::Finding;
use crate::coursework::suite::Step;
use crate::game::standard::Coursework;
use crate::marking::description::Words;

/// The one thing that a program should do where it ends.
enum Task<'a> {
    AskForSizeAgain,
    /// No fixed text can do this, since the board changes with each move.
    DrawBoardAgain {
        mark: char,
    },
    /// Print this text, which ends in a question, and read the answer.
    Print(&'a [u8]),
    Read,
}

impl<'a> Task<'a> {
    fn of(unprinted: &'a Unprinted, step: Step, coursework: &Coursework) -> Self {
        match step {
            Step::SizeRefused => Self::AskForSizeAgain,
            Step::Turn { board, .. } | Step::Over { board, .. } if unprinted.first_part.is_of_screen() => {
                Self::DrawBoardAgain { mark: coursework.game.marks[board.turn().other() as usize] }
            }
            _ if unprinted.text.is_empty() => Self::Read,
            _ => Self::Print(&unprinted.text),
        }
    }
}

/// The words for a program that ends at this step. [`statements`] gives the lines of C that follow them.
pub fn words(finding: &Finding, step: Step, coursework: &Coursework) -> Words {
    let ends = format!("It ends {}.", moment(step, finding));
    let title = match step {
        Step::SizeRefused => "Your program does not ask again after a wrong size",
        Step::Start { .. } if finding.spares_smallest_board(coursework) => "Your program does not play every size",
        _ => "Your program ends too soon",
    };
    let Some(unprinted) = &finding.evidence.unprinted else { return Words::new(title, ends) };
    let advice = match Task::of(unprinted, step, coursework) {
        Task::AskForSizeAgain => {
            let offered = list(coursework.sizes().map(|size| size.side()));
            format!("Ask in a loop, until the size is one of {offered}.")
        }
        Task::DrawBoardAgain { mark } => {
            format!("Put {} in that box, and draw the board again. Do this in a loop.", inert(mark.to_string()))
        }
        Task::Print(_) if matches!(step, Step::Turn { .. }) => "Use a loop, so that the players take turns.".into(),
        Task::Print(_) if matches!(step, Step::Start { .. }) && unprinted.first_part.is_of_screen() => {
            let function = inert(&coursework.submission.board_function);
            format!("Draw the board in {function}, so that you can draw it again after each move.")
        }
        Task::Print(_) => return Words::new(title, ends),
        Task::Read => "Read the answer there, with scanf.".into(),
    };
    Words::new(title, format!("{ends} {advice}"))
}

/// The C that prints what should come next. There is none if a fixed text would not help.
pub fn statements(finding: &Finding, coursework: &Coursework) -> Vec<String> {
    let Some(unprinted) = &finding.evidence.unprinted else { return Vec::new() };
    match Task::of(unprinted, finding.example.steps(coursework).step, coursework) {
        Task::Print(text) => format::as_statements(text),
        _ => Vec::new(),
    }
}
