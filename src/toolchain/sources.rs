//! A program's C files, as the compiler gets them.

use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::shim;
use crate::files::has_extension;
use crate::text::{Legacy, decode, inert, shorten, to_utf8, without_crlf};

/// The most bytes in one source file.
pub const MAX_SOURCE: u64 = 1 << 20;

/// MinGW's headers that the shim has under another name, or that need declare nothing.
const SAME_AS: &[(&[&str], Option<&str>)] = &[
    (&["mem.h", "memory.h", "strings.h"], Some("string.h")),
    (&["synchapi.h", "wincon.h", "winbase.h", "windef.h", "winuser.h", "winnt.h", "mmsystem.h"], Some("windows.h")),
    (&["malloc.h"], Some("stdlib.h")),
    (&["dos.h"], Some("io.h")),
    (&["direct.h", "tchar.h", "crtdbg.h", "corecrt.h"], None),
];

/// The standard headers that come from the compiler or the system.
const SYSTEM_HEADERS: &[&str] =
    &["errno.h", "float.h", "inttypes.h", "signal.h", "stdarg.h", "stdbool.h", "stddef.h", "stdint.h"];

#[derive(Clone)]
pub struct SourceFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// A line of one of the student's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLine {
    pub file: String,
    /// From 1.
    pub line: usize,
    /// The line itself, as inert text.
    pub text: String,
}

#[derive(Clone)]
pub struct Source {
    /// The student's name for it, as inert text.
    pub name: String,
    /// Its name in the compiler's folder and messages.
    pub on_disk: String,
    /// With a newline for every kind of line ending.
    pub text: Vec<u8>,
    /// Whether it is compiled, and not just included.
    pub is_unit: bool,
}

/// The first file and the other `.c` files that none includes are the units.
pub fn prepare(files: &[SourceFile]) -> Vec<Source> {
    let text = |file: &SourceFile| -> Vec<u8> {
        without_crlf(&to_utf8(file.bytes.clone()))
            .into_iter()
            .map(|byte| if byte == b'\r' { b'\n' } else { byte })
            .collect()
    };
    let texts: Vec<_> = files.iter().map(text).collect();
    let included: Vec<_> = texts.iter().flat_map(|text| includes(text)).collect();
    let source = |(index, (file, text)): (usize, (&SourceFile, Vec<u8>))| {
        let name = safe_name(&file.name);
        let is_unit = index == 0 || has_extension(Path::new(&name), "c") && !included.contains(&name);
        // MinGW cannot open a file whose name is not ASCII.
        let on_disk = if is_unit && !name.is_ascii() { format!("source-{index}.c") } else { name };
        Source { name: inert(&file.name), on_disk, text, is_unit }
    };
    files.iter().zip(texts).enumerate().map(source).collect()
}

impl Source {
    pub fn line(&self, line: usize) -> Option<SourceLine> {
        let text = self.text.split(|&byte| byte == b'\n').nth(line.checked_sub(1)?)?;
        let text = shorten(&inert(decode(text, Legacy::Gbk).replace('\t', "    ").trim_end()), 200);
        Some(SourceLine { file: self.name.clone(), line, text })
    }
}

/// The names of the headers that a source includes.
pub fn includes(text: &[u8]) -> Vec<String> {
    let header = |line: &str| {
        let name = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
        Some(name.strip_prefix(['<', '"'])?.split(['>', '"']).next()?.trim().to_owned())
    };
    String::from_utf8_lossy(text).lines().filter_map(header).collect()
}

/// Writes the files, and in `aliases/` their headers' other names: Windows also finds `<Windows.h>` and `<STDIO.H>`.
pub fn write(sources: &[Source], folder: &Path) -> io::Result<()> {
    let aliases = folder.join("aliases");
    fs::create_dir(&aliases)?;
    for source in sources {
        fs::write(folder.join(&source.on_disk), &source.text)?;
    }
    let headers = sources.iter().flat_map(|source| includes(&source.text));
    for header in headers.filter(|header| *header == safe_name(header)).take(200) {
        let lower = header.to_lowercase();
        let own = sources.iter().find(|source| source.on_disk.eq_ignore_ascii_case(&header));
        let is_known = shim::has_header(&lower) || SYSTEM_HEADERS.contains(&&*lower);
        let text = match (own, SAME_AS.iter().find(|(names, _)| names.contains(&&*lower))) {
            (Some(own), _) => format!("#include \"../{}\"\n", own.on_disk),
            (_, Some((_, same))) => same.map(|same| format!("#include <{same}>\n")).unwrap_or_default(),
            _ if is_known && header != lower => format!("#include_next <{lower}>\n"),
            _ => continue,
        };
        fs::write(aliases.join(header), text)?;
    }
    Ok(())
}

/// A file name that can be neither a path nor a compiler option.
fn safe_name(name: &str) -> String {
    let plain = |(at, c): (usize, char)| if c.is_alphanumeric() || at > 0 && "-. ()".contains(c) { c } else { '_' };
    let name: Vec<char> = name.chars().collect();
    name[name.len().saturating_sub(60)..].iter().copied().enumerate().map(plain).collect()
}
