//! Checks the engine against the snapshots.

use rayon::prelude::*;

use super::{Failure, Fixture, Fixtures, Kind, MAX_SNAPSHOT, Trigger, Verdict};
use crate::compare::{Compare, known_causes};
use crate::dialogue::{Event, render};
use crate::replay::{self, Listener};
use crate::script::Script;
use crate::text::inert;

/// A failure lists no more answers than this.
const MOST_ANSWERS: usize = 10_000;

pub fn check_engine(fixtures: &Fixtures, compare: Compare) -> Verdict {
    let failures: Vec<_> = fixtures.cases.par_iter().map(|case| check_case(case, compare).err()).collect();
    let mut verdict = Verdict { orphans: fixtures.orphan_paths(), ..Verdict::default() };
    for (case, failure) in fixtures.cases.iter().zip(failures) {
        verdict.add(&case.name, failure.map(|failure| *failure));
    }
    verdict
}

fn check_case(case: &Fixture, compare: Compare) -> Result<(), Box<Failure>> {
    let script = case.script()?;
    let transcript = replay::transcript(&script, MAX_SNAPSHOT).map_err(|error| case.bad_script(&error))?;
    mismatch(case, &script, &case.snapshot()?, &transcript, compare).map_or(Ok(()), Err)
}

/// How `transcript` differs from the case's snapshot, if it does.
pub fn mismatch(
    case: &Fixture,
    script: &Script,
    snapshot: &[u8],
    transcript: &[u8],
    compare: Compare,
) -> Option<Box<Failure>> {
    let difference = compare.first_difference(snapshot, transcript)?;
    let finding = format!("The snapshot has {} where the output has {}.", difference.expected, difference.actual);
    let explanation = [&[finding.as_str()][..], &known_causes(snapshot, transcript)].concat().join(" ");
    Some(Box::new(Failure {
        answers: script.answers().take(MOST_ANSWERS).map(|answer| inert(answer.text)).collect(),
        file: Some((case.shown_snapshot(), Some(difference.line))),
        trigger: trigger(script, difference.actual_offset),
        difference: Some(difference),
        ..Failure::new(&case.name, Kind::Mismatch, explanation)
    }))
}

/// The answer whose reply holds byte `offset` of the engine's transcript.
fn trigger(script: &Script, offset: usize) -> Option<Trigger> {
    struct Search {
        printed: Vec<u8>,
        offset: usize,
        last: Option<Trigger>,
    }
    impl Listener for Search {
        fn event(&mut self, event: Event) {
            render(event, &mut self.printed);
        }
        fn answer(&mut self, text: &[u8], line: usize) {
            if !self.has_enough() {
                let number = self.last.as_ref().map_or(1, |last| last.number + 1);
                self.last = Some(Trigger { number, text: inert(text), script_line: Some(line) });
            }
        }
        fn has_enough(&self) -> bool {
            self.printed.len() > self.offset
        }
    }
    let mut search = Search { printed: Vec::new(), offset, last: None };
    replay::session(script, &mut search).ok().and(search.last)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changing_adding_or_removing_any_one_byte_fails() {
        let fixtures = Fixtures::built_in();
        let case = fixtures.cases.iter().find(|case| case.name == "session/move-refused").unwrap();
        let (script, snapshot) = (case.script().unwrap(), case.snapshot().unwrap());
        let transcript = replay::transcript(&script, MAX_SNAPSHOT).unwrap();
        let fails = |damaged: Vec<u8>| mismatch(case, &script, &damaged, &transcript, Compare::Bytes).is_some();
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
