//! Checks the engine against the snapshots.

use std::borrow::Cow;

use rayon::prelude::*;

use super::{Failure, Fixture, Fixtures, Kind, Played, Trigger, Verdict};
use crate::compare::{Compare, known_causes};
use crate::dialogue::Engine;
use crate::text::inert;

/// A failure lists no more answers than this.
const MOST_ANSWERS: usize = 10_000;

pub fn check_engine(engine: &Engine, fixtures: &Fixtures, compare: Compare) -> Verdict {
    let check = |case: &Fixture| match case.play(engine) {
        Err(failure) => (Some(failure), None),
        Ok(played) => {
            let differs = |snapshot: Cow<[u8]>| mismatch(case, &played, &snapshot, &played.transcript, compare);
            (case.snapshot().map_or_else(Some, differs), played.note)
        }
    };
    let results: Vec<_> = fixtures.cases.par_iter().map(check).collect();
    let mut verdict = Verdict { orphans: fixtures.orphan_paths(), ..Verdict::default() };
    for (case, (failure, note)) in fixtures.cases.iter().zip(results) {
        verdict.add(&case.name, failure.map(|failure| *failure));
        verdict.notes.extend(note);
    }
    verdict
}

/// How `transcript` differs from the case's snapshot, if it does.
pub fn mismatch(
    case: &Fixture,
    played: &Played,
    snapshot: &[u8],
    transcript: &[u8],
    compare: Compare,
) -> Option<Box<Failure>> {
    let difference = compare.first_difference(snapshot, transcript)?;
    let finding = format!("The snapshot has {} where the output has {}.", difference.expected, difference.actual);
    let explanation = [&[finding.as_str()][..], &known_causes(snapshot, transcript)].concat().join(" ");
    Some(Box::new(Failure {
        answers: played.answers.iter().take(MOST_ANSWERS).map(inert).collect(),
        file: Some((case.shown_snapshot(), Some(difference.line))),
        trigger: trigger(played, difference.actual_offset),
        difference: Some(difference),
        ..Failure::new(&case.name, Kind::Mismatch, explanation)
    }))
}

/// The answer whose reply holds byte `offset` of the engine's transcript.
fn trigger(played: &Played, offset: usize) -> Option<Trigger> {
    let index = played.places.iter().rposition(|&(_, printed)| printed <= offset)?;
    let text = inert(played.answers.iter().nth(index)?);
    Some(Trigger { number: index + 1, text, script_line: Some(played.places[index].0) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changing_adding_or_removing_any_one_byte_fails() {
        let fixtures = Fixtures::built_in();
        let case = fixtures.cases.iter().find(|case| case.name == "session/move-refused").unwrap();
        let (played, snapshot) = (case.play(Engine::built_in()).unwrap(), case.snapshot().unwrap());
        let fails = |damaged: Vec<u8>| mismatch(case, &played, &damaged, &played.transcript, Compare::Bytes).is_some();
        assert!(!fails(snapshot.to_vec()));
        for at in 0..=snapshot.len() {
            let (before, after) = snapshot.split_at(at);
            for added in [b" ", b"\n", b"\r", b"\0"] {
                assert!(fails([before, added, after].concat()), "added at {at}");
            }
            if let [byte, rest @ ..] = after {
                assert!(fails([before, rest].concat()), "removed at {at}");
                assert!(fails([before, &[byte ^ 0x20], rest].concat()), "changed at {at}");
            }
        }
    }
}
