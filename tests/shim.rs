//! C files build and run as in Code::Blocks, with any supported compiler, and `ttt run` plays them.
#![cfg(target_os = "linux")]

use std::collections::BTreeSet;
use std::os::unix::fs::PermissionsExt;

use crate::common::{Folder, Ran, installed, run};
use crate::sweep::{Part, sweep};
use crate::variants::{SOLUTION, solution_with, with_faults};

const HEADERS: &str =
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n#include <conio.h>\n";

fn play_with(compiler: &str, source: impl AsRef<[u8]>, input: &str) -> Ran {
    run(Folder::new().write("a.c", source).command(&["run", "a.c"]).env("CC", compiler), input)
}

fn play(source: impl AsRef<[u8]>, input: &str) -> Ran {
    play_with("gcc", source, input)
}

fn program(body: &str) -> String {
    format!("{HEADERS}int main(void) {{\n{body}\n}}\n")
}

/// The options in brackets on standard error.
fn warnings(ran: &Ran) -> Vec<String> {
    let kinds =
        ran.err.lines().filter_map(|line| Some(line.rsplit_once(" [")?.1.trim_end_matches([']', '=']).to_owned()));
    kinds.collect::<BTreeSet<_>>().into_iter().collect()
}

const SESSION: &str = "7\n4\n0\n0\n16\n10\n1\n11\n2\n12\n3\nY\n15\n0\n14\n1\n13\n2\n4\n3\nn\n";

sweep!(windows_c_plays_as_the_solution_does);
fn windows_c_plays_as_the_solution_does(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let expected = crate::common::ttt(&["replay", "-"], SESSION).out;
    assert!(expected.ends_with("1 - 1\nThanks for playing this game!"), "{expected}");
    for (name, edits, kinds) in part.of(3, crate::windows_c::ROWS) {
        let ran = play(solution_with(edits), SESSION);
        assert!(ran.status == 0 && ran.out == expected && warnings(&ran) == *kinds, "{name}: {ran:?}");
    }
}

#[test]
fn the_library_is_windows() {
    if !installed(&["gcc"]) {
        return;
    }
    let body = r#"
        printf("%5d|%-5d|%05d|%+d|%.3d|%#X|%o|%u|%3c|%-3s|%.2s|%*d|%%|", 1, 2, -3, 4, 5, 255, 8, -1, 'B', "a", "xyz", 3, 7);
        printf("%6.2f|%g|%lld|%hd|%d\n", 3.14159, 1e10, -(1LL << 40), 65537, (int)sizeof(long));
        char word[9], rest[9], letter; int number; float real;
        printf("%d %s|", snprintf(word, 4, "%s", "abcdef"), word);
        int found = scanf("%d %s%f%c %[^\n]", &number, word, &real, &letter, rest);
        printf("%d %d %s %g %c %s|", found, number, word, real, letter, rest);
        printf("%d %d\n", sscanf(" ", "%d", &number), sscanf("x", "%d", &number));
        FILE *file = fopen("saved", "w+");
        fprintf(file, "%d x", 42), rewind(file), fscanf(file, "%i", &number);
        printf("%d %ld %d %d|", number, ftell(file), rand(), RAND_MAX);
        time_t now = time(NULL);
        printf("%s", ctime(&now));"#;
    assert_eq!(
        play(program(body), "-12 ab\n3.5x y z\n").out,
        "    1|2    |-0003|+4|005|0XFF|10|4294967295|  B|a  |xy|  7|%|  3.14|1e+10|-1099511627776|1|4\n\
         6 abc|5 -12 ab 3.5 x y z|-1 0\n42 2 41 32767|Tue Nov 14 22:13:20 2023\n"
    );
}

#[test]
fn a_pause_uses_up_no_answer_in_any_language() {
    if !installed(&["gcc"]) {
        return;
    }
    let body = r#"
        char name[9]; int key, row, column;
        printf("Bienvenue !"); getch();
        printf("Nom "); gets(name);
        printf("Appuyez sur Entree"); getchar();
        printf("Press any key: "); key = getch();
        printf("1 Jouer, 2 Quitter\n"); key = getch();
        printf("Ligne, colonne "); scanf("%d%d", &row, &column);
        printf("=%s %c %d %d", name, key, row, column);"#;
    let ran = play(program(body), "Ann\n1\n2 3\n");
    assert!(ran.status == 0 && ran.out.ends_with("=Ann 1 2 3"), "{ran:?}");
}

/// A call that the fast build lacks, so that the plain build runs.
const ONLY_PLAIN: &str = "fpos_t place; fgetpos(stdin, &place);";

