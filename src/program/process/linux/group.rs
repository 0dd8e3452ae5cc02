//! A program's process group, which ends with its run, or with us.

use std::io;
use std::os::fd::OwnedFd;
use std::sync::{Mutex, MutexGuard, Once};
use std::time::Duration;

use rustix::process::{self, Pid, PidfdFlags, Signal, WaitId, WaitIdOptions, WaitOptions};

use crate::base::interrupt;
use crate::program::process::{Crash, Ending};

static RUNNING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<Pid>> {
    RUNNING.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// Ends every group that still runs.
pub fn end_all() {
    for leader in std::mem::take(&mut *running()) {
        _ = process::kill_process_group(leader, Signal::KILL);
        reap(leader);
    }
}

/// Waits for every process left in a group, and says whether there was one.
fn reap(leader: Pid) -> bool {
    let mut found_one = false;
    while rustix::io::retry_on_intr(|| process::waitpgid(leader, WaitOptions::empty())).is_ok() {
        found_one = true;
    }
    found_one
}

pub struct Group {
    leader: Pid,
    exit: Option<OwnedFd>,
    ended: bool,
}

pub struct End {
    pub ending: Ending,
    pub left_children: bool,
    pub processor_time: Duration,
    pub peak_memory: u64,
}

impl Group {
    /// `spawn` starts a process that leads a new group.
    pub fn start(spawn: impl FnOnce() -> io::Result<Pid>) -> io::Result<Self> {
        // Orphans come to us rather than to init, so that we know when the last has gone.
        static ADOPT: Once = Once::new();
        ADOPT.call_once(|| _ = process::set_child_subreaper(Some(process::getpid())));
        let _uninterrupted = interrupt::postpone();
        let leader = spawn()?;
        running().push(leader);
        Ok(Self { leader, exit: process::pidfd_open(leader, PidfdFlags::empty()).ok(), ended: false })
    }

    pub fn leader(&self) -> Pid {
        self.leader
    }

    /// Becomes readable when the leader exits. Kernels before 5.3 have none.
    pub fn exit(&self) -> Option<&OwnedFd> {
        self.exit.as_ref()
    }

    /// The leader is left a zombie, which keeps the group's number from being reused.
    pub fn has_exited(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(process::waitid(WaitId::Pid(self.leader), options), Ok(None))
    }

    pub fn signal(&self, signal: Signal) {
        _ = process::kill_process_group(self.leader, signal);
    }

    pub fn end(mut self) -> End {
        self.kill()
    }

    fn kill(&mut self) -> End {
        // After an interruption this waits for the exit: a run that we cut short must give no verdict.
        let _uninterrupted = interrupt::postpone();
        self.ended = true;
        self.signal(Signal::KILL);
        // Unconfined, the leader may have left its group.
        _ = process::kill_process(self.leader, Signal::KILL);
        running().retain(|leader| *leader != self.leader);
        let mut status = 0;
        // SAFETY: `rusage` is plain numbers, and `wait4` writes only to the two places given.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            while libc::wait4(self.leader.as_raw_pid(), &mut status, 0, &mut usage) < 0
                && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
            {}
            usage
        };
        let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        End {
            ending: ending(status),
            left_children: reap(self.leader),
            processor_time: time(usage.ru_utime) + time(usage.ru_stime),
            peak_memory: usage.ru_maxrss as u64 * 1024,
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if !self.ended {
            self.kill();
        }
    }
}

fn ending(status: i32) -> Ending {
    if libc::WIFEXITED(status) {
        return Ending::Exited(libc::WEXITSTATUS(status));
    }
    Ending::Crashes(match libc::WTERMSIG(status) {
        libc::SIGSEGV | libc::SIGBUS => Crash::SegmentationFault,
        libc::SIGFPE => Crash::DivisionByZero,
        libc::SIGABRT => Crash::Abort,
        libc::SIGXFSZ => Crash::FileTooLarge,
        libc::SIGILL | libc::SIGTRAP => Crash::IllegalInstruction,
        libc::SIGXCPU => return Ending::Spins,
        _ => Crash::OtherSignal,
    })
}
