//! Each faulty program is caught, for the right reason and for no other, and at the right cost; and no correct one is.
#![cfg(target_os = "linux")]

use crate::common::{Folder, Ran, installed};
use crate::grade::{ONE_OF_THE_SESSION, ONE_ON_EVERY_SIZE};
use crate::sweep::{Part, sweep};
use crate::variants::{FORMAT, Fault, LOGIC, OTHER_LAYOUT, OWN_WORDING, SOLUTION, correct, edit, with_faults};
use serde_json::json;

fn check(source: impl AsRef<[u8]>, more: &[&str]) -> Ran {
    Folder::new()
        .write("zy12345.c", source)
        .ttt(&[&["check", "--program", "zy12345.c", "--no-repair", "--format", "json"], more].concat())
}

fn words(fault: &serde_json::Value) -> String {
    format!("{}. {}", fault["title"].as_str().unwrap(), fault["explanation"].as_str().unwrap())
}

/// The title and the explanation of each fault.
fn explanations(ran: &Ran) -> Vec<String> {
    ran.json()["failures"].as_array().unwrap().iter().map(words).collect()
}

/// Whether the check fails with one finding, which holds these words.
fn is_only_finding(ran: &Ran, words: &str) -> bool {
    let found = explanations(ran);
    ran.status == 1 && found.len() == 1 && found[0].contains(words)
}

