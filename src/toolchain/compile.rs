//! Builds C files, as written for Code::Blocks, with our compatibility layer.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::find::{find, host_compiler, installation};
use super::{Console, Error, Program, Toolchain, diagnostics, exe};
use crate::files::has_extension;
use crate::process::{self as os, Ending, Launch, Limits, Run, on_new_threads};
use crate::text::{inert_lines, shorten, to_utf8};

/// The most bytes in one source file.
pub const MAX_SOURCE: u64 = 1 << 20;

const COMPILER_LIMITS: Limits = Limits { time: Duration::from_secs(10), output: 4 << 20 };
const COMPILER_MEMORY: u64 = 1 << 30;
const PROGRAM_MEMORY: u64 = 256 << 20;

/// Code::Blocks' default warnings, as plain lines.
const FLAGS: &[&str] = &["-Wall", "-fdiagnostics-color=never", "-fcommon", "-pipe"];

/// What makes Linux's compiler behave like MinGW's.
const LINUX_FLAGS: &[&str] = &[
    // Strict C keeps glibc's `index`, `getline` and `random` out of the student's way.
    "-std=c11",
    "-fasm",
    "-fno-stack-protector",
    "-U_FORTIFY_SOURCE",
    "-Wno-format-security",
    // gcc 14 made errors of these warnings.
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
];

/// Flags that only some compilers know.
const OPTIONAL_FLAGS: &[&str] = &[
    // An uninitialised variable must not make verdicts vary from run to run.
    "-ftrivial-auto-var-init=zero",
    "-Wno-error=return-mismatch",
];

/// Garbage in unset variables, and a trap at an index out of range.
const UNLUCKY_FLAGS: &[&str] =
    &["-ftrivial-auto-var-init=pattern", "-fsanitize=bounds", "-fsanitize-undefined-trap-on-error"];

/// Headers that MinGW has and that need declare nothing here.
const EMPTY_HEADERS: &[&str] =
    &["dos.h", "io.h", "process.h", "direct.h", "tchar.h", "wincon.h", "winbase.h", "windef.h"];

#[derive(Clone)]
pub struct SourceFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

pub struct Compiler {
    program: PathBuf,
    args: Vec<OsString>,
}

impl Compiler {
    /// `$CC`, which may hold arguments, or else gcc.
    pub fn host() -> Result<Self, Error> {
        host_compiler().map(|(program, args)| Self { program, args })
    }

    pub fn named(name: &str) -> Option<Self> {
        Some(Self { program: find(name)?, args: Vec::new() })
    }

    /// Runs the compiler in `folder`, confined to it.
    fn run(
        &self,
        toolchain: &Toolchain,
        folder: &Path,
        args: impl IntoIterator<Item = OsString>,
    ) -> Result<Run, Error> {
        let real = self.program.canonicalize()?;
        let tools = [&self.program, &real].into_iter().filter_map(|program| installation(program.parent()?));
        let readable = tools.chain([real.clone(), toolchain.path("layer")]).collect();
        let launch = Launch {
            program: self.program.clone(),
            args: self.args.iter().cloned().chain(args).collect(),
            env: vec![("LC_ALL", "C".into()), ("TMPDIR", folder.into())],
            confinement: toolchain.confinement(readable, COMPILER_MEMORY, false),
        };
        let run = on_new_threads(1, || os::Worker::new(&launch, folder)?.run(b"", COMPILER_LIMITS)).remove(0);
        run.map_err(|error| Error::Machine(format!("cannot run the C compiler: {error}")))
    }

    /// Builds a part of the compatibility layer. Any failure is the machine's.
    pub fn build_ours(&self, toolchain: &Toolchain, folder: &Path, source: &str, args: &[&str]) -> Result<(), Error> {
        let source = toolchain.path("layer").join(source).into();
        let run = self.run(toolchain, folder, [source].into_iter().chain(args.iter().map(Into::into)))?;
        match run.ending {
            Ending::Exited(0) => Ok(()),
            _ => Err(Error::Machine(format!(
                "the C compiler cannot build ttt's compatibility layer: {}",
                shorten(&inert_lines(run.errors.trim_ascii()), 600)
            ))),
        }
    }

    /// Runs one step on a student's code, and returns what the compiler said.
    fn step(
        &self,
        toolchain: &Toolchain,
        folder: &Path,
        mut args: Vec<OsString>,
        files: &[SourceFile],
    ) -> Result<Vec<u8>, Error> {
        loop {
            let run = self.run(toolchain, folder, args.iter().cloned())?;
            let unknown = |arg: &OsString| {
                OPTIONAL_FLAGS.iter().any(|flag| arg == flag && diagnostics::rejects(&run.errors, flag))
            };
            match run.ending {
                Ending::Exited(0) => return Ok(run.errors),
                _ if args.iter().any(unknown) => args.retain(|arg| !unknown(arg)),
                ending => return Err(diagnostics::failure(ending, &run.errors, files)),
            }
        }
    }
}

