//! `ttt check`: holds the engine or a program against the cases, and prints the report.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::cases::CaseArgs;
use super::exit::{Error, Status};
use super::programs::{self, RunArgs};
use super::{learn, misnamed, print, print_styled, progress_bar, tell};
use crate::app::report::{self, Feedback, Report, standard};
use crate::base::files::{self, has_extension};
use crate::base::text::{argument, count, inert_path};
use crate::coursework::check::{self, Fixtures, Generated, Plan, UnlearntReference};
use crate::game::dialogue::Engine;
use crate::game::standard::Coursework;
use crate::marking::assess::{Assessment, Assessor, Work};
use crate::marking::{Scheme, Settings};
use crate::program::source::MAX_SOURCE;
use crate::program::toolchain::{self, Program, Toolchain};
use crate::transcript::Remark;
use crate::transcript::compare::Compare;

const FOR_PROGRAMS: &str = "Checking a program";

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
    let mut programs = args.cases.take_programs();
    if let Some(program) = args.program.take() {
        programs.push(program);
    }
    let coursework = args.cases.coursework.load()?;
    match &programs[..] {
        [] => check_engine(&args, &coursework),
        [path] => check_program(&args, &coursework, path),
        _ => Err(Error::usage("check takes one program; `ttt grade` takes many")),
    }
}

