//! Finds commands and C compilers.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::Error;

/// The folders of `PATH`, apart from relative ones.
pub fn search_path() -> impl Iterator<Item = PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).filter(|folder| folder.is_absolute()).collect::<Vec<_>>().into_iter()
}

/// Finds a command on `PATH`, or where Windows' installers put gcc, since they leave `PATH` alone.
pub fn find(command: impl AsRef<OsStr>) -> Option<PathBuf> {
    let folders = env::join_paths(search_path().chain(installed_compilers())).ok();
    let found = which::which_in(command, folders, env::current_dir().unwrap_or_default()).ok()?;
    #[cfg(windows)]
    let found = in_short_folder(&found).unwrap_or(found);
    Some(found)
}

/// The path through its folder's 8.3 name. Some builds of gcc cannot link from a folder such as `Program Files`.
#[cfg(windows)]
fn in_short_folder(path: &Path) -> Option<PathBuf> {
    use std::os::windows::ffi::{OsStrExt, OsStringExt};
    use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;
    let long: Vec<_> = path.parent()?.as_os_str().encode_wide().chain([0]).collect();
    let mut short = [0; 1024];
    // SAFETY: `long` ends in a null, and the size is that of `short`.
    let length = unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    let folder = OsString::from_wide(short.get(..length as usize).filter(|folder| !folder.is_empty())?);
    Some(Path::new(&folder).join(path.file_name()?))
}

/// The compiler and its first arguments: `$CC`, or else gcc.
pub fn host_compiler() -> Result<(PathBuf, Vec<OsString>), Error> {
    let chosen = env::var("CC").ok().filter(|cc| !cc.trim().is_empty()).unwrap_or_else(|| "gcc".into());
    // The path may hold spaces, with or without quotes, so the longest start that names a command is the compiler.
    let unquoted = chosen.trim().replace('"', "");
    let word_ends = unquoted.match_indices(char::is_whitespace).map(|(at, _)| at).chain([unquoted.len()]);
    for end in word_ends.rev() {
        let (command, args) = unquoted.split_at(end);
        if let Some(program) = find(command) {
            return Ok((program, args.split_whitespace().map(OsString::from).collect()));
        }
    }
    let remedy = if cfg!(windows) {
        "install Code::Blocks with MinGW (its download that ends in mingw-setup.exe), or set CC to gcc.exe's full path"
    } else {
        "install gcc, or name a compiler in CC"
    };
    Err(Error::Machine(format!("the C compiler `{chosen}` was not found: {remedy}")))
}

/// Code::Blocks' own compiler first, since that is the one that the student uses.
#[cfg(windows)]
fn installed_compilers() -> impl Iterator<Item = PathBuf> {
    use windows_registry::{CURRENT_USER, LOCAL_MACHINE};
    let registered = [CURRENT_USER, LOCAL_MACHINE]
        .into_iter()
        .filter_map(|root| root.open(r"Software\CodeBlocks").ok()?.get_string("Path").ok())
        .map(|codeblocks| Path::new(&codeblocks).join("MinGW"));
    let usual = [
        ("ProgramFiles", r"\CodeBlocks\MinGW"),
        ("ProgramFiles(x86)", r"\CodeBlocks\MinGW"),
        ("LOCALAPPDATA", r"\Programs\CodeBlocks\MinGW"),
        ("SystemDrive", r"\CodeBlocks\MinGW"),
        ("SystemDrive", r"\MinGW"),
        ("SystemDrive", r"\mingw64"),
        ("SystemDrive", r"\TDM-GCC-64"),
        ("SystemDrive", r"\msys64\ucrt64"),
        ("SystemDrive", r"\msys64\mingw64"),
    ];
    let usual = usual.into_iter().filter_map(|(variable, rest)| Some((env::var(variable).ok()? + rest).into()));
    registered.chain(usual).map(|mingw| mingw.join("bin"))
}

#[cfg(not(windows))]
fn installed_compilers() -> impl Iterator<Item = PathBuf> {
    std::iter::empty()
}

/// What a confined process must read to use the tools in `bin`: the installation around it, such as a
/// conda environment or pyenv. Never a folder that holds the user's home, the current folder or `~/.local`.
pub fn installation(bin: &Path) -> Option<PathBuf> {
    let home = env::home_dir();
    let private =
        [home.as_ref().map(|home| home.join(".local/share")), home, env::current_dir().ok(), Some(env::temp_dir())];
    let is_public = |folder: &Path| !private.iter().flatten().any(|private| private.starts_with(folder));
    let bin = bin.canonicalize().ok()?;
    if let Some(root) = bin.parent()
        && (root.join("lib").is_dir() || root.join("libexec").is_dir())
        && is_public(root)
    {
        return Some(root.to_owned());
    }
    is_public(&bin).then_some(bin)
}