impl Toolchain {
    /// The compiler's identity: what may make the same C file build otherwise.
    #[allow(dead_code)]
    pub fn fingerprint(&self) -> Result<String, Error> {
        let compiler = Compiler::host()?;
        let version = compiler.run(self, self.new_folder()?.path(), ["--version".into()])?.output;
        Ok(format!("{} {:?} {}", compiler.program.display(), compiler.args, String::from_utf8_lossy(&version)))
    }
}

impl Program {
    /// Builds the first file with the other `.c` files. They may include each other, and nothing else of the user's.
    pub fn compile(toolchain: &Toolchain, files: &[SourceFile]) -> Result<Self, Error> {
        Self::build(toolchain, files, &[])
    }

    /// The same C files built so that luck is against them, if that is possible.
    pub fn with_garbage(&self, toolchain: &Toolchain) -> Option<Self> {
        (!self.sources.is_empty()).then(|| Self::build(toolchain, &self.sources, UNLUCKY_FLAGS).ok())?
    }

    fn build(toolchain: &Toolchain, files: &[SourceFile], flags: &[&str]) -> Result<Self, Error> {
        let compiler = Compiler::host()?;
        let folder = toolchain.new_folder()?;
        let files: Vec<_> = files
            .iter()
            .map(|file| SourceFile { name: safe_name(&file.name), bytes: to_utf8(file.bytes.clone()) })
            .collect();
        for file in &files {
            fs::write(folder.path().join(&file.name), &file.bytes)?;
        }
        let included: Vec<_> = files.iter().flat_map(|file| diagnostics::includes(&file.bytes)).collect();
        let is_unit = |&(index, file): &(usize, &SourceFile)| {
            index == 0 || has_extension(Path::new(&file.name), "c") && !included.contains(&file.name)
        };
        let sources = files.iter().enumerate().filter(is_unit).map(|(_, file)| Path::new(&file.name));
        let mut args: Vec<OsString> = FLAGS.iter().chain(&["-x", "c"]).map(Into::into).collect();
        args.extend(sources.clone().map(Into::into));

        if cfg!(windows) {
            args.extend(["-o", "built.exe"].map(Into::into));
            let log = compiler.step(toolchain, folder.path(), args, &files)?;
            let program = exe::prepare(toolchain, &folder.path().join("built.exe"))?;
            return Ok(Self { warnings: diagnostics::warnings(&log), ..program });
        }

        provide_headers(toolchain, folder.path(), &files)?;
        args.extend(
            LINUX_FLAGS
                .iter()
                .chain(OPTIONAL_FLAGS)
                .chain(flags)
                .chain(&["-c", "-isystem", "aliases", "-isystem"])
                .map(Into::into),
        );
        args.push(toolchain.path("layer/include").into());
        let (layer, log) = std::thread::scope(|scope| {
            let layer = scope.spawn(|| toolchain.layer.get_or_init(|| build_layer(toolchain, &compiler)).clone());
            let log = compiler.step(toolchain, folder.path(), args, &files);
            (layer.join().expect("building the layer does not panic"), log)
        });
        // If the layer does not build, the compiler is broken, and what it said of the student means nothing.
        let (layer, log) = (layer?, log?);
        let objects = sources.map(|name| name.with_extension("o").into());
        let link = objects.chain([layer.into()]).chain(["-Wl,--as-needed", "-lm", "-o", "program"].map(Into::into));
        compiler.step(toolchain, folder.path(), link.collect(), &files)?;

        let program = folder.path().join("program");
        // A confined linker cannot change modes.
        #[cfg(unix)]
        fs::set_permissions(&program, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        let confinement = toolchain.confinement(vec![program.clone()], PROGRAM_MEMORY, true);
        let launch = Launch { program, args: Vec::new(), env: Vec::new(), confinement };
        Ok(Self { warnings: diagnostics::warnings(&log), sources: files, ..Self::new(launch, Console::Linux, folder) })
    }
}

fn build_layer(toolchain: &Toolchain, compiler: &Compiler) -> Result<PathBuf, Error> {
    let folder = toolchain.path("layer");
    compiler.build_ours(toolchain, &folder, "linux.c", &["-c", "-w", "-pipe", "-o", "linux.o"])?;
    Ok(folder.join("linux.o"))
}

/// Windows ignores the case of file names, so `<Windows.h>` and `<STDIO.H>` must be found too.
fn provide_headers(toolchain: &Toolchain, folder: &Path, files: &[SourceFile]) -> std::io::Result<()> {
    let aliases = folder.join("aliases");
    fs::create_dir(&aliases)?;
    for header in files.iter().flat_map(|file| diagnostics::includes(&file.bytes)).take(200) {
        let lower = header.to_lowercase();
        let own = files
            .iter()
            .find(|file| file.name.eq_ignore_ascii_case(header.rsplit(['/', '\\']).next().unwrap_or_default()));
        let text = match own {
            _ if header != safe_name(&header) => continue,
            Some(own) => format!("#include \"../{}\"\n", own.name),
            None if EMPTY_HEADERS.contains(&&*lower) => String::new(),
            None if lower == "synchapi.h" => "#include <windows.h>\n".into(),
            None if header != lower && !toolchain.path("layer/include").join(&header).exists() => {
                format!("#include <{lower}>\n")
            }
            None => continue,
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
