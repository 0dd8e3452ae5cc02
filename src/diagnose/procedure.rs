//! How a program wants its answers, and a session's answers as it wants them.

use serde::{Deserialize, Serialize};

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
    pub is_column_first: bool,
    /// Whether it refuses a bad row before it asks for the column.
    pub checks_row: bool,
    /// Its answers for playing again and for stopping, if they are its own.
    pub again: Option<[String; 2]>,
    /// What leaves its menu at the end.
    pub closing: Option<String>,
    /// Whether it goes on only when the answer after next is typed.
    pub waits_further: bool,
}

/// How a program names its boxes and draws its marks.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Notation {
    /// The number of the first box, or row and column.
    pub first: u8,
    pub has_rows: bool,
    pub is_column_first: bool,
    /// `None` for the coursework's.
    pub marks: Option<[char; 2]>,
}

impl Notation {
    /// "4", or "(2,2)".
    pub fn name(self, at: u8, side: u8) -> String {
        let [at, row, column] = [at, at / side, at % side].map(|number| number + self.first);
        let [one, two] = if self.is_column_first { [column, row] } else { [row, column] };
        if self.has_rows { format!("({one},{two})") } else { at.to_string() }
    }
}

/// A session's answers, translated.
pub struct Typed {
    pub lines: Answers,
    /// For each step, how many lines have been typed when its reply comes.
    pub ends: Vec<usize>,
    /// Whether the program reads them too early for its reads to mark the end of a reply.
    pub is_read_early: bool,
}

impl Default for Procedure {
    /// The coursework's.
    fn default() -> Self {
        Self {
            opening: vec![None],
            repeated: 0,
            separator: None,
            first: 0,
            is_column_first: false,
            checks_row: false,
            again: None,
            closing: None,
            waits_further: false,
        }
    }
}

impl Procedure {
    /// How many answers come before the size, if it asks for one.
    pub fn size_at(&self) -> Option<usize> {
        self.opening.iter().position(Option::is_none)
    }

    /// Whether this answer of the opening stands where a menu's does: before the size, or first if there is none.
    pub fn is_menu(&self, index: usize) -> bool {
        index < self.size_at().unwrap_or(1)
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
                answer if !is_name(answer) && self.is_menu(index) => Change::Menu,
                _ => Change::Question,
            };
            Some((change, index))
        });
        let moves =
            self.separator.map(|_| Change::RowsAndColumns).or((self.first == 1).then_some(Change::BoxesFromOne));
        let mut changes: Vec<_> = extra.chain(moves.map(|change| (change, self.opening.len()))).collect();
        changes.extend(self.again.as_ref().map(|_| (Change::AgainAnswers, usize::MAX)));
        changes.extend(self.waits_further.then_some((Change::WaitsFurther, 0)));
        changes.sort();
        changes.dedup_by_key(|(change, _)| *change);
        changes
    }

    pub fn translate(&self, answers: &Answers, steps: &[Step]) -> Typed {
        if *self == Self::default() {
            return Typed { lines: answers.clone(), ends: (0..steps.len()).collect(), is_read_early: false };
        }
        let before_size = self.size_at().unwrap_or(self.opening.len());
        let mut lines: Vec<String> = self.opening[..before_size].iter().flatten().cloned().collect();
        let mut ends = vec![lines.len()];
        for (answer, &step) in answers.iter().zip(&steps[1..]) {
            let side = step.board().map_or(1, |board| u64::from(board.size().side()));
            let opening = |from: usize| {
                self.opening[from..].iter().map(|extra| extra.clone().unwrap_or_else(|| side.to_string()))
            };
            let own = |which: usize| self.again.as_ref().map_or(answer, |again| &again[which]).to_owned();
            match step {
                Step::Start { first: true, .. } => lines.extend(opening(before_size)),
                Step::Start { .. } => {
                    lines.extend([own(0)].into_iter().chain(opening(self.opening.len() - self.repeated)))
                }
                Step::Goodbye(_) => lines.extend([own(1)].into_iter().chain(self.closing.clone())),
                Step::Opening | Step::SizeRefused => lines.extend(self.size_at().map(|_| answer.into())),
                _ => lines.extend(self.translate_move(answer, side).lines().map(String::from)),
            }
            ends.push(lines.len());
        }
        lines.extend(lines.last().filter(|_| self.waits_further).cloned());
        Typed { lines: lines.into_iter().collect(), ends, is_read_early: self.waits_further }
    }

    fn translate_move(&self, answer: &str, side: u64) -> String {
        let Some(at) = number(answer.as_bytes()).and(answer.parse::<u32>().ok()).map(u64::from) else {
            return answer.into();
        };
        let [number, row, column] = [at, at / side, at % side].map(|number| number + u64::from(self.first));
        match self.separator {
            None => number.to_string(),
            Some(separator) if self.is_column_first => format!("{column}{separator}{row}"),
            Some(_) if self.checks_row && at / side >= side => row.to_string(),
            Some(separator) => format!("{row}{separator}{column}"),
        }
    }
}
