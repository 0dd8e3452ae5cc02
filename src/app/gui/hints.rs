//! Asks the solver what each free box is worth.

use serde::{Deserialize, Serialize};

use super::http::Refusal;
use super::play::{after, size};
use super::solver_slots::SolverSlots;
use crate::app::report::solution::name;
use crate::game::Board;
use crate::game::solver::solve;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HintRequest {
    size: u64,
    /// Both sides' boxes, in the order played.
    moves: Vec<u8>,
}

/// Values are for the player to move.
#[derive(Serialize)]
pub struct Hints {
    value: &'static str,
    best: Vec<u8>,
    /// For each box, the value of taking it, if it is free.
    boxes: Vec<Option<&'static str>>,
}

pub fn hints(query: &HintRequest, slots: &SolverSlots) -> Result<Hints, Refusal> {
    let board = query.moves.iter().copied().try_fold(Board::new(size(query.size)?), after)?;
    let solution = slots.solve(|| solve(&board))?.ok_or_else(|| Refusal::bad_request("the game is over"))?;
    let mut boxes = vec![None; board.size().boxes().into()];
    for &(at, value) in &solution.moves {
        boxes[usize::from(at)] = Some(name(value));
    }
    Ok(Hints { value: name(solution.value), best: solution.best(), boxes })
}
