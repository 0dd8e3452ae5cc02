//! Starts, limits, confines and ends a process. Nothing here knows C or tic-tac-toe.

mod cancel;
#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod os;
#[cfg(not(target_os = "linux"))]
#[path = "portable/mod.rs"]
mod os;

pub use cancel::Cancel;
pub use os::{Resident, Worker, confinement_gap, end_all, fixes_addresses, try_confinement};

use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

/// Standard error may hold this much more than standard output: a debugging log is no flood.
const LOG_ALLOWANCE: usize = 4 << 20;

/// How to start a process.
pub struct Launch {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    /// Added to a minimal environment if the process is confined, and otherwise to ours.
    pub env: Vec<(&'static str, OsString)>,
    pub confinement: Option<Confinement>,
    pub cancel: Cancel,
}

#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct Confinement {
    /// What it may read, beyond the system's programs and libraries.
    pub readable: Vec<PathBuf>,
    pub memory: u64,
    /// Whether it may neither start processes nor reserve more address space than `memory`.
    pub single_process: bool,
    /// Whether it is a Windows exe, which only `memory` binds: wine needs its sockets and its files.
    pub is_exe: bool,
}

#[derive(Clone, Copy)]
pub struct Limits {
    /// Time spent computing or sleeping. Time spent waiting for a busy processor does not count.
    pub time: Duration,
    pub output: usize,
}

/// What one run of a program did.
#[derive(Debug)]
pub struct Run {
    pub output: Vec<u8>,
    /// For each line of input read, how much output came before. Unknown for a native program.
    pub reads: Option<Vec<usize>>,
    /// For each key that the player had to press and that was no answer, how much output came before. At most three
    /// are kept between two answers, and none of a native program.
    pub pauses: Vec<usize>,
    pub ending: Ending,
    /// Its standard error.
    pub errors: Vec<u8>,
    pub left_children: bool,
    pub processor_time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ending {
    Exited(i32),
    WantsInput,
    Spins,
    Sleeps,
    Floods,
    OutOfMemory,
    Crashes(Crash),
}

/// Why a program crashed, in the same terms on every system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Crash {
    /// In a native program, also a stack overflow.
    SegmentationFault,
    StackOverflow,
    DivisionByZero,
    Abort,
    FileTooLarge,
    /// Also how a failed check of an array index ends a program.
    IllegalInstruction,
    OtherSignal,
    OtherException,
}

impl fmt::Display for Crash {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::SegmentationFault => {
                "a segmentation fault: look for an array index out of range, or a scanf without &"
            }
            Self::StackOverflow => {
                "a stack overflow: look for very large arrays inside a function, or a function that keeps calling itself"
            }
            Self::DivisionByZero => "a division by zero",
            Self::Abort => "an abort",
            Self::FileTooLarge => "a file that grew past its limit",
            Self::IllegalInstruction => "an illegal instruction",
            Self::OtherSignal => "a signal",
            Self::OtherException => "an unhandled exception",
        })
    }
}

impl Run {
    /// The run that a stored transcript stands for.
    pub fn recorded(output: Vec<u8>) -> Self {
        Self {
            output,
            reads: None,
            pauses: Vec::new(),
            ending: Ending::Exited(0),
            errors: Vec::new(),
            left_children: false,
            processor_time: Duration::ZERO,
        }
    }

    /// Whether its output is fit to be a reference.
    pub fn is_complete(&self) -> bool {
        matches!(self.ending, Ending::Exited(_)) && !self.output.is_empty()
    }
}

impl Ending {
    /// A program that fails with most of its memory used has failed for want of more.
    #[cfg(any(target_os = "linux", windows))]
    fn given_memory(self, peak: u64, limit: u64) -> Self {
        match self {
            Self::Exited(0) | Self::Floods => self,
            _ if peak > limit / 4 * 3 => Self::OutOfMemory,
            _ => self,
        }
    }

    /// Whether a run that ends so takes long.
    pub fn is_costly(self) -> bool {
        matches!(self, Self::Spins | Self::Sleeps | Self::OutOfMemory)
    }
}
