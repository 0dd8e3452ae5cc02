//! Checks one file at a time on a thread of its own, and keeps what the Check view shows. A new file cancels the last.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use serde::Serialize;

use super::changes::{Changes, Summary};
use crate::app::report::{Feedback, Report, html, json};
use crate::base::text::inert;
use crate::coursework::check::Plan;
use crate::game::dialogue::Engine;
use crate::game::standard::Coursework;
use crate::marking::assess::{Assessment, Assessor, Work};
use crate::marking::{Exercise, Settings};
use crate::program::process::Cancel;
use crate::program::toolchain::{Error, Toolchain};

/// What the command line provides, by its flags and its folder. An error is a sentence for the page.
pub trait Tools: Send + Sync {
    fn coursework(&self) -> Result<Coursework, String>;
    /// The exercise that files are checked on, if that is not the coursework. Its tests are read anew.
    fn console_exercise(&self) -> Result<Option<Box<dyn Exercise>>, String>;
    fn toolchain(&self) -> Result<Toolchain, String>;
    fn settings(&self) -> Settings<'static>;
    /// Whether the real exe is at hand, and no coursework file is.
    fn can_learn(&self) -> bool;
    /// Learns that exe, and saves the coursework file.
    fn learn(&self) -> Result<(), String>;
    /// The path of a coursework file that lies near, and is not used.
    fn unused(&self) -> Option<String>;
}

pub struct File {
    pub name: String,
    /// Whether it is checked again when it is saved, as a dropped one is not.
    pub is_watched: bool,
    pub bytes: Result<Vec<u8>, String>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    #[default]
    Checking,
    Repairing,
    Done,
}

#[derive(Clone, Default, Serialize)]
pub struct Shown {
    /// This counts up with each change of what is shown.
    version: u64,
    /// This counts up with each check.
    #[serde(skip)]
    check: u64,
    phase: Phase,
    name: Option<String>,
    pub is_watched: bool,
    standard: String,
    /// The title of a console exercise, whose page has no game. It is `None` for the coursework.
    exercise: Option<String>,
    can_learn: bool,
    unused_standard: Option<String>,
    /// Why the file could not be checked.
    pub trouble: Option<String>,
    /// The latest report, which stays while the same file is checked again.
    html: Option<String>,
    changes: Option<Changes>,
    #[serde(skip)]
    pub json: String,
}

struct State {
    shown: Shown,
    file: Option<Arc<File>>,
    cancel: Cancel,
    engine: Arc<Engine>,
    /// The summary of the latest report on this file, under this standard.
    summary: Option<Summary>,
}

pub struct Checker {
    pub tools: Box<dyn Tools>,
    state: Mutex<State>,
    changed: Condvar,
}

impl Checker {
    pub fn new(coursework: &Coursework, tools: Box<dyn Tools>) -> Self {
        let state = State {
            shown: Shown::default(),
            file: None,
            cancel: Cancel::default(),
            engine: Engine::new(coursework).into(),
            summary: None,
        };
        Self { tools, state: state.into(), changed: Condvar::new() }
    }

    /// The engine of the standard in use.
    pub fn engine(&self) -> Arc<Engine> {
        self.lock().engine.clone()
    }

    /// Starts a check of `file`, or else of the last one again, and gives its number.
    pub fn submit(&self, file: Option<File>) -> u64 {
        let mut state = self.lock();
        std::mem::take(&mut state.cancel).set();
        if let Some(file) = file {
            let name = Some(inert(&file.name));
            if state.shown.name != name {
                state.shown.name = name;
                state.shown.html = None;
                state.summary = None;
            }
            state.shown.is_watched = file.is_watched;
            state.file = Some(file.into());
        }
        let shown = &mut state.shown;
        shown.phase = Phase::Checking;
        shown.trouble = None;
        shown.changes = None;
        shown.check += 1;
        shown.version += 1;
        self.changed.notify_all();
        shown.check
    }

    /// What is shown, once it differs from that version or `patience` is spent.
    pub fn after(&self, version: Option<u64>, patience: Duration) -> Shown {
        let is_known = |state: &mut State| Some(state.shown.version) == version;
        let (state, _) = self.changed.wait_timeout_while(self.lock(), patience, is_known).expect(SOUND);
        state.shown.clone()
    }

