//! `ttt replay`: prints transcripts, or a summary of the games.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::exit::{Error, Status, shown};
use super::tell;
use crate::dialogue::{Event, Mode, number, render};
use crate::files;
use crate::game::Size;
use crate::replay::{self, Listener};
use crate::report::summary::{Game, Summary, SummaryFormat};
use crate::script::{self, MAX_SCRIPT, MovesOnly, Problem, Script, ScriptError};
use crate::text::{inert, quoted};

/// Output is written in pieces of about this size, which stay in the processor's cache.
const PIECE: usize = 60 << 10;

#[derive(clap::Args)]
pub struct Args {
    /// Scripts, or folders of them; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Read the files as moves only, on a board with this side
    #[arg(long, value_name = "N", value_parser = script::parse_size)]
    size: Option<Size>,
    /// Show each answer where it was typed
    #[arg(long, conflicts_with = "summary")]
    echo: bool,
    /// Print one row for each game instead of transcripts
    #[arg(long)]
    summary: bool,
    /// The summary's format [default: text]
    #[arg(long, requires = "summary")]
    format: Option<Format>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

pub fn replay(args: Args) -> Result<Status, Error> {
    let mut status = Status::Done;
    let mut paths = Vec::new();
    for found in args.paths.iter().flat_map(|path| scripts_in(path)) {
        match found {
            Ok(path) => paths.push(path),
            Err(error) => status = status.max(error.report()),
        }
    }
    let mut printer = Printer::new(&args, &paths);
    for path in &paths {
        printer.file = path.to_string_lossy().into_owned();
        let played = play(path, args.size, &mut printer);
        printer.end_file(played.is_err());
        if printer.has_enough() {
            break;
        }
        status = status.max(played.map_or_else(Error::report, |()| Status::Done));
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
        found.push(Err(Error::usage(format!("{}: it holds no scripts (.txt, .in, .moves or .csv)", shown(path)))));
    }
    found
}

fn play(path: &Path, size: Option<Size>, printer: &mut Printer) -> Result<(), Error> {
    let (name, read) = match path.to_str() {
        Some("-") => ("standard input".to_owned(), files::read_sized(io::stdin(), 0, MAX_SCRIPT)),
        _ => (shown(path), files::read(path, MAX_SCRIPT)),
    };
    let faulty = |error: ScriptError| Error::Said(Status::Failed, format!("{name}:{error}"));
    let bytes = read.map_err(|error| match error.kind() {
        ErrorKind::FileTooLarge => faulty(Problem::TooLarge.at(1)),
        _ => Error::reading(path, error),
    })?;
    let script = Script::parse(bytes).map_err(faulty)?;
    let Some(size) = size.filter(|_| script.mode == Mode::TwoPlayers) else {
        let played = replay::session(&script, printer);
        // Such a word is often a title or a spreadsheet's 4.0, and the real cause of what follows.
        let remark = printer.first_word.take().filter(|_| !script.engine_only);
        let remark = remark.map(|(line, word)| format!("the game refuses {word} on line {line}, which is no number"));
        return match (played, remark) {
            (Err(error), Some(remark)) => Err(Error::Said(Status::Failed, format!("{name}:{error}; {remark}"))),
            (played, remark) => {
                remark.into_iter().for_each(|remark| tell(format!("{name}: note: {remark}")));
                played.map_err(faulty)
            }
        };
    };
    let moves = MovesOnly::new(&script).map_err(faulty)?;
    if moves.header_end > 0 {
        tell(format!("{name}:{}: note: skipped the header above the moves", moves.header_end));
    }
    replay::games(&moves, size, printer).map_err(faulty)
}

/// Streams a replay to standard output, so that memory does not grow with the transcript.
struct Printer {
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
    wants_number: bool,
    /// The line of the first answer that should be a number and is not, and its quotation.
    first_word: Option<(usize, String)>,
}

impl Printer {
    fn new(args: &Args, paths: &[PathBuf]) -> Self {
        let mut out = Vec::with_capacity(PIECE + (4 << 10));
        let format = match args.format {
            None | Some(Format::Text) => SummaryFormat::Text,
            Some(Format::Csv) => SummaryFormat::Csv,
            Some(Format::Json) => SummaryFormat::Json,
        };
        let width = paths.iter().map(|path| shown(path).chars().count()).max().unwrap_or(0);
        let summary = args.summary.then(|| Summary::open(format, width, &mut out));
        let for_reading = !args.summary && (args.echo || io::stdout().is_terminal());
        Self {
            out,
            failure: None,
            echo: args.echo,
            summary,
            file: String::new(),
            game: None,
            for_reading,
            last_byte: b'\n',
            wants_number: true,
            first_word: None,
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

impl Listener for Printer {
    #[inline]
    fn event(&mut self, event: Event) {
        if let Event::Ask(question) = event {
            self.wants_number = !question.is_again();
        }
        match event {
            _ if self.summary.is_none() => render(event, &mut self.out),
            Event::Began(size) => {
                self.end_game(None);
                self.game = Some((size, Vec::new()));
            }
            Event::Played(at) => self.game.iter_mut().for_each(|(_, moves)| moves.push(at)),
            Event::Over(outcome) | Event::SoloOver { outcome, .. } => self.end_game(Some(outcome)),
            _ => {}
        }
    }

    fn answer(&mut self, text: &[u8], line: usize) {
        if self.wants_number && self.first_word.is_none() && number(text).is_none() {
            self.first_word = Some((line, quoted(text)));
        }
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
