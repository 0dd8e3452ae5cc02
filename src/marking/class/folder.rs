//! The results folder: one run holds it, new results go in all at once, and nothing of a teacher's is overwritten.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::digest::Digest;
use super::error::{Cause, Error};
use super::history::History;
use super::moves::{self, Move};
use super::worksheet::Worksheet;
use super::{names, sheets};

const HISTORY: &str = ".ttt/history.json";
const JOURNAL: &str = ".ttt/moves.json";
/// The new results wait here.
const NEW: &str = ".ttt/new";
/// The files that they replace wait here, until all moves are made.
const REPLACED: &str = ".ttt/new/replaced";

pub struct Folder {
    pub path: PathBuf,
    pub(super) history: History,
    _lock: File,
}

/// New results that are not yet in place.
pub(super) struct Draft {
    folder: PathBuf,
    /// It becomes [`Moved::dropped`].
    dropped: Vec<String>,
    files: BTreeMap<String, Digest>,
    /// The files that are in place already, as most are after one more decision.
    unchanged: BTreeSet<String>,
}

/// Earlier results that were moved aside.
pub struct Moved {
    pub folder: PathBuf,
    /// The students whose submission, mark or decision is not in the new results. For these, all files move.
    pub dropped: Vec<String>,
    /// The files that are not as we wrote them.
    pub edited: Vec<String>,
    /// The files that the new results have none for.
    pub outdated: Vec<String>,
}

impl Folder {
    /// Puts back the results that a killed run was replacing, so that they can be read.
    pub fn recover(path: &Path) -> Result<(), Error> {
        if path.join(JOURNAL).exists() {
            Self::open(path)?;
        }
        Ok(())
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let state = path.join(names::STATE);
        let unwritable = |error| Cause::Unwritable(error).at(path);
        fs::create_dir_all(state.join("cache")).map_err(unwritable)?;
        let lock = File::create(state.join("lock")).map_err(unwritable)?;
        // Any other error comes from a network drive that has no locks.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Cause::InUse.at(path));
        }
        moves::undo(path, &path.join(JOURNAL))?;
        let history = moves::read_record(&path.join(HISTORY))?.unwrap_or_default();
        let folder = Self { path: path.to_owned(), history, _lock: lock };
        // A worksheet that cannot be read should stop the run before the marking, and not after it.
        folder.worksheet()?;
        Ok(folder)
    }

    pub fn cache(&self) -> PathBuf {
        self.path.join(names::STATE).join("cache")
    }

    /// The last run's worksheet, with whatever the teacher has typed into it.
    pub(super) fn worksheet(&self) -> Result<Option<Worksheet>, Error> {
        let path = self.path.join(names::WORKSHEET);
        if !path.exists() {
            return Ok(None);
        }
        sheets::read(&path, Worksheet::parse, Cause::FilledWorksheet).map(Some)
    }

    pub(super) fn draft(&self, dropped: Vec<String>) -> Result<Draft, Error> {
        moves::undo(&self.path, &self.path.join(JOURNAL))?;
        _ = fs::remove_dir_all(self.path.join(NEW));
        Ok(Draft { folder: self.path.clone(), dropped, files: BTreeMap::new(), unchanged: BTreeSet::new() })
    }

    /// Puts the draft in place, and with it the history.
    pub(super) fn commit(&mut self, draft: Draft, mut history: History) -> Result<Option<Moved>, Error> {
        let earlier = self.earlier_files(&draft);
        let edited: Vec<_> = earlier.iter().filter(|name| self.is_edited(name)).cloned().collect();
        let outdated: Vec<_> = earlier.iter().filter(|name| draft.outdates(name)).cloned().collect();
        let aside = self.free_folder_for_earlier();

        let mut all_moves = Vec::new();
        let mut keeps_any = false;
        for name in &earlier {
            let is_kept = !draft.dropped.is_empty() || edited.contains(name) || outdated.contains(name);
            keeps_any |= is_kept;
            let folder = if is_kept { aside.as_path() } else { Path::new(REPLACED) };
            all_moves.push(Move { from: name.into(), to: folder.join(name), digest: None });
        }
        for (name, digest) in &draft.files {
            if !draft.unchanged.contains(name) {
                all_moves.push(move_into_place(name, digest.clone()));
            }
        }
        // The history moves last, since the last move is the one that makes all of them count.
        history.files = draft.files.clone();
        let record = serde_json::to_vec(&history).expect("the history is plain data");
        draft.write(HISTORY, &record)?;
        all_moves.push(move_into_place(HISTORY, Digest::of_bytes(&record)));
        moves::make(&self.path, &self.path.join(JOURNAL), &all_moves)?;

        self.history = history;
        _ = fs::remove_dir_all(self.path.join(NEW));
        for name in &earlier {
            if !draft.files.contains_key(name) {
                moves::remove_empty_folders(&self.path, name.as_ref());
            }
        }
        if !keeps_any {
            return Ok(None);
        }
        Ok(Some(Moved { folder: self.path.join(aside), dropped: draft.dropped, edited, outdated }))
    }

    fn is_edited(&self, name: &str) -> bool {
        Digest::of_file(&self.path.join(name)).as_ref() != self.history.files.get(name)
    }

    /// The first of `earlier/1`, `earlier/2` and so on that does not exist.
    fn free_folder_for_earlier(&self) -> PathBuf {
        let mut numbered = (1..).map(|number: usize| Path::new(names::EARLIER).join(number.to_string()));
        numbered.find(|folder| !self.path.join(folder).exists()).expect("numbers do not run out")
    }

    /// The files that an earlier run wrote, or that are in the way of this one's. All others are left alone.
    fn earlier_files(&self, draft: &Draft) -> BTreeSet<String> {
        let mut found: BTreeSet<_> = self.history.files.keys().chain(draft.files.keys()).cloned().collect();
        // Results that have no history list their own pages.
        if let Ok(bytes) = fs::read(self.path.join(names::JSON)) {
            let marks: serde_json::Value = serde_json::from_slice(&bytes).unwrap_or_default();
            let pages =
                marks["submissions"].as_array().into_iter().flatten().filter_map(|entry| entry["feedback"].as_str());
            found.extend(pages.chain([names::WORKSHEET, names::FEEDBACK_ZIP]).map(str::to_owned));
        }
        found.retain(|name| {
            let is_ours = moves::is_inside(name.as_ref()) && name.split('/').next().is_some_and(names::is_ours);
            is_ours && !draft.unchanged.contains(name) && self.path.join(name).is_file()
        });
        found
    }
}

fn move_into_place(name: &str, digest: Digest) -> Move {
    Move { from: Path::new(NEW).join(name), to: name.into(), digest: Some(digest) }
}

impl Draft {
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.files.insert(name.to_owned(), Digest::of_bytes(bytes));
        let present = || crate::base::files::read_regular(&self.folder.join(name), bytes.len() as u64);
        if self.dropped.is_empty() && present().is_ok_and(|present| present == bytes) {
            self.unchanged.insert(name.to_owned());
            return Ok(());
        }
        self.write(name, bytes)
    }

    /// Whether this earlier file has no successor, and is worth keeping. The pages of pairs, the copies of sources and
    /// the changed rows are not, since they hold nothing that other files lack.
    fn outdates(&self, name: &str) -> bool {
        !self.files.contains_key(name) && !name.contains('/') && name != names::CHANGES
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.folder.join(NEW).join(name);
        let written = moves::make_parent(&path).and_then(|()| fs::write(path, bytes));
        written.map_err(|error| Cause::Unwritable(error).at(&self.folder))
    }
}
