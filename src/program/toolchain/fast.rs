//! The fast build: an edited copy of the source, with the shim's headers and the shim's C library.
//!
//! Whatever it cannot build is left to the plain build, so its errors are never shown.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::build::{Build, CompilerRun, WITH_LINES};
use super::compile::Family;
use super::files::File;
use super::link::{self, Calls};
use super::shim::Library;
use super::{Console, Error, Program, narrow, unset};

/// What becomes of the program's `long`.
enum Long {
    /// It gets the 32 bits that it has on Windows.
    Narrowed,
    Untouched,
}

impl Long {
    fn as_on_windows(build: &Build) -> Self {
        if build.has_wide_long { Self::Narrowed } else { Self::Untouched }
    }
}

/// Builds a program that tells of each array index that is out of range.
pub fn with_index_checks(build: &Build) -> Result<Program, Error> {
    let check = if build.family == Family::Clang { "-fsanitize=array-bounds" } else { "-fsanitize=bounds" };
    compile_and_link(build, &[check], Long::as_on_windows(build))
}

pub fn without_index_checks(build: &Build) -> Result<Program, Error> {
    compile_and_link(build, &[], Long::as_on_windows(build))
}

pub fn with_wide_long(build: &Build) -> Result<Program, Error> {
    compile_and_link(build, &[], Long::Untouched)
}

/// Has the compiler only read the files, unedited, with the shim's headers.
pub fn check_syntax(build: &Build) -> Result<CompilerRun, Error> {
    let folder = build.folder_with(&build.files)?;
    build.run_compiler(folder.path(), options(build, &["-fsyntax-only"]), build.units())
}

fn options(build: &Build, more: &[&str]) -> Vec<OsString> {
    let mut options = build.dialect();
    options.extend(build.header_options());
    if build.toolchain.environment.is_linux() {
        options.push("-D__ttt_as_linux".into());
    }
    options.extend(
        [&["-w", "-fno-stack-protector", "-D__ttt_fast"], WITH_LINES, more].concat().into_iter().map(OsString::from),
    );
    options
}

fn compile_and_link(build: &Build, checks: &[&str], long: Long) -> Result<Program, Error> {
    let mut unset_variables = Vec::new();
    let mut edited_files = Vec::new();
    for file in &build.files {
        let edits = unset::set_variables(&file.source, &mut unset_variables);
        edited_files.push(File { source: Arc::new(file.source.edited(&edits)), ..file.clone() });
    }
    let folder = build.folder_with(&edited_files)?;

    let compiled = match long {
        Long::Narrowed => {
            write_narrowed(build, folder.path())?;
            let options = options(build, &[checks, &["-c", "-x", "cpp-output"]].concat());
            build.run_compiler(folder.path(), options, build.outputs("i"))?
        }
        Long::Untouched => {
            let options = options(build, &[checks, &["-c"]].concat());
            build.run_compiler(folder.path(), options, build.units())?
        }
    };
    compiled.require_success(&build.files)?;

    link_with_shim(build, folder.path())?;
    link::program_in(build, folder, unset_variables, Console::Fast)
}

/// Preprocesses each unit into a file that ends in `.i`, with `long` narrowed.
fn write_narrowed(build: &Build, folder: &Path) -> Result<(), Error> {
    // The preprocessor names a file by the way that led to it, which may be through one of our wrappers.
    let is_students = |path: &str| {
        let name = match path.rsplit_once("/../") {
            Some((way, name)) if way.starts_with("ttt-headers") => name,
            _ => path.trim_start_matches("./"),
        };
        build.files.iter().any(|file| file.on_disk == name)
    };
    for (unit, output) in build.units().zip(build.outputs("i")) {
        let preprocessed = build.run_compiler(folder, options(build, &["-E"]), [unit, Path::new("-o"), &output])?;
        preprocessed.require_success(&build.files)?;
        let mut text = fs::read(folder.join(&output))?;
        narrow::narrow(&mut text, is_students);
        fs::write(folder.join(&output), text)?;
    }
    Ok(())
}

fn link_with_shim(build: &Build, folder: &Path) -> Result<(), Error> {
    let library = Library::fast(build)?;
    let symbols = build.symbols_in(folder)?;
    // One process plays many cases, so the program may keep no state where the shim cannot put it back.
    if symbols.has_thread_locals || !symbols.wanted.iter().all(|name| library.covers(name)) {
        return Err(Error::Unsupported("it needs more than the shim's library has".into()));
    }
    let calls = Calls::sort(symbols.wanted, library);
    link::run_linker(build, folder, library, &calls)?.require_success(&build.files)
}
