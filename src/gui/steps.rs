//! Replays a script as steps: each answer, what the console prints after it, and the board by then.

use serde::Serialize;

use super::http::Refusal;
use super::position::{Onlooker, Position};
use super::thinkers::{Thinkers, needs_solver};
use crate::dialogue::{Engine, Event, Mode, Question};
use crate::game::Size;
use crate::script::{self, Context, Diagnosis, Interface, Listener, Script};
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
pub fn replay(engine: &Engine, file: &[u8], size: Option<Size>, thinkers: &Thinkers) -> Result<Replay, Refusal> {
    let script = match Script::parse(file.into()) {
        Ok(script) => script,
        Err(error) => return Ok(Replay { fault: fault(&error.into()), ..Replay::default() }),
    };
    let mut stepper = Stepper::new(engine, script.mode);
    let context = Context { moves: size, is_move_file: false, snapshot: &|| None };
    let diagnosis = thinkers.play(script.mode, || script::replay(engine, &script, &context, &mut stepper))?;
    Ok(Replay { solo: script.mode != Mode::TwoPlayers, ..stepper.finish(diagnosis) })
}

struct Stepper<'a> {
    engine: &'a Engine,
    onlooker: Onlooker,
    steps: Vec<Step>,
    answers: usize,
    limit: usize,
    /// The line of the first answer over the limit. Nothing from there on is kept.
    cut: Option<usize>,
}

impl<'a> Stepper<'a> {
    fn new(engine: &'a Engine, mode: Mode) -> Self {
        let hard = needs_solver(mode) && matches!(mode, Mode::Solo(options) if options.size.side() > 4);
        let limit = if hard { MAX_HARD_ANSWERS } else { MAX_ANSWERS };
        Self { engine, onlooker: Onlooker::new(mode), steps: Vec::new(), answers: 0, limit, cut: None }
    }

    fn finish(self, diagnosis: Diagnosis) -> Replay {
        let cause = format!("the page stops after {} answers of this script; `ttt replay` plays them all", self.limit);
        let cut = self.cut.map(|line| Fault { line, cause, size: None });
        Replay {
            steps: self.steps,
            fault: fault(&diagnosis).or(cut),
            header_end: diagnosis.header_end,
            ..Replay::default()
        }
    }
}

impl Listener for Stepper<'_> {
    fn event(&mut self, event: Event) {
        if self.has_enough() {
            return;
        }
        // After an unfinished game, a file of moves goes on in a new session.
        if self.steps.is_empty() || event == Event::Welcome {
            self.steps.push(Step { answer: None, output: String::new(), position: None });
        }
        let mut output = Vec::new();
        self.engine.render(event, &mut output);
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

fn fault(diagnosis: &Diagnosis) -> Option<Fault> {
    let (line, cause) = diagnosis.errors(Interface::Page).into_iter().next()?;
    Some(Fault { line, cause, size: diagnosis.offers().first().map(|size| size.side()) })
}
