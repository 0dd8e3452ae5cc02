//! A line of text as words and numbers, in any language.

/// More words than this in one line are not read.
const MOST_WORDS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    Number(u64),
    /// A hash of the letters, in lower case.
    Letters(u64),
    /// This stands for a number or a player's name in a shape.
    Any,
}

pub type Words = Vec<Word>;

#[derive(PartialEq, Eq)]
enum ByteClass {
    Digit,
    Letter,
    /// A run of these is one word, whatever the language or the encoding.
    NonAscii,
    Separator,
}

impl ByteClass {
    fn of(byte: u8) -> Self {
        match byte {
            b'0'..=b'9' => Self::Digit,
            b'a'..=b'z' | b'A'..=b'Z' => Self::Letter,
            0x80.. => Self::NonAscii,
            _ => Self::Separator,
        }
    }
}

pub fn words(line: &[u8]) -> Words {
    let runs = line.chunk_by(|&one, &next| ByteClass::of(one) == ByteClass::of(next));
    runs.filter_map(word_of).take(MOST_WORDS).collect()
}

/// The word that a run of bytes of one class makes.
fn word_of(run: &[u8]) -> Option<Word> {
    let add_digit = |number: u64, digit: &u8| number.wrapping_mul(10).wrapping_add((digit - b'0').into());
    let add_letter = |hash: u64, byte: &u8| hash.wrapping_mul(1_000_003) ^ u64::from(byte.to_ascii_lowercase());
    match ByteClass::of(run[0]) {
        ByteClass::Digit => Some(Word::Number(run.iter().fold(0, add_digit))),
        ByteClass::Letter | ByteClass::NonAscii => Some(Word::Letters(run.iter().fold(0, add_letter))),
        ByteClass::Separator => None,
    }
}

/// `words` with each run of numbers and `names` blanked, so that one message always has one shape.
pub fn masked(words: &[Word], names: &[Word]) -> Words {
    let mask = |word: &Word| if matches!(word, Word::Number(_)) || names.contains(word) { Word::Any } else { *word };
    let mut shape: Words = words.iter().map(mask).collect();
    shape.dedup_by(|next, last| *next == Word::Any && *last == Word::Any);
    shape
}

/// The answers that a question may be offering: the digits and letters that stand alone, and the last few words.
/// Those of its last line come first.
pub fn choices(question: &[u8]) -> Vec<String> {
    let all_words = ascii_words(question);
    let last_line = ascii_words(super::blocks::prompt(question));
    let single_characters = last_line.iter().chain(&all_words).filter(|word| word.len() == 1);
    let mut choices = Vec::new();
    for word in single_characters.chain(last_line.iter().rev().take(6)) {
        if !choices.contains(word) {
            choices.push(word.clone());
        }
    }
    choices
}

/// An apostrophe is part of a word, or the "t" of "don't" would pass for a choice.
fn ascii_words(text: &[u8]) -> Vec<String> {
    let words = text.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'\'').filter(|word| !word.is_empty());
    words.map(|word| String::from_utf8_lossy(word).into()).collect()
}

/// The words of a line, with its numbers blanked.
pub fn shape(line: &[u8]) -> Words {
    masked(&words(line), &[])
}

/// Whether `line` ends in `known`. A long message may have one word wrong, and a very short one must be the whole line.
pub fn ends_like(line: &[Word], known: &[Word]) -> bool {
    if line == known {
        return true;
    }
    if known.len() <= 2 || line.len() < known.len() {
        return false;
    }
    let wrong_words = line.iter().rev().zip(known.iter().rev()).filter(|(seen, wanted)| seen != wanted).count();
    wrong_words <= known.len() / 5
}
