//! The help texts, and the examples in the README and the guides.

use std::process::Command;

use crate::common::{run, ttt};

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
        insta::assert_snapshot!(
            command,
            run(Command::new(crate::common::TTT).args(args).env("COLUMNS", "100"), "").out
        );
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(ttt(&["completions", shell], "").out.contains("worksheet"), "{shell}");
    }
}

#[cfg(target_os = "linux")]
mod examples {
    use std::path::Path;
    use std::process::Command;

    use crate::classes::zip;
    use crate::common::{Folder, TTT, installed, repo, run};
    use crate::variants::{SOLUTION, edit, with_faults};

    /// Runs each `$` line of the page's `console` blocks in `folder`, and compares standard output with the lines that
    /// follow it. A last line of `...` stands for the rest of the output.
    fn assert_true(page: &str, folder: &Folder) {
        let path = format!("{}:{}", Path::new(TTT).parent().unwrap().display(), std::env::var("PATH").unwrap());
        let text = std::fs::read_to_string(repo(page)).unwrap();
        assert!(text.contains("```console"), "{page} has no example");
        for rest in text.split("```console").skip(1) {
            let block = rest.split("```").next().unwrap();
            // A block within a list is indented as far as its closing fence.
            let indent = &block[block.rfind('\n').unwrap()..];
            for example in block.replace(indent, "\n").split("\n$ ").skip(1) {
                let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
                let ran =
                    run(Command::new("sh").args(["-c", command]).env("PATH", &path).current_dir(folder.path("")), "");
                let is_true = match expected.trim_end().strip_suffix("...") {
                    Some(start) => ran.out.starts_with(start),
                    None => ran.out.trim_end() == expected.trim_end(),
                };
                assert!(is_true && ran.status != 2, "{page}: {command}\n{}{}", ran.out, ran.err);
            }
        }
    }

    #[test]
    fn an_archive_holds_no_solution_and_every_picture_that_it_shows() {
        let folder = Folder::new();
        assert_eq!(run(Command::new("bash").arg(repo(".ci/manual")).arg(folder.path("")), "").status, 0);
        let statements: Vec<_> = SOLUTION.lines().map(str::trim).filter(|line| line.len() > 20).collect();
        let mut quoted = std::collections::BTreeSet::new();
        for entry in walkdir::WalkDir::new(folder.path("")).into_iter().flatten().filter(|entry| entry.path().is_file())
        {
            let path = entry.path();
            assert!(path.extension().is_none_or(|ending| ending != "c") && !path.ends_with("check.png"), "{path:?}");
            let Ok(text) = std::fs::read_to_string(path) else { continue };
            quoted.extend(statements.iter().copied().filter(|statement| text.contains(statement)));
            for line in text.lines().filter(|line| line.starts_with("![")) {
                let picture = line.rsplit('(').next().unwrap().trim_end_matches(')');
                assert!(path.parent().unwrap().join(picture).exists(), "{path:?}: {picture}");
            }
        }
        assert!(quoted.len() <= 5 && folder.path("docs/student.md").exists(), "{quoted:?}");
    }

    #[test]
    fn the_readme_is_true() {
        if !installed(&["gcc"]) {
            return;
        }
        let folder = Folder::new();
        let sources = ["fixtures", "snapshots", "examples"].map(repo);
        assert_eq!(run(Command::new("cp").arg("-r").args(sources).arg(folder.path("")), "").status, 0);
        assert_true("README.md", &folder);
    }

    #[test]
    fn the_guide_to_exercises_is_true() {
        if !installed(&["gcc"]) {
            return;
        }
        let folder = Folder::new();
        assert_true("docs/exercises.md", folder.write("reference.c", include_str!("../examples/lab/reference.c")));
        assert!(folder.read("marks/marks.csv").contains("ann.c,yes,25,"));

        let guide = std::fs::read_to_string(repo("docs/exercises.md")).unwrap();
        folder.write("coursework.toml", guide.split("```toml").nth(1).unwrap().split("```").next().unwrap());
        folder.write("zy12345.c", folder.read("reference.c"));
        assert_eq!(folder.ttt(&["check", "zy12345.c"]).status, 0);
    }

    #[test]
    #[ignore = "slow: searches for repairs"]
    fn the_students_guide_is_true() {
        if !installed(&["gcc"]) {
            return;
        }
        assert_true("docs/student.md", Folder::new().write("zy12345.c", with_faults(&["no-diagonal"])));
    }

    #[test]
    #[ignore = "slow: learns a program, and marks a class with repairs"]
    fn the_teachers_guide_is_true() {
        if !installed(&["gcc"]) {
            return;
        }
        let faulty = edit(&with_faults(&["no-diagonal"]), &[("int size;", "int size, temp;")]);
        let download = zip(&[
            ("Student A_1_assignsubmission_file/zy10001.c", SOLUTION),
            ("Student B_2_assignsubmission_file/zy10002.c", faulty.as_str()),
            ("Student C_3_assignsubmission_file/zy10003.rar", ""),
        ]);
        let worksheet = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n\
            Participant 1,Student A,,100.00,-,\nParticipant 2,Student B,,100.00,-,\nParticipant 3,Student C,,100.00,-,\n";
        let folder = Folder::new();
        folder.write("class.zip", download).write("grades.csv", worksheet);
        folder.write("late/zy10003.c", include_str!("data/habits/beginner.c"));
        // A native build of our solution stands in for the exe, so that the test needs no wine.
        folder.write("zy00000.c", SOLUTION).gcc("gcc", "zy00000.c", "tic_tac_toe_3x3.exe");
        assert_true("docs/grading.md", &folder);
        assert!(folder.read("marks/worksheet.csv").contains("Appeal upheld"));
        assert!(folder.path("marks/feedback.zip").exists());
    }
}
