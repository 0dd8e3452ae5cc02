//! Games in which each player holds every set of boxes that is as large as a line and is none.
//! A typing error in a table of lines invents such a line, and one of these games meets it.

use super::games::Game;
use crate::game::random::Random;
use crate::game::{Rules, boxes_in};

/// Every set of as many boxes as win, apart from the lines.
pub fn non_lines(rules: Rules) -> impl Iterator<Item = u64> {
    // This gives the next larger number with as many bits set: 0b0111, 0b1011, 0b1101, and so on.
    let next = |&set: &u64| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | ((set ^ carried) >> 2) >> set.trailing_zeros())
    };
    let sets = std::iter::successors(Some((1 << rules.win_length()) - 1), next);
    sets.take_while(move |&set| set <= rules.size().full()).filter(move |&set| !rules.has_line(set))
}

pub fn games(rules: Rules, random: &mut Random) -> Vec<Game> {
    let mut sets: Vec<_> = non_lines(rules).collect();
    random.shuffle(&mut sets);
    // These are the sets that each player has yet to hold.
    let mut pending = [sets.clone(), sets];
    let mut games = Vec::new();
    while pending.iter().any(|sets| !sets.is_empty()) {
        let positions = ever_fuller_positions(rules, &pending);
        let game = reaching_a_late_one(rules, &positions, random);
        // A set that no game reaches is left out.
        let done = game.as_ref().map_or(positions[0], |game| game.board.held_by_each());
        for (sets, held) in pending.iter_mut().zip(done) {
            sets.retain(|set| set & !held != 0);
        }
        if let Some(game) = game {
            games.push(game.finished());
        }
    }
    games
}

/// A game that reaches one of the `positions`, as late in the list as it can. Each player's boxes must make no line while
/// the other catches up, so a crowded position may not be playable.
fn reaching_a_late_one(rules: Rules, positions: &[[u64; 2]], random: &mut Random) -> Option<Game> {
    let mut count = positions.len();
    while count > 1 {
        if let Some(game) = (0..2).find_map(|_| Game::reaching(rules, positions[count - 1], 0, 0, random)) {
            return Some(game);
        }
        count = count * 3 / 4;
    }
    (0..100).find_map(|_| Game::reaching(rules, positions[0], 0, 0, random))
}

/// What the two players hold as box after box is given out, each where it brings the most pending sets nearer. The first
/// position has one whole set, so that every game makes headway.
fn ever_fuller_positions(rules: Rules, pending: &[Vec<u64>; 2]) -> Vec<[u64; 2]> {
    /// More sets than this choose no better boxes.
    const MOST_WEIGHED: usize = 1000;
    let further_behind = usize::from(pending[1].len() > pending[0].len());
    let mut held = [0; 2];
    held[further_behind] = pending[further_behind][0];
    let mut within_reach = pending.each_ref().map(|sets| sets[..sets.len().min(MOST_WEIGHED)].to_vec());
    let mut positions = vec![held];
    loop {
        for (player, sets) in within_reach.iter_mut().enumerate() {
            // A set is of no more interest once the other player has one of its boxes, or this one has them all.
            sets.retain(|set| set & held[1 - player] == 0 && set & !held[player] != 0);
        }
        let gains = [0, 1].map(|player| gains(&within_reach[player], held[player]));
        let Some(Gift { player, at, .. }) = best_gift(rules, held, &gains) else { return positions };
        held[player] |= 1 << at;
        positions.push(held);
    }
}

/// What each box is worth to a player who holds `held` and wants these sets. A set counts double for each box fewer that
/// it lacks.
fn gains(sets: &[u64], held: u64) -> [u32; 36] {
    let mut gains = [0; 36];
    for set in sets {
        let missing = set & !held;
        for at in boxes_in(missing) {
            gains[usize::from(at)] += 64 >> missing.count_ones();
        }
    }
    gains
}

/// A free box for the player with this index.
struct Gift {
    player: usize,
    at: u8,
    /// How much more the box is worth to this player than to the other.
    advantage: i64,
}

/// Of gifts that are as good, it takes the last.
fn best_gift(rules: Rules, held: [u64; 2], gains: &[[u32; 36]; 2]) -> Option<Gift> {
    let size = rules.size();
    let most_moves = [size.boxes().div_ceil(2), size.boxes() / 2].map(u32::from);
    let mut best: Option<Gift> = None;
    for at in boxes_in(size.full() & !(held[0] | held[1])) {
        for player in [0, 1] {
            let gain = gains[player][usize::from(at)];
            if gain == 0 || held[player].count_ones() >= most_moves[player] || rules.has_line(held[player] | 1 << at) {
                continue;
            }
            let advantage = i64::from(gain) - i64::from(gains[1 - player][usize::from(at)]);
            if best.as_ref().is_none_or(|best| advantage >= best.advantage) {
                best = Some(Gift { player, at, advantage });
            }
        }
    }
    best
}
