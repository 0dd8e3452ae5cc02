//! The steps of `ttt grade`: read every input, mark, apply the decisions, and report.

use std::path::{Path, PathBuf};

use super::args::{Args, Format};
use crate::app::cli::coursework::with_rubric;
use crate::app::cli::exercise::{ConsoleTask, Task, refuse_flags};
use crate::app::cli::exit::{Error, Status};
use crate::app::cli::{print, print_styled, progress_bar, tell};
use crate::app::gui::review::Review;
use crate::app::report::class::{Paths, data, explain, files, moodle, notes, terminal};
use crate::app::report::{gradescope, standard, text};
use crate::base::text::inert_path;
use crate::coursework::check::Plan;
use crate::game::standard::Coursework;
use crate::marking::FileName;
use crate::marking::assess::Assessor;
use crate::marking::class::borrowed::Borrowed;
use crate::marking::class::input::{Class, Others, Submission};
use crate::marking::class::marking::{self, Assessed};
use crate::marking::class::worksheet::{Roster, Worksheet};
use crate::marking::class::{self, Cause, Folder, Marks, Results, names, sheets};
use crate::marking::{Exercise, Settings};
use crate::program::toolchain::Toolchain;

pub fn grade(args: Args) -> Result<Status, Error> {
    let result = run(&args);
    if let (Err(Error::Said(_, cause)), Format::Gradescope) = (&result, args.format) {
        _ = print(gradescope::failure(cause));
    }
    result
}

fn run(args: &Args) -> Result<Status, Error> {
    match args.exercise.task(&args.coursework)? {
        Task::Game(coursework) => grade_game(args, *coursework),
        Task::Console(task) => grade_tests(args, *task),
    }
}

fn grade_game(args: &Args, mut coursework: Coursework) -> Result<Status, Error> {
    if let Some(path) = &args.rubric {
        coursework = with_rubric(coursework, path)?;
    }
    let toolchain = args.running.toolchain_for_strangers()?;
    if let Some(path) = &args.against {
        coursework = crate::app::cli::learn::against(&coursework, path, &toolchain, &args.running)?;
    }
    // Only the teacher's own folder is searched, since a submission can never bring its standard.
    let nearby = args.coursework.nearby(Path::new(""));
    let advice = nearby.and_then(|nearby| standard::advice(&coursework, Some(&nearby), "ttt grade …"));
    grade_on(args, &Plan::for_marking(&coursework), &toolchain, Vec::from_iter(advice))
}

fn grade_tests(args: &Args, mut task: ConsoleTask) -> Result<Status, Error> {
    refuse_flags(&[("--against", args.against.is_some())])?;
    if let Some(path) = &args.rubric {
        task.add_rubric(path)?;
    }
    let exercise = task.read()?;
    let remarks = exercise.remarks().iter().map(ToString::to_string).collect();
    grade_on(args, &exercise, &args.running.toolchain_for_strangers()?, remarks)
}

/// `on_exercise` are notes for the teacher.
fn grade_on(
    args: &Args,
    exercise: &dyn Exercise,
    toolchain: &Toolchain,
    on_exercise: Vec<String>,
) -> Result<Status, Error> {
    // Every input is read first, so that a mistake in one costs no time and changes no file.
    if let Some(out) = &args.out {
        Folder::recover(out)?;
    }
    let worksheet = args.worksheet.as_deref().map(sheets::worksheet).transpose()?;
    let pattern = FileName(&exercise.scheme().file_name);
    let others = read_others(args)?;
    let mut class = read_class(args, worksheet.as_ref(), pattern)?;
    class.notes.extend(others.note());
    let roster = match &worksheet {
        Some(sheet) => sheet.roster(&mut class.submissions, pattern),
        None => Roster::default(),
    };
    let decisions_file = decisions_file(args);
    let decisions = match &decisions_file {
        Some(path) => sheets::decisions(path, &class.submissions, exercise.scheme())?,
        None => Vec::new(),
    };
    let server = if args.review { Some(args.serve.bind()?) } else { None };
    let folder = args.out.as_deref().map(Folder::open).transpose()?;

    let remarks: Vec<_> = class.notes.iter().map(notes::input).chain(on_exercise).collect();
    let mut marks = mark(args, class.submissions, exercise, toolchain, folder.as_ref());
    marks.borrowed = Borrowed::find(&marks.similar, others.programs, args.running.jobs());
    marks.decide(decisions);
    let Some(folder) = folder else { return show(args.format, &marks, &remarks) };
    let mut results = Results::new(marks, folder, decisions_file, worksheet, roster, remarks)?;
    publish(&mut results, args.review)?;
    if let Some(server) = server {
        return args.serve.serve(server, "the class", Review::start(results, tell).map_err(Error::machine)?);
    }
    let paths = Paths::of(&results.marks.students);
    let first_page = if let [only] = &paths[..] { &only.feedback } else { names::INDEX };
    tell(format!("open {} for the details", inert_path(&results.folder.path.join(first_page))));
    Ok(status(&results.marks))
}

