//! Which moves the search must try, and in what order.

use super::geometry::{Boxes, Lines};
use super::position::{Holding, Position};
use super::table::Turn;
use crate::game::boxes_in;

/// What a box gains from each line through it that lacks 2, 3 or 4 marks.
struct Weights {
    mover: [u32; 3],
    waiter: [u32; 3],
}

// These were tuned for few nodes on early positions. They only order moves, so they cannot change a result.
const ATTACKER_WEIGHTS: Weights = Weights { mover: [14, 12, 4], waiter: [4, 1, 0] };
const DEFENDER_WEIGHTS: Weights = Weights { mover: [17, 5, 1], waiter: [8, 4, 2] };

/// The `allowed` moves that no other move outdoes, most promising first.
pub fn candidates(position: &Position, turn: Turn, allowed: Boxes) -> impl Iterator<Item = u8> + use<> {
    let weights = match turn {
        Turn::Attacker => ATTACKER_WEIGHTS,
        Turn::Defender => DEFENDER_WEIGHTS,
    };
    let mut ranked = [0; 36];
    let mut count = 0;
    for at in boxes_in(undominated(position, allowed)) {
        let through = position.geometry.through(at);
        let promise = weigh(&position.mover, through, weights.mover) + weigh(&position.waiter, through, weights.waiter);
        // One number sorts fastest: the promise, inverted so that the best comes first, above the box in the low byte.
        ranked[count] = !promise << 8 | u32::from(at);
        count += 1;
    }
    ranked[..count].sort_unstable();
    ranked.into_iter().take(count).map(|rank| rank as u8)
}

fn weigh(side: &Holding, lines: Lines, [two, three, four]: [u32; 3]) -> u32 {
    let count = |marks| (side.lacks(marks) & lines).count_ones();
    two * count(2) + three * count(3) + four * count(4)
}

/// Drops a box if another that is kept lies on all its live lines, of both sides. Whoever takes that other box can
/// play on as if the two had changed places: each of its own lines comes no later, and none of the opponent's sooner.
fn undominated(position: &Position, mut moves: Boxes) -> Boxes {
    let geometry = position.geometry;
    let live = position.mover.live() | position.waiter.live();
    for at in boxes_in(moves) {
        let others = moves & !(1 << at);
        let mut on_all = others;
        let has_better = boxes_in(geometry.through(at) & live).all(|index| {
            on_all &= geometry.line(index);
            on_all != 0
        });
        if has_better && others != 0 {
            moves = others;
        }
    }
    moves
}
