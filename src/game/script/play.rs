//! Gives a script's answers to the dialogue, as a session or as moves only.

use std::ops::ControlFlow;

use super::error::{Problem, ScriptError};
use super::moves::MovesOnly;
use super::parse::Script;
use super::words::Answer;
use crate::game::dialogue::{Dialogue, Engine, Event, Mode, Question, number};
use crate::game::{Illegal, Size};

/// Follows a replay.
pub trait Listener {
    fn event(&mut self, event: Event);

    /// An answer is typed. `line` is its line in the script, or for a supplied answer that of the nearest move.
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

/// An answer that the game refuses, and that is seldom meant to be: often the real cause of an error further on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Suspect {
    /// A word stands where a number is due, such as a title, the letter O or a spreadsheet's 4.0.
    Word {
        line: usize,
        text: Vec<u8>,
        /// A number that was refused earlier in the same game may have put the rest out of step. In `3 0 3 9 4 2 n`
        /// the refused 9 leaves the game unfinished, so the `n` is taken for a move.
        after: Option<RefusedNumber>,
    },
    /// The script asks for a size that the coursework does not offer.
    Size { line: usize, size: Size },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RefusedNumber {
    pub line: usize,
    pub text: Vec<u8>,
    /// Why the box was refused, or `None` if the number was a size.
    pub why: Option<Illegal>,
}

impl Suspect {
    /// `refused` is the first number that was refused in this game.
    // It is asked of every answer, and a call would cost a replay a twentieth of its time.
    #[inline(always)]
    fn find(engine: &Engine, question: Question, answer: &Answer, refused: &Option<RefusedNumber>) -> Option<Self> {
        let line = answer.line;
        let Some(number) = number(&answer.text) else {
            return Some(Self::Word { line, text: answer.text.to_vec(), after: refused.clone() });
        };
        if question == Question::Size
            && let Some(size) = Size::new(number)
            && engine.rules(size).is_none()
        {
            return Some(Self::Size { line, size });
        }
        None
    }
}

/// Plays a whole session. The first answer that looks like a slip is put in `suspect`.
pub fn session(
    engine: &Engine,
    script: &Script,
    listener: &mut impl Listener,
    suspect: &mut Option<Suspect>,
) -> Result<(), ScriptError> {
    let mut dialogue = engine.open(script.mode, &mut |event| listener.event(event));
    let mut line = 1;
    let mut first_refused = None;
    for answer in script.answers() {
        line = answer.line;
        let Some(question) = dialogue.question() else {
            return Err(Problem::LeftOver(answer.text.into_owned()).at(line));
        };
        if suspect.is_none()
            && !question.is_again()
            && let Some(found) = Suspect::find(engine, question, &answer, &first_refused)
        {
            *suspect = Some(found);
        }
        listener.answer(&answer.text, line);
        dialogue.answer(&answer.text, &mut |event| {
            let refused = |why| Some(RefusedNumber { line, text: answer.text.to_vec(), why });
            match event {
                Event::Refused(why) if first_refused.is_none() => first_refused = refused(Some(why)),
                Event::SizeRefused if first_refused.is_none() => first_refused = refused(None),
                Event::Over(_) => first_refused = None,
                _ => {}
            }
            listener.event(event);
        });
        if listener.has_enough() {
            return Ok(());
        }
    }
    dialogue.close(&mut |event| listener.event(event)).map_err(|question| Problem::Unfinished(question).at(line))
}

/// Plays a file of moves as one session, with the size and each yes or no supplied. `faulty` gets each faulty game's
/// error, and says whether to go on. The games after an unfinished one go on in a new session.
pub fn games(
    engine: &Engine,
    file: &MovesOnly,
    size: Size,
    listener: &mut impl Listener,
    mut faulty: impl FnMut(ScriptError) -> ControlFlow<()>,
) {
    let mut moves = file.moves().peekable();
    // After a finished game, the session waits here at "Play again?".
    let mut between_games = None;
    while let Some((game, mut line)) = moves.peek().map(|first| (first.game, first.line)) {
        let (mut dialogue, opener) = match between_games.take() {
            Some(dialogue) => (dialogue, b'y'),
            None => (engine.open(Mode::TwoPlayers, &mut |event| listener.event(event)), b'0' + size.side()),
        };
        give(&mut dialogue, &[opener], line, listener);
        let mut problem = None;
        while problem.is_none()
            && let Some(next) = moves.next_if(|next| next.game == game)
        {
            line = next.line;
            match next.text {
                Err(word) => problem = Some(Problem::NotAMove(word.into_owned())),
                Ok(text) if dialogue.question() == Some(Question::Again) => {
                    problem = Some(Problem::MovesLeftOver(text.into_owned()));
                }
                Ok(text) => give(&mut dialogue, &text, line, listener),
            }
            if listener.has_enough() {
                return;
            }
        }
        let awaited = dialogue.question().filter(|question| !question.is_again());
        if let Some(problem) = problem.or(awaited.map(Problem::GameUnfinished)) {
            if faulty(problem.at(line)).is_break() {
                return;
            }
            // The rest of a faulty game is skipped.
            while moves.next_if(|next| next.game == game).is_some() {}
        }
        if awaited.is_some() {
            continue;
        }
        if moves.peek().is_some() {
            between_games = Some(dialogue);
        } else {
            give(&mut dialogue, b"n", line, listener);
        }
    }
}

pub fn is_yes_or_no(word: &[u8]) -> bool {
    matches!(word, [b'y' | b'Y' | b'n' | b'N', ..])
}

fn give(dialogue: &mut Dialogue, text: &[u8], line: usize, listener: &mut impl Listener) {
    listener.answer(text, line);
    dialogue.answer(text, &mut |event| listener.event(event));
}
