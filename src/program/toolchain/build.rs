//! Builds a C file twice, side by side, and holds the steps that the two builds share.
//!
//! The plain build has the last word: it gives the errors and the warnings, and a fault counts only if it shows there.
//! The fast build runs the cases, since it takes them all in one process.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use object::{Object, ObjectSection};
use tempfile::TempDir;

use super::built::Built;
use super::compile::{Compiler, Family};
use super::files::{self, File};
use super::headers::{self, Headers};
use super::plain::Plain;
use super::shim::Library;
use super::unset::UnsetVariable;
use super::{Console, Error, Program, Toolchain, compile_error};
use crate::base::parallel;
use crate::program::process::{Ending, Launch, retry};
use crate::program::source::Source;

const PROGRAM_MEMORY: u64 = 256 << 20;
const MOST_STATIC_DATA: u64 = 128 << 20;

/// The C of Code::Blocks' gcc, whichever compiler this is.
const DIALECT: &[&str] = &[
    "-std=gnu11",
    "-fsigned-char",
    "-fno-stack-protector",
    "-fdiagnostics-color=never",
    "-pipe",
    // Newer compilers make errors of these warnings, and of some more unless they are permissive.
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=return-type",
    "-fpermissive",
    "-x",
    "c",
];

/// Line tables, in the form that every supported compiler can write.
pub const WITH_LINES: &[&str] = &["-gdwarf-4", "-g1"];

pub const PROGRAM: &str = if cfg!(windows) { "program.exe" } else { "program" };

impl Program {
    /// Builds the first file with the other `.c` files. They may include each other, and nothing else of the user's.
    /// This gives the fast build, or the plain one if there can be no fast one.
    pub fn compile(toolchain: &Toolchain, sources: &[Arc<Source>]) -> Result<Self, Error> {
        let build = Build::new(toolchain, sources)?;
        let program = build.both();
        if let Err(Error::Compile { .. } | Error::Unsupported(_)) = program {
            toolchain.shared.soundness.get_or_init(|| try_compiler(&toolchain.without_cancel())).clone()?;
        }
        program
    }
}

