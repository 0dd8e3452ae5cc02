//! Moodle's worksheet. The marks here come from decisions, so no program is built.
#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::process::Command;

use crate::classes::{Marks, decide, files_in, folder_with};
use crate::common::{Folder, installed, repo, run};
use serde_json::json;

const HEADER: &str = "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments\n";
const SHEET: [&str; 3] = ["class", "--worksheet", "sheet.csv"];

/// Ann, who has 70, and Bo, who has 100.
fn class() -> Folder {
    let folder = Folder::new();
    folder.write("class/Ann Lee_7_assignsubmission_file_zy00001.pdf", "");
    folder.write("class/Bo_8_assignsubmission_file_zy00002.pdf", "");
    decide(&folder, "zy00001,70,,,\"Late, <b>twice</b>\"\nzy00002,100,,,");
    folder.write("sheet.csv", format!("{HEADER}Participant 7,\"Lee, Ann\",,,50.00,-,\nParticipant 8,Bo,,,50.00,-,\n"));
    folder
}

/// Each row's grade and comment.
fn filled(folder: &Folder) -> Vec<(String, String)> {
    let text = folder.read("marks/worksheet.csv");
    let rows = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap);
    rows.map(|row| (row[3].to_owned(), row[6].to_owned())).collect()
}

/// Changes the filled worksheet, as a teacher would.
fn edit(folder: &Folder, from: &str, to: &str) {
    let text = folder.read("marks/worksheet.csv");
    assert!(text.contains(from), "{text}");
    folder.write("marks/worksheet.csv", text.replacen(from, to, 1));
}

fn grades(folder: &Folder) -> Vec<String> {
    filled(folder).into_iter().map(|(grade, _)| grade).collect()
}

#[test]
fn grades_and_reasons_go_in_and_the_rest_stays() {
    let folder = class();
    folder
        .write("class/Cy_9_assignsubmission_file_work.rar", "")
        .write("class/Di_10_assignsubmission_file_zy00004.pdf", "");
    let rest = "Participant 9,Cy,,12.00,50.00,\"Monday, 1 June\",\nParticipant 77,Absent,,,50.00,-,\n";
    let rows = format!("Participant 7,\"Lee, Ann\",,,50.00,-,\nParticipant 8,Bo,,,50.00,-,Well done\n{rest}");
    let marks = Marks::unplayed(folder.write("sheet.csv", format!("\u{feff}{HEADER}{rows}")), &SHEET, 3);
    marks.assert_told("no row for zy00004");
    let (text, (grade, comment)) = (folder.read("marks/worksheet.csv"), filled(&folder).remove(0));
    assert!(
        text.starts_with(&format!("\u{feff}{HEADER}")) && text.ends_with(&format!("50.00,50.00,-,Well done\n{rest}"))
    );
    assert!(grade == "35.00" && comment.starts_with("Mark: 70 of 100. Teacher: Late, &lt;b&gt;twice"), "{comment}");
    assert!(comment.contains("Submission: minus 30. The file has the wrong name. It is \"zy00001.pdf\""), "{comment}");

    let german = |[ann, bo]: [&str; 2]| {
        format!(
            "ID;Name;Bewertung;Bestwertung;Zuletzt\r\nTeilnehmer/in7;Ann;{ann};50,00;-\r\nTeilnehmer/in8;Bo;{bo};50,00;-\r\n"
        )
    };
    Marks::unplayed(folder.write("sheet.csv", german([""; 2])), &SHEET, 3)
        .assert_told("choose the separator semicolon");
    assert_eq!(folder.read("marks/worksheet.csv"), german(["35,00", "50,00"]));
}

#[test]
fn a_grade_changed_by_hand_is_kept() {
    for given in ["sheet.csv", "marks/worksheet.csv"] {
        let folder = class();
        Marks::unplayed(&folder, &SHEET, 0);
        let bo = folder.read("marks/worksheet.csv").lines().last().unwrap().to_owned();
        folder.write(
            "marks/worksheet.csv",
            format!("{HEADER}Participant 7,Ann Lee,,41.00,50.00,-,Appeal upheld\n{bo}\n"),
        );
        for _ in 0..2 {
            Marks::unplayed(&folder, &["class", "--worksheet", given], 0).assert_told("was set by hand, and is kept");
            assert_eq!(filled(&folder)[0], ("41.00".into(), "Appeal upheld".into()));
        }
    }
}

