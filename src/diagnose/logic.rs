//! Follows a run step by step, and finds where its play leaves the rules.

use super::behaviour::Behaviour;
use super::hearing::{Announced, Heard, Voice, gives_score};
use super::replies::Replies;
use crate::game::{Board, Outcome, Player};
use crate::process::Ending;
use crate::suite::Step;

/// What a program does wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// It crashes, hangs, floods or waits.
    Stops(Ending),
    EndsEarly,
    RefusesSize,
    AcceptsSize,
    NumbersFromOne,
    WrongStarter,
    WrongTurn,
    RefusesMove,
    AcceptsMove,
    PassesTurn,
    MissedWin,
    TieForWin,
    MissedTie,
    FalseWin,
    FalseTie,
    WrongWinner,
    SkipsAgain,
    IgnoresYes,
    IgnoresNo,
    AsksSizeAgain,
    StaleBoard,
    WrongScore,
    /// We cannot tell what the reply means.
    Unclear,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub cause: Cause,
    /// How many answers came before it.
    pub at: usize,
    pub step: Step,
    pub behaviour: Behaviour,
    /// Whether it shows only when another game came before.
    pub is_stale: bool,
}

pub struct Reading {
    /// How many replies, from the opening on, kept pace with the rules.
    pub followed: usize,
    /// The same, or one more if the program went astray only after it gave a result or the score.
    pub understood: usize,
    /// The first fault of each cause. All but the last leave the game on course.
    pub faults: Vec<Fault>,
}

/// How one reply stands to its step.
#[derive(Clone, Copy)]
enum Judgement {
    Right,
    /// Wrong, but the program and the rules still agree on the position.
    Slips(Cause),
    Derails(Cause),
}

use Judgement::{Derails, Right, Slips};

pub fn read(steps: &[Step], replies: &Replies, ending: Ending) -> Reading {
    let mut reading = Reading { followed: 0, understood: 0, faults: Vec::new() };
    let mut voice = Voice::new(replies.all()[0]);
    for (at, (&step, reply)) in steps.iter().zip(replies.all()).enumerate() {
        let mut heard = judge(step, reply, &mut voice);
        // A refusal may only name the wrong player. If so, the next reply shows that the turn has not passed.
        if let (Derails(Cause::PassesTurn), Some((&next, next_reply))) =
            (heard, steps.iter().zip(replies.all()).nth(at + 1))
        {
            let then = judge(next, next_reply, &mut voice);
            if matches!(
                (next, then),
                (Step::Refused { .. }, Derails(Cause::PassesTurn)) | (Step::Turn { .. } | Step::Over { .. }, Right)
            ) {
                heard = Right;
            }
        }
        // Once the result or the score is given, whatever goes wrong belongs to the session, not to the game.
        let is_concluded = matches!(step, Step::Over { .. } | Step::Goodbye(_))
            && matches!(heard, Right | Slips(_) | Derails(Cause::SkipsAgain));
        let judgement = match heard {
            _ if at + 1 < replies.all().len() => heard,
            _ => judge_ending(heard, step, ending, at + 1 == steps.len(), replies.skips_question),
        };
        if let Slips(cause) | Derails(cause) = judgement {
            let (cause, at, step) = match steps[at.saturating_sub(1)] {
                // Where a refusal names nobody, that it passed the turn shows only at the next move.
                refusal @ Step::Refused { .. } if cause == Cause::WrongTurn && reading.faults.is_empty() => {
                    (Cause::PassesTurn, at - 1, refusal)
                }
                _ => (cause, at, step),
            };
            let behaviour = if is_concluded && matches!(cause, Cause::Stops(_)) {
                Behaviour::PlayAgain
            } else {
                Behaviour::broken_by(cause, step)
            };
            // A wrong score after another fault is most likely that fault again.
            if !reading.faults.iter().any(|fault| fault.cause == cause || cause == Cause::WrongScore) {
                reading.faults.push(Fault { cause, at, step, behaviour, is_stale: false });
            }
        }
        if matches!(judgement, Derails(_)) {
            reading.understood = at + usize::from(is_concluded);
            break;
        }
        (reading.followed, reading.understood) = (at + 1, at + 1);
    }
    reading
}

