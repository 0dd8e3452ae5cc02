//! Judges other builds of a program whose way of talking is known, one session at a time.

use std::sync::Arc;

use memchr::memchr_iter;

use super::subject::Subject;
use super::{Expected, Options, Runner};
use crate::coursework::diagnose::{Defect, Procedure, Replies, ReplyParser};
use crate::coursework::suite::Answers;
use crate::game::dialogue::Engine;
use crate::program::toolchain::{Error, Program};

/// How one program talks, as probing found it.
pub struct Manner {
    engine: Arc<Engine>,
    procedure: Procedure,
    parser: Arc<ReplyParser>,
}

impl Manner {
    pub(super) fn of(subject: &Subject) -> Self {
        Self { engine: subject.engine.clone(), procedure: subject.procedure.clone(), parser: subject.parser.clone() }
    }

    fn subject<'a>(&self, program: &'a Program, options: Options<'a>) -> Subject<'a> {
        let runner = Runner::new(program, &self.engine, options);
        Subject { runner, engine: self.engine.clone(), procedure: self.procedure.clone(), parser: self.parser.clone() }
    }

    /// The defects that the program shows in this session. Each comes with the number of answers before it.
    pub fn defects(
        &self,
        program: &Program,
        options: Options,
        answers: &Answers,
    ) -> Result<Vec<(Defect, usize)>, Error> {
        let subject = self.subject(program, options);
        let trial = subject.trial(answers, &Expected::Engine)?;
        Ok(subject.observe(0, &trial).occurrences.iter().map(|found| (found.defect, found.at)).collect())
    }

    /// How many bytes the program's replies lack, and how many they have too many, whatever their order.
    pub fn wrong_bytes(&self, program: &Program, options: Options, answers: &Answers) -> Result<[usize; 2], Error> {
        let trial = self.subject(program, options).trial(answers, &Expected::Engine)?;
        let (expected, actual) = (trial.expected_replies(&self.engine), trial.replies(&self.engine));
        Ok([surplus_bytes(&expected, &actual), surplus_bytes(&actual, &expected)])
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
