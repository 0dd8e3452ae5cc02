//! Builds legal games that reach a wanted position.

use crate::game::{Board, Player, ResultChecking, Size, boxes_in, set_of};
use crate::random::Random;

/// A game in the making.
#[derive(Clone)]
pub struct Game {
    pub board: Board,
    pub moves: Vec<u8>,
}

impl Game {
    pub fn new(size: Size) -> Self {
        Self::from(Board::new(size))
    }

    pub fn from(board: Board) -> Self {
        Self { board, moves: Vec::new() }
    }

    pub fn play(&mut self, at: u8) -> Option<()> {
        self.board = self.board.play(at).ok()?;
        self.moves.push(at);
        Some(())
    }

    /// The free boxes that would give the player to move no line, even with `extra` in hand.
    fn harmless(&self, extra: u64) -> u64 {
        let held = self.board.held(self.board.turn()) | extra;
        set_of(boxes_in(self.board.free()).filter(|at| !self.board.size().has_line(held | 1 << at)))
    }

    /// Plays until each player holds the `wanted` boxes, with nothing in `spared` and no line but a wanted one.
    /// `last`, if it is wanted, is its player's last move.
    pub fn reaching(size: Size, wanted: [u64; 2], spared: u64, last: u64, random: &mut Random) -> Option<Self> {
        let mut game = Self::new(size);
        let all_wanted = wanted[0] | wanted[1];
        while game.board.free() & all_wanted != 0 {
            let own = wanted[game.board.turn() as usize];
            let missing = own & game.board.free();
            game.play(match boxes_in(missing & !last).chain(boxes_in(missing)).next() {
                Some(at) => at,
                None => random.pick(game.harmless(own) & !all_wanted & !spared)?,
            })?;
        }
        Some(game)
    }

    /// A game that `winner` wins with exactly these boxes, the last move being `last`.
    pub fn won_with(size: Size, winner: Player, boxes: u64, last: u8, random: &mut Random) -> Option<Self> {
        let wanted = Player::BOTH.map(|player| if player == winner { boxes } else { 0 });
        // The loser's random moves can run into a line of their own on a small board.
        (0..100).find_map(|_| Self::reaching(size, wanted, 0, 1 << last, random))
    }

    /// A random game that fills the board, and whose final position is `wanted`.
    pub fn filling(size: Size, random: &mut Random, wanted: impl Fn(&Board) -> bool) -> Self {
        let mut attempt = || {
            let mut game = Self::new(size);
            while game.board.free().count_ones() > 1 {
                game.play(random.pick(game.harmless(0))?)?;
            }
            game.play(boxes_in(game.board.free()).next()?)?;
            wanted(&game.board).then_some(game)
        };
        loop {
            if let Some(game) = attempt() {
                return game;
            }
        }
    }

    /// Ends the game in few moves: both players help the line that is nearest to complete.
    pub fn finished(mut self) -> Self {
        while ResultChecking(&self.board).is_none() {
            let (board, free) = (self.board, self.board.free());
            let open = |player: Player| {
                let lines =
                    board.size().lines().iter().filter(move |line| line.boxes & board.held(player.other()) == 0);
                lines.map(move |line| ((line.boxes & free).count_ones(), player != board.turn(), line.boxes))
            };
            let choices = match open(Player::One).chain(open(Player::Two)).min() {
                Some((_, false, line)) => line & free,
                Some((_, true, line)) if free & !line != 0 => free & !line,
                _ => free,
            };
            self.play(choices.trailing_zeros() as u8);
        }
        self
    }
}
