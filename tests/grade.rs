//! A sample class, with each mark worked out from the rubric.
#![cfg(target_os = "linux")]

mod classes;
mod common;
mod variants;

use classes::{Marks, assert_marks, deductions};
use common::{Folder, installed};
use serde_json::json;
use variants::{OTHER_LAYOUT, OWN_WORDING, SOLUTION, correct, edit, solution_with, with_faults};

/// A size has 12 behaviours, or 13 from 5×5 on. With one failing it earns 18.3 or 18.5 of its 20 points.
const ONE_ON_EVERY_SIZE: f64 = 18.3 + 18.3 + 18.5 + 18.5 + 20.0;
/// The session has four behaviours.
const ONE_OF_THE_SESSION: f64 = 95.0;

#[test]
fn logic_costs_functionality_and_no_format() {
    let faulty = |name, functionality| (name, with_faults(&[name]), functionality, &[][..]);
    assert_marks(vec![
        ("the solution", SOLUTION.into(), 100.0, &[]),
        faulty("no-rows", ONE_ON_EVERY_SIZE),
        faulty("no-diagonal", ONE_ON_EVERY_SIZE),
        faulty("one-line-missed", 98.5),
        faulty("corner-diagonals-only", 97.0),
        faulty("five-not-counted", 97.0),
        faulty("gap-counts", 97.0),
        faulty("tie-before-win", ONE_ON_EVERY_SIZE),
        faulty("win-and-tie", ONE_ON_EVERY_SIZE),
        faulty("no-tie", ONE_ON_EVERY_SIZE),
        faulty("wrong-winner", ONE_ON_EVERY_SIZE),
        faulty("overwrites", ONE_ON_EVERY_SIZE),
        faulty("refuses-only-once", ONE_ON_EVERY_SIZE),
        faulty("crash-off-board", ONE_ON_EVERY_SIZE),
        faulty("refuses-size-6", 80.0),
        faulty("accepts-size-7", ONE_OF_THE_SESSION),
        faulty("lower-y-only", ONE_OF_THE_SESSION),
        faulty("loser-starts", ONE_OF_THE_SESSION),
        faulty("count-not-reset", ONE_OF_THE_SESSION),
        faulty("score-swapped", ONE_OF_THE_SESSION),
        // No second game is ever played, so its start cannot earn anything either.
        faulty("leftover-newline", 90.0),
        (
            "holds its window with a loop",
            solution_with(&[("    return 0;", "    for (;;) {}")]),
            ONE_OF_THE_SESSION,
            &[],
        ),
    ]);
}

