//! `--coursework`, which chooses the standard, and `ttt coursework`, which prints it.

use std::path::{Path, PathBuf};

use super::exit::{Error, Status};
use super::{print, standard, tell};
use crate::coursework::{Coursework, FileError};
use crate::files;
use crate::report::standard::Nearby;
use crate::text::inert_path;

const MAX_FILE: u64 = 1 << 20;

#[derive(clap::Args, Default)]
pub struct CourseworkArgs {
    /// The coursework file [default: coursework.toml, here or beside ttt; or else the built-in one]
    #[arg(long, value_name = "FILE")]
    coursework: Option<PathBuf>,
    /// The folder that counts as the working one.
    #[arg(skip)]
    pub folder: PathBuf,
}

impl CourseworkArgs {
    pub fn load(&self) -> Result<Coursework, Error> {
        self.path().filter(|_| !self.is_named()).inspect(|path| tell(format!("using {}", inert_path(path))));
        let coursework = self.load_quietly()?;
        if coursework.learnt.is_none() && coursework.sizes().count() < Coursework::built_in().sizes().count() {
            let sizes = crate::text::list(coursework.sizes().map(|size| size.side()));
            let remedy = "To change one size, keep the lines of the others.";
            tell(format!("note: [game.win_length] lists only {sizes}, so no other size is on offer. {remedy}"));
        }
        Ok(coursework)
    }

    pub fn load_quietly(&self) -> Result<Coursework, Error> {
        self.path().map_or_else(|| Ok(Coursework::built_in().clone()), |path| read(&path, Coursework::parse))
    }

    pub fn is_named(&self) -> bool {
        self.coursework.is_some()
    }

    /// `None` for the built-in file.
    pub fn path(&self) -> Option<PathBuf> {
        self.coursework.clone().or_else(|| standard::find(&self.folder))
    }

    /// What lies near `program` and was not used, if the standard was left to the built-in file.
    pub fn nearby(&self, program: &Path) -> Option<Nearby> {
        self.path().is_none().then(|| standard::nearby(program))?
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

pub fn coursework(args: CourseworkArgs) -> Result<Status, Error> {
    print(args.load()?.to_toml()).map(|()| Status::Done)
}
