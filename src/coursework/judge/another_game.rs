//! The outcomes of a program that plays another game. They claim nothing about its play.

use std::collections::{BTreeMap, BTreeSet};

use super::probe::Probed;
use super::successes::Abilities;
use super::trial::first_bytes;
use super::{
    Evidence, Example, Expected, Finding, Manner, Obstacle, Outcomes, Place, Reach, Review, Shown, Tally, Task,
};
use crate::coursework::diagnose::{Defect, Likeness, Part, Unprinted};
use crate::coursework::suite::{Answers, Session};
use crate::game::dialogue::Engine;
use crate::transcript::Status;
use crate::transcript::compare::Compare;

/// The finding keeps so much of what the program prints first.
const MOST_BYTES: usize = 4 << 10;

/// Our answers are not meant for its questions, so a longer transcript would only make it look broken.
const MOST_REPLIES: usize = 3;

/// There are none if the program must be taken through its cases.
pub fn outcomes<'a>(probed: &Probed, tasks: &[Task<'a>]) -> Option<Outcomes<'a>> {
    let Probed { subject, first, is_another_game, .. } = probed;
    // A reference whose output is being recorded sets the standard, in whatever words.
    let is_recorded = subject.runner.options.keeps_output;
    if !is_another_game || is_recorded || !tasks.iter().all(|task| expects_the_coursework(task, &subject.engine)) {
        return None;
    }
    let transcript = first.transcript_with_answers(&subject.engine, MOST_REPLIES);
    Some(Outcomes {
        reading: subject.engine.coursework().clone(),
        findings: vec![finding(probed, tasks)],
        // No case can pass without the coursework's board.
        statuses: vec![Status::Failed(0); tasks.len()],
        tasks: tasks.to_vec(),
        notes: Vec::new(),
        review: Some(Review { obstacle: Obstacle::AnotherGame, transcript }),
        outputs: BTreeMap::new(),
        manner: Manner::of(subject),
        earned: Abilities::default(),
        broken: BTreeSet::new(),
        broken_by_garbage: BTreeSet::new(),
        sample: [Tally::default(); 4],
    })
}

/// A snapshot or a reference may itself be far from the coursework file, and a program may rightly follow it.
fn expects_the_coursework(task: &Task, engine: &Engine) -> bool {
    match &task.expected {
        Expected::Engine => true,
        Expected::Reference(_) => false,
        Expected::Snapshot(snapshot) => {
            let mut likeness = Likeness::new(engine);
            likeness.add(&[snapshot]);
            likeness.has_board()
        }
    }
}

/// The finding sets the coursework's first text beside the program's, and needs no answer to show.
fn finding(Probed { subject, first, .. }: &Probed, tasks: &[Task]) -> Finding {
    let expected = Session::play(&subject.engine, &Answers::default()).transcript;
    let opening = first.replies(&subject.engine).after(0).unwrap_or_default();
    let actual = first_bytes(opening, MOST_BYTES).to_vec();
    let shown = (0..tasks.len()).map(|task| Shown { task, behaviour: None }).collect();
    let case = tasks.first().map(|task| task.case.name.clone()).unwrap_or_default();
    Finding {
        defect: Defect::Format(Part::Dialogue),
        costs_marks: true,
        reach: Reach { shown, ..Reach::default() },
        example: Example { case, ..Example::default() },
        evidence: Evidence {
            difference: Compare::Bytes.first_difference(&expected, &actual),
            unprinted: Some(Unprinted { first_part: Part::Welcome, text: expected.clone() }),
            expected,
            actual,
            game: Vec::new(),
        },
        place: Place::default(),
    }
}
