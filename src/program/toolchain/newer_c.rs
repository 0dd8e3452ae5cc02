//! Allows for C that only some versions of gcc take, where this machine's compiler is not that of Code::Blocks.
//!
//! A newer gcc is asked to warn of what older ones refuse, and such a warning becomes the older one's error. An older
//! gcc cannot build what was added after it, so that file gets no mark.
//!
//! For example, `case 1: int x;` has compiled since gcc 11. For Code::Blocks 20.03, gcc 12's warning of it becomes
//! gcc 8's error. For 25.03, gcc 9's error says nothing of what gcc 14 would do.

use super::build::Build;
use super::compile::Family;
use super::compile_error::{Placed, cannot_tell, place};
use super::files::{self, File};
use super::release::NAMES_IN_ANY_SCRIPT;
use super::{CodeBlocks, Error};
use crate::program::source::{SourceLine, declared, tokens};

/// Something that gcc once refused, and has accepted since a certain version.
struct Addition {
    /// The first major version that accepts it.
    since: u32,
    /// Words of the warning that a newer gcc gives when asked.
    warning: Option<&'static str>,
    /// The error of an older gcc.
    error: &'static str,
    /// What the line must hold, without its spaces. It is empty unless that error has other causes too.
    code: &'static str,
}

/// The errors of an older gcc for `char board[n] = {};` and for `int x = {};`.
const EMPTY_FOR_VARIABLE_ARRAY: &str = "variable-sized object may not be initialized";
const EMPTY_FOR_SCALAR: &str = "empty scalar initializer";

#[rustfmt::skip]
const ADDITIONS: &[Addition] = &[
    Addition { since: 8, warning: None, error: "initializer element is not constant", code: "" },
    Addition { since: 9, warning: Some("omitting the string in '_Static_assert'"), error: "expected ',' before ')' token", code: "tatic_assert(" },
    Addition { since: 10, warning: Some("'[[]]' attributes"), error: "expected", code: "[[" },
    Addition { since: 11, warning: Some("a label can only be part of"), error: "a label can only be part of a statement and a declaration is not a statement", code: "" },
    Addition { since: 11, warning: Some("label at end of compound"), error: "label at end of compound statement", code: "" },
    Addition { since: 11, warning: Some("omitting parameter names"), error: "parameter name omitted", code: "" },
    Addition { since: 13, warning: Some("'enum' underlying types"), error: "expected identifier or '(' before ':' token", code: "enum" },
    Addition { since: 13, warning: Some("requires a named argument"), error: "ISO C requires a named argument before '...'", code: "" },
    Addition { since: 13, warning: Some(EMPTY_FOR_VARIABLE_ARRAY), error: EMPTY_FOR_VARIABLE_ARRAY, code: "={}" },
    Addition { since: 13, warning: Some(EMPTY_FOR_SCALAR), error: EMPTY_FOR_SCALAR, code: "={}" },
    Addition { since: 15, warning: Some("if declarations"), error: "expected expression before the declaration", code: "" },
];

/// clang's errors for what gcc accepts, each with the first gcc that does. They have other causes too.
const REFUSED_BY_CLANG: &[(&str, u32)] = &[
    ("function definition is not allowed here", 5),
    ("expected expression", 11),
    ("expected statement", 11),
    ("scalar initializer cannot be empty", 13),
    (EMPTY_FOR_VARIABLE_ARRAY, 13),
];

/// The options under which compilers warn of what is new to C.
const NEWNESS: &[&str] = &["-compat]", "-Wfree-labels]", "-Wmissing-parameter-name]", "-Wc2", "-Wgnu-folding"];

/// What is new to C, but was an extension of gcc 8 already.
const OLD_EXTENSIONS: &[&str] = &[
    "binary constants",
    "binary integer",
    "#warning",
    "enumerator values",
    "empty initializer braces",
    "pointers to arrays",
];

