//! Replay and check, beside the C solution, with the built-in coursework and with a file.
//! With `TTT_EARLIER=path/to/ttt`, also beside that binary.

mod common;

use std::fs::{self, File};
use std::path::Path;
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

    // The file has the built-in dialogue, so that the same snapshots hold, and all of it has to be read.
    let file = folder.join("own.toml");
    let printed = Command::new(TTT).arg("coursework").current_dir(folder).output().unwrap().stdout;
    fs::write(&file, String::from_utf8(printed).unwrap().replace("zy#####.c", "ab####.c")).unwrap();
    with_each_coursework("replay 100,000 games on 6×6", &["replay", "long.txt"], folder, &file);
    with_each_coursework("check 1,000 cases", &["check"], &small, &file);
    with_each_coursework("check 10,000 cases", &["check"], &large, &file);
}

fn with_each_coursework(work: &str, args: &[&str], folder: &Path, file: &Path) {
    let command = |binary: &Path| {
        let mut command = Command::new(binary);
        command.args(args).current_dir(folder);
        command
    };
    let mut built_in = || expect(0, &mut command(TTT.as_ref()));
    let mut with_file = || expect(0, command(TTT.as_ref()).arg("--coursework").arg(file));
    let Some(earlier) = std::env::var_os("TTT_EARLIER").map(|path| fs::canonicalize(path).unwrap()) else {
        let [built_in, with_file] = medians(15, [&mut built_in, &mut with_file]).map(|seconds| seconds * 1e3);
        return println!("{work}: {built_in:.1} ms built in, {with_file:.1} ms with a coursework file");
    };
    let [built_in, with_file, earlier] =
        medians(15, [&mut built_in, &mut with_file, &mut || expect(0, &mut command(&earlier))]);
    for (coursework, ours) in [("built in", built_in), ("with a coursework file", with_file)] {
        let figure = format!("{:.1} ms, {:.2}× the earlier binary's time", ours * 1e3, ours / earlier);
        verdict(&format!("{work}, {coursework}"), figure, "1.1×", ours / earlier <= 1.1);
    }
}
