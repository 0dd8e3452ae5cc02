//! What a coursework file holds.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Alignment, Picture, Rubric, Template};
use crate::game::{Rules, Size};
use crate::marking::{LatePolicy, Points};
use crate::program::toolchain::CodeBlocks;

pub const BUILT_IN: &str = include_str!("built_in.toml");

/// `built_in.toml` says what each key means. Stored files must keep their meaning, so no key is renamed or removed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coursework {
    pub(super) format: u32,
    pub game: Game,
    pub messages: Messages,
    pub screen: Screen,
    pub submission: Submission,
    pub rubric: Rubric,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub late: Option<LatePolicy>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub learnt: Option<Learnt>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub marks: Vec<char>,
    pub win_length: BTreeMap<SizeKey, Choices<u8>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Messages {
    pub welcome: Template,
    pub size: Template,
    pub invalid_size: Option<Template>,
    pub first_game: Template,
    pub next_game: Template,
    pub r#move: Template,
    pub invalid: Template,
    pub win: Template,
    pub tie: Template,
    pub again: Template,
    pub score: Template,
    pub thanks: Template,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Screen {
    pub heading: Template,
    pub board: Vec<String>,
    pub footer: Template,
    pub wide_labels: Choices<Alignment>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub sizes: BTreeMap<SizeKey, OwnScreen>,
}

/// What one size has in place of the common screen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnScreen {
    pub heading: Option<Template>,
    pub board: Option<Vec<String>>,
    pub footer: Option<Template>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Submission {
    /// Each `#` stands for a digit.
    pub file_name: String,
    pub board_function: String,
    pub result_function: String,
    pub codeblocks: CodeBlocks,
}

/// What `ttt learn` records of the reference.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Learnt {
    pub reference: String,
    pub sha256: String,
    /// The keys that the reference showed, those worked out from what it showed, and those that stay as they were.
    pub seen: Vec<String>,
    pub extended: Vec<String>,
    pub kept: Vec<String>,
    /// Shows whether the dialogue was edited afterwards.
    pub dialogue_sha256: String,
    /// Whether the Check view learnt it, for a student who had no file from the teacher.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub by_page: bool,
}

/// Where the facts in use come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standard {
    Reconstructed,
    Edited,
    Learnt { reference: String, edited: bool },
}

/// A size as the key of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SizeKey(pub Size);

/// One value, or several where the coursework leaves the point open. The engine follows the first.
#[derive(Clone, Debug, PartialEq)]
pub struct Choices<T>(pub Vec<T>);

impl Coursework {
    pub fn built_in() -> &'static Self {
        static PARSED: LazyLock<Coursework> =
            LazyLock::new(|| toml::from_str(BUILT_IN).expect("the built-in file is sound"));
        &PARSED
    }

    /// The rules that the engine follows, for each size on offer.
    pub fn rules(&self) -> impl Iterator<Item = Rules> {
        self.game.win_length.iter().filter_map(|(side, lengths)| Rules::new(side.0, lengths.0[0]))
    }

    pub fn sizes(&self) -> impl Iterator<Item = Size> {
        self.rules().map(|rules| rules.size())
    }

    /// The same coursework with one win length on one size.
    pub fn with_rules(&self, rules: Rules) -> Self {
        let mut coursework = self.clone();
        coursework.game.win_length.insert(SizeKey(rules.size()), Choices(vec![rules.win_length()]));
        coursework
    }

    /// The same coursework with nothing left open.
    pub fn first_reading(&self) -> Self {
        let mut coursework = self.clone();
        for lengths in coursework.game.win_length.values_mut() {
            lengths.0.truncate(1);
        }
        coursework.screen.wide_labels.0.truncate(1);
        coursework
    }

    /// All that bears on a program, whenever it was handed in.
    pub fn without_late_policy(&self) -> Self {
        Self { late: None, ..self.clone() }
    }

    pub fn full_mark(&self) -> Points {
        self.sizes().map(|size| self.rubric.size(size)).chain([self.rubric.session]).sum()
    }

    /// Whether both make the engine print the same.
    pub fn speaks_like(&self, other: &Self) -> bool {
        self.rules().eq(other.rules())
            && self.game.marks == other.game.marks
            && self.messages == other.messages
            && self.screen.looks_like(&other.screen)
    }

    pub fn dialogue_sha256(&self) -> String {
        crate::base::files::sha256(
            &serde_json::to_vec(&(&self.game, &self.messages, &self.screen)).expect("it is plain data"),
        )
    }

    pub fn standard(&self) -> Standard {
        match &self.learnt {
            Some(learnt) => Standard::Learnt {
                reference: learnt.reference.clone(),
                edited: learnt.dialogue_sha256 != self.dialogue_sha256(),
            },
            None if self.without_late_policy() == *Self::built_in() => Standard::Reconstructed,
            None => Standard::Edited,
        }
    }
}

impl Screen {
    /// Whether the engine draws both alike. It follows only the first of the alignments.
    fn looks_like(&self, other: &Self) -> bool {
        let Self { heading, board, footer, wide_labels, sizes } = self;
        *heading == other.heading
            && *board == other.board
            && *footer == other.footer
            && wide_labels.0[0] == other.wide_labels.0[0]
            && *sizes == other.sizes
    }

    /// The heading, the empty board and the footer on one size. `None` if the picture is no board.
    pub fn on(&self, size: Size) -> Option<(&Template, Picture, &Template)> {
        let for_size = self.sizes.get(&SizeKey(size));
        let alignment = self.wide_labels.0[0];
        let picture = match for_size.and_then(|screen| screen.board.as_ref()) {
            Some(lines) => Picture::parse(lines, size, alignment).ok()?,
            None => Picture::parse(&self.board, Size::CLASSIC, alignment).ok()?.grown(size),
        };
        let heading = for_size.and_then(|screen| screen.heading.as_ref()).unwrap_or(&self.heading);
        let footer = for_size.and_then(|screen| screen.footer.as_ref()).unwrap_or(&self.footer);
        Some((heading, picture, footer))
    }
}

impl Messages {
    pub fn by_key(&self) -> [(&'static str, &Template); 12] {
        [
            ("welcome", &self.welcome),
            ("size", &self.size),
            ("invalid_size", self.invalid_size.as_ref().unwrap_or(&self.size)),
            ("first_game", &self.first_game),
            ("next_game", &self.next_game),
            ("move", &self.r#move),
            ("invalid", &self.invalid),
            ("win", &self.win),
            ("tie", &self.tie),
            ("again", &self.again),
            ("score", &self.score),
            ("thanks", &self.thanks),
        ]
    }
}
