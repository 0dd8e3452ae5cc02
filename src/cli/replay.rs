//! `ttt replay`: prints transcripts, or a summary of the games.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::coursework::CourseworkArgs;
use super::exit::{Error, Status};
use super::tell;
use crate::check::MAX_SNAPSHOT;
use crate::dialogue::{Engine, Event};
use crate::files;
use crate::game::Size;
use crate::report::summary::{Game, Summary, SummaryFormat};
use crate::script::{self, Complaints, Context, Interface, Listener, MAX_SCRIPT, Problem, Script};
use crate::text::{inert, inert_path};

/// Output is written in pieces of about this size, which stay in the processor's cache.
const PIECE: usize = 60 << 10;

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

pub fn replay(args: Args) -> Result<Status, Error> {
    let engine = Engine::new(&args.coursework.load()?);
    let mut status = Status::Done;
    let mut paths = Vec::new();
    for found in args.paths.iter().flat_map(|path| scripts_in(path)) {
        match found {
            Ok(path) => paths.push(path),
            Err(error) => status = status.max(error.report()),
        }
    }
    let mut printer = Printer::new(&engine, &args, &paths);
    for path in &paths {
        printer.file = path.to_string_lossy().into_owned();
        let played = play(&engine, path, args.moves, &mut printer);
        printer.end_file(played.as_ref().map_or(true, Complaints::is_faulty));
        if printer.has_enough() {
            break;
        }
        status = status.max(played.map_or_else(Error::report, |complaints| report(path, &complaints)));
    }
    Ok(status.max(printer.finish().map_or_else(Error::report, |()| Status::Done)))
}

fn scripts_in(path: &Path) -> Vec<Result<PathBuf, Error>> {
    if path == Path::new("-") || !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let found =
        files::walk(path, files::is_script).map(|found| found.map_err(|(path, error)| Error::reading(&path, error)));
    let mut found: Vec<_> = found.collect();
    if found.is_empty() {
        found.push(Err(Error::usage(format!("{}: it holds no scripts (.txt, .in, .moves or .csv)", inert_path(path)))));
    }
    found
}

fn play(engine: &Engine, path: &Path, moves: Option<Size>, printer: &mut Printer) -> Result<Complaints, Error> {
    let read = match path.to_str() {
        Some("-") => files::read_sized(io::stdin(), 0, MAX_SCRIPT),
        _ => files::read(path, MAX_SCRIPT),
    };
    let script = match read {
        Ok(bytes) => Script::parse(bytes),
        Err(error) if error.kind() == ErrorKind::FileTooLarge => Err(Problem::TooLarge.at(1)),
        Err(error) => return Err(Error::reading(path, error)),
    };
    let context = Context { moves, is_move_file: script::is_move_file(path), snapshot: &|| snapshot_of(path) };
    Ok(script.map_or_else(Complaints::from, |script| script::replay(engine, &script, &context, printer)))
}

/// The snapshot of a script below a folder named `fixtures`.
fn snapshot_of(path: &Path) -> Option<Vec<u8>> {
    let path = std::path::absolute(path).ok()?;
    let fixtures = path.ancestors().find(|folder| folder.ends_with("fixtures"))?;
    let snapshot = fixtures.with_file_name("snapshots").join(path.strip_prefix(fixtures).ok()?).with_extension("out");
    files::read_regular(&snapshot, MAX_SNAPSHOT as u64).ok()
}

fn report(path: &Path, complaints: &Complaints) -> Status {
    let name = || if path == Path::new("-") { "standard input".to_owned() } else { inert_path(path) };
    for (line, note) in complaints.notes(Interface::CommandLine) {
        tell(format!("{}:{line}: note: {note}", name()));
    }
    for (line, cause) in complaints.errors(Interface::CommandLine) {
        tell(format!("{}:{line}: {cause}", name()));
    }
    if complaints.is_faulty() { Status::Failed } else { Status::Done }
}

/// Streams a replay to standard output, so that memory does not grow with the transcript.
struct Printer<'a> {
    engine: &'a Engine,
    out: Vec<u8>,
    failure: Option<io::Error>,
    echo: bool,
    summary: Option<Summary>,
    file: String,
    /// For the summary, the game being played: its size and its moves.
    game: Option<(Size, Vec<u8>)>,
    /// Whether a person reads the output, and wants each transcript to end its last line.
    for_reading: bool,
    last_byte: u8,
}

impl<'a> Printer<'a> {
    fn new(engine: &'a Engine, args: &Args, paths: &[PathBuf]) -> Self {
        let mut out = Vec::with_capacity(PIECE + (4 << 10));
        let format = match args.format {
            None | Some(Format::Text) => SummaryFormat::Text,
            Some(Format::Csv) => SummaryFormat::Csv,
            Some(Format::Json) => SummaryFormat::Json,
        };
        let width = paths.iter().map(|path| inert_path(path).chars().count()).max().unwrap_or(0);
        let summary = args.summary.then(|| Summary::open(format, width, &mut out));
        let for_reading = !args.summary && (args.echo || io::stdout().is_terminal());
        Self {
            engine,
            out,
            failure: None,
            echo: args.echo,
            summary,
            file: String::new(),
            game: None,
            for_reading,
            last_byte: b'\n',
        }
    }

    fn flush(&mut self) {
        if self.failure.is_none() {
            let mut stdout = io::stdout().lock();
            self.failure = stdout.write_all(&self.out).and_then(|()| stdout.flush()).err();
        }
        self.last_byte = self.out.last().copied().unwrap_or(self.last_byte);
        self.out.clear();
    }

    fn end_game(&mut self, outcome: Option<crate::game::Outcome>) {
        if let (Some(summary), Some((size, moves))) = (&mut self.summary, self.game.take()) {
            summary.row(&Game { file: &self.file, size: size.side(), moves: &moves, outcome }, &mut self.out);
        }
    }

    /// If an error message follows, all output so far goes first.
    fn end_file(&mut self, error_follows: bool) {
        self.end_game(None);
        if self.for_reading && *self.out.last().unwrap_or(&self.last_byte) != b'\n' {
            self.out.push(b'\n');
        }
        if error_follows {
            self.flush();
        }
    }

    fn finish(mut self) -> Result<(), Error> {
        if let Some(summary) = self.summary.take() {
            summary.close(&mut self.out);
        }
        self.flush();
        self.failure.map_or(Ok(()), |error| Err(Error::output(error)))
    }
}

impl Listener for Printer<'_> {
    #[inline]
    fn event(&mut self, event: Event) {
        match event {
            _ if self.summary.is_none() => self.engine.render(event, &mut self.out),
            Event::Began(size) => {
                self.end_game(None);
                self.game = Some((size, Vec::new()));
            }
            Event::Played(at) => self.game.iter_mut().for_each(|(_, moves)| moves.push(at)),
            Event::Over(outcome) | Event::SoloOver { outcome, .. } => self.end_game(Some(outcome)),
            _ => {}
        }
    }

    fn answer(&mut self, text: &[u8], _: usize) {
        if self.echo {
            self.out.extend(inert(text).bytes().chain([b'\n']));
        }
        if self.out.len() >= PIECE {
            self.flush();
        }
    }

    fn has_enough(&self) -> bool {
        self.failure.is_some()
    }
}
