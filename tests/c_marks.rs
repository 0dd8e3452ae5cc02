//! What a file's C costs: unset variables, warnings, the release of Code::Blocks, and what Windows would not run.
#![cfg(target_os = "linux")]

use crate::common::{Folder, installed, repo, run};
use crate::sweep::{Part, sweep};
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
#[ignore = "slow: checks several programs in full"]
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
#[ignore = "slow: checks several programs in full"]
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

sweep!(gcc_14s_errors_are_warnings_that_say_so_or_else_errors);
fn gcc_14s_errors_are_warnings_that_say_so_or_else_errors(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let rows = [
        &[("#include <stdlib.h>\n", "")][..],
        &[("int PlayAgain(void)", "PlayAgain(void)")],
        &[(START, "    int size;\n    char *bytes = &size;\n    *bytes = 0;\n")],
        &[("        exit(1);", "        return;")],
        &[("int main(void)", "void main(void)")],
    ];
    for edits in part.of(1, rows) {
        let (mark, report) = marked(edits);
        assert!(mark == Some(95.0) && report.contains("In Code::Blocks 25.03 the file does not compile."), "{report}");
        let (mark, report) = marked_by(NEWER, edits);
        assert!(mark == Some(0.0) && report.contains("25.03") && report.contains("zy12345.c:"), "{report}");
    }
    if part == Part::Rest {
        let (mark, report) = marked_by(NEWER, &[("int main(void)", "void main(void)"), ("    return 0;\n", "")]);
        assert!(mark == Some(95.0) && !report.contains("25.03"), "{report}");
    }
}

sweep!(a_file_that_windows_would_not_run_or_build_is_told_why);
fn a_file_that_windows_would_not_run_or_build_is_told_why(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let rows = [
        ((START, "    int size;\n    int log[1000][1000];\n    (void)log;\n"), Some(0.0), "a stack overflow"),
        (("<stdlib.h>", "<stdlib.h>\n#include <termios.h>"), Some(0.0), "termios.h is a header of Linux"),
        (("<stdlib.h>", "<stdlib.h>\n#include <iostream>"), None, "is C++"),
        (("enum {", "using namespace std;\nenum {"), None, "is C++"),
        ((START, "    int size;\n    srandom(1);\n"), Some(0.0), "`srandom` is called, but you have not written it"),
        (("<stdlib.h>", "<stdlib.h>\n#include <winsock2.h>"), None, "No mark: it uses `winsock2.h`"),
        (("length++", "length_s++"), Some(0.0), "`length_s` is not declared"),
        (("int score[3] = {0, 0, 0};", "static _Thread_local int score[3];"), Some(100.0), "100 of 100"),
    ];
    for (edit, expected, words) in part.of(2, rows) {
        let (mark, report) = marked(&[edit]);
        assert!(mark == expected && report.contains(words), "{report}");
    }
}

sweep!(right_programs_that_try_how_a_file_is_built_get_the_full_mark);
fn right_programs_that_try_how_a_file_is_built_get_the_full_mark(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let files = std::fs::read_dir(repo("tests/data/right")).unwrap().map(|entry| entry.unwrap().path());
    let mut programs: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|extension| extension == "c")).collect();
    programs.sort();
    for path in part.of(1, programs) {
        let ran =
            Folder::new().write("zy12345.c", std::fs::read(&path).unwrap()).ttt(&["check", "zy12345.c", "--no-repair"]);
        assert!(ran.status == 0 && ran.out.starts_with("zy12345.c: 100 of 100"), "{}: {ran:?}", path.display());
    }
}

/// The fast build takes the second statement for a declaration, and wipes the variable.
const MISREAD: (&str, &str) = (
    START,
    "    int size;\n#define BUMP ++\n    int bumps = 0;\n    BUMP bumps;\n    if (bumps != 1)\n        return 1;\n",
);

#[test]
#[ignore = "slow: also plays the plain build"]
fn a_fault_that_the_plain_build_lacks_costs_nothing() {
    if !installed(&["gcc"]) {
        return;
    }
    let (mark, report) = marked(&[MISREAD, ("A tied", "A tie")]);
    assert!(
        mark == Some(95.0) && report.contains("| printf(\"\\nA tie game!\");") && !report.contains("2."),
        "{report}"
    );
}

#[test]
fn what_breaks_only_the_fast_build_fails_no_case() {
    if !installed(&["gcc"]) {
        return;
    }
    let welcome = "printf(\"Welcome to play the game!\\n\");";
    let thanks = "printf(\"\\nThanks for playing this game!\");";
    let around_main = format!(
        "__attribute__((constructor)) void Start(void) {{ {welcome} }}\n\
         __attribute__((destructor)) void End(void) {{ {thanks} }}\nenum {{"
    );
    for edits in
        [&[(welcome, ""), (thanks, ""), ("enum {", &*around_main)][..], &[("enum {", "int mmap, syscall;\nenum {")]]
    {
        let args = ["check", "a.c", "--suite", "fixtures", "3x3/row"];
        let ran = Folder::new().write("a.c", solution_with(edits)).ttt(&args);
        assert_eq!(ran.status, 0, "{ran:?}");
    }
}

