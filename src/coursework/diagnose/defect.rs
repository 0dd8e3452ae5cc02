//! What can be wrong with a program.

use crate::game::standard::Behaviour;
use crate::program::process::Ending;

/// Reports list defects in the order of these variants and of those inside them, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Defect {
    Procedure(Deviation),
    Logic(Logic),
    /// Its play changes with the garbage in a variable that has no value.
    UnsetVariable,
    Format(Part),
}

/// A way of asking that is not the coursework's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Deviation {
    Menu,
    Names,
    /// Any other question before a game.
    Question,
    RowsAndColumns,
    BoxesFromOne,
    /// Other answers for playing again.
    AgainAnswers,
    /// It waits for a key that is no answer.
    Pause,
    /// It has its answer and waits for the next, as `scanf("%d\n")` does.
    WaitsFurther,
}

/// A way to break the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Logic {
    /// It crashes, hangs, floods or waits.
    Stops(Ending),
    EndsEarly,
    AsksNoSize,
    RefusesSize,
    /// It draws a board with this side, which is not the one asked for.
    DrawsSize(u8),
    AcceptsSize,
    WrongStarter,
    WrongTurn,
    RefusesMove,
    /// It puts the mark in this box, which is not the one asked for.
    WrongBox(u8),
    NotShown,
    AcceptsMove,
    PassesTurn,
    MissedWin,
    TieForWin,
    MissedTie,
    FalseWin,
    FalseTie,
    WrongWinner,
    SkipsAgain,
    IgnoresYes,
    IgnoresNo,
    AsksSizeAgain,
    StaleBoard,
    WrongScore,
    /// We cannot tell what the reply means.
    Unclear,
}

/// A part of the display.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    LineEndings,
    Colours,
    Welcome,
    SizePrompt,
    /// What comes between an answer and the clear.
    Lead,
    Clear,
    Heading,
    Grid,
    /// The blank lines between the board and the message under it.
    Gap,
    /// Text that the prompt and the results all have above them, such as a key to the marks.
    Footer,
    MovePrompt,
    Refusal,
    Win,
    Tie,
    Again,
    Score,
    Thanks,
    /// A difference that no other part explains.
    Other,
    /// All of it: the program plays another game.
    Dialogue,
}

/// A break of the rules in one run.
#[derive(Clone, Copy, Debug)]
pub struct LogicDefect {
    pub logic: Logic,
    /// How many answers came before it.
    pub at: usize,
    /// What it breaks.
    pub behaviour: Behaviour,
}

/// The first place in a run where one part differs.
#[derive(Clone, Debug)]
pub struct FormatDefect {
    pub part: Part,
    /// How many answers came before it.
    pub at: usize,
    pub expected: Vec<u8>,
    pub actual: Vec<u8>,
    /// The whole reply, as it would be without this defect and as it is.
    pub whole_reply: Texts,
    /// Where the first wrong byte is in the output, or the last right one where text is missing.
    pub offset: Option<usize>,
}

/// A text as it should be, and as it is.
#[derive(Clone, Debug, Default)]
pub struct Texts {
    pub expected: Vec<u8>,
    pub actual: Vec<u8>,
}

/// What a program that is not written to its end has yet to print in a reply.
#[derive(Clone, Debug)]
pub struct Unprinted {
    pub first_part: Part,
    /// The text from the start of that part on.
    pub text: Vec<u8>,
}

impl Defect {
    pub fn is_message(self) -> bool {
        matches!(self, Self::Format(part) if part.is_message())
    }

    /// Whether a run that shows it takes long.
    pub fn is_hang(self) -> bool {
        matches!(self, Self::Logic(Logic::Stops(ending)) if ending.is_costly())
    }

    /// Whether it is one that the function which checks for a result would cause.
    pub fn misjudges_the_board(self) -> bool {
        matches!(
            self,
            Self::Logic(Logic::MissedWin | Logic::TieForWin | Logic::MissedTie | Logic::FalseWin | Logic::FalseTie)
        )
    }

    /// Whether it lies on the way from the end of one game to the start of the next.
    pub fn is_between_games(self) -> bool {
        matches!(
            self,
            Self::Logic(
                Logic::SkipsAgain | Logic::IgnoresYes | Logic::IgnoresNo | Logic::AsksSizeAgain | Logic::WrongStarter
            )
        )
    }
}

impl FormatDefect {
    /// The index of the reply, and that of the first line in the part that differs.
    pub fn place(&self) -> (usize, usize) {
        (self.at, crate::transcript::compare::common_lines(&self.expected, &self.actual))
    }
}

impl Part {
    /// Whether it is drawn with each board.
    pub fn is_of_screen(self) -> bool {
        matches!(self, Self::Lead | Self::Clear | Self::Heading | Self::Grid | Self::Gap | Self::Footer)
    }

    pub fn is_message(self) -> bool {
        match self {
            Self::Welcome
            | Self::SizePrompt
            | Self::MovePrompt
            | Self::Refusal
            | Self::Win
            | Self::Tie
            | Self::Again
            | Self::Score
            | Self::Thanks => true,
            Self::LineEndings
            | Self::Colours
            | Self::Lead
            | Self::Clear
            | Self::Heading
            | Self::Grid
            | Self::Gap
            | Self::Footer
            | Self::Other
            | Self::Dialogue => false,
        }
    }
}
