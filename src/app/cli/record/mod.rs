//! `ttt record`: writes snapshots, or the expected outputs of an exercise.

mod outputs;

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::cases::CaseArgs;
use super::exercise::{ExerciseArgs, Task};
use super::exit::{Error, INTERRUPTED, Status};
use super::programs::{self, RunArgs};
use super::{print, print_styled, prune, tell};
use crate::app::report;
use crate::base::text::count;
use crate::base::{files, interrupt};
use crate::coursework::check::{self, Fixture, Played};
use crate::coursework::judge::Options;
use crate::coursework::learn::{Recording, transcripts};
use crate::coursework::words;
use crate::game::dialogue::Engine;
use crate::transcript::compare::Compare;
use crate::transcript::{FixtureFailure, Problem};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    cases: CaseArgs,
    /// Record this C file, executable, script or Windows exe instead of the engine
    #[arg(long, value_name = "P")]
    program: Option<PathBuf>,
    /// Also replace snapshots that differ
    #[arg(long)]
    force: bool,
    /// Also delete the snapshots that have no script
    #[arg(long, conflicts_with = "size")]
    prune: bool,
    #[command(flatten)]
    exercise: ExerciseArgs,
    #[command(flatten)]
    running: RunArgs,
}

/// What became of the cases.
#[derive(Default)]
struct Tally {
    written: usize,
    unchanged: usize,
    skipped: usize,
    left_alone: usize,
    /// Why cases were left alone. They are told together, so that one regression is told once.
    failures: Vec<FixtureFailure>,
    /// Whether the program broke the rules, in which case no snapshot may change.
    is_refused: bool,
}

pub fn record(args: Args) -> Result<Status, Error> {
    match args.exercise.task(&args.cases.coursework)? {
        Task::Game(coursework) => record_snapshots(&args, &Engine::new(&coursework)),
        Task::Console(task) => outputs::record(&args, &task),
    }
}

fn record_snapshots(args: &Args, engine: &Engine) -> Result<Status, Error> {
    let all = args.cases.on_disk()?;
    if args.prune {
        if args.cases.borrows_snapshots() {
            return Err(Error::usage(
                "--prune would delete the snapshots of the scripts in ./fixtures. With --fixtures, give --snapshots too",
            ));
        }
        prune::refuse_to_delete_all(&all, args.cases.folders())?;
    }
    let fixtures = args.cases.filtered(all, engine);
    if args.prune {
        args.cases.require(fixtures.names(), fixtures.count())?;
    } else {
        args.cases.require(fixtures.cases.iter().map(Fixture::name), fixtures.cases.len())?;
    }

    let mut tally = Tally::default();
    match &args.program {
        None => record_engine(args, engine, &fixtures.cases, &mut tally)?,
        Some(path) => record_program(args, path, engine, &fixtures.cases, &mut tally)?,
    }
    tally.tell_failures()?;

    let mut deleted = String::new();
    if args.prune && !tally.is_refused {
        let pruned = prune::prune(&fixtures.orphans, args.cases.folders().snapshots)?;
        tally.left_alone += fixtures.orphans.len() - pruned;
        deleted = format!(", {pruned} deleted");
    } else if !fixtures.orphans.is_empty() {
        let orphans = count(fixtures.orphans.len(), "snapshot");
        tell(format!("note: `ttt check` will fail for {orphans} without a script, which --prune deletes"));
    }
    tally.finish(&deleted)
}

fn record_engine(args: &Args, engine: &Engine, cases: &[Fixture], tally: &mut Tally) -> Result<(), Error> {
    interrupt::on_interrupt(|| INTERRUPTED).map_err(Error::machine)?;
    for case in cases {
        match case.play(engine) {
            Ok(played) => tally.store(case, &played, &played.transcript, args.force)?,
            Err(failure) => tally.leave(failure),
        }
    }
    Ok(())
}

fn record_program(
    args: &Args,
    path: &Path,
    engine: &Engine,
    cases: &[Fixture],
    tally: &mut Tally,
) -> Result<(), Error> {
    let toolchain = args.running.toolchain()?;
    let program = programs::open(&toolchain, path).map_err(|error| programs::about(path, error))?;
    let mut scripts = Vec::new();
    let mut sessions = Vec::new();
    for case in cases {
        match case.play_for_program(engine) {
            Err(failure) => tally.leave(failure),
            Ok(None) => tally.skipped += 1,
            Ok(Some((session, played))) => {
                sessions.push(session);
                scripts.push((case, played));
            }
        }
    }
    let options = Options::new(args.running.timeout([&program]), args.running.jobs());
    let recording = transcripts(&program, engine.coursework(), &sessions, options);
    match recording.map_err(|error| programs::about(path, error))? {
        Recording::Refused(finding) => {
            let mut description = words::finding::describe(&finding, engine.coursework());
            description.explanation += " So nothing was recorded.";
            print_styled(&report::text::program_fault(&description, 1, "", false))?;
            tally.left_alone += scripts.len();
            tally.is_refused = true;
        }
        Recording::Done(transcripts) => {
            let unplayed = transcripts.iter().filter(|transcript| transcript.is_none()).count();
            if unplayed > 0 {
                tell(format!(
                    "note: {} skipped, for a size that the program does not play or refuse",
                    count(unplayed, "case")
                ));
            }
            tally.skipped += unplayed;
            for ((case, played), transcript) in scripts.iter().zip(transcripts) {
                if let Some(transcript) = transcript {
                    tally.store(case, played, &transcript, args.force)?;
                }
            }
        }
    }
    Ok(())
}

fn write_snapshot(path: &Path, transcript: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    files::write_atomically(path, transcript)
}

impl Tally {
    fn store(&mut self, case: &Fixture, played: &Played, transcript: &[u8], force: bool) -> Result<(), Error> {
        if let Some(remark) = &played.remark {
            tell(format!("note: {remark}"));
        }
        match check::failure(case, played, transcript, Compare::Bytes) {
            None => self.unchanged += 1,
            Some(failure) if !force && !matches!(failure.problem, Problem::NoSnapshot) => {
                self.leave(failure);
            }
            Some(_) => {
                let path = &case.files.snapshot;
                write_snapshot(path, transcript).map_err(|error| Error::writing(path, error))?;
                self.written += 1;
                print(format!("wrote {}\n", case.shown_snapshot()))?;
            }
        }
        Ok(())
    }

    fn leave(&mut self, failure: FixtureFailure) {
        self.left_alone += 1;
        self.failures.push(failure);
    }

    /// Prints the counts, with `more` after them.
    fn finish(&self, more: &str) -> Result<Status, Error> {
        let Self { written, unchanged, skipped, left_alone, .. } = self;
        print(format!("{written} written, {unchanged} unchanged, {skipped} skipped, {left_alone} left alone{more}\n"))?;
        Ok(if *left_alone == 0 { Status::Done } else { Status::Failed })
    }

    fn tell_failures(&self) -> Result<(), Error> {
        for (number, description) in (1..).zip(report::regression::describe_each_once(&self.failures)) {
            print_styled(&report::text::fixture_fault(&description, number, false))?;
        }
        if self.failures.iter().any(|failure| matches!(failure.problem, Problem::Mismatch(_))) {
            print("A snapshot that differs is left alone; --force replaces it.\n")?;
        }
        Ok(())
    }
}
