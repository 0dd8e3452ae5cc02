//! What comes out of `ttt grade`: the terminal, CSV, the pages, and what goes to Moodle and Gradescope.
#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::io::Read;
use std::process::Command;
use std::sync::LazyLock;

use crate::browser::{Browser, eventually};
use crate::classes::{Marks, decide, files_in, folder_with, zip};
use crate::common::{Folder, installed, repo, run};
use crate::variants::{SOLUTION, solution_with, with_faults};
use serde_json::{Value, json};

const HOSTILE: &str = "=1+1 <img src=x onerror=alert(1)>";

/// Moodle's download, with all three layouts at once.
fn moodle_zip() -> Vec<u8> {
    let (head, tail) = SOLUTION.split_at(SOLUTION.find("int main").unwrap());
    let project_main = format!("#include <stdio.h>\n#include \"game.h\"\n{tail}");
    let header = "#define MIN_SIZE 3\n#define MAX_SIZE 6\nint ReadNumber(void), PlayGame(int), PlayAgain(void);\n";
    let own_zip = zip(&[("work/zy10006.c", SOLUTION), ("__MACOSX/work/._zy10006.c", "\0")]);
    let unused = solution_with(&[("    int size;\n", "    int size, unused;\n")]);
    let script = solution_with(&[("Welcome to", "<script>alert(1)</script> to")]);
    zip(&[
        ("Ann Lee_101_assignsubmission_file/zy10001.c", SOLUTION.as_bytes()),
        ("Ann Lee_101_assignsubmission_file/.DS_Store", b"\0"),
        ("Ann Lee_101_assignsubmission_onlinetext/onlinetext.html", b"<p>Hello</p>"),
        ("__MACOSX/Ann Lee_101_assignsubmission_file/._zy10001.c", b"\0"),
        ("José Ñu_102_assignsubmission_file_/zy12345.c", unused.as_bytes()),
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
    (102, "José Ñu", 95.0),
    (103, "张伟", 100.0),
    (104, "Di_Wu", 70.0),
    (105, "Eve Ng", 70.0),
    (106, "Fay Oh", 70.0),
    (107, "Gus Po", 70.0),
    (108, "Hal Qi", 0.0),
    (109, "Ida Ro", 0.0),
    (110, HOSTILE, 95.0),
];

/// A folder with `class.zip` and its results. The class is marked only once.
fn marked_class() -> Folder {
    static FILES: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| {
        let folder = Folder::new();
        Marks::of(folder.write("class.zip", moodle_zip()), &["class.zip", "--no-repair"], 0);
        files_in(&folder)
    });
    folder_with(&FILES)
}

#[test]
fn moodles_zip_is_marked_and_handed_back() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = marked_class();
    let rows = MOODLE_MARKS.map(|(participant, name, _)| format!("Participant {participant},{name},,100\n"));
    folder.write("sheet.csv", format!("Identifier,Full name,Grade,Maximum Grade\n{}", rows.concat()));
    decide(&folder, "zy10008,,,,Only a Word file");
    let marks = Marks::of(&folder, &["class.zip", "--no-repair", "--worksheet", "sheet.csv"], 0);
    let compiler = run(Command::new("gcc").arg("--version"), "").out;
    assert!(folder.read("marks/marks.json").contains(&format!("\"compiler\": {:?}", compiler.lines().next().unwrap())));
    let mut handed_back =
        zip::ZipArchive::new(std::fs::File::open(folder.path("marks/feedback.zip")).unwrap()).unwrap();
    assert_eq!(handed_back.len(), MOODLE_MARKS.len());
    assert_eq!(marks.entries.len(), MOODLE_MARKS.len());
    for (participant, name, mark) in MOODLE_MARKS {
        let entry = marks.entries.iter().find(|entry| entry["participant"] == participant).unwrap();
        assert!(entry["name"] == name && entry["mark"].as_f64() == Some(mark), "{entry}");
        let page = folder.read(&format!("marks/{}", entry["feedback"].as_str().unwrap()));
        assert!(MOODLE_MARKS.iter().all(|(_, other, _)| *other == name || !page.contains(other)), "{name}");
        // Moodle's importer splits at underscores, and takes the second part for the participant.
        let is_own = |entry: &str| {
            entry.split('_').skip(1).eq([&*participant.to_string(), "assignsubmission", "file", "/feedback.html"])
        };
        let index = handed_back.file_names().position(|entry| is_own(&entry.unwrap())).unwrap();
        let mut zipped = String::new();
        handed_back.by_index(index).unwrap().read_to_string(&mut zipped).unwrap();
        assert_eq!(zipped, page);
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
}

#[test]
#[ignore = "slow: marks the class twice, with repairs"]
fn marks_are_the_same_whatever_the_jobs() {
    if installed(&["gcc"]) {
        let marks_with = |jobs| {
            let folder = Folder::new();
            Marks::of(folder.write("class.zip", moodle_zip()), &["class.zip", "--jobs", jobs], 0);
            folder.read("marks/marks.json")
        };
        assert_eq!(marks_with("1"), marks_with("5"));
    }
}

#[test]
fn one_file_gets_every_reason_and_nothing_is_written() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let source = with_faults(&["no-diagonal", "prompt-typo"]).replace("BoardDawing", "BoardDrawing");
    let ran = folder.write("my game.c", source).ttt(&["grade", "my game.c", "--no-repair"]);
    assert_eq!((ran.status, std::fs::read_dir(folder.path("")).unwrap().count()), (0, 1));
    for words in [
        "diagonal",
        "To see it, type these answers",
        "BoardDawing is not defined (-20)",
        "BoardDrawing to BoardDawing, letter for letter.\n   20 | void BoardDrawing(",
        "for a move is wrong (-5)",
        "wrong name (-30)",
        "It is \"my game.c\". Name it like zy12345.c, with your own number.",
        "The standard is reconstructed",
    ] {
        assert!(ran.out.starts_with("my game.c: ") && ran.out.contains(words), "{words}: {}", ran.out);
    }
}

