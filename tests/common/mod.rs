//! What the integration tests share.

// Each test file uses its own part of this module.
#![allow(dead_code)]

pub mod exes;
pub mod sessions;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const TTT: &str = env!("CARGO_BIN_EXE_ttt");

/// A path in the checkout.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut command = assert_cmd::Command::from_std(std::mem::replace(command, Command::new("")));
    let output = command.write_stdin(input.as_ref()).env_remove("CLICOLOR_FORCE").output().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Ran { status: output.status.code().unwrap_or(-1), out: text(&output.stdout), err: text(&output.stderr) }
}

/// Runs `ttt` in the checkout, with `input` on standard input.
pub fn ttt(args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    run(Command::new(TTT).args(args).current_dir(repo("")), input)
}

/// A temporary folder to run `ttt` in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// How many processes work in the subfolder `tmp`, or below it.
    pub fn processes_in_tmp(&self) -> usize {
        let works_there = |entry: &std::fs::DirEntry| {
            entry.path().join("cwd").read_link().is_ok_and(|cwd| cwd.starts_with(self.path("tmp")))
        };
        std::fs::read_dir("/proc").unwrap().flatten().filter(works_there).count()
    }

    /// For a `ttt` that had `tmp` as its `TMPDIR`: it has left no process and no file.
    pub fn assert_tmp_is_unused(&self) {
        assert_eq!((self.processes_in_tmp(), std::fs::read_dir(self.path("tmp")).unwrap().count()), (0, 0));
    }

    /// Builds a C file in the folder, with no help from `ttt`.
    pub fn gcc(&self, compiler: &str, source: &str, program: &str) -> &Self {
        let built = run(Command::new(compiler).args([source, "-w", "-o", program]).current_dir(self.0.path()), "");
        assert_eq!(built.status, 0, "{}", built.err);
        self
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(TTT);
        command.args(args).current_dir(self.0.path());
        command
    }

    pub fn ttt(&self, args: &[&str]) -> Ran {
        run(&mut self.command(args), "")
    }
}

/// Waits for something that must happen. The deadline only keeps a failing test from hanging.
pub fn wait_until(mut happened: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !happened() {
        assert!(start.elapsed().as_secs() < 120, "it never happened");
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}

/// Whether these programs are installed. If not, says that the test is skipped,
/// or fails it when `TTT_NO_SKIP` is set, as in CI.
pub fn installed(programs: &[&str]) -> bool {
    let runs = |program: &&&str| {
        let mut command = Command::new(program);
        command.arg("--version").stdin(Stdio::null()).output().is_ok()
    };
    programs.iter().find(|program| !runs(program)).is_none_or(|missing| skip(&format!("{missing} is not installed")))
}

/// Says that the test is skipped and returns false, or fails it when `TTT_NO_SKIP` is set.
pub fn skip(reason: &str) -> bool {
    assert!(std::env::var_os("TTT_NO_SKIP").is_none(), "this test may not be skipped, but {reason}");
    // The test harness would hide an `eprintln!`.
    _ = writeln!(std::io::stderr(), "SKIPPED {}: {reason}", std::thread::current().name().unwrap_or("a test"));
    false
}
