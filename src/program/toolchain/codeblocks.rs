//! Decides whether what the compiler said of the plain build is what Code::Blocks would say.
//!
//! There are three answers: the file compiles there, it does not, or this machine cannot tell. The last is an
//! [`Error::Unsupported`], which gives no mark.
//!
//! Two things may differ from Code::Blocks. One is the version of gcc, which [`newer_c`] deals with. The other, on
//! Linux, is the headers: "ours" are those that the plain build reads, and they hold only a part of MinGW's names.

use std::collections::BTreeSet;
use std::fs;

use tree_sitter::Node;

use super::build::{Build, CompilerRun};
use super::compile_error::{Message, cannot_tell, lacks};
use super::headers::{Headers, LACKS};
use super::mingw::Kind;
use super::{Error, fast, newer_c};
use crate::base::text::inert;
use crate::program::source::{Source, words};

/// The kinds of a header's name that a program can use by themselves.
const USABLE: &[Kind] = &[Kind::Declared, Kind::Tag, Kind::Macro];

/// Succeeds if Code::Blocks would compile the files, going by this run of the plain build's compiler.
pub fn require_success(build: &Build, headers: &Headers, run: &CompilerRun) -> Result<(), Error> {
    match run.require_success(&build.files) {
        Ok(()) => {
            newer_c::check_log(build, headers.release, &run.log)?;
            if !cfg!(windows) {
                check_undeclared_calls(build, headers, &run.log)?;
                check_declared_names(build, headers)?;
            }
            Ok(())
        }
        Err(error @ Error::Compile { hit_limit: false, .. }) => {
            if !cfg!(windows) {
                rule_out_our_headers(build, headers, &error, &run.log)?;
            }
            Err(newer_c::doubt_of_error(build, headers.release, &error).unwrap_or(error))
        }
        Err(error) => Err(error),
    }
}

/// Fails if the error may come from a difference between our headers and MinGW's.
fn rule_out_our_headers(build: &Build, headers: &Headers, error: &Error, log: &str) -> Result<(), Error> {
    let first_error = FirstError::of(log);
    // In the place of a Windows header that we do not have stands an error that starts with `LACKS`.
    if let Some(first_error) = &first_error
        && let Some((_, header)) = first_error.line.split_once(LACKS)
    {
        return Err(lacks(header));
    }
    if let Some(name) = first_that_we_lack(build, headers, mingws_names_in(error, headers))? {
        return Err(lacks(name));
    }
    let Some(first_error) = first_error else { return Ok(()) };
    if let Some(header) = first_error.missing_header()
        && headers.may_be_found_on_windows(header, &build.files)
    {
        return Err(cannot_tell(&format!("ttt cannot follow the path in its #include of `{}`", inert(header))));
    }
    if first_error.mixes_longs() {
        return Err(cannot_tell(
            "it treats a type such as `size_t` as `long long`, and the two are the same only on Windows",
        ));
    }
    if first_error.may_test_a_size() && build.has_wide_long {
        return Err(cannot_tell("it may need a `long` of 32 bits, which this machine's compiler lacks"));
    }
    // The shim's own declarations follow MinGW's, so they give a second opinion on a clash with one of Linux's.
    if first_error.cites_linux() {
        let second_opinion = fast::check_syntax(build)?;
        if FirstError::of(&second_opinion.log).is_none_or(|second_error| second_error.cites_linux()) {
            return Err(cannot_tell("it does not get on with a header of Linux, where MinGW's may differ"));
        }
    }
    Ok(())
}

/// The first error in a compiler's log.
struct FirstError<'a> {
    line: &'a str,
    /// The notes that follow it, which may point to an earlier declaration.
    notes: Vec<&'a str>,
}

impl<'a> FirstError<'a> {
    fn of(log: &'a str) -> Option<Self> {
        let is_message = |line: &&str| {
            !line.starts_with(' ') && [" error: ", " warning: ", " note: "].iter().any(|kind| line.contains(kind))
        };
        let mut messages = log.lines().filter(is_message);
        let line = messages.find(|line| line.contains(" error: "))?;
        Some(Self { line, notes: messages.take_while(|line| line.contains(" note: ")).collect() })
    }

    fn missing_header(&self) -> Option<&'a str> {
        self.line.split_once("fatal error: ")?.1.strip_suffix(": No such file or directory")
    }

    /// Whether two declarations conflict, of which one has `long long` and the other a name for Linux's `long`.
    fn mixes_longs(&self) -> bool {
        let says = |words: &str| self.line.contains(words) || self.notes.iter().any(|note| note.contains(words));
        says("conflicting types") && says("long long") && (says("aka 'long int") || says("aka 'long unsigned"))
    }

    /// Whether it may be the program's own test, such as `_Static_assert(sizeof(long) == 4, "")`.
    fn may_test_a_size(&self) -> bool {
        ["static assertion", "is negative", "#error"].iter().any(|words| self.line.contains(words))
    }

    /// Whether it or a note points into a header of this machine's.
    fn cites_linux(&self) -> bool {
        let is_of_linux = |line: &str| line.starts_with('/') && !line.contains("/shim/include/");
        is_of_linux(self.line) || self.notes.iter().any(|note| is_of_linux(note))
    }
}

/// The names in the first error's message, and on its line, to which MinGW's headers would have given a meaning.
fn mingws_names_in(error: &Error, headers: &Headers) -> Vec<String> {
    let mut names = Vec::new();
    if let Some(message) = error.first_message()
        && let Some(name) = mingws_name_missed_by(&message, headers)
    {
        names.push(name.to_owned());
    }
    if let Error::Compile { at: Some(line), .. } = error {
        names.extend(words(line.text.as_bytes()).filter(|word| headers.mingw_uses_as(word, USABLE)).map(String::from));
    }
    names
}