fn check_engine(args: &Args, coursework: &Coursework) -> Result<Status, Error> {
    let engine = Engine::new(coursework);
    let fixtures = args.cases.on_disk_or_built_in(&engine)?;
    args.cases.require(fixtures.names(), fixtures.count())?;
    // A student who forgets to name the C file must not take the engine's pass for the file's.
    let c_file_here = misnamed::files_in(Path::new("")).into_iter().find(|file| has_extension(file, "c"));
    let no_program = c_file_here.map(|file| Remark::NoProgram(file.to_string_lossy().into()));
    if args.against.is_some() || args.suite.is_some() || args.min_mark.is_some() || args.repaired.is_some() {
        return Err(Error::usage(
            "--against, --suite, --min-mark and --repaired need a program: give a C file, an exe, or --program",
        ));
    }
    if args.cases.are_built_in() {
        if !coursework.speaks_like(Coursework::built_in()) {
            let how = match &no_program {
                Some(remark) => remark.to_string(),
                None => "To check a program, name it".into(),
            };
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

fn check_program(args: &Args, loaded: &Coursework, path: &Path) -> Result<Status, Error> {
    let work = if has_extension(path, "c") { Some(read_work(path)?) } else { None };
    if let Some(copy) = &args.repaired
        && files::is_there(copy)
    {
        return Err(Error::usage(format!("{}: it exists, and --repaired writes only a new file", inert_path(copy))));
    }
    let toolchain = args.running.toolchain()?;
    let Target { coursework, reference } = choose_target(args, &toolchain, loaded)?;
    let plan = args.plan(&coursework, loaded, reference.as_ref())?;
    let gives_mark = work.is_some() && args.suite.is_none() && plan.covers_the_rules() && reference.is_none();

    // The assessor builds a C file itself, so that a file that does not compile still gets a report.
    let submission = match work {
        Some(work) => Submission::Source(work),
        None => Submission::Built(programs::open(&toolchain, path).map_err(|error| programs::about(path, error))?),
    };
    let timeout = args.running.timeout(reference.iter().chain(submission.built()));
    let check = ProgramCheck {
        args,
        path,
        submission: &submission,
        coursework: &coursework,
        scheme: &plan.scheme,
        gives_mark,
        has_sought_repairs: AtomicBool::new(false),
    };
    let assessment = check.assess(&plan, &toolchain, timeout);
    check.require_something_to_report(&assessment)?;
    let status = check.print_report(&assessment)?;
    check.deliver_repairs(&assessment)?;
    Ok(status)
}

/// What a program is held to.
struct Target {
    coursework: Coursework,
    /// A reference that could not be learnt. Its output is expected in place of the engine's.
    reference: Option<Program>,
}

fn choose_target(args: &Args, toolchain: &Toolchain, loaded: &Coursework) -> Result<Target, Error> {
    let Some(path) = &args.against else {
        return Ok(Target { coursework: loaded.clone(), reference: None });
    };
    let program = programs::open_reference(toolchain, path)?;
    match learn::lesson(&program, path, loaded, &args.running, false)? {
        Ok(lesson) => Ok(Target { coursework: lesson.coursework, reference: None }),
        Err(why) => {
            tell(format!("note: {why}\nIts own output is expected, case by case."));
            Ok(Target { coursework: loaded.clone(), reference: Some(program) })
        }
    }
}

/// The program that the user named.
enum Submission {
    Source(Work),
    /// An executable, a script or a Windows exe.
    Built(Program),
}

impl Submission {
    fn source(&self) -> Option<&Work> {
        match self {
            Self::Source(work) => Some(work),
            Self::Built(_) => None,
        }
    }

    fn built(&self) -> Option<&Program> {
        match self {
            Self::Source(_) => None,
            Self::Built(program) => Some(program),
        }
    }
}

/// What the steps of one program's check share.
struct ProgramCheck<'a> {
    args: &'a Args,
    path: &'a Path,
    submission: &'a Submission,
    coursework: &'a Coursework,
    scheme: &'a Scheme,
    gives_mark: bool,
    has_sought_repairs: AtomicBool,
}

impl ProgramCheck<'_> {
    /// Runs the cases and the search for repairs, behind a progress bar.
    fn assess(&self, plan: &Plan, toolchain: &Toolchain, timeout: Duration) -> Assessment {
        let bar = progress_bar(0, "cases");
        let progress = &|done: usize, all: usize| {
            bar.set_length(all as u64);
            bar.inc(done as u64);
        };
        let jobs = self.args.running.jobs();
        let settings = Settings { compare: self.args.compare(), progress, ..Settings::new(timeout, jobs) };
        let before_repairs: &(dyn Fn(&Assessment) + Sync) = &|assessment| {
            self.has_sought_repairs.store(true, Ordering::Relaxed);
            show_faults_meanwhile(&bar, &self.feedback(assessment));
        };
        let repairs = if self.args.no_repair { None } else { Some(before_repairs) };
        let assessor = Assessor { exercise: plan, toolchain, settings, marks: self.gives_mark, repairs };
        match self.submission {
            Submission::Source(work) => assessor.assess(work),
            Submission::Built(program) => assessor.assess_built(program),
        }
    }

    fn feedback<'a>(&'a self, assessment: &'a Assessment) -> Feedback<'a> {
        Feedback::new(inert_path(self.path), assessment, self.submission.source(), self.scheme, self.gives_mark)
    }

    /// Fails if the call or the machine kept the program from being judged. A compiler's refusal is a verdict.
    fn require_something_to_report(&self, assessment: &Assessment) -> Result<(), Error> {
        match (&assessment.error, &self.args.against) {
            (None | Some(toolchain::Error::Compile { .. }), _) => {}
            // The report says that there is no mark, and why.
            (Some(toolchain::Error::Unsupported(_)), _) if self.gives_mark => {}
            (Some(error @ toolchain::Error::Unusable(_)), Some(reference)) => {
                return Err(programs::about(reference, error.clone()));
            }
            (Some(error), _) => return Err(programs::about(self.path, error.clone())),
        }
        if assessment.conforms() && assessment.judgement.verdict.required() == 0 {
            return Err(Error::usage(format!(
                "nothing could be run: every script is for other rules than those that {} is held to",
                inert_path(self.path)
            )));
        }
        Ok(())
    }

    fn print_report(&self, assessment: &Assessment) -> Result<Status, Error> {
        let args = self.args;
        let mut feedback = self.feedback(assessment).at_its_path();
        if args.show_repair {
            feedback = feedback.with_changes();
        }
        let command = format!("ttt check {}", argument(&self.path.to_string_lossy()));
        let nearby = args.cases.coursework.nearby(self.path);
        feedback.standard_advice = standard::advice(self.coursework, nearby.as_ref(), &command);

        let status = status(assessment, args.min_mark);
        args.print(&Report {
            passes: status == Status::Done,
            ..Report::new(&assessment.judgement.verdict, Some(feedback))
        })?;
        if args.min_mark.is_some() && !self.gives_mark {
            tell("there is no mark to hold to --min-mark. Only a C file gets one, with no filter, size or suite");
        }
        Ok(status)
    }

    /// Writes the copy that `--repaired` asks for. A user who asked for repairs and gets none is told why.
    fn deliver_repairs(&self, assessment: &Assessment) -> Result<(), Error> {
        if let Some(copy) = &self.args.repaired {
            return self.write_repaired(copy, assessment);
        }
        if self.args.show_repair && !assessment.conforms() && assessment.repairs.found.is_empty() {
            tell(self.why_no_repair(assessment));
        }
        Ok(())
    }

    fn write_repaired(&self, copy: &Path, assessment: &Assessment) -> Result<(), Error> {
        let file = self.submission.source().and_then(|work| work.files.as_ref().ok()?.first());
        let Some(bytes) = file.and_then(|file| assessment.repairs.made_in(&file.bytes)) else {
            tell(format!("{} was not written: {}", inert_path(copy), self.why_no_repair(assessment)));
            return Ok(());
        };
        files::write_new(copy, &bytes).map_err(|error| Error::writing(copy, error))?;
        tell(format!("wrote {}", inert_path(copy)));
        Ok(())
    }

    fn why_no_repair(&self, assessment: &Assessment) -> &'static str {
        if self.has_sought_repairs.load(Ordering::Relaxed) {
            "no repair was found"
        } else if assessment.conforms() {
            "no case shows a fault to repair"
        } else if self.submission.source().is_none() {
            "no repair was sought, since only a C file can be repaired"
        } else if assessment.cannot_be_built_here() {
            "no repair was sought, since this machine cannot build the file"
        } else if !self.gives_mark {
            "no repair was sought, since a repair must be proved on all cases. Check the file with no filter, --size, \
             --suite or --fixtures, and with a standard that ttt can learn"
        } else {
            "no repair was sought, since the file is too large, too slow, or too far from the coursework"
        }
    }
}