/// A broken link counts as a file, so that it is an error and not taken for no decisions.
fn decisions_file(args: &Args) -> Option<PathBuf> {
    if let Some(given) = &args.decisions {
        return Some(given.clone());
    }
    let stored = args.out.as_ref()?.join(names::DECISIONS);
    if stored.symlink_metadata().is_ok() { Some(stored) } else { None }
}

fn mark(
    args: &Args,
    mut class: Vec<Submission>,
    exercise: &dyn Exercise,
    toolchain: &Toolchain,
    folder: Option<&Folder>,
) -> Marks {
    let jobs = args.running.jobs();
    let bar = progress_bar(class.len(), "submissions");
    let settings = Settings::new(args.running.timeout([]), jobs.div_ceil(class.len().max(1)));
    let Assessed { assessments, reused } = {
        let assessor = Assessor {
            exercise,
            toolchain,
            settings: Settings { stops_over_budget: true, ..settings },
            marks: true,
            repairs: if args.no_repair { None } else { Some(&|_| {}) },
        };
        marking::assess(&mut class, assessor, jobs, folder, move || bar.inc(1))
    };
    if reused > 0 {
        tell(format!("{reused} of {} unchanged, and not run again", class.len()));
    }
    let marks = Marks::new(exercise.scheme().clone(), class, assessments);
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
        for line in terminal::for_teacher_alone(marks, &class).lines() {
            tell(line);
        }
    }
    tell_notes(remarks);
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
    tell_notes(&notes::all(results, &class));
    if let Some(moved) = moved {
        tell(notes::moved(&moved));
    }
    Ok(())
}

fn tell_notes(notes: &[String]) {
    for note in notes {
        tell(format!("note: {note}"));
    }
}

fn status(marks: &Marks) -> Status {
    if marks.students.iter().all(|marked| marked.mark.is_some()) { Status::Done } else { Status::Machine }
}

fn read_class(args: &Args, worksheet: Option<&Worksheet>, pattern: FileName) -> Result<Class, Error> {
    let skipped = paths(args.compare_with.iter().chain(&args.out));
    let class = match (args.format, &args.paths[..]) {
        (Format::Gradescope, [path]) => Class::of_one(path, pattern),
        (Format::Gradescope, _) => return Err(Error::usage("--format gradescope takes one PATH")),
        _ => Class::read(&paths(&args.paths), &skipped, worksheet, pattern),
    };
    class.map_err(Error::usage)
}

fn read_others(args: &Args) -> Result<Others, Error> {
    Others::read(&paths(&args.compare_with), &paths(args.paths.iter().chain(&args.out))).map_err(Error::usage)
}

fn paths<'a>(owned: impl IntoIterator<Item = &'a PathBuf>) -> Vec<&'a Path> {
    owned.into_iter().map(PathBuf::as_path).collect()
}

impl From<class::Error> for Error {
    fn from(error: class::Error) -> Self {
        match error.cause {
            Cause::Unwritable(cause) => Self::writing(&error.path, cause),
            Cause::Unmovable(..) => Self::machine(error),
            _ => Self::usage(error),
        }
    }
}
