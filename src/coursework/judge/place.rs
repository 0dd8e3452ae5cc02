//! Finds the line of the source to look at for a finding, where a run shows that.

use super::Finding;
use super::subject::Subject;
use super::trial::Trial;
use crate::coursework::diagnose::{Defect, Deviation, Logic, Part};
use crate::marking::description::Function;
use crate::program::process::Ending;
use crate::program::source::SourceLine;
use crate::program::toolchain::Warning;

/// Warnings of these kinds may well name the cause of a wrong result.
const WARNINGS_OF_PLAY: [&str; 6] = [
    "-Wparentheses",
    "-Wreturn-type",
    "-Wuninitialized",
    "-Wmisleading-indentation",
    "-Wbool-compare",
    "-Wtautological-compare",
];

/// Gives a finding its line or function, and the compiler's warnings about that place. `offset` is where the byte at
/// fault is in the trial's output.
pub fn locate(subject: &Subject, finding: &mut Finding, trial: &Trial, offset: Option<usize>) {
    let coursework = subject.engine.coursework();
    let Some(program) = subject.runner.program.built() else { return };
    // The statement that prints a wrong mark is most often right, since the mark was chosen elsewhere.
    if finding.is_of_marks(coursework) {
        return;
    }
    finding.place.source = line_at_fault(subject, finding, trial, offset);

    if finding.place.source.is_none() && matches!(finding.defect, Defect::Logic(Logic::IgnoresYes | Logic::IgnoresNo)) {
        let comparison = program.warnings.iter().find(|warning| compares_answer_with_text(warning));
        finding.place.source = comparison.map(|warning| warning.source.clone());
    }

    let names = &coursework.submission;
    let is_of_screen = matches!(finding.defect, Defect::Format(Part::Clear | Part::Heading | Part::Grid | Part::Gap));
    if is_of_screen && finding.place.source.is_none() {
        finding.place.function =
            program.function(&names.board_function).map(|start| Function { name: names.board_function.clone(), start });
    }

    let is_relevant = |warning: &&Warning| {
        let may_change_result = warning.function == names.result_function && WARNINGS_OF_PLAY.contains(&&*warning.kind);
        // `while (PlayAgain)` never calls the function, and never ends.
        let may_skip_question = warning.kind == "-Waddress" && finding.defect.is_between_games();
        finding.place.source.as_ref() == Some(&warning.source)
            || may_skip_question
            || (finding.defect.misjudges_the_board() && may_change_result)
    };
    finding.place.warnings = program.warnings.iter().filter(is_relevant).take(2).cloned().collect();
}

/// Whether the warning is about `answer == "Y"` or the like, which is never true.
fn compares_answer_with_text(warning: &Warning) -> bool {
    let line = warning.source.text.to_lowercase();
    warning.words.contains("comparison") && (line.contains("\"y\"") || line.contains("\"n\""))
}

fn line_at_fault(subject: &Subject, finding: &Finding, trial: &Trial, offset: Option<usize>) -> Option<SourceLine> {
    // The verdict has already waited for a hang, so its place is looked for sooner.
    let haste = if trial.run.ending.is_costly() { 20 } else { 1 };
    // A trace costs a run, so it is made only for a defect that it can place.
    let trace = || subject.runner.trace(&trial.typed.lines, &trial.session, haste);
    match (finding.defect, offset) {
        (Defect::Procedure(Deviation::Pause), _) => trace()?.pauses.into_iter().next().map(|(_, line)| line),
        (Defect::Procedure(Deviation::WaitsFurther), _) => trace()?.waits_further,
        (_, Some(offset)) => trace()?.printed(offset),
        (Defect::Logic(Logic::Stops(Ending::Crashes(_))), None) => {
            let trace = trace()?;
            trace.stopped.or(trace.out_of_range)
        }
        (Defect::Logic(Logic::Stops(_)), None) => trace()?.stopped,
        (Defect::Logic(Logic::SkipsAgain | Logic::IgnoresYes), None) => {
            // The likely cause is a read that took a leftover newline for the answer, in this reply or the one before.
            let replies = trial.replies(&subject.engine);
            let start = replies.before(finding.example.at.saturating_sub(1)).len() + 1;
            let end = replies.before(finding.example.at + 1).len();
            let mut reads = trace()?.leftover_newlines.into_iter();
            reads.rfind(|(printed, _)| (start..=end).contains(printed)).map(|(_, line)| line)
        }
        _ => None,
    }
}
