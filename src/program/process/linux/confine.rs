//! What a confined process may do: Landlock for files, seccomp for the rest.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use landlock::{ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules};
use rustix::thread::{
    CapabilitySet, capabilities, remove_capability_from_bounding_set, set_capabilities, set_no_new_privs,
};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch,
};

use super::signals::{SignalFilter, X32_BIT};
use crate::program::process::Confinement;

const LANDLOCK: ABI = ABI::V6;
const LANDLOCK_WITH_SIGNALS: i64 = 6;

/// The system's programs and libraries, and the few settings that they read when they start.
const SYSTEM: &[&str] = &[
    "/usr/bin",
    "/usr/sbin",
    "/usr/lib",
    "/usr/lib32",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/include",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/libexec",
    "/usr/local/include",
    "/usr/x86_64-w64-mingw32",
    "/usr/i686-w64-mingw32",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/dev/urandom",
];

/// Calls that fail: the network, other processes' insides, file attributes, and objects that outlive a process.
/// `clone3` and `openat2` hide their flags from a filter; callers fall back on `clone` and `openat`.
const REFUSED: &[i64] = &[
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_setpriority,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setattr,
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_clone3,
    libc::SYS_openat2,
    libc::SYS_truncate,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    // setxattrat, removexattrat and file_setattr, which have these numbers on every architecture.
    463,
    466,
    469,
];

/// Calls that do nothing but report success, since linkers and interpreters stop when they fail.
/// Landlock does not govern modes, owners and times; `setsid` would leave the group that we end.
const IGNORED: &[i64] = &[
    libc::SYS_setsid,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    // fchmodat2.
    452,
];

#[cfg(target_arch = "x86_64")]
const IGNORED_HERE: &[i64] =
    &[libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat];
#[cfg(target_arch = "x86_64")]
const FORKS_HERE: &[i64] = &[libc::SYS_fork, libc::SYS_vfork];
/// The calls that open a file, each with the position of its flags among the arguments.
#[cfg(target_arch = "x86_64")]
const OPENS: &[(i64, u8)] = &[(libc::SYS_open, 1), (libc::SYS_openat, 2)];
#[cfg(not(target_arch = "x86_64"))]
const OPENS: &[(i64, u8)] = &[(libc::SYS_openat, 2)];
#[cfg(not(target_arch = "x86_64"))]
const IGNORED_HERE: &[i64] = &[];
#[cfg(not(target_arch = "x86_64"))]
const FORKS_HERE: &[i64] = &[];

/// The version of the kernel's Landlock, which is below 1 if there is none.
fn landlock_version() -> i64 {
    // SAFETY: with no attributes and flag 1, the call only returns the version.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, 1usize) }
}

pub fn confinement_gap() -> Option<&'static str> {
    if landlock_version() < 1 {
        Some("programs are not confined to their own files: this kernel or container has no Landlock (Linux 5.13)")
    } else if TargetArch::try_from(std::env::consts::ARCH).is_err() {
        Some("programs are not kept from the network on this kind of processor")
    } else {
        None
    }
}

/// The filter that each process must load, where Landlock is too old to govern signals.
pub fn signal_filter() -> io::Result<Option<SignalFilter>> {
    match std::env::consts::ARCH.try_into() {
        Ok(arch) if landlock_version() < LANDLOCK_WITH_SIGNALS => {
            SignalFilter::new(arch).map(Some).map_err(io::Error::other)
        }
        _ => Ok(None),
    }
}

/// Fails where the kernel or a container allows no seccomp filter.
pub fn try_confinement() -> io::Result<()> {
    // SAFETY: the call only fails, and blames the null pointer if it got as far as reading the filter.
    unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0usize, 0usize) };
    match io::Error::last_os_error() {
        error if error.raw_os_error() == Some(libc::EFAULT) => Ok(()),
        error => Err(io::Error::other(format!("this kernel or container does not offer seccomp: {error}"))),
    }
}

/// The Landlock rules for a process that works in `folder`, or `None` on a kernel without Landlock.
pub fn ruleset(confinement: &Confinement, folder: &Path) -> io::Result<Option<OwnedFd>> {
    let read = AccessFs::from_read(LANDLOCK);
    // Plain files only: without folders and links, whatever it leaves is easy to remove.
    let write = AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate;
    let work = write | AccessFs::ReadDir | AccessFs::MakeReg | AccessFs::RemoveFile;
    let build = || {
        Ruleset::default()
            .handle_access(AccessFs::from_all(LANDLOCK))?
            .handle_access(AccessNet::from_all(LANDLOCK))?
            .scope(Scope::from_all(LANDLOCK))?
            .create()?
            .add_rules(path_beneath_rules(SYSTEM, read))?
            .add_rules(path_beneath_rules(&confinement.readable, read))?
            .add_rules(path_beneath_rules(["/dev/null"], write))?
            .add_rules(path_beneath_rules([folder], work))
    };
    build().map(Into::into).map_err(io::Error::other)
}

