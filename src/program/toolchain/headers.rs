//! Makes the headers that a program includes give it the names that MinGW's would, and no others.
//!
//! Linux's headers declare names that MinGW's do not, such as `select` and `uint`. A program for Windows may use such a
//! name for its own function, and must not be given Linux's. So each header is included through a wrapper. That renames
//! every word of the program which MinGW's headers leave alone, reads the header, and gives the words back.
//!
//! For a program with its own `select`, the wrapper of `stdlib.h` comes to this:
//!
//! ```c
//! #pragma push_macro("select")
//! #define select __ttt_hidden_select
//! #include_next <stdlib.h>
//! #pragma pop_macro("select")
//! ```

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use super::CodeBlocks;
use super::files::{self, File, safe_name};
use super::mingw::{Kind, MinGw};
use crate::program::source::tokens;

/// This folder holds the wrappers, inside the compiler's folder. A report leaves out the messages about a path with `ttt-` in it.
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

/// The headers that a program includes, and what they do to its words.
pub struct Headers {
    /// The Code::Blocks whose MinGW is followed.
    pub release: CodeBlocks,
    mingw: MinGw,
    /// The headers' names, as the files spell them.
    included: BTreeSet<String>,
    /// The program's words that MinGW's versions of those headers take.
    taken: BTreeSet<(String, Kind)>,
    /// The program's words that the wrappers hide from the headers.
    hidden: Vec<String>,
}

impl Headers {
    pub fn of(files: &[File], release: CodeBlocks) -> Self {
        let mingw = MinGw::of(release);
        let includes = files.iter().flat_map(|file| file.source.includes());
        let included: BTreeSet<_> = includes.filter(|header| can_have_wrapper(header)).take(MOST_HEADERS).collect();

        let words = Words::of(files);
        let mingws_headers: BTreeSet<_> = included.iter().map(|header| mingws_name(header)).collect();
        let mut taken = BTreeSet::new();
        for header in &mingws_headers {
            taken.extend(mingw.names_in(header, |name| words.all.contains(name)));
        }
        let hidden = words.to_hide(&taken);
        Self { release, mingw, included, taken, hidden }
    }

    /// Whether MinGW's versions of the headers take this word of the program in one of these ways.
    pub fn mingw_uses_as(&self, name: &str, kinds: &[Kind]) -> bool {
        kinds.iter().any(|&kind| self.taken.contains(&(name.to_owned(), kind)))
    }

    /// Whether they declare it, or define it as a macro, so that the program could call it.
    pub fn mingw_declares(&self, name: &str) -> bool {
        self.mingw_uses_as(name, &[Kind::Declared, Kind::Macro])
    }

    /// Whether MinGW's linker would find this function.
    pub fn would_link(&self, function: &str) -> bool {
        self.mingw_declares(function) || self.mingw.has_function(function)
    }

    /// Whether Windows may find a header under a spelling that finds none here, such as `sys\types.h` or `../game.h`.
    pub fn may_be_found_on_windows(&self, header: &str, files: &[File]) -> bool {
        let header = header.trim().replace('\\', "/");
        self.mingw.describes(&mingws_name(&header)) || files::included_as(&header, files).is_some()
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
        fs::write(folder.join("ttt-hide.h"), self.hiding_lines())?;
        fs::write(folder.join("ttt-show.h"), self.showing_lines())?;

        for header in &self.included {
            let Some(wrapper) = self.wrapper(header, files) else { continue };
            if let Some((subfolder, _)) = header.split_once('/') {
                // An earlier header may have made it already.
                _ = fs::create_dir(folder.join(subfolder));
            }
            fs::write(folder.join(header), wrapper)?;
        }
        Ok(())
    }

    fn hiding_lines(&self) -> String {
        let mut lines = String::from("#define __ttt_hidden\n");
        for word in &self.hidden {
            lines += &format!("#pragma push_macro(\"{word}\")\n#undef {word}\n#define {word} __ttt_hidden_{word}\n");
        }
        lines
    }

    fn showing_lines(&self) -> String {
        let mut lines = String::from("#undef __ttt_hidden\n");
        // This order is the faster, since the compiler looks first at the macro that was pushed last.
        for word in self.hidden.iter().rev() {
            lines += &format!("#pragma pop_macro(\"{word}\")\n");
        }
        lines
    }

