//! The late policy: what Moodle's worksheet says of lateness, and what comes of that.
#![cfg(target_os = "linux")]

use serde_json::json;

use crate::classes::{Marks, decide};
use crate::common::{Folder, installed};
use crate::variants::SOLUTION;

const POLICY: &str = "[late]\nper_day = 5\ngrace_minutes = 15\nmost = 30\n";
const CLASS: [&str; 4] = ["class", "--worksheet", "sheet.csv", "--no-repair"];

/// Student N has the number zy0000N, the status at that place, and a file with this ending.
fn class(statuses: &[&str], ending: &str) -> Folder {
    let folder = Folder::new();
    let mut sheet = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Feedback comments\n".to_owned();
    for (number, status) in (1..).zip(statuses) {
        folder.write(&format!("class/S{number}_{number}_assignsubmission_file/zy0000{number}.{ending}"), SOLUTION);
        sheet += &format!("Participant {number},S{number},zy0000{number}@example.edu,\"{status}\",,100,\n");
    }
    folder.write("sheet.csv", sheet);
    folder
}

#[test]
fn lateness_is_a_deduction_once_there_is_a_policy() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = class(&["Submitted for grading - 1 day 2 hours late -  - "], "c");
    let marks = Marks::of(&folder, &CLASS, 0);
    let lateness = json!({"state": "late", "seconds": 93_600, "words": "1 day 2 hours late"});
    assert_eq!(marks.columns(&["/mark", "/deductions/late", "/lateness"]), json!([[100, null, lateness]]));
    marks.assert_told("100  1 day 2 hours late");
    assert!(!folder.read("marks/feedback/zy00001.html").contains("Next:"));

    let marks = Marks::of(folder.write("coursework.toml", POLICY), &CLASS, 0);
    marks.assert_told("1 of 1 unchanged, and not run again");
    marks.assert_told("late -10, 1 day 2 hours late");
    let figures = ["/mark", "/computed_mark", "/functionality", "/deductions/late", "/evidence/0/rule"];
    assert_eq!(marks.columns(&figures), json!([[90, 90, 100, 10, "late"]]));
    assert!(folder.read("marks/marks.csv").ends_with(",90,,10,1 day 2 hours late\r\n"));
    assert!(folder.read("marks/worksheet.csv").contains("Lateness: minus 10. Moodle says that it was 1 day 2 hours"));
    assert!(folder.read("marks/feedback/zy00001.html").contains("Each day that has begun costs 5, up to 30 in all."));

    for (row, mark, is_in_comment) in [(",,late,Ill", 100, false), ("80,,,Read", 80, false), (",-10,,Late", 80, true)] {
        decide(&folder, &format!("zy00001,{row}"));
        let marks = Marks::of(&folder, &CLASS, 0);
        assert_eq!(marks.columns(&["/mark", "/computed_mark"]), json!([[mark, 90]]), "{row}");
        assert_eq!(folder.read("marks/worksheet.csv").contains("Lateness: minus"), is_in_comment, "{row}");
        assert_eq!(marks.ran.err.contains("both the late policy and a decision"), is_in_comment, "{row}");
    }
}

#[test]
fn lateness_that_cannot_be_read_is_not_taken_as_on_time() {
    let on_time = "Submitted for grading - Extension granted until: Friday, 1 March 2024, 5:00 PM";
    let statuses =
        [on_time, "Submitted for grading - 15 mins late", "Submitted for grading - 9 days late", "Abgegeben", on_time];
    let folder = class(&statuses, "pdf");
    folder.write("coursework.toml", POLICY).write("hand/zy00005.pdf", "");
    folder.write("canvas/ann_LATE_1_11_zy00006.pdf", "").write("canvas/bo_2_12_zy00007.pdf", "");
    let all = [&CLASS[..], &["hand", "canvas"]].concat();
    let marks = Marks::of(&folder, &all, 0);
    let states =
        [("on time", 0), ("late", 0), ("late", 30), ("unknown", 0), ("unknown", 0), ("unknown", 0), ("on time", 0)];
    assert_eq!(marks.columns(&["/lateness/state", "/deductions/late"]), json!(states));
    for (entry, (state, _)) in marks.entries.iter().zip(states) {
        assert_eq!(entry["review"].to_string().contains("lateness, which is not known"), state == "unknown");
    }
    for cause in ["with Moodle set to English", "came in no download", "Canvas calls it late"] {
        marks.assert_told(cause);
    }
    Marks::of(&folder, &["class"], 0).assert_told("no worksheet gives its status");
}

#[test]
fn only_a_decision_that_saw_the_doubt_lets_unknown_lateness_reach_moodle() {
    let folder = class(&["Zur Bewertung abgegeben - 2 Tage später"], "pdf");
    decide(&folder, "zy00001,70,,,Read");
    Marks::of(folder.write("coursework.toml", POLICY), &CLASS, 0);
    assert!(!folder.read("marks/worksheet.csv").contains("70"));
    decide(&folder, "zy00001,70,,,Read\nzy00001,,-10,,Two days late");
    Marks::of(&folder, &CLASS, 0);
    assert!(folder.read("marks/worksheet.csv").contains("60.00"));
}

#[test]
fn a_group_whose_members_have_different_deadlines_is_asked_about() {
    let folder = Folder::new();
    folder.write("class/Team_1_assignsubmission_file/zy00001.pdf", "").write("coursework.toml", POLICY);
    let sheet = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n\
                 Participant 7,Ann,Submitted for grading,Team,,100\n\
                 Participant 8,Bo,Submitted for grading - 2 days late,Team,,100\n";
    Marks::of(folder.write("sheet.csv", sheet), &CLASS, 0).assert_told("differ within the group");
}

#[test]
fn an_exercise_has_the_same_policy_and_its_own_deductions() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = class(&["Submitted for grading - 2 days late"], "c");
    folder.write("class/S1_1_assignsubmission_file/zy00001.c", "int main(void) { return 0; }\n");
    folder.write("tests/quiet.in", "").write("tests/quiet.out", "");
    folder.write("coursework.toml", "[exercise]\ntests = 'tests'\n");
    assert_eq!(Marks::of(&folder, &CLASS, 0).columns(&["/mark"]), json!([[100]]));
    let marks = Marks::of(folder.write("coursework.toml", format!("[exercise]\ntests = 'tests'\n{POLICY}")), &CLASS, 0);
    marks.assert_told("not run again");
    assert_eq!(marks.columns(&["/mark", "/deductions/late"]), json!([[90, 10]]));

    decide(&folder, "S1_1,,,board_function,");
    let ran = folder.ttt(&["grade", "class", "--out", "marks"]);
    assert!(ran.status == 2 && ran.err.contains("no deduction") && ran.err.contains("and late"), "{ran:?}");
}
