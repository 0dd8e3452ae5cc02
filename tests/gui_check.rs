//! The Check view's routes: the secret, a posted source, and a file that is watched.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;

use crate::browser::gui::Gui;
use crate::browser::http::{self, assert_refused};
use crate::common::{Folder, TTT, run};
use crate::variants::{SOLUTION, solution_with, with_faults};
use serde_json::{Value, json};

/// Starts `ttt` in the folder, with its temporary files in `tmp` there.
fn start_in(folder: &Folder, args: &[&str]) -> Gui {
    fs::create_dir_all(folder.path("tmp")).unwrap();
    Gui::spawn(folder.command(args).arg("--no-open").env("TMPDIR", folder.path("tmp")))
}

/// What the Check view shows, once a check is done and `fits`.
#[track_caller]
fn shown(gui: &Gui, fits: impl Fn(&Value) -> bool) -> Value {
    let mut latest = Value::Null;
    crate::common::wait_until(|| {
        latest = gui.get(&gui.below(&format!("api/check?after={}", latest["version"]))).json();
        latest["phase"] == "done" && fits(&latest)
    });
    latest
}

fn has(shown: &Value, key: &str, text: &str) -> bool {
    shown[key].as_str().is_some_and(|own| own.contains(text))
}

#[test]
fn only_the_secret_runs_code_or_shows_a_file() {
    let folder = Folder::new();
    let [gui, other] = [(); 2].map(|()| start_in(folder.write("zy12345.c", ""), &["zy12345.c"]));
    for prefix in ["/".into(), other.below("")] {
        assert_refused(&gui.get(&format!("{prefix}api/check")), 403, "whole address");
        for call in ["api/check", "api/check/again", "api/check/learn"] {
            assert_refused(&gui.post(&format!("{prefix}{call}"), SOLUTION), 403, "whole address");
        }
        assert_eq!(gui.post(&format!("{prefix}api/play"), r#"{"size": 3, "moves": []}"#).status, 200);
    }
    let head = format!("POST {} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\n", gui.below("api/check"), gui.port);
    let foreign = format!("{head}Origin: http://127.0.0.1:{}\r\n\r\n", other.port);
    assert_refused(&http::send(gui.port, foreign.as_bytes()).unwrap(), 403, "Origin");
    assert_eq!(gui.get(&gui.below("")).header("Referrer-Policy"), Some("same-origin"));

    for name in ["../a.c", "C%3A%5Ca.c", "", &"a".repeat(256)] {
        assert_refused(&gui.post(&gui.below(&format!("api/check?name={name}")), SOLUTION), 400, "without its folder");
    }
    assert_refused(&gui.post(&gui.below("api/check"), vec![b' '; (1 << 20) + 1]), 413, "1 MiB");
    assert_refused(&gui.get(&gui.below("api/check/learn")), 405, "POST");
    assert_refused(&gui.post(&gui.below("api/check/learn"), ""), 409, "no tic_tac_toe_3x3.exe");
}

#[test]
fn a_file_that_is_not_there_is_named() {
    let folder = Folder::new();
    let ran = folder.write("zy12345.c.txt", "").ttt(&["zy12345.c", "--no-open"]);
    assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains("is called zy12345.c.txt"), "{ran:?}");
}

#[test]
#[ignore = "slow: compiles and plays"]
fn a_posted_source_gets_the_report_of_check() {
    let (folder, source) = (Folder::new(), with_faults(&["prompt-typo"]));
    let gui = start_in(folder.write("empty.c", "").write("zy12345.c", &source), &["gui", "empty.c"]);
    let posted = gui.post(&gui.below("api/check?name=zy12345.c"), source).json();
    let checked = folder.ttt(&["check", "zy12345.c", "--format", "json"]).json();
    assert_eq!((&posted["mark"], &posted["steps"]), (&json!(95), &checked["steps"]));
    assert_eq!(posted["failures"][0]["source"], checked["failures"][0]["source"]);
}

#[test]
#[ignore = "slow: compiles and plays"]
fn a_save_cancels_the_running_check_and_so_does_the_end() {
    let (folder, hangs) = (Folder::new(), "int main(void) { for (;;) {} }");
    folder.write("work/zy12345.c", hangs).write("coursework.toml", "[messages]\nwelcome = \"Hi\\n\"\n");
    let mut gui = start_in(&folder, &["gui", "work/zy12345.c", "--timeout", "3600"]);
    let wait_for_hang = || crate::common::wait_until(|| folder.processes_in_tmp() > 0);
    wait_for_hang();
    fs::remove_file(folder.path("work/zy12345.c")).unwrap();
    assert_eq!(shown(&gui, |shown| has(shown, "trouble", "zy12345.c: cannot read it"))["html"], Value::Null);
    assert_eq!(folder.processes_in_tmp(), 0);

    folder.write("work/zy12345.c", SOLUTION);
    let report = shown(&gui, |shown| shown["html"].is_string());
    assert!(has(&report, "standard", "edited") && has(&report, "html", "The welcome message is wrong"), "{report}");
    fs::remove_file(folder.path("coursework.toml")).unwrap();
    assert_eq!(shown(&gui, |shown| has(shown, "html", ">100 / 100<"))["changes"], Value::Null);

    folder.write("work/zy12345.c", solution_with(&[("int size;", "int size")]));
    let changes = json!({ "marks": [100, 0], "better": [], "worse": ["The step “compiles” fails"] });
    assert_eq!(shown(&gui, |shown| has(shown, "html", ">0 / 100<"))["changes"], changes);

    folder.write("work/zy12345.c", hangs);
    wait_for_hang();
    gui.terminate();
    folder.assert_tmp_is_unused();
}

#[test]
fn the_page_and_check_take_the_same_standard() {
    let folder = Folder::new();
    folder.write("sub/zy12345.c", SOLUTION).write("sub/coursework.toml", "[learnt]\nreference = 'student'");
    let gui = start_in(&folder, &["sub/zy12345.c"]);
    let assert_both_take = |standard: &str| {
        let checked = folder.ttt(&["check", "sub/zy12345.c", "tie-1", "--format", "json"]).json();
        assert!(has(&checked, "standard", standard), "{checked}");
        assert_eq!(shown(&gui, |shown| has(shown, "standard", standard))["standard"], checked["standard"]);
    };
    assert_both_take("reconstructed");
    folder.write("coursework.toml", "[learnt]\nreference = 'teacher'");
    assert_both_take("learnt from teacher");
}

#[test]
#[ignore = "slow: learns a program, and checks it three times"]
fn a_hand_out_beats_what_the_page_learnt() {
    let (handed_out, folder) = (Folder::new(), Folder::new());
    folder.write("zy12345.c", SOLUTION).gcc("gcc", "zy12345.c", "tic_tac_toe_3x3.exe");
    let ttt = handed_out.path("ttt");
    // Another thread's fork would keep a file that this process writes from being run.
    assert!(Command::new("cp").arg(TTT).arg(&ttt).status().unwrap().success());
    let mut gui = Gui::spawn(Command::new(&ttt).args(["zy12345.c", "--no-open"]).current_dir(folder.path("")));
    assert_eq!(gui.post(&gui.below("api/check/learn"), "").status, 200);
    shown(&gui, |shown| has(shown, "standard", "learnt from tic_tac_toe_3x3.exe"));

    handed_out.write("coursework.toml", "[learnt]\nreference = 'teacher'");
    shown(&gui, |shown| has(shown, "standard", "learnt from teacher"));
    assert!(run(Command::new(&ttt).arg("coursework").current_dir(folder.path("")), "").out.contains("\"teacher\""));
    gui.terminate();
}
