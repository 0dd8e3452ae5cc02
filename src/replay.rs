//! Plays a script through the dialogue.

use crate::dialogue::{Dialogue, Event, Mode, Question, render};
use crate::game::Size;
use crate::script::{MovesOnly, Problem, Script, ScriptError};

/// Follows a replay.
pub trait Listener {
    fn event(&mut self, event: Event);

    /// An answer is typed. `line` is its line in the script.
    fn answer(&mut self, _text: &[u8], _line: usize) {}

    /// Whether the rest of the replay is of no use.
    fn has_enough(&self) -> bool {
        false
    }
}

impl<F: FnMut(Event)> Listener for F {
    fn event(&mut self, event: Event) {
        self(event);
    }
}

/// Plays a whole session.
pub fn session(script: &Script, listener: &mut impl Listener) -> Result<(), ScriptError> {
    let mut dialogue = Dialogue::open(script.mode, &mut |event| listener.event(event));
    let mut line = 1;
    for answer in script.answers() {
        line = answer.line;
        if dialogue.question().is_none() {
            return Err(Problem::LeftOver(answer.text.into_owned(), size_as_moves(script)).at(line));
        }
        give(&mut dialogue, &answer.text, line, listener);
        if listener.has_enough() {
            return Ok(());
        }
    }
    let closed = dialogue.close(&mut |event| listener.event(event));
    closed.map_err(|question| Problem::Unfinished(question, size_as_moves(script)).at(line))
}

/// Plays a file of moves as one session, with the size and each answer to "Play again?" supplied.
/// A faulty game does not lose those after it: they go on in a new session, and the error is the first fault.
pub fn games(file: &MovesOnly, size: Size, listener: &mut impl Listener) -> Result<(), ScriptError> {
    let mut moves = file.moves().peekable();
    let mut between_games = None;
    let mut result = Ok(());
    while let Some((game, mut line)) = moves.peek().map(|(game, first)| (*game, first.line)) {
        let (mut dialogue, opener) = match between_games.take() {
            Some(dialogue) => (dialogue, b'y'),
            None => (Dialogue::open(Mode::TwoPlayers, &mut |event| listener.event(event)), b'0' + size.side()),
        };
        give(&mut dialogue, &[opener], line, listener);
        while let Some((_, answer)) = moves.next_if(|(of, _)| *of == game) {
            line = answer.line;
            if dialogue.question() == Some(Question::Again) {
                result = result.and_then(|()| Err(Problem::MovesLeftOver(answer.text.into_owned()).at(line)));
            } else {
                give(&mut dialogue, &answer.text, line, listener);
            }
            if listener.has_enough() {
                return result;
            }
        }
        match dialogue.question() {
            Some(question) if !question.is_again() => {
                result = result.and(Err(Problem::GameUnfinished(question).at(line)))
            }
            _ if moves.peek().is_some() => between_games = Some(dialogue),
            _ => give(&mut dialogue, b"n", line, listener),
        }
    }
    result
}

fn give(dialogue: &mut Dialogue, text: &[u8], line: usize, listener: &mut impl Listener) {
    listener.answer(text, line);
    dialogue.answer(text, &mut |event| listener.event(event));
}

/// The size at which a script that fails as a session plays cleanly as moves only.
fn size_as_moves(script: &Script) -> Option<u8> {
    let file = MovesOnly::new(script).ok().filter(|_| script.mode == Mode::TwoPlayers)?;
    let plays_cleanly = |&size: &Size| {
        let mut refused = false;
        games(&file, size, &mut |event| refused |= matches!(event, Event::Refused(_))).is_ok() && !refused
    };
    Size::ALL.into_iter().find(plays_cleanly).map(Size::side)
}

/// The engine's transcript of a session, or an error if that is longer than `limit` bytes.
pub fn transcript(script: &Script, limit: usize) -> Result<Vec<u8>, ScriptError> {
    struct Bounded {
        bytes: Vec<u8>,
        limit: usize,
        line: usize,
    }
    impl Listener for Bounded {
        fn event(&mut self, event: Event) {
            render(event, &mut self.bytes);
        }
        fn answer(&mut self, _: &[u8], line: usize) {
            self.line = line;
        }
        fn has_enough(&self) -> bool {
            self.bytes.len() > self.limit
        }
    }
    let mut out = Bounded { bytes: Vec::with_capacity(16 << 10), limit, line: 1 };
    session(script, &mut out)?;
    if out.has_enough() { Err(Problem::LongTranscript(limit).at(out.line)) } else { Ok(out.bytes) }
}
