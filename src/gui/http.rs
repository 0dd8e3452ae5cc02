//! As much HTTP/1.1 as the page needs: one request of bounded size in, one response out.

use std::io::{self, ErrorKind, Read};

use serde::Serialize;

/// The most bytes in a request line and its headers. Cookies that other servers on this machine set count too.
const MAX_HEAD: usize = 32 << 10;
const MAX_HEADERS: usize = 100;
const MAX_BODY: usize = 1 << 20;

const HEADERS: &str = "\
    Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n\
    Cache-Control: no-store\r\n\
    Connection: close\r\n";

pub struct Request {
    pub method: String,
    /// The path and the query.
    pub target: String,
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

pub struct Response {
    status: Status,
    media_type: &'static str,
    body: Vec<u8>,
}

/// Why a request is not served.
#[derive(Debug)]
pub struct Refusal {
    pub status: Status,
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ok,
    BadRequest,
    Forbidden,
    NotFound,
    MethodNotAllowed { allow: &'static str },
    Timeout,
    LengthRequired,
    BodyTooLarge,
    HeadTooLarge,
    Busy,
}

impl Status {
    pub fn because(self, cause: impl ToString) -> Refusal {
        Refusal { status: self, cause: cause.to_string() }
    }

    fn line(self) -> &'static str {
        match self {
            Self::Ok => "200 OK",
            Self::BadRequest => "400 Bad Request",
            Self::Forbidden => "403 Forbidden",
            Self::NotFound => "404 Not Found",
            Self::MethodNotAllowed { .. } => "405 Method Not Allowed",
            Self::Timeout => "408 Request Timeout",
            Self::LengthRequired => "411 Length Required",
            Self::BodyTooLarge => "413 Content Too Large",
            Self::HeadTooLarge => "431 Request Header Fields Too Large",
            Self::Busy => "503 Service Unavailable",
        }
    }
}

impl Request {
    pub fn read(input: &mut impl Read) -> Result<Self, Refusal> {
        let mut request = Self::read_head(input)?;
        let (received, length) = (request.body.len(), request.content_length()?);
        request.body.resize(length, 0);
        input.read_exact(&mut request.body[received.min(length)..]).map_err(incomplete)?;
        Ok(request)
    }

    /// The value of a header that may not be repeated.
    pub fn header(&self, name: &str) -> Result<Option<&str>, Refusal> {
        let mut found = self.headers.iter().filter(|(key, _)| key.eq_ignore_ascii_case(name));
        match (found.next(), found.next()) {
            (first, None) => Ok(first.map(|(_, value)| value.as_str())),
            _ => Err(Status::BadRequest.because(format!("the request has more than one {name} header"))),
        }
    }

    /// Reads to the end of the head. Whatever arrived after it is left as the start of the body.
    fn read_head(input: &mut impl Read) -> Result<Self, Refusal> {
        let (mut buffer, mut filled) = (vec![0; MAX_HEAD], 0);
        while filled < MAX_HEAD {
            match input.read(&mut buffer[filled..]).map_err(incomplete)? {
                0 => return Err(incomplete(ErrorKind::UnexpectedEof.into())),
                more => filled += more,
            }
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut head = httparse::Request::new(&mut headers);
            match head.parse(&buffer[..filled]) {
                Ok(httparse::Status::Complete(end)) => return Ok(Self::new(&head, &buffer[end..filled])),
                Ok(httparse::Status::Partial) => {}
                Err(httparse::Error::TooManyHeaders) => break,
                Err(error) => return Err(Status::BadRequest.because(format!("the request is not HTTP/1.1: {error}"))),
            }
        }
        let limit = format!("{} KiB or {MAX_HEADERS} headers", MAX_HEAD >> 10);
        Err(Status::HeadTooLarge.because(format!("the request's head is over the limit of {limit}")))
    }

    fn new(head: &httparse::Request, body: &[u8]) -> Self {
        let owned = |header: &httparse::Header| (header.name.into(), String::from_utf8_lossy(header.value).into());
        Self {
            method: head.method.unwrap_or_default().into(),
            target: head.path.unwrap_or_default().into(),
            headers: head.headers.iter().map(owned).collect(),
            body: body.into(),
        }
    }

    fn content_length(&self) -> Result<usize, Refusal> {
        if self.header("Transfer-Encoding")?.is_some() {
            return Err(Status::LengthRequired.because("a body needs a Content-Length, and no Transfer-Encoding"));
        }
        let digits = self.header("Content-Length")?.unwrap_or("0");
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Status::BadRequest.because("the Content-Length is not a number"));
        }
        digits.parse().ok().filter(|&length| length <= MAX_BODY).ok_or_else(|| {
            Status::BodyTooLarge.because(format!("what was sent is larger than the limit of {} MiB", MAX_BODY >> 20))
        })
    }
}

fn incomplete(error: io::Error) -> Refusal {
    match error.kind() {
        // A socket's timeout is the first of these on Unix, and the second on Windows.
        ErrorKind::WouldBlock | ErrorKind::TimedOut => Status::Timeout.because("the request took too long to arrive"),
        _ => Status::BadRequest.because("the request ends too early"),
    }
}

impl Response {
    pub fn new(media_type: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: Status::Ok, media_type, body: body.into() }
    }

    pub fn json(value: impl Serialize) -> Self {
        Self::new("application/json", serde_json::to_vec(&value).expect("no answer has a map with odd keys"))
    }

    pub fn head(&self) -> String {
        let Self { status, media_type, body } = self;
        let extra = match status {
            Status::MethodNotAllowed { allow } => &format!("Allow: {allow}\r\n"),
            Status::Busy => "Retry-After: 1\r\n",
            _ => "",
        };
        let (status, length) = (status.line(), body.len());
        format!("HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\nContent-Length: {length}\r\n{HEADERS}{extra}\r\n")
    }

    pub fn body(&self) -> &[u8] {
        &self.body
    }
}

impl From<Refusal> for Response {
    fn from(Refusal { status, cause }: Refusal) -> Self {
        Self { status, ..Self::json(serde_json::json!({ "error": cause })) }
    }
}
