//! Finds the answers that make a program play again and stop.

use super::prober::Prober;
use super::trial::Trial;
use crate::coursework::diagnose::{Logic, Procedure, Replies, ReplyParser, choices, prompt, shape};
use crate::coursework::suite::{Answers, Step, probes};
use crate::game::Rules;
use crate::game::dialogue::{Event, Question};
use crate::program::process::Ending;
use crate::program::toolchain::Error;

/// These are tried after the answers that a question itself offers.
const COMMON_YESES: [&str; 4] = ["1", "yes", "Yes", "YES"];
const COMMON_NOES: [&str; 5] = ["n", "0", "no", "No", "NO"];

/// Tries answers at the end of one program's games.
pub struct Again<'a, 's> {
    pub prober: Prober<'a, 's>,
    pub parser: &'a ReplyParser,
    pub rules: Rules,
    /// The moves of a game that the program ends as it should.
    pub game: &'a [u8],
}

pub struct Learnt {
    /// The procedure, with its answers at a game's end.
    pub procedure: Procedure,
    /// Whether every question there was understood. If so, a program that does not play again or stop is at fault.
    pub is_sure: bool,
}

/// What the program asks when a game is over.
struct AgainQuestion<'a> {
    text: &'a [u8],
    /// Whether it is in the coursework's words.
    is_standard: bool,
    /// The answers that it names, such as "j" and "n" in "Nochmal (j/n)?".
    offered: Vec<String>,
}

impl Again<'_, '_> {
    /// Looks for a yes first, and then for a no. The coursework's "y" and "n" come before any others.
    pub fn learn(&self, procedure: &Procedure) -> Result<Learnt, Error> {
        let one_game = self.play_once(procedure)?;
        let replies = one_game.replies(self.prober.engine);
        if self.starts_unasked(&one_game, &replies) {
            return Ok(Learnt { procedure: procedure.clone(), is_sure: true });
        }
        let question = self.question(&replies, one_game.session.steps[self.result_step()]);
        let other_yeses: Vec<_> =
            question.answers(&COMMON_YESES).into_iter().flat_map(|yes| with_yes(procedure, Some(yes))).collect();

        let all_yeses = [with_yes(procedure, None), other_yeses.clone()].concat();
        let Some(mut replaying) = self.first_that_plays_again(all_yeses)? else {
            // Our "y" was a fair answer if the program never read it, or if the question offers it.
            let is_read = replies.lines_read() > one_game.typed.ends[self.result_step()];
            let is_sure = !is_read || (question.offers_y() && !self.asks_more(procedure, &question)?);
            return Ok(Learnt { procedure: procedure.clone(), is_sure });
        };

        let menu = menu_choices(procedure, &replies);
        if replaying.again.is_none() {
            if let Some(procedure) = self.first_that_stops(&[replaying.clone()], &menu)? {
                return Ok(Learnt { procedure, is_sure: true });
            }
            // Our "n" does not stop it, so our "y" may have worked only as anything does that is not its no.
            let with_other_yes = if question.is_standard { None } else { self.first_that_plays_again(other_yeses)? };
            let Some(with_other_yes) = with_other_yes else {
                let is_sure = !self.asks_more(&replaying, &question)?;
                return Ok(Learnt { procedure: replaying, is_sure });
            };
            replaying = with_other_yes;
        }

        let with_noes = with_each_no(&replaying, question.answers(&COMMON_NOES));
        Ok(match self.first_that_stops(&with_noes, &menu)? {
            Some(procedure) => Learnt { procedure, is_sure: true },
            None => Learnt { procedure: procedure.clone(), is_sure: false },
        })
    }

    /// The step at which the game ends. The opening and the size come before its moves.
    fn result_step(&self) -> usize {
        self.game.len() + 1
    }

    /// Whether the next game starts straight after the result, so that our answer was read as a move.
    fn starts_unasked(&self, one_game: &Trial, replies: &Replies) -> bool {
        let at = self.result_step();
        replies.all().get(at).is_some_and(|reply| self.parser.asks_for_move(reply, one_game.session.steps[at]))
    }

    fn play_once(&self, procedure: &Procedure) -> Result<Trial, Error> {
        self.prober.play(procedure, self.rules, self.game)
    }