/// The name that the compiler did not know, if MinGW may have it.
fn mingws_name_missed_by<'a>(message: &'a Message, headers: &Headers) -> Option<&'a str> {
    // In "'COORD' has no member named 'Z'", the unknown name is in the last quotes.
    let is_of_member = message.text.contains("no member");
    let member = if is_of_member { message.text.rsplit('\'').nth(1) } else { None };
    let name = member.or(message.unknown_name())?;

    let is_mingws_member = is_of_member && headers.mingw_uses_as(name, &[Kind::Mentioned]);
    // The table of MinGW's names leaves out those that are reserved for it.
    let is_reserved = name.starts_with("__");
    (is_mingws_member || is_reserved || headers.mingw_uses_as(name, USABLE)).then_some(name)
}

/// Fails if a function is called undeclared only because our headers lack it.
fn check_undeclared_calls(build: &Build, headers: &Headers, log: &str) -> Result<(), Error> {
    let warnings = log.lines().filter(|line| line.contains("[-Wimplicit-function-declaration]"));
    let mut undeclared = warnings.filter_map(|warning| warning.split('\'').nth(1));
    let Some(function) = undeclared.find(|function| headers.mingw_declares(function)) else { return Ok(()) };
    // If ours have it too, it is called above its #include, or in a file that does not include that header.
    match first_that_we_lack(build, headers, vec![function.to_owned()])? {
        Some(function) => Err(lacks(function)),
        None => Ok(()),
    }
}

/// Fails if the program declares a name, such as `Rectangle`, which is free only because our headers lack it.
fn check_declared_names(build: &Build, headers: &Headers) -> Result<(), Error> {
    let clashing = build.files.iter().flat_map(|file| names_that_clash(&file.source, headers)).collect();
    match first_that_we_lack(build, headers, clashing)? {
        Some(name) => Err(cannot_tell(&format!(
            "it gives a meaning of its own to `{}`, which a header of Code::Blocks also uses. Try another name",
            inert(name)
        ))),
        None => Ok(()),
    }
}

/// The names that a file declares or defines where a header of MinGW's would be in the way.
fn names_that_clash(source: &Source, headers: &Headers) -> Vec<String> {
    let mut names = Vec::new();
    // A macro such as `#define SIZE 3` disturbs only a header that is included after it.
    let mut macros_since_include = Vec::new();
    source.walk(|node, ancestors| {
        if node.kind() == "preproc_include" {
            names.append(&mut macros_since_include);
        }
        if !node.kind().ends_with("identifier") {
            return;
        }
        let Some(&parent) = ancestors.last() else { return };
        let name = source.text_of(node).into_owned();
        if parent.kind() == "preproc_def" && headers.mingw_uses_as(&name, &[Kind::Declared, Kind::Tag, Kind::Mentioned])
        {
            macros_since_include.push(name);
        } else if headers.mingw_uses_as(&name, kinds_in_the_way(node, parent, ancestors)) {
            names.push(name);
        }
    });
    names
}

/// The kinds of a header's name that this `identifier` would clash with. There are none unless it is declared here.
fn kinds_in_the_way(identifier: Node, parent: Node, ancestors: &[Node]) -> &'static [Kind] {
    let names_parent = parent.child_by_field_name("name") == Some(identifier);
    let is_declared = (names_parent && parent.kind() == "enumerator")
        || parent.children_by_field_name("declarator", &mut parent.walk()).any(|declarator| declarator == identifier);
    let is_tag = names_parent && parent.kind().ends_with("_specifier") && parent.child_by_field_name("body").is_some();
    if !is_declared && !is_tag {
        return &[];
    }
    let is_scope =
        |outer: &Node| matches!(outer.kind(), "compound_statement" | "parameter_list" | "field_declaration_list");
    if ancestors.iter().any(is_scope) {
        // A local name may hide a header's, but a macro replaces it all the same.
        &[Kind::Macro]
    } else if is_declared {
        &[Kind::Declared, Kind::Macro]
    } else {
        &[Kind::Tag, Kind::Macro]
    }
}

/// The first of these names that our headers do not hold. To find out, this preprocesses the program's `#include`s.
fn first_that_we_lack(build: &Build, headers: &Headers, names: Vec<String>) -> Result<Option<String>, Error> {
    if names.is_empty() {
        return Ok(None);
    }
    let folder = build.folder_with(&[])?;
    fs::write(folder.path().join("ttt-headers.c"), headers.include_lines())?;
    let options = build.plain_options(&["-E", "-P", "-dD", "-o", "ttt-headers.i"]);
    build.run_compiler(folder.path(), options, ["ttt-headers.c"])?;
    let text = fs::read(folder.path().join("ttt-headers.i")).unwrap_or_default();

    let lines = text.split(|&byte| byte == b'\n').filter(|line| !hides_a_word(line));
    // Linux has only a `struct timezone` where MinGW also has a variable of that name.
    let (mut tags, mut others, mut previous) = (BTreeSet::new(), BTreeSet::new(), "");
    for word in lines.flat_map(words) {
        let held = if ["struct", "union", "enum"].contains(&previous) { &mut tags } else { &mut others };
        held.insert(word);
        previous = word;
    }
    let is_held = |name: &str| others.contains(name) || (tags.contains(name) && !headers.mingw_declares(name));
    Ok(names.into_iter().find(|name| !is_held(name)))
}

/// While one of Linux's headers is read, each of the program's own words is a macro for another, so that it cannot
/// clash. The lines that arrange this do not show that a header holds the word.
fn hides_a_word(line: &[u8]) -> bool {
    line.starts_with(b"#undef")
        || (line.starts_with(b"#define") && memchr::memmem::find(line, b"__ttt_hidden_").is_some())
}
