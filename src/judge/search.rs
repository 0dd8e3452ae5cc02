//! Finds how a program wants its answers up to a game's end, by trying ways until its board follows the moves.

use std::cell::{Cell, RefCell};
use std::collections::{HashSet, VecDeque};

use super::Runner;
use super::subject::Trial;
use super::survey::Survey;
use crate::diagnose::{Layout, NAMES, PROBE_MOVES, Procedure, Replies, choices, grid, layout, progress, prompt, shape};
use crate::dialogue::{Engine, Event};
use crate::game::Rules;
use crate::process::Ending;
use crate::suite::{Answers, Session, Step, probes};
use crate::toolchain::Error;

/// The most questions before a game: enough for a menu, two names, a choice of mark and the size.
const MOST_QUESTIONS: usize = 5;
/// The most answers that are tried of those that one question offers, and the most ways through all the questions.
const MOST_CHOICES: usize = 7;
const MOST_OPENINGS: usize = 30;

pub struct Search<'a, 's> {
    pub runner: &'a Runner<'a>,
    pub engine: &'a Engine,
    /// It is shown every run.
    survey: &'a RefCell<Survey<'s>>,
    /// Whether some way of answering has made the program draw a board.
    pub has_drawn: Cell<bool>,
}

impl<'a, 's> Search<'a, 's> {
    pub fn new(runner: &'a Runner<'a>, engine: &'a Engine, survey: &'a RefCell<Survey<'s>>) -> Self {
        Self { runner, engine, survey, has_drawn: Cell::new(false) }
    }

