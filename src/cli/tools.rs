//! What the Check view gets from the command line: the standard, the toolchain, and the learning of the real exe.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::coursework::CourseworkArgs;
use super::exit::Error;
use super::programs::RunArgs;
use super::{learn, standard};
use crate::coursework::Coursework;
use crate::judge::Options;
use crate::report::standard::{EXE, Nearby};
use crate::text::inert_path;
use crate::toolchain::Toolchain;
use crate::{files, gui};

pub struct Tools {
    coursework: CourseworkArgs,
    /// One that was named is read once, since it may be a pipe.
    named: Option<Coursework>,
    running: RunArgs,
    /// Games and replays need none.
    toolchain: OnceLock<Result<Toolchain, String>>,
}

impl Tools {
    pub fn new(coursework: CourseworkArgs, loaded: &Coursework, running: RunArgs) -> Self {
        Self { named: coursework.is_named().then(|| loaded.clone()), coursework, running, toolchain: OnceLock::new() }
    }

    /// The real exe, and the coursework file that is learnt from it.
    pub fn standards(&self) -> [PathBuf; 2] {
        [EXE, standard::NAME].map(|name| self.coursework.folder.join(name))
    }

    fn learn_with(&self, toolchain: &Toolchain) -> Result<(), Error> {
        let [exe, out] = self.standards();
        let learnt = learn::against(Coursework::built_in(), &exe, toolchain, &self.running)?;
        if out.exists() {
            return Err(Error::usage(format!("{}: it was saved meanwhile, and is kept", inert_path(&out))));
        }
        files::write_atomically(&out, learnt.to_toml().as_bytes()).map_err(|error| Error::writing(&out, error))
    }
}

impl gui::Tools for Tools {
    fn coursework(&self) -> Result<Coursework, String> {
        self.named.clone().map_or_else(|| self.coursework.load_quietly().map_err(Error::words), Ok)
    }

    fn toolchain(&self) -> Result<Toolchain, String> {
        self.toolchain.get_or_init(|| self.running.toolchain().map_err(Error::words)).clone()
    }

    fn options(&self) -> Options<'static> {
        Options::new(self.running.timeout([]), self.running.jobs())
    }

    fn can_learn(&self) -> bool {
        self.coursework.path().is_none() && self.standards()[0].is_file()
    }

    fn learn(&self) -> Result<(), String> {
        if !self.can_learn() {
            return Err(format!("there is no {EXE} in the folder, or a coursework file is in use already"));
        }
        self.learn_with(&self.toolchain()?).map_err(Error::words)
    }

    fn unused(&self) -> Option<String> {
        let Nearby::Coursework(file) = self.coursework.nearby(&self.standards()[0])? else { return None };
        Some(inert_path(&std::path::absolute(file).ok()?))
    }
}
