//! A Job Object: processes that are limited, measured and ended together, and that end with us.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::Child;
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{FILETIME, HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::Threading::{
    GetSystemTimes, GetThreadTimes, OpenThread, THREAD_QUERY_LIMITED_INFORMATION,
};

pub struct Job(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for a compiler's processes.
#[repr(C)]
#[derive(Default)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; 16],
}

impl Job {
    pub fn new(memory: Option<u64>) -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the handle is new.
        let job = Self(unsafe { own(CreateJobObjectW(null(), null())) }?);
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | memory.map_or(0, |_| JOB_OBJECT_LIMIT_JOB_MEMORY);
        limits.JobMemoryLimit = memory.unwrap_or_default() as usize;
        let (place, size) = ((&raw const limits).cast(), size_of_val(&limits) as u32);
        // SAFETY: the structure is that of its class.
        check(unsafe { SetInformationJobObject(job.handle(), JobObjectExtendedLimitInformation, place, size) })?;
        Ok(job)
    }

    pub fn add(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        check(unsafe { AssignProcessToJobObject(self.handle(), child.as_raw_handle()) })
    }

    pub fn end(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle(), 1) };
    }

    /// Of all its processes, past and present. Wine leaves it at zero.
    pub fn processor_time(&self) -> Duration {
        let totals: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION = self.query(JobObjectBasicAccountingInformation);
        Duration::from_nanos((totals.TotalUserTime + totals.TotalKernelTime) as u64 * 100)
    }

    /// The processor time of the threads that live now. This is slow, but wine knows it too.
    pub fn thread_time(&self) -> io::Result<Duration> {
        let members: Members = self.query(JobObjectBasicProcessIdList);
        let mut thread = THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
        let mut time = Duration::ZERO;
        // SAFETY: the snapshot is new and stays open, and `thread` states its size.
        unsafe {
            let snapshot = own(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0))?;
            let mut found = Thread32First(snapshot.as_raw_handle(), &mut thread);
            while found != 0 {
                if members.ids.iter().take(members.listed as usize).any(|&id| id == thread.th32OwnerProcessID as usize)
                {
                    time += time_of_thread(thread.th32ThreadID).unwrap_or_default();
                }
                found = Thread32Next(snapshot.as_raw_handle(), &mut thread);
            }
        }
        Ok(time)
    }

    /// All zeros if the query fails.
    fn query<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let mut answer = T::default();
        // SAFETY: at most the size of `T` is written, and every `T` here is plain numbers.
        unsafe {
            QueryInformationJobObject(self.handle(), class, (&raw mut answer).cast(), size_of::<T>() as u32, null_mut())
        };
        answer
    }

    fn handle(&self) -> HANDLE {
        self.0.as_raw_handle()
    }
}

fn time_of_thread(id: u32) -> io::Result<Duration> {
    let [mut created, mut exited, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the handle is new, and the four places are ours.
    unsafe {
        let thread = own(OpenThread(THREAD_QUERY_LIMITED_INFORMATION, 0, id))?;
        check(GetThreadTimes(thread.as_raw_handle(), &mut created, &mut exited, &mut kernel, &mut user))?;
    }
    Ok(duration(kernel) + duration(user))
}

/// Since the machine started, summed over them all.
pub fn idle_time_of_processors() -> Duration {
    let mut idle = FILETIME::default();
    // SAFETY: the place is ours, and the others may be null.
    unsafe { GetSystemTimes(&mut idle, null_mut(), null_mut()) };
    duration(idle)
}

fn duration(time: FILETIME) -> Duration {
    Duration::from_nanos((u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime)) * 100)
}

fn check(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
/// `handle` must come straight from the call that opened it.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: it is open, and nobody else holds it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
