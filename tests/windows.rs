//! `ttt.exe`, under wine and with a gcc that runs on Windows, gives the results of `ttt` on Linux.
//!
//! `.ci/windows` provides the tools, and names them in the environment.
#![cfg(target_os = "linux")]

mod browser;
mod common;
mod variants;

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use common::exes::{CRASHES, HANGS, ROWS, WAITS, WAITS_CASES, verdict};
use common::{Folder, Ran, repo, run};
use serde_json::Value;
use variants::{SOLUTION, solution_with, with_faults};

const MINGW: &str = "x86_64-w64-mingw32-gcc";
const HOME: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/windows");

/// Wine 8 lacks this DLL, from which Rust takes random numbers.
const BCRYPT: &str = "char SystemFunction036(void *, unsigned);
    int ProcessPrng(void *bytes, unsigned long long length) { return SystemFunction036(bytes, length); }";

fn tool(variable: &str) -> PathBuf {
    env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set; run .ci/windows")).into()
}

fn wine() -> Command {
    let mut command = Command::new("wine");
    command.env("WINEPREFIX", HOME).env("WINEDEBUG", "-all").env("DISPLAY", "").env("LC_ALL", "C.UTF-8");
    command.env("WINEDLLOVERRIDES", "mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d").env_remove("CC");
    command
}

fn drive_c(path: &str) -> PathBuf {
    Path::new(HOME).join("drive_c").join(path)
}

fn succeed(command: &mut Command) {
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    assert!(status.success(), "{command:?}: {status}");
}

/// A Windows with Code::Blocks' gcc where its installer puts it. The prompt keeps wine's server up until we end.
static WINDOWS: LazyLock<Child> = LazyLock::new(|| {
    succeed(wine().args(["cmd", "/c", "exit"]));
    let prompt = wine().arg("cmd").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    fs::write(drive_c("bcrypt.c"), BCRYPT).unwrap();
    let build = ["-shared", "bcrypt.c", "-o", "windows/system32/bcryptprimitives.dll"];
    succeed(Command::new(MINGW).args(build).current_dir(drive_c("")));
    for folder in ["Program Files/CodeBlocks", "Other tools"] {
        fs::create_dir_all(drive_c(folder)).unwrap();
        _ = fs::remove_file(drive_c(folder).join("MinGW"));
        std::os::unix::fs::symlink(tool("TTT_MINGW"), drive_c(folder).join("MinGW")).unwrap();
    }
    prompt
});

/// Runs `ttt.exe` in the folder. `settings` go through a batch file, since wine does not pass on `TMP` or `PATH`.
fn ttt_exe(folder: &Folder, settings: &[(&str, &str)], args: &[&str]) -> Ran {
    LazyLock::force(&WINDOWS);
    let sets: String = settings.iter().map(|(name, _)| format!("set {name}=%NEW_{name}%\r\n")).collect();
    folder.write("ttt.bat", format!("@echo off\r\n{sets}\"%TTT_EXE%\" %*\r\nexit %errorlevel%\r\n"));
    let mut command = wine();
    command.envs(settings.iter().map(|(name, value)| (format!("NEW_{name}"), value)));
    command.env("TTT_EXE", format!("Z:{}", tool("TTT_EXE").display()).replace('/', "\\"));
    command.args(["cmd", "/c", "ttt.bat"]).args(args).current_dir(folder.path(""));
    // Wine now and then fails to start a process. It then gives status 1 and no word, which `ttt` never does.
    let ran = run(&mut command, "");
    if ran.status == 1 && ran.out.is_empty() && ran.err.is_empty() { run(&mut command, "") } else { ran }
}

fn on_linux(folder: &Folder, args: &[&str]) -> Ran {
    run(folder.command(args).env("TTT_WINE_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/wine")), "")
}

