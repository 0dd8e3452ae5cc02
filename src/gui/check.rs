//! The Check view's side of the server: its calls, and the files that start a check when they are saved.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

use hyper::{Method, StatusCode};

use super::checker::{Checker, File};
use super::http::{Refusal, Request, Response, allow, field, json, posted, response};
use super::watch::Watch;
use crate::files;
use crate::source::MAX_SOURCE;
use crate::text::inert;

const LOOK_EVERY: Duration = Duration::from_millis(100);

/// How long a call for news waits for some.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct CheckView {
    pub checker: Arc<Checker>,
    watched: Option<PathBuf>,
    learning: Mutex<()>,
}

impl CheckView {
    /// Checks `watched` now and whenever it is saved. A change to one of `standards` repeats the latest check.
    pub fn start(checker: Checker, watched: Option<PathBuf>, standards: Vec<PathBuf>) -> io::Result<Self> {
        let checker = Arc::new(checker);
        let mut file = watched.clone().map(Watch::new);
        let mut standards: Vec<_> = standards.into_iter().map(Watch::new).collect();
        checker.submit(watched.as_deref().map(read));
        let (worker, watcher) = (checker.clone(), checker.clone());
        thread::Builder::new().spawn(move || worker.work())?;
        thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(LOOK_EVERY);
                let saved = file.as_mut().and_then(|file| file.has_changed().then(|| read(&file.path)));
                let mut has_new_standard = false;
                for standard in &mut standards {
                    has_new_standard |= standard.has_changed();
                }
                if has_new_standard || saved.is_some() {
                    watcher.submit(saved);
                }
            }
        })?;
        Ok(Self { checker, watched, learning: Mutex::default() })
    }

    /// `call` is what follows `api/check` in the path.
    pub fn answer(&self, call: &str, request: &Request) -> Result<Response, Refusal> {
        let query = |name| field(request.uri().query().unwrap_or_default().as_bytes(), name);
        let shown = |version| json(self.checker.after(version, PATIENCE));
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
                let is_dropped = !self.checker.after(None, PATIENCE).is_watched;
                self.checker.submit(self.watched.as_deref().filter(|_| !is_dropped).map(read));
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

fn conflict(cause: impl ToString) -> Refusal {
    Refusal::new(StatusCode::CONFLICT, cause)
}

fn file_name(name: Option<String>) -> Result<String, Refusal> {
    let name = name.unwrap_or_else(|| "main.c".into());
    let is_name = (1..=255).contains(&name.len()) && !name.contains(['/', '\\', '\0']);
    is_name.then_some(name).ok_or_else(|| Refusal::bad_request("`name` must be a file's name, without its folder"))
}

fn read(path: &Path) -> File {
    let name: String = path.file_name().unwrap_or_default().to_string_lossy().into();
    let bytes =
        files::read_regular(path, MAX_SOURCE).map_err(|error| format!("{}: cannot read it: {error}", inert(&name)));
    File { name, is_watched: true, bytes }
}
