//! A C file gets the verdict that its build by real MinGW gets under wine, whether it is right or wrong.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::common::exes::verdict;
use crate::common::sessions::random_session;
use crate::common::{Folder, Ran, installed, run};
use crate::sweep::{Part, sweep};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

const MINGW: &str = "x86_64-w64-mingw32-gcc";

/// Set, it takes every program in place of a sample.
const WHOLE_HUNT: &str = "TTT_WHOLE_HUNT";
const SAMPLE: usize = 8;

/// The programs whose verdicts may differ, and what they do that C leaves undefined.
const UNDEFINED: &[(&str, &str)] =
    &[("zy20108.c", "it adds to scores that have no value"), ("zy30016.c", "it adds to scores that have no value")];

fn ttt(folder: &Folder, args: &[&str]) -> Ran {
    run(folder.command(args).env("TTT_WINE_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/wine")), "")
}

fn mingw(folder: &Folder, args: &[&str]) -> Ran {
    run(Command::new(MINGW).args(args).env("LC_ALL", "C").current_dir(folder.path("")), "")
}

/// As the cross compiler can read it: it minds the case of a header's name, and knows no UTF-16.
fn plain(bytes: &[u8]) -> String {
    let lower = |line: &str| if line.starts_with("#include") { line.to_lowercase() } else { line.to_owned() };
    encoding_rs::UTF_8.decode(bytes).0.split_inclusive('\n').map(lower).collect()
}

/// Only a C file shows which statement reads the Enter of the last move, so an exe gets more general advice.
fn without_advice_from_source(verdict: &Value) -> Value {
    let from_source = [
        r#"It reads the Enter of the last move. To skip that, put a space before %c: scanf(" %c", ...)."#,
        "It reads the Enter of the last move, and not the answer.",
    ];
    let general = r#"Read the answer with scanf(" %c", ...). The space skips the Enter of the last move."#;
    let mut verdict = verdict.clone();
    for failure in verdict["failures"].as_array_mut().unwrap() {
        for advice in from_source {
            failure[2] =
                failure[2].as_str().unwrap().replace(&json!(advice).to_string(), &json!(general).to_string()).into();
        }
    }
    verdict
}

/// How the two verdicts differ. The cases are each script that shows a fault in the whole check of the C file, and a
/// random session on each size.
fn difference(seed: u64, source: &[u8]) -> Option<String> {
    let folder = Folder::new();
    folder.write("game.c", source).write("plain.c", plain(source));
    let check = |args: &[&str]| ttt(&folder, &[&["check", "--format", "json", "--no-repair"], args].concat());
    let whole = check(&["game.c"]).json();
    let failures = whole["failures"].as_array().unwrap();
    // One program has a `Sleep` of its own.
    let built = mingw(&folder, &["-w", "-Wl,--allow-multiple-definition", "plain.c", "-o", "game.exe"]);
    let compiles = failures.iter().all(|failure| failure["kind"] != "compile");
    if !compiles || built.status != 0 {
        return (compiles || built.status == 0).then(|| format!("only one compiles: {whole} {}", built.err));
    }
    for (index, answers) in failures.iter().filter_map(|failure| failure["answers"].as_array()).enumerate() {
        let lines: String = answers.iter().map(|answer| format!("{}\n", answer.as_str().unwrap())).collect();
        // Answers in the program's own terms, such as rows and columns, are no script of the coursework's.
        if run(&mut folder.command(&["replay", "-"]), &lines).status == 0 {
            folder.write(&format!("fixtures/fault-{index}.txt"), lines);
        }
    }
    for side in 3..=6 {
        folder.write(
            &format!("fixtures/random-{side}.txt"),
            random_session(seed, side, 2, seed % 4 + 3 == u64::from(side)),
        );
    }
    let recorded = folder.ttt(&["record"]);
    assert_eq!(recorded.status, 0, "{recorded:?}");
    let [ours, mingws] = ["game.c", "game.exe"].map(|program| verdict(&check(&[program, "--suite", "fixtures"])));
    let ours = without_advice_from_source(&ours);
    if (ours["status"] == 0) != failures.is_empty() {
        return Some(format!("these cases do not show what the whole check does: {whole}"));
    }
    (ours != mingws).then(|| format!("\n  shim:  {ours}\n  MinGW: {mingws}"))
}

