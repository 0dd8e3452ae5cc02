//! Repairs: the right line, a change that is proved, and no file touched but the one asked for.
#![cfg(target_os = "linux")]

use crate::common::{Folder, installed, repo};
use crate::slips::Slip;
use crate::sweep::{Part, sweep};
use crate::variants::{OWN_WORDING, SOLUTION, as_attempt, edit, solution_with, with_faults};
use serde_json::Value;

const CHECK: [&str; 4] = ["check", "zy12345.c", "--format", "json"];

/// The report, and the repaired copy if there is one.
fn repair(source: impl AsRef<[u8]>) -> (Value, Option<Vec<u8>>) {
    let folder = Folder::new();
    let report = folder.write("zy12345.c", &source).ttt(&[&CHECK[..], &["--repaired", "out.c"]].concat()).json();
    assert_eq!(std::fs::read(folder.path("zy12345.c")).unwrap(), source.as_ref());
    (report, std::fs::read(folder.path("out.c")).ok())
}

fn conforms(source: &[u8]) -> bool {
    Folder::new().write("zy12345.c", source).ttt(&["check", "zy12345.c", "--no-repair"]).status == 0
}

/// Every line that a repair names.
fn lines(report: &Value) -> Vec<usize> {
    let lines =
        report["failures"].as_array().unwrap().iter().filter_map(|failure| failure["repair"]["lines"].as_array());
    lines.flatten().map(|line| line.as_u64().unwrap() as usize).collect()
}

#[test]
#[ignore = "slow: searches for repairs"]
fn a_text_that_differs_is_not_repaired_by_leaving_it_out_or_hiding_it() {
    if !installed(&["gcc"]) {
        return;
    }
    for (name, text, count) in [("keypad", "{d();printf(\"%c", 2), ("names", "mostra();", 2)] {
        let game = std::fs::read_to_string(repo(&format!("tests/data/dialogues/{name}.c"))).unwrap();
        let (report, copy) = repair(as_attempt(&game).replace("Welcome", "Wellcome"));
        assert_eq!(String::from_utf8(copy.unwrap()).unwrap().matches(text).count(), count, "{report:#}");
    }
}

#[test]
#[ignore = "slow: searches for repairs"]
fn a_newline_that_the_prompt_lacks_is_not_put_into_the_refusal() {
    if installed(&["gcc"]) {
        let (_, copy) = repair(std::fs::read(repo("tests/data/dialogues/no-last-screen.c")).unwrap());
        let copy = String::from_utf8(copy.unwrap()).unwrap();
        assert!(copy.contains("\"\\nPlayer %d, enter") && copy.contains("Invalid move! Player"), "{copy}");
    }
}

#[test]
#[ignore = "slow: searches for repairs"]
fn a_copied_message_and_a_score_behind_a_wrong_winner_are_repaired() {
    if !installed(&["gcc"]) {
        return;
    }
    let refusal = r#"printf("Invalid move! Player %d, enter a number: ", player);"#;
    let copied = r#"printf("Invalid move! Player 1, enter a number: ");"#;
    let copied = format!("if (player == 1) {copied}\n        else {copied}");
    let scored =
        "            score[winner]++;\n        } else {\n            printf(\"\\nA tied game!\");\n        }\n";
    let for_ties_too = scored.replace("            score[winner]++;\n", "")
        + "        if (winner == 1) score[1]++;\n        else score[2]++;\n";
    for edits in [
        &[(refusal, &*copied)][..],
        &[
            (scored, &for_ties_too),
            ("int winner =", "int loser, winner ="),
            ("if (winner != 0)", "loser = 3 - winner;\n        if (winner != 0 && loser)"),
            ("wins!\", winner", "wins!\", loser"),
        ],
    ] {
        let (report, copy) = repair(solution_with(edits));
        assert!(copy.as_deref().is_some_and(conforms), "{report:#}");
    }
}

