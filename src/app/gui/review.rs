//! The class's pages, served with a form for decisions. A path is looked up among the pages, and never on disk.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

use hyper::{Method, StatusCode};
use percent_encoding::{CONTROLS, utf8_percent_encode};

use super::http::{Refusal, Request, Response, allow, field, page, see_other};
use super::site::Site;
use super::watch::Watch;
use crate::app::report::class::pages::{self, Message, Served};
use crate::app::report::class::review::{self, Form};
use crate::app::report::class::{Paths, explain, files, moodle, notes, pairs};
use crate::marking::Scheme;
use crate::marking::class::{self, Deduction, Results, names};

const LOOK_EVERY: Duration = Duration::from_millis(200);

const CHANGED_MEANWHILE: &str =
    "this student's decisions have changed since you opened the page. Read them, and try again";

#[derive(Clone)]
pub struct Review(Arc<Mutex<Session>>);

struct Session {
    results: Results,
    paths: Vec<Paths>,
    /// These wait for the next page that is shown.
    messages: Vec<Message>,
    /// The student whom the teacher last decided on.
    last: Option<usize>,
}

impl Review {
    /// From now on the result files follow the file of decisions. `tell` is given a sentence whenever they cannot.
    pub fn start(results: Results, tell: fn(String)) -> io::Result<Self> {
        let decisions = Watch::new(results.decisions.clone());
        let session = Session { paths: Paths::of(&results.marks.students), results, messages: Vec::new(), last: None };
        let review = Self(Arc::new(Mutex::new(session)));
        let follower = review.clone();
        thread::Builder::new().spawn(move || follower.follow(decisions, tell))?;
        Ok(review)
    }

    fn follow(&self, mut decisions: Watch, tell: fn(String)) {
        loop {
            thread::sleep(LOOK_EVERY);
            if decisions.has_changed()
                && let Err(error) = self.session().publish()
            {
                tell(format!("the result files are out of date: {error}"));
            }
        }
    }

    fn session(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Site for Review {
    fn answer(&self, path: &str, request: &Request) -> Result<Response, Refusal> {
        let mut session = self.session();
        let student = session.paths.iter().position(|paths| paths.feedback == path);
        allow(request, if student.is_some() { "GET, HEAD, POST" } else { "GET, HEAD" })?;
        match student {
            Some(at) if request.method() == Method::POST => session.post(at, request.body()),
            Some(at) => Ok(session.student(at, &Form::default())),
            None if ["", names::INDEX].contains(&path) => Ok(session.index()),
            None => session.pair(path).ok_or_else(|| Refusal::not_found(path)),
        }
    }
}

impl Session {
    /// Follows the decisions, which a spreadsheet may have changed too.
    fn publish(&mut self) -> Result<(), class::Error> {
        let moved = self.results.publish(moodle::comment, files::each)?;
        if let Some(moved) = moved {
            self.messages.push(Message::Problem(format!("Note: {}", notes::moved(&moved))));
        }
        Ok(())
    }

    /// Brings the results up to date for a page, and gives all that it is to say.
    fn update(&mut self) -> Served {
        if let Err(error) = self.publish() {
            let problem = format!("The result files are out of date: {error}. Then reload this page");
            self.messages.push(Message::Problem(problem));
        }
        Served { messages: std::mem::take(&mut self.messages), last: self.last }
    }

    fn index(&mut self) -> Response {
        let served = self.update();
        page(pages::index(&self.results, &explain(&self.results.marks), &self.paths, Some(&served)))
    }

    fn student(&mut self, at: usize, form: &Form) -> Response {
        let served = self.update();
        page(review::page(&self.results, &self.paths, at, form, &served))
    }

    fn pair(&self, path: &str) -> Option<Response> {
        let marks = &self.results.marks;
        let (_, alike) = pairs::all(marks).find(|(name, _)| name == path)?;
        Some(page(pairs::page(marks, alike, &self.paths)))
    }

    /// A form that is refused comes back as it was typed. Otherwise a review leads on to the next one, unless there
    /// is a warning to read first.
    fn post(&mut self, at: usize, body: &[u8]) -> Result<Response, Refusal> {
        let form = read_form(body, &self.results.marks.scheme);
        let outcome = match field(body, "withdraw") {
            Some(key) => self.withdraw(at, &key),
            None => self.save(at, &form, &field(body, "seen").unwrap_or_default()),
        };
        let Saved { verb, leads_on } = match outcome {
            Ok(saved) => saved,
            Err(why) => {
                self.messages.push(Message::Problem(format!("Not saved: {why}")));
                let mut response = self.student(at, &form);
                *response.status_mut() = StatusCode::UNPROCESSABLE_ENTITY;
                return Ok(response);
            }
        };
        self.last = Some(at);
        // If it fails, the next page tries again and says why.
        _ = self.publish();
        let standing = review::standing(&self.results.marks, at);
        let mut next = Some(at);
        if notes::on_student(&self.results, at).is_empty() {
            self.messages.push(Message::Done(format!("{verb}: {standing}")));
            if leads_on {
                next = self.results.marks.for_review_after(at).next();
            }
        } else {
            self.messages.push(Message::Problem(format!("{verb}, with a warning below: {standing}")));
        }
        let next = next.map_or(names::INDEX, |next| &self.paths[next].feedback);
        see_other(&format!("../{}", utf8_percent_encode(next, CONTROLS)))
    }

    /// `seen` is the revision of the student's decisions that the form's page showed.
    fn save(&mut self, at: usize, form: &Form, seen: &str) -> Result<Saved, String> {
        self.results.read_decisions().map_err(|error| error.to_string())?;
        let marks = &self.results.marks;
        let marked = &marks.students[at];
        if seen.parse() != Ok(review::revision(marked)) {
            return Err(CHANGED_MEANWHILE.into());
        }
        let row = form.row(marked, marks)?;
        let was_for_review = marked.needs_review();
        self.results.add_decision(at, row).map_err(|error| error.to_string())?;
        Ok(Saved { verb: "Saved", leads_on: was_for_review })
    }

    fn withdraw(&mut self, at: usize, key: &str) -> Result<Saved, String> {
        self.results.read_decisions().map_err(|error| error.to_string())?;
        let entries = &self.results.marks.students[at].entries;
        let entry = entries.iter().find(|entry| entry.key() == key && !entry.is_withdrawn).ok_or(CHANGED_MEANWHILE)?;
        self.results.withdraw_decision(entry.line).map_err(|error| error.to_string())?;
        Ok(Saved { verb: "Withdrawn", leads_on: false })
    }
}

/// A change that was made to the decisions.
struct Saved {
    /// The first word of its message.
    verb: &'static str,
    /// Whether the next review is to follow.
    leads_on: bool,
}

fn read_form(body: &[u8], scheme: &Scheme) -> Form {
    let text_of = |name: &str| field(body, name).unwrap_or_default();
    Form {
        action: text_of("action"),
        mark: text_of("mark"),
        change: text_of("change"),
        waive: Deduction::all_of(scheme).filter(|deduction| field(body, deduction.key()).is_some()).collect(),
        reason: text_of("reason"),
        note: text_of("note"),
    }
}
