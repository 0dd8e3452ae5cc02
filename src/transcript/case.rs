//! What every check comes down to, whether the engine or a program is held to it.

use super::Mismatch;
use super::compare::{Change, Compare, damage};
use crate::base::text::inert;

/// A mismatch lists no more answers than this.
const MOST_ANSWERS: usize = 10_000;

/// One input, and the bytes that must be printed for it.
#[derive(Clone)]
pub struct Case {
    /// The path of its files without their ending, as inert text, such as `wins/row`.
    pub name: String,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
}

impl Case {
    /// How this output fails the case, if it does. Only the caller knows which answer led to the difference.
    pub fn mismatch(&self, output: &[u8], compare: Compare) -> Option<Mismatch> {
        let difference = compare.first_difference(&self.expected, output)?;
        Some(Mismatch {
            change: Change::at(&difference, &self.expected, output),
            damage: damage(&self.expected, output),
            answers: self.input_lines().take(MOST_ANSWERS).map(inert).collect(),
            trigger: None,
            difference,
        })
    }

    /// The lines of the input, without their newlines.
    pub fn input_lines(&self) -> impl Iterator<Item = &[u8]> {
        self.input.split_inclusive(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\n").unwrap_or(line))
    }
}
