//! Lists the files in a zip or a folder, and reads those that may be C source. Nothing is unpacked to disk.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::File;
use std::io::ErrorKind::{FileTooLarge, PermissionDenied, Unsupported};
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::Path;

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::base::files::{self, has_any_extension, has_extension};
use crate::base::text::{Legacy, decode, quoted};
use crate::program::source::MAX_SOURCE;

const MAX_ENTRIES: usize = 100_000;
/// What a class's zip, and a student's own zip, may unpack to.
const MAX_CLASS: u64 = 1 << 30;
const MAX_STUDENT: u64 = 64 << 20;
/// The source of a whole class is held in memory.
const MAX_HELD: usize = 96 << 20;
/// The text in one student's zip.
const MAX_HELD_OF_STUDENT: usize = 2 << 20;

pub struct Entry {
    pub path: Vec<String>,
    pub content: Content,
}

pub enum Content {
    Text(Vec<u8>),
    Zip(Vec<Entry>),
    /// Listed so that a student's folder is seen even if it is empty.
    Folder,
    /// A file that is no source, and was not read.
    Other,
    /// Why it could not be read. It costs only its own student a mark.
    Refused(String),
}

impl Entry {
    pub fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    pub fn is(&self, extensions: &[&str]) -> bool {
        has_any_extension(self.name(), extensions)
    }
}

/// What file managers leave behind, which is nobody's file.
pub fn is_litter(name: &str) -> bool {
    ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git"].iter().any(|litter| name.eq_ignore_ascii_case(litter))
        || name.starts_with("._")
}

/// Counts the source that is held, against a limit.
struct Budget {
    held: usize,
    limit: usize,
    /// How many zips lie around the files being read, apart from the class's own.
    depth: usize,
}

impl Budget {
    fn of_class() -> Self {
        Self { held: 0, limit: MAX_HELD, depth: 0 }
    }

    /// The error stops the whole listing; one file's trouble is its [`Content::Refused`].
    fn read<R: Read>(
        &mut self,
        name: &str,
        size: u64,
        open: impl FnOnce() -> std::io::Result<R>,
    ) -> Result<Content, String> {
        let is_zip = has_any_extension(name, &["zip"]) && self.depth < 2;
        if !is_zip && !may_be_source(name, size) {
            return Ok(Content::Other);
        }
        let limit = if is_zip { MAX_STUDENT } else { MAX_SOURCE };
        let content = match open().and_then(|file| files::read_sized(file, size, limit)) {
            Err(error) if matches!(error.kind(), FileTooLarge | PermissionDenied | Unsupported) => {
                Content::Refused(error.to_string())
            }
            Err(error) => return Err(format!("{} is damaged: {error}", quoted(name))),
            Ok(bytes) if is_zip => self.read_students_zip(bytes),
            Ok(bytes) => {
                self.held += bytes.len();
                Content::Text(bytes)
            }
        };
        if self.held > self.limit {
            return Err(format!("it holds more than the limit of {} MiB of source", self.limit >> 20));
        }
        Ok(content)
    }

    /// The zip has a budget of its own, so that its trouble costs nobody else a mark.
    fn read_students_zip(&mut self, bytes: Vec<u8>) -> Content {
        let mut inner = Self { held: 0, limit: MAX_HELD_OF_STUDENT, depth: self.depth + 1 };
        match inner.unzip(Cursor::new(bytes), MAX_STUDENT) {
            Ok(entries) => {
                self.held += inner.held;
                Content::Zip(entries)
            }
            Err(cause) => Content::Refused(cause),
        }
    }

    fn unzip(&mut self, reader: impl Read + Seek, limit: u64) -> Result<Vec<Entry>, String> {
        let damaged = |error| format!("it is not a whole zip file ({error})");
        let mut zip = ZipArchive::new(reader).map_err(damaged)?;
        if zip.has_duplicate_names() {
            return Err("it holds two entries with the same name".into());
        }
        let most = if self.depth == 0 { MAX_ENTRIES } else { MAX_ENTRIES / 100 };
        if zip.len() > most {
            return Err(format!("it holds more than the limit of {most} files"));
        }
        // The whole list is checked before any file is unpacked.
        let mut entries = Vec::new();
        let mut listed = Vec::new();
        let mut total = 0u64;
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(damaged)?;
            let name = entry_name(&file.name().map_err(damaged)?, file.name_raw());
            let path: Vec<_> =
                name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).map(str::to_owned).collect();
            total = total.saturating_add(file.size());
            if name.starts_with(['/', '\\']) || name.get(1..2) == Some(":") || path.iter().any(|part| part == "..") {
                return Err(format!("the path of its entry {} leaves the folder", quoted(&*name)));
            }
            if file.is_symlink() {
                return Err(format!("its entry {} is a link", quoted(&*name)));
            }
            if file.encrypted() {
                return Err("it needs a password".into());
            }
            if total > limit {
                return Err(format!("it unpacks to more than the limit of {} MiB", limit >> 20));
            }
            if path.is_empty() || path.iter().any(|part| is_litter(part)) {
                continue;
            }
            if name.ends_with(['/', '\\']) {
                entries.push(Entry { path, content: Content::Folder });
            } else {
                listed.push((index, path, file.size()));
            }
        }
        for (index, path, size) in listed {
            let content = self.read(&path[path.len() - 1], size, || Ok(zip.by_index(index)?))?;
            entries.push(Entry { path, content });
        }
        entries.sort_by(|left, right| left.path.cmp(&right.path));
        Ok(entries)
    }
}

