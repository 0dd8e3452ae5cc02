//! Finds a compiler or wine, and makes a program ready to run with the shim. Nothing here knows tic-tac-toe.
//!
//! [`Program::open`] leads to `two_builds.rs` for a C file, to `exe.rs` for an exe, and to `native.rs` for anything else.
//! [`Program::run`] borrows a worker from `pool.rs`, asks the shim through `protocol.rs`, and has `output.rs` read the result.

mod bare;
mod build;
mod built;
mod clears;
mod codeblocks;
mod compile;
mod compile_error;
mod environment;
mod exe;
mod fast;
mod files;
mod find;
mod headers;
mod lines;
mod link;
mod mingw;
mod narrow;
mod native;
mod newer_c;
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
mod two_builds;
mod unset;
mod variants;
mod warnings;
mod wine;

pub use environment::{Environment, Streams};
pub use output::with_form_feeds;
pub use release::CodeBlocks;
pub use tools::{Confine, Toolchain};
pub use trace::Trace;
pub use unset::UnsetVariable;
pub use warnings::Warning;

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use self::output::{Event, Signal};
use self::protocol::{Detail, Fill, Garbage, Request, Setup};
use crate::base::files::{has_extension, read};
use crate::base::text::without_crlf;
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
    /// Whether its C library would make an LF of each CRLF that it reads, as Windows' does.
    reads_as_text: bool,
    setup: Setup,
    /// The other build of the same files, if that has the last word and this one does not.
    plain: Option<Arc<two_builds::LastWord>>,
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
    fn new(toolchain: &Toolchain, launch: Launch, console: Console, folder: tempfile::TempDir) -> Self {
        let environment = toolchain.environment;
        Self {
            pool: Arc::new(pool::Pool::new(launch, folder)),
            console,
            garbage: Garbage::Nowhere,
            variant: 0,
            warnings: Vec::new(),
            has_wide_long: false,
            keeps_input: !environment.flushes_input(),
            reads_as_text: environment.is_redirected() && !environment.is_linux(),
            setup: Setup::of(environment),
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

    pub fn is_native(&self) -> bool {
        matches!(self.console, Console::Nothing)
    }

    /// What is known of its build, if it was built from C.
    fn built(&self) -> Option<&Arc<built::Built>> {
        match &self.console {
            Console::Fast(built) | Console::Plain(built) => Some(built),
            Console::Nothing | Console::Windows => None,
        }
    }

    /// Runs the program once. Any number of threads may do so at the same time.
    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Run, Error> {
        let (run, _) = self.run_with_signals(input, limits, self.garbage, Detail::Usual)?;
        Ok(run)
    }

    /// The same program with each kind of garbage in its unset variables and fresh memory, where it has zeros.
    pub fn with_garbage(&self) -> Vec<Self> {
        if self.built().is_none() {
            return Vec::new();
        }
        // A game at the console meets its unset variables in many ways, where a test may meet one only once.
        let fills = if self.setup.is_redirected { &Fill::ALL[..] } else { &[Fill::Pattern, Fill::Stale] };
        fills.iter().map(|&fill| Self { garbage: Garbage::Everywhere(fill), ..self.clone() }).collect()
    }

    /// The same program on another day, as far as the shim's clock goes. A native program has the machine's own clock.
    pub fn on_another_day(&self) -> Self {
        Self { setup: Setup { is_later: true, ..self.setup }, ..self.clone() }
    }

    fn run_with_signals(
        &self,
        input: &[u8],
        limits: Limits,
        garbage: Garbage,
        detail: Detail,
    ) -> Result<(Run, Vec<Signal>), Error> {
        let (run, mut signals) = match &self.console {
            Console::Nothing => {
                let run = self.run_new_process(input, limits)?;
                return Ok((Run { output: output::with_form_feeds(run.output), ..run }, Vec::new()));
            }
            Console::Fast(_) | Console::Plain(_) => {
                let as_text = if self.reads_as_text { Some(without_crlf(input)) } else { None };
                let request = Request {
                    input: as_text.as_deref().unwrap_or(input),
                    setup: self.setup,
                    limits,
                    garbage,
                    variant: self.variant,
                    detail,
                    keeps_input: self.keeps_input,
                    is_self_contained: matches!(self.console, Console::Fast(_)),
                };
                self.pool.with(|slot| request.send(slot))?
            }
            // Under load, wine now and then fails to start a program, so it gets a second try.
            Console::Windows => self.run_exe(input, limits).or_else(|_| self.run_exe(input, limits))?,
        };
        Ok((output::interpret(run, &mut signals), signals))
    }

    fn run_exe(&self, input: &[u8], limits: Limits) -> Result<(Run, Vec<Signal>), Error> {
        let mut run = self.run_new_process(&[&[self.setup.flags()], input].concat(), limits)?;
        let signals = output::take_signals(&mut run);
        if !Event::Starts.is_among(&signals) {
            return Err(Error::Machine("the exe did not start. Does it need a DLL that is not beside it?".into()));
        }
        Ok((run, signals))
    }

    fn run_new_process(&self, input: &[u8], limits: Limits) -> io::Result<Run> {
        self.pool.with(|slot| slot.run(input.to_vec(), limits))
    }
}
