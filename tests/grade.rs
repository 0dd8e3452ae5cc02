//! A sample class, with each mark worked out from the rubric. The marks of the single faults are in `verdicts`.
#![cfg(target_os = "linux")]

use crate::classes::{Marks, assert_marks, assert_marks_by, deductions};
use crate::common::{Folder, installed};
use crate::sweep::{Part, sweep};
use crate::variants::{OTHER_LAYOUT, OWN_WORDING, SOLUTION, correct, edit, solution_with, with_faults};
use serde_json::json;

/// Without the sample, every figure can be worked out from the rubric.
const NO_SAMPLE: &str = "sample_share = 0";
/// A size has 13 behaviours, or 14 from 5×5 on. With one failing it earns 18.5 or 18.6 of its 20 points.
pub const ONE_ON_EVERY_SIZE: f64 = 18.5 + 18.5 + 18.6 + 18.6 + 20.0;
/// The session has four behaviours.
pub const ONE_OF_THE_SESSION: f64 = 95.0;

#[test]
#[ignore = "slow: waits for time limits"]
fn holding_the_window_with_a_loop_costs_one_behaviour() {
    let holds = solution_with(&[("    return 0;", "    for (;;) {}")]);
    assert_marks_by(
        NO_SAMPLE,
        vec![("the solution", SOLUTION.into(), 100.0, &[]), ("holds its window", holds, ONE_OF_THE_SESSION, &[])],
    );
}

#[test]
#[ignore = "slow: marks many programs"]
fn format_costs_format_and_no_functionality() {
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
    assert_marks_by(
        NO_SAMPLE,
        vec![
            (
                "names the loser first",
                solution_with(&[(
                    "Player %d wins!\", winner",
                    "Sorry player %d, player %d won.\", 3 - winner, winner",
                )]),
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
                "pauses after a refusal, whose message then lacks a space",
                solution_with(&[(
                    "Invalid move! Player",
                    "Invalid move!\");\n        fflush(stdin);\n        getchar();\n        printf(\"Player",
                )]),
                100.0,
                &[("format", 15)],
            ),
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
            ("both, in German", edit(&with_faults(&["invented-line"]), &german), 98.6, &[("format", 25)]),
            ("both, naming nobody", edit(&with_faults(&["no-tie"]), &nameless), ONE_ON_EVERY_SIZE, &[("format", 5)]),
        ],
    );
}

sweep!(a_message_means_what_the_program_uses_it_for);
fn a_message_means_what_the_program_uses_it_for(part: Part) {
    let with = |name, edits: &[(&str, &str)], functionality, lost: &'static [_]| {
        (name, solution_with(edits), functionality, lost)
    };
    let after_games = (
        "The final score is %d - %d\", score[1], score[2]",
        "After %d games the score is %d - %d\", score[1] + score[2], score[2], score[1]",
    );
    let dos = [("\"%s|\"", "\"%s\\263\""), ("'|'", "179"), ("_____", "\\304\\304\\304\\304\\304")];
    assert_marks(
        part,
        vec![
            with("a tie that speaks of winning", &[("A tied game!", "No player wins!")], 100.0, &[("format", 5)]),
            with(
                "a win that speaks of a draw",
                &[("%d wins!", "%d has drawn a line and wins!")],
                100.0,
                &[("format", 5)],
            ),
            with("swapped scores among other numbers", &[after_games], ONE_OF_THE_SESSION, &[("format", 5)]),
            with("a capital in the heading", &[("%dx%d", "%dX%d")], 100.0, &[("format", 5)]),
            with("DOS's box characters", &dos, 100.0, &[("format", 15)]),
            // The sample's half of each size, and one of its 13 or 14 behaviours.
            with(
                "never shows a mark",
                &[("if (board[box] == EMPTY)\n                printf", "if (1)\n                printf")],
                9.2 + 9.2 + 9.3 + 9.3 + 20.0,
                &[],
            ),
            with(
                "asks until it gets Y or N",
                &[(
                    "    return answer == 'Y'",
                    "    if (answer == 'q')\n        return printf(\"Y or N: \") && PlayAgain();\n    return answer == 'Y'",
                )],
                ONE_OF_THE_SESSION,
                &[],
            ),
            with("an unset score", &[("score[3] = {0, 0, 0}", "score[3]")], ONE_OF_THE_SESSION, &[]),
        ],
    );
}

