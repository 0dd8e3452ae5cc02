//! The stages in which a student builds the program. Reports call them the coursework's steps.

use crate::coursework::diagnose::{Defect, Deviation, Logic, Part};
use crate::coursework::judge::{Finding, Outcomes, Review};
use crate::coursework::suite::Step;
use crate::game;
use crate::game::dialogue::{Engine, Event};
use crate::game::standard::{Behaviour, Coursework};
use crate::marking::{self, COMPILES, State};
use crate::transcript::compare::screen_form;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Compiles,
    Welcome,
    Size,
    Board,
    Moves,
    Refusals,
    Results,
    Sizes,
    Again,
    Score,
}

use Stage::*;

impl Stage {
    /// The stages in the order in which they are built and reported.
    pub const ALL: [Self; 10] = [Compiles, Welcome, Size, Board, Moves, Refusals, Results, Sizes, Again, Score];

    /// Its name in a report.
    pub fn key(self) -> &'static str {
        match self {
            Compiles => COMPILES,
            Welcome => "welcome",
            Size => "size",
            Board => "board",
            Moves => "moves",
            Refusals => "refusals",
            Results => "results",
            Sizes => "sizes",
            Again => "again",
            Score => "score",
        }
    }

    fn as_step(self, state: State) -> marking::Step {
        marking::Step { key: self.key().into(), state }
    }

    /// Its index in [`Stage::ALL`].
    pub fn position(self) -> usize {
        Self::ALL.iter().position(|&stage| stage == self).expect("every stage is listed")
    }

    /// Whether a student builds it for the smallest board, and makes it work for the others only at [`Stage::Sizes`].
    fn is_first_built_for_one_size(self) -> bool {
        matches!(self, Board | Moves | Refusals | Results)
    }

    pub fn of(finding: &Finding, coursework: &Coursework) -> Self {
        let stage = Self::whatever_the_size(finding, coursework);
        let smallest = coursework.sizes().next().map(|size| size.side());
        let spares_smallest = finding.reach.sides.first().is_some_and(|&side| Some(side) > smallest);
        if spares_smallest && stage.is_first_built_for_one_size() { Sizes } else { stage }
    }

    fn whatever_the_size(finding: &Finding, coursework: &Coursework) -> Self {
        let at_step = || Self::of_step(finding.example.steps(coursework).step);
        if let Some(unprinted) = &finding.evidence.unprinted {
            return Self::of_part(unprinted.first_part).unwrap_or_else(at_step);
        }
        match finding.defect {
            Defect::Format(part) => Self::of_part(part).unwrap_or_else(at_step),
            Defect::Procedure(Deviation::BoxesFromOne) | Defect::Logic(Logic::DrawsSize(_)) => Board,
            Defect::Procedure(Deviation::RowsAndColumns | Deviation::WaitsFurther) => Moves,
            Defect::Procedure(Deviation::AgainAnswers) => Again,
            Defect::Procedure(Deviation::Pause) => at_step(),
            Defect::Procedure(_) => Size,
            Defect::Logic(Logic::Stops(_)) if at_step() == Board && !shows_screen(finding, coursework) => Board,
            _ => {
                let broken = finding.reach.shown.iter().filter_map(|shown| shown.behaviour);
                broken.map(Self::of_behaviour).min_by_key(|stage| stage.position()).unwrap_or_else(at_step)
            }
        }
    }

    fn of_part(part: Part) -> Option<Self> {
        Some(match part {
            Part::Welcome => Welcome,
            Part::SizePrompt => Size,
            Part::Lead | Part::Clear | Part::Heading | Part::Grid | Part::Gap | Part::Footer => Board,
            Part::MovePrompt => Moves,
            Part::Refusal => Refusals,
            Part::Win | Part::Tie => Results,
            Part::Again => Again,
            Part::Score | Part::Thanks => Score,
            _ => return None,
        })
    }

    fn of_step(step: Step) -> Self {
        match step {
            Step::Opening => Welcome,
            Step::SizeRefused => Size,
            Step::Start { first: true, .. } => Board,
            Step::Turn { .. } => Moves,
            Step::Refused { .. } => Refusals,
            Step::Over { .. } => Results,
            Step::Start { .. } => Again,
            Step::Goodbye(_) => Score,
        }
    }

    fn of_behaviour(behaviour: Behaviour) -> Self {
        match behaviour {
            Behaviour::SizePrompt => Size,
            Behaviour::Turns | Behaviour::ShowsMoves => Moves,
            Behaviour::RefusesTaken | Behaviour::RefusesOffBoard | Behaviour::RefusesTwice => Refusals,
            Behaviour::PlayAgain | Behaviour::NewGame => Again,
            Behaviour::Score => Score,
            _ => Results,
        }
    }
}