#[test]
#[ignore = "slow: searches for repairs"]
fn three_faults_and_other_words_are_repaired_one_by_one_in_the_files_own_encoding() {
    if !installed(&["gcc"]) {
        return;
    }
    let save = |text: &str| [b"// \xbe\xae\xd7\xd6\xc6\xe5\r\n", text.replace('\n', "\r\n").as_bytes()].concat();
    let (report, copy) =
        repair(save(&edit(&with_faults(&["box-0-refused", "refuses-size-6", "doubled-diagonal"]), OWN_WORDING)));
    assert!(
        report["failures"].as_array().unwrap().iter().all(|failure| failure["repair"]["hint"].is_string()),
        "{report:#}"
    );
    assert!(copy == Some(save(SOLUTION)), "{}", String::from_utf8_lossy(&copy.unwrap()));
}

#[test]
fn a_report_gives_a_hint_and_the_change_only_when_asked_and_never_another_mark() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("zy12345.c", solution_with(&[("column >= 0", "column > 0")])).write("old.c", "mine");
    let [plain, shown, without] =
        [&[][..], &["--show-repair"], &["--no-repair"]].map(|more| folder.ttt(&[&CHECK[..], more].concat()).json());
    let [fault] = &plain["failures"].as_array().unwrap()[..] else { panic!("one edit removes them all: {plain:#}") };
    assert!(
        fault["source"]["line"] == 49 && fault["repair"]["diff"].is_null() && !plain.to_string().contains(">= 0"),
        "{plain:#}"
    );
    assert!((fault["points"].as_f64().unwrap() + plain["mark"].as_f64().unwrap() - 100.0).abs() < 1e-9);
    let diff = shown["failures"][0]["repair"]["diff"].as_str().unwrap();
    let margins: Vec<_> = diff.lines().map(|line| &line[..7]).collect();
    assert_eq!(margins, ["   48 |", "-  49 |", "+     |", "   50 |"]);
    assert!(diff.contains("\n+     |     while (row < size && column >= 0"), "{diff}");
    assert!(without["mark"] == plain["mark"] && lines(&without).is_empty(), "{without:#}");
    for existing in ["zy12345.c", "old.c"] {
        assert_eq!(folder.ttt(&["check", "zy12345.c", "--repaired", existing]).status, 2);
    }
    assert!(folder.read("old.c") == "mine" && repair(SOLUTION).1.is_none());
}

#[test]
#[ignore = "slow: searches for repairs"]
fn an_evident_slip_is_repaired_although_it_hides_other_faults() {
    if !installed(&["gcc"]) {
        return;
    }
    let stray = ("0, 1) >= needed) return WON;", "0, 1) >= needed); return WON;");
    let unwritten = ("        if (RunLength(board, size, row, column, 1, 0) >= needed) return WON;\n", "");
    let (report, copy) = repair(solution_with(&[stray, unwritten]));
    assert!(copy == Some(solution_with(&[unwritten]).into()), "{report:#}");
}

#[test]
#[ignore = "slow: searches for repairs"]
fn an_edit_that_works_only_by_leaving_its_array_is_no_repair() {
    if installed(&["gcc"]) {
        // `r <= size` also passes every case.
        let (report, _) = repair(std::fs::read(repo("tests/data/bugs/zy50015.c")).unwrap());
        assert_eq!(lines(&report), [30], "{report:#}");
    }
}

sweep!(a_repair_is_the_one_that_a_teacher_would_make);
fn a_repair_is_the_one_that_a_teacher_would_make(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let scored = "            score[winner]++;\n";
    let scored_twice = format!("{scored}            if (winner == 1) score[1]++;\n");
    let slips = [
        (scored, &*scored_twice),
        ("#define MAX_SIZE 6", "#define MAX_SIZE 6;"),
        ("%-2d ", "%d "),
        ("box >= size * size", "box >= size + size"),
        ("game!\");\n    return 0;", "game!\");\n    while (1);\n    return 0;"),
    ];
    for slip in part.of(1, slips) {
        let (report, copy) = repair(solution_with(&[slip]));
        assert!(copy.as_deref() == Some(SOLUTION.as_bytes()), "{slip:?}: {report:#}");
    }
}

