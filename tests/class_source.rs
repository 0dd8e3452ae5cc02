//! What is read from the source: deductions and copies; and files that cannot be read or built.
#![cfg(target_os = "linux")]

use crate::classes::{Marks, assert_marks, deductions, zip};
use crate::common::{Folder, installed, repo};
use crate::sweep::{Part, sweep};
use crate::variants::{SOLUTION, edit, solution_with};
use serde_json::{Value, json};

#[test]
fn functions_and_style_are_read_from_the_source() {
    let renamed = solution_with(&[("BoardDawing", "BoardDrawing")]);
    let lines = |change: fn(&str) -> String| SOLUTION.lines().map(|line| change(line) + "\n").collect::<String>();
    let flat = lines(|line| line.trim_start().into());
    let bare = |source: &str| {
        source.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, code)| code)).collect::<String>()
    };
    let class: Vec<(_, _, &[_])> = vec![
        ("spelled properly", renamed.clone(), &[("board_function", 20)]),
        (
            "in a comment, a string and a prototype",
            format!("{renamed}/* void BoardDawing() {{}} */\nchar *s = \"BoardDawing();\";\nvoid BoardDawing(void);\n"),
            &[("board_function", 20)],
        ),
        (
            "never called",
            format!("{renamed}void BoardDawing(void)\n{{\n    BoardDawing();\n}}\n")
                .replace("    BoardDawing();", "    puts(\"BoardDawing()\");"),
            &[("board_function", 20)],
        ),
        ("under #if 0", format!("{renamed}#if 0\nvoid BoardDawing(void) {{}}\n#endif\n"), &[("board_function", 20)]),
        (
            "called by a macro",
            solution_with(&[
                ("enum {", "#define DRAW() BoardDawing(board, size)\nenum {"),
                ("BoardDawing(board, size);", "DRAW();"),
            ]),
            &[],
        ),
        (
            "neither function",
            renamed.replace("ResultChecking", "Check"),
            &[("board_function", 20), ("result_function", 20)],
        ),
        ("tabs", SOLUTION.replace("    ", "\t").replace("\t ", "     ").replace("\t %dx", "     %dx"), &[]),
        (
            "Whitesmiths",
            lines(|line| match line.strip_suffix(" {").filter(|head| !head.contains("enum")) {
                Some(head) => format!("{head}\n{}    {{", " ".repeat(line.len() - line.trim_start().len())),
                None if line.trim() == "}" => format!("    {line}"),
                None => line.into(),
            }),
            &[],
        ),
        ("no comments", bare(SOLUTION), &[("style", 5)]),
        ("no indentation", flat.clone(), &[("style", 5)]),
        ("no style", bare(&flat), &[("style", 10)]),
    ];
    let folder = Folder::new();
    class.iter().for_each(|(name, source, _)| _ = folder.write(&format!("class/{name}/zy12345.c"), source));
    let marks = Marks::unbuilt(&folder, &["class"], 3);
    for (name, _, lost) in class {
        assert_eq!(marks.by_id(name)["deductions"], deductions(lost), "{name}");
    }
}

sweep!(each_kind_of_warning_counts_once);
fn each_kind_of_warning_counts_once(part: Part) {
    let five_kinds = "    int unused, set, unset;\n    set = 1;\n    size == unset;\n    if (size = 0)\n        printf(\"%s\", 1);\n";
    assert_marks(
        part,
        vec![
            (
                "no return type",
                solution_with(&[("int ResultChecking(", "ResultChecking("), ("int main(void)", "main()")]),
                100.0,
                &[("warnings", 5)],
            ),
            (
                "one kind of warning twice",
                solution_with(&[("    int size;\n", "    int size, a, b;\n")]),
                100.0,
                &[("warnings", 5)],
            ),
            (
                "warnings to the limit",
                solution_with(&[("    int size;\n", &format!("    int size = 0;\n{five_kinds}"))]),
                100.0,
                &[("warnings", 20)],
            ),
            ("does not compile", solution_with(&[("    int size;\n", "    int size\n")]), 0.0, &[]),
        ],
    );
}

