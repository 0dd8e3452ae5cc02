//! Takes a second look at a fault of logic, by another signal than the one that raised it.
//!
//! For example, a message that seems to name the wrong winner is not charged if the final score is right. If the
//! signals disagree, the program gets no mark.

use super::Logic;
use super::parser::{Reply, ReplyParser};
use super::wording::Asks;
use crate::coursework::suite::Step;
use crate::program::process::Ending;

/// A run, and the steps that the rules make of its answers.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub steps: &'a [Step],
    pub replies: &'a [&'a [u8]],
    pub ending: Ending,
    pub parser: &'a ReplyParser,
}

impl Course<'_> {
    pub fn reply(&self, at: usize) -> Option<Reply> {
        Some(self.parser.parse(self.replies.get(at)?, *self.steps.get(at)?))
    }

    /// Whether the rest of the run agrees that the program broke this rule at step `at`.
    pub fn confirms(&self, logic: Logic, at: usize) -> bool {
        let Some(reply) = self.reply(at) else { return true };
        match (logic, self.steps[at]) {
            // A result in the program's own words was misread if the score says otherwise.
            (Logic::WrongWinner, _) => reply.is_in_known_words || !self.ends_with_right_score(),
            (Logic::TieForWin | Logic::FalseWin, Step::Over { .. }) => {
                reply.is_in_known_words || reply.says_win != reply.says_tie || !self.ends_with_right_score()
            }
            // A score is wrong only beside results that were read.
            (Logic::WrongScore, _) => {
                let results = (0..at).filter(|&over| matches!(self.steps[over], Step::Over { .. }));
                results.filter_map(|over| self.reply(over)).all(|result| result.says_win || result.says_tie)
            }
            // The boxes were misread if the board's text says otherwise.
            (Logic::NotShown, _) => {
                self.last_board_before(at).is_none_or(|last| last.held != reply.held || last.rows == reply.rows)
            }
            (Logic::StaleBoard, _) => {
                reply.held.is_none() || self.first_screen().is_none_or(|empty| empty.rows != reply.rows)
            }
            // A board that comes with its prompt, or a prompt that comes without one, is two signals.
            (Logic::AcceptsSize, _) if reply.has_grid && reply.asks == Asks::Move => true,
            (Logic::RefusesSize, _) if !reply.has_grid && reply.asks == Asks::Size => true,
            // These leave the program somewhere else than the rules are, so it cannot go on in step with them.
            (Logic::WrongStarter, Step::Start { first: false, .. })
            | (Logic::AcceptsSize | Logic::RefusesSize | Logic::IgnoresYes, _)
            | (Logic::RefusesMove | Logic::AcceptsMove | Logic::WrongBox(_), _)
            | (Logic::WrongTurn, Step::Turn { .. } | Step::Over { .. })
            | (Logic::MissedWin | Logic::MissedTie | Logic::FalseWin | Logic::FalseTie, _) => !self.goes_on_in_step(at),
            _ => true,
        }
    }

    /// Such a score is the same whoever is taken for the winner.
    pub fn ends_with_equal_scores(&self) -> bool {
        matches!(self.steps.last(), Some(Step::Goodbye([one, two])) if one == two)
    }

    /// The reply that starts the first game.
    fn first_screen(&self) -> Option<Reply> {
        self.reply(self.steps.iter().position(|step| matches!(step, Step::Start { .. }))?)
    }

    fn last_board_before(&self, at: usize) -> Option<Reply> {
        (0..at).rev().filter_map(|before| self.reply(before)).find(|reply| reply.held.is_some())
    }

    /// Whether the next board is the rules', or else the run ends where the session does, with its score.
    fn goes_on_in_step(&self, at: usize) -> bool {
        let Some(next) = self.reply(at + 1) else { return false };
        match self.steps[at + 1] {
            // Two bad moves that are both played give the turn back.
            Step::Refused { .. } | Step::SizeRefused => false,
            Step::Start { .. } | Step::Goodbye(_) if next.says_win || next.says_tie || next.refuses => false,
            Step::Start { .. } if next.asks != Asks::Move => false,
            Step::Goodbye(_) => !next.has_grid && next.asks == Asks::Unknown && self.ends_with_right_score(),
            step if next.held.is_some() => next.held == step.board().map(|board| board.held_by_each()),
            _ => {
                self.reply(at).is_some_and(|reply| reply.held.is_none())
                    && !next.refuses
                    && self.ends_with_right_score()
            }
        }
    }

    /// Whether the program replied to every step, and ended by itself with the right score.
    pub fn ends_with_right_score(&self) -> bool {
        let is_whole = self.replies.len() == self.steps.len() && matches!(self.ending, Ending::Exited(_));
        is_whole && matches!(self.steps.last(), Some(&Step::Goodbye(wins)) if self.gives_score(wins))
    }

    /// A score that is shown with each result needs no repeating. So unless the goodbye has two numbers, the score is
    /// sought in the reply before it.
    pub fn gives_score(&self, wins: [u64; 2]) -> bool {
        let goodbye = self.steps.len() - 1;
        let numbers = self.replies[goodbye].split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let at = if numbers.count() > 1 { goodbye } else { goodbye - 1 };
        self.parser.gives_score(self.replies[at], self.steps[at], wins)
    }
}
