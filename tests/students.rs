//! Programs written apart from our solution get the marks that the rubric supports, and are told their faults' roots.
#![cfg(target_os = "linux")]

use std::ops::RangeInclusive;

use crate::common::{Folder, installed, repo};
use crate::sweep::{Part, sweep};

struct Label {
    file: &'static str,
    /// The marks that it may get. A program that is for review gets none.
    range: Option<RangeInclusive<f64>>,
    conforms: bool,
}

fn labels() -> Vec<Label> {
    let mut labels = Vec::new();
    for row in include_str!("data/students/marks.tsv").lines().skip(1) {
        let cells: Vec<_> = row.split('\t').collect();
        let range = cells[1].parse().ok().map(|low| low..=cells[2].parse().unwrap());
        labels.push(Label { file: cells[0], range, conforms: cells[3] == "yes" });
    }
    labels
}

/// A file, the words for the root and the extent of its fault, and words for a symptom, which its report must lack.
const ROOTS: &[(&str, &str, &str)] = &[
    ("zy20104.c", "Player 1 has 8, 15, 22 and 28, which are not a line", "The space under"),
    ("zy20105.c", "draws 3x3 for sizes 4, 5 and 6", "does not see"),
    ("zy20107.c", "needs 5 in a row on 5x5", "\n1. "),
    ("zy20108.c", "50 | int A, B;", "score is wrong"),
    ("zy20110.c", "There is an extra menu", "welcome message"),
    ("zy20113.c", "This is another game", "is wrong"),
    ("zy20122.c", "Boxes from 10 up cannot be played", "accepted"),
    ("zy20123.c", "A line of only 3 wins", "\n5. "),
    ("zy20124.c", "No game ever ends", "does not see"),
];

sweep!(each_mark_is_in_its_range_and_each_report_gives_the_root);
fn each_mark_is_in_its_range_and_each_report_gives_the_root(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let labels = labels();
    assert!(ROOTS.iter().all(|(file, ..)| labels.iter().any(|label| label.file == *file)));
    let mut wrong = Vec::new();
    for Label { file, range, conforms } in part.of(2, labels) {
        let source = std::fs::read(repo("tests/data/students").join(file)).unwrap();
        let ran = Folder::new().write(file, source).ttt(&["check", file, "--no-repair"]);
        let report = &ran.out;

        // The report opens with "zy20104.c: 80 of 100", or with "zy20113.c: no mark".
        let is_in_range = match &range {
            Some(range) => {
                let mark = report.split_whitespace().nth(1).and_then(|word| word.parse::<f64>().ok());
                mark.is_some_and(|mark| range.contains(&mark.round()))
            }
            None => report.starts_with(&format!("{file}: no mark")),
        };
        if !is_in_range || (ran.status == 0) != conforms {
            wrong.push(format!("{file}: the mark is not in {range:?}, or the status is wrong: {report}"));
        }
        if let Some((_, root, symptom)) = ROOTS.iter().find(|(name, ..)| *name == file)
            && (!report.contains(root) || report.contains(symptom))
        {
            wrong.push(format!("{file}: the report must say {root:?}, and not {symptom:?}: {report}"));
        }
        if file == "zy20104.c" && (!report.contains("Next: fault 1.") || report.lines().count() > 80) {
            wrong.push(format!("{file}: the report must be short, and name the next step: {report}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
