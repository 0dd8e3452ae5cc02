//! Chooses which of a student's files make the program.

use super::functions::defines_main;
use super::syntax::Syntax;
use crate::grade::input::{FileName, TextFile};
use crate::text::to_utf8;

const MOST_FILES: usize = 20;

pub struct Sources {
    /// The file with `main` first, then the C files and headers beside it.
    pub parts: Vec<Part>,
    /// The other files with a `main`, by index and name.
    pub rivals: Vec<(usize, String)>,
}

pub struct Part {
    /// Which of the submission's files it is.
    pub index: usize,
    /// The name under which it is built.
    pub name: String,
    pub tree: Option<Syntax>,
}

impl Sources {
    pub fn choose(files: &[TextFile], pattern: FileName) -> Option<Self> {
        // A Word file under the name of a C file is no text.
        let mut texts: Vec<_> =
            files.iter().enumerate().filter(|(_, file)| !to_utf8(file.bytes.clone()).contains(&0)).collect();
        texts.sort_by_key(|(_, file)| {
            (!pattern.matches(&file.name), !file.is(&["c"]), file.folder.len(), file.name != "main.c")
        });
        let part = |(index, file): (usize, &TextFile)| {
            let as_c = || format!("{}.c", file.name.split('.').next().unwrap_or_default());
            let name = if file.is(&["c", "h"]) { file.name.clone() } else { as_c() };
            Part { index, tree: Syntax::parse(&name, &file.bytes), name }
        };
        let is_program = |part: &Part| !files[part.index].is(&["h"]) && part.tree.as_ref().is_some_and(defines_main);
        let (mut programs, mut parts): (Vec<_>, Vec<_>) =
            texts.into_iter().take(MOST_FILES).map(part).partition(is_program);
        let is_c =
            |part: &Part| files[part.index].is(&["c"]) || files[part.index].name.to_lowercase().ends_with(".c.txt");
        let main = if programs.is_empty() { parts.remove(parts.iter().position(is_c)?) } else { programs.remove(0) };

        let main_file = &files[main.index];
        parts.retain(|part| {
            let file = &files[part.index];
            part.name != main.name && (file.is(&["h"]) || file.is(&["c"]) && file.folder.starts_with(&main_file.folder))
        });
        parts.insert(0, main);
        let rivals = programs.into_iter().filter(|other| files[other.index].bytes != main_file.bytes);
        Some(Self { parts, rivals: rivals.map(|part| (part.index, part.name)).collect() })
    }
}