    /// The text that stands in a header's place. A header that nobody has gets none, so the compiler says it is missing.
    fn wrapper(&self, header: &str, files: &[File]) -> Option<String> {
        let name = mingws_name(header);
        // A student's `types.h` is not `sys/types.h`.
        let is_in_subfolder = header.contains('/');
        if let Some(students) = files::included_as(header, files)
            && !(is_in_subfolder && self.mingw.describes(&name))
        {
            return Some(format!(
                "#include \"{}{}\"\n",
                if is_in_subfolder { "../../" } else { "../" },
                students.on_disk
            ));
        }
        if name == "windows.h" {
            // Ours is as MinGW's, and hides the words itself while it includes other headers.
            return Some("#include_next <windows.h>\n".into());
        }
        if self.mingw.describes(&name) {
            Some(hiding_wrapper(&name))
        } else if self.mingw.has_header(&name) || ADDED_LATER.contains(&name.as_str()) {
            Some(refusing_wrapper(header, &format!("{LACKS}{header}")))
        } else if is_of_linux(header) {
            Some(refusing_wrapper(header, &format!("{header} is a header of Linux, and Code::Blocks does not have it")))
        } else {
            None
        }
    }
}

/// For a file that is not built as Code::Blocks would: `windows.h` finds the two files that it reads, and they hide nothing.
pub fn write_no_wrappers(compilers_folder: &Path) -> io::Result<()> {
    let folder = compilers_folder.join(FOLDER);
    fs::create_dir(&folder)?;
    fs::write(folder.join("ttt-hide.h"), "")?;
    fs::write(folder.join("ttt-show.h"), "")
}

/// Reads a header with the program's words hidden. Inside another header they are hidden already.
fn hiding_wrapper(header: &str) -> String {
    let served_by = match SERVED_BY.iter().find(|(headers, _)| headers.contains(&header)) {
        Some(&(_, substitute)) => substitute,
        None => header,
    };
    let include = format!("#include_next <{served_by}>");
    format!("#ifdef __ttt_hidden\n{include}\n#else\n#include <ttt-hide.h>\n{include}\n#include <ttt-show.h>\n#endif\n")
}

/// Gives an error if the program includes the header. The system's own headers may still include it.
fn refusing_wrapper(header: &str, error: &str) -> String {
    format!("#ifdef __ttt_hidden\n#include_next <{header}>\n#else\n#pragma GCC error \"{error}\"\n#endif\n")
}

/// The names and keywords of a program.
#[derive(Default)]
struct Words<'a> {
    all: BTreeSet<&'a str>,
    /// The words that follow a `.` or a `->`.
    members: BTreeSet<&'a str>,
}

impl<'a> Words<'a> {
    fn of(files: &'a [File]) -> Self {
        let mut words = Self::default();
        for file in files {
            let text = file.source.text();
            let mut previous_end = 0;
            for token in tokens(text) {
                if let Some(word) = token.word() {
                    words.all.insert(word);
                    let before = &text[..previous_end];
                    if before.ends_with(b".") || before.ends_with(b"->") {
                        words.members.insert(word);
                    }
                }
                previous_end = token.range.end;
            }
        }
        words
    }

    /// The words that the program cannot have meant to get from a header, given those that MinGW's headers take.
    fn to_hide(&self, taken: &BTreeSet<(String, Kind)>) -> Vec<String> {
        let mut shared_with_headers: BTreeSet<&str> = KEYWORDS.split(' ').collect();
        // `assert.h` asks whether the program has defined NDEBUG.
        shared_with_headers.insert("NDEBUG");
        for (name, kind) in taken {
            // Of the words that a header only mentions, a program needs the members, such as `quot` and `tm_year`.
            let may_be_member = self.members.contains(name.as_str()) || name.contains('_');
            if *kind != Kind::Mentioned || may_be_member {
                shared_with_headers.insert(name);
            }
        }
        let private = self.all.difference(&shared_with_headers);
        private.filter(|word| word.is_ascii() && !word.starts_with('_')).map(|word| word.to_string()).collect()
    }
}

/// A wrapper is a file with the header's name, which must not lead out of [`FOLDER`].
fn can_have_wrapper(header: &str) -> bool {
    header.splitn(2, '/').all(|part| part == safe_name(part))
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
