//! Ends the processes of one piece of work, and no others.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Its clones are one switch. Once that is set, each process that was launched with it ends, and gives no result.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// The longest that a wait goes on without a look at the switch.
    pub(super) const TICK: Duration = Duration::from_millis(20);

    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn check(&self) -> io::Result<()> {
        if self.is_set() { Err(io::Error::other("it was cancelled")) } else { Ok(()) }
    }
}
