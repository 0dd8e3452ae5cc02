//! Builds C files, as written for Code::Blocks, with the shim.
//!
//! The compiler runs twice at once: on the student's text, for its messages, and on a rewritten copy, for the program.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use object::{Object, ObjectSection};

use super::built::Built;
use super::compile::{Compiler, Family};
use super::files::{self, File};
use super::rewrite::{self, UnsetVariable};
use super::shim::{Library, Symbols};
use super::{Console, Error, Program, Toolchain, compile_error, exe, warnings};
use crate::parallel;
use crate::process::{Ending, Launch, retry};
use crate::source::Source;

const PROGRAM_MEMORY: u64 = 256 << 20;
const MOST_STATIC_DATA: u64 = 128 << 20;

/// The C of Code::Blocks' gcc, whichever compiler this is.
const DIALECT: &[&str] = &[
    "-std=gnu11",
    "-fcommon",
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

/// Some warnings come only while code is made. MinGW's built-in `printf` knows other formats than its library's.
const FOR_MESSAGES: &[&str] = &["-S", "-Wall", "-D__ttt_long=long", "-fno-builtin-printf", "-fno-builtin-scanf"];
const FOR_RUNNING: &[&str] = &["-c", "-w", "-D__ttt_long=int", "-D__ttt_runs", "-gdwarf-4", "-g1"];

const PROGRAM: &str = if cfg!(windows) { "program.exe" } else { "program" };

impl Program {
    /// Builds the first file with the other `.c` files. They may include each other, and nothing else of the user's.
    pub fn compile(toolchain: &Toolchain, sources: &[Arc<Source>]) -> Result<Self, Error> {
        let (compiler, files) = (&Compiler::host()?, &files::prepare(sources));
        let build = Build::new(toolchain, compiler, files)?;
        let has_other_branch = || sources.iter().any(|source| source.whole().contains("_WIN"));
        let built = match build.with_shim() {
            // What the shim lacks, MinGW itself has.
            Err(error) if cfg!(windows) && !matches!(error, Error::Compile { hit_limit: true, .. }) => build.as_exe(),
            Err(lacking @ Error::Unsupported(_)) if has_other_branch() => {
                Build { is_windows: false, ..build }.with_shim().or(Err(lacking))
            }
            built => built,
        };
        if let Err(Error::Compile { .. } | Error::Unsupported(_)) = built {
            let try_compiler = || Build { toolchain: &toolchain.without_cancel(), ..build }.try_compiler();
            toolchain.shared.soundness.get_or_init(try_compiler).clone()?;
        }
        built
    }
}

#[derive(Clone, Copy)]
pub struct Build<'a> {
    toolchain: &'a Toolchain,
    compiler: &'a Compiler,
    family: Family,
    files: &'a [File],
    /// Whether `_WIN32` and its like are defined.
    is_windows: bool,
}

/// Object files that wait for the linker.
struct Objects {
    folder: tempfile::TempDir,
    unset: Vec<UnsetVariable>,
}

impl<'a> Build<'a> {
    pub fn new(toolchain: &'a Toolchain, compiler: &'a Compiler, files: &'a [File]) -> Result<Self, Error> {
        Ok(Self { toolchain, compiler, family: compiler.family(toolchain)?, files, is_windows: true })
    }

    fn with_shim(&self) -> Result<Program, Error> {
        // From gcc 11 on, a message's column would count a tab as up to eight.
        let in_bytes = matches!(self.family, Family::Gcc(11..)).then_some("-fdiagnostics-column-unit=byte");
        let (log, linked) = parallel::join(
            || {
                let log = self.translate(self.files, &[FOR_MESSAGES, in_bytes.as_slice()].concat()).map(|(_, log)| log);
                Library::get(self.toolchain, self.compiler).and(log)
            },
            || self.program(true),
        );
        let log = log?;
        // A function that ends without `return` gives what a register holds, which checks of indexes would change.
        let (program, mut unknown) = match linked {
            Ok(_) if log.contains("[-Wreturn-type]") => self.program(false)?,
            linked => linked?,
        };
        let warnings = warnings::read(&log, self.files, &unknown);
        unknown.retain(|name| log.contains(&format!("function '{name}'")));
        Ok(Program { warnings, unknown_functions: unknown, ..program })
    }

