//! A failure or a loss in words: the one form that every report is made from.

use serde::{Deserialize, Serialize};

use super::place::{Lines, Stretch};
use super::{Points, Rule};
use crate::base::text::shorten;
use crate::program::process::Ending;
use crate::program::source::SourceLine;
use crate::transcript::Trigger;
use crate::transcript::compare::Difference;

/// The words that lead to a [`Description::script`].
pub const TO_SEE_IT: &str = "To see it, type these answers, one a line:";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Compile,
    Crash,
    Timeout,
    Flood,
    WantsInput,
    #[default]
    Mismatch,
    MissingSnapshot,
    BadScript,
}

impl From<Ending> for Kind {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Crashes(_) | Ending::OutOfMemory => Self::Crash,
            Ending::Spins | Ending::Sleeps => Self::Timeout,
            Ending::Floods => Self::Flood,
            Ending::WantsInput => Self::WantsInput,
            Ending::Exited(_) => Self::Mismatch,
        }
    }
}

impl From<Kind> for &str {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Compile => "compile",
            Kind::Crash => "crash",
            Kind::Timeout => "timeout",
            Kind::Flood => "flood",
            Kind::WantsInput => "wants-input",
            Kind::Mismatch => "mismatch",
            Kind::MissingSnapshot => "missing-snapshot",
            Kind::BadScript => "bad-script",
        }
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str((*self).into())
    }
}

/// All that a report can say of one fault or loss. All of its text is inert.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Description {
    /// What is wrong, in a few words that are the same for everyone with this fault.
    pub title: String,
    pub kind: Kind,
    /// Whether a fixture is at fault, and not a program.
    pub is_of_fixture: bool,
    pub case: String,
    /// How many cases show it.
    pub cases: usize,
    pub explanation: String,
    pub cost: Cost,
    /// The key of the step that a program must reach for it to show. A loss has none.
    #[serde(skip)]
    pub step: Option<String>,
    /// Whether the program is not yet written to its end.
    #[serde(default)]
    pub is_unfinished: bool,
    /// Whether a file or a function only has to get another name.
    #[serde(skip)]
    pub is_only_a_name: bool,
    /// For a program that ends too soon: what it should print next, as lines of C.
    pub should_print: Vec<String>,
    /// What to type to see it.
    pub answers: Vec<String>,
    /// The game that they play, for stepping through it.
    pub game: Vec<Exchange>,
    /// The test that shows it, for an exercise that has tests in the place of games.
    pub test: Option<TestInput>,
    pub repair: Option<RepairWords>,
    /// The titles of the other faults that its repair removes.
    pub also: Vec<String>,
    /// The position that the explanation speaks of, row by row.
    pub board: Vec<Vec<Cell>>,
    pub fixture_file: Option<FixtureFile>,
    /// The statements at fault, or else the function to read.
    pub places: Vec<SourceLine>,
    pub function: Option<Function>,
    /// The lines in which a run shows the cause to be, where no single one is certain.
    pub stretch: Option<Stretch>,
    pub trigger: Option<Trigger>,
    pub difference: Option<Difference>,
    /// For a fault of format: what the program prints in place of the standard's text.
    pub printed: Option<String>,
    /// The line of a screen that differs, with its spaces shown.
    pub lines: Option<Contrast>,
    /// The compiler's warnings that may name its cause. Each has its own cost, if it has any.
    #[serde(default)]
    pub warnings: Vec<Description>,
    /// Lines from the compiler, or from the program's standard error.
    pub log: Vec<String>,
}

/// The title and the explanation of a [`Description`].
pub struct Words {
    pub title: String,
    pub explanation: String,
}

impl Words {
    pub fn new(title: impl Into<String>, explanation: impl Into<String>) -> Self {
        Self { title: title.into(), explanation: explanation.into() }
    }
}

/// The part of a test's input that leads to a fault, as inert text.
#[derive(Clone, Serialize, Deserialize)]
pub struct TestInput {
    /// It leads to the lines, as in "The input of small/1:".
    pub heading: String,
    pub lines: Vec<String>,
}

impl TestInput {
    pub fn on_one_line(&self) -> String {
        shorten(format!("{} {}", self.heading, self.lines.join(" / ")).trim_end(), 600)
    }
}

/// One step of a game, as inert text.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Exchange {
    /// What was typed since the last reply.
    pub typed: Vec<String>,
    pub expected: String,
    pub actual: String,
}

/// The script or the snapshot to mend.
#[derive(Clone, Serialize, Deserialize)]
pub struct FixtureFile {
    pub path: String,
    pub line: Option<usize>,
}

/// A function of the student's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    pub start: SourceLine,
}

