//! Says what answers each path: a file of the page, or one of three calls.

use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;

use super::http::{Refusal, Request, Response, Status};
use super::thinkers::Thinkers;
use super::{hints, play, steps};
use crate::dialogue::Engine;
use crate::game::Size;
use crate::script::parse_size;
use crate::text::quoted;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/gui/web");

pub fn answer(engine: &Engine, request: &Request, thinkers: &Thinkers) -> Result<Response, Refusal> {
    let (path, query) = request.target.split_once('?').unwrap_or((&request.target, ""));
    match path {
        "/api/play" => play::play(engine, &posted_json(request)?, thinkers).map(Response::json),
        "/api/solve" => hints::hints(&posted_json(request)?, thinkers).map(Response::json),
        "/api/replay" => steps::replay(engine, posted(request)?, size_in(query)?, thinkers).map(Response::json),
        _ => {
            let file = file(path).ok_or_else(|| Status::NotFound.because(format!("{} is not here", quoted(path))))?;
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
    Some(Response::new(media_type, PAGE.get_file(name)?.contents()))
}

fn allow(request: &Request, allow: &'static str) -> Result<(), Refusal> {
    if allow.split(", ").any(|method| method == request.method) {
        return Ok(());
    }
    Err(Status::MethodNotAllowed { allow }.because(format!("this path takes only {allow}")))
}

fn posted(request: &Request) -> Result<&[u8], Refusal> {
    allow(request, "POST").map(|()| &request.body[..])
}

fn posted_json<T: DeserializeOwned>(request: &Request) -> Result<T, Refusal> {
    serde_json::from_slice(posted(request)?)
        .map_err(|error| Status::BadRequest.because(format!("the body is not the JSON that this path takes: {error}")))
}

fn size_in(query: &str) -> Result<Option<Size>, Refusal> {
    match query.strip_prefix("size=") {
        Some(side) => parse_size(side).map(Some).map_err(|cause| Status::BadRequest.because(cause)),
        None if query.is_empty() => Ok(None),
        None => Err(Status::BadRequest.because("the only query is size=N")),
    }
}
