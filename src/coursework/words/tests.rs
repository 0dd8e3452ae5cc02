//! The sentences for recorded findings, which need no compiler.

use serde_json::json;

use super::format;
use crate::coursework::diagnose::{Defect, Part};
use crate::coursework::judge::Finding;
use crate::game::standard::Coursework;

/// A defect at the end of a game in which player 1 takes the top row.
pub fn finding(defect: Defect) -> Finding {
    let answers = "3\n0\n3\n1\n4\n2\nn\n";
    serde_json::from_value(json!({
        "defect": defect, "extent": "Example", "sides": [3], "costs_marks": true, "case": "row", "cases": 2,
        "answers": answers, "rules": [3, 3], "at": 6, "typed": answers, "typed_before": 6, "answer": "2", "again": [],
        "notation": {"first": 0, "has_rows": false, "is_column_first": false},
        "expected": [], "actual": [], "log": [], "game": [],
    }))
    .unwrap()
}

#[test]
fn blank_lines_that_differ_in_spaces_and_a_foreign_word_get_true_sentences() {
    let (mut finding, coursework) = (finding(Defect::Format(Part::Thanks)), Coursework::built_in());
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
fn the_text_to_print_is_c_that_prints_it() {
    let statements = [r#"system("cls");"#, r#"printf("\n\n100%% \"a\\b\"\n\n");"#, r#"printf("next: ");"#];
    assert_eq!(format::as_statements(b"\x0c\n\n100% \"a\\b\"\n\nnext: "), statements);
}
