//! Threads for workers.

use std::io;
use std::sync::RwLock;
use std::thread;

/// A worker gives up some of its thread's rights for good, so each needs a thread of its own.
pub fn on_new_threads<T: Send>(count: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let threads: Vec<_> = (0..count).map(|_| scope.spawn(&work)).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

/// Whether `count` more threads or processes can exist at once. Trying it covers every kind of limit.
pub fn try_tasks(count: usize) -> io::Result<()> {
    let gate = RwLock::new(());
    thread::scope(|scope| {
        let _closed = gate.write();
        let start = || thread::Builder::new().stack_size(64 << 10).spawn_scoped(scope, || drop(gate.read()));
        (0..count).try_for_each(|_| start().map(drop))
    })
}
