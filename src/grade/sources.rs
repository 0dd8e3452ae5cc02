//! Chooses which of a student's files make the program.

use super::archive::has_any_extension;
use super::class::{TextFile, is_student_id};
use super::functions::defines_main;
use super::syntax::Syntax;
use crate::text::{quoted, to_utf8};
use crate::toolchain::SourceFile;

const MOST_FILES: usize = 20;

pub struct Sources {
    /// The file with `main` first, then the C files and headers beside it.
    pub files: Vec<SourceFile>,
    /// The first file's name as it was sent.
    pub main_name: String,
    pub is_cpp: bool,
    /// Why the choice may be wrong.
    pub doubt: Option<String>,
}

impl Sources {
    pub fn choose(files: &[TextFile]) -> Option<Self> {
        let is_c = |file: &TextFile| has_any_extension(&file.name, &["c"]);
        let is_header = |file: &TextFile| has_any_extension(&file.name, &["h"]);
        // A Word file under the name of a C file is no text.
        let mut texts: Vec<_> = files.iter().filter(|file| !to_utf8(file.bytes.clone()).contains(&0)).collect();
        texts.sort_by_key(|file| {
            (
                !file.name.strip_suffix(".c").is_some_and(is_student_id),
                !is_c(file),
                file.folder.len(),
                file.name != "main.c",
            )
        });
        let source = |file: &TextFile, name: String| SourceFile { name, bytes: file.bytes.clone() };
        let has_main =
            |file: &TextFile| Syntax::parse(&source(file, String::new())).is_some_and(|tree| defines_main(&tree));
        let (programs, parts): (Vec<_>, Vec<_>) =
            texts.into_iter().take(MOST_FILES).partition(|file| !is_header(file) && has_main(file));
        let main = *programs
            .first()
            .or_else(|| parts.iter().find(|file| is_c(file) || file.name.to_lowercase().ends_with(".c.txt")))?;

        let name = if is_c(main) {
            main.name.clone()
        } else {
            format!("{}.c", main.name.split('.').next().unwrap_or_default())
        };
        let belongs = |file: &&&TextFile| {
            file.name != main.name
                && file.name != name
                && (is_header(file) || is_c(file) && file.folder.starts_with(&main.folder))
        };
        let others: Vec<_> = parts.iter().filter(belongs).map(|file| source(file, file.name.clone())).collect();
        let has_rival = programs.iter().any(|other| other.bytes != main.bytes);
        Some(Self {
            files: [vec![source(main, name)], others].concat(),
            main_name: main.name.clone(),
            is_cpp: has_any_extension(&main.name, &["cpp", "cc"]),
            doubt: has_rival.then(|| format!("Several files hold a main function; {} was marked.", quoted(&main.name))),
        })
    }
}
