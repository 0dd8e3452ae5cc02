//! The responses that the routes give, and the headers on all of them.

use askama::Template;
use hyper::body::Bytes;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Method, StatusCode};
use serde::Serialize;

use crate::app::report::html::render;
use crate::base::text::quoted;

pub type Request = hyper::Request<Bytes>;
pub type Response = hyper::Response<Bytes>;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

/// A page that is also a file has its styles and script inline. Its own `<meta>` narrows this.
const INLINE_POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; \
    connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// Why a request is not served.
#[derive(Debug, Serialize)]
pub struct Refusal {
    #[serde(skip)]
    pub status: StatusCode,
    #[serde(skip)]
    header: Option<(HeaderName, &'static str)>,
    error: String,
}

/// Who will read the response to a request.
#[derive(Clone, Copy)]
pub enum Asker {
    Script,
    Person { was_form: bool },
}

impl Asker {
    /// A browser asks for HTML first when it follows an address or sends a form, and never for a page's own calls.
    pub fn of<Body>(request: &hyper::Request<Body>) -> Self {
        match request.headers().get(header::ACCEPT) {
            Some(accept) if accept.as_bytes().starts_with(b"text/html") => {
                Self::Person { was_form: request.method() == Method::POST }
            }
            _ => Self::Script,
        }
    }
}

#[derive(Template)]
#[template(config = "src/app/report/templates/askama.toml", path = "refusal.html")]
struct RefusalPage<'a> {
    cause: &'a str,
    was_form: bool,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl ToString) -> Self {
        Self { status, header: None, error: cause.to_string() }
    }

    pub fn bad_request(cause: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }

    pub fn not_found(path: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, format!("{} is not here", quoted(format!("/{path}"))))
    }

    pub fn with_header(self, name: HeaderName, value: &'static str) -> Self {
        Self { header: Some((name, value)), ..self }
    }

    pub fn response(self, asker: Asker) -> Response {
        let mut response = match asker {
            Asker::Script => json(&self),
            Asker::Person { was_form } => page(render(&RefusalPage { cause: &self.error, was_form })),
        };
        *response.status_mut() = self.status;
        if let Some((name, value)) = self.header {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        response
    }
}

pub fn response(media_type: &'static str, body: impl Into<Bytes>) -> Response {
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
        // An address holds the secret. Under `no-referrer`, a form's Origin would be `null`.
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    let mut response = Response::new(body.into());
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

pub fn json(value: impl Serialize) -> Response {
    response("application/json", serde_json::to_vec(&value).expect("no answer has a map with odd keys"))
}

/// A self-contained page of `report`'s, which may post a form or call back to this server.
pub fn page(html: impl Into<Bytes>) -> Response {
    let mut response = response("text/html; charset=utf-8", html);
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(INLINE_POLICY));
    response
}

/// Sends the browser on to a link, which is percent-encoded and relative, so that it keeps the secret.
pub fn see_other(link: &str) -> Result<Response, Refusal> {
    let mut response = response("text/plain", "");
    *response.status_mut() = StatusCode::SEE_OTHER;
    response.headers_mut().insert(header::LOCATION, link.parse().map_err(Refusal::bad_request)?);
    Ok(response)
}

/// Refuses any method but those in a list such as `GET, HEAD`.
pub fn allow(request: &Request, allow: &'static str) -> Result<(), Refusal> {
    if allow.split(", ").any(|method| method == request.method()) {
        return Ok(());
    }
    Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, format!("this path takes only {allow}"))
        .with_header(header::ALLOW, allow))
}

/// The body of a request that must be a POST.
pub fn posted(request: &Request) -> Result<&[u8], Refusal> {
    allow(request, "POST")?;
    Ok(&request.body()[..])
}

/// The value of a field in a posted form or a query.
pub fn field(form: &[u8], name: &str) -> Option<String> {
    form_urlencoded::parse(form).find(|(key, _)| key == name).map(|(_, value)| value.into())
}
