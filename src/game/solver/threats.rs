//! Finds wins in which every move is a threat, so that the opponent never has a choice.

use super::geometry::{Boxes, lowest, several};
use super::position::Position;
use crate::game::boxes_in;

/// Looks for a run of threats that wins for the mover, who cannot win at once, within so many moves.
/// It may miss one, but what it finds is a proof.
///
/// The answer is the win's *zone*: one more opposing mark outside it leaves the same run a win. It holds the boxes
/// that the run needs, and those where such a mark would give the opponent a threat of its own on the way.
pub fn win(position: &Position, within: u8, nodes: &mut u64) -> Option<Boxes> {
    let Position { geometry, mover, waiter } = position;
    if within < 2 || mover.lacks(2) == 0 {
        return None;
    }
    let allowed = match position.threats() {
        0 => position.free(),
        blocks if several(blocks) => return None,
        block => block,
    };
    let threats_after = |at: u8| position.free_on(mover.lacks(2) & geometry.through(at)) & !(1 << at);
    let counters_after = |at: u8| position.free_on(waiter.lacks(2) & !geometry.through(at));

    // Two threats at once win. A defence must spoil every such fork, so their zones intersect.
    let forks = boxes_in(geometry.crossings(mover.lacks(2)) & allowed).filter_map(|at| {
        let threats = threats_after(at);
        // Of three threats, two outlast any one mark.
        let needed = if threats.count_ones() == 2 { threats } else { 0 };
        several(threats).then(|| 1 << at | needed | counters_after(at))
    });
    if let Some(zone) = forks.inspect(|_| *nodes += 1).reduce(|zone, other| zone & other) {
        return Some(zone);
    }
    if within == 2 {
        return None;
    }

    boxes_in(position.free_on(mover.lacks(2)) & allowed).find_map(|at| {
        let block = lowest(threats_after(at));
        // A threat that prepares no other seldom helps, and trying those in every order costs more than all else.
        let prepares = mover.lacks(3) & geometry.through(at) & !geometry.through(block) != 0;
        if !prepares && waiter.lacks(1) == 0 {
            return None;
        }
        *nodes += 2;
        let zone = win(&position.play(at).play(block), within - 1, nodes)?;
        Some(zone | 1 << at | 1 << block | counters_after(at))
    })
}
