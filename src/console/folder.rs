//! Finds the tests in a folder, and reads their files.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::base::files::{self, has_any_extension, has_extension};
use crate::base::text::{count, to_utf8, without_crlf};
use crate::program::toolchain::with_form_feeds;
use crate::transcript::compare::{Compare, Difference};
use crate::transcript::{Case, Orphan, case_name, key, slashed};

/// The most bytes in one input or output.
pub const MAX_FILE: usize = 8 << 20;

/// The limits for one folder.
const MOST_TESTS: usize = 10_000;
const MOST_BYTES: u64 = 256 << 20;

/// What is wrong with the tests. Each path is inert text.
#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("{0}: cannot read it: {1}")]
    Unreadable(String, io::Error),
    #[error("{0}: it holds no test. A test is a file NAME.in, with the expected output in NAME.out beside it")]
    Empty(String),
    #[error("{path}: there is no .out file beside it{}. `ttt record --program REF` writes one", nor_beside(*.others))]
    NoOutput { path: String, others: usize },
    #[error("{path}: there is no .in file beside it{}. A test without input needs an empty one", nor_beside(*.others))]
    NoInput { path: String, others: usize },
    #[error("{0}: {1} belongs to the same test. Delete one of them")]
    Twins(String, String),
    #[error("{0}:1: it starts with a byte order mark, which a program would read too. Save it as UTF-8 without BOM")]
    ByteOrderMark(String),
    #[error("{0}: it holds more than the limit of {MOST_TESTS} tests, or of {mebibytes} MiB", mebibytes = MOST_BYTES >> 20)]
    TooLarge(String),
}

fn nor_beside(others: usize) -> String {
    if others == 0 { String::new() } else { format!(", nor beside {}", count(others, "other file")) }
}

/// The files of one test.
pub struct TestFiles {
    pub name: String,
    pub input: PathBuf,
    /// There is none until it is recorded.
    pub output: Option<PathBuf>,
}

/// The files of a folder, in the order of their names, in which 2 comes before 10.
pub struct Listing {
    pub folder: PathBuf,
    pub tests: Vec<TestFiles>,
    /// The outputs that have no input.
    pub orphans: Vec<Orphan>,
}

/// A case, and what it counts for.
pub struct Test {
    pub case: Case,
    pub weight: f64,
    /// Whether its input and its output are kept from students.
    pub is_hidden: bool,
    /// The bytes of the `.out` file, if it has CRLF line endings or a byte order mark, which the case lacks.
    pub saved_on_windows: Option<Vec<u8>>,
}

impl Listing {
    /// The open tests, and then the hidden ones if there are any. Either folder may lie inside the other.
    pub fn of_both(open: &Path, hidden: Option<&Path>) -> Result<Vec<Self>, FolderError> {
        let mut listings = vec![Self::of(open, hidden)?];
        if let Some(hidden) = hidden {
            listings.push(Self::of(hidden, Some(open))?);
        }
        Ok(listings)
    }

    /// Leaves out the folder `apart`, if that lies inside this one.
    fn of(folder: &Path, apart: Option<&Path>) -> Result<Self, FolderError> {
        let mut inputs = BTreeMap::new();
        let mut outputs = BTreeMap::new();
        for path in files_of_tests(folder, apart)? {
            let side = if has_extension(&path, "in") { &mut inputs } else { &mut outputs };
            if let Some(twin) = side.insert(key(&path), path.clone())
                && !are_alike(&twin, &path)
            {
                return Err(FolderError::Twins(slashed(&path), slashed(&twin)));
            }
        }
        let name_of = |path: &Path| case_name(path.strip_prefix(folder).unwrap_or(path));
        let mut tests = Vec::new();
        for (key, input) in inputs {
            tests.push(TestFiles { name: name_of(&input), input, output: outputs.remove(&key) });
        }
        if tests.is_empty() && outputs.is_empty() {
            return Err(FolderError::Empty(slashed(folder)));
        }
        tests.sort_by(|one, other| natord::compare(&one.name, &other.name));
        let orphans = outputs.into_values().map(|path| Orphan { name: name_of(&path), path, misnamed_script: None });
        Ok(Self { folder: folder.to_owned(), tests, orphans: orphans.collect() })
    }

    pub fn require_inputs(&self) -> Result<(), FolderError> {
        match self.orphans.split_first() {
            Some((first, others)) => Err(FolderError::NoInput { path: slashed(&first.path), others: others.len() }),
            None => Ok(()),
        }
    }

