//! Keeps a process from signalling others, on a kernel whose Landlock cannot do that (before Linux 6.12).
//!
//! A filter compares a call's arguments with constants. To let `abort` and `raise` through, it must hold the process's
//! own id. So each process loads this filter itself, unlike those that its thread loads once.

use std::collections::BTreeMap;
use std::io;

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch,
};

/// Stands for the process's id until that is known. No process has it, and the filter has no other use for it.
const STAND_IN: i32 = 0x5eed_0001;

/// The calls whose first argument names the process, or the thread, that gets the signal.
const DIRECT: [i64; 4] = [libc::SYS_tkill, libc::SYS_tgkill, libc::SYS_rt_sigqueueinfo, libc::SYS_rt_tgsigqueueinfo];

/// `F_SETOWN` and `F_SETOWN_EX`, which choose the process that is signalled when a file is ready.
const FILE_COMMANDS: [i32; 2] = [8, 15];

/// `FIOSETOWN` and `SIOCSPGRP` do the same for a socket. With the others, a terminal signals those who use it.
const DEVICE_COMMANDS: [i32; 4] = [0x8901, 0x8902, libc::TIOCSTI as i32, libc::TIOCSIG as i32];

/// The x32 interface has numbers of its own for `ioctl`, `rt_sigqueueinfo` and `rt_tgsigqueueinfo`.
const X32_CALLS: [i64; 3] = [514, 524, 536];
pub const X32_BIT: i64 = 0x4000_0000;

#[derive(Clone)]
pub struct SignalFilter(BpfProgram);

impl SignalFilter {
    pub fn new(arch: TargetArch) -> Result<Self, BackendError> {
        // The kernel reads only the lower half of each of these arguments, and so must we.
        let argument = |index, operator, value: i32| {
            SeccompCondition::new(index, SeccompCmpArgLen::Dword, operator, value.cast_unsigned().into())
        };
        let unless_aimed_at = |targets: &[i32]| {
            let conditions = targets.iter().map(|&target| argument(0, SeccompCmpOp::Ne, target));
            SeccompRule::new(conditions.collect::<Result<_, _>>()?)
        };
        let with_command = |command: i32| SeccompRule::new(vec![argument(1, SeccompCmpOp::Eq, command)?]);

        let mut refused = BTreeMap::new();
        // To `kill`, 0 and the negative id mean the process's own group, which it cannot leave.
        refused.insert(libc::SYS_kill, vec![unless_aimed_at(&[STAND_IN, 0, -STAND_IN])?]);
        for call in DIRECT {
            refused.insert(call, vec![unless_aimed_at(&[STAND_IN])?]);
        }
        refused.insert(libc::SYS_pidfd_send_signal, Vec::new());
        refused.insert(libc::SYS_fcntl, FILE_COMMANDS.into_iter().map(with_command).collect::<Result<_, _>>()?);
        refused.insert(libc::SYS_ioctl, DEVICE_COMMANDS.into_iter().map(with_command).collect::<Result<_, _>>()?);
        if cfg!(target_arch = "x86_64") {
            let calls: Vec<_> = refused.keys().copied().chain(X32_CALLS).collect();
            refused.extend(calls.into_iter().map(|call| (call | X32_BIT, Vec::new())));
        }
        let refusal = SeccompAction::Errno(libc::EPERM.cast_unsigned());
        SeccompFilter::new(refused, SeccompAction::Allow, refusal, arch)?.try_into().map(Self)
    }

    /// Binds the calling process and its children. It neither allocates nor takes a lock.
    pub fn load(&mut self) -> io::Result<()> {
        let id = rustix::process::getpid().as_raw_pid();
        for instruction in &mut self.0 {
            if instruction.k == STAND_IN.cast_unsigned() {
                instruction.k = id.cast_unsigned();
            } else if instruction.k == (-STAND_IN).cast_unsigned() {
                instruction.k = (-id).cast_unsigned();
            }
        }
        seccompiler::apply_filter(&self.0).map_err(|_| io::Error::last_os_error())
    }
}
