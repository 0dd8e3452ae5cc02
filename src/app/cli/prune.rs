//! `ttt record --prune`: deletes the snapshots that have no script.

use std::fs;
use std::path::Path;

use super::exit::Error;
use super::{print, tell};
use crate::base::text::inert_path;
use crate::coursework::check::Fixtures;
use crate::transcript::{Folders, Orphan};

/// A snapshot may be the only record of a reference. If none has a script, the scripts have more likely been moved
/// than given up, so pruning must not go on.
pub fn refuse_to_delete_all(all: &Fixtures, folders: Folders) -> Result<(), Error> {
    if all.orphans.is_empty() || all.cases.iter().any(|case| case.files.has_snapshot) {
        return Ok(());
    }
    Err(Error::usage(format!(
        "no snapshot in {} has a script in {}, so --prune would delete them all. Nothing was changed. If the scripts \
         were moved, move them back. If the snapshots must go, delete them by hand",
        inert_path(folders.snapshots),
        inert_path(folders.fixtures)
    )))
}

/// Deletes and names each orphan, and says how many there were. One that lies in a linked folder stays.
pub fn prune(orphans: &[Orphan], snapshots: &Path) -> Result<usize, Error> {
    let mut deleted = 0;
    for orphan in orphans {
        let name = orphan.failure().snapshot;
        let mut subfolders = orphan.path.ancestors().skip(1).take_while(|folder| *folder != snapshots);
        if let Some(link) = subfolders.find(|folder| folder.is_symlink()) {
            tell(format!("{name} was left alone: {} is a link, so others may use that file", inert_path(link)));
            continue;
        }
        fs::remove_file(&orphan.path).map_err(|error| Error::machine(format!("{name}: cannot delete it: {error}")))?;
        print(format!("deleted {name}\n"))?;
        deleted += 1;
    }
    Ok(deleted)
}
