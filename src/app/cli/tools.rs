//! What the Check view gets from the command line: the standard, the toolchain, and the learning of the real exe.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::coursework::CourseworkArgs;
use super::exercise::{ExerciseArgs, Task};
use super::exit::Error;
use super::programs::RunArgs;
use super::{learn, standard};
use crate::app::gui;
use crate::app::report::standard::{EXE, Nearby};
use crate::base::files;
use crate::base::text::inert_path;
use crate::game::standard::Coursework;
use crate::marking::{Exercise, Settings};
use crate::program::toolchain::Toolchain;

pub struct Tools {
    coursework: CourseworkArgs,
    exercise: ExerciseArgs,
    running: RunArgs,
    /// Where the real exe would be: beside the C file.
    exe: PathBuf,
    /// The toolchain is opened at the first check, since games and replays need none.
    toolchain: OnceLock<Result<Toolchain, String>>,
}

impl Tools {
    pub fn new(coursework: CourseworkArgs, exercise: ExerciseArgs, running: RunArgs, source_folder: &Path) -> Self {
        Self { coursework, exercise, running, exe: source_folder.join(EXE), toolchain: OnceLock::new() }
    }

    /// The files whose coming, going or saving can change the standard.
    pub fn standards(&self) -> Vec<PathBuf> {
        let in_use = self.coursework.path().filter(|path| path.is_file());
        self.coursework.places().into_iter().chain(in_use).chain([self.exe.clone()]).collect()
    }

    /// The file goes to the working folder, where `ttt check` finds it too.
    fn learn_with(&self, toolchain: &Toolchain) -> Result<(), Error> {
        let out = self.coursework.dropped_from.clone().unwrap_or_default().join(standard::NAME);
        let mut coursework = learn::against(Coursework::built_in(), &self.exe, toolchain, &self.running)?;
        if let Some(learnt) = &mut coursework.learnt {
            learnt.by_page = true;
        }
        if out.exists() {
            return Err(Error::usage(format!("{}: it was saved meanwhile, and is kept", inert_path(&out))));
        }
        files::write_atomically(&out, coursework.to_toml().as_bytes()).map_err(|error| Error::writing(&out, error))
    }
}

impl gui::Tools for Tools {
    fn coursework(&self) -> Result<Coursework, String> {
        self.coursework.load_quietly().map_err(Error::words)
    }

    fn console_exercise(&self) -> Result<Option<Box<dyn Exercise>>, String> {
        match self.exercise.task_quietly(&self.coursework).map_err(Error::words)? {
            Task::Game(_) => Ok(None),
            Task::Console(task) => Ok(Some(Box::new(task.read().map_err(Error::words)?))),
        }
    }

    fn toolchain(&self) -> Result<Toolchain, String> {
        self.toolchain.get_or_init(|| self.running.toolchain().map_err(Error::words)).clone()
    }

    fn settings(&self) -> Settings<'static> {
        Settings::new(self.running.timeout([]), self.running.jobs())
    }

    fn can_learn(&self) -> bool {
        self.coursework.path().is_none() && self.exe.is_file()
    }

    fn learn(&self) -> Result<(), String> {
        if !self.can_learn() {
            return Err(format!("there is no {EXE} in the folder, or a coursework file is in use already"));
        }
        self.learn_with(&self.toolchain()?).map_err(Error::words)
    }

    fn unused(&self) -> Option<String> {
        let Nearby::Coursework(file) = self.coursework.nearby(&self.exe)? else { return None };
        Some(inert_path(&std::path::absolute(file).ok()?))
    }
}
