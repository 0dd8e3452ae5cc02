//! A program's C files, as the compiler gets them.

use std::path::Path;
use std::sync::Arc;

use crate::base::files::has_extension;
use crate::base::text::inert;
use crate::program::source::Source;

const LONGEST_NAME: usize = 60;

#[derive(Clone)]
pub struct File {
    pub source: Arc<Source>,
    /// Its name in the compiler's folder and messages.
    pub on_disk: String,
    /// Whether it is compiled, and not just included.
    pub is_unit: bool,
}

/// The first file and the other `.c` files that none includes are the units.
pub fn prepare(sources: &[Arc<Source>]) -> Vec<File> {
    let included: Vec<_> = sources.iter().flat_map(|source| source.includes()).collect();
    let is_included = |name: &str| included.iter().any(|header| file_name_in(header).eq_ignore_ascii_case(name));
    let mut files = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        let name = safe_name(&source.name);
        let is_unit = index == 0 || (has_extension(Path::new(&name), "c") && !is_included(&name));
        // MinGW cannot open a file whose name is not ASCII.
        let on_disk = if is_unit && !name.is_ascii() { format!("source-{index}.c") } else { name };
        files.push(File { source: source.clone(), on_disk, is_unit });
    }
    files
}

/// The file that an `#include` means, if it is the student's. All of those lie in one folder here, and Windows does not
/// mind the case of a name.
pub fn included_as<'a>(header: &str, files: &'a [File]) -> Option<&'a File> {
    files.iter().find(|file| file.on_disk.eq_ignore_ascii_case(file_name_in(header)))
}

fn file_name_in(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Finds a file by the name that reports show for it.
pub fn index_of(shown_name: &str, files: &[File]) -> Option<usize> {
    files.iter().position(|file| inert(&file.source.name) == shown_name)
}

/// A file name that can be neither a path nor a compiler option. A long name keeps its end, which has the extension.
pub fn safe_name(name: &str) -> String {
    let excess = name.chars().count().saturating_sub(LONGEST_NAME);
    let mut safe = String::new();
    for character in name.chars().skip(excess) {
        let is_first = safe.is_empty();
        let is_harmless = character.is_alphanumeric() || (!is_first && "-. ()".contains(character));
        safe.push(if is_harmless { character } else { '_' });
    }
    safe
}
