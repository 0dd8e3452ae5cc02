//! A fault that has no repair still has its place.
#![cfg(target_os = "linux")]

use serde_json::{Value, json};

use crate::common::{Folder, installed};
use crate::variants::{SOLUTION, edit};

/// It takes a win to be a line from one edge to the other, which it is only on the smaller boards.
const ONLY_WHOLE_LINES: &str = "    int falling = board[0] != EMPTY, rising = board[size - 1] != EMPTY;
    for (int a = 0; a < size; a++) {
        int row = board[a * size] != EMPTY, column = board[a] != EMPTY;
        for (int b = 1; b < size; b++) {
            row = row && board[a * size + b] == board[a * size];
            column = column && board[b * size + a] == board[a];
        }
        if (row || column) return WON;
        falling = falling && board[a * (size + 1)] == board[0];
        rising = rising && board[(a + 1) * (size - 1)] == board[size - 1];
    }
    if (falling || rising) return WON;
    for (int box = 0; box < size * size; box++)
        if (board[box] == EMPTY) return GOING_ON;
    return TIED;";

fn check_game(source: &str) -> Value {
    Folder::new().write("zy12345.c", source).ttt(&["check", "zy12345.c", "--format", "json"]).json()
}

/// The solution with another body for `ResultChecking`, and the first and last line of that function.
fn with_result_checking(body: &str) -> (String, Value) {
    let start = SOLUTION.find("int ResultChecking").unwrap();
    let opening = start + SOLUTION[start..].find("{\n").unwrap() + 2;
    let closing = opening + SOLUTION[opening..].find("\n}\n").unwrap();
    let source = format!("{}{body}{}", &SOLUTION[..opening], &SOLUTION[closing..]);
    let line_at = |byte: usize| source[..byte].matches('\n').count() + 1;
    let lines = json!({"from": line_at(start), "to": line_at(opening + body.len() + 1)});
    (source, lines)
}

#[test]
#[ignore = "slow: searches for repairs first"]
fn a_test_for_a_win_that_is_misunderstood_is_named_with_what_it_returns() {
    if !installed(&["gcc"]) {
        return;
    }
    let (source, lines) = with_result_checking(ONLY_WHOLE_LINES);
    let report = check_game(&source);
    let fault = &report["failures"][0];
    assert_eq!((&fault["place"], &fault["repair"]), (&lines, &Value::Null), "{report:#}");
    assert!(fault["explanation"].as_str().unwrap().contains("`ResultChecking` returns"), "{report:#}");
}

#[test]
#[ignore = "slow: searches for repairs first"]
fn a_function_that_is_asked_twice_about_one_move_is_named() {
    if !installed(&["gcc"]) {
        return;
    }
    let (source, lines) = with_result_checking(ONLY_WHOLE_LINES);
    let source = edit(&source, &[("return result == WON", "return ResultChecking(board, size) == WON")]);
    let report = check_game(&source);
    assert_eq!(report["failures"][0]["place"], lines, "{report:#}");
}

#[test]
#[ignore = "slow: searches for repairs first"]
fn a_missing_test_of_a_move_is_placed_at_the_other_tests_and_not_at_the_read() {
    if installed(&["gcc"]) {
        let source = edit(SOLUTION, &[(" || board[box] != EMPTY) {", ") {")]);
        let report = check_game(&source);
        assert_eq!(report["failures"][0]["place"], json!({"from": 96, "to": 99}), "{report:#}");
    }
}

#[test]
#[ignore = "slow: searches for repairs first"]
fn a_program_that_gives_up_after_a_wrong_size_is_shown_where() {
    if installed(&["gcc"]) {
        let gives_up = "} while (0);\n    if (size < MIN_SIZE || size > MAX_SIZE)\n        return 0;";
        let source = edit(SOLUTION, &[("} while (size < MIN_SIZE || size > MAX_SIZE);", gives_up)]);
        let report = check_game(&source);
        let place = &report["failures"][0]["place"];
        assert!(place["from"].as_u64() >= Some(136) && place["to"] == 141, "{report:#}");
    }
}

#[test]
#[ignore = "slow: searches for repairs first"]
fn one_letter_for_both_players_is_charged_once_and_placed_where_it_is_stored() {
    if !installed(&["gcc"]) {
        return;
    }
    let reports =
        ["'O'", "'X'", "'#'"].map(|letter| check_game(&edit(SOLUTION, &[("player == 1 ? 'O' : 'X'", letter)])));
    for report in &reports {
        let titles: Vec<_> = report["failures"].as_array().unwrap().iter().map(|fault| &fault["title"]).collect();
        let expected = ["Both players have the same letter", "Your program says \"wins\", but nobody has won"];
        assert_eq!(titles, expected, "{report:#}");
        assert_eq!(report["failures"][0]["place"]["from"], 112, "{report:#}");
        assert_eq!(report["mark"], reports[0]["mark"], "{report:#}");
    }
}

#[test]
#[ignore = "slow: searches for repairs first"]
fn a_change_that_ends_the_game_before_the_fault_is_no_clue() {
    if installed(&["gcc"]) {
        let report = check_game(&edit(SOLUTION, &[("player == 1 ? 'O' : 'X'", "'O'")]));
        let fault = &report["failures"][0];
        assert_eq!(fault["title"], "Both players have the same letter");
        assert!(!fault["explanation"].as_str().unwrap().contains("ResultChecking"), "{report:#}");
    }
}

#[test]
fn a_wrong_number_is_followed_back_from_the_line_that_prints_it() {
    if !installed(&["gcc"]) {
        return;
    }
    let source = "#include <stdio.h>\n\nint is_prime(int n)\n{\n    return n % 2 && n % 3;\n}\n\nint main(void)\n{\n    \
        int n, primes = 0;\n    while (scanf(\"%d\", &n) == 1)\n        primes += is_prime(n);\n    \
        printf(\"%d\\n\", primes);\n}\n";
    let folder = Folder::new();
    for (test, (input, primes)) in [("7 25 11", 2), ("4 13", 1), ("49 17 19 23 8", 3), ("2 5", 2)].iter().enumerate() {
        folder.write(&format!("t/{test}.in"), input).write(&format!("t/{test}.out"), format!("{primes}\n"));
    }
    let check = |format| folder.write("a.c", source).ttt(&["check", "a.c", "--tests", "t", "--format", format]);
    let fault = &check("json").json()["failures"][0];
    assert_eq!((&fault["source"]["line"], &fault["place"]), (&json!(13), &json!({"from": 3, "to": 6})), "{fault:#}");
    let words = "`is_prime` returns 0. With 1, the fault is gone. Read lines 3 to 6, and its call.";
    assert!(fault["explanation"].as_str().unwrap().ends_with(words), "{fault:#}");
    assert_eq!(check("html").out.matches("class=\"stretch\"").count(), 3);
}
