//! The moves among which `perfect` chooses.
//!
//! Saved games hold only a seed, so this set may never change. That is why it is defined by facts about the game alone,
//! each of the form "this side can force a line within so many moves", and by nothing in how the search finds them.

use std::collections::BTreeMap;

use super::geometry::Boxes;
use super::position::Position;
use super::search::{EVER, Search};
use crate::game::{Board, boxes_in, set_of};

/// How many of a side's moves ahead a trap is seen. Changing it would change saved games.
const HORIZON: u8 = 4;

/// A multiple of every number up to 36, so that a mean over the replies is a whole number.
const WHOLE: i64 = 144_403_552_893_600;

/// The best moves in a game that is not over.
pub fn moves(board: &Board, search: &mut Search) -> Boxes {
    let position = Position::new(board);
    if position.mover.lacks(1) != 0 {
        return sensible(board);
    }
    let options = boxes_in(sensible(board));
    if search.wins(&position, EVER) {
        let length = shortest(|within| search.wins(&position, within));
        return set_of(options.filter(|&at| search.loses(&position.play(at), length - 1)));
    }
    if search.loses(&position, EVER) {
        let length = shortest(|within| search.loses(&position, within));
        let longest = set_of(options.filter(|&at| !search.wins(&position.play(at), length - 1)));
        return by_trickiness(board, longest, search)[0];
    }
    // Proving a draw costs far more than rating a move, so the moves are proved in order of their rating.
    let ranks = by_trickiness(board, sensible(board), search);
    let drawing = |equals| set_of(boxes_in(equals).filter(|&at| !search.wins(&position.play(at), EVER)));
    ranks.into_iter().map(drawing).find(|&set| set != 0).expect("some move holds a draw")
}

/// The moves that win, or else those that block a win, or else all.
pub fn sensible(board: &Board) -> u64 {
    let completes =
        |player| set_of(boxes_in(board.free()).filter(|at| board.rules().has_line(board.held(player) | 1 << at)));
    let urgent = [board.turn(), board.turn().other()].into_iter().map(completes).find(|&set| set != 0);
    urgent.unwrap_or(board.free())
}

/// The moves in sets of equal trickiness, the trickiest first.
fn by_trickiness(board: &Board, moves: Boxes, search: &mut Search) -> Vec<Boxes> {
    let mut ranks = BTreeMap::new();
    for at in boxes_in(moves) {
        let next = board.play(at).expect("the box is free");
        *ranks.entry(trickiness(&next, search)).or_default() |= 1 << at;
    }
    ranks.into_values().rev().collect()
}

/// The fewest moves that suffice for a win that is known to exist.
fn shortest(mut suffices: impl FnMut(u8) -> bool) -> u8 {
    (1..EVER).find(|&within| suffices(within)).unwrap_or(EVER)
}

/// How likely the mover is to go wrong: the share of its sensible moves that lose soon, less the share that win soon.
/// Moves that overlook a threat do not count, or any idle threat would pass for a trap.
fn trickiness(board: &Board, search: &mut Search) -> i64 {
    let position = Position::new(board);
    if position.mover.lacks(1) != 0 {
        return -WHOLE;
    }
    let replies = sensible(board);
    let rate = |at| {
        let next = position.play(at);
        if search.wins(&next, HORIZON) {
            1
        } else if search.loses(&next, HORIZON) {
            -1
        } else {
            0
        }
    };
    boxes_in(replies).map(rate).sum::<i64>() * WHOLE / i64::from(replies.count_ones().max(1))
}
