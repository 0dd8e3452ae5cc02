//! Marking a class, beside building it with gcc; marking it again, and with repairs; and how the search for copies grows,
//! within a class and with `--compare-with`.
//! `-- --students N` changes the size of the class, and `-- --copies` leaves out all but the search.

mod common;
#[path = "../tests/variants/mod.rs"]
mod variants;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{TTT, gcc, medians, peak_mib, verdict};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use variants::{FORMAT, LOGIC, OTHER_LAYOUT, OWN_WORDING, SOLUTION, solution_with, with_faults};

fn main() {
    let (folder, args) = (tempfile::tempdir().unwrap(), std::env::args().collect::<Vec<_>>());
    if !args.iter().any(|arg| arg == "--copies") {
        let students = args.iter().skip_while(|arg| *arg != "--students").nth(1);
        marking(folder.path(), students.map_or(200, |number| number.parse().unwrap()));
    }
    let [small, large] =
        [200, 2_000].map(|students| search(&folder.path().join(format!("copies-{students}")), students));
    let figure = format!("{large:.1} s, {:.1}× the {small:.2} s of 200", large / small);
    verdict("reading 2,000 programs and finding the copies", figure, "12×", large / small <= 12.0);
    outside(folder.path(), &folder.path().join("copies-200"));
}

fn marking(folder: &Path, students: usize) {
    let class = write_class(&folder.join("class"), students);
    let mut build_all =
        || fs::read_dir(&class).unwrap().for_each(|file| gcc(&file.unwrap().path(), &folder.join("built"), "-O0"));
    let [build] = medians(1, [&mut build_all]);
    let [(first, peak), (second, _)] = [(); 2].map(|()| grade(&class, &["--no-repair"]));
    let figure = format!("{first:.1} s, gcc {build:.1} s, {:.1}×", first / build);
    verdict(&format!("{students} submissions, without repairs"), figure, "4.5×", first / build <= 4.5);
    verdict("their memory", format!("{peak:.0} MiB"), "256 MiB", peak < 256.0);
    verdict(
        "the second run",
        format!("{second:.2} s, 1/{:.0} of the first", first / second),
        "1/20",
        first / second >= 20.0,
    );
    let (time, peak) = grade(&class, &[]);
    verdict("with repairs", format!("{time:.1} s, {:.1}×", time / build), "12×", time / build <= 12.0);
    verdict("their memory", format!("{peak:.0} MiB"), "256 MiB", peak < 256.0);
}

/// The seconds for a class in which every twentieth is a copy. With no compiler, the programs are only read and compared.
fn search(class: &Path, students: u64) -> f64 {
    fs::create_dir(class).unwrap();
    for student in 0..students {
        let source = random_program(if student % 20 == 1 { student - 1 } else { student });
        fs::write(class.join(format!("zy{student:05}.c")), source.replace("v_", &format!("v{student}_"))).unwrap();
    }
    let mut output = Vec::new();
    let mut command = Command::new(TTT);
    command.arg("grade").arg(class).args(["--format", "json"]).env("CC", "no-such-compiler");
    let [time] = medians(3, [&mut || output = command.output().unwrap().stdout]);
    let marks: serde_json::Value = serde_json::from_slice(&output).unwrap();
    assert_eq!(marks["similar"].as_array().unwrap().len() as u64, students / 20);
    time
}

/// What earlier programs add to the time for a class of 200. Ten of them are programs of the class.
fn outside(folder: &Path, class: &Path) {
    let grade = |earlier: Option<&Path>| {
        let mut command = Command::new(TTT);
        command.arg("grade").arg(class).args(["--format", "json"]).env("CC", "no-such-compiler");
        if let Some(earlier) = earlier {
            command.arg("--compare-with").arg(earlier);
        }
        let marks: serde_json::Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        assert_eq!(marks["submissions"].as_array().unwrap().len(), 200);
        assert_eq!(marks["similar_outside"].as_array().unwrap().len(), if earlier.is_some() { 10 } else { 0 });
    };
    let [few, many] = [2_000, 8_000].map(|programs| {
        let earlier = folder.join(format!("earlier-{programs}"));
        fs::create_dir(&earlier).unwrap();
        for program in 0..programs {
            let seed = if program < 10 { 2 + program } else { 1_000_000 + program };
            fs::write(earlier.join(format!("zy{program:05}.c")), random_program(seed)).unwrap();
        }
        earlier
    });
    let [alone, few, many] = medians(3, [&mut || grade(None), &mut || grade(Some(&few)), &mut || grade(Some(&many))]);
    let [few, many] = [few - alone, many - alone];
    verdict("2,000 earlier programs", format!("add {few:.1} s to {alone:.2} s"), "15 s", few <= 15.0);
    verdict("four times as many", format!("add {many:.1} s, {:.1}×", many / few), "4.8×", many / few <= 4.8);
}

/// The solution, as code that all were given, and a hundred statements of few shapes, so that many runs are shared.
fn random_program(seed: u64) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut pick = |choices: &[&'static str]| choices[random.next_u32() as usize % choices.len()];
    let mut statement = |_| {
        let [a, b, c] = [(); 3].map(|()| pick(&["v_i", "v_j", "v_n", "v_sum"]));
        let head = pick(&["", "if (v_i < v_n) ", "while (v_j--) ", "for (v_i = 0; v_i < v_n; v_i++) "]);
        format!("    {head}{a} = {b} {} {c};\n", pick(&["+", "-", "*", "/"]))
    };
    let body: String = (0..100).map(&mut statement).collect();
    format!("{SOLUTION}void own(int v_i, int v_j, int v_n, int v_sum)\n{{\n{body}}}\n")
}

/// The time in seconds and the memory in MiB.
fn grade(class: &Path, flags: &[&str]) -> (f64, f64) {
    let (out, mut peak) = (class.with_extension("marks"), 0.0);
    let [time] = medians(
        1,
        [&mut || peak = peak_mib(Command::new(TTT).arg("grade").arg(class).arg("--out").arg(&out).args(flags))],
    );
    assert_eq!(
        fs::read_to_string(out.join("marks.csv")).unwrap().lines().count(),
        fs::read_dir(class).unwrap().count() + 1
    );
    (time, peak)
}

/// A tenth hang or flood, a fifth are correct, and the others have faults of logic or format. No two files are equal.
fn write_class(folder: &Path, students: usize) -> std::path::PathBuf {
    fs::create_dir(folder).unwrap();
    for student in 0..students {
        let source = match student % 20 {
            0 => solution_with(&[("    int size;\n", "    int size;\n    for (;;) {}\n")]),
            10 => {
                solution_with(&[("    int size;\n", "    int size;\n    for (;;)\n        puts(\"Invalid move!\");\n")])
            }
            1..=4 => solution_with(&[]),
            5 => solution_with(OTHER_LAYOUT),
            6 => solution_with(OWN_WORDING),
            7..=13 => with_faults(&[FORMAT[student % 100 % FORMAT.len()].0]),
            _ => with_faults(&[LOGIC[student % 100 % LOGIC.len()].0]),
        };
        fs::write(folder.join(format!("zy{student:05}.c")), format!("{source}int student_{student};\n")).unwrap();
    }
    folder.to_owned()
}
