//! Starts a process, and confines it before its program is loaded.
//!
//! `std::process::Command` would `fork` for that, copying our page tables for every case. This does what
//! `posix_spawn` does: the child borrows our memory while the calling thread waits.

use std::collections::BTreeMap;
use std::ffi::{CString, NulError, OsStr, OsString, c_char, c_int, c_void};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::path::Path;
use std::time::Duration;

use procfs::{Current, LoadAverage};
use rustix::process::{Pid, Resource, Rlimit, WaitOptions, getrlimit, setrlimit};

use super::confine;
use super::signals::SignalFilter;
use crate::program::process::Launch;

const MAX_FILE: u64 = 64 << 20;

/// How many more processes and threads than run on the machine now the user may have. It does not bind root.
const MORE_TASKS: u64 = 1024;

/// The only variables of ours that a confined process sees.
const INHERITED: [&str; 4] = ["PATH", "LD_LIBRARY_PATH", "PYENV_VERSION", "JAVA_HOME"];

pub struct Spawner {
    args: Vec<CString>,
    env: Vec<CString>,
    folder: CString,
    limits: Vec<(Resource, u64)>,
    ruleset: Option<OwnedFd>,
    signal_filter: Option<SignalFilter>,
    /// The thread's filter lets `clone` and `setpgid` through only with this number, which the program does not know.
    key: u64,
    /// The child runs on this until its program is loaded. The type gives it the alignment that a stack needs.
    stack: Vec<u128>,
}

/// What the child reads, and where it leaves an error.
struct Plan<'a> {
    spawner: &'a Spawner,
    args: Vec<*const c_char>,
    env: Vec<*const c_char>,
    streams: [c_int; 3],
    processor_seconds: u64,
    /// A copy, into which the child writes its id.
    signal_filter: Option<SignalFilter>,
    error: Option<io::Error>,
}

impl Spawner {
    pub fn new(launch: &Launch, folder: &Path) -> io::Result<Self> {
        let key = RandomState::new().hash_one(0) | 1;
        let mut env: BTreeMap<OsString, OsString> = std::env::vars_os().collect();
        let mut limits = vec![(Resource::Core, 0)];
        let (mut ruleset, mut signal_filter) = (None, None);
        if let Some(confinement) = &launch.confinement {
            // Interpreters and wine reserve far more address space than they use.
            limits.push((if confinement.single_process { Resource::As } else { Resource::Data }, confinement.memory));
        }
        if let Some(confinement) = &launch.confinement
            && !confinement.is_exe
        {
            env.retain(|name, _| INHERITED.iter().any(|inherited| name == inherited));
            env.extend([
                ("HOME".into(), folder.into()),
                ("TMPDIR".into(), folder.into()),
                ("LANG".into(), "C.UTF-8".into()),
            ]);
            limits.push((Resource::Fsize, MAX_FILE));
            if let Ok(load) = LoadAverage::current() {
                limits.push((Resource::Nproc, u64::from(load.max) + MORE_TASKS));
            }
            ruleset = confine::ruleset(confinement, folder)?;
            signal_filter = confine::signal_filter()?;
            confine::restrict_thread(confinement, key)?;
        }
        env.extend(launch.env.iter().map(|(name, value)| (name.into(), value.clone())));
        // No process may raise its hard limit.
        for (resource, most) in &mut limits {
            if let Some(hard_limit) = getrlimit(*resource).maximum {
                *most = hard_limit.min(*most);
            }
        }
        let args = [launch.program.clone().into()].into_iter().chain(launch.args.iter().cloned());
        Ok(Self {
            args: args.map(c_string).collect::<Result<_, _>>()?,
            env: env.into_iter().map(|(name, value)| setting(name, &value)).collect::<Result<_, _>>()?,
            folder: c_string(folder.into())?,
            limits,
            ruleset,
            signal_filter,
            key,
            stack: vec![0; 4096],
        })
    }

    /// Starts the program as the leader of a new process group.
    pub fn spawn(&mut self, streams: [BorrowedFd; 3], time: Duration) -> io::Result<Pid> {
        let pointers =
            |strings: &[CString]| strings.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect();
        let stack_top = self.stack.as_mut_ptr_range().end.cast();
        let mut plan = Plan {
            spawner: self,
            args: pointers(&self.args),
            env: pointers(&self.env),
            streams: streams.map(|stream| stream.as_raw_fd()),
            processor_seconds: 2 * time.as_secs() + 5,
            signal_filter: self.signal_filter.clone(),
            error: None,
        };
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: the child runs on a stack of its own and only makes system calls. CLONE_VFORK suspends this
        // thread until it has loaded the program or exited, so `plan` outlives it and nothing else touches that.
        let pid = unsafe { libc::clone(child, stack_top, flags, (&raw mut plan).cast(), 0usize, self.key, self.key) };
        let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
        if let Some(error) = plan.error {
            _ = rustix::process::waitpid(Some(pid), WaitOptions::empty());
            return Err(error);
        }
        Ok(pid)
    }
}

fn c_string(text: OsString) -> Result<CString, NulError> {
    CString::new(text.into_vec())
}

/// A variable of the environment, as `NAME=value`.
fn setting(name: OsString, value: &OsStr) -> Result<CString, NulError> {
    let mut setting = name;
    setting.push("=");
    setting.push(value);
    c_string(setting)
}

extern "C" fn child(plan: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `Plan`, and waits.
    let plan = unsafe { &mut *plan.cast::<Plan>() };
    plan.error = become_program(plan).err();
    127
}

/// Returns only on an error. It must not allocate or take a lock.
fn become_program(plan: &mut Plan) -> io::Result<()> {
    let check = |result: i64| if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) };
    let spawner = plan.spawner;
    for &(resource, most) in &spawner.limits {
        setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) })?;
    }
    // Should we be killed outright, the kernel ends the leader at once, and any child that spins a little later.
    _ = setrlimit(
        Resource::Cpu,
        Rlimit { current: Some(plan.processor_seconds), maximum: Some(plan.processor_seconds + 1) },
    );
    // SAFETY: each pointer leads to a string or a list in `plan` that ends in a null.
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        // With the same addresses in every run, a read outside an array gives the same verdict.
        libc::personality(libc::ADDR_NO_RANDOMIZE as _);
        check(libc::syscall(libc::SYS_setpgid, 0usize, 0usize, spawner.key))?;
        check(libc::chdir(spawner.folder.as_ptr()).into())?;
        for (target, stream) in (0..).zip(plan.streams) {
            check(libc::dup2(stream, target).into())?;
        }
        libc::syscall(libc::SYS_close_range, 3u32, u32::MAX, libc::CLOSE_RANGE_CLOEXEC);
        if let Some(ruleset) = &spawner.ruleset {
            check(libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0u32))?;
        }
        if let Some(filter) = &mut plan.signal_filter {
            filter.load()?;
        }
        check(libc::execve(plan.args[0], plan.args.as_ptr(), plan.env.as_ptr()).into())
    }
}

/// Whether a program gets the same addresses in every run. Docker's default filter does not let us ask for that.
pub fn fixes_addresses() -> bool {
    // SAFETY: the first call changes a flag of this thread's, and the second puts it back.
    unsafe {
        let before = libc::personality(libc::ADDR_NO_RANDOMIZE as _);
        before >= 0 && libc::personality(before as _) >= 0
    }
}