    /// The same search under other rules.
    pub fn with_engine<'e>(&'e self, engine: &'e Engine) -> Search<'e, 's> {
        Search::new(self.runner, engine, self.survey)
    }

    pub fn trial(&self, procedure: &Procedure, answers: &Answers) -> Result<Trial, Error> {
        let trial = Trial::new(self.engine, procedure, answers, |lines, session| self.runner.probe(lines, session))?;
        self.has_drawn.update(|has_drawn| has_drawn || grid(&trial.run.output).is_some());
        self.survey.borrow_mut().add(&trial, self.engine);
        Ok(trial)
    }

    /// How many of the moves that open the last game show on the board.
    pub fn progress(&self, trial: &Trial) -> usize {
        let (steps, replies) = (&trial.session.steps, trial.replies(self.engine));
        let start = trial.session.starts().last().unwrap_or_default();
        let screens =
            steps.iter().zip(replies.all()).skip(start).filter(|(step, _)| !matches!(step, Step::Refused { .. }));
        progress(&screens.take(PROBE_MOVES + 1).map(|(_, reply)| *reply).collect::<Vec<_>>())
    }

    fn score(&self, procedure: &Procedure, answers: &Answers) -> Result<usize, Error> {
        Ok(self.progress(&self.trial(procedure, answers)?))
    }

    /// The questions before a game, and the form of a move. The `usual` way, which scored `least`, stands unless another
    /// is better and all but perfect.
    pub fn opening_and_moves(&self, usual: &Procedure, rules: Rules, least: usize) -> Result<Procedure, Error> {
        let game = probes::session(rules, &[&probes::corners(rules, false)]);
        let (mut best, mut best_score) = (usual.clone(), least.max(PROBE_MOVES - 2));
        let (mut openings, mut asked) = (VecDeque::from([Vec::new()]), HashSet::new());
        while let Some(opening) =
            openings.pop_front().filter(|_| best_score < PROBE_MOVES && asked.len() < MOST_OPENINGS)
        {
            let procedure = Procedure { opening, ..usual.clone() };
            let Some(question) = self.question(&procedure, &game, procedure.opening.len())? else { continue };
            // A question that comes twice has refused the answer.
            let has_size = procedure.size_at().is_some();
            let is_second_name = procedure.opening.last() == Some(&Some(NAMES[0].into()));
            let has_board = grid(&question).is_some();
            if !asked.insert((shape(prompt(&question)), has_board, has_size, is_second_name)) {
                continue;
            }
            let tried = match () {
                () if !has_board && self.asks_for_size(&question) => 0,
                () if has_board || has_size => usize::MAX,
                () => 1,
            };
            let forms = [None, Some(' '), Some('\n'), Some(',')]
                .into_iter()
                .flat_map(|separator| [(separator, 0), (separator, 1)]);
            for (separator, first) in forms.take(tried) {
                let candidate = Procedure { separator, first, ..procedure.clone() };
                let score = if best_score < PROBE_MOVES { self.score(&candidate, &game)? } else { 0 };
                if score > best_score {
                    (best, best_score) = (candidate, score);
                }
            }
            let longer = self
                .answers(&procedure, &question)
                .into_iter()
                .map(|answer| [&procedure.opening[..], &[answer]].concat());
            openings.extend(longer.filter(|opening| opening.len() <= MOST_QUESTIONS));
        }
        if best != *usual && !self.shows_boxes(&best, rules)? && self.shows_boxes(usual, rules)? {
            return Ok(usual.clone());
        }
        self.refined(best, best_score, rules)
    }

    /// What to try for a question that follows the opening of `procedure`. `None` is the size.
    fn answers(&self, procedure: &Procedure, question: &[u8]) -> Vec<Option<String>> {
        let size = procedure.size_at().is_none().then_some(None);
        if size.is_some() && self.asks_for_size(question) {
            return vec![None];
        }
        let offered = choices(question).into_iter().filter(|answer| answer.len() == 1 && grid(question).is_none());
        let offered = offered.take(MOST_CHOICES).map(Some);
        if is_menu(question) {
            return offered.chain(size).collect();
        }
        let name = NAMES.into_iter().find(|&name| !procedure.opening.contains(&Some(name.into())));
        let usual = ["1".into(), "y".into(), self.engine.coursework().game.marks[0].to_string()].map(Some);
        name.map(|name| Some(name.into())).into_iter().chain(size).chain(usual).chain(offered).collect()
    }

    /// Whether a question is the coursework's, speaks of the size, or gives the least and the greatest.
    pub fn asks_for_size(&self, question: &[u8]) -> bool {
        let (asked, sizes) = (prompt(question), self.engine.coursework().sizes().map(|size| size.side().to_string()));
        let (offered, sizes) = (choices(asked), sizes.collect::<Vec<_>>());
        shape(asked) == shape(prompt(&self.engine.text(Event::SizePrompt)))
            || memchr::memmem::find(&asked.to_ascii_lowercase(), b"size").is_some()
            || !is_menu(question) && [&sizes[0], &sizes[sizes.len() - 1]].into_iter().all(|side| offered.contains(side))
    }

    /// A second look at the question that gets the size, in a program that may not ask for one.
    /// `None` if nothing shows what that question is.
    pub fn with_size_confirmed(&self, procedure: &Procedure, first: &Trial) -> Result<Option<Procedure>, Error> {
        let rules: Vec<_> = self.engine.coursework().rules().collect();
        let question = match procedure.size_at() {
            Some(0) => first.replies(self.engine).after(0).map(<[u8]>::to_vec),
            Some(at) => self.question(procedure, &first.answers, at)?,
            None => None,
        };
        let Some((at, question)) = procedure.size_at().zip(question).filter(|own| !self.asks_for_size(&own.1)) else {
            return Ok(Some(procedure.clone()));
        };
        // Where a later question asks for it, every game has had one fixed size.
        for later in at + 1..procedure.opening.len() {
            if self.question(procedure, &first.answers, later)?.is_some_and(|own| self.asks_for_size(&own)) {
                return Ok(None);
            }
        }
        let mut drawn = 0;
        for &own in &rules {
            drawn += usize::from(drawn < 2 && self.shows_boxes(procedure, own)?);
        }
        let mut menu = procedure.clone();
        menu.opening[at] = Some("1".into());
        Ok(match drawn {
            1 if is_menu(&question) && self.shows_boxes(&menu, rules[0])? => Some(menu),
            1 if rules.len() > 1 => None,
            _ => Some(procedure.clone()),
        })
    }

    fn shows_boxes(&self, procedure: &Procedure, rules: Rules) -> Result<bool, Error> {
        Ok(self.layout(procedure, rules)?.is_some())
    }

    fn layout(&self, procedure: &Procedure, rules: Rules) -> Result<Option<Layout>, Error> {
        let play = |moves: Vec<u8>| self.trial(procedure, &probes::session(rules, &[&moves]));
        let trials: Vec<_> = probes::openings(rules).into_iter().map(play).collect::<Result<_, _>>()?;
        Ok(layout(&trials.iter().map(|trial| trial.sample(self.engine)).collect::<Vec<_>>(), rules.size()))
    }

    /// Mends an answer that may have worked by chance, and finds how a row and a column are asked for.
    fn refined(&self, mut best: Procedure, score: usize, rules: Rules) -> Result<Procedure, Error> {
        let [game, with_refusal] = [false, true].map(|own| probes::session(rules, &[&probes::corners(rules, own)]));
        // One question alone that takes a name, and never uses it, most likely wants one character.
        let holds = |name: &str| best.opening.iter().position(|answer| answer.as_deref() == Some(name));
        if let (Some(index), None) = (holds(NAMES[0]), holds(NAMES[1]))
            && memchr::memmem::find(&self.trial(&best, &game)?.run.output, NAMES[0].as_bytes()).is_none()
        {
            let mut plain = best.clone();
            let is_menu = best.is_menu(index);
            plain.opening[index] = Some(if is_menu { '1' } else { self.engine.coursework().game.marks[0] }.into());
            best = if self.score(&plain, &game)? >= score { plain } else { best };
        }
        // A program that takes both from one line may still have a prompt for each.
        let apart = Procedure { separator: Some('\n'), ..best.clone() };
        if best.separator == Some(' ')
            && self.question(&apart, &game, best.opening.len() + 1)?.is_some_and(|own| !own.trim_ascii().is_empty())
            && self.score(&apart, &game)? >= score
        {
            best = apart;
        }
        best.is_column_first =
            best.separator.is_some() && self.layout(&best, rules)?.is_some_and(|own| own.is_transposed());
        if matches!(best.separator, Some(' ' | '\n')) {
            let by_row = Procedure { checks_row: true, ..best.clone() };
            if self.score(&by_row, &with_refusal)? > self.score(&best, &with_refusal)? {
                best = by_row;
            }
        }
        Ok(best)
    }

    /// What the program prints after the first `count` lines of `game`. `None` if it asks nothing more.
    fn question(&self, procedure: &Procedure, game: &Answers, count: usize) -> Result<Option<Vec<u8>>, Error> {
        let session = Session::play(self.engine, game);
        let mut typed = procedure.translate(game, &session.steps);
        let run = self.runner.probe(&typed.lines.iter().take(count).collect(), &session)?;
        typed.ends.truncate(1);
        let replies = Replies::new(self.engine, &session, &typed, &run);
        let waits = run.ending == Ending::WantsInput || run.reads.is_none() && replies.lines_read() > count;
        Ok(replies.after(count).filter(|_| waits).map(<[u8]>::to_vec))
    }
}

/// Whether a question without a board offers the choices 1 and 2, or 1 and 0: on its last line, or each at a line's start.
fn is_menu(question: &[u8]) -> bool {
    let first_words =
        question.split(|&byte| byte == b'\n').filter_map(|line| line.iter().find(|byte| byte.is_ascii_alphanumeric()));
    let offered: Vec<_> = first_words.map(|&byte| char::from(byte).into()).chain(choices(prompt(question))).collect();
    let offers = |answer: &str| offered.iter().any(|own| own == answer);
    offers("1") && (offers("2") || offers("0")) && grid(question).is_none()
}
