//! Decides from the probes' runs whether a program is an attempt at the coursework, or another game.

use super::Playable;
use super::trial::Trial;
use crate::coursework::diagnose::{CERTAIN, Likeness, RARE, grid, progress};
use crate::game::dialogue::Engine;
use crate::program::process::Ending;

/// The weight of a function with one of the names that the coursework prescribes.
const FUNCTION_WEIGHT: usize = 3;

/// How far a program has got in any run. This is a rank: each variant is further than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// It never reads an answer, or it crashes or ends before any move.
    Opening,
    /// It ends after a question that is not for the size. Its game may lie behind an answer that we do not know.
    UnknownQuestion,
    /// It gets no further than one move. It may be unfinished, or it may not have understood our answer.
    FirstMove,
    PlaysOn,
}

pub struct Survey<'a> {
    engine: &'a Engine,
    likeness: Likeness<'a>,
    reach: Reach,
    /// Whether the coursework's own answers have been tried, which is always done first.
    has_first_run: bool,
}

impl<'a> Survey<'a> {
    pub fn new(engine: &'a Engine) -> Self {
        Self { engine, likeness: Likeness::new(engine), reach: Reach::Opening, has_first_run: false }
    }

    /// `engine` is the one that the trial was played by.
    pub fn add(&mut self, trial: &Trial, engine: &Engine) {
        // The board settles it, so most programs are read only once.
        if self.likeness.has_board() {
            return;
        }
        let (replies, ending) = (trial.replies(engine), trial.run.ending);
        let answers = replies.lines_read();
        let each_reply: Vec<_> = (0..=answers).filter_map(|lines| replies.after(lines)).collect();
        self.likeness.add(&each_reply);
        if self.likeness.has_board() || self.reach == Reach::PlaysOn {
            return;
        }

        // A board with words in it is no grid, and shows only by the marks that it gains.
        let moves = match each_reply.iter().position(|reply| grid(reply).is_some()) {
            Some(answers_before_board) => answers - answers_before_board,
            None => progress(&each_reply),
        };
        // Later runs try odd answers on purpose, and even an unfinished program may refuse those or hang on them.
        let usual_answers = if self.has_first_run { 0 } else { answers };
        let is_stuck = ending.is_costly() || ending == Ending::Floods;
        let reach = if moves > 1 || usual_answers > 2 {
            Reach::PlaysOn
        } else if moves == 1 || (usual_answers > 0 && is_stuck) {
            Reach::FirstMove
        } else {
            Reach::Opening
        };
        self.reach = self.reach.max(reach);
        self.has_first_run = true;
    }

    pub fn add_unknown_question(&mut self) {
        self.reach = self.reach.max(Reach::UnknownQuestion);
    }

    /// The further a program gets, the more of the coursework it must have shown on the way.
    pub fn finds_another_game(&self, program: &dyn Playable) -> bool {
        if self.likeness.has_board() {
            return false;
        }
        let text_weight = self.likeness.of_text();
        let function_weight = if self.has_function(program) { FUNCTION_WEIGHT } else { 0 };
        let weight = text_weight + self.likeness.of_sizes() + function_weight;
        match self.reach {
            Reach::Opening => false,
            Reach::UnknownQuestion => weight == 0,
            Reach::FirstMove => weight < RARE,
            Reach::PlaysOn => text_weight == 0 || weight < CERTAIN,
        }
    }

    fn has_function(&self, program: &dyn Playable) -> bool {
        let submission = &self.engine.coursework().submission;
        let names = [&submission.board_function, &submission.result_function];
        program.built().is_some_and(|built| names.iter().any(|name| built.function(name).is_some()))
    }
}
