//! A machine that lacks something is named as the cause, and never changes a verdict in silence.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::common::{Folder, Ran, TTT, installed, run, skip, wait_until};
use crate::variants::{SOLUTION, solution_with};
use rustix::process::{Pid, Signal, kill_process};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

const CHECK: [&str; 6] = ["check", "--program", "zy12345.c", "--suite", "fixtures", "3x3/row"];

fn with_solution() -> Folder {
    let folder = Folder::new();
    folder.write("zy12345.c", SOLUTION);
    fs::create_dir(folder.path("tmp")).unwrap();
    folder
}

fn script(folder: &Folder, name: &str, body: &str) {
    folder.write(name, format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

/// Runs `command` as a container would that refuses one system call.
fn refusing(call: i64, errno: i32, mut command: Command) -> Ran {
    refuse(call, errno, &mut command);
    run(&mut command, "")
}

fn refuse(call: i64, errno: i32, command: &mut Command) {
    let (refusal, arch) = (SeccompAction::Errno(errno as u32), std::env::consts::ARCH.try_into().unwrap());
    let filter = SeccompFilter::new([(call, Vec::new())].into(), SeccompAction::Allow, refusal, arch).unwrap();
    let filter = BpfProgram::try_from(filter).unwrap();
    // SAFETY: loading a filter takes no lock.
    unsafe { command.pre_exec(move || seccompiler::apply_filter(&filter).map_err(std::io::Error::other)) };
}

/// Builds a library that makes `ttt` believe that the kernel's Landlock is version 2, as in Linux 6.1. That version
/// governs neither truncation nor signals.
fn landlock_2(folder: &Folder) -> PathBuf {
    let source = "#include <dlfcn.h>
        long syscall(long call, long a, long b, long c, long d, long e, long f) {
            if (call == 444 && c == 1) return 2;
            return ((long (*)(long, ...))dlsym(RTLD_NEXT, \"syscall\"))(call, a, b, c, d, e, f);
        }";
    folder.write("old.c", source);
    let flags = ["-D_GNU_SOURCE", "-shared", "-fPIC", "old.c", "-o", "old.so"];
    assert_eq!(run(Command::new("gcc").args(flags).current_dir(folder.path("")), "").status, 0);
    folder.path("old.so")
}

#[test]
fn without_landlock_grade_runs_nothing_unless_told_to() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = with_solution();
    let grade = ["grade", "zy12345.c", "--no-repair"];
    // A kernel may lack Landlock or have it turned off, and a container may refuse the call.
    for errno in [libc::ENOSYS, libc::EOPNOTSUPP, libc::EPERM] {
        let command = folder.command(&[&grade[..], &["--out", "marks"]].concat());
        let ran = refusing(libc::SYS_landlock_create_ruleset, errno, command);
        assert!(ran.status == 3 && !folder.path("marks").exists(), "{ran:?}");
        assert!(["no Landlock", "WSL", "--no-sandbox"].iter().all(|words| ran.err.contains(words)), "{ran:?}");
    }
    let without_landlock =
        |args: &[&str]| refusing(libc::SYS_landlock_create_ruleset, libc::ENOSYS, folder.command(args));
    let for_gradescope = without_landlock(&[&grade[..], &["--format", "gradescope"]].concat());
    assert!(for_gradescope.json()["output"].as_str().unwrap().contains("no Landlock"), "{for_gradescope:?}");
    let trusted = without_landlock(&[&grade[..], &["--no-sandbox"]].concat());
    assert!(trusted.status == 0 && trusted.out.contains("100 of 100"), "{trusted:?}");
    let checked = without_landlock(&CHECK);
    assert!(checked.status == 0 && checked.err.contains("warning: programs are not confined"), "{checked:?}");
}

#[test]
fn before_linux_6_12_a_program_can_signal_only_itself() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = with_solution();
    let old_kernel = landlock_2(&folder);
    folder.write("signals.c", include_str!("classes/signals.c")).gcc("gcc", "signals.c", "signals");
    // The bystander leads a group of its own, and ignores the signal that is sent.
    let mut bystander = Command::new("cat").stdin(Stdio::piped()).process_group(0).spawn().unwrap();
    let target = bystander.id().to_string();
    let free =
        run(folder.command(&["run", "signals", "--no-sandbox"]).env("LD_PRELOAD", &old_kernel), format!("{target}\n"));
    let with_landlock_2 =
        run(folder.command(&["run", "signals"]).env("LD_PRELOAD", &old_kernel), format!("{target}\n"));
    let mut without_landlock = folder.command(&["run", "signals"]);
    refuse(libc::SYS_landlock_create_ruleset, libc::ENOSYS, &mut without_landlock);
    let without_landlock = run(&mut without_landlock, format!("{target}\n"));
    drop(bystander.stdin.take());
    bystander.wait().unwrap();

    let to_others =
        "kill kill-wide killpg tkill tgkill sigqueue tgsigqueue pidfd F_SETOWN F_SETOWN_EX FIOSETOWN SIOCSPGRP ";
    let to_itself = "raise kill-self kill-group sigqueue-self \n";
    assert!(free.out.starts_with(&format!("{to_others}{to_itself}")), "{free:?}");
    for ran in [with_landlock_2, without_landlock] {
        assert!(ran.out.starts_with(to_itself) && ran.err.contains("an abort"), "{ran:?}");
    }
    let graded = run(folder.command(&["grade", "zy12345.c", "--no-repair"]).env("LD_PRELOAD", &old_kernel), "");
    assert!(graded.out.contains("100 of 100") && !graded.err.contains("warning"), "{graded:?}");
}

#[test]
fn without_seccomp_only_trusted_code_runs() {
    if installed(&["gcc"]) {
        let folder = with_solution();
        let ran = refusing(libc::SYS_seccomp, libc::ENOSYS, folder.command(&CHECK));
        assert!(ran.status == 3 && ran.err.contains("seccomp") && ran.err.contains("--no-sandbox"), "{ran:?}");
        let ran = refusing(libc::SYS_seccomp, libc::ENOSYS, folder.command(&[&CHECK[..], &["--no-sandbox"]].concat()));
        assert_eq!(ran.status, 0, "{ran:?}");
    }
}

/// Root is the user at risk, since confinement takes its capabilities away.
#[test]
fn confinement_does_not_make_addresses_random_again() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let source = "#include <stdio.h>\n#include <sys/personality.h>\n\
        int main(void) { printf(\"%x\\n\", personality(0xffffffff)); }";
    folder.write("flags.c", source).write("tests/a.in", "");
    assert_eq!(run(Command::new("gcc").args(["flags.c", "-o", "flags"]).current_dir(folder.path("")), "").status, 0);
    let recorded = folder.ttt(&["record", "--program", "./flags", "--tests", "tests", "--no-sandbox"]);
    let confined = folder.ttt(&["check", "--program", "./flags", "--tests", "tests"]);
    assert!(recorded.status == 0 && confined.status == 0, "{recorded:?} {confined:?}");
}

#[test]
fn without_personality_a_c_file_repeats_and_a_native_program_is_warned_of() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let prints = r#"    int size;
        static int global;
        printf("%p %p %p %p", &size, &global, malloc(1), "text");
"#;
    folder.write("zy12345.c", solution_with(&[("    int size;\n", prints)]));
    let in_docker = |args: &[&str]| refusing(libc::SYS_personality, libc::EPERM, folder.command(args));
    let (first, second) = (in_docker(&CHECK), in_docker(&CHECK));
    assert!(first.status == 1 && first.out == second.out && !first.err.contains("personality"), "{first:?}{second:?}");
    let native = in_docker(&["check", "--program", TTT, "--suite", "fixtures", "3x3/row"]);
    assert!(native.status == 0 && native.err.contains("refuses `personality`"), "{native:?}");
}

