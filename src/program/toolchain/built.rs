//! What is known of a program that was built from C.

use std::sync::OnceLock;

use super::files::File;
use super::lines::Lines;
use super::unset::UnsetVariable;
use crate::program::source::SourceLine;

pub struct Built {
    /// The bytes of the linked program.
    image: Vec<u8>,
    pub files: Vec<File>,
    lines: OnceLock<Lines>,
    pub unset: Vec<UnsetVariable>,
}

impl Built {
    pub fn new(image: Vec<u8>, files: Vec<File>, unset: Vec<UnsetVariable>) -> Self {
        Self { image, files, lines: OnceLock::new(), unset }
    }

    /// The line that a signal's address belongs to.
    pub fn line_at(&self, address: i32) -> Option<SourceLine> {
        let lines = self.lines.get_or_init(|| Lines::read(&self.image, &self.files).unwrap_or_default());
        let place = lines.find(address)?;
        self.files[place.file_index].source.line(place.line)
    }
}
