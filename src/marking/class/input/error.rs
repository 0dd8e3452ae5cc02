//! An input that cannot be read at all.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::base::text::inert_path;

pub struct InputError {
    path: PathBuf,
    /// A clause about the input, such as "it holds no submission".
    cause: String,
}

impl InputError {
    pub(super) fn new(path: &Path, cause: impl Into<String>) -> Self {
        Self { path: path.to_owned(), cause: cause.into() }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", inert_path(&self.path), self.cause)
    }
}
