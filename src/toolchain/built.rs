//! What is known of a program that was built from C.

use std::sync::OnceLock;

use super::lines::Lines;
use super::rewrite::{Definition, Outline};
use super::sources::{Source, SourceLine};

pub struct Built {
    image: Vec<u8>,
    sources: Vec<Source>,
    lines: OnceLock<Lines>,
    pub outline: Outline,
    /// Whether it calls only what the shim covers.
    pub is_self_contained: bool,
}

impl Built {
    pub fn new(image: Vec<u8>, sources: Vec<Source>, outline: Outline, is_self_contained: bool) -> Self {
        Self { image, sources, lines: OnceLock::new(), outline, is_self_contained }
    }

    /// The line that a mark's address belongs to.
    pub fn line_at(&self, address: i32) -> Option<SourceLine> {
        let lines = self.lines.get_or_init(|| Lines::read(&self.image, &self.sources).unwrap_or_default());
        let (file, line) = lines.find(address)?;
        self.sources[file].line(line)
    }

    pub fn line_of(&self, definition: &Definition) -> Option<SourceLine> {
        self.sources[definition.file].line(definition.line)
    }
}
