//! The teacher's CSV files on disk. One that cannot be read is an error, and never taken as empty.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::decisions::{self, COLUMNS, DecisionError, Entry, Scale, Students};
use super::error::{Cause, Error};
use super::input::Submission;
use super::table::{LineError, key};
use super::worksheet::Worksheet;
use crate::base::{files, interrupt};
use crate::marking::Scheme;

const MAX_SHEET: u64 = 16 << 20;
/// How Windows says that another program has the file open.
const SHARING_VIOLATION: i32 = 32;

pub(super) fn read<T, E>(
    path: &Path,
    parse: impl FnOnce(Vec<u8>) -> Result<T, LineError<E>>,
    cause: fn(E) -> Cause,
) -> Result<T, Error> {
    let bytes = files::read(path, MAX_SHEET).map_err(|error| Cause::Unreadable(error).at(path))?;
    parse(bytes).map_err(|error| Error::on_line(path, error, cause))
}

pub fn worksheet(path: &Path) -> Result<Worksheet, Error> {
    read(path, Worksheet::parse, Cause::Worksheet)
}

/// The decisions on each submission.
pub fn decisions<'a>(
    path: &Path,
    class: impl IntoIterator<Item = &'a Submission>,
    scheme: &Scheme,
) -> Result<Vec<Vec<Entry>>, Error> {
    let class: Vec<_> = class.into_iter().collect();
    let ids: Vec<_> = class.iter().map(|submission| &*submission.id).collect();
    let labels: Vec<_> = class.iter().map(|submission| submission.owner.label()).collect();
    let parse = |bytes| {
        let decisions = decisions::parse(bytes, &Students::new(&ids, &labels), &Scale::of(scheme));
        decisions.map_err(|LineError { line, cause }| LineError { line, cause: with_sender(cause, &class) })
    };
    read(path, parse, Cause::Decision)
}

/// An unknown id may be the wrong number that a student gave a file. The teacher may mean either student.
fn with_sender(error: DecisionError, class: &[&Submission]) -> DecisionError {
    let DecisionError::UnknownId(id) = error else { return error };
    match class.iter().find(|submission| submission.disowned_number == Some(key(&id))) {
        Some(sender) => DecisionError::DisownedId { id, sender: sender.id.clone() },
        None => DecisionError::UnknownId(id),
    }
}

/// Makes a file for decisions, unless there is one.
pub(super) fn offer_decisions(path: &Path) -> Result<(), Error> {
    match File::create_new(path).and_then(|mut file| file.write_all((COLUMNS.join(",") + "\n").as_bytes())) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(Cause::Unwritable(error).at(path)),
        _ => Ok(()),
    }
}

/// Changes the file of decisions to what `edit` makes of its bytes.
pub(super) fn edit_decisions(
    path: &Path,
    edit: impl FnOnce(&[u8]) -> Result<Vec<u8>, LineError<DecisionError>>,
) -> Result<(), Error> {
    let read = || files::read_regular(path, MAX_SHEET).map_err(|error| Cause::Unreadable(error).at(path));
    let old = read()?;
    let new = edit(&old).map_err(|error| Error::on_line(path, error, Cause::Decision))?;
    let mut file = open_unlocked(path).map_err(|cause| cause.at(path))?;
    // To replace the file would lose what another program saves meanwhile, so a mere addition is made in one write.
    let written = if let Some(addition) = new.strip_prefix(&old[..]) {
        let _uninterrupted = interrupt::postpone();
        append(&mut file, path, addition)
    } else if read()? == old {
        // Windows does not replace a file that is locked.
        drop(file);
        files::write_atomically(path, &new)
    } else {
        return Err(Cause::SavedMeanwhile.at(path));
    };
    written.map_err(|error| Cause::Unwritable(error).at(path))
}

/// Half a row could read as another decision, so a short write is taken back.
fn append(file: &mut File, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = file.write(bytes)?;
    if written < bytes.len() {
        File::options().write(true).open(path)?.set_len(file.metadata()?.len() - written as u64)?;
        return Err(io::Error::from(ErrorKind::StorageFull));
    }
    file.sync_data()
}

/// A spreadsheet that has the file open would save it without our row.
fn open_unlocked(path: &Path) -> Result<File, Cause> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // Excel makes the first of these files beside one that it has open, and LibreOffice the second.
    let mut locks = [format!("~${name}"), format!(".~lock.{name}#")].into_iter().map(|lock| path.with_file_name(lock));
    if let Some(lock) = locks.find(|lock| lock.exists()) {
        return Err(Cause::Locked(Some(lock)));
    }
    let opened = File::options().read(true).append(true).open(path);
    if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(Cause::Locked(None));
    }
    match opened {
        Err(error) if cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION) => Err(Cause::Locked(None)),
        Ok(file) if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) => Err(Cause::Locked(None)),
        opened => opened.map_err(Cause::Unwritable),
    }
}
