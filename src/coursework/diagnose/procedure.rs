//! How a program wants its answers, and a session's answers as it wants them.

use super::Deviation;
use crate::coursework::suite::{Answers, Step};
use crate::game::dialogue::number;

/// What the players are called, where a program asks.
pub const NAMES: [&str; 2] = ["Annika", "Borgny"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Procedure {
    /// The answers before the first game. `None` stands for the size.
    pub opening: Vec<Option<String>>,
    /// How many of the last of those it asks again before each later game.
    pub repeated: usize,
    /// The index in the opening of a question for the size whose answer it ignores, since it asks once more.
    pub ignored_size_at: Option<usize>,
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
#[derive(Clone, Copy, Debug, Default)]
pub struct Notation {
    /// The number of the first box, or row and column.
    pub first: u8,
    pub has_rows: bool,
    pub is_column_first: bool,
    /// This is `None` where the marks are the coursework's.
    pub marks: Option<[char; 2]>,
}

impl Notation {
    /// What the program calls box `at`, such as "4" or "(2,2)".
    pub fn name(self, at: u8, side: u8) -> String {
        let [number, row, column] = [at, at / side, at % side].map(|from_zero| from_zero + self.first);
        if !self.has_rows {
            number.to_string()
        } else if self.is_column_first {
            format!("({column},{row})")
        } else {
            format!("({row},{column})")
        }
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
    /// The coursework's procedure asks only for the size, and numbers the boxes from 0.
    fn default() -> Self {
        Self {
            opening: vec![None],
            repeated: 0,
            ignored_size_at: None,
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
        index < self.size_at().unwrap_or(1) && Some(index) != self.ignored_size_at
    }

    pub fn repeats_size(&self) -> bool {
        self.opening.iter().rev().take(self.repeated).any(Option::is_none)
    }

    /// Each deviation, with the index of a line that it asks for in a session without refusals.
    /// For [`Deviation::AgainAnswers`] that is the last.
    pub fn deviations(&self) -> Vec<(Deviation, usize)> {
        let mut deviations = self.opening_deviations();
        let first_move = self.opening.len();
        if self.separator.is_some() {
            deviations.push((Deviation::RowsAndColumns, first_move));
        } else if self.first == 1 {
            deviations.push((Deviation::BoxesFromOne, first_move));
        }
        if self.again.is_some() {
            deviations.push((Deviation::AgainAnswers, usize::MAX));
        }
        if self.waits_further {
            deviations.push((Deviation::WaitsFurther, 0));
        }
        deviations.sort();
        deviations.dedup_by_key(|(deviation, _)| *deviation);
        deviations
    }

    /// One deviation for each answer of the opening but the size, with that answer's index.
    fn opening_deviations(&self) -> Vec<(Deviation, usize)> {
        let is_name = |answer: &str| NAMES.contains(&answer);
        let asks_both_names = self.opening.iter().flatten().filter(|answer| is_name(answer)).count() > 1;
        let mut deviations = Vec::new();
        for (index, answer) in self.opening.iter().enumerate() {
            let Some(answer) = answer else { continue };
            let deviation = if is_name(answer) && asks_both_names {
                Deviation::Names
            } else if !is_name(answer) && self.is_menu(index) {
                Deviation::Menu
            } else {
                Deviation::Question
            };
            deviations.push((deviation, index));
        }
        deviations
    }

    /// The lines to type so that the program plays the session of these `answers`, which make these `steps`.
    pub fn translate(&self, answers: &Answers, steps: &[Step]) -> Typed {
        if *self == Self::default() {
            return Typed { lines: answers.clone(), ends: (0..steps.len()).collect(), is_read_early: false };
        }
        let before_size = self.size_at().unwrap_or(self.opening.len());
        let mut lines: Vec<String> = self.opening[..before_size].iter().flatten().cloned().collect();
        let mut ends = vec![lines.len()];
        for (answer, &step) in answers.iter().zip(&steps[1..]) {
            let side = step.board().map_or(1, |board| u64::from(board.size().side()));
            let [yes, no] = match &self.again {
                Some([yes, no]) => [yes.as_str(), no.as_str()],
                None => [answer, answer],
            };
            match step {
                Step::Opening | Step::SizeRefused => {
                    if self.size_at().is_some() {
                        lines.push(answer.to_owned());
                    }
                }
                Step::Start { first: true, .. } => lines.extend(self.opening_from(before_size, side)),
                Step::Start { first: false, .. } => {
                    lines.push(yes.to_owned());
                    lines.extend(self.opening_from(self.opening.len() - self.repeated, side));
                }
                Step::Turn { .. } | Step::Refused { .. } | Step::Over { .. } => {
                    lines.extend(self.translate_move(answer, side).lines().map(String::from));
                }
                Step::Goodbye(_) => {
                    lines.push(no.to_owned());
                    if let Some(closing) = &self.closing {
                        lines.push(closing.clone());
                    }
                }
            }
            ends.push(lines.len());
        }
        // Such a program takes its last answer only once another line follows.
        if self.waits_further
            && let Some(last) = lines.last().cloned()
        {
            lines.push(last);
        }
        Typed { lines: lines.into_iter().collect(), ends, is_read_early: self.waits_further }
    }

    /// The answers of the opening from index `start` on, with `side` for the size.
    fn opening_from(&self, start: usize, side: u64) -> impl Iterator<Item = String> {
        self.opening[start..].iter().map(move |answer| answer.clone().unwrap_or_else(|| side.to_string()))
    }

    /// An answer that is no plain number is typed as it is.
    fn translate_move(&self, answer: &str, side: u64) -> String {
        let (Some(_), Ok(at)) = (number(answer.as_bytes()), answer.parse::<u32>()) else { return answer.into() };
        let at = u64::from(at);
        let [number, row, column] = [at, at / side, at % side].map(|from_zero| from_zero + u64::from(self.first));
        match self.separator {
            None => number.to_string(),
            Some(separator) if self.is_column_first => format!("{column}{separator}{row}"),
            Some(_) if self.checks_row && at / side >= side => row.to_string(),
            Some(separator) => format!("{row}{separator}{column}"),
        }
    }
}
