//! Which headers and names MinGW has, so that a machine without it can tell what Code::Blocks would make of a name.
//!
//! `.ci/mingw-names` writes the archive. It has an entry for each header that we can stand in for, the entry `functions`
//! for all that links, and the entry `headers` for every header's file name. A line holds a name and its kind, and then
//! a release of Code::Blocks if only that one has it.
//!
//! The names for 20.03 come from MinGW-w64 10, though that release has an older one. Those for 25.03 come
//! from MinGW-w64 12.

use std::io::{self, Cursor};

use zip::ZipArchive;

use super::CodeBlocks;

static ARCHIVE: &[u8] = include_bytes!("mingw-names.zip");

/// How a header takes a name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A function, a type, a variable or a macro with arguments. A local variable may have the same name.
    Declared,
    /// The tag of a struct, a union or an enum.
    Tag,
    /// A macro without arguments, which replaces the name wherever it stands.
    Macro,
    /// A member or a parameter, which only a macro that is defined before the header can disturb.
    Mentioned,
}

/// The names of the MinGW that comes with one release of Code::Blocks.
pub struct MinGw {
    archive: ZipArchive<Cursor<&'static [u8]>>,
    release: CodeBlocks,
}

impl MinGw {
    pub fn of(release: CodeBlocks) -> Self {
        Self { archive: ZipArchive::new(Cursor::new(ARCHIVE)).expect("the archive is sound"), release }
    }

    /// Whether the names in this header are known.
    pub fn describes(&self, header: &str) -> bool {
        header.ends_with(".h") && self.archive.index_for_name(header).is_some()
    }

    pub fn has_header(&self, header: &str) -> bool {
        !self.names_in("headers", |name| name == header).is_empty()
    }

    /// Whether a call of this function links, even if no header declares it.
    pub fn has_function(&self, function: &str) -> bool {
        !self.names_in("functions", |name| name == function).is_empty()
    }

    /// The wanted names that an entry of the archive has for this release, each with its kind.
    pub fn names_in(&self, entry: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<(String, Kind)> {
        let mut archive = self.archive.clone();
        let Ok(entry) = archive.by_name(entry) else { return Vec::new() };
        let text = io::read_to_string(entry).expect("the archive is sound");
        let mut names = Vec::new();
        for line in text.lines() {
            let mut fields = line.split(' ');
            let Some(name) = fields.next().filter(|name| is_wanted(name)) else { continue };
            let kind = match fields.next() {
                Some("tag") => Kind::Tag,
                Some("macro") => Kind::Macro,
                Some("mentioned") => Kind::Mentioned,
                _ => Kind::Declared,
            };
            let only_release = fields.next();
            if only_release.is_none_or(|release| release == self.release.number()) {
                names.push((name.to_owned(), kind));
            }
        }
        names
    }
}
