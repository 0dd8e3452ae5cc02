//! Says how a program fails one test, in a form that is equal wherever one cause shows.

use super::builds::{Builds, Observed};
use super::folder::Test;
use super::slip::{Slip, is_visible};
use crate::base::text::{inert, shorten};
use crate::marking::description::Contrast;
use crate::program::process::{Ending, Limits, Run};
use crate::program::source::SourceLine;
use crate::program::toolchain::{Trace, UnsetVariable};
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
    /// Whether something is left out at the difference, so that `place` is the statement that printed just before it.
    pub is_omission: bool,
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
        let run = &observed.run;
        if let (Some(with_zeros), Some(with_garbage)) = (&observed.with_zeros, &observed.with_garbage) {
            let is_ever_right = passes(with_zeros) || passes(with_garbage);
            // If the program passes and the fast build never does, our own C library is the likelier cause.
            if let Some(wrong) = [with_zeros, with_garbage].into_iter().find(|run| !passes(run))
                && (is_ever_right || !passes(run))
            {
                let variable = builds.unset_variable(input, limits);
                let (name, place) = variable.map(|UnsetVariable { name, source }| (name, source)).unzip();
                let failure = Self::new(Symptom::UnsetVariable(name), test, wrong, compare);
                return Some(Self { place, passes_by_luck: is_ever_right, ..failure });
            }
        }
        if passes(run) {
            return None;
        }

        let trace = builds.trace(observed, input, limits).unwrap_or_default();
        let mut failure = Self::new(Symptom::Stops(run.ending), test, run, compare);
        if let (Ending::Exited(_), Some(difference)) = (run.ending, failure.difference.clone()) {
            failure.explain_output(&difference, test, observed, &trace);
        } else if observed.has_witness_of_ending() {
            failure.place = trace.stopped.or(trace.out_of_range.clone());
        } else {
            failure.place.clone_from(&trace.out_of_range);
        }
        failure.out_of_range = trace.out_of_range;
        Some(failure)
    }

    fn explain_output(&mut self, difference: &Difference, test: &Test, observed: &Observed, trace: &Trace) {
        let (expected, output) = (&test.case.expected, &observed.run.output);
        let offset = difference.actual_offset;
        let slip = Slip::at(difference, expected, output);
        self.symptom = Symptom::Prints(slip);
        self.sides = Some(slip.sides(difference, expected, output));
        // A prompt that lacks its last space is at fault, and not whatever is printed next.
        let lacks_space = slip == Slip::Spacing && output.get(offset).is_some_and(|&byte| is_visible(byte));
        self.is_omission = offset > 0 && (offset >= output.len() || lacks_space);
        if let Some(witness) = observed.witness_of(offset) {
            self.place = trace.printed(if self.is_omission { offset - 1 } else { offset });
            self.lines_read = lines_read_by(offset, witness);
        }
        if self.place.is_none() && slip == Slip::Text {
            self.change = Some(Change::at(difference, expected, output));
        }
    }

    fn new(symptom: Symptom, test: &Test, run: &Run, compare: Compare) -> Self {
        // How much a program that hangs has printed depends on the machine's speed.
        let difference =
            if run.ending.is_costly() { None } else { compare.first_difference(&test.case.expected, &run.output) };
        let lines_read = difference.as_ref().and_then(|difference| lines_read_by(difference.actual_offset, run));
        Self {
            symptom,
            place: None,
            out_of_range: None,
            difference,
            is_omission: false,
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

fn lines_read_by(offset: usize, run: &Run) -> Option<usize> {
    Some(run.reads.as_ref()?.partition_point(|&printed_before| printed_before <= offset))
}

/// An interpreter names its error last.
pub fn last_lines(errors: &[u8]) -> Vec<String> {
    let lines = errors.rsplit(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).filter(|line| !line.is_empty());
    let mut log: Vec<_> = lines.take(MOST_LOG_LINES).map(|line| shorten(&inert(line), 200)).collect();
    log.reverse();
    log
}
