//! Each break of the rules in words that a first-year student can act on: what it is, an example, and its extent.

use super::moment::{again_question, last_answer, moment, said, wanted_again_question};
use super::position::{self, Position};
use super::{extent, unfinished};
use crate::base::text::{inert, list};
use crate::coursework::diagnose::{Logic, prompt};
use crate::coursework::judge::{Extent, Finding, StepsAtFault};
use crate::coursework::suite::Step;
use crate::game::Illegal;
use crate::game::dialogue::{Engine, Event};
use crate::game::standard::Coursework;
use crate::marking::description::Words;

pub struct Account {
    pub words: Words,
    /// The position that the explanation speaks of.
    pub position: Option<Position>,
}

/// Tells of the finding's one game, and then of how far the defect reaches beyond that game.
pub fn account(logic: Logic, finding: &Finding, coursework: &Coursework) -> Account {
    let example = Example::new(logic, finding, coursework);
    if let Some(words) = example.words_with_extent() {
        return Account { words, position: None };
    }
    let words = example.words();
    let title = extent::title(finding, example.side()).unwrap_or(words.title);
    let explanation = format!("{} {}", words.explanation, example.extent_sentence().unwrap_or_default());
    Account {
        words: Words::new(title, explanation.trim_end()),
        position: example.position().filter(|position| !position.is_blank()),
    }
}

/// The place in one game at which a program breaks a rule.
struct Example<'a> {
    logic: Logic,
    finding: &'a Finding,
    coursework: &'a Coursework,
    /// What the rules do with the last answer. Its board is the right one, and already holds a legal move.
    step: Step,
    step_before: Step,
    /// The last answer, as it is quoted.
    answer: String,
}

impl<'a> Example<'a> {
    fn new(logic: Logic, finding: &'a Finding, coursework: &'a Coursework) -> Self {
        let StepsAtFault { step, step_before } = finding.example.steps(coursework);
        Self { logic, finding, coursework, step, step_before, answer: last_answer(finding) }
    }

    /// The words for the two defects whose extent is the whole point, so that nothing is added to them.
    fn words_with_extent(&self) -> Option<Words> {
        match self.logic {
            Logic::DrawsSize(side) if self.finding.reach.sides.len() + 1 == self.coursework.sizes().count() => {
                Some(Words::new(format!("Your program plays only {side}x{side}"), self.size_drawn(side)))
            }
            Logic::SkipsAgain if self.never_asks_again() && self.finding.reach.extent == Extent::AfterTie => {
                let wanted = wanted_again_question(self.coursework);
                Some(Words::new(
                    format!("Your program does not ask {wanted} after a tie"),
                    "It asks only after a win. Ask after every game.",
                ))
            }
            _ => None,
        }
    }

    fn words(&self) -> Words {
        match self.logic {
            Logic::Stops(ending) => Words::of_stop(ending, &moment(self.step, self.finding)),
            Logic::EndsEarly => unfinished::words(self.finding, self.step, self.coursework),
            Logic::Unclear => self.unclear(),

            Logic::AsksNoSize => {
                Words::new("Your program does not ask for the size", "Ask for it before the first game starts.")
            }
            Logic::RefusesSize => self.refuses_size(),
            Logic::DrawsSize(side) => Words::new("The board has the wrong size", self.size_drawn(side)),
            Logic::AcceptsSize => self.accepts_size(),

            Logic::WrongStarter => self.wrong_starter(),
            Logic::WrongTurn => self.wrong_turn(),
            Logic::RefusesMove => self.refuses_move(),
            Logic::WrongBox(marked) => self.wrong_box(marked),
            Logic::NotShown => self.not_shown(),
            Logic::AcceptsMove => self.accepts_move(),
            Logic::PassesTurn => self.passes_turn(),

            Logic::MissedWin => self.missed_win(),
            Logic::TieForWin => self.tie_for_win(),
            Logic::MissedTie => Words::new(
                "Your program does not see a tie",
                "The board is full and nobody has a line, but the game goes on.",
            ),
            Logic::FalseWin => self.false_win(),
            Logic::FalseTie => self.false_tie(),
            Logic::WrongWinner => self.wrong_winner(),

            Logic::SkipsAgain => self.skips_again(),
            Logic::IgnoresYes => self.ignores_yes(),
            Logic::IgnoresNo => self.ignores_no(),
            Logic::AsksSizeAgain => {
                Words::new("Your program asks for the size again", "Ask only once. Every game has the same size.")
            }
            Logic::StaleBoard => {
                Words::new("The board is not empty when game 2 starts", "Empty every box at the start of each game.")
            }
            Logic::WrongScore => self.wrong_score(),
        }
    }

