//! Streams replays to standard output or a file, so that memory does not grow with the transcript.

use std::io::{self, Write};

use crate::app::report::summary::{Game, Summary, SummaryFormat};
use crate::base::text::inert;
use crate::game::Size;
use crate::game::dialogue::{Engine, Event};
use crate::game::script::Listener;

/// Output is written in pieces of about this size, which stay in the processor's cache.
const PIECE: usize = 60 << 10;

/// What is printed of each script.
#[derive(Clone, Copy)]
pub enum Form {
    /// A transcript that is `for_reading` ends its last line, which a person wants and a snapshot must not have.
    Transcript { echo: bool, for_reading: bool },
    /// `width` is that of the longest file name.
    Summary { format: SummaryFormat, width: usize },
}

pub struct Printer<'a> {
    engine: &'a Engine,
    sink: &'a mut dyn Write,
    out: Vec<u8>,
    failure: Option<io::Error>,
    echo: bool,
    summary: Option<Summary>,
    file: String,
    /// Only a summary follows the games.
    game: Option<GameSoFar>,
    for_reading: bool,
    /// The last byte that has gone to the sink.
    last_byte: u8,
}

struct GameSoFar {
    size: Size,
    moves: Vec<u8>,
}

impl<'a> Printer<'a> {
    pub fn new(engine: &'a Engine, form: Form, sink: &'a mut dyn Write) -> Self {
        let mut out = Vec::with_capacity(PIECE + (4 << 10));
        let (echo, for_reading, summary) = match form {
            Form::Transcript { echo, for_reading } => (echo, for_reading, None),
            Form::Summary { format, width } => (false, false, Some(Summary::open(format, width, &mut out))),
        };
        Self {
            engine,
            sink,
            out,
            failure: None,
            echo,
            summary,
            file: String::new(),
            game: None,
            for_reading,
            last_byte: b'\n',
        }
    }

    pub fn start_file(&mut self, name: String) {
        self.file = name;
    }

    /// Puts the file's name above its transcript.
    pub fn heading(&mut self, is_first: bool) {
        let gap = if is_first { "" } else { "\n" };
        self.out.extend(format!("{gap}==> {} <==\n", inert(&self.file)).bytes());
    }

    fn flush(&mut self) {
        if self.failure.is_none() {
            self.failure = self.sink.write_all(&self.out).and_then(|()| self.sink.flush()).err();
        }
        self.last_byte = self.out.last().copied().unwrap_or(self.last_byte);
        self.out.clear();
    }

    fn end_game(&mut self, outcome: Option<crate::game::Outcome>) {
        if let (Some(summary), Some(GameSoFar { size, moves })) = (&mut self.summary, self.game.take()) {
            summary.row(&Game { file: &self.file, size: size.side(), moves: &moves, outcome }, &mut self.out);
        }
    }

    /// If an error message follows, all output so far goes first.
    pub fn end_file(&mut self, error_follows: bool) {
        self.end_game(None);
        if self.for_reading && *self.out.last().unwrap_or(&self.last_byte) != b'\n' {
            self.out.push(b'\n');
        }
        if error_follows {
            self.flush();
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        if let Some(summary) = self.summary.take() {
            summary.close(&mut self.out);
        }
        self.flush();
        match self.failure {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }
}

impl Listener for Printer<'_> {
    #[inline]
    fn event(&mut self, event: Event) {
        if self.summary.is_none() {
            self.engine.render(event, &mut self.out);
            return;
        }
        match event {
            Event::Began(size) => {
                self.end_game(None);
                self.game = Some(GameSoFar { size, moves: Vec::new() });
            }
            Event::Played(at) => {
                if let Some(game) = &mut self.game {
                    game.moves.push(at);
                }
            }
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
