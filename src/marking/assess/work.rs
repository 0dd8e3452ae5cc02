//! What a student handed in, and which of its files make the program.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Doubt;
use crate::base::files::has_any_extension;
use crate::marking::FileName;
use crate::program::source::{Outline, Source};

const MOST_FILES: usize = 20;

/// Not `string`, which may be a slip for `string.h`.
const CPP_HEADERS: &[&str] = &["iostream", "iomanip", "vector", "bits/stdc++.h", "cstdio", "cstdlib", "cstring"];

pub struct Work {
    /// The paths of the files as the student sent them.
    pub sent: Vec<String>,
    /// The text files among them and in their zips.
    pub files: Result<Vec<TextFile>, Unread>,
}

pub struct TextFile {
    pub folder: Vec<String>,
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Why there are no files to mark.
#[derive(Clone, Serialize, Deserialize)]
pub enum Unread {
    NoFile,
    Refused { name: String, cause: String },
    ClosedArchive { name: String },
}

impl Work {
    pub fn of_one(name: String, bytes: Vec<u8>) -> Self {
        Self { sent: vec![name.clone()], files: Ok(vec![TextFile { folder: Vec::new(), name, bytes }]) }
    }
}

impl TextFile {
    pub fn is(&self, extensions: &[&str]) -> bool {
        has_any_extension(&self.name, extensions)
    }

    /// By its name, its headers or its `using namespace`.
    pub fn is_cpp(&self) -> bool {
        let source = self.as_c();
        self.is(&["cpp", "cc"])
            || source.includes().iter().any(|header| CPP_HEADERS.contains(&&**header))
            || source.whole().lines().any(|line| line.trim_start().starts_with("using namespace "))
    }

    /// Under the name that it is built by.
    fn as_c(&self) -> Source {
        let renamed = || format!("{}.c", self.name.split('.').next().unwrap_or_default());
        Source::new(if self.is(&["c", "h"]) { self.name.clone() } else { renamed() }, self.bytes.clone())
    }
}

/// Points to one of a work's files.
#[derive(Clone, Serialize, Deserialize)]
pub struct FileOfWork {
    /// Its index among the work's files.
    pub index: usize,
    /// The name that it is built by, which is `game.c` for `game.c.txt`.
    pub name: String,
}

pub struct Chosen<'a> {
    pub main: &'a TextFile,
    /// The file with `main` first, then the C files and headers beside it.
    pub sources: Vec<Arc<Source>>,
    /// For each source, its index among the work's files.
    pub indexes: Vec<usize>,
    /// The other files with a `main`.
    pub rivals: Vec<FileOfWork>,
}

/// One of the work's files, read as C.
struct Read<'a> {
    index: usize,
    file: &'a TextFile,
    source: Source,
}

impl Read<'_> {
    fn has_main(&self) -> bool {
        !self.file.is(&["h"]) && Outline::of([&self.source]).functions.contains_key("main")
    }

    fn is_named_as_c(&self) -> bool {
        self.file.is(&["c"]) || self.file.name.to_lowercase().ends_with(".c.txt")
    }

    fn may_be_part_of(&self, main: &Self) -> bool {
        let is_c_beside = self.file.is(&["c"]) && self.file.folder.starts_with(&main.file.folder);
        self.source.name != main.source.name && (self.file.is(&["h"]) || is_c_beside)
    }
}

/// The file that is likeliest to be the program has the least rank. The fields are in the order of their weight.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FileRank {
    lacks_required_name: bool,
    is_not_c: bool,
    folders_deep: usize,
    is_not_main_c: bool,
}

impl<'a> Chosen<'a> {
    pub fn from(work: &'a Work, pattern: FileName) -> Result<Self, Doubt> {
        let files = work.files.as_ref().map_err(|unread| Doubt::Unread(unread.clone()))?;
        let mut ranked: Vec<_> = files.iter().enumerate().collect();
        ranked.sort_by_key(|(_, file)| FileRank {
            lacks_required_name: !pattern.matches(&file.name),
            is_not_c: !file.is(&["c"]),
            folders_deep: file.folder.len(),
            is_not_main_c: file.name != "main.c",
        });
        let all = ranked.into_iter().map(|(index, file)| Read { index, file, source: file.as_c() });
        // A Word file under the name of a C file is no text.
        let texts = all.filter(|read| !read.source.text().contains(&0)).take(MOST_FILES);
        let (mut programs, mut others): (Vec<_>, Vec<_>) = texts.partition(Read::has_main);
        let main = if programs.is_empty() {
            others.remove(others.iter().position(Read::is_named_as_c).ok_or(Doubt::NoSource)?)
        } else {
            programs.remove(0)
        };
        others.retain(|other| other.may_be_part_of(&main));
        programs.retain(|rival| rival.file.bytes != main.file.bytes);

        let rivals =
            programs.into_iter().map(|rival| FileOfWork { index: rival.index, name: rival.source.name }).collect();
        let mut chosen = Self { main: main.file, sources: Vec::new(), indexes: Vec::new(), rivals };
        for read in std::iter::once(main).chain(others) {
            chosen.indexes.push(read.index);
            chosen.sources.push(Arc::new(read.source));
        }
        Ok(chosen)
    }
}
