//! The two console dialogues as state machines: an answer goes in, events come out.
//! [`Engine::render`] alone turns events into bytes.

mod duel;
mod engine;
mod solo;

pub use engine::{BoardDawing, Engine, values};
pub use solo::SoloOptions;

use crate::game::{Board, Illegal, Outcome, Player, Rules, Size};

/// Something that happens in a session. Most events are also something said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A game starts. Silent.
    Began(Size),
    /// A box is taken. Silent.
    Played(u8),
    Ask(Question),

    Welcome,
    /// These two ask for the size: at first, and after one that is not on offer.
    SizePrompt,
    SizeRefused,
    /// What comes before the screen of the first game, and of each later one.
    FirstGame,
    NextGame,
    Screen(Board),
    /// Silent: the question that follows says it.
    Refused(Illegal),
    Over(Outcome),
    /// The wins of players 1 and 2.
    Score([u64; 2]),
    Goodbye,

    SoloBoard {
        board: Board,
        person: Player,
    },
    SoloRefused,
    /// `tally` is the person's wins, losses and ties so far.
    SoloOver {
        outcome: Outcome,
        person: Player,
        tally: [u64; 3],
    },
    SoloGoodbye,
}

/// What a session waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Size,
    Move(Size, Player),
    /// After a refused move.
    OtherMove(Size, Player),
    Again,
    Row(Size),
    Column(Size),
    SoloAgain,
}

impl Question {
    /// Whether this is "Play again?", where the end of input means no.
    pub fn is_again(self) -> bool {
        matches!(self, Self::Again | Self::SoloAgain)
    }
}

/// Which of the two games a session plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    TwoPlayers,
    Solo(SoloOptions),
}

/// One session, from its first words to its last.
pub struct Dialogue {
    machine: Machine,
    question: Option<Question>,
}

enum Machine {
    Duel(duel::Duel),
    Solo(Box<solo::Solo>),
}

impl Dialogue {
    /// `offered` has the rules for each size that is on offer.
    fn new(mode: Mode, offered: [Option<Rules>; 4], emit: &mut impl FnMut(Event)) -> Self {
        let (machine, question) = match mode {
            Mode::TwoPlayers => {
                emit(Event::Welcome);
                emit(Event::SizePrompt);
                (Machine::Duel(duel::Duel::new(offered)), Question::Size)
            }
            Mode::Solo(options) => {
                let mut solo = Box::new(solo::Solo::new(options));
                let question = solo.begin(emit);
                (Machine::Solo(solo), question)
            }
        };
        emit(Event::Ask(question));
        Self { machine, question: Some(question) }
    }

    /// What the session waits for, or `None` when it has ended.
    pub fn question(&self) -> Option<Question> {
        self.question
    }

    /// Takes one answer. An ended session ignores it.
    pub fn answer(&mut self, word: &[u8], emit: &mut impl FnMut(Event)) {
        let Some(question) = self.question else { return };
        self.question = match &mut self.machine {
            Machine::Duel(duel) => duel.answer(question, word, emit),
            Machine::Solo(solo) => solo.answer(question, word, emit),
        };
        if let Some(next) = self.question {
            emit(Event::Ask(next));
        }
    }

    /// Takes the end of input. The error is the question that it leaves open.
    pub fn close(&mut self, emit: &mut impl FnMut(Event)) -> Result<(), Question> {
        match self.question {
            Some(question) if !question.is_again() => Err(question),
            _ => {
                self.answer(b"n", emit);
                Ok(())
            }
        }
    }
}

/// Reads an optional sign and decimal digits. A number that is negative or huge reads as 255,
/// which is no size, box, row or column.
pub fn number(word: &[u8]) -> Option<u8> {
    let (negative, digits) = match word {
        [sign @ (b'+' | b'-'), digits @ ..] => (*sign == b'-', digits),
        digits => (false, digits),
    };
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let value = digits.iter().fold(0u8, |value, digit| value.saturating_mul(10).saturating_add(digit - b'0'));
    Some(if negative && value != 0 { u8::MAX } else { value })
}

fn is_yes(word: &[u8]) -> bool {
    matches!(word.first(), Some(b'Y' | b'y'))
}

#[cfg(test)]
mod tests {
    use super::number;

    #[test]
    fn numbers_read_as_scanf_reads_them() {
        for (word, expected) in
            [("4", 4), ("+4", 4), ("004", 4), ("-0", 0), ("-1", 255), ("260", 255), ("4294967300", 255)]
        {
            assert_eq!(number(word.as_bytes()), Some(expected), "{word}");
        }
        for word in ["", "+", "4x", "3.0", "--4", "４"] {
            assert_eq!(number(word.as_bytes()), None, "{word}");
        }
    }
}
