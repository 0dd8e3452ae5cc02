//! Reads why a build failed: whose fault that is, and on which line.

use super::Error;
use super::files::File;
use crate::base::text::{inert, shorten};
use crate::program::process::{Crash, Ending};
use crate::program::source::SourceLine;

const MOST_LOG_LINES: usize = 1_000;
const LONGEST_MESSAGE: usize = 200;

/// How the system says that a tool could not write.
const CANNOT_WRITE: [&str; 4] =
    ["No space left on device", "Disk quota exceeded", "File too large", "Input/output error"];

const NO_MAIN: &str = "The file does not compile: it has no function `main`.";

/// One error of the compiler or the linker.
pub struct Message {
    /// Lines count from 1. It is 0 if the linker gives none.
    pub line: usize,
    pub text: String,
    pub is_of_linker: bool,
}

impl Error {
    /// The errors in the file that has the first.
    pub fn messages(&self) -> Vec<Message> {
        let Self::Compile { at, log, reason, .. } = self else { return Vec::new() };
        let mut messages = Vec::new();
        if reason == NO_MAIN {
            messages.push(Message { line: 0, text: "undefined reference to `main'".into(), is_of_linker: true });
        }
        if let Some(at) = at {
            messages.extend(log.iter().filter_map(|line| Message::parse(line, &at.file)));
        }
        messages
    }

    pub(super) fn first_message(&self) -> Option<Message> {
        self.messages().into_iter().next()
    }
}

impl Message {
    /// Reads a line such as `game.c:3:5: error: expected ';'`, if it is an error in this file.
    fn parse(log_line: &str, file: &str) -> Option<Self> {
        let (line, rest) = log_line.strip_prefix(file)?.strip_prefix(':')?.split_once(':')?;
        let is_of_linker = rest.contains("undefined reference");
        let text = if is_of_linker { rest.trim() } else { rest.split_once("error: ")?.1 };
        Some(Self { line: line.parse().ok()?, text: text.into(), is_of_linker })
    }

    /// What stands in its first quotes.
    pub fn quoted(&self) -> Option<&str> {
        self.text.split(['\'', '`']).nth(1)
    }

    fn quoted_if_it_says(&self, phrases: &[&str]) -> Option<&str> {
        if contains_any(&self.text, phrases) { self.quoted() } else { None }
    }

    pub fn unknown_name(&self) -> Option<&str> {
        self.quoted_if_it_says(&["undeclared", "unknown type name", "undefined reference", "implicit declaration"])
    }

    /// A name that is declared twice, or used before its declaration.
    pub fn clashing_name(&self) -> Option<&str> {
        self.quoted_if_it_says(&["conflicting types", "redeclaration", "redefinition", "redeclared"])
    }

    /// Whether a sign may be at fault, and not a name or a type.
    pub fn is_of_syntax(&self) -> bool {
        let phrases =
            ["expected", "stray", "missing terminating", "without a previous", "not within", "lvalue", "called object"];
        contains_any(&self.text, &phrases)
    }

    /// The token that the compiler did not expect.
    pub fn before(&self) -> Option<&str> {
        self.text.split_once(" before '")?.1.split('\'').next()
    }
}

/// The error for a source that may be right, and that uses a part of Windows which this machine has no stand-in for.
pub fn lacks(name: impl AsRef<str>) -> Error {
    cannot_tell(&format!("it uses `{}`, which ttt's stand-in for Windows does not provide", inert(name.as_ref())))
}

pub fn cannot_tell(cause: &str) -> Error {
    Error::Unsupported(format!("{cause}. Build it in Code::Blocks, and check the exe"))
}

pub fn too_large() -> Error {
    cannot_tell("its arrays are larger than ttt allows a C file")
}

/// A message of the compiler's about a line of the student's.
pub struct Placed {
    pub line: SourceLine,
    /// The message as inert text, which starts with the student's own name for the file.
    pub message: String,
}

/// Finds the student's line that a line of the log starts with, as `file:line:`.
pub fn place(log_line: &str, files: &[File]) -> Option<Placed> {
    if quotes_source(log_line) {
        return None;
    }
    files.iter().find_map(|file| place_in(log_line, file))
}

