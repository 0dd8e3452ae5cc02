//! `record`, `check` and `grade` on a folder of tests.
#![cfg(target_os = "linux")]

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::common::{Folder, Ran, installed, ttt};

const SUM: &str = r#"long sum = 0, n; while (scanf("%ld", &n) == 1) sum += n; printf("%ld\n", sum);"#;

/// A program whose `main` has each of these statements on a line of its own, from line 5.
fn program(statements: &[&str]) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(void) {{\n{}\nreturn 0;\n}}\n",
        statements.join("\n")
    )
}

/// The folder `tests`, for a program that adds numbers. Returns `None` without gcc.
fn sums() -> Option<Folder> {
    installed(&["gcc"]).then(|| {
        let folder = Folder::new();
        for (name, input, output) in [("2", "1 2\n", "3\n"), ("10", "5\n6\n7", "18\n"), ("edge/none", "", "0\n")] {
            folder.write(&format!("tests/{name}.in"), input).write(&format!("tests/{name}.out"), output);
        }
        folder.write("sum.c", program(&[SUM]));
        folder
    })
}

fn check(folder: &Folder, source: &str, more: &[&str]) -> Ran {
    folder.write("a.c", source).ttt(&[&["check", "a.c", "--tests", "tests", "--no-repair"], more].concat())
}

fn verdict(folder: &Folder, source: &str) -> Value {
    check(folder, source, &["--format", "json", "--timeout", "0.5"]).json()
}

/// Whether the program passes one test, under this coursework file.
fn passes(source: &str, input: &[u8], output: &[u8], coursework: &str) -> bool {
    let folder = Folder::new();
    folder.write("tests/t.in", input).write("tests/t.out", output).write("coursework.toml", coursework);
    let ran = check(&folder, source, &[]);
    assert!(ran.status < 2, "{ran:?}");
    ran.status == 0
}

fn script(folder: &Folder, name: &str, body: &str) {
    folder.write(name, format!("#!/bin/sh\n{body}\n"));
    std::fs::set_permissions(folder.path(name), PermissionsExt::from_mode(0o755)).unwrap();
}

