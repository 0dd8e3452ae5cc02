//! Says what answers each path: a file of the page, or one of its calls.

use std::path::Path;

use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;

use super::check::CheckView;
use super::http::{Refusal, Request, Response, allow, json, posted, response};
use super::site::{Site, needs_secret};
use super::solver_slots::SolverSlots;
use super::{facts, hints, play, replay};
use crate::app::report::html;
use crate::game::script::{Context, is_move_file, parse_size};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/app/gui/web");

const CHECK: &str = "api/check";

/// The page's three views.
pub struct Page {
    check: CheckView,
    /// Whether the address leads to Check, and not to Play.
    starts_with_check: bool,
    slots: SolverSlots,
}

impl Page {
    pub fn new(check: CheckView, starts_with_check: bool) -> Self {
        Self { check, starts_with_check, slots: SolverSlots::default() }
    }
}

impl Site for Page {
    fn answer(&self, path: &str, request: &Request) -> Result<Response, Refusal> {
        if let Some(call) = path.strip_prefix(CHECK) {
            return self.check.answer(call, request);
        }
        let name = if path.is_empty() && self.starts_with_check { "check.html" } else { path };
        match file(name) {
            Some(file) => allow(request, "GET, HEAD").map(|()| file),
            None => self.answer_anyone(path, request),
        }
    }

    fn answer_anyone(&self, path: &str, request: &Request) -> Result<Response, Refusal> {
        let (engine, slots) = (&self.check.checker.engine(), &self.slots);
        match path {
            "api/coursework" => allow(request, "GET, HEAD").map(|()| json(facts::facts(engine))),
            "api/play" => play::play(engine, &posted_json(request)?, slots).map(json),
            "api/solve" => hints::hints(&posted_json(request)?, slots).map(json),
            "api/replay" => replay::replay(engine, posted(request)?, &context(request)?, slots).map(json),
            _ if path.starts_with(CHECK) || file(path).is_some() => Err(needs_secret()),
            _ => Err(Refusal::not_found(path)),
        }
    }
}

fn file(path: &str) -> Option<Response> {
    let name = if path.is_empty() { "index.html" } else { path };
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    let contents = if name == "report.css" { html::STYLE.as_bytes() } else { PAGE.get_file(name)?.contents() };
    Some(response(media_type, contents))
}

fn posted_json<T: DeserializeOwned>(request: &Request) -> Result<T, Refusal> {
    serde_json::from_slice(posted(request)?)
        .map_err(|error| Refusal::bad_request(format!("the body is not the JSON that this path takes: {error}")))
}

/// What the query says of the script.
fn context(request: &Request) -> Result<Context<'static>, Refusal> {
    let mut context = Context { moves: None, is_move_file: false, snapshot: &|| None };
    for part in request.uri().query().unwrap_or_default().split_terminator('&') {
        match part.split_once('=') {
            Some(("size", side)) => context.moves = Some(parse_size(side).map_err(Refusal::bad_request)?),
            Some(("name", name)) => context.is_move_file = is_move_file(Path::new(name)),
            _ => return Err(Refusal::bad_request("the query may hold only size=N and name=FILE")),
        }
    }
    Ok(context)
}
