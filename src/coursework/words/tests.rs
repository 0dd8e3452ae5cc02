//! The sentences for recorded findings, which need no compiler.

use super::format;
use crate::coursework::diagnose::{Defect, Part};
use crate::coursework::judge::{Evidence, Example, Finding, Place, Reach, Shown};
use crate::coursework::suite::Answers;
use crate::game::standard::Coursework;
use crate::game::{Rules, Size};

/// A defect at the end of a game in which player 1 takes the top row.
pub fn finding(defect: Defect) -> Finding {
    let answers: Answers = ["3", "0", "3", "1", "4", "2", "n"].into_iter().collect();
    let shown = (0..2).map(|task| Shown { task, behaviour: None }).collect();
    Finding {
        defect,
        costs_marks: true,
        reach: Reach { sides: vec![3], shown, ..Reach::default() },
        example: Example {
            case: "row".into(),
            answers: answers.clone(),
            at: 6,
            rules: Some(Rules::usual(Size::CLASSIC)),
            typed: answers,
            typed_before: 6,
            last_answer: "2".into(),
            ..Example::default()
        },
        evidence: Evidence::default(),
        place: Place::default(),
    }
}

#[test]
fn blank_lines_that_differ_in_spaces_and_a_foreign_word_get_true_sentences() {
    let (mut finding, coursework) = (finding(Defect::Format(Part::Thanks)), Coursework::built_in());
    for (part, [expected, actual], ending) in [
        (Part::Gap, ["\n", " \n"], "should be empty, but is \" \"."),
        (Part::Tie, ["A tie", "平局"], "but should be \"A tie\"."),
        (Part::Tie, ["A tie", "А tie"], "U+0410, and not the plain \"A\"."),
    ] {
        (finding.evidence.expected, finding.evidence.actual) = (expected.into(), actual.into());
        let sentence = format::words(part, &finding, coursework).explanation;
        assert!(sentence.ends_with(ending), "{sentence}");
    }
}

#[test]
fn the_text_to_print_is_c_that_prints_it() {
    let statements = [r#"system("cls");"#, r#"printf("\n\n100%% \"a\\b\"\n\n");"#, r#"printf("next: ");"#];
    assert_eq!(format::as_statements(b"\x0c\n\n100% \"a\\b\"\n\nnext: "), statements);
}
