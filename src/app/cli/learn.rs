//! `ttt learn`, and `--against`, which learns in passing.

use std::path::{Path, PathBuf};

use super::exit::{Error, Status};
use super::programs::{self, RunArgs};
use super::{print, tell};
use crate::app::report;
use crate::base::files;
use crate::base::text::inert_path;
use crate::coursework::judge::Options;
use crate::coursework::learn::{Lesson, Reference, Refusal};
use crate::game::standard::Coursework;
use crate::program::toolchain::{Program, Toolchain};

const MAX_REFERENCE: u64 = 1 << 30;

#[derive(clap::Args)]
pub struct Args {
    /// The reference: a C file, executable, script or Windows exe
    #[arg(value_name = "REF")]
    reference: PathBuf,
    /// The coursework file to write; ttt uses ./coursework.toml without being told
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace that file, keeping its [submission] and [rubric]
    #[arg(long)]
    force: bool,
    /// Learn only the messages and the screen, from a reference that breaks a rule
    #[arg(long)]
    keep_rules: bool,
    #[command(flatten)]
    running: RunArgs,
}

pub fn learn(args: Args) -> Result<Status, Error> {
    let mut base = Coursework::built_in().clone();
    if args.out.is_file() {
        if !args.force {
            return Err(Error::usage(format!("{}: it exists; --force replaces it", inert_path(&args.out))));
        }
        if args.out.canonicalize().ok() == args.reference.canonicalize().ok() {
            return Err(Error::usage(format!("{}: it is the reference itself", inert_path(&args.out))));
        }
        if let Ok(old) = super::coursework::read(&args.out, Coursework::parse) {
            base.submission = old.submission;
            base.rubric = old.rubric;
            base.late = old.late;
        }
    }
    let toolchain = args.running.toolchain()?;
    let program =
        programs::open(&toolchain, &args.reference).map_err(|error| programs::about(&args.reference, error))?;
    let lesson = match lesson(&program, &args.reference, &base, &args.running, args.keep_rules)? {
        Ok(lesson) => lesson,
        Err(why) => return Err(Error::Said(Status::Failed, format!("{why}\nNothing was written."))),
    };
    files::write_atomically(&args.out, lesson.coursework.to_toml().as_bytes())
        .map_err(|error| Error::writing(&args.out, error))?;
    print(report::learnt::summary(&lesson))?;
    tell(format!("wrote {}", inert_path(&args.out)));
    print(report::learnt::hand_out(&args.out))?;
    Ok(Status::Done)
}

/// Learns a reference. The outer error says that it cannot be run, and the inner one why it cannot be learnt.
pub fn lesson(
    program: &Program,
    path: &Path,
    base: &Coursework,
    running: &RunArgs,
    keeps_rules: bool,
) -> Result<Result<Lesson, String>, Error> {
    let bytes = files::read(path, MAX_REFERENCE).map_err(|error| Error::reading(path, error))?;
    let name = inert_path(path.file_name().unwrap_or_default().as_ref());
    let reference = Reference { program, name, sha256: files::sha256(&bytes), keeps_rules };
    match reference.learn(base, Options::new(running.timeout([program]), running.jobs())) {
        Ok(lesson) => Ok(Ok(lesson)),
        Err(Refusal::Toolchain(error)) => Err(programs::about(path, error)),
        Err(refusal) => {
            let why = report::learnt::refusal(&refusal, base, keeps_rules);
            Ok(Err(format!("{}: {why}", inert_path(path))))
        }
    }
}

/// The coursework that a reference follows. One that cannot be learnt is a wrong call.
pub fn against(base: &Coursework, path: &Path, toolchain: &Toolchain, running: &RunArgs) -> Result<Coursework, Error> {
    let program = programs::open_reference(toolchain, path)?;
    Ok(lesson(&program, path, base, running, false)?.map_err(Error::usage)?.coursework)
}