    /// The program, and the functions that it calls and that the shim knows nothing of.
    /// The files compile as they are, so only their rewriting can stop the compiler.
    fn program(&self, checks_indexes: bool) -> Result<(Program, Vec<String>), Error> {
        let is_narrowed = || self.files.iter().any(|file| !rewrite::narrow_long(&file.source).is_empty());
        match self.objects(checks_indexes) {
            Err(Error::Compile { hit_limit: false, .. }) if is_narrowed() => {
                Err(compile_error::lacks("`long` in this way"))
            }
            objects => self.link(objects?, &Library::get(self.toolchain, self.compiler)?),
        }
    }

    /// The program of edited files, whose errors are their own.
    pub fn edited_program(&self) -> Result<Program, Error> {
        Ok(self.link(self.objects(false)?, &Library::get(self.toolchain, self.compiler)?)?.0)
    }

    /// Compiles rewritten copies.
    fn objects(&self, checks_indexes: bool) -> Result<Objects, Error> {
        let check = if self.family == Family::Clang { "-fsanitize=array-bounds" } else { "-fsanitize=bounds" };
        let flags = [FOR_RUNNING, checks_indexes.then_some(check).as_slice()].concat();
        let mut unset = Vec::new();
        let rewritten = |mut unset: Option<&mut Vec<_>>| -> Vec<_> {
            let rewrite = |file: &File| {
                let mut edits = rewrite::narrow_long(&file.source);
                edits.extend(unset.iter_mut().flat_map(|unset| rewrite::set_variables(&file.source, unset)));
                File { source: Arc::new(file.source.edited(&edits)), ..file.clone() }
            };
            self.files.iter().map(rewrite).collect()
        };
        let translated = self.translate(&rewritten(Some(&mut unset)), &flags).or_else(|error| {
            let Error::Compile { hit_limit: false, .. } = error else { return Err(error) };
            // Macros can mislead the parser. Unset variables then hold what the stack does, which is still repeatable.
            unset.clear();
            self.translate(&rewritten(None), FOR_RUNNING)
        });
        Ok(Objects { folder: translated?.0, unset })
    }

    /// Runs the compiler on these texts of the sources with the shim's headers, in a new folder.
    pub fn translate(&self, texts: &[File], flags: &[&str]) -> Result<(tempfile::TempDir, String), Error> {
        let folder = self.toolchain.new_folder()?;
        files::write(texts, folder.path())?;
        let headers = self.toolchain.path("shim/include");
        let system = (!self.is_windows).then_some(&"-D__ttt_not_windows");
        let search = &["-include", "mingw.h", "-isystem", "aliases", "-isystem"];
        let args = DIALECT.iter().chain(flags).chain(system).chain(search).map(OsString::from).chain([headers.into()]);
        let log = self.step(folder.path(), args.chain(self.units().map(Into::into)))?;
        Ok((folder, log))
    }

    fn units(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().filter(|file| file.is_unit).map(|file| Path::new(&file.on_disk))
    }

    /// Returns what the compiler said.
    fn step(&self, folder: &Path, args: impl Iterator<Item = OsString>) -> Result<String, Error> {
        let run = self.compiler.run(self.toolchain, folder, args)?;
        let log = String::from_utf8_lossy(&run.errors).into_owned();
        if run.ending == Ending::Exited(0) {
            Ok(log)
        } else {
            Err(compile_error::failure(run.ending, &log, self.files))
        }
    }

