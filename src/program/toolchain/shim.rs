//! What the shim offers a C file: its headers, its object files, and the names in them.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use object::{Architecture, BinaryFormat, Object, ObjectSymbol, SymbolKind};

use super::Error;
use super::build::Build;
use super::tools::SHIM;
use crate::base::retry::retry;

/// What a compiler calls of its own accord, by the start of the name.
const ADDED_BY_COMPILER: &[&str] =
    &["__ttt_", "__ubsan_", "__main", "__chkstk", "___chkstk", "__div", "__mod", "__udiv", "__umod", "_GLOBAL_OFFSET"];

/// The names that object files define, and those that they leave to others.
#[derive(Default)]
pub struct Symbols {
    pub defined: BTreeSet<String>,
    pub wanted: BTreeSet<String>,
    /// Thread-local variables lie outside the data that the shim puts back.
    pub has_thread_locals: bool,
}

impl Symbols {
    pub fn of(objects: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let unreadable =
            |error: &dyn Display| Error::Machine(format!("the C compiler's output cannot be read: {error}"));
        let mut all = Self::default();
        for path in objects {
            let bytes = retry(|| fs::read(&path)).map_err(|error| unreadable(&error))?;
            let object = object::File::parse(&*bytes).map_err(|error| unreadable(&error))?;
            all.has_thread_locals |= object.symbols().any(|symbol| symbol.kind() == SymbolKind::Tls);
            for symbol in object.symbols().filter(ObjectSymbol::is_global) {
                let names = if symbol.is_undefined() { &mut all.wanted } else { &mut all.defined };
                names.insert(c_name(&object, &symbol).to_owned());
            }
        }
        all.wanted.retain(|name| !all.defined.contains(name));
        Ok(all)
    }
}

/// 32-bit Windows puts an underscore before every name.
pub fn c_name<'a>(object: &object::File, symbol: &impl ObjectSymbol<'a>) -> &'a str {
    let name = symbol.name().unwrap_or_default();
    let is_decorated = object.architecture() == Architecture::I386 && object.format() != BinaryFormat::Elf;
    if is_decorated { name.strip_prefix('_').unwrap_or(name) } else { name }
}

/// `shim/library/`, compiled for one of the two builds.
pub struct Library {
    pub object: PathBuf,
    /// The functions of which it has a version.
    replaced: BTreeSet<String>,
    /// Those of them that it passes on to the system's or the student's version.
    pub always_wrapped: BTreeSet<String>,
    /// The functions that it takes from the system.
    pub imports: BTreeSet<String>,
}

/// Each form of the library is made ready when it is first needed.
#[derive(Default)]
pub struct Libraries {
    fast: OnceLock<Result<Library, Error>>,
    plain: OnceLock<Result<Library, Error>>,
    fast_as_linux: OnceLock<Result<Library, Error>>,
    plain_as_linux: OnceLock<Result<Library, Error>>,
    bare: OnceLock<Result<Library, Error>>,
}

impl Library {
    pub fn fast(build: &Build) -> Result<&Self, Error> {
        let libraries = &build.toolchain.shared.libraries;
        if build.toolchain.environment.is_linux() {
            Self::once(&libraries.fast_as_linux, "fast-linux.o", build)
        } else {
            Self::once(&libraries.fast, "fast.o", build)
        }
    }

    /// Only Linux has it. On Windows the plain build is an exe like any other.
    pub fn plain(build: &Build) -> Result<&Self, Error> {
        let libraries = &build.toolchain.shared.libraries;
        if build.toolchain.environment.is_linux() {
            Self::once(&libraries.plain_as_linux, "plain-linux.o", build)
        } else {
            Self::once(&libraries.plain, "plain.o", build)
        }
    }

    /// Only Linux has it.
    pub fn bare(build: &Build) -> Result<&Self, Error> {
        Self::once(&build.toolchain.shared.libraries.bare, "bare.o", build)
    }

    fn once<'a>(kept: &'a OnceLock<Result<Self, Error>>, name: &str, build: &Build) -> Result<&'a Self, Error> {
        let make = || {
            write_object(name, build)?;
            Self::read(build.toolchain.path("shim").join(name))
        };
        kept.get_or_init(make).as_ref().map_err(Clone::clone)
    }

    fn read(object: PathBuf) -> Result<Self, Error> {
        let Symbols { defined, wanted, .. } = Symbols::of([&object])?;
        let without_prefix = |prefix: &str, names: &BTreeSet<String>| {
            names.iter().filter_map(|name| name.strip_prefix(prefix)).map(String::from).collect()
        };
        let replaced = without_prefix("__wrap_", &defined);
        let always_wrapped = without_prefix("__real_", &wanted);
        Ok(Self { object, replaced, always_wrapped, imports: wanted })
    }

    /// Whether it takes the place of the system's function of this name.
    pub fn replaces(&self, name: &str) -> bool {
        self.replaced.contains(name)
    }

    /// Whether the fast build may call a function: it keeps no state where the shim cannot put it back, and does what
    /// it does on Windows.
    pub fn covers(&self, name: &str) -> bool {
        self.replaces(name)
            || ADDED_BY_COMPILER.iter().any(|start| name.starts_with(start))
            || name.ends_with("_errno")
            || name == "__errno_location"
            || declares(name)
    }
}

/// For Linux the library comes ready-built.
#[cfg(target_os = "linux")]
fn write_object(name: &str, build: &Build) -> Result<(), Error> {
    static OBJECTS: include_dir::Dir = include_dir::include_dir!("$OUT_DIR");
    let object = OBJECTS.get_file(name).expect("build.rs compiles it");
    Ok(fs::write(build.toolchain.path("shim").join(name), object.contents())?)
}

/// On Windows the compiler may be of 32 or 64 bits, so it builds its own.
#[cfg(not(target_os = "linux"))]
fn write_object(name: &str, build: &Build) -> Result<(), Error> {
    let toolchain = build.toolchain.without_cancel();
    let args = ["-c", "-O1", "-w", "-std=gnu11", "-pipe", "-fno-zero-initialized-in-bss", "-o", name];
    build.compiler.build_ours(&toolchain, &toolchain.path("shim"), "library/main.c", &args)
}

/// Whether one of the shim's headers declares a function.
fn declares(name: &str) -> bool {
    let Some(headers) = SHIM.get_dir("include") else { return false };
    let calls = [format!(" {name}("), format!("*{name}(")];
    headers.files().filter_map(|header| header.contents_utf8()).any(|text| calls.iter().any(|call| text.contains(call)))
}