/// A small text file, or a small file with no extension, may be a program that was saved under a wrong name.
fn may_be_source(name: &str, size: u64) -> bool {
    let may_be_text = !name.contains('.') || has_any_extension(name, &["txt"]);
    has_any_extension(name, &["c", "h", "cpp", "cc"]) || (may_be_text && size <= MAX_SOURCE)
}

/// The zip format reads a name that is not UTF-8 as CP437, but Chinese Windows writes GBK. Read as CP437, that gives
/// box-drawing signs, or accented letters that are part of no word.
fn entry_name(standard: &str, raw: &[u8]) -> String {
    let is_latin = |c: char| c.is_ascii() || (c < '\u{100}' && c.is_alphabetic());
    let is_word = |word: &str| word.is_empty() || word.contains(|c: char| c.is_ascii());
    let is_plausible = standard.chars().all(is_latin) && standard.split(|c: char| !c.is_alphabetic()).all(is_word);
    if is_plausible { standard.to_owned() } else { decode(raw, Legacy::Gbk).into_owned() }
}

fn text(name: &OsStr) -> String {
    decode(name.as_encoded_bytes(), Legacy::Gbk).into_owned()
}

/// The last part of a path, also of one such as `.`.
pub fn name_of(path: &Path) -> String {
    let whole = || path.canonicalize().ok()?.file_name().map(text);
    path.file_name().map(text).or_else(whole).unwrap_or_default()
}

/// Reads one file. A zip may hold a whole class.
pub fn read_file(path: &Path) -> Result<Entry, String> {
    let unreadable = |error| format!("cannot read it: {error}");
    let name = name_of(path);
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return Err("it is neither a file nor a folder".into());
    }
    let file = File::open(path).map_err(unreadable)?;
    let content = if has_extension(path, "zip") {
        Content::Zip(Budget::of_class().unzip(BufReader::new(file), MAX_CLASS)?)
    } else {
        Budget::of_class().read(&name, metadata.len(), || Ok(file))?
    };
    Ok(Entry { path: vec![name], content })
}

/// What lies below `root`, apart from the files and folders `skipped`. Links below it are not followed.
pub fn read_folder(root: &Path, skipped: &[&Path]) -> Result<Vec<Entry>, String> {
    let whole_root = root.canonicalize().map_err(|error| format!("cannot read it: {error}"))?;
    let as_walked = |path: &&Path| Some(root.join(path.canonicalize().ok()?.strip_prefix(&whole_root).ok()?));
    let skipped: HashSet<_> = skipped.iter().filter_map(as_walked).collect();
    let is_wanted = |entry: &walkdir::DirEntry| !skipped.contains(entry.path()) && !is_litter(&text(entry.file_name()));
    let mut budget = Budget::of_class();
    let mut entries = Vec::new();
    let below = |path: &Path| path.strip_prefix(root).unwrap_or(path).iter().map(text).collect::<Vec<_>>();
    for entry in WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let (path, content) = match entry {
            Ok(entry) if entry.file_type().is_dir() => (below(entry.path()), Content::Folder),
            Ok(entry) if entry.file_type().is_file() => {
                let size = entry.metadata().map_or(0, |metadata| metadata.len());
                (below(entry.path()), budget.read(&text(entry.file_name()), size, || File::open(entry.path()))?)
            }
            Ok(entry) => (below(entry.path()), Content::Refused("it is a link or a device, not a file".into())),
            Err(error) => {
                let cause = error.io_error().map(ToString::to_string).unwrap_or_default();
                let mut path = error.path().map(below).unwrap_or_default();
                let name = path.last().cloned().ok_or_else(|| format!("cannot read it: {cause}"))?;
                // The refusal stands in the folder, in place of its files.
                path.push(name);
                (path, Content::Refused(cause))
            }
        };
        entries.push(Entry { path, content });
        if entries.len() > MAX_ENTRIES {
            return Err(format!("it holds more than the limit of {MAX_ENTRIES} files"));
        }
    }
    Ok(entries)
}
