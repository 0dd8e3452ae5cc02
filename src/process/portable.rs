//! Runs a process with the standard library alone: by the wall clock, and unconfined.

use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use super::{Crash, Ending, Launch, Limits, Run};
use crate::interrupt;

static RUNNING: Mutex<Vec<Weak<Mutex<Child>>>> = Mutex::new(Vec::new());

pub fn confinement_gap() -> Option<&'static str> {
    Some("programs are not confined: that needs Linux")
}

pub fn try_confinement() -> io::Result<()> {
    Ok(())
}

pub fn end_all() {
    for child in RUNNING.lock().expect("no holder panics").iter().filter_map(Weak::upgrade) {
        end(&child);
    }
}

fn end(child: &Mutex<Child>) {
    let mut child = child.lock().expect("no holder panics");
    _ = child.kill();
    _ = child.wait();
}

pub struct Worker<'a> {
    launch: &'a Launch,
    folder: &'a Path,
}

impl<'a> Worker<'a> {
    pub fn new(launch: &'a Launch, folder: &'a Path) -> io::Result<Self> {
        Ok(Self { launch, folder })
    }

    /// The streams are files, which need no thread to drain them.
    pub fn run(&mut self, input: &[u8], limits: Limits) -> io::Result<Run> {
        let (mut stdin, mut stdout, mut stderr) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        let mut command = Command::new(&self.launch.program);
        command.args(&self.launch.args).envs(self.launch.env.iter().cloned()).current_dir(self.folder);
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let child = {
            let _uninterrupted = interrupt::postpone();
            let child = Arc::new(Mutex::new(command.spawn()?));
            let mut running = RUNNING.lock().expect("no holder panics");
            running.retain(|child| child.strong_count() > 0);
            running.push(Arc::downgrade(&child));
            child
        };
        let start = Instant::now();
        let ending = loop {
            let status = child.lock().expect("no holder panics").try_wait()?;
            match status.map(|status| status.code()) {
                _ if stdout.metadata()?.len().max(stderr.metadata()?.len()) > limits.output as u64 => {
                    break Ending::Floods;
                }
                Some(Some(code)) => break Ending::Exited(code),
                Some(None) => break Ending::Crashes(Crash::OtherSignal),
                None if start.elapsed() > limits.time => break Ending::Spins,
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        };
        end(&child);
        drop(interrupt::postpone());
        let contents = |file: &mut std::fs::File| {
            let mut bytes = Vec::new();
            file.rewind().and_then(|()| file.take(limits.output as u64).read_to_end(&mut bytes)).map(|_| bytes)
        };
        let (output, errors) = (contents(&mut stdout)?, contents(&mut stderr)?);
        Ok(Run { output, reads: None, ending, errors, left_children: false, processor_time: start.elapsed() })
    }
}