#[test]
fn our_own_grade_and_comment_are_renewed() {
    let folder = class();
    Marks::unplayed(&folder, &SHEET, 0);
    // Moodle exports the entities as signs, and the teacher has added words. Nothing is left of the first run.
    let exported =
        folder.read("marks/worksheet.csv").replace("&lt;", "<").replace("&gt;", ">").replace("]\"", "] See me.\"");
    let of_version_one = "Participant 8,Bo,,35.00,50.00,-,Functionality: 100 of 100. Submission: minus 30.";
    folder.write("sheet.csv", exported.replace(exported.lines().last().unwrap(), of_version_one));
    fs::remove_dir_all(folder.path("marks")).unwrap();
    decide(&folder, "zy00001,90,,,Appeal\nzy00002,20,,,");
    assert!(!Marks::unplayed(&folder, &SHEET, 0).ran.err.contains("by hand"));
    let [ann, bo] = &filled(&folder)[..] else { panic!() };
    assert!(
        ann.0 == "45.00" && ann.1.starts_with("Mark: 90 ") && ann.1.ends_with("] See me.") && !ann.1.contains("Late")
    );
    assert!(bo.0 == "10.00" && bo.1.starts_with("Mark: 20 "), "{bo:?}");
}

#[test]
fn an_edited_comment_stays_and_a_new_grade_beside_it_is_noted() {
    let folder = class();
    Marks::unplayed(&folder, &SHEET, 0);
    edit(&folder, "twice", "three times");
    decide(&folder, "zy00001,60,,,\nzy00002,100,,,");
    Marks::unplayed(&folder, &SHEET, 0).assert_told("the grade of zy00001 has changed");
    let (grade, comment) = filled(&folder).remove(0);
    assert!(grade == "30.00" && comment.contains("three times"), "{comment}");
}

#[test]
fn an_old_worksheet_is_not_left_to_be_uploaded() {
    let folder = class();
    Marks::unplayed(&folder, &SHEET, 0);
    Marks::unplayed(&folder, &["class"], 0)
        .assert_told("marks/earlier/1: this run writes no feedback.zip and worksheet.csv");
    assert!(!folder.path("marks/worksheet.csv").exists() && folder.path("marks/earlier/1/worksheet.csv").exists());
}

#[test]
fn a_teams_mark_goes_to_its_members_or_to_nobody() {
    let folder = Folder::new();
    folder.write("class/Team A_7_assignsubmission_file/zy00001.pdf", "");
    decide(&folder, "zy00001,80,,,");
    let rows = "Participant 5,Ann,Team A,,100,-,\nParticipant 6,Bo,Team A,,100,-,\nParticipant 7,Cy,Team B,,100,-,\n";
    Marks::unplayed(folder.write("sheet.csv", format!("{HEADER}{rows}")), &SHEET, 0);
    assert_eq!(grades(&folder), ["80.00", "80.00", ""]);
    assert!(!folder.path("marks/feedback.zip").exists(), "an older Moodle would give Team A's page to Cy");
    Marks::unplayed(folder.write("sheet.csv", format!("{HEADER}{}", rows.replace('7', "9"))), &SHEET, 0);
    assert!(folder.path("marks/feedback.zip").exists());
    Marks::unplayed(&folder, &["class"], 0).assert_told("for feedback.zip, give --worksheet");
    assert!(!folder.path("marks/feedback.zip").exists(), "nothing shows that 7 is no student's number");
    for header in [HEADER.replace("Group", "Other"), HEADER.replace("Full name", "Other")] {
        let sheet = format!("{header}{}", rows.replace("Team A", "Team C"));
        Marks::unplayed(folder.write("sheet.csv", sheet), &SHEET, 0).assert_told("is not in the worksheet");
        assert_eq!(grades(&folder), [""; 3]);
    }
}

