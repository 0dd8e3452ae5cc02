//! Deciding and running again: nothing that a teacher did is lost.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Stdio;

use crate::classes::{Marks, ONLY_3X3, decide};
use crate::common::{Folder, installed, run, wait_until};
use crate::variants::SOLUTION;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

/// Two students whose files hold no source, so that each has 0 at once, and is for review.
fn quick_class() -> Folder {
    let folder = Folder::new();
    folder.write("class/zy00001.pdf", "").write("class/zy00002.pdf", "");
    folder
}

#[test]
fn decisions_change_every_output_and_settle_a_review() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("class/zy00001/main.c", SOLUTION).write("class/zy00002.rar", "");
    Marks::of(&folder, &["class"], 3);
    assert_eq!(folder.read("marks/decisions.csv"), "id,mark,change,waive,reason\n");

    let decisions = "\u{feff}ID;Mark;Change;Waive;Reason\r\nZY00001;;-2,5;;Late\r\nzy00001;;;Submission;Renamed\r\n;;;;\r\nzy00002;88;;;By hand\r\n";
    let marks = Marks::of(folder.write("marks/decisions.csv", decisions), &["class"], 0);
    assert_eq!(
        marks.columns(&["/mark", "/computed_mark", "/decisions/0/reason", "/review"]),
        json!([[97.5, 70, "Late", []], [88, null, "By hand", []]])
    );
    marks.assert_told("97.5            100  decided (computed 70), submission -30 waived");
    assert!(folder.read("marks/marks.csv").contains("yes,97.5,100,0,0,0,0,30,0,,70,Late (minus 2.5)"));
    let page = folder.read("marks/feedback/zy00001.html");
    assert!(["97.5 / 100", "\"computed\">70<", "Renamed"].iter().all(|words| page.contains(words)));
    assert_eq!(folder.read("marks/decisions.csv"), decisions);
    assert!(!folder.path("marks/earlier").exists());

    decide(&folder, "zy00001,,+50,,Capped\nzy00002,,5,,Nothing to add to");
    assert_eq!(Marks::of(&folder, &["class"], 3).columns(&["/mark"]), json!([[100], [null]]));
}

#[test]
fn a_wrong_decision_is_refused_with_its_line_before_anything_is_written() {
    let folder = quick_class();
    let header = "id,mark,change,waive,reason\r\n";
    for (header, rows, words) in [
        (header, "zy00001,1,,,\"two\r\nlines\"\r\n\r\nzy9,1,,,", "d.csv:5: no submission has the id \"zy9\""),
        (header, "zy00001,,,stile,", "d.csv:2: \"stile\" is no deduction"),
        (header, "zy00001,101,,,", "d.csv:2: \"101\" is off the scale"),
        (header, "zy00001,-1,,,", "off the scale"),
        (header, "zy00001,NaN,,,", "not a number"),
        (header, "zy00001,\"1,000\",,,", "not a number"),
        (header, "zy00001,88,5,,,Comma", "\"Comma\" stands under no header"),
        (header, "zy00001,1,,,\"open\nzy00002,2,,,", "d.csv:2: a quotation mark"),
        (header, "zy00001,1,,,\"open\nzy00002,2,,,\"a, b\"", "d.csv:2: a quotation mark"),
        (header, "zy00001,1,,,\"open\r\nzy00002,2,,,a 5\"", "takes in the row of \"zy00002\""),
        (header, "zy00001,1,,,\"open\nzy00002,2\nzy00001,,1,,x\"", "takes in the row of \"zy00002\""),
        (header, "zy00001,1,,,\"open\nzy9,2,,,x\"", "takes in the row of \"zy9\""),
        (header, "\"zy00001,1,,,a\nzy00002,2,,,b\"", "d.csv:2: a quotation mark"),
        ("reason;id;mark\n", "\"open;zy00001;1\n\"b\";zy00002;2", "takes in the row of \"zy00001\""),
        ("id,marks,reason\n", "zy00001,1,", "d.csv:1: the column \"marks\""),
        ("", "zy00001,1,,,", "d.csv:1: this is no CSV file with the header"),
    ] {
        folder.write("d.csv", format!("{header}{rows}"));
        let ran = run(folder.command(&["grade", "class", "--out", "marks", "--decisions", "d.csv"]).args(ONLY_3X3), "");
        assert!(ran.status == 2 && ran.err.contains(words) && !folder.path("marks").exists(), "{words}: {ran:?}");
    }
}

