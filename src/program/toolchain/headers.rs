//! Makes the headers that a program includes give it the names that MinGW's would, and no others.
//!
//! Linux's headers declare names that MinGW's do not, such as `select` and `uint`. A program for Windows may use such a
//! name for its own function, and must not be given Linux's. So each header is included through a wrapper. That renames
//! every word of the program which MinGW's headers leave alone, reads the header, and gives the words back.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;
use std::{fs, io};

use super::CodeBlocks;
use super::files::{File, safe_name};
use super::mingw::{Kind, MinGw};
use crate::program::source::{Token, tokens};

/// Holds the wrappers, in the compiler's folder. A report leaves out the messages about a path with `ttt-` in it.
pub const FOLDER: &str = "ttt-headers";

/// The compiler says this, and then the name, of a header that Code::Blocks may have and this machine lacks.
pub const LACKS: &str = "ttt lacks ";

const MOST_HEADERS: usize = 200;

const KEYWORDS: &str = "asm auto break case char const continue default defined do double else enum extern float for \
    goto if inline int long register restrict return short signed sizeof static struct switch typedef typeof union \
    unsigned void volatile while";

/// Parts of `windows.h` that programs also include by themselves.
const PARTS_OF_WINDOWS: &[&str] =
    &["mmsystem.h", "synchapi.h", "sysinfoapi.h", "winbase.h", "wincon.h", "windef.h", "winnt.h", "winuser.h"];

/// MinGW's headers that Linux lacks, or has with other contents, and the header that serves in their place.
const SERVED_BY: &[(&[&str], &str)] = &[
    (&["mem.h", "memory.h", "strings.h"], "string.h"),
    (&["malloc.h"], "stdlib.h"),
    (&["dos.h", "direct.h"], "io.h"),
    (&["sys/unistd.h"], "unistd.h"),
    (&["corecrt.h", "crtdbg.h", "tchar.h"], "ttt-types.h"),
];

/// Libraries that students add to Code::Blocks.
const ADDED_LATER: &[&str] = &["easyx.h", "graphics.h"];

pub struct Headers {
    pub mingw: MinGw,
    /// As the files spell them.
    included: BTreeSet<String>,
    /// The program's words that MinGW's versions of those headers take.
    taken: BTreeSet<(String, Kind)>,
    /// The program's other words.
    hidden: Vec<String>,
}

impl Headers {
    pub fn of(files: &[File], release: CodeBlocks) -> Self {
        let mingw = MinGw::of(release);
        let is_safe = |header: &String| header.splitn(2, '/').all(|part| part == safe_name(part));
        let included = files.iter().flat_map(|file| file.source.includes()).filter(is_safe);
        let included: BTreeSet<_> = included.take(MOST_HEADERS).collect();

        let Words { all, members } = Words::of(files);
        let described: BTreeSet<_> = included.iter().map(|header| mingws_name(header)).collect();
        let taken: BTreeSet<_> =
            described.iter().flat_map(|header| mingw.names_in(header, |name| all.contains(name))).collect();

        // Of the words that a header only mentions, a program needs the members, such as `quot` and `tm_year`.
        let is_needed = |(name, kind): &&(String, Kind)| {
            *kind != Kind::Mentioned || members.contains(name.as_str()) || name.contains('_')
        };
        let needed = taken.iter().filter(is_needed).map(|(name, _)| name.as_str());
        // `assert.h` asks whether the program has defined NDEBUG.
        let kept: BTreeSet<_> = needed.chain(KEYWORDS.split(' ')).chain(["NDEBUG"]).collect();
        let hidden = all.difference(&kept).filter(|word| word.is_ascii() && !word.starts_with('_'));
        let hidden = hidden.map(|word| word.to_string()).collect();
        Self { mingw, included, taken, hidden }
    }

    pub fn takes(&self, name: &str, kinds: &[Kind]) -> bool {
        kinds.iter().any(|&kind| self.taken.contains(&(name.to_owned(), kind)))
    }

    /// C that includes those of the program's headers which are MinGW's, and does nothing else.
    pub fn include_lines(&self) -> String {
        let described = self.included.iter().filter(|header| self.mingw.describes(&mingws_name(header)));
        described.map(|header| format!("#include <{header}>\n")).collect()
    }

