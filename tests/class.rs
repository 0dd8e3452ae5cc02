//! What goes into `ttt grade` and what comes out: layouts, refusals, CSV, the worksheet and the pages.
#![cfg(target_os = "linux")]

mod browser;
mod classes;
mod common;
mod variants;

use std::fs;
use std::io::Cursor;
use std::process::Stdio;

use browser::{Browser, eventually};
use classes::{Marks, zip};
use common::{Folder, installed, run, wait_until};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;
use variants::{SOLUTION, solution_with, with_faults};

const HOSTILE: &str = "=1+1 <img src=x onerror=alert(1)>";

/// Moodle's download, with all three layouts at once.
fn moodle_zip() -> Vec<u8> {
    let (head, tail) = SOLUTION.split_at(SOLUTION.find("int main").unwrap());
    let project_main = format!("#include <stdio.h>\n#include \"game.h\"\n{tail}");
    let header = "#define MIN_SIZE 3\n#define MAX_SIZE 6\nint ReadNumber(void), PlayGame(int), PlayAgain(void);\n";
    let own_zip = zip(&[("work/zy10006.c", SOLUTION), ("__MACOSX/work/._zy10006.c", "\0")]);
    let (diagonal, script) =
        (with_faults(&["no-diagonal"]), solution_with(&[("Welcome to", "<script>alert(1)</script> to")]));
    zip(&[
        ("Ann Lee_101_assignsubmission_file/zy10001.c", SOLUTION.as_bytes()),
        ("Ann Lee_101_assignsubmission_file/.DS_Store", b"\0"),
        ("Ann Lee_101_assignsubmission_onlinetext/onlinetext.html", b"<p>Hello</p>"),
        ("__MACOSX/Ann Lee_101_assignsubmission_file/._zy10001.c", b"\0"),
        ("José Ñu_102_assignsubmission_file_/zy12345.c", diagonal.as_bytes()),
        ("José Ñu_102_assignsubmission_file_/Thumbs.db", b"\0"),
        ("张伟_103_assignsubmission_file_zy12345.c", SOLUTION.as_bytes()),
        ("Di_Wu_104_assignsubmission_file_main.c", SOLUTION.as_bytes()),
        ("Eve Ng_105_assignsubmission_file/zy10005.c.txt", SOLUTION.as_bytes()),
        ("Fay Oh_106_assignsubmission_file/work.zip", &own_zip),
        ("Gus Po_107_assignsubmission_file/game/game.cbp", b"<CodeBlocks_project_file/>"),
        ("Gus Po_107_assignsubmission_file/game/main.c", project_main.as_bytes()),
        ("Gus Po_107_assignsubmission_file/game/game.c", head.as_bytes()),
        ("Gus Po_107_assignsubmission_file/game/game.h", header.as_bytes()),
        ("Gus Po_107_assignsubmission_file/game/obj/Debug/main.o", b"\0"),
        ("Hal Qi_108_assignsubmission_file/zy10008.docx", b"PK\x03\x04\0"),
        ("Ida Ro_109_assignsubmission_file/zy10009.c", b""),
        (&format!("{HOSTILE}_110_assignsubmission_file/zy10010.c"), script.as_bytes()),
    ])
}

const MOODLE_MARKS: [(u64, &str, f64); 10] = [
    (101, "Ann Lee", 100.0),
    (102, "José Ñu", 93.6),
    (103, "张伟", 100.0),
    (104, "Di_Wu", 70.0),
    (105, "Eve Ng", 70.0),
    (106, "Fay Oh", 70.0),
    (107, "Gus Po", 70.0),
    (108, "Hal Qi", 0.0),
    (109, "Ida Ro", 0.0),
    (110, HOSTILE, 95.0),
];

#[test]
fn moodles_zip_is_marked_alike_whatever_the_jobs() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let marks = Marks::of(folder.write("class.zip", moodle_zip()), &["class.zip", "--jobs", "5"], 0);
    assert_eq!(marks.entries.len(), MOODLE_MARKS.len());
    for (participant, name, mark) in MOODLE_MARKS {
        let entry = marks.entries.iter().find(|entry| entry["participant"] == participant).unwrap();
        assert!(entry["name"] == name && entry["mark"].as_f64() == Some(mark), "{entry}");
        let page = folder.read(&format!("marks/{}", entry["feedback"].as_str().unwrap()));
        assert!(MOODLE_MARKS.iter().all(|(_, other, _)| *other == name || !page.contains(other)), "{name}");
    }
    assert_eq!(marks.by_id("zy10001")["file"], "zy10001.c");
    assert!(marks.ran.out.contains("10 submissions: 10 marked"), "{}", marks.ran.out);

    let csv = folder.read("marks/marks.csv");
    let rows: Vec<_> = csv::Reader::from_reader(csv.strip_prefix('\u{feff}').unwrap().as_bytes())
        .into_records()
        .map(Result::unwrap)
        .collect();
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@'])) && csv.ends_with("\r\n"));
    assert!(rows.iter().any(|row| (&row[1], &row[4]) == ("张伟", "100")), "{csv}");

    let first = folder.read("marks/marks.json");
    Marks::of(&folder, &["class.zip", "--jobs", "1"], 0);
    assert_eq!(folder.read("marks/marks.json"), first);
}

