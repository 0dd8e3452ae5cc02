//! A program whose way of talking is known: it can be given any answers, and its run can be judged.

use std::sync::Arc;

use super::occurrence::Occurrence;
use super::trial::{Trial, first_bytes};
use super::{Expected, Runner, limits};
use crate::coursework::diagnose::{
    Defect, Deviation, FormatDefect, Part, Play, Printout, Procedure, Replies, ReplyParser, Strictness, Texts, follow,
};
use crate::coursework::suite::{Answers, Session};
use crate::game::dialogue::Engine;
use crate::program::process::{Ending, Run};
use crate::program::source::SourceLine;
use crate::program::toolchain::{Error, Program};
use crate::transcript::compare::Compare;

pub struct Subject<'a> {
    pub runner: Runner<'a>,
    /// The engine in the program's own reading of what the coursework leaves open.
    pub engine: Arc<Engine>,
    pub procedure: Procedure,
    pub parser: Arc<ReplyParser>,
}

/// What is wrong in a trial. There is nothing exactly when the program ended by itself and its output matches.
pub struct Defects {
    pub play: Play,
    pub misprints: Vec<Misprint>,
}

/// A defect of format.
pub struct Misprint {
    pub defect: FormatDefect,
    /// Whether a screen would show it. A space at the end of a line is not visible.
    pub is_visible: bool,
}

/// A trial's defects of every kind, in the form in which they are counted and grouped.
pub struct Observed {
    pub occurrences: Vec<Occurrence>,
    /// How many of the trial's steps were understood.
    pub understood: usize,
}

impl Subject<'_> {
    /// Runs the program on the answers. An [`Error::Unusable`] means that a reference cannot play them.
    pub fn trial(&self, answers: &Answers, expected: &Expected) -> Result<Trial, Error> {
        // What another program printed is held to the very answers that it was given.
        let procedure = if matches!(expected, Expected::Engine) { &self.procedure } else { &Procedure::default() };
        let mut trial = Trial::new(&self.engine, procedure, answers, |lines, session| self.runner.run(lines, session))?;
        trial.expected_run = match expected {
            Expected::Engine => None,
            Expected::Snapshot(snapshot) => Some(Run::recorded(snapshot.clone())),
            Expected::Reference(reference) => Some(self.run_reference(reference, &trial)?),
        };
        Ok(trial)
    }

    fn run_reference(&self, reference: &Program, trial: &Trial) -> Result<Run, Error> {
        let run = reference.run(trial.answers.as_bytes(), limits(self.runner.options.timeout, &trial.session))?;
        if !run.is_complete() {
            return Err(Error::Unusable(
                "it does not play every case to its end; if it knows one size only, give --size".into(),
            ));
        }
        Ok(run)
    }

    pub fn diagnose(&self, trial: &Trial) -> Defects {
        let steps = &trial.session.steps;
        let compare = self.runner.options.compare;
        let has_exited = matches!(trial.run.ending, Ending::Exited(_));
        if has_exited && compare.matches(trial.expected_output(), &trial.run.output) {
            let play = Play { followed: steps.len(), understood: steps.len(), ..Play::default() };
            return Defects { play, misprints: Vec::new() };
        }

        let (expected, actual) = (trial.expected_replies(&self.engine), trial.replies(&self.engine));
        let play = follow(steps, &expected, &actual, trial.run.ending, &self.parser, &trial.procedure);
        let printout = Printout {
            engine: &self.engine,
            parser: &self.parser,
            steps,
            expected: &expected,
            actual: &actual,
            procedure: &trial.procedure,
            play: &play,
        };
        let mut misprints = misprints(&printout, compare);

        // The verdict rests on the bytes, and never on whether they can be explained.
        let is_unexplained = misprints.is_empty()
            && play.defects.is_empty()
            && trial.procedure.deviations().is_empty()
            && trial.pause(&self.engine).is_none();
        if is_unexplained {
            misprints.push(first_difference(trial, &actual, compare));
        }
        Defects { play, misprints }
    }

    /// Lists the defects of a trial, which belongs to the task with this index.
    pub fn observe(&self, task: usize, trial: &Trial) -> Observed {
        let Defects { play, misprints } = self.diagnose(trial);
        let occurrence = |defect, at, behaviour| Occurrence::new(task, trial, defect, at, behaviour);
        let mut occurrences = Vec::new();
        for (deviation, _) in trial.procedure.deviations() {
            occurrences.push(occurrence(Defect::Procedure(deviation), 0, None));
        }
        if let Some(at) = trial.pause(&self.engine)
            && at <= play.followed
        {
            occurrences.push(occurrence(Defect::Procedure(Deviation::Pause), at, None));
        }
        for defect in &play.defects {
            occurrences.push(occurrence(Defect::Logic(defect.logic), defect.at, Some(defect.behaviour)));
        }
        for Misprint { defect, is_visible } in misprints {
            let of_format = occurrence(Defect::Format(defect.part), defect.at, None);
            occurrences.push(Occurrence { costs_marks: is_visible, ..of_format });
        }
        Observed { occurrences, understood: play.understood }
    }

    /// The line with the first array index that is out of range in this session.
    pub fn out_of_range(&self, answers: &Answers) -> Option<SourceLine> {
        let session = Session::play(&self.engine, answers);
        let typed = self.procedure.translate(answers, &session.steps);
        self.runner.trace(&typed.lines, &session, 1)?.out_of_range
    }
}

