//! `ttt record`: writes snapshots.

use std::path::PathBuf;

use super::cases::CaseArgs;
use super::exit::{Error, INTERRUPTED, Status};
use super::programs::{self, RunArgs};
use super::{print, print_styled, tell};
use crate::check::{self, Failure, Fixture, MAX_SNAPSHOT, Played};
use crate::compare::Compare;
use crate::dialogue::Engine;
use crate::suite::Session;
use crate::toolchain::{Program, Runner};
use crate::{files, interrupt, report};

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
    #[command(flatten)]
    running: RunArgs,
}

enum Outcome {
    Written,
    Unchanged,
    Skipped,
    Failed(Box<Failure>),
    Unwritable(Error),
}

pub fn record(args: Args) -> Result<Status, Error> {
    let engine = &Engine::new(&args.cases.coursework.load()?);
    let cases = args.cases.on_disk(engine)?.cases;
    args.cases.require(cases.iter().map(|case| &*case.name), cases.len())?;
    let outcomes = match &args.program {
        None => {
            interrupt::on_interrupt(|| INTERRUPTED).map_err(Error::machine)?;
            cases.iter().map(|case| record_engine(engine, case, args.force).unwrap_or_else(Outcome::Failed)).collect()
        }
        Some(path) => {
            let toolchain = args.running.toolchain()?;
            let program = programs::open(&toolchain, path).map_err(|error| programs::about(path, error))?;
            let mut outcomes = Vec::new();
            // Files are written here, since a thread that runs programs may not set a file's mode.
            for batch in cases.chunks(64) {
                let runs = program.each(args.running.jobs(), batch.len(), |runner, index| {
                    run(runner, engine, &batch[index], &args, &program)
                });
                outcomes.extend(batch.iter().zip(runs.map_err(|error| programs::about(path, error))?).map(
                    |(case, run)| match run {
                        Ok((played, transcript)) => store(case, &played, &transcript, args.force),
                        Err(outcome) => outcome,
                    },
                ));
            }
            outcomes
        }
    };

    let [mut written, mut unchanged, mut skipped, mut failed] = [0; 4];
    for (case, outcome) in cases.iter().zip::<Vec<_>>(outcomes) {
        match outcome {
            Outcome::Written => {
                written += 1;
                print(format!("wrote {}\n", case.shown_snapshot()))?;
            }
            Outcome::Unchanged => unchanged += 1,
            Outcome::Skipped => skipped += 1,
            Outcome::Failed(failure) => {
                print_styled(&report::text::failure(&failure, false, failed))?;
                failed += 1;
            }
            Outcome::Unwritable(error) => return Err(error),
        }
    }
    print(format!("{written} written, {unchanged} unchanged, {skipped} skipped, {failed} left alone\n"))?;
    Ok(if failed == 0 { Status::Done } else { Status::Failed })
}

fn record_engine(engine: &Engine, case: &Fixture, force: bool) -> Result<Outcome, Box<Failure>> {
    let played = case.play(engine)?;
    Ok(store(case, &played, &played.transcript, force))
}

/// A program's transcript, or the outcome of a case that has none.
fn run(
    runner: &mut Runner,
    engine: &Engine,
    case: &Fixture,
    args: &Args,
    program: &Program,
) -> Result<Result<(Played, Vec<u8>), Outcome>, crate::toolchain::Error> {
    let played = match case.play(engine) {
        Ok(played) => played,
        Err(failure) => return Ok(Err(Outcome::Failed(failure))),
    };
    let Some(answers) = played.answers_for_program() else { return Ok(Err(Outcome::Skipped)) };
    let session = Session::play(&answers);
    let run = runner.run(answers.as_bytes(), check::limits(args.running.timeout([program]), &session))?;
    if run.is_complete() && run.output.len() <= MAX_SNAPSHOT {
        return Ok(Ok((played, run.output)));
    }
    let flaws = check::Trial { answers: &answers, session: &session, reference: None, run: &run }.flaws(Compare::Bytes);
    let mut failure = flaws.into_iter().next().expect("an incomplete run has a flaw").into_failure(&case.name, 1);
    failure.explanation += " It did not play the script to its end, so nothing was recorded.";
    Ok(Err(Outcome::Failed(failure.into())))
}

fn store(case: &Fixture, played: &Played, transcript: &[u8], force: bool) -> Outcome {
    played.note.iter().for_each(|note| tell(format!("note: {note}")));
    match case.stored() {
        Ok(Some(snapshot)) if *snapshot == *transcript => return Outcome::Unchanged,
        Ok(None) => {}
        _ if force => {}
        _ => {
            let differs =
                |snapshot: std::borrow::Cow<[u8]>| check::mismatch(case, played, &snapshot, transcript, Compare::Bytes);
            if let Some(mut failure) = case.snapshot().map_or_else(Some, differs) {
                failure.explanation += " It was left alone; --force replaces it.";
                return Outcome::Failed(failure);
            }
        }
    }
    let path = &case.snapshot_path;
    let written =
        path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| files::write_atomically(path, transcript));
    written.map_or_else(|error| Outcome::Unwritable(Error::writing(path, error)), |()| Outcome::Written)
}
