//! Programs that misbehave get their own verdict, stay confined, and leave nothing behind.
#![cfg(target_os = "linux")]

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use crate::common::{Folder, Ran, installed, run, wait_until};
use crate::sweep::{Part, sweep};
use crate::variants::{SOLUTION, solution_with};
use rustix::process::{Pid, Signal, kill_process};

/// A folder with its own place for temporary files.
fn sandbox() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("tmp")).unwrap();
    folder
}

fn command(folder: &Folder, args: &[&str]) -> Command {
    let mut command = folder.command(&[&["check", "--no-repair", "--format", "json", "--program"], args].concat());
    command.env("TMPDIR", folder.path("tmp"));
    command
}

fn check(folder: &Folder, args: &[&str]) -> Ran {
    let ran = run(&mut command(folder, args), "");
    folder.assert_tmp_is_unused();
    ran
}

fn script(folder: &Folder, body: &str) {
    folder.write("game.sh", format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(folder.path("game.sh"), fs::Permissions::from_mode(0o755)).unwrap();
}

/// The solution, with `code` run before its first words.
fn starting_with(code: &str) -> String {
    // Under other names, a program can call the functions that only Linux has.
    let headers = "<stdlib.h>\n#include <string.h>\n#include <unistd.h>\n#include <sys/stat.h>\n\
        int Socket(int, int, int) __asm__(\"socket\"), Connect(int, void *, int) __asm__(\"connect\");";
    solution_with(&[("<stdlib.h>", headers), ("    int size;\n", &format!("    int size;\n    {code}\n"))])
}

fn assert_one_failure(ran: &Ran, kind: &str, words: &str) {
    let failures = ran.json()["failures"].clone();
    let says = |key: &str| failures[0][key].as_str().unwrap().contains(words);
    let is_right = failures[0]["kind"] == kind && (says("title") || says("explanation"));
    assert!(ran.status == 1 && is_right && failures[1].is_null(), "{kind}, {words}: {}", ran.out);
}

sweep!(each_misbehaviour_of_a_c_file_has_its_verdict);
fn each_misbehaviour_of_a_c_file_has_its_verdict(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let rows = [
        (starting_with("for (;;) puts(\"more\");"), "flood", "prints for ever"),
        (starting_with("for (;;) {}"), "timeout", "a loop that never stops"),
        (starting_with("sleep(1000);"), "timeout", "sleeps"),
        (starting_with("*(volatile int *)0 = 1;"), "crash", "segmentation fault"),
        (starting_with("main();"), "crash", "stack overflow"),
        (starting_with("for (;;) memset(malloc(1 << 20), 1, 1 << 20);"), "crash", "all the memory"),
        (starting_with("close(0);"), "mismatch", "ends before it reads any answer"),
        (solution_with(&[("    return 0;", "    scanf(\"%d\", &size);")]), "wants-input", "waits for more input"),
        (solution_with(&[("    return 0;", "    abort();")]), "crash", "after the answer n"),
        (solution_with(&[("    int size;\n", "    int size\n")]), "compile", "such as ; or ) is missing"),
    ];
    for (source, kind, words) in part.of(2, rows) {
        let folder = sandbox();
        assert_one_failure(
            &check(folder.write("zy12345.c", source), &["zy12345.c", "--timeout", "1", "--size", "3"]),
            kind,
            words,
        );
    }
}

sweep!(each_misbehaviour_of_a_script_has_its_verdict);
fn each_misbehaviour_of_a_script_has_its_verdict(part: Part) {
    let rows = [
        ("yes", "flood", "prints for ever"),
        ("yes >&2", "flood", "prints for ever"),
        ("while :; do :; done & wait", "timeout", "a loop that never stops"),
        ("trap '' TERM; sleep 1000", "timeout", "sleeps"),
        ("exec >&- <&-; sleep 1000", "timeout", "sleeps"),
        ("kill -SEGV $$", "crash", "crashes"),
    ];
    for (body, kind, words) in part.of(1, rows) {
        let folder = sandbox();
        script(&folder, body);
        assert_one_failure(&check(&folder, &["game.sh", "--timeout", "0.3", "3x3/row"]), kind, words);
    }
}

#[test]
#[ignore = "slow: waits for time limits"]
fn a_program_that_always_hangs_is_given_up_and_one_that_sometimes_does_is_not() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = sandbox();
    let always =
        check(folder.write("a.c", starting_with("for (;;) {}")), &["a.c", "--timeout", "0.3", "--jobs", "1"]).json();
    assert!(always["passed"] == 0 && always["failures"][0]["kind"] == "timeout", "{always}");
    assert!(always["skipped"].as_u64() > Some(500), "{always}");

    let on_ties =
        solution_with(&[("printf(\"\\nA tied game!\");", "for (;;) {}"), ("1, -1) >= needed", "1, -1) >= 99")]);
    let sometimes = check(folder.write("b.c", on_ties), &["b.c", "--timeout", "0.3"]).json();
    assert_eq!([&sometimes["failures"][0]["kind"], &sometimes["failures"][1]["kind"]], ["timeout", "mismatch"]);
    assert!(sometimes["passed"].as_u64() > Some(500));
}