#[test]
fn the_input_is_given_byte_for_byte_and_then_ends() {
    if !installed(&["gcc"]) {
        return;
    }
    let dump = program(&[r#"printf("Press any key"); for (int c; (c = getchar()) != EOF;) printf(" %d", c);"#]);
    assert!(passes(&dump, b"a\r\n\n\0\xff", b"Press any key 97 13 10 10 0 255", "[exercise]"));
    let counts_on = program(&[r#"int n = 0, x; for (int i = 0; i < 500; i++) n += scanf("%d", &x); printf("%d", n);"#]);
    assert!(passes(&counts_on, b"", b"-500", "[exercise]"));
    let logs = program(&[r#"fputs("debug\n", stderr); puts("ok"); exit(1);"#]);
    assert!(passes(&logs, b"", b"ok\n", "[exercise]"));
}

#[test]
fn a_file_is_built_as_on_this_machine_unless_codeblocks_is_named() {
    if !installed(&["gcc"]) {
        return;
    }
    let sizes = program(&[r#"printf("%d %d", (int)sizeof(long), RAND_MAX > 32767);"#]);
    assert!(passes(&sizes, b"", b"8 1", "[exercise]"));
    assert!(passes(&sizes, b"", b"4 0", "[exercise]\n[submission]\ncodeblocks = '20.03'"));
    let of_linux = program(&[
        "char *line = NULL; size_t size = 0; int large[1000000] = {0};",
        r#"getline(&line, &size, stdin); printf("%s%d", line, large[7]);"#,
    ]);
    assert!(passes(&of_linux, b"a b\n", b"a b\n0", "[exercise]"));
    let past_stdio =
        program(&[r#"int a, b; scanf("%d", &a); rewind(stdin); scanf("%d%d", &a, &b); dprintf(1, "%d", a + b);"#]);
    assert!(passes(&past_stdio, b"3 4", b"7", "[exercise]"));
    let closes_input = program(&[r#"int a = 0; freopen("none.txt", "r", stdin); scanf("%d", &a); printf("%d", a);"#]);
    assert!(!passes(&closes_input, b"3", b"3", "[exercise]"));
    assert!(!passes(&program(&[r#"char text[9]; itoa(1, text, 10); puts(text);"#]), b"", b"1\n", "[exercise]"));
}

#[test]
fn a_program_that_may_not_fork_is_for_review() {
    let Some(folder) = sums() else { return };
    let found = verdict(&folder, &format!("#include <unistd.h>\n{}", program(&[r#"if (fork() == 0) puts("0");"#])));
    assert!(found["mark"] == 0 && found["review"][0].as_str().unwrap().contains("another process"), "{found}");
}

#[test]
fn the_habits_of_windows_work() {
    if !installed(&["gcc"]) {
        return;
    }
    let habits = program(&[r#"system("cls"); puts("a"); Sleep(5000); system("pause"); getch(); getchar();"#]);
    let habits = format!("#include <conio.h>\n#include <windows.h>\n{habits}");
    assert!(passes(&habits, b"", b"a\n", "[exercise]"));
    assert!(passes(&habits, b"", b"\x0ca\n", "[exercise]"));
    assert!(passes(&habits, b"", b"\x1b[H\x1b[2Ja\n", "[exercise]"));
    assert!(!passes(&program(&[r#"puts("\fa");"#]), b"", b"a\n", "[exercise]"));
}

#[test]
fn one_cause_is_told_once_with_its_input_its_difference_and_its_line() {
    let Some(folder) = sums() else { return };
    let source = program(&["int sum = 0, n;", r#"while (scanf("%d", &n) == 1) sum = n;"#, r#"printf("%d\n", sum);"#]);
    let found = verdict(&folder, &source);
    assert_eq!((&found["mark"], &found["steps"], &found["passed"]), (&json!(33.3), &json!([]), &json!(1)));
    let [failure] = &found["failures"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!((&failure["case"], &failure["cases"], &failure["answers"]), (&json!("2"), &json!(2), &json!(["1 2"])));
    assert_eq!(
        (&failure["source"]["line"], &failure["byte"], &failure["points"]),
        (&json!(7), &json!(1), &json!(66.7))
    );

    for format in ["text", "json", "junit", "github", "gcc", "html", "gradescope"] {
        let ran = check(&folder, &source, &["--format", format]);
        assert!(ran.status == 1 && ran.out.contains("should have 3, but it has 2"), "{ran:?}");
        let said = ran.out.split("</style>").last().unwrap().to_lowercase();
        assert!(!["game", "board", "exe ", "coursework", "rubric"].iter().any(|word| said.contains(word)), "{said}");
    }
    assert_eq!(check(&folder, &source, &["--min-mark", "33"]).status, 0);
    assert_eq!(check(&folder, &source, &["--min-mark", "34"]).status, 1);
    assert_eq!(check(&folder, &source, &["edge"]).status, 0);
}

#[test]
fn a_space_that_is_left_out_is_laid_to_the_line_before_it() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("tests/a.in", "").write("tests/a.out", "Sum: 0\n");
    let found = verdict(&folder, &program(&[r#"printf("Sum:");"#, r#"puts("0");"#]));
    assert_eq!(found["failures"][0]["source"]["line"], 5, "{found}");
}

#[test]
fn unset_values_that_are_only_compared_with_each_other_fail() {
    let Some(folder) = sums() else { return };
    for (variables, are_equal) in [
        ("int a, b;", "a == b"),
        ("double a, b;", "a == b"),
        ("char text[80];", "text[0] == text[79]"),
        ("int a[4], b[4];", "a[1] == b[1]"),
        ("int *a = malloc(400);", "a[2] == a[3]"),
    ] {
        let report = verdict(&folder, &program(&[variables, &format!("if (!({are_equal})) return 0;"), SUM]));
        assert_eq!(report["failures"][0]["title"], "A variable has no value", "{variables}: {report:#}");
    }
}

#[test]
fn a_program_that_stops_or_leans_on_garbage_gets_its_line() {
    let Some(folder) = sums() else { return };
    for (statement, kind, words) in [
        ("*(volatile int *)0 = 1;", "crash", "segmentation fault"),
        (r"while (getchar() != '#') {}", "timeout", "loop"),
        (r#"for (;;) puts("0");"#, "flood", "loop"),
        (r#"int sum, n; while (scanf("%d", &n) == 1) sum += n; printf("%d\n", sum);"#, "mismatch", "`sum`"),
        (
            r#"int sum, n = 0, k; while (scanf("%d", &k) == 1) n += k; printf("%d\n", n + sum % 90);"#,
            "mismatch",
            "`sum`",
        ),
        ("int x = 1 2;", "compile", ""),
    ] {
        let found = verdict(&folder, &program(&["", statement]));
        let [failure] = &found["failures"].as_array().unwrap()[..] else { panic!("{found}") };
        assert_eq!(
            (&found["mark"], &failure["kind"], &failure["cases"]),
            (&json!(0), &json!(kind), &json!(3)),
            "{found}"
        );
        assert!(failure["source"]["line"] == 6 && failure["explanation"].as_str().unwrap().contains(words), "{found}");
    }
}

#[test]
fn only_what_the_file_asks_for_is_deducted() {
    let Some(folder) = sums() else { return };
    let source = program(&["int unused;", r#"puts("0");"#]);
    let mark_under = |coursework: &str| verdict(folder.write("coursework.toml", coursework), &source)["mark"].clone();
    let weights = "[exercise]\nfunctions = ['add', 'show']\n[exercise.weights]\nedge = 8\n";
    assert_eq!(mark_under(weights), 80);
    assert!(check(&folder, &source, &[]).out.contains("add is not defined"));
    let rubric = "[submission]\nfile_name = 'lab#.c'\n[rubric]\nfunctions = 20\nsubmission = 3\nwarnings = 1\n";
    assert_eq!(mark_under(&format!("{weights}{rubric}")), 56);
    assert_eq!(mark_under("[exercise.weights]\nedge = 0\n'edge/none' = 2\n"), 50);
    assert_eq!(mark_under("[exercise.weights]\nedge = 1000000\n"), 99.9);
}

#[test]
fn outputs_that_were_saved_on_windows_read_like_clean_ones() {
    let Some(folder) = sums() else { return };
    folder.write("tests/2.out", "3\r\n").write("tests/10.out", b"\xff\xfe1\x008\x00\r\x00\n\x00");
    std::fs::remove_file(folder.path("tests/edge/none.out")).unwrap();
    folder.write("tests/edge/none.ans", "\u{feff}0\n").write("tests/README.txt", "");
    let ran = check(&folder, &program(&[SUM]), &[]);
    assert!(ran.status == 0 && ran.out.contains("3 tests was saved with CRLF"), "{ran:?}");
    assert!(!passes(&program(&[r#"printf("a\nb\n");"#]), b"", b"a\r\nb\n", "[exercise]"));
}

#[test]
fn faulty_tests_are_refused_by_name() {
    let large = vec![b'1'; (8 << 20) + 1];
    for (file, bytes, error) in [
        ("tests/new.in", &b"1"[..], "tests/new.in: there is no .out file"),
        ("tests/edge/old.out", b"1", "tests/edge/old.out: there is no .in file"),
        ("tests/2.ans", b"4\n", "belongs to the same test"),
        ("tests/2.in", b"\xef\xbb\xbf1 2", "tests/2.in:1: it starts with a byte order mark"),
        ("tests/2.in", &large, "tests/2.in: cannot read it: it is larger than the limit of 8 MiB"),
        ("coursework.toml", b"[exercise.weights]\n\n'1' = 2", "coursework.toml:3: in `'1' = 2`: no test"),
        ("coursework.toml", b"[exercise]\ntest = 'a'", "coursework.toml:2: in `test = 'a'`: unknown key"),
        ("coursework.toml", b"[exercise.weights]\nedge = -1", "coursework.toml:2"),
    ] {
        let Some(folder) = sums() else { return };
        folder.write(file, bytes);
        for command in [&["check", "sum.c"][..], &["grade", "sum.c", "--out", "marks"]] {
            let ran = folder.ttt(&[command, &["--tests", "tests"]].concat());
            assert!(ran.status == 2 && ran.err.contains(error) && !folder.path("marks").exists(), "{ran:?}");
        }
    }
    let folder = Folder::new();
    let ran = folder.write("tests/notes.txt", "").write("a.c", "").ttt(&["check", "a.c", "--tests", "tests"]);
    assert!(ran.status == 2 && ran.err.contains("tests: it holds no test"), "{ran:?}");
}

#[test]
fn record_writes_what_is_missing_and_replaces_nothing_unasked() {
    let Some(folder) = sums() else { return };
    folder.write("tests/new.in", "4 4").write("tests/2.out", "mine\n").write("tests/old.out", "");
    let record = |more: &[&str]| folder.ttt(&[&["record", "--program", "sum.c", "--tests", "tests"], more].concat());
    let ran = record(&[]);
    assert!(ran.status == 1 && ran.out.ends_with("1 written, 2 unchanged, 0 skipped, 1 left alone\n"), "{ran:?}");
    assert_eq!([folder.read("tests/new.out"), folder.read("tests/2.out")], ["8\n", "mine\n"]);
    assert_eq!(record(&["--force", "--prune"]).status, 0);
    assert!(folder.read("tests/2.out") == "3\n" && !folder.path("tests/old.out").exists());
}

#[test]
fn record_refuses_a_reference_that_cannot_be_relied_on() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("tests/a.in", "");
    let refuses = |reference: &str, cause: &str| {
        let ran = folder.ttt(&["record", "--program", reference, "--tests", "tests", "--timeout", "0.5"]);
        assert!(ran.status == 1 && ran.out.contains(cause) && !folder.path("tests/a.out").exists(), "{ran:?}");
    };
    for (statement, cause) in [
        ("abort();", "crashes"),
        ("for (;;) {}", "a.c:5"),
        (r#"srand(time(NULL)); printf("%d", rand());"#, "different outputs"),
        (r#"int n; printf("%d", n);"#, "`n`"),
    ] {
        folder.write("a.c", program(&[statement]));
        refuses("a.c", cause);
    }
    for (body, cause) in [("date +%s", "different outputs"), ("echo 1; no-such-command", "status 127")] {
        script(&folder, "a.sh", body);
        refuses("a.sh", cause);
    }
}

#[test]
fn a_script_gets_a_verdict_and_no_mark() {
    let Some(folder) = sums() else { return };
    script(&folder, "sum.sh", "sum=0; for n in $(cat); do sum=$((sum + n)); done; echo $sum");
    script(&folder, "zero.sh", "echo 0");
    let check = |name| folder.ttt(&["check", "--program", name, "--tests", "tests", "--format", "json"]);
    assert_eq!(check("sum.sh").status, 0);
    let found = check("zero.sh").json();
    assert_eq!(
        (&found["mark"], &found["failed"], &found["failures"][0]["cases"]),
        (&Value::Null, &json!(2), &json!(2))
    );
}

#[test]
fn hidden_tests_count_and_no_student_sees_them() {
    let Some(folder) = sums() else { return };
    folder.write("tests/secret/sevens.in", "7001 -77002\n").write("tests/secret/sevens.out", "-70001\n");
    let tells = r#"int sum = 0, n; while (scanf("%d", &n) == 1) sum += abs(n), fprintf(stderr, "%d\n", n);"#;
    folder.write("class/ann.c", program(&[tells, r#"printf("%d\n", sum);"#])).write("class/bo.c", program(&[SUM]));
    folder.write("class/cy.c", program(&[tells, r#"if (sum > 99) abort(); printf("%d\n", sum);"#]));
    let hidden = ["--tests", "tests", "--hidden", "tests/secret", "--show-repair"];
    let ran = folder.ttt(&[&["grade", "class", "--out", "marks"], &hidden[..]].concat());
    assert_eq!(ran.status, 0, "{ran:?}");
    let marks: Value = serde_json::from_str(&folder.read("marks/marks.json")).unwrap();
    let each: Vec<_> = marks["submissions"].as_array().unwrap().iter().map(|student| &student["mark"]).collect();
    assert_eq!(each, [75, 100, 75]);
    assert_eq!(marks["similar"], json!([]));
    assert!(!folder.read("marks/marks.csv").contains("board_function"));

    let pages = std::fs::read_dir(folder.path("marks/feedback")).unwrap();
    let mut shown: Vec<_> = pages.map(|page| std::fs::read_to_string(page.unwrap().path()).unwrap()).collect();
    for format in ["text", "json", "junit", "gradescope"] {
        shown.push(folder.ttt(&[&["check", "class/ann.c", "--format", format, "--verbose"], &hidden[..]].concat()).out);
    }
    for text in shown {
        assert!(text.contains("hidden"), "{text}");
        assert!(!["7001", "77002", "70001", "84003", "sevens"].iter().any(|secret| text.contains(secret)), "{text}");
    }
}

#[test]
fn a_class_is_marked_again_when_a_test_changes() {
    let Some(folder) = sums() else { return };
    let grade = || folder.ttt(&["grade", "sum.c", "--tests", "tests", "--out", "marks", "--no-repair"]);
    assert!(grade().out.contains("mean 100") && grade().err.contains("1 of 1 unchanged"));
    folder.write("tests/2.out", "4\n");
    assert!(grade().out.contains("mean 66.7"));
}

#[test]
fn each_example_earns_its_full_mark() {
    if !installed(&["gcc"]) {
        return;
    }
    for (example, reference) in [("lab", "reference.c"), ("connect-four", "zy00000.c")] {
        let [file, reference] = ["coursework.toml", reference].map(|name| format!("examples/{example}/{name}"));
        let ran = ttt(&["check", &reference, "--coursework", &file, "--format", "json"], "");
        assert_eq!((ran.status, &ran.json()["mark"]), (0, &json!(100)), "{ran:?}");
    }
}
