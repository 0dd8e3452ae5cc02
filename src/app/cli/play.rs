//! `ttt play` and `ttt solo`: a dialogue on standard input and output.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::coursework::CourseworkArgs;
use super::exit::{Error, Status};
use super::recorder::Recorder;
use crate::game::Size;
use crate::game::dialogue::{Engine, Mode, Question, SoloOptions};
use crate::game::script::{self, LEVELS, MAX_ANSWER};
use crate::game::solver::Level;
use crate::transcript::CLEAR;

/// Cursor to the top left, then erase the display.
pub const TERMINAL_CLEAR: &str = "\x1b[H\x1b[2J";

#[derive(clap::Args, Default)]
pub struct PlayArgs {
    /// Save the answers as a script
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    coursework: CourseworkArgs,
}

#[derive(clap::Args)]
pub struct SoloArgs {
    /// The board's side, from 3 to 6
    #[arg(long, value_name = "N", default_value = "3", value_parser = script::parse_size)]
    size: Size,
    /// How well the computer plays
    #[arg(long, default_value = "random", value_parser = level_parser())]
    level: Level,
    /// Make the computer's choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Let the computer start every game
    #[arg(long)]
    computer_first: bool,
    /// Save the answers and the seed as a script
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(LEVELS.iter().map(|(name, _)| name)).try_map(|name| script::parse_level(&name))
}

pub fn play(args: PlayArgs) -> Result<Status, Error> {
    session(&Engine::new(&args.coursework.load()?), Mode::TwoPlayers, args.record)
}

pub fn solo(args: SoloArgs) -> Result<Status, Error> {
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
    let options = SoloOptions { size: args.size, level: args.level, seed, computer_first: args.computer_first };
    session(Engine::built_in(), Mode::Solo(options), args.record)
}

fn session(engine: &Engine, mode: Mode, record: Option<PathBuf>) -> Result<Status, Error> {
    let recorder = record.map(|path| Recorder::start(path, mode)).transpose()?;
    let result = converse(engine, mode, recorder.as_ref());
    if let Some(recorder) = recorder {
        recorder.save()?;
    }
    result
}

fn converse(engine: &Engine, mode: Mode, recorder: Option<&Recorder>) -> Result<Status, Error> {
    let mut console = Console::new();
    let mut dialogue = engine.open(mode, &mut |event| engine.render(event, &mut console.unshown));
    while let Some(question) = dialogue.question() {
        let word = console.word()?;
        let mut show = |event| engine.render(event, &mut console.unshown);
        if word.is_empty() {
            dialogue.close(&mut show).map_err(input_ended)?;
        } else {
            dialogue.answer(&word, &mut show);
            if let Some(recorder) = recorder {
                recorder.note(question, &word, dialogue.question());
            }
        }
    }
    console.show()?;
    Ok(Status::Done)
}

fn input_ended(question: Question) -> Error {
    // Ctrl-D leaves the cursor behind the prompt.
    if io::stdin().is_terminal() && io::stderr().is_terminal() {
        _ = writeln!(io::stderr());
    }
    Error::Said(Status::Failed, format!("the input ended while the game waited for {}", script::awaited(question)))
}

/// Standard input and output. Output waits until a read would block: a person sees every prompt, and a pipe stays fast.
struct Console {
    input: BufReader<Box<dyn Read>>,
    unshown: Vec<u8>,
    is_terminal: bool,
}

impl Console {
    fn new() -> Self {
        Self {
            input: BufReader::new(Box::new(io::stdin())),
            unshown: Vec::new(),
            is_terminal: io::stdout().is_terminal(),
        }
    }

    fn show(&mut self) -> Result<(), Error> {
        let written = if self.is_terminal {
            let screens: Vec<_> = self.unshown.split(|&byte| byte == CLEAR).collect();
            // This stream also switches a Windows console to escape sequences.
            anstream::AutoStream::always(io::stdout()).write_all(&screens.join(TERMINAL_CLEAR.as_bytes()))
        } else {
            io::stdout().write_all(&self.unshown)
        };
        self.unshown.clear();
        written.and_then(|()| io::stdout().flush()).map_err(Error::output)
    }

    /// Reads the next word as `scanf` cuts it. The word is empty at the end of input.
    fn word(&mut self) -> Result<Vec<u8>, Error> {
        let mut word = Vec::new();
        loop {
            if self.input.buffer().is_empty() {
                self.show()?;
            }
            let byte = match self.input.fill_buf() {
                Ok([]) => return Ok(word),
                Ok([byte, ..]) => *byte,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(Error::usage(format!("cannot read standard input: {error}"))),
            };
            self.input.consume(1);
            match byte {
                b' ' | b'\t'..=b'\r' if word.is_empty() => {}
                b' ' | b'\t'..=b'\r' => return Ok(word),
                _ if word.len() == MAX_ANSWER => {
                    return Err(Error::usage(format!("standard input: {}", script::Problem::LongAnswer)));
                }
                _ => word.push(byte),
            }
        }
    }
}
