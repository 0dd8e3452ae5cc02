//! Builds one program that holds many variants of a file, and chooses among them at run time.
//!
//! Its source asks the shim which variant is wanted with `__ttt_variant()`, and tells it where it has been with
//! `__ttt_reach(place)`.

use std::sync::Arc;

use super::build::Build;
use super::compile_error::quotes_source;
use super::output::Event;
use super::plain::Plain;
use super::protocol::Detail;
use super::{Error, Program, Toolchain, Warning, bare, fast};
use crate::program::process::Limits;
use crate::program::source::Source;

/// A place that a run has told of, and how far it had read and printed by then.
pub struct Reached {
    pub place: u32,
    pub lines_read: usize,
    pub bytes_printed: usize,
}

impl Program {
    /// Makes only the fast build, and that without checks of indexes.
    pub fn compile_variants(toolchain: &Toolchain, sources: &[Arc<Source>]) -> Result<Self, Error> {
        let build = Build::new(toolchain, sources)?;
        fast::without_index_checks(&build)
    }

    /// Makes only the plain build, and gives its warnings.
    pub fn try_building(toolchain: &Toolchain, sources: &[Arc<Source>]) -> Result<Vec<Warning>, Error> {
        let build = Build::new(toolchain, sources)?;
        let program =
            if toolchain.environment.is_linux() { bare::build(&build)? } else { Plain::translate(&build)?.link()? };
        Ok(program.warnings)
    }

    /// The kind of every warning that `-Wall -Wextra` gives, whether or not Code::Blocks would show it.
    pub fn strict_warnings(toolchain: &Toolchain, sources: &[Arc<Source>]) -> Result<Vec<String>, Error> {
        let build = Build::new(toolchain, sources)?;
        let folder = build.folder_with(&build.files)?;
        let run = build.run_compiler(folder.path(), build.plain_options(&["-S", "-Wall", "-Wextra"]), build.units())?;
        run.require_success(&build.files)?;
        let kind = |line: &str| {
            let (_, words) = line.split_once(": warning: ")?;
            Some(words.rsplit_once(" [").map_or(words, |(_, option)| option.trim_end_matches(']')).to_owned())
        };
        Ok(run.log.lines().filter(|line| !quotes_source(line)).filter_map(kind).collect())
    }

    /// Each time that a run tells of a place, in their order.
    pub fn reached(&self, input: &[u8], limits: Limits) -> Vec<Reached> {
        let Ok((_, signals)) = self.run_with_signals(input, limits, self.garbage, Detail::Traced) else {
            return Vec::new();
        };
        let mut reached = Vec::new();
        let mut lines_read = 0;
        for signal in signals {
            match signal.event {
                Event::ReadsLine => lines_read += 1,
                Event::Reaches => {
                    reached.push(Reached { place: signal.address as u32, lines_read, bytes_printed: signal.offset });
                }
                _ => {}
            }
        }
        reached
    }

    pub fn variant(&self, variant: usize) -> Self {
        Self { variant, ..self.clone() }
    }
}
