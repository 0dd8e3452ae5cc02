//! The help texts, and the examples in the README.

mod common;

use std::process::Command;

use common::{run, ttt};

#[test]
fn help() {
    for command in [
        "help",
        "play",
        "solo",
        "replay",
        "check",
        "record",
        "grade",
        "learn",
        "coursework",
        "run",
        "solve",
        "gui",
        "completions",
    ] {
        let args = if command == "help" { vec!["-h"] } else { vec![command, "-h"] };
        insta::assert_snapshot!(command, run(Command::new(common::TTT).args(args).env("COLUMNS", "100"), "").out);
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(ttt(&["completions", shell], "").out.contains("worksheet"), "{shell}");
    }
}

/// Runs each `$` line of the README's `console` blocks in a copy of the cases and examples, and compares what follows it.
#[test]
#[cfg(target_os = "linux")]
fn the_readmes_examples_are_true() {
    use common::{Folder, installed, repo};
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    assert_eq!(
        run(
            Command::new("cp").arg("-r").args(["fixtures", "snapshots", "examples"].map(repo)).arg(folder.path("")),
            ""
        )
        .status,
        0
    );
    let path =
        format!("{}:{}", std::path::Path::new(common::TTT).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let readme = std::fs::read_to_string(repo("README.md")).unwrap();
    let blocks = readme.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let ran = run(Command::new("sh").args(["-c", command]).env("PATH", &path).current_dir(folder.path("")), "");
        assert_eq!(ran.out.trim_end(), expected.trim_end(), "{command}\n{}", ran.err);
    }
}