/// Checks each fault once. Each must give exactly its own finding, and the mark that `marks` has for it, if any.
fn assert_findings_and_marks(part: Part, faults: &[Fault], rubric: &str, marks: &[(&str, f64)]) {
    assert!(marks.iter().all(|(name, _)| faults.iter().any(|fault| fault.0 == *name)), "a mark has no fault");
    let mut wrong = Vec::new();
    for (name, _, words) in part.of(2, faults) {
        let folder = Folder::new();
        // Without the sample of games, every figure can be worked out from the rubric.
        folder.write("coursework.toml", format!("[rubric]\nsample_share = 0\n{rubric}"));
        folder.write("zy12345.c", with_faults(&[name]));
        let ran = folder.ttt(&["check", "zy12345.c", "--no-repair", "--format", "json"]);
        if !is_only_finding(&ran, words) {
            wrong.push(format!("{name}: {:#?}", explanations(&ran)));
        }
        if let Some((_, expected)) = marks.iter().find(|(marked, _)| marked == name) {
            let report = ran.json();
            let is_near = report["mark"].as_f64().is_some_and(|mark| (mark - expected).abs() < 0.001);
            if !is_near || report["losses"] != json!([]) || report["review"] != json!([]) {
                wrong.push(format!("{name}: expected the mark {expected}, found {report}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

const LOGIC_MARKS: &[(&str, f64)] = &[
    ("no-rows", ONE_ON_EVERY_SIZE),
    ("no-diagonal", ONE_ON_EVERY_SIZE),
    ("one-line-missed", 98.6),
    ("corner-diagonals-only", 97.2),
    ("five-not-counted", 97.2),
    ("invented-line", 98.6),
    ("never-asks-again", 90.0),
    ("asks-size-again", ONE_OF_THE_SESSION),
    ("refusal-passes-turn", 15.4 + 15.4 + 15.7 + 15.7 + 20.0),
    ("tie-before-win", ONE_ON_EVERY_SIZE),
    ("win-and-tie", ONE_ON_EVERY_SIZE),
    ("no-tie", ONE_ON_EVERY_SIZE),
    ("wrong-winner", ONE_ON_EVERY_SIZE),
    ("overwrites", ONE_ON_EVERY_SIZE),
    ("refuses-only-once", ONE_ON_EVERY_SIZE),
    ("crash-off-board", ONE_ON_EVERY_SIZE),
    ("refuses-size-6", 80.0),
    ("accepts-size-7", ONE_OF_THE_SESSION),
    ("lower-y-only", ONE_OF_THE_SESSION),
    ("loser-starts", ONE_OF_THE_SESSION),
    ("board-not-reset", ONE_OF_THE_SESSION),
    ("count-not-reset", ONE_OF_THE_SESSION),
    ("score-swapped", ONE_OF_THE_SESSION),
    ("ends-without-asking", 85.0),
    ("never-stops-playing", 85.0),
    // No second game is ever played, so its start cannot earn anything either.
    ("leftover-newline", 90.0),
];

sweep!(each_fault_of_logic_gives_one_finding_and_costs_only_functionality);
fn each_fault_of_logic_gives_one_finding_and_costs_only_functionality(part: Part) {
    if installed(&["gcc"]) {
        // Format costs at most 1 here, so a loss of format cannot pass for one of these marks.
        assert_findings_and_marks(part, LOGIC, "format = 1", LOGIC_MARKS);
    }
}

const FORMAT_MARKS: &[(&str, f64)] = &[
    ("welcome-typo", 95.0),
    ("prompt-typo", 95.0),
    ("prompt-space", 95.0),
    ("refusal-case", 95.0),
    ("win-newline", 95.0),
    ("tie-wording", 95.0),
    ("score-spacing", 95.0),
    ("no-clear", 90.0),
    ("wide-numbers", 85.0),
    ("no-blank-line", 85.0),
    ("swapped-marks", 85.0),
    ("no-last-screen", 85.0),
    ("hint-under-board", 95.0),
    ("refusal-names-player-1", 95.0),
    ("title", 95.0),
    ("padded-last-row", 100.0),
    ("final-newline", 100.0),
];

sweep!(each_fault_of_format_gives_one_finding_and_costs_only_format);
fn each_fault_of_format_gives_one_finding_and_costs_only_format(part: Part) {
    if installed(&["gcc"]) {
        // No behaviour is worth 5 here, so a loss of functionality cannot pass for one of these marks.
        let rubric = "size_3 = 21\nsize_4 = 21\nsize_5 = 21\nsize_6 = 21\nsession = 16";
        assert_findings_and_marks(part, FORMAT, rubric, FORMAT_MARKS);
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
    let mut wrong = Vec::new();
    for (name, _, words) in LOGIC.iter().chain(FORMAT).filter(visible).step_by(3) {
        let ran = check_built(with_faults(&[name]));
        if !is_only_finding(&ran, words) {
            wrong.push(format!("{name}: {:#?}", explanations(&ran)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

sweep!(a_game_that_cannot_be_followed_gets_no_invented_faults);
fn a_game_that_cannot_be_followed_gets_no_invented_faults(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let size_menu = [("size = ReadNumber();", "size = ReadNumber() + 2;")];
    let confirms = [("    return box;", "    printf(\"Sure? \");\n    ReadNumber();\n    return box;")];
    for edits in part.of(1, [size_menu, confirms]) {
        let ran = check(edit(SOLUTION, &edits), &[]);
        let found = explanations(&ran);
        assert!(ran.status == 1 && found[0].contains("ttt cannot tell"), "{found:#?}");
        assert!(found.len() == 1, "{found:#?}");
    }
}

sweep!(a_program_that_refuses_the_smallest_size_or_all_has_that_fault_and_a_mark);
fn a_program_that_refuses_the_smallest_size_or_all_has_that_fault_and_a_mark(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let rows = [
        ("size <= MIN_SIZE || size > MAX_SIZE", "no game starts on 3x3.", 80),
        ("size <= MIN_SIZE || size >= MAX_SIZE", "no game starts on 3x3 and 6x6.", 60),
        ("size != 3 || size != 4", "no game starts on 3x3, 4x4, 5x5 and 6x6.", 5),
    ];
    for (condition, words, mark) in part.of(1, rows) {
        let ran = check(edit(SOLUTION, &[("size < MIN_SIZE || size > MAX_SIZE", condition)]), &[]);
        assert!(is_only_finding(&ran, words) && ran.json()["mark"] == mark, "{ran:?}");
    }
}

#[test]
fn a_size_that_is_asked_for_before_its_loop_too_is_one_extra_question() {
    if installed(&["gcc"]) {
        let asks = "    printf(\"Please choose the board size from 3 to 6: \");\n    size = ReadNumber();\n";
        let welcome = "the game!\\n\");\n";
        let source = edit(SOLUTION, &[(welcome, &format!("{welcome}{asks}"))]);
        let ran = check(&source, &[]);
        assert!(is_only_finding(&ran, "There is an extra question") && ran.json()["mark"] == 90, "{ran:?}");
        let ran = check(source.replace("Please choose the board size from 3 to 6", "Tamanho, de 3 a 6"), &[]);
        assert!(ran.out.contains("There is an extra question") && !ran.out.contains("menu"), "{ran:?}");
    }
}

sweep!(a_loop_that_never_lets_the_first_board_end_is_told_with_a_line_in_it);
fn a_loop_that_never_lets_the_first_board_end_is_told_with_a_line_in_it(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let cells = "column < size - 1; column++)\n        printf(\"%s|\", cell);";
    let endless_cells = (cells, "column < size - 1; )\n        printf(\"%s|\", cell);");
    let own_prompt = ("Please choose the board size from 3 to 6: ", "Size: ");
    let rows = [
        (&[endless_cells][..], "flood", 15..=15),
        (&[endless_cells, own_prompt], "flood", 15..=15),
        (&[("row < size; row++", "row < size; ")], "flood", 14..=40),
        (&[(cells, "column < size - 1; )\n        continue;")], "timeout", 14..=15),
    ];
    for (edits, kind, lines) in part.of(1, rows) {
        let report = check(edit(SOLUTION, edits), &["--timeout", "0.5"]).json();
        let fault = report["failures"].as_array().unwrap().iter().find(|fault| fault["kind"] == kind);
        let line = fault.and_then(|fault| fault["source"]["line"].as_u64());
        assert!(line.is_some_and(|line| lines.contains(&line)) && report["mark"].is_number(), "{report:#}");
        assert_eq!([&report["steps"][3]["state"], &report["steps"][4]["state"]], ["fails", "not-reached"]);
    }
}

sweep!(a_correct_program_passes_and_loses_only_for_its_own_warnings);
fn a_correct_program_passes_and_loses_only_for_its_own_warnings(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    for (name, source) in part.of(2, correct()) {
        let ran = check(source, &[]);
        assert_eq!(ran.status, 0, "{name}: {}{}", ran.out, ran.err);
        let report = ran.json();
        assert!(report["passed"].as_u64().unwrap() > 1500, "{name}");
        let for_warnings = match name {
            "void-main-pause" => 5.0,
            "getchar-globals" => 10.0,
            _ => 0.0,
        };
        let losses = report["losses"].as_array().unwrap();
        let lost: f64 = losses.iter().map(|loss| loss["points"].as_f64().unwrap()).sum();
        assert!(lost == for_warnings && losses.iter().all(|loss| loss["rule"] == "warnings"), "{name}: {report:#}");
        assert_eq!(report["mark"], 100.0 - for_warnings, "{name}");
    }
}

sweep!(no_format_hides_a_fault_of_logic);
fn no_format_hides_a_fault_of_logic(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    for format in part.of(1, [&[("Welcome to", "Wellcome to")], OTHER_LAYOUT, OWN_WORDING]) {
        let found = explanations(&check(edit(&with_faults(&["one-line-missed", "overwrites"]), format), &[]));
        let logic: Vec<_> =
            found.iter().filter(|finding| finding.contains("accepted") || finding.contains("goes on")).collect();
        assert_eq!(logic.len(), 2, "{found:#?}");
        assert!(
            logic[0].contains("is not free") && logic[1].contains("has 7, 13, 19 and 25 in a column"),
            "{found:#?}"
        );
        assert!(found.len() > 2);
    }
}

sweep!(a_finding_has_a_short_script_that_shows_it);
fn a_finding_has_a_short_script_that_shows_it(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let rows = [
        ("gap-counts", 11),
        ("rows-wrap", 9),
        ("one-line-missed", 9),
        ("board-not-reset", 13),
        ("one-digit-score", 71),
    ];
    for (fault, most) in part.of(1, rows) {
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
    assert!(unset.status == 1 && explanations(&unset)[0].contains("`score` is used before"), "{unset:?}");
    let peek = ("    int player = 1;\n", "    int player = 1;\n    volatile char peek = board[size * size];\n");
    let outside = check(crate::variants::solution_with(&[peek]), &["--size", "6"]);
    assert!(
        outside.status == 0 && outside.json()["notes"][0].as_str().unwrap().starts_with("zy12345.c:"),
        "{outside:?}"
    );
}

sweep!(a_finding_points_at_a_statement_only_if_that_is_where_to_look);
fn a_finding_points_at_a_statement_only_if_that_is_where_to_look(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let rows = [
        ("prompt-typo", "entre a nubmer"),
        ("prompt-space", "\"Player %d, enter a number:\""),
        ("win-newline", "wins!"),
        ("title", "Tic-Tac-Toe"),
        ("narrow-numbers", "\"  %d \""),
        ("crash-off-board", "while (box < 0"),
        ("leftover-newline", "scanf(\"%c\""),
    ];
    for (fault, statement) in part.of(1, rows) {
        let source = with_faults(&[fault]);
        let line = source.lines().position(|line| line.contains(statement)).unwrap() + 1;
        let found = check(&source, &["--size", "3"]).json()["failures"][0].clone();
        assert_eq!(found["source"], json!({"file": "zy12345.c", "line": line}), "{fault}: {found}");
    }
    if part == Part::Rest {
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
}

#[test]
#[ignore = "slow: waits for time limits"]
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
        assert!(found.len() == 2 && found[0].contains("boxes start at 1") && found[1].contains("tie"), "{found:#?}");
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
        (Some(85.0), &[(row, &label(row))], "is \"Row A\", but", Some("Row %c")),
        (Some(85.0), &[(cells, &label(cells))], "is \"Row A   0", Some("Row %c")),
        (Some(85.0), &[("_____", "hello")], "is \"hello|hello|hello\"", Some("\"%s|\"")),
        (Some(27.4), &[("size == 3 ? 3 : 4", "2")], "A line of only 2 wins", None),
        (Some(90.0), &[("\"%d\", &number", "\"%d\\n\", &number")], "waits for a second answer", Some("&number")),
        (Some(90.0), &[(read, "scanf(\" %c \", &answer);")], "waits for a second answer", Some("&answer")),
        (Some(90.0), &[("        int result", "        system(\"pause\");\n        int result")], "waits for a key after the move", Some("pause")),
        (Some(90.0), &[(again, &asks_first("printf(\"\\nPress a key\");\n    system(\"pause\");"))], "after the winning move", Some("pause")),
        (Some(90.0), &[("again? ", "again? (s/n) "), (yes, "answer == 's'")], "its own answers to \"Play again? (s/n)\"", Some("(s/n)")),
        (Some(90.0), &[("again? ", "again? 1 or 0 "), ("char answer = 'n'", "int answer"), (read, "scanf(\"%d\", &answer);"), (yes, "answer")], "its own answers", Some("1 or 0")),
        (None, &[(again, &asks_first("printf(\"\\nSave? (y/n) \");\n    scanf(\"%*s\");"))], "ttt cannot tell", None),
        (Some(15.0), &[(size, menu)], "Your program asks \"Choose:\" before the game", Some("Choose")),
        (Some(95.0), &[("a number: ", "a number:  ")], "ends in 2 spaces, but should end in 1 space", Some("\"Player %d, enter")),
        (Some(95.0), &[("a number: ", "a number： ")], "is the character U+FF1A", Some("\"Player %d, enter")),
        (Some(95.0), &[("game!\");\n        }", "game!\");\n            break;\n        }")], "does not ask \"Play again?\" after a tie", None),
        (Some(95.0), &[("Toe\\n\\n\", size, size);\n    printf(\"Player 1 (O)  -  Player 2 (X)", "Toe\\n\\n\", size, size);\n    printf(\"==========")], "above the board", Some("=====")),
        (Some(40.0), &[("    do {\n        int winner", "    size = 3;\n    do {\n        int winner")], "draws 3x3 for sizes 4, 5 and 6", None),
    ];
    for (mark, edits, said, statement) in rows {
        let source = edit(SOLUTION, edits);
        let report = Folder::new()
            .write("zy12345.c", &source)
            .ttt(&["check", "zy12345.c", "--no-repair", "--format", "json"])
            .json();
        let first = &report["failures"][0];
        assert!(report["mark"].as_f64() == mark && words(first).contains(said), "{report:#}");
        let cited = first["source"]["line"].as_u64().map(|line| source.lines().nth(line as usize - 1).unwrap());
        assert!(statement.is_none_or(|own| cited.is_some_and(|line| line.contains(own))), "{report:#}");
    }
    let off_board = explanations(&check(edit(&with_faults(&["one-past-the-end"]), &from_one), &[]));
    assert!(off_board[1].contains("Box 10 is not one of 1 to 9"), "{off_board:?}");
}

#[test]
#[ignore = "slow: checks several programs in full"]
fn screen_forgives_only_what_nobody_sees() {
    if installed(&["gcc"]) {
        let unseen = with_faults(&["padded-last-row", "final-newline"]).replace("\\n\"", "\\r\\n\"");
        assert_eq!(check(&unseen, &["--compare", "screen"]).status, 0);
        let found = explanations(&check(edit(&unseen, &[("a number: ", "a number:")]), &["--compare", "screen"]));
        assert!(found.len() == 1 && found[0].contains("needs a space at its end"), "{found:?}");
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
    let extent = "It misses only this line, and only for player 1.";
    assert!(
        is_only_finding(&ran, &format!("Player 1 has 2, 5 and 8 in a column, but the game goes on. {extent}")),
        "{ran:?}"
    );
    assert_eq!(ran.json()["failures"][0]["answers"].as_array().unwrap().len(), 9);
}
