//! Prepares a ready-built program or a script.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::compile::Compiler;
use super::find::{installation, search_path};
use super::{Console, Error, Program, Toolchain};
use crate::base::files::has_any_extension;
use crate::program::process::Launch;

/// Interpreters need more than a C program does.
const MEMORY: u64 = 1 << 30;

/// `magic` holds the first four bytes of the file.
pub fn prepare(toolchain: &Toolchain, path: &Path, magic: &[u8]) -> Result<Program, Error> {
    let is_script = magic.starts_with(b"#!");
    if cfg!(target_os = "linux") && !is_script && magic != b"\x7fELF" {
        return Err(Error::Unusable(
            "it is neither a .c file, nor an executable, nor a script that starts with #!".into(),
        ));
    }
    if cfg!(windows) && !has_any_extension(path, &["bat", "cmd"]) {
        return Err(Error::Unusable("it is neither a .c file, nor an exe, nor a batch file".into()));
    }
    #[cfg(unix)]
    if std::os::unix::fs::PermissionsExt::mode(&path.metadata()?.permissions()) & 0o111 == 0 {
        return Err(Error::Unusable("it may not be executed; `chmod +x` allows that".into()));
    }
    let folder = toolchain.new_folder()?;
    let tools = folder.path().join("tools");
    let drops_clears = toolchain.environment.drops_clears();
    write_console_commands(&tools, drops_clears)?;
    let search = std::env::join_paths([tools.clone()].into_iter().chain(search_path())).unwrap_or_default();
    // Unbuffered, Python's text stays ahead of a clear that a child process prints.
    let mut env: Vec<(_, OsString)> =
        vec![("PATH", search), ("TERM", "xterm".into()), ("PYTHONUNBUFFERED", "1".into())];
    let mut readable = vec![path.to_owned(), tools.clone()];
    if is_script {
        readable.extend(files_of_interpreters(path));
    } else if calls_system(path) {
        let mut args = vec!["-shared", "-fPIC", "-nostartfiles", "-pipe", "-o", "preload.so"];
        if drops_clears {
            args.push("-DDROPS_CLEARS");
        }
        Compiler::host()?.build_ours(toolchain, &tools, "preload.c", &args)?;
        // The path starts at the program's working folder, since the loader would cut a full path at its first space.
        env.push(("LD_PRELOAD", "../tools/preload.so".into()));
    }
    let launch = Launch {
        program: path.to_owned(),
        args: Vec::new(),
        env,
        confinement: toolchain.confinement(readable, MEMORY),
        cancel: toolchain.cancel.clone(),
    };
    Ok(Program::new(toolchain, launch, Console::Nothing, folder))
}

/// Makes a folder with scripts that stand in for the commands which a console program runs.
fn write_console_commands(folder: &Path, drops_clears: bool) -> io::Result<()> {
    fs::create_dir(folder)?;
    let clear = if drops_clears { ":" } else { "printf '\\f'" };
    for (name, body) in [("cls", clear), ("clear", clear), ("pause", ":")] {
        let mut options = fs::File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
        let mut script = options.write(true).create_new(true).open(folder.join(name))?;
        writeln!(script, "#!/bin/sh\n{body}")?;
    }
    Ok(())
}

/// What a script's interpreter may have to read. A folder that holds the script itself is the user's, and stays closed.
fn files_of_interpreters(script: &Path) -> Vec<PathBuf> {
    let mut readable = Vec::new();
    // Debian keeps the settings of each Java in a folder of its own.
    if let Ok(entries) = fs::read_dir("/etc") {
        let settings = entries.flatten().map(|entry| entry.path());
        readable.extend(settings.filter(|path| path.to_string_lossy().starts_with("/etc/java")));
    }
    let installations = search_path().filter_map(|bin| installation(&bin));
    readable.extend(installations.filter(|installation| !script.starts_with(installation)));
    readable
}

/// Whether an ELF program takes `system` from a shared C library.
fn calls_system(path: &Path) -> bool {
    use object::{Object, ObjectSymbol};
    let Ok(file) = fs::File::open(path) else { return false };
    let cache = object::ReadCache::new(file);
    object::File::parse(&cache).is_ok_and(|elf| elf.dynamic_symbols().any(|symbol| symbol.name() == Ok("system")))
}
