//! A running `ttt gui`, which ends when it is dropped.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use super::Process;
use super::http::{self, Reply};

pub struct Gui {
    pub url: String,
    pub port: u16,
    _process: Process,
}

impl Gui {
    pub fn start() -> Self {
        Self::spawn(Command::new(env!("CARGO_BIN_EXE_ttt")).args(["gui", "--no-open"]))
    }

    pub fn with_coursework(file: &Path) -> Self {
        Self::spawn(Command::new(env!("CARGO_BIN_EXE_ttt")).args(["gui", "--no-open", "--coursework"]).arg(file))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut process = Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let url = BufReader::new(process.0.stdout.take().unwrap()).lines().next().expect("an address").unwrap();
        let port = url.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.split_once('/')?.0.parse().ok());
        Self { port: port.unwrap_or_else(|| panic!("{url:?} is not a loopback address")), url, _process: process }
    }

    /// Asks it to end, as closing its window does, and waits until it has.
    pub fn terminate(&mut self) {
        assert!(Command::new("kill").arg(self._process.0.id().to_string()).status().unwrap().success());
        self._process.0.wait().unwrap();
    }

    /// A path below the printed address, and so behind its secret.
    pub fn below(&self, path: &str) -> String {
        format!("/{}{path}", self.url.splitn(4, '/').last().unwrap())
    }

    pub fn get(&self, path: &str) -> Reply {
        http::request(self.port, "GET", path, b"").unwrap()
    }

    pub fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Reply {
        http::request(self.port, "POST", path, body.as_ref()).unwrap()
    }
}
