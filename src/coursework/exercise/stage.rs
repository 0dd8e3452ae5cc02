//! The stages in which a student builds the program. Reports call them the coursework's steps.

use crate::coursework::diagnose::{Defect, Deviation, Logic, Part};
use crate::coursework::judge::Finding;
use crate::coursework::suite::Step;
use crate::game::standard::{Behaviour, Coursework};
use crate::marking::COMPILES;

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
        if finding.spares_smallest_board(coursework) && stage.is_first_built_for_one_size() { Sizes } else { stage }
    }

    fn whatever_the_size(finding: &Finding, coursework: &Coursework) -> Self {
        let step = finding.example.steps(coursework).step;
        if let Some(unprinted) = &finding.evidence.unprinted {
            return Self::of_part(unprinted.first_part, step);
        }
        match finding.defect {
            Defect::Format(part) => Self::of_part(part, step),
            Defect::Procedure(Deviation::BoxesFromOne) | Defect::Logic(Logic::DrawsSize(_)) => Board,
            Defect::Procedure(Deviation::RowsAndColumns | Deviation::WaitsFurther) => Moves,
            Defect::Procedure(Deviation::AgainAnswers) => Again,
            Defect::Procedure(Deviation::Pause) => Self::of_step(step),
            Defect::Procedure(_) => Size,
            Defect::Logic(Logic::RefusesSize) if !finding.spares_smallest_board(coursework) => Size,
            Defect::Logic(Logic::Stops(_) | Logic::Unclear) if step == Step::Opening => {
                if finding.shows_welcome(coursework) { Size } else { Welcome }
            }
            Defect::Logic(Logic::Stops(_))
                if Self::of_step(step) == Board && !finding.shows_first_screen(coursework) =>
            {
                Board
            }
            _ => {
                let broken = finding.reach.shown.iter().filter_map(|shown| shown.behaviour);
                broken.map(Self::of_behaviour).min_by_key(|stage| stage.position()).unwrap_or(Self::of_step(step))
            }
        }
    }

    /// A screen belongs to the step that it is drawn for. So a program that draws its first board, and none after a
    /// move, has a fault of its moves.
    fn of_part(part: Part, step: Step) -> Self {
        match part {
            Part::Welcome => Welcome,
            Part::SizePrompt => Size,
            Part::MovePrompt => Moves,
            Part::Refusal => Refusals,
            Part::Win | Part::Tie => Results,
            Part::Again => Again,
            Part::Score | Part::Thanks => Score,
            _ => Self::of_step(step),
        }
    }

    pub fn of_step(step: Step) -> Self {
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
