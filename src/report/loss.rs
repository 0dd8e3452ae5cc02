//! The losses that need no run, and the reasons for a review, in words.

use crate::coursework::{Coursework, Rule};
use crate::grade::input::Unread;
use crate::grade::{Doubt, FunctionProblem, Loss, Shortfall};
use crate::text::{count, inert, list, quoted};

/// All of its text is inert.
pub struct LossWords {
    /// The same for every student with this loss.
    pub summary: String,
    /// Sentences, or the compiler's messages.
    pub details: Vec<String>,
}

pub fn title(rule: Rule, coursework: &Coursework) -> String {
    inert(match rule {
        Rule::BoardFunction => &*coursework.submission.board_function,
        Rule::ResultFunction => &coursework.submission.result_function,
        Rule::Style => "Style",
        Rule::Format => "Format",
        Rule::Submission => "Submission",
        Rule::Warnings => "Warnings",
    })
}

pub fn describe(loss: &Loss, coursework: &Coursework) -> LossWords {
    let words = |summary: &str, detail: String| LossWords { summary: summary.into(), details: vec![detail] };
    match &loss.shortfall {
        Shortfall::WrongName(name) => {
            let pattern = &coursework.submission.file_name;
            let digits = if pattern.contains('#') { ", with a digit for each #" } else { "" };
            words(
                "The file has the wrong name",
                format!("It is {}, but must be {}{digits}.", quoted(name), inert(pattern)),
            )
        }
        Shortfall::SeveralFiles(names) => {
            let among = if names.len() > 5 { ", among them" } else { ":" };
            let shown = list(names.iter().take(5).map(quoted));
            words(
                "Several files were sent",
                format!("One C file is asked for, but there are {}{among} {shown}.", names.len()),
            )
        }
        Shortfall::Function(problem) => {
            let name = title(loss.rule, coursework);
            let (state, detail) = match problem {
                FunctionProblem::Missing => (
                    "is not defined",
                    format!("No function named {name} has a body. A comment, a string or a prototype is not one."),
                ),
                FunctionProblem::Misspelt(other) => {
                    ("is not defined", format!("The name must be spelled {name}, not {}.", inert(other)))
                }
                FunctionProblem::Nested => ("is defined inside another function", "Move it out, above main.".into()),
                FunctionProblem::NeverCalled => {
                    ("is never called", "Call it from main, or from a function that main calls.".into())
                }
            };
            words(&format!("{name} {state}"), detail)
        }
        Shortfall::Indentation { strays, statements, allowed_one_in } => words(
            "The indentation is uneven",
            format!(
                "{strays} of {statements} statements are not indented under their block, or not like their \
                 neighbours. One in {allowed_one_in} is allowed."
            ),
        ),
        Shortfall::Comments { comments, code, needed } => words(
            "There are too few comments",
            format!(
                "It has {} of comment for {} of code, and {needed} are needed.",
                count(*comments, "line"),
                count(*code, "line")
            ),
        ),
        Shortfall::Warning { kind, messages } => {
            LossWords { summary: format!("Compiler warning: {kind}"), details: messages.clone() }
        }
    }
}

pub fn doubt(doubt: &Doubt, coursework: &Coursework) -> String {
    match doubt {
        Doubt::Unread(Unread::NoFile) => {
            "No mark: no file was sent. The folder is empty, or holds only online text.".into()
        }
        Doubt::Unread(Unread::Refused { name, cause }) => {
            format!("No mark: {} was refused: {}.", quoted(name), inert(cause))
        }
        Doubt::Unread(Unread::ClosedArchive { name }) => {
            format!("No mark: {} cannot be opened here; unpack it and mark it again.", quoted(name))
        }
        Doubt::NoSource => "No C source was found among the files.".into(),
        Doubt::SeveralPrograms { marked } => {
            format!("Several files hold a main function; {} was marked.", quoted(marked))
        }
        Doubt::EmptyFunction(rule) => {
            format!("{} is defined and called, but its body is empty.", title(*rule, coursework))
        }
        Doubt::FunctionNotFound(rule) => {
            format!("The parser could not find the definition of {}; nothing was deducted.", title(*rule, coursework))
        }
        Doubt::Cpp => "No mark: the file is C++, and does not compile as C.".into(),
        Doubt::Tangled => "No mark: the source compiles, but is too tangled for the parser.".into(),
        Doubt::NotBuilt(cause) | Doubt::Machine(cause) => format!("No mark: {}.", inert(cause.trim_end_matches('.'))),
    }
}
