//! What judging finds, as data. `words` puts it into words.

use std::collections::BTreeSet;

use crate::coursework::diagnose::{Defect, Notation, Part, Unprinted};
use crate::coursework::suite::{Answers, Session, Step};
use crate::game::dialogue::{Engine, Event};
use crate::game::standard::{Alignment, Behaviour, Coursework};
use crate::game::{Board, Direction, Rules, Size};
use crate::marking::description::{Exchange, Function};
use crate::program::source::SourceLine;
use crate::program::toolchain::Warning;
use crate::transcript::compare::{Difference, screen_form};

/// One distinct defect, with the shortest script found that shows it.
#[derive(Clone, Debug)]
pub struct Finding {
    pub defect: Defect,
    pub costs_marks: bool,
    pub reach: Reach,
    pub example: Example,
    pub evidence: Evidence,
    pub place: Place,
}

/// Where a defect shows, over all the cases.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    pub extent: Extent,
    /// The sides of the boards on which it shows.
    pub sides: Vec<u8>,
    pub shown: BTreeSet<Shown>,
}

/// A task that shows a defect. A task in which the defect breaks two behaviours has one of these for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shown {
    /// The index of the task.
    pub task: usize,
    /// A defect of format or of procedure breaks no behaviour.
    pub behaviour: Option<Behaviour>,
}

/// The script that shows a defect. The default has no answers, which suits a defect in the very first output.
#[derive(Clone, Debug, Default)]
pub struct Example {
    /// The name of the case that the script comes from.
    pub case: String,
    /// The script in the coursework's terms.
    pub answers: Answers,
    /// How many of the `answers` come before the defect.
    pub at: usize,
    /// The rules that it is played by. There are none if it starts no game.
    pub rules: Option<Rules>,

    /// The script as this program takes it. Box 4 may be "2 2" here.
    pub typed: Answers,
    /// How many of the `typed` lines come before the defect.
    pub typed_before: usize,
    /// What was typed last before the defect.
    pub last_answer: String,
    /// What the program asked at the last end of a game, up to the defect.
    pub again_question: Vec<u8>,
    pub notation: Notation,
}

/// What the program printed in the example, beside what it should have.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// The text at fault as it should be: a part of the display for a fault of format, and a whole reply for one of play.
    pub expected: Vec<u8>,
    /// The same text as it is. For a fault of procedure, this is the question that the program asks.
    pub actual: Vec<u8>,
    /// Where the whole output first differs from what it would be without this defect.
    pub difference: Option<Difference>,
    /// Only a fault of play has these: the last replies of its game, up to the one at fault.
    pub game: Vec<Exchange>,
    /// Only a program that is not written to its end, or that plays another game, has this.
    pub unprinted: Option<Unprinted>,
}

/// Where to look in the source.
#[derive(Clone, Debug, Default)]
pub struct Place {
    /// The statement at fault, where that is certain.
    pub source: Option<SourceLine>,
    /// Otherwise, for a screen that differs, the function that draws it.
    pub function: Option<Function>,
    /// The compiler's warnings that may name the cause.
    pub warnings: Vec<Warning>,
    /// The end of the program's standard error, as inert lines.
    pub log: Vec<String>,
}

/// The step of an example at which its defect shows, and the one before.
pub struct StepsAtFault {
    pub step: Step,
    /// The opening has no step before it, so there this is the opening too.
    pub step_before: Step,
}

/// How far a defect reaches, beyond its script. Findings of one defect are reported in the order of these variants.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    /// Nothing more is known.
    #[default]
    Example,
    /// It ends after a size that is not on offer, where it should ask again.
    WrongSizes,
    /// Neither a win nor a tie is ever seen.
    NoEnd,
    NoWin,
    /// A win ends the game only after one more move.
    LateWin,
    EveryLine,
    /// Every line of one direction.
    Direction(Direction),
    /// These lines are missed, in one direction or several, and perhaps for one player only.
    Lines {
        direction: Option<Direction>,
        lines: Vec<BoxSet>,
        player: Option<u8>,
    },
    LongLines,
    LastBox,
    /// Lines of this length win, though they are too short.
    ShortLines(u8),
    /// These other sets of boxes also win. There may be more.
    Sets {
        others: Vec<BoxSet>,
        are_all: bool,
    },
    /// No box from this one up can be played.
    BoxesFrom(u8),
    /// The board never shows a mark.
    NoMarks,
    TakenBoxes,
    BoxesOffBoard,
    SecondRefusal,
    AfterEarlierGame,
    /// It goes wrong after a tie, and not after a win.
    AfterTie,
    /// The variable that has no value.
    Variable(String),
}

