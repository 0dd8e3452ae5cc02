//! Takes a reference's transcripts of given sessions, but only if it plays every one by the rules.

use super::messages::WINS;
use super::{Refusal, infer};
use crate::coursework::diagnose::{Defect, Deviation};
use crate::coursework::judge::{Finding, Options, Task, judge};
use crate::coursework::suite::{Case, Session};
use crate::game::dialogue::Engine;
use crate::game::standard::Coursework;
use crate::program::toolchain::{Error, Program};

pub enum Recording {
    /// There is a transcript for each case, unless the case needs a size that the reference does not play or refuse.
    Done(Vec<Option<Vec<u8>>>),
    Refused(Box<Finding>),
}

/// A reference that asks no size is recorded with the coursework's size prompt after its welcome.
pub fn transcripts(
    program: &Program,
    coursework: &Coursework,
    cases: &[Case],
    options: Options,
) -> Result<Recording, Error> {
    let inferred = match infer(program, coursework, WINS[0], options) {
        Err(Refusal::Toolchain(error)) => return Err(error),
        inferred => inferred.ok().filter(|inferred| inferred.coursework.validate().is_ok()),
    };
    let engine = Engine::new(coursework);
    let can_play = |case: &&Case| {
        inferred.as_ref().is_none_or(|inferred| inferred.can_play(&Session::play(&engine, &case.answers)))
    };
    // The reference is read in its own words, and held to the rules that the scripts were written for.
    let mut standard = inferred.as_ref().map_or(coursework, |inferred| &inferred.coursework).first_reading();
    standard.game.win_length = coursework.first_reading().game.win_length;
    let supplies_size_prompt = inferred.as_ref().is_some_and(|inferred| !inferred.asks_size);
    let options = Options { supplies_size_prompt, keeps_output: true, ..options };
    let outcomes =
        judge(program, &standard, options, |_| cases.iter().filter(can_play).cloned().map(Task::from).collect())?;
    let is_breach =
        |finding: &Finding| !matches!(finding.defect, Defect::Format(_) | Defect::Procedure(Deviation::Pause));
    if let Some(finding) = outcomes.findings.into_iter().find(is_breach) {
        return Ok(Recording::Refused(finding.into()));
    }
    let mut outputs = outcomes.outputs.into_values();
    let mut transcripts = Vec::new();
    for case in cases {
        transcripts.push(if can_play(&case) { outputs.next() } else { None });
    }
    Ok(Recording::Done(transcripts))
}
