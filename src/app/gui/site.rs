//! Serves a site on loopback, behind a random secret that is the first part of each path.
//!
//! Relative links keep such a secret. A cookie would not do, since it goes to every port of 127.0.0.1.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};

use hyper::StatusCode;
use percent_encoding::percent_decode_str;
use sha2::{Digest, Sha256};

use super::http::{Refusal, Request, Response, see_other};
use super::{guard, server};

/// What answers requests, on several threads at once. A `path` is decoded, and lacks the secret and the first slash.
pub trait Site: Send + Sync + 'static {
    /// Answers a request that has the secret.
    fn answer(&self, path: &str, request: &Request) -> Result<Response, Refusal>;

    /// Answers a request that lacks it.
    fn answer_anyone(&self, _path: &str, _request: &Request) -> Result<Response, Refusal> {
        Err(needs_secret())
    }
}

pub fn needs_secret() -> Refusal {
    Refusal::new(StatusCode::FORBIDDEN, "this needs the whole address that ttt printed when it last started")
}

pub struct Server {
    listener: TcpListener,
    port: u16,
    secret: String,
}

impl Server {
    /// Listens on loopback. Port 0 stands for any free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|error| io::Error::other(error.to_string()))?;
        let secret = format!("{:032x}", u128::from_le_bytes(random));
        Ok(Self { port: listener.local_addr()?.port(), listener, secret })
    }

    /// The site's address, which holds the secret.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    pub fn run(self, site: impl Site) -> io::Result<Infallible> {
        // The time that it takes to compare digests tells nothing of the secret.
        let secret = Sha256::digest(&self.secret);
        server::serve(self.listener, move |request| {
            guard::admit(request, self.port)?;
            let path = percent_decode_str(request.uri().path()).decode_utf8_lossy();
            let path = path.strip_prefix('/').unwrap_or(&path);
            match path.split_once('/') {
                Some((first, rest)) if Sha256::digest(first) == secret => site.answer(rest, request),
                // A page from before a restart still has the old secret in its links.
                Some((first, rest)) if first.len() == self.secret.len() => site.answer_anyone(rest, request),
                // Without the last slash, the page's relative links would lose the secret.
                None if Sha256::digest(path) == secret => see_other(&format!("{path}/")),
                _ => site.answer_anyone(path, request),
            }
        })
    }
}
