//! Short sessions that show how a program talks, before any case is judged.

use super::Answers;
use super::games::Game;
use crate::game::random::Random;
use crate::game::{Direction, Player, Rules, Size};

/// A session of games, each but the last followed by a yes.
pub fn session(rules: Rules, games: &[&[u8]]) -> Answers {
    let mut answers = Answers::from_iter([rules.size().side()]);
    for (number, moves) in (1..).zip(games) {
        answers.extend(*moves);
        answers.push(if number < games.len() { 'y' } else { 'n' });
    }
    answers
}

/// A game that starts with these answers, of which some may be refused.
fn starting(rules: Rules, start: &[u8]) -> Vec<u8> {
    let mut game = Game::new(rules);
    for &at in start {
        game.play(at);
    }
    // The game has kept only the legal moves, and the program is to get them all.
    game.moves = start.to_vec();
    game.finished().moves
}

/// A box, the one to its right and the one below it. All are single digits.
pub fn first_boxes(size: Size) -> [u8; 3] {
    [1, 2, size.side() + 1]
}

/// A game that starts on each of [`first_boxes`], which shows where a program draws rows and columns.
/// The second tries a box that is taken, and the third one off the board.
pub fn openings(rules: Rules) -> [Vec<u8>; 3] {
    let [first, right, below] = first_boxes(rules.size());
    [&[first, right, below, below + 1][..], &[right, first, right], &[below, right, rules.size().boxes()]]
        .map(|start| starting(rules, start))
}

/// A game whose first five moves take the first and the last box, which shows how a program numbers them.
pub fn corners(rules: Rules) -> Vec<u8> {
    let size = rules.size();
    starting(rules, &[size.side() + 1, 0, size.boxes() - 1, 2, 1])
}

/// The game of [`corners`], with a box off the board as its second answer.
pub fn corners_with_refusal(rules: Rules) -> Vec<u8> {
    let mut moves = corners(rules);
    moves.insert(1, rules.size().boxes());
    moves
}

/// A win for `winner` in one direction, completed at the line's end.
fn win(rules: Rules, winner: Player, direction: Direction) -> Option<Vec<u8>> {
    let line = rules.lines().iter().find(|line| line.direction == direction)?;
    Some(Game::won_with(rules, winner, line.boxes, line.boxes.ilog2() as u8, &mut Random::new(0))?.moves)
}

/// A win in each direction, for the players in turn.
pub fn wins(rules: Rules) -> Vec<Vec<u8>> {
    let winners = Player::BOTH.into_iter().cycle();
    winners.zip(Direction::ALL).filter_map(|(winner, direction)| win(rules, winner, direction)).collect()
}

pub fn tie(rules: Rules) -> Option<Vec<u8>> {
    Some(Game::filling(rules, None, &mut Random::new(0))?.moves)
}
