//! Files of moves only: as cases, and where they could be taken for sessions.

use std::fs;

use crate::common::{Folder, ttt};
use serde_json::json;

/// Player 1 wins it as a session, and player 2 as moves only.
const AMBIGUOUS: &str = "3,0,6,1,7,2\n";
const GAMES: &str = "first,second\n0,3,1,4,2\n4,1,5,3,0,2,7,8,6\n";
const SESSION: &str = "3 0 3 1 4 2 y 4 1 5 3 0 2 7 8 6 n";

fn played(answers: &str) -> String {
    ttt(&["play"], answers).out
}

fn results(folder: &Folder, args: &[&str]) -> (i32, Vec<String>, String) {
    let ran = folder.ttt(&[&["replay", "--summary", "--format", "json"], args].concat());
    let results = ran.json().as_array().unwrap().iter().map(|row| row["result"].as_str().unwrap().into()).collect();
    (ran.status, results, ran.err)
}

#[test]
fn an_ambiguous_move_file_is_an_error_with_both_readings() {
    let folder = Folder::new();
    for name in ["a.csv", "b.MOVES"] {
        let (status, results, said) = results(folder.write(name, AMBIGUOUS), &[name]);
        assert_eq!((status, results.len()), (1, 0));
        for part in ["1: the file is ambiguous", "player 1 wins", "player 2 wins", "`--moves 3`", "add the last answer"]
        {
            assert!(said.contains(part), "{said}");
        }
    }
    let two = folder.write("c.csv", GAMES).ttt(&["replay", "c.csv"]);
    assert!(two.out.is_empty() && two.err.contains("it is 2 games on 3x3"), "{two:?}");

    let (status, results, said) = results(folder.write("a.txt", AMBIGUOUS), &["a.txt"]);
    assert_eq!((status, results), (0, vec!["player1".into()]));
    assert!(said.contains("a.txt:1: note: the file is ambiguous"), "{said}");
}

#[test]
fn each_way_of_settling_it_is_silent() {
    let folder = Folder::new();
    for (text, flags, winner) in [
        ("3,0,6,1,7,2,n", &[][..], "player1"),
        (AMBIGUOUS, &["--moves", "3"], "player2"),
        (AMBIGUOUS, &["--size", "3"], "player2"),
        ("# ttt: moves --size 3,,,,,\r\n3,0,6,1,7,2", &[], "player2"),
        ("\"# ttt: moves --size 3\";\"\"\n3;0;6;1;7;2", &["--moves", "4"], "player2"),
    ] {
        let found = results(folder.write("a.csv", text), &[flags, &["a.csv"]].concat());
        assert_eq!(found, (0, vec![winner.into()], String::new()), "{text}");
    }
}

#[test]
fn only_a_snapshot_lets_an_ambiguous_move_file_be_a_case() {
    let folder = Folder::new();
    let recorded = folder.write("fixtures/a.csv", AMBIGUOUS).ttt(&["record"]);
    assert!(recorded.status == 1 && recorded.out.contains("ambiguous") && !folder.path("snapshots").exists());
    assert_eq!(folder.ttt(&["check", "--format", "json"]).json()["failures"][0]["kind"], "bad-script");
    for session in ["3 0 6 1 7 2", "3 3 0 6 1 7 2"] {
        let checked = folder.write("snapshots/a.out", played(session)).ttt(&["check"]);
        assert!(checked.status == 0 && checked.out.contains("Its snapshot shows"), "{checked:?}");
        assert_eq!(folder.ttt(&["replay", "fixtures/a.csv"]).out, played(session));
    }
}

#[test]
fn move_files_are_recorded_and_checked() {
    for (text, flags) in [(GAMES.into(), &["--moves", "3"][..]), (format!("# ttt: moves --size 3\n{GAMES}"), &[])] {
        let folder = Folder::new();
        let run = |args: &[&str]| folder.ttt(&[args, flags].concat());
        folder.write("fixtures/a.csv", text);
        assert_eq!(run(&["record"]).status, 0);
        assert_eq!(fs::read_to_string(folder.path("snapshots/a.out")).unwrap(), played(SESSION));
        assert_eq!(run(&["check", "--size", "3"]).status, 0);
        folder.write("snapshots/a.out", played(SESSION).replace("tied", "drawn"));
        assert_eq!(run(&["check", "--format", "json"]).json()["failures"][0]["kind"], "mismatch");
    }
}

