//! The deductions that are read from the source, and files that cannot be read or built.
#![cfg(target_os = "linux")]

mod classes;
mod common;
mod variants;

use classes::{Marks, assert_marks, zip};
use common::Folder;
use variants::{SOLUTION, solution_with};

#[test]
fn the_source_is_read_by_the_rubric() {
    let renamed = solution_with(&[("BoardDawing", "BoardDrawing")]);
    let lines = |change: fn(&str) -> String| SOLUTION.lines().map(|line| change(line) + "\n").collect::<String>();
    let flat = lines(|line| line.trim_start().into());
    let bare = |source: &str| {
        source.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, code)| code)).collect::<String>()
    };
    let five_kinds = "    int unused, set, unset;\n    set = 1;\n    size == unset;\n    if (size = 0)\n        printf(\"%s\", 1);\n";
    assert_marks(vec![
        ("spelled properly", renamed.clone(), 100.0, &[("board_function", 20)]),
        (
            "in a comment, a string and a prototype",
            format!("{renamed}/* void BoardDawing() {{}} */\nchar *s = \"BoardDawing();\";\nvoid BoardDawing(void);\n"),
            100.0,
            &[("board_function", 20)],
        ),
        (
            "never called",
            format!("{renamed}void BoardDawing(void)\n{{\n    BoardDawing();\n}}\n")
                .replace("    BoardDawing();", "    puts(\"BoardDawing()\");"),
            100.0,
            &[("board_function", 20)],
        ),
        (
            "under #if 0",
            format!("{renamed}#if 0\nvoid BoardDawing(void) {{}}\n#endif\n"),
            100.0,
            &[("board_function", 20)],
        ),
        (
            "called by a macro",
            solution_with(&[
                ("enum {", "#define DRAW() BoardDawing(board, size)\nenum {"),
                ("BoardDawing(board, size);", "DRAW();"),
            ]),
            100.0,
            &[],
        ),
        (
            "no return type",
            solution_with(&[("int ResultChecking(", "ResultChecking("), ("int main(void)", "main()")]),
            100.0,
            &[("warnings", 5)],
        ),
        (
            "neither function",
            renamed.replace("ResultChecking", "Check"),
            100.0,
            &[("board_function", 20), ("result_function", 20)],
        ),
        ("tabs", SOLUTION.replace("    ", "\t").replace("\t ", "     ").replace("\t %dx", "     %dx"), 100.0, &[]),
        (
            "Whitesmiths",
            lines(|line| match line.strip_suffix(" {").filter(|head| !head.contains("enum")) {
                Some(head) => format!("{head}\n{}    {{", " ".repeat(line.len() - line.trim_start().len())),
                None if line.trim() == "}" => format!("    {line}"),
                None => line.into(),
            }),
            100.0,
            &[],
        ),
        ("no comments", bare(SOLUTION), 100.0, &[("style", 5)]),
        ("no indentation", flat.clone(), 100.0, &[("style", 5)]),
        ("no style", bare(&flat), 100.0, &[("style", 10)]),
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
    ]);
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
        ("link", "is a link"),
    ] {
        let entry = marks.by_id(id);
        assert!(entry["mark"].is_null() && entry["review"].to_string().contains(words), "{entry}");
    }
}