/// One text as it should be and as it is.
#[derive(Clone, Serialize, Deserialize)]
pub struct Contrast {
    pub expected: String,
    pub actual: String,
}

/// One box in the picture of a board.
#[derive(Clone, Serialize, Deserialize)]
pub struct Cell {
    pub label: String,
    pub state: CellState,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum CellState {
    Free,
    Taken,
    /// The explanation names this box, whether it is free or taken.
    Named,
}

/// A small edit that is proved to remove a fault.
#[derive(Clone, Serialize, Deserialize)]
pub struct RepairWords {
    /// It makes the student think, and does not give the edit away.
    pub hint: String,
    /// What it is proved to do.
    pub proof: String,
    pub lines: Vec<usize>,
    /// The changed lines, each with `-` or `+` in front. They are here only if they were asked for.
    pub diff: Option<Vec<String>>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Cost {
    /// Whether a program fails for it, and yet loses no marks.
    pub is_free: bool,
    /// The rule that it is deducted under, or `None` if it costs points for functionality.
    pub rule: Option<Rule>,
    /// What the rubric asks for it, if that is known.
    pub points: Option<Points>,
    /// What it takes from the mark now, which can be less while other faults remain.
    pub charged: Points,
    pub is_waived: bool,
}

impl std::fmt::Display for Cost {
    /// The text follows a title, so it starts with a space.
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.is_free {
            return write!(formatter, " (costs nothing)");
        }
        match self.points {
            None => Ok(()),
            Some(Points::ZERO) => write!(formatter, " (no extra cost)"),
            Some(points) if self.is_waived => write!(formatter, " (-{points}, waived)"),
            Some(points) => write!(formatter, " (-{points})"),
        }
    }
}

impl Description {
    /// The title with the cost, such as "Your program does not see a tie (-6.4)".
    pub fn heading(&self) -> String {
        format!("{}{}", self.title, self.cost)
    }

    /// The answers, in a form to type or to save as a script.
    pub fn script(&self) -> String {
        let separator = if self.answers.iter().any(|answer| answer.contains(' ')) { " / " } else { " " };
        shorten(&self.answers_read().join(separator), 600)
    }

    /// The answers that the program reads, which are only the first few if it ends too soon.
    fn answers_read(&self) -> &[String] {
        if self.test.is_some() {
            // A test's input is shown as it is, and is nothing to type.
            &[]
        } else if self.is_unfinished {
            &self.answers[..self.answers_before()]
        } else {
            &self.answers
        }
    }

    /// How many answers come before the first difference.
    pub fn answers_before(&self) -> usize {
        self.trigger.as_ref().map_or(0, |trigger| trigger.number)
    }

    /// Whether the script helps to see the fault. It does not for a wrong message whose line is known.
    pub fn needs_script(&self) -> bool {
        !self.answers_read().is_empty() && (self.printed.is_none() || self.places.is_empty())
    }

    /// Which answer led to the first difference, as a phrase.
    pub fn after(&self) -> String {
        if self.test.is_some() {
            return format!("in the test {}", self.case);
        }
        let Some(trigger) = &self.trigger else { return "before the first answer".into() };
        let line = trigger.script_line.map(|line| format!(", line {line} of the script")).unwrap_or_default();
        format!("after answer {} (\"{}\"{line})", trigger.number, shorten(&trigger.text, 20))
    }

    /// What its repair says, as sentences.
    pub fn help(&self) -> Option<String> {
        let repair = self.repair.as_ref()?;
        let mut help = format!("{} {}", repair.hint, repair.proof).trim_start().to_owned();
        if !self.also.is_empty() {
            help += &format!(" It also fixes this: {}.", self.also.join("; "));
        }
        Some(help)
    }

    /// The lines that its repair changes, if it has one and they were asked for.
    pub fn repair_diff(&self) -> &[String] {
        match &self.repair {
            Some(RepairWords { diff: Some(diff), .. }) => diff,
            _ => &[],
        }
    }

    /// The least stretch that holds what is known of the cause.
    pub fn lines_to_read(&self) -> Option<Lines> {
        if let Some(Stretch { start, to }) = &self.stretch {
            return Some(Lines { from: start.line, to: *to });
        }
        let first = self.places.first()?;
        let numbers = self.places.iter().filter(|place| place.file == first.file).map(|place| place.line);
        Some(Lines { from: numbers.clone().min()?, to: numbers.max()? })
    }

    /// The line to open the file at.
    pub fn place(&self) -> Option<&SourceLine> {
        self.places
            .first()
            .or(self.stretch.as_ref().map(|stretch| &stretch.start))
            .or(self.function.as_ref().map(|function| &function.start))
    }
}
