//! Builds legal games that reach a wanted position.

use crate::game::random::Random;
use crate::game::{Board, Direction, Player, ResultChecking, Rules, boxes_in, set_of};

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

    /// An illegal move changes nothing, and gives `None`.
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
    /// All three are sets of boxes. A wanted box in `last` is played after its player's other ones.
    pub fn reaching(rules: Rules, wanted: [u64; 2], spared: u64, last: u64, random: &mut Random) -> Option<Self> {
        let mut game = Self::new(rules);
        let all_wanted = wanted[0] | wanted[1];
        while game.board.free() & all_wanted != 0 {
            let wanted_by_mover = wanted[game.board.turn() as usize];
            let missing = wanted_by_mover & game.board.free();
            let at = match boxes_in(missing & !last).chain(boxes_in(missing)).next() {
                Some(at) => at,
                // This player has all that is wanted, and must still move while the other catches up.
                None => random.pick(game.harmless(wanted_by_mover) & !all_wanted & !spared)?,
            };
            game.play(at)?;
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
            Self::filling_with(rules, last_player, lines.first().map_or(0, |line| line.boxes), random)
        })
    }

    /// One attempt at a game that fills the board, and whose only line is completed by the last move. `line` is empty for
    /// a tie.
    fn filling_with(rules: Rules, last_player: Player, line: u64, random: &mut Random) -> Option<Self> {
        let last_box = set_of(random.pick(line));
        let mut held = [0; 2];
        held[last_player as usize] = line;
        let held = share_out(rules, held, line, &mut 2000, random)?;
        let mut game = Self::new(rules);
        while game.board.free() != 0 {
            let unplayed = held[game.board.turn() as usize] & game.board.free();
            let choices = if unplayed == last_box { unplayed } else { unplayed & !last_box };
            game.play(random.pick(choices)?)?;
        }
        Some(game)
    }

    /// Plays random moves to the end.
    pub fn random(rules: Rules, random: &mut Random) -> Self {
        let mut game = Self::new(rules);
        // The loop ends on a move that is refused, whose draw from `random` the later games depend on.
        while let Some(at) = random.pick(game.board.free()) {
            if game.play(at).is_none() {
                break;
            }
        }
        game
    }

    /// Ends the game in few moves: both players help the line that is nearest to complete.
    pub fn finished(mut self) -> Self {
        while ResultChecking(&self.board).is_none() {
            let free = self.board.free();
            let choices = match OpenLine::nearest(&self.board) {
                Some(line) if !line.is_of_waiting_player => line.boxes & free,
                Some(line) if free & !line.boxes != 0 => free & !line.boxes,
                _ => free,
            };
            self.play(choices.trailing_zeros() as u8);
        }
        self
    }
}

/// A line that one player can still complete. The least is the nearest, and an earlier field counts before a later one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct OpenLine {
    free_boxes: u32,
    is_of_waiting_player: bool,
    boxes: u64,
}

impl OpenLine {
    fn nearest(board: &Board) -> Option<Self> {
        let lines_of = |player: Player| {
            let open = board.rules().lines().iter().filter(move |line| line.boxes & board.held(player.other()) == 0);
            open.map(move |line| Self {
                free_boxes: (line.boxes & board.free()).count_ones(),
                is_of_waiting_player: player != board.turn(),
                boxes: line.boxes,
            })
        };
        Player::BOTH.into_iter().flat_map(lines_of).min()
    }
}

/// Gives the free boxes to the players in equal shares, so that no line arises but `allowed`. It backtracks, and gives up
/// when it has used all its `steps`.
fn share_out(rules: Rules, held: [u64; 2], allowed: u64, steps: &mut u32, random: &mut Random) -> Option<[u64; 2]> {
    let free = rules.size().full() & !(held[0] | held[1]);
    if free == 0 {
        return Some(held);
    }
    *steps = steps.checked_sub(1)?;
    let tried_first = usize::from(random.pick(0b11)?);
    for player in [tried_first, 1 - tried_first] {
        let mut with_box = held;
        with_box[player] |= 1 << free.trailing_zeros();
        // The first player gets the odd box.
        let share = (u32::from(rules.size().boxes()) + 1 - player as u32) / 2;
        let has_line = rules.lines().iter().any(|line| line.boxes != allowed && line.boxes & !with_box[player] == 0);
        if with_box[player].count_ones() > share || has_line {
            continue;
        }
        if let Some(shared) = share_out(rules, with_box, allowed, steps, random) {
            return Some(shared);
        }
    }
    None
}