#[test]
fn decisions_read_as_excel_saves_them() {
    let folder = quick_class();
    for (bytes, reason) in [
        (&b"sep=;\nreason;id;mark\nLate, twice;zy00001;7,5"[..], "Late, twice"),
        (
            b"id,mark,change,waive,reason\nzy00001,7.5,,,\"As\nzy00002, late\na, b, c, d, e\"",
            "As zy00002, late a, b, c, d, e",
        ),
        (b"id,mark,change,waive,reason;;;;\r\nzy00001;7,5;;;Typed in the columns\r\n", "Typed in the columns"),
        (b"\"id,mark,change,waive,reason\"\r\"zy00001,7.5,,,In one cell\"\r", "In one cell"),
        (b"id,mark,reason\r\nzy00001,7.5,\xb3\xd9\xbd\xbb\xc1\xbd\xcc\xec\r\n", "迟交两天"),
        (&[b"id,mark,reason\r\nzy00001,7.5,'-2 late\r\n", &b",,\r\n".repeat(1 << 20)[..]].concat(), "-2 late"),
        (b"id;mark;reason\r\nzy00001;7,5;Zwei Tage versp\xe4tet\r\n", "Zwei Tage verspätet"),
    ] {
        let marks = Marks::unplayed(folder.write("marks/decisions.csv", bytes), &["class"], 0);
        assert_eq!(marks.columns(&["/mark", "/decisions/0/reason"])[0], json!([7.5, reason]));
    }
}

#[test]
fn a_submission_that_changes_after_a_decision_is_for_review_until_it_is_confirmed() {
    let folder = quick_class();
    Marks::unplayed(&folder, &["class"], 0);
    decide(&folder, "zy00001,40,,,Read on paper");
    folder.write("class/zy00001.exe", "");
    for _ in 0..2 {
        let marks = Marks::unplayed(&folder, &["class"], 0);
        marks.assert_told("The submission has changed since the decision");
        assert_eq!(marks.by_id("zy00001")["mark"], 40);
    }
    decide(&folder, "zy00001,40,,,Read again");
    assert_eq!(Marks::unplayed(&folder, &["class"], 0).by_id("zy00001")["review"], json!([]));
}

#[test]
fn a_decision_does_not_settle_a_later_doubt_about_the_same_files() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    decide(folder.write("class/zy00001.c", ""), "zy00001,40,,,Read");
    assert_eq!(Marks::of(&folder, &["class", "--no-repair"], 0).by_id("zy00001")["review"], json!([]));
    let marks = Marks::unbuilt(&folder, &["class"], 0);
    marks.assert_told("is older than this doubt");
    assert_eq!(marks.by_id("zy00001")["mark"], 40);
}

#[test]
#[ignore = "slow: searches for repairs, and marks a class eight times"]
fn only_what_changed_is_run_again() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .write("class/zy00001.c", crate::variants::with_faults(&["no-diagonal", "prompt-typo"]))
        .write("class/zy00002.c", "");
    Marks::of(&folder, &["class"], 0);
    let results =
        || ["marks.json", "index.html", "feedback/zy00001.html"].map(|name| folder.read(&format!("marks/{name}")));
    let first = results();
    Marks::of(&folder, &["class"], 0).assert_told("2 of 2 unchanged");
    assert_eq!(results(), first);
    Marks::of(folder.write("class/zy00002.c", "x"), &["class"], 0).assert_told("1 of 2 unchanged");

    fs::remove_file(folder.path("class/zy00001.c")).unwrap();
    folder.write("rubric.toml", "style = 1").write("other.toml", "[messages]\ntie = \"Drawn\"");
    for change in ["--rubric=rubric.toml", "--coursework=other.toml", "--timeout=3", "--no-repair"] {
        assert!(!Marks::of(&folder, &["class", change], 0).ran.err.contains("unchanged"), "{change}");
    }
    let ran = run(folder.command(&["grade", "class", "--out", "marks"]).env("CC", "gcc -O1"), "");
    assert!(ran.status == 0 && !ran.err.contains("unchanged"), "{ran:?}");
}

