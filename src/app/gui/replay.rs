//! Replays a script as steps: each answer, what the console prints after it, and the board by then.

use serde::Serialize;

use super::http::Refusal;
use super::position::{GameTracker, Position};
use super::solver_slots::{SolverSlots, needs_solver};
use crate::base::text::{inert, shorten};
use crate::game::Size;
use crate::game::dialogue::{Engine, Event, Mode, Question};
use crate::game::script::{self, Complaints, Context, Interface, Listener, Script};

const MAX_ANSWERS: usize = 2000;

/// The most answers in a script against `perfect` on 5×5 or 6×6, where every second one may start a long search.
const MAX_HARD_ANSWERS: usize = 200;

/// The most characters of an answer that a step shows.
const SHOWN_ANSWER: usize = 24;

#[derive(Serialize)]
pub struct Replay {
    solo: bool,
    /// The size on which it was read as moves only.
    moves: Option<u8>,
    /// As far as the script plays, even if it is faulty.
    steps: Vec<ReplayStep>,
    errors: Vec<LineMessage>,
    notes: Vec<LineMessage>,
    /// Whether the errors only say that it stops too soon.
    unfinished: bool,
    /// Whether the last error says that the page stops before its end.
    cut: bool,
    /// The sizes on which moves only may be the better reading.
    offers: Vec<u8>,
    fault: Option<FirstError>,
    /// The last line of a header above moves, if one was skipped.
    header_end: Option<usize>,
}

#[derive(Default, Serialize)]
struct ReplayStep {
    /// The opening words of a session follow no answer.
    answer: Option<ShownAnswer>,
    output: String,
    position: Option<Position>,
}

#[derive(Serialize)]
struct ShownAnswer {
    text: String,
    line: usize,
    refused: bool,
}

#[derive(Serialize)]
struct LineMessage {
    line: usize,
    text: String,
}

/// The first of the errors, with the first of the offers.
#[derive(Serialize)]
struct FirstError {
    line: usize,
    cause: String,
    size: Option<u8>,
}

pub fn replay(engine: &Engine, file: &[u8], context: &Context, slots: &SolverSlots) -> Result<Replay, Refusal> {
    let script = Script::parse(file.into());
    let mode = script.as_ref().map_or(Mode::TwoPlayers, |script| script.mode);
    let mut stepper = Stepper::new(engine, mode);
    let complaints = match &script {
        Ok(script) => slots.play(mode, || script::replay(engine, script, context, &mut stepper))?,
        Err(error) => Complaints::from(error.clone()),
    };
    let offers = match &script {
        // A file of moves may go wrong as a session only at its very end, so that is played out.
        Ok(script) if stepper.cut.is_some() && mode == Mode::TwoPlayers => {
            script::replay(engine, script, context, &mut |_| {}).offers()
        }
        _ => complaints.offers(),
    };
    let mut errors = complaints.errors(Interface::Page);
    if let Some(line) = stepper.cut {
        let limit = stepper.limit;
        errors
            .push((line, format!("the page stops after {limit} answers of this script; `ttt replay` plays them all")));
    }
    let offers: Vec<_> = offers.into_iter().map(Size::side).collect();
    let messages = |messages: Vec<_>| messages.into_iter().map(|(line, text)| LineMessage { line, text }).collect();
    Ok(Replay {
        solo: mode != Mode::TwoPlayers,
        moves: complaints.moves.map(Size::side),
        steps: stepper.steps,
        fault: errors.first().cloned().map(|(line, cause)| FirstError { line, cause, size: offers.first().copied() }),
        errors: messages(errors),
        notes: messages(complaints.notes(Interface::Page)),
        unfinished: complaints.is_only_unfinished() && stepper.cut.is_none(),
        cut: stepper.cut.is_some(),
        offers,
        header_end: complaints.header_end,
    })
}

struct Stepper<'a> {
    engine: &'a Engine,
    tracker: GameTracker,
    steps: Vec<ReplayStep>,
    answers: usize,
    limit: usize,
    /// The line of the first answer over the limit. Nothing from there on is kept.
    cut: Option<usize>,
}

impl<'a> Stepper<'a> {
    fn new(engine: &'a Engine, mode: Mode) -> Self {
        let hard = needs_solver(mode) && matches!(mode, Mode::Solo(options) if options.size.side() > 4);
        let limit = if hard { MAX_HARD_ANSWERS } else { MAX_ANSWERS };
        Self { engine, tracker: GameTracker::new(engine, mode), steps: Vec::new(), answers: 0, limit, cut: None }
    }
}

impl Listener for Stepper<'_> {
    fn event(&mut self, event: Event) {
        if self.has_enough() {
            return;
        }
        // After an unfinished game, a file of moves goes on in a new session.
        if self.steps.is_empty() || event == Event::Welcome {
            self.steps.push(ReplayStep::default());
        }
        let mut output = Vec::new();
        self.engine.render(event, &mut output);
        self.tracker.see(event);

        let step = self.steps.last_mut().expect("there is a step");
        step.output += &String::from_utf8_lossy(&output);
        step.position = self.tracker.position();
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
        let answer = ShownAnswer { text: shorten(&inert(text), SHOWN_ANSWER), line, refused: false };
        self.steps.push(ReplayStep { answer: Some(answer), ..ReplayStep::default() });
    }

    fn has_enough(&self) -> bool {
        self.cut.is_some()
    }
}