#[test]
fn groups_that_differ_in_punctuation_are_not_one() {
    for (downloaded, [anns, bos], expected) in [
        ("Group 1.1", ["Group 1.1", "Group 11"], ["80.00", ""]),
        ("Group 11", ["Group 1.1", "Group 11"], ["", "80.00"]),
        ("Group 1.1", ["Group 2", "Group 11"], ["", ""]),
        ("Group 11", ["Group 1/1", "Group 11"], ["", ""]),
        ("RD", ["R&D", "Group 11"], ["80.00", ""]),
        ("Team-1", ["Team 1", "Group 11"], ["80.00", ""]),
    ] {
        let folder = Folder::new();
        folder.write(&format!("class/{downloaded}_70_assignsubmission_file/zy00001.pdf"), "");
        decide(&folder, "zy00001,80,,,");
        let rows = format!("Participant 5,Ann,{anns},,100,-,\nParticipant 6,Bo,{bos},,100,-,\n");
        Marks::unplayed(folder.write("sheet.csv", format!("{HEADER}{rows}")), &SHEET, 0);
        assert_eq!(grades(&folder), expected, "{downloaded} among {anns} and {bos}");
    }
}

#[test]
fn a_name_that_macos_unpacked_is_the_same_name() {
    let folder = Folder::new();
    folder.write("class/Jose\u{301}_7_assignsubmission_file/work.pdf", "");
    decide(&folder, "JOSÉ_7,８０,,,");
    Marks::unplayed(folder.write("sheet.csv", format!("{HEADER}Participant 7,José,,,100,-,\n")), &SHEET, 0);
    assert_eq!(grades(&folder), ["80.00"]);
}

#[test]
fn two_submissions_for_one_row_fill_it_with_neither() {
    let folder = class();
    folder.write("class/late/Bo_8_assignsubmission_file_zy00009.pdf", "");
    Marks::unplayed(&folder, &SHEET, 0).assert_told("another submission has the same row");
    assert_eq!(grades(&folder), ["35.00", ""]);
}

/// The text of each page in `feedback.zip`, by Moodle's number.
fn pages(folder: &Folder) -> BTreeMap<u64, String> {
    let mut pages = BTreeMap::new();
    let Ok(file) = File::open(folder.path("marks/feedback.zip")) else { return pages };
    let mut zip = zip::ZipArchive::new(file).unwrap();
    for index in 0..zip.len() {
        let entry = zip.by_index(index).unwrap();
        let number = entry.name().unwrap().split('_').nth(1).unwrap().parse().unwrap();
        pages.insert(number, std::io::read_to_string(entry).unwrap());
    }
    pages
}

/// Ann is zy00001, and Cy is zy00003. The addresses stand where the other worksheets have the group.
const WITH_ADDRESSES: &str = "Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade),Feedback comments\n\
    Participant 7,Ann Lee,zy00001@example.edu,,100,-,\nParticipant 9,Cy Wu,ZY00003@example.edu,,100,-,\n";
const WITH_LATE: [&str; 4] = ["class", "late", "--worksheet", "sheet.csv"];

#[test]
fn the_worksheets_addresses_say_whose_a_file_is() {
    for (anns, cys) in [
        ("class/Ann Lee_7_assignsubmission_file/zy00003.c", None),
        ("class/Ann Lee_7_assignsubmission_file/zy00003.c", Some("class/Cy Wu_9_assignsubmission_file/main.c")),
        ("class/Ann Lee_7_assignsubmission_file/zy00003.c", Some("class/Cy Wu_9_assignsubmission_file/zy00001.c")),
        ("class/Ann Lee/zy00003.c", None),
    ] {
        let folder = Folder::new();
        folder.write("sheet.csv", WITH_ADDRESSES).write(anns, "anns_code").write("late/zy00003.c", "cys_code");
        if let Some(cys) = cys {
            folder.write(cys, "first_try");
        }
        decide(&folder, "zy00001,10,,,\nzy00003,30,,,");
        Marks::unbuilt(&folder, &WITH_LATE, 0).assert_told("the worksheet gives that number to Cy Wu");
        assert_eq!(grades(&folder), ["10.00", "30.00"], "{anns} {cys:?}");
        let pages = pages(&folder);
        assert!(pages[&7].contains("anns_code") && !pages[&7].contains("cys_code") && !pages[&7].contains("Cy Wu"));
        assert!(pages[&9].contains("cys_code") && !pages[&9].contains("anns_code"));
    }
}

#[test]
fn a_decision_under_a_number_that_is_anothers_is_refused() {
    let folder = Folder::new();
    folder.write("sheet.csv", WITH_ADDRESSES).write("class/Ann Lee_7_assignsubmission_file/zy00003.pdf", "");
    decide(&folder, "zy00003,30,,,");
    let ran = folder.ttt(&[&["grade", "--out", "marks"], &SHEET[..]].concat());
    assert!(ran.status == 2 && ran.err.contains("decisions.csv:2:") && ran.err.contains("write zy00001"), "{ran:?}");
    // The download's name for a student serves as well as the id.
    decide(&folder, "Ann Lee_7,30,,,");
    Marks::unplayed(&folder, &SHEET, 0);
    assert_eq!(grades(&folder), ["30.00", ""]);
}

