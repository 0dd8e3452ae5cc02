//! Says what answers each path: a file of the page, or one of its calls.

use std::path::Path;

use hyper::{StatusCode, header};
use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;

use super::http::{Refusal, Request, Response, json, response};
use super::solver_slots::SolverSlots;
use super::{facts, hints, play, replay};
use crate::dialogue::Engine;
use crate::script::{Context, is_move_file, parse_size};
use crate::text::quoted;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/gui/web");

pub fn answer(engine: &Engine, request: &Request, slots: &SolverSlots) -> Result<Response, Refusal> {
    match request.uri().path() {
        "/api/coursework" => allow(request, "GET, HEAD").map(|()| json(facts::facts(engine))),
        "/api/play" => play::play(engine, &posted_json(request)?, slots).map(json),
        "/api/solve" => hints::hints(&posted_json(request)?, slots).map(json),
        "/api/replay" => replay::replay(engine, posted(request)?, &context(request)?, slots).map(json),
        path => {
            let absent = || Refusal::new(StatusCode::NOT_FOUND, format!("{} is not here", quoted(path)));
            let file = file(path).ok_or_else(absent)?;
            allow(request, "GET, HEAD").map(|()| file)
        }
    }
}

fn file(path: &str) -> Option<Response> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some(response(media_type, PAGE.get_file(name)?.contents()))
}

fn allow(request: &Request, allow: &'static str) -> Result<(), Refusal> {
    if allow.split(", ").any(|method| method == request.method()) {
        return Ok(());
    }
    Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, format!("this path takes only {allow}"))
        .with_header(header::ALLOW, allow))
}

fn posted(request: &Request) -> Result<&[u8], Refusal> {
    allow(request, "POST").map(|()| &request.body()[..])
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
