//! Reports of a recorded assessment, which need no compiler.

use serde_json::json;

use super::{Feedback, Report, ci, format, gradescope, html, json, text};
use crate::assess::{Assessment, Work};
use crate::coursework::Coursework;
use crate::diagnose::Part;

/// A game that misses a row and has a space too many, in a file with a warning. `name` is the file's.
fn recorded(name: &str) -> Assessment {
    let line = |line: usize, text: &str| json!({"file": name, "line": line, "text": text});
    let finding = |defect, costs_marks: bool, source, texts: [&str; 2]| {
        let answers = "3\n0\n3\n1\n4\n2\nn\n";
        json!({"defect": defect, "extent": "Example", "sides": [3], "costs_marks": costs_marks, "case": "row", "cases": 2,
            "answers": answers, "rules": [3, 3], "at": 6, "typed": answers, "typed_before": 6, "answer": "2", "again": [],
            "notation": {"first": 0, "has_rows": false, "is_column_first": false},
            "expected": texts[0].as_bytes(), "actual": texts[1].as_bytes(), "source": source, "log": [], "game": []})
    };
    let warning = json!({"kind": "-Wunused-variable", "message": "m", "words": "unused variable 'i'", "source": line(2, "int i;"), "function": "main"});
    serde_json::from_value(json!({
        "files": [[0, name]], "rivals": [], "compiles": true, "notes": [], "doubts": [], "parts": [], "passages": [],
        "repairs": {"found": [], "suspects": []},
        "stages": [["compiles", "works"], ["results", "fails"], ["score", "not-reached"]],
        "faults": [
            {"finding": finding(json!({"Logic": "MissedWin"}), true, json!(null), ["", ""]), "stage": "results", "points": 6.4, "charged": 6.4},
            {"finding": finding(json!({"Format": "Thanks"}), false, line(3, "puts(\"<b>\");"), ["Bye", "Bye\n"]), "stage": "score", "rule": "Format", "points": 0, "charged": 0},
        ],
        "losses": [{"rule": "Warnings", "points": 5, "charged": 5, "shortfall": {"Warnings": [warning]}, "lines": [line(2, "int i;")]}],
        "functionality": 93.6, "deductions": [0, 0, 0, 0, 0, 5], "mark": 88.6,
    }))
    .unwrap()
}

fn render(name: &str, format: impl Fn(&Report) -> String) -> String {
    let (assessment, work) = (recorded(name), Work::of_one(name.into(), b"//\nint i;\nputs(\"<b>\");\n".into()));
    let feedback = Feedback::new(name.into(), &assessment, Some(&work), Coursework::built_in(), true);
    format(&Report::new(&assessment.verdict, Some(feedback)))
}

#[test]
fn blank_lines_that_differ_in_spaces_and_a_foreign_word_get_true_sentences() {
    let (mut finding, coursework) = (recorded("a.c").faults.remove(1).finding, Coursework::built_in());
    for (part, [expected, actual], ending) in [
        (Part::Gap, ["\n", " \n"], "under the board should be blank, but is \" \"."),
        (Part::Tie, ["A tie", "平局"], "where it should be \"A tie\"."),
        (Part::Tie, ["A tie", "А tie"], "U+0410, and not the plain \"A\"."),
    ] {
        (finding.expected, finding.actual) = (expected.into(), actual.into());
        let sentence = format::words(part, &finding, coursework).explanation;
        assert!(sentence.ends_with(ending), "{sentence}");
    }
}

#[test]
fn the_mark_leads_and_what_costs_nothing_is_one_line() {
    insta::assert_snapshot!(render("a.c", |report| text::plain(&text::report(report, false))), @r#"
    a.c: 88.6 of 100

      ✓ compiles  ✗ results
      not reached: score

    1. A win is missed (-6.4)
       Player 1 has 0, 1 and 2 in a row, but the game goes on.
        [O] [O] [O]
         X   X   5
         6   7   8
       To see it, type these answers, one a line: 3 0 3 1 4 2 n

    2. A variable is never used: a compiler warning (-5)
       The compiler says: unused variable 'i'. Take it out.
       2 | int i;

    Next: fault 1.
    The bytes also differ in 1 place that no screen shows and that costs nothing, at line 3 (--verbose).
    The standard is reconstructed from the coursework's text, not recorded from its exe.
    "#);
}

#[test]
fn every_format_gives_the_mark_and_the_line_of_a_loss() {
    for (format, mark, loss) in [
        (
            ci::gcc as fn(&Report) -> String,
            "a.c:1: note: a.c: 88.6 of 100\n",
            "\na.c:2: warning: A variable is never used",
        ),
        (ci::github, "::notice title=a.c%3A 88.6 of 100::", "\n::warning file=a.c,line=2,title=A variable"),
        (ci::junit, "<property name=\"mark\" value=\"88.6\"/>", "2 | int i;"),
        (gradescope::check, "\"score\": 88.6,", "a.c:2 | int i;"),
        (json::report, "\"mark\": 88.6,", "\"line\": 2"),
        (html::report, "88.6 / 100", "<a href=\"#line-1-2\">a.c:2</a>"),
    ] {
        let report = render("a.c", format);
        assert!(report.find(mark).is_some_and(|at| report.find(loss) > Some(at)), "{report}");
    }
}

#[test]
fn a_page_links_a_line_and_its_fault_whatever_the_file_is_called() {
    let page = render("a:1: <i>.c", html::report);
    assert!(page.contains("id=\"line-1-2\" class=\"marked\"") && page.contains("href=\"#fault-2\""), "{page}");
    assert!(!page.contains("<i>") && !page.contains("\"<b>"), "{page}");
}

#[test]
fn the_text_to_print_is_c_that_prints_it() {
    let statements = [r#"system("cls");"#, r#"printf("\n\n100%% \"a\\b\"\n\n");"#, r#"printf("next: ");"#];
    assert_eq!(format::as_statements(b"\x0c\n\n100% \"a\\b\"\n\nnext: "), statements);
}