#[test]
fn where_the_worksheet_cannot_say_whose_a_file_is_moodle_gets_nothing() {
    if !installed(&["gcc"]) {
        return;
    }
    let without_addresses = WITH_ADDRESSES.replace("zy00001", "ann").replace("ZY00003", "cy");
    for (sheet, first, why, students) in [
        (&*without_addresses, "class/Ann Lee_7_assignsubmission_file/zy00003.c", "also has the number zy00003", 2),
        (WITH_ADDRESSES, "class/lee/zy00003.c", "points to Ann Lee, but the worksheet gives its number to Cy Wu", 2),
        (WITH_ADDRESSES, "class/Ann Lee_zy00003.c", "points to Ann Lee", 2),
    ] {
        let folder = Folder::new();
        folder.write("sheet.csv", sheet).write(first, "").write("late/zy00003.c", " ");
        let marks = Marks::unplayed(&folder, &[&WITH_LATE[..], &["--no-repair"]].concat(), 0);
        marks.assert_told(why);
        marks.assert_told(&format!("{students} marked, mean 0, {students} for review"));
        assert!(grades(&folder) == ["", ""] && pages(&folder).is_empty());
    }
}

#[test]
fn later_work_does_not_lift_the_doubt_about_a_number() {
    for (first, later) in [
        ("class/ann/zy00003.pdf", "late/ann/main.pdf"),
        ("class/ann_101_5001_zy00003.pdf", "late/ann_101_5002_main.pdf"),
    ] {
        let folder = Folder::new();
        folder.write("sheet.csv", WITH_ADDRESSES).write(first, "").write(later, "");
        let marks = Marks::unplayed(&folder, &WITH_LATE, 0);
        assert!(marks.by_id("zy00003")["review"].to_string().contains("points to Ann Lee"), "{first}");
    }
}

#[test]
fn a_name_that_the_worksheet_has_once_is_one_sender() {
    let without_numbers = WITH_ADDRESSES.replace("zy00001", "ann");
    for name in ["Ann Lee/main.pdf", "ann.pdf"] {
        let folder = Folder::new();
        folder.write("sheet.csv", &without_numbers);
        folder.write(&format!("class/{name}"), "").write(&format!("late/{name}"), "");
        assert_eq!(Marks::unplayed(&folder, &WITH_LATE, 0).entries.len(), 1, "{name}");
    }
}

#[test]
fn a_row_from_before_the_first_run_does_not_say_whose_a_file_is() {
    let folder = Folder::new();
    folder.write("sheet.csv", WITH_ADDRESSES).write("class/ann/zy00003.pdf", "");
    decide(&folder, "zy00003,30,,,Late");
    for _ in 0..2 {
        Marks::unplayed(&folder, &SHEET, 0).assert_told("is older than this doubt");
        assert!(grades(&folder) == ["", ""] && pages(&folder).is_empty());
    }
    decide(&folder, "zy00003,30,,,The file is Cy's");
    Marks::unplayed(&folder, &SHEET, 0);
    assert_eq!(grades(&folder), ["", "30.00"]);
}

#[test]
fn a_decision_stays_with_its_files_when_the_id_changes() {
    for first in ["main.pdf", "zy00005.pdf"] {
        let folder = Folder::new();
        let anns = |file: &str| format!("class/Ann Lee_7_assignsubmission_file/{file}");
        folder.write("sheet.csv", format!("{HEADER}Participant 7,Ann Lee,,,100,-,\n")).write(&anns(first), "");
        decide(&folder, "Ann Lee_7,40,,,Read");
        Marks::unplayed(&folder, &SHEET, 0);
        fs::rename(folder.path(&anns(first)), folder.path(&anns("zy00001.pdf"))).unwrap();
        for _ in 0..2 {
            let marks = Marks::unplayed(&folder, &SHEET, 0);
            marks.assert_told("has changed since the decision");
            assert!(marks.by_id("zy00001")["mark"] == 40 && grades(&folder) == [""]);
        }
        decide(&folder, "Ann Lee_7,40,,,Read again");
        Marks::unplayed(&folder, &SHEET, 0);
        assert_eq!(grades(&folder), ["40.00"]);
    }
}

