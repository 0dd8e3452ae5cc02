//! Builds legal games that reach a wanted position.

use crate::game::{Board, Direction, Player, ResultChecking, Rules, boxes_in, set_of};
use crate::random::Random;

/// A game in the making.
#[derive(Clone)]
pub struct Game {
    pub board: Board,
    pub moves: Vec<u8>,
}

impl Game {
    pub fn new(rules: Rules) -> Self {
        Self::from(Board::with(rules))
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
        set_of(boxes_in(self.board.free()).filter(|at| !self.board.rules().has_line(held | 1 << at)))
    }

    /// Plays until each player holds the `wanted` boxes, with nothing in `spared` and no line but a wanted one.
    /// `last`, if it is wanted, is its player's last move.
    pub fn reaching(rules: Rules, wanted: [u64; 2], spared: u64, last: u64, random: &mut Random) -> Option<Self> {
        let mut game = Self::new(rules);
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
    pub fn won_with(rules: Rules, winner: Player, boxes: u64, last: u8, random: &mut Random) -> Option<Self> {
        let wanted = Player::BOTH.map(|player| if player == winner { boxes } else { 0 });
        // The loser's random moves can run into a line of their own on a small board.
        (0..100).find_map(|_| Self::reaching(rules, wanted, 0, 1 << last, random))
    }

    /// A game that fills the board: a tie, or a win on the last box in one direction. `None` if none is found soon.
    pub fn filling(rules: Rules, win: Option<Direction>, random: &mut Random) -> Option<Self> {
        let mut lines: Vec<_> = rules.lines().iter().filter(|line| Some(line.direction) == win).collect();
        let last_player = Player::BOTH[usize::from(rules.size().boxes().is_multiple_of(2))];
        (0..20).find_map(|_| {
            random.shuffle(&mut lines);
            let line = lines.first().map_or(0, |line| line.boxes);
            let (mut held, last) = ([0; 2], set_of(random.pick(line)));
            held[last_player as usize] = line;
            let held = share_out(rules, held, line, &mut 2000, random)?;
            let mut game = Self::new(rules);
            while game.board.free() != 0 {
                let own = held[game.board.turn() as usize] & game.board.free();
                game.play(random.pick(if own == last { own } else { own & !last })?)?;
            }
            Some(game)
        })
    }

    /// Plays random moves to the end.
    pub fn random(rules: Rules, random: &mut Random) -> Self {
        let mut game = Self::new(rules);
        while random.pick(game.board.free()).and_then(|at| game.play(at)).is_some() {}
        game
    }

    /// Ends the game in few moves: both players help the line that is nearest to complete.
    pub fn finished(mut self) -> Self {
        while ResultChecking(&self.board).is_none() {
            let (board, free) = (self.board, self.board.free());
            let open = |player: Player| {
                let lines =
                    board.rules().lines().iter().filter(move |line| line.boxes & board.held(player.other()) == 0);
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

/// Gives the free boxes to the players in equal shares, so that no line arises but `allowed`. It backtracks, within `steps`.
fn share_out(rules: Rules, held: [u64; 2], allowed: u64, steps: &mut u32, random: &mut Random) -> Option<[u64; 2]> {
    let free = rules.size().full() & !(held[0] | held[1]);
    if free == 0 {
        return Some(held);
    }
    *steps = steps.checked_sub(1)?;
    let first = usize::from(random.pick(0b11)?);
    [first, 1 - first].into_iter().find_map(|player| {
        let mut more = held;
        more[player] |= 1 << free.trailing_zeros();
        let share = (u32::from(rules.size().boxes()) + 1 - player as u32) / 2;
        let has_line = rules.lines().iter().any(|line| line.boxes != allowed && line.boxes & !more[player] == 0);
        (more[player].count_ones() <= share && !has_line).then(|| share_out(rules, more, allowed, steps, random))?
    })
}
