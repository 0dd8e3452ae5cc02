//! The behaviours that the rules ask for: which of them a step shows, and which a fault breaks.

use super::{Cause, Fault};
use crate::game::{Board, Direction, Illegal, Outcome, Size};
use crate::suite::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub enum Behaviour {
    Turns,
    Line(Direction),
    LongLine,
    LastBox,
    NoFalseWin,
    Winner,
    Tie,
    RefusesTaken,
    RefusesOffBoard,
    RefusesTwice,

    SizePrompt,
    PlayAgain,
    NewGame,
    Score,
}

impl Behaviour {
    /// Those of the session, which belong to no size.
    pub const OF_SESSION: [Self; 4] = [Self::SizePrompt, Self::PlayAgain, Self::NewGame, Self::Score];

    pub fn of_size(size: Size) -> Vec<Self> {
        let mut all = vec![Self::Turns];
        all.extend(Direction::ALL.map(Self::Line));
        all.extend((size.side() > size.run()).then_some(Self::LongLine));
        all.extend([Self::LastBox, Self::NoFalseWin, Self::Winner, Self::Tie]);
        all.extend([Self::RefusesTaken, Self::RefusesOffBoard, Self::RefusesTwice]);
        all
    }

    /// What a program shows to work by getting this step right.
    pub fn shown_by(step: Step) -> Vec<Self> {
        match step {
            Step::Opening | Step::Start { first: true, .. } => vec![],
            Step::SizeRefused => vec![Self::SizePrompt],
            Step::Start { .. } => vec![Self::PlayAgain, Self::NewGame],
            Step::Turn { .. } => vec![Self::Turns, Self::NoFalseWin],
            Step::Refused { twice: true, .. } => vec![Self::RefusesTwice],
            Step::Refused { why, .. } => vec![Self::refuses(why)],
            Step::Over { outcome: Outcome::Tie, .. } => vec![Self::Tie],
            Step::Over { board, .. } => vec![Self::of_win(&board), Self::Winner],
            Step::Goodbye(_) => vec![Self::Score],
        }
    }

    pub(super) fn broken_by(cause: Cause, step: Step) -> Self {
        match (cause, step) {
            (Cause::WrongStarter | Cause::StaleBoard | Cause::AsksSizeAgain, _) => Self::NewGame,
            (Cause::SkipsAgain | Cause::IgnoresYes | Cause::IgnoresNo, _) | (Cause::Stops(_), Step::Goodbye(_)) => {
                Self::PlayAgain
            }
            (Cause::WrongTurn | Cause::RefusesMove, _) | (_, Step::Start { first: true, .. }) => Self::Turns,
            (Cause::FalseWin, _) => Self::NoFalseWin,
            (Cause::FalseTie, _) => Self::Tie,
            (Cause::WrongWinner, _) => Self::Winner,
            (_, Step::Start { .. }) => Self::NewGame,
            (_, step) => Self::shown_by(step).first().copied().unwrap_or(Self::SizePrompt),
        }
    }

    fn refuses(why: Illegal) -> Self {
        if why == Illegal::Taken { Self::RefusesTaken } else { Self::RefusesOffBoard }
    }

    fn of_win(board: &Board) -> Self {
        let lines: Vec<_> = board.winning_lines().collect();
        match lines[..] {
            [first, second, ..] if first.direction == second.direction => Self::LongLine,
            _ if board.free() == 0 => Self::LastBox,
            _ => lines.first().map_or(Self::Winner, |line| Self::Line(line.direction)),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Turns => "takes legal moves in turn",
            Self::Line(Direction::Row) => "wins in a row",
            Self::Line(Direction::Column) => "wins in a column",
            Self::Line(Direction::Diagonal) => "wins in a diagonal ╲",
            Self::Line(Direction::AntiDiagonal) => "wins in a diagonal ╱",
            Self::LongLine => "wins with five or six",
            Self::LastBox => "a win on the last box",
            Self::NoFalseWin => "no win without a line",
            Self::Winner => "names the winner",
            Self::Tie => "ties",
            Self::RefusesTaken => "refuses a taken box",
            Self::RefusesOffBoard => "refuses a box off the board",
            Self::RefusesTwice => "refuses twice running",
            Self::SizePrompt => "asks until the size is valid",
            Self::PlayAgain => "plays again, or ends",
            Self::NewGame => "starts each game afresh",
            Self::Score => "gives the score",
        }
    }
}

impl Fault {
    /// The fault shows only after another game, so what fails is the start of a new one.
    pub fn blame_earlier_game(&mut self) {
        (self.is_stale, self.behaviour) = (true, Behaviour::NewGame);
    }

    /// The plain behaviours whose failure would explain this special one.
    pub fn plainer(&self) -> Vec<Behaviour> {
        match (self.behaviour, self.step) {
            (Behaviour::LongLine | Behaviour::LastBox, Step::Over { board, .. }) => {
                board.winning_lines().map(|line| Behaviour::Line(line.direction)).collect()
            }
            (Behaviour::RefusesTwice, Step::Refused { why, .. }) => vec![Behaviour::refuses(why)],
            _ => Vec::new(),
        }
    }
}

/// Lays each special failure to the plain one that explains it, so that one fault counts once: a program that
/// misses a diagonal also misses it in a line of five, or on the last box.
pub fn settle<'a>(faults: impl IntoIterator<Item = &'a mut Fault>) {
    let faults: Vec<_> = faults.into_iter().collect();
    let size = |fault: &Fault| fault.step.board().map(|board| board.size());
    let plain: std::collections::HashSet<_> = faults.iter().map(|fault| (size(fault), fault.behaviour)).collect();
    for fault in faults {
        if let Some(cause) = fault.plainer().into_iter().find(|&cause| plain.contains(&(size(fault), cause))) {
            fault.behaviour = cause;
        }
    }
}
