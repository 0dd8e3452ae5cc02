//! A seeded hunt: a generated program that real MinGW shows to be right gets the full mark.
//! `TTT_RIGHT=2000` makes the large run.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::common::sessions::random_session;
use crate::common::{Folder, installed, run, ttt};
use crate::right_programs::generate;

const MINGW: &str = "x86_64-w64-mingw32-gcc";

/// A real `cls` would start a second program under wine for each screen.
const CLEAR: &str = "#include <stdio.h>\nint __wrap_system(const char *command) { return putchar('\\f') < 0; }";

/// What MinGW makes of a program.
#[derive(PartialEq)]
enum Witness {
    Right,
    DoesNotCompile,
    /// It has a warning, or plays otherwise than the engine.
    Flawed,
}

#[derive(Default)]
struct Tally {
    right: u64,
    refused: u64,
    reviews: u64,
    wrong_marks: u64,
}

fn number(variable: &str, default: u64) -> u64 {
    std::env::var(variable).map_or(default, |number| number.parse().unwrap())
}

fn wine(folder: &Folder, args: &[&str]) -> Command {
    let mut wine = Command::new("wine");
    wine.args(args).current_dir(folder.path("")).stdout(Stdio::null()).stderr(Stdio::null());
    wine.env("WINEPREFIX", concat!(env!("CARGO_TARGET_TMPDIR"), "/witness")).env("WINEDEBUG", "-all");
    wine.env("DISPLAY", "").env("WINEDLLOVERRIDES", "mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d");
    wine
}

fn witness(folder: &Folder, clear: &str, session: &str, transcript: &str) -> Witness {
    let args = ["-Wall", "zy12345.c", clear, "-Wl,--wrap=system", "-o", "game.exe"];
    let built = run(Command::new(MINGW).args(args).current_dir(folder.path("")), "");
    if built.status != 0 {
        return Witness::DoesNotCompile;
    }
    if !built.err.is_empty() {
        return Witness::Flawed;
    }
    let (input, output) = (File::open(folder.write("in", session).path("in")), File::create(folder.path("out")));
    wine(folder, &["game.exe"]).stdin(input.unwrap()).stdout(output.unwrap()).status().unwrap();
    if folder.read("out").replace("\r\n", "\n") == transcript { Witness::Right } else { Witness::Flawed }
}

/// The mark, unless the program is for review; and the report.
fn confident_mark(folder: &Folder) -> (Option<f64>, String) {
    // The pieces are neither laid out nor commented as the rubric asks.
    folder.write("coursework.toml", "[rubric]\nstyle = 0");
    let ran = folder.ttt(&["check", "zy12345.c", "--no-repair", "--format", "json", "--jobs", "1"]);
    let report = ran.json();
    let is_for_review = !report["review"].as_array().unwrap().is_empty();
    (report["mark"].as_f64().filter(|_| !is_for_review), format!("{} {}", report["review"], report["next"]))
}

#[test]
#[ignore = "slow: builds programs with MinGW, and runs them under wine"]
fn a_program_that_is_right_in_mingw_gets_the_full_mark() {
    if !installed(&["gcc", MINGW, "wine"]) {
        return;
    }
    let session = random_session(23, 6, 2, true);
    let transcript = ttt(&["replay", "-"], &session).out;
    let tools = Folder::new();
    assert_eq!(
        run(Command::new(MINGW).args(["-c", "clear.c"]).current_dir(tools.write("clear.c", CLEAR).path("")), "").status,
        0
    );
    let clear = tools.path("clear.o").display().to_string();
    // The first call makes the prefix, and the prompt keeps wine's server up.
    wine(&tools, &["cmd", "/c", "exit"]).status().unwrap();
    let mut prompt = wine(&tools, &["cmd"]).stdin(Stdio::piped()).spawn().unwrap();

    let wanted = number("TTT_RIGHT", 20);
    let (seeds, tally) = (AtomicU64::new(number("TTT_RIGHT_SEED", 0)), Mutex::new(Tally::default()));
    let last_seed = seeds.load(Relaxed) + 3 * wanted.max(50);
    let hunt = || {
        while tally.lock().unwrap().right < wanted {
            let (seed, folder) = (seeds.fetch_add(1, Relaxed), Folder::new());
            assert!(seed < last_seed, "MinGW finds hardly any program right");
            let source = generate(seed);
            let witness = witness(folder.write("zy12345.c", &source), &clear, &session, &transcript);
            if witness == Witness::Flawed {
                continue;
            }
            let (mark, report) = confident_mark(&folder);
            let (is_right, mut tally) = (witness == Witness::Right, tally.lock().unwrap());
            tally.right += u64::from(is_right);
            tally.refused += u64::from(!is_right);
            match mark {
                None if is_right => {
                    tally.reviews += 1;
                    eprintln!("review: seed {seed}: {report}");
                }
                Some(mark) if mark != if is_right { 100.0 } else { 0.0 } => {
                    tally.wrong_marks += 1;
                    eprintln!("wrong: seed {seed} gets {mark}: {report}\n{source}");
                }
                _ => {}
            }
        }
    };
    std::thread::scope(|scope| {
        (0..std::thread::available_parallelism().map_or(1, usize::from)).for_each(|_| _ = scope.spawn(hunt));
    });
    drop(prompt.stdin.take());
    prompt.wait().unwrap();

    let Tally { right, refused, reviews, wrong_marks } = tally.into_inner().unwrap();
    let figures = format!(
        "{right} right programs, and {refused} that MinGW refuses: {wrong_marks} wrong marks, {reviews} right ones for review"
    );
    eprintln!("{figures}");
    assert!(wrong_marks == 0 && reviews * 50 <= right, "{figures}");
}
