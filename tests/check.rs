//! `ttt check` and `ttt record` on the engine, and their reports.

use std::fs;

use crate::common::{Folder, repo, ttt};

fn row() -> String {
    fs::read_to_string(repo("snapshots/3x3/row.out")).unwrap()
}

fn with_snapshot(snapshot: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write("fixtures/row.txt", "# The bottom row.\n3\n6 3 7 1 8\nn\n").write("snapshots/row.out", snapshot);
    folder
}

/// A folder with the project's scripts and snapshots, each of which `edit` has changed.
fn checkout(edit: impl Fn(String) -> String) -> Folder {
    let folder = Folder::new();
    for root in ["fixtures", "snapshots"] {
        for entry in walkdir::WalkDir::new(repo(root)).into_iter().flatten().filter(|entry| entry.file_type().is_file())
        {
            let name = entry.path().strip_prefix(repo("")).unwrap().to_str().unwrap();
            let text = fs::read_to_string(entry.path()).unwrap();
            folder.write(name, if root == "snapshots" { edit(text) } else { text });
        }
    }
    folder
}

fn junit_failures(xml: &str) -> usize {
    roxmltree::Document::parse(xml).unwrap().descendants().filter(|node| node.has_tag_name("failure")).count()
}

#[test]
fn the_checkout_and_the_built_in_cases_pass() {
    let (checkout, elsewhere) = (ttt(&["check"], ""), Folder::new().ttt(&["check"]));
    let scripts = walkdir::WalkDir::new(repo("fixtures"))
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .count();
    assert_eq!((checkout.status, &checkout.out), (0, &format!("{scripts} passed, 0 failed, 0 skipped\n")));
    assert!(elsewhere.out == checkout.out && elsewhere.err.contains("built-in") && checkout.err.is_empty());
}

