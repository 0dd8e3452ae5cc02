//! The folder for one command's temporary files.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::base::retry::retry;

/// Makes a folder that only the user can enter, and in which programs can run.
pub fn create() -> io::Result<PathBuf> {
    let mut builder = tempfile::Builder::new();
    builder.prefix("ttt-");
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let usual = std::path::absolute(env::temp_dir())?;
    // MinGW's tools cannot open a path outside the system's code page, as in the TEMP of a user with a Chinese name.
    let folder = if cfg!(windows)
        && !usual.as_os_str().is_ascii()
        && let Some(windows) = env::var_os("SystemRoot")
        && let Ok(folder) = builder.tempdir_in(Path::new(&windows).join("Temp"))
    {
        folder
    } else {
        builder.tempdir_in(&usual)?
    };
    #[cfg(target_os = "linux")]
    if rustix::fs::statvfs(folder.path())?.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC) {
        return Err(io::Error::other(format!("{} is mounted noexec, so no program can run there", usual.display())));
    }
    Ok(folder.keep())
}

pub fn remove(folder: &Path) {
    // During an interruption, other threads may still be adding files.
    _ = retry(|| if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) });
}
