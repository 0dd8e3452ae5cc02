//! Each faulty program is caught, for the right reason and for no other, and no correct one is.
#![cfg(target_os = "linux")]

use crate::common::{Folder, Ran, installed};
use crate::variants::{FORMAT, Fault, LOGIC, OTHER_LAYOUT, OWN_WORDING, SOLUTION, correct, edit, with_faults};

fn check(source: impl AsRef<[u8]>, more: &[&str]) -> Ran {
    Folder::new()
        .write("zy12345.c", source)
        .ttt(&[&["check", "--program", "zy12345.c", "--no-repair", "--format", "json"], more].concat())
}

fn explanations(ran: &Ran) -> Vec<String> {
    ran.json()["failures"]
        .as_array()
        .unwrap()
        .iter()
        .map(|failure| failure["explanation"].as_str().unwrap().into())
        .collect()
}

/// Runs `check` on each fault, and lists those that do not give exactly their own finding.
fn misjudged(faults: &[Fault], check: impl Fn(String) -> Ran) -> Vec<String> {
    let wrong = faults.iter().filter_map(|(name, _, words)| {
        let ran = check(with_faults(&[name]));
        let found = explanations(&ran);
        (ran.status != 1 || found.len() != 1 || !found[0].contains(words)).then(|| format!("{name}: {found:#?}"))
    });
    wrong.collect()
}

