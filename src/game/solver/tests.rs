//! The solver and the levels, against a plain minimax and against positions solved by a separate program.

use std::collections::{HashMap, HashSet};

use super::perfect::sensible;
use super::position::Position;
use super::search::Search;
use super::*;
use crate::game::random::Random;
use crate::game::{Board, Outcome, Player, ResultChecking, Size, boxes_in, set_of};

fn after(side: u8, moves: &[u8]) -> Board {
    moves.iter().copied().try_fold(Board::new(Size::new(side).unwrap()), Board::play).unwrap()
}

fn children(board: Board) -> impl Iterator<Item = (u8, Board)> {
    boxes_in(board.free()).filter_map(move |at| Some((at, board.play(at).ok()?)))
}

/// Minimax with a memory and no pruning.
#[derive(Default)]
struct Minimax(HashMap<Board, i32>);

impl Minimax {
    /// For the mover: 0 for a draw, and 100 less the game's remaining moves for a win; the negative for a loss.
    fn score(&mut self, board: Board) -> i32 {
        if let Some(&score) = self.0.get(&board) {
            return score;
        }
        let score = match ResultChecking(&board) {
            Some(Outcome::Win(_)) => -100,
            Some(Outcome::Tie) => 0,
            None => children(board).map(|(_, next)| self.move_score(next)).max().unwrap(),
        };
        self.0.insert(board, score);
        score
    }

    /// The score of the move that led to `next`, for its maker.
    fn move_score(&mut self, next: Board) -> i32 {
        let score = -self.score(next);
        score - score.signum()
    }

    /// The moves that the manual promises of `perfect`.
    fn perfect(&mut self, board: Board) -> u64 {
        let score = self.score(board);
        let mut rated = Vec::new();
        for (at, next) in children(board).filter(|(at, _)| sensible(&board) >> at & 1 == 1) {
            if self.move_score(next) == score {
                rated.push((at, if score > 0 { 0.0 } else { self.trickiness(next) }));
            }
        }
        let top = rated.iter().map(|&(_, rating)| rating).fold(f64::MIN, f64::max);
        set_of(rated.into_iter().filter(|&(_, rating)| rating == top).map(|(at, _)| at))
    }

    fn trickiness(&mut self, board: Board) -> f64 {
        let replies: Vec<_> = boxes_in(sensible(&board)).map(|at| self.score(board.play(at).unwrap())).collect();
        // A line on the mover's fourth move is 7 moves away, and one on the waiter's fourth is 8.
        let (traps, misses) = (replies.iter().filter(|&&s| s >= 93), replies.iter().filter(|&&s| s <= -92));
        (traps.count() as f64 - misses.count() as f64) / replies.len().max(1) as f64
    }

    fn check(&mut self, board: Board) {
        let value = |score: i32| [Value::Loss, Value::Draw, Value::Win][(score.signum() + 1) as usize];
        let moves: Vec<_> = children(board).map(|(at, next)| (at, value(self.move_score(next)))).collect();
        let solution = solve(&board).unwrap();
        assert_eq!((solution.value, solution.moves), (value(self.score(board)), moves), "{board:?}");
        assert_eq!(perfect::moves(&board, &mut Search::default()), self.perfect(board), "{board:?}");
    }
}

/// A position with so many free boxes in which nobody threatens to win, as most random ones are decided at once.
fn quiet(size: Size, free: u32, random: &mut Random) -> Board {
    let mut board = Board::new(size);
    while board.free().count_ones() > free {
        let legal = children(board).filter(|(_, next)| ResultChecking(next).is_none());
        // Threats on the way are welcome: they leave sharper positions.
        let last = board.free().count_ones() == free + 1;
        let fit = legal.filter(|(at, next)| match last {
            true => sensible(next) == next.free(),
            false => sensible(&board) >> at & 1 == 1,
        });
        board = random.pick(set_of(fit.map(|(at, _)| at))).map_or(Board::new(size), |at| board.play(at).unwrap());
    }
    board
}

