//! The bare build: what this machine's compiler makes of the files, run like any native program.
//!
//! It takes the plain build's place on Linux where no Code::Blocks is followed, so that a verdict is that of gcc and `cmp`.
//! All that is added to it is `shim/library/bare.c`.

use std::ffi::OsString;

use super::build::{Build, WITH_LINES};
use super::compile::Family;
use super::link::PROGRAM;
use super::shim::Library;
use super::{Console, Error, Program, link, warnings};
use crate::program::process::{Confinement, Launch};

const MEMORY: u64 = 512 << 20;

pub fn build(build: &Build) -> Result<Program, Error> {
    let toolchain = &build.toolchain;
    let folder = build.folder_with(&build.files)?;
    let mut options = build.plain_options(&[&["-Wall", "-o", PROGRAM], WITH_LINES].concat());
    if build.family != Family::Clang {
        options.push("-fno-use-linker-plugin".into());
    }
    let mut inputs: Vec<_> = build.units().map(OsString::from).collect();
    inputs.extend(["-x".into(), "none".into(), Library::bare(build)?.object.clone().into(), "-lm".into()]);
    let compiled = build.run_compiler(folder.path(), options, inputs)?;
    compiled.require_success(&build.files)?;

    let path = folder.path().join(PROGRAM);
    link::let_run(&path)?;
    let mut env = Vec::new();
    if toolchain.environment.drops_clears() {
        env.push(("TTT_DROPS_CLEARS", "1".into()));
    }
    // No limit on processes binds root, so a student's program that forks without end could stop a whole class.
    let confinement = toolchain.confinement(vec![path.clone()], MEMORY);
    let confinement = confinement.map(|confinement| Confinement { single_process: true, ..confinement });
    let launch = Launch { program: path, args: Vec::new(), env, confinement, cancel: toolchain.cancel.clone() };
    let warnings = warnings::read(&compiled.log, &build.files);
    Ok(Program { warnings, ..Program::new(toolchain, launch, Console::Nothing, folder) })
}
