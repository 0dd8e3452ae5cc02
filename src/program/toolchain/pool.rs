//! Lends any thread a worker with a working folder of its own.

use std::io;
use std::path::Path;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, thread};

use crate::base::retry::retry;
use crate::program::process::{Launch, Limits, Resident, Run, Worker};

pub struct Pool {
    launch: Arc<Launch>,
    idle: Mutex<Vec<Slot>>,
    /// It holds the program's files and the working folders, so it comes last and is dropped after the slots.
    folder: tempfile::TempDir,
}

type Job = Box<dyn FnOnce(&mut Worker) + Send>;

/// A worker restricts its thread for good, so each has a thread of its own, which ends with the slot.
pub struct Slot {
    resident: Option<Resident>,
    jobs: Sender<Job>,
    folder: tempfile::TempDir,
}

impl Pool {
    pub fn new(launch: Launch, folder: tempfile::TempDir) -> Self {
        Self { launch: Arc::new(launch), idle: Mutex::default(), folder }
    }

    /// Calls `work` with an idle slot, or else a new one.
    pub fn with<T>(&self, work: impl FnOnce(&mut Slot) -> io::Result<T>) -> io::Result<T> {
        self.launch.cancel.check()?;
        let idle_slots = || self.idle.lock().expect("no holder panics");
        // The lock is let go before a new slot starts its thread.
        let idle_slot = idle_slots().pop();
        let mut slot = match idle_slot {
            Some(slot) => slot,
            None => Slot::new(self.launch.clone(), self.folder.path())?,
        };
        let result = work(&mut slot)?;
        idle_slots().push(slot);
        Ok(result)
    }
}

impl Slot {
    fn new(launch: Arc<Launch>, parent: &Path) -> io::Result<Self> {
        let folder = tempfile::tempdir_in(parent)?;
        let path = folder.path().to_owned();
        let (jobs, queue) = channel::<Job>();
        let (report, started) = channel();
        thread::Builder::new().spawn(move || match Worker::new(&launch, &path) {
            Ok(mut worker) => {
                _ = report.send(Ok(()));
                for job in queue {
                    job(&mut worker);
                }
            }
            Err(error) => _ = report.send(Err(error)),
        })?;
        started.recv().map_err(io::Error::other)??;
        Ok(Self { resident: None, jobs, folder })
    }

    pub fn on_its_thread<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Worker) -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let (report, result) = channel();
        _ = self.jobs.send(Box::new(move |worker| _ = report.send(job(worker))));
        result.recv().map_err(io::Error::other)?
    }

    /// Runs a new process to its end.
    pub fn run(&self, input: Vec<u8>, limits: Limits) -> io::Result<Run> {
        let run = self.on_its_thread(move |worker| worker.run(&input, limits))?;
        self.empty_folder()?;
        Ok(run)
    }

    /// Asks the process that the slot keeps, and starts one if there is none.
    pub fn exchange(&mut self, request: &[u8], longest_reply: usize, patience: Duration) -> Option<Vec<u8>> {
        if self.resident.is_none() {
            self.resident = self.on_its_thread(|worker| worker.start()).ok();
        }
        self.resident.as_mut()?.exchange(request, longest_reply, patience)
    }

    pub fn end_resident(&mut self) {
        self.resident = None;
    }

    /// A file that one run saves, such as a score, must not reach the next.
    pub fn empty_folder(&self) -> io::Result<()> {
        for entry in self.folder.path().read_dir()? {
            let path = entry?.path();
            retry(|| fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)))?;
        }
        Ok(())
    }
}