    /// What the judge knows of the extent, or else the sizes if the defect spares some of them.
    fn extent_sentence(&self) -> Option<String> {
        if let Some(sentence) = extent::sentence(self.finding, self.side()) {
            return Some(sentence);
        }
        let may_depend_on_size =
            matches!(
                self.logic,
                Logic::Stops(_)
                    | Logic::RefusesMove
                    | Logic::WrongBox(_)
                    | Logic::NotShown
                    | Logic::AcceptsMove
                    | Logic::MissedTie
                    | Logic::FalseTie
            ) || matches!(self.finding.reach.extent, Extent::Direction(_) | Extent::NoWin | Extent::ShortLines(_));
        if may_depend_on_size && !self.finding.reach.sides.is_empty() && self.spares_a_size() {
            Some(format!("ttt saw this on {}.", extent::boards(self.finding)))
        } else {
            None
        }
    }

    /// The board to show under the explanation.
    fn position(&self) -> Option<Position> {
        let board = match self.logic {
            Logic::Stops(_) | Logic::EndsEarly | Logic::Unclear | Logic::SkipsAgain => return None,
            // The point is that the box was free, which only the board before the move shows.
            Logic::RefusesMove | Logic::WrongBox(_) => self.step_before.board()?,
            _ => self.step.board()?,
        };
        let named = match self.logic {
            Logic::RefusesMove | Logic::WrongBox(_) | Logic::WrongTurn | Logic::NotShown => self.box_taken(),
            Logic::AcceptsMove => self.box_tried().unwrap_or(0),
            Logic::FalseWin if board.free() == 0 => 0,
            Logic::FalseWin => board.held(board.turn().other()),
            _ => board.winning_lines().fold(0, |boxes, line| boxes | line.boxes),
        };
        Some(Position { board, named })
    }

    /// The box that the last answer takes, as a set of boxes. It is empty unless that answer is a legal move.
    fn box_taken(&self) -> u64 {
        match self.step {
            Step::Turn { at, .. } | Step::Over { at, .. } => 1 << at,
            _ => 0,
        }
    }

    /// The box that a refused move asks for, as a set of boxes.
    fn box_tried(&self) -> Option<u64> {
        let answer = self.finding.example.answers.iter().nth(self.finding.example.at - 1)?;
        1u64.checked_shl(answer.parse().ok()?)
    }

    fn side(&self) -> u8 {
        self.step.board().map_or(3, |board| board.size().side())
    }

    fn spares_a_size(&self) -> bool {
        self.finding.reach.sides.len() < self.coursework.sizes().count()
    }

    /// The number of the player who is to move after the step.
    fn next_player(&self) -> u8 {
        self.step.board().map_or(1, |board| board.turn().number())
    }

    /// The number of the player who made the last legal move.
    fn last_player(&self) -> u8 {
        self.step.board().map_or(2, |board| board.turn().other().number())
    }

    // How a run ends.

    fn unclear(&self) -> Words {
        let when = moment(self.step, self.finding);
        let last_line = prompt(&self.finding.evidence.actual);
        let explanation = if last_line.is_empty() {
            format!("It prints nothing {when}.")
        } else {
            format!("It prints {} {when}.", said(last_line))
        };
        Words::new("ttt cannot tell what your program does", explanation)
    }