#[test]
#[ignore = "slow: learns a standard, and marks a class twice"]
fn a_loss_that_most_share_is_said_first() {
    if !installed(&["gcc"]) {
        return;
    }
    let (folder, source) = (Folder::new(), with_faults(&["prompt-typo"]));
    for (number, name) in ["Ann", "Bo", "Cy"].iter().enumerate() {
        folder.write(&format!("class/{name}_zy0000{number}.c"), &source);
    }
    let marks =
        Marks::of(folder.write("class/zy00009.c", "").write("class/zy00008.c", ""), &["class", "--no-repair"], 0);
    let first: Vec<_> =
        marks.ran.out.split("\n\n").take_while(|line| line.starts_with("Check first: 3 of 5")).collect();
    assert!(first.len() == 2 && first[0].contains("*zy#####.c") && first[1].contains("ttt learn"), "{}", marks.ran.out);
    let page = folder.read("marks/index.html");
    assert!(page.find("likelier cause").unwrap() < page.find("submissions</div>").unwrap());

    assert_eq!(folder.write("exe.c", SOLUTION).ttt(&["learn", "exe.c", "--out", "coursework.toml"]).status, 0);
    let learnt = Marks::of(&folder, &["class", "--no-repair"], 0);
    learnt.assert_told("The standard was learnt from exe.c, but the class may have followed");
    assert!(!learnt.ran.out.contains("ttt learn"), "{}", learnt.ran.out);
}

#[test]
fn a_shared_loss_is_counted_among_all_who_sent_anything() {
    let folder = Folder::new();
    (0..4).for_each(|student| _ = folder.write(&format!("class/zy0000{student}.docx"), "PK\0"));
    Marks::unbuilt(folder.write("class/zy00009.c", "x"), &["class"], 3)
        .assert_told("Check first: 4 of 5 students sent");
    (6..9).for_each(|student| _ = folder.write(&format!("class/zy0000{student}.c"), "x"));
    let half = Marks::unbuilt(&folder, &["class"], 3).ran.out;
    assert!(!half.contains("students sent"), "{half}");
}

#[test]
#[ignore = "slow: searches for repairs"]
fn repairs_reach_the_students_and_the_teacher_and_change_no_mark() {
    if !installed(&["gcc"]) {
        return;
    }
    let (folder, bound) = (Folder::new(), "size > MAX_SIZE");
    let slip = solution_with(&[(bound, "size >= MAX_SIZE")]);
    folder.write("class/zy00001.c", &slip).write("class/zy00002.c", format!("/* Mine. */\n{slip}"));
    folder.write("class/zy00003.c", solution_with(&[("    int size;\n", "    int size\n")]));
    let line = SOLUTION.lines().position(|line| line.contains(bound)).unwrap() + 1;
    let page = |name: &str| folder.read(&format!("marks/{name}.html"));

    let hinted = Marks::of(&folder, &["class"], 0);
    let found = hinted.columns(&["/evidence/0/repair/lines", "/evidence/0/repair/diff", "/repaired_mark"]);
    assert_eq!(json!([found[0], found[1], found[2][2]]), json!([[[line], null, null], [[line + 1], null, null], 100]));
    hinted.assert_told("does not compile, 100 once repaired");
    let index = page("index");
    let slips = &index[index.find("Commonest slips").unwrap()..];
    assert!(slips.lines().find(|row| row.starts_with("<tr><td>")).unwrap().ends_with(">2</td></tr>"), "{slips}");
    assert!(index.contains("the file would get <b>100</b>"));
    assert!(
        page("feedback/zy00001").contains("class=\"hint\"") && !page("feedback/zy00001").contains("Show the change")
    );

    let shown = Marks::of(&folder, &["class", "--show-repair"], 0);
    shown.assert_told("3 of 3 unchanged");
    assert!(shown.entries[0]["evidence"][0]["repair"]["diff"].as_str().unwrap().contains(bound));
    assert!(page("feedback/zy00001").contains("Show the change"));

    let without = Marks::of(&folder, &["class", "--no-repair"], 0);
    assert_eq!(without.columns(&["/mark"]), hinted.columns(&["/mark"]));
    assert!(!folder.read("marks/marks.json").contains("repair"));
}

