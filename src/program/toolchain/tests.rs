//! What only the crate can ask of a built program: its source lines, its pauses and its garbage.

use std::process::Command;
use std::time::Duration;

use super::find::find;
use super::{Confine, Program, Toolchain, scratch};
use crate::program::process::{Crash, Ending, Limits};
use crate::program::source::{Source, SourceLine};

const MINGW: &str = "x86_64-w64-mingw32-gcc";
pub const LIMITS: Limits = Limits { time: Duration::from_secs(10), output: 1 << 20 };

pub fn with_toolchain(tools: &[&str], test: impl FnOnce(&Toolchain)) {
    if let Some(missing) = tools.iter().find(|tool| find(tool).is_none()) {
        assert!(std::env::var_os("TTT_NO_SKIP").is_none(), "this test may not be skipped, but it needs {missing}");
        let thread = std::thread::current();
        let line = format!("SKIPPED {}: {missing} is not installed\n", thread.name().unwrap_or("a test"));
        // The test harness would hide an `eprintln!`.
        _ = std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes());
        return;
    }
    test(&Toolchain::inside(scratch::create().unwrap().into(), Confine::Yes { readable: Vec::new() }).unwrap());
}

fn build(toolchain: &Toolchain, text: impl Into<Vec<u8>>) -> Program {
    Program::compile(toolchain, &[Source::new("游戏.c", text.into()).into()]).unwrap()
}

/// The letter in the comment that ends a line.
fn label(line: Option<SourceLine>) -> Option<char> {
    line.inspect(|line| assert_eq!(line.file, "游戏.c"))?.text.chars().last()
}

const EVENTFUL: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int twice(int n) { return 2 * n; } // t
int main(void) {
    int n = 0, boxes[3] = {0}; char c, *none = NULL;
    printf("a\033[2J"); // a
    printf("\033[H%d", twice(2)); // b
    system("cls"); // c
    scanf("%d", &n); // d
    if (n == 1) *none = 1; // e
    if (n == 2) n = strlen(none); // f
    if (n == 3) scanf("%d", (int *)none); // g
    while (n == 4) // h
        boxes[0] = twice(1);
    while (n == 5) puts("more"); // i
    while (n == 6) scanf("%d", &n); // j
    if (n == 7) scanf("%c", &c); // k
    if (n == 8) boxes[0] = boxes[n - 5]; // l
    if (n == 9) n /= boxes[0]; // m
    if (n == 10) getchar();
    return 0;
}
"#;

#[test]
fn each_event_has_its_line() {
    with_toolchain(&["gcc"], |toolchain| {
        let program = build(toolchain, EVENTFUL);
        let trace = |input: &str| program.trace(input.as_bytes(), LIMITS).unwrap();
        let plain = trace("0\n");
        assert_eq!(program.run(b"0\n", LIMITS).unwrap().output, b"a\x0c4\x0c");
        assert_eq!(
            [0, 1, 2, 3, 4].map(|at| label(plain.printed(at))),
            [Some('a'), Some('a'), Some('b'), Some('c'), None]
        );
        assert_eq!((plain.stopped, plain.out_of_range), (None, None));

        let crash = Ending::Crashes(Crash::SegmentationFault);
        for (input, ending, line) in [
            ("1\n", crash, 'e'),
            ("2\n", crash, 'f'),
            ("3\n1\n", crash, 'g'),
            ("5\n", Ending::Floods, 'i'),
            ("6\nx\n", Ending::Spins, 'j'),
            ("6\n", Ending::WantsInput, 'j'),
            #[cfg(target_arch = "x86_64")]
            ("4\n", Ending::Spins, 'h'),
            #[cfg(target_arch = "x86_64")]
            ("9\n", Ending::Crashes(Crash::DivisionByZero), 'm'),
        ] {
            // Only a spin that is proved can end within such a limit.
            let run = program.run(input.as_bytes(), Limits { time: Duration::from_secs(60), ..LIMITS }).unwrap();
            assert!(run.processor_time < Duration::from_secs(60));
            assert_eq!((run.ending, label(trace(input).stopped)), (ending, Some(line)), "{input:?}");
        }
        let leftovers = |input| trace(input).leftover_newlines.into_iter().map(|(at, line)| (at, label(Some(line))));
        assert_eq!(leftovers("7\n").chain(leftovers("10\n")).collect::<Vec<_>>(), [(4, Some('k'))]);
        assert_eq!(label(trace("8\n").out_of_range), Some('l'));
        assert_eq!((label(program.function("twice")), program.function("absent")), (Some('t'), None));
    });
}

