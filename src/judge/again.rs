//! Finds the answers that make a program play again and stop.

use super::search::Search;
use crate::diagnose::{Logic, Procedure, ReplyParser, choices, prompt, shape};
use crate::dialogue::{Event, Question};
use crate::game::Rules;
use crate::process::Ending;
use crate::suite::{Answers, probes};
use crate::toolchain::Error;

/// What is tried after the answers that a question itself offers.
const YES: [&str; 4] = ["1", "yes", "Yes", "YES"];
const NO: [&str; 5] = ["n", "0", "no", "No", "NO"];

/// The end of one program's games.
pub struct Again<'a, 's> {
    pub search: Search<'a, 's>,
    pub parser: &'a ReplyParser,
    pub rules: Rules,
    /// A game that it ends as it should.
    pub game: &'a [u8],
}

fn first(
    candidates: impl Iterator<Item = Procedure>,
    works: impl Fn(&Procedure) -> Result<bool, Error>,
) -> Result<Option<Procedure>, Error> {
    candidates.filter_map(|own| works(&own).map(|works| works.then_some(own)).transpose()).next().transpose()
}

impl Again<'_, '_> {
    /// `procedure` with its answers at a game's end, and whether every question there was understood.
    pub fn learn(&self, procedure: &Procedure) -> Result<(Procedure, bool), Error> {
        let (engine, over) = (self.search.engine, self.game.len() + 1);
        let alone = self.search.trial(procedure, &probes::session(self.rules, &[self.game]))?;
        let replies = alone.replies(engine);
        let result = replies.all().get(over).copied().unwrap_or_default();
        let question = &result[self.parser.board(result, alone.session.steps[over]).map_or(0, |board| board.end)..];
        // The result's own line names a player, which is no choice.
        let question = question.trim_ascii().splitn(2, |&byte| byte == b'\n').last().unwrap_or_default();
        let is_standard = shape(prompt(question)) == shape(prompt(&engine.text(Event::Ask(Question::Again))));
        let offered = if is_standard { Vec::new() } else { choices(question) };
        let answers = |usual: &'static [&str]| offered.iter().cloned().chain(usual.iter().map(|&answer| answer.into()));

        let twice = probes::session(self.rules, &[self.game, self.game]);
        let upper_case: Answers = twice.iter().map(str::to_uppercase).collect();
        let plays_again = |own: &Procedure| {
            Ok(self.starts_again(own, &twice)? || own.again.is_none() && self.starts_again(own, &upper_case)?)
        };
        let with_yes = |yes: Option<String>| {
            let again = yes.map(|yes| [yes, "n".into()]);
            (0..=procedure.opening.len()).map(move |repeated| Procedure {
                repeated,
                again: again.clone(),
                ..procedure.clone()
            })
        };
        let own_yeses = || answers(&YES).map(Some).flat_map(with_yes);
        let Some(mut found) = first(with_yes(None).chain(own_yeses()), plays_again)? else {
            let is_read = replies.lines_read() > alone.typed.ends[over];
            let offers_y = is_standard || offered.iter().any(|own| own.eq_ignore_ascii_case("y"));
            return Ok((procedure.clone(), !is_read || offers_y && !self.asks_more(procedure, question)?));
        };

        // Stopping may lead back to a menu. An answer that stops by itself comes first.
        let menu =
            if procedure.size_at() == Some(0) { Vec::new() } else { choices(replies.after(0).unwrap_or_default()) };
        let with_closings = |all: Vec<Procedure>| {
            let closings = [None].into_iter().chain(menu.iter().filter(|answer| answer.len() == 1).cloned().map(Some));
            closings.flat_map(move |closing| {
                all.clone().into_iter().map(move |own| Procedure { closing: closing.clone(), ..own })
            })
        };
        let ends = |own: &Procedure| self.ends(own);
        if found.again.is_none() {
            if let Some(usual) = first(with_closings(vec![found.clone()]), ends)? {
                return Ok((usual, true));
            }
            // Our yes may have worked only as anything does that is not its no.
            match first(own_yeses().filter(|_| !is_standard), plays_again)? {
                Some(own) => found = own,
                None => return Ok((found.clone(), !self.asks_more(&found, question)?)),
            }
        }
        let [yes, _] = found.again.clone().unwrap_or_default();
        let with_no = |no| Procedure { again: Some([yes.clone(), no]), ..found.clone() };
        match first(with_closings(answers(&NO).filter(|no| *no != yes).map(with_no).collect()), ends)? {
            Some(own) => Ok((own, true)),
            None => Ok((procedure.clone(), false)),
        }
    }

    /// Whether the program asks for a move where the second game of `answers` starts.
    fn starts_again(&self, procedure: &Procedure, answers: &Answers) -> Result<bool, Error> {
        let (trial, at) = (self.search.trial(procedure, answers)?, self.game.len() + 2);
        let replies = trial.replies(self.search.engine);
        Ok(replies.all().get(at).is_some_and(|reply| self.parser.asks_for_move(reply, trial.session.steps[at])))
    }

    fn ends(&self, procedure: &Procedure) -> Result<bool, Error> {
        let trial = self.search.trial(procedure, &probes::session(self.rules, &[self.game]))?;
        let goodbye = trial.replies(self.search.engine).all().get(self.game.len() + 2).copied().unwrap_or_default();
        let starts_again = self.parser.asks_for_move(goodbye, trial.session.steps[1]);
        Ok(!starts_again && matches!(trial.run.ending, Ending::Exited(_)))
    }

    /// Whether a no leads to another question, so that the first may not have been about playing again.
    fn asks_more(&self, procedure: &Procedure, question: &[u8]) -> Result<bool, Error> {
        let trial = self.search.trial(procedure, &probes::session(self.rules, &[self.game]))?;
        let goodbye = trial.replies(self.search.engine).all().last().copied().unwrap_or_default();
        let ignores_no =
            trial.play(self.search.engine, self.parser).defects.iter().any(|own| own.logic == Logic::IgnoresNo);
        let is_another = !shape(prompt(goodbye)).ends_with(&shape(prompt(question)));
        Ok(ignores_no && is_another && !self.parser.starts_a_game(goodbye, trial.session.steps[1]))
    }
}
