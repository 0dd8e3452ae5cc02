//! Positions that look like a win to a faulty program, packed several to a game.

use super::games::Game;
use crate::game::random::Random;
use crate::game::{Direction, Player, Rules, Size, boxes_in, set_of};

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
    /// A line without one of its inner boxes.
    Gap,
    /// A line that runs over the board's edge, such as 2, 3 and 4 on 3×3.
    Wrap,
}

pub fn near_misses(rules: Rules) -> Vec<NearMiss> {
    let (size, length) = (rules.size(), rules.win_length());
    let mut all = Vec::new();
    for line in rules.lines_of(length).chain(rules.lines_of(length + 1)) {
        for at in boxes_in(line.boxes) {
            let is_inner = line.boxes >> at > 1 && line.boxes.trailing_zeros() < at.into();
            all.push(NearMiss {
                shape: if is_inner { Shape::Gap } else { Shape::Short },
                boxes: line.boxes & !(1 << at),
                hole: 1 << at,
            });
        }
    }
    for start in 0..size.boxes() {
        for direction in Direction::ALL {
            for boxes in wrapped_lines(size, start, direction, length) {
                if boxes & !size.full() == 0 {
                    all.push(NearMiss { shape: Shape::Wrap, boxes, hole: 0 });
                }
            }
        }
    }
    all.retain(|miss| !rules.has_line(miss.boxes));
    all
}

/// The boxes that a program takes for a line if it does not stop at the edge. It may add to a box's number, or take row
/// and column modulo the side. On 3×3, the row from box 2 is then 2, 3, 4 or 2, 0, 1.
fn wrapped_lines(size: Size, start: u8, direction: Direction, length: u8) -> [u64; 2] {
    let side = size.side();
    let by_number = (0..length).map(|steps| (start + steps * direction.stride(size)).min(63));
    let (down, right) = direction.step();
    let wrap = |from: u8, by: i8, steps: u8| (from as i8 + by * steps as i8).rem_euclid(side as i8) as u8;
    let by_modulo = (0..length).map(|steps| wrap(start / side, down, steps) * side + wrap(start % side, right, steps));
    [set_of(by_number), set_of(by_modulo)]
}

/// A near miss for one player to hold.
#[derive(Clone, Copy)]
pub struct Goal {
    pub miss: NearMiss,
    pub player: Player,
}

/// Finished games in which each player holds each near miss at some point. Each game comes with the first goal that was
/// tried for it.
pub fn games(rules: Rules, random: &mut Random) -> Vec<(Goal, Game)> {
    let mut pending: Vec<_> =
        near_misses(rules).into_iter().flat_map(|miss| Player::BOTH.map(|player| Goal { miss, player })).collect();
    let mut games = Vec::new();
    while let Some(&first) = pending.first() {
        let mut packing = Packing::default();
        let mut left_over = Vec::new();
        for goal in pending {
            // A goal that no game reaches even alone is dropped.
            let is_alone = packing.game.is_none();
            if !packing.try_add(rules, goal, random) && !is_alone {
                left_over.push(goal);
            }
        }
        pending = left_over;
        if let Some(game) = packing.game {
            games.push((first, game.finished()));
        }
    }
    games
}

/// The goals that share one game.
#[derive(Default)]
struct Packing {
    /// The boxes that each player must hold.
    wanted: [u64; 2],
    /// The boxes that must stay empty.
    holes: u64,
    /// A game that reaches that position, once there is a goal.
    game: Option<Game>,
}

impl Packing {
    /// Adds the goal if a game is found that reaches it with all the others, and says whether it did.
    fn try_add(&mut self, rules: Rules, Goal { miss, player }: Goal, random: &mut Random) -> bool {
        let mut wanted = self.wanted;
        wanted[player as usize] |= miss.boxes;
        let holes = self.holes | miss.hole;
        let clashes = wanted[0] & wanted[1] != 0 || (wanted[0] | wanted[1]) & holes != 0;
        if clashes || rules.has_line(wanted[player as usize]) {
            return false;
        }
        // A later goal gets another chance in the next game, and the first does not.
        let attempts = if self.game.is_none() { 100 } else { 1 };
        let Some(game) = (0..attempts).find_map(|_| Game::reaching(rules, wanted, holes, 0, random)) else {
            return false;
        };
        *self = Self { wanted, holes, game: Some(game) };
        true
    }
}

#[cfg(test)]
impl NearMiss {
    pub fn is_on(&self, board: &crate::game::Board, player: Player) -> bool {
        self.boxes & !board.held(player) == 0 && self.hole & !board.free() == 0
    }
}