const PAUSES: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <conio.h>
int main(void) {
    int n; char c, line[9];
    printf("1"); system("PAUSE>nul"); // a
    system("ping localhost"); system("title pause");
    printf("?"); scanf("%d", &n); getchar();
    printf("3"); getchar(); // b
    printf("4"); getch(); // c
    printf("\nPress Enter"); fgets(line, 9, stdin); // d
    printf("?"); scanf("%d %c", &n, &c);
    if (c == 'w') scanf("%d\n", &n); // e
    if (c == 'x') scanf(" %c ", &c); // f
    printf("."); getch(); // g
    return 0;
}
"#;

#[test]
fn a_pause_and_a_read_that_waits_further_have_their_lines() {
    with_toolchain(&["gcc"], |toolchain| {
        let program = build(toolchain, PAUSES);
        let trace = |input: &str| program.trace(input.as_bytes(), LIMITS).unwrap();
        assert_eq!(program.run(b"1\n2\nn\n", LIMITS).unwrap().pauses, [1, 3, 4, 16, 18]);
        let pauses = trace("1\n2\nn\n").pauses.into_iter().map(|(at, line)| (at, label(Some(line)).unwrap()));
        assert_eq!(pauses.collect::<Vec<_>>(), [(1, 'a'), (3, 'b'), (4, 'c'), (16, 'd'), (18, 'g')]);
        let waits = ["1\n2\nn\n", "1\n2\nw\n3\n4\n", "1\n2\nx\ny\n"].map(|input| label(trace(input).waits_further));
        assert_eq!(waits, [None, Some('e'), Some('f')]);
    });
}

#[test]
fn an_enter_that_does_not_satisfy_a_read_was_no_pause() {
    let text = r#"#include <stdio.h>
int main(void) {
    int n, c;
    printf("A number (press Enter to confirm)"); scanf("%d", &n);
    printf("\nAnother"); do c = getchar(); while (c == '\n');
    printf("\n%d%c", n, c);
}"#;
    with_toolchain(&["gcc"], |toolchain| {
        let run = build(toolchain, text).run(b"1\n2\n", LIMITS).unwrap();
        assert!(run.output.ends_with(b"\n12") && run.pauses.is_empty(), "{run:?}");
    });
}

#[test]
#[ignore = "slow: it starts wine"]
fn an_exe_pauses_where_its_c_file_does() {
    with_toolchain(&[MINGW, "wine"], |toolchain| {
        let folder = tempfile::tempdir().unwrap();
        let [source, exe] = ["a.c", "a.exe"].map(|name| folder.path().join(name));
        std::fs::write(&source, PAUSES).unwrap();
        assert!(Command::new(MINGW).arg(&source).arg("-o").arg(&exe).status().unwrap().success());
        let run = Program::open(toolchain, &exe).unwrap().run(b"1\n2\nn\n", LIMITS).unwrap();
        assert_eq!(run.pauses, [1, 3, 4, 16, 18]);
    });
}