#[test]
fn files_that_cannot_be_read_get_no_mark() {
    let folder = Folder::new();
    folder.write("class/rar/work.rar", "Rar!").write("class/broken-zip/work.zip", "PK");
    folder.write("class/slip-zip/work.zip", zip(&[("../zy12345.c", SOLUTION)])).write("zy12345.c", SOLUTION);
    std::fs::create_dir(folder.path("class/link")).unwrap();
    std::os::unix::fs::symlink("../../zy12345.c", folder.path("class/link/zy12345.c")).unwrap();
    let marks = Marks::of(&folder, &["class"], 3);
    for (id, words) in [
        ("rar", "cannot be opened"),
        ("broken-zip", "not a whole zip"),
        ("slip-zip", "leaves the folder"),
        ("zy12345", "is a link"),
    ] {
        let entry = marks.by_id(id);
        assert!(entry["mark"].is_null() && entry["review"].to_string().contains(words), "{entry}");
    }
}

#[test]
#[ignore = "slow: waits for the compiler's limit"]
fn a_file_that_our_limits_stop_gets_no_mark() {
    if installed(&["gcc"]) {
        let folder = Folder::new();
        let doublings: String = (0..40).map(|n| format!("#define M{} M{n} M{n}\n", n + 1)).collect();
        folder.write("zy12345.c", format!("#define M0 + 1\n{doublings}#if M40\n#endif\n{SOLUTION}"));
        let marks = Marks::of(&folder, &["zy12345.c"], 3);
        assert!(marks.entries[0]["mark"].is_null() && marks.entries[0]["review"].to_string().contains("The compiler"));
        assert_eq!(
            std::fs::read_dir(folder.path("marks/.ttt/cache")).unwrap().count(),
            0,
            "another machine may differ"
        );
    }
}

#[test]
fn names_follow_the_coursework_file() {
    let folder = Folder::new();
    folder.write("coursework.toml", "[submission]\nfile_name = \"s###.c\"\nboard_function = \"Draw\"\n");
    folder.write("class/ann/s123.c", SOLUTION.replace("BoardDawing", "Draw")).write("class/bo/zy12345.c", SOLUTION);
    let marks = Marks::unbuilt(&folder, &["class"], 3);
    let found = marks.columns(&["/id", "/deductions/board_function", "/deductions/submission"]);
    assert_eq!(found, json!([["s123", 0, 0], ["bo", 20, 30]]));
    marks.assert_told("The standard is an edited");
    assert!(folder.read("marks/feedback/bo.html").contains("Draw is not defined"));
    assert!(
        ["index.html", "marks.json"].iter().all(|name| folder.read(&format!("marks/{name}")).contains("an edited"))
    );
}

/// The solution with other names, comments and layout, and with its functions in the opposite order.
fn disguised() -> String {
    let names = [("board", "grid"), ("size", "n"), ("player", "who"), ("column", "j"), ("RunLength", "count_up")];
    let source = edit(SOLUTION, &names).replace("/* ", "/* My own: ").replace(") {\n", ")\n{\n").replace("    ", "\t");
    let mut parts: Vec<_> = source.split_inclusive("\n}\n").collect();
    parts[1..].reverse();
    parts.concat().replace(", ", " , ")
}

fn pairs(folder: &Folder) -> Value {
    let marks: Value = serde_json::from_str(&folder.read("marks/marks.json")).unwrap();
    marks["similar"].clone()
}

#[test]
fn a_disguised_copy_is_the_only_pair_among_independent_programs() {
    let folder = Folder::new();
    let programs = std::fs::read_dir(repo("tests/data/students")).unwrap().flatten().map(|entry| entry.path());
    for path in programs.filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with("zy3")) {
        folder.write(&format!("class/{}", path.file_name().unwrap().display()), std::fs::read(&path).unwrap());
    }
    let marks =
        Marks::unbuilt(folder.write("class/zy00001.c", SOLUTION).write("class/zy00002.c", disguised()), &["class"], 3);
    assert!(marks.entries.len() > 30);
    assert_eq!(pairs(&folder), json!([{"ids": ["zy00001", "zy00002"], "share": 1.0}]));
    assert!(folder.read("marks/index.html").contains("similar/1.html"));
    let page = folder.read("marks/similar/1.html");
    let line_of = |words| page.find(words).unwrap();
    assert!(line_of("RunLength") < line_of("count_up") && line_of("count_up") < line_of("ResultChecking"));
    assert!(!folder.read("marks/feedback/zy00001.html").contains("zy00002"));
}