#[test]
fn folders_and_single_files_are_classes_too() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    for name in [
        "flat/zy00001.c",
        "flat/zy00002.c",
        "flat/zy00002.exe",
        "flat/notes.txt",
        "each/ann/zy00001.c",
        "each/bo/zy00001.c",
    ] {
        folder.write(name, SOLUTION);
    }
    folder.write("wrapped.zip", zip(&[("class/zy00001.c", SOLUTION), ("class/zy00002.c", SOLUTION)]));
    folder.write("zy00003.zip", zip(&[("main.c", SOLUTION), ("empty.c", "")]));
    for (path, expected) in [
        ("flat", json!([["zy00001", 100], ["zy00002", 70]])),
        ("each", json!([["ann", 100], ["bo", 100]])),
        ("wrapped.zip", json!([["zy00001", 100], ["zy00002", 100]])),
        ("zy00003.zip", json!([["zy00003", 70]])),
        ("flat/zy00001.c", json!([["zy00001", 100]])),
    ] {
        let marks = Marks::of(&folder, &[path], 0);
        assert_eq!(
            json!(marks.entries.iter().map(|entry| [&entry["id"], &entry["mark"]]).collect::<Vec<_>>()),
            expected
        );
        assert_eq!(
            fs::read_dir(folder.path("marks/feedback")).unwrap().count(),
            marks.entries.len(),
            "no page of an earlier run stays"
        );
    }
}

#[test]
fn results_inside_the_class_are_no_student() {
    if installed(&["gcc"]) {
        let folder = Folder::new();
        folder.write("marks/zy00001.c", "").write("zy00002.c", "");
        for path in ["marks", "marks", "."] {
            assert_eq!(Marks::of(&folder, &[path], 0).entries.len(), 1);
        }
    }
}

#[test]
fn an_unsound_zip_is_refused_and_nothing_is_written() {
    let whole = zip(&[("zy00001.c", SOLUTION)]);
    let mut link = zip::ZipWriter::new(Cursor::new(Vec::new()));
    link.add_symlink("zy00001.c", "../elsewhere.c", zip::write::SimpleFileOptions::default()).unwrap();
    let mut corrupt = whole.clone();
    corrupt[200] ^= 0xff;
    // The unpacked size stands 24 bytes into the entry's record in the central directory.
    let mut huge = whole.clone();
    let record = huge.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    huge[record + 24..record + 28].copy_from_slice(&2_000_000_000u32.to_le_bytes());
    for (bytes, words) in [
        (whole[..whole.len() / 2].to_vec(), "not a whole zip"),
        (corrupt, "is damaged"),
        (zip(&[("a/../../zy00001.c", SOLUTION)]), "leaves the folder"),
        (zip(&[("..\\zy00001.c", SOLUTION)]), "leaves the folder"),
        (zip(&[("/zy00001.c", SOLUTION)]), "leaves the folder"),
        (link.finish().unwrap().into_inner(), "is a link"),
        (huge, "limit of 1024 MiB"),
        (zip(&[("__MACOSX/._a", "")]), "no submission"),
    ] {
        let folder = Folder::new();
        let ran = folder.write("class.zip", bytes).ttt(&["grade", "class.zip", "--out", "marks"]);
        assert!(ran.status == 2 && ran.err.starts_with("ttt: class.zip: ") && ran.err.contains(words), "{ran:?}");
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    }
}