#[test]
#[ignore = "slow: builds programs with MinGW, and runs them under wine"]
fn each_program_gets_the_verdict_of_its_mingw_build() {
    if !installed(&["gcc", MINGW, "wine"]) {
        return;
    }
    let programs = crate::windows_c::all_correct().into_iter().chain(crate::windows_c::all_faulty());
    let mut random = ChaCha8Rng::seed_from_u64(16);
    let mut programs: Vec<_> = programs.map(|(name, source)| (random.next_u64(), name, source)).collect();
    programs.sort();
    programs.truncate(if std::env::var_os(WHOLE_HUNT).is_some() { usize::MAX } else { SAMPLE });
    let differs = |(seed, name, source): &&(u64, String, Vec<u8>)| {
        let difference = difference(*seed, source);
        eprintln!("{name}: {}", difference.as_deref().unwrap_or("the same"));
        difference.is_some() && UNDEFINED.iter().all(|(known, _)| known != name)
    };
    // Side by side, the checks also keep one wine server up between them.
    let differing: Vec<_> = std::thread::scope(|scope| {
        let hunt = |part| scope.spawn(move || <[_]>::iter(part).filter(differs).collect::<Vec<_>>());
        let hunts: Vec<_> = programs.chunks(programs.len().div_ceil(2)).map(hunt).collect();
        hunts.into_iter().flat_map(|hunt| hunt.join().unwrap()).map(|(_, name, _)| name).collect()
    });
    assert!(differing.is_empty(), "{} of {} differ: {differing:?}", differing.len(), programs.len());
}

#[derive(Clone, Copy, PartialEq)]
enum Builds {
    Yes,
    No,
    /// MinGW builds it or not, as the flag says, and `ttt` must say that it cannot tell.
    Unknown(bool),
}

sweep!(a_file_compiles_only_if_it_does_in_mingw);
fn a_file_compiles_only_if_it_does_in_mingw(part: Part) {
    use Builds::{No, Unknown, Yes};
    if !installed(&["gcc", MINGW]) {
        return;
    }
    for (start, builds) in part.of(2, [
        ("#include <math.h>\nint y1;", No),
        ("int y1, Rectangle;", Yes),
        ("#include <math.h>\nint y2, gamma; int f(int y1) { return y1; }", Yes),
        ("#include <math.h>\nvoid fdim(void) {}", Unknown(false)),
        ("#include <windows.h>\nvoid Rectangle(int size) {}", Unknown(false)),
        ("#include <windows.h>\nint f(void) { int DELETE = 1; return DELETE; }", Unknown(false)),
        ("#define cbSize 3\n#include <windows.h>", Unknown(false)),
        ("#include <windows.h>\nint f(void) { return GetSystemMetrics(0); }", Unknown(true)),
        ("#define SIZE 3\n#include <windows.h>", No),
        ("#include <windows.h>\nvoid interface(void) {}", No),
        ("#include <windows.h>\n#define SIZE 3\nint index; void DrawMenu(int Rectangle) {}", Yes),
        ("#include <sys/types.h>\nuint boxes;", No),
        ("#include <stdlib.h>\nint32_t boxes;", No),
        ("#include <stdio.h>\nvoid f(void) { char *line; size_t size; getline(&line, &size, stdin); }", No),
        ("#define random(limit) (rand() % limit)\n#include <stdlib.h>\nint f(void) { return random(3); }", Yes),
        ("#include <stdlib.h>\nint abs(int number) { return number; }", Yes),
        ("#include <sys/stat.h>\nvoid f(void) { mkdir(\"saved\"); }", Unknown(true)),
        ("_Static_assert(sizeof(long) == 4, \"\");", Unknown(true)),
        ("/* for getch */ #include <termios.h>", No),
        ("/*\n#include <windows.h>\n*/\nvoid Rectangle(int size) {}", Yes),
        ("#include <stddef.h>\nsize_t f(void);\nunsigned long long f(void) { return 0; }", Unknown(true)),
        ("#include <sys/time.h>\nint timezone(void) { return 0; }", Unknown(false)),
        ("#include <termios.h>", No),
        ("#include <sys/ioctl.h>", No),
        (
            "#include <unistd.h>\n#include <sys/time.h>\n#include <iso646.h>\n#ifndef _WIN32\n#include <sys/select.h>\n#endif",
            Yes,
        ),
    ]) {
        let folder = Folder::new();
        let ran = folder.write("a.c", format!("{start}\nint main(void) {{}}\n")).ttt(&["run", "a.c"]);
        let in_mingw = mingw(&folder, &["a.c", "-o", "a.exe"]).status == 0;
        let expected = match builds {
            Yes => (0, true),
            No => (1, false),
            Unknown(in_mingw) => (3, in_mingw),
        };
        assert_eq!((ran.status, in_mingw), expected, "{start}: {ran:?}");
    }
}
