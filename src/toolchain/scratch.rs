//! The scratch folder and the tools that all programs of one command share, and their removal.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{env, fs, io};

use include_dir::{Dir, include_dir};

use super::{Error, exe};
use crate::interrupt;
use crate::process::{self as os, Confinement};

static LAYER: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/toolchain/shim");

/// Whether programs are confined, and what else they may then read.
#[derive(Clone)]
pub enum Confine {
    No,
    Yes { readable: Vec<PathBuf> },
}

pub struct Toolchain {
    root: Arc<Path>,
    confine: Confine,
    /// The compiled `layer/linux.c`.
    pub(super) layer: OnceLock<Result<PathBuf, Error>>,
    pub(super) wine: OnceLock<Result<exe::Wine, Error>>,
}

impl Toolchain {
    /// Makes the scratch folder. From now on Ctrl-C ends all programs, removes it, and exits with `status`.
    pub fn open(confine: Confine, status: i32) -> Result<Self, Error> {
        let no_scratch =
            |error: io::Error| Error::Machine(format!("cannot use the folder for temporary files: {error}"));
        let _uninterrupted = interrupt::postpone();
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let root =
            builder.prefix("ttt-").tempdir().and_then(|root| std::path::absolute(root.keep())).map_err(no_scratch)?;
        let toolchain = Self { root: root.into(), confine, layer: OnceLock::new(), wine: OnceLock::new() };
        let root = toolchain.root.clone();
        interrupt::on_interrupt(move || {
            clean_up(&root);
            status
        })
        .map_err(|error| Error::Machine(error.to_string()))?;
        LAYER.extract(toolchain.folder("layer").map_err(no_scratch)?).map_err(no_scratch)?;
        Ok(toolchain)
    }

    /// What confinement lacks on this machine, if anything.
    pub fn confinement_gap(&self) -> Option<&'static str> {
        match self.confine {
            Confine::No => Some("programs are not confined, as --no-sandbox asks"),
            Confine::Yes { .. } => os::confinement_gap(),
        }
    }

    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub(super) fn folder(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.path(name);
        // Never `create_dir_all`, which could bring the root back while an interruption removes it.
        fs::create_dir(&path).or_else(|error| if path.is_dir() { Ok(()) } else { Err(error) })?;
        Ok(path)
    }

    pub(super) fn new_folder(&self) -> io::Result<tempfile::TempDir> {
        tempfile::tempdir_in(&self.root)
    }

    pub(super) fn confinement(
        &self,
        mut readable: Vec<PathBuf>,
        memory: u64,
        single_process: bool,
    ) -> Option<Confinement> {
        let Confine::Yes { readable: allowed } = &self.confine else { return None };
        readable.extend(allowed.iter().cloned());
        Some(Confinement { readable, memory, single_process })
    }
}

impl Drop for Toolchain {
    fn drop(&mut self) {
        // After an interruption this waits for the exit, while the handler cleans up.
        let _uninterrupted = interrupt::postpone();
        clean_up(&self.root);
    }
}

fn clean_up(root: &Path) {
    os::end_all();
    exe::stop_wine(root);
    // During an interruption, other threads may still be adding files.
    for _ in 0..100 {
        if fs::remove_dir_all(root).is_ok() || !root.exists() {
            break;
        }
    }
}

/// The folders of `PATH`, apart from relative ones.
pub fn search_path() -> impl Iterator<Item = PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).filter(|folder| folder.is_absolute()).collect::<Vec<_>>().into_iter()
}

/// Finds a command as a shell does.
pub fn find(command: impl Into<OsString>) -> Option<PathBuf> {
    let command = PathBuf::from(command.into());
    let places = match command.components().count() {
        1 => search_path().map(|folder| folder.join(&command)).collect(),
        _ => vec![std::path::absolute(command).ok()?],
    };
    let with_suffix = |path: &Path| {
        let mut name = path.as_os_str().to_owned();
        name.push(env::consts::EXE_SUFFIX);
        PathBuf::from(name)
    };
    places.into_iter().flat_map(|path| [with_suffix(&path), path]).find(|path| path.is_file())
}

/// What a confined process must read to use the tools in `bin`: the installation around it, such as a
/// conda environment or pyenv. Never a folder that holds the user's home, the current folder or `~/.local`.
pub fn installation(bin: &Path) -> Option<PathBuf> {
    let home = env::home_dir();
    let private =
        [home.as_ref().map(|home| home.join(".local/share")), home, env::current_dir().ok(), Some(env::temp_dir())];
    let is_public = |folder: &&Path| !private.iter().flatten().any(|private| private.starts_with(folder));
    let is_installation = |root: &&Path| ["lib", "libexec"].iter().any(|part| root.join(part).is_dir());
    let bin = bin.canonicalize().ok()?;
    bin.parent().filter(is_installation).into_iter().chain([bin.as_path()]).find(is_public).map(Path::to_owned)
}
