//! The coursework file: everything follows it, and what is wrong in it is named.

use crate::common::{Folder, run};
#[cfg(target_os = "linux")]
use {
    crate::common::installed,
    crate::variants::{SOLUTION, edit, solution_with},
};

const OTHER: &str = r##"
[game]
marks = ["#", "@"]
[game.win_length]
3 = 3
5 = 3
[messages]
move = "{mark} (0-{last})> "
win = "\n{{{mark}}} has won."
[screen]
heading = "\f{n} by {n}\n"
board = ["0 | 1 | 2", "--+---+--", "3 | 4 | 5", "--+---+--", "6 | 7 | 8"]
wide_labels = "right"
"##;

#[test]
fn the_engine_speaks_the_file() {
    let folder = Folder::new();
    let ran = run(&mut folder.write("coursework.toml", OTHER).command(&["play"]), "4 5 10 0 11 1 12 n");
    assert!(ran.err.contains("./coursework.toml") && ran.out.matches("board size").count() == 2, "{ran:?}");
    assert!(ran.out.contains("\x0c5 by 5\n @ |  @ |  2 |  3 |  4\n---+----+----+----+---\n"), "{}", ran.out);
    assert!(ran.out.contains("@ (0-24)> ") && ran.out.contains("\n{#} has won.\nPlay again? "), "{}", ran.out);
    // The built-in snapshots belong to the built-in file.
    assert_eq!(folder.ttt(&["check"]).status, 2);
}

#[test]
fn the_printed_file_reads_back_however_it_is_saved() {
    let folder = Folder::new();
    assert_eq!(folder.ttt(&["coursework"]).out, include_str!("../src/game/standard/built_in.toml"));
    let printed = folder.write("coursework.toml", OTHER).ttt(&["coursework"]).out;
    assert!(printed.contains("# The marks of players") && printed.contains("5 = 3") && !printed.contains("6 = 4"));
    let windows = format!("\u{feff}{}", printed.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        windows.clone().into_bytes(),
        utf16,
        printed.replace('\n', "  \r").into(),
        [b"# \xb5\xc4\n", printed.as_bytes()].concat(),
    ] {
        assert_eq!(folder.write("coursework.toml", saved).ttt(&["coursework"]).out, printed);
    }
}

