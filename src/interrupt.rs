//! What happens on Ctrl-C or a request to terminate: files being written are finished, then the command cleans up.

use std::sync::{RwLock, RwLockReadGuard};

static GATE: RwLock<()> = RwLock::new(());

/// Holds off an interruption until the guard is dropped. A thread must not hold two.
pub fn postpone() -> RwLockReadGuard<'static, ()> {
    GATE.read().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// On an interruption, runs `clean_up` and exits with the status that it returns.
/// From then on, every call of [`postpone`] waits for the exit.
pub fn on_interrupt(mut clean_up: impl FnMut() -> i32 + Send + 'static) -> Result<(), ctrlc::Error> {
    // SAFETY: it only sets what a signal does. Under `nohup` a hang-up is ignored, and must stay so.
    #[cfg(target_os = "linux")]
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    #[cfg(target_os = "linux")]
    let is_under_nohup = ignore_hang_up() == libc::SIG_IGN;
    ctrlc::set_handler(move || {
        let _closed = GATE.write();
        std::process::exit(clean_up());
    })?;
    #[cfg(target_os = "linux")]
    is_under_nohup.then(ignore_hang_up);
    Ok(())
}
