//! The phrases that name a place in a program's dialogue, which findings of every kind share.

use crate::base::text::{Legacy, decode, inert, quoted, shorten, without_escapes};
use crate::coursework::diagnose::prompt;
use crate::coursework::judge::Finding;
use crate::coursework::suite::Step;
use crate::game::standard::Coursework;
use crate::game::{Illegal, Outcome};

/// When the finding's step happens, such as "after the move 4".
pub fn moment(step: Step, finding: &Finding) -> String {
    let answer = last_answer(finding);
    match step {
        Step::Opening if finding.example.typed_before > 0 => "before the game starts".into(),
        Step::Opening => "before it reads any answer".into(),
        Step::Start { first: true, .. } if answer.is_empty() => "when the game starts".into(),
        Step::SizeRefused | Step::Start { first: true, .. } => format!("after the size {answer}"),
        Step::Turn { .. } => format!("after the move {answer}"),
        Step::Refused { why: Illegal::Taken, .. } => format!("after the move {answer}, a box that is taken"),
        Step::Refused { .. } => format!("after the move {answer}, which is not on the board"),
        Step::Over { outcome: Outcome::Tie, .. } => format!("after the move {answer}, which makes a tie"),
        Step::Over { .. } => format!("after the winning move {answer}"),
        Step::Start { .. } | Step::Goodbye(_) => format!("after the answer {answer} to {}", again_question(finding)),
    }
}

/// The same, for a caller that does not have the step yet. Finding the step replays the game.
pub fn moment_of(finding: &Finding, coursework: &Coursework) -> String {
    moment(finding.example.steps(coursework).step, finding)
}

/// The answer that leads to the defect.
pub fn last_answer(finding: &Finding) -> String {
    shorten(&inert(&finding.example.last_answer), 20)
}

/// What a program printed, in quotes.
pub fn said(text: &[u8]) -> String {
    quoted(&*decode(&without_escapes(text), Legacy::Gbk))
}

/// The question that the program asks when a game is over.
pub fn again_question(finding: &Finding) -> String {
    let question = &finding.example.again_question;
    if question.is_empty() { "the question after a game".into() } else { said(question) }
}

/// The question that the coursework asks when a game is over.
pub fn wanted_again_question(coursework: &Coursework) -> String {
    said(prompt(coursework.messages.again.0.as_bytes()))
}
