//! Replay and check, beside the C solution.

mod common;

use std::fs::{self, File};
use std::process::Command;

use common::sessions::random_session;
use common::{TTT, build_solution, expect, medians, peak_mib, verdict, write_cases};

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let solution = build_solution(folder);

    let script = folder.join("long.txt");
    fs::write(&script, random_session(1, 6, 100_000, false)).unwrap();
    let replay = || {
        let mut command = Command::new(TTT);
        command.arg("replay").arg(&script);
        command
    };
    let mut baseline = || expect(0, Command::new(&solution).stdin(File::open(&script).unwrap()));
    let [ours, theirs] = medians(3, [&mut || expect(0, &mut replay()), &mut baseline]);
    let figure = format!("{ours:.3} s, the C solution {theirs:.2} s, {:.0}× as fast", theirs / ours);
    verdict("replay 100,000 games on 6×6", figure, "20×", theirs / ours >= 20.0);
    let (peak, size) = (peak_mib(&mut replay()), fs::metadata(&script).unwrap().len() as f64 / f64::from(1 << 20));
    verdict(
        "its memory",
        format!("{peak:.1} MiB for a script of {size:.1} MiB"),
        "the script + 16 MiB",
        peak <= size + 16.0,
    );

    let [small, large] = [1_000, 10_000].map(|cases| write_cases(&folder.join(cases.to_string()), cases, &solution));
    let check = |cases| expect(0, Command::new(TTT).arg("check").current_dir(cases));
    let shell_loop = r#"for f in fixtures/*.txt; do n=${f#fixtures/}; "$0" < "$f" | cmp - "snapshots/${n%.txt}.out" || exit 1; done"#;
    let mut baseline = || expect(0, Command::new("sh").args(["-c", shell_loop]).arg(&solution).current_dir(&small));
    let [ours, tenfold, theirs] = medians(9, [&mut || check(&small), &mut || check(&large), &mut baseline]);
    let figure = format!("{:.1} ms, the shell loop {theirs:.2} s, {:.0}× as fast", ours * 1e3, theirs / ours);
    verdict("check 1,000 cases", figure, "50×", theirs / ours >= 50.0);
    verdict(
        "check 10,000 cases",
        format!("{:.1} ms, {:.1}× as long", tenfold * 1e3, tenfold / ours),
        "11×",
        tenfold / ours <= 11.0,
    );
}
