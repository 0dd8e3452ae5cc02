//! The fast build: an edited copy of the source, with the shim's headers and the shim's C library.
//!
//! Whatever it cannot build is left to the plain build, so its errors are never shown.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::build::{Build, Said, WITH_LINES};
use super::compile::Family;
use super::files::File;
use super::shim::{Library, Symbols};
use super::{Console, Error, Program, narrow, unset};

impl Build {
    pub fn fast(&self) -> Result<Program, Error> {
        self.fast_with(&[], self.narrows_long())
    }

    /// The program also tells of each array index that is out of range.
    pub fn fast_with_checks(&self) -> Result<Program, Error> {
        let check = if self.family == Family::Clang { "-fsanitize=array-bounds" } else { "-fsanitize=bounds" };
        self.fast_with(&[check], self.narrows_long())
    }

    pub fn fast_with_wide_long(&self) -> Result<Program, Error> {
        self.fast_with(&[], false)
    }

    /// Whether the program has a `long`, and that is wider here than on Windows.
    pub fn narrows_long(&self) -> bool {
        !cfg!(windows) && self.files.iter().any(|file| narrow::has_long(file.source.text()))
    }

    /// Only reads the files as they are, with the shim's headers.
    pub fn read_with_fast_headers(&self) -> Result<Said, Error> {
        let folder = self.folder_with(&self.files)?;
        self.run_compiler(folder.path(), self.fast_options(&["-fsyntax-only"]), self.units())
    }

    fn fast_options(&self, more: &[&str]) -> Vec<OsString> {
        let options = ["-w", "-D__ttt_fast"].iter().chain(WITH_LINES).chain(more).map(OsString::from);
        self.dialect().into_iter().chain(self.our_headers()).chain(options).collect()
    }

    fn fast_with(&self, checks: &[&str], narrows_long: bool) -> Result<Program, Error> {
        let mut unset = Vec::new();
        let with_values = |file: &File| {
            let edits = unset::set_variables(&file.source, &mut unset);
            File { source: Arc::new(file.source.edited(&edits)), ..file.clone() }
        };
        let folder = self.folder_with(&self.files.iter().map(with_values).collect::<Vec<_>>())?;

        let said = if narrows_long {
            self.write_narrowed(folder.path())?;
            let options = self.fast_options(&[checks, &["-c", "-x", "cpp-output"]].concat());
            self.run_compiler(folder.path(), options, self.outputs("i"))?
        } else {
            self.run_compiler(folder.path(), self.fast_options(&[checks, &["-c"]].concat()), self.units())?
        };
        said.succeeded(&self.files)?;

        self.link_fast(folder.path())?;
        self.linked_program(folder, unset, Console::Fast)
    }

    /// Preprocesses each unit into a file that ends in `.i`, with `long` narrowed.
    fn write_narrowed(&self, folder: &Path) -> Result<(), Error> {
        let is_students = |path: &str| {
            let name = path.strip_prefix("ttt-headers/../").or(path.strip_prefix("./")).unwrap_or(path);
            self.files.iter().any(|file| file.on_disk == name)
        };
        for (unit, output) in self.units().zip(self.outputs("i")) {
            self.run_compiler(folder, self.fast_options(&["-E"]), [unit, Path::new("-o"), &output])?
                .succeeded(&self.files)?;
            let mut text = fs::read(folder.join(&output))?;
            narrow::narrow(&mut text, is_students);
            fs::write(folder.join(&output), text)?;
        }
        Ok(())
    }

    /// One process plays many cases, so the program may keep no state where the shim cannot put it back.
    fn link_fast(&self, folder: &Path) -> Result<(), Error> {
        let library = Library::fast(&self.toolchain, &self.compiler)?;
        let symbols = Symbols::of(self.outputs("o").iter().map(|object| folder.join(object)))?;
        if symbols.has_thread_locals || !symbols.wanted.iter().all(|name| library.covers(name)) {
            return Err(Error::Unsupported("it needs more than the shim's library has".into()));
        }
        let (wrapped, others): (BTreeSet<_>, _) = symbols.wanted.into_iter().partition(|name| library.replaces(name));
        self.link(folder, library, &wrapped, &others)?.succeeded(&self.files).map(drop)
    }
}
