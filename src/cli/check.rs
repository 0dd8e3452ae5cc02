//! `ttt check`: holds a program or the engine against the cases, and prints the report.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::ProgressStyle;

use super::cases::{self, CaseArgs};
use super::exit::{Error, Status};
use super::programs::{self, RunArgs};
use super::{learn, print, print_styled, progress_bar, tell};
use crate::assess::{Assessment, Assessor, Work};
use crate::check::{self, Fixtures, Generated, Plan, Remark};
use crate::compare::Compare;
use crate::coursework::Coursework;
use crate::dialogue::Engine;
use crate::files::{self, has_extension};
use crate::judge::Options;
use crate::report::{self, Feedback, Report, standard};
use crate::source::MAX_SOURCE;
use crate::text::{argument, count, inert_path};
use crate::toolchain::{self, Program, Toolchain};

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
    /// Let the mark decide the exit status, and not the bytes: 0 from N up, 1 below, 3 with no mark
    #[arg(long, value_name = "N", value_parser = mark)]
    min_mark: Option<f64>,
    /// Show the changed lines of each repair, and not only a hint
    #[arg(long, conflicts_with = "no_repair")]
    show_repair: bool,
    /// Write a copy of the C file with the repairs made
    #[arg(long, value_name = "OUT.c", conflicts_with = "no_repair")]
    repaired: Option<PathBuf>,
    /// Do not look for repairs
    #[arg(long)]
    no_repair: bool,
    /// Also show whole screens, the differences that cost nothing, and the count of cases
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

fn mark(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|mark: &f64| mark.is_finite() && *mark >= 0.0)
        .ok_or_else(|| "give a number from 0 up".into())
}

fn run(mut args: Args) -> Result<Status, Error> {
    let programs: Vec<_> = args.program.take().into_iter().chain(args.cases.take_programs()).collect();
    let coursework = args.cases.coursework.load()?;
    match &programs[..] {
        [path] => check_program(&args, coursework, path),
        [] => check_engine(&args, &coursework),
        _ => Err(Error::usage("check takes one program; `ttt grade` takes many")),
    }
}

fn check_engine(args: &Args, coursework: &Coursework) -> Result<Status, Error> {
    let engine = Engine::new(coursework);
    let fixtures = args.cases.on_disk_or_built_in(&engine)?;
    args.cases.require(fixtures.names(), fixtures.count())?;
    let beside = cases::neighbours("".as_ref()).into_iter().find(|file| has_extension(file, "c"));
    let no_program = beside.map(|file| Remark::NoProgram(file.to_string_lossy().into()));
    if args.against.is_some() || args.suite.is_some() || args.min_mark.is_some() || args.repaired.is_some() {
        return Err(Error::usage(
            "--against, --suite, --min-mark and --repaired need a program: give a C file, an exe, or --program",
        ));
    }
    if args.cases.are_built_in() {
        if !coursework.speaks_like(Coursework::built_in()) {
            let how = no_program.as_ref().map_or("To check a program, name it".into(), report::fixture::remark);
            return Err(Error::usage(format!(
                "there is no ./fixtures, and the built-in snapshots belong to the built-in coursework file. {how}"
            )));
        }
        tell("there is no ./fixtures and no ./snapshots, so the built-in cases are used");
    }
    let mut verdict = check::check_engine(&engine, &fixtures, args.compare());
    verdict.remarks.extend(no_program);
    args.print(&Report::new(&verdict, None))?;
    Ok(if verdict.is_pass() { Status::Done } else { Status::Failed })
}

