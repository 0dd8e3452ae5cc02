//! Reads why a build failed: whose fault that is, and on which line.

use super::Error;
use super::files::File;
use crate::base::text::{inert, shorten};
use crate::program::process::{Crash, Ending};
use crate::program::source::SourceLine;

const MOST_LOG_LINES: usize = 1_000;

/// How the system says that a tool could not write.
const CANNOT_WRITE: [&str; 4] =
    ["No space left on device", "Disk quota exceeded", "File too large", "Input/output error"];

const NO_MAIN: &str = "The file does not compile: it has no function `main`.";

/// One error of the compiler or the linker.
pub struct Message {
    /// From 1, or 0 if the linker gives none.
    pub line: usize,
    pub text: String,
    pub is_of_linker: bool,
}

impl Error {
    /// The errors in the file that has the first.
    pub fn messages(&self) -> Vec<Message> {
        let Self::Compile { at, log, reason, .. } = self else { return Vec::new() };
        let message = |line: &String| {
            let (number, rest) = line.strip_prefix(&at.as_ref()?.file)?.strip_prefix(':')?.split_once(':')?;
            let linkers = rest.contains("undefined reference").then(|| rest.trim());
            let text = linkers.or_else(|| Some(rest.split_once("error: ")?.1))?.into();
            Some(Message { line: number.parse().ok()?, text, is_of_linker: linkers.is_some() })
        };
        let lacks_main = (reason == NO_MAIN).then(|| Message {
            line: 0,
            text: "undefined reference to `main'".into(),
            is_of_linker: true,
        });
        lacks_main.into_iter().chain(log.iter().filter_map(message)).collect()
    }
}

impl Message {
    /// What stands in its first quotes.
    pub fn quoted(&self) -> Option<&str> {
        self.text.split(['\'', '`']).nth(1)
    }

    fn quoted_with(&self, words: &[&str]) -> Option<&str> {
        self.quoted().filter(|_| words.iter().any(|words| self.text.contains(words)))
    }

    pub fn unknown_name(&self) -> Option<&str> {
        self.quoted_with(&["undeclared", "unknown type name", "undefined reference", "implicit declaration"])
    }

    /// A name that is declared twice, or used before its declaration.
    pub fn clashing_name(&self) -> Option<&str> {
        self.quoted_with(&["conflicting types", "redeclaration", "redefinition", "redeclared"])
    }

    /// Whether a sign may be at fault, and not a name or a type.
    pub fn is_of_syntax(&self) -> bool {
        let words =
            ["expected", "stray", "missing terminating", "without a previous", "not within", "lvalue", "called object"];
        words.iter().any(|words| self.text.contains(words))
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

/// The student's line that a message starts with, as `file:line:`, and the message with the student's name for the file.
pub fn place(message: &str, files: &[File]) -> Option<(SourceLine, String)> {
    files.iter().filter(|_| !message.starts_with(' ')).find_map(|file| {
        let (before, after) = message.split_once(&format!("{}:", file.on_disk))?;
        let is_whole_name = before.is_empty() || before.ends_with(['/', '\\']) && !before.ends_with("include/");
        let line = file.source.line(after.split(':').next().filter(|_| is_whole_name)?.parse().ok()?)?;
        let message = format!("{}:{}", line.file, inert(after));
        Some((line, message))
    })
}

pub fn failure(ending: Ending, log: &str, files: &[File]) -> Error {
    // The lines that the compiler quotes are the student's words, not its own.
    let says = |words: &str| {
        log.lines().any(|line| !line.starts_with(' ') && !line.contains("#error") && line.contains(words))
    };
    if let Some(cause) = CANNOT_WRITE.into_iter().find(|cause| says(cause)) {
        return Error::Machine(format!("the compiler could not write its output: {cause}. Is there disk space?"));
    }
    if says("File size limit exceeded") || ending == Ending::Crashes(Crash::FileTooLarge) {
        return too_large();
    }
    let is_error = |line: &str| {
        !line.starts_with(' ')
            && ["error: ", "undefined reference", "multiple definition"].iter().any(|words| line.contains(words))
    };
    let lines: Vec<_> = log.lines().collect();
    let (before, from_error) = lines.split_at(lines.iter().position(|line| is_error(line)).unwrap_or(0));
    let error = from_error.first().copied().filter(|line| is_error(line));
    let hit_limit = ending.is_costly() || says("out of memory") || says("memory exhausted");
    if !hit_limit && (says("internal compiler error") || says("terminated with signal")) {
        return Error::Machine("the C compiler crashed".into());
    }
    // An error inside a header comes after the line that includes it.
    let including =
        || before.iter().rev().find_map(|line| place(&line.rsplit("from ").next()?.replace(',', ":"), files));
    let own = error.and_then(|error| place(error, files));
    let at = own.clone().or_else(|| including().filter(|_| error.is_some_and(|error| error.contains(".h:"))));
    let reason = match (ending, error) {
        (Ending::Spins | Ending::Sleeps, _) => "The compiler did not finish within its time limit.".into(),
        _ if hit_limit => "The compiler ran out of memory.".into(),
        (_, Some(error))
            if ["`main'", "`WinMain"].iter().any(|name| error.contains(&format!("reference to {name}"))) =>
        {
            NO_MAIN.into()
        }
        (_, Some(error)) => format!("The file does not compile: {}", cause(error, own.map(|(_, message)| message))),
        _ => "The file does not compile.".into(),
    };
    let at = at.map(|(line, _)| Box::new(line));
    Error::Compile { reason, at, hit_limit, log: shown(from_error, files) }
}

fn cause(error: &str, placed: Option<String>) -> String {
    match error.split_once("undefined reference to ").map(|(_, name)| name.trim_matches(['`', '\'', '\r'])) {
        Some(name) => format!("the function `{}` is used, but never defined.", inert(name)),
        None => shorten(&placed.unwrap_or_else(|| inert(error.rsplit("error: ").next().unwrap_or(error))), 200),
    }
}

/// Without the messages that name our scratch folder, which differs from run to run, and the lines under them.
fn shown(log: &[&str], files: &[File]) -> Vec<String> {
    let mut is_ours = false;
    let keep = |line: &&str| {
        let placed = place(line, files).map(|(_, message)| message);
        if !line.starts_with(' ') {
            is_ours =
                placed.is_none() && (line.contains("ttt-") || line.contains(":(.text") || line.starts_with("collect2"));
        }
        (!is_ours).then(|| shorten(&placed.unwrap_or_else(|| inert(line)), 200))
    };
    log.iter().filter_map(keep).take(MOST_LOG_LINES).collect()
}
