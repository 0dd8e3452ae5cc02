//! The steps of `ttt grade`: read every input, mark, apply the decisions, and report.

use std::path::{Path, PathBuf};

use super::args::{Args, Format};
use crate::assess::Assessor;
use crate::check::Plan;
use crate::class::borrowed::Borrowed;
use crate::class::input::{Class, Others, Submission};
use crate::class::worksheet::Worksheet;
use crate::class::{self, Cause, Folder, Marks, Results, marking, names, sheets};
use crate::cli::coursework::with_rubric;
use crate::cli::exit::{Error, Status};
use crate::cli::{print, print_styled, progress_bar, tell};
use crate::coursework::{Coursework, FileName};
use crate::gui::review::Review;
use crate::judge::Options;
use crate::report::class::{Paths, data, explain, files, moodle, notes, terminal};
use crate::report::{gradescope, standard, text};
use crate::text::inert_path;
use crate::toolchain::Toolchain;

pub fn grade(args: Args) -> Result<Status, Error> {
    let result = run(&args);
    if let (Err(Error::Said(_, cause)), Format::Gradescope) = (&result, args.format) {
        _ = print(gradescope::failure(cause));
    }
    result
}

fn run(args: &Args) -> Result<Status, Error> {
    // Every input is read first, so that a mistake in one costs no time and changes no file.
    let mut coursework = args.coursework.load()?;
    if let Some(path) = &args.rubric {
        coursework = with_rubric(coursework, path)?;
    }
    let toolchain = args.running.toolchain_for_strangers()?;
    if let Some(path) = &args.against {
        coursework = crate::cli::learn::against(&coursework, path, &toolchain, &args.running)?;
    }
    args.out.as_deref().map(Folder::recover).transpose()?;
    let worksheet = args.worksheet.as_deref().map(sheets::worksheet).transpose()?;
    let pattern = FileName(&coursework.submission.file_name);
    let others = read_others(args)?;
    let mut class = read_class(args, worksheet.as_ref(), pattern)?;
    class.notes.extend(others.note());
    let roster = worksheet.as_ref().map(|sheet| sheet.roster(&mut class.submissions, pattern)).unwrap_or_default();
    let stored = args.out.as_ref().map(|out| out.join(names::DECISIONS)).filter(|path| path.symlink_metadata().is_ok());
    let decisions = args.decisions.clone().or(stored);
    let decided =
        decisions.as_ref().map(|path| sheets::decisions(path, &class.submissions, &coursework)).transpose()?;
    let server = args.review.then(|| args.serve.bind()).transpose()?;
    let folder = args.out.as_deref().map(Folder::open).transpose()?;

    let mut remarks: Vec<_> = class.notes.iter().map(notes::input).collect();
    // Only the teacher's own folder is searched, since a submission can never bring its standard.
    let nearby = args.coursework.nearby(Path::new(""));
    remarks.extend(nearby.and_then(|nearby| standard::advice(&coursework, Some(&nearby), "ttt grade …")));
    let mut marks = mark(args, class.submissions, coursework, &toolchain, folder.as_ref());
    marks.borrowed = Borrowed::find(&marks.similar, others.programs, args.running.jobs());
    marks.decide(decided.unwrap_or_default());
    let Some(folder) = folder else { return show(args.format, &marks, &remarks) };
    let mut results = Results::new(marks, folder, decisions, worksheet, roster, remarks)?;
    publish(&mut results, args.review)?;
    if let Some(server) = server {
        return args.serve.serve(server, "the class", Review::new(results));
    }
    let paths = Paths::of(&results.marks.students);
    let first_page = if let [only] = &paths[..] { &only.feedback } else { names::INDEX };
    tell(format!("open {} for the details", inert_path(&results.folder.path.join(first_page))));
    Ok(status(&results.marks))
}

