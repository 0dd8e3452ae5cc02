//! Makes this machine's compiler accept what the gcc of the named Code::Blocks accepts, or says that it cannot tell.
//!
//! A newer gcc is asked to warn of what older ones refuse, and such a warning becomes the older one's error. An older
//! gcc cannot build what was added after it, so that file gets no mark.

use serde::{Deserialize, Serialize};
use tree_sitter::Point;

use super::compile::Family;
use super::compile_error::{cannot_tell, place};
use super::files::File;
use super::{Error, Warning};
use crate::base::text::inert;
use crate::program::source::{SourceLine, declared, tokens};

/// The release of Code::Blocks in which a file must compile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CodeBlocks {
    #[serde(rename = "20.03")]
    WithGcc8,
    #[serde(rename = "25.03")]
    WithGcc14,
}

/// Something that gcc once refused, and has accepted since a certain version.
struct Addition {
    since: u32,
    /// Words of the warning that a newer gcc gives when asked.
    warning: &'static str,
    /// The error of an older gcc.
    error: &'static str,
    /// What the line holds, without its spaces, where that error can have other causes too.
    code: &'static str,
}

const UNSET_ARRAY: &str = "variable-sized object may not be initialized";
const UNSET_SCALAR: &str = "empty scalar initializer";

#[rustfmt::skip]
const ADDITIONS: &[Addition] = &[
    Addition { since: 8, warning: "", error: "initializer element is not constant", code: "" },
    Addition { since: 9, warning: "omitting the string in '_Static_assert'", error: "expected ',' before ')' token", code: "tatic_assert(" },
    Addition { since: 10, warning: "'[[]]' attributes", error: "expected", code: "[[" },
    Addition { since: 11, warning: "a label can only be part of", error: "a label can only be part of a statement and a declaration is not a statement", code: "" },
    Addition { since: 11, warning: "label at end of compound", error: "label at end of compound statement", code: "" },
    Addition { since: 11, warning: "omitting parameter names", error: "parameter name omitted", code: "" },
    Addition { since: 13, warning: "'enum' underlying types", error: "expected identifier or '(' before ':' token", code: "enum" },
    Addition { since: 13, warning: "requires a named argument", error: "ISO C requires a named argument before '...'", code: "" },
    Addition { since: 13, warning: UNSET_ARRAY, error: UNSET_ARRAY, code: "={}" },
    Addition { since: 13, warning: UNSET_SCALAR, error: UNSET_SCALAR, code: "={}" },
    Addition { since: 15, warning: "if declarations", error: "expected expression before the declaration", code: "" },
];

/// gcc has taken names in any script, such as Chinese, since this version.
const NAMES_IN_ANY_SCRIPT: u32 = 10;