#[test]
#[ignore = "slow: searches for repairs"]
fn a_return_that_comes_too_soon_is_deleted_and_not_disarmed() {
    if installed(&["gcc"]) {
        let counted = "    int empty = 0, moves = 0;\n    for (int i = 0; i < size * size; i++)\n        \
            moves += board[i] == 'X' || board[i] == 'O';\n";
        let returns = "    if (moves > 2 * size + 8)\n        return moves == size * size ? TIED : GOING_ON;\n";
        let (report, copy) = repair(solution_with(&[("    int empty = 0;\n", &format!("{counted}{returns}"))]));
        assert!(copy == Some(solution_with(&[("    int empty = 0;\n", counted)]).into()), "{report:#}");
    }
}

#[test]
#[ignore = "slow: searches for repairs"]
fn a_loop_that_never_moves_on_is_not_repaired_by_keeping_it_from_its_work() {
    if installed(&["gcc"]) {
        let (report, copy) = repair(solution_with(&[("        row += down;\n        column += right;\n", "")]));
        assert!(report["failures"][0]["source"]["line"] == 49 && copy.is_none(), "{report:#}");
    }
}

#[test]
#[ignore = "slow: searches for repairs"]
fn a_fault_that_the_board_shows_is_not_repaired_by_drawing_no_boxes() {
    if installed(&["gcc"]) {
        let (report, _) = repair(solution_with(&[("player == 1 ? 'O' : 'X'", "'X'")]));
        assert!(report["mark"].is_number() && lines(&report).iter().all(|&line| line == 112), "{report:#}");
    }
}

#[test]
#[ignore = "slow: searches for repairs"]
fn a_guess_that_swaps_a_grave_fault_for_a_small_one_is_no_repair() {
    if !installed(&["gcc"]) {
        return;
    }
    for (student, slip) in [
        ("zy30019", ("box / span - off };", "box / span / off };")),
        ("zy30007", ("e, -1, 1) >= goal)", "e, -1, 1) <= goal)")),
    ] {
        let source = std::fs::read_to_string(repo(&format!("tests/data/students/{student}.c"))).unwrap();
        let (report, copy) = repair(edit(&source, &[slip]));
        assert!(report["failures"][0]["place"].is_object() && copy.is_none_or(|copy| conforms(&copy)), "{report:#}");
    }
}

#[test]
#[ignore = "slow: searches for repairs"]
fn an_edit_that_the_next_one_makes_needless_is_dropped() {
    if installed(&["gcc"]) {
        let right = std::fs::read_to_string(repo("tests/data/students/zy30019.c")).unwrap();
        let missed_win = ("box % span + off, box % span + off }", "box + span + off, box % span + off }");
        let unrepairable = edit(&right, &[missed_win]);
        let (report, copy) = repair(edit(&unrepairable, &[("*label_of(box) > '9'", "*label_of(ply) > '9'")]));
        assert!(copy == Some(unrepairable.into_bytes()), "{report:#}");
    }
}

#[test]
#[ignore = "slow: searches for repairs"]
fn a_difference_that_costs_nothing_does_not_excuse_a_guess_at_a_third_letter() {
    if installed(&["gcc"]) {
        // This program has spaces at the ends of its board's lines.
        let source = std::fs::read_to_string(repo("tests/data/students/zy30105.c")).unwrap();
        let (report, _) = repair(edit(&source, &[("'O' : 'X'", "'X' : 'X'")]));
        assert_eq!(lines(&report), [84, 101], "{report:#}");
    }
}

#[test]
#[ignore = "slow: searches for repairs"]
fn a_global_is_reset_in_the_function_that_uses_it() {
    if !installed(&["gcc"]) {
        return;
    }
    for (declaration, line) in [("int player = 1;\n", 108), ("int empty = 0;\n", 62)] {
        let (local, global) = (format!("    {declaration}"), format!("{declaration}enum {{"));
        let (report, _) = repair(solution_with(&[(&local, ""), ("enum {", &global)]));
        assert_eq!(lines(&report), [line], "{report:#}");
    }
}

#[test]
#[ignore = "slow: builds large files"]
fn a_file_that_is_too_deep_to_search_keeps_its_mark() {
    if installed(&["gcc"]) {
        let deep = format!("int Deep(int n) {{ {} n++; return n; }}\n", "if (n) ".repeat(2000));
        let (report, copy) = repair(deep + &solution_with(&[("column >= 0", "column > 0")]));
        assert!(report["mark"].is_number() && copy.is_none(), "{report:#}");
    }
}

