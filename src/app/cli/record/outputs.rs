//! `ttt record --tests`: writes the output of a reference beside each input.

use std::path::Path;

use super::{Args, Tally};
use crate::app::cli::exercise::{ConsoleTask, refuse_flags};
use crate::app::cli::exit::{Error, Status};
use crate::app::cli::{print, programs, prune, tell};
use crate::base::files;
use crate::console::record::{self, Refusal};
use crate::console::{Listing, TestFiles};
use crate::marking::Settings;
use crate::marking::description::Words;
use crate::program::source::SourceLine;
use crate::program::toolchain::{Environment, Streams};
use crate::transcript::compare::Difference;
use crate::transcript::slashed;

pub fn record(args: &Args, task: &ConsoleTask) -> Result<Status, Error> {
    refuse_flags(&args.cases.flags_of_scripts())?;
    let Some(reference) = &args.program else {
        return Err(Error::usage("name the reference whose output is to be recorded: --program REF"));
    };
    let listings = chosen_files(args, task)?;
    let tests: Vec<_> = listings.iter().flat_map(|listing| &listing.tests).collect();
    let inputs = tests.iter().map(|test| test.read_input()).collect::<Result<Vec<_>, _>>()?;

    let streams = Streams::Redirected { keeps_clears: true };
    let environment = Environment { codeblocks: task.file.tables.submission.codeblocks, streams };
    let toolchain = args.running.toolchain()?.in_environment(environment);
    let program = programs::open_reference(&toolchain, reference)?;
    let settings = Settings::new(args.running.timeout([&program]), args.running.jobs());
    let outputs = record::outputs(program, &inputs, settings).map_err(|error| programs::about(reference, error))?;

    let mut tally = Tally::default();
    for (test, output) in tests.iter().zip(outputs) {
        match output {
            Ok(output) => store(test, &output, args.force, &mut tally)?,
            Err(refusal) => {
                tally.left_alone += 1;
                print(format!("{}: not recorded. {}\n", slashed(&test.input), why(&refusal)))?;
            }
        }
    }
    let deleted = deal_with_orphans(&listings, args.prune, &mut tally)?;
    tally.finish(&deleted)
}

/// The files that the filters keep, of the hidden folder too.
fn chosen_files(args: &Args, task: &ConsoleTask) -> Result<Vec<Listing>, Error> {
    let mut listings = Listing::of_both(&task.tests, task.hidden.as_deref())?;
    let filters = args.cases.filters_in(&task.tests);
    let names = listings.iter().flat_map(|listing| &listing.tests).map(|test| test.name.as_str());
    args.cases.require_each_filter(&filters, names)?;
    for listing in &mut listings {
        // If no output has its input, the inputs have more likely been moved than given up, so --prune must not go on.
        let has_pair = listing.tests.iter().any(|test| test.output.is_some());
        if listing.tests.is_empty() || (args.prune && !has_pair) {
            listing.require_inputs()?;
        }
        listing.tests.retain(|test| filters.keep(&test.name));
        listing.orphans.retain(|orphan| filters.keep(&orphan.name));
    }
    Ok(listings)
}

fn store(test: &TestFiles, output: &[u8], force: bool, tally: &mut Tally) -> Result<(), Error> {
    let Some(path) = &test.output else { return write(&test.input.with_extension("out"), output, tally) };
    match test.difference_from(output) {
        Ok(None) => tally.unchanged += 1,
        _ if force => write(path, output, tally)?,
        Ok(Some(Difference { line, expected, actual, .. })) => {
            tally.left_alone += 1;
            let path = slashed(path);
            print(format!(
                "{path}:{line}: it has {expected} where the reference prints {actual}. --force replaces it.\n"
            ))?;
        }
        Err(error) => {
            tally.left_alone += 1;
            print(format!("{error}\n"))?;
        }
    }
    Ok(())
}

fn write(path: &Path, output: &[u8], tally: &mut Tally) -> Result<(), Error> {
    files::write_atomically(path, output).map_err(|error| Error::writing(path, error))?;
    tally.written += 1;
    let remark = if output.is_empty() { ", which is empty" } else { "" };
    print(format!("wrote {}{remark}\n", slashed(path)))
}

/// Gives what the last line is to say of them.
fn deal_with_orphans(listings: &[Listing], prunes: bool, tally: &mut Tally) -> Result<String, Error> {
    let mut deleted = 0;
    for listing in listings {
        if prunes {
            let pruned = prune::prune(&listing.orphans, &listing.folder)?;
            tally.left_alone += listing.orphans.len() - pruned;
            deleted += pruned;
        } else if let Err(error) = listing.require_inputs() {
            tell(format!("note: {error}. --prune deletes such an output"));
        }
    }
    Ok(if prunes { format!(", {deleted} deleted") } else { String::new() })
}

fn why(refusal: &Refusal) -> String {
    let see = |place: &SourceLine| format!(" See {}:{}.", place.file, place.line);
    match refusal {
        Refusal::Stops { ending, place } => {
            let Words { title, explanation } = Words::of_stop(*ending, "on this input");
            format!("{title}. {explanation}{}", place.as_ref().map(see).unwrap_or_default())
        }
        Refusal::Fails { status, log } => {
            format!("The program ends with status {status}, and this error:\n  | {}", log.join("\n  | "))
        }
        Refusal::UnsetVariable(Some(variable)) => {
            format!(
                "The output changes with the garbage in `{}`, which has no value.{}",
                variable.name,
                see(&variable.source)
            )
        }
        Refusal::UnsetVariable(None) => "The output changes with the garbage in memory that was given no value.".into(),
        Refusal::Varies(difference) => {
            let place = difference.as_ref().map(|difference| format!(", first in line {}", difference.line));
            format!(
                "Two runs give different outputs{}. Does it use the time or random numbers?",
                place.unwrap_or_default()
            )
        }
    }
}
