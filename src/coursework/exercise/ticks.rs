//! Says of each stage whether it works. A stage gets its tick only if a case has shown it.

use super::stage::Stage::{self, *};
use crate::coursework::diagnose::{Defect, Logic};
use crate::coursework::judge::{Finding, Outcomes, Review};
use crate::coursework::suite::Topic;
use crate::game::standard::Behaviour;
use crate::marking::{State, Step};

pub fn without_program() -> Vec<Step> {
    steps_by(|stage| if stage == Compiles { State::Fails } else { State::NotReached })
}

pub fn steps(outcomes: &Outcomes) -> Vec<Step> {
    if outcomes.review.as_ref().is_some_and(Review::is_of_another_game) {
        return steps_by(|stage| if stage == Compiles { State::Works } else { State::NotReached });
    }
    let costly = outcomes.findings.iter().filter(|finding| finding.costs_marks);
    let faults = costly.map(|finding| Fault { stage: Stage::of(finding, &outcomes.reading), finding }).collect();
    let progress = Progress { outcomes, faults };
    steps_by(|stage| progress.state(stage))
}

fn steps_by(state: impl Fn(Stage) -> State) -> Vec<Step> {
    Stage::ALL.map(|stage| Step { key: stage.key().into(), state: state(stage) }).into()
}

/// A finding that costs points.
struct Fault<'a> {
    stage: Stage,
    finding: &'a Finding,
}

/// How far a program has got.
struct Progress<'a> {
    outcomes: &'a Outcomes<'a>,
    faults: Vec<Fault<'a>>,
}

impl Progress<'_> {
    fn state(&self, stage: Stage) -> State {
        let of_stage = self.faults.iter().filter(|fault| fault.stage == stage);
        let defects: Vec<_> = of_stage.map(|fault| fault.finding.defect).collect();
        // A reply that cannot be read shows neither that a stage works nor that it fails.
        if defects.iter().any(|defect| *defect != Defect::Logic(Logic::Unclear)) {
            State::Fails
        } else if defects.is_empty() && self.is_shown(stage) {
            State::Works
        } else {
            State::NotReached
        }
    }

    /// Whether the cases have seen all of a stage that has no fault of its own.
    fn is_shown(&self, stage: Stage) -> bool {
        match stage {
            Compiles => true,
            // Each fault of a later stage comes after the welcome.
            Welcome => self.has_shown(Behaviour::Turns) || !self.faults.is_empty(),
            Size => self.has_shown(Behaviour::SizePrompt),
            Board => self.has_shown(Behaviour::Turns) || self.faults.iter().any(|fault| self.follows_board(fault)),
            Moves => self.has_shown(Behaviour::Turns),
            Refusals => {
                self.has_shown(Behaviour::RefusesTaken)
                    && self.has_shown(Behaviour::RefusesOffBoard)
                    && !self.ends_among_its_moves()
            }
            Results => Behaviour::LINES.into_iter().all(|line| self.has_shown(line)) && self.has_shown_any_tie(),
            Sizes => {
                self.outcomes.reading.sizes().all(|size| self.outcomes.earned.has((Some(size), Behaviour::Winner)))
            }
            Again => self.has_shown(Behaviour::PlayAgain),
            // A score counts wins over several games.
            Score => {
                [Behaviour::Score, Behaviour::Winner, Behaviour::PlayAgain].into_iter().all(|part| self.has_shown(part))
            }
        }
    }

    /// Whether a case has shown the behaviour on some size.
    fn has_shown(&self, behaviour: Behaviour) -> bool {
        self.outcomes.earned.has((None, behaviour))
    }

    /// Some rules allow no tie, and then none is asked for.
    fn has_shown_any_tie(&self) -> bool {
        self.has_shown(Behaviour::Tie) || self.outcomes.tasks.iter().all(|task| task.case.topic != Topic::Tie)
    }

    /// Whether the program draws its first board before it comes to this fault. No case tests that board alone.
    fn follows_board(&self, fault: &Fault) -> bool {
        let Outcomes { reading, review, .. } = self.outcomes;
        let stage_of_reply = Stage::of_step(fault.finding.example.steps(reading).step);
        let is_in_later_reply = review.is_none() && stage_of_reply.position() > Board.position();
        is_in_later_reply || fault.finding.shows_first_screen(reading)
    }

    /// A program that has no loop for its moves yet may get through a bad one by chance.
    fn ends_among_its_moves(&self) -> bool {
        self.faults.iter().any(|fault| fault.stage == Moves && fault.finding.defect == Defect::Logic(Logic::EndsEarly))
    }
}
