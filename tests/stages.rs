//! Builds the coursework up as a student would, and holds the steps and "Next" to the truth at each stage.
//!
//! Each line of a file in `data/stages` starts with the stages that have it: `3-5` from the third to the fifth, and `3-`
//! from the third on. Each stage does what "Next" says of the one before.
#![cfg(target_os = "linux")]

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::common::{Folder, installed};
use crate::report::steps;
use crate::sweep::{Part, sweep};

struct Style {
    lines: &'static str,
    /// For each stage: the signs of its steps, and words of the fault that "Next" names.
    stages: &'static [(&'static str, &'static str)],
}

/// Global variables and `scanf`. It draws every size from the start, and has its loops in `main`.
const IN_MAIN: Style = Style {
    lines: include_str!("data/stages/in-main.txt"),
    stages: &[
        ("+--.......", "Welcome to play the game!"),
        ("++-.......", "Please choose the board size"),
        ("++-.......", "Read the answer"),
        ("++--......", "Ask in a loop"),
        ("+++-......", "cls"),
        ("+++-......", "0  |  1  |  2"),
        ("++++-.....", "Player 1, enter a number"),
        ("++++-.....", "Read the answer"),
        ("++++-.....", "Put O in that box, and draw the board again"),
        ("++++-.....", "Player 2, enter a number"),
        ("++++-.....", "Put X in that box, and draw the board again"),
        ("+++++--...", "not on the board"),
        ("+++++--...", "A taken box is accepted"),
        ("++++++-...", "No game ever ends"),
        ("++++++---.", "a win in a column"),
        ("++++++---.", "does not see a tie"),
        ("+++++++--.", "sees no win on 6x6"),
        ("++++++++-.", "Play again?"),
        ("++++++++--", "Game 2 does not start"),
        ("+++++++++-", "The final score is missing"),
        ("+++++++++-", "Thanks for playing"),
        ("++++++++++", ""),
    ],
};

/// Parameters and `fgets`. It finishes the game on 3×3 before it draws a larger board.
const IN_FUNCTIONS: Style = Style {
    lines: include_str!("data/stages/in-functions.txt"),
    stages: &[
        ("+-........", "Welcome to play the game!"),
        ("++-.......", "Please choose the board size"),
        ("++--......", "Ask in a loop"),
        ("+++-......", "Draw the board in BoardDawing"),
        ("++++-..-..", "Player 1, enter a number"),
        ("++++-..-..", "draw the board again"),
        ("++++-..-..", "Player 2, enter a number"),
        ("++++--.-..", "Use a loop"),
        ("+++++---..", "not on the board"),
        ("+++++---..", "A taken box is accepted"),
        ("++++++--..", "No game ever ends"),
        ("++++++---.", "a win like this: \\"),
        ("++++++---.", "does not see a tie"),
        ("+++++++--.", "plays only 3x3"),
        ("+++++++--.", "A line of only 3 wins"),
        ("++++++++-.", "Play again?"),
        ("+++++++++-", "The final score is missing"),
        ("+++++++++-", "Thanks for playing"),
        ("++++++++++", ""),
    ],
};

impl Style {
    fn source(&self, stage: usize) -> String {
        let mut source = String::new();
        for line in self.lines.lines() {
            let (range, code) = line.split_at(line.len().min(7));
            let (first, last) = range.trim().split_once('-').unwrap();
            if (first.parse().unwrap()..=last.parse().unwrap_or(usize::MAX)).contains(&stage) {
                source += &format!("{code}\n");
            }
        }
        source
    }

    fn check(&self, stage: usize) -> Value {
        let folder = Folder::new();
        folder.write("zy12345.c", self.source(stage));
        folder.ttt(&["check", "zy12345.c", "--no-repair", "--format", "json"]).json()
    }
}

/// All that is said of a fault.
fn words(fault: &Value) -> String {
    let statements = fault["should_print"].as_array().into_iter().flatten();
    let texts = [&fault["title"], &fault["explanation"]].into_iter().chain(statements);
    texts.map(|text| text.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// The words of the fault that "Next" names. They are empty if it names none.
fn advice(report: &Value) -> String {
    let next = report["next"].as_str().unwrap();
    let number = next.split(|sign: char| !sign.is_ascii_digit()).find_map(|digits| digits.parse::<usize>().ok());
    number.map(|number| words(&report["failures"][number - 1])).unwrap_or_default()
}

fn assert_true_steps(style: &Style, stages: RangeInclusive<usize>) {
    let mut earlier: Option<Value> = None;
    for stage in stages {
        let (signs, to_do) = style.stages[stage];
        let report = style.check(stage);
        assert_eq!(steps(&report), signs, "stage {stage}: {report:#}");
        assert!(advice(&report).contains(to_do), "stage {stage}: {report:#}");
        assert_eq!(to_do.is_empty(), report["mark"] == 100.0, "stage {stage}: {report:#}");

        if let Some(earlier) = earlier {
            let loses_a_tick = steps(&earlier).chars().zip(signs.chars()).any(|(was, is)| was == '+' && is != '+');
            assert!(!loses_a_tick, "stage {stage} is worse than the one before: {report:#}");
            let is_still_asked =
                report["failures"].as_array().unwrap().iter().any(|now| words(now) == advice(&earlier));
            assert!(!is_still_asked, "stage {stage} has not done what \"Next\" said: {report:#}");
        }
        earlier = Some(report);
    }
}

sweep!(a_tick_is_for_what_a_case_has_shown_and_following_next_loses_none);
fn a_tick_is_for_what_a_case_has_shown_and_following_next_loses_none(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let rows = [(IN_MAIN, 7..=10), (IN_MAIN, 0..=7), (IN_MAIN, 10..=21), (IN_FUNCTIONS, 0..=18)];
    for (style, stages) in part.of(1, rows) {
        assert_true_steps(&style, stages);
    }
}