    // The size.

    fn refuses_size(&self) -> Words {
        let boards = extent::boards(self.finding);
        Words::new(
            "A good size is refused",
            format!("Size {} is allowed, but no game starts on {boards}.", self.answer),
        )
    }

    fn size_drawn(&self, side: u8) -> String {
        let sizes = if self.finding.reach.sides.len() > 1 { "sizes" } else { "size" };
        format!("It draws {side}x{side} for {sizes} {}.", list(&self.finding.reach.sides))
    }

    fn accepts_size(&self) -> Words {
        let answer = &self.answer;
        let offered = list(self.coursework.sizes().map(|size| size.side()));
        Words::new(
            "A wrong size is accepted",
            format!("Size {answer} is not one of {offered}, but a game starts. Ask for the size again."),
        )
    }

    // Moves.

    fn wrong_starter(&self) -> Words {
        let game = if matches!(self.step, Step::Start { first: false, .. }) { " in a later game" } else { "" };
        Words::new(
            "The wrong player starts",
            format!("Player 1 starts every game, but your program asks player 2 first{game}."),
        )
    }

    fn wrong_turn(&self) -> Words {
        let (mover, next) = (self.last_player(), self.next_player());
        Words::new(
            "The players do not take turns",
            format!("Player {mover} takes box {}, but your program gives it to player {next}.", self.answer),
        )
    }

    fn refuses_move(&self) -> Words {
        Words::new("A good move is refused", format!("Box {} is free, but the player cannot take it.", self.answer))
    }

    fn wrong_box(&self, filled: u8) -> Words {
        let filled = self.finding.example.notation.name(filled, self.side());
        Words::new(
            "A move goes to the wrong box",
            format!("The move is {}, but your program fills box {filled}.", self.answer),
        )
    }

    fn not_shown(&self) -> Words {
        let answer = &self.answer;
        if self.finding.reach.extent == Extent::NoMarks {
            let mover = self.last_player();
            return Words::new(
                "The board never shows a move",
                format!("Player {mover} takes box {answer}, but the board does not change."),
            );
        }
        if let Some([first, second]) = self.finding.example.notation.marks
            && first == second
            && first != ' '
        {
            let (drawn, wanted) = (inert(first.to_string()), &self.coursework.game.marks);
            let (one, two) = (inert(wanted[0].to_string()), inert(wanted[1].to_string()));
            return Words::new(
                "Both players have the same letter",
                format!("Player 1 must have {one} and player 2 {two}, but your program gives {drawn} to both."),
            );
        }
        Words::new("The board shows the wrong moves", format!("After the move {answer} it should be as below."))
    }

    fn accepts_move(&self) -> Words {
        let title = match self.finding.reach.extent {
            Extent::TakenBoxes => "A taken box is accepted",
            Extent::BoxesOffBoard => "A box that is not on the board is accepted",
            _ => "A second bad move is accepted",
        };
        Words::new(title, format!("{} Ask the same player again, until the move is good.", self.why_refused()))
    }

    fn why_refused(&self) -> String {
        let Step::Refused { board, why, twice } = self.step else { return String::new() };
        let fact = if matches!(why, Illegal::Taken) {
            format!("Box {} is not free", self.answer)
        } else {
            let first = self.finding.example.notation.name(0, self.side());
            let last = self.finding.example.notation.name(board.size().boxes() - 1, self.side());
            format!("Box {} is not one of {first} to {last}", self.answer)
        };
        if twice { format!("{fact}, and the move before it was bad too.") } else { format!("{fact}.") }
    }

    fn passes_turn(&self) -> Words {
        let (refused, other) = (self.next_player(), self.last_player());
        Words::new(
            "A bad move loses the turn",
            format!("Player {refused} should try again, but your program asks player {other}."),
        )
    }

