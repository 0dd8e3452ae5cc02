//! Reads and plays the scripts in `fixtures/`, on disk or built into the binary.

use std::io::{self, ErrorKind};
use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::base::files;
use crate::coursework::suite::{self, Answers, Topic};
use crate::game::Size;
use crate::game::dialogue::{Engine, Event, Mode};
use crate::game::script::{self, Complaints, Context, Interface, Listener, MAX_SCRIPT, Script};
use crate::transcript::{
    Case, Filters, FixtureFailure, Folders, Orphan, Pair, Problem, Remark, ScriptError, Unreadable, case_name, slashed,
};

static FIXTURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/fixtures");
static SNAPSHOTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/snapshots");

/// The most bytes in one snapshot.
pub const MAX_SNAPSHOT: usize = 64 << 20;

#[derive(Default)]
pub struct Fixtures {
    pub cases: Vec<Fixture>,
    pub orphans: Vec<Orphan>,
    /// How many cases the filters and the size left out.
    pub left_out: usize,
}

pub struct Fixture {
    pub files: Pair,
    /// The contents of the files, unless they are to be read from disk.
    built_in: Option<BuiltIn>,
    /// The size, if the user asks for moves only.
    moves: Option<Size>,
}

struct BuiltIn {
    script: &'static [u8],
    snapshot: Option<&'static [u8]>,
}

/// A script as the engine plays it.
#[derive(Default)]
pub struct Played {
    pub transcript: Vec<u8>,
    /// All the answers, including those that a script of moves only leaves out, such as the size.
    pub answers: Answers,
    /// There is one place for each answer.
    pub(super) places: Vec<AnswerPlace>,
    /// The remark that the script is ambiguous, if it is.
    pub remark: Option<Remark>,
    size: Option<Size>,
    /// Whether the script ends while a question is open.
    lacks_last_answer: bool,
}

pub(super) struct AnswerPlace {
    pub script_line: usize,
    /// The length of the transcript when the answer is given.
    pub printed_before: usize,
}

struct Recording<'a> {
    engine: &'a Engine,
    played: Played,
}

impl<'a> Recording<'a> {
    fn new(engine: &'a Engine) -> Self {
        let played = Played {
            transcript: Vec::with_capacity(16 << 10),
            places: Vec::with_capacity(64),
            answers: Answers::with_capacity(256),
            ..Played::default()
        };
        Self { engine, played }
    }
}

impl Listener for Recording<'_> {
    fn event(&mut self, event: Event) {
        self.engine.render(event, &mut self.played.transcript);
        match event {
            Event::Began(size) => self.played.size = Some(size),
            Event::Ask(_) => self.played.lacks_last_answer = true,
            _ => {}
        }
    }

    fn answer(&mut self, text: &[u8], line: usize) {
        let played = &mut self.played;
        played.answers.push_str(&String::from_utf8_lossy(text));
        played.places.push(AnswerPlace { script_line: line, printed_before: played.transcript.len() });
        played.lacks_last_answer = false;
    }

    fn has_enough(&self) -> bool {
        self.played.transcript.len() > MAX_SNAPSHOT
    }
}

impl Fixtures {
    /// With `moves`, the scripts are read as moves only on that size.
    pub fn on_disk(folders: Folders, moves: Option<Size>) -> Result<Self, Unreadable> {
        let (pairs, orphans) = folders.pair()?;
        let cases = pairs.into_iter().map(|files| Fixture { files, built_in: None, moves }).collect();
        Ok(Self { cases, orphans, left_out: 0 })
    }

    pub fn built_in() -> Self {
        let scripts = FIXTURES.dirs().flat_map(Dir::files).filter(|file| files::is_script(file.path()));
        let cases = scripts.map(|script| {
            let snapshot_path = script.path().with_extension("out");
            let snapshot = SNAPSHOTS.get_file(&snapshot_path).map(|file| file.contents());
            let files = Pair {
                name: case_name(script.path()),
                script: Path::new("fixtures").join(script.path()),
                twins: Vec::new(),
                snapshot: Path::new("snapshots").join(snapshot_path),
                has_snapshot: snapshot.is_some(),
            };
            Fixture { files, built_in: Some(BuiltIn { script: script.contents(), snapshot }), moves: None }
        });
        Self { cases: cases.collect(), ..Self::default() }
    }

    /// A script that is faulty or missing has no known size, so it stays to be reported whatever `size` is.
    pub fn filtered(mut self, engine: &Engine, filters: &Filters, size: Option<Size>) -> Self {
        let has_size = |case: &Fixture| size.is_none_or(|size| case.size(engine).is_none_or(|played| played == size));
        let all = self.count();
        self.cases.retain(|case| filters.keep(case.name()) && has_size(case));
        self.orphans.retain(|orphan| filters.keep(&orphan.name));
        self.left_out += all - self.count();
        self
    }

