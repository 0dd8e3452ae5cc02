//! The losses that need no run, and the reasons for a review, in words.

use crate::base::text::{count, inert, list, quoted};
use crate::marking::assess::{Doubt, FunctionProblem, Loss, Shortfall, Unread};
use crate::marking::description::{Cost, Description, Words};
use crate::marking::{Points, Rule, Scheme};
use crate::program::toolchain::Warning;

/// The most names of files that a sentence lists.
const MOST_NAMES: usize = 5;

/// The warnings that beginners meet most: what each means, and what to do.
#[rustfmt::skip]
const WARNINGS: &[(&str, &str, &str)] = &[
    ("-Wunused-variable", "A variable is never used", "Take it out."),
    ("-Wunused-but-set-variable", "A variable is set and never used", "Use it, or take it out."),
    ("-Wunused-value", "A statement does nothing", "Is there a == where you mean =?"),
    ("-Wimplicit-function-declaration", "A function is used before it is declared", "Add its #include, or put its prototype above."),
    ("-Wimplicit-int", "A type is left out", "Write the type, such as int, before the name."),
    ("-Wreturn-type", "A function does not return what its type says", "An int function must end in `return` and a value, and a void one takes none."),
    ("-Wmain", "main has the wrong type", "Write `int main(void)`."),
    ("-Wformat", "A format does not fit its values", "Each % needs one value of its own type, and scanf needs & before a variable."),
    ("-Wparentheses", "An expression may not mean what it seems to", "Look for = in place of ==, and add brackets."),
    ("-Wbool-compare", "A comparison does not mean what it seems to", "Write `a <= x && x <= b`, not `a <= x <= b`."),
    ("-Wsizeof-array-argument", "sizeof does not know the size of an array parameter", "Work the size out from the number of boxes."),
    ("-Wuninitialized", "A variable is used before it has a value", "Give it a value where it is declared."),
    ("-Wmisleading-indentation", "The indentation does not match the braces", "Look for a stray ; or missing braces."),
];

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
    Description { title, explanation, cost, places, log, ..Description::default() }
}

fn words(loss: &Loss, scheme: &Scheme) -> Words {
    match &loss.shortfall {
        Shortfall::WrongName(name) => {
            let pattern = &scheme.file_name;
            let digits = if pattern.contains('#') { ", with a digit for each #" } else { "" };
            Words::new(
                "The file has the wrong name",
                format!("It is {}, but must be {}{digits}.", quoted(name), inert(pattern)),
            )
        }
        Shortfall::SeveralFiles(names) => {
            let among = if names.len() > MOST_NAMES { ", among them" } else { ":" };
            let shown = list(names.iter().take(MOST_NAMES).map(quoted));
            Words::new(
                "Several files were sent",
                format!("One C file is asked for, but there are {}{among} {shown}.", names.len()),
            )
        }
        Shortfall::Function { name, problem } => function(problem, name),
        Shortfall::Indentation { strays, statements, allowed_one_in } => Words::new(
            "The indentation is uneven",
            format!(
                "{strays} of {statements} statements are not indented under their block, or not like their \
                 neighbours. One in {allowed_one_in} is allowed."
            ),
        ),
        Shortfall::Comments { comments, code, needed } => {
            let (comments, code) = (count(*comments, "line"), count(*code, "line"));
            Words::new(
                "There are too few comments",
                format!("It has {comments} of comment for {code} of code, and {needed} are needed."),
            )
        }
        // The warnings of one loss are all of one kind, so the first speaks for them.
        Shortfall::Warnings(warnings) => warning(&warnings[0]),
    }
}

fn warning(warning: &Warning) -> Words {
    let mut said = format!("The compiler says: {}.", warning.words.trim_end_matches('.'));
    if warning.gcc_14_error.is_some() {
        said += " In Code::Blocks 25.03 the file does not compile.";
    }
    match WARNINGS.iter().find(|(kind, ..)| *kind == warning.kind) {
        Some((_, meaning, advice)) => Words::new(format!("{meaning}: a compiler warning"), format!("{said} {advice}")),
        None => Words::new(format!("Compiler warning: {}", warning.kind), said),
    }
}

fn function(problem: &FunctionProblem, name: &str) -> Words {
    match problem {
        FunctionProblem::Missing => Words::new(
            format!("{name} is not defined"),
            format!("No function named {name} has a body. A comment, a string or a prototype is not one."),
        ),
        FunctionProblem::Misspelt(written) => Words::new(
            format!("{name} is not defined"),
            format!("The name must be spelled {name}, not {}.", inert(written)),
        ),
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
        Doubt::WideLong => {
            "It uses `long`, which has 32 bits in Code::Blocks and had 64 here. Build the file there, and \
             see whether the faults stay."
                .into()
        }
        Doubt::Tangled => "No mark: the source compiles, but is too tangled for the parser.".into(),
    }
}