/// A busy machine can deliver the timer's signal twice with no instruction between. Here the program blocks it,
/// and sends it to its process and to its thread.
#[test]
#[cfg(target_arch = "x86_64")]
fn ticks_without_progress_are_no_spin() {
    // Calls of the C library would cost it the search for repeated states.
    let text = r#"long long call(long long number, long long a, void *b, void *c) {
    register long long size __asm__("r10") = 8;
    __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c), "r"(size) : "rcx", "r11", "memory");
    return number;
}
int main(void) {
    enum { MASK = 14, PID = 39, KILL = 62, KILL_THREAD = 200, TIMER = 27 };
    long long timer = 1 << (TIMER - 1), pid = call(PID, 0, 0, 0);
    call(MASK, 0, &timer, 0);
    call(KILL, pid, (void *)TIMER, 0);
    call(KILL_THREAD, pid, (void *)TIMER, 0);
    call(MASK, 1, &timer, 0);
    return 7;
}"#;
    with_toolchain(&["gcc"], |toolchain| {
        assert_eq!(build(toolchain, text).run(b"", LIMITS).unwrap().ending, Ending::Exited(7));
    });
}

#[test]
fn garbage_shows_which_variable_is_unset() {
    let text = r#"#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int choice, harmless; // a
    int score; // b
    struct { char boxes[9]; } game; // c
    scanf("%d", &choice);
    if (choice == 1) printf("%d", score);
    if (choice == 2) printf("%d", game.boxes[8]);
    if (choice == 3) for (int i; i < 1; i++) putchar('0'); // d
    if (choice == 4) printf("%d", *(char *)malloc(1));
    if (choice == 5) printf("%d", *(char *)calloc(1, 1));
}"#;
    with_toolchain(&["gcc"], |toolchain| {
        let program = build(toolchain, text);
        let garbage = program.with_garbage().remove(0);
        for (input, output, culprit) in [
            (b"1", "1515870810", Some(("score", 'b'))),
            (b"2", "90", Some(("game", 'c'))),
            (b"3", "", Some(("i", 'd'))),
            (b"4", "90", None),
            (b"5", "0", None),
        ] {
            assert_eq!(
                [&garbage, &program].map(|program| program.run(input, LIMITS).unwrap().output),
                [output.as_bytes(), b"0"]
            );
            let found = program.unset_variable(input, LIMITS);
            assert_eq!(
                found.map(|found| (found.name, label(Some(found.source)).unwrap())),
                culprit.map(|(name, line)| (name.into(), line))
            );
        }
    });
}

#[test]
fn no_run_leaves_a_trace_in_the_next() {
    let text = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
int given = 5, zero, table[4];
void bye(void) { puts("bye"); }
int main(void) {
    static int calls;
    char local[8], words[] = "a b", *block = malloc(8), *large = malloc(1 << 17);
    int choice;
    scanf("%d", &choice);
    printf("%d %d %d %d %d %d ", given++, zero++, calls++, table[9]++, block[900]++, large[99999]++);
    printf("%d %d %d %p %p ", local[500]++, local[-9000]++, local[-900000]++, local, block);
    printf("%d %d %s %d", rand(), (int)clock(), strtok(NULL, " "), fopen("saved", "r") != NULL);
    strtok(words, " "), fopen("saved", "w"), atexit(bye), ungetc('7', stdin), free(block), fclose(stderr);
    if (choice == 1) *(int *)8 = 1;
    if (choice == 2) main();
    if (choice == 3) for (;;) putchar('x');
    if (choice == 4) for (;;) {}
    if (choice == 5) fclose(stdout), exit(3);
}"#;
    with_toolchain(&["gcc"], |toolchain| {
        let program = build(toolchain, text);
        let first = program.run(b"0\n", LIMITS).unwrap().output;
        assert!(
            first.starts_with(b"5 0 0 0 0 0 0 0 0 ") && first.ends_with(b" 41 1 (null) 0bye\n"),
            "{}",
            first.escape_ascii()
        );
        for choice in 0..6 {
            program.run(format!("{choice}\nunread\n").as_bytes(), LIMITS).unwrap();
            assert_eq!(program.run(b"0\n", LIMITS).unwrap().output, first, "after {choice}");
        }
    });
}
