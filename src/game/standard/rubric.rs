//! The weights of the marking rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::{Rules, Size};
use crate::marking::{Points, Rule};

/// Something that a program must do, and that earns functionality points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Behaviour {
    Turns,
    ShowsMoves,
    Row,
    Column,
    Diagonal,
    AntiDiagonal,
    LongLine,
    LastBox,
    NoFalseWin,
    Winner,
    Tie,
    RefusesTaken,
    RefusesOffBoard,
    RefusesTwice,

    SizePrompt,
    PlayAgain,
    NewGame,
    Score,
}

impl Behaviour {
    /// The behaviours that belong to no size.
    pub const OF_SESSION: [Self; 4] = [Self::SizePrompt, Self::PlayAgain, Self::NewGame, Self::Score];

    /// A win in each direction, in the order of `Direction::ALL`.
    pub const LINES: [Self; 4] = [Self::Row, Self::Column, Self::Diagonal, Self::AntiDiagonal];

    /// The behaviours of one size.
    pub fn of(rules: Rules) -> Vec<Self> {
        let mut all = vec![Self::Turns, Self::ShowsMoves];
        all.extend(Self::LINES);
        if rules.size().side() > rules.win_length() {
            all.push(Self::LongLine);
        }
        all.extend([Self::LastBox, Self::NoFalseWin, Self::Winner, Self::Tie]);
        all.extend([Self::RefusesTaken, Self::RefusesOffBoard, Self::RefusesTwice]);
        all
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rubric {
    size_3: Points,
    size_4: Points,
    size_5: Points,
    size_6: Points,
    pub session: Points,
    /// A percentage.
    pub sample_share: Points,
    pub unset_variable: Points,

    pub board_function: Points,
    pub result_function: Points,
    pub style: Points,
    pub format: Points,
    pub submission: Points,
    pub warnings: Points,

    style_indentation: Option<Points>,
    style_comments: Option<Points>,
    pub format_message: Points,
    pub format_board: Points,
    pub format_heading: Points,
    pub format_clear: Points,
    pub format_procedure: Points,
    pub warning_kind: Points,

    behaviours: BTreeMap<Behaviour, Points>,
}

impl Rubric {
    /// The most that each rule deducts.
    pub fn limits(&self) -> BTreeMap<Rule, Points> {
        BTreeMap::from([
            (Rule::BoardFunction, self.board_function),
            (Rule::ResultFunction, self.result_function),
            (Rule::Style, self.style),
            (Rule::Format, self.format),
            (Rule::Submission, self.submission),
            (Rule::Warnings, self.warnings),
        ])
    }

    /// The deductions for indentation and for comments.
    pub fn style_parts(&self) -> [Points; 2] {
        [self.style_indentation, self.style_comments].map(|given| given.unwrap_or(self.style.share(1, 2)))
    }

    pub fn size(&self, size: Size) -> Points {
        [self.size_3, self.size_4, self.size_5, self.size_6][size.index()]
    }

    pub fn weight(&self, behaviour: Behaviour) -> Points {
        self.behaviours[&behaviour]
    }
}