fn check_program(args: &Args, mut coursework: Coursework, path: &Path) -> Result<Status, Error> {
    let work = has_extension(path, "c").then(|| read_work(path)).transpose()?;
    if let Some(copy) = args.repaired.as_ref().filter(|copy| files::is_there(copy)) {
        return Err(Error::usage(format!("{}: it exists, and --repaired writes only a new file", inert_path(copy))));
    }
    let toolchain = args.running.toolchain()?;
    let scripts_follow = coursework.clone();
    let reference =
        args.against.as_ref().map(|path| learn_or_keep(args, &toolchain, path, &mut coursework)).transpose()?.flatten();
    let plan = args.plan(&coursework, &scripts_follow, reference.as_ref())?;
    let marks = work.is_some() && args.suite.is_none() && plan.covers_the_rules() && reference.is_none();

    let program = work.is_none().then(|| programs::open(&toolchain, path)).transpose();
    let program = program.map_err(|error| programs::about(path, error))?;
    let bar = progress_bar(0, "cases");
    let progress = &|done: usize, all: usize| {
        bar.set_length(all as u64);
        bar.inc(done as u64);
    };
    let timeout = args.running.timeout(reference.iter().chain(&program));
    let options = Options { compare: args.compare(), progress, ..Options::new(timeout, args.running.jobs()) };
    let has_searched = AtomicBool::new(false);
    // A terminal shows the faults at once. The whole report takes their place when the search is over.
    let show_faults: &(dyn Fn(&Assessment) + Sync) = &|assessment| {
        has_searched.store(true, Ordering::Relaxed);
        let feedback = Feedback::new(inert_path(path), assessment, work.as_ref(), &coursework, marks);
        bar.set_style(
            ProgressStyle::with_template("{msg}\n{spinner} looking for the lines to change, {elapsed}")
                .expect("the template is sound"),
        );
        bar.set_message(report::text::outline(&feedback));
        bar.enable_steady_tick(Duration::from_millis(100));
    };
    let repairs = (!args.no_repair).then_some(show_faults);
    let assessor = Assessor { plan: &plan, toolchain: &toolchain, options, marks, repairs };
    let assessment = match (&work, &program) {
        (Some(work), _) => assessor.assess(work),
        (_, program) => assessor.assess_built(program.as_ref().expect("it is opened where there is no source")),
    };
    drop(bar);
    match (&assessment.error, &args.against) {
        (None | Some(toolchain::Error::Compile { .. }), _) => {}
        // The report says that there is no mark, and why.
        (Some(toolchain::Error::Unsupported(_)), _) if marks => {}
        (Some(error @ toolchain::Error::Unusable(_)), Some(reference)) => {
            return Err(programs::about(reference, error.clone()));
        }
        (Some(error), _) => return Err(programs::about(path, error.clone())),
    }
    if assessment.conforms() && assessment.verdict.required() == 0 {
        return Err(Error::usage(format!(
            "nothing could be run: every script is for other rules than those that {} is held to",
            inert_path(path)
        )));
    }

    let mut feedback = Feedback::new(inert_path(path), &assessment, work.as_ref(), &coursework, marks).at_its_path();
    if args.show_repair {
        feedback = feedback.with_changes();
    }
    let command = format!("ttt check {}", argument(&path.to_string_lossy()));
    feedback.standard_advice = standard::advice(&coursework, args.cases.coursework.nearby(path).as_ref(), &command);
    let status = status(&assessment, args.min_mark);
    args.print(&Report { passes: status == Status::Done, ..Report::new(&assessment.verdict, Some(feedback)) })?;
    if args.min_mark.is_some() && !marks {
        tell("there is no mark to hold to --min-mark. Only a C file gets one, with no filter, size or suite");
    }

    let why_no_repair = match (&work, has_searched.into_inner()) {
        (_, true) => "no repair was found",
        _ if assessment.conforms() => "no case shows a fault to repair",
        (None, _) => "no repair was sought, since only a C file can be repaired",
        _ if assessment.cannot_be_built_here() => "no repair was sought, since this machine cannot build the file",
        _ if !marks => {
            "no repair was sought, since a repair must be proved on all cases. Check the file with no filter, --size, \
             --suite or --fixtures, and with a standard that ttt can learn"
        }
        _ => "no repair was sought, since the file is too large, too slow, or too far from the coursework",
    };
    match &args.repaired {
        Some(copy) => write_repaired(copy, work.as_ref(), &assessment, why_no_repair)?,
        None if args.show_repair && !assessment.conforms() && assessment.repairs.found.is_empty() => {
            tell(why_no_repair)
        }
        None => {}
    }
    Ok(status)
}

fn write_repaired(copy: &Path, work: Option<&Work>, assessment: &Assessment, why_not: &str) -> Result<(), Error> {
    let file = work.and_then(|work| work.files.as_ref().ok()?.first());
    let Some(bytes) = file.and_then(|file| assessment.repairs.made_in(&file.bytes)) else {
        tell(format!("{} was not written: {why_not}", inert_path(copy)));
        return Ok(());
    };
    files::write_new(copy, &bytes).map_err(|error| Error::writing(copy, error))?;
    tell(format!("wrote {}", inert_path(copy)));
    Ok(())
}

