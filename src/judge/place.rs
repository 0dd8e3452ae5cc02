//! Finds the line of the source to look at for a finding, where a run shows that.

use super::Finding;
use super::subject::{Subject, Trial};
use crate::diagnose::{Change, Defect, Logic, Part};
use crate::process::Ending;
use crate::source::SourceLine;
use crate::suite::{Answers, Session};
use crate::toolchain::Warning;

/// Warnings of these kinds may well name the cause of a wrong result.
const CHANGE_PLAY: [&str; 6] = [
    "-Wparentheses",
    "-Wreturn-type",
    "-Wuninitialized",
    "-Wmisleading-indentation",
    "-Wbool-compare",
    "-Wtautological-compare",
];

impl Subject<'_> {
    /// The first array index that is out of range in this session.
    pub fn out_of_range(&self, answers: &Answers) -> Option<SourceLine> {
        let session = Session::play(&self.engine, answers);
        self.runner.trace(&self.procedure.translate(answers, &session.steps).lines, &session, 1)?.out_of_range
    }

    /// `offset` is that of the byte at fault. The statement that prints a wrong mark, winner or score is most often right.
    pub fn locate(&self, finding: &mut Finding, trial: &Trial, offset: Option<usize>) {
        let coursework = self.engine.coursework();
        let Some(program) = self.runner.program.built().filter(|_| !finding.is_of_marks(coursework)) else { return };
        // The verdict has already waited for a hang, so its place is looked for sooner.
        let haste = if trial.run.ending.is_costly() { 20 } else { 1 };
        let trace = || self.runner.trace(&trial.typed.lines, &trial.session, haste);
        finding.source = match finding.defect {
            Defect::Procedure(Change::Pause) => trace().and_then(|trace| Some(trace.pauses.into_iter().next()?.1)),
            Defect::Procedure(Change::WaitsFurther) => trace().and_then(|trace| trace.waits_further),
            _ if let Some(offset) = offset => trace().and_then(|trace| trace.printed(offset)),
            Defect::Logic(Logic::Stops(Ending::Crashes(_))) => {
                trace().and_then(|trace| trace.stopped.or(trace.out_of_range))
            }
            Defect::Logic(Logic::Stops(_)) => trace().and_then(|trace| trace.stopped),
            Defect::Logic(Logic::SkipsAgain | Logic::IgnoresYes) => {
                let replies = trial.replies(&self.engine);
                let around =
                    replies.before(finding.at.saturating_sub(1)).len() + 1..=replies.before(finding.at + 1).len();
                trace()
                    .and_then(|trace| Some(trace.leftover_newlines.into_iter().rfind(|(at, _)| around.contains(at))?.1))
            }
            _ => None,
        };
        let names = &coursework.submission;
        let is_of_screen =
            matches!(finding.defect, Defect::Format(Part::Clear | Part::Heading | Part::Grid | Part::Gap));
        if is_of_screen && finding.source.is_none() {
            finding.function = program.function(&names.board_function).map(|line| (names.board_function.clone(), line));
        }
        let is_of_result =
            matches!(finding.defect, Defect::Logic(logic) if (Logic::MissedWin..=Logic::FalseTie).contains(&logic));
        let is_about = |warning: &&Warning| {
            finding.source.as_ref() == Some(&warning.source)
                || is_of_result && warning.function == names.result_function && CHANGE_PLAY.contains(&&*warning.kind)
        };
        let about = program.warnings.iter().filter(is_about);
        finding.log.splice(0..0, about.take(2).map(|warning| warning.message.clone()));
    }
}
