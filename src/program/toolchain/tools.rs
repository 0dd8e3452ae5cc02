//! What all programs of one command share: the scratch folder, the shim, wine and the choice of confinement.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fs, io};

use include_dir::{Dir, include_dir};

use super::shim::Libraries;
use super::wine::{self, Wine};
use super::{CodeBlocks, Environment, Error, scratch};
use crate::base::interrupt;
use crate::program::process::{self as os, Cancel, Confinement};

pub static SHIM: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/program/toolchain/shim");

/// Whether programs are confined, and what else they may then read.
#[derive(Clone)]
pub enum Confine {
    No,
    Yes { readable: Vec<PathBuf> },
}

/// Its clones share one scratch folder, which goes with the last of them.
#[derive(Clone)]
pub struct Toolchain {
    pub(super) shared: Arc<Shared>,
    pub(super) cancel: Cancel,
    pub(super) environment: Environment,
}

pub struct Shared {
    root: Arc<Path>,
    confine: Confine,
    /// What the host's compiler says of itself.
    pub version: OnceLock<Result<String, Error>>,
    /// Whether that compiler builds a file that is right.
    pub soundness: OnceLock<Result<(), Error>>,
    pub libraries: Libraries,
    wine: OnceLock<Result<Wine, Error>>,
}

impl Toolchain {
    /// Makes the scratch folder. From now on Ctrl-C ends all programs, removes it, and exits with `status`.
    pub fn open(confine: Confine, status: i32) -> Result<Self, Error> {
        let _uninterrupted = interrupt::postpone();
        let root: Arc<Path> = scratch::create().map_err(no_scratch)?.into();
        let toolchain = Self::inside(root.clone(), confine);
        interrupt::on_interrupt(move || {
            os::end_all();
            clean_up(&root);
            status
        })
        .map_err(|error| Error::Machine(error.to_string()))?;
        toolchain
    }

    pub(super) fn inside(root: Arc<Path>, confine: Confine) -> Result<Self, Error> {
        let shared = Arc::new(Shared {
            root,
            confine,
            version: OnceLock::new(),
            soundness: OnceLock::new(),
            libraries: Libraries::default(),
            wine: OnceLock::new(),
        });
        let environment = Environment::at_console(CodeBlocks::WithGcc8);
        let toolchain = Self { shared, cancel: Cancel::default(), environment };
        SHIM.extract(toolchain.folder("shim").map_err(no_scratch)?).map_err(no_scratch)?;
        Ok(toolchain)
    }

    /// The same tools. `cancel` ends the compilers and programs that are started through them, and no others.
    pub fn with_cancel(&self, cancel: Cancel) -> Self {
        Self { cancel, ..self.clone() }
    }

    /// The same tools, which build and run programs in this way.
    pub fn in_environment(&self, environment: Environment) -> Self {
        Self { environment, ..self.clone() }
    }

    /// The error of work that was cancelled, if this was.
    pub fn cancelled(&self) -> Option<Error> {
        self.cancel.check().err().map(Error::from)
    }

    /// The same tools, for work whose result all clones keep, and which one of them must not cut short.
    pub(super) fn without_cancel(&self) -> Self {
        self.with_cancel(Cancel::default())
    }

    /// What confinement lacks on this machine, if anything.
    pub fn confinement_gap(&self) -> Option<&'static str> {
        match self.shared.confine {
            Confine::No => Some("programs are not confined, as --no-sandbox asks"),
            Confine::Yes { .. } => os::confinement_gap(),
        }
    }

    /// Starts wine the first time.
    pub(super) fn wine(&self) -> Result<&Wine, Error> {
        self.shared.wine.get_or_init(|| Wine::start(&self.shared.root)).as_ref().map_err(Clone::clone)
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.shared.root.join(name)
    }

    pub(super) fn folder(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.path(name);
        // Never `create_dir_all`, which could bring the root back while an interruption removes it.
        match fs::create_dir(&path) {
            Err(error) if !path.is_dir() => Err(error),
            _ => Ok(path),
        }
    }

    pub(super) fn new_folder(&self) -> io::Result<tempfile::TempDir> {
        tempfile::tempdir_in(&self.shared.root)
    }

    /// How to confine a process that must read these paths, unless the user wants nothing confined.
    pub(super) fn confinement(&self, mut readable: Vec<PathBuf>, memory: u64) -> Option<Confinement> {
        let Confine::Yes { readable: allowed } = &self.shared.confine else { return None };
        readable.extend(allowed.iter().cloned());
        Some(Confinement { readable, memory, single_process: false, is_exe: false })
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        // After an interruption this waits for the exit, while the handler cleans up.
        let _uninterrupted = interrupt::postpone();
        clean_up(&self.root);
    }
}

fn clean_up(root: &Path) {
    wine::stop(root);
    scratch::remove(root);
}

fn no_scratch(error: io::Error) -> Error {
    let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
    Error::Machine(format!("cannot use the folder for temporary files: {error}. Name another in {variable}"))
}
