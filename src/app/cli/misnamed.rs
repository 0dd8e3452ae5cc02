//! Finds the file that a user meant, when the name that was typed is not that of a C file.

use std::io;
use std::path::{Path, PathBuf};

use super::exit::Error;
use crate::base::files::has_extension;
use crate::base::text::{argument, inert_path};

/// Of several files with one stem, the one with the least rank is most likely meant.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// A name without an ending counts as a guess even if a file has it, since `main` is often typed for `main.c`.
    is_a_guess: bool,
    is_not_c: bool,
}

/// Says what is wrong with the name that was typed, if it or a file like it may be a program.
/// Windows hides endings, so a student may type `zy12345.c` for a file that is called `zy12345.c.txt`.
pub fn advice(typed: &Path) -> Option<String> {
    let file = likeliest_file(typed)?;
    let name = inert_path(&file);
    let as_argument = argument(&file.to_string_lossy());
    let renamed = inert_path(&file.with_file_name(stem(&file)?).with_extension("c"));
    Some(if has_extension(&file, "c") {
        format!("the C file is called {name}. Type its whole name: ttt check {as_argument}")
    } else if has_extension(&file, "exe") || file.extension().is_none() {
        format!("{name} is no C file. To check it as a program: ttt check --program {as_argument}")
    } else if has_extension(&file, "cpp") {
        format!("{name} is named as C++, but the coursework wants C. Rename it to {renamed}, and check that")
    } else {
        format!(
            "the file is called {name}, but the name of a C file must end in .c. Rename it to {renamed}, and check that. \
             Windows may hide the last part of a name: in Explorer, turn on View > File name extensions"
        )
    })
}

/// The error for a C file that cannot be read. Advice on its name helps more than the system's words.
pub fn unreadable(typed: &Path, error: io::Error) -> Error {
    match advice(typed) {
        Some(advice) => Error::usage(advice),
        None => Error::reading(typed, error),
    }
}

fn likeliest_file(typed: &Path) -> Option<PathBuf> {
    let lowercase_stem = |path: &Path| stem(path).map(str::to_lowercase);
    let folder = typed.parent().unwrap_or(Path::new(""));
    let alike = files_in(folder).into_iter().filter(|file| lowercase_stem(file) == lowercase_stem(typed));
    alike.min_by_key(|file| Rank {
        is_a_guess: file != typed || file.extension().is_none(),
        is_not_c: !has_extension(file, "c"),
    })
}

/// The file's name up to its first dot.
fn stem(path: &Path) -> Option<&str> {
    path.file_name()?.to_str()?.split('.').next()
}

/// The files in `folder`, in name order. An empty path stands for the working folder.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = Path::new(".").join(folder).read_dir() else { return Vec::new() };
    let paths = entries.flatten().map(|entry| folder.join(entry.file_name()));
    let mut files: Vec<_> = paths.filter(|path| path.is_file()).collect();
    files.sort();
    files
}
