//! What can be wrong with a script.

use crate::base::text::quoted;
use crate::game::Size;
use crate::game::dialogue::Question;

/// The most bytes in one script.
pub const MAX_SCRIPT: u64 = 64 << 20;

/// The most bytes in one answer.
pub const MAX_ANSWER: usize = 4096;

/// What is wrong with a script, and on which line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}: {problem}")]
pub struct ScriptError {
    pub line: usize,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("the script is larger than the limit of {} MiB", MAX_SCRIPT >> 20)]
    TooLarge,
    #[error("an answer is longer than the limit of {MAX_ANSWER} bytes")]
    LongAnswer,
    #[error("this is not a text file (it holds the byte 0x{0:02X}){cause}; save it as plain text or CSV, in UTF-8", cause = other_cause(*.0))]
    Binary(u8),
    #[error("the script is empty: it holds no answers")]
    Empty,
    #[error("a double quote opens an answer, but none closes it on this line")]
    OpenQuote,
    #[error("{0} is a spreadsheet's error value, not an answer")]
    SpreadsheetError(&'static str),
    #[error("no row holds only box numbers, so there are no moves")]
    NoMoves,
    #[error("in the `# ttt:` line, {0}")]
    Directive(String),
    #[error("the script ends while the game still waits for {}", awaited(*.0))]
    Unfinished(Question),
    #[error("the session has ended, but answers are left over, starting with {}", quoted(.0))]
    LeftOver(Vec<u8>),
    #[error("the coursework offers no {side}x{side} board", side = .0.side())]
    NotOffered(Size),
    #[error("{} is not a box number, and this file is read as moves only", quoted(.0))]
    NotAMove(Vec<u8>),
    #[error("the game is unfinished: it still waits for {}", awaited(*.0))]
    GameUnfinished(Question),
    #[error("the game is over, but moves are left over, starting with {}", quoted(.0))]
    MovesLeftOver(Vec<u8>),
    #[error("its transcript is larger than the limit of {} MiB for a snapshot", .0 >> 20)]
    LongTranscript(usize),
}

impl Problem {
    pub fn at(self, line: usize) -> ScriptError {
        ScriptError { line, problem: self }
    }
}

/// UTF-16 has a zero byte in every digit and line ending, and without its mark it is not decoded.
fn other_cause(byte: u8) -> &'static str {
    if byte == 0 { ", or it is UTF-16 without a byte order mark" } else { "" }
}

/// What a question asks for, to follow "waits for".
pub fn awaited(question: Question) -> String {
    match question {
        Question::Size => "a board size".into(),
        Question::Move(_, player) | Question::OtherMove(_, player) => format!("a move by player {}", player.number()),
        Question::Row(_) => "a row".into(),
        Question::Column(_) => "a column".into(),
        Question::Again | Question::SoloAgain => "a yes or a no".into(),
    }
}
