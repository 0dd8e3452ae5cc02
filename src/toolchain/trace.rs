//! Ties what a run did to lines of the C source.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::built::Built;
use super::output::Mark;
use super::protocol::Garbage;
use super::{Console, Program, SourceLine};
use crate::process::{Ending, Limits};

/// A file with more unset variables than this is not searched to its end.
const MOST_TRIED: usize = 1_000;

/// Where in the source the events of one run happened. Only what is certain is given.
#[derive(Default)]
pub struct Trace {
    /// The statement that crashed, or a line of the loop that spins or floods, or the read that waits.
    pub stopped: Option<SourceLine>,
    /// Each `%c`, `getchar` or line read that took only the newline left by an earlier read, with the length of
    /// the output by then. A read that throws its result away is left out.
    pub leftover_newlines: Vec<(usize, SourceLine)>,
    /// The first array index that was out of range.
    pub out_of_range: Option<SourceLine>,
    prints: Vec<Mark>,
    output_length: usize,
    built: Option<Arc<Built>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnsetVariable {
    pub name: String,
    /// Where it is declared.
    pub source: SourceLine,
}

impl Trace {
    /// The statement that printed this byte of `Run::output`.
    pub fn printed(&self, offset: usize) -> Option<SourceLine> {
        let print = self.prints[..self.prints.partition_point(|print| print.offset <= offset)].last()?;
        self.built.as_ref().filter(|_| offset < self.output_length)?.line_at(print.address)
    }
}

impl Program {
    fn built(&self) -> Option<&Arc<Built>> {
        if let Console::Library(built) = &self.console { Some(built) } else { None }
    }

    /// `None` unless the program was built from C.
    pub fn trace(&self, input: &[u8], limits: Limits) -> Option<Trace> {
        let built = self.built()?;
        let (run, marks) = self.run_with_marks(input, limits, self.garbage, true).ok()?;
        let of = |letter| marks.iter().filter(move |mark| mark.letter == letter);
        let line = |mark: &Mark| built.line_at(mark.address);
        let stopped = match run.ending {
            Ending::WantsInput => of(b'e').next().and_then(line),
            // A crash has a mark for each place that may be the student's, the nearest first.
            ending => marks.iter().filter(|mark| mark.ending() == Some(ending)).find_map(line),
        };
        Some(Trace {
            stopped,
            leftover_newlines: of(b'n').take(MOST_TRIED).filter_map(|mark| Some((mark.offset, line(mark)?))).collect(),
            out_of_range: of(b'b').find_map(line),
            prints: of(b'p').copied().collect(),
            output_length: run.output.len(),
            built: Some(built.clone()),
        })
    }

    /// The first variable whose garbage alone changes the run on this input.
    pub fn unset_variable(&self, input: &[u8], limits: Limits) -> Option<UnsetVariable> {
        let built = self.built()?;
        let run =
            |garbage| self.run_with_marks(input, limits, garbage, false).ok().map(|(run, _)| (run.output, run.ending));
        let plain = run(Garbage::Nowhere)?;
        let changes = |garbage| run(garbage).is_some_and(|run| run != plain);
        let tried = if changes(Garbage::Everywhere) { MOST_TRIED } else { 0 };
        let mut variables = built.outline.unset.iter().enumerate().take(tried);
        let (_, variable) = variables.find(|&(index, _)| changes(Garbage::In(index)))?;
        Some(UnsetVariable { name: crate::text::inert(&variable.name), source: built.line_of(variable)? })
    }

    /// Where the source defines a function, if it does so once.
    pub fn function(&self, name: &str) -> Option<SourceLine> {
        let built = self.built()?;
        let mut definitions = built.outline.functions.iter().filter(|function| function.name == name);
        built.line_of(definitions.next().filter(|_| definitions.next().is_none())?)
    }
}
