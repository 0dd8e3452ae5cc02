//! The class's pages, served with a form for decisions. A path is looked up among the pages, and never on disk.

use std::sync::{Mutex, PoisonError};

use hyper::{Method, StatusCode};
use percent_encoding::{CONTROLS, utf8_percent_encode};

use super::http::{Refusal, Request, Response, allow, field, page, see_other};
use super::site::Site;
use crate::app::report::class::pages::{self, Message};
use crate::app::report::class::review::{self, Form};
use crate::app::report::class::{Paths, explain, files, moodle, notes, pairs};
use crate::marking::Rule;
use crate::marking::class::{self, Results, names};

pub struct Review(Mutex<Session>);

struct Session {
    results: Results,
    paths: Vec<Paths>,
    /// These wait for the next page that is shown.
    messages: Vec<Message>,
}

impl Review {
    pub fn new(results: Results) -> Self {
        Self(Mutex::new(Session { paths: Paths::of(&results.marks.students), results, messages: Vec::new() }))
    }
}

impl Site for Review {
    fn answer(&self, path: &str, request: &Request) -> Result<Response, Refusal> {
        let mut session = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let student = session.paths.iter().position(|paths| paths.feedback == path);
        allow(request, if student.is_some() { "GET, HEAD, POST" } else { "GET, HEAD" })?;
        match student {
            Some(at) if request.method() == Method::POST => session.decide(at, request.body()),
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
    fn update(&mut self) -> Vec<Message> {
        if let Err(error) = self.publish() {
            let problem = format!("The result files are out of date: {error}. Then reload this page");
            self.messages.push(Message::Problem(problem));
        }
        std::mem::take(&mut self.messages)
    }

    fn index(&mut self) -> Response {
        let messages = self.update();
        page(pages::index(&self.results, &explain(&self.results.marks), &self.paths, Some(&messages)))
    }

    fn student(&mut self, at: usize, form: &Form) -> Response {
        let messages = self.update();
        page(review::page(&self.results.marks, &self.paths, at, form, &messages))
    }

    fn pair(&self, path: &str) -> Option<Response> {
        let marks = &self.results.marks;
        let (_, alike) = pairs::all(marks).find(|(name, _)| name == path)?;
        Some(page(pairs::page(marks, alike, &self.paths)))
    }

    /// A form that is refused comes back as it was typed. Otherwise a review leads on to the next one.
    fn decide(&mut self, at: usize, body: &[u8]) -> Result<Response, Refusal> {
        let text_of = |name: &str| field(body, name).unwrap_or_default();
        let form = Form {
            action: text_of("action"),
            mark: text_of("mark"),
            change: text_of("change"),
            waive: Rule::ALL.into_iter().filter(|rule| field(body, rule.key()).is_some()).collect(),
            reason: text_of("reason"),
        };
        let was_for_review = match self.save(at, &form, &text_of("seen")) {
            Ok(was_for_review) => was_for_review,
            Err(why) => {
                self.messages.push(Message::Problem(format!("Not saved: {why}")));
                let mut response = self.student(at, &form);
                *response.status_mut() = StatusCode::UNPROCESSABLE_ENTITY;
                return Ok(response);
            }
        };
        self.messages.push(review::saved(&self.results.marks, at));
        // If it fails, the next page tries again and says why.
        _ = self.publish();
        let next = if was_for_review { self.results.marks.for_review_after(at).next() } else { Some(at) };
        let next = next.map_or(names::INDEX, |next| &self.paths[next].feedback);
        see_other(&format!("../{}", utf8_percent_encode(next, CONTROLS)))
    }

    /// Saves the decision, and says whether the student was for review.
    /// `seen` is the number of decisions that the form's page showed.
    fn save(&mut self, at: usize, form: &Form, seen: &str) -> Result<bool, String> {
        self.results.read_decisions().map_err(|error| error.to_string())?;
        let marks = &self.results.marks;
        let marked = &marks.students[at];
        if seen.parse() != Ok(marked.decisions.len()) {
            return Err(
                "this student's decisions have changed since you opened the page. Read them, and save again".into()
            );
        }
        let row = form.row(marked, marks)?;
        let was_for_review = marked.needs_review();
        self.results.add_decision(at, row).map_err(|error| error.to_string())?;
        Ok(was_for_review)
    }
}