/// Checks a `main` with this body against tests of an input and an output each, and gives the repaired body too.
fn repair_exercise(body: &str, open: &[(&str, &str)], hidden: &[(&str, &str)]) -> (Value, Option<String>) {
    let (head, end) = ("#include <stdio.h>\nint main(void) {\n", "\nreturn 0;\n}\n");
    let folder = Folder::new();
    folder.write("a.c", format!("{head}{body}{end}"));
    let mut args = vec!["check", "a.c", "--format", "json", "--show-repair", "--repaired", "out.c"];
    for (flag, name, tests) in [("--tests", "open", open), ("--hidden", "hidden", hidden)] {
        for (number, (input, output)) in tests.iter().enumerate() {
            folder.write(&format!("{name}/{number}.in"), input).write(&format!("{name}/{number}.out"), output);
        }
        if !tests.is_empty() {
            args.extend([flag, name]);
        }
    }
    let report = folder.ttt(&args).json();
    let copy = std::fs::read_to_string(folder.path("out.c")).ok();
    (report, copy.map(|copy| copy[head.len()..copy.len() - end.len()].into()))
}

const HALVES: [(&str, &str); 3] = [("3", "1.50\n"), ("8", "4.00\n"), ("-1", "-0.50\n")];
const ROWS: [(&str, &str); 2] = [("2", "1 2\n"), ("4", "1 2 3 4\n")];

sweep!(an_exercise_is_repaired_by_several_edits_in_a_row);
fn an_exercise_is_repaired_by_several_edits_in_a_row(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let rows: [(&str, &[_], &str); 4] = [
        (
            "int n;\nputs(\"Number?\");\nscanf(\"%d\", &n);\nfloat half = n / 2;\nprintf(\"%f\", half);",
            &HALVES,
            "int n;\nscanf(\"%d\", &n);\nfloat half = (double)n / 2;\nprintf(\"%.2f\\n\", half);",
        ),
        (
            "int n;\nscanf(\"%d\", &n);\nfor (int i = 1; i <= n; i++) {\nprintf(\"%d \", i);\n}\nputs(\"\");",
            &ROWS,
            "int n;\nscanf(\"%d\", &n);\nfor (int i = 1; i <= n; i++) {\nif (i > 1) printf(\" \");\nprintf(\"%d\", i);\n}\nputs(\"\");",
        ),
        (
            "int c, n;\nwhile ((c = getchar()) != '\\n') n++;\nprintf(\"%d\\n\", n);",
            &[("abc", "3\n"), ("ab\nc", "2\n")],
            "int c, n = 0;\nwhile ((c = getchar()) != '\\n' && c != EOF) n++;\nprintf(\"%d\\n\", n);",
        ),
        (
            "int n;\nscanf(\"%d\", &n);\nfor (int wait = 0; wait < 500000; wait++) {}\nprintf(\"%.2f\\n\", n * 2.0);",
            &HALVES,
            "int n;\nscanf(\"%d\", &n);\nfor (int wait = 0; wait < 500000; wait++) {}\nprintf(\"%.2f\\n\", n / 2.0);",
        ),
    ];
    for (wrong, tests, right) in part.of(1, rows) {
        let (report, repaired) = repair_exercise(wrong, tests, &[]);
        assert_eq!(repaired.as_deref(), Some(right), "{report:#}");
    }
}

#[test]
#[ignore = "slow: searches for repairs"]
fn a_text_is_repaired_although_one_test_has_a_later_fault() {
    if installed(&["gcc"]) {
        let body = r#"int n; scanf("%d", &n); puts("Here  it is"); printf("%d\n", n);"#;
        let tests = [("1", "Here it is\n1\n"), ("2", "Here it is\n2\n"), ("3", "Here it is\n917\n")];
        let (report, repaired) = repair_exercise(body, &tests, &[]);
        assert_eq!(repaired, Some(body.replace("  ", " ")), "{report:#}");
    }
}

