//! Notices when a file is saved, made or removed.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A watch goes by the path, so it also follows an editor that puts a new file in the place of the old one.
pub struct Watch {
    pub path: PathBuf,
    /// The file as it was at the last change that counted. An absent file has no stamp.
    settled: Option<Stamp>,
    /// The file as it was at the last look.
    last_seen: Option<Stamp>,
}

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self { length: metadata.len(), modified: metadata.modified().ok(), created: metadata.created().ok() })
    }
}

impl Watch {
    pub fn new(path: PathBuf) -> Self {
        let now = Stamp::of(&path);
        Self { path, settled: now, last_seen: now }
    }

    /// A change counts once two looks in a row agree, since a file is empty or absent in the middle of a save.
    pub fn has_changed(&mut self) -> bool {
        let now = Stamp::of(&self.path);
        let is_steady = now == self.last_seen;
        self.last_seen = now;
        if !is_steady || now == self.settled {
            return false;
        }
        self.settled = now;
        true
    }
}
