//! The paths of a student's files below the output folder: safe in a shell, and distinct on any file system.

use std::collections::HashSet;

use crate::marking::class::{Marked, names};

pub struct Paths {
    pub feedback: String,
    /// The files of each program, the marked one first.
    pub sources: Vec<SourceCopy>,
}

pub struct SourceCopy {
    /// The file's index in the submission.
    pub index: usize,
    pub path: String,
}

impl Paths {
    pub fn of(class: &[Marked]) -> Vec<Self> {
        let mut students = Names::default();
        let mut paths = Vec::new();
        for marked in class {
            let student = students.take(&marked.submission.id, "");
            paths.push(Self {
                feedback: format!("{}/{student}.html", names::FEEDBACK),
                sources: source_copies(marked, &student),
            });
        }
        paths
    }
}

fn source_copies(marked: &Marked, folder: &str) -> Vec<SourceCopy> {
    let mut files = Names::default();
    let mut copies = Vec::new();
    for file in marked.assessment.files.iter().chain(&marked.assessment.rivals) {
        let (stem, extension) = file.name.rsplit_once('.').unwrap_or((&file.name, "c"));
        let name = files.take(stem, if extension.eq_ignore_ascii_case("h") { ".h" } else { ".c" });
        copies.push(SourceCopy { index: file.index, path: format!("{}/{folder}/{name}", names::SOURCES) });
    }
    copies
}

/// The names that are taken in one folder, in lower case.
#[derive(Default)]
struct Names(HashSet<String>);

impl Names {
    /// Takes a free name that looks like `text`: `Ann Lee` gets `Ann_Lee`, or else `Ann_Lee-2`, and so on.
    fn take(&mut self, text: &str, ending: &str) -> String {
        let stem: String = text.chars().take(50).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        let plain = format!("{stem}{ending}");
        if !stem.is_empty() && !is_windows_device(&stem) && self.0.insert(plain.to_lowercase()) {
            return plain;
        }
        let mut numbered = (2..).map(|number| format!("{stem}-{number}{ending}"));
        numbered.find(|name| self.0.insert(name.to_lowercase())).expect("numbers do not run out")
    }
}

fn is_windows_device(stem: &str) -> bool {
    let device = stem.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
    ["con", "prn", "aux", "nul", "com", "lpt"].contains(&device.as_str())
}
