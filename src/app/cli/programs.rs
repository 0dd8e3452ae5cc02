//! The arguments that govern other programs, and what the user is told about running them.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use super::exit::{Error, INTERRUPTED, Status};
use super::tell;
use crate::base::parallel;
use crate::base::text::inert_path;
use crate::program::process;
use crate::program::toolchain::{self, Confine, Program, Toolchain};

/// A job may build a file and the shim at once, each with a few threads and three of the compiler's processes.
const TASKS_PER_JOB: usize = 12;

const NO_TASKS: &str = "a limit on processes leaves too little room. Raise `ulimit -u`, or the container's limit";

const WAYS_TO_CONFINE: &str = "A student's program could do harm here, so none was run.\n\
    Mark the class on a Linux that has Landlock. On Windows, WSL 2 is one: type `wsl --install`, and use the Linux ttt \
    there.\n\
    If you trust every program, or can throw this machine away, add --no-sandbox.\n\
    For a file of your own, use `ttt check`.";

#[derive(clap::Args)]
#[command(next_help_heading = "Running programs")]
pub struct RunArgs {
    /// The time that a program may compute or sleep in one case [default: 2, or 10 under wine]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// How many programs run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<u8>>,
    /// Let confined programs also read this file or folder
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// Do not confine programs; only for code that you trust
    #[arg(long, conflicts_with = "allow_read")]
    no_sandbox: bool,
    #[arg(skip)]
    possible_jobs: OnceLock<usize>,
}

fn seconds(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds) if (0.01..=86_400.0).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give a number of seconds from 0.01 to 86400".into()),
    }
}

impl RunArgs {
    pub fn jobs(&self) -> usize {
        self.possible_jobs().max(1)
    }

    /// The number of jobs that was asked for, or fewer if a limit on processes leaves no room for them.
    fn possible_jobs(&self) -> usize {
        *self.possible_jobs.get_or_init(|| {
            let wanted = self.jobs.map_or_else(parallel::cores, |jobs| jobs.get().into());
            parallel::room_for_tasks(wanted * TASKS_PER_JOB) / TASKS_PER_JOB
        })
    }

    pub fn timeout<'a>(&self, programs: impl IntoIterator<Item = &'a Program>) -> Duration {
        let usual_seconds = if programs.into_iter().any(Program::uses_wine) { 10 } else { 2 };
        self.timeout.unwrap_or(Duration::from_secs(usual_seconds))
    }

    pub fn toolchain(&self) -> Result<Toolchain, Error> {
        let confine = self.confine()?;
        self.try_machine()?;
        let toolchain = Toolchain::open(confine, INTERRUPTED).map_err(Error::machine)?;
        if let Some(gap) = toolchain.confinement_gap() {
            tell(format!("warning: {gap}"));
        }
        Ok(toolchain)
    }

    fn confine(&self) -> Result<Confine, Error> {
        if self.no_sandbox {
            return Ok(Confine::No);
        }
        let readable =
            self.allow_read.iter().map(|path| path.canonicalize().map_err(|error| Error::reading(path, error)));
        Ok(Confine::Yes { readable: readable.collect::<Result<_, _>>()? })
    }

    /// Refuses to run other people's programs unconfined, since a warning would come too late.
    pub fn toolchain_for_strangers(&self) -> Result<Toolchain, Error> {
        match process::confinement_gap() {
            Some(gap) if !self.no_sandbox => Err(Error::machine(format!("{gap}. {WAYS_TO_CONFINE}"))),
            _ => self.toolchain(),
        }
    }

    /// Finds the machine's faults now. Later they would look like the compiler's or the program's.
    fn try_machine(&self) -> Result<(), Error> {
        if self.possible_jobs() == 0 {
            return Err(Error::machine(NO_TASKS));
        }
        if self.no_sandbox {
            return Ok(());
        }
        process::try_confinement().map_err(|error| {
            Error::machine(format!("cannot confine programs: {error}. --no-sandbox runs code that you trust without"))
        })
    }
}

pub fn open(toolchain: &Toolchain, path: &Path) -> Result<Program, toolchain::Error> {
    let program = Program::open(toolchain, path)?;
    if program.uses_wine() {
        tell(format!("warning: {} runs under wine, where it is not confined", inert_path(path)));
    }
    if program.is_native() && cfg!(target_os = "linux") && !process::fixes_addresses() {
        tell(format!(
            "warning: this container refuses `personality`, so the addresses in {} vary from run to run. Those in a \
             .c file do not",
            inert_path(path)
        ));
    }
    Ok(program)
}

/// Opens the program that stands for the truth. If that does not compile, the call is wrong.
pub fn open_reference(toolchain: &Toolchain, path: &Path) -> Result<Program, Error> {
    open(toolchain, path).map_err(|error| match about(path, error) {
        Error::Said(Status::Failed, message) => Error::usage(message),
        other => other,
    })
}

/// The error for the command line, with the program's path in front.
pub fn about(path: &Path, error: toolchain::Error) -> Error {
    let status = match error {
        toolchain::Error::Compile { .. } => Status::Failed,
        toolchain::Error::Unusable(_) => Status::Usage,
        toolchain::Error::Unsupported(_) | toolchain::Error::Machine(_) => Status::Machine,
    };
    Error::Said(status, format!("{}: {error}", inert_path(path)))
}
