//! The student's report: the mark, the steps, the costs, the standard, and the gates.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::common::{Folder, Ran, TTT, installed, repo, run};
use crate::sweep::{Part, sweep};
use crate::variants::{OTHER_LAYOUT, SOLUTION, as_attempt, edit, solution_with, with_faults};

const UNUSED: (&str, &str) = ("    int size;\n", "    int size, temp;\n");

fn check(source: impl AsRef<[u8]>, more: &[&str]) -> Ran {
    Folder::new().write("zy12345.c", source).ttt(&[&["check", "zy12345.c", "--no-repair"], more].concat())
}

/// A sign for each step: + works, - fails, and . not reached.
pub fn steps(report: &serde_json::Value) -> String {
    let sign = |step: &serde_json::Value| match step["state"].as_str().unwrap() {
        "works" => '+',
        "fails" => '-',
        _ => '.',
    };
    report["steps"].as_array().unwrap().iter().map(sign).collect()
}

fn data(name: &str) -> String {
    std::fs::read_to_string(repo(&format!("tests/data/{name}.c"))).unwrap()
}

fn is_another_game(report: &serde_json::Value) -> bool {
    report["failures"][0]["title"] == "This is another game"
}

sweep!(another_game_is_told_only_that_and_the_losses_of_its_source);
fn another_game_is_told_only_that_and_the_losses_of_its_source(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let first_text =
        [r#"printf("Welcome to play the game!\n");"#, r#"printf("Please choose the board size from 3 to 6: ");"#];
    let rows = [
        "any-size",
        "arrow-keys",
        "classic",
        "common-phrases",
        "computer",
        "keypad",
        "letters",
        "menu",
        "names",
        "quits-on-a-slip",
        "zero-mark",
    ];
    for name in part.of(2, rows) {
        let folder = Folder::new();
        folder.write("zy12345.c", data(&format!("dialogues/{name}")));
        let ran = folder.ttt(&["check", "zy12345.c", "--format", "json", "--repaired", "out.c"]);
        let report = ran.json();
        let [fault] = &report["failures"].as_array().unwrap()[..] else { panic!("{name}: {report:#}") };
        assert!(ran.status == 1 && is_another_game(&report) && report["mark"].is_null(), "{name}: {report:#}");
        assert_eq!(fault["should_print"], serde_json::json!(first_text), "{name}");
        assert!(fault["repair"].is_null() && fault["source"].is_null() && !folder.path("out.c").exists(), "{name}");
        assert_eq!((&*steps(&report), &report["passed"]), ("+.........", &0.into()), "{name}");
        assert!(report["review"].to_string().contains("plays another game"), "{name}: {report:#}");
        assert_eq!(report["losses"][0]["title"], "BoardDawing is not defined", "{name}");
    }
}

sweep!(the_courseworks_names_alone_make_no_attempt);
fn the_courseworks_names_alone_make_no_attempt(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let renamed = data("dialogues/classic").replace("paint", "BoardDawing").replace("has_three", "ResultChecking");
    let worded_board = data("dialogues/menu").replace("printf(\"%d%s\",a[i],", "printf(\"box:%d%s\",a[i],");
    for source in part.of(1, [renamed, worded_board, data("students/zy20113")]) {
        let report = check(source, &["--format", "json"]).json();
        assert!(is_another_game(&report), "{report:#}");
    }
}

sweep!(an_unfinished_attempt_is_no_other_game);
fn an_unfinished_attempt_is_no_other_game(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let program = |body: &str| format!("#include <stdio.h>\nint main(void) {{ int n = 0; {body} return n; }}\n");
    let own_size_loop = r#"do { printf("Size? "); scanf("%d", &n); } while (n < 3 || n > 6);"#;
    let own_board = r#"puts("Welcome to play the game!\n1 2 3\n4 5 6\n7 8 9"); printf("Box? "); scanf("%d", &n);"#;
    let stages = ["welcome", "size", "first-move", "second-prompt"].map(|name| data(&format!("attempts/stage-{name}")));
    let others = [r#"puts("Hello world!");"#, "*(volatile int *)0 = 1;", own_size_loop, own_board].map(program);
    for source in part.of(2, stages.into_iter().chain(others)) {
        let report = check(&source, &["--format", "json"]).json();
        assert!(!is_another_game(&report) && report["mark"] == 0.0, "{source}\n{report:#}");
    }
}

#[test]
fn an_attempt_with_a_slip_in_every_message_and_its_own_board_keeps_its_mark() {
    if !installed(&["gcc"]) {
        return;
    }
    let slips = [
        ("Welcome to play the game!", "Welcome to the game!"),
        ("Please choose the board size from 3 to 6: ", "Please chose a board size: "),
        ("Invalid move! Player %d, enter a number: ", "Wrong move! Player %d, enter number: "),
        ("Player %d, enter a number: ", "player %d enter the number:"),
        ("Player %d wins!", "Player %d win."),
        ("A tied game!", "A tie game."),
        ("Play again? ", "Play again (Y/N)? "),
        ("The final score is %d - %d", "Final score is %d:%d"),
        ("Thanks for playing this game!", "Thank you for playing this game"),
    ];
    let source = edit(&solution_with(&slips), OTHER_LAYOUT);
    let source = source.replace("BoardDawing", "Draw").replace("ResultChecking", "Check");
    assert_eq!(check(source, &["--format", "json"]).json()["mark"], 10.0);
}

sweep!(nothing_untrue_is_said_of_an_attempt_with_a_dialogue_of_its_own);
fn nothing_untrue_is_said_of_an_attempt_with_a_dialogue_of_its_own(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let pausing = as_attempt(&data("dialogues/keypad")).replace("puts(\"no\");", "puts(\"no\"); system(\"pause\");");
    let [names, zero_mark, menu, letters] =
        ["names", "zero-mark", "menu", "letters"].map(|name| as_attempt(&data(&format!("dialogues/{name}"))));
    let rows = [
        (pausing.clone(), "waits for a key after the move", "when the game starts"),
        (pausing, "It is \"x> \"", "The space under the board"),
        (names, "The players are asked for their names", "jogador 1: Nome"),
        (data("dialogues/no-last-screen"), "does not see a win like this: /", "no mark"),
        (zero_mark, "does not ask \"Play again?\"", "no mark"),
        (menu, "There is an extra menu", "must end the program"),
        (letters, "not reached: size, board, moves, refusals, results, sizes", "question for the size"),
    ];
    for (source, said, unsaid) in part.of(1, rows) {
        let out = check(source, &[]).out;
        assert!(out.contains(said) && !out.contains(unsaid), "{out}");
    }
}

sweep!(a_comment_of_one_character_counts_in_a_script_where_that_is_a_word);
fn a_comment_of_one_character_counts_in_a_script_where_that_is_a_word(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let wins_in_gbk = b"\xd3\xae";
    let rows = [
        ("赢".as_bytes(), true),
        (wins_in_gbk, true),
        ("승".as_bytes(), true),
        (b"x", false),
        ("！".as_bytes(), false),
    ];
    for (comment, counts) in part.of(1, rows) {
        let line = [b"// ", comment, b"\n"].concat();
        let source = [&line.repeat(3)[..], b"int main(void) { return 0; }\n"].concat();
        let out = check(source, &[]).out;
        assert_eq!(!out.contains("too few comments"), counts, "{comment:?}: {out}");
    }
}

#[test]
#[ignore = "slow: checks a program three times in full"]
fn a_difference_that_no_screen_shows_is_one_line_under_the_full_mark() {
    if installed(&["gcc"]) {
        let source = with_faults(&["padded-last-row"]);
        let Ran { status, out, .. } = check(&source, &[]);
        assert!(status == 1 && out.starts_with("zy12345.c: 100 of 100\n") && !out.contains("passed"), "{out}");
        assert!(out.contains("\nThere is also 1 small difference"), "{out}");
        let verbose = check(&source, &["--verbose"]).out;
        assert!(
            verbose.contains("(costs nothing)") && verbose.ends_with("\n0 passed, 1574 failed, 0 skipped\n"),
            "{verbose}"
        );
        assert_eq!(check(&source, &["--format", "gradescope"]).json()["score"], 100.0);
    }
}

#[test]
#[ignore = "slow: checks a program twice in full"]
fn faults_come_in_building_order_and_their_costs_add_up_to_the_lack() {
    if !installed(&["gcc"]) {
        return;
    }
    let only_rows = with_faults(&["no-columns", "no-diagonal", "score-spacing", "welcome-typo"]);
    let source = crate::variants::edit(
        &only_rows,
        &[("1, -1) >= needed", "1, -1) >= 99"), ("size == 3 ? 3 : 4", "size == 3 ? 3 : 9"), UNUSED],
    );
    let report = check(&source, &["--format", "json"]).json();
    let items = || ["failures", "losses"].into_iter().flat_map(|key| report[key].as_array().unwrap());
    let titles: Vec<_> = items().map(|item| item["title"].as_str().unwrap()).collect();
    assert!(titles[0].contains("welcome") && report["failures"][1]["answers"][0] == "3", "{titles:?}");
    assert!(titles[titles.len() - 3].contains("4x4") && titles[titles.len() - 2].contains("score"), "{titles:?}");
    let lost: f64 = items().map(|item| item["points"].as_f64().unwrap()).sum();
    assert!(
        (lost + report["mark"].as_f64().unwrap() - 100.0).abs() < 1e-9 && steps(&report) == "+-++++--+-",
        "{report}"
    );
    let graded =
        Folder::new().write("zy12345.c", source).ttt(&["grade", "zy12345.c", "--no-repair", "--format", "json"]).json();
    assert_eq!(graded["submissions"][0]["mark"], report["mark"]);
}

sweep!(no_step_has_a_tick_that_no_case_has_shown);
fn no_step_has_a_tick_that_no_case_has_shown(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let main = |body: &str| format!("{}int main(void) {{ {body} }}", SOLUTION.split("int main").next().unwrap());
    let rows = [
        (main("for (;;);"), "+-........"),
        (main("puts(\"Welcome to play the game!\"); for (;;);"), "++-......."),
        (main("char b[9]; for (int i = 0; i < 9; i++) b[i] = EMPTY; BoardDawing(b, 3);"), "+-.+......"),
        (solution_with(&[("size < MIN_SIZE ||", "size < MAX_SIZE + 1 ||")]), "++-......."),
        (with_faults(&["no-wins"]), "++++++-.+."),
        (with_faults(&["never-asks-again"]), "++++++++-."),
        (
            solution_with(&[("        BoardDawing(board, size);\n        int result", "        int result")]),
            "++++-+++++",
        ),
    ];
    for (source, signs) in part.of(1, rows) {
        let report = check(&source, &["--format", "json"]).json();
        assert_eq!(steps(&report), signs, "{source}\n{report:#}");
    }
}

sweep!(next_is_a_name_if_that_gains_at_once_and_otherwise_the_first_fault_that_costs);
fn next_is_a_name_if_that_gains_at_once_and_otherwise_the_first_fault_that_costs(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let misspelt = with_faults(&["no-rows"]).replace("BoardDawing", "BoardDrawing");
    let rows = [
        ("main.c", misspelt.clone(), "The file has the wrong name"),
        ("zy12345.c", misspelt, "BoardDawing is not defined"),
        ("main.c", data("attempts/stage-welcome"), "Your program ends too soon"),
    ];
    for (file, source, title) in part.of(1, rows) {
        let out = Folder::new().write(file, source).ttt(&["check", file, "--no-repair"]).out;
        let next = out.lines().find(|line| line.starts_with("Next: ")).unwrap();
        let number: String = next.chars().filter(char::is_ascii_digit).collect();
        assert!(out.contains(&format!("\n{number}. {title}")), "{out}");
    }
}

#[test]
fn a_warning_is_told_in_words_with_the_fault_that_it_causes() {
    if !installed(&["gcc"]) {
        return;
    }
    let source = solution_with(&[("answer == 'Y'", "answer == \"Y\""), UNUSED]);
    let out = check(&source, &[]).out;
    let (first, second) = out.split_once("\n2. ").unwrap();
    assert!(first.contains("\n1. Game 2 does not start (-5)") && first.contains("127 | return answer"), "{out}");
    assert!(first.contains("Warning: a letter or a number is compared") && first.contains("'Y', not"), "{out}");
    assert!(second.starts_with("Warning: a variable is never used (-5)\n   Use `temp`"), "{out}");
    assert!(out.starts_with("zy12345.c: 85 of 100") && !out.contains("\n3. ") && !out.contains("pointer"), "{out}");
}

#[test]
#[ignore = "slow: checks a program in full"]
fn a_call_without_brackets_is_one_fault_with_a_mark() {
    if installed(&["gcc"]) {
        let out = check(solution_with(&[("while (PlayAgain())", "while (PlayAgain)")]), &[]).out;
        assert!(out.starts_with("zy12345.c: 80 of 100") && !out.contains("\n2. ") && !out.contains("-W"), "{out}");
        assert!(out.contains("write `PlayAgain()`") && out.contains("149 | } while (PlayAgain);"), "{out}");
    }
}

#[test]
#[ignore = "slow: checks a program in full"]
fn the_text_that_a_game_should_print_is_the_standards_whatever_else_is_wrong() {
    if installed(&["gcc"]) {
        let page = check(with_faults(&["title", "no-rows"]), &["--format", "html"]).out;
        let game = page.split_once("Step through the game").unwrap().1;
        let wanted: Vec<_> =
            game.split("It should print").skip(1).map(|rest| rest.split("</figure>").next().unwrap()).collect();
        assert!(wanted.len() > 5 && wanted.last().unwrap().contains("3x3 Tic Tac Toe"), "{game}");
        assert!(wanted.iter().all(|screen| !screen.contains("Tic-Tac-Toe")), "{game}");
    }
}

#[test]
#[ignore = "slow: checks a program twice in full"]
fn the_gate_goes_by_the_mark() {
    if !installed(&["gcc"]) {
        return;
    }
    let source = crate::variants::edit(&with_faults(&["final-newline"]), &[UNUSED]);
    for (more, status) in [(&["95"][..], 0), (&["95.1"], 1), (&["0", "--size", "3"], 3), (&["NaN"], 2)] {
        assert_eq!(check(&source, &[&["--min-mark"], more].concat()).status, status, "{more:?}");
    }
    assert_eq!(check("int main(", &["--min-mark", "1"]).status, 1);
}

/// Code::Blocks runs a post-build step in the project's folder, stops if it fails, and reads `FILE:LINE: …`.
#[test]
#[ignore = "slow: searches for repairs"]
fn the_manuals_post_build_step_lists_each_fault_at_its_line_and_lets_the_build_go_on() {
    if !installed(&["gcc"]) {
        return;
    }
    let manual = std::fs::read_to_string(repo("docs/report.md")).unwrap();
    let step = manual.lines().find(|line| line.contains("ttt.exe\" check")).unwrap();
    let args: Vec<_> = step.split_whitespace().skip(1).collect();
    let ran =
        Folder::new().write("zy12345.c", crate::variants::edit(&with_faults(&["tie-wording"]), &[UNUSED])).ttt(&args);
    let places: Vec<_> = ran
        .out
        .lines()
        .map(|line| line.splitn(3, ": ").take(2).collect::<Vec<_>>().join(" "))
        .filter(|place| !place.ends_with("note"))
        .collect();
    assert!(ran.status == 0 && places == ["zy12345.c:147 warning", "zy12345.c:132 warning"], "{ran:?}");
}

sweep!(a_standard_that_was_not_used_is_named_with_the_command_for_it);
fn a_standard_that_was_not_used_is_named_with_the_command_for_it(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let rows = [
        ("coursework.toml", "ttt check src/zy12345.c --coursework ../coursework.toml"),
        ("work/src/coursework (1).toml", "ttt check src/zy12345.c --coursework 'src/coursework (1).toml'"),
        (
            "work/tic_tac_toe_3x3.exe",
            "not used. Make it the standard: ttt learn tic_tac_toe_3x3.exe --out coursework.toml",
        ),
    ];
    for (file, command) in part.of(1, rows) {
        let folder = Folder::new();
        folder.write(file, "[messages]\ntie = 'Draw'").write("work/src/zy12345.c", SOLUTION);
        let ran = run(folder.command(&["check", "src/zy12345.c"]).current_dir(folder.path("work")), "");
        assert!(ran.status == 0 && ran.out.trim_end().ends_with(command), "{ran:?}");
    }
}

#[test]
fn the_file_beside_ttt_is_the_standard_unless_the_working_folder_has_one() {
    let (handed_out, own) = (Folder::new(), Folder::new());
    let ttt = handed_out.write("coursework.toml", "[messages]\ntie = 'Beside'").path("ttt");
    // Another thread's fork would keep a file that this process writes from being run.
    assert!(Command::new("cp").arg(TTT).arg(&ttt).status().unwrap().success());
    let in_use = || run(Command::new(&ttt).arg("coursework").current_dir(own.path("")), "").out;
    assert!(in_use().contains("Beside"));
    own.write("coursework.toml", "[messages]\ntie = 'Here'");
    assert!(in_use().contains("Here"));
}

#[test]
fn a_file_that_was_not_checked_is_named() {
    let alone = Folder::new().write("zy12345.c", "int main(").ttt(&["check"]);
    assert!(
        alone.status == 0 && alone.out.contains("no program was checked") && alone.out.contains("ttt check zy12345.c"),
        "{alone:?}"
    );
    for (file, typed, words) in [
        ("zy12345.c", "zy12345", "Type its whole name: ttt check zy12345.c"),
        ("zy12345.c.txt", "zy12345.c.txt", "is called zy12345.c.txt, but"),
        ("zy12345.c.txt", "zy12345.c", "is called zy12345.c.txt, but"),
        ("zy12345.cpp", "zy12345.cpp", "is named as C++"),
    ] {
        let ran = Folder::new().write(file, solution_with(&[])).ttt(&["check", typed]);
        assert!(ran.status == 2 && ran.err.contains(words), "{ran:?}");
    }
}