#[test]
fn what_much_of_the_class_shares_makes_no_pair() {
    let folder = Folder::new();
    let own = include_str!("data/habits/getchar_globals.c");
    (0..6).for_each(|student| _ = folder.write(&format!("class/zy0000{student}.c"), SOLUTION));
    (6..8).for_each(|student| _ = folder.write(&format!("class/zy0000{student}.c"), format!("{SOLUTION}{own}")));
    Marks::unbuilt(&folder, &["class"], 3);
    assert_eq!(pairs(&folder), json!([{"ids": ["zy00006", "zy00007"], "share": 1.0}]));
}

#[test]
fn many_copies_of_one_program_are_listed_as_a_group() {
    let folder = Folder::new();
    let copy = |student| if student % 2 == 0 { SOLUTION.to_owned() } else { disguised() };
    for student in 1..=9 {
        let name = format!("zy3000{student}.c");
        folder.write(&format!("class/{name}"), std::fs::read(repo("tests/data/students").join(name)).unwrap());
    }
    (0..6).for_each(|student| _ = folder.write(&format!("class/zy0000{student}.c"), copy(student)));
    Marks::unbuilt(&folder, &["class"], 3).assert_told("alike zy00000, zy00001, zy00002, zy00003 and 2 more");
    let marks: Value = serde_json::from_str(&folder.read("marks/marks.json")).unwrap();
    assert_eq!(marks["similar_groups"], json!([["zy00000", "zy00001", "zy00002", "zy00003", "zy00004", "zy00005"]]));
    assert!(folder.read("marks/index.html").contains("These 6 programs are mostly the same code"));
}

fn outside(folder: &Folder) -> Value {
    let marks: Value = serde_json::from_str(&folder.read("marks/marks.json")).unwrap();
    marks["similar_outside"].clone()
}

#[test]
fn programs_from_outside_are_searched_and_never_marked() {
    let folder = Folder::new();
    let independent = |number| std::fs::read(repo(&format!("tests/data/students/zy3000{number}.c"))).unwrap();
    folder.write("all/now/zy00001.c", disguised()).write("all/now/zy00002.c", independent(1));
    let download = crate::classes::zip(&[("Old_7_assignsubmission_file/zy00002.c", SOLUTION)]);
    folder.write("all/before/2023.zip", download).write("all/before/zy00001.c", independent(2));
    folder.write("all/before/zy00009.rar", "");
    // Either of the two may lie inside the other.
    for (class, others) in [("all/now", "all/before"), ("all", "all/before"), ("all/now", "all")] {
        let marks = Marks::unbuilt(&folder, &[class, "--compare-with", others], 3);
        assert_eq!(marks.columns(&["/id", "/replaced"]), json!([["zy00001", []], ["zy00002", []]]));
        let program = "all/before/2023.zip/Old_7_assignsubmission_file/zy00002.c";
        assert_eq!(outside(&folder), json!([{"id": "zy00001", "program": program, "share": 1.0}]));
        marks.assert_told("no program is compared with all/before/zy00009.rar");
    }
    assert!(folder.read("marks/index.html").contains("similar/outside-1.html"));
    let page = folder.read("marks/similar/outside-1.html");
    assert!(page.contains("count_up") && page.contains("RunLength"));
    assert!(!folder.read("marks/feedback/zy00001.html").contains("2023"));

    for (others, words) in
        [("all/now", "it is the class"), ("none", "cannot read it"), ("all/before/zy00009.rar", "no C source")]
    {
        let ran = folder.ttt(&["grade", "all/now", "--compare-with", others]);
        assert!(ran.status == 2 && ran.err.contains(words), "{ran:?}");
    }
}

#[test]
fn a_published_program_is_found_even_if_most_of_the_class_copied_it() {
    let folder = Folder::new();
    (0..6).for_each(|student| _ = folder.write(&format!("class/zy0000{student}.c"), disguised()));
    // For this student, the shared code may be what all were given.
    folder.write("class/zy00009.c", format!("{SOLUTION}{}", include_str!("data/habits/getchar_globals.c")));
    Marks::unbuilt(folder.write("web.c", SOLUTION), &["class", "--compare-with", "web.c"], 3);
    let found: Vec<_> = outside(&folder).as_array().unwrap().iter().map(|found| found["id"].clone()).collect();
    assert_eq!(found, ["zy00000", "zy00001", "zy00002", "zy00003", "zy00004", "zy00005"]);
}
