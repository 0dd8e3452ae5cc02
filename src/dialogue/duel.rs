//! The coursework's two-player session.

use super::{Event, Question, is_yes, number};
use crate::game::{Board, Illegal, Outcome, Player, ResultChecking, Size};

pub struct Duel {
    board: Board,
    wins: [u64; 2],
}

impl Duel {
    pub fn new() -> Self {
        Self { board: Board::new(Size::CLASSIC), wins: [0; 2] }
    }

    /// Takes the answer to `question`, and returns the next question.
    pub fn answer(&mut self, question: Question, word: &[u8], emit: &mut impl FnMut(Event)) -> Option<Question> {
        match question {
            Question::Size => Some(number(word).and_then(Size::new).map_or(question, |size| self.begin(size, emit))),
            Question::Move(_) => Some(self.play(word, emit)),
            _ if is_yes(word) => Some(self.begin(self.board.size(), emit)),
            _ => {
                emit(Event::Goodbye(self.wins));
                None
            }
        }
    }

    fn begin(&mut self, size: Size, emit: &mut impl FnMut(Event)) -> Question {
        self.board = Board::new(size);
        emit(Event::Began(size));
        emit(Event::Screen(self.board));
        Question::Move(Player::One)
    }

    fn play(&mut self, word: &[u8], emit: &mut impl FnMut(Event)) -> Question {
        let played = number(word).ok_or(Illegal::OffBoard).and_then(|at| Ok((at, self.board.play(at)?)));
        match played {
            Ok((at, board)) => {
                self.board = board;
                emit(Event::Played(at));
                emit(Event::Screen(board));
            }
            Err(why) => emit(Event::Refused(why)),
        }
        let Some(outcome) = ResultChecking(&self.board) else {
            return Question::Move(self.board.turn());
        };
        if let Outcome::Win(player) = outcome {
            self.wins[player as usize] += 1;
        }
        emit(Event::Over(outcome));
        Question::Again
    }
}
