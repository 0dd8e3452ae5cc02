//! Links a build's object files with the shim, and makes a [`Program`] of the result.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use object::{Object, ObjectSection};
use tempfile::TempDir;

use super::build::{Build, CompilerRun};
use super::built::Built;
use super::compile::Family;
use super::shim::Library;
use super::unset::UnsetVariable;
use super::{Console, Error, Program, compile_error};
use crate::base::retry::retry;
use crate::program::process::Launch;

/// The name of the linker's output.
pub const PROGRAM: &str = if cfg!(windows) { "program.exe" } else { "program" };

const PROGRAM_MEMORY: u64 = 256 << 20;
const MOST_STATIC_DATA: u64 = 128 << 20;

/// The functions that a program calls and does not define, by where the calls go.
pub struct Calls {
    /// The linker sends a call of `printf` to the shim's `__wrap_printf`.
    pub to_shim: BTreeSet<String>,
    pub to_system: BTreeSet<String>,
}

impl Calls {
    pub fn sort(functions: BTreeSet<String>, library: &Library) -> Self {
        let (to_shim, to_system) = functions.into_iter().partition(|name| library.replaces(name));
        Self { to_shim, to_system }
    }

    fn may_need_mathematics(&self) -> bool {
        let is_never_mathematics =
            |name: &String| ["_", "str", "mem", "std"].iter().any(|start| name.starts_with(start));
        !self.to_system.iter().all(is_never_mathematics)
    }
}

/// Links the object files in `folder` with the shim's `library`.
pub fn run_linker(build: &Build, folder: &Path, library: &Library, calls: &Calls) -> Result<CompilerRun, Error> {
    let mut objects = vec![library.object.clone()];
    objects.extend(build.outputs("o"));

    let wrapped = library.always_wrapped.union(&calls.to_shim);
    let mut options: Vec<_> = wrapped.map(|name| format!("-Wl,--wrap={name}")).collect();
    options.extend(system_options(build.family, calls).into_iter().map(String::from));
    options.extend(["-o", PROGRAM].map(String::from));
    // The options come last, since a library must follow the objects that need it.
    build.run_compiler(folder, objects, options)
}

fn system_options(family: Family, calls: &Calls) -> Vec<&'static str> {
    if cfg!(windows) {
        return vec!["-Wl,--stack,2097152"];
    }
    // Binding a function at its first call would leave other bytes on the stack than later calls do.
    let mut options = vec!["-Wl,-z,now", "-static-libgcc"];
    if family != Family::Gcc(5) {
        options.push("-no-pie");
    }
    // Half of the linker's time would go to reading libraries and a plug-in that are not needed.
    if family != Family::Clang {
        options.push("-fno-use-linker-plugin");
    }
    if calls.may_need_mathematics() {
        options.push("-lm");
    }
    options
}

/// The program that [`run_linker`] has left in `folder`. `console` is [`Console::Fast`] or [`Console::Plain`].
pub fn program_in(
    build: &Build,
    folder: TempDir,
    unset: Vec<UnsetVariable>,
    console: fn(Arc<Built>) -> Console,
) -> Result<Program, Error> {
    let toolchain = &build.toolchain;
    let path = folder.path().join(PROGRAM);
    let built = Built::new(make_runnable(&path)?, build.files.clone(), unset);
    let mut confinement = toolchain.confinement(vec![path.clone()], PROGRAM_MEMORY);
    if let Some(confinement) = &mut confinement {
        confinement.single_process = true;
    }
    let cancel = toolchain.cancel.clone();
    let launch = Launch { program: path, args: Vec::new(), env: Vec::new(), confinement, cancel };
    Ok(Program::new(toolchain, launch, console(Arc::new(built)), folder))
}

/// Lets the linker's output run, unless it is too large, and gives its bytes.
fn make_runnable(program: &Path) -> Result<Vec<u8>, Error> {
    let image = retry(|| fs::read(program))?;
    let size = object::File::parse(&*image).map(|file| file.sections().map(|section| section.size()).sum::<u64>());
    if size.is_ok_and(|size| size > MOST_STATIC_DATA) {
        return Err(compile_error::too_large());
    }
    let_run(program)?;
    // Without the flags for random addresses, an address that it prints is the same in every run.
    #[cfg(windows)]
    if let Ok(header) = object::pe::ImageDosHeader::parse(&*image) {
        const DLL_CHARACTERISTICS: usize = 94;
        let mut fixed = image.clone();
        if let Some(flags) = fixed.get_mut(header.nt_headers_offset() as usize + DLL_CHARACTERISTICS) {
            *flags &= !0x60;
        }
        retry(|| fs::write(program, &fixed))?;
    }
    Ok(image)
}

/// A confined linker cannot change modes.
pub fn let_run(program: &Path) -> std::io::Result<()> {
    cfg_select! {
        unix => fs::set_permissions(program, std::os::unix::fs::PermissionsExt::from_mode(0o700)),
        _ => program.metadata().map(drop),
    }
}