fn check<'a>(program: &'a str, options: &[&'a str]) -> Vec<&'a str> {
    [&["check", "--format", "json", "--program", program], options].concat()
}

/// Checks a program on both systems, requires one report, and gives its verdict.
fn verdict_on_both(folder: &Folder, program: &str, options: &[&str]) -> Value {
    let args = check(program, options);
    let (windows, linux) = (ttt_exe(folder, &[], &args), on_linux(folder, &args));
    assert_eq!(verdict(&windows), verdict(&linux));
    verdict(&windows)
}

fn with_source(source: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write("zy12345.c", source);
    folder
}

#[test]
fn the_engine_passes_its_check() {
    let (folder, args) = (Folder::new(), ["check", "--format", "json"]);
    let ran = ttt_exe(&folder, &[], &args);
    assert_eq!((ran.status, ran.json()), (0, on_linux(&folder, &args).json()));
}

#[test]
fn wildcards_name_files() {
    let folder = Folder::new();
    folder.write("scripts/a.txt", "3 0 3 1 4 2 n").write("scripts/b.txt", "3 0 3 1 4 8 5 n").write("scripts/c.md", "");
    let ran = ttt_exe(&folder, &[], &["replay", r"scripts\*.txt"]);
    let linux = on_linux(&folder, &["replay", "scripts/a.txt", "scripts/b.txt"]);
    assert_eq!((ran.status, ran.out.replace('\\', "/")), (0, linux.out));
}

#[test]
fn correct_c_files_conform() {
    assert_eq!(verdict_on_both(&with_source(SOLUTION), "zy12345.c", &[])["status"], 0);
    assert_eq!(verdict_on_both(&with_source(solution_with(WAITS)), "zy12345.c", &WAITS_CASES)["status"], 0);
}

#[test]
fn faulty_c_files_get_the_same_findings() {
    let folder = with_source(with_faults(&["no-diagonal", "no-tie", "prompt-space"]));
    assert_eq!(verdict_on_both(&folder, "zy12345.c", &["--size", "3"])["failures"].as_array().unwrap().len(), 3);
    assert_eq!(verdict_on_both(&with_source(solution_with(CRASHES)), "zy12345.c", &ROWS)["failed"], 4);

    let ran = ttt_exe(&with_source(solution_with(&[("int size;", "int size")])), &[], &check("zy12345.c", &[]));
    assert!(ran.status == 1 && ran.json()["failures"][0]["kind"] == "compile", "{ran:?}");
}

#[test]
fn the_plain_build_has_the_last_word() {
    // The fast build takes the statement for a declaration, and wipes the variable.
    let misread =
        "    int size;\n#define BUMP ++\n    int bumps = 0;\n    BUMP bumps;\n    if (bumps != 1)\n        return 1;\n";
    let only_plain = "    int size;\n    fpos_t place;\n    fgetpos(stderr, &place);\n";
    for start in [misread, only_plain] {
        let folder = with_source(solution_with(&[
            ("    int size;\n", start),
            ("printf(\"Invalid", "fprintf(stderr, \"Invalid"),
        ]));
        let cases = ["--suite", "fixtures", "3x3/row", "session/move-refused"];
        assert_eq!(verdict_on_both(&folder, "zy12345.c", &cases)["passed"], 2);
    }
}

#[test]
fn a_slip_is_repaired() {
    for slip in [("column >= 0", "column > 0"), ("int size;", "int size")] {
        let folder = with_source(solution_with(&[slip]));
        let ran = ttt_exe(&folder, &[], &check("zy12345.c", &["--repaired", "repaired.c"]));
        assert!(ran.status == 1 && folder.read("repaired.c") == SOLUTION, "{ran:?}");
    }
}

#[test]
fn limits_are_the_same() {
    let folder = with_source(solution_with(HANGS));
    for (case, kind) in [("3x3/row", "timeout"), ("4x4/row", "timeout"), ("5x5/row", "flood")] {
        let verdict = verdict_on_both(&folder, "zy12345.c", &["--timeout", "1", "--suite", "fixtures", case]);
        assert_eq!(verdict["failures"][0][1], kind);
    }
    let folder = with_source(solution_with(&[("    return 0;", "    for (;;) *(volatile char *)malloc(2000) = 1;")]));
    let verdict = verdict_on_both(&folder, "zy12345.c", &["--timeout", "30", "--suite", "fixtures", "3x3/row"]);
    assert!(verdict.to_string().contains("memory"), "{verdict}");
}

#[test]
fn an_exe_gets_the_same_verdict() {
    for (edits, cases, status) in [(WAITS, &WAITS_CASES[..], 0), (CRASHES, &ROWS, 1)] {
        let folder = with_source(solution_with(edits));
        folder.gcc(MINGW, "zy12345.c", "game.exe");
        assert_eq!(verdict_on_both(&folder, "game.exe", cases)["status"], status);
    }
}

/// Waits for real, where the shim does not see it, as a program does that a virus scanner holds.
#[test]
fn a_delay_is_forgiven_but_endless_sleep_is_not() {
    let waits = "    SleepEx(size == 3 ? 3000 : size == 4 ? INFINITE : 0, 0);\n    return 0;";
    let edits = [("<stdlib.h>", "<windows.h>"), ("    return 0;", waits)];
    let folder = with_source(solution_with(&edits));
    folder.gcc(MINGW, "zy12345.c", "game.exe");
    let options = ["--timeout", "1", "--suite", "fixtures", "3x3/row", "4x4/row"];
    let verdict = verdict(&ttt_exe(&folder, &[], &check("game.exe", &options)));
    assert!(verdict["passed"] == 1 && verdict["failures"][0][2].to_string().contains("sleeps"), "{verdict}");
}

#[test]
fn a_failed_start_is_tried_again_and_a_crash_status_is_a_crash() {
    // The first start ends as one does whose DLL a virus scanner has locked. `ExitProcess` passes the shim.
    let folder = Folder::new();
    let first = format!("Z:{}", folder.path("first").display());
    let fails = format!("    int size;\n    if (!remove({first:?}))\n        ExitProcess(0xc0000043);\n");
    let crashes = "    ExitProcess(size == 3 ? 0 : 0xc0000374);";
    let edits = [("<stdlib.h>", "<windows.h>"), ("    int size;\n", &fails), ("    return 0;", crashes)];
    folder.write("game.c", solution_with(&edits)).write("first", "").gcc(MINGW, "game.c", "game.exe");
    let options = ["--jobs", "1", "--suite", "fixtures", "3x3/row", "4x4/row"];
    let verdict = verdict(&ttt_exe(&folder, &[], &check("game.exe", &options)));
    assert!(verdict["passed"] == 1 && verdict["failures"][0][1] == "crash", "{verdict}");
    assert!(!folder.path("first").exists());
}

#[test]
fn a_32_bit_exe_needs_no_32_bit_gcc() {
    let folder = with_source(solution_with(WAITS));
    folder.write("crash.c", solution_with(CRASHES)).gcc("i686-w64-mingw32-gcc", "crash.c", "crash.exe");
    folder.gcc("i686-w64-mingw32-gcc", "zy12345.c", "game.exe");
    let path = env::join_paths([tool("TTT_WINE32")].into_iter().chain(env::split_paths(&tool("PATH")))).unwrap();
    let with_wine32 = |program, cases| {
        let mut command = folder.command(&check(program, cases));
        verdict(&run(command.env("PATH", &path).env("TTT_WINE_CACHE", format!("{HOME}32")), ""))
    };
    for (exe, source, cases, passed) in
        [("game.exe", "zy12345.c", &WAITS_CASES[..], 3), ("crash.exe", "crash.c", &ROWS, 0)]
    {
        let of_exe = with_wine32(exe, cases);
        assert_eq!(of_exe, verdict(&on_linux(&folder, &check(source, cases))));
        assert_eq!(of_exe["passed"], passed);
    }
}

#[test]
fn paths_may_hold_spaces_and_chinese() {
    let folder = Folder::new();
    folder.write("我的 作业/井字棋.c", SOLUTION).gcc(MINGW, "我的 作业/井字棋.c", "我的 作业/井字棋.exe");
    for (temporary, program) in
        [("张 三", r"我的 作业\井字棋.c"), ("张 三", r"我的 作业\井字棋.exe"), ("A B", r"我的 作业\井字棋.c")]
    {
        fs::create_dir_all(folder.path(temporary)).unwrap();
        let path = format!("Z:{}", folder.path(temporary).display()).replace('/', "\\");
        let ran = ttt_exe(&folder, &[("TMP", &path), ("TEMP", &path)], &check(program, &ROWS));
        assert_eq!((ran.status, fs::read_dir(folder.path(temporary)).unwrap().count()), (0, 0), "{ran:?}");
    }
}

#[test]
fn cc_names_a_compiler_and_a_broken_one_is_not_the_students_fault() {
    let folder = with_source(SOLUTION);
    let with = |settings: &[(&str, &str)]| ttt_exe(&folder, settings, &check("zy12345.c", &ROWS));
    let ran = with(&[("CC", r"C:\Other tools\MinGW\bin\gcc.exe")]);
    assert_eq!(ran.status, 0, "{ran:?}");
    let ran = with(&[("CC", "absent")]);
    assert!(ran.status == 3 && ran.err.contains("Code::Blocks"), "{ran:?}");

    // A gcc without its other programs, a file that is no program, and a gcc that cannot link.
    folder.write("broken/text.exe", "text");
    fs::copy(tool("TTT_MINGW").join("bin/gcc.exe"), folder.path("broken/gcc.exe")).unwrap();
    for cc in [r"broken\gcc.exe", r"broken\text.exe", "gcc -lmissing"] {
        let ran = with(&[("CC", cc)]);
        assert!(ran.status == 3 && ran.err.contains("compiler"), "{cc}: {ran:?}");
    }
}

#[test]
fn learning_writes_the_same_file() {
    let folder = with_source(solution_with(&[("size > MAX_SIZE", "size > 3"), ("Tic Tac Toe", "Noughts")]));
    folder.gcc(MINGW, "zy12345.c", "ref.exe");
    let ran = ttt_exe(&folder, &[], &["learn", "ref.exe", "--out", "windows.toml"]);
    assert_eq!((ran.status, on_linux(&folder, &["learn", "ref.exe", "--out", "linux.toml"]).status), (0, 0), "{ran:?}");
    assert!(folder.read("windows.toml").contains("Noughts"));
    assert_eq!(folder.read("windows.toml"), folder.read("linux.toml"));
}

#[test]
fn a_class_gets_the_same_marks() {
    let folder = Folder::new();
    folder.write("class/zy10001.c", SOLUTION).write("class/zy10002.c", with_faults(&["no-tie", "title"]));
    folder.write("class/zy10003.c", fs::read(repo("tests/data/habits/getchar_globals.c")).unwrap());
    let ran = ttt_exe(&folder, &[], &["grade", "class", "--out", "windows"]);
    let names_ways_out = ran.err.contains("WSL") && ran.err.contains("--no-sandbox");
    assert!(ran.status == 3 && names_ways_out && !folder.path("windows").exists(), "{ran:?}");
    let ran = ttt_exe(&folder, &[], &["grade", "class", "--out", "windows", "--no-sandbox"]);
    assert_eq!((ran.status, on_linux(&folder, &["grade", "class", "--out", "linux"]).status), (0, 0), "{ran:?}");
    let marks = |system: &str| {
        let marks: Value = serde_json::from_str(&folder.read(&format!("{system}/marks.json"))).unwrap();
        marks["submissions"].as_array().unwrap().iter().map(|student| student["mark"].as_f64()).collect::<Vec<_>>()
    };
    assert_eq!(marks("windows"), marks("linux"));
    assert!(marks("windows")[0] == Some(100.0) && marks("windows")[1] < Some(100.0));
}

/// Starts a command as Explorer does, with a console of its own, and ends it when its own input ends.
const EXPLORER: &str = "#include <stdio.h>\n#include <windows.h>
    int main(int count, char **words) {
        STARTUPINFOA start = {sizeof start};
        PROCESS_INFORMATION child;
        if (!CreateProcessA(0, words[1], 0, 0, FALSE, CREATE_NO_WINDOW, 0, 0, &start, &child)) return 1;
        getchar();
        return !TerminateProcess(child.hProcess, 0);
    }";

/// Takes the place of the browser, and writes down its address.
const BROWSER: &str = "#include <stdio.h>
    int main(int count, char **words) { return fprintf(fopen(\"opened\", \"wb\"), \"%s\\n\", words[1]) < 0; }";

#[test]
fn explorer_opens_the_check_view_and_a_pipe_still_plays() {
    let folder = Folder::new();
    folder.write("my work/zy12345.c", with_faults(&["prompt-typo"]));
    folder.write("explorer.c", EXPLORER).gcc(MINGW, "explorer.c", "double-click.exe");
    folder.write("browser.c", BROWSER).gcc(MINGW, "browser.c", "winebrowser.exe");
    fs::copy(tool("TTT_EXE"), folder.path("ttt.exe")).unwrap();
    assert!(ttt_exe(&folder, &[], &[]).out.starts_with("Welcome"));

    for (command, is_dropped) in [("ttt.exe", false), (r#"ttt.exe "my work\zy12345.c""#, true)] {
        folder.write("opened", "");
        let mut explorer = wine();
        explorer.arg(folder.path("double-click.exe")).arg(command);
        let mut explorer = explorer.current_dir(folder.path("")).stdin(Stdio::piped()).spawn().unwrap();
        common::wait_until(|| folder.read("opened").ends_with('\n'));
        let url = folder.read("opened");
        let (port, secret) = url.trim().strip_prefix("http://127.0.0.1:").unwrap().split_once('/').unwrap();
        let get = |path: &str| {
            browser::http::request(port.parse().unwrap(), "GET", &format!("/{secret}{path}"), b"").unwrap()
        };
        assert!(get("").body.contains("Drop your C file here"));
        if is_dropped {
            let shows = |mark: &str| get("api/check").json()["html"].as_str().is_some_and(|html| html.contains(mark));
            common::wait_until(|| shows(">95 / 100<"));
            folder.write("my work/draft", SOLUTION);
            fs::rename(folder.path("my work/draft"), folder.path("my work/zy12345.c")).unwrap();
            common::wait_until(|| shows(">100 / 100<"));
        }
        drop(explorer.stdin.take());
        assert!(explorer.wait().unwrap().success());
    }
}

#[test]
fn an_exercise_gets_the_same_mark_and_lines() {
    let reference = include_str!("../examples/lab/reference.c");
    let folder = Folder::new();
    folder.write("coursework.toml", "[exercise]\r\n").write("tests/edge/none.in", "");
    folder.write("tests/three.in", "3 9 4\r\n").write("tests/negative.in", "-8\n-3").write("reference.c", reference);
    assert_eq!(ttt_exe(&folder, &[], &["record", "--program", "reference.c"]).status, 0);
    assert_eq!(folder.read("tests/three.out"), "Count: 3\nLargest: 9\nMean: 5.33\n");
    for (old, new, mark) in [("best = numbers[0]", "best = 0", 66.7), ("sum = 0", "sum", 33.3)] {
        folder.write("a.c", reference.replace(old, new));
        let args = ["check", "a.c", "--format", "json", "--no-repair"];
        let (windows, linux) = (ttt_exe(&folder, &[], &args).json(), on_linux(&folder, &args).json());
        assert_eq!((&windows["mark"], &linux["mark"]), (&mark.into(), &mark.into()));
        assert!(windows["failures"][0]["source"].is_object(), "{windows}");
        assert_eq!(windows["failures"][0]["source"], linux["failures"][0]["source"]);
    }

    // An exe also reads to the end of its input, on both systems.
    folder.gcc(MINGW, "reference.c", "reference.exe");
    assert_eq!(ttt_exe(&folder, &[], &["check", "reference.exe"]).status, 0);
    assert_eq!(on_linux(&folder, &["check", "reference.exe"]).status, 0);
}
