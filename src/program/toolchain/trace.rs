//! Ties what a run did to lines of the C source.

use std::sync::Arc;

use super::Program;
use super::built::Built;
use super::output::{Event, Signal};
use super::protocol::{Detail, Fill, Garbage, MOST_SIGNALS};
use super::unset::UnsetVariable;
use crate::program::process::{Crash, Ending, Limits};
use crate::program::source::{Outline, SourceLine};

/// A file with more unset variables than this is not searched to its end.
const MOST_TRIED: usize = 1_000;

/// A trace gives the lines of at most this many events of one kind.
const MOST_EVENTS: usize = 1_000;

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
    /// How much of the output `prints` covers.
    traced_length: usize,
    built: Option<Arc<Built>>,
}

impl Trace {
    /// The statement that printed this byte of `Run::output`.
    pub fn printed(&self, offset: usize) -> Option<SourceLine> {
        if offset >= self.traced_length {
            return None;
        }
        let started_by_then = self.prints.partition_point(|print| print.offset <= offset);
        let print = self.prints[..started_by_then].last()?;
        self.built.as_ref()?.line_at(print.address)
    }
}

impl Program {
    /// Runs the program and traces it. There is no trace unless the program was built from C.
    pub fn trace(&self, input: &[u8], limits: Limits) -> Option<Trace> {
        let built = self.built()?;
        let (run, signals) = self.run_with_signals(input, limits, self.garbage, Detail::Traced).ok()?;
        let line_of = |signal: &Signal| built.line_at(signal.address);
        let first_line = |event: Event| event.among(&signals).find_map(line_of);
        let offsets_and_lines = |event: Event| {
            let first_signals = event.among(&signals).take(MOST_EVENTS);
            first_signals.filter_map(|signal| Some((signal.offset, line_of(signal)?))).collect()
        };
        let stopped = match run.ending {
            Ending::WantsInput => Event::ReadsPastEnd.among(&signals).next().and_then(line_of),
            // It shows at whichever statement first uses the stack, which is seldom at fault.
            Ending::Crashes(Crash::StackOverflow) => None,
            // A crash has a signal for each place that may be the student's, the nearest first.
            ending => first_line(Event::Ends(ending)),
        };
        let prints: Vec<_> = Event::Prints.among(&signals).copied().collect();
        // Of a full list, only the last signal is from the end of the run.
        let traced_length = signals.get(MOST_SIGNALS - 2).map_or(run.output.len(), |signal| signal.offset);
        Some(Trace {
            stopped,
            leftover_newlines: offsets_and_lines(Event::TakesLeftoverNewline),
            pauses: offsets_and_lines(Event::Pauses),
            waits_further: first_line(Event::WaitsFurther),
            out_of_range: first_line(Event::UsesBadIndex),
            prints,
            traced_length,
            built: Some(built.clone()),
        })
    }

    /// The first variable whose garbage alone changes the run on this input.
    pub fn unset_variable(&self, input: &[u8], limits: Limits) -> Option<UnsetVariable> {
        let built = self.built()?;
        let run_with = |garbage| {
            let (run, _) = self.run_with_signals(input, limits, garbage, Detail::Usual).ok()?;
            Some(run)
        };
        let with_zeros = run_with(Garbage::Nowhere)?;
        let changes_run = |garbage| {
            run_with(garbage).is_some_and(|run| run.output != with_zeros.output || run.ending != with_zeros.ending)
        };
        let fill = Fill::ALL.into_iter().find(|&fill| changes_run(Garbage::Everywhere(fill)))?;
        let index = (0..built.unset.len().min(MOST_TRIED)).find(|&index| changes_run(Garbage::In(index, fill)))?;
        Some(built.unset[index].clone())
    }

    /// Where the source defines a function.
    pub fn function(&self, name: &str) -> Option<SourceLine> {
        let outline = Outline::of(self.built()?.files.iter().map(|file| &*file.source));
        outline.functions.get(name).map(|function| function.file.line_of(function.name))
    }
}
