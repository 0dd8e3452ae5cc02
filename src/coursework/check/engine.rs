//! Checks the engine against the snapshots.

use super::{Fixture, Fixtures, Played};
use crate::base::parallel;
use crate::base::text::inert;
use crate::game::dialogue::Engine;
use crate::game::standard::Coursework;
use crate::transcript::compare::{Change, Compare, damage};
use crate::transcript::{FixtureFailure, Mismatch, Problem, Remark, Trigger, Verdict};

/// A failure lists no more answers than this.
const MOST_ANSWERS: usize = 10_000;

pub fn check_engine(engine: &Engine, fixtures: &Fixtures, compare: Compare) -> Verdict {
    let results = parallel::map(parallel::cores(), &fixtures.cases, |case| check_case(engine, case, compare));
    let mut verdict = Verdict::default();
    for (case, Checked { failure, remark }) in fixtures.cases.iter().zip(results) {
        verdict.add(case.name(), failure.map(|failure| *failure));
        if let Some(remark) = remark {
            verdict.remarks.push(remark);
        }
    }
    verdict.add_orphans(&fixtures.orphans);
    let has_mismatch = verdict.failures.iter().any(|failure| matches!(failure.problem, Problem::Mismatch(_)));
    if has_mismatch && !engine.coursework().speaks_like(Coursework::built_in()) {
        verdict.remarks.push(Remark::OtherCoursework);
    }
    verdict
}

struct Checked {
    failure: Option<Box<FixtureFailure>>,
    remark: Option<Remark>,
}

fn check_case(engine: &Engine, case: &Fixture, compare: Compare) -> Checked {
    let played = match case.play(engine) {
        Ok(played) => played,
        Err(failure) => return Checked { failure: Some(failure), remark: None },
    };
    let failure = match case.snapshot() {
        Ok(snapshot) => mismatch(case, &played, &snapshot, &played.transcript, compare),
        Err(failure) => Some(failure),
    };
    Checked { failure, remark: played.remark }
}

/// How `transcript` differs from the case's snapshot, if it does.
pub fn mismatch(
    case: &Fixture,
    played: &Played,
    snapshot: &[u8],
    transcript: &[u8],
    compare: Compare,
) -> Option<Box<FixtureFailure>> {
    let difference = compare.first_difference(snapshot, transcript)?;
    Some(case.failure(Problem::Mismatch(Box::new(Mismatch {
        answers: played.answers.iter().take(MOST_ANSWERS).map(inert).collect(),
        trigger: trigger(played, difference.actual_offset),
        change: Change::at(&difference, snapshot, transcript),
        damage: damage(snapshot, transcript),
        difference,
    }))))
}

/// The answer whose reply holds byte `offset` of the engine's transcript.
fn trigger(played: &Played, offset: usize) -> Option<Trigger> {
    let index = played.places.iter().rposition(|place| place.printed_before <= offset)?;
    let text = inert(played.answers.iter().nth(index)?);
    Some(Trigger { number: index + 1, text, script_line: Some(played.places[index].script_line) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changing_adding_or_removing_any_one_byte_fails() {
        let fixtures = Fixtures::built_in();
        let case = fixtures.cases.iter().find(|case| case.name() == "session/move-refused").unwrap();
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
