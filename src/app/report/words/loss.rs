//! The losses that need no run, and the reasons for a review, in words.

use crate::base::text::{count, inert, list, quoted};
use crate::marking::assess::{Doubt, FunctionProblem, Loss, Shortfall, Unread};
use crate::marking::description::{Cost, Description, Words};
use crate::marking::{Points, Rule, Scheme};

/// The most names of files that a sentence lists.
const MOST_NAMES: usize = 5;

pub fn title(rule: Rule, scheme: &Scheme) -> String {
    inert(match rule {
        Rule::BoardFunction | Rule::ResultFunction => scheme.function_under(rule).unwrap_or(rule.key()),
        Rule::Functions => "Functions",
        Rule::Style => "Style",
        Rule::Format => "Format",
        Rule::Submission => "Submission",
        Rule::Warnings => "Warnings",
    })
}

pub fn describe(loss: &Loss, scheme: &Scheme) -> Description {
    let Words { title, explanation } = words(loss, scheme);
    let log = match &loss.shortfall {
        Shortfall::Warnings(warnings) => warnings.iter().map(|warning| warning.message.clone()).collect(),
        _ => Vec::new(),
    };
    let mut places = loss.lines.clone();
    places.dedup();
    let is_free = loss.points == Points::ZERO;
    let cost =
        Cost { is_free, rule: Some(loss.rule), points: Some(loss.points), charged: loss.charged, is_waived: false };
    let is_only_a_name = matches!(
        loss.shortfall,
        Shortfall::WrongName(_) | Shortfall::Function { problem: FunctionProblem::Misspelt(_), .. }
    );
    Description { title, explanation, cost, is_only_a_name, places, log, ..Description::default() }
}

fn words(loss: &Loss, scheme: &Scheme) -> Words {
    match &loss.shortfall {
        Shortfall::WrongName(name) => Words::new(
            "The file has the wrong name",
            format!("It is {}. {}", quoted(name), right_name(&scheme.file_name)),
        ),
        Shortfall::SeveralFiles(names) => {
            let among = if names.len() > MOST_NAMES { ", among them" } else { ":" };
            let shown = list(names.iter().take(MOST_NAMES).map(quoted));
            Words::new(
                "Several files were sent",
                format!("Send only one C file. There are {}{among} {shown}.", names.len()),
            )
        }
        Shortfall::Function { name, problem } => function(problem, name),
        Shortfall::Indentation { strays, statements, allowed_one_in } => Words::new(
            "The lines are not indented well",
            format!(
                "Move the lines inside each {{ }} to the right, all by the same amount. {strays} of {statements} \
                 statements are out of place, and only 1 in {allowed_one_in} may be."
            ),
        ),
        Shortfall::Comments { comments, needed, .. } => Words::new(
            "There are too few comments",
            format!("Your file has {} of comment, and needs {needed}.", count(*comments, "line")),
        ),
        // The warnings of one loss are all of one kind, so the first speaks for them.
        Shortfall::Warnings(warnings) => {
            let Description { title, explanation, .. } = Description::of_warning(&warnings[0]);
            Words { title, explanation }
        }
    }
}

/// A pattern such as `zy#####.c` is easier to read as an example.
fn right_name(pattern: &str) -> String {
    if !pattern.contains('#') {
        return format!("Name it {}.", inert(pattern));
    }
    let mut digits = ('1'..='9').cycle();
    let example: String =
        pattern.chars().filter_map(|sign| if sign == '#' { digits.next() } else { Some(sign) }).collect();
    format!("Name it like {}, with your own number.", inert(example))
}

fn function(problem: &FunctionProblem, name: &str) -> Words {
    let missing = format!("{name} is not defined");
    match problem {
        FunctionProblem::Missing => Words::new(missing, "Write a function with this name, and call it."),
        FunctionProblem::Misspelt(written) => {
            Words::new(missing, format!("Change the name {} to {name}, letter for letter.", inert(written)))
        }
        FunctionProblem::Nested => {
            Words::new(format!("{name} is defined inside another function"), "Move it out, above main.")
        }
        FunctionProblem::NeverCalled => {
            Words::new(format!("{name} is never called"), "Call it from main, or from a function that main calls.")
        }
    }
}

pub fn doubt(doubt: &Doubt, scheme: &Scheme) -> String {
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
        Doubt::EmptyFunction(name) => {
            format!("{name} is defined and called, but its body is empty.")
        }
        Doubt::FunctionNotFound(name) => {
            format!("The parser could not find the definition of {name}; nothing was deducted.")
        }
        Doubt::Cpp => "No mark: the file is C++, and does not compile as C.".into(),
        Doubt::UnsetVariable { mark, with_garbage } => format!(
            "The mark is {mark}, because a variable with no value costs at most {} points. With garbage in that \
             variable, the program would get {with_garbage}.",
            scheme.for_unset_variable
        ),
        Doubt::StartsProcesses => {
            "It starts another process, and ttt does not let a C file do that. Build it with gcc, and check that program."
                .into()
        }
        Doubt::WideLong => {
            "It uses `long`, which has 32 bits in Code::Blocks and had 64 here. Build the file there, and \
             see whether the faults stay."
                .into()
        }
        Doubt::Tangled => "No mark: the source compiles, but is too tangled for the parser.".into(),
    }
}
