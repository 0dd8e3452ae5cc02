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
    assert_eq!(
        roxmltree::Document::parse(&xml).unwrap().descendants().filter(|node| node.has_tag_name("failure")).count(),
        3
    );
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
            verbose.out.contains("(costs no marks)") && verbose.out.matches("Player·1·(O)").count() == 2,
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
