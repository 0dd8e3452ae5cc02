//! The names of cases, and the filters that choose among them.

use std::path::Path;

use super::folders::{Folders, is_snapshot};
use crate::base::files;
use crate::base::text::inert_path;

/// Parts of case names. With none, every case is kept.
#[derive(Default)]
pub struct Filters(Vec<String>);

impl Filters {
    /// A filter may also be the path of a script or a snapshot, as a shell completes it.
    pub fn new(filters: &[String], folders: Folders) -> Self {
        Self(filters.iter().map(|filter| as_part_of_name(Path::new(filter), folders)).collect())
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

/// For example, `fixtures/wins/row.txt` gives `wins/row`, `fixtures/wins` gives `wins`, and `row` stays as it is.
fn as_part_of_name(filter: &Path, folders: Folders) -> String {
    let inside_folder = filter.strip_prefix(folders.fixtures).or_else(|_| filter.strip_prefix(folders.snapshots));
    let relative = match inside_folder {
        Ok(relative) if filter.exists() => relative,
        _ => filter,
    };
    if files::is_script(filter) || is_snapshot(filter) { case_name(relative) } else { slashed(relative) }
}

pub fn case_name(relative: &Path) -> String {
    slashed(&relative.with_extension(""))
}

/// A path as inert text, with forward slashes on every system.
pub fn slashed(path: &Path) -> String {
    let text = inert_path(path);
    if cfg!(windows) { text.replace('\\', "/") } else { text }
}