#[test]
fn nothing_that_awaits_review_reaches_moodle() {
    let folder = class();
    decide(&folder, "zy00002,100,,,");
    Marks::unplayed(&folder, &SHEET, 0)
        .assert_told("Moodle gets no mark and no page from here for zy00001 until you decide");
    assert_eq!(filled(&folder)[0], (String::new(), String::new()));
    assert_eq!(pages(&folder).into_keys().collect::<Vec<_>>(), [8]);

    decide(&folder, "zy00001,,,,Only a Word file\nzy00002,100,,,");
    Marks::unplayed(&folder, &SHEET, 0).assert_told("type the 0 into Moodle yourself for: Lee, Ann\n");
    assert!(grades(&folder) == ["0.00", "50.00"] && pages(&folder).len() == 2);

    // The decision was made on other files, so its grade is taken back. The same grade, typed, is the teacher's.
    Marks::unplayed(folder.write("class/Ann Lee_7_assignsubmission_file_more.pdf", ""), &SHEET, 0);
    assert!(grades(&folder) == ["", "50.00"] && pages(&folder).len() == 1);
    edit(&folder, "Ann\",,,", "Ann\",,0,");
    for _ in 0..2 {
        Marks::unplayed(&folder, &SHEET, 0).assert_told("the mark here, 0, awaits your review");
        assert_eq!(grades(&folder), ["0", "50.00"]);
    }
}

#[test]
fn work_that_was_not_handed_in_is_for_review() {
    let english = "Identifier,Full name,Status,Grade,Maximum Grade";
    for (header, usual, other, state) in [
        (english, "Submitted for grading -  - ", "Draft (not submitted) - 2 days late", "Draft (not submitted)"),
        (english, "Submitted for grading - Graded", "Reopened", "Reopened"),
        (english, "Submitted for grading", "No submission - Assignment is overdue by: 1 day", "No submission"),
        ("ID,Name,Status,Bewertung,Bestwertung", "Zur Bewertung abgegeben", "Entwurf (nicht abgegeben)", "Entwurf"),
        ("序号,全名,状态,成绩,最高成绩", "已提交请评分", "草稿（未提交）", "草稿"),
        ("Id,Nimi,Tila,Arvosana,Maksimi", "Lähetetty -  - ", "Luonnos -  - ", "Luonnos"),
    ] {
        let folder = class();
        folder.write("class/Cy_9_assignsubmission_file_zy00003.pdf", "");
        decide(&folder, "");
        let rows = format!("P 7,Ann Lee,{usual},,100\nP 8,Bo,{other},,100\nP 9,Cy,{usual},,100\n");
        let marks = Marks::unplayed(folder.write("sheet.csv", format!("{header}\n{rows}")), &SHEET, 0);
        let is_asked = |id| marks.by_id(id)["review"].to_string().contains("status is");
        assert_eq!(["zy00001", "zy00002", "zy00003"].map(is_asked), [false, true, false], "{other}");
        marks.assert_told(&format!("Moodle's status is \"{state}"));
    }
}

#[test]
fn a_decision_does_not_answer_a_doubt_that_came_later() {
    let folder = class();
    let sheet = |status: &str| {
        let header = HEADER.replace("Group", "Status");
        folder
            .write("sheet.csv", format!("{header}Participant 7,Ann Lee,{status},,100,-,\nParticipant 8,Bo,,,100,-,\n"));
    };
    sheet("Submitted for grading");
    Marks::unplayed(&folder, &SHEET, 0);
    sheet("Draft (not submitted)");
    for _ in 0..2 {
        Marks::unplayed(&folder, &SHEET, 0).assert_told("is older than this doubt");
        assert_eq!(grades(&folder), ["", "100.00"]);
    }
    decide(&folder, "zy00001,70,,,The draft counts\nzy00002,100,,,");
    Marks::unplayed(&folder, &SHEET, 0);
    assert_eq!(grades(&folder), ["70.00", "100.00"]);
}

