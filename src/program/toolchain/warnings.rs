//! Picks from a compiler's log the warnings that Code::Blocks gives too, each cause once.

use tree_sitter::Point;

use super::compile_error::place;
use super::files::File;
use crate::base::text::{inert, shorten};
use crate::program::source::SourceLine;

const MOST_WARNINGS: usize = 2_000;

/// What `-Wall` gives in MinGW's gcc 8 and later. After each name come its parts, and other compilers' names for it.
const OPTIONS: &[&[&str]] = &[
    &["address", "string-compare", "pointer-bool-conversion", "tautological-pointer-compare"],
    &["bool-compare"],
    &["char-subscripts"],
    &["comment"],
    &["discarded-qualifiers", "discarded-array-qualifiers", "incompatible-pointer-types-discards-qualifiers"],
    &["div-by-zero", "division-by-zero"],
    &["format", "format-extra-args", "format-zero-length", "format-insufficient-args", "format-invalid-specifier"],
    &["implicit-function-declaration"],
    &["implicit-int", "declaration-missing-parameter-type"],
    &["incompatible-pointer-types", "incompatible-function-pointer-types"],
    &["int-conversion"],
    &["int-in-bool-context"],
    &["int-to-pointer-cast"],
    &["main", "main-return-type"],
    &["memset-elt-size"],
    &["memset-transposed-args"],
    &["misleading-indentation"],
    &["missing-braces"],
    &["multichar"],
    &["multistatement-macros"],
    &["overflow", "constant-conversion"],
    &["parentheses", "dangling-else", "logical-not-parentheses", "logical-op-parentheses"],
    &["pointer-compare"],
    &["pointer-sign"],
    &["pointer-to-int-cast"],
    &["return-local-addr", "return-stack-address"],
    &["return-type", "return-mismatch"],
    &["sequence-point", "unsequenced"],
    &["sizeof-array-argument"],
    &["sizeof-pointer-div"],
    &["sizeof-pointer-memaccess"],
    &["switch"],
    &["switch-unreachable"],
    &["tautological-compare"],
    &["trigraphs"],
    &["uninitialized"],
    &["unknown-pragmas"],
    &["unused-but-set-variable"],
    &["unused-function"],
    &["unused-label"],
    &["unused-local-typedefs", "unused-local-typedef"],
    &["unused-value", "unused-comparison"],
    &["unused-variable", "unused-const-variable"],
];

/// Warnings that have no option in gcc 8, by their words, and their kind.
const WORDS: &[(&str, &str)] = &[
    ("comparison between pointer and integer", "comparison between pointer and integer"),
    ("excess elements in", "excess elements in an initializer"),
    ("initializer-string for", "excess elements in an initializer"),
    ("character constant too long", "-Wmultichar"),
    ("'return' with", "-Wreturn-type"),
    ("pointer/integer type mismatch", "-Wint-conversion"),
    ("pointer type mismatch in conditional", "-Wincompatible-pointer-types"),
    ("unknown escape sequence", "unknown escape sequence"),
    ("extra tokens at end of", "extra tokens at the end of a directive"),
    ("no semicolon at end of struct", "no semicolon at the end of a struct"),
    ("parameter names (without types)", "-Wimplicit-int"),
];

/// The kinds that gcc 14 refuses. It also refuses a `return` that does not fit its function, which these words tell.
const GCC_14_ERRORS: [&str; 4] =
    ["-Wimplicit-function-declaration", "-Wimplicit-int", "-Wincompatible-pointer-types", "-Wint-conversion"];
const WRONG_RETURN: [&str; 3] = ["'return' with", "should return a value", "should not return a value"];

/// A function of the wrong type also returns the wrong thing.
const IN_ITS_FUNCTION: [&str; 2] = ["-Wimplicit-int", "-Wmain"];

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Warning {
    /// The option that governs it, such as `-Wunused-variable`, or else its words.
    pub kind: String,
    /// The compiler's line, as inert text.
    pub message: String,
    /// What that line says, without its place and its option.
    pub words: String,
    pub source: SourceLine,
    /// The name of the function that it is about.
    pub function: String,
    /// The compiler's line for what gcc 14 makes an error: this warning, or one that follows from it.
    pub gcc_14_error: Option<String>,
}

