//! A process and its children on Windows, in a job of their own.

mod clock;
mod job;

use std::io::{self, ErrorKind};
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use windows_sys::Win32::Foundation::*;
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, WaitForSingleObject};

use crate::program::process::{Crash, Ending};
use clock::Clock;
use job::Job;

// The standard library gives no handle of the first thread, which `ResumeThread` would need.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

static RUNNING: Mutex<Vec<Weak<Job>>> = Mutex::new(Vec::new());

pub fn end_all() {
    RUNNING.lock().expect("no holder panics").iter().filter_map(Weak::upgrade).for_each(|job| job.end());
}

pub struct Group {
    leader: Child,
    job: Arc<Job>,
    clock: Clock,
    memory: u64,
    peak_memory: u64,
}

impl Group {
    pub fn start(mut command: Command, memory: Option<u64>) -> io::Result<Self> {
        // SAFETY: it sets flags, which children inherit: no crash and no missing DLL opens a window.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        let job = Arc::new(Job::new(memory)?);
        // Suspended, it starts no child outside the job. In a group of its own, it leaves Ctrl-C to us.
        let leader =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn().map_err(|error| match error
                .raw_os_error()
                .map(i32::cast_unsigned)
            {
                Some(ERROR_BAD_EXE_FORMAT | ERROR_EXE_MACHINE_TYPE_MISMATCH) => {
                    io::Error::new(ErrorKind::InvalidData, error)
                }
                _ => error,
            })?;
        let clock = Clock::start(command.get_program().into());
        let group = Self { leader, job, clock, memory: memory.unwrap_or(u64::MAX), peak_memory: 0 };
        group.job.add(&group.leader)?;
        let mut running = RUNNING.lock().expect("no holder panics");
        running.retain(|job| job.strong_count() > 0);
        running.push(Arc::downgrade(&group.job));
        // SAFETY: the handle is open.
        match unsafe { NtResumeProcess(group.leader.as_raw_handle()) } {
            0.. => Ok(group),
            status => Err(failed_start(status)),
        }
    }

    /// How the process ended, if it has, or is past a limit. It is an error if the program never started.
    pub fn wait_briefly(&mut self, limit: Duration) -> io::Result<Option<Ending>> {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        // SAFETY: the handle is open, and the size is that of `counters`.
        unsafe {
            WaitForSingleObject(self.leader.as_raw_handle(), 10);
            K32GetProcessMemoryInfo(self.leader.as_raw_handle(), &mut counters, size_of_val(&counters) as u32);
        }
        self.peak_memory = self.peak_memory.max(counters.PeakPagefileUsage as u64);
        let ending = match self.leader.try_wait()?.and_then(|status| status.code()) {
            Some(status) => {
                self.clock.stop();
                Some(ending(status)?)
            }
            // Wine does not enforce a job's limit.
            None if self.peak_memory > self.memory => Some(Ending::OutOfMemory),
            None => self.clock.overrun(&self.job, limit),
        };
        Ok(ending.map(|ending| ending.given_memory(self.peak_memory, self.memory)))
    }

    pub fn processor_time(&self) -> Duration {
        self.clock.processor_time(&self.job)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.job.end();
        _ = self.leader.kill();
        _ = self.leader.wait();
    }
}

/// Windows gives the cause of a crash, or of a failed start, as the exit status.
fn ending(status: NTSTATUS) -> io::Result<Ending> {
    Ok(Ending::Crashes(match status {
        STATUS_DLL_NOT_FOUND | STATUS_ENTRYPOINT_NOT_FOUND | STATUS_INVALID_IMAGE_FORMAT => {
            return Err(io::Error::new(ErrorKind::InvalidData, "it needs a DLL that is missing or does not fit"));
        }
        STATUS_DLL_INIT_FAILED | STATUS_ACCESS_DENIED | STATUS_SHARING_VIOLATION | STATUS_INTERNAL_ERROR => {
            return Err(failed_start(status));
        }
        STATUS_ACCESS_VIOLATION | STATUS_STACK_OVERFLOW => Crash::SegmentationFault,
        STATUS_INTEGER_DIVIDE_BY_ZERO | STATUS_INTEGER_OVERFLOW => Crash::DivisionByZero,
        STATUS_ILLEGAL_INSTRUCTION | STATUS_BREAKPOINT => Crash::IllegalInstruction,
        STATUS_STACK_BUFFER_OVERRUN | STATUS_HEAP_CORRUPTION | STATUS_FATAL_APP_EXIT => Crash::Abort,
        // The system's other errors. `return -1` is not among them.
        _ if status.cast_unsigned() >> 16 == 0xc000 => Crash::OtherException,
        _ => return Ok(Ending::Exited(status)),
    }))
}

fn failed_start(status: NTSTATUS) -> io::Error {
    io::Error::other(format!("Windows did not start it (status {status:#x}); a virus scanner may have stopped it"))
}
