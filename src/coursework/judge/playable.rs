//! What the judge needs of a program, so that its own tests need no compiler.

use crate::program::process::{Limits, Run};
use crate::program::toolchain::{Error, Program};

pub trait Playable: Sync {
    fn run(&self, input: &[u8], limits: Limits) -> Result<Run, Error>;

    /// The real program, which can tie a run to lines of its source.
    fn built(&self) -> Option<&Program> {
        None
    }
}

impl Playable for Program {
    fn run(&self, input: &[u8], limits: Limits) -> Result<Run, Error> {
        Program::run(self, input, limits)
    }

    fn built(&self) -> Option<&Program> {
        Some(self)
    }
}