#[test]
fn every_classic_position_agrees_with_minimax() {
    let mut minimax = Minimax::default();
    minimax.score(Board::new(Size::CLASSIC));
    let (over, open): (Vec<Board>, _) = minimax.0.keys().partition(|board| ResultChecking(board).is_some());
    assert_eq!((over.len(), open.len()), (958, 4520));
    open.into_iter().for_each(|board| minimax.check(board));
    for board in over {
        assert_eq!((solve(&board), Computer::new(Level::Perfect, 0).choose(&board)), (None, None));
    }
}

#[test]
fn late_positions_agree_with_minimax() {
    let mut random = Random::new(1);
    let mut values = Vec::new();
    for (&size, free) in Size::ALL[1..].iter().flat_map(|size| (0..60).map(move |round| (size, 8 + round % 4))) {
        let (mut minimax, board) = (Minimax::default(), quiet(size, free, &mut random));
        minimax.check(board);
        children(board).filter(|(_, next)| ResultChecking(next).is_none()).for_each(|(_, next)| minimax.check(next));
        values.extend(solve(&board).unwrap().moves.into_iter().map(|(_, value)| value));
    }
    assert!([Value::Loss, Value::Draw, Value::Win].iter().all(|value| values.contains(value)));
}

/// Whether the mover can force a line within so many moves, by trying everything but moves that overlook a threat.
fn wins_plainly(board: Board, within: u8, known: &mut HashMap<(Board, u8), bool>) -> bool {
    if let Some(&wins) = known.get(&(board, within)) {
        return wins;
    }
    let tried = |board: Board| boxes_in(sensible(&board)).map(move |at| board.play(at).unwrap());
    let wins = tried(board).any(|next| match ResultChecking(&next) {
        Some(outcome) => outcome != Outcome::Tie,
        None => {
            within > 1
                && tried(next).all(|last| ResultChecking(&last).is_none() && wins_plainly(last, within - 1, known))
        }
    });
    known.insert((board, within), wins);
    wins
}

/// Zones and runs of threats matter most on open boards, where minimax cannot reach the end.
#[test]
fn short_wins_on_open_boards_agree_with_a_plain_search() {
    let mut random = Random::new(2);
    let mut answers = HashSet::new();
    for round in 0..60 {
        let board = quiet(Size::ALL[2 + round % 2], 18 + round as u32 % 5, &mut random);
        let mut known = HashMap::new();
        for within in 2..=4 {
            let wins = wins_plainly(board, within, &mut known);
            assert_eq!(Search::default().wins(&Position::new(&board), within), wins, "{board:?} within {within}");
            answers.insert((within, wins));
        }
    }
    assert_eq!(answers.len(), 6);
}

#[test]
fn threads_that_share_the_table_agree_with_a_separate_program() {
    let rows: Vec<_> = include_str!("../../../tests/data/positions.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 206);
    let check = |row: &&str| {
        let [side, moves, value, best] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let boxes = |list: &str| list.split_whitespace().map(|at| at.parse::<u8>().unwrap()).collect::<Vec<_>>();
        let solution = solve(&after(side.parse().unwrap(), &boxes(moves))).unwrap();
        assert_eq!((&*format!("{:?}", solution.value).to_lowercase(), solution.best()), (value, boxes(best)), "{row}");
    };
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| rows.iter().for_each(check));
        }
    });
}

/// Every choice that any seed could make is followed, against every reply.
#[test]
fn nothing_beats_perfect_on_the_classic_board() {
    fn outcomes(board: Board, computer: Player) -> HashSet<Outcome> {
        let moves = match ResultChecking(&board) {
            Some(outcome) => return HashSet::from([outcome]),
            None if board.turn() == computer => perfect::moves(&board, &mut Search::default()),
            None => board.free(),
        };
        boxes_in(moves).flat_map(|at| outcomes(board.play(at).unwrap(), computer)).collect()
    }
    for computer in Player::BOTH {
        let found = outcomes(Board::new(Size::CLASSIC), computer);
        assert_eq!(found, HashSet::from([Outcome::Win(computer), Outcome::Tie]));
    }
}