/// Judges a run's last reply together with the way that the run ended.
fn judge_ending(heard: Judgement, step: Step, ending: Ending, is_last_step: bool, skips_question: bool) -> Judgement {
    let is_on_course = !matches!(heard, Derails(_));
    match (ending, step) {
        (Ending::WantsInput, Step::Goodbye(_)) if is_on_course => Derails(Cause::Stops(ending)),
        (Ending::WantsInput, _) | (Ending::Exited(_), Step::Goodbye(_)) => heard,
        (Ending::Exited(_), Step::Over { .. }) if is_on_course && is_last_step => heard,
        (Ending::Exited(_), Step::Over { .. }) if is_on_course => Derails(Cause::SkipsAgain),
        (Ending::Exited(_), Step::Start { first: false, .. }) if skips_question => Derails(Cause::SkipsAgain),
        (Ending::Exited(_), Step::Start { first: false, .. }) => Derails(Cause::IgnoresYes),
        (Ending::Exited(_), _) if matches!(heard, Derails(cause) if cause != Cause::Unclear) => heard,
        (Ending::Exited(_), _) => Derails(Cause::EndsEarly),
        _ => Derails(Cause::Stops(ending)),
    }
}

fn judge(step: Step, reply: &[u8], voice: &mut Voice) -> Judgement {
    let heard = voice.hear(reply);
    match step {
        Step::Opening if voice.opens_with_a_move() => Derails(Cause::Unclear),
        Step::Opening => Right,
        Step::SizeRefused
            if !heard.asks_size && (heard.marks.is_some() || heard.named.is_some() && !heard.complains) =>
        {
            Derails(Cause::AcceptsSize)
        }
        Step::SizeRefused => Right,
        Step::Start { first: true, .. } if heard.marks.is_none() && (heard.asks_size || heard.complains) => {
            Derails(Cause::RefusesSize)
        }
        Step::Start { first: true, .. } if !heard.has_news => Derails(Cause::Unclear),
        Step::Start { first: true, board } if voice.learn(reply, board.size()) => Slips(Cause::WrongStarter),
        Step::Start { first: true, .. } => Right,
        Step::Start { .. } => judge_new_game(&heard),
        Step::Turn { board, at } if total(marks_of(&board)) == 1 && voice.plays_from_one(reply, at) => {
            Derails(Cause::NumbersFromOne)
        }
        Step::Turn { board, .. } => judge_turn(&board, &heard),
        Step::Refused { board, .. } => judge_refusal(&board, &heard),
        Step::Over { board, outcome, .. } => judge_end(&board, outcome, &heard),
        Step::Goodbye(_) if heard.asks_move || heard.asks_size => Derails(Cause::IgnoresNo),
        Step::Goodbye(wins) if gives_score(reply, wins) => Right,
        Step::Goodbye(_) if heard.asks_again || heard.complains => Derails(Cause::IgnoresNo),
        Step::Goodbye(_) => Slips(Cause::WrongScore),
    }
}

fn marks_of(board: &Board) -> [usize; 2] {
    Player::BOTH.map(|player| board.held(player).count_ones() as usize)
}

fn total([one, two]: [usize; 2]) -> usize {
    one + two
}

/// Whether the program turned down the move that led to `board`.
fn refuses(board: &Board, heard: &Heard) -> bool {
    let is_drawn = heard.marks.is_some_and(|marks| total(marks) == total(marks_of(board)));
    let asks_same_player = heard.mover == Some(board.turn().other());
    let stays_behind = heard.marks.is_none_or(|marks| total(marks) + 1 == total(marks_of(board)));
    !is_drawn && (heard.complains || asks_same_player && heard.result.is_none() && stays_behind)
}

