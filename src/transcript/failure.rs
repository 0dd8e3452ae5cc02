//! What can be wrong with a fixture, and the sentences that say so.

use std::fmt;

use crate::base::text::{argument, count, list};
use crate::transcript::compare::{Change, Damage, Difference};

#[derive(Clone, Debug)]
pub struct FixtureFailure {
    pub case: String,
    /// The paths, as inert text. The script's is empty if there is none.
    pub script: String,
    pub snapshot: String,
    pub problem: Problem,
}

#[derive(Clone, Debug)]
pub enum Problem {
    /// These other scripts have the same name apart from the ending.
    SameName(Vec<String>),
    /// No script uses the snapshot. `misnamed` is a file that would, if it had a script's ending.
    NoScript {
        misnamed: Option<String>,
    },
    UnreadableScript(String),
    BadScript(Vec<ScriptError>),
    NoSnapshot,
    UnreadableSnapshot(String),
    Mismatch(Box<Mismatch>),
}

#[derive(Clone, Debug)]
pub struct ScriptError {
    pub line: usize,
    pub cause: String,
}

#[derive(Clone, Debug)]
pub struct Mismatch {
    pub difference: Difference,
    pub change: Change,
    pub damage: Vec<Damage>,
    /// The script's answers, as inert text.
    pub answers: Vec<String>,
    pub trigger: Option<Trigger>,
}

/// The last answer before a difference.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Trigger {
    /// Which answer it is, from 1.
    pub number: usize,
    pub text: String,
    pub script_line: Option<usize>,
}

/// Something that the user should know, and that does not change the result.
#[derive(Clone)]
pub enum Remark {
    /// The script at this path was played, though it can be read in two ways.
    Ambiguous { path: String, line: usize, cause: String },
    /// Snapshots differ, and the coursework file is not the built-in one.
    OtherCoursework,
    /// The engine was checked, beside the C file with this name.
    NoProgram(String),
    /// So many files of expected output were saved with CRLF or a byte order mark.
    OutputsSavedOnWindows(usize),
    /// So many files of input were saved with CRLF.
    InputsWithCrlf(usize),
}

impl fmt::Display for FixtureFailure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { script, snapshot, .. } = self;
        match &self.problem {
            Problem::SameName(twins) => write!(
                formatter,
                "{script}: another script has the same name and so the same snapshot; rename it or {}",
                list(twins)
            ),
            Problem::NoScript { misnamed } => {
                let remedy = match misnamed {
                    Some(file) => format!("If {file} is its script, give it the ending .txt, .in, .moves or .csv."),
                    None => "Bring the script back, or delete the snapshot with `ttt record --prune`.".into(),
                };
                write!(formatter, "{snapshot}: no script uses this snapshot, so it was not compared. {remedy}")
            }
            Problem::UnreadableScript(error) => write!(formatter, "{script}: cannot read it: {error}"),
            Problem::BadScript(errors) => {
                let lines: Vec<_> =
                    errors.iter().map(|error| format!("{script}:{}: {}", error.line, error.cause)).collect();
                formatter.write_str(&lines.join("\n"))
            }
            Problem::NoSnapshot => write!(formatter, "{snapshot}: this snapshot is missing; `ttt record` writes it"),
            Problem::UnreadableSnapshot(error) => write!(formatter, "{snapshot}: cannot read it: {error}"),
            Problem::Mismatch(mismatch) => write!(formatter, "{mismatch}"),
        }
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Difference { expected, actual, .. } = &self.difference;
        write!(formatter, "The snapshot has {expected} where the output has {actual}.")?;
        for &damage in &self.damage {
            write!(formatter, " {}", cause(damage))?;
        }
        Ok(())
    }
}

fn cause(damage: Damage) -> &'static str {
    match damage {
        Damage::Utf16 => {
            "The snapshot is UTF-16, as a PowerShell redirect (>) writes it. Write snapshots with `ttt record`."
        }
        Damage::ByteOrderMark => "The snapshot starts with a byte order mark (BOM), which an editor added.",
        Damage::Crlf => {
            "The snapshot has CRLF line endings, probably from git. Put `*.out -text` in .gitattributes and check it out again."
        }
        Damage::TrimmedSpaces => "The snapshot's trailing spaces were trimmed, probably by an editor on saving.",
        Damage::FinalNewline => "The snapshot has a final newline added, as many editors do on saving.",
        Damage::NoClears => {
            "The snapshot has no form feeds, which stand for clearing the screen. Was it copied from a terminal?"
        }
        Damage::Empty => "The snapshot is empty.",
        Damage::CutShort => "The snapshot is cut short.",
    }
}

impl fmt::Display for Remark {
    /// A remark is a clause, without a full stop.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ambiguous { path, line, cause } => write!(formatter, "{path}:{line}: {cause}"),
            Self::OtherCoursework => formatter.write_str(
                "if the snapshots were made for another coursework file, `ttt record --force` makes them follow this one",
            ),
            Self::NoProgram(name) => write!(
                formatter,
                "no program was checked, only ttt's own game. To check yours: ttt check {}",
                argument(name)
            ),
            Self::OutputsSavedOnWindows(files) => write!(
                formatter,
                "the expected output of {} was saved with CRLF line endings or a byte order mark. A program need not \
                 print those",
                count(*files, "test")
            ),
            Self::InputsWithCrlf(files) => write!(
                formatter,
                "the input of {} has CRLF line endings, and a program reads each CR. If git or an editor put them \
                 there, save the .in files with LF",
                count(*files, "test")
            ),
        }
    }
}