fn mark(
    args: &Args,
    mut class: Vec<Submission>,
    coursework: Coursework,
    toolchain: &Toolchain,
    folder: Option<&Folder>,
) -> Marks {
    let (jobs, bar) = (args.running.jobs(), progress_bar(class.len(), "submissions"));
    let options = Options::new(args.running.timeout([]), jobs.div_ceil(class.len().max(1)));
    let (assessments, reused) = {
        let assessor = Assessor {
            plan: &Plan::for_marking(&coursework),
            toolchain,
            options: Options { stops_over_budget: true, ..options },
            marks: true,
            repairs: if args.no_repair { None } else { Some(&|_| {}) },
        };
        marking::assess(&mut class, assessor, jobs, folder, move || bar.inc(1))
    };
    if reused > 0 {
        tell(format!("{reused} of {} unchanged, and not run again", class.len()));
    }
    let marks = Marks::new(coursework, class, assessments);
    Marks { compiler: toolchain.compiler().ok(), shows_repairs: args.show_repair, ..marks }
}

fn show(format: Format, marks: &Marks, remarks: &[String]) -> Result<Status, Error> {
    let class = explain(marks);
    print_styled(&match (format, &class[..]) {
        (Format::Json, _) => data::json(marks, &class, &[]),
        (Format::Gradescope, _) => gradescope::mark(&class[0].feedback),
        (Format::Text, [only]) => text::feedback(&only.feedback, false) + &text::transcript(&only.feedback),
        (Format::Text, _) => terminal::class(marks, &class),
    })?;
    // One student's report is what that student would get, and so leaves out what is for the teacher alone.
    if format != Format::Json && class.len() == 1 {
        terminal::for_teacher_alone(marks, &class).lines().for_each(tell);
    }
    remarks.iter().for_each(|remark| tell(format!("note: {remark}")));
    Ok(status(marks))
}

fn publish(results: &mut Results, is_served: bool) -> Result<(), Error> {
    let moved = results.publish(moodle::comment, files::each)?;
    let class = explain(&results.marks);
    let table = terminal::class(&results.marks, &class);
    // A script that starts a review reads the address from the first line.
    if is_served {
        tell(table.lines().last().unwrap_or_default())
    } else {
        print(table)?
    }
    notes::all(results, &class).iter().for_each(|note| tell(format!("note: {note}")));
    moved.iter().map(notes::moved).for_each(tell);
    Ok(())
}

fn status(marks: &Marks) -> Status {
    if marks.students.iter().all(|marked| marked.mark.is_some()) { Status::Done } else { Status::Machine }
}

fn read_class(args: &Args, worksheet: Option<&Worksheet>, pattern: FileName) -> Result<Class, Error> {
    let skipped = paths(args.compare_with.iter().chain(&args.out));
    let class = match (args.format, &args.paths[..]) {
        (Format::Gradescope, [path]) => Class::of_one(path, pattern).map_err(|cause| (&**path, cause)),
        (Format::Gradescope, _) => return Err(Error::usage("--format gradescope takes one PATH")),
        _ => Class::read(&paths(&args.paths), &skipped, worksheet, pattern),
    };
    class.map_err(bad_input)
}

fn read_others(args: &Args) -> Result<Others, Error> {
    Others::read(&paths(&args.compare_with), &paths(args.paths.iter().chain(&args.out))).map_err(bad_input)
}

fn paths<'a>(owned: impl IntoIterator<Item = &'a PathBuf>) -> Vec<&'a Path> {
    owned.into_iter().map(PathBuf::as_path).collect()
}

fn bad_input((path, cause): (&Path, String)) -> Error {
    Error::usage(format!("{}: {cause}", inert_path(path)))
}

impl From<class::Error> for Error {
    fn from(error: class::Error) -> Self {
        match error.cause {
            Cause::Unwritable(cause) => Self::writing(&error.path, cause),
            Cause::Unmovable(..) => Self::machine(notes::error(&error)),
            _ => Self::usage(notes::error(&error)),
        }
    }
}
