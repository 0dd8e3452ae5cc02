//! The weights of the marking rules, and the TOML file that changes them.

use serde::Deserialize;

use super::Points;
use crate::text::{inert, shorten, to_utf8};

/// A rule that deducts points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    BoardFunction,
    ResultFunction,
    Style,
    Format,
    Submission,
    Warnings,
}

impl Rule {
    pub const ALL: [Self; 6] =
        [Self::BoardFunction, Self::ResultFunction, Self::Style, Self::Format, Self::Submission, Self::Warnings];

    pub fn key(self) -> &'static str {
        ["board_function", "result_function", "style", "format", "submission", "warnings"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["BoardDawing", "ResultChecking", "Style", "Format", "Submission", "Warnings"][self as usize]
    }
}

/// Stored rubric files must keep their meaning, so a key is never renamed or removed.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rubric {
    pub board_function: Points,
    pub result_function: Points,
    pub style: Points,
    pub format: Points,
    pub submission: Points,
    pub warnings: Points,

    /// Each is half of `style` unless it is given.
    style_indentation: Option<Points>,
    style_comments: Option<Points>,
    pub format_message: Points,
    pub format_board: Points,
    pub format_clear: Points,
    pub warning_kind: Points,

    size_3: Points,
    size_4: Points,
    size_5: Points,
    size_6: Points,
    pub session: Points,
}

impl Default for Rubric {
    fn default() -> Self {
        let [five, ten, twenty] = [5, 10, 20].map(Points::whole);
        Self {
            board_function: twenty,
            result_function: twenty,
            style: ten,
            format: Points::whole(50),
            submission: Points::whole(30),
            warnings: twenty,
            style_indentation: None,
            style_comments: None,
            format_message: five,
            format_board: Points::whole(15),
            format_clear: ten,
            warning_kind: five,
            size_3: twenty,
            size_4: twenty,
            size_5: twenty,
            size_6: twenty,
            session: twenty,
        }
    }
}

impl Rubric {
    /// The error starts with the number of the line at fault.
    pub fn parse(bytes: Vec<u8>) -> Result<Self, String> {
        let text =
            String::from_utf8_lossy(&to_utf8(bytes)).replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        let rubric: Self = toml::from_str(&text).map_err(|error| {
            let line =
                text.bytes().take(error.span().map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count();
            let source = shorten(&inert(text.lines().nth(line).unwrap_or_default().trim()), 60);
            format!("{}: in `{source}`: {}", line + 1, error.message().replace("unknown field", "unknown key"))
        })?;
        if rubric.full_mark() == Points::ZERO {
            return Err("1: the sizes and the session are all worth 0, so nobody could earn a point".into());
        }
        Ok(rubric)
    }

    /// The most that a rule deducts.
    pub fn limit(&self, rule: Rule) -> Points {
        [self.board_function, self.result_function, self.style, self.format, self.submission, self.warnings]
            [rule as usize]
    }

    /// The deductions for indentation and for comments.
    pub fn style_parts(&self) -> [Points; 2] {
        [self.style_indentation, self.style_comments].map(|given| given.unwrap_or(self.style.share(1, 2)))
    }

    /// The points for each board size, smallest first.
    pub fn sizes(&self) -> [Points; 4] {
        [self.size_3, self.size_4, self.size_5, self.size_6]
    }

    pub fn full_mark(&self) -> Points {
        self.sizes().into_iter().chain([self.session]).sum()
    }
}
