//! Why a reference cannot be learnt, as data and in words.

use crate::base::text::list;
use crate::coursework::diagnose::{Defect, Logic};
use crate::coursework::judge::Finding;
use crate::program::toolchain;

pub enum Refusal {
    Toolchain(toolchain::Error),
    /// It crashes, hangs, breaks the rules, or differs from the best file that could be made.
    Finding(Box<Finding>),
    Inexpressible(Inexpressible),
}

pub enum Inexpressible {
    NoBoard,
    /// It plays on boards with these sides, which the engine lacks.
    Sizes(Vec<u8>),
    /// A screen is not the empty board with one mark in place of each number that is taken.
    Screens,
    NotText,
    NulByte,
    /// Its board holds escape sequences.
    Colours,
    /// Its empty board does not show the boxes' numbers, and starts with these.
    Labels(Vec<String>),
    /// The message with this key changes in a way that no placeholder stands for.
    Message(&'static str),
    /// The file would be refused, for this key and cause.
    Impossible(String, String),
}

impl Refusal {
    /// These words follow the reference's name. `lay_out` gives the lines that tell of a fault in it, and `keeps_rules`
    /// says whether `--keep-rules` was given.
    pub fn words(&self, keeps_rules: bool, lay_out: impl Fn(&Finding) -> String) -> String {
        match self {
            Self::Toolchain(error) => error.to_string(),
            Self::Finding(found) => words_for_fault(found, &lay_out(found), keeps_rules),
            Self::Inexpressible(what) => {
                format!("it cannot be learnt, since a coursework file cannot express it: {}.", what.words())
            }
        }
    }
}

fn words_for_fault(found: &Finding, details: &str, keeps_rules: bool) -> String {
    let lead = match found.defect {
        Defect::Format(_) => "no coursework file reproduces it. Held to the nearest one",
        _ => "it does not play by the rules",
    };
    let breaks_rules = match found.defect {
        Defect::Logic(logic) => logic != Logic::Unclear,
        Defect::UnsetVariable => true,
        Defect::Format(_) | Defect::Procedure(_) => false,
    };
    let advice = if !breaks_rules {
        ""
    } else if keeps_rules {
        "\nThat fault keeps it from showing all its messages."
    } else {
        "\nTo learn only its messages and its screen, and keep the written rules, give ttt learn --keep-rules."
    };
    format!("it cannot be learnt: {lead}:\n{}{advice}", details.trim_end())
}

impl Inexpressible {
    fn words(&self) -> String {
        match self {
            Self::NoBoard => "it does not play 3x3 on a board that shows the boxes 0 to 8 in order".into(),
            Self::Sizes(sides) => format!(
                "it also plays {}, and a coursework file holds only the sizes 3 to 6.\nIf it should refuse the others, mend \
                 it. If students must play them too, it is another exercise, to be checked \
                 by a folder of tests: `ttt record --program REF --tests DIR`",
                list(sides.iter().map(|side| format!("{side}x{side}")))
            ),
            Self::Screens => "its screens are not all the same heading, board and footer, \
                              drawn when a game starts and after each legal move"
                .into(),
            Self::NotText => "it prints bytes that are not UTF-8".into(),
            Self::NulByte => "it prints the control byte 0, as printf(\"%c\", 0) does".into(),
            Self::Colours => "its board holds escape sequences, such as colours".into(),
            Self::Labels(first) if first.is_empty() => "its free boxes show no numbers".into(),
            Self::Labels(first) => {
                format!(
                    "the numbers on its empty board are not just 0, 1, 2 and so on: they start with {}",
                    list(first)
                )
            }
            Self::Message(key) => format!("its message `{key}` changes in a way that no placeholder stands for"),
            Self::Impossible(key, cause) => format!("in `{key}`, {cause}"),
        }
    }
}

impl From<toolchain::Error> for Refusal {
    fn from(error: toolchain::Error) -> Self {
        Self::Toolchain(error)
    }
}

impl From<Inexpressible> for Refusal {
    fn from(why: Inexpressible) -> Self {
        Self::Inexpressible(why)
    }
}
