//! Tries the other ways to read a script that does not say how it is meant.

use std::ops::ControlFlow;

use super::moves::{Move, MovesOnly};
use super::parse::Script;
use super::play::{self, Listener, is_yes_or_no};
use crate::game::dialogue::{Engine, Event};
use crate::game::{Outcome, Size};

/// So many answers are enough to tell what size a faulty file is for.
const SAMPLE: usize = 10_000;

/// A script plays as a session, and also as moves only with no box refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ambiguity {
    pub session: Games,
    /// The readings as moves only, smallest board first. There is at least one.
    pub moves: Vec<Games>,
    /// The script's last line with an answer.
    pub line: usize,
    /// Whether the session takes the last number for the no that ends it.
    pub ends_session: bool,
}

/// What one reading plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Games {
    pub size: Size,
    pub count: usize,
    pub last: Outcome,
}

/// Counts what happens in a replay, and has enough after `most_refusals` or `most_answers`.
#[derive(Default)]
struct Tally {
    size: Option<Size>,
    games: usize,
    last: Option<Outcome>,
    refusals: usize,
    answers: usize,
    answers_to_last_game: usize,
    line: usize,
    most_refusals: Option<usize>,
    most_answers: Option<usize>,
}

impl Tally {
    fn games(&self) -> Option<Games> {
        Some(Games { size: self.size?, count: self.games, last: self.last? })
    }
}

impl Listener for Tally {
    fn event(&mut self, event: Event) {
        match event {
            Event::Began(size) => self.size = Some(size),
            Event::Refused(_) => self.refusals += 1,
            Event::Over(outcome) => {
                self.games += 1;
                self.last = Some(outcome);
                self.answers_to_last_game = self.answers;
            }
            _ => {}
        }
    }

    fn answer(&mut self, _: &[u8], line: usize) {
        self.answers += 1;
        self.line = line;
    }

    fn has_enough(&self) -> bool {
        self.most_refusals.is_some_and(|most| self.refusals > most)
            || self.most_answers.is_some_and(|most| self.answers > most)
    }
}

pub fn ambiguity(engine: &Engine, script: &Script) -> Option<Ambiguity> {
    if script.ends_in_word {
        return None;
    }
    let moves = clean_readings(engine, &MovesOnly::new(script).ok()?);
    if moves.is_empty() {
        return None;
    }
    let mut tally = Tally::default();
    play::session(engine, script, &mut tally, &mut None).ok()?;
    let ends_session = tally.answers > tally.answers_to_last_game;
    Some(Ambiguity { session: tally.games()?, moves, line: tally.line, ends_session })
}

/// The games on each size where the file plays with no fault and no box refused.
fn clean_readings(engine: &Engine, file: &MovesOnly) -> Vec<Games> {
    engine.coursework().sizes().filter_map(|size| clean_reading(engine, file, size)).collect()
}

fn clean_reading(engine: &Engine, file: &MovesOnly, size: Size) -> Option<Games> {
    let mut tally = Tally { most_refusals: Some(0), ..Tally::default() };
    let mut is_faulty = false;
    play::games(engine, file, size, &mut tally, |_| {
        is_faulty = true;
        ControlFlow::Break(())
    });
    if is_faulty || tally.refusals > 0 { None } else { tally.games() }
}

/// The size for which a script that fails as a session seems to hold moves only.
pub fn likely_size(engine: &Engine, script: &Script, is_move_file: bool) -> Option<Size> {
    let file = MovesOnly::new(script).ok()?;
    if let Some(games) = clean_readings(engine, &file).first() {
        return Some(games.size);
    }
    let sample: Vec<_> = file.moves().take(SAMPLE).collect();
    let says_yes_or_no = sample.iter().any(|next| next.text.as_ref().is_err_and(|word| is_yes_or_no(word)));
    if says_yes_or_no || !(is_move_file || is_table(&sample)) {
        return None;
    }
    engine.coursework().sizes().min_by_key(|&size| count_troubles(engine, &file, size))
}

/// A table has several rows, and one of them has three moves or more. Its first row has at least two, while a session
/// has its size alone on a line.
fn is_table(moves: &[Move]) -> bool {
    let are_in_one_row = |moves: &[Move]| moves[0].game == moves[moves.len() - 1].game;
    moves.windows(3).any(are_in_one_row) && are_in_one_row(&moves[..2]) && !are_in_one_row(moves)
}

/// Counts the faulty games and the refused boxes, when the start of the file is played on this size.
fn count_troubles(engine: &Engine, file: &MovesOnly, size: Size) -> usize {
    let mut tally = Tally { most_answers: Some(SAMPLE), ..Tally::default() };
    let mut faulty_games = 0;
    play::games(engine, file, size, &mut tally, |_| {
        faulty_games += 1;
        ControlFlow::Continue(())
    });
    faulty_games + tally.refusals
}