sweep!(another_procedure_costs_format_once_and_the_game_behind_it_is_tested);
fn another_procedure_costs_format_once_and_the_game_behind_it_is_tested(part: Part) {
    let (opening, read) = ("    do {\n        printf(\"Please", "ReadNumber();\n    while (box");
    let menu = "    do\n        printf(\"1 Play, 2 Leave: \");\n    while ((size = ReadNumber()) != 1 && size != 2);\n    if (size == 2)\n        return 0;\n    do {\n        printf(\"Please";
    let names = "    printf(\"First name? \");\n    scanf(\"%*s\");\n    printf(\"Second name? \");\n    scanf(\"%*s\");\n    do {\n        int winner";
    let pair = "int ReadPair(int size)\n{\n    int row = ReadNumber();\n    printf(\"Column: \");\n    return (row - 1) * size + ReadNumber() - 1;\n}\n\n/* Asks a player";
    let ways: [(_, &[_], &[_]); 6] = [
        (
            "a choice of mark",
            &[(
                "    do {\n        int winner",
                "    printf(\"O or X? \");\n    scanf(\" %*c\");\n    do {\n        int winner",
            )],
            &[("format", 10)],
        ),
        ("a menu", &[(opening, menu)], &[("format", 10)]),
        ("names", &[("    do {\n        int winner", names)], &[("format", 10)]),
        (
            "rows and columns",
            &[
                (read, "ReadPair(size);\n    while (box"),
                ("box = ReadNumber()", "box = ReadPair(size)"),
                ("/* Asks a player", pair),
            ],
            &[("format", 10)],
        ),
        (
            "boxes from 1",
            &[("box = ReadNumber()", "box = ReadNumber() - 1"), ("\", box)", "\", box + 1)")],
            &[("format", 15)],
        ),
        (
            "1 for yes",
            &[("Play again? ", "Play again? (1 = yes, 0 = no) "), ("answer == 'Y' || answer == 'y'", "answer == '1'")],
            &[("format", 10)],
        ),
    ];
    let faulty = ways.map(|(name, edits, lost)| {
        (name, edit(&with_faults(&["one-line-missed", "score-swapped"]), edits), 98.6 - 5.0, lost)
    });
    assert_marks_by(NO_SAMPLE, part.of(1, faulty));
}

#[test]
#[ignore = "slow: marks a class twice"]
fn a_loss_follows_how_much_of_the_game_is_broken_and_the_teachers_weights() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .write("class/zy00001.c", with_faults(&["one-line-missed"]))
        .write("class/zy00002.c", solution_with(&[("size == 3 ? 3 : 4", "3")]));
    let lost = |marks: Marks| ["zy00001", "zy00002"].map(|id| 100.0 - marks.by_id(id)["mark"].as_f64().unwrap());
    let [one_line, three_win] = lost(Marks::of(&folder, &["class", "--no-repair"], 0));
    assert!((0.5..1.5).contains(&one_line) && (27.0..37.0).contains(&three_win), "{one_line} {three_win}");
    folder.write("coursework.toml", "[rubric]\nsample_share = 0\n[rubric.behaviours]\ncolumn = 13");
    assert_eq!(lost(Marks::of(&folder, &["class", "--no-repair"], 0))[0], 10.0);
}

sweep!(a_program_that_never_plays_earns_nothing);
fn a_program_that_never_plays_earns_nothing(part: Part) {
    assert_marks(
        part,
        vec![
            ("hangs", solution_with(&[("    int size;\n", "    int size;\n    for (;;) {}\n")]), 0.0, &[]),
            (
                "floods",
                solution_with(&[("    int size;\n", "    int size;\n    for (;;)\n        puts(\"hello\");\n")]),
                0.0,
                &[],
            ),
            ("crashes", solution_with(&[("    int size;\n", "    int size;\n    abort();\n")]), 0.0, &[]),
        ],
    );
}

#[test]
#[ignore = "slow: marks several programs"]
fn a_file_in_a_class_gets_its_mark_however_an_editor_saved_it() {
    if !installed(&["gcc"]) {
        return;
    }
    let names = ["bom-crlf", "gbk-comment", "utf-16"];
    let folder = Folder::new();
    for (name, source) in correct().into_iter().filter(|(name, _)| names.contains(name)) {
        folder.write(&format!("class/{name}/zy12345.c"), source);
    }
    let marks = Marks::of(&folder, &["class", "--no-repair"], 0);
    for name in names {
        let entry = marks.by_id(name);
        assert_eq!((&entry["functionality"], &entry["deductions"]), (&json!(100), &deductions(&[])), "{entry}");
    }
}

#[test]
#[ignore = "slow: waits for the compiler's limit"]
fn what_cannot_be_judged_gets_no_mark() {
    if !installed(&["gcc"]) {
        return;
    }
    let opening = "    printf(\"Welcome";
    let class = [
        (
            "letters",
            solution_with(&[(
                "    int box = ReadNumber();",
                "    char row;\n    scanf(\" %c\", &row);\n    int box = (row - 'a') * size + ReadNumber();",
            )]),
            "cannot follow",
        ),
        (
            "counts-to-pause",
            solution_with(&[(
                "    system(\"cls\");",
                "    for (volatile int i = 0; i < 100000000; i++) {}\n    system(\"cls\");",
            )]),
            "too slow",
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
                (opening, "    GetAsyncKeyState(13);\n    printf(\"Welcome"),
            ]),
            "`GetAsyncKeyState`",
        ),
    ];
    let folder = Folder::new();
    class.iter().for_each(|(name, source, _)| _ = folder.write(&format!("class/{name}/zy12345.c"), source));
    folder.write("class/fine/zy12345.c", SOLUTION);
    folder.write(
        "class/own-typo/zy12345.c",
        solution_with(&[("<stdlib.h>", "<windows.h>"), ("void BoardDawing", "void BoardDrawing")]),
    );
    let marks = Marks::of(&folder, &["class", "--no-repair"], 3);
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
    let marks = Marks::of(&folder, &["main.c", "--no-repair", "--rubric", "rubric.toml"], 0);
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
