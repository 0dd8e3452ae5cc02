//! `--coursework`, which chooses the standard, and `ttt coursework`, which prints or saves it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::exit::{Error, Status};
use super::{print, standard, tell};
use crate::app::report::standard::Nearby;
use crate::base::files;
use crate::base::text::inert_path;
use crate::game::standard::{Coursework, FileError};

const MAX_FILE: u64 = 1 << 20;

#[derive(clap::Args, Default)]
pub struct CourseworkArgs {
    /// The coursework file [default: coursework.toml, here or beside ttt; or else the built-in one]
    #[arg(long, value_name = "FILE")]
    coursework: Option<PathBuf>,
    /// The folder of a file that was dropped on `ttt.exe`, where the user has chosen no working folder.
    #[arg(skip)]
    pub dropped_from: Option<PathBuf>,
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
    pub fn load(&self) -> Result<Coursework, Error> {
        if !self.is_named()
            && let Some(path) = self.path()
        {
            tell(format!("using {}", inert_path(&path)));
        }
        let coursework = self.load_quietly()?;
        if coursework.learnt.is_none() && coursework.sizes().count() < Coursework::built_in().sizes().count() {
            let sizes = crate::base::text::list(coursework.sizes().map(|size| size.side()));
            let remedy = "To change one size, keep the lines of the others.";
            tell(format!("note: [game.win_length] lists only {sizes}, so no other size is on offer. {remedy}"));
        }
        Ok(coursework)
    }

    pub fn load_quietly(&self) -> Result<Coursework, Error> {
        match self.path() {
            Some(path) => read(&path, Coursework::parse),
            None => Ok(Coursework::built_in().clone()),
        }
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

pub fn read(path: &Path, parse: impl FnOnce(Vec<u8>) -> Result<Coursework, FileError>) -> Result<Coursework, Error> {
    let bytes = files::read(path, MAX_FILE).map_err(|error| Error::reading(path, error))?;
    parse(bytes).map_err(|error| Error::usage(format!("{}:{error}", inert_path(path))))
}

pub fn coursework(args: Args) -> Result<Status, Error> {
    let text = args.coursework.load()?.to_toml();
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