#[test]
fn what_cannot_be_gets_its_line_and_cause() {
    for (text, words) in [
        ("format = 2", ":1: in `format = 2`: this ttt reads only format 1"),
        ("[game]\nmarks = [\"O\", \"O\"]", ":2: in `marks = [\"O\", \"O\"]`: the marks must be two different"),
        ("[game.win_length]\n3 = 3\n4 = [4, 5]", ":3: in `4 = [4, 5]`: a win length is from 3 to the board's side"),
        ("[game.win_length]\n7 = 4", ":2: in `7 = 4`: a size is 3, 4, 5 or 6"),
        ("[game.win_length]\n3 = []", ":2: in `3 = []`: a list has one"),
        ("\n[game.win_length]", ":2: in `[game.win_length]`: at least one size"),
        ("[messages]\n\nwelcom = \"Hi\"", ":3: in `welcom = \"Hi\"`: unknown key"),
        ("[messages]\nwin = \"Won\"", ":2: in `win = \"Won\"`: the message must hold {player} or {mark}"),
        ("[messages]\nscore = \"{score1}\"", "must hold {score2}"),
        ("[messages]\ntie = \"{player}\"", "{player} is no placeholder here"),
        ("[screen]\nboard = [\n\"0 1 2\",\n\"3 5 4\",\n\"6 7 8\"]", ":4: in `\"3 5 4\",`: this is no board"),
        (
            "[screen.sizes.4]\nboard = [\"0 1 2\"]",
            ":2: in `board = [\"0 1 2\"]`: this is no board, which shows the boxes 0 to 15",
        ),
        ("[submission]\nboard_function = \"a b\"", "the name of a C function"),
        ("[submission]\ncodeblocks = \"17.12\"", "expected `20.03` or `25.03`"),
        ("[submission]\ncodeblocks = 25.03", ":2: in `codeblocks = 25.03`: the value must stand in quotes"),
        ("[rubric.behaviours]\nties = 2", ":2: in `ties = 2`: unknown"),
    ] {
        let ran = Folder::new().write("bad.toml", text).ttt(&["play", "--coursework", "bad.toml"]);
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.contains("bad.toml:") && ran.err.contains(words),
            "{text}: {ran:?}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn cases_explanations_and_marks_follow_the_file() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let file = "[game]\nmarks = [\"A\", \"B\"]\nwin_length = {3 = 3, 4 = 3}\n[messages]\nagain = \"\\nMore? \"\n\
                [submission]\nfile_name = \"s###.c\"\nboard_function = \"draw\"\n[rubric]\nsize_4 = 60";
    let follows = solution_with(&[
        ("'O' : 'X'", "'A' : 'B'"),
        ("(O)  -  Player 2 (X)", "(A)  -  Player 2 (B)"),
        ("MAX_SIZE 6", "MAX_SIZE 4"),
        ("size == 3 ? 3 : 4", "3"),
        ("Play again?", "More?"),
        ("BoardDawing", "draw"),
    ]);
    folder.write("coursework.toml", file).write("s001.c", &follows);
    let marked = folder.ttt(&["grade", "s001.c", "--format", "json"]).json();
    assert_eq!([&marked["submissions"][0]["mark"], &marked["out_of"]], [100, 100], "{marked}");

    let faulty =
        edit(&follows, &[("MAX_SIZE 4", "MAX_SIZE 5"), ("answer == 'Y' || ", ""), ("1, 0) >= needed", "1, 0) >= 9")]);
    let out = folder.write("s002.c", faulty).ttt(&["check", "s002.c", "--no-repair"]).out;
    for words in
        ["Size 5 is not one of 3 and 4", "The answer Y to \"More?\"", "[A]", "an edited coursework file", "\n3. "]
    {
        assert!(out.contains(words), "{words}: {out}");
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow: checks six programs"]
fn an_open_point_may_be_read_either_way_throughout_until_it_is_closed() {
    if !installed(&["gcc"]) {
        return;
    }
    let five = ("size == 3 ? 3 : 4", "size == 6 ? 4 : size");
    let right = ("printf(\"  %-2d \", box)", "printf(\" %2d  \", box)");
    let folder = Folder::new();
    let check = |source: String| folder.write("zy12345.c", source).ttt(&["check", "zy12345.c", "--size", "5"]);
    let both = check(solution_with(&[five, right]));
    assert!(
        both.status == 0 && both.out.contains("needs 5 in a row") && both.out.contains("stand to the right"),
        "{both:?}"
    );
    assert!(!check(SOLUTION.into()).out.contains("note"));
    assert_eq!(check(solution_with(&[five, ("1, 0) >= needed", "1, 0) >= (size == 3 ? 3 : 4)")])).status, 1);
    assert_eq!(check(solution_with(&[(right.0, "printf(row > 2 ? \" %2d  \" : \"  %-2d \", box)")])).status, 1);

    folder.write("coursework.toml", "[game.win_length]\n5 = 4\n[screen]\nwide_labels = \"left\"");
    let ran = check(solution_with(&[five]));
    assert!(ran.out.contains("sees no win on 5x5") && ran.err.contains("lists only 5, so no other"), "{ran:?}");
    assert!(check(solution_with(&[right])).out.contains("The board is wrong"));
}

#[test]
fn out_writes_the_file_in_use_and_replaces_none() {
    let folder = Folder::new();
    let ran = folder.write("coursework.toml", OTHER).ttt(&["coursework", "--out", "coursework.toml"]);
    assert!(ran.status == 2 && ran.err.contains("it exists") && folder.read("coursework.toml") == OTHER, "{ran:?}");
    assert_eq!(folder.ttt(&["coursework", "--out", "copy.toml"]).status, 0);
    assert_eq!(folder.read("copy.toml"), folder.ttt(&["coursework"]).out);
}
