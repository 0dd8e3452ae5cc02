//! Replays a script as steps: each answer, what the console prints after it, and the board by then.

use serde::Serialize;

use super::http::Refusal;
use super::position::{Onlooker, Position};
use super::thinkers::{Thinkers, needs_solver};
use crate::dialogue::{Event, Mode, Question, render};
use crate::game::Size;
use crate::replay::{self, Listener};
use crate::script::{MovesOnly, Problem, Script, ScriptError};
use crate::text::{inert, shorten};

const MAX_ANSWERS: usize = 2000;

/// The most answers in a script against `perfect` on 5×5 or 6×6, where every second one may start a long search.
const MAX_HARD_ANSWERS: usize = 200;

/// The most characters of an answer that a step shows.
const SHOWN_ANSWER: usize = 24;

#[derive(Default, Serialize)]
pub struct Replay {
    solo: bool,
    /// As far as the script plays, even if it has a fault.
    steps: Vec<Step>,
    fault: Option<Fault>,
    /// The last line of a header above moves, if one was skipped.
    header_end: Option<usize>,
}

#[derive(Serialize)]
struct Step {
    /// The opening words of a session follow no answer.
    answer: Option<Answer>,
    output: String,
    position: Option<Position>,
}

#[derive(Serialize)]
struct Answer {
    text: String,
    line: usize,
    refused: bool,
}

#[derive(Serialize)]
struct Fault {
    line: usize,
    cause: String,
    /// The size at which the script would play as moves only.
    size: Option<u8>,
}

/// With a `size`, the file holds moves only.
pub fn replay(file: &[u8], size: Option<Size>, thinkers: &Thinkers) -> Result<Replay, Refusal> {
    let replay = match (Script::parse(file.into()), size) {
        (Ok(script), None) => thinkers.play(script.mode, || Ok(session(&script)))?,
        (Ok(script), Some(size)) => games(&script, size),
        (Err(error), _) => Err(error),
    };
    Ok(replay.unwrap_or_else(|error| Replay { fault: Some(error.into()), ..Replay::default() }))
}

fn session(script: &Script) -> Replay {
    let mut stepper = Stepper::new(script.mode);
    let result = replay::session(script, &mut stepper);
    Replay { solo: script.mode != Mode::TwoPlayers, ..stepper.finish(result) }
}

fn games(script: &Script, size: Size) -> Result<Replay, ScriptError> {
    let file = MovesOnly::new(script)?;
    let mut stepper = Stepper::new(Mode::TwoPlayers);
    let result = replay::games(&file, size, &mut stepper);
    Ok(Replay { header_end: Some(file.header_end).filter(|&line| line > 0), ..stepper.finish(result) })
}

struct Stepper {
    onlooker: Onlooker,
    steps: Vec<Step>,
    answers: usize,
    limit: usize,
    /// The line of the first answer over the limit. Nothing from there on is kept.
    cut: Option<usize>,
}

impl Stepper {
    fn new(mode: Mode) -> Self {
        let hard = needs_solver(mode) && matches!(mode, Mode::Solo(options) if options.size.side() > 4);
        let limit = if hard { MAX_HARD_ANSWERS } else { MAX_ANSWERS };
        Self { onlooker: Onlooker::new(mode), steps: Vec::new(), answers: 0, limit, cut: None }
    }

    fn finish(self, result: Result<(), ScriptError>) -> Replay {
        let cause = format!("the page stops after {} answers of this script; `ttt replay` plays them all", self.limit);
        let cut = self.cut.map(|line| Fault { line, cause, size: None });
        Replay { steps: self.steps, fault: result.err().map(Fault::from).or(cut), ..Replay::default() }
    }
}

impl Listener for Stepper {
    fn event(&mut self, event: Event) {
        if self.has_enough() {
            return;
        }
        // After an unfinished game, a file of moves goes on in a new session.
        if self.steps.is_empty() || event == Event::Welcome {
            self.steps.push(Step { answer: None, output: String::new(), position: None });
        }
        let mut output = Vec::new();
        render(event, &mut output);
        self.onlooker.see(event);

        let step = self.steps.last_mut().expect("there is a step");
        step.output += &String::from_utf8_lossy(&output);
        step.position = self.onlooker.position();
        if let Some(answer) = &mut step.answer {
            answer.refused |= matches!(event, Event::Refused(_) | Event::SoloRefused | Event::Ask(Question::Size));
        }
    }

    fn answer(&mut self, text: &[u8], line: usize) {
        self.answers += 1;
        if self.answers > self.limit {
            self.cut.get_or_insert(line);
            return;
        }
        let answer = Answer { text: shorten(&inert(text), SHOWN_ANSWER), line, refused: false };
        self.steps.push(Step { answer: Some(answer), output: String::new(), position: None });
    }

    fn has_enough(&self) -> bool {
        self.cut.is_some()
    }
}

impl From<ScriptError> for Fault {
    fn from(ScriptError { line, problem }: ScriptError) -> Self {
        let size = match problem {
            Problem::Unfinished(_, size) | Problem::LeftOver(_, size) => size,
            _ => None,
        };
        Self { line, cause: problem.to_string(), size }
    }
}
