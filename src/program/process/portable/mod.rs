//! Runs a process outside Linux, where it is limited but not confined.

#[cfg(windows)]
#[path = "windows/mod.rs"]
mod group;
#[cfg(not(windows))]
#[path = "unix.rs"]
mod group;
mod resident;

pub use group::end_all;
pub use resident::Resident;

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, iter};

use super::{Ending, LOG_ALLOWANCE, Launch, Limits, Run};
use crate::base::interrupt;
use crate::base::retry::retry;
use group::Group;

pub fn confinement_gap() -> Option<&'static str> {
    Some("programs are not confined: that needs Linux")
}

pub fn fixes_addresses() -> bool {
    false
}

pub fn try_confinement() -> io::Result<()> {
    Ok(())
}

pub struct Worker<'a> {
    launch: &'a Launch,
    folder: &'a Path,
    /// Files need no thread to drain them. They serve every run, since a virus scanner reads each new one.
    streams: [File; 3],
}

impl<'a> Worker<'a> {
    pub fn new(launch: &'a Launch, folder: &'a Path) -> io::Result<Self> {
        Ok(Self { launch, folder, streams: [tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?] })
    }

    /// A start that fails is tried again, unless the program's file is at fault.
    pub fn run(&mut self, input: &[u8], limits: Limits) -> io::Result<Run> {
        retry(|| match self.run_once(input, limits) {
            Err(error) if error.kind() != io::ErrorKind::InvalidData && !self.launch.cancel.is_set() => Err(error),
            result => Ok(result),
        })?
    }

    pub fn start(&mut self) -> io::Result<Resident> {
        let ((requests_end, requests), (replies, replies_end)) = (io::pipe()?, io::pipe()?);
        let group = self.spawn(requests_end.into(), replies_end.into(), Stdio::null())?;
        Resident::new(group, self.launch.cancel.clone(), requests, replies)
    }

    fn run_once(&self, input: &[u8], limits: Limits) -> io::Result<Run> {
        for (mut stream, bytes) in iter::zip(&self.streams, [input, b"", b""]) {
            stream.set_len(0)?;
            stream.rewind()?;
            stream.write_all(bytes)?;
            stream.rewind()?;
        }
        let [stdin, stdout, stderr] = &self.streams;
        let mut group =
            self.spawn(stdin.try_clone()?.into(), stdout.try_clone()?.into(), stderr.try_clone()?.into())?;
        let (most_output, most_errors) = (limits.output as u64, (limits.output + LOG_ALLOWANCE) as u64);
        let ending = loop {
            self.launch.cancel.check()?;
            let ending = group.wait_briefly(limits.time)?;
            if stdout.metadata()?.len() > most_output || stderr.metadata()?.len() > most_errors {
                break Ending::Floods;
            }
            if let Some(ending) = ending {
                break ending;
            }
        };
        let processor_time = group.processor_time();
        drop(group);
        // After an interruption this waits for the exit: a run that we cut short must give no verdict.
        drop(interrupt::postpone());
        let (output, errors) = (contents(stdout, most_output + 1)?, contents(stderr, most_errors)?);
        Ok(Run { ending, errors, processor_time, ..Run::recorded(output) })
    }

    fn spawn(&self, stdin: Stdio, stdout: Stdio, stderr: Stdio) -> io::Result<Group> {
        let mut command = Command::new(&self.launch.program);
        // Windows looks for DLLs on PATH, and gcc's own programs need those beside gcc.
        let path = env::var_os("PATH").unwrap_or_default();
        let folders = self.launch.program.parent().map(Path::to_owned).into_iter().chain(env::split_paths(&path));
        command.env("PATH", env::join_paths(folders).unwrap_or(path.clone()));
        command.envs(["TMP", "TEMP", "TMPDIR"].map(|name| (name, self.folder))).envs(self.launch.env.iter().cloned());
        command.args(&self.launch.args).current_dir(self.folder).stdin(stdin).stdout(stdout).stderr(stderr);
        let _uninterrupted = interrupt::postpone();
        Group::start(command, self.launch.confinement.as_ref().map(|confinement| confinement.memory))
    }
}

fn contents(mut file: &File, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