#[test]
fn known_damage_is_named() {
    let utf16: Vec<_> =
        format!("\u{feff}{}\r\n", row().replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let trimmed = row()
        .lines()
        .map(str::trim_ascii_end)
        .collect::<Vec<_>>()
        .join("\n")
        .replace("6:\n", "6: \x0c\n")
        .replace("r:\n", "r: \x0c\n");
    for (snapshot, words, is_unseen) in [
        (row().replace('\n', "\r\n").into_bytes(), "CRLF", true),
        (trimmed.into_bytes(), "trailing spaces were trimmed", true),
        ((row() + "\n").into_bytes(), "final newline", true),
        (format!("\u{feff}{}", row()).into_bytes(), "BOM", false),
        (utf16, "PowerShell", false),
        (row().replace('\x0c', "").into_bytes(), "no form feeds", false),
        (row()[..500].into(), "cut short", false),
        (Vec::new(), "is empty", false),
    ] {
        let folder = with_snapshot(snapshot);
        let ran = folder.ttt(&["check"]);
        assert!(ran.status == 1 && ran.out.contains(words) && ran.out.lines().count() < 40, "{words}: {}", ran.out);
        assert_eq!(folder.ttt(&["check", "--compare", "screen"]).status, i32::from(!is_unseen), "{words}");
    }
}

#[test]
fn every_report_tells_the_same_failures() {
    let folder = with_snapshot(row().replacen("Player 2, enter a number: ", "Player 2,\tenter 100% a number:", 1));
    folder
        .write("fixtures/a, b/new.txt", "3 0 3 1 4 2")
        .write("fixtures/short.in", "3\n4")
        .write("snapshots/old.out", "");
    folder.write("fixtures/good.TXT", "3 6 3 7 1 8").write("snapshots/good.out", row());
    for format in ["text", "json", "junit", "github", "gradescope"] {
        let ran = folder.ttt(&["check", "--format", format]);
        assert_eq!(ran.status, 1);
        insta::assert_snapshot!(format, ran.out);
    }
    let xml = folder.ttt(&["check", "--format", "junit"]).out;
    assert_eq!(junit_failures(&xml), 4);
}

#[test]
#[cfg(target_os = "linux")]
fn a_programs_report_explains_each_fault() {
    if crate::common::installed(&["gcc"]) {
        let source = crate::variants::with_faults(&["one-line-missed", "prompt-space"]);
        insta::assert_snapshot!(Folder::new().write("zy12345.c", source).ttt(&["check", "zy12345.c"]).out);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow: checks a program once for each format"]
fn every_ci_report_reaches_all_of_twelve_faults() {
    if !crate::common::installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let source = crate::variants::edit(
        &crate::variants::with_faults(&["no-rows", "overwrites", "no-clear"]),
        crate::variants::OWN_WORDING,
    );
    let report =
        |format| folder.write("zy12345.c", &source).ttt(&["check", "zy12345.c", "--size", "3", "--format", format]);
    let json = report("json").json();
    let titles: Vec<_> =
        json["failures"].as_array().unwrap().iter().map(|failure| failure["title"].as_str().unwrap()).collect();
    assert_eq!(titles.len(), 12, "{titles:?}");

    let (xml, github, gradescope) = (report("junit").out, report("github").out, report("gradescope").json());
    let document = roxmltree::Document::parse(&xml).unwrap();
    let told = document.descendants().filter(|node| node.has_tag_name("failure") && node.text().is_some());
    let names: Vec<_> = told.map(|node| node.parent().unwrap().attribute("name").unwrap()).collect();
    assert!(
        names.len() == 12 && github.matches("::error ").count() == 10 && github.contains("file=zy12345.c,line="),
        "{github}"
    );
    for (index, title) in titles.iter().enumerate() {
        assert!(names.iter().any(|name| name.starts_with(title)) && github.contains(title), "{title}");
        assert_eq!(gradescope["tests"][index]["name"], format!("{}. {title}", index + 1));
    }
}

#[test]
fn gradescope_gets_a_file_with_the_cause_whatever_goes_wrong() {
    for (wrong, cause) in [("absent.c", "absent.c"), ("--no-such-flag", "--no-such-flag")] {
        let ran = Folder::new().ttt(&["check", wrong, "--format", "gradescope"]);
        assert!(
            ran.status == 2 && ran.json()["score"] == 0.0 && ran.json()["output"].as_str().unwrap().contains(cause),
            "{ran:?}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_conforms_is_told_what_it_would_still_lose() {
    if crate::common::installed(&["gcc"]) {
        let folder = Folder::new();
        let ran = folder.write("main.c", crate::variants::SOLUTION).ttt(&["check", "main.c"]);
        assert!(ran.status == 0 && ran.err.is_empty() && ran.out.contains("main.c: 70 of 100\n"), "{ran:?}");
        let verbose = folder.write("main.c", crate::variants::with_faults(&["padded-last-row"])).ttt(&[
            "check",
            "main.c",
            "3x3/row",
            "--verbose",
        ]);
        assert!(
            verbose.out.contains("(costs nothing)") && verbose.out.matches("Player·1·(O)").count() == 2,
            "{verbose:?}"
        );
    }
}

#[test]
fn nothing_to_check_is_no_pass() {
    let folder = with_snapshot(row());
    fs::create_dir(folder.path("empty")).unwrap();
    for args in [
        &["--fixtures", "empty"][..],
        &["--fixtures", "absent"],
        &["column"],
        &["row", "rwo"],
        &["--size", "4"],
        &["--suite", "rules"],
    ] {
        assert_eq!(folder.ttt(&[&["check"], args].concat()).status, 2, "{args:?}");
    }
    assert_eq!(ttt(&["check", "3x3/row", "fixtures/4x4/tie.txt"], "").out, "2 passed, 0 failed, 0 skipped\n");
}

#[test]
fn two_scripts_cannot_share_a_snapshot_and_a_huge_one_is_refused() {
    let folder = with_snapshot(row());
    assert!(
        folder
            .write("fixtures/row.csv", "3,6,3,7,1,8")
            .ttt(&["check"])
            .out
            .contains("another script has the same name")
    );
    fs::remove_file(folder.path("fixtures/row.csv")).unwrap();
    fs::File::create(folder.path("snapshots/row.out")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert!(folder.ttt(&["check"]).out.contains("larger than the limit of 64 MiB"));
}

#[test]
fn record_writes_what_is_missing_and_replaces_only_by_force() {
    let folder = with_snapshot("edited");
    folder.write("fixtures/deep/new.txt", "3 6 3 7 1 8").write("fixtures/short.txt", "3");
    let ran = folder.ttt(&["record"]);
    assert!(
        ran.status == 1
            && ran.out.contains("- edited")
            && ran.out.contains("1 written, 0 unchanged, 0 skipped, 2 left alone"),
        "{ran:?}"
    );
    assert_eq!([folder.read("snapshots/deep/new.out"), folder.read("snapshots/row.out")], [row(), "edited".into()]);
    assert!(!folder.path("snapshots/short.out").exists());

    assert_eq!(folder.ttt(&["record", "--force", "row"]).status, 0);
    assert_eq!(folder.read("snapshots/row.out"), row());
    assert_eq!(fs::read_dir(folder.path("snapshots")).unwrap().count(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn record_keeps_a_snapshot_from_a_program_that_does_not_finish() {
    if crate::common::installed(&["gcc"]) {
        let folder = with_snapshot("kept");
        let ran = folder.write("game.c", crate::variants::with_faults(&["no-rows"])).ttt(&[
            "record",
            "--program",
            "game.c",
            "--force",
        ]);
        assert!(
            ran.status == 1 && ran.out.contains("nothing was recorded") && folder.read("snapshots/row.out") == "kept",
            "{ran:?}"
        );
    }
}

#[test]
fn the_built_in_cases_never_stand_in_for_a_lost_folder() {
    for (lost, words) in [("fixtures", "no script uses this snapshot"), ("snapshots", "this snapshot is missing")] {
        let folder = checkout(|text| text);
        fs::rename(folder.path(lost), folder.path("renamed")).unwrap();
        let renamed = folder.ttt(&["check"]);
        fs::create_dir(folder.path(lost)).unwrap();
        for ran in [renamed, folder.ttt(&["check"]), folder.ttt(&["check", "3x3"])] {
            assert!(
                ran.status == 1 && ran.out.matches(words).count() == 1 && ran.out.contains("\n0 passed"),
                "{ran:?}"
            );
        }
    }
    let folder = Folder::new();
    fs::create_dir(folder.path("snapshots")).unwrap();
    assert_eq!(folder.ttt(&["check"]).status, 2);
}

#[test]
fn a_snapshot_without_a_script_fails_in_every_format_unless_it_is_left_out() {
    let folder = with_snapshot(row());
    folder.write("snapshots/deep/old.OUT", row());
    for format in ["text", "json", "junit", "github", "gcc", "html", "gradescope"] {
        let ran = folder.ttt(&["check", "--format", format]);
        assert!(ran.status == 1 && ran.out.contains("old.OUT: no script uses this snapshot"), "{ran:?}");
    }
    assert_eq!(folder.ttt(&["check", "--format", "gradescope"]).json()["score"], 50.0);
    for (args, status) in [(&["row"][..], 0), (&["old"], 1), (&["--size", "3"], 1), (&["--fixtures", "fixtures"], 1)] {
        assert_eq!(folder.ttt(&[&["check"], args].concat()).status, status, "{args:?}");
    }
    for misspelt in ["fixtures/deep/old.text", "fixtures/deep/old.txt.bak", "fixtures/deep/old"] {
        let ran = folder.write(misspelt, "3 6 3 7 1 8").ttt(&["check"]);
        assert!(ran.status == 1 && ran.out.contains(&format!("If {misspelt} is its script")), "{ran:?}");
        fs::remove_file(folder.path(misspelt)).unwrap();
    }
    assert_eq!(folder.write("fixtures/deep/old.IN", "3 6 3 7 1 8").ttt(&["check"]).status, 0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_second_snapshot_in_capitals_is_not_passed_over() {
    let ran = with_snapshot(row()).write("snapshots/row.OUT", "wrong").ttt(&["check"]);
    assert!(ran.status == 1 && ran.out.contains("row.OUT: no script") && ran.out.contains("1 passed"), "{ran:?}");
}

#[test]
fn one_regression_is_told_once_and_listed_for_each_case() {
    let folder = checkout(|text| text.replace("Tic Tac", "Tik Tac"));
    let json = folder.ttt(&["check", "--format", "json"]).json();
    let cases: Vec<_> = json["failures"].as_array().unwrap().iter().map(|one| one["case"].as_str().unwrap()).collect();
    assert!(cases.len() >= 32 && json["failed"] == cases.len());
    assert_eq!(junit_failures(&folder.ttt(&["check", "--format", "junit"]).out), cases.len());
    for format in ["text", "github", "gcc", "html", "gradescope"] {
        let out = folder.ttt(&["check", "--format", format]).out;
        assert!(out.matches("The snapshot has").count() == 1 && cases.iter().all(|case| out.contains(case)), "{out}");
    }
    assert_eq!(folder.ttt(&["record"]).out.matches("Tik").count(), 1);

    assert_eq!(checkout(|text| text.replace('\n', "\r\n")).ttt(&["check"]).out.matches("FAIL").count(), 1);

    let folder = checkout(|text| text.replace("A tied", "A drawn").replace("Invalid move", "Wrong move"));
    let out = folder.ttt(&["check"]).out;
    assert!(out.matches("A·drawn").count() == 1 && out.contains("Wrong·move"), "{out}");
}

#[test]
fn a_snapshot_that_two_scripts_claim_is_left_alone() {
    let folder = with_snapshot("kept");
    let ran = folder.write("fixtures/row.in", "3 0 3 1 4 2").ttt(&["record", "--force", "--prune"]);
    assert!(ran.status == 1 && ran.out.contains("0 written, 0 unchanged, 0 skipped, 1 left alone"), "{ran:?}");
    assert!(ran.out.contains("row.in") && ran.out.contains("row.txt") && folder.read("snapshots/row.out") == "kept");
}

#[test]
fn prune_deletes_and_names_only_the_orphans_in_scope() {
    let folder = with_snapshot(row());
    folder.write("snapshots/old.out", "").write("snapshots/deep/gone.out", "").write("snapshots/notes.md", "");
    assert!(folder.ttt(&["record"]).err.contains("2 snapshots without a script"));
    assert_eq!(folder.ttt(&["record", "--prune", "--size", "3"]).status, 2);
    assert!(folder.ttt(&["record", "--prune", "row"]).out.ends_with(", 0 deleted\n"));

    let ran = folder.ttt(&["record", "--prune", "gone"]);
    assert!(ran.status == 0 && ran.out.starts_with("deleted snapshots/deep/gone.out\n"), "{ran:?}");
    assert!(folder.path("snapshots/old.out").exists());
    assert_eq!([folder.ttt(&["record", "--prune"]).status, folder.ttt(&["check"]).status], [0, 0]);
    assert!(folder.path("snapshots/notes.md").exists() && folder.read("snapshots/row.out") == row());
}

#[test]
fn prune_does_not_take_moved_scripts_for_deleted_ones() {
    let folder = with_snapshot("kept");
    let assert_refused = |args: &[&str]| {
        let ran = folder.ttt(&[&["record", "--prune", "--force"], args].concat());
        assert!(ran.status == 2 && folder.read("snapshots/row.out") == "kept", "{ran:?}");
    };
    folder.write("other/new.txt", "3 6 3 7 1 8").write("snapshots/new.out", row());
    assert_refused(&["--fixtures", "other"]);
    fs::rename(folder.path("fixtures"), folder.path("moved")).unwrap();
    assert_refused(&[]);
    assert_refused(&["row"]);
    fs::create_dir(folder.path("fixtures")).unwrap();
    assert_refused(&[]);
    fs::rename(folder.path("moved"), folder.path("fixtures/moved")).unwrap();
    assert_refused(&[]);
}

#[test]
#[cfg(unix)]
fn prune_deletes_nothing_that_is_reached_through_a_link() {
    use std::os::unix::fs::symlink;
    let folder = Folder::new();
    folder.write("fixtures/row.txt", "3 6 3 7 1 8").write("snapshots/shared.out", row()).write("elsewhere/a.out", "");
    symlink("shared.out", folder.path("snapshots/row.out")).unwrap();
    symlink("../elsewhere", folder.path("snapshots/linked")).unwrap();
    let ran = folder.ttt(&["record", "--prune"]);
    assert!(ran.status == 1 && ran.err.contains("snapshots/linked is a link"), "{ran:?}");
    assert!(folder.path("elsewhere/a.out").exists() && folder.read("snapshots/row.out") == row());
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_never_conforms_to_cases_that_were_not_run() {
    if !crate::common::installed(&["gcc"]) {
        return;
    }
    let folder = with_snapshot(row());
    folder.write("zy12345.c", crate::variants::SOLUTION).write("bad/a.txt", "3").write("bad/b.txt", "3 0 3 1 4 2");
    let check = |args: &[&str]| folder.ttt(&[&["check", "zy12345.c"], args].concat());
    for format in ["text", "json", "junit", "github", "gcc", "html", "gradescope"] {
        let ran = check(&["--fixtures", "bad", "--format", format]);
        assert!(
            ran.status == 1 && ran.out.contains("nothing could be run") && !ran.out.contains("conforms"),
            "{ran:?}"
        );
    }

    folder.write("snapshots/old.out", row());
    let partly = check(&["--suite", "fixtures"]);
    assert!(partly.status == 1 && partly.out.starts_with("zy12345.c passes 1 case, but 1 could not"), "{partly:?}");
    let gated = check(&["--min-mark", "90", "--format", "gradescope"]);
    assert!(gated.status == 1 && gated.json()["score"] == 100.0 && gated.out.contains("old.out"), "{gated:?}");
    assert_eq!(check(&["--suite", "rules", "tie-1"]).status, 0);

    // This program needs five in a row, so the only script is no whole game for it.
    let five = crate::variants::solution_with(&[("size == 3 ? 3 : 4", "size == 6 ? 4 : size")]);
    let ran = Folder::new().write("five.c", five).ttt(&["check", "five.c", "--suite", "fixtures", "5x5/row"]);
    assert!(ran.status == 2 && ran.err.contains("nothing could be run"), "{ran:?}");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow: checks a program twice in full"]
fn an_editor_gets_no_error_while_the_mark_is_high_enough() {
    if !crate::common::installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("zy12345.c", crate::variants::with_faults(&["prompt-typo"]));
    for (least, status, level) in [("0", 0, ": warning: "), ("100", 1, ": error: ")] {
        let ran = folder.ttt(&["check", "zy12345.c", "--no-repair", "--format", "gcc", "--min-mark", least]);
        assert!(ran.status == status && ran.out.contains(level), "{ran:?}");
        assert_eq!(ran.out.contains("error:"), status == 1, "{ran:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_repair_that_was_not_sought_is_not_said_to_be_absent() {
    if !crate::common::installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("zy12345.c", crate::variants::with_faults(&["prompt-typo"]));
    for flags in [&["--repaired", "out.c"][..], &["--show-repair"]] {
        let ran = folder.ttt(&[&["check", "zy12345.c", "--size", "3"], flags].concat());
        assert!(ran.status == 1 && ran.err.contains("no repair was sought") && ran.err.contains("--size"), "{ran:?}");
    }
    assert!(!folder.path("out.c").exists());
}
