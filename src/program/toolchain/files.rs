//! A program's C files, as the compiler gets them.

use std::path::Path;
use std::sync::Arc;

use crate::base::files::has_extension;
use crate::program::source::Source;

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
    let file = |(index, source): (usize, &Arc<Source>)| {
        let name = safe_name(&source.name);
        let is_unit = index == 0 || has_extension(Path::new(&name), "c") && !included.contains(&name);
        // MinGW cannot open a file whose name is not ASCII.
        let on_disk = if is_unit && !name.is_ascii() { format!("source-{index}.c") } else { name };
        File { source: source.clone(), on_disk, is_unit }
    };
    sources.iter().enumerate().map(file).collect()
}

/// A file name that can be neither a path nor a compiler option.
pub fn safe_name(name: &str) -> String {
    let plain = |(at, c): (usize, char)| if c.is_alphanumeric() || at > 0 && "-. ()".contains(c) { c } else { '_' };
    let name: Vec<char> = name.chars().collect();
    name[name.len().saturating_sub(60)..].iter().copied().enumerate().map(plain).collect()
}
