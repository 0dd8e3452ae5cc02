//! The plain build: the student's source, untouched, with the compiler's own headers and C library.
//!
//! On Windows it is what Code::Blocks builds. On Linux only the console, the clock, `rand` and the headers of Windows
//! are the shim's. It is linked only when it must run, which for most right programs is never.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::build::{Build, WITH_LINES};
use super::compile_error::lacks;
use super::link::{self, Calls, PROGRAM};
use super::shim::Library;
use super::{Console, Error, Program, Warning, codeblocks, exe, warnings};
use crate::program::source::{tokens, words};

/// A call of glibc whose name holds one of these would go round the shim's console.
const PAST_THE_CONSOLE: &[&str] = &["wprintf", "wscanf", "putw", "getw", "popen", "fdopen"];

/// A program that compiles, and is not yet linked.
pub struct Plain {
    pub build: Arc<Build>,
    /// The assembly of each unit, in their order.
    assembly: Vec<Vec<u8>>,
    pub warnings: Vec<Warning>,
}

impl Plain {
    /// Goes as far as assembly, since some warnings come only while code is made.
    pub fn translate(build: &Arc<Build>) -> Result<Self, Error> {
        let folder = build.folder_with(&build.files)?;
        let options = build.plain_options(&[&["-S", "-Wall"], WITH_LINES].concat());
        let translated = build.run_compiler(folder.path(), options, build.units())?;
        match &build.codeblocks {
            Some(codeblocks) => codeblocks::require_success(build, codeblocks, &translated)?,
            None => translated.require_success(&build.files)?,
        }

        let mut assembly = Vec::new();
        for name in build.outputs("s") {
            let text = fs::read(folder.path().join(name)).map_err(|_| build.compiler.broken("it writes no output"))?;
            assembly.push(text);
        }
        Ok(Self { build: build.clone(), assembly, warnings: warnings::read(&translated.log, &build.files) })
    }

    pub fn link(&self) -> Result<Program, Error> {
        let build = &self.build;
        let folder = build.toolchain.new_folder()?;
        let program = if cfg!(windows) {
            self.write_assembly(folder.path(), &BTreeSet::new())?;
            build.run_compiler(folder.path(), ["-o", PROGRAM], build.outputs("s"))?.require_success(&build.files)?;
            exe::prepare(&build.toolchain, &folder.path().join(PROGRAM))?
        } else {
            self.link_with_shim(folder.path())?;
            link::program_in(build, folder, Vec::new(), Console::Plain)?
        };
        Ok(Program { warnings: self.warnings.clone(), has_wide_long: build.has_wide_long, ..program })
    }

    fn link_with_shim(&self, folder: &Path) -> Result<(), Error> {
        let build = &self.build;
        let library = Library::plain(build)?;
        self.assemble(folder, &BTreeSet::new())?;
        let symbols = build.symbols_in(folder)?;

        // A program may have an `mmap` of its own, which the shim must not call in place of the system's.
        let in_the_way = &symbols.defined & &library.imports;
        if !in_the_way.is_empty() {
            self.assemble(folder, &in_the_way)?;
        }

        // The shim has no version of a function that only Linux has. So if such a call is sent there, the linker
        // refuses it as MinGW's would.
        let mut calls = Calls::sort(symbols.wanted, library);
        calls.to_shim.extend(self.only_of_linux(&calls.to_system));

        let mut linked = link::run_linker(build, folder, library, &calls)?;
        // The messages must name each function as the student does.
        linked.log = linked.log.replace("__wrap_", "");
        linked.require_success(&build.files).map_err(|error| self.blame(error))?;

        match calls.to_system.iter().find(|name| PAST_THE_CONSOLE.iter().any(|part| name.contains(part))) {
            Some(name) => Err(lacks(name.trim_start_matches("__isoc99_"))),
            None => Ok(()),
        }
    }

    /// Those of the functions that the student calls, and MinGW lacks. The compiler adds calls of its own, which are no
    /// concern of the student's.
    fn only_of_linux(&self, functions: &BTreeSet<String>) -> Vec<String> {
        let Some(codeblocks) = &self.build.codeblocks else { return Vec::new() };
        let written: BTreeSet<_> = self.build.files.iter().flat_map(|file| words(file.source.text())).collect();
        let students = functions.iter().filter(|name| written.contains(name.as_str()));
        students.filter(|name| !codeblocks.would_link(name)).cloned().collect()
    }

    /// A function that the linker misses is our lack, and not the student's error, if MinGW has it.
    fn blame(&self, linker_error: Error) -> Error {
        if let Some(message) = linker_error.first_message()
            && let Some(name) = message.unknown_name()
            && name != "main"
            && self.build.codeblocks.as_ref().is_some_and(|codeblocks| codeblocks.would_link(name))
        {
            return lacks(name);
        }
        linker_error
    }

    fn assemble(&self, folder: &Path, to_rename: &BTreeSet<String>) -> Result<(), Error> {
        let build = &self.build;
        self.write_assembly(folder, to_rename)?;
        build.run_compiler(folder, ["-c"], build.outputs("s"))?.require_success(&build.files)
    }

    fn write_assembly(&self, folder: &Path, to_rename: &BTreeSet<String>) -> Result<(), Error> {
        for (name, assembly) in self.build.outputs("s").iter().zip(&self.assembly) {
            fs::write(folder.join(name), renamed(assembly, to_rename))?;
        }
        Ok(())
    }
}

/// The assembly, with a prefix before each of these symbols.
fn renamed(assembly: &[u8], symbols: &BTreeSet<String>) -> Vec<u8> {
    let mut text = Vec::new();
    let mut copied_to = 0;
    for token in tokens(assembly) {
        if token.word().is_some_and(|word| symbols.contains(word)) {
            text.extend_from_slice(&assembly[copied_to..token.range.start]);
            text.extend_from_slice(b"__ttt_students_");
            copied_to = token.range.start;
        }
    }
    text.extend_from_slice(&assembly[copied_to..]);
    text
}
