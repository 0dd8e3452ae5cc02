//! What a student handed in, and which of its files make the program.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Doubt;
use crate::coursework::FileName;
use crate::files::has_any_extension;
use crate::source::{Outline, Source};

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

pub struct Chosen<'a> {
    pub main: &'a TextFile,
    /// The file with `main` first, then the C files and headers beside it; and which of the work's files each is.
    pub sources: Vec<Arc<Source>>,
    pub indexes: Vec<usize>,
    /// The other files with a `main`, by index and name.
    pub rivals: Vec<(usize, String)>,
}

impl<'a> Chosen<'a> {
    pub fn from(work: &'a Work, pattern: FileName) -> Result<Self, Doubt> {
        let files = work.files.as_ref().map_err(|unread| Doubt::Unread(unread.clone()))?;
        let mut ranked: Vec<_> = files.iter().enumerate().collect();
        ranked.sort_by_key(|(_, file)| {
            (!pattern.matches(&file.name), !file.is(&["c"]), file.folder.len(), file.name != "main.c")
        });
        // A Word file under the name of a C file is no text.
        let texts = ranked.into_iter().map(|(index, file)| (index, file.as_c()));
        let texts = texts.filter(|(_, source)| !source.text().contains(&0)).take(MOST_FILES);
        let is_program = |(index, source): &(usize, Source)| {
            !files[*index].is(&["h"]) && Outline::of([source]).functions.contains_key("main")
        };
        let (mut programs, mut others): (Vec<_>, Vec<_>) = texts.partition(is_program);
        let is_c =
            |(index, _): &(usize, _)| files[*index].is(&["c"]) || files[*index].name.to_lowercase().ends_with(".c.txt");
        let first = match programs.is_empty() {
            true => others.remove(others.iter().position(is_c).ok_or(Doubt::NoSource)?),
            false => programs.remove(0),
        };

        let main = &files[first.0];
        others.retain(|(index, source)| {
            let file = &files[*index];
            source.name != first.1.name && (file.is(&["h"]) || file.is(&["c"]) && file.folder.starts_with(&main.folder))
        });
        let (indexes, sources) = [first].into_iter().chain(others).map(|(index, own)| (index, Arc::new(own))).unzip();
        let rivals = programs.into_iter().filter(|(index, _)| files[*index].bytes != main.bytes);
        Ok(Self { main, sources, indexes, rivals: rivals.map(|(index, source)| (index, source.name)).collect() })
    }
}
