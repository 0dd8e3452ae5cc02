//! The Check view's side of the server: its calls, and the files that start a check when they are saved.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

use hyper::{Method, StatusCode};
use serde::Serialize;

use super::checker::{Checker, File, Shown};
use super::http::{Refusal, Request, Response, allow, field, json, posted, response};
use super::watch::Watch;
use crate::base::files;
use crate::base::text::inert;
use crate::program::source::MAX_SOURCE;

const LOOK_EVERY: Duration = Duration::from_millis(100);

/// How long a call for news waits for some.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct CheckView {
    pub checker: Arc<Checker>,
    watched: Option<PathBuf>,
    learning: Mutex<()>,
}

#[derive(Serialize)]
struct View {
    #[serde(flatten)]
    shown: Shown,
    /// The name of the file that is checked at each save, even while a copy is shown.
    watched: Option<String>,
}

impl CheckView {
    /// Checks `watched` now and whenever it is saved. A change to one of `standards` repeats the latest check.
    pub fn start(checker: Checker, watched: Option<PathBuf>, standards: Vec<PathBuf>) -> io::Result<Self> {
        let checker = Arc::new(checker);
        let file = watched.clone().map(Watch::new);
        let standards = standards.into_iter().map(Watch::new).collect();
        checker.submit(watched.as_deref().map(read));
        let worker = checker.clone();
        thread::Builder::new().spawn(move || worker.work())?;
        let watcher = checker.clone();
        thread::Builder::new().spawn(move || submit_changes(&watcher, file, standards))?;
        Ok(Self { checker, watched, learning: Mutex::default() })
    }

    /// `call` is what follows `api/check` in the path.
    pub fn answer(&self, call: &str, request: &Request) -> Result<Response, Refusal> {
        let query = |name| field(request.uri().query().unwrap_or_default().as_bytes(), name);
        let shown = |version| {
            let watched = self.watched.as_deref().map(|path| inert(name_of(path)));
            json(View { shown: self.checker.after(version, PATIENCE), watched })
        };
        match call {
            "" if request.method() == Method::GET => Ok(shown(query("after").and_then(|after| after.parse().ok()))),
            "" => {
                allow(request, "GET, POST")?;
                let file =
                    File { name: file_name(query("name"))?, is_watched: false, bytes: Ok(posted(request)?.into()) };
                let check = self.checker.submit(Some(file));
                if query("wait").is_some_and(|wait| wait == "no") { Ok(shown(None)) } else { self.report(check) }
            }
            "/again" => {
                posted(request)?;
                // A file that was dropped on the page cannot be read anew, so the checker takes the bytes that it has.
                let is_watched = self.checker.after(None, PATIENCE).is_watched;
                let file = if is_watched { self.watched.as_deref().map(read) } else { None };
                self.checker.submit(file);
                Ok(shown(None))
            }
            "/watched" => {
                posted(request)?;
                let path = self.watched.as_deref().ok_or_else(|| conflict("ttt was started with no C file"))?;
                self.checker.submit(Some(read(path)));
                Ok(shown(None))
            }
            "/learn" => {
                posted(request)?;
                let _alone = self.learning.try_lock().map_err(|_| conflict("the exe is being learnt already"))?;
                self.checker.tools.learn().map_err(conflict)?;
                Ok(shown(None))
            }
            _ => Err(Refusal::not_found(&format!("api/check{call}"))),
        }
    }

    fn report(&self, check: u64) -> Result<Response, Refusal> {
        let shown = self.checker.result(check).ok_or_else(|| conflict("a later check has taken its place"))?;
        match shown.trouble {
            Some(trouble) => Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, trouble)),
            None => Ok(response("application/json", shown.json)),
        }
    }
}

/// Starts a check whenever the file or a standard changes, for ever.
fn submit_changes(checker: &Checker, mut file: Option<Watch>, mut standards: Vec<Watch>) {
    loop {
        thread::sleep(LOOK_EVERY);
        let mut saved = None;
        if let Some(file) = &mut file
            && file.has_changed()
        {
            saved = Some(read(&file.path));
        }
        // Each watch must look every time, so the loop does not stop at the first change.
        let mut has_new_standard = false;
        for standard in &mut standards {
            has_new_standard |= standard.has_changed();
        }
        if has_new_standard || saved.is_some() {
            checker.submit(saved);
        }
    }
}

fn conflict(cause: impl ToString) -> Refusal {
    Refusal::new(StatusCode::CONFLICT, cause)
}

fn file_name(name: Option<String>) -> Result<String, Refusal> {
    let name = name.unwrap_or_else(|| "main.c".into());
    let is_name = (1..=255).contains(&name.len()) && !name.contains(['/', '\\', '\0']);
    if !is_name {
        return Err(Refusal::bad_request("`name` must be a file's name, without its folder"));
    }
    Ok(name)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn read(path: &Path) -> File {
    let name = name_of(path);
    let bytes =
        files::read_regular(path, MAX_SOURCE).map_err(|error| format!("{}: cannot read it: {error}", inert(&name)));
    File { name, is_watched: true, bytes }
}