/// Some boxes of one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoxSet {
    pub side: u8,
    /// Each box has one bit.
    pub boxes: u64,
}

/// A remark that does not change the result.
#[derive(Clone, Debug)]
pub enum Note {
    /// The program follows this open reading, and not the engine's.
    WinLength {
        side: u8,
        length: u8,
    },
    WideLabels(Alignment),
    OutOfRange(SourceLine),
    /// It prints on standard error. Only the shim can tell where that text stands among the rest.
    PrintsErrors {
        is_compared: bool,
    },
    /// It leaves a process behind in so many cases.
    LeftChildren(usize),
}

/// Why a program's play cannot be read with confidence.
#[derive(Clone, Debug)]
pub struct Review {
    pub obstacle: Obstacle,
    /// The run that could not be followed, with the answers where they were typed, as inert lines.
    pub transcript: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It plays on, but with too little of the coursework's text to be an attempt at that.
    AnotherGame,
    /// No way of answering gets a game going.
    NoGame,
    /// It asks something that we may have answered wrongly.
    UnknownQuestion,
    /// A reply cannot be read, or a second look does not confirm what it seems to show.
    UnclearReplies,
    /// It seems to break the rules, but its board cannot be read to confirm that.
    UnreadableBoard,
    AlikeResults,
    TooSlow,
    TooManyHangs,
}

impl BoxSet {
    pub fn is_within(self, other: Self) -> bool {
        self.side == other.side && self.boxes & !other.boxes == 0
    }
}

impl Review {
    pub fn is_of_another_game(&self) -> bool {
        self.obstacle == Obstacle::AnotherGame
    }
}

impl Note {
    pub fn line(&self) -> Option<&SourceLine> {
        if let Self::OutOfRange(line) = self { Some(line) } else { None }
    }
}

impl Finding {
    /// The indexes of the tasks that show it.
    pub fn tasks(&self) -> BTreeSet<usize> {
        self.reach.shown.iter().map(|shown| shown.task).collect()
    }

    /// Whether it shows only on boards that are larger than the smallest.
    pub fn spares_smallest_board(&self, coursework: &Coursework) -> bool {
        let smallest = coursework.sizes().next().map(Size::side);
        self.reach.sides.first().is_some_and(|&side| Some(side) > smallest)
    }

    /// Whether the text at fault starts with the coursework's welcome.
    pub fn shows_welcome(&self, coursework: &Coursework) -> bool {
        let welcome = Engine::new(coursework).text(Event::Welcome);
        screen_form(&self.evidence.actual).starts_with(&screen_form(&welcome))
    }

    /// Whether the text at fault holds the coursework's whole first screen.
    pub fn shows_first_screen(&self, coursework: &Coursework) -> bool {
        let (engine, printed) = (Engine::new(coursework), screen_form(&self.evidence.actual));
        coursework.sizes().any(|size| {
            let screen = screen_form(&engine.text(Event::Screen(Board::new(size))));
            memchr::memmem::find(&printed, screen.trim_ascii_end()).is_some()
        })
    }

    /// Whether a board differs only in its two marks.
    pub fn is_of_marks(&self, coursework: &Coursework) -> bool {
        if self.defect != Defect::Format(Part::Grid) {
            return false;
        }
        let redraw = |character: char| {
            let player = coursework.game.marks.iter().position(|&mark| mark == character);
            match (player, self.example.notation.marks) {
                (Some(player), Some(drawn_marks)) => drawn_marks[player],
                _ => character,
            }
        };
        let redrawn: String = String::from_utf8_lossy(&self.evidence.expected).chars().map(redraw).collect();
        redrawn.as_bytes() != self.evidence.expected
            && screen_form(redrawn.as_bytes()) == screen_form(&self.evidence.actual)
    }
}

impl Example {
    /// This replays the script.
    pub fn steps(&self, coursework: &Coursework) -> StepsAtFault {
        let engine = match self.rules {
            Some(rules) => Engine::new(&coursework.with_rules(rules)),
            None => Engine::new(coursework),
        };
        let steps = Session::play(&engine, &self.answers).steps;
        StepsAtFault { step: steps[self.at], step_before: steps[self.at.saturating_sub(1)] }
    }
}