    /// Fails unless every test has both of its files, since a mark must not rest on a part of the tests.
    pub fn read(&self) -> Result<Vec<Test>, FolderError> {
        self.require_inputs()?;
        let mut tests = Vec::new();
        for files in &self.tests {
            let Some(output) = &files.output else {
                let others = self.tests.iter().filter(|files| files.output.is_none()).count() - 1;
                return Err(FolderError::NoOutput { path: slashed(&files.input), others });
            };
            tests.push(Test::new(files.name.clone(), files.read_input()?, read(output)?));
        }
        Ok(tests)
    }
}

fn files_of_tests(folder: &Path, apart: Option<&Path>) -> Result<Vec<PathBuf>, FolderError> {
    let unreadable = |(path, error): (PathBuf, io::Error)| FolderError::Unreadable(slashed(&path), error);
    folder.read_dir().map_err(|error| unreadable((folder.to_owned(), error)))?;
    let is_inside = |apart: &PathBuf| folder.canonicalize().is_ok_and(|folder| apart.starts_with(folder));
    let apart = apart.and_then(|apart| apart.canonicalize().ok()).filter(is_inside);
    let is_apart =
        |path: &Path| apart.as_ref().is_some_and(|apart| path.canonicalize().is_ok_and(|path| path.starts_with(apart)));
    let mut paths = Vec::new();
    let mut bytes = 0;
    for path in files::walk(folder, |path| has_any_extension(path, &["in", "out", "ans"])) {
        let path = path.map_err(unreadable)?;
        if is_apart(&path) {
            continue;
        }
        // One file that is too large is refused by its own name, when it is read.
        bytes += path.metadata().map_or(0, |metadata| metadata.len().min(MAX_FILE as u64));
        paths.push(path);
        if bytes > MOST_BYTES || paths.len() > 2 * MOST_TESTS {
            return Err(FolderError::TooLarge(slashed(folder)));
        }
    }
    Ok(paths)
}

/// Some collections of tests keep the same output as both `.out` and `.ans`.
fn are_alike(one: &Path, other: &Path) -> bool {
    matches!((read(one), read(other)), (Ok(one), Ok(other)) if one == other)
}

fn read(path: &Path) -> Result<Vec<u8>, FolderError> {
    files::read_regular(path, MAX_FILE as u64).map_err(|error| FolderError::Unreadable(slashed(path), error))
}

impl TestFiles {
    pub fn read_input(&self) -> Result<Vec<u8>, FolderError> {
        let input = read(&self.input)?;
        if encoding_rs::Encoding::for_bom(&input).is_some() {
            return Err(FolderError::ByteOrderMark(slashed(&self.input)));
        }
        Ok(input)
    }

    /// How the stored output, which must exist, differs from this one.
    pub fn difference_from(&self, output: &[u8]) -> Result<Option<Difference>, FolderError> {
        let saved = read(self.output.as_ref().expect("the caller has found the file"))?;
        let test = Test::new(String::new(), Vec::new(), saved);
        if test.accepts(output, Compare::Bytes) {
            return Ok(None);
        }
        Ok(Compare::Bytes.first_difference(&test.case.expected, output))
    }
}

impl Test {
    /// `saved` is the `.out` file. Each clear in it becomes a form feed, as it does in a program's output.
    pub fn new(name: String, input: Vec<u8>, saved: Vec<u8>) -> Self {
        let saved = with_form_feeds(saved);
        let mut expected = to_utf8(saved.clone());
        if has_only_crlf(&expected) {
            expected = without_crlf(&expected);
        }
        let saved_on_windows = if saved == expected { None } else { Some(saved) };
        Self { case: Case { name, input, expected }, weight: 1.0, is_hidden: false, saved_on_windows }
    }

    /// The very bytes of the file pass too, since the reference may have printed them.
    pub fn accepts(&self, output: &[u8], compare: Compare) -> bool {
        compare.matches(&self.case.expected, output) || self.saved_on_windows.as_deref() == Some(output)
    }
}

/// Whether every line ends in CRLF, as git and Notepad make it. A CR on only some lines was printed on purpose.
pub fn has_only_crlf(text: &[u8]) -> bool {
    text.contains(&b'\n') && memchr::memchr_iter(b'\n', text).all(|newline| text[..newline].ends_with(b"\r"))
}
