//! The names of cases, and the filters that choose among them.

use std::path::Path;

use super::folders::{Folders, is_snapshot};
use crate::files;
use crate::text::inert_path;

/// Parts of case names. With none, every case is kept.
#[derive(Default)]
pub struct Filters(Vec<String>);

impl Filters {
    /// A filter may also be the path of a script or a snapshot, as a shell completes it.
    pub fn new(filters: &[String], folders: Folders) -> Self {
        let name = |filter: &String| {
            let path = Path::new(filter);
            let is_file = files::is_script(path) || is_snapshot(path);
            let folders = [folders.fixtures, folders.snapshots];
            let inside = folders.iter().find_map(|folder| path.strip_prefix(folder).ok()).filter(|_| path.exists());
            if is_file { case_name(inside.unwrap_or(path)) } else { slashed(inside.unwrap_or(path)) }
        };
        Self(filters.iter().map(name).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn keep(&self, name: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|filter| name.contains(filter))
    }

    /// A filter that none of `names` holds: most likely a typing error, which must not pass unseen.
    pub fn unused<'a>(&self, names: impl Iterator<Item = &'a str> + Clone) -> Option<&str> {
        self.0.iter().find(|filter| !names.clone().any(|name| name.contains(*filter))).map(String::as_str)
    }
}

pub fn case_name(relative: &Path) -> String {
    slashed(&relative.with_extension(""))
}

/// A path as inert text, with forward slashes on every system.
pub fn slashed(path: &Path) -> String {
    let text = inert_path(path);
    if cfg!(windows) { text.replace('\\', "/") } else { text }
}