pub fn read(log: &str, files: &[File]) -> Vec<Warning> {
    let (mut found, mut function) = (Vec::new(), "");
    let messages: Vec<_> = log.lines().filter(|line| !line.starts_with(' ')).collect();
    for (index, &line) in messages.iter().enumerate() {
        if line.contains(": In function ") || line.contains(": At top level") {
            function = line;
        }
        let Some((_, words)) = line.split_once(": warning: ") else { continue };
        let Some((kind, (source, message))) = kind(words).zip(place(line, files)) else { continue };
        let notes = messages[index + 1..].iter().take_while(|line| !line.contains(": warning: "));
        let expected = notes.take(4).find(|line| line.contains(": note: expected "));
        let is_only_here = !cfg!(windows) && is_of_linux(&kind, expected.unwrap_or(&words), &source);
        if !is_only_here && found.len() < MOST_WARNINGS {
            let owner = function.split('\'').nth(1).filter(|_| !words.starts_with("return type")).map(str::to_owned);
            let owner = owner.unwrap_or_else(|| defined_on(&source.text));
            let is_error = GCC_14_ERRORS.contains(&&*kind) || WRONG_RETURN.iter().any(|known| words.contains(known));
            let words = shorten(&inert(words.rsplit_once(" [-W").map_or(words, |(words, _)| words)), 200);
            let (expression, message) = (expression(&source, &message, files), shorten(&message, 300));
            let gcc_14_error = is_error.then(|| message.clone());
            found.push((expression, Warning { kind, message, words, source, function: owner, gcc_14_error }));
        }
    }
    causes(found)
}

/// The first warning on each expression stands for all of them.
fn causes(found: Vec<(Option<Expression>, Warning)>) -> Vec<Warning> {
    let mut causes: Vec<(_, Warning)> = Vec::new();
    for (expression, warning) in found {
        let brings_it = |(own, cause): &&mut (_, Warning)| {
            expression.is_some() && *own == expression
                || warning.kind == "-Wreturn-type"
                    && warning.function == cause.function
                    && IN_ITS_FUNCTION.contains(&&*cause.kind)
        };
        match causes.iter_mut().find(brings_it) {
            Some((_, cause)) => cause.gcc_14_error = cause.gcc_14_error.take().or(warning.gcc_14_error),
            None => causes.push((expression, warning)),
        }
    }
    causes.into_iter().map(|(_, cause)| cause).collect()
}

/// The index of a file, and the byte at which a whole expression starts in it.
type Expression = (usize, usize);

/// The largest expression around the place that a message starts with.
fn expression(line: &SourceLine, message: &str, files: &[File]) -> Option<Expression> {
    let file = files.iter().position(|file| inert(&file.source.name) == line.file)?;
    let column: usize = message.strip_prefix(&line.file)?.split(':').nth(2)?.parse().ok()?;
    let (start, root) = (Point::new(line.line - 1, column.checked_sub(1)?), files[file].source.root()?);
    let token = root.descendant_for_point_range(start, Point::new(start.row, column))?;
    let mut inwards = std::iter::successors(Some(root), |outer| outer.child_with_descendant(token));
    let whole = inwards
        .find(|node| *node == token || node.kind().ends_with("_expression") || node.kind() == "initializer_list");
    Some((file, whole?.start_byte()))
}

fn kind(words: &str) -> Option<String> {
    let by_words = WORDS.iter().find(|(known, _)| words.contains(known)).map(|(_, kind)| (*kind).to_owned());
    by_words.or_else(|| {
        let option = words.rsplit_once(" [-W")?.1.split([']', '=']).next()?;
        OPTIONS.iter().find(|names| names.contains(&option)).map(|names| format!("-W{}", names[0]))
    })
}

/// Whether a warning may come only from the ways of Linux. Its compiler knows no `%I64d`, its `long` has 64 bits, and
/// its `size_t` and `time_t` are `long` where those of Windows are `long long`.
fn is_of_linux(kind: &str, words: &str, line: &SourceLine) -> bool {
    match kind {
        "-Wformat" => line.text.contains("I64") || line.text.contains("I32") || mixes_longs(words),
        "-Woverflow" => words.contains("from 'long int'") || words.contains("from 'long unsigned int'"),
        "-Wincompatible-pointer-types" => {
            words.contains("long long")
                && ["aka 'long int", "aka 'long unsigned"].iter().any(|alias| words.contains(alias))
        }
        _ => false,
    }
}

/// Whether a format wants `long long` and gets `long`, or wants `%zu` and gets `long long`.
fn mixes_longs(words: &str) -> bool {
    let (wanted, given) = words.split_once(" has type ").unwrap_or_default();
    wanted.contains("long long") && given.contains("long") && !given.contains("long long") || wanted.contains("'%z")
}

/// The name before the first bracket.
fn defined_on(line: &str) -> String {
    line.split('(').next().unwrap_or_default().trim_end().rsplit([' ', '*']).next().unwrap_or_default().to_owned()
}