/// One misprint for each part of the display that differs.
///
/// The display is compared twice: as strictly as the verdict is, and then as a marker would see it. The strict defect is
/// preferred, since it quotes the text as it is printed.
fn misprints(printout: &Printout, compare: Compare) -> Vec<Misprint> {
    let strict = printout.defects(if compare == Compare::Bytes { Strictness::Bytes } else { Strictness::Screen });
    if strict.is_empty() {
        return Vec::new();
    }
    let visible = printout.defects(Strictness::Marking);
    let mut misprints = Vec::new();
    for defect in strict {
        let seen = visible.iter().find(|seen| seen.part == defect.part);
        // A board may have a stray space on its first line and a wrong bar on its third. Then the bar is the one to show.
        let is_seen_elsewhere = seen.is_some_and(|seen| !defect.part.is_message() && seen.place() != defect.place());
        if !is_seen_elsewhere {
            misprints.push(Misprint { defect, is_visible: seen.is_some() });
        }
    }
    for defect in visible {
        if misprints.iter().all(|misprint| misprint.defect.part != defect.part) {
            misprints.push(Misprint { defect, is_visible: true });
        }
    }
    misprints
}

/// A misprint that names no part. It quotes both outputs from the start of the reply in which they first differ.
fn first_difference(trial: &Trial, replies: &Replies, compare: Compare) -> Misprint {
    const MOST_BYTES: usize = 16 << 10;
    let (expected_offset, actual_offset) = match compare.first_difference(trial.expected_output(), &trial.run.output) {
        Some(difference) => (difference.byte - 1, difference.actual_offset),
        None => (0, 0),
    };
    let answers_before = trial.session.reads.partition_point(|&read| read <= expected_offset);
    let at = answers_before.min(replies.all().len() - 1);
    let start = replies.before(at).len().min(actual_offset);
    let quote = |output: &[u8]| first_bytes(&output[start.min(output.len())..], MOST_BYTES).to_vec();
    let (expected, actual) = (quote(trial.expected_output()), quote(&trial.run.output));
    let is_visible = !Compare::Screen.matches(&expected, &actual);
    let whole_reply = Texts { expected: expected.clone(), actual: actual.clone() };
    let defect = FormatDefect { part: Part::Other, at, expected, actual, whole_reply, offset: Some(actual_offset) };
    Misprint { defect, is_visible }
}
