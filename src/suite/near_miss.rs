//! Positions that look like a win to a faulty program, packed several to a game.

use super::games::Game;
use crate::game::{Direction, Player, Rules, boxes_in, set_of};
use crate::random::Random;

/// Boxes that one player holds without having won.
#[derive(Clone, Copy)]
pub struct NearMiss {
    pub shape: Shape,
    pub boxes: u64,
    /// The box that would make it a line, and that stays empty.
    hole: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A line without one of its ends.
    Short,
    Gap,
    /// Over the board's edge.
    Wrap,
}

pub fn near_misses(rules: Rules) -> Vec<NearMiss> {
    let (size, run) = (rules.size(), rules.win_length());
    let side = size.side();
    let mut all = Vec::new();
    for line in rules.lines_of(run).chain(rules.lines_of(run + 1)) {
        for at in boxes_in(line.boxes) {
            let is_inner = line.boxes >> at > 1 && line.boxes.trailing_zeros() < at.into();
            all.push(NearMiss {
                shape: if is_inner { Shape::Gap } else { Shape::Short },
                boxes: line.boxes & !(1 << at),
                hole: 1 << at,
            });
        }
    }
    for (start, direction) in (0..size.boxes()).flat_map(|start| Direction::ALL.map(|direction| (start, direction))) {
        // A program runs over the edge by adding to a box's number, or by taking row and column modulo the side.
        let by_number = (0..run).map(|i| (start + i * direction.stride(size)).min(63));
        let (down, right) = direction.step();
        let round = |from: u8, by: i8, i: u8| (from as i8 + by * i as i8).rem_euclid(side as i8) as u8;
        let by_modulo = (0..run).map(|i| round(start / side, down, i) * side + round(start % side, right, i));
        let wraps = [set_of(by_number), set_of(by_modulo)].into_iter().filter(|boxes| boxes & !size.full() == 0);
        all.extend(wraps.map(|boxes| NearMiss { shape: Shape::Wrap, boxes, hole: 0 }));
    }
    all.retain(|miss| !rules.has_line(miss.boxes));
    all
}

/// Finished games in which each player holds each near miss at some point, with the first that each game shows.
pub fn games(rules: Rules, random: &mut Random) -> Vec<(NearMiss, Player, Game)> {
    let mut pending: Vec<_> =
        near_misses(rules).into_iter().flat_map(|miss| Player::BOTH.map(|player| (miss, player))).collect();
    let mut games = Vec::new();
    while let Some(&(first, first_player)) = pending.first() {
        let (mut wanted, mut spared, mut best) = ([0; 2], 0, None);
        pending.retain(|&(miss, player)| {
            let mut more = wanted;
            more[player as usize] |= miss.boxes;
            let holes = spared | miss.hole;
            let fits =
                more[0] & more[1] == 0 && (more[0] | more[1]) & holes == 0 && !rules.has_line(more[player as usize]);
            let attempts = if !fits {
                0
            } else if best.is_none() {
                100
            } else {
                1
            };
            let game = (0..attempts).find_map(|_| Game::reaching(rules, more, holes, 0, random));
            let stays = game.is_none() && best.is_some();
            if game.is_some() {
                (wanted, spared, best) = (more, holes, game);
            }
            stays
        });
        games.extend(best.map(|game| (first, first_player, game.finished())));
    }
    games
}

#[cfg(test)]
impl NearMiss {
    pub fn is_on(&self, board: &crate::game::Board, player: Player) -> bool {
        self.boxes & !board.held(player) == 0 && self.hole & !board.free() == 0
    }
}