#[test]
fn format_costs_format_and_no_functionality() {
    let slip = |name, lost: &'static [_]| (name, with_faults(&[name]), 100.0, lost);
    let german = [
        ("Invalid move! Player %d, enter a number: ", "Geht so leider gar nicht. Spieler %d, dein Feld: "),
        ("Player %d, enter a number: ", "Spieler %d, dein Feld: "),
        ("Player %d wins!", "Spieler %d gewinnt!"),
        ("A tied game!", "Unentschieden!"),
        ("Play again? ", "Nochmal? "),
    ];
    let chinese = [
        ("Invalid move! Player %d, enter a number: ", "无效！请玩家%d输入："),
        ("Player %d, enter a number: ", "请玩家%d输入："),
        ("Player %d wins!", "玩家%d获胜！"),
        ("A tied game!", "平局！"),
    ];
    let by_mark = [
        ("\"Player %d, enter a number: \", player", "\"%c to move: \", \" OX\"[player]"),
        ("\"\\nPlayer %d wins!\", winner", "\"\\nThe winner is %c\", \" OX\"[winner]"),
    ];
    let nameless = [("Player %d, enter a number: \", player", "Which box? \"")];
    assert_marks(vec![
        slip("welcome-typo", &[("format", 5)]),
        slip("prompt-typo", &[("format", 5)]),
        slip("prompt-space", &[("format", 5)]),
        slip("refusal-case", &[("format", 5)]),
        slip("win-newline", &[("format", 5)]),
        slip("tie-wording", &[("format", 5)]),
        slip("score-spacing", &[("format", 5)]),
        slip("no-clear", &[("format", 10)]),
        slip("wide-numbers", &[("format", 15)]),
        slip("no-blank-line", &[("format", 15)]),
        slip("swapped-marks", &[("format", 15)]),
        slip("no-last-screen", &[("format", 15)]),
        slip("hint-under-board", &[("format", 5)]),
        slip("refusal-names-player-1", &[("format", 5)]),
        (
            "names the loser first",
            solution_with(&[("Player %d wins!\", winner", "Sorry player %d, player %d won.\", 3 - winner, winner")]),
            100.0,
            &[("format", 5)],
        ),
        (
            "one refusal in Chinese",
            solution_with(&[("Invalid move! Player %d, enter a number: ", "位置无效，请玩家%d重新输入：")]),
            100.0,
            &[("format", 5)],
        ),
        (
            "pauses after a refusal",
            solution_with(&[(
                "Invalid move! Player",
                "Invalid move!\");\n        fflush(stdin);\n        getchar();\n        printf(\"Player",
            )]),
            100.0,
            &[("format", 5)],
        ),
        slip("padded-last-row", &[]),
        slip("final-newline", &[]),
        ("CRLF", SOLUTION.replace("\\n\"", "\\r\\n\""), 100.0, &[]),
        (
            "clears by scrolling",
            solution_with(&[("system(\"cls\");", "for (int line = 0; line < 40; line++)\n        puts(\"\");")]),
            100.0,
            &[],
        ),
        ("colours", solution_with(&[("\"  %c  \"", "\"  \\033[31m%c\\033[0m  \"")]), 100.0, &[]),
        ("another layout", solution_with(OTHER_LAYOUT), 100.0, &[("format", 15)]),
        ("nine messages", solution_with(OWN_WORDING), 100.0, &[("format", 45)]),
        ("all of it, to the limit", edit(&solution_with(OWN_WORDING), OTHER_LAYOUT), 100.0, &[("format", 50)]),
        ("German", solution_with(&german), 100.0, &[("format", 25)]),
        ("Chinese", solution_with(&chinese), 100.0, &[("format", 20)]),
        ("players by their marks", solution_with(&by_mark), 100.0, &[("format", 10)]),
        ("a prompt that names nobody", solution_with(&nameless), 100.0, &[("format", 5)]),
        ("both, each once", with_faults(&["no-diagonal", "prompt-typo"]), ONE_ON_EVERY_SIZE, &[("format", 5)]),
        (
            "both, in its own words",
            edit(&with_faults(&["no-diagonal"]), OWN_WORDING),
            ONE_ON_EVERY_SIZE,
            &[("format", 45)],
        ),
        ("both, in German", edit(&with_faults(&["gap-counts"]), &german), 97.0, &[("format", 25)]),
        ("both, naming nobody", edit(&with_faults(&["no-tie"]), &nameless), ONE_ON_EVERY_SIZE, &[("format", 5)]),
    ]);
}

#[test]
fn a_program_that_never_plays_earns_nothing() {
    assert_marks(vec![
        ("hangs", solution_with(&[("    int size;\n", "    int size;\n    for (;;) {}\n")]), 0.0, &[]),
        (
            "floods",
            solution_with(&[("    int size;\n", "    int size;\n    for (;;)\n        puts(\"hello\");\n")]),
            0.0,
            &[],
        ),
        ("crashes", solution_with(&[("    int size;\n", "    int size;\n    abort();\n")]), 0.0, &[]),
    ]);
}

#[test]
fn windows_habits_cost_only_the_students_own_warnings() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    correct().iter().for_each(|(name, source)| _ = folder.write(&format!("class/{name}/zy12345.c"), source));
    let marks = Marks::of(&folder, &["class"], 0);
    for (name, _) in correct() {
        let lost: &[_] = match name {
            "void-main-pause" => &[("warnings", 5)],
            "getchar-globals" => &[("warnings", 10)],
            _ => &[],
        };
        let entry = marks.by_id(name);
        assert_eq!((&entry["functionality"], &entry["deductions"]), (&json!(100), &deductions(lost)), "{entry}");
    }
}

