//! Says how a program fails one test, in a form that is equal wherever one cause shows.

use super::builds::{Builds, Observed};
use super::folder::Test;
use super::slip::Slip;
use crate::base::text::{inert, shorten};
use crate::marking::description::Contrast;
use crate::program::process::{Ending, Limits, Run};
use crate::program::source::SourceLine;
use crate::program::toolchain::UnsetVariable;
use crate::transcript::compare::{Change, Compare, Difference};

const MOST_LOG_LINES: usize = 6;

/// It is small whatever the program printed, so that one can be kept for each test.
pub struct Failure {
    pub symptom: Symptom,
    /// The statement that printed the wrong byte or else the last one, or that crashed, or the declaration.
    pub place: Option<SourceLine>,
    /// The first array index that was out of range.
    pub out_of_range: Option<SourceLine>,
    pub difference: Option<Difference>,
    /// Whether the output has ended by the difference.
    pub is_past_the_output: bool,
    /// What each side has at the difference, if the output is all that is wrong.
    pub sides: Option<Contrast>,
    /// How many lines of its input the program had read by the difference, if that is known.
    pub lines_read: Option<usize>,
    /// The last lines of its standard error, as inert text.
    pub log: Vec<String>,
    /// Whether the test passes with some values in the unset variables.
    pub passes_by_luck: bool,
    /// What tells one wrong text from another, where no line does.
    change: Option<Change>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Symptom {
    Stops(Ending),
    /// The name is not known for memory from `malloc`.
    UnsetVariable(Option<String>),
    Prints(Slip),
}

/// What failures share if they are told as one.
#[derive(PartialEq, Eq, Hash)]
pub struct Cause<'a> {
    symptom: Symptom,
    line: Option<(&'a str, usize)>,
    change: Option<&'a Change>,
}

impl Failure {
    /// Returns `None` if the test passes.
    pub fn of(test: &Test, observed: &Observed, builds: &Builds, compare: Compare, limits: Limits) -> Option<Self> {
        let passes = |run: &Run| matches!(run.ending, Ending::Exited(_)) && test.accepts(&run.output, compare);
        let input = &test.case.input;
        if let Some(runs) = &observed.by_garbage
            && let Some(wrong) = runs.iter().find(|run| !passes(run))
        {
            let variable = builds.unset_variable(input, limits);
            let (name, place) = variable.map(|UnsetVariable { name, source }| (name, source)).unzip();
            let passes_by_luck = runs.iter().chain([&observed.run]).any(passes);
            return Some(Self {
                place,
                passes_by_luck,
                ..Self::new(Symptom::UnsetVariable(name), test, wrong, compare)
            });
        }
        let run = &observed.run;
        if passes(run) {
            return None;
        }

        let trace = observed.trace(input, limits).unwrap_or_default();
        let mut failure = Self::new(Symptom::Stops(run.ending), test, run, compare);
        if let (Ending::Exited(_), Some(difference)) = (run.ending, &failure.difference) {
            let slip = Slip::at(difference, &test.case.expected, &run.output);
            failure.symptom = Symptom::Prints(slip);
            failure.is_past_the_output = difference.actual_offset >= run.output.len();
            failure.sides = Some(slip.sides(difference, &test.case.expected, &run.output));
            failure.place = trace.printed(difference.actual_offset.min(run.output.len().saturating_sub(1)));
            if failure.place.is_none() && slip == Slip::Text {
                failure.change = Some(Change::at(difference, &test.case.expected, &run.output));
            }
        } else {
            failure.place = trace.stopped.or(trace.out_of_range.clone());
        }
        failure.out_of_range = trace.out_of_range;
        Some(failure)
    }

    fn new(symptom: Symptom, test: &Test, run: &Run, compare: Compare) -> Self {
        // How much a program that hangs has printed depends on the machine's speed.
        let difference =
            if run.ending.is_costly() { None } else { compare.first_difference(&test.case.expected, &run.output) };
        let lines_read = run.reads.as_ref().zip(difference.as_ref()).map(|(reads, difference)| {
            reads.partition_point(|&printed_before| printed_before <= difference.actual_offset)
        });
        Self {
            symptom,
            place: None,
            out_of_range: None,
            difference,
            is_past_the_output: false,
            sides: None,
            lines_read,
            log: last_lines(&run.errors),
            passes_by_luck: false,
            change: None,
        }
    }

    pub fn cause(&self) -> Cause<'_> {
        let line = self.place.as_ref().map(|place| (place.file.as_str(), place.line));
        // A newline that a loop never prints is only the last one in a test of one round.
        let symptom = match &self.symptom {
            Symptom::Prints(Slip::LastNewline) => Symptom::Prints(Slip::Spacing),
            other => other.clone(),
        };
        Cause { symptom, line, change: self.change.as_ref() }
    }
}

/// An interpreter names its error last.
pub fn last_lines(errors: &[u8]) -> Vec<String> {
    let lines = errors.rsplit(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).filter(|line| !line.is_empty());
    let mut log: Vec<_> = lines.take(MOST_LOG_LINES).map(|line| shorten(&inert(line), 200)).collect();
    log.reverse();
    log
}
