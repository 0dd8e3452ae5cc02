//! Scripts: the answers that a player would type, as a file.

mod directive;
mod moves;
mod words;
mod write;

pub use directive::{LEVELS, parse_level, parse_size};
pub use moves::MovesOnly;
pub use words::Answer;
pub use write::{write_answer, write_header};

use crate::dialogue::{Mode, Question};
use crate::text::{quoted, to_utf8};

/// The most bytes in one script.
pub const MAX_SCRIPT: u64 = 64 << 20;

/// The most bytes in one answer.
pub const MAX_ANSWER: usize = 4096;

/// A script whose text is sound. Whether it plays to its end shows only in a replay.
pub struct Script {
    /// UTF-8, except perhaps in comments. Answers are cut from it on demand, which keeps memory at the file's size.
    text: Vec<u8>,
    pub mode: Mode,
    /// Whether it relies on what the coursework leaves open.
    pub engine_only: bool,
}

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
    #[error("this is not a text file (it holds the byte 0x{0:02X}); save it as plain text or CSV, in UTF-8")]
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
    #[error("the script ends while the game still waits for {}{}", awaited(*.0), size_hint(*.1))]
    Unfinished(Question, Option<u8>),
    #[error("the session has ended, but answers are left over, starting with {}{}", quoted(.0), size_hint(*.1))]
    LeftOver(Vec<u8>, Option<u8>),
    #[error("{} is not a box number; with --size, a file holds moves only", quoted(.0))]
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

impl Script {
    /// Reads the bytes of a script file.
    pub fn parse(bytes: Vec<u8>) -> Result<Self, ScriptError> {
        if bytes.len() as u64 > MAX_SCRIPT {
            return Err(Problem::TooLarge.at(1));
        }
        let text = to_utf8(bytes);
        let (mut mode, mut engine_only, mut empty) = (Mode::TwoPlayers, false, true);
        let mut words = words::Words::new(&text);
        while let Some(word) = words.next() {
            let fail = |problem: Problem| problem.at(words.line());
            match word.map_err(fail)? {
                words::Word::Answer(_) => empty = false,
                words::Word::Comment(comment) => directive::apply(comment, &mut mode, &mut engine_only)
                    .map_err(|cause| fail(Problem::Directive(cause)))?,
            }
        }
        if empty {
            return Err(Problem::Empty.at(1));
        }
        Ok(Self { text, mode, engine_only })
    }

    /// The answers, in order.
    pub fn answers(&self) -> impl Iterator<Item = Answer<'_>> + Clone {
        words::Words::new(&self.text).filter_map(|word| match word {
            Ok(words::Word::Answer(answer)) => Some(answer),
            _ => None,
        })
    }
}

/// What a question asks for, to follow "waits for".
pub fn awaited(question: Question) -> String {
    match question {
        Question::Size => "a board size from 3 to 6".into(),
        Question::Move(_, player) | Question::OtherMove(_, player) => format!("a move by player {}", player.number()),
        Question::Row(_) => "a row".into(),
        Question::Column(_) => "a column".into(),
        Question::Again | Question::SoloAgain => "an answer to \"Play again?\"".into(),
    }
}

fn size_hint(side: Option<u8>) -> String {
    side.map_or_else(String::new, |side| format!("; it looks like moves only, which `ttt replay --size {side}` reads"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answers(bytes: &[u8]) -> Result<Vec<(String, usize)>, ScriptError> {
        let script = Script::parse(bytes.to_vec())?;
        Ok(script.answers().map(|answer| (String::from_utf8_lossy(&answer.text).into(), answer.line)).collect())
    }

    #[test]
    fn every_way_of_saving_reads_alike() {
        let clean = "# é\n3\n0 3, 1;4\n\"2\" # end\nn\n";
        let utf16 = |text: &str, to: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to).collect::<Vec<_>>();
        let expected = answers(clean.as_bytes()).unwrap();
        assert_eq!(expected.iter().map(|(_, line)| *line).collect::<Vec<_>>(), [2, 3, 3, 3, 3, 4, 5]);
        for saved in [
            clean.replace('\n', "\r\n").into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            clean.replace('\n', "\r\r\n").into_bytes(),
            format!("\u{feff}{clean}\x1a").into_bytes(),
            clean.replace(' ', "\u{a0}").replace(',', "，").into_bytes(),
            clean.replace("\"2\"", "“2”").into_bytes(),
            utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
            utf16(clean, u16::to_le_bytes),
            [b"#\xb5\xc4\0", &clean.as_bytes()[1..]].concat(),
        ] {
            assert_eq!(answers(&saved).unwrap(), expected, "{}", saved.escape_ascii());
        }
    }

    #[test]
    fn written_answers_read_back() {
        for answer in ["4", "1,2", "#", "a;b", "\"", "say\"y\"", "y，", "“y”", "sep=;"] {
            let written = write_answer(answer.as_bytes());
            assert_eq!(answers(written.as_bytes()).unwrap(), [(answer.to_owned(), 1)], "{written}");
        }
        assert_eq!(answers(write_answer(b"y\x1b[A\xff").as_bytes()).unwrap()[0].0, "y\u{fffd}[A\u{fffd}");
    }

    #[test]
    fn unsound_text_names_its_line() {
        let long = [b"3\n".as_slice(), &[b'1'; MAX_ANSWER + 1]].concat();
        assert_eq!(answers(b"# only a comment\n"), Err(Problem::Empty.at(1)));
        assert_eq!(answers(b"3\n\n\x89PNG"), Err(Problem::Binary(0x89).at(3)));
        assert_eq!(answers(b"3 4 5\n0\0"), Err(Problem::Binary(0).at(2)));
        assert_eq!(answers(b"3\n\"4\n5\""), Err(Problem::OpenQuote.at(2)));
        assert_eq!(answers(&long), Err(Problem::LongAnswer.at(2)));
        assert!(matches!(
            answers(b"3\n# ttt: engine-onyl"),
            Err(ScriptError { line: 2, problem: Problem::Directive(_) })
        ));
    }
}
