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
/// Where the new results wait, and where the files go that they replace.
const NEW: &str = ".ttt/new";
const REPLACED: &str = ".ttt/new/replaced";

pub struct Folder {
    pub path: PathBuf,
    pub(super) history: History,
    _lock: File,
}

/// New results that are not yet in place.
pub(super) struct Draft {
    folder: PathBuf,
    dropped: Vec<String>,
    files: BTreeMap<String, Digest>,
    /// Those that are in place already, as most are after one more decision.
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
        if path.join(JOURNAL).exists() { Self::open(path).map(drop) } else { Ok(()) }
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let (state, unwritable) = (path.join(names::STATE), |error| Cause::Unwritable(error).at(path));
        fs::create_dir_all(state.join("cache")).map_err(unwritable)?;
        let lock = File::create(state.join("lock")).map_err(unwritable)?;
        // Any other error comes from a network drive that has no locks.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Cause::InUse.at(path));
        }
        moves::undo(path, &path.join(JOURNAL))?;
        let history = moves::read_record(&path.join(HISTORY))?.unwrap_or_default();
        let folder = Self { path: path.to_owned(), history, _lock: lock };
        folder.worksheet().map(|_| folder)
    }

    pub fn cache(&self) -> PathBuf {
        self.path.join(names::STATE).join("cache")
    }

    /// The last run's worksheet, with whatever the teacher has typed into it.
    pub(super) fn worksheet(&self) -> Result<Option<Worksheet>, Error> {
        let path = self.path.join(names::WORKSHEET);
        path.exists().then(|| sheets::read(&path, Worksheet::parse, Cause::FilledWorksheet)).transpose()
    }

    pub(super) fn draft(&self, dropped: Vec<String>) -> Result<Draft, Error> {
        moves::undo(&self.path, &self.path.join(JOURNAL))?;
        _ = fs::remove_dir_all(self.path.join(NEW));
        Ok(Draft { folder: self.path.clone(), dropped, files: BTreeMap::new(), unchanged: BTreeSet::new() })
    }

    /// Puts the draft in place, and with it the history.
    pub(super) fn commit(&mut self, draft: Draft, mut history: History) -> Result<Option<Moved>, Error> {
        let earlier = self.earlier_files(&draft);
        let is_edited =
            |name: &&String| Digest::of_file(&self.path.join(name)).as_ref() != self.history.files.get(*name);
        let edited: Vec<_> = earlier.iter().filter(is_edited).cloned().collect();
        // The pages of pairs, the copies of sources and the changed rows hold nothing that other files lack.
        let is_outdated =
            |name: &&String| !draft.files.contains_key(*name) && !name.contains('/') && *name != names::CHANGES;
        let outdated: Vec<_> = earlier.iter().filter(is_outdated).cloned().collect();
        let mut numbered = (1..).map(|number: usize| Path::new(names::EARLIER).join(number.to_string()));
        let aside = numbered.find(|folder| !self.path.join(folder).exists()).expect("numbers do not run out");

        let is_kept = |name: &String| !draft.dropped.is_empty() || edited.contains(name) || outdated.contains(name);
        let out = earlier.iter().map(|name| {
            let to = if is_kept(name) { &aside } else { Path::new(REPLACED) }.join(name);
            Move { from: name.into(), to, digest: None }
        });
        history.files = draft.files.clone();
        let record = serde_json::to_vec(&history).expect("the history is plain data");
        draft.write(HISTORY, &record)?;
        let new = draft.files.iter().filter(|(name, _)| !draft.unchanged.contains(*name));
        let new = new.map(|(name, digest)| (&**name, digest.clone())).chain([(HISTORY, Digest::of_bytes(&record))]);
        let new =
            new.map(|(name, digest)| Move { from: Path::new(NEW).join(name), to: name.into(), digest: Some(digest) });
        moves::make(&self.path, &self.path.join(JOURNAL), &out.chain(new).collect::<Vec<_>>())?;

        self.history = history;
        _ = fs::remove_dir_all(self.path.join(NEW));
        let gone = earlier.iter().filter(|name| !draft.files.contains_key(*name));
        gone.for_each(|name| moves::remove_empty_folders(&self.path, name.as_ref()));
        let keeps_any = earlier.iter().any(is_kept);
        Ok(keeps_any.then(|| Moved { folder: self.path.join(aside), dropped: draft.dropped, edited, outdated }))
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

impl Draft {
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.files.insert(name.to_owned(), Digest::of_bytes(bytes));
        let present = || crate::files::read_regular(&self.folder.join(name), bytes.len() as u64);
        if self.dropped.is_empty() && present().is_ok_and(|present| present == bytes) {
            self.unchanged.insert(name.to_owned());
            return Ok(());
        }
        self.write(name, bytes)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.folder.join(NEW).join(name);
        let written = moves::make_parent(&path).and_then(|()| fs::write(path, bytes));
        written.map_err(|error| Cause::Unwritable(error).at(&self.folder))
    }
}
