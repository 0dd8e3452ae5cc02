//! Programs written apart from our solution get the marks that the rubric supports, and are told their faults' roots.
#![cfg(target_os = "linux")]

use crate::common::{Folder, Ran, installed, repo};

/// Each program's file, the least and the most that it should get, and whether it conforms.
/// A program that is for review has no range.
fn labels() -> Vec<(&'static str, Option<[f64; 2]>, bool)> {
    let rows = include_str!("data/students/marks.tsv").lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    rows.map(|row| (row[0], row[1].parse().ok().map(|low| [low, row[2].parse().unwrap()]), row[3] == "yes")).collect()
}

fn check(file: &str, more: &[&str]) -> Ran {
    Folder::new()
        .write(file, std::fs::read(repo("tests/data/students").join(file)).unwrap())
        .ttt(&[&["check", file], more].concat())
}

#[test]
#[ignore = "slow: checks every program"]
fn each_mark_is_in_its_range() {
    if !installed(&["gcc"]) {
        return;
    }
    let mut wrong = Vec::new();
    for (file, range, conforms) in labels() {
        let ran = check(file, &["--no-repair", "--format", "json"]);
        let mark = ran.json()["mark"].as_f64();
        if !range.map_or(mark.is_none(), |[low, high]| mark.is_some_and(|mark| (low..=high).contains(&mark.round())))
            || (ran.status == 0) != conforms
        {
            wrong.push(format!("{file}: {mark:?} is not in {range:?}, or the status is wrong: {}", ran.out));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "slow: checks many programs"]
fn a_report_gives_the_root_and_the_extent_and_no_symptom() {
    if !installed(&["gcc"]) {
        return;
    }
    for (file, said, unsaid) in [
        ("zy20104.c", "Player 1 has 8, 15, 22 and 28, which are no line", "The board has"),
        ("zy20105.c", "draws 3x3 for sizes 4, 5 and 6", "missed"),
        ("zy20107.c", "needs 5 in a row on 5x5", "\n1. "),
        ("zy20108.c", "50 | int A, B;", "score is wrong"),
        ("zy20110.c", "There is an extra menu", "welcome message"),
        ("zy20113.c", "This is another game", "differs"),
        ("zy20122.c", "Boxes from 10 up cannot be played", "accepted"),
        ("zy20123.c", "Any 3 in a row win on 4x4, 5x5 and 6x6", "\n5. "),
        ("zy20124.c", "No game ever ends", "missed"),
    ] {
        let out = check(file, &["--no-repair"]).out;
        assert!(out.contains(said) && !out.contains(unsaid), "{file}: {out}");
        assert!(file != "zy20104.c" || out.contains("Next: fault 1.") && out.lines().count() <= 80, "{out}");
    }
}