/// Before a student is blamed, the compiler must build a file that is known to be right.
fn try_compiler(toolchain: &Toolchain) -> Result<(), Error> {
    let text = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { return puts(\"\"); }\n";
    let build = Build::new(toolchain, &[Arc::new(Source::new("test.c", text.into()))])?;
    match Plain::translate(&build).and_then(|plain| plain.link()) {
        Ok(_) => Ok(()),
        Err(Error::Compile { log, .. }) if log.is_empty() => Err(build.compiler.broken("it fails, and says nothing")),
        Err(Error::Compile { log, .. }) => Err(build.compiler.broken(&log.join("\n"))),
        Err(Error::Unsupported(_)) => Err(build.compiler.broken("it does not take the options of gcc 5 or later")),
        Err(error) => Err(error),
    }
}

/// One program's files, and the tools for them.
pub struct Build {
    pub toolchain: Toolchain,
    pub compiler: Compiler,
    pub family: Family,
    pub files: Vec<File>,
    pub headers: Headers,
}

/// How one run of the compiler ended, and what it said.
pub struct Said {
    pub ending: Ending,
    pub log: String,
}

impl Said {
    /// The log, if the compiler did its work.
    pub fn succeeded(self, files: &[File]) -> Result<String, Error> {
        match self.ending {
            Ending::Exited(0) => Ok(self.log),
            ending => Err(compile_error::failure(ending, &self.log, files)),
        }
    }
}

impl Build {
    pub fn new(toolchain: &Toolchain, sources: &[Arc<Source>]) -> Result<Arc<Self>, Error> {
        if !cfg!(any(target_os = "linux", windows)) {
            return Err(Error::Machine("ttt can build a C file only on Linux and on Windows".into()));
        }
        let (compiler, files) = (Compiler::host()?, files::prepare(sources));
        let (family, headers) = (compiler.family(toolchain)?, Headers::of(&files, toolchain.release));
        Ok(Arc::new(Self { toolchain: toolchain.clone(), compiler, family, files, headers }))
    }

    fn both(self: &Arc<Self>) -> Result<Program, Error> {
        let (plain, fast) = parallel::join(|| Plain::translate(self), || self.fast_with_checks());
        let plain = plain?;
        self.toolchain.release.accepts_warnings(&plain.warnings)?;
        // A function that ends without `return` gives what a register holds, which checks of indexes would change.
        let lacks_return = plain.warnings.iter().any(|warning| warning.kind == "-Wreturn-type");
        let fast = if lacks_return && fast.is_ok() { self.fast() } else { fast };
        match fast {
            Ok(fast) => Ok(Program { warnings: plain.warnings.clone(), plain: Some(Arc::new(plain)), ..fast }),
            Err(error @ Error::Machine(_)) => Err(error),
            Err(_) => plain.link(),
        }
    }

    /// A new folder for the compiler, with these texts of the files.
    pub fn folder_with(&self, texts: &[File]) -> Result<TempDir, Error> {
        let folder = self.toolchain.new_folder()?;
        for file in texts {
            fs::write(folder.path().join(&file.on_disk), file.source.text())?;
        }
        self.headers.write(&self.files, folder.path())?;
        Ok(folder)
    }

    /// The options that every translation takes.
    pub fn dialect(&self) -> Vec<OsString> {
        let mut options = [DIALECT, &self.toolchain.release.options(self.family)].concat();
        if let Family::Gcc(11..) = self.family {
            // A message's column would count a tab as up to eight.
            options.push("-fdiagnostics-column-unit=byte");
        }
        options.into_iter().map(OsString::from).collect()
    }

    /// The options that put the wrappers, and then the shim's headers, before the compiler's own.
    pub fn our_headers(&self) -> Vec<OsString> {
        let options = ["-include", "mingw.h", "-isystem", headers::FOLDER, "-isystem"].map(OsString::from);
        options.into_iter().chain([self.toolchain.path("shim/include").into()]).collect()
    }

    /// The names of the files that are compiled.
    pub fn units(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().filter(|file| file.is_unit).map(|file| Path::new(&file.on_disk))
    }

    /// The names of what the compiler makes of them, such as `game.o` for the extension `o`.
    pub fn outputs(&self, extension: &str) -> Vec<PathBuf> {
        self.units().map(|unit| unit.with_extension(extension)).collect()
    }

    pub fn run_compiler(
        &self,
        folder: &Path,
        options: impl IntoIterator<Item = impl Into<OsString>>,
        inputs: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Said, Error> {
        let args = options.into_iter().map(Into::into).chain(inputs.into_iter().map(Into::into));
        let run = self.compiler.run(&self.toolchain, folder, args)?;
        Ok(Said { ending: run.ending, log: String::from_utf8_lossy(&run.errors).into_owned() })
    }

    /// Links the object files in `folder` with the shim. Their calls of the `wrapped` functions go to its versions.
    pub fn link(
        &self,
        folder: &Path,
        library: &Library,
        wrapped: &BTreeSet<String>,
        from_the_system: &BTreeSet<String>,
    ) -> Result<Said, Error> {
        let is_never_mathematics =
            |name: &String| ["_", "str", "mem", "std"].iter().any(|start| name.starts_with(start));
        let needs_mathematics = !from_the_system.iter().all(is_never_mathematics);
        let objects = [library.object.clone()].into_iter().chain(self.outputs("o"));
        let mut options: Vec<_> =
            library.always_wrapped.union(wrapped).map(|name| format!("-Wl,--wrap={name}")).collect();
        options.extend(self.link_options(needs_mathematics).into_iter().chain(["-o", PROGRAM]).map(String::from));
        // A library must follow the objects that need it.
        self.run_compiler(folder, objects, options)
    }

    /// Half of the linker's time would go to reading libraries and a plug-in that are not needed.
    fn link_options(&self, needs_mathematics: bool) -> Vec<&'static str> {
        if cfg!(windows) {
            return vec!["-Wl,--stack,2097152"];
        }
        // Binding a function at its first call would leave other bytes on the stack than later calls do.
        let mut options = vec!["-Wl,-z,now", "-static-libgcc"];
        if self.family != Family::Gcc(5) {
            options.push("-no-pie");
        }
        if self.family != Family::Clang {
            options.push("-fno-use-linker-plugin");
        }
        if needs_mathematics {
            options.push("-lm");
        }
        options
    }

    /// The program that [`Self::link`] has left in `folder`. `console` says which of the two builds it is.
    pub fn linked_program(
        &self,
        folder: TempDir,
        unset: Vec<UnsetVariable>,
        console: fn(Arc<Built>) -> Console,
    ) -> Result<Program, Error> {
        let path = folder.path().join(PROGRAM);
        let built = Built::new(make_runnable(&path)?, self.files.clone(), unset);
        let confinement = self.toolchain.confinement(vec![path.clone()], PROGRAM_MEMORY, true);
        let cancel = self.toolchain.cancel.clone();
        let launch = Launch { program: path, args: Vec::new(), env: Vec::new(), confinement, cancel };
        let program = Program::new(launch, console(Arc::new(built)), folder);
        Ok(Program { keeps_input: !self.toolchain.release.flushes_input(), ..program })
    }
}

/// Gives the program's bytes.
fn make_runnable(program: &Path) -> Result<Vec<u8>, Error> {
    let image = retry(|| fs::read(program))?;
    let size = object::File::parse(&*image).map(|file| file.sections().map(|section| section.size()).sum::<u64>());
    if size.is_ok_and(|size| size > MOST_STATIC_DATA) {
        return Err(compile_error::too_large());
    }
    // A confined linker cannot change modes.
    #[cfg(unix)]
    fs::set_permissions(program, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    // Without the flags for random addresses, an address that it prints is the same in every run.
    #[cfg(windows)]
    if let Ok(header) = object::pe::ImageDosHeader::parse(&*image) {
        const DLL_CHARACTERISTICS: usize = 94;
        let mut fixed = image.clone();
        fixed
            .iter_mut()
            .skip(header.nt_headers_offset() as usize + DLL_CHARACTERISTICS)
            .take(1)
            .for_each(|flags| *flags &= !0x60);
        retry(|| fs::write(program, &fixed))?;
    }
    Ok(image)
}
