//! `ttt grade --review`: decisions made in the browser, and what they do to the teacher's files.
#![cfg(target_os = "linux")]

use std::fs;

use crate::browser::gui::Gui;
use crate::browser::http::{self, Reply};
use crate::browser::{Browser, eventually, key};
use crate::classes::Marks;
use crate::common::{Folder, installed};
use crate::variants::{SOLUTION, solution_with};
use serde_json::{Value, json};

const SHEET: &str = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n\
                     Participant 7,Ann,,100,-,\nParticipant 8,张伟,,100,-,\n";

/// Ann has 0, and 张伟 no mark. Both are for review, and neither needs a compiler.
fn class() -> Folder {
    let folder = Folder::new();
    folder.write("class/Ann_7_assignsubmission_file/zy00001.pdf", "").write("sheet.csv", SHEET);
    folder.write("class/张伟_8_assignsubmission_file/work.rar", "");
    folder
}

fn review(folder: &Folder) -> Gui {
    Gui::spawn(&mut folder.command(&[
        "grade",
        "class",
        "--worksheet",
        "sheet.csv",
        "--out",
        "marks",
        "--review",
        "--no-open",
    ]))
}

/// Posts a form for Ann.
fn decide(gui: &Gui, form: &str) -> Reply {
    gui.post(&gui.below("feedback/zy00001.html"), form)
}

#[track_caller]
fn assert_refused(reply: Reply, words: &str) {
    let alert = reply.body.lines().rfind(|line| line.contains("Not saved")).unwrap_or_default();
    assert!(reply.status == 422 && alert.contains(words), "{} {alert}", reply.status);
}

fn marks(folder: &Folder) -> Value {
    let marks: Value = serde_json::from_str(&folder.read("marks/marks.json")).unwrap();
    marks["submissions"].as_array().unwrap().iter().map(|student| student["mark"].clone()).collect()
}

#[test]
fn a_decision_is_added_in_the_files_own_form() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let folder = class();
    let gui = review(&folder);
    for (old, reason, added) in [
        (&b""[..], "a,+b", "id,mark,change,waive,reason\nzy00001,7.5,,,\"a, b\"\n".as_bytes()),
        (b"\xef\xbb\xbfid,mark,reason\r\n,,\r\n", "%3DA1", b"zy00001,7.5,'=A1\r\n"),
        (b"sep=;\rReason;ID;mark;change;waive;mine", "ok", b"\rok;zy00001;7,5;;;\r"),
        (b"Entw\xfcrfe f\xfcr Noten\nid;mark;reason\n", "Versp%C3%A4tet", b"zy00001;7,5;Versp\xe4tet\n"),
        (
            b"\xb3\xd9\xbd\xbb\xc1\xbd\xcc\xec\nid,mark,reason\n",
            "%E8%BF%9F%E4%BA%A4",
            b"zy00001,7.5,\xb3\xd9\xbd\xbb\n",
        ),
        (&utf16("\u{feff}id\tmark\treason\r\n"), "%E8%BF%9F", &utf16("zy00001\t7.5\t迟\r\n")),
    ] {
        folder.write("marks/decisions.csv", old);
        let reply = decide(&gui, &format!("seen=0&action=mark&mark=7,5&reason={reason}"));
        // The next student for review is 张伟.
        assert_eq!(reply.header("Location"), Some("../feedback/%E5%BC%A0%E4%BC%9F_8.html"), "{reason}");
        assert_eq!(fs::read(folder.path("marks/decisions.csv")).unwrap(), [old, added].concat());
        assert_eq!(marks(&folder), json!([7.5, null]));
    }
    assert!(folder.read("marks/worksheet.csv").contains("Ann,7.50,100,-,\"Mark: 7.5 of 100. Teacher: 迟"));
    assert!(folder.read("marks/feedback/zy00001.html").contains("迟 (mark set to 7.5)"));
}

