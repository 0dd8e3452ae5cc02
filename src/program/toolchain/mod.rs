//! Finds a compiler or wine, and makes a program ready to run with the shim. Nothing here knows tic-tac-toe.

mod build;
mod built;
mod codeblocks;
mod compile;
mod compile_error;
mod exe;
mod fast;
mod files;
mod find;
mod headers;
mod lines;
mod mingw;
mod narrow;
mod native;
mod output;
mod plain;
mod play;
mod pool;
mod protocol;
mod release;
mod scratch;
mod shim;
#[cfg(all(test, target_os = "linux"))]
pub mod tests;
mod tools;
mod trace;
mod unset;
mod variants;
mod warnings;
mod wine;

pub use release::CodeBlocks;
pub use tools::{Confine, Toolchain};
pub use trace::Trace;
pub use warnings::Warning;

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use self::output::Signal;
use self::protocol::{Fill, Garbage, Request};
use crate::base::files::{has_extension, read};
use crate::program::process::{Launch, Limits, Run};
use crate::program::source::{MAX_SOURCE, Source, SourceLine};

/// Why there is no program to run.
#[derive(Clone, Debug, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub enum Error {
    /// The path names nothing that can be run.
    #[error("{0}")]
    Unusable(String),
    /// The source is at fault. `log` is the compiler's, as inert lines; `hit_limit` says that we stopped it.
    #[error("{reason}")]
    Compile { reason: String, at: Option<Box<SourceLine>>, log: Vec<String>, hit_limit: bool },
    /// This machine cannot tell what Code::Blocks would make of the source.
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

/// A program that is ready to run. Its clones share the build.
#[derive(Clone)]
pub struct Program {
    pool: Arc<pool::Pool>,
    console: Console,
    garbage: Garbage,
    /// What `__ttt_variant()` gives.
    variant: usize,
    /// What the compiler said of a C file.
    pub warnings: Vec<Warning>,
    /// Whether it has a `long` of 64 bits, where Code::Blocks would give it 32.
    pub has_wide_long: bool,
    /// Whether `fflush(stdin)` does nothing.
    keeps_input: bool,
    /// The other build of the same files, if this is the fast one.
    plain: Option<Arc<plain::Plain>>,
}

/// What stands between the program and its standard streams.
#[derive(Clone)]
enum Console {
    Nothing,
    /// `shim/library/` with its own C library, linked into a C file.
    Fast(Arc<built::Built>),
    /// `shim/library/` on glibc, linked into a C file.
    Plain(Arc<built::Built>),
    /// `shim/windows.c`, loaded into an exe.
    Windows,
}

impl Program {
    fn new(launch: Launch, console: Console, folder: tempfile::TempDir) -> Self {
        Self {
            pool: Arc::new(pool::Pool::new(launch, folder)),
            console,
            garbage: Garbage::Nowhere,
            variant: 0,
            warnings: Vec::new(),
            has_wide_long: false,
            keeps_input: false,
            plain: None,
        }
    }

    /// Prepares a C file, a Windows exe or a native program.
    pub fn open(toolchain: &Toolchain, path: &Path) -> Result<Self, Error> {
        let unreadable = |error: io::Error| Error::Unusable(format!("cannot read it: {error}"));
        if !path.metadata().map_err(unreadable)?.is_file() {
            return Err(Error::Unusable("it is not a file".into()));
        }
        if has_extension(path, "c") {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let source = Source::new(name, read(path, MAX_SOURCE).map_err(unreadable)?);
            return Self::compile(toolchain, &[Arc::new(source)]);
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
        Ok(self.run_with_signals(input, limits, self.garbage, false)?.0)
    }

    /// The same program with each kind of garbage in its unset variables and fresh memory, where it has zeros.
    pub fn with_garbage(&self) -> Vec<Self> {
        let twin = |fill| Self { garbage: Garbage::Everywhere(fill), ..self.clone() };
        self.built().map_or(Vec::new(), |_| Fill::ALL.map(twin).into())
    }

    fn run_with_signals(
        &self,
        input: &[u8],
        limits: Limits,
        garbage: Garbage,
        traces: bool,
    ) -> Result<(Run, Vec<Signal>), Error> {
        let run_anew = || self.pool.with(|slot| slot.run(input.to_vec(), limits));
        let (run, mut signals) = match &self.console {
            Console::Nothing => {
                let run = run_anew()?;
                return Ok((Run { output: output::with_form_feeds(run.output), ..run }, Vec::new()));
            }
            Console::Fast(_) | Console::Plain(_) => {
                let request = Request {
                    input,
                    limits,
                    garbage,
                    variant: self.variant,
                    traces,
                    keeps_input: self.keeps_input,
                    is_self_contained: matches!(self.console, Console::Fast(_)),
                };
                self.pool.with(|slot| request.send(slot))?
            }
            Console::Windows => {
                let start = || {
                    let mut run = run_anew()?;
                    let signals = output::take_signals(&mut run);
                    let absent =
                        || Error::Machine("the exe did not start. Does it need a DLL that is not beside it?".into());
                    signals.iter().any(|signal| signal.letter == b's').then_some((run, signals)).ok_or_else(absent)
                };
                // Under load, wine now and then fails to start a program.
                start().or_else(|_| start())?
            }
        };
        Ok((output::interpret(run, &mut signals), signals))
    }
}
