//! Looks for the coursework file, and for files that a user may have meant to be the standard.

use std::path::{Path, PathBuf};
use std::{env, path};

use super::coursework::read;
use crate::app::report::standard::{EXE, Nearby};
use crate::base::files;
use crate::game::standard::Coursework;

pub const NAME: &str = "coursework.toml";

/// The coursework file is looked for in the working folder, and then beside `ttt`, so that a teacher can hand out one
/// folder. A C file's folder is not searched, since a submission must not bring its own standard. That folder only
/// stands in, last, for the working folder that a dropped file lacks.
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

/// What a file's name suggests, likeliest first: [`nearby`] takes the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Coursework,
    /// Browsers and Notepad save `coursework (1).toml` and `coursework.toml.txt`.
    RenamedCoursework,
    Exe,
}

struct Candidate {
    path: PathBuf,
    likeness: Likeness,
}

/// Finds the likeliest file beside `program`, in the working folder, or above either.
pub fn nearby(program: &Path) -> Option<Nearby> {
    let working_folder = env::current_dir().ok()?;
    let program_folder = path::absolute(program).ok().and_then(|program| program.parent()?.canonicalize().ok());
    let folders = program_folder.iter().chain([&working_folder]).flat_map(|folder| folder.ancestors());
    let best = folders.flat_map(candidates_in).min_by_key(|candidate| candidate.likeness)?;
    let file = relative_path(&working_folder.canonicalize().ok()?, &best.path.canonicalize().ok()?);
    Some(match best.likeness {
        Likeness::Coursework | Likeness::RenamedCoursework => Nearby::Coursework(file),
        Likeness::Exe => Nearby::Exe(file),
    })
}

fn candidates_in(folder: &Path) -> Vec<Candidate> {
    let Ok(entries) = folder.read_dir() else { return Vec::new() };
    let mut names: Vec<_> = entries.flatten().map(|entry| entry.file_name()).collect();
    names.sort();
    let mut candidates = Vec::new();
    for name in names {
        let Some(likeness) = name.to_str().and_then(likeness) else { continue };
        let path = folder.join(name);
        if path.is_file() {
            candidates.push(Candidate { path, likeness });
        }
    }
    candidates
}

fn likeness(name: &str) -> Option<Likeness> {
    let name = name.to_lowercase();
    let is_like = |known: &str| {
        known
            .split_once('.')
            .is_some_and(|(stem, ending)| name.starts_with(stem) && name.contains(&format!(".{ending}")))
    };
    if name == NAME {
        Some(Likeness::Coursework)
    } else if is_like(NAME) {
        Some(Likeness::RenamedCoursework)
    } else if is_like(EXE) {
        Some(Likeness::Exe)
    } else {
        None
    }
}

/// The way from `folder` to `file`, such as `../coursework.toml`. A file on another drive keeps its whole path.
fn relative_path(folder: &Path, file: &Path) -> PathBuf {
    let mut way_up = PathBuf::new();
    for ancestor in folder.ancestors() {
        if let Ok(way_down) = file.strip_prefix(ancestor) {
            return way_up.join(way_down);
        }
        way_up.push("..");
    }
    file.to_owned()
}
