//! Windows exes under wine, with the C solution in the place of the coursework's exe.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::common::exes::{CRASHES, HANGS, WAITS, WAITS_CASES, verdict};
use crate::common::{Folder, Ran, installed, repo, run};
use crate::variants::{HABITS, edit, solution_with, with_faults};

const MINGW: &str = "x86_64-w64-mingw32-gcc";

/// Runs `ttt` with the prefix that the tests share.
fn ttt(folder: &Folder, args: &[&str]) -> Ran {
    run(folder.command(args).env("TTT_WINE_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/wine")), "")
}

#[test]
#[ignore = "slow: it sets up a prefix of its own, and runs every 3x3 case"]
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
    let ran = run(record.env("TMPDIR", folder.path("tmp")).env_remove("TTT_WINE_CACHE"), "");
    assert!(ran.status == 0 && ran.out.contains("3 written") && ran.err.contains("not confined"), "{ran:?}");
    for snapshot in cases[..3].iter().map(|case| format!("snapshots/{case}.out")) {
        assert_eq!(folder.read(&snapshot), fs::read_to_string(repo(&snapshot)).unwrap());
    }
    assert_eq!(folder.read("snapshots/4x4/row.out"), "reconstructed");
    folder.assert_tmp_is_unused();

    folder.write("zy12345.c", with_faults(&["no-diagonal"]));
    let ran = ttt(
        &folder,
        &["check", "--program", "zy12345.c", "--against", "tic_tac_toe_3x3.exe", "--size", "3", "--format", "json"],
    );
    let failures = ran.json()["failures"].clone();
    assert!(
        failures[0]["explanation"].as_str().unwrap().contains("0, 4 and 8 in a diagonal") && failures[1].is_null(),
        "{ran:?}"
    );
}

#[test]
#[ignore = "slow: it starts wine"]
fn an_exes_faults_are_found() {
    if installed(&["wine", MINGW]) {
        let folder = Folder::new();
        folder
            .write("game.c", with_faults(&["crash-off-board", "no-tie", "prompt-space"]))
            .gcc(MINGW, "game.c", "game.exe");
        let ran = ttt(
            &folder,
            &["check", "--program", "game.exe", "--size", "3", "--format", "json", "far-off", "tie-1", "row"],
        );
        let kinds: Vec<_> =
            ran.json()["failures"].as_array().unwrap().iter().map(|failure| failure["kind"].clone()).collect();
        assert!(kinds == ["mismatch", "crash", "mismatch"] && ran.out.contains("needs a space at its end"), "{ran:?}");
    }
}

/// The edited solution, as `game.c` and `game.exe`.
fn built(edits: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("game.c", solution_with(edits)).gcc(MINGW, "game.c", "game.exe");
    folder
}

/// Checks the C file and the exe, requires one verdict, and gives it.
fn verdict_of_both(folder: &Folder, options: &[&str]) -> serde_json::Value {
    let check = |program| ttt(folder, &[&["check", "--format", "json", "--program", program], options].concat());
    let of_exe = verdict(&check("game.exe"));
    assert_eq!(of_exe, verdict(&check("game.c")));
    of_exe
}

#[test]
#[ignore = "slow: it starts wine"]
fn an_exe_has_the_console_and_the_clock_of_a_c_file() {
    if installed(&["wine", MINGW, "gcc"]) {
        let verdict = verdict_of_both(&built(WAITS), &WAITS_CASES);
        assert!(verdict["status"] == 0 && verdict["passed"] == 3, "{verdict}");
    }
}

#[test]
#[ignore = "slow: it starts wine for each kind of crash"]
fn an_exe_crashes_as_its_c_file_does() {
    if installed(&["wine", MINGW, "gcc"]) {
        let folder = built(CRASHES);
        for (case, cause) in [("3x3", "abort"), ("4x4", "division"), ("5x5", "segmentation"), ("6x6", "stack overflow")]
        {
            let verdict = verdict_of_both(&folder, &["--suite", "fixtures", &format!("{case}/row")]);
            assert!(verdict.to_string().contains(cause), "{verdict}");
        }
    }
}

#[test]
#[ignore = "slow: it waits for time limits"]
fn an_exe_hangs_as_its_c_file_does() {
    if installed(&["wine", MINGW, "gcc"]) {
        let folder = built(HANGS);
        for (case, kind) in [("3x3/row", "timeout"), ("4x4/row", "timeout"), ("5x5/row", "flood")] {
            let verdict = verdict_of_both(&folder, &["--timeout", "1", "--suite", "fixtures", case]);
            assert_eq!(verdict["failures"][0][1], kind);
        }
    }
}

#[test]
#[ignore = "slow: it fills the memory"]
fn an_exes_memory_is_limited() {
    if installed(&["wine", MINGW, "gcc"]) {
        let edits = [("    return 0;", "    for (;;) __builtin_memset(malloc(1 << 20), 1, 1 << 20);")];
        let verdict = verdict_of_both(&built(&edits), &["--timeout", "30", "--suite", "fixtures", "3x3/row"]);
        assert!(verdict.to_string().contains("memory"), "{verdict}");
    }
}

/// tests/windows.rs runs a 32-bit exe.
#[test]
fn a_missing_wine_or_wine32_is_named_with_its_remedy() {
    if !installed(&["i686-w64-mingw32-gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("game.c", crate::variants::SOLUTION).gcc("i686-w64-mingw32-gcc", "game.c", "game.exe");
    folder.write("fixtures/row.txt", "3 6 3 7 1 8");
    let record = || {
        let mut command = folder.command(&["record", "--program", "game.exe"]);
        run(command.env("PATH", folder.path("bin")).env_remove("TTT_WINE_CACHE"), "")
    };
    let ran = record();
    assert!(ran.status == 3 && ran.err.contains("apt-get install wine wine64"), "{ran:?}");

    // As a wine without its 32-bit half does, this leaves the folder for 32-bit DLLs empty.
    for name in ["bin/wine", "bin/wineserver"] {
        folder.write(name, "#!/bin/sh\n/bin/mkdir -p \"$WINEPREFIX/drive_c/windows/syswow64\"; echo 'Z:>'");
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let ran = record();
    let is_named = ran.status == 3 && ran.err.contains("apt-get install wine32");
    assert!(is_named && !folder.path("snapshots").exists(), "{ran:?}");
}