    /// Writes the wrappers into [`FOLDER`].
    pub fn write(&self, files: &[File], compilers_folder: &Path) -> io::Result<()> {
        let folder = compilers_folder.join(FOLDER);
        fs::create_dir(&folder)?;
        let (mut hide, mut show) = (String::from("#define __ttt_hidden\n"), String::from("#undef __ttt_hidden\n"));
        for word in &self.hidden {
            _ = writeln!(hide, "#pragma push_macro(\"{word}\")\n#undef {word}\n#define {word} __ttt_hidden_{word}");
        }
        // The compiler finds the macro that was pushed last soonest.
        for word in self.hidden.iter().rev() {
            _ = writeln!(show, "#pragma pop_macro(\"{word}\")");
        }
        fs::write(folder.join("ttt-hide.h"), hide)?;
        fs::write(folder.join("ttt-show.h"), show)?;

        for header in &self.included {
            let Some(wrapper) = self.wrapper(header, files) else { continue };
            if let Some((subfolder, _)) = header.split_once('/') {
                _ = fs::create_dir(folder.join(subfolder));
            }
            fs::write(folder.join(header), wrapper)?;
        }
        Ok(())
    }

    /// What stands in a header's place, unless nobody has it. Windows does not mind the case of its name.
    fn wrapper(&self, header: &str, files: &[File]) -> Option<String> {
        if let Some(students) = files.iter().find(|file| file.on_disk.eq_ignore_ascii_case(header)) {
            return Some(format!("#include \"../{}\"\n", students.on_disk));
        }
        let name = mingws_name(header);
        if name == "windows.h" {
            // Ours is as MinGW's, and hides the words itself while it includes other headers.
            return Some("#include_next <windows.h>\n".into());
        }
        if self.mingw.describes(&name) {
            let served_by = SERVED_BY.iter().find(|(names, _)| names.contains(&&*name));
            let include = format!("#include_next <{}>", served_by.map_or(&*name, |(_, other)| other));
            return Some(format!(
                "#ifdef __ttt_hidden\n{include}\n#else\n#include <ttt-hide.h>\n{include}\n#include <ttt-show.h>\n#endif\n"
            ));
        }
        let refusal = if self.mingw.has_header(&name) || ADDED_LATER.contains(&&*name) {
            format!("{LACKS}{header}")
        } else if is_of_linux(header) {
            format!("{header} is a header of Linux, and Code::Blocks does not have it")
        } else {
            return None;
        };
        // The system's own headers may still include it.
        Some(format!("#ifdef __ttt_hidden\n#include_next <{header}>\n#else\n#pragma GCC error \"{refusal}\"\n#endif\n"))
    }
}

struct Words<'a> {
    all: BTreeSet<&'a str>,
    /// Those that follow a `.` or a `->`.
    members: BTreeSet<&'a str>,
}

impl<'a> Words<'a> {
    fn of(files: &'a [File]) -> Self {
        let mut words = Self { all: BTreeSet::new(), members: BTreeSet::new() };
        for text in files.iter().map(|file| file.source.text()) {
            let mut previous: Option<Token> = None;
            for token in tokens(text) {
                if let Some(word) = token.word() {
                    words.all.insert(word);
                    let before = &text[..previous.map_or(0, |previous| previous.range.end)];
                    if before.ends_with(b".") || before.ends_with(b"->") {
                        words.members.insert(word);
                    }
                }
                previous = Some(token);
            }
        }
        words
    }
}

/// The name under which [`MinGw`] knows a header.
fn mingws_name(header: &str) -> String {
    let lower = header.to_lowercase();
    if PARTS_OF_WINDOWS.contains(&&*lower) { "windows.h".into() } else { lower }
}

fn is_of_linux(header: &str) -> bool {
    let folders = ["/usr/include".to_owned(), format!("/usr/include/{}-linux-gnu", std::env::consts::ARCH)];
    cfg!(target_os = "linux") && folders.iter().any(|folder| Path::new(folder).join(header).is_file())
}