#[test]
#[ignore = "slow: keeps a core busy"]
fn waiting_for_a_busy_processor_is_not_charged() {
    if !installed(&["gcc", "taskset"]) {
        return;
    }
    // Each run needs about 0.05 s of one core, which 24 share: by the wall clock, all would pass the limit of 0.5 s.
    let folder = sandbox();
    folder.write("slow.c", starting_with("for (volatile int turn = 0; turn < 30000000; turn++) {}"));
    let core = rustix::thread::sched_getcpu().to_string();
    let args = [
        "-c",
        &core,
        crate::common::TTT,
        "check",
        "--program",
        "slow.c",
        "--suite",
        "fixtures",
        "--jobs",
        "24",
        "--timeout",
        "0.5",
    ];
    let ran = run(Command::new("taskset").args(args).current_dir(folder.path("")), "");
    assert_eq!(ran.status, 0, "{}", ran.out);
}

#[test]
fn children_left_behind_are_ended_and_noted() {
    let folder = sandbox();
    script(&folder, &format!("sleep 1000 &\nsetsid sleep 1000 &\nexec {}", crate::common::TTT));
    let ran = check(&folder, &["game.sh", "--suite", "fixtures", "--allow-read", crate::common::TTT]);
    assert!(ran.status == 0 && ran.json()["notes"][0].as_str().unwrap().contains("left child processes"), "{ran:?}");

    let denied = check(&folder, &["game.sh", "--suite", "fixtures", "3x3/row"]);
    assert!(denied.status == 1 && denied.out.contains("--allow-read"), "{denied:?}");
}

#[test]
fn an_interruption_leaves_nothing_behind() {
    for signal in [Signal::INT, Signal::TERM] {
        let folder = sandbox();
        script(&folder, "echo > saved; sleep 1000 & sleep 1000");
        let child = command(&folder, &["game.sh", "--timeout", "500"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until(|| folder.processes_in_tmp() >= 2);
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(130), &b""[..]));
        folder.assert_tmp_is_unused();
    }
}

#[test]
fn output_reaches_every_report_as_inert_text() {
    let folder = sandbox();
    script(
        &folder,
        r"printf '\033]0;title\007<script>alert(1)</script>]]>\000\r\n::error::x\302\233' | tee /dev/stderr",
    );
    for format in ["text", "json", "junit", "github", "html", "gradescope"] {
        let out = folder.ttt(&["check", "--program", "game.sh", "--format", format, "3x3/row"]).out;
        assert!(out.contains("alert(1)") && !out.contains(|c: char| c.is_control() && c != '\n'), "{format}: {out}");
        assert!(!out.contains(if format == "html" { "<script" } else { "\n::error::x" }), "{format}: {out}");
        assert!(format != "junit" || roxmltree::Document::parse(&out).is_ok());
    }
}