#[test]
fn an_address_counts_in_any_column_but_what_a_student_wrote_does_not() {
    let folder = Folder::new();
    let sheet = "Identifier,Online text,Full name,Grade,Email address\n\
                 Participant 7,zy00003,Ann,,zy00001@example.edu\nParticipant 9,,Cy,,zy00003@example.edu\n";
    folder.write("sheet.csv", sheet).write("class/Ann_7_assignsubmission_file/zy00003.pdf", "");
    assert_eq!(Marks::unplayed(&folder, &SHEET, 0).columns(&["/id"]), json!([["zy00001"]]));
}

#[test]
fn after_an_appeal_a_worksheet_holds_only_the_rows_that_changed() {
    let folder = class();
    let changed = |decisions: &str| {
        decide(&folder, decisions);
        Marks::unplayed(&folder, &SHEET, 0);
        let text = fs::read_to_string(folder.path("marks/worksheet-changes.csv")).unwrap_or_default();
        assert!(text.is_empty() || text.starts_with(HEADER));
        let rows = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap);
        rows.map(|row| format!("{}: {}", &row[0], &row[3])).collect::<Vec<_>>()
    };
    assert_eq!(changed("zy00001,70,,,<b>\nzy00002,100,,,"), [""; 0]);
    // We cannot know whether the changes were uploaded, so they stay until a new download has them.
    for _ in 0..2 {
        assert_eq!(changed("zy00001,80,,,<b>\nzy00002,100,,,"), ["Participant 7: 40.00"]);
    }
    assert_eq!(changed("zy00001,80,,,<b>\nzy00002,90,,,"), ["Participant 7: 40.00", "Participant 8: 45.00"]);
    folder.write("sheet.csv", folder.read("marks/worksheet.csv").replace("&lt;", "<").replace("&gt;", ">"));
    assert_eq!(changed("zy00001,80,,,<b>\nzy00002,96,,,"), ["Participant 8: 48.00"]);
    // Moodle may have 48 by now, although the download says 45.
    assert_eq!(changed("zy00001,80,,,<b>\nzy00002,90,,,"), ["Participant 8: 45.00"]);
}

#[test]
fn a_worksheet_that_moodle_would_not_take_is_refused_or_noted() {
    let folder = class();
    for (sheet, status, words) in [
        ("a,b,c\nx,y,z\n", 2, "sheet.csv:1: this is not Moodle's"),
        ("Identifier,ID number,Grade,Scale\nParticipant 7,123,,\"Fail\nPass\"\n", 2, "graded on a scale"),
        ("ID,Name,Nummer,Bewertung,Skala\nTeilnehmer/in7,Ann,123,,\"Gut\nSchlecht\"\n", 2, "for a grade in points"),
        ("Identifier,Grade,Feedback comments\nP 7,,\"Good\nP 8,9,\"Bad\"\n", 2, "sheet.csv:2: a quotation mark"),
        ("Identifier,Grade,Maximum Grade\nParticipant 7,,100\n", 0, "no column \"Last modified (grade)\""),
        (
            "Identifier,Grade,Grade can be changed\nParticipant 7,,No\nParticipant 8,,Yes\n",
            0,
            "grade of zy00001, since",
        ),
        ("ID,Name,Bewertung,Bestwertung,Änderbar\nTeilnehmer/in8,Bo,,100,Nein\n", 0, "skip the grade of zy00002"),
    ] {
        let ran = folder.write("sheet.csv", sheet).ttt(&[&["grade", "--out", "marks"], &SHEET[..]].concat());
        assert!(ran.status == status && ran.err.contains(words), "{ran:?}");
    }
}

#[test]
fn a_typed_grade_outlasts_a_stray_row_and_runs_without_its_row() {
    let folder = class();
    Marks::unplayed(&folder, &SHEET, 0);
    edit(&folder, "35.00", "41.00");
    let typed = folder.read("marks/worksheet.csv");
    folder.write("marks/worksheet.csv", format!("{typed}Average,,,45.5,,,\n"));
    for args in [&SHEET[..], &["class"]] {
        Marks::unplayed(&folder, args, 2).assert_told("marks/worksheet.csv:4: the identifier \"Average\"");
    }
    Marks::unplayed(folder.write("marks/worksheet.csv", typed), &["class"], 0);
    folder.write("part.csv", format!("{HEADER}Participant 8,Bo,,,50.00,-,\n"));
    Marks::unplayed(&folder, &["class", "--worksheet", "part.csv"], 0);
    Marks::unplayed(&folder, &SHEET, 0).assert_told("41.00 for Lee, Ann (zy00001) was set by hand");
    assert_eq!(grades(&folder), ["41.00", "50.00"]);

    edit(&folder, "41.00", "");
    Marks::unplayed(&folder, &SHEET, 0);
    assert_eq!(grades(&folder), ["35.00", "50.00"]);
}

