//! The stages in which a student builds the program. Reports call them the coursework's steps.

use serde::{Deserialize, Serialize};

use crate::compare::screen_form;
use crate::coursework::{Behaviour, Coursework};
use crate::diagnose::{Change, Defect, Logic, Part};
use crate::dialogue::{Engine, Event};
use crate::game;
use crate::judge::{Finding, Outcomes, Review};
use crate::suite::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Works,
    Fails,
    NotReached,
}

use Stage::*;

impl Stage {
    pub const ALL: [Self; 10] = [Compiles, Welcome, Size, Board, Moves, Refusals, Results, Sizes, Again, Score];

    pub fn of(finding: &Finding, coursework: &Coursework) -> Self {
        let at_step = || Self::of_step(finding.steps(coursework)[0]);
        let stage = match finding.defect {
            _ if let Some((part, _)) = finding.unprinted => Self::of_part(part).unwrap_or_else(at_step),
            Defect::Format(part) => Self::of_part(part).unwrap_or_else(at_step),
            Defect::Procedure(Change::BoxesFromOne) | Defect::Logic(Logic::DrawsSize(_)) => Board,
            Defect::Procedure(Change::RowsAndColumns) => Moves,
            Defect::Procedure(Change::AgainAnswers) => Again,
            Defect::Procedure(Change::Pause) => at_step(),
            Defect::Procedure(Change::WaitsFurther) => Moves,
            Defect::Procedure(_) => Size,
            Defect::Logic(Logic::Stops(_)) if at_step() == Board && !shows_screen(finding, coursework) => Board,
            _ => {
                let broken = finding.shown.iter().filter_map(|(_, behaviour)| *behaviour);
                broken.map(Self::of_behaviour).min().unwrap_or_else(at_step)
            }
        };
        let smallest = coursework.sizes().next().map(|size| size.side());
        let spares_smallest = finding.sides.first().is_some_and(|&side| Some(side) > smallest);
        if spares_smallest && (Board..=Results).contains(&stage) { Sizes } else { stage }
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

/// What costs nothing comes last. Within a stage the smallest board comes first, and then the gravest defect.
pub fn building_order(finding: &Finding, coursework: &Coursework) -> impl Ord + use<> {
    (!finding.costs_marks, Stage::of(finding, coursework), finding.sides.first().copied(), finding.defect)
}

pub fn without_program() -> Vec<(Stage, State)> {
    only_compiling(State::Fails)
}

fn only_compiling(state: State) -> Vec<(Stage, State)> {
    Stage::ALL.map(|stage| (stage, if stage == Compiles { state } else { State::NotReached })).into()
}

/// A stage fails if one of its faults costs marks, and otherwise works if some case got through it.
pub fn states(outcomes: &Outcomes) -> Vec<(Stage, State)> {
    let Outcomes { findings, reading, earned, review, .. } = outcomes;
    if review.as_ref().is_some_and(Review::is_of_another_game) {
        return only_compiling(State::Works);
    }
    let costly = findings.iter().filter(|finding| finding.costs_marks);
    let faulty: Vec<_> = costly.map(|finding| (Stage::of(finding, reading), finding.defect)).collect();
    let shown = |behaviour| earned.has((None, behaviour));
    let state = |stage| {
        let is_reached = match stage {
            Compiles => true,
            Board if findings.iter().any(|finding| draws_and_ends(finding, reading)) => true,
            Welcome => shown(Behaviour::Turns) || faulty.iter().any(|&(own, _)| own > stage),
            Size | Board => shown(Behaviour::Turns) || review.is_none() && faulty.iter().any(|&(own, _)| own > stage),
            Moves => shown(Behaviour::Turns),
            Refusals => shown(Behaviour::RefusesTaken) && shown(Behaviour::RefusesOffBoard),
            Results => shown(Behaviour::Winner),
            Sizes => reading.sizes().all(|size| earned.has((Some(size), Behaviour::Turns))),
            Again => shown(Behaviour::PlayAgain),
            Score => shown(Behaviour::Score),
        };
        let worst = faulty
            .iter()
            .filter(|(own, _)| *own == stage)
            .min_by_key(|(_, defect)| *defect == Defect::Logic(Logic::Unclear));
        match worst {
            None if is_reached => State::Works,
            None | Some((_, Defect::Logic(Logic::Unclear))) => State::NotReached,
            Some(_) => State::Fails,
        }
    };
    Stage::ALL.map(|stage| (stage, state(stage))).into()
}

/// Some students write the board before anything that leads to it.
fn draws_and_ends(finding: &Finding, coursework: &Coursework) -> bool {
    finding.unprinted.is_some() && shows_screen(finding, coursework)
}

/// Whether the reply at fault holds the coursework's whole first screen.
fn shows_screen(finding: &Finding, coursework: &Coursework) -> bool {
    let screen = |size| screen_form(&Engine::new(coursework).text(Event::Screen(game::Board::new(size))));
    let is_drawn = |size| memchr::memmem::find(&screen_form(&finding.actual), screen(size).trim_ascii_end()).is_some();
    coursework.sizes().any(is_drawn)
}
