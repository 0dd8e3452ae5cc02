//! Gives the search for places a test for each wrong output, and a way to tell that the fault has gone.

use super::ConsoleExercise;
use super::failure::{Failure, Symptom};
use super::faults::{FailedTest, groups};
use super::judge::limits;
use super::slip::Slip;
use crate::marking::place::FailingRun;
use crate::program::process::Ending;

impl ConsoleExercise {
    /// A slip in the form of the output is on the line that printed it, and nothing is told of a hidden test.
    pub(super) fn failing_runs(&self, failures: &[Option<Failure>]) -> Vec<FailingRun<'_>> {
        let mut runs = Vec::new();
        for (fault, group) in groups(&self.tests, failures).iter().enumerate() {
            let FailedTest { index, failure, .. } = *group.example();
            let test = &self.tests[index];
            let (Symptom::Prints(slip), Some(difference)) = (&failure.symptom, &failure.difference) else { continue };
            if test.is_hidden || matches!(slip, Slip::LastNewline | Slip::Capitals | Slip::FormOfNumber) {
                continue;
            }
            let wrong_line = difference.line;
            runs.push(FailingRun {
                fault,
                input: test.case.input.clone(),
                lines_read: usize::MAX,
                bytes_printed: difference.actual_offset,
                takes_bad_input: false,
                // Another fault may still spoil a later line.
                is_mended_in: Box::new(move |program, settings| {
                    let Ok(run) = program.run(&test.case.input, limits(test, settings.timeout)) else { return false };
                    let difference = self.compare.first_difference(&test.case.expected, &run.output);
                    matches!(run.ending, Ending::Exited(_)) && difference.is_none_or(|first| first.line > wrong_line)
                }),
            });
        }
        runs
    }
}
