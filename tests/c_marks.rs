//! What a file's C costs: unset variables, warnings, the release of Code::Blocks, and what Windows would not run.
#![cfg(target_os = "linux")]

use crate::common::{Folder, installed};
use crate::variants::solution_with;

const START: &str = "    int size;\n";
const NEWER: &str = "[submission]\ncodeblocks = \"25.03\"";

/// The mark, and the report with its lines joined.
fn marked_by(coursework: &str, edits: &[(&str, &str)]) -> (Option<f64>, String) {
    let folder = Folder::new();
    folder.write("coursework.toml", coursework).write("zy12345.c", solution_with(edits));
    let report = folder.ttt(&["check", "zy12345.c", "--no-repair"]).out;
    let words: Vec<_> = report.split_whitespace().collect();
    (words[1].parse().ok(), words.join(" "))
}

fn marked(edits: &[(&str, &str)]) -> (Option<f64>, String) {
    marked_by("", edits)
}

#[test]
fn garbage_costs_up_to_its_limit_and_beyond_that_is_for_review() {
    if !installed(&["gcc"]) {
        return;
    }
    let unset = [("int length = 0;", "int length;")];
    let (whole, report) = marked_by("[rubric]\nunset_variable = 100", &unset);
    assert!(whole.is_some_and(|whole| whole < 25.0) && !report.contains("would get"), "{report}");
    let (mark, report) = marked(&unset);
    assert!(
        mark == Some(90.0) && report.contains("`length`") && report.contains(&format!("would get {}.", whole.unwrap())),
        "{report}"
    );
    let (mark, report) = marked(&[("score[3] = {0, 0, 0}", "score[3]")]);
    assert!(mark == Some(95.0) && !report.contains("would get"), "{report}");
}

#[test]
fn an_unset_variable_keeps_its_last_value() {
    if !installed(&["gcc"]) {
        return;
    }
    // Whatever is no mark counts as free, so neither zeros nor a pattern show that the board is never emptied.
    let never_emptied = [
        ("    for (int box = 0; box < size * size; box++)\n        board[box] = EMPTY;\n", ""),
        ("board[box] == EMPTY", "board[box] != 'O' && board[box] != 'X'"),
        ("board[box] != EMPTY", "board[box] == 'O' || board[box] == 'X'"),
        ("    char board[MAX_SIZE * MAX_SIZE];\n", ""),
        ("int PlayGame(int size)", "int PlayGame(char board[], int size)"),
    ];
    let game = "int winner = PlayGame(size);";
    for (start, named) in [
        ("char board[36];\n        int winner = PlayGame(board, size);", "`board`"),
        ("char *board = malloc(36);\n        int winner = PlayGame(board, size);\n        free(board);", "A variable"),
    ] {
        let (mark, report) = marked(&[&never_emptied[..], &[(game, start)]].concat());
        assert!(mark == Some(95.0) && report.contains(&format!("{named} is used before")), "{report}");
    }
    let flag = [
        (game, "int winner = PlayGame(size), tied;\n        if (winner == 0)\n            tied = 1;"),
        ("if (winner != 0) {", "if (tied != 1) {"),
    ];
    let (mark, report) = marked(&flag);
    assert!(mark.is_some_and(|mark| mark < 100.0) && report.contains("`tied` is used before"), "{report}");
}

#[test]
fn gcc_14s_errors_are_warnings_that_say_so_or_else_errors() {
    if !installed(&["gcc"]) {
        return;
    }
    for edits in [
        &[("#include <stdlib.h>\n", "")][..],
        &[("int PlayAgain(void)", "PlayAgain(void)")],
        &[(START, "    int size;\n    char *bytes = &size;\n    *bytes = 0;\n")],
        &[("        exit(1);", "        return;")],
        &[("int main(void)", "void main(void)")],
    ] {
        let (mark, report) = marked(edits);
        assert!(mark == Some(95.0) && report.contains("In Code::Blocks 25.03 the file does not compile."), "{report}");
        let (mark, report) = marked_by(NEWER, edits);
        assert!(mark == Some(0.0) && report.contains("25.03") && report.contains("zy12345.c:"), "{report}");
    }
    let (mark, report) = marked_by(NEWER, &[("int main(void)", "void main(void)"), ("    return 0;\n", "")]);
    assert!(mark == Some(95.0) && !report.contains("25.03"), "{report}");
}

#[test]
fn a_file_that_windows_would_not_run_or_build_is_told_why() {
    if !installed(&["gcc"]) {
        return;
    }
    for (edit, expected, words) in [
        ((START, "    int size;\n    int log[1000][1000];\n    (void)log;\n"), Some(0.0), "a stack overflow"),
        (("<stdlib.h>", "<stdlib.h>\n#include <termios.h>"), Some(0.0), "termios.h is a header of Linux"),
        (("<stdlib.h>", "<stdlib.h>\n#include <iostream>"), None, "is C++"),
        (("enum {", "using namespace std;\nenum {"), None, "is C++"),
        ((START, "    int size;\n    srandom(1);\n"), Some(100.0), "`srandom`, which Code::Blocks may not have"),
        (("int score[3] = {0, 0, 0};", "static _Thread_local int score[3];"), Some(100.0), "100 of 100"),
    ] {
        let (mark, report) = marked(&[edit]);
        assert!(mark == expected && report.contains(words), "{report}");
    }
}