/// Whether this kernel confines programs in full.
fn confines(ran: &Ran) -> bool {
    !ran.err.contains("not confined") || crate::common::skip("this kernel has no Landlock")
}

#[test]
fn a_program_reaches_no_file_and_no_network() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = sandbox();
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let [secret, planted] = ["secret.txt", "planted.txt"].map(|name| folder.path(name).display().to_string());
    let connects = |kind: i32, port: u16| {
        let [high, low] = port.to_be_bytes();
        let address = format!("(unsigned char[16]){{{}, 0, {high}, {low}, 127, 0, 0, 1}}", libc::AF_INET);
        format!("!Connect(Socket({}, {kind}, 0), {address}, 16)", libc::AF_INET)
    };
    for attempt in [
        format!("fopen(\"{secret}\", \"r\")"),
        format!("fopen(\"{planted}\", \"w\")"),
        "fopen(\"../zy12345.c\", \"a\")".into(),
        format!("!truncate(\"{secret}\", 1)"),
        format!("!remove(\"{secret}\")"),
        "getenv(\"TTT_TEST_SECRET\")".into(),
        connects(libc::SOCK_STREAM, tcp.local_addr().unwrap().port()),
        connects(libc::SOCK_DGRAM, udp.local_addr().unwrap().port()),
    ] {
        folder
            .write("secret.txt", "secret")
            .write("zy12345.c", starting_with(&format!("if ({attempt}) puts(\"reached\");")));
        let check = |more: &[&str]| {
            run(
                command(&folder, &[&["zy12345.c", "3x3/row", "--suite", "fixtures"], more].concat())
                    .env("TTT_TEST_SECRET", "1"),
                "",
            )
        };
        let confined = check(&[]);
        if !confines(&confined) {
            return;
        }
        assert_eq!(confined.status, 0, "{attempt}: {}", confined.out);
        assert_eq!(folder.read("secret.txt"), "secret");
        // Unconfined, the same attempt succeeds, so the test does test something.
        let free = check(&["--no-sandbox"]);
        // A file can be removed only once, and that may be before the case itself.
        let has_reached = free.status == 1 || !folder.path("secret.txt").exists();
        assert!(has_reached && free.err.contains("not confined"), "{attempt}: {free:?}");
    }

    folder.write("zy12345.c", starting_with(&format!("chmod(\"{planted}\", 0777);")));
    assert_eq!(check(&folder, &["zy12345.c", "3x3/row"]).status, 0);
    assert_eq!(fs::metadata(&planted).unwrap().permissions().mode() & 0o111, 0);
}

#[test]
fn the_compiler_reads_no_file_of_the_users() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = sandbox();
    let secret = folder.write("secret.txt", "the password is swordfish").path("secret.txt");
    for include in [
        format!("#include {secret:?}"),
        format!("asm({:?});", format!(".incbin {secret:?}")),
        "#include \"/dev/zero\"".into(),
    ] {
        let ran = check(folder.write("zy12345.c", format!("{include}\n{SOLUTION}")), &["zy12345.c"]);
        if confines(&ran) {
            assert!(ran.json()["failures"][0]["kind"] == "compile" && !ran.out.contains("swordfish"), "{ran:?}");
        }
    }
}

#[test]
fn the_machines_faults_and_wrong_calls_are_not_the_programs() {
    let folder = sandbox();
    folder.write("zy12345.c", SOLUTION).write("notes.txt", "hello").write("cut.exe", "MZ");
    for (compiler, words) in [("no-such-compiler", "was not found"), ("false", "cannot build ttt's")] {
        let ran = run(command(&folder, &["zy12345.c"]).env("CC", compiler), "");
        assert!(ran.status == 3 && ran.err.contains(words), "{ran:?}");
    }
    for (program, words) in [
        ("absent.c", "cannot read it"),
        ("notes.txt", "neither"),
        ("cut.exe", "not a whole Windows exe"),
        ("tmp", "not a file"),
    ] {
        let ran = check(&folder, &[program]);
        assert!(ran.status == 2 && ran.err.contains(program) && ran.err.contains(words), "{ran:?}");
    }
}
