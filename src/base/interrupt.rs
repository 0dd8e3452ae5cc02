//! What happens on Ctrl-C, on a request to terminate, or when the window is closed: files being written are finished,
//! and then the command cleans up.

use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

static GATE: RwLock<()> = RwLock::new(());

/// It gives the status to exit with.
static LAST_WORK: Mutex<Option<Box<dyn FnMut() -> i32 + Send>>> = Mutex::new(None);

/// Holds off an interruption until the guard is dropped. A thread must not hold two.
pub fn postpone() -> RwLockReadGuard<'static, ()> {
    GATE.read().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// On an interruption, runs `clean_up` and exits with the status that it returns.
/// From then on, every call of [`postpone`] waits for the exit.
pub fn on_interrupt(mut clean_up: impl FnMut() -> i32 + Send + 'static) -> Result<(), ctrlc::Error> {
    before_exit(move || {
        // The gate stays closed until the process has ended.
        std::mem::forget(GATE.write());
        clean_up()
    })
}

/// Like [`on_interrupt`], for work that must itself write a file, and so cannot shut out [`postpone`].
pub fn before_exit(work: impl FnMut() -> i32 + Send + 'static) -> Result<(), ctrlc::Error> {
    // An interruption that comes at once waits for this lock, and so finds the work.
    let mut last_work = LAST_WORK.lock().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: it only sets what a signal does. Under `nohup` a hang-up is ignored, and must stay so.
    #[cfg(target_os = "linux")]
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    #[cfg(target_os = "linux")]
    let is_under_nohup = ignore_hang_up() == libc::SIG_IGN;
    ctrlc::set_handler(finish_and_exit)?;
    *last_work = Some(Box::new(work));
    #[cfg(target_os = "linux")]
    if is_under_nohup {
        ignore_hang_up();
    }
    #[cfg(windows)]
    window::finish_on_closing().map_err(ctrlc::Error::System)?;
    Ok(())
}

/// The lock is held until the exit, so a second interruption does not cut the first one's work short.
fn finish_and_exit() {
    let mut last_work = LAST_WORK.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(work) = last_work.as_mut() {
        std::process::exit(work());
    }
}

/// When the console's window is closed, Windows ends the process as soon as a handler returns, or after five seconds.
/// The handler of `ctrlc` only wakes another thread and returns at once, so ours does the work before it returns.
#[cfg(windows)]
mod window {
    use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};
    use windows_sys::core::BOOL;

    /// Windows calls the newest handler first, so this must follow `ctrlc::set_handler`.
    pub fn finish_on_closing() -> std::io::Result<()> {
        // SAFETY: the handler is a plain function, which lives as long as the process.
        let is_added = unsafe { SetConsoleCtrlHandler(Some(on_event), 1) } != 0;
        if is_added { Ok(()) } else { Err(std::io::Error::last_os_error()) }
    }

    /// Windows runs it on a new thread. The result 0 passes the other events on to `ctrlc`.
    unsafe extern "system" fn on_event(event: u32) -> BOOL {
        if event == CTRL_CLOSE_EVENT {
            super::finish_and_exit();
        }
        0
    }
}
