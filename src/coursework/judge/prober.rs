//! Tries ways of answering on a program whose way of talking is not yet known.

use std::cell::{Cell, RefCell};

use super::Runner;
use super::survey::Survey;
use super::trial::Trial;
use crate::coursework::diagnose::{Layout, PROBE_MOVES, Procedure, Replies, grid, layout, progress};
use crate::coursework::suite::{Answers, Session, Step, probes};
use crate::game::Rules;
use crate::game::dialogue::Engine;
use crate::program::process::Ending;
use crate::program::toolchain::Error;

pub struct Prober<'a, 's> {
    runner: &'a Runner<'a>,
    pub engine: &'a Engine,
    /// The survey is shown every trial.
    survey: &'a RefCell<Survey<'s>>,
    has_drawn: Cell<bool>,
}

impl<'a, 's> Prober<'a, 's> {
    pub fn new(runner: &'a Runner<'a>, engine: &'a Engine, survey: &'a RefCell<Survey<'s>>) -> Self {
        Self { runner, engine, survey, has_drawn: Cell::new(false) }
    }

    /// A prober of the same program under other rules.
    pub fn with_engine<'e>(&'e self, engine: &'e Engine) -> Prober<'e, 's> {
        Prober::new(self.runner, engine, self.survey)
    }

    /// Whether some trial of this prober has made the program draw a board.
    pub fn has_drawn(&self) -> bool {
        self.has_drawn.get()
    }

    pub fn trial(&self, procedure: &Procedure, answers: &Answers) -> Result<Trial, Error> {
        let trial = Trial::new(self.engine, procedure, answers, |lines, session| self.runner.probe(lines, session))?;
        self.has_drawn.update(|has_drawn| has_drawn || grid(&trial.run.output).is_some());
        self.survey.borrow_mut().add(&trial, self.engine);
        Ok(trial)
    }

    /// The trial of a session with this one game.
    pub fn play(&self, procedure: &Procedure, rules: Rules, moves: &[u8]) -> Result<Trial, Error> {
        self.trial(procedure, &probes::session(rules, &[moves]))
    }

    /// How many of the moves that open a trial's last game show on the board. [`PROBE_MOVES`] is a perfect score.
    pub fn score(&self, trial: &Trial) -> usize {
        let replies = trial.replies(self.engine);
        let start = trial.session.starts().last().unwrap_or_default();
        let last_game = trial.session.steps.iter().zip(replies.all()).skip(start);
        let screens = last_game.filter(|(step, _)| !matches!(step, Step::Refused { .. })).map(|(_, reply)| *reply);
        progress(&screens.take(PROBE_MOVES + 1).collect::<Vec<_>>())
    }

    /// Runs a trial, and gives its score.
    pub fn try_out(&self, procedure: &Procedure, answers: &Answers) -> Result<usize, Error> {
        Ok(self.score(&self.trial(procedure, answers)?))
    }

    /// Whether the program, answered in this way, draws a board of this size whose boxes can be told apart.
    pub fn shows_boxes(&self, procedure: &Procedure, rules: Rules) -> Result<bool, Error> {
        Ok(self.layout(procedure, rules)?.is_some())
    }

    pub fn layout(&self, procedure: &Procedure, rules: Rules) -> Result<Option<Layout>, Error> {
        let mut trials = Vec::new();
        for moves in probes::openings(rules) {
            trials.push(self.play(procedure, rules, &moves)?);
        }
        let samples: Vec<_> = trials.iter().map(|trial| trial.sample(self.engine)).collect();
        Ok(layout(&samples, rules.size()))
    }

    /// What the program prints when only the first `count` lines of `game` are typed. It is `None` if the program then
    /// asks nothing more.
    pub fn question_after(
        &self,
        procedure: &Procedure,
        game: &Answers,
        count: usize,
    ) -> Result<Option<Vec<u8>>, Error> {
        let session = Session::play(self.engine, game);
        let mut typed = procedure.translate(game, &session.steps);
        let run = self.runner.probe(&typed.lines.iter().take(count).collect(), &session)?;
        // The run was cut short, so its replies are matched to no step but the opening.
        typed.ends.truncate(1);
        let replies = Replies::new(self.engine, &session, &typed, &run);
        // Where a run does not say when it reads, one more prompt in its text shows that it wanted more.
        let waits = run.ending == Ending::WantsInput || (run.reads.is_none() && replies.lines_read() > count);
        if !waits {
            return Ok(None);
        }
        Ok(replies.after(count).map(<[u8]>::to_vec))
    }
}