    fn question<'r>(&self, replies: &Replies<'r>, result: Step) -> AgainQuestion<'r> {
        let reply = replies.all().get(self.result_step()).copied().unwrap_or_default();
        let under_board = &reply[self.parser.board(reply, result).map_or(0, |board| board.end)..];
        // The result's own line names a player, which is no choice.
        let text = under_board.trim_ascii().splitn(2, |&byte| byte == b'\n').last().unwrap_or_default();
        let standard = self.prober.engine.text(Event::Ask(Question::Again));
        let is_standard = shape(prompt(text)) == shape(prompt(&standard));
        AgainQuestion { text, is_standard, offered: if is_standard { Vec::new() } else { choices(text) } }
    }

    fn first_that_plays_again(&self, candidates: Vec<Procedure>) -> Result<Option<Procedure>, Error> {
        let two_games = probes::session(self.rules, &[self.game, self.game]);
        let in_upper_case: Answers = two_games.iter().map(str::to_uppercase).collect();
        for candidate in candidates {
            // A program that takes only "Y" has the coursework's procedure, with a fault.
            if self.starts_again(&candidate, &two_games)?
                || (candidate.again.is_none() && self.starts_again(&candidate, &in_upper_case)?)
            {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    /// Whether the program asks for a move where the second game of `answers` starts.
    fn starts_again(&self, procedure: &Procedure, answers: &Answers) -> Result<bool, Error> {
        let trial = self.prober.trial(procedure, answers)?;
        let replies = trial.replies(self.prober.engine);
        let at = self.result_step() + 1;
        Ok(replies.all().get(at).is_some_and(|reply| self.parser.asks_for_move(reply, trial.session.steps[at])))
    }

    /// A no may lead back to a menu, so each of its choices is tried as the way out. A no that stops the program by
    /// itself comes first.
    fn first_that_stops(&self, candidates: &[Procedure], menu: &[String]) -> Result<Option<Procedure>, Error> {
        for closing in [None].into_iter().chain(menu.iter().map(Some)) {
            for candidate in candidates {
                let candidate = Procedure { closing: closing.cloned(), ..candidate.clone() };
                if self.stops(&candidate)? {
                    return Ok(Some(candidate));
                }
            }
        }
        Ok(None)
    }

    fn stops(&self, procedure: &Procedure) -> Result<bool, Error> {
        let trial = self.play_once(procedure)?;
        let goodbye = trial.replies(self.prober.engine).all().get(self.result_step() + 1).copied().unwrap_or_default();
        let starts_again = self.parser.asks_for_move(goodbye, trial.session.steps[1]);
        Ok(!starts_again && matches!(trial.run.ending, Ending::Exited(_)))
    }

    /// Whether a no leads to another question, so that the first may not have been about playing again.
    fn asks_more(&self, procedure: &Procedure, question: &AgainQuestion) -> Result<bool, Error> {
        let trial = self.play_once(procedure)?;
        let last_reply = trial.replies(self.prober.engine).all().last().copied().unwrap_or_default();
        let play = trial.play(self.prober.engine, self.parser);
        let ignores_no = play.defects.iter().any(|defect| defect.logic == Logic::IgnoresNo);
        let is_another_question = !shape(prompt(last_reply)).ends_with(&shape(prompt(question.text)));
        Ok(ignores_no && is_another_question && !self.parser.starts_a_game(last_reply, trial.session.steps[1]))
    }
}

impl AgainQuestion<'_> {
    /// The answers that it offers, and then the `common` ones.
    fn answers(&self, common: &[&str]) -> Vec<String> {
        self.offered.iter().cloned().chain(common.iter().map(|&answer| answer.into())).collect()
    }

    fn offers_y(&self) -> bool {
        self.is_standard || self.offered.iter().any(|answer| answer.eq_ignore_ascii_case("y"))
    }
}

/// The procedures with this yes, where `None` is the coursework's. There are several, since the program may ask any
/// number of its opening questions again before the next game.
fn with_yes(procedure: &Procedure, yes: Option<String>) -> Vec<Procedure> {
    let again = yes.map(|yes| [yes, "n".into()]);
    let with_repeated = |repeated| Procedure { repeated, again: again.clone(), ..procedure.clone() };
    (0..=procedure.opening.len()).map(with_repeated).collect()
}

/// A procedure for each of these noes, apart from the one that is already its yes.
fn with_each_no(procedure: &Procedure, noes: Vec<String>) -> Vec<Procedure> {
    let [yes, _] = procedure.again.clone().unwrap_or_default();
    let with_no = |no| Procedure { again: Some([yes.clone(), no]), ..procedure.clone() };
    noes.into_iter().filter(|no| *no != yes).map(with_no).collect()
}

/// The answers of one character that the program's first question offers, unless that asks for the size.
fn menu_choices(procedure: &Procedure, replies: &Replies) -> Vec<String> {
    if !procedure.is_menu(0) {
        return Vec::new();
    }
    let first_question = replies.after(0).unwrap_or_default();
    choices(first_question).into_iter().filter(|answer| answer.len() == 1).collect()
}
