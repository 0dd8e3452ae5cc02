//! Checks one program on any exercise, prints the report, and writes the repaired copy.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::Args;
use crate::app::cli::exit::{Error, Status};
use crate::app::cli::{misnamed, programs, progress_bar, tell};
use crate::app::report::{self, Feedback, Report};
use crate::base::files::{self, has_extension};
use crate::base::text::inert_path;
use crate::marking::assess::{Assessment, Assessor, Work};
use crate::marking::{Exercise, Settings};
use crate::program::source::MAX_SOURCE;
use crate::program::toolchain::{self, Program, Toolchain};

/// The program that the user named.
pub struct Named<'a> {
    path: &'a Path,
    /// Only a C file is read.
    work: Option<Work>,
}

/// What a program is held to.
pub struct Held<'a> {
    pub exercise: &'a dyn Exercise,
    /// Whether no case that a mark goes by is left out.
    pub has_all_cases: bool,
    /// A program whose output is expected, and which runs beside the one that is checked.
    pub reference: Option<&'a Program>,
    pub standard_advice: Option<String>,
}

impl<'a> Named<'a> {
    /// Finds a wrong path before any long work is done.
    pub fn read(args: &Args, path: &'a Path) -> Result<Self, Error> {
        let work = if has_extension(path, "c") { Some(read_work(path)?) } else { None };
        if let Some(copy) = &args.repaired
            && files::is_there(copy)
        {
            return Err(Error::usage(format!(
                "{}: it exists, and --repaired writes only a new file",
                inert_path(copy)
            )));
        }
        Ok(Self { path, work })
    }
}

pub fn check(args: &Args, Named { path, work }: Named, held: Held, toolchain: &Toolchain) -> Result<Status, Error> {
    let toolchain = &toolchain.in_environment(held.exercise.scheme().environment);
    let gives_mark = work.is_some() && held.has_all_cases;
    // The assessor builds a C file itself, so that a file that does not compile still gets a report.
    let submission = match work {
        Some(work) => Submission::Source(work),
        None => Submission::Built(programs::open(toolchain, path).map_err(|error| programs::about(path, error))?),
    };
    let timeout = args.running.timeout(held.reference.into_iter().chain(submission.built()));
    let has_sought_repairs = AtomicBool::new(false);
    let check = ProgramCheck { args, path, submission: &submission, held, gives_mark, has_sought_repairs };
    let assessment = check.assess(toolchain, timeout);
    check.require_something_to_report(&assessment)?;
    let status = check.print_report(&assessment)?;
    check.deliver_repairs(&assessment)?;
    Ok(status)
}

/// The program as the assessor takes it.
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
    held: Held<'a>,
    gives_mark: bool,
    has_sought_repairs: AtomicBool,
}

impl ProgramCheck<'_> {
    /// Runs the cases and the search for repairs, behind a progress bar.
    fn assess(&self, toolchain: &Toolchain, timeout: Duration) -> Assessment {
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
        let assessor = Assessor { exercise: self.held.exercise, toolchain, settings, marks: self.gives_mark, repairs };
        match self.submission {
            Submission::Source(work) => assessor.assess(work),
            Submission::Built(program) => assessor.assess_built(program),
        }
    }

    fn feedback<'a>(&'a self, assessment: &'a Assessment) -> Feedback<'a> {
        Feedback::new(
            inert_path(self.path),
            assessment,
            self.submission.source(),
            self.held.exercise.scheme(),
            self.gives_mark,
        )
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
        feedback.standard_advice.clone_from(&self.held.standard_advice);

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
            "no repair was sought, since a repair must be proved on all cases. Check the file in a way that gives a mark"
        } else {
            "no repair was sought, since the file is too large, too slow, or too far from what is asked"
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
