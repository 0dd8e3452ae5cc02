//! Outlasts a passing failure, such as a virus scanner's lock on a new file.

use std::io;
use std::time::Duration;

/// The last of the pauses, which double. Together they take eight seconds where virus scanners are usual.
const LONGEST_PAUSE: Duration = Duration::from_millis(if cfg!(windows) { 4096 } else { 64 });

/// Calls `attempt` until it succeeds, or gives its last error.
pub fn retry<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let mut pause = Duration::from_millis(1);
    loop {
        match attempt() {
            Err(_) if pause <= LONGEST_PAUSE => std::thread::sleep(pause),
            result => return result,
        }
        pause *= 2;
    }
}
