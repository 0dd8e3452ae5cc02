//! Which behaviours a step shows, and which one a defect breaks.

use super::Logic;
use crate::coursework::suite::Step;
use crate::game::standard::Behaviour;
use crate::game::{Board, Direction, Illegal, Line, Outcome};

/// What a program shows to work by getting this step right. The first is what the step is about.
pub fn shown_by(step: Step) -> impl Iterator<Item = Behaviour> {
    use Behaviour::*;
    let (first, others): (_, &[_]) = match step {
        Step::Opening | Step::Start { first: true, .. } => (None, &[]),
        Step::SizeRefused => (Some(SizePrompt), &[]),
        Step::Start { .. } => (Some(NewGame), &[PlayAgain]),
        Step::Turn { .. } => (Some(Turns), &[ShowsMoves, NoFalseWin]),
        Step::Refused { twice: true, .. } => (Some(RefusesTwice), &[]),
        Step::Refused { why, .. } => (Some(of_refusal(why)), &[]),
        Step::Over { outcome: Outcome::Tie, .. } => (Some(Tie), &[]),
        Step::Over { board, .. } if board.free() == 0 => (Some(LastBox), &[Winner]),
        Step::Over { board, .. } if is_long(&board) => (Some(LongLine), &[Winner]),
        Step::Over { board, .. } => (board.winning_lines().next().map(of_line), &[Winner]),
        Step::Goodbye(_) => (Some(Score), &[]),
    };
    first.into_iter().chain(others.iter().copied())
}

pub fn broken_by(logic: Logic, step: Step) -> Behaviour {
    match (logic, step) {
        (Logic::WrongStarter | Logic::StaleBoard | Logic::AsksSizeAgain, _) => Behaviour::NewGame,
        (Logic::SkipsAgain | Logic::IgnoresYes | Logic::IgnoresNo, _) | (Logic::Stops(_), Step::Goodbye(_)) => {
            Behaviour::PlayAgain
        }
        (Logic::WrongTurn | Logic::RefusesMove | Logic::WrongBox(_), _) | (_, Step::Start { first: true, .. }) => {
            Behaviour::Turns
        }
        (Logic::NotShown, _) => Behaviour::ShowsMoves,
        (Logic::FalseWin, Step::Turn { .. }) => Behaviour::NoFalseWin,
        (Logic::FalseTie, _) => Behaviour::Tie,
        (Logic::WrongWinner, _) => Behaviour::Winner,
        _ => shown_by(step).next().unwrap_or(Behaviour::SizePrompt),
    }
}

/// The plain behaviours whose failure would explain this special one: a program that misses a diagonal also misses
/// it in a line of five, or on the last box.
pub fn plainer(logic: Logic, behaviour: Behaviour, step: Step) -> Vec<Behaviour> {
    match (behaviour, step) {
        (Behaviour::LongLine | Behaviour::LastBox, Step::Over { board, .. }) => {
            let mut behaviours: Vec<_> = board.winning_lines().map(of_line).collect();
            if is_long(&board) {
                behaviours.push(Behaviour::LongLine);
            }
            behaviours
        }
        (Behaviour::Tie, _) if logic == Logic::FalseWin => vec![Behaviour::NoFalseWin],
        (Behaviour::RefusesTwice, Step::Refused { why, .. }) => vec![of_refusal(why)],
        _ => Vec::new(),
    }
}

fn of_line(line: Line) -> Behaviour {
    match line.direction {
        Direction::Row => Behaviour::Row,
        Direction::Column => Behaviour::Column,
        Direction::Diagonal => Behaviour::Diagonal,
        Direction::AntiDiagonal => Behaviour::AntiDiagonal,
    }
}

fn of_refusal(why: Illegal) -> Behaviour {
    if why == Illegal::Taken { Behaviour::RefusesTaken } else { Behaviour::RefusesOffBoard }
}

/// Whether the winner has more marks in a row than are needed, which makes two winning lines in one direction.
fn is_long(board: &Board) -> bool {
    let lines = board.winning_lines();
    lines.zip(board.winning_lines().skip(1)).any(|(one, next)| one.direction == next.direction)
}
