//! The one way to run things side by side.

use std::io;
use std::num::NonZero;
use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, ScopedJoinHandle};

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Does the work on each item, `jobs` at a time, and gives the results in order. An error stops it.
pub fn try_map<T: Sync, R: Send, E: Send>(
    jobs: usize,
    items: &[T],
    work: impl Fn(&T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let next = AtomicUsize::new(0);
    let work_until_done = || {
        let mut results = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { return results };
            let result = work(item);
            if result.is_err() {
                // No thread takes another item.
                next.store(items.len(), Ordering::Relaxed);
            }
            results.push((index, result));
        }
    };
    let mut results = thread::scope(|scope| {
        let mut threads = Vec::new();
        for _ in 1..jobs.min(items.len()) {
            let Ok(thread) = thread::Builder::new().spawn_scoped(scope, work_until_done) else { break };
            threads.push(thread);
        }
        // The caller takes part, so a machine that is out of threads is only slower.
        let mut results = work_until_done();
        for thread in threads {
            results.extend(finish(thread));
        }
        results
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

pub fn map<T: Sync, R: Send>(jobs: usize, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let Ok(results) = try_map(jobs, items, |item| Ok::<_, std::convert::Infallible>(work(item)));
    results
}

/// Does both at once, or in turn if the machine is out of threads.
pub fn join<A: Send, B>(first: impl Fn() -> A + Sync, second: impl FnOnce() -> B) -> (A, B) {
    thread::scope(|scope| {
        let thread = thread::Builder::new().spawn_scoped(scope, &first);
        let second_result = second();
        let first_result = match thread {
            Ok(thread) => finish(thread),
            Err(_) => first(),
        };
        (first_result, second_result)
    })
}

/// Does the work on a new thread, for work that gives up some of its thread's rights for good.
pub fn on_own_thread<T: Send>(work: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
    thread::scope(|scope| finish(thread::Builder::new().spawn_scoped(scope, work)?))
}

fn finish<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// How many more threads or processes, up to `most`, can exist at once. Trying it covers every kind of limit.
pub fn room_for_tasks(most: usize) -> usize {
    let gate = RwLock::new(());
    thread::scope(|scope| {
        // Each thread waits at the gate, so that all of them exist at once.
        let closed = gate.write();
        let start = || thread::Builder::new().stack_size(64 << 10).spawn_scoped(scope, || drop(gate.read()));
        let threads: Vec<_> = (0..most).map_while(|_| start().ok()).collect();
        drop(closed);
        // Only a join waits until a thread has left its place.
        let room = threads.len();
        for thread in threads {
            finish(thread);
        }
        room
    })
}
