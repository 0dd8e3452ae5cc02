//! Runs a program on one input, in each build that has something to say of it.
//!
//! The plain build gives the output that counts. The fast build has our own C library, so it is mostly compared with its
//! *twins*, which differ from it in one thing each. A twin that prints something else shows that the program leans on
//! that thing: on an unset variable, or on a difference of Windows such as a `long` of 32 bits. Only the fast build has
//! those differences, so in that one event its output counts.

use std::mem::discriminant;

use crate::program::process::{Ending, Limits, Run};
use crate::program::toolchain::{Error, Program, Trace, UnsetVariable};
use crate::transcript::compare::common_prefix;

/// The runs that only explain an outcome get this part of the time.
const HASTE: u32 = 10;

pub struct Builds {
    /// The fast build, or the only one that there is.
    pub fast: Program,
    plain: Program,
    /// The twins whose unset variables hold garbage in place of zeros. Only a C file has them.
    with_garbage: Vec<Program>,
    /// The twin without the differences of Windows. There is one only if the source could meet such a difference.
    without_windows: Option<Program>,
}

/// What a program does with one input.
pub struct Observed {
    pub run: Run,
    /// What the fast build does, with zeros in its unset variables. Only that build can tell of lines.
    pub with_zeros: Option<Run>,
    /// What it does with garbage in them, if that differs.
    pub with_garbage: Option<Run>,
}

impl Builds {
    pub fn new(program: Program) -> Result<Self, Error> {
        Ok(Self {
            plain: program.plain_build().transpose()?.unwrap_or_else(|| program.clone()),
            with_garbage: program.with_garbage(),
            without_windows: program.without_differences_of_windows(),
            fast: program,
        })
    }

    pub fn observe(&self, input: &[u8], limits: Limits) -> Result<Observed, Error> {
        if self.with_garbage.is_empty() {
            return Ok(Observed { run: self.plain.run(input, limits)?, with_zeros: None, with_garbage: None });
        }
        let short = hasty(limits);
        let with_zeros = self.fast.run(input, short)?;
        let first_that_differs = |twins: &[Program]| first_that_differs(twins, &with_zeros, input, short);

        // The plain build would not show what this program prints on Windows.
        if first_that_differs(self.without_windows.as_slice())?.is_some() {
            return Ok(Observed {
                run: self.fast.run(input, limits)?,
                with_zeros: Some(with_zeros),
                with_garbage: None,
            });
        }
        let with_garbage = first_that_differs(&self.with_garbage)?;
        // A loop that the fast build has proved to be endless, by coming back to a state, need not be waited for.
        let is_endless = with_zeros.ending == Ending::Spins && !is_out_of_time(&with_zeros, short);
        let mut run = self.plain.run(input, if is_endless { short } else { limits })?;
        // The shim tells a stack overflow from other crashes, and keeps what a crash would leave in a buffer.
        if matches!((run.ending, with_zeros.ending), (Ending::Crashes(_), Ending::Crashes(_))) {
            run = Run { ending: with_zeros.ending, output: with_zeros.output.clone(), ..run };
        }
        Ok(Observed { run, with_zeros: Some(with_zeros), with_garbage })
    }

    /// Traces the fast build. There is no trace of a program that was not built from C.
    pub fn trace(&self, observed: &Observed, input: &[u8], limits: Limits) -> Option<Trace> {
        let may_hang = observed.run.ending.is_costly() || observed.with_zeros.as_ref()?.ending.is_costly();
        self.fast.trace(input, if may_hang { hasty(limits) } else { limits })
    }

    pub fn has_real_clock(&self) -> bool {
        self.plain.is_native()
    }

    /// What the program does at another time, and as another process.
    pub fn on_another_day(&self, input: &[u8], limits: Limits) -> Result<Run, Error> {
        let may_lean_on_windows = self.without_windows.is_some();
        let program = if may_lean_on_windows { &self.fast } else { &self.plain };
        program.on_another_day().run(input, limits)
    }

    pub fn unset_variable(&self, input: &[u8], limits: Limits) -> Option<UnsetVariable> {
        self.fast.unset_variable(input, hasty(limits))
    }
}

impl Observed {
    /// The fast build's run, if it prints the same first bytes as the run that counts. Its trace then holds for those.
    pub fn witness_of(&self, bytes: usize) -> Option<&Run> {
        self.with_zeros.as_ref().filter(|witness| common_prefix(&witness.output, &self.run.output) >= bytes)
    }

    /// Whether the fast build comes to the same kind of end.
    pub fn has_witness_of_ending(&self) -> bool {
        self.with_zeros.as_ref().is_some_and(|witness| discriminant(&witness.ending) == discriminant(&self.run.ending))
    }
}

fn hasty(limits: Limits) -> Limits {
    Limits { time: limits.time / HASTE, ..limits }
}

fn is_out_of_time(run: &Run, limits: Limits) -> bool {
    run.ending == Ending::Spins && run.processor_time >= limits.time
}

/// The run of the first twin that surely differs from `original`.
fn first_that_differs(twins: &[Program], original: &Run, input: &[u8], limits: Limits) -> Result<Option<Run>, Error> {
    // A slow program cannot be told from an endless one in so short a time.
    if is_out_of_time(original, limits) {
        return Ok(None);
    }
    // A twin that runs out of time differs only if the original had time to spare. Otherwise it may just be slow.
    let is_quick = original.processor_time < limits.time / 4;
    for twin in twins {
        let run = twin.run(input, limits)?;
        if !are_alike(original, &run) && (is_quick || !is_out_of_time(&run, limits)) {
            return Ok(Some(run));
        }
    }
    Ok(None)
}

/// The exit status does not count, and nor does how far a program that hangs has got.
pub fn are_alike(one: &Run, other: &Run) -> bool {
    discriminant(&one.ending) == discriminant(&other.ending) && (one.ending.is_costly() || one.output == other.output)
}
