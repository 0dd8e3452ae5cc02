//! Moves many files within a folder so that all moves happen or none, also if the process is killed on the way.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::digest::Digest;
use super::error::{Cause, Error};
use crate::base::retry::retry;
use crate::base::{files, interrupt};

/// Its paths start at the folder.
#[derive(Serialize, Deserialize)]
pub struct Move {
    pub from: PathBuf,
    pub to: PathBuf,
    /// What a new file holds.
    pub digest: Option<Digest>,
}

/// The moves count as made once the last one is. Until then the file `journal` lists them, for [`undo`].
pub fn make(folder: &Path, journal: &Path, moves: &[Move]) -> Result<(), Error> {
    let listed = serde_json::to_vec(moves).expect("our names are text");
    files::write_atomically(journal, &listed).map_err(|error| Cause::Unwritable(error).at(journal))?;
    let _uninterrupted = interrupt::postpone();
    let made = moves.iter().try_for_each(|Move { from, to, .. }| rename(&folder.join(from), &folder.join(to)));
    undo(folder, journal).and(made)
}

/// Takes back the moves in `journal`, unless all were made, and removes it. This too may be killed and done again.
pub fn undo(folder: &Path, journal: &Path) -> Result<(), Error> {
    let Some(moves) = read_record::<Vec<Move>>(journal)? else { return Ok(()) };
    if !moves.iter().all(|Move { from, to, .. }| is_inside(from) && is_inside(to)) {
        return Err(Cause::DamagedRecord.at(journal));
    }
    if moves.last().is_some_and(|last| folder.join(&last.from).exists()) {
        for Move { from, to, digest } in moves.iter().rev() {
            let (source, target) = (folder.join(from), folder.join(to));
            // A new file that the teacher has edited since then stays.
            if !source.exists() && target.is_file() && (digest.is_none() || Digest::of_file(&target) == *digest) {
                rename(&target, &source)?;
            }
            remove_empty_folders(folder, to);
        }
    }
    fs::remove_file(journal).map_err(|error| Cause::Unwritable(error).at(journal))
}

/// Reads one of our own JSON files, if it is there.
pub fn read_record<T: serde::de::DeserializeOwned>(path: &Path) -> Result<Option<T>, Error> {
    match fs::read(path) {
        Ok(bytes) => serde_json::from_slice(&bytes).map_err(|_| Cause::DamagedRecord.at(path)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Cause::Unreadable(error).at(path)),
    }
}

pub fn is_inside(name: &Path) -> bool {
    name.components().all(|part| matches!(part, Component::Normal(_)))
}

/// Removes the folders on the way to `name` that hold nothing.
pub fn remove_empty_folders(folder: &Path, name: &Path) {
    let above = name.ancestors().skip(1).filter(|above| !above.as_os_str().is_empty());
    for parent in above {
        _ = fs::remove_dir(folder.join(parent));
    }
}

pub fn make_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// On Windows it fails if Excel has the file open.
fn rename(from: &Path, to: &Path) -> Result<(), Error> {
    let moved = make_parent(to).and_then(|()| retry(|| fs::rename(from, to)));
    moved.map_err(|error| Cause::Unmovable(to.to_owned(), error).at(from))
}