#[test]
fn a_decision_that_cannot_be_kept_is_refused_and_changes_nothing() {
    let folder = class();
    let (gui, path) = (review(&folder), folder.path("marks/decisions.csv"));
    let header = &b"id,mark,change,waive,reason\n"[..];
    for (file, form, words) in [
        (header, "action=mark&mark=101&reason=x", "off the scale"),
        (header, "action=change&change=ten&reason=x", "not a number"),
        (header, "action=waive&reason=x", "tick the deductions"),
        (header, "action=accept&reason=+", "give a reason"),
        (b"id,mark,reason\n", "action=change&change=5&reason=x", "no column change"),
        (b"Entw\xfcrfe f\xfcr Noten\nid,reason\n", "action=accept&reason=%E8%BF%9F", "CSV UTF-8"),
        (b"id,reason\nzy9,Typed in Excel\n", "action=accept&reason=x", "decisions.csv:2: no submission"),
        (b"id,change,reason\nzy00001,5,Typed in Excel\n", "action=change&change=5&reason=x", "have changed since"),
    ] {
        folder.write("marks/decisions.csv", file);
        assert_refused(decide(&gui, &format!("seen=0&{form}")), words);
        assert_eq!(fs::read(&path).unwrap(), file);
    }
    assert_eq!(marks(&folder), json!([5, null]));

    let (form, held) = ("seen=1&action=change&change=1&reason=%3Cb%3E", fs::File::open(&path).unwrap());
    held.lock().unwrap();
    let reply = decide(&gui, form);
    assert!(reply.body.contains("name=\"reason\" value=\"&#60;b&#62;\""));
    assert_refused(reply, "open in another program");
    drop(held);
    folder.write("marks/.~lock.decisions.csv#", "");
    assert_refused(decide(&gui, form), "a spreadsheet has it open");
    fs::remove_file(folder.path("marks/.~lock.decisions.csv#")).unwrap();
    assert_eq!((decide(&gui, form).status, marks(&folder)), (303, json!([6, null])));
}

#[test]
fn the_results_catch_up_once_the_worksheet_can_be_written() {
    let folder = class();
    let gui = review(&folder);
    let typed = folder.read("marks/worksheet.csv").replace("张伟,,", "张伟,66,");
    folder.write("marks/worksheet.csv", format!("{typed}Average,,33,,,\n"));
    assert_eq!(decide(&gui, "seen=0&action=mark&mark=50&reason=x").status, 303);
    assert!(gui.get(&gui.below("")).body.contains("out of date: marks/worksheet.csv:4"));
    folder.write("marks/worksheet.csv", typed);
    assert!(!gui.get(&gui.below("")).body.contains("out of date"));
    // A page that was edited is made again, although no decision bears on it.
    folder.write("marks/feedback/张伟_8.html", "edited");
    assert_eq!(decide(&gui, "seen=1&action=accept&reason=y").status, 303);
    assert!(folder.read("marks/feedback/张伟_8.html").contains("No mark yet"));
    let sheet = folder.read("marks/worksheet.csv");
    assert!(sheet.contains("Ann,50.00,") && sheet.contains("张伟,66,"), "{sheet}");
}

#[test]
fn the_same_decision_again_confirms_a_changed_submission() {
    let folder = class();
    crate::classes::decide(&folder, "zy00001,40,,,Read");
    Marks::of(&folder, &["class"], 3);
    let gui = review(folder.write("class/Ann_7_assignsubmission_file/more.pdf", ""));
    assert!(gui.get(&gui.below("feedback/zy00001.html")).body.contains("has changed since"));
    assert_eq!(decide(&gui, "seen=1&action=mark&mark=40&reason=Read").status, 303);
    drop(gui);
    assert_eq!(Marks::of(&folder, &["class"], 3).by_id("zy00001")["review"], json!([]));
}

/// Presses the button "Withdraw" of one of Ann's rows, counted among those that have one.
fn withdraw(gui: &Gui, row: usize) -> String {
    let page = gui.get(&gui.below("feedback/zy00001.html")).body;
    let key = page.split("name=\"withdraw\" value=\"").nth(row + 1).unwrap().split('"').next().unwrap();
    let form = format!("withdraw={key}");
    assert_eq!(decide(gui, &form).header("Location"), Some("../feedback/zy00001.html"));
    form
}

/// All that Ann or Moodle gets.
fn handed_back(folder: &Folder) -> String {
    let mut text = folder.read("marks/feedback/zy00001.html") + &folder.read("marks/worksheet.csv");
    text += &fs::read_to_string(folder.path("marks/worksheet-changes.csv")).unwrap_or_default();
    if let Ok(file) = fs::File::open(folder.path("marks/feedback.zip")) {
        text += &std::io::read_to_string(zip::ZipArchive::new(file).unwrap().by_index(0).unwrap()).unwrap();
    }
    text
}

