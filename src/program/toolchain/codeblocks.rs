//! Decides whether what the compiler said of the plain build is what Code::Blocks would say.
//!
//! There are three answers: the file compiles there, it does not, or this machine cannot tell. The last is an
//! [`Error::Unsupported`], which gives no mark.

use std::collections::BTreeSet;
use std::fs;

use tree_sitter::Node;

use super::Error;
use super::build::{Build, Said};
use super::compile_error::{cannot_tell, lacks};
use super::headers::LACKS;
use super::mingw::Kind;
use crate::base::text::inert;
use crate::program::source::{Source, words};

/// The kinds of name that a program can use.
const GIVEN: &[Kind] = &[Kind::Declared, Kind::Tag, Kind::Macro];

impl Build {
    /// The compiler's log, if Code::Blocks too would compile the files.
    pub fn as_in_codeblocks(&self, said: Said) -> Result<String, Error> {
        let (release, log) = (self.toolchain.release, said.log.clone());
        match said.succeeded(&self.files) {
            Ok(_) => release.accepts(self.family, &log, &self.files)?,
            Err(error @ Error::Compile { hit_limit: false, .. }) => {
                self.is_students_error(&error, &log)?;
                return Err(release.may_accept(self.family, &error).unwrap_or(error));
            }
            Err(error) => return Err(error),
        }
        self.names_are_as_in_mingw(&log)?;
        Ok(log)
    }

    /// Fails if the error may come from a difference between our headers and MinGW's.
    fn is_students_error(&self, error: &Error, log: &str) -> Result<(), Error> {
        if cfg!(windows) {
            return Ok(());
        }
        let first_error = first_error(log);
        if let Some((_, header)) = first_error.first().and_then(|line| line.split_once(LACKS)) {
            return Err(lacks(header));
        }
        if let Some(name) = self.first_lacking(self.mingws_names_in(error))? {
            return Err(lacks(name));
        }
        let tests_a_size =
            |line: &&str| ["static assertion", "is negative", "#error"].iter().any(|words| line.contains(words));
        if first_error.first().is_some_and(tests_a_size) && self.narrows_long() {
            return Err(cannot_tell("it may need a `long` of 32 bits, which this machine's compiler lacks"));
        }
        // The shim's own declarations follow MinGW's, so they give a second opinion on a clash with one of Linux's.
        if cites_linux(&first_error) {
            let second_opinion = self.read_with_fast_headers()?.log;
            let second_error = self::first_error(&second_opinion);
            if second_error.is_empty() || cites_linux(&second_error) {
                return Err(cannot_tell("it does not get on with a header of Linux, where MinGW's may differ"));
            }
        }
        Ok(())
    }

    /// The names on the line of the first error, and in its message, that MinGW's headers would have given a meaning.
    fn mingws_names_in(&self, error: &Error) -> Vec<String> {
        let mut names = Vec::new();
        if let Some(first) = error.messages().first()
            && let Some(name) =
                first.text.rsplit('\'').nth(1).filter(|_| first.text.contains("no member")).or(first.unknown_name())
        {
            let is_member = first.text.contains("no member") && self.headers.takes(name, &[Kind::Mentioned]);
            // The table of MinGW's names leaves out those that are reserved for it.
            if is_member || name.starts_with("__") || self.headers.takes(name, GIVEN) {
                names.push(name.to_owned());
            }
        }
        if let Error::Compile { at: Some(at), .. } = error {
            names.extend(words(at.text.as_bytes()).filter(|word| self.headers.takes(word, GIVEN)).map(String::from));
        }
        names
    }

    /// Fails if the files compile only because our headers lack a name that MinGW's have.
    fn names_are_as_in_mingw(&self, log: &str) -> Result<(), Error> {
        if cfg!(windows) {
            return Ok(());
        }
        let undeclared = log.lines().filter(|line| line.contains("[-Wimplicit-function-declaration]"));
        let mut undeclared = undeclared.filter_map(|line| line.split('\'').nth(1));
        if let Some(name) = undeclared.find(|name| self.headers.takes(name, &[Kind::Declared, Kind::Macro])) {
            // It may also be called above its #include, or in a file that does not include that header.
            self.first_lacking(vec![name.to_owned()])?.map_or(Ok(()), |name| Err(lacks(name)))?;
        }
        let taken = self.files.iter().flat_map(|file| self.taken_names_declared_in(&file.source)).collect();
        match self.first_lacking(taken)? {
            Some(name) => Err(cannot_tell(&format!(
                "it gives a meaning of its own to `{}`, which a header of Code::Blocks also uses. Try another name",
                inert(name)
            ))),
            None => Ok(()),
        }
    }