#[test]
fn a_grade_that_moodle_has_rounded_is_still_ours() {
    // The maximum shows Moodle's decimals, unless Excel has dropped its zeros, and then Bo's grade does.
    for (maximum, [ann, bo], expected) in
        [("100", ["94", "51"], "96.00"), ("100.00", ["94.00", "50.50"], "94.00"), ("100", ["94", "50.5"], "94")]
    {
        let folder = class();
        let sheet = |[ann, bo]: [&str; 2]| {
            let rows = format!("Participant 7,Ann,,{ann},{maximum},-,Good\nParticipant 8,Bo,,{bo},{maximum},-,\n");
            folder.write("sheet.csv", format!("{HEADER}{rows}"));
        };
        sheet(["", ""]);
        decide(&folder, "zy00001,93.6,,,\nzy00002,50.5,,,");
        Marks::unplayed(&folder, &SHEET, 0);
        sheet([ann, bo]);
        decide(&folder, "zy00001,96,,,Appeal\nzy00002,50.5,,,");
        for _ in 0..2 {
            Marks::unplayed(&folder, &SHEET, 0);
            assert_eq!(grades(&folder), [expected, "50.50"]);
        }
        edit(&folder, "50.50", "51");
        Marks::unplayed(&folder, &SHEET, 0).assert_told("grade 51 for Bo (zy00002) was set by hand");
    }
}

#[test]
fn a_grade_set_back_by_hand_after_an_appeal_is_kept() {
    let folder = class();
    Marks::unplayed(&folder, &SHEET, 0);
    folder.write("sheet.csv", folder.read("marks/worksheet.csv"));
    decide(&folder, "zy00001,80,,,Appeal\nzy00002,100,,,");
    Marks::unplayed(&folder, &SHEET, 0);
    folder.write("sheet.csv", folder.read("marks/worksheet.csv").replace("40.00", "35.00"));
    Marks::unplayed(&folder, &SHEET, 0).assert_told("35.00 for Lee, Ann (zy00001) was set by hand");
}

#[test]
fn a_comment_that_excel_saved_in_another_encoding_goes_back_as_utf8() {
    let folder = class();
    Marks::unplayed(&folder, &SHEET, 0);
    folder.write("marks/worksheet.csv", [HEADER.as_bytes(), b"Participant 8,Bo,,9,50,-,\xb3\xd9\xbd\xbb\n"].concat());
    Marks::unplayed(&folder, &SHEET, 0);
    assert_eq!(filled(&folder)[1], ("9".into(), "迟交".into()));
}