/// Fails if the `log` of files that compile here shows that they would not, or may not, in the named Code::Blocks.
pub fn check_log(build: &Build, release: CodeBlocks, log: &str) -> Result<(), Error> {
    let files = &build.files;
    // A sure error further on counts for more than a doubt, so the first doubt waits until the end.
    let mut doubtful_line = None;
    // clang has no option that refuses such names.
    if build.family == Family::Clang && release.gcc() < NAMES_IN_ANY_SCRIPT {
        doubtful_line = files.iter().find_map(|file| file.source.line_at(first_foreign_name(file.source.text())?));
    }
    for warning in log.lines().filter(|line| NEWNESS.iter().any(|option| line.contains(option))) {
        let Some(Placed { line, message }) = place(warning, files) else { continue };
        let Some((position, mut words)) = message.split_once(": warning: ") else { continue };
        if words.contains("empty initializer braces")
            && let Some(error) = old_error_for_empty_braces(position, log, files)
        {
            words = error;
        }
        if let Some(addition) = ADDITIONS.iter().find(|addition| addition.is_warned_of_by(words)) {
            if addition.since > release.gcc() {
                return Err(refusal(release, position, addition.error, line));
            }
        } else if doubtful_line.is_none() && !OLD_EXTENSIONS.iter().any(|extension| words.contains(extension)) {
            doubtful_line = Some(line);
        }
    }
    match doubtful_line {
        Some(line) => Err(doubt(release, &line)),
        None => Ok(()),
    }
}

/// The doubt to give in place of an error, if the gcc of the named Code::Blocks may take what the compiler refused.
pub fn doubt_of_error(build: &Build, release: CodeBlocks, error: &Error) -> Option<Error> {
    let Error::Compile { at: Some(line), .. } = error else { return None };
    let message = error.first_message()?.text;
    let may_be_right = match build.family {
        Family::Clang => {
            REFUSED_BY_CLANG.iter().any(|&(words, since)| message.contains(words) && since <= release.gcc())
        }
        Family::Gcc(version) => {
            let is_only_in_codeblocks = |since: u32| version < since && since <= release.gcc();
            let is_addition = ADDITIONS
                .iter()
                .any(|addition| is_only_in_codeblocks(addition.since) && addition.may_cause(&message, line));
            let is_foreign_name = message.starts_with("stray") && first_foreign_name(line.text.as_bytes()).is_some();
            is_addition || (is_foreign_name && is_only_in_codeblocks(NAMES_IN_ANY_SCRIPT))
        }
    };
    may_be_right.then(|| doubt(release, line))
}

impl Addition {
    fn is_warned_of_by(&self, words: &str) -> bool {
        self.warning.is_some_and(|warning| words.contains(warning))
    }

    fn may_cause(&self, error: &str, line: &SourceLine) -> bool {
        error.contains(self.error) && line.text.replace(' ', "").contains(self.code)
    }
}

fn refusal(release: CodeBlocks, position: &str, error: &str, line: SourceLine) -> Error {
    let message = format!("{position}: error: {error}");
    let reason = format!("The file does not compile in Code::Blocks {}: {message}", release.number());
    Error::Compile { reason, at: Some(line.into()), log: vec![message], hit_limit: false }
}

fn doubt(release: CodeBlocks, at: &SourceLine) -> Error {
    cannot_tell(&format!(
        "line {} has C that only some compilers take, and this one is not that of Code::Blocks {}",
        at.line,
        release.number()
    ))
}

/// Where the first name starts that has letters outside ASCII.
fn first_foreign_name(text: &[u8]) -> Option<usize> {
    let is_foreign =
        |word: &str| !word.is_ascii() && word.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    tokens(text).find(|token| token.word().is_some_and(is_foreign)).map(|token| token.range.start)
}

/// gcc gives one warning for every `= {}`, but older ones refuse it only for a scalar, and for an array whose size is a
/// variable. This gives their error, if the braces at `position`, such as `game.c:3:14`, are of either.
fn old_error_for_empty_braces(position: &str, log: &str, files: &[File]) -> Option<&'static str> {
    let (name_and_line, column) = position.rsplit_once(':')?;
    let (name, line) = name_and_line.rsplit_once(':')?;
    let file = &files[files::index_of(name, files)?];
    let brace = file.source.token_at(line.parse().ok()?, column.parse().ok()?)?;
    let initializer = brace.parent()?;
    let declarator = initializer.parent().filter(|node| node.kind() == "init_declarator")?;
    let (variable, shape) = declared(declarator.child_by_field_name("declarator")?)?;

    // Only the compiler knows whether a size is constant, and `-Wvla` has it say so.
    let its_line = format!("{}:{}:", file.on_disk, variable.start_position().row + 1);
    let variable_size = format!("variable length array '{}'", file.source.text_of(variable));
    if log.lines().any(|message| message.starts_with(&its_line) && message.contains(&variable_size)) {
        return Some(EMPTY_FOR_VARIABLE_ARRAY);
    }
    let base_type = declarator.parent()?.child_by_field_name("type")?;
    let is_scalar = match shape {
        Some(shape) => shape == "pointer_declarator",
        None => matches!(base_type.kind(), "primitive_type" | "sized_type_specifier"),
    };
    is_scalar.then_some(EMPTY_FOR_SCALAR)
}