#[test]
fn what_cannot_be_judged_gets_no_mark() {
    if !installed(&["gcc"]) {
        return;
    }
    let opening = "    printf(\"Welcome";
    let class = [
        (
            "row-and-column",
            solution_with(&[(
                "    int box = ReadNumber();",
                "    int box = ReadNumber() * size;\n    printf(\"Column: \");\n    box += ReadNumber();",
            )]),
            "cannot follow",
        ),
        (
            "two-numbers",
            solution_with(&[(
                "    int box = ReadNumber();",
                "    int box = ReadNumber() * size;\n    box += ReadNumber();",
            )]),
            "cannot follow",
        ),
        (
            "menu",
            solution_with(&[(
                opening,
                "    do\n        printf(\"1. Play\\n2. Quit\\nYour choice: \");\n    while (ReadNumber() != 1);\n    printf(\"Welcome",
            )]),
            "cannot follow",
        ),
        (
            "names",
            solution_with(&[(
                opening,
                "    printf(\"Player 1, your name: \");\n    scanf(\"%*s\");\n    printf(\"Welcome",
            )]),
            "cannot follow",
        ),
        (
            "from-one",
            solution_with(&[("box = ReadNumber()", "box = ReadNumber() - 1"), ("\", box)", "\", box + 1)")]),
            "cannot follow",
        ),
        (
            "same-words-for-all-results",
            solution_with(&[("Player %d wins!\", winner", "The end.\""), ("A tied game!", "The end.")]),
            "cannot follow",
        ),
        (
            "windows-call",
            solution_with(&[
                ("<stdlib.h>", "<windows.h>"),
                (opening, "    MessageBoxA(0, \"a\", \"b\", 0);\n    printf(\"Welcome"),
            ]),
            "`MessageBoxA`",
        ),
    ];
    let folder = Folder::new();
    class.iter().for_each(|(name, source, _)| _ = folder.write(&format!("class/{name}/zy12345.c"), source));
    folder.write("class/fine/zy12345.c", SOLUTION);
    folder.write(
        "class/own-typo/zy12345.c",
        solution_with(&[("<stdlib.h>", "<windows.h>"), ("void BoardDawing", "void BoardDrawing")]),
    );
    let marks = Marks::of(&folder, &["class"], 3);
    for (id, _, words) in class {
        let entry = marks.by_id(id);
        assert!(entry["mark"].is_null() && entry["review"].to_string().contains(words), "{entry}");
    }
    assert_eq!(marks.by_id("fine")["mark"], 100);
    assert_eq!(marks.by_id("own-typo")["mark"], 0);
}

#[test]
fn a_rubric_file_changes_the_weights() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("main.c", with_faults(&["refuses-size-6", "no-clear"]));
    folder.write("rubric.toml", "\u{feff}submission = 2.5\r\nformat_clear = 7\r\nsize_6 = 10\r\nsession = 30\r\n");
    let marks = Marks::of(&folder, &["main.c", "--rubric", "rubric.toml"], 0);
    assert_eq!(marks.by_id("main")["mark"], 100.0 - 10.0 - 2.5 - 7.0);

    for (text, words) in [
        ("style = 5\nfromat = 10", "rubric.toml:2: in `fromat = 10`: unknown key"),
        ("format = -1", "rubric.toml:1: in `format = -1`: the value must be"),
        ("format = 101", "from 0 to 100"),
        ("format = nan", "from 0 to 100"),
        ("format = \"5\"", "from 0 to 100"),
        ("size_3=0\nsize_4=0\nsize_5=0\nsize_6=0\nsession=0", "nobody could earn"),
    ] {
        let ran =
            folder.write("rubric.toml", text).ttt(&["grade", "main.c", "--out", "never", "--rubric", "rubric.toml"]);
        assert!(ran.status == 2 && ran.err.contains(words) && !folder.path("never").exists(), "{ran:?}");
    }
}

#[test]
fn a_reference_for_one_size_sets_the_format() {
    if installed(&["gcc"]) {
        let folder = Folder::new();
        folder.write("ref.c", edit(&with_faults(&["prompt-typo"]), &[("size > MAX_SIZE", "size > 3")]));
        folder.write("class/zy00001.c", with_faults(&["prompt-typo"])).write("class/zy00002.c", SOLUTION);
        let marks = Marks::of(&folder, &["class", "--against", "ref.c"], 0);
        assert_eq!([&marks.by_id("zy00001")["mark"], &marks.by_id("zy00002")["mark"]], [100, 95]);
    }
}
