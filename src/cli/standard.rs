//! Looks for the coursework file, and for files that a user may have meant to be the standard.

use std::path::{Path, PathBuf};
use std::{env, path};

use super::coursework::read;
use crate::coursework::Coursework;
use crate::files;
use crate::report::standard::{EXE, Nearby};

pub const NAME: &str = "coursework.toml";

/// The working folder, and then that of `ttt`, so that a teacher can hand out one folder. A C file's own folder is not
/// among them, since a submission must not bring its own standard. It only stands in, last, for the working folder
/// that a dropped file lacks.
pub fn places(dropped_from: Option<&Path>) -> Vec<PathBuf> {
    match dropped_from {
        None => [Path::new(".").join(NAME)].into_iter().chain(beside_ttt()).collect(),
        Some(folder) => beside_ttt().into_iter().chain([folder.join(NAME)]).collect(),
    }
}

fn beside_ttt() -> Option<PathBuf> {
    env::current_exe().ok().map(|ttt| ttt.with_file_name(NAME))
}

/// The first file that exists. One that the page learnt was only a stopgap, and gives way to a hand-out beside `ttt`.
pub fn find(places: &[PathBuf]) -> Option<PathBuf> {
    let first = places.iter().find(|path| files::is_there(path))?;
    match beside_ttt() {
        Some(hand_out) if files::is_there(&hand_out) && is_learnt_by_page(first) => Some(hand_out),
        _ => Some(first.clone()),
    }
}

fn is_learnt_by_page(path: &Path) -> bool {
    path.is_file()
        && read(path, Coursework::parse).is_ok_and(|coursework| coursework.learnt.is_some_and(|learnt| learnt.by_page))
}

/// The likeliest file beside `program`, in the working folder, or above either.
pub fn nearby(program: &Path) -> Option<Nearby> {
    let working = env::current_dir().ok()?;
    let own = path::absolute(program).ok().and_then(|program| program.parent()?.canonicalize().ok());
    let mut files = Vec::new();
    for folder in own.iter().chain([&working]).flat_map(|folder| folder.ancestors()) {
        let mut names: Vec<_> =
            folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name()).collect();
        names.sort();
        files.extend(
            names.into_iter().filter_map(|name| Some((rank(&name.to_str()?.to_lowercase())?, folder.join(name)))),
        );
    }
    let (rank, file) = files.into_iter().filter(|(_, file)| file.is_file()).min_by_key(|(rank, _)| *rank)?;
    let working = working.canonicalize().ok()?;
    let file = file.canonicalize().ok()?;
    let (up, common) =
        working.ancestors().enumerate().find(|(_, folder)| file.starts_with(folder)).unwrap_or((0, Path::new("")));
    let file = std::iter::repeat_n(Path::new(".."), up).chain(file.strip_prefix(common).ok()).collect();
    Some(if rank < 2 { Nearby::Coursework(file) } else { Nearby::Exe(file) })
}

/// Browsers and Notepad save `coursework (1).toml` and `coursework.toml.txt`.
fn rank(name: &str) -> Option<usize> {
    let is_like = |known: &str| {
        known
            .split_once('.')
            .is_some_and(|(stem, ending)| name.starts_with(stem) && name.contains(&format!(".{ending}")))
    };
    [name == NAME, is_like(NAME), is_like(EXE)].iter().position(|&fits| fits)
}
