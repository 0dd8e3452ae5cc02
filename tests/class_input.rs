//! Who is a student, in every layout of a download.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::Cursor;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;

use crate::classes::{Marks, zip};
use crate::common::{Folder, repo, run};
use crate::variants::SOLUTION;
use serde_json::{Value, json};

const MAIN: &str = "int main(void) { return 0; }\n";

/// Writes the files, where a name that ends in `/` is an empty folder, and gives each student's id and deduction.
#[track_caller]
fn students(files: &[&str], inputs: &[&str], expected: Value) -> Marks {
    let folder = Folder::new();
    for name in files {
        match name.ends_with('/') {
            true => fs::create_dir_all(folder.path(name)).unwrap(),
            false => _ = folder.write(name, format!("{MAIN}// {name}")),
        }
    }
    let marks = Marks::unbuilt(&folder, inputs, 3);
    assert_eq!(marks.columns(&["/id", "/deductions/submission"]), expected, "{files:?}");
    marks
}

#[test]
fn files_and_folders_are_students() {
    let flat = ["c/zy00001.c", "c/zy00002.c", "c/zy00002.exe", "c/notes.txt", "c/.vscode/tasks.json"];
    students(&flat, &["c"], json!([["zy00001", 0], ["zy00002", 30]])).assert_told("\"notes.txt\" is nobody's");
    students(&flat, &["c/zy00001.c"], json!([["zy00001", 0]]));
    students(&["c/ann/zy00001.c", "c/Ann/zy00001.c"], &["c"], json!([["Ann", 0], ["ann-2", 0]]))
        .assert_told("2 submissions would have the id zy00001");
    students(&["p/game.cbp", "p/main.c", "p/game.c"], &["p"], json!([["p", 30]]));
    students(&["zy00001/main.c", "zy00001/game.c"], &["zy00001"], json!([["zy00001", 30]]));
    students(&["c/Ann_7_assignsubmission_file/zy20118 (1).c"], &["c"], json!([["zy20118", 30]]));
    students(&["c/Default group_assignsubmission_file/zy00001.c"], &["c"], json!([["zy00001", 0]]));
}

#[test]
fn a_folder_of_late_work_holds_several_students() {
    let three = json!([["zy00002", 0], ["zy00003", 0], ["zy00001", 0]]);
    students(&["c/zy00001.c", "c/late/zy00002.c", "c/late/zy00003.c"], &["c"], three.clone())
        .assert_told("\"late\" is read as the work of several students");
    students(&["c/zoe/zy00001.c", "c/late/ann/zy00002.c", "c/late/bo/zy00003.c"], &["c"], three);
    students(&["c/zy00001.c", "c/late/ann.c", "c/late/bo.c"], &["c"], json!([["ann", 30], ["bo", 30], ["zy00001", 0]]));
    students(&["c/ann/main.c", "c/ann/old.c", "c/bo/zy00002.c"], &["c"], json!([["ann", 30], ["zy00002", 0]]));
}

#[test]
fn a_student_without_files_is_for_review() {
    let files = ["c/ann/", "c/bo/.DS_Store", "c/Cy_9_assignsubmission_onlinetext/onlinetext.html", "c/di_44_text.html"];
    let marks = students(&files, &["c"], json!([["Cy_9", 0], ["di_44", 0], ["ann", 0], ["bo", 0]]));
    assert!(
        marks.entries.iter().all(|entry| entry["mark"].is_null() && entry["review"].to_string().contains("no file"))
    );
}

#[test]
fn canvas_names_cost_nothing() {
    let files = [
        "c/leeann_101_5001_zy00001.c",
        "c/wubo_LATE_102_5002_zy00002-1.c",
        "c/LATE_anon_Ab3xY_5003_zy00003.c",
        "c/ngcy_104_5004_main.c",
        "c/ngcy_104_5005_my_game.h",
    ];
    students(&files, &["c"], json!([["zy00003", 0], ["zy00001", 0], ["ngcy_104", 30], ["zy00002", 0]]));
}

#[test]
fn canvas_names_with_underscores_cost_nothing() {
    let files = ["c/ann_123_456_zy00001.c", "c/team_a_124_457_zy00002.c", "c/team_b_c_LATE_125_458_zy00003-2.c"];
    let marks = students(&files, &["c"], json!([["zy00001", 0], ["zy00002", 0], ["zy00003", 0]]));
    assert_eq!(marks.columns(&["/name"]), json!([["ann"], ["team_a"], ["team_b_c"]]));

    // Two files cannot both have the number 124, so 1 is part of the team's name.
    let marks = students(&["c/team_1_124_457_main.c", "c/team_1_124_458_game.h"], &["c"], json!([["team_1_124", 30]]));
    assert_eq!(marks.entries[0]["file"], "main.c");
    let marks = students(&["c/team_1_124_457_zy00001.c"], &["c"], json!([["zy00001", 0]]));
    marks.assert_told("can be read in two ways. If the student called it \"457_zy00001.c\"");
}