    // Results.

    fn winning_line(&self) -> String {
        self.step.board().map(|board| position::winning_line(&board, self.finding.example.notation)).unwrap_or_default()
    }

    fn missed_win(&self) -> Words {
        Words::new("Your program does not see a win", format!("{}, but the game goes on.", self.winning_line()))
    }

    fn tie_for_win(&self) -> Words {
        let line = self.winning_line();
        if self.finding.reach.extent == Extent::LastBox {
            Words::new("A win on the last box is called a tie", format!("{line}. Test for a win before a tie."))
        } else {
            Words::new("A win does not count", format!("{line}, but your program calls it a tie."))
        }
    }

    fn false_win(&self) -> Words {
        let is_tie = matches!(self.step, Step::Over { .. });
        let title = if is_tie { "A tie is called a win" } else { "Your program says \"wins\", but nobody has won" };
        let held =
            self.step.board().map(|board| position::no_line(&board, self.finding.example.notation)).unwrap_or_default();
        Words::new(title, format!("{held}."))
    }

    fn false_tie(&self) -> Words {
        let free = self.step.board().map_or(0, |board| board.free().count_ones());
        let boxes = if free == 1 { "box is" } else { "boxes are" };
        Words::new("Your program says \"tie\" too early", format!("The game ends while {free} {boxes} still free."))
    }

    fn wrong_winner(&self) -> Words {
        let (line, loser) = (self.winning_line(), self.next_player());
        Words::new("The wrong player wins", format!("{line}, but your program names player {loser}."))
    }

    // After a game.

    /// Whether the program has no question after a game at all. Otherwise it asks, but does not wait.
    fn never_asks_again(&self) -> bool {
        self.finding.place.source.is_none()
            && matches!(self.step, Step::Over { .. })
            && !self.finding.evidence.actual.contains(&b'?')
    }

    fn skips_again(&self) -> Words {
        if self.never_asks_again() {
            let wanted = wanted_again_question(self.coursework);
            return Words::new(
                format!("Your program does not ask {wanted}"),
                "Ask after each game. Play again if the answer is Y or y.",
            );
        }
        // A run shows the statement that reads a newline, if there is one.
        let advice = match &self.finding.place.source {
            Some(read) if read.text.contains("%c") => {
                "It reads the Enter of the last move. To skip that, put a space before %c: scanf(\" %c\", ...)."
            }
            Some(_) => "It reads the Enter of the last move, and not the answer.",
            None => "Read the answer with scanf(\" %c\", ...). The space skips the Enter of the last move.",
        };
        Words::new(format!("Your program does not wait for an answer to {}", again_question(self.finding)), advice)
    }

    fn ignores_yes(&self) -> Words {
        let question = again_question(self.finding);
        Words::new("Game 2 does not start", format!("The answer {} to {question} must start a new game.", self.answer))
    }

    fn ignores_no(&self) -> Words {
        let question = again_question(self.finding);
        Words::new("The players cannot stop", format!("The answer {} to {question} must end the program.", self.answer))
    }

    fn wrong_score(&self) -> Words {
        let Step::Goodbye([one, two]) = self.step else { unreachable!("the score is given at the end") };
        let lines = self.finding.evidence.actual.split(|&byte| byte == b'\n');
        let with_numbers = lines.filter(|line| line.iter().any(u8::is_ascii_digit));
        let printed = list(with_numbers.take(3).map(|line| said(line.trim_ascii())));
        if printed.is_empty() {
            let wanted = said(Engine::new(self.coursework).text(Event::Score([one, two])).trim_ascii());
            return Words::new(
                "The final score is missing",
                format!("Count the wins of each player. Here the score should be {wanted}."),
            );
        }
        Words::new(
            "The final score is wrong",
            format!("It should be {one} - {two}, but your program prints {printed}."),
        )
    }
}