fn status(assessment: &Assessment, min_mark: Option<f64>) -> Status {
    let passes = match (min_mark, assessment.mark) {
        _ if assessment.cannot_be_built_here() => return Status::Machine,
        (None, _) => assessment.conforms() && assessment.verdict.is_pass(),
        // The mark forgives the program's faults, but not a fixture that could not be compared at all.
        (Some(least), Some(mark)) => mark.as_f64() >= least && assessment.verdict.failures.is_empty(),
        (Some(_), None) => return Status::Machine,
    };
    if passes { Status::Done } else { Status::Failed }
}

fn read_work(path: &Path) -> Result<Work, Error> {
    let unreadable = |error| {
        cases::misnamed(path).filter(|_| !path.exists()).map_or_else(|| Error::reading(path, error), Error::usage)
    };
    let bytes = files::read_regular(path, MAX_SOURCE).map_err(unreadable)?;
    Ok(Work::of_one(path.file_name().unwrap_or_default().to_string_lossy().into(), bytes))
}

/// Makes the reference's coursework the standard, or gives the reference itself if it cannot be learnt.
fn learn_or_keep(
    args: &Args,
    toolchain: &Toolchain,
    path: &Path,
    coursework: &mut Coursework,
) -> Result<Option<Program>, Error> {
    let program = programs::open_reference(toolchain, path)?;
    let learnt = learn::lesson(&program, path, coursework, &args.running, false)?;
    let refusal = learnt.map(|lesson| *coursework = lesson.coursework).err();
    Ok(refusal.inspect(|why| tell(format!("note: {why}\nIts own output is expected, case by case."))).map(|_| program))
}

impl Args {
    fn compare(&self) -> Compare {
        match self.compare {
            Strictness::Bytes => Compare::Bytes,
            Strictness::Screen => Compare::Screen,
        }
    }

    /// `scripts_follow` is the coursework file in use before any reference was learnt.
    fn plan<'a>(
        &self,
        coursework: &'a Coursework,
        scripts_follow: &Coursework,
        reference: Option<&'a Program>,
    ) -> Result<Plan<'a>, Error> {
        let is_for_built_in = self.cases.are_built_in() && !scripts_follow.speaks_like(Coursework::built_in());
        let engine = Engine::new(if is_for_built_in { Coursework::built_in() } else { scripts_follow });
        let (fixtures, generated) = match self.suite {
            None => {
                (self.cases.on_disk_or_built_in(&engine)?, self.cases.fixtures.is_none().then_some(Generated::Rules))
            }
            Some(Suite::Fixtures) => (self.cases.on_disk_or_built_in(&engine)?, None),
            Some(Suite::Rules) => (Fixtures::default(), Some(Generated::Rules)),
            Some(Suite::Exhaustive) => (Fixtures::default(), Some(Generated::Exhaustive)),
        };
        let uses_snapshots = !is_for_built_in && (self.against.is_none() || self.cases.snapshots.is_some());
        let mut plan = Plan::new(coursework, generated, self.cases.filters(), self.cases.size);
        plan.reference = reference.map(|reference| (reference, !uses_snapshots));
        let is_default = generated.is_some() && self.cases.filters().is_empty();
        plan.add_fixtures(&fixtures, &engine, uses_snapshots.then_some(self.compare()), !is_default);
        if !plan.covers_the_rules() {
            let (names, weight) = plan.extent();
            self.cases.require(names.iter().map(String::as_str), weight)?;
        }
        if let ([first, ..], Some(_), None) = (&plan.contradictions[..], generated, reference) {
            return Err(Error::usage(format!(
                "{first} contradicts the coursework file in use ({} in all), so no program could conform to both. If the \
                 snapshots come from a reference, run `ttt learn REF --out coursework.toml`. Then `ttt record --force` \
                 makes them all follow the file. `--suite fixtures` goes by the snapshots alone",
                count(plan.contradictions.len(), "snapshot")
            )));
        }
        Ok(plan)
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
