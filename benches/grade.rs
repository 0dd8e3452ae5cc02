//! Marking a class, beside building it with gcc. The tenfold class takes many minutes; `-- --small` leaves it out.

mod common;
#[path = "../tests/variants/mod.rs"]
mod variants;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{TTT, gcc, medians, peak_mib, verdict};
use variants::{FORMAT, LOGIC, OTHER_LAYOUT, OWN_WORDING, solution_with, with_faults};

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let class = write_class(&folder.path().join("small"), 200);
    let mut build_all = || {
        fs::read_dir(&class).unwrap().for_each(|file| gcc(&file.unwrap().path(), &folder.path().join("built"), "-O0"))
    };
    let [build] = medians(1, [&mut build_all]);
    let (ours, peak) = grade(&class);
    verdict(
        "200 submissions",
        format!("{ours:.1} s, gcc {build:.1} s, {:.1}×", ours / build),
        "20×",
        ours / build <= 20.0,
    );
    verdict("their memory", format!("{peak:.0} MiB"), "256 MiB", peak < 256.0);
    if std::env::args().all(|arg| arg != "--small") {
        let [(ours, _), (tenfold, peak)] =
            [100, 1_000].map(|students| grade(&write_class(&folder.path().join(students.to_string()), students)));
        verdict(
            "1,000 submissions",
            format!("{tenfold:.0} s, {:.1}× the {ours:.1} s of 100, {peak:.0} MiB", tenfold / ours),
            "11×",
            tenfold / ours <= 11.0,
        );
    }
}

/// The time in seconds and the memory in MiB.
fn grade(class: &Path) -> (f64, f64) {
    let (out, mut peak) = (class.with_extension("marks"), 0.0);
    let [time] =
        medians(1, [&mut || peak = peak_mib(Command::new(TTT).arg("grade").arg(class).arg("--out").arg(&out))]);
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
