//! A position, the moves that it allows, and its result.

use super::{Rules, Size};

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// The side that moves first.
    One,
    /// The side that moves second.
    Two,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player has a line.
    Win(Player),
    /// The board is full, and nobody has a line.
    Tie,
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Illegal {
    /// The board has no such box.
    OffBoard,
    /// The box already holds a mark.
    Taken,
    /// The game has ended.
    GameOver,
}

/// A position that legal play can reach. Boxes are numbered from 0, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rules: Rules,
    held: [u64; 2],
    turn: Player,
}

impl Player {
    pub(crate) const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// The opponent.
    pub const fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// 1 or 2.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }
}

impl Board {
    /// An empty board.
    pub const fn new(size: Size) -> Self {
        Self::with(Rules::usual(size))
    }

    pub(crate) const fn with(rules: Rules) -> Self {
        Self { rules, held: [0; 2], turn: Player::One }
    }

    pub(crate) const fn rules(&self) -> Rules {
        self.rules
    }

    /// The board's size.
    pub const fn size(&self) -> Size {
        self.rules.size()
    }

    /// Who moves next.
    pub const fn turn(&self) -> Player {
        self.turn
    }

    /// Whose mark is in box `at`, if anyone's.
    pub fn owner(&self, at: u8) -> Option<Player> {
        let on_board = at < self.size().boxes();
        Player::BOTH.into_iter().find(|&player| on_board && self.held(player) >> at & 1 == 1)
    }

    /// The position after the player to move takes box `at`.
    pub fn play(mut self, at: u8) -> Result<Self, Illegal> {
        if ResultChecking(&self).is_some() {
            return Err(Illegal::GameOver);
        }
        if at >= self.size().boxes() {
            return Err(Illegal::OffBoard);
        }
        if self.free() >> at & 1 == 0 {
            return Err(Illegal::Taken);
        }
        self.held[self.turn as usize] |= 1 << at;
        self.turn = self.turn.other();
        Ok(self)
    }

    /// The boxes that `player` holds, as a bitboard.
    pub(crate) const fn held(&self, player: Player) -> u64 {
        self.held[player as usize]
    }

    /// The boxes of player 1, and those of player 2.
    pub(crate) const fn held_by_each(&self) -> [u64; 2] {
        self.held
    }

    /// The empty boxes, as a bitboard.
    pub(crate) const fn free(&self) -> u64 {
        self.size().full() & !(self.held[0] | self.held[1])
    }

    /// The complete lines: none before a win, and several if one move made several.
    pub(crate) fn winning_lines(&self) -> impl Iterator<Item = super::Line> + use<> {
        let held = self.held(self.turn.other());
        self.rules.lines().iter().copied().filter(move |line| line.boxes & !held == 0)
    }
}

/// The result of the game, or `None` while it goes on. The coursework prescribes the name.
#[allow(non_snake_case)]
pub fn ResultChecking(board: &Board) -> Option<Outcome> {
    // Play stops at the first line, so only the player who moved last can have one.
    let mover = board.turn.other();
    if board.rules.has_line(board.held(mover)) {
        Some(Outcome::Win(mover))
    } else {
        (board.free() == 0).then_some(Outcome::Tie)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{boxes_in, set_of};

    fn count(board: Board, totals: &mut [u32; 3]) {
        match ResultChecking(&board) {
            Some(Outcome::Win(player)) => totals[player as usize] += 1,
            Some(Outcome::Tie) => totals[2] += 1,
            None => boxes_in(board.free()).for_each(|at| count(board.play(at).unwrap(), totals)),
        }
    }

    #[test]
    fn all_classic_games_give_the_known_totals() {
        let mut totals = [0; 3];
        count(Board::new(Size::CLASSIC), &mut totals);
        assert_eq!(totals, [131_184, 77_904, 46_080]);
    }

    #[test]
    fn each_size_has_its_number_of_lines() {
        assert_eq!(Size::ALL.map(|size| Rules::usual(size).lines().len()), [8, 10, 28, 54]);
    }

    #[test]
    fn every_line_wins_for_both_players_and_only_on_its_last_box() {
        for size in Size::ALL {
            for (line, winner) in
                Rules::usual(size).lines().iter().flat_map(|line| Player::BOTH.map(|player| (line, player)))
            {
                let mut to_take = boxes_in(line.boxes).peekable();
                let mut board = Board::new(size);
                while to_take.peek().is_some() {
                    assert_eq!(ResultChecking(&board), None);
                    board = if board.turn() == winner {
                        board.play(to_take.next().unwrap()).unwrap()
                    } else {
                        let mut replies = boxes_in(board.free() & !line.boxes).map(|at| board.play(at).unwrap());
                        replies.find(|next| next.winning_lines().count() == 0).unwrap()
                    };
                }
                assert_eq!(ResultChecking(&board), Some(Outcome::Win(winner)));
                assert_eq!(board.winning_lines().collect::<Vec<_>>(), [*line]);
            }
        }
    }

    #[test]
    fn no_other_four_boxes_are_a_line() {
        for &size in &Size::ALL[1..] {
            let n = size.boxes();
            let mut found = 0;
            for (a, b) in (0..n).flat_map(|a| (0..a).map(move |b| (a, b))) {
                for (c, d) in (0..b).flat_map(|c| (0..c).map(move |d| (c, d))) {
                    found += usize::from(Rules::usual(size).has_line(set_of([a, b, c, d])));
                }
            }
            assert_eq!(found, Rules::usual(size).lines().len());
        }
    }

    #[test]
    fn any_win_length_needs_just_its_lines() {
        for rules in Size::ALL.into_iter().flat_map(|size| (3..=6).filter_map(move |length| Rules::new(size, length))) {
            let mut random = crate::game::random::Random::new(1);
            for count in (0..2000).map(|round| round % 50) {
                let set = set_of((0..count).filter_map(|_| random.pick(rules.size().full())));
                assert_eq!(rules.has_line(set), rules.lines().iter().any(|line| line.boxes & !set == 0), "{rules:?}");
            }
            let spare = usize::from(rules.size().side() - rules.win_length() + 1);
            assert_eq!(rules.lines().len(), 2 * spare * (usize::from(rules.size().side()) + spare));
        }
    }

    #[test]
    fn illegal_moves_say_why() {
        let play = |moves: &[u8]| moves.iter().try_fold(Board::new(Size::CLASSIC), |board, &at| board.play(at));
        assert_eq!(play(&[9]), Err(Illegal::OffBoard));
        assert_eq!(play(&[255]), Err(Illegal::OffBoard));
        assert_eq!(play(&[4, 4]), Err(Illegal::Taken));
        assert_eq!(play(&[0, 3, 1, 4, 2, 5]), Err(Illegal::GameOver));
    }
}