#[test]
fn a_student_reads_only_what_counts_and_the_teacher_keeps_all() {
    let folder = class();
    let gui = review(&folder);
    let words = ["Copied", "Tardy", "Cleared", "Hearsay"];
    let assert_state = |mark: Value, read: &[&str]| {
        assert_eq!(marks(&folder)[0], mark);
        let handed_back = handed_back(&folder);
        assert_eq!(words.into_iter().filter(|word| handed_back.contains(word)).collect::<Vec<_>>(), read);
    };
    decide(&gui, "seen=0&action=mark&mark=9&reason=Copied&note=%3Cb%3EHearsay");
    assert_state(json!(9), &["Copied"]);
    decide(&gui, "seen=1&action=mark&mark=88.9&reason=Cleared");
    assert_state(json!(88.9), &["Cleared"]);
    decide(&gui, "seen=2&action=change&change=-10&reason=Tardy");
    assert_state(json!(78.9), &["Tardy", "Cleared"]);
    decide(&gui, "seen=3&action=mark&mark=100&reason=Cleared");
    assert_state(json!(100), &["Cleared"]);

    let form = withdraw(&gui, 3);
    assert_state(json!(78.9), &["Tardy", "Cleared"]);
    assert_refused(decide(&gui, &form), "have changed since");
    assert_refused(decide(&gui, "seen=4&action=accept&reason=x"), "have changed since");
    for _ in 0..3 {
        withdraw(&gui, 0);
    }
    assert_state(json!(0), &[]);
    assert!(folder.read("marks/worksheet.csv").contains("Ann,,100,-,\n"), "Ann is for review again");
    for page in [folder.read("marks/index.html"), gui.get(&gui.below("feedback/zy00001.html")).body] {
        assert!(words.iter().all(|word| page.contains(word)) && !page.contains("<b>Hearsay"));
    }
    assert_eq!(
        folder.read("marks/decisions.csv"),
        "id,mark,change,waive,reason,note,replaces_earlier,decision_withdrawn\nzy00001,9,,,Copied,<b>Hearsay,,yes\n\
         zy00001,88.9,,,Cleared,,,yes\nzy00001,,-10,,Tardy,,,yes\nzy00001,100,,,Cleared,,yes,yes\n"
    );
    assert!(!folder.path("marks/earlier/1/marks.json").exists());
}

#[test]
fn a_stored_change_is_still_added_to_a_later_mark() {
    let folder = class();
    crate::classes::decide(&folder, "zy00001,9,,,Copied\nzy00001,,-10,,Tardy\nzy00001,100,,,Cleared");
    assert_eq!(Marks::of(&folder, &["class", "--worksheet", "sheet.csv"], 3).by_id("zy00001")["mark"], 90);
    let read = handed_back(&folder);
    assert!(read.contains("Tardy") && !read.contains("Copied"));
}

#[test]
fn a_decision_that_will_not_reach_the_student_as_meant_is_warned_of_at_once() {
    let folder = class();
    let gui = review(&folder);
    let assert_warned = |form: &str, words: &str| {
        assert_eq!(decide(&gui, form).header("Location"), Some("../feedback/zy00001.html"));
        let page = gui.get(&gui.below("feedback/zy00001.html")).body;
        assert!(page.contains(words) && !page.contains("class=\"message\""), "{form}");
    };
    assert_warned("seen=0&action=mark&mark=9&reason=%E6%8A%84%E8%A2%AD%E5%BC%A0%E4%BC%9F", "names 张伟");
    folder.write("marks/worksheet.csv", folder.read("marks/worksheet.csv").replace("Ann,9.00,", "Ann,77,"));
    assert_warned("seen=1&action=mark&mark=66&reason=Cleared", "grade 77 for Ann (zy00001) was set by hand");
    assert!(!handed_back(&folder).contains("抄袭"));
}

#[test]
fn the_results_follow_the_file_with_no_page_loaded() {
    let folder = class();
    crate::classes::decide(&folder, "zy00001,40,,,Read");
    let _gui = review(&folder);
    crate::classes::decide(&folder, "");
    // The file is absent for a moment while it is replaced.
    let read = || fs::read_to_string(folder.path("marks/marks.json")).unwrap_or_default();
    eventually(|| read().contains("\"mark\": 0,"), true);
}

