//! Finds a compiler or wine, and makes a program ready to run with the shim. Nothing here knows tic-tac-toe.

mod compile;
mod diagnostics;
mod exe;
mod find;
mod native;
mod output;
mod pool;
mod scratch;
mod tools;
mod trace;
mod wine;

pub use compile::{MAX_SOURCE, SourceFile};
pub use diagnostics::Warning;
pub use tools::{Confine, Toolchain};
pub use trace::SourceLine;

use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::files;
use crate::process::{Launch, Limits, Run, on_new_threads};

/// Why there is no program to run.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The path names nothing that can be run.
    #[error("{0}")]
    Unusable(String),
    /// The source is at fault. `log` is the compiler's, as inert lines; `hit_limit` says that we stopped it.
    #[error("{reason}")]
    Compile { reason: String, line: Option<usize>, log: Vec<String>, hit_limit: bool },
    /// The source needs a part of Windows that the compatibility layer lacks.
    #[error("it uses `{0}`, which ttt's stand-in for Windows does not provide; build an exe and check that")]
    Unsupported(String),
    #[error("{0}")]
    Machine(String),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Machine(format!("cannot run the program: {error}"))
    }
}

/// A program that is ready to run.
pub struct Program {
    pool: pool::Pool,
    console: Console,
    /// What the compiler said of a C file.
    pub warnings: Vec<Warning>,
    /// The C files that it was built from on this system, if any.
    sources: Vec<SourceFile>,
    /// Holds the program's files, and goes with it.
    _folder: tempfile::TempDir,
}

/// What stands between the program and its standard streams.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Console {
    Nothing,
    /// `layer/linux.c`.
    Linux,
    /// `layer/windows.c`.
    Windows,
}

/// Runs one program, again and again, on one thread.
pub struct Runner<'a>(&'a Program);

impl Program {
    fn new(launch: Launch, console: Console, folder: tempfile::TempDir) -> Self {
        let pool = pool::Pool::new(launch, folder.path());
        Self { pool, console, warnings: Vec::new(), sources: Vec::new(), _folder: folder }
    }

    /// Prepares a C file, a Windows exe or a native program.
    pub fn open(toolchain: &Toolchain, path: &Path) -> Result<Self, Error> {
        let unreadable = |error: io::Error| Error::Unusable(format!("cannot read it: {error}"));
        if !path.metadata().map_err(unreadable)?.is_file() {
            return Err(Error::Unusable("it is not a file".into()));
        }
        if files::has_extension(path, "c") {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            return Self::compile(
                toolchain,
                &[SourceFile { name, bytes: files::read(path, MAX_SOURCE).map_err(unreadable)? }],
            );
        }
        let mut magic = Vec::new();
        std::fs::File::open(path).and_then(|file| file.take(4).read_to_end(&mut magic)).map_err(unreadable)?;
        let path = std::path::absolute(path).map_err(unreadable)?;
        if magic.starts_with(b"MZ") {
            exe::prepare(toolchain, &path)
        } else {
            native::prepare(toolchain, &path, &magic)
        }
    }

    pub fn uses_wine(&self) -> bool {
        self.console == Console::Windows && !cfg!(windows)
    }

    /// Calls `work` for each index below `count`, on `jobs` threads, and gives the results in order.
    pub fn each<T: Send>(
        &self,
        jobs: usize,
        count: usize,
        work: impl Fn(&mut Runner, usize) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let next = AtomicUsize::new(0);
        let share = || {
            let mut runner = Runner(self);
            let indexes =
                std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&index| index < count);
            let done: Result<Vec<_>, _> = indexes.map(|index| Ok((index, work(&mut runner, index)?))).collect();
            done.inspect_err(|_: &Error| next.store(count, Ordering::Relaxed))
        };
        let mut results = Vec::with_capacity(count);
        for done in on_new_threads(jobs.min(count), share) {
            results.extend(done?);
        }
        results.sort_by_key(|(index, _)| *index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }

    /// Runs the program once. Any number of threads may do so at the same time.
    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Run, Error> {
        output::interpret(self.pool.with(|slot| slot.run(input.to_vec(), limits))?, self.console)
    }
}

impl Runner<'_> {
    pub fn run(&mut self, input: &[u8], limits: Limits) -> Result<Run, Error> {
        self.0.run(input, limits)
    }
}
