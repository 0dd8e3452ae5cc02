//! Finds a compiler or wine, and makes a program ready to run with the shim. Nothing here knows tic-tac-toe.

mod build;
mod built;
mod compile;
mod diagnostics;
mod exe;
mod find;
mod lines;
mod native;
mod output;
mod play;
mod pool;
mod protocol;
mod rewrite;
mod scratch;
mod shim;
mod sources;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod tools;
mod trace;
mod warnings;
mod wine;

pub use sources::{MAX_SOURCE, SourceFile, SourceLine};
pub use tools::{Confine, Toolchain};
pub use warnings::Warning;

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use self::output::Mark;
use self::protocol::{Garbage, Request};
use crate::files;
use crate::process::{Launch, Limits, Run};

/// Why there is no program to run.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The path names nothing that can be run.
    #[error("{0}")]
    Unusable(String),
    /// The source is at fault. `log` is the compiler's, as inert lines; `hit_limit` says that we stopped it.
    #[error("{reason}")]
    Compile { reason: String, at: Option<Box<SourceLine>>, log: Vec<String>, hit_limit: bool },
    /// The source may be right, but needs a part of Windows that the shim lacks.
    #[error("{0}")]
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
    pool: Arc<pool::Pool>,
    console: Console,
    garbage: Garbage,
    /// What the compiler said of a C file.
    pub warnings: Vec<Warning>,
}

/// What stands between the program and its standard streams.
#[derive(Clone)]
enum Console {
    Nothing,
    /// `shim/library/`, linked into a C file.
    Library(Arc<built::Built>),
    /// `shim/windows.c`, loaded into an exe.
    Windows,
}

impl Program {
    fn new(launch: Launch, console: Console, folder: tempfile::TempDir) -> Self {
        Self {
            pool: Arc::new(pool::Pool::new(launch, folder)),
            console,
            garbage: Garbage::Nowhere,
            warnings: Vec::new(),
        }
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
        matches!(self.console, Console::Windows) && !cfg!(windows)
    }

    /// Runs the program once. Any number of threads may do so at the same time.
    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Run, Error> {
        Ok(self.run_with_marks(input, limits, self.garbage, false)?.0)
    }

    /// The same program with garbage in its unset variables and fresh memory, where it has zeros. It shares the build.
    pub fn with_garbage(&self) -> Option<Self> {
        let (pool, console) = (self.pool.clone(), self.console.clone());
        matches!(console, Console::Library(_)).then(|| Self {
            pool,
            console,
            garbage: Garbage::Everywhere,
            warnings: Vec::new(),
        })
    }

    fn run_with_marks(
        &self,
        input: &[u8],
        limits: Limits,
        garbage: Garbage,
        traces: bool,
    ) -> Result<(Run, Vec<Mark>), Error> {
        let run_anew = || self.pool.with(|slot| slot.run(input.to_vec(), limits));
        let (run, mut marks) = match &self.console {
            Console::Nothing => {
                let run = run_anew()?;
                return Ok((Run { output: output::with_form_feeds(run.output), ..run }, Vec::new()));
            }
            Console::Library(built) => {
                let request = Request { input, limits, garbage, traces, is_self_contained: built.is_self_contained };
                self.pool.with(|slot| request.send(slot))?
            }
            Console::Windows => {
                let start = || {
                    let mut run = run_anew()?;
                    let marks = output::take_marks(&mut run);
                    let absent =
                        || Error::Machine("the exe did not start. Does it need a DLL that is not beside it?".into());
                    marks.iter().any(|mark| mark.letter == b's').then_some((run, marks)).ok_or_else(absent)
                };
                // Under load, wine now and then fails to start a program.
                start().or_else(|_| start())?
            }
        };
        Ok((output::interpret(run, &mut marks), marks))
    }
}
