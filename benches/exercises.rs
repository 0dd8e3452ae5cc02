//! `check` and `grade` on an exercise, beside gcc and a shell loop with `cmp`; and how they grow with the tests.

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{TTT, expect, medians, peak_mib, repo, verdict};

const REFERENCE: &str = include_str!("../examples/lab/reference.c");

/// Builds the C file `$1` as `$3`, and fails unless it passes each test in `$2`.
const SHELL_LOOP: &str = r#"gcc -w "$1" -o "$3" -lm || exit 1
    status=0
    for input in "$2"/*.in "$2"/*/*.in; do "$3" < "$input" | cmp -s - "${input%.in}.out" || status=1; done
    exit $status"#;

/// Each is an edit of the reference. An empty one leaves it right.
const EDITS: [(&str, &str); 6] = [
    ("", ""),
    ("", ""),
    ("best = numbers[0]", "best = 0"),
    ("%.2f", "%f"),
    ("sum = 0", "sum"),
    ("count++;", "count++"),
];

fn main() {
    let folder = tempfile::tempdir().unwrap();
    one_file(folder.path());
    class(folder.path());
    growth(folder.path());
}

fn shell_loop(source: &Path, folder: &Path) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", SHELL_LOOP, "sh"]).arg(source).arg(repo("examples/lab/tests")).arg(folder.join("built"));
    command
}

fn ttt(command: &str, source: &Path, tests: &Path) -> Command {
    let mut ttt = Command::new(TTT);
    ttt.arg(command).arg(source).arg("--tests").arg(tests).arg("--no-repair");
    ttt
}

fn one_file(folder: &Path) {
    for (name, (old, new), status) in [("a right file", EDITS[0], 0), ("a faulty file", EDITS[2], 1)] {
        let source = folder.join("one.c");
        fs::write(&source, REFERENCE.replace(old, new)).unwrap();
        let mut check = || expect(status, &mut ttt("check", &source, &repo("examples/lab/tests")));
        let [time, baseline] = medians(21, [&mut check, &mut || expect(status, &mut shell_loop(&source, folder))]);
        let figure = format!("{:.0} ms, the loop {:.0} ms, {:.2}×", time * 1e3, baseline * 1e3, time / baseline);
        verdict(name, figure, "2×", time / baseline <= 2.0);
    }
}

fn class(folder: &Path) {
    let class = folder.join("class");
    fs::create_dir(&class).unwrap();
    let mut sources = Vec::new();
    for (student, (old, new)) in (0..200).zip(EDITS.iter().cycle()) {
        sources.push(class.join(format!("student{student}.c")));
        fs::write(&sources[student], format!("{}int student_{student};\n", REFERENCE.replace(old, new))).unwrap();
    }
    let mut peak = 0.0;
    let mut grade = || peak = peak_mib(&mut ttt("grade", &class, &repo("examples/lab/tests")));
    let mut each_in_turn = || sources.iter().for_each(|source| _ = shell_loop(source, folder).output().unwrap());
    let [time, baseline] = medians(3, [&mut grade, &mut each_in_turn]);
    let figure = format!("{time:.1} s, the loop {baseline:.1} s, {:.2}×", time / baseline);
    verdict("a class of 200", figure, "1.2×", time / baseline <= 1.2);
    verdict("its memory", format!("{peak:.0} MiB"), "256 MiB", peak < 256.0);
}

fn growth(folder: &Path) {
    let source = folder.join("doubles.c");
    let doubles = r#"int main(void) { int n; while (scanf("%d", &n) == 1) printf("%d\n", 2 * n); }"#;
    fs::write(&source, format!("#include <stdio.h>\n{doubles}\n")).unwrap();
    for (work, small, large) in [("the tests", (500, 10), (5_000, 10)), ("their size", (10, 50_000), (10, 500_000))] {
        let [(small_time, small_peak), (time, peak)] = [small, large].map(|(tests, numbers)| {
            let mut check = ttt("check", &source, &write_tests(folder, tests, numbers));
            let [time] = medians(3, [&mut || expect(0, &mut check)]);
            (time, peak_mib(&mut check))
        });
        let (slower, larger) = (time / small_time, peak / small_peak);
        let figure = format!("{time:.2} s and {peak:.0} MiB, {slower:.1}× and {larger:.1}×");
        verdict(&format!("ten times {work}"), figure, "10×", slower.max(larger) <= 10.0);
    }
}

/// Each test has so many numbers, to be doubled.
fn write_tests(folder: &Path, tests: usize, numbers: usize) -> PathBuf {
    let folder = folder.join(format!("tests-{tests}-{numbers}"));
    fs::create_dir(&folder).unwrap();
    let lines = |factor: usize| (0..numbers).map(|number| format!("{}\n", number % 1000 * factor)).collect::<String>();
    let (input, output) = (lines(1), lines(2));
    for test in 0..tests {
        fs::write(folder.join(format!("{test}.in")), &input).unwrap();
        fs::write(folder.join(format!("{test}.out")), &output).unwrap();
    }
    folder
}
