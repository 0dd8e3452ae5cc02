//! Starts and stops wine, in a prefix of our own, which leaves the user's untouched.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use super::Error;
use super::find::find;
use crate::base::interrupt;

/// Names a folder in which the prefix is kept from one command to the next.
const CACHE: &str = "TTT_WINE_CACHE";
const PREFIX: &str = "wine";

/// Wine, with its prefix set up.
pub struct Wine {
    pub program: PathBuf,
    /// This folder holds the prefix and the server's socket.
    home: PathBuf,
    /// A command prompt that waits on a pipe of ours. It keeps wine's server up between runs, and lets it go when we do.
    _keep_alive: Child,
}

impl Wine {
    pub fn start(scratch: &Path) -> Result<Self, Error> {
        let missing =
            || Error::Machine("running an exe needs wine. On Debian or Ubuntu: apt-get install wine wine64".into());
        let program = find("wineserver").and(find("wine")).ok_or_else(missing)?;
        // Until its server is up, wine cannot be told to stop.
        let _uninterrupted = interrupt::postpone();
        let home = env::var_os(CACHE).filter(|cache| !cache.is_empty()).map_or(scratch.into(), PathBuf::from);
        let unusable = |error| Error::Machine(format!("cannot keep wine's files in {}: {error}", home.display()));
        let home = fs::create_dir_all(home.join(PREFIX)).and_then(|()| home.canonicalize()).map_err(unusable)?;
        // Two commands must not set up one prefix at once.
        let lock = fs::File::create(home.join("wine.lock"))?;
        lock.lock()?;
        let mut prompt = command(&program, &home).arg("cmd").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        // The prompt's first byte comes when the prefix is ready.
        match prompt.stdout.as_mut().map(|stdout| stdout.read_exact(&mut [0])) {
            Some(Ok(())) => Ok(Self { program, home, _keep_alive: prompt }),
            _ => Err(Error::Machine(format!("wine did not start. It needs about 1 GB in {}", home.display()))),
        }
    }

    pub fn env(&self) -> Vec<(&'static str, OsString)> {
        settings(&self.home)
    }

    /// Without its 32-bit half, wine runs a 32-bit exe by printing nothing and exiting with 0.
    pub fn require_32_bits(&self) -> Result<(), Error> {
        let libraries = self.home.join(PREFIX).join("drive_c/windows/syswow64");
        if !libraries.exists() || libraries.join("kernel32.dll").exists() {
            return Ok(());
        }
        let last_step = match env::var_os(CACHE) {
            Some(_) => format!(", then empty the folder that {CACHE} names"),
            None => String::new(),
        };
        Err(Error::Machine(format!(
            "it is a 32-bit exe, and wine32 is not installed. On Debian or Ubuntu, run as root: \
             `dpkg --add-architecture i386 && apt-get update && apt-get install wine32:i386`{last_step}"
        )))
    }
}

/// Ends every process of the prefix in `scratch`, if there is one. A kept prefix may be in use by another command;
/// its server ends by itself a few seconds after the last.
pub fn stop(scratch: &Path) {
    if let Ok(home) = scratch.canonicalize()
        && home.join(PREFIX).exists()
        && let Some(server) = find("wineserver")
    {
        // The first call kills them, and the second waits until they are gone.
        for flag in ["-k", "-w"] {
            _ = command(&server, &home).arg(flag).status();
        }
    }
}

/// `home` must not end in a slash, or Debian's wine and its server look for each other in different folders.
fn settings(home: &Path) -> Vec<(&'static str, OsString)> {
    vec![
        ("WINEPREFIX", home.join(PREFIX).into()),
        ("TMPDIR", home.into()),
        ("XDG_RUNTIME_DIR", home.into()),
        ("DISPLAY", "".into()),
        // Otherwise wine cannot open a path that is not ASCII.
        ("LC_ALL", "C.UTF-8".into()),
        ("WINEDEBUG", "-all".into()),
        ("WINEDLLOVERRIDES", "mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d".into()),
    ]
}

fn command(program: &Path, home: &Path) -> Command {
    let mut command = Command::new(program);
    command.envs(settings(home)).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}
