//! Games in which each player holds every set of boxes that is as large as a line and is none.
//! A typing error in a table of lines invents such a line, and one of these games meets it.

use super::games::Game;
use crate::game::{Rules, boxes_in};
use crate::random::Random;

/// Every set of as many boxes as win, apart from the lines.
pub fn non_lines(rules: Rules) -> impl Iterator<Item = u64> {
    // The next larger number with as many bits set.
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
    let mut pending = [sets.clone(), sets];
    let mut games = Vec::new();
    while pending.iter().any(|sets| !sets.is_empty()) {
        // Each player's sets must stay harmless while the other catches up, so a crowded board may not be playable.
        let wanted = packed(rules, &pending);
        let mut shorter = std::iter::successors(Some(wanted.len()), |&count| (count > 1).then_some(count * 3 / 4));
        let game = shorter.find_map(|count| {
            let attempts = if count == 1 { 100 } else { 2 };
            (0..attempts).find_map(|_| Game::reaching(rules, wanted[count - 1], 0, 0, random))
        });
        let held = game.as_ref().map_or(wanted[0], |game| game.board.held_by_each());
        for (sets, held) in pending.iter_mut().zip(held) {
            sets.retain(|set| set & !held != 0);
        }
        // A set that no game reaches is left out.
        games.extend(game.map(Game::finished));
    }
    games
}

/// What the players hold as box after box is given out, each where it brings the most pending sets nearer.
/// It starts with one whole set.
fn packed(rules: Rules, pending: &[Vec<u64>; 2]) -> Vec<[u64; 2]> {
    /// More sets than this choose no better boxes.
    const WEIGHED: usize = 1000;
    let first = usize::from(pending[1].len() > pending[0].len());
    let mut held = [0; 2];
    held[first] = pending[first][0];
    let mut open = pending.each_ref().map(|sets| sets[..sets.len().min(WEIGHED)].to_vec());
    let most = [rules.size().boxes().div_ceil(2), rules.size().boxes() / 2].map(u32::from);
    let mut stages = vec![held];
    loop {
        let mut gains = [[0u32; 36]; 2];
        for player in 0..2 {
            open[player].retain(|set| set & held[1 - player] == 0 && set & !held[player] != 0);
            for missing in open[player].iter().map(|set| set & !held[player]) {
                boxes_in(missing).for_each(|at| gains[player][usize::from(at)] += 64 >> missing.count_ones());
            }
        }
        let free = boxes_in(rules.size().full() & !(held[0] | held[1]));
        let choices = free.flat_map(|at| [(0, at), (1, at)]).filter(|&(player, at)| {
            gains[player][usize::from(at)] > 0
                && held[player].count_ones() < most[player]
                && !rules.has_line(held[player] | 1 << at)
        });
        let advantage = |&(player, at): &(usize, u8)| {
            i64::from(gains[player][usize::from(at)]) - i64::from(gains[1 - player][usize::from(at)])
        };
        let Some((player, at)) = choices.max_by_key(advantage) else { return stages };
        held[player] |= 1 << at;
        stages.push(held);
    }
}
