//! The steps that the plain and the fast build share, as far as object files.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::compile::{Compiler, Family};
use super::files::{self, File};
use super::headers::{self, Headers};
use super::shim::Symbols;
use super::{Error, Toolchain, compile_error, narrow};
use crate::program::process::Ending;
use crate::program::source::Source;

/// Every translation takes these options.
const ALWAYS: &[&str] = &["-fdiagnostics-color=never", "-pipe", "-x", "c"];

/// These options ask for the C of Code::Blocks' gcc, whichever compiler this is.
const OF_CODEBLOCKS: &[&str] = &[
    "-std=gnu11",
    "-fsigned-char",
    "-fno-stack-protector",
    // Newer compilers make errors of these warnings, and of some more unless they are permissive.
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=return-type",
    "-fpermissive",
];

/// These options ask for line tables, in the form that every supported compiler can write.
pub const WITH_LINES: &[&str] = &["-gdwarf-4", "-g1"];

/// One program's files, and the tools for them.
pub struct Build {
    pub toolchain: Toolchain,
    pub compiler: Compiler,
    pub family: Family,
    pub files: Vec<File>,
    /// The headers of the Code::Blocks that is followed. There are none where the files are built as this machine would.
    pub codeblocks: Option<Headers>,
    /// Whether the program has a `long`, which is wider here than in that Code::Blocks.
    pub has_wide_long: bool,
}

/// How one run of the compiler ended, and what it said.
pub struct CompilerRun {
    pub ending: Ending,
    pub log: String,
}

impl CompilerRun {
    pub fn require_success(&self, files: &[File]) -> Result<(), Error> {
        match self.ending {
            Ending::Exited(0) => Ok(()),
            ending => Err(compile_error::failure(ending, &self.log, files)),
        }
    }
}

impl Build {
    pub fn new(toolchain: &Toolchain, sources: &[Arc<Source>]) -> Result<Arc<Self>, Error> {
        if !cfg!(any(target_os = "linux", windows)) {
            return Err(Error::Machine("ttt can build a C file only on Linux and on Windows".into()));
        }
        let compiler = Compiler::host()?;
        let family = compiler.family(toolchain)?;
        let files = files::prepare(sources);
        let codeblocks = toolchain.environment.codeblocks.map(|release| Headers::of(&files, release));
        let has_wide_long =
            codeblocks.is_some() && !cfg!(windows) && files.iter().any(|file| narrow::has_long(file.source.text()));
        Ok(Arc::new(Self { toolchain: toolchain.clone(), compiler, family, files, codeblocks, has_wide_long }))
    }

    /// Makes a folder for the compiler, with the headers' wrappers and these files, which may be edited copies.
    pub fn folder_with(&self, files: &[File]) -> Result<TempDir, Error> {
        let folder = self.toolchain.new_folder()?;
        for file in files {
            fs::write(folder.path().join(&file.on_disk), file.source.text())?;
        }
        match &self.codeblocks {
            Some(headers) => headers.write(&self.files, folder.path())?,
            None => headers::write_no_wrappers(folder.path())?,
        }
        Ok(folder)
    }

    /// The options that every translation takes.
    pub fn dialect(&self) -> Vec<OsString> {
        let mut options = ALWAYS.to_vec();
        if let Some(Headers { release, .. }) = self.codeblocks {
            options.extend(OF_CODEBLOCKS);
            options.extend(release.options(self.family));
        }
        if let Family::Gcc(11..) = self.family {
            // A message's column would count a tab as up to eight.
            options.push("-fdiagnostics-column-unit=byte");
        }
        options.into_iter().map(OsString::from).collect()
    }

    /// The options that put the wrappers, and then the shim's headers, before the compiler's own.
    pub fn header_options(&self) -> Vec<OsString> {
        let mut options = Vec::from(["-include", "mingw.h", "-isystem", headers::FOLDER].map(OsString::from));
        options.extend(["-isystem".into(), self.toolchain.path("shim/include").into_os_string()]);
        options
    }

    /// The options of the plain build. On Windows the compiler's own headers are MinGW's already.
    pub fn plain_options(&self, more: &[&str]) -> Vec<OsString> {
        let mut options = self.dialect();
        if self.toolchain.environment.is_linux() {
            // Ours come last, and so give only what Linux lacks, such as `conio.h`.
            options.extend(["-D__ttt_long=long", "-idirafter", headers::FOLDER, "-idirafter"].map(OsString::from));
            options.push(self.toolchain.path("shim/include").into_os_string());
        } else if !cfg!(windows) {
            options.extend(self.header_options());
        }
        options.extend(more.iter().map(OsString::from));
        options
    }

    /// The names of the files that are compiled.
    pub fn units(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().filter(|file| file.is_unit).map(|file| Path::new(&file.on_disk))
    }

    /// The names of what the compiler makes of them, such as `game.o` for the extension `o`.
    pub fn outputs(&self, extension: &str) -> Vec<PathBuf> {
        self.units().map(|unit| unit.with_extension(extension)).collect()
    }

    /// The names in the object files that the compiler has left in `folder`.
    pub fn symbols_in(&self, folder: &Path) -> Result<Symbols, Error> {
        Symbols::of(self.outputs("o").iter().map(|object| folder.join(object)))
    }

    /// Runs the compiler with the two lists of arguments, one after the other.
    pub fn run_compiler(
        &self,
        folder: &Path,
        first_args: impl IntoIterator<Item = impl Into<OsString>>,
        last_args: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<CompilerRun, Error> {
        let args = first_args.into_iter().map(Into::into).chain(last_args.into_iter().map(Into::into));
        let run = self.compiler.run(&self.toolchain, folder, args)?;
        Ok(CompilerRun { ending: run.ending, log: String::from_utf8_lossy(&run.errors).into_owned() })
    }
}
