//! Holds a reference to the file inferred from it, on every case that it can play.

use super::{Inferred, Refusal, infer};
use crate::coursework::{Coursework, Learnt};
use crate::diagnose::{Defect, Logic};
use crate::dialogue::Engine;
use crate::game::Size;
use crate::judge::{Options, Task, judge};
use crate::suite::{RulesSuite, Session, Topic};
use crate::toolchain::Program;

/// The file that reproduces `program`, and on how many cases that was shown. `reference` is its name and checksum.
pub fn learn(
    program: &Program,
    reference: [String; 2],
    base: &Coursework,
    options: Options,
) -> Result<(Coursework, usize), Refusal> {
    let inferred = match infer(program, base, options) {
        Err(Refusal::Inexpressible(why)) => {
            // A program that does not play by the rules is better told that.
            let tasks = |engine: &Engine| {
                let cases = RulesSuite::new(engine.coursework())
                    .cases(engine.rules(Size::CLASSIC))
                    .cloned()
                    .collect::<Vec<_>>();
                cases.into_iter().filter(|case| case.topic != Topic::Size).map(Task::from).collect()
            };
            let findings = judge(program, Coursework::built_in(), options, tasks)?.findings;
            let breach = findings
                .into_iter()
                .find(|finding| !matches!(finding.defect, Defect::Format(_) | Defect::Logic(Logic::Unclear)));
            return Err(breach.map_or(why.into(), |finding| Refusal::Finding(finding.into())));
        }
        inferred => inferred?,
    };
    let tasks = |engine: &Engine| {
        let suite = RulesSuite::new(engine.coursework());
        let cases = suite.cases(inferred.sizes.iter().filter_map(|&size| engine.rules(size)));
        cases
            .filter(|case| case.topic != Topic::Size || inferred.can_play(&Session::play(engine, &case.answers)))
            .cloned()
            .map(Task::from)
            .collect()
    };
    let options = Options { supplies_size_prompt: !inferred.asks_size, ..options };
    let outcomes = judge(program, &inferred.coursework, options, tasks)?;
    if let Some(finding) = outcomes.findings.into_iter().next() {
        return Err(Refusal::Finding(finding.into()));
    }
    let learnt = record(&inferred, reference);
    let mut coursework = inferred.coursework;
    coursework.learnt = Some(learnt);
    Ok((coursework, outcomes.tasks.len()))
}

/// Which facts the reference showed, and which it did not.
fn record(inferred: &Inferred, [reference, sha256]: [String; 2]) -> Learnt {
    let Inferred { coursework, sizes, asks_size, refuses_sizes } = inferred;
    let unseen: Vec<_> =
        coursework.sizes().filter(|size| !sizes.contains(size)).map(|size| size.side().to_string()).collect();
    let is_seen = |key: &String| match key.as_str() {
        "messages.size" => *asks_size,
        "messages.invalid_size" => *refuses_sizes,
        "screen.wide_labels" => sizes.len() > 1,
        _ => key.strip_prefix("game.win_length.").is_none_or(|side| !unseen.iter().any(|unseen| unseen == side)),
    };
    let (seen, kept) = coursework.dialogue_facts().into_iter().map(|(key, _)| key).partition(is_seen);
    let extended =
        unseen.iter().flat_map(|side| ["heading", "board"].map(|part| format!("screen.{part} on {side}x{side}")));
    Learnt {
        reference,
        sha256,
        seen,
        extended: extended.collect(),
        kept,
        dialogue_sha256: coursework.dialogue_sha256(),
    }
}