sweep!(both_builds_have_the_same_console);
fn both_builds_have_the_same_console(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let body = r#"
        int number; char letter, line[9]; long long wide = 1LL << 40;
        setvbuf(stdout, NULL, _IOFBF, 99);
        printf("a"), system("cls"), fprintf(stderr, "b"), puts("c"), putch('d');
        scanf("%d", &number), fflush(stdin), scanf_s("%c", &letter, 1), rewind(stdin), gets(line);
        printf("Press any key"), getch(), system("pause");
        printf("|%d %c %s %I64d %d %d %d|", number, letter, line, wide, rand(), (int)time(NULL), fileno(stdout));
        printf("Again? "), putchar(getch());
        exit(0);"#;
    for start in part.of(1, ["", ONLY_PLAIN]) {
        let ran = play(program(&format!("{start}{body}")), "1 rest\nxy\nword\nn\n");
        let expected = "a\x0cbc\ndPress any key|1 x word 1099511627776 41 1700000000 1|Again? n";
        assert_eq!((ran.status, &*ran.out), (0, expected), "{start}: {ran:?}");
        for (fault, words) in [
            ("*(int *)8 = 1;", "segmentation fault"),
            ("for (;;) puts(\"more\");", "prints without end"),
            ("while (malloc(1 << 20)) {}", "uses up all the memory"),
            ("volatile char log[3 << 20]; log[0] = 0; puts(\"\");", "stack overflow"),
            ("for (int n;;) scanf(\"%d\", &n);", "waits for more"),
        ] {
            let ran = play(program(&format!("{start}{fault}")), "");
            assert!(ran.status == 1 && ran.err.contains(words), "{start}{fault}: {}", ran.err);
        }
    }
}

#[test]
fn a_prompt_that_mentions_enter_is_no_pause() {
    if !installed(&["gcc"]) {
        return;
    }
    let prompts = [
        ("Player 1, enter a number (press Enter to confirm): ", true),
        ("Choose the size [hit enter] ", true),
        ("Play again? (Press ENTER to continue) ", true),
        ("Your box. Press Enter to submit it.", true),
        ("Player 1 wins! (Press Enter to continue)", false),
        ("Invalid number! Press Enter to try again: ", false),
        ("Ready? Press Enter to start", false),
    ];
    let ask =
        |(prompt, _): &(&str, bool)| format!("printf(\"{prompt}\"); fgets(line, 9, stdin); printf(\"=%s\", line);");
    let ran = play(program(&format!("char line[9];{}", prompts.iter().map(ask).collect::<String>())), &"7\n".repeat(4));
    let answered = |(prompt, is_question): &(&str, bool)| format!("{prompt}={}\n", if *is_question { "7" } else { "" });
    assert_eq!(ran.out, prompts.iter().map(answered).collect::<String>());
}

#[test]
fn addresses_and_seeds_repeat() {
    if !installed(&["gcc"]) {
        return;
    }
    let source = program("static int s; int n; srand(time(0)); printf(\"%p %p %p %d\", &s, &n, malloc(1), rand());");
    let [first, second] = ["", "a longer environment moves the stack"].map(|padding| {
        run(Folder::new().write("a.c", &source).command(&["run", "a.c", "--no-sandbox"]).env("PADDING", padding), "")
            .out
    });
    assert!(first == second && first.split(' ').count() == 4, "{first} {second}");
}

sweep!(one_cause_gives_one_warning);
fn one_cause_gives_one_warning(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let rows = [
        ("int main(void) { exit(!malloc(1)); }", &["-Wimplicit-function-declaration"][..]),
        ("draw()\n{\n}\nint main(void) { draw(); }", &["-Wimplicit-int"]),
        ("void main()\n{\nreturn 0;\n}", &["-Wmain"]),
        ("int main(void) { char c = 'ab'; return c; }", &["-Wmultichar"]),
        (
            "int f(int n) { if (n) return 1; }\nint main(void) { long unused; return f(1); }",
            &["-Wreturn-type", "-Wunused-variable"],
        ),
        ("int main(int n, char **a) {\n\t\twhile (!(3 <= n <= 6)) n++;\n}", &["-Wbool-compare"]),
        (
            "#include <string.h>\nvoid f(char cells[9]) { memset(cells, 0, sizeof(cells)); }\nint main(void) {}",
            &["-Wsizeof-array-argument"],
        ),
        ("int main(int n, char **a) {\n\t\tif (n = 1) n == 2;\n}", &["-Wparentheses", "-Wunused-value"]),
        // Only gcc 12 knows this warning, and only Linux's headers that one.
        ("int f(void) { return f(); }\nint y1;\nint main(void) { return 0; }", &[]),
        ("#include <time.h>\nint main(void) { long long now; unsigned all = ~0UL; return !time(&now) || !all; }", &[]),
        ("#include <math.h>\nint main(int n, char **a) { return !llround(fminf(n, 2)); }", &[]),
    ];
    for (source, kinds) in part.of(2, rows) {
        let ran = play(source, "");
        assert!(warnings(&ran) == kinds && ran.err.lines().all(|line| line.ends_with(']')), "{source}: {ran:?}");
    }
}