    fn link(&self, Objects { folder, unset }: Objects, library: &Library) -> Result<(Program, Vec<String>), Error> {
        let objects: Vec<_> = self.units().map(|unit| unit.with_extension("o")).collect();
        let Symbols { wanted, has_thread_locals, .. } =
            Symbols::of(objects.iter().map(|name| folder.path().join(name)))?;
        if let Some(name) = wanted.iter().find(|name| library.is_bypassed_by(name)) {
            return Err(compile_error::lacks(&format!("`{name}`")));
        }
        let (replaced, others): (Vec<_>, Vec<_>) = wanted.into_iter().partition(|name| library.replaces(name));
        // The shim itself calls the system's version of these three.
        let wrapped = ["main", "vsnprintf", "_vsnprintf"].into_iter().chain(replaced.iter().map(String::as_str));
        let args = [library.object.clone()].into_iter().chain(objects).map(OsString::from);
        let args = args.chain(wrapped.map(|name| format!("-Wl,--wrap={name}").into()));
        self.step(
            folder.path(),
            args.chain(self.link_flags(&others).into_iter().chain(["-o", PROGRAM]).map(Into::into)),
        )?;

        let program = folder.path().join(PROGRAM);
        let image = make_runnable(&program)?;
        let unknown: Vec<_> = others.into_iter().filter(|name| !library.covers(name)).collect();
        let built = Built::new(image, self.files.to_vec(), unset, unknown.is_empty() && !has_thread_locals);
        let confinement = self.toolchain.confinement(vec![program.clone()], PROGRAM_MEMORY, true);
        let launch =
            Launch { program, args: Vec::new(), env: Vec::new(), confinement, cancel: self.toolchain.cancel.clone() };
        Ok((Program::new(launch, Console::Library(Arc::new(built)), folder), unknown))
    }

    /// Half of the linker's time would go to reading libraries and a plug-in that are not needed.
    fn link_flags(&self, from_the_system: &[String]) -> Vec<&'static str> {
        if cfg!(windows) {
            return vec!["-Wl,--stack,2097152"];
        }
        let is_never_mathematics = |name: &String| ["_", "str", "mem"].iter().any(|start| name.starts_with(start));
        // Binding a function at its first call would leave other bytes on the stack than later calls do.
        let mut flags = vec!["-Wl,-z,now", "-static-libgcc"];
        flags.extend((self.family != Family::Gcc(5)).then_some("-no-pie"));
        flags.extend((self.family != Family::Clang).then_some("-fno-use-linker-plugin"));
        flags.extend((!from_the_system.iter().all(is_never_mathematics)).then_some("-lm"));
        flags
    }

    /// Builds with MinGW's own headers and library, and treats the result as any exe.
    fn as_exe(&self) -> Result<Program, Error> {
        let folder = self.toolchain.new_folder()?;
        files::write(self.files, folder.path())?;
        let args = DIALECT.iter().chain(&["-Wall", "-g1", "-o", PROGRAM]).map(OsString::from);
        let log = self.step(folder.path(), args.chain(self.units().map(Into::into)))?;
        let program = exe::prepare(self.toolchain, &folder.path().join(PROGRAM))?;
        Ok(Program { warnings: warnings::read(&log, self.files, &[]), ..program })
    }

    /// Before a student is blamed, the compiler must build a file that is known to be right.
    fn try_compiler(&self) -> Result<(), Error> {
        let text = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { return puts(\"\"); }\n";
        let files = &files::prepare(&[Arc::new(Source::new("test.c", text.into()))]);
        match (Build { files, ..*self }).with_shim() {
            Ok(_) => Ok(()),
            Err(Error::Compile { log, .. }) if log.is_empty() => {
                Err(self.compiler.broken("it fails, and says nothing"))
            }
            Err(Error::Compile { log, .. }) => Err(self.compiler.broken(&log.join("\n"))),
            Err(Error::Unsupported(_)) => Err(self.compiler.broken("it does not take the options of gcc 5 or later")),
            Err(error) => Err(error),
        }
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