    /// The names that a file declares or defines where a header of MinGW's would be in the way.
    fn taken_names_declared_in(&self, source: &Source) -> Vec<String> {
        let mut names = Vec::new();
        let mut macros_so_far = Vec::new();
        source.walk(|node, ancestors| {
            if node.kind() == "preproc_include" {
                names.append(&mut macros_so_far);
            }
            let Some(parent) = ancestors.last().filter(|_| node.kind().ends_with("identifier")) else { return };
            let name = source.text_of(node).into_owned();
            if parent.kind() == "preproc_def"
                && self.headers.takes(&name, &[Kind::Declared, Kind::Tag, Kind::Mentioned])
            {
                macros_so_far.push(name);
            } else if self.headers.takes(&name, kinds_in_the_way(node, *parent, ancestors)) {
                names.push(name);
            }
        });
        names
    }

    /// The first of these names that the headers, as the plain build has them, do not hold.
    fn first_lacking(&self, names: Vec<String>) -> Result<Option<String>, Error> {
        if names.is_empty() {
            return Ok(None);
        }
        let folder = self.folder_with(&[])?;
        fs::write(folder.path().join("ttt-headers.c"), self.headers.include_lines())?;
        let options = self.plain_options(&["-E", "-P", "-dD", "-o", "ttt-headers.i"]);
        self.run_compiler(folder.path(), options, ["ttt-headers.c"])?;
        let text = fs::read(folder.path().join("ttt-headers.i")).unwrap_or_default();
        // The wrappers name each of the program's words, to hide it.
        let is_of_wrapper = |line: &&[u8]| {
            line.starts_with(b"#undef")
                || memchr::memmem::find(line, b"__ttt_hidden_").is_some() && line.starts_with(b"#define")
        };
        let lines = text.split(|&byte| byte == b'\n').filter(|line| !is_of_wrapper(line));
        let held: BTreeSet<_> = lines.flat_map(words).collect();
        Ok(names.into_iter().find(|name| !held.contains(name.as_str())))
    }
}

/// The kinds of a header's name that this `identifier` would clash with. There are none unless it is declared here.
fn kinds_in_the_way(identifier: Node, parent: Node, ancestors: &[Node]) -> &'static [Kind] {
    let is_named = parent.child_by_field_name("name") == Some(identifier);
    let is_declared = is_named && parent.kind() == "enumerator"
        || parent.children_by_field_name("declarator", &mut parent.walk()).any(|declarator| declarator == identifier);
    let is_tag = is_named && parent.kind().ends_with("_specifier") && parent.child_by_field_name("body").is_some();
    let is_local = ancestors
        .iter()
        .any(|outer| ["compound_statement", "parameter_list", "field_declaration_list"].contains(&outer.kind()));
    match (is_declared, is_tag, is_local) {
        (true, _, false) => &[Kind::Declared, Kind::Macro],
        (_, true, false) => &[Kind::Tag, Kind::Macro],
        (true, _, true) | (_, true, true) => &[Kind::Macro],
        (false, false, _) => &[],
    }
}

/// The line of the first error in a log, and the notes that belong to it.
fn first_error(log: &str) -> Vec<&str> {
    let is_message = |line: &&str| {
        !line.starts_with(' ') && [" error: ", " warning: ", " note: "].iter().any(|kind| line.contains(kind))
    };
    let mut messages = log.lines().filter(is_message).skip_while(|line| !line.contains(" error: "));
    let error = messages.next();
    error.into_iter().chain(messages.take_while(|line| line.contains(" note: "))).collect()
}

/// Whether one of the messages points into a header of this machine's.
fn cites_linux(messages: &[&str]) -> bool {
    messages.iter().any(|line| line.starts_with('/') && !line.contains("/shim/include/"))
}