#[test]
fn php_reads_the_worksheet_as_we_wrote_it() {
    if !installed(&["php"]) {
        return;
    }
    let folder = class();
    decide(&folder, &[r#"zy00001,70,,,"It prints \""a\"", b, c\""#, "zy00002,9,,,"].join("\n"));
    let rows = [r#"Participant 7,"Lee, Ann\",,,50.00"#, r#"Participant 8,Bo,,,50.00,-,"Use \""x\"", y, z""#];
    Marks::unplayed(folder.write("sheet.csv", format!("{HEADER}{}\n", rows.join("\n"))), &SHEET, 0);
    // Moodle leaves `fgetcsv` its escape character, the backslash.
    let script = r#"$file = fopen("marks/worksheet.csv", "r");
        while ($row = fgetcsv($file, 0, ",", '"', "\\")) $rows[] = array_map("html_entity_decode", $row);
        echo json_encode($rows);"#;
    let read = run(Command::new("php").args(["-r", script]).current_dir(folder.path("")), "").json();
    assert!(read.as_array().unwrap().iter().all(|row| row.as_array().unwrap().len() == 7), "{read}");
    assert!(read[1][6].as_str().unwrap().contains(r#"It prints \"a\", b, c\ (mark set to 70)"#), "{read}");
    assert_eq!(json!([read[1][1], read[1][3], read[2][6]]), json!(["Lee, Ann\\", "35.00", r#"Use \"x\", y, z"#]));

    // Moodle's export has the sign in place of the entity, and the comment is still ours.
    folder.write("sheet.csv", folder.read("marks/worksheet.csv").replace("&#92;", "\\"));
    decide(&folder, "zy00001,80,,,\nzy00002,9,,,");
    Marks::unplayed(&folder, &SHEET, 0);
    assert!(filled(&folder)[0].1.starts_with("Mark: 80 "));
}

#[test]
fn a_blind_worksheet_has_no_names() {
    let folder = Folder::new();
    folder.write("class/Teilnehmer_in_7_assignsubmission_file/zy00001.pdf", "");
    decide(&folder, "zy00001,,,,");
    let rows = "Teilnehmer/in7,Zur Bewertung abgegeben,,100,Ja,-\nTeilnehmer/in8,Keine Abgabe,,100,Ja,-\n";
    Marks::unplayed(
        folder.write("sheet.csv", format!("ID,Status,Bewertung,Bestwertung,Änderbar,Zuletzt\n{rows}")),
        &SHEET,
        0,
    );
    let page = folder.read("marks/index.html");
    assert!(page.contains("<li>Teilnehmer/in8</li>") && !page.contains("Keine Abgabe"));
    assert!(folder.read("marks/worksheet.csv").contains("abgegeben,0.00,"));
}

/// The zip holds a class, its worksheet, and what release 0.1.0 made of them. One grade was typed before its last run,
/// and one after.
#[test]
fn the_first_releases_results_open_whole() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let stored = File::open(repo("tests/data/class/results-0.1.0.zip")).unwrap();
    zip::ZipArchive::new(stored).unwrap().extract(folder.path("")).unwrap();
    let decisions = folder.read("marks/decisions.csv");
    let marks = Marks::of(folder.write("class/Bo_8_assignsubmission_file/more.rar", ""), &SHEET, 0);
    assert_eq!(marks.columns(&["/mark"]), json!([[37.5], [88], [0], [0]]));
    assert_eq!(grades(&folder), ["37.50", "", "55.00", "61.00"]);
    assert_eq!(marks.by_id("zy00001")["review"], json!([]));
    assert!(marks.by_id("zy00002")["review"].to_string().contains("has changed since the decision"));
    marks
        .assert_told("replaces the result of zy00002; edited by hand, or not written by this version: worksheet.csv\n");
    assert_eq!(folder.read("marks/decisions.csv"), decisions);
}

#[test]
#[ignore = "slow: runs twice for each way to fail at each step"]
fn results_go_in_whole_or_not_at_all_whichever_step_fails() {
    if !installed(&["gcc"]) {
        return;
    }
    let (folder, library) = (class(), Folder::new());
    let source = repo("tests/classes/failing_rename.c");
    assert_eq!(
        run(Command::new("gcc").args(["-shared", "-fPIC", "-o"]).arg(library.path("so")).arg(source), "").status,
        0
    );
    Marks::of(&folder, &SHEET, 0);
    edit(&folder, "35.00", "41.00");
    Marks::of(&folder, &SHEET, 0);
    decide(&folder, "zy00001,70,,,\"Late, <b>twice</b>\"\nzy00002,100,,,\nzy00002,,-10,,Late");
    let results =
        |folder: &Folder| files_in(folder).into_iter().filter(|(name, _)| !name.contains(".ttt")).collect::<Vec<_>>();
    let (start, before) = (files_in(&folder), results(&folder));
    let args = ["grade", "class", "--worksheet", "marks/worksheet.csv", "--out", "marks"];
    assert_eq!(folder.ttt(&args).status, 0);
    assert_eq!(grades(&folder), ["41.00", "45.00"]);
    let after = results(&folder);

    for (variable, status) in [("KILL", -1), ("FAIL", 3)] {
        for step in 1.. {
            let folder = folder_with(&start);
            let mut command = folder.command(&args);
            command.env("LD_PRELOAD", library.path("so")).env("FAIL_AT", step.to_string()).env(variable, "1");
            let ran = run(&mut command, "");
            if ran.status == 0 {
                assert!(step > 12, "only {step} steps were tried");
                break;
            }
            assert_eq!(ran.status, status, "{ran:?}");
            // Even a run that is refused puts the old results back.
            assert_eq!(folder.ttt(&["grade", "nothing", "--out", "marks"]).status, 2);
            assert!(results(&folder) == before, "{variable} at step {step}");
            assert!(folder.ttt(&args).status == 0 && results(&folder) == after, "{variable} at step {step}");
        }
    }
}
