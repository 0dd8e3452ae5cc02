//! The solver's nodes, time and memory, beside a plain solver and a textbook alpha-beta.

mod common;
#[path = "solver/plain.rs"]
mod plain;
#[path = "solver/textbook.rs"]
mod textbook;

// The solver is no part of the library's API, so its sources are compiled in.
#[allow(unused)]
#[path = "../src/game/random.rs"]
mod random;
#[allow(unused)]
#[path = "../src/game/rules/mod.rs"]
mod rules;
#[allow(unused)]
#[path = "../src/game/solver/mod.rs"]
mod solver;
mod game {
    pub(crate) use crate::random;
    pub(crate) use crate::rules::*;
}

use std::process::Command;
use std::time::Instant;

use common::{TTT, medians, peak_mib, verdict};
use game::{Board, Player, ResultChecking, Size, set_of};
use random::Random;
use solver::search::Search;
use solver::{Computer, Level, perfect};

/// Games for each size, starter and kind of opponent.
const GAMES: u64 = 25;

/// The argument that makes this program time the replies of one game.
const ONE_GAME: &str = "--one-game";

fn main() {
    let args: Vec<_> = std::env::args().skip(1).collect();
    if let Some((_, numbers)) = args.split_first().filter(|(flag, _)| *flag == ONE_GAME) {
        return time_replies(&numbers.iter().map(|number| number.parse::<u8>().unwrap()).collect::<Vec<_>>());
    }
    first_moves();
    replies();
    memory();
    beside_alpha_beta();
}

fn solve_command(side: u8, moves: &[u8]) -> Command {
    let mut command = Command::new(TTT);
    command.args(["solve", "--format", "json", "--size", &side.to_string()]).args(moves.iter().map(u8::to_string));
    command
}

/// The value of each free box (1, 0 or -1) and the nodes, from a new process and so from an empty table.
fn solve_cold(side: u8, moves: &[u8]) -> (Vec<i8>, u64) {
    let json: serde_json::Value = serde_json::from_slice(&solve_command(side, moves).output().unwrap().stdout).unwrap();
    let value = |entry: &serde_json::Value| i8::from(entry["value"] == "win") - i8::from(entry["value"] == "loss");
    (json["moves"].as_array().unwrap().iter().map(value).collect(), json["nodes"].as_u64().unwrap())
}

fn first_moves() {
    let (mut ours, mut theirs) = Default::default();
    let [time, plain_time] = medians(3, [&mut || ours = solve_cold(6, &[]), &mut || theirs = plain::solve()]);
    let ((values, nodes), (plain_values, plain_nodes)) = (ours, theirs);
    assert_eq!(plain::FIRST_MOVES.map(|at| values[usize::from(at)]), plain_values);

    println!("our plain solver, the six distinct first moves of 6×6: {plain_nodes} nodes, {plain_time:.3} s");
    verdict("solve --size 6, nodes", nodes, "under 10 million", nodes < 10_000_000);
    let figure = format!("{time:.3} s, 1/{:.0} of our plain solver's", plain_time / time);
    verdict("solve --size 6, time", figure, "at most 1/3", 3.0 * time <= plain_time);
}

fn replies() {
    for size in &Size::ALL[2..] {
        let (mut seconds, mut nodes) = (Vec::new(), Vec::new());
        for seed in 0..6 * GAMES {
            let computer = Player::BOTH[seed as usize % 2];
            let numbers = [vec![size.side(), computer.number()], game(*size, computer, seed)].concat();
            // A process for each game starts each with an empty table, as `ttt solo` does.
            let mut command = Command::new(std::env::current_exe().unwrap());
            let output = command.arg(ONE_GAME).args(numbers.iter().map(u8::to_string)).output().unwrap();
            assert!(output.status.success());
            for line in String::from_utf8(output.stdout).unwrap().lines() {
                let (visited, time) = line.split_once(' ').unwrap();
                nodes.push(visited.parse::<u64>().unwrap());
                seconds.push(time.parse::<f64>().unwrap());
            }
        }
        seconds.sort_by(f64::total_cmp);
        nodes.sort();
        let count = seconds.len();
        let work = format!("perfect on {0}×{0}, {count} replies", size.side());
        for (which, rank, limit) in [("99th percentile", (count * 99).div_ceil(100), 0.1), ("slowest", count, 1.0)] {
            let figure = format!("{:.3} s, {} nodes", seconds[rank - 1], nodes[rank - 1]);
            verdict(&format!("{work}, {which}"), figure, &format!("{limit} s"), seconds[rank - 1] <= limit);
        }
    }
}

