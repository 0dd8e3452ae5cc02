//! The plain build: the student's source, untouched, with the compiler's own headers and C library.
//!
//! On Windows it is what Code::Blocks builds. On Linux only the console, the clock, `rand` and the headers of Windows
//! are the shim's. It is linked only when it must run, which for most right programs is never.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::build::{Build, PROGRAM, WITH_LINES};
use super::compile_error::lacks;
use super::mingw::Kind;
use super::shim::{Library, Symbols};
use super::{Console, Error, Program, Warning, exe, warnings};
use crate::program::source::{tokens, words};

/// Calls of glibc that would go round the shim's console, by a part of their names.
const PAST_THE_CONSOLE: &[&str] = &["wprintf", "wscanf", "putw", "getw", "popen", "fdopen"];

/// A program that compiles.
pub struct Plain {
    build: Arc<Build>,
    /// For each unit.
    assembly: Vec<Vec<u8>>,
    pub warnings: Vec<Warning>,
}

impl Plain {
    /// Goes as far as assembly, since some warnings come only while code is made.
    pub fn translate(build: &Arc<Build>) -> Result<Self, Error> {
        let folder = build.folder_with(&build.files)?;
        let options = build.plain_options(&[&["-S", "-Wall"], WITH_LINES].concat());
        let said = build.run_compiler(folder.path(), options, build.units())?;
        let log = build.as_in_codeblocks(said)?;
        let assembly = build.outputs("s").into_iter().map(|name| fs::read(folder.path().join(name)));
        let assembly = assembly.collect::<Result<_, _>>().map_err(|_| build.compiler.broken("it writes no output"))?;
        Ok(Self { build: build.clone(), assembly, warnings: warnings::read(&log, &build.files) })
    }

    pub fn link(&self) -> Result<Program, Error> {
        let build = &self.build;
        let folder = build.toolchain.new_folder()?;
        let program = if cfg!(windows) {
            self.write_assembly(folder.path(), &BTreeSet::new())?;
            build.run_compiler(folder.path(), ["-o", PROGRAM], build.outputs("s"))?.succeeded(&build.files)?;
            exe::prepare(&build.toolchain, &folder.path().join(PROGRAM))?
        } else {
            self.link_with_shim(folder.path())?;
            build.linked_program(folder, Vec::new(), Console::Plain)?
        };
        Ok(Program { warnings: self.warnings.clone(), has_wide_long: build.narrows_long(), ..program })
    }

    /// The symbols that are `renamed` get a prefix.
    fn write_assembly(&self, folder: &Path, renamed: &BTreeSet<String>) -> Result<(), Error> {
        for (name, assembly) in self.build.outputs("s").iter().zip(&self.assembly) {
            let (mut text, mut copied) = (Vec::new(), 0);
            for symbol in tokens(assembly).filter(|token| token.word().is_some_and(|word| renamed.contains(word))) {
                text.extend([&assembly[copied..symbol.range.start], b"__ttt_students_"].concat());
                copied = symbol.range.start;
            }
            text.extend(&assembly[copied..]);
            fs::write(folder.join(name), text)?;
        }
        Ok(())
    }

    fn assemble(&self, folder: &Path, renamed: &BTreeSet<String>) -> Result<Symbols, Error> {
        let build = &self.build;
        self.write_assembly(folder, renamed)?;
        build.run_compiler(folder, ["-c"], build.outputs("s"))?.succeeded(&build.files)?;
        Symbols::of(build.outputs("o").iter().map(|object| folder.join(object)))
    }

    fn link_with_shim(&self, folder: &Path) -> Result<(), Error> {
        let build = &self.build;
        let library = Library::plain(&build.toolchain)?;
        let Symbols { defined, wanted, .. } = self.assemble(folder, &BTreeSet::new())?;
        // A program may have an `mmap` of its own, which the shim must not call in place of the system's.
        let in_the_way = &defined & &library.imports;
        if !in_the_way.is_empty() {
            self.assemble(folder, &in_the_way)?;
        }
        let (mut wrapped, others): (BTreeSet<_>, _) = wanted.into_iter().partition(|name| library.replaces(name));

        // The compiler adds calls of its own, which are no concern of the student's.
        let written: BTreeSet<_> = build.files.iter().flat_map(|file| words(file.source.text())).collect();
        let is_mingws = |name: &str| {
            build.headers.takes(name, &[Kind::Declared, Kind::Macro]) || build.headers.mingw.has_function(name)
        };
        // The shim has no version of a function that only Linux has, so the linker refuses it as MinGW's would.
        let not_in_mingw = others.iter().filter(|name| written.contains(name.as_str()) && !is_mingws(name));
        wrapped.extend(not_in_mingw.cloned());

        let mut said = build.link(folder, library, &wrapped, &others)?;
        said.log = said.log.replace("__wrap_", "");
        if let Err(error) = said.succeeded(&build.files) {
            let first = error.messages().into_iter().next();
            let missing = first.as_ref().and_then(|first| first.unknown_name()).filter(|name| *name != "main");
            return Err(missing.filter(|name| is_mingws(name)).map_or(error.clone(), lacks));
        }
        match others.iter().find(|name| PAST_THE_CONSOLE.iter().any(|part| name.contains(part))) {
            Some(name) => Err(lacks(name.trim_start_matches("__isoc99_"))),
            None => Ok(()),
        }
    }
}

impl Build {
    pub fn plain_options(&self, more: &[&str]) -> Vec<OsString> {
        let mut options = self.dialect();
        if !cfg!(windows) {
            options.extend(self.our_headers());
        }
        options.extend(more.iter().map(OsString::from));
        options
    }
}

impl Program {
    /// The plain build of the same files, if this is the fast one.
    pub fn plain_build(&self) -> Option<Result<Self, Error>> {
        self.plain.as_ref().map(|plain| plain.link())
    }

    /// The fast build again, without those differences of Windows that the plain build may lack: `long` is as wide as
    /// on this machine, and `fflush(stdin)` works. There is none where the program meets no such difference.
    pub fn without_differences_of_windows(&self) -> Option<Self> {
        let build = &self.plain.as_ref()?.build;
        if build.narrows_long() {
            build.fast_with_wide_long().ok()
        } else {
            (self.keeps_input && cfg!(windows)).then(|| Self { keeps_input: false, ..self.clone() })
        }
    }
}
