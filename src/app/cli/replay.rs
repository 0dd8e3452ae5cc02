//! `ttt replay`: prints transcripts or a summary of the games, or writes each transcript to a file.

use std::collections::HashMap;
use std::fs;
use std::io::{self, ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};

use super::coursework::CourseworkArgs;
use super::exit::{Error, INTERRUPTED, Status};
use super::printer::{Form, Printer};
use super::{print, tell};
use crate::app::report::summary::SummaryFormat;
use crate::base::text::inert_path;
use crate::base::{files, interrupt};
use crate::coursework::check::MAX_SNAPSHOT;
use crate::game::Size;
use crate::game::dialogue::Engine;
use crate::game::script::{self, Complaints, Context, Interface, Listener, MAX_SCRIPT, Problem, Script};
use crate::transcript;

#[derive(clap::Args)]
pub struct Args {
    /// Scripts, or folders of them; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Read the files as moves only, on a board with this side
    #[arg(long, visible_alias = "size", value_name = "N", value_parser = script::parse_size)]
    moves: Option<Size>,
    /// Show each answer where it was typed
    #[arg(long, conflicts_with = "summary")]
    echo: bool,
    /// Write each transcript to a file in this folder: OUT/A/B.out for the script PATH/A/B.txt
    #[arg(long, value_name = "OUT", conflicts_with = "summary")]
    out: Option<PathBuf>,
    /// Print one row for each game instead of transcripts
    #[arg(long)]
    summary: bool,
    /// The summary's format [default: text]
    #[arg(long, requires = "summary")]
    format: Option<Format>,
    #[command(flatten)]
    coursework: CourseworkArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

/// A script to replay.
struct Found {
    path: PathBuf,
    /// Its path from the folder that was named, or its file name if it was named itself.
    relative: PathBuf,
}

pub fn replay(args: Args) -> Result<Status, Error> {
    let engine = Engine::new(&args.coursework.load()?);
    let mut status = Status::Done;
    let mut scripts = Vec::new();
    for found in args.paths.iter().flat_map(|path| scripts_in(path)) {
        match found {
            Ok(script) => scripts.push(script),
            Err(error) => status = status.max(error.report()),
        }
    }
    let replayed = match &args.out {
        Some(out) => write_all(&engine, &args, &scripts, out)?,
        None => print_all(&engine, &args, &scripts),
    };
    Ok(status.max(replayed))
}

fn scripts_in(path: &Path) -> Vec<Result<Found, Error>> {
    if is_standard_input(path) || !path.is_dir() {
        return vec![Ok(Found { path: path.to_owned(), relative: path.file_name().unwrap_or_default().into() })];
    }
    let mut scripts = Vec::new();
    for found in files::walk(path, files::is_script) {
        scripts.push(match found {
            Ok(script) => Ok(Found { relative: script.strip_prefix(path).unwrap_or(&script).to_owned(), path: script }),
            Err((path, error)) => Err(Error::reading(&path, error)),
        });
    }
    if scripts.is_empty() {
        let problem = format!("{}: it holds no scripts (.txt, .in, .moves or .csv)", inert_path(path));
        scripts.push(Err(Error::usage(problem)));
    }
    scripts
}

fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

fn print_all(engine: &Engine, args: &Args, scripts: &[Found]) -> Status {
    let is_terminal = io::stdout().is_terminal();
    let form = if args.summary {
        summary_form(args.format, scripts)
    } else {
        Form::Transcript { echo: args.echo, for_reading: args.echo || is_terminal }
    };
    let is_one_file = matches!(&args.paths[..], [path] if !path.is_dir());
    let has_headings = is_terminal && !args.summary && !is_one_file;

    let mut stdout = io::stdout().lock();
    let mut printer = Printer::new(engine, form, &mut stdout);
    let mut status = Status::Done;
    for (index, Found { path, .. }) in scripts.iter().enumerate() {
        printer.start_file(path.to_string_lossy().into_owned());
        if has_headings {
            printer.heading(index == 0);
        }
        let played = read(path).map(|script| play(engine, path, &script, args.moves, &mut printer));
        let is_sound = played.as_ref().is_ok_and(|complaints| !complaints.is_faulty());
        printer.end_file(!is_sound);
        if printer.has_enough() {
            break;
        }
        status = status.max(match played {
            Ok(complaints) => report(path, &complaints),
            Err(error) => error.report(),
        });
    }
    match printer.finish() {
        Ok(()) => status,
        Err(error) => status.max(Error::output(error).report()),
    }
}

fn summary_form(format: Option<Format>, scripts: &[Found]) -> Form {
    let format = match format {
        None | Some(Format::Text) => SummaryFormat::Text,
        Some(Format::Csv) => SummaryFormat::Csv,
        Some(Format::Json) => SummaryFormat::Json,
    };
    let width = scripts.iter().map(|script| inert_path(&script.path).chars().count()).max().unwrap_or(0);
    Form::Summary { format, width }
}

fn write_all(engine: &Engine, args: &Args, scripts: &[Found], out: &Path) -> Result<Status, Error> {
    let targets = targets(scripts, out)?;
    interrupt::on_interrupt(|| INTERRUPTED).map_err(Error::machine)?;
    let mut status = Status::Done;
    for (Found { path, .. }, target) in scripts.iter().zip(&targets) {
        let written = write_one(engine, args, path, target)?;
        if written == Status::Done {
            print(format!("wrote {}\n", inert_path(target)))?;
        } else {
            tell(format!("{} was not written", inert_path(target)));
        }
        status = status.max(written);
    }
    Ok(status)
}

/// Writes one transcript. A faulty script is reported here and gives a status; only a failure to write is an error.
fn write_one(engine: &Engine, args: &Args, path: &Path, target: &Path) -> Result<Status, Error> {
    let script = match read(path) {
        Ok(script) => script,
        Err(error) => return Ok(error.report()),
    };
    // A part of a transcript would pass for a whole one, so the script is tried before anything is written.
    let status = report(path, &play(engine, path, &script, args.moves, &mut |_| {}));
    if status != Status::Done {
        return Ok(status);
    }
    if let Some(folder) = target.parent() {
        fs::create_dir_all(folder).map_err(|error| Error::writing(folder, error))?;
    }
    let written = files::stream_atomically(target, |file| {
        let mut printer = Printer::new(engine, Form::Transcript { echo: args.echo, for_reading: false }, file);
        play(engine, path, &script, args.moves, &mut printer);
        printer.finish()
    });
    written.map(|()| Status::Done).map_err(|error| Error::writing(target, error))
}

/// The file in `out` for each script. The call is refused as a whole if writing them would lose anything.
fn targets(scripts: &[Found], out: &Path) -> Result<Vec<PathBuf>, Error> {
    let refuse = |problem: String| Err(Error::usage(format!("{problem}. Nothing was written")));
    let snapshots = Path::new("snapshots").canonicalize();
    let mut script_of = HashMap::new();
    let mut targets = Vec::new();
    for Found { path, relative } in scripts {
        if is_standard_input(path) {
            return refuse("--out names each file after its script, and standard input has no name".into());
        }
        let target = out.join(relative.with_extension("out"));
        if let Some(other) = script_of.insert(transcript::key(relative), path)
            && !files::is_same(other, path)
        {
            let [other, path, target] = [other, path, &target].map(|path| inert_path(path));
            return refuse(format!("{other} and {path} would both be written to {target}; rename one"));
        }
        if files::is_same(path, &target) {
            return refuse(format!("{}: it is the script itself", inert_path(&target)));
        }
        let is_in_snapshots =
            target.canonicalize().is_ok_and(|file| snapshots.as_ref().is_ok_and(|folder| file.starts_with(folder)));
        if is_in_snapshots || snapshot_path(path).is_some_and(|snapshot| files::is_same(&snapshot, &target)) {
            return refuse(format!(
                "{}: it is a snapshot, which only `ttt record --force` replaces",
                inert_path(&target)
            ));
        }
        targets.push(target);
    }
    Ok(targets)
}

/// A script, or the fault that keeps it from being played at all.
type Parsed = Result<Script, Complaints>;

fn read(path: &Path) -> Result<Parsed, Error> {
    let bytes = if is_standard_input(path) {
        files::read_sized(io::stdin(), 0, MAX_SCRIPT)
    } else {
        files::read(path, MAX_SCRIPT)
    };
    match bytes {
        Ok(bytes) => Ok(Script::parse(bytes).map_err(Complaints::from)),
        Err(error) if error.kind() == ErrorKind::FileTooLarge => Ok(Err(Problem::TooLarge.at(1).into())),
        Err(error) => Err(Error::reading(path, error)),
    }
}

fn play(
    engine: &Engine,
    path: &Path,
    script: &Parsed,
    moves: Option<Size>,
    listener: &mut impl Listener,
) -> Complaints {
    let snapshot = || files::read_regular(&snapshot_path(path)?, MAX_SNAPSHOT as u64).ok();
    let context = Context { moves, is_move_file: script::is_move_file(path), snapshot: &snapshot };
    match script {
        Ok(script) => script::replay(engine, script, &context, listener),
        Err(complaints) => complaints.clone(),
    }
}

/// Where the snapshot of a script below a folder named `fixtures` belongs.
fn snapshot_path(script: &Path) -> Option<PathBuf> {
    let script = std::path::absolute(script).ok()?;
    let fixtures = script.ancestors().find(|folder| folder.ends_with("fixtures"))?;
    Some(fixtures.with_file_name("snapshots").join(script.strip_prefix(fixtures).ok()?).with_extension("out"))
}

fn report(path: &Path, complaints: &Complaints) -> Status {
    let name = || if is_standard_input(path) { "standard input".to_owned() } else { inert_path(path) };
    for (line, note) in complaints.notes(Interface::CommandLine) {
        tell(format!("{}:{line}: note: {note}", name()));
    }
    for (line, cause) in complaints.errors(Interface::CommandLine) {
        tell(format!("{}:{line}: {cause}", name()));
    }
    if complaints.is_faulty() { Status::Failed } else { Status::Done }
}