#[test]
fn results_that_would_be_lost_move_aside() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("class/zy00001.c", "").write("class/zy00002.c", "").write("marks/notes.txt", "mine");
    Marks::of(&folder, &["class"], 0);
    let whole = folder.read("marks/marks.json");

    Marks::of(folder.write("marks/marks.csv", "edited"), &["class"], 0).assert_told("moved to marks/earlier/1: edited");
    assert_eq!(folder.read("marks/earlier/1/marks.csv"), "edited");

    Marks::of(folder.write("zy00003.c", ""), &["zy00003.c"], 0).assert_told("moved to marks/earlier/2");
    assert_eq!(folder.read("marks/earlier/2/marks.json"), whole);
    assert!(folder.path("marks/earlier/2/feedback/zy00001.html").exists());
    assert!(!folder.path("marks/feedback/zy00001.html").exists() && !folder.path("marks/sources/zy00001").exists());

    Marks::of(&folder, &["class"], 0).assert_told("2 of 2 unchanged");
    let marks = Marks::unbuilt(&folder, &["class"], 3);
    marks.assert_told("0 marked, 2 for review");
    marks.assert_told("moved to marks/earlier/4");
    assert_eq!([folder.read("marks/earlier/4/marks.json"), folder.read("marks/notes.txt")], [&*whole, "mine"]);
}

#[test]
fn a_run_holds_its_folder_and_an_interrupted_one_keeps_what_it_finished() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = quick_class();
    let args = ["grade", "class", "--out", "marks", "--timeout", "500", "--jobs", "2"];
    folder.ttt(&args);
    let earlier = folder.read("marks/marks.json");
    folder.write("class/zy00003.c", "").write("class/zy00004.c", "int main(void) { for (;;) {} }");
    fs::create_dir(folder.path("tmp")).unwrap();
    let mut child = folder.command(&args).env("TMPDIR", folder.path("tmp")).stderr(Stdio::null()).spawn().unwrap();
    let finished = || {
        let entries = fs::read_dir(folder.path("marks/.ttt/cache")).unwrap().flatten();
        entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")).count()
    };
    wait_until(|| finished() == 3 && folder.processes_in_tmp() > 0);
    let second = folder.ttt(&args);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(second.status == 2 && second.err.contains("another run"), "{second:?}");
    assert_eq!(folder.read("marks/marks.json"), earlier);
    folder.assert_tmp_is_unused();

    fs::remove_file(folder.path("class/zy00004.c")).unwrap();
    assert!(folder.ttt(&args).err.contains("3 of 3 unchanged"));
}

#[test]
fn a_replaced_mark_is_in_plain_sight() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("class/zy00001.c", SOLUTION).write("class/zy00002.c", "");
    folder.write("2023/zy00001.c", "").write("2023/zy00002.c", "");
    let marks = Marks::of(&folder, &["class", "2023", "--no-repair"], 0);
    marks.assert_told("replaced zy00001: the work in \"2023\" (mark 0) replaces the work in \"class\" (mark 100)");
    assert_eq!(marks.columns(&["/replaced"]), json!([[[{"input": "class", "computed_mark": 100}]], [[]]]));
    let page = folder.read("marks/index.html");
    assert!(page.find("(mark 100)").unwrap() < page.find("id=\"marks\"").unwrap() && page.contains("--compare-with"));
}

#[test]
fn a_damaged_record_stops_the_run() {
    let folder = quick_class();
    Marks::unplayed(&folder, &["class"], 0);
    Marks::unplayed(folder.write("marks/.ttt/history.json", "{"), &["class"], 2)
        .assert_told("history.json: this record");
}
