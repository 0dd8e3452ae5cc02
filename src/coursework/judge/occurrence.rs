//! One defect in one case.

use super::trial::Trial;
use crate::coursework::diagnose::Defect;
use crate::coursework::suite::{Answers, Step};
use crate::game::standard::Behaviour;
use crate::game::{Outcome, Size};

#[derive(Clone)]
pub struct Occurrence {
    /// The index of the task.
    pub task: usize,
    pub defect: Defect,
    pub answers: Answers,
    /// How many answers came before it.
    pub at: usize,
    pub step: Step,
    /// What it breaks. A defect of format or of procedure breaks nothing.
    pub behaviour: Option<Behaviour>,
    /// Whether it shows only when another game came before.
    pub needs_earlier_game: bool,
    pub costs_marks: bool,
    /// Whether the last game that had ended by then was a tie.
    pub follows_tie: bool,
}

impl Occurrence {
    pub fn new(task: usize, trial: &Trial, defect: Defect, at: usize, behaviour: Option<Behaviour>) -> Self {
        let steps = &trial.session.steps;
        let last_result = steps[..=at].iter().rfind(|step| matches!(step, Step::Over { .. }));
        Self {
            task,
            defect,
            answers: trial.answers.clone(),
            at,
            step: steps[at],
            behaviour,
            needs_earlier_game: false,
            costs_marks: behaviour.is_some() || !matches!(defect, Defect::Logic(_)),
            follows_tie: matches!(last_result, Some(Step::Over { outcome: Outcome::Tie, .. })),
        }
    }

    pub fn size(&self) -> Option<Size> {
        self.step.board().map(|board| board.size())
    }

    /// The answer that led to it.
    pub fn answer(&self) -> &str {
        self.at.checked_sub(1).and_then(|index| self.answers.iter().nth(index)).unwrap_or_default()
    }

    /// Whether it breaks a rule within a game, such as a win.
    pub fn breaks_a_game(&self) -> bool {
        self.behaviour.is_some_and(|behaviour| !Behaviour::OF_SESSION.contains(&behaviour))
    }

    /// Whether it breaks something around the games, such as the score.
    pub fn breaks_the_session(&self) -> bool {
        self.behaviour.is_some_and(|behaviour| Behaviour::OF_SESSION.contains(&behaviour))
    }
}
