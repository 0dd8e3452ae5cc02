//! Reads what the compiler says: whose fault a failure is, and which warnings are the student's own.

use super::{Error, SourceFile};
use crate::process::Ending;
use crate::text::{inert, shorten, within_edits};

const MOST_LOG_LINES: usize = 25;

/// Windows headers that the compatibility layer lacks.
const WINDOWS_HEADERS: &[&str] = &[
    "mmsystem.h",
    "winuser.h",
    "wingdi.h",
    "winnt.h",
    "winsock.h",
    "winsock2.h",
    "windowsx.h",
    "shellapi.h",
    "graphics.h",
    "easyx.h",
    "crtdbg.h",
    "corecrt.h",
    "minmax.h",
    "mem.h",
    "share.h",
    "tlhelp32.h",
    "commctrl.h",
];

/// Parts of MinGW's C library that the layer lacks, beyond the names with `_` in front or `_s` behind.
const WINDOWS_NAMES: &[&str] = &[
    "strrev", "strset", "strnicmp", "ltoa", "ultoa", "cprintf", "cputs", "cscanf", "cgets", "ungetch", "flushall",
    "CLK_TCK", "errno_t",
];

#[derive(Clone, Debug)]
pub struct Warning {
    /// The option that governs it, such as `-Wunused-variable`, or else its words.
    pub kind: String,
    /// The compiler's line, as inert text.
    pub message: String,
}

/// The names of the headers that a source includes.
pub fn includes(source: &[u8]) -> Vec<String> {
    let header = |line: &str| {
        let name = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
        Some(name.strip_prefix(['<', '"'])?.split(['>', '"']).next()?.trim().to_owned())
    };
    String::from_utf8_lossy(source).split(['\n', '\r']).filter_map(header).collect()
}

/// Whether the compiler refused to start because it does not know `flag`.
pub fn rejects(log: &[u8], flag: &str) -> bool {
    let name = flag.rsplit_once("error=").map_or(flag, |(_, warning)| warning);
    String::from_utf8_lossy(log)
        .lines()
        .any(|line| line.contains("error") && line.contains(name) && place(line).is_none())
}

pub fn warnings(log: &[u8]) -> Vec<Warning> {
    let warning = |line: &str| {
        let (_, words) = line.split_once(": warning: ").filter(|_| place(line).is_some())?;
        let option = words.rsplit_once(" [-W").map(|(_, option)| format!("-W{}", option.trim_end_matches([']', '='])));
        // On 64-bit Windows `size_t` and `time_t` are `long long`; here they are `long`.
        let is_linux_only = option.as_deref() == Some("-Wformat")
            && (words.contains("'I'")
                || words.contains("%I")
                || words.contains("'%ll") && words.contains(" has type ") && words.contains("_t'"));
        let unnamed = || words.split(['\'', '"']).step_by(2).collect::<Vec<_>>().join("…");
        (!is_linux_only)
            .then(|| Warning { kind: inert(option.unwrap_or_else(unnamed)), message: shorten(&inert(line), 300) })
    };
    String::from_utf8_lossy(log).lines().filter_map(warning).collect()
}

/// Why a step of the build failed.
pub fn failure(ending: Ending, log: &[u8], files: &[SourceFile]) -> Error {
    let log = String::from_utf8_lossy(log);
    if log.contains("No space left on device") || log.contains("Disk quota exceeded") {
        return Error::Machine("the compiler ran out of disk space".into());
    }
    let is_error = |line: &&str| {
        !line.starts_with(' ')
            && (line.contains("error: ")
                || line.contains("undefined reference")
                || line.contains("multiple definition"))
    };
    if let Some(name) = log.lines().find(is_error).and_then(|error| windows_name(error, files)) {
        return Error::Unsupported(inert(name));
    }
    let from_first_error: Vec<_> = log.lines().skip_while(|line| !is_error(line)).take(MOST_LOG_LINES).collect();
    let hit_limit = ending.is_costly() || log.contains("out of memory") || log.contains("memory exhausted");
    let reason = match (ending, from_first_error.first()) {
        (Ending::Spins | Ending::Sleeps, _) => "The compiler did not finish within its time limit.".into(),
        _ if hit_limit => "The compiler ran out of memory.".into(),
        (_, Some(error)) => match error.split_once("undefined reference to ") {
            Some((_, "`main'")) => "The file does not compile: it has no function `main`.".into(),
            Some((_, name)) => format!(
                "The file does not compile: the function {} is used, but never defined.",
                inert(name).replace('\'', "`")
            ),
            None => format!("The file does not compile: {}", shorten(&inert(error), 200)),
        },
        _ => "The file does not compile.".into(),
    };
    // The linker names our scratch folder, which differs from run to run.
    let shown = from_first_error.iter().filter(|line| !line.contains("/ttt-") && !line.starts_with("collect2"));
    let line = from_first_error.first().and_then(|error| place(error));
    Error::Compile { reason, line, hit_limit, log: shown.map(|line| shorten(&inert(line), 200)).collect() }
}

/// The line number in a message that starts `file:line:`.
fn place(message: &str) -> Option<usize> {
    message.split(':').nth(1).filter(|_| !message.starts_with(' '))?.parse().ok()
}

/// The part of Windows that an error complains of, unless the name is more likely the student's own slip.
fn windows_name<'a>(error: &'a str, files: &[SourceFile]) -> Option<&'a str> {
    if let Some(header) = error.strip_suffix(": No such file or directory").and_then(|error| error.rsplit(' ').next()) {
        return WINDOWS_HEADERS.contains(&&*header.to_lowercase()).then_some(header);
    }
    let is_unknown =
        ["undefined reference", "undeclared", "unknown type name"].iter().any(|words| error.contains(words));
    let name = error.split(['\'', '`']).nth(1).filter(|_| is_unknown)?;
    let text = files.iter().map(|file| String::from_utf8_lossy(&file.bytes)).collect::<String>();
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    let is_slip = words.any(|word| word != name && word.len() > 5 && within_edits(word, name, 2))
        || text.contains(&format!("void {name}("));
    let uses_windows = includes(text.as_bytes()).iter().any(|header| header.eq_ignore_ascii_case("windows.h"));
    let is_api = uses_windows && name.starts_with(char::is_uppercase) && name.len() > 3 && !is_slip;
    (is_api || name.starts_with('_') || name.ends_with("_s") || WINDOWS_NAMES.contains(&name)).then_some(name)
}
