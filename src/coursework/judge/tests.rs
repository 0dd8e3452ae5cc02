//! The judge on programs whose replies are the engine's, rewritten. They need no compiler.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::*;
use crate::coursework::diagnose::{Defect, Deviation, Logic, Part, Replies};
use crate::coursework::suite::{Answers, RulesSuite, Session, Step};
use crate::game::Size;
use crate::game::dialogue::Engine;
use crate::game::standard::Coursework;
use crate::program::process::{Ending, Limits, Run};
use crate::program::toolchain::Error;
use crate::transcript::Status;

/// Plays the engine's game on the answers as it `hears` them, and `says` each reply in its own way.
pub struct Recorded<'a> {
    pub hears: fn(usize, &str) -> String,
    pub says: &'a (dyn Fn(Step, String) -> String + Sync),
}

pub fn saying<'a>(says: &'a (dyn Fn(Step, String) -> String + Sync)) -> Recorded<'a> {
    Recorded { hears: |_, answer| answer.into(), says }
}

impl Playable for Recorded<'_> {
    fn run(&self, input: &[u8], _: Limits) -> Result<Run, Error> {
        let lines = str::from_utf8(input).unwrap().lines().enumerate();
        let answers: Answers = lines.map(|(at, answer)| (self.hears)(at, answer)).collect();
        let session = Session::play(Engine::built_in(), &answers);
        let (mut output, mut reads) = (Vec::new(), Vec::new());
        for (&step, reply) in session.steps.iter().zip(Replies::of_engine(&session).all()) {
            reads.extend((step != Step::Opening).then_some(output.len()));
            output.extend((self.says)(step, String::from_utf8_lossy(reply).into()).bytes());
        }
        let ending = if session.question.is_some() { Ending::WantsInput } else { Ending::Exited(0) };
        Ok(Run { reads: Some(reads), ending, ..Run::recorded(output) })
    }
}

pub fn options() -> Options<'static> {
    Options::new(Duration::from_secs(2), 1)
}

fn judged(program: &Recorded) -> Outcomes<'static> {
    let tasks = |engine: &Engine| {
        RulesSuite::new(engine.coursework()).cases(engine.rules(Size::CLASSIC)).cloned().map(Task::from).collect()
    };
    judge(program, Coursework::built_in(), options(), tasks).unwrap()
}

fn defects(outcomes: &Outcomes) -> Vec<Defect> {
    outcomes.findings.iter().map(|finding| finding.defect).collect()
}

fn with_score_swapped(step: Step, reply: String) -> String {
    let Step::Goodbye([one, two]) = step else { return reply };
    reply.replace(&format!("{one} - {two}"), &format!("{two} - {one}"))
}

fn naming_the_loser(reply: &str, verb: &str) -> String {
    reply
        .replace("1 wins", &format!("2  {verb}"))
        .replace("2 wins", &format!("1  {verb}"))
        .replace(&format!("  {verb}"), &format!(" {verb}"))
}

#[test]
fn the_engines_own_replies_pass() {
    let outcomes = judged(&saying(&|_, reply| reply));
    assert!(outcomes.findings.is_empty() && outcomes.statuses.iter().all(|status| *status == Status::Passed));
}

#[test]
fn whatever_stands_in_or_around_the_board_is_only_format() {
    let taken = |step: Step| step.board().map_or(0, |board| (board.size().full() ^ board.free()).count_ones());
    let last = |step| if let Step::Turn { at, .. } | Step::Over { at, .. } = step { at } else { 0 };
    let dresses: [&(dyn Fn(Step, String) -> String + Sync); 6] = [
        &|_, reply| {
            reply
                .split_inclusive('\n')
                .map(|line| if line.contains('|') { format!("Row A {line}") } else { line.into() })
                .collect()
        },
        &|_, reply| reply.replace("_____", "hello"),
        &|step, reply| reply.replace("(X)\n", &format!("(X)\nMove {}, box {}\n", taken(step), last(step))),
        &|step, reply| reply.replace("_\n", &format!("_  marks: {}\n", taken(step))),
        &|_, reply| reply.replace("  O  ", " [O] ").replace("  X  ", " [X] "),
        &|_, reply| reply.replace("(X)\n", "(X)\n0 | 1 | 2\n3 | 4 | 5\n6 | 7 | 8\nis the key\n"),
    ];
    for (index, dress) in dresses.into_iter().enumerate() {
        let outcomes = judged(&saying(&|step, reply| dress(step, with_score_swapped(step, reply))));
        let logic: Vec<_> =
            defects(&outcomes).into_iter().filter(|defect| !matches!(defect, Defect::Format(_))).collect();
        assert!(logic == [Defect::Logic(Logic::WrongScore)] && outcomes.review.is_none(), "{index}: {logic:?}");
    }
}