#[test]
#[ignore = "slow: also plays the plain build"]
fn a_fault_of_a_32_bit_long_costs_though_the_plain_build_lacks_it() {
    if !installed(&["gcc"]) {
        return;
    }
    let (mark, report) = marked(&[
        ("enum {", "unsigned long Bit(int box) { return 1UL << box; }\nenum {"),
        ("board[box] != EMPTY) {", "board[box] != EMPTY || (box > 0 && Bit(box) == Bit(0))) {"),
    ]);
    assert!(mark.is_some_and(|mark| mark < 95.0) && report.contains("Box 32 is free"), "{report}");
}

#[test]
#[ignore = "slow: checks several programs in full"]
fn fflush_drops_the_line_only_in_the_older_codeblocks() {
    if !installed(&["gcc"]) {
        return;
    }
    let flushes = [("scanf(\" %c%*[^ \\t\\n]\", &answer);", "fflush(stdin);\n    scanf(\"%c\", &answer);")];
    assert_eq!(marked(&flushes).0, Some(100.0));
    let (mark, report) = marked_by(NEWER, &flushes);
    assert!(mark == Some(90.0) && report.contains("does not wait for an answer"), "{report}");
}

#[test]
#[ignore = "slow: checks several programs in full"]
fn standard_error_is_marked_as_a_console_shows_it() {
    if !installed(&["gcc"]) {
        return;
    }
    let (mark, report) = marked(&[("printf(\"Invalid", "fprintf(stderr, \"Invalid")]);
    assert!(mark == Some(100.0) && report.contains("prints on stderr") && !report.contains("missing"), "{report}");
    let (mark, report) =
        marked(&[("    printf(\"\\n\");\n", "    printf(\"\\n\");\n    fputs(\"drawn\\n\", stderr);\n")]);
    assert!(mark == Some(95.0) && report.contains("under the board (-5) Your program prints \"drawn\""), "{report}");
}

/// Whether the statement compiles in each of the two releases. `None` says that this compiler cannot tell.
fn compiles_with(compiler: &str, statement: &str) -> [Option<bool>; 2] {
    ["", NEWER].map(|coursework| {
        let folder = Folder::new();
        let source = solution_with(&[(START, &format!("{START}    {statement}\n"))]);
        folder.write("coursework.toml", coursework).write("zy12345.c", source);
        let args = ["check", "zy12345.c", "--suite", "fixtures", "3x3/row"];
        let ran = run(folder.command(&args).env("CC", compiler), "");
        assert!(!ran.out.contains("warning"), "{compiler}: {ran:?}");
        (ran.status != 3).then_some(ran.status == 0)
    })
}

sweep!(the_named_codeblocks_decides_what_compiles_whichever_gcc_builds_it);
/// `.ci/run` puts these versions of gcc on the `PATH`.
fn the_named_codeblocks_decides_what_compiles_whichever_gcc_builds_it(part: Part) {
    for version in [8, 11, 16] {
        let compiler = &format!("gcc-{version}");
        if !installed(&[compiler]) {
            continue;
        }
        let rows = [
            ("switch (1) { default: int who = 1; (void)who; }", 11),
            ("int 赢 = 1; (void)赢;", 10),
            ("size = 3; char cells[size * size] = {}; (void)cells;", 13),
            ("size = 3; char cells[size], none[9] = {}; (void)cells, (void)none;", 0),
            ("int count = 0b0; count++;", 0),
        ];
        for (statement, since) in part.of(1, rows) {
            let in_25_03 = (version >= since).then_some(true);
            assert_eq!(compiles_with(compiler, statement), [Some(since <= 8), in_25_03], "{compiler}: {statement}");
        }
    }
}

#[test]
fn a_project_finds_its_files_in_a_subfolder_and_in_any_case() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let includes = "<stdlib.h>\n#include \"include/game.h\"\n#include \"Util.c\"";
    folder.write("zy12345/main.c", solution_with(&[("<stdlib.h>", includes), ("MIN_SIZE ||", "Smallest() ||")]));
    folder.write("zy12345/include/game.h", "#define SMALLEST 3\n");
    folder.write("zy12345/util.c", "int Smallest(void) { return SMALLEST; }\n");
    let marks = folder.ttt(&["grade", "zy12345", "--format", "json", "--no-repair"]).json();
    assert_eq!(marks["submissions"][0]["functionality"].as_f64(), Some(100.0), "{marks}");
}