#[test]
#[ignore = "slow: searches for repairs"]
fn hidden_tests_may_refuse_a_repair_and_never_lead_to_one() {
    if !installed(&["gcc"]) {
        return;
    }
    let body = r#"int n; scanf("%d", &n); if (n > 5) puts("big"); else puts("small");"#;
    let five = [("5", "big\n"), ("1", "small\n")];
    assert!(repair_exercise(body, &five, &[("9", "big\n")]).1.is_some());
    assert_eq!(repair_exercise(body, &five, &[("5 ", "small\n")]).1, None);
    assert_eq!(repair_exercise(body, &five[1..], &five[..1]).1, None);
}

#[test]
#[ignore = "slow: searches for repairs"]
fn a_repair_of_an_exercise_neither_writes_its_answer_nor_hides_code() {
    if !installed(&["gcc"]) {
        return;
    }
    assert_eq!(repair_exercise(r#"puts("The answer");"#, &[("6 7", "42\n")], &[]).1, None);
    // `n < 0` would pass both tests, by keeping the whole branch from running.
    let body = "int n;\nscanf(\"%d\", &n);\nif (n > 0) {\nn = n * n;\nn = n + 7;\nn = n * 3;\n}\nprintf(\"%d\\n\", n);";
    let (report, repaired) = repair_exercise(body, &[("2", "2\n"), ("4", "4\n")], &[]);
    assert_eq!(repaired, None, "{report:#}");
}

sweep!(a_file_that_does_not_compile_gets_its_first_error_in_plain_words_and_the_mark_it_would_get);
fn a_file_that_does_not_compile_gets_its_first_error_in_plain_words_and_the_mark_it_would_get(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let gbk = |text: String| encoding_rs::GBK.encode(&text).0.into_owned();
    let rows = [
        (
            solution_with(&[("printf(\"\\nA tied game!\")", "printf(“\\nA tied game!”)")]).into_bytes(),
            147,
            "the character “ (U+201C)",
        ),
        (
            gbk(solution_with(&[("int empty = 0;", "int empty = 0；")])),
            61,
            "； (U+FF1B), which C does not know. Type ; in its place.",
        ),
        (
            solution_with(&[("    return length;\n}", "    return length;")]).into_bytes(),
            54,
            "The { on line 46 is never closed",
        ),
        (
            solution_with(&[("length++;", "lenght++;"), ("int size;", "int size")]).into_bytes(),
            50,
            "Do you mean `length`?",
        ),
    ];
    for (source, line, words) in part.of(1, rows) {
        let (report, copy) = repair(source);
        let fault = &report["failures"][0];
        assert!(
            fault["source"]["line"] == line && fault["explanation"].as_str().unwrap().contains(words),
            "{report:#}"
        );
        assert!(
            report["mark"] == 0 && report["mark_if_repaired"] == 100 && report["losses"] == Value::Array(Vec::new()),
            "{report:#}"
        );
        assert_eq!(copy.as_deref(), Some(SOLUTION.as_bytes()));
    }
    let rows = [
        (format!("{SOLUTION}int Score(void)\n"), "\n   155 | int Score(void)"),
        (format!("#include <iostream>\n{SOLUTION}"), "is for C++"),
        (format!("{{\\rtf1\\ansi {SOLUTION}}}"), "saved as rich text"),
        ("int main(void) { puts(\"No space left on device\") + ; }".into(), "does not compile (-100)"),
    ];
    for (source, words) in part.of(1, rows) {
        let ran = Folder::new().write("zy12345.c", source).ttt(&["check", "zy12345.c"]);
        assert!(ran.status == 1 && ran.out.contains(words) && !ran.out.contains("error:"), "{ran:?}");
    }
}

#[test]
fn a_compiler_that_cannot_write_is_the_machines_fault() {
    if installed(&["gcc"]) {
        let folder = Folder::new();
        let mut limited = std::process::Command::new("sh");
        limited
            .args(["-c", "trap '' XFSZ; ulimit -f 400; exec \"$0\" check zy12345.c", crate::common::TTT])
            .current_dir(folder.path(""));
        folder.write("zy12345.c", format!("char large[1 << 20] = {{1}};\n{SOLUTION}"));
        let ran = crate::common::run(&mut limited, "");
        assert!(ran.status == 3 && ran.err.contains("could not write"), "{ran:?}");
    }
}

/// Shares of the slips, from 0 to 1.
struct Rates {
    at_line: f64,
    /// The repaired copy conforms.
    repaired: f64,
    /// The repair makes the file compile, but as another program than its author meant.
    only_compiles: f64,
}

fn rates(name: &str, slips: Vec<Slip>) -> Rates {
    let (mut at_line, mut repaired, mut only_compiles) = (0, 0, 0);
    for Slip { source, lines: slip_lines, what } in &slips {
        let (report, copy) = repair(source);
        let is_right = copy.as_deref().is_some_and(conforms);
        let is_at_line = slip_lines
            .iter()
            .any(|line| lines(&report).contains(line) || report["failures"][0]["source"]["line"] == *line);
        let failures = report["failures"].as_array().unwrap();
        let is_said_to_be_whole =
            failures.iter().all(|failure| failure["repair"].is_object() && failure["kind"] != "compile");
        assert!(is_right || !is_said_to_be_whole, "a wrong repair of {what}: {report:#}");
        // After a slip of syntax the report promises only that the file then compiles, and gives the mark it would get.
        // Each program conformed before its slip, so a copy that does not has a wrong repair.
        if !is_right && report["mark_if_repaired"].is_number() {
            only_compiles += 1;
            println!("a wrong repair of {what} compiles, and gets {}", report["mark_if_repaired"]);
        }
        at_line += usize::from(is_at_line);
        repaired += usize::from(is_right);
        if !is_right || !is_at_line {
            println!("{what}, lines {slip_lines:?}: repaired {is_right}, at {:?}", lines(&report));
        }
    }
    println!("{name}: {at_line} of {} at their line, {repaired} repaired, {only_compiles} wrongly", slips.len());
    let share = |count: usize| count as f64 / slips.len() as f64;
    Rates { at_line: share(at_line), repaired: share(repaired), only_compiles: share(only_compiles) }
}

/// `TTT_SLIPS=100 cargo test --test all repairs:: -- --ignored --nocapture` gives the manual's figures.
fn count(usual: usize) -> usize {
    std::env::var("TTT_SLIPS").map_or(usual, |count| count.parse().unwrap())
}

fn programs() -> Vec<String> {
    let students = ["zy30002", "zy30019", "zy30030", "zy30102", "zy20107", "zy30007", "zy30013", "zy30109"];
    let read =
        |name| String::from_utf8_lossy(&std::fs::read(repo(&format!("tests/data/students/{name}.c"))).unwrap()).into();
    students.map(read).into_iter().chain([SOLUTION.into()]).collect()
}

/// Only a slip that changes the verdict counts: in the cases, or for the compiler.
fn fails(slip: &Slip, to_compile: bool) -> bool {
    let ran = Folder::new()
        .write("zy12345.c", &slip.source)
        .ttt(&[&CHECK[..], &["--no-repair", "--timeout", "0.2"]].concat());
    ran.status == 1 && (ran.json()["failures"][0]["kind"] == "compile") == to_compile
}

#[test]
#[ignore = "slow: searches for many repairs"]
fn mutants_of_one_token_are_repaired() {
    if installed(&["gcc"]) {
        let mutants = crate::slips::of_play(&programs()).filter(|slip| fails(slip, false)).take(count(10)).collect();
        assert!(rates("mutants", mutants).repaired >= 0.9);
    }
}

#[test]
#[ignore = "slow: searches for many repairs"]
fn files_that_do_not_compile_through_one_slip_are_repaired() {
    if installed(&["gcc"]) {
        let slips = crate::slips::of_syntax(&programs()).filter(|slip| fails(slip, true)).take(count(15)).collect();
        let rates = rates("slips of syntax", slips);
        assert!(rates.repaired >= 0.85 && rates.only_compiles <= 0.07);
    }
}

#[test]
#[ignore = "slow: searches for many repairs"]
fn beginners_bugs_get_their_line_and_a_repair() {
    if installed(&["gcc"]) {
        let written = crate::slips::of_students().into_iter().take(count(12)).collect();
        for (name, bugs) in [("listed bugs", crate::slips::of_beginners()), ("written bugs", written)] {
            let Rates { at_line, repaired, .. } = rates(name, bugs);
            assert!(at_line >= 6.0 / 7.0 && repaired >= 0.8);
        }
    }
}
