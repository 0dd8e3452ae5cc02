//! Lists the files in a zip or a folder, and reads those that may be C source. Nothing is unpacked to disk.

use std::io::{Cursor, Read, Seek};
use std::path::Path;

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::files::{self, has_extension};
use crate::text::{decode_legacy, quoted};
use crate::toolchain::MAX_SOURCE;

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
    /// A file that is no source, and was not read.
    Other,
    /// Why it could not be read. It costs only its own student a mark.
    Refused(String),
}

impl Entry {
    pub fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }
}

/// What file managers leave behind, which is nobody's file.
pub fn is_litter(name: &str) -> bool {
    ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git"].iter().any(|litter| name.eq_ignore_ascii_case(litter))
        || name.starts_with("._")
}

pub fn has_any_extension(name: &str, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| has_extension(Path::new(name), extension))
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
        let is_source = has_any_extension(name, &["c", "h", "cpp", "cc"]);
        if !is_zip && !is_source && (size > MAX_SOURCE || name.contains('.') && !has_any_extension(name, &["txt"])) {
            return Ok(Content::Other);
        }
        let content = match open()
            .and_then(|file| files::read_sized(file, size, if is_zip { MAX_STUDENT } else { MAX_SOURCE }))
        {
            Err(error)
                if matches!(error.kind(), std::io::ErrorKind::FileTooLarge | std::io::ErrorKind::PermissionDenied) =>
            {
                Err(error.to_string())
            }
            Err(error) => return Err(format!("{} is damaged: {error}", quoted(name))),
            Ok(bytes) if is_zip => {
                let mut inner = Self { held: 0, limit: MAX_HELD_OF_STUDENT, depth: self.depth + 1 };
                inner.unzip(Cursor::new(bytes), MAX_STUDENT).map(Content::Zip).inspect(|_| self.held += inner.held)
            }
            Ok(bytes) => {
                self.held += bytes.len();
                Ok(Content::Text(bytes))
            }
        };
        if self.held > self.limit {
            return Err(format!("it holds more than the limit of {} MiB of source", self.limit >> 20));
        }
        Ok(content.unwrap_or_else(|cause| Content::Refused(format!("{} was refused: {cause}", quoted(name)))))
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
        let (mut listed, mut total) = (Vec::new(), 0u64);
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(damaged)?;
            let name = decode_legacy(file.name_raw());
            let path: Vec<_> =
                name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).map(str::to_owned).collect();
            total = total.saturating_add(file.size());
            match () {
                () if name.starts_with(['/', '\\'])
                    || name.get(1..2) == Some(":")
                    || path.iter().any(|part| part == "..") =>
                {
                    return Err(format!("the path of its entry {} leaves the folder", quoted(&*name)));
                }
                () if file.is_symlink() => return Err(format!("its entry {} is a link", quoted(&*name))),
                () if file.encrypted() => return Err("it needs a password".into()),
                () if total > limit => return Err(format!("it unpacks to more than the limit of {} MiB", limit >> 20)),
                () if name.ends_with(['/', '\\']) || path.is_empty() || path.iter().any(|part| is_litter(part)) => {}
                () => listed.push((index, path, file.size())),
            }
        }
        let mut entries = Vec::new();
        for (index, path, size) in listed {
            let content = self.read(&path[path.len() - 1], size, || Ok(zip.by_index(index)?))?;
            entries.push(Entry { path, content });
        }
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(entries)
    }
}

pub fn read_zip(path: &Path) -> Result<Vec<Entry>, String> {
    let file = std::fs::File::open(path).map_err(|error| format!("cannot read it: {error}"))?;
    Budget::of_class().unzip(std::io::BufReader::new(file), MAX_CLASS)
}

/// The files below `root`, apart from the folder `skipped`; or `root` itself, if it is a file. Links below it are not followed.
pub fn read_folder(root: &Path, skipped: &Path) -> Result<Vec<Entry>, String> {
    let text = |name: &std::ffi::OsStr| decode_legacy(name.as_encoded_bytes()).into_owned();
    // Should the results go into `root` itself, their pages are still no student.
    let skipped = [skipped.to_owned(), skipped.join("feedback")].map(|folder| folder.canonicalize().ok());
    let is_skipped =
        |entry: &walkdir::DirEntry| entry.file_type().is_dir() && skipped.contains(&entry.path().canonicalize().ok());
    let walk = WalkDir::new(root).sort_by_file_name().into_iter();
    let (mut budget, mut entries) = (Budget::of_class(), Vec::new());
    for entry in
        walk.filter_entry(|entry| entry.depth() == 0 || !is_litter(&text(entry.file_name())) && !is_skipped(entry))
    {
        let entry = entry.map_err(|error| format!("cannot read it: {error}"))?;
        let is_root = entry.depth() == 0;
        let name = text(entry.file_name());
        let content = match entry.file_type() {
            kind if kind.is_dir() || is_root && root.is_dir() => continue,
            kind if kind.is_file() || is_root && root.is_file() => {
                let size = std::fs::metadata(entry.path()).map_or(0, |metadata| metadata.len());
                budget.read(&name, size, || std::fs::File::open(entry.path()))?
            }
            _ => Content::Refused(format!("{} was refused: it is a link or a device, not a file", quoted(&name))),
        };
        let path = if is_root {
            vec![name]
        } else {
            entry.path().strip_prefix(root).unwrap_or(entry.path()).iter().map(text).collect()
        };
        entries.push(Entry { path, content });
        if entries.len() > MAX_ENTRIES {
            return Err(format!("it holds more than the limit of {MAX_ENTRIES} files"));
        }
    }
    Ok(entries)
}