/// A game of `perfect` against `random`, `casual`, or a player who keeps the value three times in four.
/// The last one makes the long, close games in which replies are dear.
fn game(size: Size, computer: Player, seed: u64) -> Vec<u8> {
    let mut players = [Level::Random, Level::Casual, Level::Perfect].map(|level| Computer::new(level, seed));
    let mut random = Random::new(!seed);
    let (mut board, mut moves) = (Board::new(size), Vec::new());
    while ResultChecking(&board).is_none() {
        let at = match seed % 3 {
            _ if board.turn() == computer => players[2].choose(&board),
            0 => players[0].choose(&board),
            2 if random.pick(0b1111) != Some(0) => random.pick(set_of(solver::solve(&board).unwrap().best())),
            _ => players[1].choose(&board),
        };
        moves.extend(at);
        board = board.play(at.unwrap()).unwrap();
    }
    moves
}

/// Takes the side, the computer's number and a game's moves. Prints the nodes and seconds of each reply.
fn time_replies(numbers: &[u8]) {
    let mut board = Board::new(Size::new(numbers[0]).unwrap());
    for &at in &numbers[2..] {
        if board.turn().number() == numbers[1] {
            let (mut search, start) = (Search::default(), Instant::now());
            let choices = perfect::moves(&board, &mut search);
            println!("{} {}", search.nodes, start.elapsed().as_secs_f64());
            assert!(choices >> at & 1 == 1, "the table's contents changed a choice");
        }
        board = board.play(at).unwrap();
    }
}

fn memory() {
    if !cfg!(target_os = "linux") {
        return println!("memory: not measured, as that needs Linux");
    }
    let peak = peak_mib(&mut solve_command(6, &[]));
    verdict("solve --size 6, memory", format!("{peak:.1} MiB"), "under 256 MiB", peak < 256.0);

    // Refusals keep the command alive for long enough to be measured, after the computer's first move.
    let answers = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&answers, "0 0\n".repeat(500_000)).unwrap();
    let [random, casual, perfect] = ["random", "casual", "perfect"].map(|level| {
        let args = ["solo", "--size", "6", "--computer-first", "--level", level];
        peak_mib(Command::new(TTT).args(args).stdin(answers.reopen().unwrap()))
    });
    let figure = format!("random {random:.1} MiB, casual {casual:.1} MiB, perfect {perfect:.1} MiB");
    verdict("solo --size 6, memory", figure, "only perfect holds the 8 MiB table", random.max(casual) + 7.0 < perfect);
}

fn beside_alpha_beta() {
    let positions: [(u8, &[u8]); 7] = [
        (3, &[]),
        (4, &[10, 9, 4]),
        (5, &[14, 5, 19, 13, 20, 24, 15, 2, 9, 4, 22, 10, 8]),
        (6, &[2, 1, 26, 31, 24, 17, 13, 18, 7, 33, 12, 35, 27, 25, 0, 5, 20, 6, 15, 34, 32, 14, 23]),
        (4, &[]),
        (5, &[]),
        (6, &[]),
    ];
    println!("\nevery move valued; the time of `solve` includes starting its process");
    for (side, moves) in positions {
        let board = moves.iter().copied().try_fold(Board::new(Size::new(side).unwrap()), Board::play).unwrap();
        let (mut ours, mut theirs) = Default::default();
        let [time] = medians(5, [&mut || ours = solve_cold(side, moves)]);
        let [textbook_time] = medians(1, [&mut || theirs = textbook::solve(&board)]);
        let textbook = theirs.map_or(format!("gave up at {}", textbook::PATIENCE), |(values, nodes)| {
            assert_eq!(values, ours.0);
            nodes.to_string()
        });
        println!(
            "{side}×{side}, {:2} moves in: solve {:7} nodes, {time:.3} s; alpha-beta {textbook} nodes, {textbook_time:.3} s",
            moves.len(),
            ours.1
        );
    }
}
