//! Reads the bytes of a script file.

use super::directive::Directives;
use super::error::{MAX_SCRIPT, Problem, ScriptError};
use super::words::{Answer, Lexer, Word};
use crate::base::text::{Legacy, decode, to_utf8};
use crate::game::Size;
use crate::game::dialogue::Mode;

/// A script whose text is sound. Whether it plays to its end shows only in a replay.
pub struct Script {
    /// UTF-8, except perhaps in comments. Answers are cut from it on demand, which keeps memory at the file's size.
    text: Vec<u8>,
    pub mode: Mode,
    /// Whether it relies on what the coursework leaves open.
    pub engine_only: bool,
    /// The size, if it says that it holds moves only.
    pub moves: Option<Size>,
    /// Whether the last answer starts with a letter, as no move does.
    pub(super) ends_in_word: bool,
}

impl Script {
    pub fn parse(bytes: Vec<u8>) -> Result<Self, ScriptError> {
        if bytes.len() as u64 > MAX_SCRIPT {
            return Err(Problem::TooLarge.at(1));
        }
        let mut text = to_utf8(bytes);
        let mut scanned = Self::scan(&text);
        // Stray bytes in a comment say nothing of the rest, so only those among the answers call for decoding.
        if matches!(scanned, Err(ScriptError { problem: Problem::Binary(0x80..), .. })) && may_be_text(&text) {
            text = decode(&text, Legacy::Any).into_owned().into_bytes();
            scanned = Self::scan(&text);
        }
        let (Directives { solo, engine_only, moves }, ends_in_word) = scanned?;
        Ok(Self { text, mode: solo.map_or(Mode::TwoPlayers, Mode::Solo), engine_only, moves, ends_in_word })
    }

    /// Checks every word of `text`. Gives its directives, and whether it ends in a word.
    fn scan(text: &[u8]) -> Result<(Directives, bool), ScriptError> {
        let mut directives = Directives::default();
        let mut last_initial = None;
        let mut words = Lexer::new(text);
        while let Some(word) = words.next() {
            let fail = |problem: Problem| problem.at(words.line());
            match word.map_err(fail)? {
                Word::Answer(answer) => last_initial = answer.text.first().copied(),
                Word::Comment(comment) => directives.apply(comment).map_err(|cause| fail(Problem::Directive(cause)))?,
            }
        }
        let Some(last_initial) = last_initial else { return Err(Problem::Empty.at(1)) };
        Ok((directives, last_initial.is_ascii_alphabetic()))
    }

    /// The answers, in order.
    pub fn answers(&self) -> impl Iterator<Item = Answer<'_>> + Clone {
        Lexer::new(&self.text).filter_map(|word| match word {
            Ok(Word::Answer(answer)) => Some(answer),
            _ => None,
        })
    }
}

fn may_be_text(bytes: &[u8]) -> bool {
    !bytes.contains(&0) && bytes.iter().any(u8::is_ascii_digit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::script::{MAX_ANSWER, write_answer};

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
            [b"#\xb5\xc4\0", &clean.replace(',', "，").as_bytes()[1..]].concat(),
            encoding_rs::GBK.encode(&clean.replace("é", "第一局").replace(',', "，")).0.into(),
            encoding_rs::WINDOWS_1252.encode(&clean.replace("\"2\"", "“2”")).0.into(),
        ] {
            assert_eq!(answers(&saved).unwrap(), expected, "{}", saved.escape_ascii());
        }
    }

    #[test]
    fn an_answer_that_is_no_text_is_written_as_one_that_the_game_takes_alike() {
        assert_eq!(answers(write_answer(b"y\x1b[A\xff").as_bytes()).unwrap()[0].0, "y\u{fffd}[A\u{fffd}");
        assert_eq!(answers(write_answer(b"sep=;").as_bytes()).unwrap()[0].0, "sep=;");
    }

    #[test]
    fn unsound_text_names_its_line() {
        let long = [b"3\n".as_slice(), &[b'1'; MAX_ANSWER + 1]].concat();
        assert_eq!(answers(b"# only a comment\n"), Err(Problem::Empty.at(1)));
        assert_eq!(answers(b"3\n\n\x89PNG\0"), Err(Problem::Binary(0x89).at(3)));
        assert_eq!(answers(b"3 4 5\n0\0"), Err(Problem::Binary(0).at(2)));
        assert_eq!(answers(b"3\n\"4\n5\""), Err(Problem::OpenQuote.at(2)));
        assert_eq!(answers(&long), Err(Problem::LongAnswer.at(2)));
        assert!(matches!(
            answers(b"3\n# ttt: engine-onyl"),
            Err(ScriptError { line: 2, problem: Problem::Directive(_) })
        ));
    }
}