/// The order in which findings are told. The fields are in the order of their weight.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct BuildingOrder {
    costs_nothing: bool,
    position_of_stage: usize,
    smallest_side: Option<u8>,
    /// The gravest defect is the least.
    defect: Defect,
}

pub fn building_order(finding: &Finding, coursework: &Coursework) -> BuildingOrder {
    BuildingOrder {
        costs_nothing: !finding.costs_marks,
        position_of_stage: Stage::of(finding, coursework).position(),
        smallest_side: finding.reach.sides.first().copied(),
        defect: finding.defect,
    }
}

pub fn without_program() -> Vec<marking::Step> {
    only_compiling(State::Fails)
}

fn only_compiling(state: State) -> Vec<marking::Step> {
    Stage::ALL.map(|stage| stage.as_step(if stage == Compiles { state } else { State::NotReached })).into()
}

/// A stage fails if one of its faults costs marks, and otherwise works if some case got through it.
pub fn steps(outcomes: &Outcomes) -> Vec<marking::Step> {
    if outcomes.review.as_ref().is_some_and(Review::is_of_another_game) {
        return only_compiling(State::Works);
    }
    let costly = outcomes.findings.iter().filter(|finding| finding.costs_marks);
    let faults: Vec<_> = costly.map(|finding| (Stage::of(finding, &outcomes.reading), finding.defect)).collect();
    let state = |stage: Stage| {
        let defects: Vec<_> = faults.iter().filter(|(other, _)| *other == stage).map(|(_, defect)| *defect).collect();
        let has_later_fault = faults.iter().any(|(other, _)| other.position() > stage.position());
        // A reply that cannot be read shows neither that a stage works nor that it fails.
        if defects.iter().any(|defect| *defect != Defect::Logic(Logic::Unclear)) {
            State::Fails
        } else if defects.is_empty() && is_got_through(stage, outcomes, has_later_fault) {
            State::Works
        } else {
            State::NotReached
        }
    };
    Stage::ALL.map(|stage| stage.as_step(state(stage))).into()
}

/// No case tests the first stages alone, but a program that takes turns, or has a fault further on, has passed them.
fn is_got_through(stage: Stage, outcomes: &Outcomes, has_later_fault: bool) -> bool {
    let Outcomes { findings, reading, earned, review, .. } = outcomes;
    let shown = |behaviour| earned.has((None, behaviour));
    match stage {
        Compiles => true,
        Welcome => shown(Behaviour::Turns) || has_later_fault,
        Board if findings.iter().any(|finding| draws_and_ends(finding, reading)) => true,
        Size | Board => shown(Behaviour::Turns) || review.is_none() && has_later_fault,
        Moves => shown(Behaviour::Turns),
        Refusals => shown(Behaviour::RefusesTaken) && shown(Behaviour::RefusesOffBoard),
        Results => shown(Behaviour::Winner),
        Sizes => reading.sizes().all(|size| earned.has((Some(size), Behaviour::Turns))),
        Again => shown(Behaviour::PlayAgain),
        Score => shown(Behaviour::Score),
    }
}

/// Some students write the board before anything that leads to it.
fn draws_and_ends(finding: &Finding, coursework: &Coursework) -> bool {
    finding.evidence.unprinted.is_some() && shows_screen(finding, coursework)
}

/// Whether the reply at fault holds the coursework's whole first screen.
fn shows_screen(finding: &Finding, coursework: &Coursework) -> bool {
    let screen = |size| screen_form(&Engine::new(coursework).text(Event::Screen(game::Board::new(size))));
    let is_drawn =
        |size| memchr::memmem::find(&screen_form(&finding.evidence.actual), screen(size).trim_ascii_end()).is_some();
    coursework.sizes().any(is_drawn)
}