#[test]
fn names_that_only_look_like_canvas_are_the_students_own() {
    let three = json!([["zy00001", 30], ["zy00002", 30], ["zy00003", 30]]);
    for files in [
        ["c/cw_2024_1_zy00001.c", "c/cw_2024_1_zy00002.c", "c/cw_2024_1_zy00003.c"],
        ["c/cw_2024_1_zy00001.c", "c/cw_2024_2_zy00002.c", "c/cw_2024_3_zy00003.c"],
        ["c/cw_1_2024_zy00001.c", "c/cw_2_2024_zy00002.c", "c/cw_3_2024_zy00003.c"],
        ["c/ann_2024_1_zy00001.c", "c/bo_2024_2_zy00002.c", "c/cy_2024_3_zy00003.c"],
        ["c/ann_2023_01_zy00001.c", "c/bo_2024_02_zy00002.c", "c/cy_2025_03_zy00003.c"],
        ["c/Ann_1_4_zy00001.c", "c/Bo_2_5_zy00002.c", "c/Cy_3_6_zy00003.c"],
        ["c/ann/cw_2024_1_zy00001.c", "c/bo/cw_2024_1_zy00002.c", "c/cy/cw_2024_1_zy00003.c"],
    ] {
        students(&files, &["c"], three.clone());
        students(&files, &files, three.clone());
    }
    let one_of_three = ["c/cw_2024_1_zy00001.c", "c/zy00002.c", "c/zy00003.c"];
    students(&one_of_three, &["c"], json!([["zy00001", 30], ["zy00002", 0], ["zy00003", 0]]));
    let dotted = ["c/cw.zy00001.c", "c/cw.zy00002.c", "c/cw.zy00002.exe"];
    let marks = students(&dotted, &["c"], json!([["zy00001", 30], ["zy00002", 30]]));
    assert!(!marks.by_id("zy00001").to_string().contains("zy00002"));
}

#[test]
fn a_file_that_was_dropped_into_canvas_download_stops_the_run() {
    let folder = Folder::new();
    folder.write("c/ann_1_4_zy00001.c", MAIN).write("c/bo_2_5_zy00002.c", MAIN).write("c/zy00003.c", MAIN);
    let ran = folder.ttt(&["grade", "c", "--out", "marks"]);
    assert!(
        ran.status == 2 && ran.err.contains("but \"zy00003.c\" is not") && !folder.path("marks").exists(),
        "{ran:?}"
    );
}

#[test]
fn a_later_input_replaces_only_the_same_student() {
    let (ann, bo) = ("a/Ann_7_assignsubmission_file/zy00001 (1).c", "a/Bo_8_assignsubmission_file/zy00002.c");
    for late in ["b/Ann_7/zy00001.c", "b/Ann/zy00001.c"] {
        let marks = students(&[ann, bo, late], &["a", "b"], json!([["zy00001", 0], ["zy00002", 0]]));
        marks.assert_told("replaced zy00001: the work in \"b\"");
        assert_eq!(marks.columns(&["/name", "/participant"]), json!([["Ann", 7], ["Bo", 8]]));
    }
    let again = "b/Bo_8_assignsubmission_file/main.c";
    students(&[bo, again], &["a", "b/Bo_8_assignsubmission_file"], json!([["zy00002", 30]]));
    students(&[bo, "b/Cy_9_assignsubmission_file/zy00002.c"], &["a", "b"], json!([["Bo_8", 0], ["Cy_9", 0]]));
    students(&[bo, "b/Old_8_assignsubmission_file/zy00009.c"], &["a", "b"], json!([["zy00002", 0], ["zy00009", 0]]));
    students(&["a/main.c", "b/main.c"], &["a", "b"], json!([["main.c", 30], ["main.c-2", 30]]));
    students(&["a/zy00001 (1).c", "b/zy00001.c"], &["a", "b"], json!([["zy00001", 0]]));
}

#[test]
fn a_number_that_the_sender_chose_replaces_nothing() {
    for (first, id) in [
        ("a/Ann_7_assignsubmission_file/zy00003.c", "Ann_7"),
        ("a/ann_101_5001_zy00003.c", "ann_101"),
        ("a/ann/zy00003.c", "ann"),
    ] {
        let files = [first, "b/zy00003.c"];
        for (inputs, ids) in [(["a", "b"], [id, "zy00003"]), (["b", "a"], ["zy00003", id])] {
            let marks = students(&files, &inputs, json!(ids.map(|id| json!([id, 0]))));
            assert!(marks.entries.iter().all(|entry| entry["review"].to_string().contains("also has the number")));
        }
    }
}

#[test]
fn a_name_alone_replaces_nothing() {
    let files = ["a/game.c", "b/game.c"];
    students(&files, &files, json!([["game.c", 30], ["game.c-2", 30]]));
    let files = ["mon/Li Wei/zy00001.c", "tue/Li Wei/main.c"];
    let marks = students(&files, &["mon", "tue"], json!([["zy00001", 0], ["Li Wei", 30]]));
    assert!(marks.entries.iter().all(|entry| entry["review"].to_string().contains("folder of the same name")));
    students(&["mon/Li Wei/zy00001.c", "tue/Li Wei/zy00001 (1).c"], &["mon", "tue"], json!([["zy00001", 30]]));
}