/// Restricts the calling thread, and so every process that it starts. Loading a filter takes as long as a whole
/// run, which is why the thread loads it once and not each process. The thread itself must still start
/// processes in new groups: it passes `key` in an argument that those calls do not use.
pub fn restrict_thread(confinement: &Confinement, key: u64) -> io::Result<()> {
    set_no_new_privs(true)?;
    // Root keeps only its way past file modes, which Landlock's rules still bind.
    let mut sets = capabilities(None)?;
    // Linux offers root's programs all of the bounding set. `no_new_privs` refuses the gain, but the offer alone makes
    // their addresses random again. So a failure here costs no safety.
    for capability in sets.permitted - CapabilitySet::DAC_OVERRIDE {
        _ = remove_capability_from_bounding_set(capability);
    }
    for set in [&mut sets.effective, &mut sets.permitted, &mut sets.inheritable] {
        *set &= CapabilitySet::DAC_OVERRIDE;
    }
    set_capabilities(None, sets)?;
    let Ok(arch) = std::env::consts::ARCH.try_into() else { return Ok(()) };
    let filters = filters(confinement, key, arch).map_err(io::Error::other)?;
    for filter in &filters {
        seccompiler::apply_filter(filter).map_err(io::Error::other)?;
    }
    Ok(())
}

/// The rules for each system call. A call is caught if any one of its rules holds, or if it has no rules at all.
type Calls = BTreeMap<i64, Vec<SeccompRule>>;

fn filters(confinement: &Confinement, key: u64, arch: TargetArch) -> Result<[BpfProgram; 2], BackendError> {
    let refusing = filter(refused_calls(confinement, key)?, libc::ENOSYS, arch)?;
    let ignoring = filter(ignored_calls(key)?, 0, arch)?;
    Ok([refusing, ignoring])
}

fn refused_calls(confinement: &Confinement, key: u64) -> Result<Calls, BackendError> {
    let mut refused = always(REFUSED);
    // A process may use these on itself, which it names as 0.
    for call in [libc::SYS_prlimit64, libc::SYS_sched_setaffinity] {
        refused.insert(call, vec![SeccompRule::new(vec![argument(0, SeccompCmpOp::Ne, 0)?])?]);
    }
    // Before Linux 6.2, Landlock lets an open that does not ask to write empty the file.
    for &(call, flags) in OPENS {
        let mask = SeccompCmpOp::MaskedEq((libc::O_ACCMODE | libc::O_TRUNC) as u64);
        let empties = |mode| SeccompRule::new(vec![argument(flags, mask.clone(), (mode | libc::O_TRUNC) as u64)?]);
        refused.insert(call, vec![empties(libc::O_RDONLY)?, empties(libc::O_ACCMODE)?]);
    }
    if confinement.single_process {
        let is_no_thread = argument(0, SeccompCmpOp::MaskedEq(libc::CLONE_THREAD as u64), 0)?;
        let lacks_key = argument(4, SeccompCmpOp::Ne, key)?;
        refused.insert(libc::SYS_clone, vec![SeccompRule::new(vec![is_no_thread, lacks_key])?]);
        refused.extend(always(FORKS_HERE));
    }
    Ok(refused)
}

fn ignored_calls(key: u64) -> Result<Calls, BackendError> {
    let mut ignored = always(IGNORED);
    ignored.extend(always(IGNORED_HERE));
    let lacks_key = argument(2, SeccompCmpOp::Ne, key)?;
    ignored.insert(libc::SYS_setpgid, vec![SeccompRule::new(vec![lacks_key])?]);
    Ok(ignored)
}

/// A filter that answers these calls with `errno`, without making them. An `errno` of 0 is success.
fn filter(mut calls: Calls, errno: i32, arch: TargetArch) -> Result<BpfProgram, BackendError> {
    if cfg!(target_arch = "x86_64") {
        // The x32 interface reaches the same calls under other numbers.
        let x32_calls: Vec<_> = calls.keys().map(|call| call | X32_BIT).collect();
        calls.extend(always(&x32_calls));
    }
    SeccompFilter::new(calls, SeccompAction::Allow, SeccompAction::Errno(errno as u32), arch)?.try_into()
}

fn always(calls: &[i64]) -> Calls {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

fn argument(index: u8, operator: SeccompCmpOp, value: u64) -> Result<SeccompCondition, BackendError> {
    SeccompCondition::new(index, SeccompCmpArgLen::Qword, operator, value)
}
