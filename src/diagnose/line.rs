//! One line of a program's output as words: what it holds, whom it names, and whether it is like another.

use crate::text::{decode_legacy, within_edits};

const MOST_WORDS: usize = 60;

/// A line as lower-case words and numbers.
#[derive(Clone, Default)]
pub struct Line(pub Vec<String>);

/// A way to name a player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Name {
    Number(u8),
    /// 0 for `O`, 1 for `X`.
    Mark(usize),
}

impl Line {
    pub fn new(text: &[u8]) -> Self {
        let text: Vec<char> = decode_legacy(text).to_lowercase().chars().collect();
        let runs = text.chunk_by(|a, b| {
            (a.is_alphabetic(), a.is_ascii_digit(), a.is_ascii())
                == (b.is_alphabetic(), b.is_ascii_digit(), b.is_ascii())
        });
        Self(runs.filter(|run| run[0].is_alphanumeric()).take(MOST_WORDS).map(String::from_iter).collect())
    }

    /// Whether it holds one of these words or phrases. A long word may be misspelt.
    pub fn has(&self, phrases: &[&str]) -> bool {
        self.find(phrases).is_some()
    }

    pub fn has_number(&self) -> bool {
        self.0.iter().any(|word| word.starts_with(|c: char| c.is_ascii_digit()))
    }

    pub fn find(&self, phrases: &[&str]) -> Option<usize> {
        let is = |word: &str, known: &str| match known.is_ascii() {
            true => within_edits(word, known, usize::from(known.len() > 6)),
            false => word.contains(known),
        };
        let starts = |words: &[String], phrase: &str| {
            phrase.split(' ').enumerate().all(|(at, known)| words.get(at).is_some_and(|word| is(word, known)))
        };
        (0..self.0.len()).find(|&at| phrases.iter().any(|phrase| starts(&self.0[at..], phrase)))
    }

    /// "Wins: 2", which counts results and announces none.
    pub fn is_score(&self) -> bool {
        let counts = |pair: &[String]| {
            ["wins", "ties", "draws", "score", "scores"].contains(&&*pair[0]) && pair[1].parse::<u64>().is_ok()
        };
        self.0.windows(2).any(counts) && !self.has(&["row"])
            || self.0.first().is_some_and(|word| word.starts_with("score"))
    }

    /// The players that it names, in order and each once. In a language that we do not know, a bare 1 or 2 is a name.
    pub fn names(&self, bare_numbers: bool) -> Vec<Name> {
        let words: Vec<&str> = self.0.iter().map(String::as_str).collect();
        let is_player = |word: &str| {
            word == "p"
                || word == "user"
                || word == "玩家"
                || within_edits(word, "player", 1) && word != "played" && word != "players"
        };
        let mark = |word: &str| ["o", "x"].iter().position(|mark| *mark == word).map(Name::Mark);
        let titled = words.windows(2).filter_map(|pair| match pair {
            [title, "0"] if is_player(title) => Some(Name::Number(0)),
            [title, "1" | "one" | "a"] | ["first", title] if is_player(title) => Some(Name::Number(1)),
            [title, "2" | "two" | "b"] | ["second", title] if is_player(title) => Some(Name::Number(2)),
            _ => None,
        });
        // The x of "3x3" is no mark.
        let is_times =
            |at: usize| at > 0 && words[at - 1].parse::<u8>().is_ok() && words.get(at + 1) == Some(&words[at - 1]);
        let marks = words.iter().enumerate().filter(|(at, _)| !is_times(*at)).filter_map(|(_, word)| mark(word));
        let bare = words
            .iter()
            .filter(|_| bare_numbers)
            .filter_map(|word| word.parse().ok().filter(|n| matches!(n, 1 | 2)))
            .map(Name::Number);
        let ways: [Vec<Name>; 3] = [titled.collect(), marks.collect(), bare.collect()];
        let mut names = ways.into_iter().find(|names| !names.is_empty()).unwrap_or_default();
        names.dedup();
        names
    }

    /// The words with every name and number blanked.
    fn shape(words: &[String]) -> String {
        let varies = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_digit())
                || ["o", "x", "a", "b", "one", "two", "first", "second"].contains(&word)
        };
        words.iter().map(|word| if varies(word) { "#" } else { word }).collect::<Vec<_>>().join(" ")
    }

    pub fn same_shape(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && Self::shape(&self.0) == Self::shape(&other.0)
    }

    /// Whether it ends in the words of `other`, give or take a slip of spelling.
    pub fn ends_like(&self, other: &Self) -> bool {
        let Some(start) = self.0.len().checked_sub(other.0.len()).filter(|_| !other.0.is_empty()) else { return false };
        let (own, theirs) = (Self::shape(&self.0[start..]), Self::shape(&other.0));
        within_edits(&own, &theirs, theirs.len() / 10)
    }
}