#[test]
fn the_autograder_always_leaves_results() {
    if !installed(&["gcc", "bash"]) {
        return;
    }
    let folder = Folder::new();
    let script = |name: &str| {
        let mut command = Command::new(repo("examples/gradescope").join(name));
        command.env("AUTOGRADER", folder.path("")).current_dir(folder.path(""));
        command
    };
    let results = |compiler: &str| {
        assert_eq!(run(script("run_autograder").env("CC", compiler), "").status, 0);
        let results: Value = serde_json::from_str(&folder.read("results/results.json")).unwrap();
        (results["score"].as_f64().unwrap(), results.to_string())
    };
    let assert_results = |compiler, score: f64, words: &str| {
        let found = results(compiler);
        assert!(found.0 == score && found.1.contains(words), "{found:?}");
    };
    folder.write("submission/main.c", SOLUTION).write("submission/notes.pdf", "").write("source/coursework.toml", "");
    assert_results("gcc", 0.0, "status 127");
    std::os::unix::fs::symlink(crate::common::TTT, folder.path("source/ttt")).unwrap();
    assert_eq!(run(&mut script("setup.sh"), "").status, 0);
    assert_results("gcc", 70.0, "Several files were sent");
    assert_results("no-such-compiler", 0.0, "no-such-compiler");
    folder.write("source/coursework.toml", "colour = 1");
    assert_results("gcc", 0.0, "coursework.toml:1");
}

#[test]
#[ignore = "slow: drives a browser"]
fn the_pages_work_in_a_browser() {
    if !installed(&["gcc", "chromium", "chromedriver"]) {
        return;
    }
    let folder = marked_class();
    decide(&folder, "zy10005,,-30,submission,<b>Late</b>");
    let sheet = "Identifier,Full name,Status,Grade,Maximum Grade\n\
                 Participant 101,Ann Lee,Submitted for grading - 2 days late -  - ,,100\nParticipant 5,Zed,No submission,,100\n";
    Marks::of(folder.write("sheet.csv", sheet), &["class.zip", "--no-repair", "--worksheet", "sheet.csv"], 0);
    let browser = Browser::start();
    let open = |page: &str| browser.open(&format!("file://{}", folder.path(page).display()));
    open("marks/index.html");
    assert!(browser.texts("#class td:nth-child(2)").contains(&HOSTILE.to_owned()));
    assert!(
        browser.text("#commonest").contains("The file has the wrong name")
            && browser.text("#review").contains("zy10008")
    );
    assert_eq!(
        json!([browser.texts("#absent li"), browser.texts("#late li")]),
        json!([["Zed"], ["zy10001 Ann Lee: 2 days late"]])
    );
    assert!(browser.text("#decided").contains("<b>Late</b>"));
    assert_eq!(browser.texts(".histogram b"), ["2", "0", "0", "0", "0", "0", "0", "4", "0", "4"]);
    let mut sorted = ["0", "0", "70", "70", "70", "70", "95", "95", "100", "100"];
    for _ in 0..2 {
        browser.click("#class th:nth-child(3) button");
        eventually(|| browser.texts("#class td:nth-child(3)"), sorted);
        sorted.reverse();
    }
    let found = || browser.texts("#class tbody tr:not([hidden]) a");
    for (words, ids) in [("/jose", &["José Ñu_102"][..]), ("not compile", &["zy10009"]), ("for review", &["zy10008"])]
    {
        browser.eval("document.querySelector('#search').value = ''");
        browser.press(&words.split_inclusive(|_| true).collect::<Vec<_>>());
        eventually(found, ids);
    }
    browser.eval("document.querySelector('#search').value = ''");
    browser.press(&["1", "0", "0"]);
    let before = found();
    browser.click("#class a[href$='zy10010.html']");
    browser.wait_for_text("#mark", "95 / 100");
    open("marks/index.html");
    assert_eq!(found(), before);
    for (media, width) in [("screen", 1280), ("screen", 390), ("print", 700)] {
        browser.emulate_phone(width, 800);
        browser.devtools("Emulation.setEmulatedMedia", json!({ "media": media }));
        let is_cut =
            "[document.body, document.querySelector('#students')].some((one) => one.scrollWidth > one.clientWidth)";
        assert_eq!(browser.eval(is_cut), false, "{media} {width}");
    }
    browser.devtools("Emulation.setEmulatedMedia", json!({ "media": "" }));
    browser.devtools("Emulation.clearDeviceMetricsOverride", json!({}));
    open("marks/feedback/zy10010.html");
    assert!([".card", ".source"].iter().all(|part| browser.texts(part).concat().contains("<script>alert(1)</script>")));
    assert_eq!(browser.eval("document.querySelectorAll('script, img').length"), 0);
    open("marks/feedback/José_Ñu_102.html");
    assert!(browser.text(".source .marked").contains("int size, unused;"));
    assert!(browser.text(".source .marked + em").contains("never used"));

    let report = folder.write("game.c", with_faults(&["one-line-missed"])).ttt(&[
        "check",
        "--program",
        "game.c",
        "--no-repair",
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
