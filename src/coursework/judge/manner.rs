//! Judges other builds of a program whose way of talking is known, one session at a time.

use std::sync::Arc;

use memchr::memchr_iter;

use super::subject::{Observed, Subject};
use super::{Expected, Options, Runner};
use crate::coursework::diagnose::{Defect, Procedure, Replies, ReplyParser};
use crate::coursework::suite::Answers;
use crate::game::dialogue::Engine;
use crate::marking::repair::schema::OUT_OF_ROUNDS;
use crate::program::process::Ending;
use crate::program::toolchain::{Error, Program};

/// How one program talks, as probing found it.
#[derive(Clone)]
pub struct Manner {
    engine: Arc<Engine>,
    procedure: Procedure,
    parser: Arc<ReplyParser>,
}

/// A defect as it shows in one script.
#[derive(Clone, Copy, PartialEq)]
pub struct Symptom {
    pub defect: Defect,
    /// How many of the script's answers come before it.
    pub at: usize,
}

/// What one session shows of a build.
pub struct Observation {
    pub symptoms: Vec<Symptom>,
    /// How many of its steps were understood. Nothing is known of the later ones.
    pub understood: usize,
}

/// How many bytes a program's replies lack, and how many they have too many, whatever their order.
pub struct WrongBytes {
    missing: usize,
    extra: usize,
}

impl Symptom {
    pub fn is_of_play(self) -> bool {
        matches!(self.defect, Defect::Logic(_))
    }

    /// A defect of play is the same only after the same answer. Any other is the same wherever it shows.
    pub fn is_among(self, others: &[Self]) -> bool {
        if self.is_of_play() { others.contains(&self) } else { others.iter().any(|other| other.defect == self.defect) }
    }
}

impl WrongBytes {
    /// Whether one of the counts is less, and neither is greater.
    pub fn are_fewer_than(&self, other: &Self) -> bool {
        let is_no_worse = self.missing <= other.missing && self.extra <= other.extra;
        is_no_worse && (self.missing < other.missing || self.extra < other.extra)
    }
}

impl Manner {
    pub(super) fn of(subject: &Subject) -> Self {
        Self { engine: subject.engine.clone(), procedure: subject.procedure.clone(), parser: subject.parser.clone() }
    }

    fn subject<'a>(&self, program: &'a Program, options: Options<'a>) -> Subject<'a> {
        let runner = Runner::new(program, &self.engine, options);
        Subject { runner, engine: self.engine.clone(), procedure: self.procedure.clone(), parser: self.parser.clone() }
    }

    /// The defects that a variant of a schema shows in this session.
    pub fn symptoms(&self, program: &Program, options: Options, answers: &Answers) -> Result<Vec<Symptom>, Error> {
        Ok(self.observe(program, options, answers)?.symptoms)
    }

    pub fn observe(&self, program: &Program, options: Options, answers: &Answers) -> Result<Observation, Error> {
        let subject = self.subject(program, options);
        let mut trial = subject.trial(answers, &Expected::Engine)?;
        if trial.run.ending == OUT_OF_ROUNDS {
            trial.run.ending = Ending::Spins;
        }
        let Observed { occurrences, understood } = subject.observe(0, &trial);
        let symptoms = occurrences.iter().map(|found| Symptom { defect: found.defect, at: found.at }).collect();
        Ok(Observation { symptoms, understood })
    }

    pub fn wrong_bytes(&self, program: &Program, options: Options, answers: &Answers) -> Result<WrongBytes, Error> {
        let trial = self.subject(program, options).trial(answers, &Expected::Engine)?;
        let (expected, actual) = (trial.expected_replies(&self.engine), trial.replies(&self.engine));
        Ok(WrongBytes { missing: surplus_bytes(&expected, &actual), extra: surplus_bytes(&actual, &expected) })
    }

    pub fn is_out_of_range(&self, program: &Program, options: Options, answers: &Answers) -> bool {
        self.subject(program, options).out_of_range(answers).is_some()
    }
}

/// How many bytes the `replies` have that their counterparts among the `others` lack. "wins!!" has two over "swin".
fn surplus_bytes(replies: &Replies, others: &Replies) -> usize {
    let mut surplus = 0;
    for (at, reply) in replies.all().iter().enumerate() {
        let other = others.all().get(at).copied().unwrap_or_default();
        for byte in 0..=u8::MAX {
            surplus += memchr_iter(byte, reply).count().saturating_sub(memchr_iter(byte, other).count());
        }
    }
    surplus
}
