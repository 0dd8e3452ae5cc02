//! `--coursework`, which chooses the standard, and `ttt coursework`, which prints or saves it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::exit::{Error, Status};
use super::{print, standard, tell};
use crate::app::report::standard::Nearby;
use crate::base::files;
use crate::base::text::{inert_path, list};
use crate::base::toml_file::FileError;
use crate::console::ExerciseFile;
use crate::game::standard::Coursework;

const MAX_FILE: u64 = 1 << 20;

#[derive(clap::Args, Default)]
pub struct CourseworkArgs {
    /// The coursework file [default: coursework.toml, here or beside ttt; or else the built-in one]
    #[arg(long, value_name = "FILE")]
    coursework: Option<PathBuf>,
    /// The folder of a file that was dropped on `ttt.exe`, where the user has chosen no working folder.
    #[arg(skip)]
    pub dropped_from: Option<PathBuf>,
    /// A named file that is no regular one, such as a pipe, can be read only once.
    #[arg(skip)]
    piped: OnceLock<Vec<u8>>,
}

#[derive(clap::Args)]
pub struct Args {
    /// Write it to this new file, and print nothing
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    coursework: CourseworkArgs,
}

impl CourseworkArgs {
    /// An exercise's file says nothing of the game, which is then the built-in one.
    pub fn load(&self) -> Result<Coursework, Error> {
        if self.exercise_file()?.is_some() {
            return Ok(Coursework::built_in().clone());
        }
        let coursework = self.game()?;
        self.announce_game(&coursework);
        Ok(coursework)
    }

    /// Like [`Self::load`], but it prints nothing.
    pub fn load_quietly(&self) -> Result<Coursework, Error> {
        if self.exercise_file()?.is_some() { Ok(Coursework::built_in().clone()) } else { self.game() }
    }

    /// The game of the file in use, for a caller that knows that it is no exercise's file.
    pub fn game(&self) -> Result<Coursework, Error> {
        match self.path() {
            Some(path) => self.parse(&path, Coursework::parse),
            None => Ok(Coursework::built_in().clone()),
        }
    }

    /// Says which file is used, unless the user has named it.
    pub fn announce(&self) {
        if !self.is_named()
            && let Some(path) = self.path()
        {
            tell(format!("using {}", inert_path(&path)));
        }
    }

    /// Also says if the file leaves sizes out, which may not be meant.
    pub fn announce_game(&self, coursework: &Coursework) {
        self.announce();
        if coursework.learnt.is_none() && coursework.sizes().count() < Coursework::built_in().sizes().count() {
            let sizes = list(coursework.sizes().map(|size| size.side()));
            let remedy = "To change one size, keep the lines of the others.";
            tell(format!("note: [game.win_length] lists only {sizes}, so no other size is on offer. {remedy}"));
        }
    }

    /// The file in use and its path, if it describes an exercise.
    pub fn exercise_file(&self) -> Result<Option<(ExerciseFile, PathBuf)>, Error> {
        let Some(path) = self.path() else { return Ok(None) };
        let file = self.parse(&path, |bytes| ExerciseFile::parse(&bytes))?;
        Ok(file.map(|file| (file, path)))
    }

    fn parse<T>(&self, path: &Path, parse: impl FnOnce(Vec<u8>) -> Result<T, FileError>) -> Result<T, Error> {
        if path.is_file() {
            return read(path, parse);
        }
        let bytes = match self.piped.get() {
            Some(bytes) => bytes,
            None => {
                let bytes = read(path, Ok)?;
                self.piped.get_or_init(|| bytes)
            }
        };
        parse(bytes.clone()).map_err(|error| about(path, &error))
    }

    pub fn is_named(&self) -> bool {
        self.coursework.is_some()
    }

    /// The file in use, or `None` if that is the built-in one.
    pub fn path(&self) -> Option<PathBuf> {
        self.coursework.clone().or_else(|| standard::find(&self.places()))
    }

    /// Where a coursework file is looked for if none is named, in order.
    pub fn places(&self) -> Vec<PathBuf> {
        standard::places(self.dropped_from.as_deref())
    }

    /// What lies near `program` and was not used, if the standard was left to the built-in file.
    pub fn nearby(&self, program: &Path) -> Option<Nearby> {
        if self.path().is_none() { standard::nearby(program) } else { None }
    }
}

/// The coursework with the weights of a `--rubric` file.
pub fn with_rubric(coursework: Coursework, path: &Path) -> Result<Coursework, Error> {
    read(path, |bytes| coursework.with_rubric(bytes))
}

pub fn read<T>(path: &Path, parse: impl FnOnce(Vec<u8>) -> Result<T, FileError>) -> Result<T, Error> {
    let bytes = files::read(path, MAX_FILE).map_err(|error| Error::reading(path, error))?;
    parse(bytes).map_err(|error| about(path, &error))
}

pub fn about(path: &Path, error: &FileError) -> Error {
    Error::usage(format!("{}:{error}", inert_path(path)))
}

pub fn coursework(args: Args) -> Result<Status, Error> {
    let text = match args.coursework.exercise_file()? {
        Some((file, _)) => file.toml.text().to_owned(),
        None => args.coursework.load()?.to_toml(),
    };
    let Some(out) = &args.out else {
        print(text)?;
        return Ok(Status::Done);
    };
    files::write_new(out, text.as_bytes()).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Error::usage(format!("{}: it exists, and --out writes only a new file", inert_path(out)))
        }
        _ => Error::writing(out, error),
    })?;
    tell(format!("wrote {}", inert_path(out)));
    Ok(Status::Done)
}
