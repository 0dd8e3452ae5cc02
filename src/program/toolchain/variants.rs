//! Builds one program that holds many variants of a file, and chooses among them at run time.
//!
//! Its source asks the shim which variant is wanted with `__ttt_variant()`, and tells it where it has been with
//! `__ttt_reach(place)`.

use std::sync::Arc;

use super::build::Build;
use super::plain::Plain;
use super::{Error, Program, Toolchain, Warning};
use crate::program::process::Limits;
use crate::program::source::Source;

impl Program {
    /// Makes only the fast build, and that without checks of indexes.
    pub fn compile_variants(toolchain: &Toolchain, sources: &[Arc<Source>]) -> Result<Self, Error> {
        Build::new(toolchain, sources)?.fast()
    }

    /// Makes only the plain build, and gives its warnings.
    pub fn try_building(toolchain: &Toolchain, sources: &[Arc<Source>]) -> Result<Vec<Warning>, Error> {
        Ok(Plain::translate(&Build::new(toolchain, sources)?)?.link()?.warnings)
    }

    /// The places that a run tells of.
    pub fn reached(&self, input: &[u8], limits: Limits) -> Vec<usize> {
        let signals = self.run_with_signals(input, limits, self.garbage, true).map(|(_, signals)| signals);
        signals
            .into_iter()
            .flatten()
            .filter(|signal| signal.letter == b'h')
            .map(|signal| signal.address as usize)
            .collect()
    }

    pub fn variant(&self, variant: usize) -> Self {
        Self { variant, ..self.clone() }
    }
}

impl Toolchain {
    /// The error of work that was cancelled, if this was.
    pub fn cancelled(&self) -> Option<Error> {
        self.cancel.check().err().map(Error::from)
    }
}
