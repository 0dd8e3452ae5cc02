//! A person's session against the computer.

use super::{Event, Question, is_yes, number};
use crate::game::solver::{Computer, Level};
use crate::game::{Board, Outcome, Player, ResultChecking, Size};

/// All that decides a solo session, apart from the person's answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoloOptions {
    pub size: Size,
    pub level: Level,
    pub seed: u64,
    pub computer_first: bool,
}

pub struct Solo {
    computer: Computer,
    person: Player,
    board: Board,
    /// The answer to the row question, while the column is awaited.
    row: Option<u8>,
    tally: [u64; 3],
}

impl Solo {
    pub fn new(options: SoloOptions) -> Self {
        Self {
            computer: Computer::new(options.level, options.seed),
            person: if options.computer_first { Player::Two } else { Player::One },
            board: Board::new(options.size),
            row: None,
            tally: [0; 3],
        }
    }

    pub fn begin(&mut self, emit: &mut impl FnMut(Event)) -> Question {
        self.board = Board::new(self.board.size());
        emit(Event::Began(self.board.size()));
        self.reply(emit)
    }

    /// Takes the answer to `question`, and returns the next question.
    pub fn answer(&mut self, question: Question, word: &[u8], emit: &mut impl FnMut(Event)) -> Option<Question> {
        match question {
            Question::Row(size) => {
                self.row = index(word, size);
                Some(Question::Column(size))
            }
            Question::Column(size) => {
                let at = self.row.zip(index(word, size)).map(|(row, column)| row * size.side() + column);
                if let Some(at) = at
                    && self.play(at, emit)
                {
                    return Some(self.reply(emit));
                }
                emit(Event::SoloRefused);
                Some(Question::Row(size))
            }
            _ if is_yes(word) => Some(self.begin(emit)),
            _ => {
                emit(Event::SoloGoodbye);
                None
            }
        }
    }

    /// Takes box `at` for the side to move, and says whether that was legal.
    fn play(&mut self, at: u8, emit: &mut impl FnMut(Event)) -> bool {
        let Ok(board) = self.board.play(at) else { return false };
        self.board = board;
        emit(Event::Played(at));
        true
    }

    /// Lets the computer move if it is its turn, and shows where that leaves the game.
    fn reply(&mut self, emit: &mut impl FnMut(Event)) -> Question {
        let person = self.person;
        if self.board.turn() != person
            && let Some(at) = self.computer.choose(&self.board)
        {
            self.play(at, emit);
        }
        emit(Event::SoloBoard { board: self.board, person });
        let Some(outcome) = ResultChecking(&self.board) else {
            return Question::Row(self.board.size());
        };
        let [wins, losses, ties] = &mut self.tally;
        match outcome {
            Outcome::Win(winner) if winner == person => *wins += 1,
            Outcome::Win(_) => *losses += 1,
            Outcome::Tie => *ties += 1,
        }
        emit(Event::SoloOver { outcome, person, tally: self.tally });
        Question::SoloAgain
    }
}

/// A row or column as typed, from 1, turned into an index from 0.
fn index(word: &[u8], size: Size) -> Option<u8> {
    number(word)?.checked_sub(1).filter(|&index| index < size.side())
}

/// What an event of a solo session says.
pub fn text(event: Event) -> String {
    match event {
        Event::SoloBoard { board, person } => solo_board(&board, person),
        Event::Ask(Question::Row(size)) => format!("Enter row #(1-{}): ", size.side()),
        Event::Ask(Question::Column(size)) => format!("Enter column #(1-{}): ", size.side()),
        Event::SoloRefused => "Invalid move\n".into(),
        Event::SoloOver { outcome, person, tally: [wins, losses, ties] } => {
            let result = match outcome {
                Outcome::Win(winner) if winner == person => "YOU WIN!",
                Outcome::Win(_) => "YOU LOSE!",
                Outcome::Tie => "IT'S A TIE",
            };
            format!("{result}\nWins: {wins}  Losses: {losses}  Ties: {ties}\n")
        }
        Event::Ask(Question::SoloAgain) => "Play again? (Y/N): ".into(),
        Event::SoloGoodbye => "Thanks for playing!\n".into(),
        _ => String::new(),
    }
}

fn solo_board(board: &Board, person: Player) -> String {
    let side = board.size().side();
    let cell = |at| match board.owner(at) {
        Some(owner) if owner == person => " X",
        Some(_) => " O",
        None => "  ",
    };
    let row = |row| (0..side).map(|column| cell(row * side + column)).collect::<Vec<_>>().join(" |") + "\n";
    let rule = vec!["---"; side.into()].join("|") + "\n";
    (0..side).map(row).collect::<Vec<_>>().join(&rule)
}
