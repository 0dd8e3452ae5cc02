//! What the benchmarks share: timing commands, and printing a figure beside its target.

// Each benchmark uses its own part of this module.
#![allow(dead_code)]

#[path = "../../tests/common/sessions.rs"]
pub mod sessions;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const TTT: &str = env!("CARGO_BIN_EXE_ttt");

/// A path in the checkout.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The median time of each piece of work, in seconds. They take turns, so that a change of load hits all alike.
pub fn medians<const N: usize>(rounds: usize, mut works: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (work, times) in works.iter_mut().zip(&mut times) {
            let start = Instant::now();
            work();
            times.push(start.elapsed());
        }
    }
    times.map(|mut times| {
        times.sort();
        times[rounds / 2].as_secs_f64()
    })
}

/// Runs a command with its output discarded, and checks its exit status.
pub fn expect(status: i32, command: &mut Command) {
    let found = command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    assert_eq!(found.code(), Some(status), "{command:?}");
}

/// Runs a command, and gives the most memory that it held, in MiB, without its children's. Needs Linux's `/proc`.
pub fn peak_mib(command: &mut Command) -> f64 {
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak = 0.0;
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kib =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok());
        peak = kib.unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(1));
    }
    peak / 1024.0
}

pub fn gcc(source: &Path, program: &Path, optimisation: &str) {
    expect(0, Command::new("gcc").arg(optimisation).arg(source).arg("-o").arg(program));
}

/// The C solution at `-O2`, with its clear as a `putchar`.
pub fn build_solution(folder: &Path) -> PathBuf {
    let source = fs::read_to_string(repo("examples/zy12345.c")).unwrap().replace(r#"system("cls")"#, r"putchar('\f')");
    fs::write(folder.join("solution.c"), source).unwrap();
    gcc(&folder.join("solution.c"), &folder.join("solution"), "-O2");
    folder.join("solution")
}

/// Writes cases of one random game each, on all sizes in turn, with the snapshots that `solution` prints.
pub fn write_cases(folder: &Path, cases: usize, solution: &Path) -> PathBuf {
    for part in ["fixtures", "snapshots"] {
        fs::create_dir_all(folder.join(part)).unwrap();
    }
    for case in 0..cases {
        let script = folder.join(format!("fixtures/{case}.txt"));
        fs::write(&script, sessions::random_session(case as u64, 3 + (case % 4) as u8, 1, false)).unwrap();
        let snapshot = File::create(folder.join(format!("snapshots/{case}.out"))).unwrap();
        assert!(Command::new(solution).stdin(File::open(script).unwrap()).stdout(snapshot).status().unwrap().success());
    }
    folder.to_owned()
}

/// Prints one result.
pub fn verdict(work: &str, figure: impl std::fmt::Display, target: &str, met: bool) {
    println!("{work}: {figure} (target: {target}) {}", if met { "met" } else { "MISSED" });
}
