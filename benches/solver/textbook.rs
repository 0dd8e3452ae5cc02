//! Alpha-beta as a textbook gives it: boxes in order, no table, and no knowledge but the rules.

use crate::game::{Board, Outcome, ResultChecking, boxes_in};

/// The search gives up after this many nodes.
pub const PATIENCE: u64 = 100_000_000;

/// The value of each free box (1, 0 or -1) and the nodes that it took, unless the search gave up.
pub fn solve(board: &Board) -> Option<(Vec<i8>, u64)> {
    let mut nodes = 0;
    let value = |at| Some(-alpha_beta(&board.play(at).unwrap(), -1, 1, &mut nodes)?);
    let values = boxes_in(board.free()).map(value).collect::<Option<_>>()?;
    Some((values, nodes))
}

fn alpha_beta(board: &Board, mut alpha: i8, beta: i8, nodes: &mut u64) -> Option<i8> {
    *nodes += 1;
    match ResultChecking(board) {
        _ if *nodes > PATIENCE => return None,
        Some(Outcome::Win(_)) => return Some(-1),
        Some(Outcome::Tie) => return Some(0),
        None => {}
    }
    for at in boxes_in(board.free()) {
        alpha = alpha.max(-alpha_beta(&board.play(at).unwrap(), -beta, -alpha, nodes)?);
        if alpha >= beta {
            break;
        }
    }
    Some(alpha)
}