#[test]
#[ignore = "slow: checks every fault"]
fn each_fault_of_logic_gives_one_finding() {
    if installed(&["gcc"]) {
        let wrong = misjudged(LOGIC, |source| check(source, &[]));
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}

#[test]
#[ignore = "slow: checks every fault"]
fn each_fault_of_format_gives_one_finding() {
    if installed(&["gcc"]) {
        let wrong = misjudged(FORMAT, |source| check(source, &[]));
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}

#[test]
#[ignore = "slow: a process for each case"]
fn a_native_program_gets_the_same_findings() {
    if !installed(&["gcc"]) {
        return;
    }
    let check_built = |source: String| {
        let folder = Folder::new();
        folder.write("game.c", source).gcc("gcc", "game.c", "game");
        folder.ttt(&["check", "--program", "game", "--format", "json"])
    };
    // A native program's crash loses its buffer, and nothing shows whether it has read an answer.
    let visible =
        |fault: &&Fault| !["crash-off-board", "no-ampersand", "leftover-newline", "late-win"].contains(&fault.0);
    let faults: Vec<_> = LOGIC.iter().chain(FORMAT).filter(visible).step_by(3).copied().collect();
    let wrong = misjudged(&faults, check_built);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_game_that_cannot_be_followed_gets_no_invented_faults() {
    if !installed(&["gcc"]) {
        return;
    }
    let size_menu = [("size = ReadNumber();", "size = ReadNumber() + 2;")];
    let confirms = [("    return box;", "    printf(\"Sure? \");\n    ReadNumber();\n    return box;")];
    for edits in [size_menu, confirms] {
        let ran = check(edit(SOLUTION, &edits), &[]);
        let found = explanations(&ran);
        assert!(ran.status == 1 && found[0].contains("The tool cannot tell"), "{found:#?}");
        assert!(found.len() == 1, "{found:#?}");
    }
}

#[test]
fn a_loop_that_never_lets_the_first_board_end_is_told_with_a_line_in_it() {
    if !installed(&["gcc"]) {
        return;
    }
    let cells = "column < size - 1; column++)\n        printf(\"%s|\", cell);";
    let endless_cells = (cells, "column < size - 1; )\n        printf(\"%s|\", cell);");
    let own_prompt = ("Please choose the board size from 3 to 6: ", "Size: ");
    for (edits, kind, lines) in [
        (&[endless_cells][..], "flood", 15..=15),
        (&[endless_cells, own_prompt], "flood", 15..=15),
        (&[("row < size; row++", "row < size; ")], "flood", 14..=40),
        (&[(cells, "column < size - 1; )\n        continue;")], "timeout", 14..=15),
    ] {
        let report = check(edit(SOLUTION, edits), &["--timeout", "0.5"]).json();
        let fault = report["failures"].as_array().unwrap().iter().find(|fault| fault["kind"] == kind);
        let line = fault.and_then(|fault| fault["source"]["line"].as_u64());
        assert!(line.is_some_and(|line| lines.contains(&line)) && report["mark"].is_number(), "{report:#}");
        assert_eq!([&report["steps"][3]["state"], &report["steps"][4]["state"]], ["fails", "not-reached"]);
    }
}

#[test]
#[ignore = "slow: checks every correct program"]
fn no_correct_program_is_failed() {
    if installed(&["gcc"]) {
        for (name, source) in correct() {
            let ran = check(source, &[]);
            assert_eq!(ran.status, 0, "{name}: {}{}", ran.out, ran.err);
            assert!(ran.json()["passed"].as_u64().unwrap() > 1500, "{name}");
        }
    }
}

#[test]
fn no_format_hides_a_fault_of_logic() {
    if !installed(&["gcc"]) {
        return;
    }
    for format in [&[("Welcome to", "Wellcome to")], OTHER_LAYOUT, OWN_WORDING] {
        let found = explanations(&check(edit(&with_faults(&["one-line-missed", "overwrites"]), format), &[]));
        let logic: Vec<_> = found.iter().filter(|finding| finding.contains(", but the ")).collect();
        assert_eq!(logic.len(), 2, "{found:#?}");
        assert!(logic[0].contains("is taken") && logic[1].contains("has 7, 13, 19 and 25 in a column"), "{found:#?}");
        assert!(found.len() > 2);
    }
}

#[test]
fn a_finding_has_a_short_script_that_shows_it() {
    if !installed(&["gcc"]) {
        return;
    }
    for (fault, most) in
        [("gap-counts", 11), ("rows-wrap", 9), ("one-line-missed", 9), ("board-not-reset", 13), ("one-digit-score", 71)]
    {
        let source = with_faults(&[fault]);
        let answers = check(&source, &[]).json()["failures"][0]["answers"].clone();
        let answers: Vec<_> = answers.as_array().unwrap().iter().map(|answer| answer.as_str().unwrap()).collect();
        assert!(answers.len() <= most, "{fault}: {answers:?}");
        let folder = Folder::new();
        folder.write("fixtures/shrunk.txt", answers.join("\n")).write("game.c", source);
        assert_eq!(folder.ttt(&["record"]).status, 0, "{fault}: the script is legal");
        assert_eq!(folder.ttt(&["check", "--program", "game.c", "--suite", "fixtures"]).status, 1, "{fault}");
    }
}

#[test]
fn an_unset_variable_fails_and_a_harmless_index_is_advice() {
    if !installed(&["gcc"]) {
        return;
    }
    let unset = check(crate::variants::solution_with(&[("score[3] = {0, 0, 0}", "score[3]")]), &["3x3/row"]);
    assert!(unset.status == 1 && explanations(&unset)[0].starts_with("`score` is used before"), "{unset:?}");
    let peek = ("    int player = 1;\n", "    int player = 1;\n    volatile char peek = board[size * size];\n");
    let outside = check(crate::variants::solution_with(&[peek]), &["--size", "6"]);
    assert!(
        outside.status == 0 && outside.json()["notes"][0].as_str().unwrap().starts_with("zy12345.c:"),
        "{outside:?}"
    );
}

#[test]
fn a_finding_points_at_a_statement_only_if_that_is_where_to_look() {
    if !installed(&["gcc"]) {
        return;
    }
    for (fault, statement) in [
        ("prompt-typo", "entre a nubmer"),
        ("prompt-space", "\"Player %d, enter a number:\""),
        ("win-newline", "wins!"),
        ("title", "Tic-Tac-Toe"),
        ("crash-off-board", "while (box < 0"),
        ("leftover-newline", "scanf(\"%c\""),
    ] {
        let source = with_faults(&[fault]);
        let line = source.lines().position(|line| line.contains(statement)).unwrap() + 1;
        let found = check(&source, &["--size", "3"]).json()["failures"][0].clone();
        assert_eq!(found["source"], serde_json::json!({"file": "zy12345.c", "line": line}), "{fault}: {found}");
    }
    let scores_the_loser = edit(SOLUTION, &[("score[winner]++", "score[3 - winner]++")]);
    for (source, right_statement) in
        [(scores_the_loser, "The final score"), (with_faults(&["swapped-marks"]), "\"  %c  \"")]
    {
        let line = source.lines().position(|line| line.contains(right_statement)).unwrap() + 1;
        let found = check(&source, &["--size", "3"]).json()["failures"][0].clone();
        assert!(
            found["title"].is_string() && found["source"]["line"] != line && found["function"].is_null(),
            "{found}"
        );
    }
    let assigns = crate::variants::solution_with(&[(
        "return empty == 0 ? TIED : GOING_ON;",
        "if (empty = 0)\n        return TIED;\n    return GOING_ON;",
    )]);
    let missed = check(assigns, &["--size", "3"]).json()["failures"][0].clone();
    assert!(missed["log"][0].as_str().unwrap().contains("parentheses"), "{missed}");
}

#[test]
fn a_refused_box_is_pictured_free_and_a_hang_that_skips_cases_is_told() {
    if !installed(&["gcc"]) {
        return;
    }
    let out = Folder::new()
        .write("zy12345.c", with_faults(&["box-0-refused"]))
        .ttt(&["check", "zy12345.c", "--size", "3"])
        .out;
    assert!(out.contains("Box 0 is free") && out.contains("\n    [0] "), "{out}");
    // A hang that only follows from a missed win is no finding, unless cases are skipped for it.
    let hangs_on_a_letter = edit(&with_faults(&["no-rows"]), &[("scanf(\"%*s\");", "for (;;) {}")]);
    let ran = check(&hangs_on_a_letter, &["3x3/line"]);
    assert!(explanations(&ran).len() == 1 && ran.json()["skipped"] == 0, "{ran:?}");
    let ran = check(&hangs_on_a_letter, &["--size", "3"]);
    assert!(ran.out.contains("since the program hung") && ran.out.contains("\"kind\": \"timeout\""), "{ran:?}");
}

#[test]
fn a_changed_procedure_is_one_finding_before_the_logic() {
    if installed(&["gcc"]) {
        let shifted = [("box = ReadNumber()", "box = ReadNumber() - 1"), ("\", box)", "\", box + 1)")];
        let found = explanations(&check(edit(&with_faults(&["no-tie"]), &shifted), &[]));
        assert!(
            found.len() == 2 && found[0].contains("numbers its boxes from 1") && found[1].contains("tie"),
            "{found:#?}"
        );
    }
}

/// The mark, the edits that lead to it, the words of its first fault, and the statement that this cites.
type Row<'a> = (Option<f64>, &'a [(&'a str, &'a str)], &'a str, Option<&'a str>);

#[test]
#[ignore = "slow: checks many programs"]
fn each_fault_has_its_mark_and_a_true_sentence() {
    if !installed(&["gcc"]) {
        return;
    }
    let (row, cells, again) = (
        "        DrawCells(size, \"     \", \"     \");",
        "        for (int column = 0; column < size;",
        "    printf(\"\\nPlay again",
    );
    let label = |before: &str| {
        format!("        printf(\"Row %c{}\", 65 + row);\n{before}", if before == row { "\\n" } else { " " })
    };
    let asks_first = |statements: &str| format!("    {statements}\n{again}");
    let refusal = "        printf(\"Invalid move!";
    let column_first = "int ReadBox(int size)\n{\n    int column = ReadNumber();\n    printf(\"Row: \");\n    return ReadNumber() * size + column;\n}\n/* Asks a player";
    let (read, yes) = ("scanf(\" %c%*[^ \\t\\n]\", &answer);", "answer == 'Y' || answer == 'y'");
    let from_one = [("box = ReadNumber()", "box = ReadNumber() - 1"), ("\", box)", "\", box + 1)")];
    let size = &SOLUTION[SOLUTION.find("    do {\n        printf(\"Please").unwrap()
        ..SOLUTION.find("    do {\n        int winner").unwrap()];
    let menu = "    printf(\"1. Play\\n2. Quit\\nChoose: \");\n    if (ReadNumber() == 2)\n        return 0;\n    printf(\"Your name: \");\n    scanf(\"%*s\");\n    size = 3;\n";
    #[rustfmt::skip]
    let rows: [Row; 19] = [
        (Some(97.0), &[(refusal, &format!("        if (box >= size * size) puts(\"Invalid move!\"), exit(0);\n{refusal}"))], "ends after the move", None),
        (Some(90.0), &[("box = ReadNumber()", "box = ReadBox(size)"), ("/* Asks a player", column_first)], "takes a column and a row", None),
        (Some(85.0), &[(row, &label(row))], "is \"Row A\" where", Some("Row %c")),
        (Some(85.0), &[(cells, &label(cells))], "is \"Row A   0", Some("Row %c")),
        (Some(85.0), &[("_____", "hello")], "is \"hello|hello|hello\"", Some("\"%s|\"")),
        (Some(27.4), &[("size == 3 ? 3 : 4", "2")], "Any 2 in a row win", None),
        (Some(90.0), &[("\"%d\", &number", "\"%d\\n\", &number")], "waits until another one is typed", Some("&number")),
        (Some(90.0), &[(read, "scanf(\" %c \", &answer);")], "waits until another one is typed", Some("&answer")),
        (Some(90.0), &[("        int result", "        system(\"pause\");\n        int result")], "waits for a key after the move", Some("pause")),
        (Some(90.0), &[(again, &asks_first("printf(\"\\nPress a key\");\n    system(\"pause\");"))], "after the winning move", Some("pause")),
        (Some(90.0), &[("again? ", "again? (s/n) "), (yes, "answer == 's'")], "its own answers to \"Play again? (s/n)\"", Some("(s/n)")),
        (Some(90.0), &[("again? ", "again? 1 or 0 "), ("char answer = 'n'", "int answer"), (read, "scanf(\"%d\", &answer);"), (yes, "answer")], "its own answers", Some("1 or 0")),
        (None, &[(again, &asks_first("printf(\"\\nSave? (y/n) \");\n    scanf(\"%*s\");"))], "The tool cannot tell", None),
        (Some(15.0), &[(size, menu)], "The program asks \"Choose:\" before the game", Some("Choose")),
        (Some(95.0), &[("a number: ", "a number:  ")], "ends in 2 spaces, where it should end in 1 space", Some("\"Player %d, enter")),
        (Some(95.0), &[("a number: ", "a number： ")], "is the character U+FF1A", Some("\"Player %d, enter")),
        (Some(95.0), &[("game!\");\n        }", "game!\");\n            break;\n        }")], "after a win, but does not ask \"Play again?\" after a tie", None),
        (Some(95.0), &[("Toe\\n\\n\", size, size);\n    printf(\"Player 1 (O)  -  Player 2 (X)", "Toe\\n\\n\", size, size);\n    printf(\"==========")], "of the heading", Some("=====")),
        (Some(40.0), &[("    do {\n        int winner", "    size = 3;\n    do {\n        int winner")], "draws 3x3 for sizes 4, 5 and 6", None),
    ];
    for (mark, edits, words, statement) in rows {
        let source = edit(SOLUTION, edits);
        let report = Folder::new()
            .write("zy12345.c", &source)
            .ttt(&["check", "zy12345.c", "--no-repair", "--format", "json"])
            .json();
        let first = &report["failures"][0];
        assert!(
            report["mark"].as_f64() == mark && first["explanation"].as_str().unwrap().contains(words),
            "{report:#}"
        );
        let cited = first["source"]["line"].as_u64().map(|line| source.lines().nth(line as usize - 1).unwrap());
        assert!(statement.is_none_or(|own| cited.is_some_and(|line| line.contains(own))), "{report:#}");
    }
    let off_board = explanations(&check(edit(&with_faults(&["one-past-the-end"]), &from_one), &[]));
    assert!(off_board[1].starts_with("Box 10 is off the board, whose boxes are 1 to 9"), "{off_board:?}");
}

#[test]
fn screen_forgives_only_what_nobody_sees() {
    if installed(&["gcc"]) {
        let unseen = with_faults(&["padded-last-row", "final-newline"]).replace("\\n\"", "\\r\\n\"");
        assert_eq!(check(&unseen, &["--compare", "screen"]).status, 0);
        let found = explanations(&check(edit(&unseen, &[("a number: ", "a number:")]), &["--compare", "screen"]));
        assert!(found.len() == 1 && found[0].contains("lacks its last space"), "{found:?}");
    }
}

#[test]
#[ignore = "slow: plays every game"]
fn exhaustive_plays_every_game_and_finds_a_rare_fault() {
    if !installed(&["gcc"]) {
        return;
    }
    assert_eq!(check(crate::variants::SOLUTION, &["--suite", "exhaustive"]).json()["passed"], 255_168);
    let rare = [(
        "    int empty = 0;\n",
        "    int empty = 0;\n    if (!memcmp(board, \"XXO OOX O\", 9))\n        return GOING_ON;\n",
    )];
    let ran = check(crate::variants::solution_with(&rare), &["--suite", "exhaustive"]);
    let extent = "No other such line was missed, and this one only for player 1.";
    assert_eq!(explanations(&ran), [format!("Player 1 has 2, 5 and 8 in a column, but the game goes on. {extent}")]);
    assert_eq!(ran.json()["failures"][0]["answers"].as_array().unwrap().len(), 9);
}