    /// A snapshot without a script counts as a case, which fails.
    pub fn count(&self) -> usize {
        self.cases.len() + self.orphans.len()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.cases.iter().map(Fixture::name).chain(self.orphans.iter().map(|orphan| orphan.name.as_str()))
    }
}

impl Fixture {
    pub fn name(&self) -> &str {
        &self.files.name
    }

    /// Reads the script, and plays it in the way that it is to be read.
    pub fn play(&self, engine: &Engine) -> Result<Played, FixtureFailure> {
        self.play_script(engine, &self.script()?)
    }

    /// Plays the script, and makes a case of the whole session as another program must get it.
    /// Returns `None` if programs skip the script.
    pub fn play_for_program(&self, engine: &Engine) -> Result<Option<(suite::Case, Played)>, FixtureFailure> {
        let script = self.script()?;
        if script.engine_only || script.mode != Mode::TwoPlayers {
            return Ok(None);
        }
        let played = self.play_script(engine, &script)?;
        let Some(size) = played.size else { return Ok(None) };
        let mut answers = played.answers.clone();
        // The engine takes the end of input for "no"; a program need not.
        if played.lacks_last_answer {
            answers.push('n');
        }
        let case = suite::Case { name: self.name().to_owned(), answers, size, topic: Topic::Fixture, weight: 1 };
        Ok(Some((case, played)))
    }

    fn play_script(&self, engine: &Engine, script: &Script) -> Result<Played, FixtureFailure> {
        let mut recording = Recording::new(engine);
        let mut complaints = self.replay(engine, script, &mut recording);
        if recording.has_enough() {
            let line = recording.played.places.last().map_or(1, |place| place.script_line);
            complaints = script::Problem::LongTranscript(MAX_SNAPSHOT).at(line).into();
        }
        if complaints.is_faulty() {
            return Err(self.bad_script(complaints));
        }
        let mut played = recording.played;
        if let Some((line, cause)) = complaints.ambiguity(Interface::CommandLine) {
            played.remark = Some(Remark::Ambiguous { path: slashed(&self.files.script), line, cause });
        }
        Ok(played)
    }

    fn replay(&self, engine: &Engine, script: &Script, listener: &mut impl Listener) -> Complaints {
        let context = Context {
            moves: self.moves,
            is_move_file: script::is_move_file(&self.files.script),
            snapshot: &|| self.read_snapshot().ok()?,
        };
        script::replay(engine, script, &context, listener)
    }

    fn script(&self) -> Result<Script, FixtureFailure> {
        if !self.files.twins.is_empty() {
            return Err(self.failure(Problem::SameName(self.files.twins.iter().map(|twin| slashed(twin)).collect())));
        }
        let bytes = match &self.built_in {
            Some(built_in) => built_in.script.to_vec(),
            None => files::read(&self.files.script, MAX_SCRIPT).map_err(|error| match error.kind() {
                ErrorKind::FileTooLarge => self.bad_script(script::Problem::TooLarge.at(1).into()),
                _ => self.failure(Problem::UnreadableScript(error.to_string())),
            })?,
        };
        Script::parse(bytes).map_err(|error| self.bad_script(error.into()))
    }

    fn size(&self, engine: &Engine) -> Option<Size> {
        let script = self.script().ok()?;
        let mut size = None;
        let complaints = self.replay(engine, &script, &mut |event| {
            if let Event::Began(began) = event {
                size = Some(began);
            }
        });
        // A faulty script that could be read in another way may be meant for another size.
        if complaints.is_faulty() && !complaints.offers().is_empty() { None } else { size }
    }

    /// The snapshot, or `None` if there is no such file.
    fn read_snapshot(&self) -> io::Result<Option<Vec<u8>>> {
        match &self.built_in {
            Some(built_in) => Ok(built_in.snapshot.map(Vec::from)),
            None => match files::read_regular(&self.files.snapshot, MAX_SNAPSHOT as u64) {
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
                read => read.map(Some),
            },
        }
    }

    /// The answers that were `played`, with the snapshot that they must give.
    pub fn case(&self, played: &Played) -> Result<Case, FixtureFailure> {
        match self.read_snapshot() {
            Ok(Some(expected)) => {
                Ok(Case { name: self.name().into(), input: played.answers.as_bytes().into(), expected })
            }
            Ok(None) => Err(self.failure(Problem::NoSnapshot)),
            Err(error) => Err(self.failure(Problem::UnreadableSnapshot(error.to_string()))),
        }
    }

    fn bad_script(&self, complaints: Complaints) -> FixtureFailure {
        let errors = complaints.errors(Interface::CommandLine).into_iter();
        self.failure(Problem::BadScript(errors.map(|(line, cause)| ScriptError { line, cause }).collect()))
    }

    pub(super) fn failure(&self, problem: Problem) -> FixtureFailure {
        FixtureFailure {
            case: self.name().to_owned(),
            script: slashed(&self.files.script),
            snapshot: self.shown_snapshot(),
            problem,
        }
    }

    pub fn shown_snapshot(&self) -> String {
        slashed(&self.files.snapshot)
    }
}