/// How often each box is chosen in so many tries.
fn choices(level: Level, board: Board, tries: u64) -> HashMap<u8, u32> {
    let mut counts = HashMap::new();
    (0..tries).for_each(|seed| *counts.entry(Computer::new(level, seed).choose(&board).unwrap()).or_default() += 1);
    counts
}

fn chosen(level: Level, side: u8, moves: &[u8]) -> Vec<u8> {
    boxes_in(set_of(choices(level, after(side, moves), 100).into_keys())).collect()
}

#[test]
fn random_is_even_and_heeds_no_threat() {
    let counts = choices(Level::Random, after(3, &[0, 3, 1, 4]), 10_000);
    assert_eq!(counts.len(), 5);
    // Four standard deviations either side of 2,000.
    assert!(counts.values().all(|count| (1840..=2160).contains(count)), "{counts:?}");
}

#[test]
fn casual_wins_or_else_blocks_or_else_plays_anywhere() {
    assert_eq!(chosen(Level::Casual, 3, &[0, 3, 1, 4]), [2]);
    assert_eq!(chosen(Level::Casual, 3, &[0, 3, 1]), [2]);
    assert_eq!(chosen(Level::Casual, 3, &[4]), [0, 1, 2, 3, 5, 6, 7, 8]);
    assert_eq!(chosen(Level::Casual, 6, &[13, 0, 14, 5, 15]), [12, 16]);
}

#[test]
fn perfect_sets_traps_and_fights_on_when_lost() {
    // Every opening draws, but a corner leaves the opponent only one good reply.
    assert_eq!(chosen(Level::Perfect, 3, &[]), [0, 2, 6, 8]);
    assert_eq!(chosen(Level::Perfect, 6, &[13, 0, 14, 5, 15]), [12, 16]);
}

/// Saved games hold only a seed. A change that fails this test breaks them, so never update these moves.
#[test]
fn seeds_give_the_same_games_in_every_release() {
    use Level::{Casual, Perfect, Random};
    let games: [(u8, [Level; 2], u64, &[u8]); 11] = [
        (3, [Random, Random], 0, &[0, 7, 6, 2, 3]),
        (6, [Random, Random], u64::MAX, &[27, 33, 34, 16, 8, 20, 13, 29, 19, 4, 31, 2, 7, 26, 14, 23, 25]),
        (3, [Casual, Casual], 1, &[6, 8, 5, 4, 0, 3, 2, 1, 7]),
        (5, [Casual, Casual], 2, &[8, 18, 6, 22, 0, 7, 5, 21, 19, 9, 13, 15, 3, 23, 20, 24]),
        (3, [Perfect, Perfect], 3, &[8, 4, 0, 7, 1, 2, 6, 3, 5]),
        (4, [Perfect, Perfect], 4, &[7, 14, 10, 9, 12, 4, 2, 15, 0, 5, 6, 11, 3, 1, 13, 8]),
        (
            5,
            [Perfect, Perfect],
            5,
            &[6, 12, 11, 16, 8, 7, 17, 23, 13, 22, 21, 9, 2, 18, 1, 0, 15, 14, 19, 3, 20, 10, 24, 5, 4],
        ),
        (6, [Perfect, Perfect], 6, &[15, 20, 8, 22, 21, 27, 9, 3, 7, 6, 10]),
        (5, [Perfect, Casual], 7, &[18, 3, 12, 4, 6, 0, 24]),
        (6, [Casual, Perfect], 8, &[6, 21, 7, 16, 20, 26, 31, 11]),
        (6, [Random, Perfect], 9, &[15, 20, 12, 14, 24, 8, 28, 2]),
    ];
    for (side, levels, seed, expected) in games {
        let mut players = levels.map(|level| Computer::new(level, seed));
        let mut moves = Vec::new();
        while let Some(at) = players[moves.len() % 2].choose(&after(side, &moves)) {
            moves.push(at);
        }
        assert_eq!(moves, expected, "{side} {levels:?} {seed}");
    }
}