#[test]
#[ignore = "slow: tries many limits"]
fn any_limit_on_processes_is_enough_or_is_named() {
    if !installed(&["gcc", "prlimit", "setpriv", "unshare"]) {
        return;
    }
    // The limit counts all of a user's processes and does not bind root, so the commands run as a user who has none.
    let folder = with_solution();
    fs::set_permissions(folder.path(""), fs::Permissions::from_mode(0o755)).unwrap();
    fs::copy(TTT, folder.path("ttt")).unwrap();
    let unused = format!("--reuid={}", 3_000_000 + std::process::id());
    let [as_user, user] = if rustix::process::geteuid().is_root() { ["setpriv", &unused] } else { ["unshare", "-r"] };
    let limited = |limit: u32, args: &[&str]| {
        let mut command = Command::new(as_user);
        command.args([user, "prlimit", &format!("--nproc={limit}"), "./ttt"]).args(args);
        run(command.current_dir(folder.path("")), "")
    };
    let check = [&CHECK[..], &["--jobs", "8"]].concat();
    for (limit, args) in [(1, &check[..]), (6, &check), (12, &["grade", "zy12345.c"])] {
        let ran = limited(limit, args);
        assert!(ran.status == 3 && ran.err.contains("a limit on processes"), "{limit}: {ran:?}");
    }
    assert_eq!(limited(1, &["check"]).status, 0);
    let least = (12..60).map(|limit| limited(limit, &check)).find(|ran| !ran.err.contains("a limit on processes"));
    assert_eq!(least.as_ref().map(|ran| ran.status), Some(0), "{least:?}");
}