#[test]
fn a_students_zip_cannot_pose_as_a_download() {
    let posed = [("Bo_8_assignsubmission_file_/x.c", "posed"), ("zy00002.c", "posed"), ("zy00003.c", "posed")];
    for (name, files, input, count) in [
        ("late/zy00001.zip", &posed[..1], "late", 2),
        ("late/zy00001.zip", &posed[..], "late", 2),
        ("late/ann.zip", &posed[..1], "late", 2),
        ("late/zy00001.zip", &posed[..], "late/zy00001.zip", 4),
    ] {
        let folder = Folder::new();
        folder.write("class/Bo_8_assignsubmission_file_/zy00002.c", MAIN).write(name, zip(files));
        let marks = Marks::unbuilt(&folder, &["class", input], 3);
        assert_eq!(marks.columns(&["/replaced"]), json!(vec![json!([[]]); count]), "{name} in {input}");
    }
}

#[test]
fn zips_are_read_like_folders() {
    let folder = Folder::new();
    let late = zip(&[("zy00002.c", MAIN), ("zy00003.c", MAIN)]);
    folder.write("wrapped.zip", zip(&[("class/zy00001.c", MAIN.as_bytes()), ("class/late.zip", &late)]));
    folder.write("zy00004.zip", zip(&[("main.c", MAIN), ("empty.c", "")]));
    let deflate64 = repo("tests/data/class/deflate64.zip");
    let marks = Marks::unbuilt(&folder, &["wrapped.zip", "zy00004.zip", deflate64.to_str().unwrap()], 3);
    assert_eq!(marks.columns(&["/id"]), json!([["zy00002"], ["zy00003"], ["zy00001"], ["zy00004"], ["zy12345"]]));
    assert!(folder.read("marks/sources/zy12345/zy12345.c").contains("void BoardDawing"));
}

#[test]
fn names_in_a_zip_are_cp437_or_gbk() {
    for (raw, name) in [
        (&b"Ren\x82e"[..], "Renée"),
        (b"M\x81ller \x90ric", "Müller Éric"),
        (b"\xd5\xc5\xce\xb0", "张伟"),
        (b"\x8f\x88\x82\xa5", "張偉"),
    ] {
        let (folder, stand_in) = (Folder::new(), "Q".repeat(raw.len()));
        let mut bytes = zip(&[(&format!("{stand_in}_7_assignsubmission_file/zy00001.c"), MAIN)]);
        while let Some(at) = memchr::memmem::find(&bytes, stand_in.as_bytes()) {
            bytes[at..at + raw.len()].copy_from_slice(raw);
        }
        assert_eq!(Marks::unbuilt(folder.write("class.zip", bytes), &["class.zip"], 3).entries[0]["name"], name);
    }
}

#[test]
fn results_inside_the_class_are_no_student() {
    let folder = Folder::new();
    folder.write("marks/Ann_7_assignsubmission_file_zy00001.c", MAIN).write("zy00002.c", MAIN);
    for path in ["marks", "marks", "."] {
        assert_eq!(Marks::unbuilt(&folder, &[path], 3).entries.len(), 1);
    }
    fs::remove_file(folder.path("marks/Ann_7_assignsubmission_file_zy00001.c")).unwrap();
    fs::rename(folder.path("marks"), folder.path("old")).unwrap();
    let marks = Marks::unbuilt(folder.write("old/notes.txt", ""), &["."], 3);
    assert_eq!(marks.columns(&["/id"]), json!([["zy00002"]]));
    marks.assert_told("\"old\" holds earlier results");
}

#[test]
fn an_unreadable_folder_costs_only_its_student() {
    let folder = Folder::new();
    folder.write("class/ann/zy00001.c", MAIN).write("class/bo/zy00002.c", MAIN);
    let allow = |path, mode| fs::set_permissions(folder.path(path), fs::Permissions::from_mode(mode)).unwrap();
    allow("", 0o777);
    allow("class/ann", 0);
    // Root may read anything, and another user may not reach the build's folder.
    let mut command = std::process::Command::new(folder.path("ttt"));
    fs::hard_link(crate::common::TTT, folder.path("ttt"))
        .or_else(|_| fs::copy(crate::common::TTT, folder.path("ttt")).map(drop))
        .unwrap();
    if rustix::process::geteuid().is_root() {
        command.uid(65534);
    }
    command.args(["grade", "class", "--out", "marks"]).env("CC", "no-such-compiler").current_dir(folder.path(""));
    let marks = Marks::read(&folder, run(&mut command, ""), 3);
    allow("class/ann", 0o700);
    assert_eq!(marks.columns(&["/id"]), json!([["ann"], ["zy00002"]]));
    assert!(marks.by_id("ann")["review"].to_string().contains("Permission denied"));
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
