//! Windows exes under wine, with the C solution in the place of the coursework's exe.
#![cfg(target_os = "linux")]

mod common;
mod variants;

use std::fs;

use common::{Folder, installed, repo, run};
use variants::{HABITS, edit, solution_with, with_faults};

const MINGW: &str = "x86_64-w64-mingw32-gcc";

#[test]
fn an_exe_records_the_snapshots_and_serves_as_the_reference() {
    if !installed(&["wine", MINGW, "gcc"]) {
        return;
    }
    // Like the coursework's, it knows one size, and it has every habit that needs a console.
    let habit = |name| HABITS.iter().find(|habit| habit.0 == name).unwrap().1;
    let source = solution_with(&[
        ("size > MAX_SIZE", "size > 3"),
        ("    int player = 1;", "    int player = 1;\n    _sleep(5000);"),
    ]);
    let folder = Folder::new();
    folder.write(
        "ref.c",
        edit(&edit(&source, habit("fflush-stdin")), habit("conio-holds-window"))
            .replace("return 27", "system(\"pause\")"),
    );
    folder.gcc(MINGW, "ref.c", "tic_tac_toe_3x3.exe");
    let cases = ["3x3/tie", "session/play-again", "session/size-refused", "4x4/row"];
    for case in cases {
        folder.write(&format!("fixtures/{case}.txt"), fs::read(repo(&format!("fixtures/{case}.txt"))).unwrap());
        folder.write(&format!("snapshots/{case}.out"), "reconstructed");
    }
    fs::create_dir(folder.path("tmp")).unwrap();
    let mut record = folder.command(&["record", "--program", "tic_tac_toe_3x3.exe", "--size", "3", "--force"]);
    let ran = run(record.env("TMPDIR", folder.path("tmp")), "");
    assert!(ran.status == 0 && ran.out.contains("3 written") && ran.err.contains("not confined"), "{ran:?}");
    for snapshot in cases[..3].iter().map(|case| format!("snapshots/{case}.out")) {
        assert_eq!(folder.read(&snapshot), fs::read_to_string(repo(&snapshot)).unwrap());
    }
    assert_eq!(folder.read("snapshots/4x4/row.out"), "reconstructed");
    folder.assert_tmp_is_unused();

    folder.write("zy12345.c", with_faults(&["no-diagonal"]));
    let ran = folder.ttt(&[
        "check",
        "--program",
        "zy12345.c",
        "--against",
        "tic_tac_toe_3x3.exe",
        "--size",
        "3",
        "--format",
        "json",
    ]);
    let failures = ran.json()["failures"].clone();
    assert!(
        failures[0]["explanation"].as_str().unwrap().contains("0, 4 and 8 in a diagonal") && failures[1].is_null(),
        "{ran:?}"
    );
}

#[test]
fn an_exes_faults_are_found() {
    if installed(&["wine", MINGW]) {
        let folder = Folder::new();
        folder
            .write("game.c", with_faults(&["crash-off-board", "no-tie", "prompt-space"]))
            .gcc(MINGW, "game.c", "game.exe");
        let ran = folder.ttt(&[
            "check",
            "--program",
            "game.exe",
            "--size",
            "3",
            "--format",
            "json",
            "far-off",
            "tie-1",
            "row",
        ]);
        let kinds: Vec<_> =
            ran.json()["failures"].as_array().unwrap().iter().map(|failure| failure["kind"].clone()).collect();
        assert!(kinds == ["crash", "mismatch", "mismatch"] && ran.out.contains("lacks its last space"), "{ran:?}");
    }
}

#[test]
fn a_32_bit_exe_runs_or_names_the_remedy_and_so_does_a_missing_wine() {
    if !installed(&["wine", "i686-w64-mingw32-gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .write("game.c", variants::SOLUTION)
        .gcc("i686-w64-mingw32-gcc", "game.c", "game.exe")
        .write("fixtures/row.txt", "3 6 3 7 1 8");
    let record = || folder.command(&["record", "--program", "game.exe"]);
    let without_wine = run(record().env("PATH", folder.path("")), "");
    assert!(without_wine.status == 3 && without_wine.err.contains("install wine"), "{without_wine:?}");

    let ran = run(&mut record(), "");
    if ran.status == 0 {
        assert_eq!(folder.read("snapshots/row.out"), fs::read_to_string(repo("snapshots/3x3/row.out")).unwrap());
    } else {
        assert!(
            ran.status == 3 && ran.err.contains("apt-get install wine32") && !folder.path("snapshots").exists(),
            "{ran:?}"
        );
    }
}
