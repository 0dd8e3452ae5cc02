//! Pairs the scripts in one folder with the snapshots in another.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use super::names::{case_name, slashed};
use super::{FixtureFailure, Problem};
use crate::base::{files, parallel};

/// A file or folder that could not be read, and why.
pub type Unreadable = (PathBuf, io::Error);

#[derive(Clone, Copy)]
pub struct Folders<'a> {
    pub fixtures: &'a Path,
    pub snapshots: &'a Path,
}

/// A script, and where its snapshot is or belongs.
pub struct Pair {
    pub name: String,
    pub script: PathBuf,
    /// The other scripts whose names differ from this one's only in the ending.
    pub twins: Vec<PathBuf>,
    pub snapshot: PathBuf,
    pub has_snapshot: bool,
}

/// A snapshot that no script uses, so that nothing would ever be compared with it.
pub struct Orphan {
    pub name: String,
    pub path: PathBuf,
    /// A file that has the script's name, but not a script's ending.
    pub misnamed_script: Option<PathBuf>,
}

impl Folders<'_> {
    /// A folder that does not exist counts as empty.
    pub fn pair(self) -> Result<(Vec<Pair>, Vec<Orphan>), Unreadable> {
        let (scripts, snapshots) =
            parallel::join(|| list(self.fixtures, files::is_script), || list(self.snapshots, is_snapshot));
        let scripts = scripts?;
        let mut pairs: Vec<Pair> = Vec::with_capacity(scripts.len());
        let mut index_of = HashMap::<OsString, usize>::with_capacity(scripts.len());
        for script in scripts {
            let relative = below(self.fixtures, &script);
            match index_of.entry(key(relative)) {
                Entry::Occupied(first) => pairs[*first.get()].twins.push(script),
                Entry::Vacant(place) => {
                    place.insert(pairs.len());
                    let name = case_name(relative);
                    let snapshot = self.snapshots.join(relative.with_extension("out"));
                    pairs.push(Pair { name, script, twins: Vec::new(), snapshot, has_snapshot: false });
                }
            }
        }

        let mut unpaired = Vec::new();
        // A script takes `a.OUT` only if there is no `a.out`, which comes later in name order.
        for snapshot in snapshots?.into_iter().rev() {
            match index_of.get(&key(below(self.snapshots, &snapshot))) {
                Some(&index) if !pairs[index].has_snapshot => {
                    pairs[index].snapshot = snapshot;
                    pairs[index].has_snapshot = true;
                }
                _ => unpaired.push(snapshot),
            }
        }
        unpaired.reverse();
        let orphans = self.orphans(unpaired, &pairs);
        Ok((pairs, orphans))
    }

    fn orphans(self, mut unpaired: Vec<PathBuf>, pairs: &[Pair]) -> Vec<Orphan> {
        if unpaired.is_empty() {
            return Vec::new();
        }
        // A link can give a snapshot a second name, and then a script uses it after all.
        let in_use: HashSet<_> = pairs.iter().filter_map(|pair| pair.snapshot.canonicalize().ok()).collect();
        unpaired.retain(|path| !path.canonicalize().is_ok_and(|file| in_use.contains(&file)));

        let others = self.files_that_are_no_scripts();
        let orphan = |path: PathBuf| {
            let relative = below(self.snapshots, &path);
            Orphan { name: case_name(relative), misnamed_script: others.get(&key(relative)).cloned(), path }
        };
        unpaired.into_iter().map(orphan).collect()
    }

    /// Both `game.text` and `game.txt.bak` are found under the key of `game.txt`.
    fn files_that_are_no_scripts(self) -> HashMap<OsString, PathBuf> {
        let mut others = HashMap::new();
        for path in files::walk(self.fixtures, |path| !files::is_script(path) && !is_snapshot(path)).flatten() {
            let relative = below(self.fixtures, &path);
            let without_ending = relative.with_extension("");
            let key = if files::is_script(&without_ending) { key(&without_ending) } else { key(relative) };
            others.insert(key, path);
        }
        others
    }
}

impl Orphan {
    pub fn failure(&self) -> FixtureFailure {
        FixtureFailure {
            case: self.name.clone(),
            script: String::new(),
            snapshot: slashed(&self.path),
            problem: Problem::NoScript { misnamed: self.misnamed_script.as_deref().map(slashed) },
        }
    }
}

/// What two paths share if their cases would have one snapshot on this system.
pub fn key(relative: &Path) -> OsString {
    let stem = relative.with_extension("").into_os_string();
    if cfg!(any(windows, target_os = "macos")) { stem.to_string_lossy().to_lowercase().into() } else { stem }
}

pub fn is_snapshot(path: &Path) -> bool {
    files::has_extension(path, "out")
}

fn below<'a>(folder: &Path, path: &'a Path) -> &'a Path {
    path.strip_prefix(folder).unwrap_or(path)
}

fn list(folder: &Path, wanted: fn(&Path) -> bool) -> Result<Vec<PathBuf>, Unreadable> {
    if !files::is_there(folder) {
        return Ok(Vec::new());
    }
    folder.read_dir().map_err(|error| (folder.to_owned(), error))?;
    files::walk(folder, wanted).collect()
}
