//! `--coursework`, which chooses the standard, and `ttt coursework`, which prints it.

use std::path::{Path, PathBuf};

use super::exit::{Error, Status, shown};
use super::{print, tell};
use crate::coursework::{Coursework, FileError};
use crate::files;

const MAX_FILE: u64 = 1 << 20;
const DEFAULT: &str = "coursework.toml";

#[derive(clap::Args, Default)]
pub struct CourseworkArgs {
    /// The coursework file [default: ./coursework.toml, or else the built-in one]
    #[arg(long, value_name = "FILE")]
    coursework: Option<PathBuf>,
}

impl CourseworkArgs {
    pub fn load(&self) -> Result<Coursework, Error> {
        match &self.coursework {
            Some(path) => read(path, Coursework::parse),
            None if Path::new(DEFAULT).symlink_metadata().is_ok() => {
                tell(format!("using ./{DEFAULT}"));
                read(Path::new(DEFAULT), Coursework::parse)
            }
            None => Ok(Coursework::built_in().clone()),
        }
    }
}

/// The coursework with the weights of a `--rubric` file.
pub fn with_rubric(coursework: Coursework, path: &Path) -> Result<Coursework, Error> {
    read(path, |bytes| coursework.with_rubric(bytes))
}

pub fn read(path: &Path, parse: impl FnOnce(Vec<u8>) -> Result<Coursework, FileError>) -> Result<Coursework, Error> {
    let bytes = files::read(path, MAX_FILE).map_err(|error| Error::reading(path, error))?;
    parse(bytes).map_err(|error| Error::usage(format!("{}:{error}", shown(path))))
}

pub fn coursework(args: CourseworkArgs) -> Result<Status, Error> {
    print(args.load()?.to_toml()).map(|()| Status::Done)
}
