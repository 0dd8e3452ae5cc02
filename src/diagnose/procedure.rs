//! How a program wants its answers, and a session's answers as it wants them.

use super::Change;
use crate::dialogue::number;
use crate::suite::{Answers, Step};

/// What the players are called, where a program asks.
pub const NAMES: [&str; 2] = ["Annika", "Borgny"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Procedure {
    /// The answers before the first game. `None` stands for the size.
    pub opening: Vec<Option<String>>,
    /// How many of the last of those it asks again before each later game.
    pub repeated: usize,
    /// What stands between a row and a column, if it takes those.
    pub separator: Option<char>,
    /// The number of the first box, or row and column.
    pub first: u8,
    /// Whether it refuses a bad row before it asks for the column.
    pub checks_row: bool,
    /// Its answers for playing again and for stopping, if they are its own.
    pub again: Option<[&'static str; 2]>,
    /// What leaves its menu at the end.
    pub closing: Option<&'static str>,
}

/// A session's answers, translated.
pub struct Typed {
    pub lines: Answers,
    /// For each step, how many lines have been typed when its reply comes.
    pub ends: Vec<usize>,
}

impl Default for Procedure {
    /// The coursework's.
    fn default() -> Self {
        Self {
            opening: vec![None],
            repeated: 0,
            separator: None,
            first: 0,
            checks_row: false,
            again: None,
            closing: None,
        }
    }
}

impl Procedure {
    /// How many answers come before the size, if it asks for one.
    pub fn size_at(&self) -> Option<usize> {
        self.opening.iter().position(Option::is_none)
    }

    pub fn repeats_size(&self) -> bool {
        self.opening.iter().rev().take(self.repeated).any(Option::is_none)
    }

    /// Each change, with the index of a line that it asks for in a session without refusals.
    /// For [`Change::AgainAnswers`] that is the last.
    pub fn changes(&self) -> Vec<(Change, usize)> {
        let is_name = |answer: &String| NAMES.contains(&answer.as_str());
        let asks_names = self.opening.iter().flatten().filter(|answer| is_name(answer)).count() > 1;
        let extra = self.opening.iter().enumerate().filter_map(|(index, answer)| {
            let change = match answer.as_ref()? {
                answer if is_name(answer) && asks_names => Change::Names,
                answer if !is_name(answer) && self.size_at().is_none_or(|size| index < size) => Change::Menu,
                _ => Change::Question,
            };
            Some((change, index))
        });
        let moves =
            self.separator.map(|_| Change::RowsAndColumns).or((self.first == 1).then_some(Change::BoxesFromOne));
        let mut changes: Vec<_> = extra.chain(moves.map(|change| (change, self.opening.len()))).collect();
        changes.extend(self.again.map(|_| (Change::AgainAnswers, usize::MAX)));
        changes.sort();
        changes.dedup_by_key(|(change, _)| *change);
        changes
    }

    pub fn translate(&self, answers: &Answers, steps: &[Step]) -> Typed {
        if *self == Self::default() {
            return Typed { lines: answers.clone(), ends: (0..steps.len()).collect() };
        }
        let before_size = self.size_at().unwrap_or(self.opening.len());
        let mut lines: Vec<String> = self.opening[..before_size].iter().flatten().cloned().collect();
        let mut ends = vec![lines.len()];
        for (answer, &step) in answers.iter().zip(&steps[1..]) {
            let side = step.board().map_or(1, |board| u64::from(board.size().side()));
            let opening = |from: usize| {
                self.opening[from..].iter().map(|extra| extra.clone().unwrap_or_else(|| side.to_string()))
            };
            let own = |which: usize| self.again.map_or(answer, |again| again[which]).to_owned();
            match step {
                Step::Start { first: true, .. } => lines.extend(opening(before_size)),
                Step::Start { .. } => {
                    lines.extend([own(0)].into_iter().chain(opening(self.opening.len() - self.repeated)))
                }
                Step::Goodbye(_) => lines.extend([own(1)].into_iter().chain(self.closing.map(String::from))),
                Step::Opening | Step::SizeRefused => lines.push(answer.into()),
                _ => lines.extend(self.translate_move(answer, side).lines().map(String::from)),
            }
            ends.push(lines.len());
        }
        Typed { lines: lines.into_iter().collect(), ends }
    }

    fn translate_move(&self, answer: &str, side: u64) -> String {
        let Some(at) = number(answer.as_bytes()).and(answer.parse::<u32>().ok()).map(u64::from) else {
            return answer.into();
        };
        let first = u64::from(self.first);
        match self.separator {
            None => (at + first).to_string(),
            Some(_) if self.checks_row && at / side >= side => (at / side + first).to_string(),
            Some(separator) => format!("{}{separator}{}", at / side + first, at % side + first),
        }
    }
}