sweep!(a_failed_build_blames_the_right_party);
fn a_failed_build_blames_the_right_party(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let rows = [
        (format!("\n#include \"Board.h\"\n{SOLUTION}"), 1, "compile: a.c:2:"),
        ("void draw(void);\nint main(void) {\ndraw(); }".into(), 1, "a.c:3: undefined reference"),
        ("#include <windows.h>\nint main(void) { return GetAsyncKeyState(1); }".into(), 3, "`GetAsyncKeyState`"),
        ("#include <winsock2.h>\nint main(void) {}".into(), 3, "`winsock2.h`"),
        ("#include <wchar.h>\nint main(void) { wprintf(L\"a\"); }".into(), 3, "`wprintf`"),
        (format!("int tab[40000000];\n{SOLUTION}"), 3, "larger than"),
        ("#ifndef _WIN32\n#include <winsock2.h>\n#endif\nint main(void) {}".into(), 0, ""),
        ("int main(void) { int length = 0; return length_s + _length; }".into(), 1, "'length_s' undeclared"),
    ];
    for (source, status, words) in part.of(3, rows) {
        let ran = play(&source, "");
        assert!(ran.status == status && ran.err.contains(words) && !ran.err.contains("ttt-"), "{words}: {ran:?}");
    }
    if part == Part::Rest {
        for compiler in ["gcc --no-such-option", "gcc -nostdinc", "true", "sh"] {
            let ran = play_with(compiler, SOLUTION, "");
            assert!(ran.status == 3 && ran.err.contains("C compiler"), "{compiler}: {ran:?}");
        }
    }
}

#[test]
fn other_compilers_give_the_same_run_or_none() {
    let unset_score = solution_with(&[("int score[3] = {0, 0, 0};", "int score[3];")]);
    let outcome = |compiler| {
        let ran = play_with(compiler, &unset_score, SESSION);
        (ran.status, warnings(&ran), ran.out)
    };
    for compiler in ["clang", "gcc-11"].into_iter().filter(|compiler| installed(&["gcc", compiler])) {
        assert_eq!(outcome(compiler), outcome("gcc"), "{compiler}");
    }
    assert!(!installed(&["tcc"]) || outcome("tcc").0 == 3);
}

#[test]
fn run_plays_a_native_program_and_names_a_bad_ending() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("a.c", SOLUTION).gcc("gcc", "a.c", "native").write("game.sh", "#!/bin/sh\nclear; cat; kill -SEGV $$");
    std::fs::set_permissions(folder.path("game.sh"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let ran = run(&mut folder.command(&["run", "native"]), SESSION);
    assert_eq!((ran.status, ran.out), (0, play(SOLUTION, SESSION).out));
    let ran = run(&mut folder.command(&["run", "game.sh"]), "typed");
    assert!(ran.status == 1 && ran.out == "\x0ctyped" && ran.err.contains("crashes"), "{ran:?}");
    let ran = play(SOLUTION, "3\n");
    assert!(ran.status == 1 && ran.out.ends_with("enter a number: ") && ran.err.contains("waits for more"), "{ran:?}");
}

fn assert_fresh_processes_agree(name: &str, source: &[u8], more: &[&str]) {
    let folder = Folder::new();
    let args = [&["check", "--program", "a.c", "--format", "json"], more].concat();
    let reused = run(folder.write("a.c", source).command(&args).env_remove("TTT_FRESH_PROCESSES"), "");
    let fresh = run(folder.command(&args).env("TTT_FRESH_PROCESSES", "1"), "");
    assert!(reused.status < 2, "{name}: {reused:?}");
    assert_eq!((reused.status, reused.out), (fresh.status, fresh.out), "{name}");
}

sweep!(fresh_processes_give_the_same_report);
fn fresh_processes_give_the_same_report(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    for name in part.of(1, ["board-not-reset", "crash-off-board"]) {
        assert_fresh_processes_agree(name, with_faults(&[name]).as_bytes(), &["--size", "3"]);
    }
}

#[test]
#[ignore = "slow: a process for each case of many programs"]
fn fresh_processes_give_the_same_report_whatever_a_program_calls() {
    if !installed(&["gcc"]) {
        return;
    }
    for (name, source) in crate::windows_c::all_correct() {
        assert_fresh_processes_agree(&name, &source, &["--size", "3", "--suite", "rules"]);
    }
}
