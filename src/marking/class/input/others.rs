//! Reads the programs that a class is only compared with: those of earlier years, and published ones.

use std::collections::HashSet;
use std::path::Path;

use super::archive::{self, Content, Entry};
use super::submission::CLOSED;
use super::{InputError, InputNote};
use crate::base::text::{inert, inert_path};
use crate::marking::class::digest::Digest;

/// One source file. It is nobody's submission, so no layout bears on it.
pub struct OtherProgram {
    /// Its path, as inert text.
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub struct Others {
    pub programs: Vec<OtherProgram>,
    /// The archives and files that could not be read.
    unread: Vec<String>,
}

impl Others {
    /// `skipped` are the class and its results, should they lie inside.
    pub fn read(paths: &[&Path], skipped: &[&Path]) -> Result<Self, InputError> {
        let mut others = Self::default();
        for &path in paths {
            let before = others.programs.len();
            others.read_input(path, skipped).map_err(|cause| InputError::new(path, cause))?;
            if others.programs.len() == before {
                return Err(InputError::new(path, "it holds no C source to compare with"));
            }
        }
        let mut seen = HashSet::new();
        others.programs.retain(|program| seen.insert(Digest::of_bytes(&program.bytes).0));
        Ok(others)
    }

    pub fn note(&self) -> Option<InputNote> {
        if self.unread.is_empty() { None } else { Some(InputNote::NotCompared(self.unread.clone())) }
    }

    fn read_input(&mut self, path: &Path, skipped: &[&Path]) -> Result<(), String> {
        let whole = path.canonicalize().map_err(|error| format!("cannot read it: {error}"))?;
        if skipped.iter().any(|skipped| skipped.canonicalize().is_ok_and(|skipped| skipped == whole)) {
            return Err("it is the class or its results, so it cannot also be given to --compare-with".into());
        }
        let name = inert_path(path);
        if path.is_dir() {
            self.add_all(name.trim_end_matches(['/', '\\']), archive::read_folder(path, skipped)?);
        } else {
            self.add(name, archive::read_file(path)?);
        }
        Ok(())
    }

    fn add_all(&mut self, within: &str, entries: Vec<Entry>) {
        for entry in entries {
            self.add(format!("{within}/{}", inert(entry.path.join("/"))), entry);
        }
    }

    fn add(&mut self, name: String, entry: Entry) {
        let is_source = entry.is(&["c", "h", "cpp", "cc"]) || entry.name().to_lowercase().ends_with(".c.txt");
        match entry.content {
            Content::Text(bytes) if is_source => self.programs.push(OtherProgram { name, bytes }),
            Content::Zip(inner) => self.add_all(&name, inner),
            Content::Refused(_) => self.unread.push(name),
            Content::Other if entry.is(CLOSED) => self.unread.push(name),
            Content::Text(_) | Content::Other | Content::Folder => {}
        }
    }
}
