//! Checking other programs, beside the work that nothing can avoid.

mod common;
#[path = "../tests/variants/mod.rs"]
mod variants;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

use common::{TTT, build_solution, expect, gcc, medians, verdict, write_cases};
use tictactoe::{Board, ResultChecking, Size};

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let check = |status, args: &[&str]| {
        expect(status, Command::new(TTT).args(["check", "--program"]).args(args).current_dir(folder))
    };

    let native = build_solution(folder);
    write_cases(folder, 1_000, &native);
    let [ours, bare] = medians(
        11,
        [&mut || check(0, &["solution", "--fixtures", "fixtures"]), &mut || bare_loop(folder, &native, 1_000)],
    );
    verdict(
        "1,000 cases on a native program",
        format!("{ours:.3} s, a bare loop {bare:.3} s, {:.2}×", ours / bare),
        "1.3×",
        ours / bare <= 1.3,
    );
    for cases in ["fixtures", "snapshots"] {
        fs::remove_dir_all(folder.join(cases)).unwrap();
    }

    let source = folder.join("zy12345.c");
    let whole_verdict = |text: &str, status, rounds, more: &[&str]| {
        fs::write(&source, text).unwrap();
        let mut ours = || check(status, &[&["zy12345.c"], more].concat());
        medians(rounds, [&mut ours, &mut || gcc(&source, &folder.join("built"), "-O0")])
    };
    let [ours, build] = whole_verdict(variants::SOLUTION, 0, 11, &[]);
    let figure = format!("{ours:.3} s, gcc {build:.3} s, {:.1}×", ours / build);
    verdict("the verdict and the mark of a correct C file", figure, "4×", ours / build <= 4.0);
    let mut fresh = Command::new(TTT);
    fresh.args(["check", "zy12345.c"]).env("TTT_FRESH_PROCESSES", "1").current_dir(folder);
    let [fresh] = medians(3, [&mut || expect(0, &mut fresh)]);
    println!("the same with a new process for each case: {fresh:.3} s, {:.1}×", fresh / build);
    let mut learn = Command::new(TTT);
    learn.args(["learn", "zy12345.c", "--out", "learnt.toml", "--force"]).current_dir(folder);
    let [learn, checked] = medians(11, [&mut || expect(0, &mut learn), &mut || check(0, &["zy12345.c"])]);
    verdict("learning it", format!("{learn:.3} s, {:.2} verdicts", learn / checked), "2", learn / checked <= 2.0);

    let faults =
        variants::LOGIC.iter().chain(variants::FORMAT).map(|(name, ..)| (*name, variants::with_faults(&[name])));
    let others = [("other layout", variants::OTHER_LAYOUT), ("own wording", variants::OWN_WORDING)];
    let faulty = faults.chain(others.map(|(name, edits)| (name, variants::solution_with(edits))));
    let faulty: Vec<_> = faulty.collect();
    for (search, more, rounds, targets) in
        [("without", &["--no-repair"][..], 3, [6.0, 8.0]), ("with", &[], 1, [20.0, 300.0])]
    {
        let mut timed: Vec<_> =
            faulty.iter().map(|(name, text)| (whole_verdict(text, 1, rounds, more), name)).collect();
        timed.sort_by(|(a, _), (b, _)| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
        for ((which, at), target) in
            [("median", timed.len() / 2), ("slowest", timed.len() - 1)].into_iter().zip(targets)
        {
            let ([ours, build], name) = timed[at];
            let work = format!("the {which} of {} faulty files {search} repairs ({name})", timed.len());
            let figure = format!("{ours:.3} s, gcc {build:.3} s, {:.1}×", ours / build);
            verdict(&work, figure, &format!("{target}×"), ours / build <= target);
        }
    }

    let mut games = String::from("3\n");
    all_games(Board::new(Size::CLASSIC), "", &mut games);
    fs::write(folder.join("all.txt"), games.strip_suffix("y\n").unwrap().to_owned() + "n\n").unwrap();
    let mut alone = || expect(0, Command::new(&native).stdin(File::open(folder.join("all.txt")).unwrap()));
    let exhaustive = |jobs: &[&str]| check(0, &[&["solution", "--suite", "exhaustive"], jobs].concat());
    let [ours, one_job, own] = medians(3, [&mut || exhaustive(&[]), &mut || exhaustive(&["--jobs", "1"]), &mut alone]);
    let figure =
        format!("{ours:.2} s, the program alone {own:.2} s, {:.2}× ({:.2}× with one job)", ours / own, one_job / own);
    verdict("exhaustive", figure, "2×", ours / own <= 2.0);
}

/// Only starts the program with each script, on as many threads as `ttt` uses.
fn bare_loop(folder: &Path, program: &Path, cases: usize) {
    let next = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                for case in
                    std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&case| case < cases)
                {
                    expect(
                        0,
                        Command::new(program).stdin(File::open(folder.join(format!("fixtures/{case}.txt"))).unwrap()),
                    );
                }
            });
        }
    });
}

fn all_games(board: Board, moves: &str, games: &mut String) {
    if ResultChecking(&board).is_some() {
        return games.extend([moves, "y\n"]);
    }
    for (at, next) in (0..9).filter_map(|at| Some((at, board.play(at).ok()?))) {
        all_games(next, &format!("{moves}{at}\n"), games);
    }
}