#[test]
fn the_worksheet_gets_grades_and_keeps_the_rest() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .write("class/Ann_7_assignsubmission_file_main.c", SOLUTION)
        .write("class/Bo_8_assignsubmission_file_zy00002.c", SOLUTION);
    folder
        .write("class/Cy_9_assignsubmission_file_work.rar", "")
        .write("class/Di_10_assignsubmission_file_zy00004.c", "");
    let english = |[ann, bo, comment]: [&str; 3]| {
        format!(
            "\u{feff}Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n\
             Participant 7,\"Lee, Ann\",{ann},50.00,-,{comment}\nParticipant 8,Bo,{bo},50.00,-,Well done\n\
             Participant 9,Cy,12.00,50.00,\"Monday, 1 June\",\nParticipant 77,Absent,,50.00,-,\n"
        )
    };
    let german = |[ann, bo, _]: [&str; 3]| {
        let grades = [ann, bo].map(|grade| grade.replace('.', ","));
        format!(
            "ID;Name;Bewertung;Bestwertung;Zuletzt\r\nTeilnehmer/in7;Ann;{};50,00;-\r\nTeilnehmer/in8;Bo;{};50,00;-\r\n",
            grades[0], grades[1]
        )
    };
    for sheet in [english, german] {
        let marks = Marks::of(folder.write("sheet.csv", sheet([""; 3])), &["class", "--worksheet", "sheet.csv"], 3);
        assert_eq!(
            folder.read("marks/worksheet.csv"),
            sheet(["35.00", "50.00", "Functionality: 100 of 100. Submission: minus 30."])
        );
        assert!(marks.ran.err.contains("no row for zy00004"), "{}", marks.ran.err);
    }
    let ran = folder.write("sheet.csv", "a,b,c\nx,y,z\n").ttt(&[
        "grade",
        "class",
        "--out",
        "marks",
        "--worksheet",
        "sheet.csv",
    ]);
    assert!(ran.status == 2 && ran.err.contains("sheet.csv:1: this is not Moodle's"), "{ran:?}");
}

#[test]
fn an_interruption_or_a_missing_compiler_makes_no_zero() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    Marks::of(folder.write("class/zy00001.c", SOLUTION), &["class"], 0);
    let earlier = folder.read("marks/marks.json");
    folder.write("class/zy00002.c", "int main(void) { for (;;) {} }");
    fs::create_dir(folder.path("tmp")).unwrap();
    let mut command = folder.command(&["grade", "class", "--out", "marks", "--timeout", "500"]);
    let mut child = command.env("TMPDIR", folder.path("tmp")).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| {
        walkdir::WalkDir::new(folder.path("tmp")).into_iter().flatten().any(|entry| entry.file_name() == "program")
    });
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(folder.read("marks/marks.json"), earlier);
    folder.assert_tmp_is_unused();

    let ran = run(folder.command(&["grade", "class", "--out", "marks"]).env("CC", "no-such-compiler"), "");
    assert!(ran.status == 3 && ran.out.contains("0 marked, 2 for review"), "{ran:?}");
}

#[test]
fn the_pages_work_in_a_browser() {
    if !installed(&["gcc", "chromium", "chromedriver"]) {
        return;
    }
    let folder = Folder::new();
    Marks::of(folder.write("class.zip", moodle_zip()), &["class.zip"], 0);
    let browser = Browser::start();
    let open = |page: &str| browser.open(&format!("file://{}", folder.path(page).display()));
    open("marks/index.html");
    assert!(browser.texts("#class td:nth-child(2)").contains(&HOSTILE.to_owned()));
    assert!(
        browser.text("#commonest").contains("The file has the wrong name")
            && browser.text("#review").contains("zy10008")
    );
    assert_eq!(browser.texts(".histogram b"), ["2", "0", "0", "0", "0", "0", "0", "4", "0", "4"]);
    let mut sorted = ["0", "0", "70", "70", "70", "70", "93.6", "95", "100", "100"];
    for _ in 0..2 {
        browser.click("#class th:nth-child(3) button");
        eventually(|| browser.texts("#class td:nth-child(3)"), sorted);
        sorted.reverse();
    }
    browser.click("#class a[href$='zy10010.html']");
    browser.wait_for_text("#mark", "95 / 100");
    assert!(browser.text("h3").contains("<script>alert(1)</script>"));
    assert_eq!(browser.eval("document.querySelectorAll('script, img').length"), 0);

    let report = folder.write("game.c", with_faults(&["one-line-missed"])).ttt(&[
        "check",
        "--program",
        "game.c",
        "--format",
        "html",
    ]);
    folder.write("report.html", report.out);
    open("report.html");
    assert_eq!(browser.texts(".board .line").len(), 4);
    let tops = browser.eval("[...document.querySelectorAll('figure')].map((figure) => figure.offsetTop)");
    assert!(tops[0] == tops[1] && browser.text("figure .differs").contains("wins!"), "{tops}");
    assert_eq!(browser.errors(), [""; 0]);
}
