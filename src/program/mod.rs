//! Builds, confines and runs another program. Nothing here knows tic-tac-toe.

mod compile;
mod diagnostics;
mod exe;
mod native;
mod output;
mod workshop;

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod os;
#[cfg(not(target_os = "linux"))]
#[path = "portable.rs"]
mod os;

pub use compile::{MAX_SOURCE, SourceFile};
pub use diagnostics::Warning;
pub use workshop::{Confine, Workshop};

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crate::files;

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
    launch: Launch,
    console: Console,
    /// What the compiler said of a C file.
    pub warnings: Vec<Warning>,
    /// The C files that it was built from on this system, if any.
    sources: Vec<SourceFile>,
    /// Holds the program's files, and goes with it.
    folder: tempfile::TempDir,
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

/// How to start a process.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
struct Launch {
    program: PathBuf,
    args: Vec<OsString>,
    /// Added to a minimal environment if the process is confined, and otherwise to ours.
    env: Vec<(&'static str, OsString)>,
    confinement: Option<Confinement>,
}

#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
struct Confinement {
    /// What it may read, beyond the system's programs and libraries.
    readable: Vec<PathBuf>,
    memory: u64,
    /// Whether it may neither start processes nor reserve more address space than `memory`.
    single_process: bool,
}

#[derive(Clone, Copy)]
pub struct Limits {
    /// Time spent computing or sleeping. Time spent waiting for a busy processor does not count.
    pub time: Duration,
    pub output: usize,
}

/// What one run of a program did.
#[derive(Debug)]
pub struct Run {
    pub output: Vec<u8>,
    /// For each line of input read, how much output came before. Unknown for a native program.
    pub reads: Option<Vec<usize>>,
    pub ending: Ending,
    /// Its standard error.
    pub errors: Vec<u8>,
    pub left_children: bool,
    pub processor_time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum Ending {
    Exited(i32),
    WantsInput,
    Spins,
    Sleeps,
    Floods,
    OutOfMemory,
    /// With the cause, as a phrase.
    Crashes(&'static str),
}

impl Run {
    /// The run that a stored transcript stands for.
    pub fn recorded(output: Vec<u8>) -> Self {
        Self {
            output,
            reads: None,
            ending: Ending::Exited(0),
            errors: Vec::new(),
            left_children: false,
            processor_time: Duration::ZERO,
        }
    }

    /// Whether its output is fit to be a reference.
    pub fn is_complete(&self) -> bool {
        matches!(self.ending, Ending::Exited(_)) && !self.output.is_empty()
    }
}

impl Ending {
    /// How a failed check of an array index ends a program.
    pub const TRAPPED: Self = Self::Crashes("an illegal instruction");

    /// Whether a run that ends so takes long.
    pub fn is_costly(self) -> bool {
        matches!(self, Self::Spins | Self::Sleeps | Self::OutOfMemory)
    }
}

/// Runs one program, again and again, on one thread.
pub struct Runner<'a> {
    worker: os::Worker<'a>,
    console: Console,
    folder: &'a Path,
}

impl Program {
    /// Prepares a C file, a Windows exe or a native program.
    pub fn open(workshop: &Workshop, path: &Path) -> Result<Self, Error> {
        let unreadable = |error: io::Error| Error::Unusable(format!("cannot read it: {error}"));
        if !path.metadata().map_err(unreadable)?.is_file() {
            return Err(Error::Unusable("it is not a file".into()));
        }
        if files::has_extension(path, "c") {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            return Self::compile(
                workshop,
                &[SourceFile { name, bytes: files::read(path, MAX_SOURCE).map_err(unreadable)? }],
            );
        }
        let mut magic = Vec::new();
        std::fs::File::open(path).and_then(|file| file.take(4).read_to_end(&mut magic)).map_err(unreadable)?;
        let path = std::path::absolute(path).map_err(unreadable)?;
        if magic.starts_with(b"MZ") { exe::prepare(workshop, &path) } else { native::prepare(workshop, &path, &magic) }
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
            let folder = tempfile::tempdir_in(self.folder.path())?;
            let worker = os::Worker::new(&self.launch, folder.path())?;
            let mut runner = Runner { worker, console: self.console, folder: folder.path() };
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

    /// Runs the program once.
    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Run, Error> {
        Ok(self.each(1, 1, |runner, _| runner.run(input, limits))?.remove(0))
    }
}

impl Runner<'_> {
    pub fn run(&mut self, input: &[u8], limits: Limits) -> Result<Run, Error> {
        let run = self.worker.run(input, limits)?;
        // A file that one run saves, such as a score, must not reach the next.
        for entry in self.folder.read_dir()? {
            let path = entry?.path();
            std::fs::remove_file(&path).or_else(|_| std::fs::remove_dir_all(&path))?;
        }
        output::interpret(run, self.console)
    }
}

/// A worker gives up some of its thread's rights for good, so each needs a thread of its own.
fn on_new_threads<T: Send>(count: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..count).map(|_| scope.spawn(&work)).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}