#[test]
fn a_result_in_unknown_words_is_charged_only_if_the_score_agrees() {
    let wrong_winner = Defect::Logic(Logic::WrongWinner);
    let known = judged(&saying(&|_, reply| naming_the_loser(&reply, "wins")));
    assert!(defects(&known) == [wrong_winner] && known.review.is_none());
    let unknown = judged(&saying(&|_, reply| naming_the_loser(&reply, "verliert")));
    assert!(!defects(&unknown).contains(&wrong_winner) && unknown.review.is_some());
    let both = judged(&saying(&|step, reply| naming_the_loser(&with_score_swapped(step, reply), "gewinnt")));
    assert!(defects(&both).contains(&wrong_winner) && both.review.is_none());
}

#[test]
fn a_message_that_the_next_board_contradicts_is_for_review() {
    let says = |step, reply: String| match step {
        Step::Turn { at: 7, .. } => reply.replace("\nPlayer 2, ", "\nPlayer 1 wins!\nPlayer 2, "),
        _ => reply,
    };
    let outcomes = judged(&saying(&says));
    assert!(outcomes.review.is_some() && !defects(&outcomes).contains(&Defect::Logic(Logic::FalseWin)));
}

#[test]
fn a_fault_that_its_replay_does_not_show_is_for_review() {
    let has_shown = AtomicBool::new(false);
    let says = |step, reply| match step {
        Step::Goodbye([11, 1]) if !has_shown.swap(true, Ordering::Relaxed) => with_score_swapped(step, reply),
        _ => reply,
    };
    let outcomes = judged(&saying(&says));
    assert!(outcomes.review.is_some() && defects(&outcomes) == [Defect::Logic(Logic::Unclear)]);
}

#[test]
fn a_finding_is_in_the_programs_own_numbers_and_marks() {
    let hears = |at, answer: &str| {
        answer.parse::<i64>().map_or(answer.into(), |number| (number - i64::from(at > 0)).to_string())
    };
    let says = |step, reply: String| {
        let from_one =
            (0..9).rev().fold(reply, |reply, at| reply.replace(&format!("  {at}  "), &format!("  {}  ", at + 1)));
        let redrawn = from_one.replace("  O  ", "  #  ");
        if matches!(step, Step::Over { at: 8, .. }) { naming_the_loser(&redrawn, "wins") } else { redrawn }
    };
    let outcomes = judged(&Recorded { hears, says: &says });
    assert_eq!(outcomes.findings[0].defect, Defect::Procedure(Deviation::BoxesFromOne));
    let finding = outcomes.findings.iter().find(|finding| finding.defect == Defect::Logic(Logic::WrongWinner)).unwrap();
    assert_eq!((&*finding.example.last_answer, finding.example.notation.marks), ("9", Some(['#', 'X'])));
    // What it should print is the standard's text all the same.
    let last = finding.evidence.game.last().unwrap();
    assert!(last.actual.contains("  #  ") && last.expected.contains("  O  ") && !last.expected.contains('#'));
}

#[test]
fn another_game_is_held_to_a_snapshot_in_its_own_words_and_can_be_recorded() {
    let says = |step: Step, _| format!("{}\nAnd now? ", "ab\n".repeat(3 + usize::from(step.board().is_some())));
    let program = saying(&says);
    let outcomes = judged(&program);
    assert_eq!(defects(&outcomes), [Defect::Format(Part::Dialogue)]);
    assert!(outcomes.review.is_some_and(|review| review.is_of_another_game()));
    assert!(outcomes.statuses.iter().all(|status| *status == Status::Failed(0)));

    let case = outcomes.tasks[0].case.clone();
    let recording = Options { keeps_output: true, ..options() };
    let recorded = judge(&program, Coursework::built_in(), recording, |_| vec![case.clone().into()]).unwrap();
    let task = Task { case, expected: Expected::Snapshot(recorded.outputs[&0].clone()) };
    let replayed = judge(&program, Coursework::built_in(), options(), |_| vec![task.clone()]).unwrap();
    assert_eq!(replayed.statuses, [Status::Passed]);
}

#[test]
fn the_answers_for_playing_again_come_from_the_question() {
    let hears = |_, answer: &str| match answer {
        "j" => "y".into(),
        _ if answer.starts_with(['y', 'Y']) => "n".into(),
        _ => answer.into(),
    };
    let outcomes = judged(&Recorded { hears, says: &|_, reply| reply.replace("Play again? ", "Nochmal (j/n)? ") });
    assert_eq!(defects(&outcomes), [Defect::Procedure(Deviation::AgainAnswers)]);
    // Where it offers none, what we typed is not the program's fault.
    let outcomes = judged(&Recorded { hears, says: &|_, reply| reply.replace("Play again? ", "Nochmal? ") });
    assert_eq!(outcomes.review.as_ref().map(|review| review.obstacle), Some(Obstacle::UnknownQuestion));
    assert!(
        defects(&outcomes)
            .iter()
            .all(|defect| matches!(defect, Defect::Logic(Logic::Unclear) | Defect::Format(Part::Again)))
    );
}
