//! `--tests` and `--hidden`, and the choice between the tic-tac-toe coursework and a console exercise.

use std::path::{Path, PathBuf};

use super::coursework::{self, CourseworkArgs};
use super::exit::Error;
use crate::base::files;
use crate::base::text::inert_path;
use crate::console::{self, ConsoleExercise, ExerciseFile, FolderError};
use crate::game::standard::Coursework;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Any console exercise")]
pub struct ExerciseArgs {
    /// A folder of tests: each NAME.in is an input, and NAME.out its output
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// More tests, whose input and output no student is shown
    #[arg(long, value_name = "DIR")]
    pub hidden: Option<PathBuf>,
}

/// What programs are held to.
pub enum Task {
    Game(Box<Coursework>),
    Console(Box<ConsoleTask>),
}

/// An exercise whose tests are not read yet.
pub struct ConsoleTask {
    pub file: ExerciseFile,
    /// The path of the coursework file, which is empty if there is none.
    path: PathBuf,
    pub tests: PathBuf,
    pub hidden: Option<PathBuf>,
}

impl ExerciseArgs {
    /// Also says which coursework file was found.
    pub fn task(&self, coursework: &CourseworkArgs) -> Result<Task, Error> {
        let task = self.task_quietly(coursework)?;
        match &task {
            Task::Game(game) => coursework.announce_game(game),
            Task::Console(console) if console.has_file() => coursework.announce(),
            Task::Console(_) => {}
        }
        Ok(task)
    }

    pub fn task_quietly(&self, coursework: &CourseworkArgs) -> Result<Task, Error> {
        let (file, path) = match coursework.exercise_file()? {
            Some(found) => found,
            None if self.tests.is_none() && self.hidden.is_some() => {
                return Err(Error::usage("--hidden adds to the tests of an exercise, so it needs --tests"));
            }
            None if self.tests.is_none() => return Ok(Task::Game(coursework.game()?.into())),
            None if coursework.is_named() => {
                return Err(Error::usage("--tests needs a coursework file that has the table [exercise], or none"));
            }
            None => (ExerciseFile::default(), PathBuf::new()),
        };
        let beside_file = path.parent().filter(|folder| *folder != Path::new(".")).unwrap_or(Path::new(""));
        let of_file = beside_file.join(file.tables.exercise.tests.as_deref().unwrap_or(Path::new("tests")));
        let tests = self.tests.clone().unwrap_or(of_file);
        if self.hidden.as_ref().is_some_and(|hidden| files::is_same(hidden, &tests)) {
            return Err(Error::usage(format!("{}: --hidden needs another folder than the tests'", inert_path(&tests))));
        }
        Ok(Task::Console(ConsoleTask { file, path, tests, hidden: self.hidden.clone() }.into()))
    }
}

impl ConsoleTask {
    fn has_file(&self) -> bool {
        !self.path.as_os_str().is_empty()
    }

    pub fn add_rubric(&mut self, path: &Path) -> Result<(), Error> {
        coursework::read(path, |bytes| self.file.add_rubric(&bytes))
    }

    pub fn read(&self) -> Result<ConsoleExercise, Error> {
        let tests = console::read_tests(&self.tests, self.hidden.as_deref())?;
        ConsoleExercise::new(&self.file, tests).map_err(|error| coursework::about(&self.path, &error))
    }
}

/// Fails if one of these flags, each with whether it was given, has no meaning for an exercise.
pub fn refuse_flags(flags: &[(&str, bool)]) -> Result<(), Error> {
    match flags.iter().find(|(_, is_given)| *is_given) {
        Some((flag, _)) => Err(Error::usage(format!("{flag} does not go with an exercise, which has only its tests"))),
        None => Ok(()),
    }
}

impl From<FolderError> for Error {
    fn from(error: FolderError) -> Self {
        Self::usage(error)
    }
}
