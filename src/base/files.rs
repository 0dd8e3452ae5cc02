//! Reading within a limit, writing all or nothing, and finding scripts in folders.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// Reads a file, or fails with [`ErrorKind::FileTooLarge`], at once if its size is known.
pub fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    read_sized(file, size, limit)
}

/// Like [`read`], but refuses a pipe or a device, whose opening may wait for ever.
pub fn read_regular(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    read_sized(File::open(path)?, metadata.len(), limit)
}

/// Reads a stream that claims to hold `size` bytes, but never more than `limit`.
pub fn read_sized(reader: impl Read, size: u64, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if size <= limit {
        bytes.reserve_exact(size as usize + 1);
        reader.take(limit + 1).read_to_end(&mut bytes)?;
    }
    if size.max(bytes.len() as u64) > limit {
        return Err(io::Error::new(
            ErrorKind::FileTooLarge,
            format!("it is larger than the limit of {} MiB", limit >> 20),
        ));
    }
    Ok(bytes)
}

/// Replaces a file in one step, so that a failure or an interruption leaves the old one whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    stream_atomically(path, |file| file.write_all(bytes))
}

/// Like [`write_atomically`], but fails with [`ErrorKind::AlreadyExists`] rather than replace a file.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // The name is taken first, so that a file that appears meanwhile is not replaced.
    File::create_new(path)?;
    write_atomically(path, bytes).inspect_err(|_| _ = fs::remove_file(path))
}

/// Like [`write_atomically`], for contents that may be too large to hold.
pub fn stream_atomically(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    // A link stays a link, and a device such as `/dev/stdout` cannot be replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return write(&mut File::create(path)?);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let _uninterrupted = crate::base::interrupt::postpone();
    let mut draft = tempfile::Builder::new().prefix(".ttt-").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    write(draft.as_file_mut())?;
    draft.as_file().sync_data()?;
    let mut draft = draft.into_temp_path();
    super::retry::retry(|| fs::rename(&draft, &path))?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Whether the name is taken. Unlike [`Path::exists`], it is so for a link that leads nowhere.
pub fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether two paths lead to one file or folder.
pub fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Whether a file in a folder counts as a script.
pub fn is_script(path: &Path) -> bool {
    has_any_extension(path, &["txt", "in", "moves", "csv"])
}

pub fn has_any_extension(path: impl AsRef<Path>, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| has_extension(path.as_ref(), extension))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The wanted files below `folder`, in name order. Links are followed, but not round a loop.
/// A wanted name that leads nowhere is listed, so that reading it reports the fault.
pub fn walk(folder: &Path, wanted: fn(&Path) -> bool) -> impl Iterator<Item = Result<PathBuf, (PathBuf, io::Error)>> {
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .sort_by(|one, other| one.path().as_os_str().cmp(other.path().as_os_str()))
        .into_iter()
        .filter_entry(|entry| !is_litter(entry.file_name().as_encoded_bytes()));
    entries.filter_map(move |entry| match entry {
        Ok(entry) if entry.file_type().is_file() && wanted(entry.path()) => Some(Ok(entry.into_path())),
        Ok(_) => None,
        Err(error) => {
            let path = error.path().unwrap_or(folder).to_owned();
            let is_dead_link = error.depth() > 0 && path.is_symlink() && !path.exists();
            if is_dead_link {
                return wanted(&path).then_some(Ok(path));
            }
            // A loop of links is the one error that has no `io::Error`, and it is passed over.
            error.into_io_error().map(|error| Err((path, error)))
        }
    })
}

fn is_litter(name: &[u8]) -> bool {
    // `._name` is where macOS keeps a file's attributes on other systems' disks.
    name.starts_with(b"._") || name == b".git" || name == b"__MACOSX"
}

/// A checksum, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    <sha2::Sha256 as sha2::Digest>::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
