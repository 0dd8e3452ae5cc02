//! Ties what a run did to lines of the C source.

use std::sync::Arc;

use super::built::Built;
use super::output::Signal;
use super::protocol::{Fill, Garbage};
use super::unset::UnsetVariable;
use super::{Console, Program};
use crate::program::process::{Crash, Ending, Limits};
use crate::program::source::{Outline, SourceLine};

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
    /// Each of `Run::pauses`, with the statement that waits.
    pub pauses: Vec<(usize, SourceLine)>,
    /// The first read that had its values and still waited for a further line, as `scanf("%d\n")` does.
    pub waits_further: Option<SourceLine>,
    /// The first array index that was out of range.
    pub out_of_range: Option<SourceLine>,
    prints: Vec<Signal>,
    output_length: usize,
    built: Option<Arc<Built>>,
}

impl Trace {
    /// The statement that printed this byte of `Run::output`.
    pub fn printed(&self, offset: usize) -> Option<SourceLine> {
        let print = self.prints[..self.prints.partition_point(|print| print.offset <= offset)].last()?;
        self.built.as_ref().filter(|_| offset < self.output_length)?.line_at(print.address)
    }
}

impl Program {
    pub(super) fn built(&self) -> Option<&Arc<Built>> {
        if let Console::Fast(built) | Console::Plain(built) = &self.console { Some(built) } else { None }
    }

    /// `None` unless the program was built from C.
    pub fn trace(&self, input: &[u8], limits: Limits) -> Option<Trace> {
        let built = self.built()?;
        let (run, signals) = self.run_with_signals(input, limits, self.garbage, true).ok()?;
        let of = |letter| signals.iter().filter(move |signal| signal.letter == letter);
        let line = |signal: &Signal| built.line_at(signal.address);
        let stopped = match run.ending {
            Ending::WantsInput => of(b'e').next().and_then(line),
            // It shows at whichever statement first uses the stack, which is seldom at fault.
            Ending::Crashes(Crash::StackOverflow) => None,
            // A crash has a signal for each place that may be the student's, the nearest first.
            ending => signals.iter().filter(|signal| signal.ending() == Some(ending)).find_map(line),
        };
        let places =
            |letter| of(letter).take(MOST_TRIED).filter_map(|signal| Some((signal.offset, line(signal)?))).collect();
        Some(Trace {
            stopped,
            leftover_newlines: places(b'n'),
            pauses: places(b'P'),
            waits_further: of(b'W').find_map(line),
            out_of_range: of(b'b').find_map(line),
            prints: of(b'p').copied().collect(),
            output_length: run.output.len(),
            built: Some(built.clone()),
        })
    }

    /// The first variable whose garbage alone changes the run on this input.
    pub fn unset_variable(&self, input: &[u8], limits: Limits) -> Option<UnsetVariable> {
        let built = self.built()?;
        let run = |garbage| {
            self.run_with_signals(input, limits, garbage, false).ok().map(|(run, _)| (run.output, run.ending))
        };
        let plain = run(Garbage::Nowhere)?;
        let changes = |garbage| run(garbage).is_some_and(|run| run != plain);
        let fill = Fill::ALL.into_iter().find(|&fill| changes(Garbage::Everywhere(fill)))?;
        let mut variables = built.unset.iter().enumerate().take(MOST_TRIED);
        variables.find(|&(index, _)| changes(Garbage::In(index, fill))).map(|(_, variable)| variable.clone())
    }

    /// Where the source defines a function.
    pub fn function(&self, name: &str) -> Option<SourceLine> {
        let outline = Outline::of(self.built()?.files.iter().map(|file| &*file.source));
        outline.functions.get(name).map(|function| function.file.line_of(function.name))
    }
}
