//! Runs a C compiler, confined to one folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::find::{find, host_compiler, installation};
use super::{Error, Toolchain};
use crate::base::parallel;
use crate::base::text::{inert, inert_lines, inert_path, shorten};
use crate::program::process::{self as os, Ending, Launch, Limits, Run};

const LIMITS: Limits = Limits { time: Duration::from_secs(10), output: 4 << 20 };
const MEMORY: u64 = 1 << 30;

pub struct Compiler {
    program: PathBuf,
    args: Vec<OsString>,
}

/// The compilers whose options and messages are known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// The number is its major version.
    Gcc(u32),
    Clang,
}

impl Compiler {
    /// `$CC`, which may hold arguments, or else gcc.
    pub fn host() -> Result<Self, Error> {
        host_compiler().map(|(program, args)| Self { program, args })
    }

    pub fn named(name: &str) -> Option<Self> {
        Some(Self { program: find(name)?, args: Vec::new() })
    }

    pub fn run(
        &self,
        toolchain: &Toolchain,
        folder: &Path,
        args: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Run, Error> {
        // The command may be a link into another installation, and the compiler may need both.
        let target = self.program.canonicalize()?;
        let mut readable: Vec<_> =
            [&self.program, &target].into_iter().filter_map(|program| installation(program.parent()?)).collect();
        readable.extend([target, toolchain.path("shim")]);
        let launch = Launch {
            program: self.program.clone(),
            args: self.args.iter().cloned().chain(args.into_iter().map(Into::into)).collect(),
            env: vec![("LC_ALL", "C".into()), ("TMPDIR", folder.into())],
            confinement: toolchain.confinement(readable, MEMORY),
            cancel: toolchain.cancel.clone(),
        };
        let run = parallel::on_own_thread(|| os::Worker::new(&launch, folder)?.run(b"", LIMITS));
        run.map_err(|error| Error::Machine(format!("cannot run the C compiler: {error}")))
    }

    /// Builds a part of the shim. Any failure is the machine's.
    pub fn build_ours(&self, toolchain: &Toolchain, folder: &Path, source: &str, args: &[&str]) -> Result<(), Error> {
        let source = toolchain.path("shim").join(source).into_os_string();
        let run = self.run(toolchain, folder, [source].into_iter().chain(args.iter().map(Into::into)))?;
        match run.ending {
            Ending::Exited(0) => Ok(()),
            ending if run.errors.trim_ascii().is_empty() => {
                Err(self.broken(&format!("it says nothing, and ends as {ending:?}")))
            }
            _ => Err(self.broken(&inert_lines(run.errors.trim_ascii()))),
        }
    }

    pub fn broken(&self, cause: &str) -> Error {
        let name = inert_path(&self.program);
        Error::Machine(format!("the C compiler {name} cannot build ttt's own code: {}", shorten(cause, 600)))
    }

    /// What the host's compiler says of itself. It is asked once.
    fn version<'a>(&self, toolchain: &'a Toolchain) -> Result<&'a str, Error> {
        let ask = || {
            let said = self.run(&toolchain.without_cancel(), &toolchain.path("shim"), ["--version"])?.output;
            Ok(String::from_utf8_lossy(&said).into_owned())
        };
        toolchain.shared.version.get_or_init(ask).as_deref().map_err(Clone::clone)
    }

    pub fn family(&self, toolchain: &Toolchain) -> Result<Family, Error> {
        let version = self.version(toolchain)?;
        if version.contains("clang version") {
            Ok(Family::Clang)
        } else if version.contains("Free Software Foundation") {
            Ok(Family::Gcc(major_version_of_gcc(version).unwrap_or_default()))
        } else {
            Err(self.broken("it is neither gcc nor clang. Name one of them in CC"))
        }
    }
}

/// Reads the 12 in "gcc (Debian 12.2.0-14) 12.2.0" or in "gcc (GCC) 12-win32".
fn major_version_of_gcc(version: &str) -> Option<u32> {
    let (_, number) = version.split_once(") ")?;
    number.split(['.', '-', '\n']).next()?.parse().ok()
}

impl Toolchain {
    /// The first line of what the compiler says of itself, as inert text.
    pub fn compiler(&self) -> Result<String, Error> {
        Ok(inert(Compiler::host()?.version(self)?.lines().next().unwrap_or_default()))
    }

    /// What else than its text decides how a C file builds and runs: the compiler, and the confinement.
    pub fn fingerprint(&self) -> Result<String, Error> {
        let compiler = Compiler::host()?;
        let readable = self.confinement(Vec::new(), 0).map(|confinement| confinement.readable);
        Ok(format!("{:?} {:?} {} {readable:?}", compiler.program, compiler.args, compiler.version(self)?))
    }
}
