//! Threads for workers.

use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering};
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

/// Does the work on each item, `jobs` at a time, and gives the results in order. An error stops it.
pub fn in_parallel<T: Sync, R: Send, E: Send>(
    jobs: usize,
    items: &[T],
    work: impl Fn(&T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    if jobs.min(items.len()) <= 1 {
        return items.iter().map(work).collect();
    }
    let next = AtomicUsize::new(0);
    let share = || {
        let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let stop = |_: &E| next.store(items.len(), Ordering::Relaxed);
        indexes.map_while(|index| Some((index, work(items.get(index)?).inspect_err(stop)))).collect::<Vec<_>>()
    };
    let mut results: Vec<_> = on_new_threads(jobs.min(items.len()), share).into_iter().flatten().collect();
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// How many more threads or processes, up to `most`, can exist at once. Trying it covers every kind of limit.
pub fn room_for_tasks(most: usize) -> usize {
    let gate = RwLock::new(());
    thread::scope(|scope| {
        let closed = gate.write();
        let start = || thread::Builder::new().stack_size(64 << 10).spawn_scoped(scope, || drop(gate.read()));
        let threads: Vec<_> = (0..most).map_while(|_| start().ok()).collect();
        drop(closed);
        // Only a join waits until a thread has left its place.
        threads.into_iter().flat_map(|thread| thread.join()).count()
    })
}
