//! Starts without a typed command: with a C file alone, or from Windows' Explorer.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use crate::base::files::has_extension;

/// The arguments, with `gui` put in where a C file comes first, or where Explorer started `ttt`.
pub fn arguments() -> Vec<OsString> {
    let mut args: Vec<_> = wild::args_os().collect();
    if is_for_page(args.get(1)) {
        args.insert(args.len().min(1), "gui".into());
    }
    args
}

fn is_for_page(first_argument: Option<&OsString>) -> bool {
    let Some(first) = first_argument else { return has_own_console() };
    if first.as_encoded_bytes().starts_with(b"-") {
        return false;
    }
    let path = Path::new(first);
    let is_dropped_file = has_own_console() && path.extension().is_some() && path.is_file();
    has_extension(path, "c") || is_dropped_file
}

/// Keeps an error on the screen, where the window would close with `ttt`.
pub fn hold_window() {
    if has_own_console() {
        super::tell("press Enter to close this window");
        _ = io::stdin().read_line(&mut String::new());
    }
}

/// Whether Windows made a console for `ttt` alone, as it does for a double click or a dropped file.
#[cfg(windows)]
pub fn has_own_console() -> bool {
    use std::io::IsTerminal;
    let mut ids = [0; 2];
    // SAFETY: the count is that of `ids`.
    let processes = unsafe { windows_sys::Win32::System::Console::GetConsoleProcessList(ids.as_mut_ptr(), 2) };
    processes == 1 && io::stdin().is_terminal() && io::stdout().is_terminal()
}

#[cfg(not(windows))]
pub fn has_own_console() -> bool {
    false
}