#[test]
fn a_noexec_folder_for_temporary_files_is_named() {
    let folder = with_solution();
    let mounted = |then: &str| {
        let mut command = Command::new("unshare");
        command.args(["-rm", "sh", "-c", &format!("mount -t tmpfs -o noexec none tmp && {then}"), TTT]);
        run(command.current_dir(folder.path("")).env("TMPDIR", folder.path("tmp")), "")
    };
    if installed(&["unshare"]) && (mounted("true").status == 0 || skip("it needs a mount of its own")) {
        let ran = mounted(r#""$0" check --program "$0""#);
        assert!(ran.status == 3 && ran.err.contains("noexec") && ran.err.contains("TMPDIR"), "{ran:?}");
    }
}

#[test]
fn under_landlock_2_a_readable_file_cannot_be_emptied() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = with_solution();
    let old_kernel = landlock_2(folder.write("kept.txt", "kept"));
    let kept = folder.path("kept.txt");
    let opens =
        format!("    int size;\n    open({kept:?}, O_RDONLY | O_TRUNC), open({kept:?}, O_ACCMODE | O_TRUNC);\n");
    let source = solution_with(&[("<stdlib.h>", "<stdlib.h>\n#include <fcntl.h>"), ("    int size;\n", &opens)]);
    folder.write("game.c", source).gcc("gcc", "game.c", "game");
    let check = |confinement: &[&str]| {
        let mut command = folder.command(&["check", "--program", "game", "--suite", "fixtures", "3x3/row"]);
        run(command.args(confinement).env("LD_PRELOAD", &old_kernel), "")
    };
    let ran = check(&["--allow-read", "kept.txt"]);
    assert!(ran.status == 0 && folder.read("kept.txt") == "kept", "{ran:?}");
    check(&["--no-sandbox"]);
    assert_eq!(folder.read("kept.txt"), "");
}

#[test]
fn a_hang_up_interrupts_unless_under_nohup() {
    for (wrapper, status) in [(&["env", "--default-signal=HUP"][..], 130), (&["nohup"], 0)] {
        let folder = with_solution();
        let go = folder.path("go");
        script(&folder, "game.sh", &format!("until [ -e {go:?} ]; do sleep 0.01; done; exec {TTT}"));
        let mut command = Command::new(wrapper[0]);
        command.args(&wrapper[1..]).args([TTT, "check", "--program", "game.sh", "--suite", "fixtures", "3x3/row"]);
        command.args(["--timeout", "500", "--allow-read", TTT]).current_dir(folder.path(""));
        command.env("TMPDIR", folder.path("tmp")).stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        wait_until(|| folder.processes_in_tmp() > 0);
        kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
        if status == 0 {
            fs::write(go, "").unwrap();
        }
        assert_eq!(child.wait().unwrap().code(), Some(status));
        folder.assert_tmp_is_unused();
    }
}

#[test]
fn cc_may_hold_a_path_with_spaces_and_arguments() {
    if installed(&["gcc"]) {
        let folder = with_solution();
        script(&folder, "my tools/my cc", "[ \"$1\" = -DFIRST ] && exec gcc \"$@\"");
        let path = folder.path("my tools/my cc");
        for cc in [format!("{} -DFIRST", path.display()), format!("{path:?} -DFIRST")] {
            let ran = run(folder.command(&CHECK).env("CC", cc), "");
            assert_eq!(ran.status, 0, "{ran:?}");
        }
    }
}
