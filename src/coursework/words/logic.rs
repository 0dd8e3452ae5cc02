//! Each break of the rules in words that a first-year student can act on: what it is, an example, and its extent.

use super::extent;
use super::moment::{again_question, last_answer, moment, said, wanted_again_question};
use super::position::{self, Position};
use crate::base::text::list;
use crate::coursework::diagnose::{Logic, prompt};
use crate::coursework::judge::{Extent, Finding, StepsAtFault};
use crate::coursework::suite::Step;
use crate::game::Illegal;
use crate::game::standard::Coursework;
use crate::marking::description::Words;
use crate::program::process::Ending;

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
    let explanation = match example.extent_sentence() {
        Some(extent) => format!("{} {extent}", words.explanation),
        None => words.explanation,
    };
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
                Some(Words::new(format!("The program plays only {side}x{side}"), self.size_drawn(side)))
            }
            Logic::SkipsAgain if self.never_asks_again() && self.finding.reach.extent == Extent::AfterTie => {
                let wanted = wanted_again_question(self.coursework);
                Some(Words::new(
                    "No game can be played after a tie",
                    format!("The program offers another game after a win, but does not ask {wanted} after a tie."),
                ))
            }
            _ => None,
        }
    }

    fn words(&self) -> Words {
        match self.logic {
            Logic::Stops(ending) => self.stops(ending),
            Logic::EndsEarly => self.ends_early(),
            Logic::Unclear => self.unclear(),

            Logic::AsksNoSize => {
                Words::new("The size is not asked", "The program starts a game without asking for the board size.")
            }
            Logic::RefusesSize => self.refuses_size(),
            Logic::DrawsSize(side) => Words::new("A size is not played", self.size_drawn(side)),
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
                "A tie is missed",
                "The board is full and nobody has a line, but the game goes on instead of ending in a tie.",
            ),
            Logic::FalseWin => self.false_win(),
            Logic::FalseTie => self.false_tie(),
            Logic::WrongWinner => self.wrong_winner(),

            Logic::SkipsAgain => self.skips_again(),
            Logic::IgnoresYes => self.ignores_yes(),
            Logic::IgnoresNo => self.ignores_no(),
            Logic::AsksSizeAgain => Words::new(
                "The size is asked again",
                "A new game keeps the board size, but the program asks for it again.",
            ),
            Logic::StaleBoard => Words::new(
                "A new game does not start afresh",
                "A new game must start on an empty board, but marks of the last game are still there.",
            ),
            Logic::WrongScore => self.wrong_score(),
        }
    }

    /// What the judge knows of the extent, or else the sizes if the defect spares some of them.
    fn extent_sentence(&self) -> Option<String> {
        if let Some(sentence) = extent::sentence(self.finding, self.side()) {
            return Some(sentence);
        }
        let may_depend_on_size = matches!(
            self.logic,
            Logic::Stops(_)
                | Logic::EndsEarly
                | Logic::RefusesMove
                | Logic::WrongBox(_)
                | Logic::AcceptsMove
                | Logic::MissedTie
                | Logic::FalseTie
        );
        if may_depend_on_size && !self.finding.reach.sides.is_empty() && self.spares_a_size() {
            Some(format!("That was seen on {}.", extent::boards(self.finding)))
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

    fn stops(&self, ending: Ending) -> Words {
        let when = moment(self.step, self.finding);
        match ending {
            Ending::Crashes(cause) => {
                Words::new("The program crashes", format!("The program crashes {when}, with {cause}."))
            }
            Ending::OutOfMemory => Words::new(
                "The program runs out of memory",
                format!("The program uses up all the memory that it may have {when}."),
            ),
            Ending::Spins => Words::new(
                "The program hangs",
                format!("The program runs on without end {when}: look for a loop that never stops."),
            ),
            Ending::Sleeps => {
                Words::new("The program hangs", format!("The program sleeps or waits without end {when}."))
            }
            Ending::Floods => Words::new(
                "The program prints without end",
                format!("The program prints without end {when}: look for a loop that never stops."),
            ),
            Ending::WantsInput | Ending::Exited(_) => Words::new(
                "The program does not end",
                format!("The program waits for more input {when}, when no answer is left."),
            ),
        }
    }

    fn ends_early(&self) -> Words {
        let is_of_size = matches!(self.step, Step::Start { .. }) && self.spares_a_size();
        let title = if is_of_size { "A size is not played" } else { "The program ends too soon" };
        Words::new(title, format!("The program ends {}.", moment(self.step, self.finding)))
    }

    fn unclear(&self) -> Words {
        let when = moment(self.step, self.finding);
        let last_line = prompt(&self.finding.evidence.actual);
        let explanation = if last_line.is_empty() {
            format!("The tool cannot tell what the program does {when}: it prints nothing there.")
        } else {
            let ending = said(last_line);
            format!("The tool cannot tell for sure what the program does {when}. Its output there ends in {ending}.")
        };
        Words::new("The dialogue cannot be followed", explanation)
    }

    // The size.

    fn refuses_size(&self) -> Words {
        let boards = extent::boards(self.finding);
        Words::new(
            "A size is not played",
            format!("Size {} is valid, but the program does not accept it. No game starts on {boards}.", self.answer),
        )
    }

    fn size_drawn(&self, side: u8) -> String {
        let sizes = if self.finding.reach.sides.len() > 1 { "sizes" } else { "size" };
        format!("The program draws {side}x{side} for {sizes} {}.", list(&self.finding.reach.sides))
    }

    fn accepts_size(&self) -> Words {
        let answer = &self.answer;
        let offered = list(self.coursework.sizes().map(|size| size.side()));
        Words::new(
            "A wrong size is accepted",
            format!("Size {answer} is not one of {offered}, but the program starts a game instead of asking again."),
        )
    }

    // Moves.

    fn wrong_starter(&self) -> Words {
        let game = if matches!(self.step, Step::Start { first: false, .. }) { " in a later game" } else { "" };
        Words::new(
            "The wrong player starts",
            format!("Player 1 starts every game, but the program asks player 2 first{game}."),
        )
    }

    fn wrong_turn(&self) -> Words {
        let (mover, next) = (self.last_player(), self.next_player());
        Words::new(
            "The players do not take turns",
            format!("It is player {mover} who takes box {}, but the program gives it to player {next}.", self.answer),
        )
    }

    fn refuses_move(&self) -> Words {
        Words::new("A free box is refused", format!("Box {} is free, but the program refuses it.", self.answer))
    }

    fn wrong_box(&self, marked: u8) -> Words {
        let marked = self.finding.example.notation.name(marked, self.side());
        Words::new(
            "A move goes to the wrong box",
            format!("The move is {}, but the program marks box {marked}.", self.answer),
        )
    }

    fn not_shown(&self) -> Words {
        let answer = &self.answer;
        if self.finding.reach.extent == Extent::NoMarks {
            let mover = self.last_player();
            return Words::new(
                "The board never shows a mark",
                format!("Player {mover} takes box {answer}, but the board stays as it was. It never shows any move."),
            );
        }
        Words::new(
            "The board does not show the moves",
            format!(
                "After the move {answer} the board should be as below, but the program draws other marks. \
                 That happens on {}.",
                extent::boards(self.finding)
            ),
        )
    }

    fn accepts_move(&self) -> Words {
        let title = match self.finding.reach.extent {
            Extent::TakenBoxes => "A taken box is accepted",
            Extent::BoxesOffBoard => "A box off the board is accepted",
            _ => "A second bad move is accepted",
        };
        Words::new(title, format!("{}, but the program accepts the move.", self.why_refused()))
    }

    fn why_refused(&self) -> String {
        let Step::Refused { board, why, twice } = self.step else { return String::new() };
        let fact = if matches!(why, Illegal::Taken) {
            format!("Box {} is taken", self.answer)
        } else {
            let first = self.finding.example.notation.name(0, self.side());
            let last = self.finding.example.notation.name(board.size().boxes() - 1, self.side());
            format!("Box {} is off the board, whose boxes are {first} to {last}", self.answer)
        };
        if twice { format!("{fact} (the second bad move running)") } else { fact }
    }

    fn passes_turn(&self) -> Words {
        let (refused, other) = (self.next_player(), self.last_player());
        Words::new(
            "A refused move costs the turn",
            format!("After a refused move player {refused} must move again, but the turn passes to player {other}."),
        )
    }

    // Results.

    fn winning_line(&self) -> String {
        self.step.board().map(|board| position::winning_line(&board, self.finding.example.notation)).unwrap_or_default()
    }

    fn missed_win(&self) -> Words {
        Words::new("A win is missed", format!("{}, but the game goes on.", self.winning_line()))
    }

    fn tie_for_win(&self) -> Words {
        let line = self.winning_line();
        if self.finding.reach.extent == Extent::LastBox {
            Words::new(
                "A win on the last box is called a tie",
                format!("{line} with the last box, but the program calls it a tie. Test for a win before a tie."),
            )
        } else {
            Words::new("A win is called a tie", format!("{line}, but the program calls it a tie."))
        }
    }

    fn false_win(&self) -> Words {
        let is_tie = matches!(self.step, Step::Over { .. });
        let title = if is_tie { "A tie is called a win" } else { "A win is declared without a line" };
        let held =
            self.step.board().map(|board| position::no_line(&board, self.finding.example.notation)).unwrap_or_default();
        Words::new(title, format!("{held}, but the program declares a win."))
    }

    fn false_tie(&self) -> Words {
        let free = self.step.board().map_or(0, |board| board.free().count_ones());
        let boxes = if free == 1 { "box" } else { "boxes" };
        Words::new(
            "A tie is declared too early",
            format!("The program ends the game as a tie with {free} {boxes} still free."),
        )
    }

    fn wrong_winner(&self) -> Words {
        let line = self.winning_line();
        Words::new("The wrong winner is named", format!("{line}, but the program names the wrong winner."))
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
                "A second game cannot be played",
                format!("The program does not ask {wanted} when a game is over."),
            );
        }
        Words::new(
            "The program does not wait for an answer",
            format!(
                "The program does not wait for an answer to {}. It may be reading the newline left after the last \
                 move: scanf(\" %c\", ...), with a space, skips that.",
                again_question(self.finding)
            ),
        )
    }

    fn ignores_yes(&self) -> Words {
        let question = again_question(self.finding);
        Words::new(
            "A yes does not start a new game",
            format!("The answer {} to {question} must start a new game, but does not.", self.answer),
        )
    }

    fn ignores_no(&self) -> Words {
        let question = again_question(self.finding);
        Words::new(
            "A no does not end the program",
            format!("The answer {} to {question} must end the program, but does not.", self.answer),
        )
    }

    fn wrong_score(&self) -> Words {
        let Step::Goodbye([one, two]) = self.step else { unreachable!("the score is given at the end") };
        let lines = self.finding.evidence.actual.split(|&byte| byte == b'\n');
        let with_numbers = lines.filter(|line| line.iter().any(u8::is_ascii_digit));
        let printed = list(with_numbers.take(3).map(|line| said(line.trim_ascii())));
        let printed = if printed.is_empty() { "none" } else { &printed };
        Words::new(
            "The final score is wrong",
            format!("The final score is {one} - {two}, but the program prints {printed}."),
        )
    }
}