#[test]
fn only_the_pages_are_served_and_only_with_the_secret() {
    let folder = class();
    let (gui, form) = (review(&folder), "seen=0&action=mark&mark=50&reason=x");
    for path in ["/", "/index.html", "/feedback/zy00001.html", "/0/feedback/zy00001.html"] {
        assert_eq!([gui.get(path).status, gui.post(path, form).status], [403; 2], "{path}");
    }
    for path in ["decisions.csv", "../sheet.csv", ".ttt/history.json"] {
        assert_eq!(gui.get(&gui.below(path)).status, 404, "{path}");
    }
    let (path, port, length) = (gui.below("feedback/zy00001.html"), gui.port, form.len());
    let head = format!("POST {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nOrigin: null\r\nContent-Length: {length}");
    assert_eq!(http::send(port, format!("{head}\r\n\r\n{form}").as_bytes()).unwrap().status, 403);
    assert_eq!(folder.read("marks/decisions.csv").lines().count(), 1);
    for flags in [&["--review"][..], &["--out", "other", "--no-open"]] {
        assert_eq!(folder.ttt(&[&["grade", "class"], flags].concat()).status, 2);
    }
}

#[test]
#[ignore = "slow: drives a browser"]
fn the_reviews_are_settled_by_keyboard() {
    if !installed(&["gcc", "chromium", "chromedriver"]) {
        return;
    }
    let folder = class();
    let riddle = "#include <stdio.h>\nint main(void) { while (puts(\"<b>Guess</b>\"), getchar() != EOF) {} }\n";
    folder
        .write("class/zy00003.c", riddle)
        .write("class/zy00004/a.c", solution_with(&[("int size;", "int size, idle;")]));
    folder.write("class/zy00004/b.c", "int main(void) {}").write("class/zy00005.c", SOLUTION);
    let browser = Browser::start();
    let press = |text: &str| browser.press(&text.split_inclusive(|_| true).collect::<Vec<_>>());
    let at = |id: &str| {
        eventually(|| browser.eval("document.readyState == 'complete' && document.title"), format!("Review of {id}"))
    };
    for (width, scheme) in [(1280, "light"), (390, "dark")] {
        _ = fs::remove_file(folder.path("marks/decisions.csv"));
        let gui = review(&folder);
        browser.emulate_phone(width, 800);
        browser.prefer("prefers-color-scheme", scheme);
        browser.open(&gui.url);
        eventually(|| browser.eval("document.activeElement.id"), "start");
        press(key::ENTER);
        at("zy00001");
        press(&format!("aNo program{}", key::ENTER));
        at("张伟_8");
        browser.wait_for_text("[role=status].message", "Saved: zy00001 has 0 of 100.");
        press("n");
        at("zy00004");
        assert!(browser.text(".alike").contains("of the code is also in zy00005"));
        // Tab leads to the second tick-box, and not to the reason.
        press(&format!("w {}Appeal upheld{}", key::TAB, key::ENTER));
        at("zy00003");
        press("b");
        at("zy00004");
        assert_eq!(browser.text("#past-1"), "Appeal upheld (no deduction for Submission)");
        press("n");
        at("zy00003");
        for (key, part) in [("g", "#transcript"), ("o", "#source")] {
            press(key);
            assert!(browser.eval("location.hash") == part && browser.is_shown(part));
        }
        assert!(browser.text("main").contains("<b>Guess</b>"));
        assert_eq!(browser.eval("document.body.scrollWidth > document.body.clientWidth"), false);
        press(&format!("s20{}Not the game{}", key::TAB, key::ENTER));
        at("张伟_8");
        press(&format!("s88{}Unpacked{}", key::TAB, key::ENTER));
        browser.wait_for_text("h1", "Class marks");
        assert!(!browser.is_shown("#review"));

        browser.open(&format!("{}feedback/zy00004.html", gui.url));
        press(&format!("c-10{}Late{}", key::TAB, key::ENTER));
        browser.wait_for_text("[role=status].message", "Saved: zy00004 has 85 of 100.");
        assert_eq!(marks(&folder), json!([0, 88, 85, 20, 100]));
        press(&format!("u{}", key::ENTER));
        browser.wait_for_text("[role=status].message", "Withdrawn: zy00004 has 95 of 100.");
        assert_eq!(browser.texts("#decisions p"), ["Appeal upheld (no deduction for Submission)"]);
        assert_eq!(browser.errors(), [""; 0]);
    }
}
