//! Seeded random sessions, for tests and benchmarks.

use std::fmt::Write;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use tictactoe::{Board, ResultChecking, Size};

/// A whole session of random games, one answer a line. With `blunders`, some answers are refused.
pub fn random_session(seed: u64, side: u8, games: usize, blunders: bool) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |bound: u8| (random.next_u32() % u32::from(bound)) as u8;
    let size = Size::new(side).unwrap();
    let mut script = if blunders { format!("{}\n{}\n{side}\n", below(3), 7 + below(90)) } else { format!("{side}\n") };
    for game in 1..=games {
        let mut board = Board::new(size);
        while ResultChecking(&board).is_none() {
            let at = below(size.boxes() + 2);
            if blunders || board.play(at).is_ok() {
                writeln!(script, "{at}").unwrap();
            }
            board = board.play(at).unwrap_or(board);
        }
        script += if game < games { ["y\n", "Y\n"] } else { ["n\n", "N\n"] }[usize::from(below(2))];
    }
    script
}
