//! `ttt check`: holds the engine or a program against the cases, and prints the report.

mod game;
mod program;

use std::path::{Path, PathBuf};

use super::cases::CaseArgs;
use super::exercise::{ConsoleTask, ExerciseArgs, Task, refuse_flags};
use super::exit::{Error, Status};
use super::programs::RunArgs;
use super::{print, print_styled};
use crate::app::report::{self, Report};
use crate::transcript::compare::Compare;
use program::{Held, Named};

const FOR_PROGRAMS: &str = "Checking a program";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    cases: CaseArgs,
    /// How strictly to compare [default: bytes]
    #[arg(long)]
    compare: Option<Strictness>,
    /// The report's format
    #[arg(long, default_value = "text")]
    format: Format,
    /// Also show whole screens, the differences that cost nothing, and the count of cases
    #[arg(long)]
    verbose: bool,
    /// Check this C file, executable, script or Windows exe instead of the engine
    #[arg(long, value_name = "P", help_heading = FOR_PROGRAMS)]
    program: Option<PathBuf>,
    /// Take the standard from this program, as `ttt learn` would
    #[arg(long, value_name = "REF", help_heading = FOR_PROGRAMS)]
    against: Option<PathBuf>,
    /// The cases for a program [default: fixtures and rules]
    #[arg(long, help_heading = FOR_PROGRAMS)]
    suite: Option<Suite>,
    /// Let the mark decide the exit status, and not the bytes: 0 from N up, 1 below, 3 with no mark
    #[arg(long, value_name = "N", value_parser = parse_mark, help_heading = FOR_PROGRAMS)]
    min_mark: Option<f64>,
    /// Show the changed lines of each repair, and not only a hint
    #[arg(long, conflicts_with = "no_repair", help_heading = FOR_PROGRAMS)]
    show_repair: bool,
    /// Write a copy of the C file with the repairs made
    #[arg(long, value_name = "OUT.c", conflicts_with = "no_repair", help_heading = FOR_PROGRAMS)]
    repaired: Option<PathBuf>,
    /// Do not look for repairs
    #[arg(long, help_heading = FOR_PROGRAMS)]
    no_repair: bool,
    #[command(flatten)]
    exercise: ExerciseArgs,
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
    Gcc,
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
        _ = print(report::gradescope::failure(cause));
    }
    result
}

fn parse_mark(text: &str) -> Result<f64, String> {
    match text.parse::<f64>() {
        Ok(mark) if mark.is_finite() && mark >= 0.0 => Ok(mark),
        _ => Err("give a number from 0 up".into()),
    }
}

fn run(mut args: Args) -> Result<Status, Error> {
    let task = args.exercise.task(&args.cases.coursework)?;
    let mut programs = args.cases.take_programs(matches!(task, Task::Console(_)));
    if let Some(program) = args.program.take() {
        programs.push(program);
    }
    match (task, &programs[..]) {
        (Task::Game(coursework), []) => game::check_engine(&args, &coursework),
        (Task::Game(coursework), [path]) => game::check_program(&args, &coursework, path),
        (Task::Console(_), []) => Err(Error::usage("name the program to check: a C file, an exe, or --program P")),
        (Task::Console(task), [path]) => check_on_tests(&args, &task, path),
        _ => Err(Error::usage("check takes one program; `ttt grade` takes many")),
    }
}

fn check_on_tests(args: &Args, task: &ConsoleTask, path: &Path) -> Result<Status, Error> {
    refuse_flags(&args.cases.flags_of_scripts())?;
    refuse_flags(&[("--against", args.against.is_some()), ("--suite", args.suite.is_some())])?;
    let named = Named::read(args, path)?;
    let mut exercise = task.read()?;
    let filters = args.cases.filters_in(&task.tests);
    args.cases.require_each_filter(&filters, exercise.names())?;
    exercise.keep_only(&filters);
    if args.compare.is_some() {
        exercise.compare = args.compare();
    }
    let held = Held { exercise: &exercise, has_all_cases: filters.is_empty(), reference: None, standard_advice: None };
    program::check(args, named, held, &args.running.toolchain()?)
}

impl Args {
    fn compare(&self) -> Compare {
        match self.compare {
            None | Some(Strictness::Bytes) => Compare::Bytes,
            Some(Strictness::Screen) => Compare::Screen,
        }
    }

    fn print(&self, report: &Report) -> Result<(), Error> {
        match self.format {
            Format::Text => print_styled(&report::text::report(report, self.verbose)),
            Format::Json => print(report::json::report(report)),
            Format::Junit => print(report::ci::junit(report)),
            Format::Github => print(report::ci::github(report)),
            Format::Gcc => print(report::ci::gcc(report)),
            Format::Html => print(report::html::report(report)),
            Format::Gradescope => print(report::gradescope::check(report)),
        }
    }
}