    /// What a check shows in the end, unless another takes its place.
    pub fn result(&self, check: u64) -> Option<Shown> {
        let state = self.wait_while(|shown| shown.check == check && shown.phase != Phase::Done);
        (state.shown.check == check).then(|| state.shown.clone())
    }

    /// Does the checks, for ever.
    pub fn work(&self) {
        loop {
            let state = self.wait_while(|shown| shown.phase == Phase::Done);
            let file = state.file.clone();
            let cancel = state.cancel.clone();
            drop(state);
            let checked = catch_unwind(AssertUnwindSafe(|| self.check(file.as_deref(), &cancel)));
            let trouble = checked.unwrap_or_else(|_| Err("ttt has a fault of its own; see its window".into())).err();
            self.show(&cancel, |State { shown, .. }| {
                if trouble.is_some() {
                    shown.html = None;
                }
                shown.phase = Phase::Done;
                shown.trouble = trouble;
            });
        }
    }

    fn check(&self, file: Option<&File>, cancel: &Cancel) -> Result<(), String> {
        let coursework = &self.tools.coursework()?;
        let exercise = self.choose_exercise(coursework, cancel)?;
        let Some(file) = file else { return Ok(()) };
        let work = Work::of_one(file.name.clone(), file.bytes.clone()?);
        let before = self.lock().summary.clone();
        // Repairs may tell of several faults as one, so what is compared is the first report.
        let summary = OnceLock::new();
        let show_report = |assessment: &Assessment| {
            if let Some(Error::Machine(cause)) = &assessment.error {
                return Err(cause.clone());
            }
            let feedback = Feedback::new(inert(&file.name), assessment, Some(&work), exercise.scheme(), true);
            let feedback = feedback.at_its_path().with_changes();
            let summary = summary.get_or_init(|| Summary::of(&feedback));
            let html = html::view(&feedback);
            let json = json::report(&Report::new(&assessment.judgement.verdict, Some(feedback)));
            self.show(cancel, |state| {
                state.shown.changes = before.as_ref().map(|before| summary.since(before));
                state.shown.phase = Phase::Repairing;
                state.shown.html = Some(html);
                state.shown.json = json;
                state.summary = Some(summary.clone());
            });
            Ok(())
        };
        let assessor = Assessor {
            exercise: &*exercise,
            toolchain: &self.tools.toolchain()?.with_cancel(cancel.clone()),
            settings: self.tools.settings(),
            marks: true,
            repairs: Some(&|assessment| _ = show_report(assessment)),
        };
        show_report(&assessor.assess(&work))
    }

    /// Gives the exercise that is in use now, and has the page name it.
    fn choose_exercise<'a>(
        &self,
        coursework: &'a Coursework,
        cancel: &Cancel,
    ) -> Result<Box<dyn Exercise + 'a>, String> {
        let console_exercise = self.tools.console_exercise()?;
        let title = console_exercise.as_ref().map(|exercise| exercise.scheme().title.clone());
        let (can_learn, unused) =
            if title.is_none() { (self.tools.can_learn(), self.tools.unused()) } else { (false, None) };
        let exercise = match console_exercise {
            Some(exercise) => exercise,
            None => Box::new(Plan::for_marking(coursework)) as Box<dyn Exercise>,
        };
        self.show(cancel, |state| {
            let standard = exercise.scheme().standard.clone();
            if state.engine.coursework() != coursework || state.shown.standard != standard {
                state.engine = Engine::new(coursework).into();
                state.summary = None;
            }
            state.shown.standard = standard;
            state.shown.exercise = title;
            state.shown.can_learn = can_learn;
            state.shown.unused_standard = unused;
        });
        Ok(exercise)
    }

    /// Changes what is shown and wakes those who wait for it, unless the check was cancelled.
    fn show(&self, cancel: &Cancel, change: impl FnOnce(&mut State)) {
        let mut state = self.lock();
        if !cancel.is_set() {
            change(&mut state);
            state.shown.version += 1;
            self.changed.notify_all();
        }
    }

    fn wait_while(&self, holds: impl Fn(&Shown) -> bool) -> MutexGuard<'_, State> {
        self.changed.wait_while(self.lock(), |state| holds(&state.shown)).expect(SOUND)
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect(SOUND)
    }
}

const SOUND: &str = "nothing panics while it holds the state";
