//! What judging finds, as data. `report` puts it into words.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::coursework::diagnose::{Defect, Notation, Part};
use crate::coursework::suite::{Answers, Session, Step};
use crate::game::dialogue::Engine;
use crate::game::standard::{Alignment, Behaviour, Coursework};
use crate::game::{Direction, Rules, Size};
use crate::marking::description::Exchange;
use crate::program::source::SourceLine;
use crate::transcript::compare::{Difference, screen_form};

/// One distinct defect, with the shortest script found that shows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub defect: Defect,
    pub extent: Extent,
    /// The sides of the boards on which it shows.
    pub sides: Vec<u8>,
    pub costs_marks: bool,
    /// The case that the script comes from, and how many cases show the defect.
    pub case: String,
    pub cases: usize,
    /// Each task that shows it, with what it breaks there. This is not stored with a mark.
    #[serde(skip)]
    pub shown: BTreeSet<(usize, Option<Behaviour>)>,
    /// The script in the coursework's terms, with the side and the win length that it is played by.
    pub answers: Answers,
    pub rules: Option<[u8; 2]>,
    /// How many of its answers come before the defect.
    pub at: usize,
    /// The script as this program takes it, and how many of those lines come before the defect.
    pub typed: Answers,
    pub typed_before: usize,
    /// What was typed last before the defect, and the question that the program asks when a game is over.
    pub answer: String,
    pub again: Vec<u8>,
    pub notation: Notation,
    /// The text at fault, as it should be and as it is: a part of the display, a whole reply, or a procedure's question.
    pub expected: Vec<u8>,
    pub actual: Vec<u8>,
    pub difference: Option<Difference>,
    /// For a program that is not written to its end: the first part that it lacks, and the text from there on.
    pub unprinted: Option<(Part, Vec<u8>)>,
    /// For a fault of play: the last replies of its game, up to the one at fault.
    pub game: Vec<Exchange>,
    /// The statement at fault, where that is certain.
    pub source: Option<SourceLine>,
    /// Otherwise, for a screen that differs, the function that draws it.
    pub function: Option<(String, SourceLine)>,
    /// Inert lines: the compiler's warnings about that place, and the end of the program's standard error.
    pub log: Vec<String>,
}

/// How far a defect reaches, beyond its script. Findings of one defect are reported in the order of these variants.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Extent {
    /// Nothing more is known.
    Example,
    /// Neither a win nor a tie is ever seen.
    NoEnd,
    NoWin,
    /// A win ends the game only after one more move.
    LateWin,
    EveryLine,
    /// Every line of one direction.
    Direction(Direction),
    /// These lines, each with its board's side, in one direction or several, and perhaps for one player only.
    Lines {
        direction: Option<Direction>,
        lines: Vec<(u8, u64)>,
        player: Option<u8>,
    },
    LongLines,
    LastBox,
    /// Lines of this length win, though they are too short.
    ShortLines(u8),
    /// These other sets of boxes also win, each with its board's side. There may be more.
    Sets {
        others: Vec<(u8, u64)>,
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

/// A remark that does not change the result.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Review {
    pub obstacle: Obstacle,
    /// The run that could not be followed, with the answers where they were typed, as inert lines.
    pub transcript: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
        self.shown.iter().map(|&(task, _)| task).collect()
    }

    /// Whether a board differs only in its two marks.
    pub fn is_of_marks(&self, coursework: &Coursework) -> bool {
        if self.defect != Defect::Format(Part::Grid) {
            return false;
        }
        let redraw = |character: char| {
            let player = coursework.game.marks.iter().position(|&mark| mark == character);
            match (player, self.notation.marks) {
                (Some(player), Some(drawn_marks)) => drawn_marks[player],
                _ => character,
            }
        };
        let redrawn: String = String::from_utf8_lossy(&self.expected).chars().map(redraw).collect();
        redrawn.as_bytes() != self.expected && screen_form(redrawn.as_bytes()) == screen_form(&self.actual)
    }

    /// The step at which the defect shows, and the one before.
    pub fn steps(&self, coursework: &Coursework) -> [Step; 2] {
        let rules = self.rules.and_then(|[side, length]| Rules::new(Size::new(side)?, length));
        let engine = Engine::new(&rules.map_or_else(|| coursework.clone(), |rules| coursework.with_rules(rules)));
        let steps = Session::play(&engine, &self.answers).steps;
        [self.at, self.at.saturating_sub(1)].map(|at| steps[at])
    }
}