fn judge_new_game(heard: &Heard) -> Judgement {
    match heard {
        Heard { asks_size: true, .. } => Derails(Cause::AsksSizeAgain),
        Heard { marks: Some(marks), .. } if *marks != [0, 0] => Derails(Cause::StaleBoard),
        Heard { mover: Some(Player::Two), .. } => Derails(Cause::WrongStarter),
        Heard { asks_move: true, .. } | Heard { mover: Some(_), .. } => Right,
        Heard { marks: Some(_), result: Some(_), .. } => Derails(Cause::StaleBoard),
        Heard { marks: None, .. } => Derails(Cause::IgnoresYes),
        _ => Derails(Cause::Unclear),
    }
}

fn judge_turn(board: &Board, heard: &Heard) -> Judgement {
    let asked = heard.mover.or(heard.named.filter(|_| !heard.asks_move));
    let shows_the_move = heard.marks == Some(marks_of(board));
    match heard.result {
        Some(Announced::Outcome(Outcome::Tie)) => Derails(Cause::FalseTie),
        Some(_) => Derails(Cause::FalseWin),
        None if heard.asks_again => Derails(if heard.named.is_some() { Cause::FalseWin } else { Cause::FalseTie }),
        None if refuses(board, heard) => Derails(Cause::RefusesMove),
        None if asked == Some(board.turn()) => Right,
        None if heard.mover.is_some() && shows_the_move => Slips(Cause::WrongTurn),
        None if heard.mover.is_some() => Derails(Cause::WrongTurn),
        // A prompt that names nobody leaves the board to show who moved.
        None if heard.asks_move && !shows_the_move && heard.marks.map(total) == Some(total(marks_of(board))) => {
            Derails(Cause::WrongTurn)
        }
        None if heard.asks_move => Right,
        // In words that we do not know, the game stops and names the player who has just moved.
        None if asked.is_some() && shows_the_move && board.free().count_ones() + 2 < board.size().boxes().into() => {
            Derails(Cause::FalseWin)
        }
        None => Derails(Cause::Unclear),
    }
}

fn judge_refusal(board: &Board, heard: &Heard) -> Judgement {
    let asks_other = heard.mover == Some(board.turn().other());
    let changes_board = heard.marks.is_some_and(|marks| marks != marks_of(board) && marks != [0, 0]);
    match () {
        () if asks_other && heard.has_news && !changes_board => Derails(Cause::PassesTurn),
        () if asks_other || heard.result.is_some() || changes_board && !heard.has_news => Derails(Cause::AcceptsMove),
        // The same board again with no word and no name: a silent refusal, or a player's own box taken twice?
        () if heard.marks.is_some() && !heard.has_news && heard.mover.is_none() => Derails(Cause::Unclear),
        () => Right,
    }
}

fn judge_end(board: &Board, outcome: Outcome, heard: &Heard) -> Judgement {
    let goes_on = heard.asks_move || heard.mover == Some(board.turn()) && heard.result.is_none() && !heard.asks_again;
    let announced = match heard.result {
        None if refuses(board, heard) && !heard.asks_again && (heard.complains || heard.asks_move) => {
            return Derails(Cause::RefusesMove);
        }
        None if goes_on => return Derails(if outcome == Outcome::Tie { Cause::MissedTie } else { Cause::MissedWin }),
        None if !heard.has_news => return Derails(Cause::Unclear),
        // In words that we do not know, a result that names a player is a win, and one that names nobody a tie.
        None => match (heard.named, outcome) {
            (Some(winner), _) => Outcome::Win(winner),
            (None, Outcome::Tie) => Outcome::Tie,
            (None, Outcome::Win(_)) => return Derails(Cause::Unclear),
        },
        Some(Announced::Outcome(announced)) => announced,
        Some(Announced::NamelessWin) => Outcome::Win(board.turn().other()),
    };
    match (outcome, announced) {
        (Outcome::Win(_), _) if heard.gives_both_results => Slips(Cause::TieForWin),
        (Outcome::Tie, _) if heard.gives_both_results => Slips(Cause::FalseWin),
        (Outcome::Win(_), Outcome::Tie) => Slips(Cause::TieForWin),
        (Outcome::Tie, Outcome::Win(_)) => Slips(Cause::FalseWin),
        _ if goes_on || heard.asks_size => Derails(Cause::SkipsAgain),
        _ if announced != outcome => Slips(Cause::WrongWinner),
        _ => Right,
    }
}