/// clang's errors for what gcc accepts, each with the first gcc that does. They have other causes too.
const REFUSED_BY_CLANG: &[(&str, u32)] = &[
    ("function definition is not allowed here", 5),
    ("expected expression", 11),
    ("expected statement", 11),
    ("scalar initializer cannot be empty", 13),
    (UNSET_ARRAY, 13),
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

impl CodeBlocks {
    pub(super) fn number(self) -> &'static str {
        match self {
            Self::WithGcc8 => "20.03",
            Self::WithGcc14 => "25.03",
        }
    }

    fn gcc(self) -> u32 {
        match self {
            Self::WithGcc8 => 8,
            Self::WithGcc14 => 14,
        }
    }

    /// The C library of 25.03 ignores `fflush(stdin)`, where the older one drops the rest of the line.
    pub fn flushes_input(self) -> bool {
        self == Self::WithGcc8
    }

    /// The options with which a compiler of this family comes nearest to that gcc.
    pub(super) fn options(self, family: Family) -> Vec<&'static str> {
        let mut options = vec![if self == Self::WithGcc8 { "-fcommon" } else { "-fno-common" }];
        let Family::Gcc(version) = family else { return options };
        if self == Self::WithGcc8 && version >= NAMES_IN_ANY_SCRIPT {
            options.push("-fno-extended-identifiers");
        }
        if self == Self::WithGcc8 && version >= 9 {
            options.extend(["-Wc11-c2x-compat", "-Wvla"]);
        }
        if version >= 15 {
            options.push("-Wc23-c2y-compat");
        }
        if version >= 16 {
            // By default it no longer takes `count++` for a use of `count`.
            options.push("-Wunused-but-set-variable=1");
        }
        options
    }

    /// Fails if the `log` of files that compile here shows that they would not, or may not, in this release.
    pub(super) fn accepts(self, family: Family, log: &str, files: &[File]) -> Result<(), Error> {
        let mut doubt = None;
        // clang has no option that refuses such names.
        if family == Family::Clang && self.gcc() < NAMES_IN_ANY_SCRIPT {
            let first = files.iter().find_map(|file| file.source.line_at(first_foreign_name(file.source.text())?));
            doubt = first.map(|at| self.doubt_of_newer_c(&at));
        }
        for line in log.lines().filter(|line| NEWNESS.iter().any(|option| line.contains(option))) {
            let Some((at, message)) = place(line, files) else { continue };
            let Some((position, words)) = message.split_once(": warning: ") else { continue };
            let words = empty_braces(words, position, log, files).unwrap_or(words);
            match ADDITIONS.iter().find(|addition| !addition.warning.is_empty() && words.contains(addition.warning)) {
                Some(addition) if addition.since > self.gcc() => {
                    return Err(self.refusal(position, addition.error, at));
                }
                Some(_) => {}
                None if OLD_EXTENSIONS.iter().any(|extension| words.contains(extension)) => {}
                None => doubt = doubt.or(Some(self.doubt_of_newer_c(&at))),
            }
        }
        doubt.map_or(Ok(()), Err)
    }

    /// Fails if gcc 14 is named, and makes an error of one of these warnings.
    pub(super) fn accepts_warnings(self, warnings: &[Warning]) -> Result<(), Error> {
        let first = warnings.iter().find_map(|warning| Some((warning.gcc_14_error.as_ref()?, &warning.source)));
        let (Self::WithGcc14, Some((message, line))) = (self, first) else { return Ok(()) };
        let message = message.replacen(": warning: ", ": error: ", 1);
        let reason = format!("The file does not compile in Code::Blocks 25.03: {message}");
        Err(Error::Compile { reason, at: Some(line.clone().into()), log: Vec::new(), hit_limit: false })
    }

    /// The error to give in place of one that may only mean that this machine's compiler is not that of this release.
    pub(super) fn may_accept(self, family: Family, error: &Error) -> Option<Error> {
        let (Error::Compile { at: Some(at), .. }, Some(first)) = (error, error.messages().into_iter().next()) else {
            return None;
        };
        let may_be_right = match family {
            Family::Clang => {
                REFUSED_BY_CLANG.iter().any(|&(words, since)| first.text.contains(words) && since <= self.gcc())
            }
            Family::Gcc(version) => {
                let is_missing_here = |since: u32| version < since && since <= self.gcc();
                let code = at.text.replace(' ', "");
                let is_it = |addition: &Addition| first.text.contains(addition.error) && code.contains(addition.code);
                let is_of_name = first.text.starts_with("stray") && first_foreign_name(at.text.as_bytes()).is_some();
                ADDITIONS.iter().any(|addition| is_missing_here(addition.since) && is_it(addition))
                    || is_missing_here(NAMES_IN_ANY_SCRIPT) && is_of_name
            }
        };
        may_be_right.then(|| self.doubt_of_newer_c(at))
    }

    fn refusal(self, position: &str, error: &str, at: SourceLine) -> Error {
        let message = format!("{position}: error: {error}");
        let reason = format!("The file does not compile in Code::Blocks {}: {message}", self.number());
        Error::Compile { reason, at: Some(at.into()), log: vec![message], hit_limit: false }
    }

    fn doubt_of_newer_c(self, at: &SourceLine) -> Error {
        cannot_tell(&format!(
            "line {} has C that only some compilers take, and this one is not that of Code::Blocks {}",
            at.line,
            self.number()
        ))
    }
}

/// Where the first name starts that has letters outside ASCII.
fn first_foreign_name(text: &[u8]) -> Option<usize> {
    let is_foreign =
        |word: &str| !word.is_ascii() && word.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    tokens(text).find(|token| token.word().is_some_and(is_foreign)).map(|token| token.range.start)
}

/// gcc gives one warning for every `= {}`, but older ones refuse it only for a scalar, and for an array whose size is a
/// variable. This gives their error, if the warning at `position` is of either.
fn empty_braces(words: &str, position: &str, log: &str, files: &[File]) -> Option<&'static str> {
    if !words.contains("empty initializer braces") {
        return None;
    }
    let mut parts = position.rsplitn(3, ':');
    let (column, line): (usize, usize) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    let name = parts.next()?;
    let file = files.iter().find(|file| inert(&file.source.name) == name)?;
    let point = Point::new(line.checked_sub(1)?, column.checked_sub(1)?);
    let brace = file.source.root()?.descendant_for_point_range(point, Point::new(point.row, column))?;
    let declarator = brace.parent()?.parent().filter(|node| node.kind() == "init_declarator")?;
    let (variable, shape) = declared(declarator.child_by_field_name("declarator")?)?;

    let is_of_its_line =
        |line: &&str| line.starts_with(&format!("{}:{}:", file.on_disk, variable.start_position().row + 1));
    let of_variable_size = format!("variable length array '{}'", file.source.text_of(variable));
    if log.lines().filter(is_of_its_line).any(|line| line.contains(&of_variable_size)) {
        return Some(UNSET_ARRAY);
    }
    let is_number =
        ["primitive_type", "sized_type_specifier"].contains(&declarator.parent()?.child_by_field_name("type")?.kind());
    (shape == Some("pointer_declarator") || shape.is_none() && is_number).then_some(UNSET_SCALAR)
}
