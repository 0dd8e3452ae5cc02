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

    /// Whether an edit has brought it, or has brought it forward. A board that is wrong from the start hides the faults
    /// that a board with one wrong letter showed.
    pub fn is_new_since(self, before: &[Self]) -> bool {
        if self.is_of_play() {
            !before.contains(&self)
        } else {
            !before.iter().any(|other| other.defect == self.defect && other.at <= self.at)
        }
    }
}

impl Observed {
    pub fn symptoms(&self) -> impl Iterator<Item = Symptom> {
        self.occurrences.iter().map(|found| Symptom { defect: found.defect, at: found.at })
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
        Ok(self.observe(program, options, answers)?.symptoms().collect())
    }

    pub fn observe(&self, program: &Program, options: Options, answers: &Answers) -> Result<Observed, Error> {
        let subject = self.subject(program, options);
        let mut trial = subject.trial(answers, &Expected::Engine)?;
        if trial.run.ending == OUT_OF_ROUNDS {
            trial.run.ending = Ending::Spins;
        }
        Ok(subject.observe(0, &trial))
    }

    /// Whether the reply after `at` answers has a board that can be read box by box.
    pub fn shows_boxes(&self, program: &Program, options: Options, answers: &Answers, at: usize) -> bool {
        let Ok(trial) = self.subject(program, options).trial(answers, &Expected::Engine) else { return false };
        let replies = trial.replies(&self.engine);
        replies.all().get(at).is_some_and(|reply| self.parser.shows_boxes(reply, trial.session.steps[at]))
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
