//! Picks from a compiler's log the warnings that Code::Blocks gives too, each cause once.

use super::compile_error::{Placed, place, quotes_source};
use super::files::{self, File};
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

/// A function that has the wrong type also returns the wrong thing, so these kinds bring `-Wreturn-type` with them.
const WRONG_FUNCTION_TYPE: [&str; 2] = ["-Wimplicit-int", "-Wmain"];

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
    let messages: Vec<_> = log.lines().filter(|line| !quotes_source(line)).collect();
    let mut found = Vec::new();
    // A line such as "game.c: In function 'main':" stands over the messages about that function.
    let mut function = None;
    for (index, &message) in messages.iter().enumerate() {
        if message.contains(": In function ") || message.contains(": At top level") {
            function = message.split('\'').nth(1);
        }
        let Some((_, words)) = message.split_once(": warning: ") else { continue };
        let Some(kind) = kind(words) else { continue };
        let Some(placed) = place(message, files) else { continue };
        let words_with_types = note_of_expected_type(&messages[index + 1..]).unwrap_or(words);
        if !cfg!(windows) && is_of_linux(&kind, words_with_types, &placed.line) {
            continue;
        }
        let expression = Expression::around(&placed, files);
        found.push(Found { warning: Warning::new(kind, words, placed, function), expression });
        if found.len() == MOST_WARNINGS {
            break;
        }
    }
    causes(found)
}

/// For an argument of the wrong type, gcc names the two types in one of the next few messages.
fn note_of_expected_type<'a>(later_messages: &[&'a str]) -> Option<&'a str> {
    let notes = later_messages.iter().copied().take_while(|message| !message.contains(": warning: "));
    notes.take(4).find(|note| note.contains(": note: expected "))
}

impl Warning {
    /// `words` is all that follows "warning:", and `function_in_log` is the function that the log last named.
    fn new(kind: String, words: &str, placed: Placed, function_in_log: Option<&str>) -> Self {
        let function = match function_in_log {
            // A warning of a function's return type comes before the log names that function.
            Some(function) if !words.starts_with("return type") => function.to_owned(),
            _ => defined_on(&placed.line.text),
        };
        let message = shorten(&placed.message, 300);
        let is_error_in_gcc_14 =
            GCC_14_ERRORS.contains(&kind.as_str()) || WRONG_RETURN.iter().any(|known| words.contains(known));
        let gcc_14_error = is_error_in_gcc_14.then(|| message.clone());
        let without_option = words.rsplit_once(" [-W").map_or(words, |(words, _)| words);
        let words = shorten(&inert(without_option), 200);
        Self { kind, message, words, source: placed.line, function, gcc_14_error }
    }
}

/// A warning, and the expression that it is about.
struct Found {
    warning: Warning,
    expression: Option<Expression>,
}

impl Found {
    fn follows_from(&self, cause: &Self) -> bool {
        let is_same_expression = self.expression.is_some() && self.expression == cause.expression;
        let is_return_of_wrong_function = self.warning.kind == "-Wreturn-type"
            && self.warning.function == cause.warning.function
            && WRONG_FUNCTION_TYPE.contains(&cause.warning.kind.as_str());
        is_same_expression || is_return_of_wrong_function
    }
}

/// Drops each warning that follows from an earlier one. So `3 <= size <= 6` has one warning, although gcc gives two.
fn causes(all: Vec<Found>) -> Vec<Warning> {
    let mut causes: Vec<Found> = Vec::new();
    for found in all {
        let Some(cause) = causes.iter_mut().find(|cause| found.follows_from(cause)) else {
            causes.push(found);
            continue;
        };
        if cause.warning.gcc_14_error.is_none() {
            cause.warning.gcc_14_error = found.warning.gcc_14_error;
        }
    }
    causes.into_iter().map(|cause| cause.warning).collect()
}

/// Where a whole expression starts.
#[derive(PartialEq)]
struct Expression {
    file_index: usize,
    start_byte: usize,
}

impl Expression {
    /// The largest expression around the column that a message names, or else the token there.
    fn around(placed: &Placed, files: &[File]) -> Option<Self> {
        let Placed { line, message } = placed;
        let file_index = files::index_of(&line.file, files)?;
        let source = &files[file_index].source;
        // After the file's name comes ":line:column:".
        let column = message.strip_prefix(&line.file)?.split(':').nth(2)?.parse().ok()?;
        let token = source.token_at(line.line, column)?;
        let mut node = source.root()?;
        while node != token && !node.kind().ends_with("_expression") && node.kind() != "initializer_list" {
            node = node.child_with_descendant(token)?;
        }
        Some(Self { file_index, start_byte: node.start_byte() })
    }
}

/// The kind of a warning, if it is one that counts.
fn kind(words: &str) -> Option<String> {
    if let Some(&(_, kind)) = WORDS.iter().find(|(known, _)| words.contains(known)) {
        return Some(kind.to_owned());
    }
    // The words end with the option, such as "[-Wformat=]".
    let (_, ending) = words.rsplit_once(" [-W")?;
    let option = ending.split([']', '=']).next()?;
    let names = OPTIONS.iter().find(|names| names.contains(&option))?;
    Some(format!("-W{}", names[0]))
}

/// Whether a warning may come only from the ways of Linux. Its compiler knows no `%I64d`, its `long` has 64 bits, its `wchar_t` 32, and
/// its `size_t` and `time_t` are `long` where those of Windows are `long long`.
fn is_of_linux(kind: &str, words: &str, line: &SourceLine) -> bool {
    match kind {
        "-Wformat" => line.text.contains("I64") || line.text.contains("I32") || mixes_longs(words),
        "-Woverflow" => words.contains("from 'long int'") || words.contains("from 'long unsigned int'"),
        "-Wincompatible-pointer-types" if line.text.contains("L\"") && words.contains("short unsigned") => true,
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
    let is_given_long = given.contains("long") && !given.contains("long long");
    (wanted.contains("long long") && is_given_long) || wanted.contains("'%z")
}

/// The name of the function that a line defines, which is the name before its first bracket.
fn defined_on(line: &str) -> String {
    let before_bracket = line.split('(').next().unwrap_or_default();
    before_bracket.trim_end().rsplit([' ', '*']).next().unwrap_or_default().to_owned()
}