/// A terminal shows the faults at once. The whole report takes their place when the search for repairs is over.
fn show_faults_meanwhile(bar: &ProgressBar, feedback: &Feedback) {
    let style = ProgressStyle::with_template("{msg}\n{spinner} looking for the lines to change, {elapsed}");
    bar.set_style(style.expect("the template is sound"));
    bar.set_message(report::text::outline(feedback));
    bar.enable_steady_tick(Duration::from_millis(100));
}

fn status(assessment: &Assessment, min_mark: Option<f64>) -> Status {
    if assessment.cannot_be_built_here() {
        return Status::Machine;
    }
    let passes = match (min_mark, assessment.mark) {
        (None, _) => assessment.conforms() && assessment.judgement.verdict.is_pass(),
        // The mark forgives the program's faults, but not a fixture that could not be compared at all.
        (Some(least), Some(mark)) => mark.as_f64() >= least && assessment.judgement.verdict.failures.is_empty(),
        (Some(_), None) => return Status::Machine,
    };
    if passes { Status::Done } else { Status::Failed }
}

fn read_work(path: &Path) -> Result<Work, Error> {
    match files::read_regular(path, MAX_SOURCE) {
        Ok(bytes) => Ok(Work::of_one(path.file_name().unwrap_or_default().to_string_lossy().into(), bytes)),
        Err(error) if path.exists() => Err(Error::reading(path, error)),
        Err(error) => Err(misnamed::unreadable(path, error)),
    }
}

impl Args {
    fn compare(&self) -> Compare {
        match self.compare {
            Strictness::Bytes => Compare::Bytes,
            Strictness::Screen => Compare::Screen,
        }
    }

    /// The cases that are made from the rules. A folder of scripts that the user names stands alone.
    fn generated(&self) -> Option<Generated> {
        match self.suite {
            None if self.cases.fixtures.is_some() => None,
            None | Some(Suite::Rules) => Some(Generated::Rules),
            Some(Suite::Exhaustive) => Some(Generated::Exhaustive),
            Some(Suite::Fixtures) => None,
        }
    }

    /// Chooses a program's cases. The program is held to `coursework`, which may have been learnt from a reference,
    /// while the user's scripts were written for `loaded`, the coursework file in use.
    fn plan<'a>(
        &self,
        coursework: &'a Coursework,
        loaded: &Coursework,
        reference: Option<&'a Program>,
    ) -> Result<Plan<'a>, Error> {
        // The built-in scripts still serve under another coursework file, but their snapshots do not.
        let are_scripts_foreign = self.cases.are_built_in() && !loaded.speaks_like(Coursework::built_in());
        let engine = Engine::new(if are_scripts_foreign { Coursework::built_in() } else { loaded });
        let fixtures = match self.suite {
            None | Some(Suite::Fixtures) => self.cases.on_disk_or_built_in(&engine)?,
            Some(Suite::Rules | Suite::Exhaustive) => Fixtures::default(),
        };
        let generated = self.generated();
        let uses_snapshots = !are_scripts_foreign && (self.against.is_none() || self.cases.snapshots.is_some());
        let mut plan = Plan::new(coursework, generated, self.cases.filters(), self.cases.size);
        plan.reference = reference.map(|program| UnlearntReference { program, is_for_fixtures: !uses_snapshots });
        let counts_skipped = generated.is_none() || !self.cases.filters().is_empty();
        plan.add_fixtures(&fixtures, &engine, uses_snapshots.then_some(self.compare()), counts_skipped);
        if !plan.covers_the_rules() {
            let contents = plan.contents();
            self.cases.require(contents.names.iter().map(String::as_str), contents.to_judge)?;
        }
        if let Some(first) = plan.contradictions.first()
            && generated.is_some()
            && reference.is_none()
        {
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