fn place_in(log_line: &str, file: &File) -> Option<Placed> {
    let (folder, after_name) = log_line.split_once(&format!("{}:", file.on_disk))?;
    // The student's `time.h` is neither `mytime.h` nor `/usr/include/time.h`.
    let is_this_file = folder.is_empty() || (folder.ends_with(['/', '\\']) && !folder.ends_with("include/"));
    if !is_this_file {
        return None;
    }
    let number = after_name.split(':').next()?.parse().ok()?;
    let line = file.source.line(number)?;
    let message = format!("{}:{}", line.file, inert(after_name));
    Some(Placed { line, message })
}

/// Under a message, the compiler indents the source that it quotes. Those words are the student's, and not its own.
pub fn quotes_source(log_line: &str) -> bool {
    log_line.starts_with(' ')
}

/// The error for a run of the compiler that ended so, and not with success.
pub fn failure(ending: Ending, log: &str, files: &[File]) -> Error {
    let says =
        |words: &str| log.lines().any(|line| !quotes_source(line) && !line.contains("#error") && line.contains(words));
    if let Some(cause) = CANNOT_WRITE.into_iter().find(|cause| says(cause)) {
        return Error::Machine(format!("the compiler could not write its output: {cause}. Is there disk space?"));
    }
    if says("File size limit exceeded") || ending == Ending::Crashes(Crash::FileTooLarge) {
        return too_large();
    }
    let hit_limit = ending.is_costly() || says("out of memory") || says("memory exhausted");
    if !hit_limit && (says("internal compiler error") || says("terminated with signal")) {
        return Error::Machine("the C compiler crashed".into());
    }

    let lines: Vec<_> = log.lines().collect();
    let first_error = lines.iter().position(|line| is_error(line));
    let reason = if matches!(ending, Ending::Spins | Ending::Sleeps) {
        "The compiler did not finish within its time limit.".into()
    } else if hit_limit {
        "The compiler ran out of memory.".into()
    } else if let Some(index) = first_error {
        reason_for(lines[index], files)
    } else {
        "The file does not compile.".into()
    };
    let at = first_error.and_then(|index| line_at_fault(lines[index], &lines[..index], files)).map(Box::new);
    Error::Compile { reason, at, hit_limit, log: shown(&lines[first_error.unwrap_or(0)..], files) }
}

fn is_error(log_line: &str) -> bool {
    !quotes_source(log_line) && contains_any(log_line, &["error: ", "undefined reference", "multiple definition"])
}

fn reason_for(error: &str, files: &[File]) -> String {
    if contains_any(error, &["reference to `main'", "reference to `WinMain"]) {
        return NO_MAIN.into();
    }
    let cause = if let Some((_, quoted_name)) = error.split_once("undefined reference to ") {
        let name = quoted_name.trim_matches(['`', '\'', '\r']);
        format!("the function `{}` is used, but never defined.", inert(name))
    } else if let Some(placed) = place(error, files) {
        shorten(&placed.message, LONGEST_MESSAGE)
    } else {
        let without_place = error.rsplit("error: ").next().unwrap_or(error);
        shorten(&inert(without_place), LONGEST_MESSAGE)
    };
    format!("The file does not compile: {cause}")
}

/// The line of the error, or else the student's line that includes the header which has it.
fn line_at_fault(error: &str, log_before: &[&str], files: &[File]) -> Option<SourceLine> {
    if let Some(placed) = place(error, files) {
        return Some(placed.line);
    }
    if !error.contains(".h:") {
        return None;
    }
    // Before such an error stands "In file included from game.c:2,", or the same with a colon at its end.
    log_before.iter().rev().find_map(|log_line| {
        let includer = log_line.rsplit("from ").next()?.replace(',', ":");
        Some(place(&includer, files)?.line)
    })
}

/// The log for a report. It leaves out the messages that name our scratch folder, which differs from run to run, and
/// the source that they quote.
fn shown(log: &[&str], files: &[File]) -> Vec<String> {
    let mut shown = Vec::new();
    let mut is_ours = false;
    for &line in log {
        let placed = place(line, files);
        if !quotes_source(line) {
            is_ours = placed.is_none() && (contains_any(line, &["ttt-", ":(.text"]) || line.starts_with("collect2"));
        }
        if is_ours {
            continue;
        }
        let message = placed.map_or_else(|| inert(line), |placed| placed.message);
        shown.push(shorten(&message, LONGEST_MESSAGE));
        if shown.len() == MOST_LOG_LINES {
            break;
        }
    }
    shown
}

fn contains_any(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.contains(phrase))
}
