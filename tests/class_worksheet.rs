//! Moodle's worksheet. The marks here come from decisions, so no program is built.
#![cfg(target_os = "linux")]

mod classes;
mod common;

use classes::{Marks, decide};
use common::Folder;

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
    let marks = Marks::of(folder.write("sheet.csv", format!("\u{feff}{HEADER}{rows}")), &SHEET, 3);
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
    Marks::of(folder.write("sheet.csv", german([""; 2])), &SHEET, 3).assert_told("choose the separator semicolon");
    assert_eq!(folder.read("marks/worksheet.csv"), german(["35,00", "50,00"]));
}

#[test]
fn a_grade_changed_by_hand_is_kept() {
    for given in ["sheet.csv", "marks/worksheet.csv"] {
        let folder = class();
        Marks::of(&folder, &SHEET, 0);
        let bo = folder.read("marks/worksheet.csv").lines().last().unwrap().to_owned();
        folder.write(
            "marks/worksheet.csv",
            format!("{HEADER}Participant 7,Ann Lee,,41.00,50.00,-,Appeal upheld\n{bo}\n"),
        );
        for _ in 0..2 {
            Marks::of(&folder, &["class", "--worksheet", given], 0).assert_told("was set by hand, and is kept");
            assert_eq!(filled(&folder)[0], ("41.00".into(), "Appeal upheld".into()));
        }
    }
}

#[test]
fn our_own_grade_and_comment_are_renewed() {
    let folder = class();
    Marks::of(&folder, &SHEET, 0);
    // Moodle exports the entities as signs, and the teacher has added words. Nothing is left of the first run.
    let exported =
        folder.read("marks/worksheet.csv").replace("&lt;", "<").replace("&gt;", ">").replace("]\"", "] See me.\"");
    let of_version_one = "Participant 8,Bo,,35.00,50.00,-,Functionality: 100 of 100. Submission: minus 30.";
    folder.write("sheet.csv", exported.replace(exported.lines().last().unwrap(), of_version_one));
    std::fs::remove_dir_all(folder.path("marks")).unwrap();
    decide(&folder, "zy00001,90,,,Appeal\nzy00002,20,,,");
    assert!(!Marks::of(&folder, &SHEET, 0).ran.err.contains("by hand"));
    let [ann, bo] = &filled(&folder)[..] else { panic!() };
    assert!(
        ann.0 == "45.00" && ann.1.starts_with("Mark: 90 ") && ann.1.ends_with("] See me.") && !ann.1.contains("Late")
    );
    assert!(bo.0 == "10.00" && bo.1.starts_with("Mark: 20 "), "{bo:?}");
}

#[test]
fn an_edited_comment_stays_and_a_new_grade_beside_it_is_noted() {
    let folder = class();
    Marks::of(&folder, &SHEET, 0);
    folder.write("marks/worksheet.csv", folder.read("marks/worksheet.csv").replace("twice", "three times"));
    decide(&folder, "zy00001,60,,,\nzy00002,100,,,");
    Marks::of(&folder, &SHEET, 0).assert_told("the grade of zy00001 has changed");
    let (grade, comment) = filled(&folder).remove(0);
    assert!(grade == "30.00" && comment.contains("three times"), "{comment}");
}

#[test]
fn an_old_worksheet_is_not_left_to_be_uploaded() {
    let folder = class();
    Marks::of(&folder, &SHEET, 0);
    Marks::of(&folder, &["class"], 0).assert_told("marks/earlier/1: this run writes no worksheet.csv");
    assert!(!folder.path("marks/worksheet.csv").exists() && folder.path("marks/earlier/1/worksheet.csv").exists());
}

#[test]
fn a_teams_mark_goes_to_its_members_or_to_nobody() {
    let folder = Folder::new();
    folder.write("class/Team A_7_assignsubmission_file/zy00001.pdf", "");
    decide(&folder, "zy00001,80,,,");
    let rows = "Participant 5,Ann,Team A,,100,-,\nParticipant 6,Bo,Team A,,100,-,\nParticipant 7,Cy,Team B,,100,-,\n";
    Marks::of(folder.write("sheet.csv", format!("{HEADER}{rows}")), &SHEET, 0);
    assert_eq!(grades(&folder), ["80.00", "80.00", ""]);
    for header in [HEADER.replace("Group", "Other"), HEADER.replace("Full name", "Other")] {
        let sheet = format!("{header}{}", rows.replace("Team A", "Team C"));
        Marks::of(folder.write("sheet.csv", sheet), &SHEET, 0).assert_told("is not in the worksheet");
        assert_eq!(grades(&folder), [""; 3]);
    }
}

#[test]
fn a_name_that_macos_unpacked_is_the_same_name() {
    let folder = Folder::new();
    folder.write("class/Jose\u{301}_7_assignsubmission_file/work.pdf", "");
    decide(&folder, "JOSÉ_7,８０,,,");
    Marks::of(folder.write("sheet.csv", format!("{HEADER}Participant 7,José,,,100,-,\n")), &SHEET, 0);
    assert_eq!(grades(&folder), ["80.00"]);
}

#[test]
fn two_submissions_for_one_row_fill_it_with_neither() {
    let folder = class();
    folder.write("class/late/Bo_8_assignsubmission_file_zy00009.pdf", "");
    Marks::of(&folder, &SHEET, 0).assert_told("another submission has the same row");
    assert_eq!(grades(&folder), ["35.00", ""]);
}

#[test]
fn a_worksheet_that_moodle_would_not_take_is_refused_or_noted() {
    let folder = class();
    for (sheet, status, words) in [
        ("a,b,c\nx,y,z\n", 2, "sheet.csv:1: this is not Moodle's"),
        ("Identifier,ID number,Grade,Scale\nParticipant 7,123,,\"Fail\nPass\"\n", 2, "graded on a scale"),
        ("ID,Name,Nummer,Bewertung,Skala\nTeilnehmer/in7,Ann,123,,\"Gut\nSchlecht\"\n", 2, "for a grade in points"),
        ("Identifier,Grade,Maximum Grade\nParticipant 7,,100\n", 0, "no column \"Last modified (grade)\""),
    ] {
        let ran = folder.write("sheet.csv", sheet).ttt(&[&["grade", "--out", "marks"], &SHEET[..]].concat());
        assert!(ran.status == status && ran.err.contains(words), "{ran:?}");
    }
}
