//! The coursework's two-player session.

use super::{Event, Question, is_yes, number};
use crate::game::{Board, Illegal, Outcome, Player, ResultChecking, Rules, Size};

pub struct Duel {
    offered: [Option<Rules>; 4],
    board: Board,
    wins: [u64; 2],
}

impl Duel {
    pub fn new(offered: [Option<Rules>; 4]) -> Self {
        Self { offered, board: Board::new(Size::CLASSIC), wins: [0; 2] }
    }

    /// Takes the answer to `question`, and returns the next question.
    pub fn answer(&mut self, question: Question, word: &[u8], emit: &mut impl FnMut(Event)) -> Option<Question> {
        match question {
            Question::Size => match number(word).and_then(Size::new).and_then(|size| self.offered[size.index()]) {
                Some(rules) => Some(self.begin(rules, Event::FirstGame, emit)),
                None => {
                    emit(Event::SizeRefused);
                    Some(question)
                }
            },
            Question::Move(..) | Question::OtherMove(..) => Some(self.play(word, emit)),
            _ if is_yes(word) => Some(self.begin(self.board.rules(), Event::NextGame, emit)),
            _ => {
                emit(Event::Score(self.wins));
                emit(Event::Goodbye);
                None
            }
        }
    }

    fn begin(&mut self, rules: Rules, opening: Event, emit: &mut impl FnMut(Event)) -> Question {
        self.board = Board::with(rules);
        emit(Event::Began(rules.size()));
        emit(opening);
        emit(Event::Screen(self.board));
        Question::Move(rules.size(), Player::One)
    }

    fn play(&mut self, word: &[u8], emit: &mut impl FnMut(Event)) -> Question {
        let Some(at) = number(word) else { return self.refuse(Illegal::OffBoard, emit) };
        match self.board.play(at) {
            Ok(board) => {
                self.board = board;
                emit(Event::Played(at));
                emit(Event::Screen(board));
            }
            Err(why) => return self.refuse(why, emit),
        }
        let Some(outcome) = ResultChecking(&self.board) else {
            return Question::Move(self.board.size(), self.board.turn());
        };
        if let Outcome::Win(player) = outcome {
            self.wins[player as usize] += 1;
        }
        emit(Event::Over(outcome));
        Question::Again
    }

    fn refuse(&self, why: Illegal, emit: &mut impl FnMut(Event)) -> Question {
        emit(Event::Refused(why));
        Question::OtherMove(self.board.size(), self.board.turn())
    }
}
