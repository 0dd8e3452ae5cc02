//! A two-player session as answers, and as the steps that the rules make of them.

use std::fmt::{Display, Write};

use crate::game::dialogue::{Engine, Event, Mode, Question, number};
use crate::game::{Board, Illegal, Outcome, Rules, Size};

/// Answers as a program gets them: one a line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Answers(String);

impl Answers {
    pub fn with_capacity(bytes: usize) -> Self {
        Self(String::with_capacity(bytes))
    }

    pub fn push_str(&mut self, answer: &str) {
        self.0.push_str(answer);
        self.0.push('\n');
    }

    pub fn push(&mut self, answer: impl Display) {
        _ = writeln!(self.0, "{answer}");
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.lines()
    }

    pub fn count(&self) -> usize {
        memchr::memchr_iter(b'\n', self.as_bytes()).count()
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl<T: Display> Extend<T> for Answers {
    fn extend<I: IntoIterator<Item = T>>(&mut self, answers: I) {
        for answer in answers {
            self.push(answer);
        }
    }
}

impl<T: Display> FromIterator<T> for Answers {
    fn from_iter<I: IntoIterator<Item = T>>(answers: I) -> Self {
        let mut all = Self::default();
        all.extend(answers);
        all
    }
}

/// What the rules do with one answer. A board is the position afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Before the first answer.
    Opening,
    SizeRefused,
    Start {
        board: Board,
        /// Whether this is the session's first game.
        first: bool,
    },
    Turn {
        board: Board,
        at: u8,
    },
    Refused {
        board: Board,
        why: Illegal,
        /// Whether the answer before was refused too.
        twice: bool,
    },
    Over {
        board: Board,
        at: u8,
        outcome: Outcome,
    },
    /// The session ends with so many wins for each player.
    Goodbye([u64; 2]),
}

impl Step {
    pub fn board(self) -> Option<Board> {
        match self {
            Self::Start { board, .. }
            | Self::Turn { board, .. }
            | Self::Refused { board, .. }
            | Self::Over { board, .. } => Some(board),
            Self::Opening | Self::SizeRefused | Self::Goodbye(_) => None,
        }
    }
}

/// The engine's play of some answers.
pub struct Session {
    /// The opening, then one step for each answer.
    pub steps: Vec<Step>,
    pub transcript: Vec<u8>,
    /// For each answer, how much of the transcript comes before it.
    pub reads: Vec<usize>,
    /// What is still asked at the end.
    pub question: Option<Question>,
    /// Whether some answer is one whose effect the coursework leaves open.
    pub is_open: bool,
}

impl Session {
    /// Answers after the session's end are ignored.
    pub fn play(engine: &Engine, answers: &Answers) -> Self {
        let (mut steps, mut reads, mut is_open) = (vec![Step::Opening], Vec::new(), false);
        let mut transcript = Vec::with_capacity(answers.as_bytes().len() * 128);
        let mut dialogue = engine.open(Mode::TwoPlayers, &mut |event| engine.render(event, &mut transcript));
        // A step is put together from several events, so the last screen and the game's last move are remembered.
        let mut board = Board::new(Size::CLASSIC);
        let mut last_move = None;
        for answer in answers.iter().map(str::as_bytes) {
            let Some(question) = dialogue.question() else { break };
            is_open |= is_left_open(question, answer);
            reads.push(transcript.len());
            // A refused size is the only answer that brings none of the events below.
            let mut step = Step::SizeRefused;
            let twice = matches!(steps.last(), Some(Step::Refused { .. }));
            dialogue.answer(answer, &mut |event| {
                engine.render(event, &mut transcript);
                match (event, last_move) {
                    (Event::Began(_), _) => last_move = None,
                    (Event::Played(at), _) => last_move = Some(at),
                    (Event::Screen(shown), _) => {
                        board = shown;
                        step = match last_move {
                            None => Step::Start { board, first: question == Question::Size },
                            Some(at) => Step::Turn { board, at },
                        };
                    }
                    (Event::Refused(why), _) => step = Step::Refused { board, why, twice },
                    (Event::Over(outcome), Some(at)) => step = Step::Over { board, at, outcome },
                    (Event::Score(wins), _) => step = Step::Goodbye(wins),
                    _ => {}
                }
            });
            steps.push(step);
        }
        Self { steps, transcript, reads, question: dialogue.question(), is_open }
    }

    pub fn rules(&self) -> Option<Rules> {
        self.steps.iter().find_map(|step| step.board()).map(|board| board.rules())
    }

    /// The steps at which games start.
    pub fn starts(&self) -> impl Iterator<Item = usize> {
        (0..self.steps.len()).filter(|&at| matches!(self.steps[at], Step::Start { .. }))
    }
}

/// The coursework says only what one letter does at "Play again?", and what a plain number that fits an `int` does
/// elsewhere.
fn is_left_open(question: Question, answer: &[u8]) -> bool {
    match question {
        Question::Again => !matches!(answer, [letter] if letter.is_ascii_alphabetic()),
        _ => number(answer).is_none() || !answer[0].is_ascii_digit() || answer.len() > 9,
    }
}
