//! `ttt check`: holds the engine or a program against the cases, and prints the verdict.

use std::path::{Path, PathBuf};

use super::cases::CaseArgs;
use super::exit::{Error, Status, shown};
use super::programs::{self, RunArgs};
use super::{learn, print, print_styled, progress_bar, tell};
use crate::check::{self, Fixtures, Generated, Plan, Verdict};
use crate::compare::Compare;
use crate::coursework::Coursework;
use crate::dialogue::Engine;
use crate::grade::{Loss, losses_without_running};
use crate::judge::Options;
use crate::report::{self, Report};
use crate::text::count;
use crate::toolchain;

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
    /// Take the standard from this program, as `ttt learn` would
    #[arg(long, value_name = "REF")]
    against: Option<PathBuf>,
    /// The cases for a program [default: fixtures and rules]
    #[arg(long)]
    suite: Option<Suite>,
    /// Show each fault's whole expected and actual screen
    #[arg(long)]
    verbose: bool,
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
    let format = args.format;
    let result = run(args);
    if let (Err(Error::Said(_, cause)), Format::Gradescope) = (&result, format) {
        _ = print(report::json::gradescope_error(cause));
    }
    result
}

fn run(mut args: Args) -> Result<Status, Error> {
    let compare = match args.compare {
        Strictness::Bytes => Compare::Bytes,
        Strictness::Screen => Compare::Screen,
    };
    let programs: Vec<_> = args.program.take().into_iter().chain(args.cases.take_programs()).collect();
    let mut coursework = args.cases.coursework.load()?;
    let (verdict, losses) = match &programs[..] {
        [path] => check_program(&args, &mut coursework, path, compare)?,
        [] if args.against.is_some() || args.suite.is_some() => {
            return Err(Error::usage("--against and --suite need a program: give a C file, an exe, or --program"));
        }
        [] => (check_engine(&args, &coursework, compare)?, Vec::new()),
        _ => return Err(Error::usage("check takes one program; `ttt grade` takes many")),
    };
    let report = Report::new(&verdict, &coursework, &losses);
    match args.format {
        Format::Text => print_styled(&report::text::report(&report, args.verbose)),
        Format::Json => print(report::json::report(&report)),
        Format::Junit => print(report::ci::junit(&report)),
        Format::Github => print(report::ci::github(&report)),
        Format::Html => print(report::html::report(&report)),
        Format::Gradescope => print(report::json::gradescope(&report)),
    }?;
    Ok(if verdict.failures.is_empty() { Status::Done } else { Status::Failed })
}

fn check_engine(args: &Args, coursework: &Coursework, compare: Compare) -> Result<Verdict, Error> {
    let engine = Engine::new(coursework);
    if args.cases.are_built_in() {
        if !coursework.speaks_like(Coursework::built_in()) {
            return Err(Error::usage(
                "there is no ./fixtures, and the built-in snapshots belong to the built-in coursework file. \
                 To check a program, name it",
            ));
        }
        tell("there is no ./fixtures, so the built-in cases are used");
    }
    let fixtures = args.cases.on_disk_or_built_in(&engine)?;
    args.cases.require(fixtures.cases.iter().map(|case| &*case.name), fixtures.cases.len())?;
    Ok(check::check_engine(&engine, &fixtures, compare))
}

/// The verdict, and what the file would lose whatever it plays. `coursework` becomes that of a reference.
fn check_program(
    args: &Args,
    coursework: &mut Coursework,
    path: &Path,
    compare: Compare,
) -> Result<(Verdict, Vec<Loss>), Error> {
    let toolchain = args.running.toolchain()?;
    let is_for_built_in = args.cases.are_built_in() && !coursework.speaks_like(Coursework::built_in());
    let script_engine = Engine::new(if is_for_built_in { Coursework::built_in() } else { coursework });
    let fixtures = match args.suite {
        None | Some(Suite::Fixtures) => args.cases.on_disk_or_built_in(&script_engine)?,
        Some(_) => Fixtures::default(),
    };
    let mut reference = None;
    if let Some(path) = &args.against {
        let program = programs::open_reference(&toolchain, path)?;
        match learn::try_learn(&program, path, coursework, &args.running)? {
            Ok((learnt, _)) => *coursework = learnt,
            Err(why) => {
                tell(format!("note: {why}\nIts own output is expected, case by case."));
                reference = Some(program);
            }
        }
    }
    let generated = match args.suite {
        None if args.cases.fixtures.is_some() => None,
        None | Some(Suite::Rules) => Some(Generated::Rules),
        Some(Suite::Exhaustive) => Some(Generated::Exhaustive),
        Some(Suite::Fixtures) => None,
    };
    let uses_snapshots = !is_for_built_in && (args.against.is_none() || args.cases.snapshots.is_some());
    let mut plan = Plan::new(coursework, generated, args.cases.filters(), args.cases.size);
    // The cases are generated while the compiler works.
    let ((names, weight), program) = std::thread::scope(|scope| {
        let program = scope.spawn(|| programs::open(&toolchain, path));
        let is_default = generated.is_some() && args.cases.filters().is_empty();
        plan.add_fixtures(&fixtures.cases, &script_engine, uses_snapshots.then_some(compare), !is_default);
        (plan.extent(), program.join().expect("preparing a program does not panic"))
    });
    args.cases.require(names.iter().map(String::as_str), weight)?;
    if let ([first, ..], Some(_), None) = (&plan.contradictions[..], generated, &reference) {
        return Err(Error::usage(format!(
            "{first} contradicts the coursework file in use ({} in all), so no program could conform to both. If the \
             snapshots come from a reference, run `ttt learn REF --out coursework.toml`. Then `ttt record --force` \
             makes them all follow the file. `--suite fixtures` goes by the snapshots alone",
            count(plan.contradictions.len(), "snapshot")
        )));
    }
    let (verdict, losses) = match program {
        Err(toolchain::Error::Compile { reason, at, log, .. }) => {
            (plan.fail_all(reason, at.map(|at| at.line), log), Vec::new())
        }
        Err(error) => return Err(programs::about(path, error)),
        Ok(program) => {
            let bar = progress_bar(weight, "cases");
            let timeout = args.running.timeout(reference.iter().chain([&program]));
            let options = Options {
                compare,
                progress: &|done| bar.inc(done as u64),
                ..Options::new(timeout, args.running.jobs())
            };
            let verdict =
                plan.check(&program, reference.as_ref().map(|reference| (reference, !uses_snapshots)), options);
            let verdict = verdict.map_err(|error| match (&error, &args.against) {
                (toolchain::Error::Unusable(_), Some(reference)) => programs::about(reference, error),
                _ => programs::about(path, error),
            })?;
            let is_source = crate::files::has_extension(path, "c");
            (verdict, if is_source { losses_without_running(path, &program.warnings, coursework) } else { Vec::new() })
        }
    };
    Ok((Verdict { program: Some(shown(path)), orphans: fixtures.orphan_paths(), ..verdict }, losses))
}
