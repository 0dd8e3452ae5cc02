//! Seeded properties of the reading of replies.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::coursework::suite::{Session, probes};
use crate::game::dialogue::Engine;
use crate::game::{Rules, Size};
use crate::program::process::{Ending, Run};

/// The defects of the first game of `probes::openings`. Those games, damaged alike, also teach the parser.
fn defects(size: Size, damage: impl Fn(&Session) -> Run) -> (Play, Vec<FormatDefect>) {
    let (engine, rules, procedure) = (Engine::built_in(), Rules::usual(size), Procedure::default());
    let answers = probes::openings(rules).map(|moves| probes::session(rules, &[&moves]));
    let sessions = answers.each_ref().map(|answers| Session::play(engine, answers));
    let runs = sessions.each_ref().map(damage);
    let replies = |at: usize| {
        Replies::new(engine, &sessions[at], &procedure.translate(&answers[at], &sessions[at].steps), &runs[at])
    };
    let parser = ReplyParser::learn(
        engine,
        &[0, 1, 2].map(|at| Sample { steps: &sessions[at].steps, replies: replies(at).all().to_vec() }),
    );
    let (steps, run, expected, actual) =
        (&sessions[0].steps[..], &runs[0], Replies::of_engine(&sessions[0]), replies(0));
    assert!(progress(actual.all()) <= steps.len());
    let play = follow(steps, &expected, &actual, run.ending, &parser, &procedure);
    let printout = Printout {
        engine,
        parser: &parser,
        steps,
        expected: &expected,
        actual: &actual,
        procedure: &procedure,
        play: &play,
    };
    let format = [Strictness::Marking, Strictness::Screen, Strictness::Bytes]
        .into_iter()
        .flat_map(|strictness| printout.defects(strictness))
        .collect::<Vec<_>>();
    assert!(format.iter().filter_map(|defect| defect.offset).all(|offset| offset < run.output.len()));
    (play, format)
}

/// A run that prints each of the session's replies as `change` makes it.
fn changed(session: &Session, mut change: impl FnMut(usize, &[u8]) -> Vec<u8>) -> Run {
    let (mut output, mut reads) = (Vec::new(), Vec::new());
    for (at, reply) in Replies::of_engine(session).all().iter().enumerate() {
        if at > 0 {
            reads.push(output.len());
        }
        output.extend(change(at, reply));
    }
    Run { reads: Some(reads), ..Run::recorded(output) }
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_damage_is_read_without_a_panic(
        size in 0..4usize,
        edits in prop::collection::vec((0..12usize, 0..800usize, 0..300usize, prop::collection::vec(prop::sample::select(b"\n\n\r\x0c\x1b[ |:?O1ab\xc4\xb3".to_vec()), 0..20)), 1..6),
        has_reads: bool,
        crashes: bool,
        lost in prop_oneof![Just(0), 0..900usize],
    ) {
        let (play, _) = defects(Size::ALL[size], |session| {
            let mut run = changed(session, |at, reply| {
                let mut reply = reply.to_vec();
                for (_, start, length, text) in edits.iter().filter(|edit| edit.0 == at) {
                    let start = start % (reply.len() + 1);
                    reply.splice(start..(start + length).min(reply.len()), text.iter().copied());
                }
                reply
            });
            run.output.truncate(run.output.len().saturating_sub(lost));
            if !has_reads {
                run.reads = None;
            }
            if crashes {
                run.ending = Ending::Floods;
            }
            run
        });
        prop_assert!(!crashes || !play.defects.is_empty());
    }

    #[test]
    fn play_is_read_back_in_any_words_and_with_any_marks(size in 0..4usize, words in prop::collection::vec("[a-h][i-n][p-w]{1,5}|[一-龥]{2,4}", 4), marks in "[A-N@#●][P-W*○]") {
        let marks: Vec<_> = marks.chars().map(String::from).collect();
        let (play, format) = defects(Size::ALL[size], |session| changed(session, |_, reply| {
            let text = String::from_utf8_lossy(reply).replace('O', &marks[0]).replace('X', &marks[1]);
            ["Player", "enter a number", "wins", "Play again"].iter().zip(&words).fold(text, |text, (from, to)| text.replace(from, to)).into_bytes()
        }));
        prop_assert!(play.defects.is_empty(), "{:?}", play.defects);
        prop_assert!([Part::MovePrompt, Part::Win, Part::Again].iter().all(|part| format.iter().any(|defect| defect.part == *part)));
    }
}
