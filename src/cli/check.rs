//! `ttt check`: holds the engine or a program against the cases, and prints the verdict.

use std::path::{Path, PathBuf};

use super::cases::CaseArgs;
use super::exit::{Error, Status, shown};
use super::programs::{self, RunArgs};
use super::{print, print_styled, progress_bar};
use crate::check::{self, Failure, Fixtures, Options, Plan, Verdict};
use crate::compare::Compare;
use crate::dialogue::Engine;
use crate::{report, suite, toolchain};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    cases: CaseArgs,
    /// How strictly to compare
    #[arg(long, default_value = "bytes")]
    compare: Strictness,
    /// The report's format
    #[arg(long, default_value = "text")]
    format: Format,
    /// Check this C file, executable, script or Windows exe instead of the engine
    #[arg(long, value_name = "P")]
    program: Option<PathBuf>,
    /// Expect this program's output instead of the engine's
    #[arg(long, value_name = "REF", requires = "program")]
    against: Option<PathBuf>,
    /// The cases for a program [default: fixtures and rules]
    #[arg(long, requires = "program")]
    suite: Option<Suite>,
    #[command(flatten)]
    running: RunArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Strictness {
    /// No difference at all
    Bytes,
    /// Ignore line endings, spaces before a newline, and a final newline
    Screen,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Junit,
    Github,
    Html,
    Gradescope,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Suite {
    /// The scripts and their snapshots
    Fixtures,
    /// Cases generated from the rules, on every size
    Rules,
    /// All 255,168 games of 3x3
    Exhaustive,
}

pub fn check(args: Args) -> Result<Status, Error> {
    let compare = match args.compare {
        Strictness::Bytes => Compare::Bytes,
        Strictness::Screen => Compare::Screen,
    };
    let engine = &Engine::new(&args.cases.coursework.load()?);
    let verdict = match &args.program {
        Some(path) => check_program(&args, engine, path, compare)?,
        None => {
            let fixtures = args.cases.on_disk_or_built_in(engine)?;
            args.cases.require(fixtures.cases.iter().map(|case| &*case.name), fixtures.cases.len())?;
            check::check_engine(engine, &fixtures, compare)
        }
    };
    match args.format {
        Format::Text => print_styled(&report::text::verdict(&verdict)),
        Format::Json => print(report::json::verdict(&verdict)),
        Format::Junit => print(report::ci::junit(&verdict)),
        Format::Github => print(report::ci::github(&verdict)),
        Format::Html => print(report::html::verdict(&verdict)),
        Format::Gradescope => print(report::json::gradescope(&verdict)),
    }?;
    Ok(if verdict.failures.is_empty() { Status::Done } else { Status::Failed })
}

fn check_program(args: &Args, engine: &Engine, path: &Path, compare: Compare) -> Result<Verdict, Error> {
    let fixtures = match args.suite {
        None | Some(Suite::Fixtures) => args.cases.on_disk_or_built_in(engine)?,
        Some(_) => Fixtures::default(),
    };
    let toolchain = args.running.toolchain()?;
    // The cases are generated while the compiler works.
    let (plan, program) = std::thread::scope(|scope| {
        let program = scope.spawn(|| programs::open(&toolchain, path));
        (plan(args, engine, &fixtures), program.join().expect("preparing a program does not panic"))
    });
    args.cases.require(plan.names(), plan.weight())?;
    let mut verdict = match program {
        Err(toolchain::Error::Compile { reason, line, log, .. }) => {
            plan.fail_all(Failure { file: Some((shown(path), line)), ..Failure::of_compiler(reason, log) })
        }
        Err(error) => return Err(programs::about(path, error)),
        Ok(program) => {
            let reference = args.against.as_ref().map(|path| programs::open_reference(&toolchain, path)).transpose()?;
            let bar = progress_bar(plan.weight(), "cases");
            let options = Options {
                compare,
                timeout: args.running.timeout(reference.iter().chain([&program])),
                jobs: args.running.jobs(),
                reference: reference.as_ref(),
                reference_for_fixtures: args.cases.snapshots.is_none(),
                progress: &|done| bar.inc(done as u64),
            };
            let mut verdict =
                check::check_program(&program, plan, &options).map_err(|error| match (&error, &args.against) {
                    (toolchain::Error::Unusable(_), Some(reference)) => programs::about(reference, error),
                    _ => programs::about(path, error),
                })?;
            if verdict.failures.is_empty() {
                verdict.notes.extend(check::relies_on_luck(&program, &toolchain, options.timeout));
            }
            verdict
        }
    };
    if verdict.failures.iter().flat_map(|failure| &failure.log).any(|line| line.contains("Permission denied")) {
        verdict
            .notes
            .push("programs and the compiler may read only the system's files; --allow-read adds others".into());
    }
    for failure in &mut verdict.failures {
        failure.file.get_or_insert_with(|| (shown(path), None));
    }
    Ok(Verdict { program: Some(shown(path)), orphans: fixtures.orphan_paths(), ..verdict })
}

fn plan<'a>(args: &Args, engine: &Engine, fixtures: &'a Fixtures) -> Plan<'a> {
    let generated = match args.suite {
        None if args.cases.fixtures.is_some() => Vec::new(),
        None | Some(Suite::Rules) => suite::rules(),
        Some(Suite::Exhaustive) => suite::exhaustive(),
        Some(Suite::Fixtures) => Vec::new(),
    };
    let filters = args.cases.filters();
    let mut plan = Plan::default();
    plan.add_fixtures(engine, &fixtures.cases);
    plan.add_generated(
        generated
            .into_iter()
            .filter(|case| filters.keep(&case.name) && args.cases.size.is_none_or(|size| size == case.size)),
    );
    plan
}
