//! Checks the engine against the snapshots.

use super::{Fixture, Fixtures, Played};
use crate::base::parallel;
use crate::base::text::inert;
use crate::game::dialogue::Engine;
use crate::game::standard::Coursework;
use crate::transcript::compare::Compare;
use crate::transcript::{FixtureFailure, Mismatch, Problem, Remark, Trigger, Verdict};

pub fn check_engine(engine: &Engine, fixtures: &Fixtures, compare: Compare) -> Verdict {
    let results = parallel::map(parallel::cores(), &fixtures.cases, |case| check_case(engine, case, compare));
    let mut verdict = Verdict::default();
    for (case, Checked { failure, remark }) in fixtures.cases.iter().zip(results) {
        verdict.add(case.name(), failure);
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
    failure: Option<FixtureFailure>,
    remark: Option<Remark>,
}

fn check_case(engine: &Engine, fixture: &Fixture, compare: Compare) -> Checked {
    match fixture.play(engine) {
        Ok(played) => {
            Checked { failure: failure(fixture, &played, &played.transcript, compare), remark: played.remark }
        }
        Err(failure) => Checked { failure: Some(failure), remark: None },
    }
}

/// Why `transcript` does not pass for the fixture's snapshot, if it does not.
pub fn failure(fixture: &Fixture, played: &Played, transcript: &[u8], compare: Compare) -> Option<FixtureFailure> {
    let mismatch = match fixture.case(played) {
        Ok(case) => case.mismatch(transcript, compare)?,
        Err(failure) => return Some(failure),
    };
    let trigger = trigger(played, mismatch.difference.actual_offset);
    Some(fixture.failure(Problem::Mismatch(Box::new(Mismatch { trigger, ..mismatch }))))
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
    use crate::transcript::Case;

    #[test]
    fn changing_adding_or_removing_any_one_byte_fails() {
        let fixtures = Fixtures::built_in();
        let fixture = fixtures.cases.iter().find(|case| case.name() == "session/move-refused").unwrap();
        let played = fixture.play(Engine::built_in()).unwrap();
        let case = fixture.case(&played).unwrap();
        let snapshot = &case.expected;
        let fails = |expected| Case { expected, ..case.clone() }.mismatch(&played.transcript, Compare::Bytes).is_some();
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