#[test]
#[cfg(unix)]
fn a_program_gets_the_whole_session_of_a_move_file() {
    if !crate::common::installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("fixtures/a.csv", GAMES).write("a.c", fs::read(crate::common::repo("examples/zy12345.c")).unwrap());
    let recorded = folder.ttt(&["record", "--moves", "3", "--program", "a.c"]);
    assert_eq!(recorded.status, 0, "{recorded:?}");
    assert_eq!(folder.read("snapshots/a.out"), played(SESSION));
}

#[test]
fn a_size_counts_what_it_leaves_out_and_hides_no_move_file() {
    let folder = Folder::new();
    folder.write("fixtures/a.txt", "3 0 3 1 4 2").write("fixtures/b.txt", "4 0 4 1 5 2 6 3 n");
    let recorded = folder.write("fixtures/c.csv", "4,1,5,3,0,2,7,8,6").ttt(&["record", "--size", "3"]);
    assert!(recorded.err.contains("1 case left out by --size 3"), "{recorded:?}");
    assert!(recorded.status == 1 && recorded.out.contains("c.csv:1: "), "{recorded:?}");
}

#[test]
fn every_faulty_line_is_named_and_the_others_are_played() {
    let folder = Folder::new();
    folder.write("a.csv", "0,3,1\n0,3,1,4,2\n0,3,O,4,2\n0,3,1,4,2,5\n");
    let (status, found, said) = results(&folder, &["--moves", "3", "a.csv"]);
    assert_eq!((status, json!(found)), (1, json!(["unfinished", "player1", "unfinished", "player1"])));
    let places: Vec<_> = said.lines().map(|line| line.split(' ').nth(1).unwrap()).collect();
    assert_eq!(places, ["a.csv:1:", "a.csv:3:", "a.csv:4:"]);
    assert!(results(&folder, &["a.csv"]).2.contains("give `--moves 3`"));

    let said = results(folder.write("a.csv", "0,3\n".repeat(150)), &["--moves", "3", "a.csv"]).2;
    assert!(said.lines().count() == 100 && said.ends_with("50 more faulty lines not listed\n"), "{said}");
}

#[test]
fn a_faulty_directive_is_named() {
    for (line, cause) in [
        ("moves", "as in `# ttt: moves --size 3`"),
        ("moves --size 7", "3, 4, 5 or 6"),
        ("moves --size 3\n# ttt: moves --size 4", "one size"),
        ("moves --size 3\n# ttt: solo", "both"),
    ] {
        let ran = ttt(&["replay", "-"], format!("# ttt: {line}\n0 3 1 4 2"));
        assert!(ran.status == 1 && ran.out.is_empty() && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn moves_follow_the_coursework() {
    let folder = Folder::new();
    folder.write("coursework.toml", "[game.win_length]\n4 = 3\n[messages]\nwin = \"{mark} won\"\n");
    let ran = folder.write("a.csv", "0,4,1,5,2").ttt(&["replay", "--moves", "4", "a.csv"]);
    assert!(ran.status == 0 && ran.out.contains("O won"), "{ran:?}");
    assert!(folder.ttt(&["replay", "a.csv"]).err.contains("give `--moves 4`"));
    assert!(folder.ttt(&["replay", "--moves", "3", "a.csv"]).err.contains("a.csv:1: the coursework offers no 3x3"));
    assert!(folder.write("b.txt", "3\n0 3 1\n").ttt(&["replay", "b.txt"]).err.contains("no 3x3 board, which line 1"));
}

#[test]
fn an_unfinished_move_file_is_asked_for_its_size() {
    let ran = Folder::new().write("a.csv", "0,12,1\n").ttt(&["replay", "a.csv"]);
    assert!(ran.status == 1 && ran.err.contains("moves only: give `--moves 4`"), "{ran:?}");
}
